package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/text"
)

// Problems collects what is wrong with a table's rows, so that all of it can be
// told at once. Rows with the same message share a line.
type Problems struct {
	Path  string
	lines map[string][]int
}

// Addf notes a problem in the row that starts at a line.
func (p *Problems) Addf(line int, format string, args ...any) {
	if p.lines == nil {
		p.lines = map[string][]int{}
	}
	message := fmt.Sprintf(format, args...)
	p.lines[message] = append(p.lines[message], line)
}

// Warnings returns the messages in the order of the file. Unlike Err, each names only a few rows.
func (p *Problems) Warnings() []string { return p.list(12) }

// list names at most so many further rows in a message, or all of them if most is 0.
func (p *Problems) list(most int) []string {
	var messages []string
	for message, lines := range p.lines {
		slices.Sort(lines)
		p.lines[message] = slices.Compact(lines)
		messages = append(messages, message)
	}
	slices.SortFunc(messages, func(a, b string) int {
		return cmp.Or(cmp.Compare(p.lines[a][0], p.lines[b][0]), cmp.Compare(a, b))
	})
	for i, message := range messages {
		lines := p.lines[message]
		messages[i] = fmt.Sprintf("%s:%d: %s%s", p.Path, lines[0], text.Printable(message), alsoIn(lines[1:], most))
	}
	return messages
}

func alsoIn(lines []int, most int) string {
	var numbers []string
	for _, line := range lines {
		numbers = append(numbers, strconv.Itoa(line))
	}
	switch len(lines) {
	case 0:
		return ""
	case 1:
		return " (also row " + numbers[0] + ")"
	}
	return " (also rows " + text.Some(numbers, cmp.Or(most, len(numbers))) + ")"
}

// Err returns an error that lists every problem, or nil. The consequence says
// what was left undone.
func (p *Problems) Err(consequence string) error {
	if len(p.lines) == 0 {
		return nil
	}
	return fault.Input("%s has %s, so %s:\n%s", p.Path, text.Count(len(p.lines), "problem"), consequence, strings.Join(p.list(0), "\n"))
}
