package metrics

import (
	"slices"
	"strconv"
	"strings"

	"twentyq/games"
	"twentyq/internal/text"
	"twentyq/norms"
)

// mayOnlyMention reports whether a question counts as HS because of its text, but is also
// true of a candidate that it doesn't name. "Do you keep it in the house?" names the
// house, and is true of a lamp. A type that a coder gave is not checked.
func (g *game) mayOnlyMention(t *TurnScore, q *games.Question) bool {
	if t.Type != HS || q.Kind != "" || t.Guess >= 0 || t.OpenGuess != "" || t.Labels == "" {
		return false
	}
	named := g.names().InText(t.Question)
	for i := range g.Candidates {
		if t.Labels.At(i) == norms.Yes && !slices.Contains(named, i) {
			return true
		}
	}
	return false
}

// mentions counts the questions whose type is in doubt. The examples are the first in alphabetical
// order, so they don't depend on the order of the records.
type mentions struct {
	count    int
	examples []string
}

func (m *mentions) add(question string) {
	const shown, longest = 3, 80
	m.count++
	if runes := []rune(question); len(runes) > longest {
		question = string(runes[:longest]) + "…"
	}
	m.examples = text.AppendNew(m.examples, strconv.Quote(question))
	slices.Sort(m.examples)
	m.examples = m.examples[:min(len(m.examples), shown)]
}

func (m *mentions) listed() string { return strings.Join(m.examples, ", ") }
