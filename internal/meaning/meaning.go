// Package meaning says what a turn tells a player who knows the norms but can't read
// text. The bots reason with it, and fit works out with it what a player could know.
//
// A question of a bot or a menu names its feature, group or guess. Any other question
// means what its stored labels say. Those answer it for every candidate, so the target
// doesn't follow from them.
package meaning

import (
	"slices"

	"twentyq/games"
	"twentyq/internal/search/board"
	"twentyq/norms"
)

// The answers to a yes-or-no question, as boards and norms write them.
const (
	Yes = string(games.Yes)
	No  = string(games.No)
)

// A Meaning answers one question for any candidate.
type Meaning struct {
	norms      *norms.Norms
	candidates []string
	exchange   *games.Exchange
	among      Finder
	// At most one is set, if the norms have the feature.
	yesOrNo, many bool
}

// Of prepares the question of an exchange to be answered this many times. The norms may be nil.
func Of(n *norms.Norms, candidates []string, e *games.Exchange, times int) Meaning {
	m := Meaning{norms: n, candidates: candidates, exchange: e, among: NewFinder(e.Question.Among, times)}
	if feature := e.Question.Feature; feature != "" && n != nil {
		m.yesOrNo = n.YesOrNo(feature)
		m.many = !m.yesOrNo && inNorms(n, feature)
	}
	return m
}

func inNorms(n *norms.Norms, feature string) bool {
	return feature != "" && n != nil && (n.YesOrNo(feature) || n.Answers(feature) != nil)
}

// Answer returns the answer of the candidate with this index, or "" if it is unknown.
// The norms go before stored labels, so that a bot reads its own questions in the same
// way when it inherits them.
func (m *Meaning) Answer(i int) string {
	label := norms.No
	switch e := m.exchange; {
	case e.Question.Among != nil:
		if _, found := m.among.Find(m.candidates[i]); found {
			label = norms.Yes
		}
	case e.Question.Kind == games.KindGuess:
		if e.Question.Guess == m.candidates[i] {
			label = norms.Yes
		}
	case m.yesOrNo:
		label = m.norms.Label(m.candidates[i], e.Question.Feature)
	case m.many:
		return m.norms.Value(m.candidates[i], e.Question.Feature)
	case len(e.Values) > 0:
		return e.Values[i]
	case e.Labels == "":
		return ""
	default:
		label = e.Labels.At(i)
	}
	switch label {
	case norms.Yes:
		return Yes
	case norms.No:
		return No
	}
	return ""
}

// Answers returns the answer of every candidate.
func (m *Meaning) Answers() []string {
	answers := make([]string, len(m.candidates))
	for i := range answers {
		answers[i] = m.Answer(i)
	}
	return answers
}

// PickedOut returns the candidates that the question is true of, without and with those
// whose answer is unknown.
func (m *Meaning) PickedOut() (surely, perhaps []string) {
	for i, answer := range m.Answers() {
		if answer == Yes {
			surely = append(surely, m.candidates[i])
		}
		if answer != No {
			perhaps = append(perhaps, m.candidates[i])
		}
	}
	return surely, perhaps
}

// Feature returns the answer of every hypothesis: of these sets of candidates, or of
// each candidate if there are none. The question must not be a guess at such a set.
func (m *Meaning) Feature(hypotheses [][]string) board.Feature {
	if len(hypotheses) == 0 {
		return board.FromValues(m.Answers())
	}
	surely, perhaps := m.PickedOut()
	// An answer that holds both with and without the unknown candidates holds with any of them.
	labels, widest := []byte(board.AboutSet(surely, hypotheses).Labels), board.AboutSet(perhaps, hypotheses).Labels
	for h := range labels {
		if labels[h] != widest[h] {
			labels[h] = byte(norms.Unknown)
		}
	}
	return board.Feature{Labels: string(labels)}
}

// A Finder gives the indices of names. It has a map only where that is quicker.
type Finder struct {
	names []string
	index map[string]int
}

// NewFinder returns a finder for about this many searches.
func NewFinder(names []string, searches int) Finder {
	f := Finder{names: names}
	if min(len(names), searches) > 32 {
		f.index = make(map[string]int, len(names))
		for i, name := range names {
			f.index[name] = i
		}
	}
	return f
}

// Find returns the index of a name, and reports whether it is there.
func (f *Finder) Find(name string) (int, bool) {
	if f.index != nil {
		i, ok := f.index[name]
		return i, ok
	}
	i := slices.Index(f.names, name)
	return i, i >= 0
}
