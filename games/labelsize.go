package games

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
)

// maxGameLabels is the limit on turns × items in a game without a list. Its labels are
// written as in "-9000", so the length of a line is no limit on the memory that it takes.
const maxGameLabels = 10_000_000

var errTooManyLabels = fmt.Errorf("turns × items of the reference set is over %d million, the limit for a game", maxGameLabels/1_000_000)

// checkSkippedInLine is checkSkipped for a record that has not been decoded yet.
func checkSkippedInLine(line []byte) error {
	// Most lines have too few dashes to matter. JSON may also write one as \u002d.
	if dashes := bytes.Count(line, []byte("-")) + bytes.Count(line, []byte(`\u002`)); dashes < maxGameLabels/maxCandidates {
		return nil
	}
	var record struct {
		Turns []labelledTurn `json:"turns"`
	}
	if err := json.Unmarshal(line, &record); err != nil {
		return err
	}
	return checkSkipped(record.Turns)
}

// checkSkipped refuses turns whose labels would expand past the limit.
func checkSkipped(turns []labelledTurn) error {
	total := 0
	for _, t := range turns {
		if total += max(countSkipped(t.Labels), countSkipped(t.Votes), countSkipped(t.Fits)); total > maxGameLabels {
			return errTooManyLabels
		}
	}
	return nil
}

// countSkipped adds up the lengths after each "-" of written labels or votes. It
// stops at what readSkipped would refuse.
func countSkipped(written string) (n int) {
	for {
		_, after, found := strings.Cut(written, string(NotLabelled))
		if !found || n > maxCandidates {
			return n
		}
		after = strings.TrimPrefix(after, "+") // Atoi allows the sign
		written = strings.TrimLeft(after, "0123456789")
		length, _ := strconv.Atoi(after[:len(after)-len(written)])
		n += min(length, maxCandidates+1)
	}
}
