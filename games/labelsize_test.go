package games

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"twentyq/internal/runfile"
)

// Expanded, the votes of each of these lines would take 16 GB.
func TestAShortLineCannotStandForEndlessLabels(t *testing.T) {
	for _, turn := range []string{`{"labels":"-100000"}`, `{"fits":"y-50000n-50000"}`, `{"votes":"-100000"}`, `{"votes":"-+100000"}`, `{"votes":"\u002d\u003100000"}`} {
		dir := writeSampleRun(t, Manifest{}, sampleRecord("1"))
		run, err := OpenRun(dir)
		noError(t, err)
		noError(t, run.ReplaceLabels("set", Manifest{}, func(func(*Record, error) bool) {}))
		line := []byte(`{"game":"1","repeat":1,"turns":[` + strings.Repeat(turn+",", 10_000) + "{}]}\n")
		for _, file := range []string{filepath.Join(runfile.Labels, "set.jsonl"), runfile.Records} {
			noError(t, os.WriteFile(filepath.Join(dir, file), line, 0o644))
		}
		for labels, place := range map[string]string{"set": "set.jsonl:1", RecordedLabels: "games.jsonl:1"} {
			_, err := readAllRecords(dir, labels)
			inputError(t, err, place+": turns × items of the reference set is over 10 million")
		}
	}
}

func TestNumbersInMessagesAreNoLabels(t *testing.T) {
	r := sampleRecord("1")
	r.Turns[0].Question.Raw = strings.Repeat("1-100000 ", 500)
	_, err := readAllRecords(writeSampleRun(t, Manifest{}, r), "")
	noError(t, err)
}

// What could not be read again is not written.
func TestAGameWithoutAListHasALimitOfLabels(t *testing.T) {
	r := &Record{Game: "1", Repeat: 1, NoList: true, Target: "0", Stop: GaveUp}
	for i := range 10_000 {
		r.Candidates = append(r.Candidates, strconv.Itoa(i))
	}
	r.Turns = slices.Repeat([]Turn{{Labels: "y" + Labels(strings.Repeat("-", 9999))}}, 1000)
	_, err := readAllRecords(writeSampleRun(t, Manifest{}, r), "")
	noError(t, err)
	if r.Turns = append(r.Turns, Turn{}); r.Validate() == nil {
		t.Error("a game past the limit is valid")
	}
}
