// Package board reduces the norms to one game. A [Board] is the game's hypotheses and the
// questions that tell some of them apart. A hypothesis is a candidate or, where the target
// is a category, a set of candidates. Bots, menus and the planner choose their questions
// from a board.
//
// An [Index] makes boards quickly. A [Feature] has each hypothesis's answer to one
// question, and a [Finder] matches the names that people type to the concepts of the norms.
package board

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"twentyq/internal/gametext"
	"twentyq/internal/text"
	"twentyq/norms"
)

// A Game is what a questioner knows before the first turn.
type Game struct {
	Candidates []string
	// Hypotheses are the sets of candidates that a category may be. If nil, each
	// candidate is a hypothesis.
	Hypotheses [][]string
	// Priors weigh the hypotheses. Nil means equal weights.
	Priors []float64
	// RuledOut has the candidates that don't fit what is given.
	RuledOut []string
	// StopKnown is set if there are no guesses.
	StopKnown bool
}

// Size returns the number of hypotheses.
func (g Game) Size() int {
	if len(g.Hypotheses) > 0 {
		return len(g.Hypotheses)
	}
	return len(g.Candidates)
}

// A Board is a game with its questions. It must not be changed. A set is a list of
// indices of hypotheses, in ascending order.
type Board struct {
	Game
	// Weights are the priors, as [Weights] scales them.
	Weights []float64
	// Start is the set before the first turn: what [Game.Possible] returns.
	Start []int
	// Features tell some of the hypotheses apart, whatever is given. For a category they
	// ask about each hypothesis, and then about each single candidate.
	Features []Feature

	norms *norms.Norms
}

// Board returns the board of a valid game. The index may be nil, and then only a
// category has questions.
func (x *Index) Board(g Game) *Board {
	b := &Board{Game: g, Weights: Weights(g.Priors, g.Size())}
	switch {
	case len(g.Hypotheses) > 0:
		b.Features = categoryFeatures(g)
	case x != nil:
		b.Features, b.norms = x.Features(g.Candidates), x.norms
	}
	return b.Given(g.RuledOut)
}

// Given returns the same board with other candidates ruled out.
func (b *Board) Given(ruledOut []string) *Board {
	given := *b
	given.RuledOut = ruledOut
	given.Start = given.Possible()
	return &given
}

// Possible returns, in ascending order, the hypotheses without a member that is ruled out.
// It returns nil if there are none.
func (g Game) Possible() []int {
	out := make(map[string]bool, len(g.RuledOut))
	for _, candidate := range g.RuledOut {
		out[candidate] = true
	}
	set := make([]int, 0, g.Size())
	for h := range g.Size() {
		if len(out) == 0 || !slices.ContainsFunc(g.Members(h), func(candidate string) bool { return out[candidate] }) {
			set = append(set, h)
		}
	}
	if len(set) == 0 {
		return nil
	}
	return set
}

// Members returns the candidates of a hypothesis.
func (g Game) Members(h int) []string {
	if len(g.Hypotheses) > 0 {
		return g.Hypotheses[h]
	}
	return g.Candidates[h : h+1]
}

// categoryFeatures returns [AboutSet] for each hypothesis and each other single candidate,
// unless all hypotheses give the same answer. It looks up each name once, and not once for
// each pair of sets, since there may be thousands.
func categoryFeatures(g Game) []Feature {
	containing, alone := map[string][]int{}, map[string]bool{}
	for h, members := range g.Hypotheses {
		for _, member := range members {
			containing[member] = append(containing[member], h)
			alone[member] = alone[member] || len(members) == 1
		}
	}
	sets := slices.Clone(g.Hypotheses)
	for single := range slices.Chunk(g.Candidates, 1) {
		if !alone[single[0]] {
			sets = append(sets, single)
		}
	}
	var features []Feature
	shared, labels := make([]int, len(g.Hypotheses)), make([]byte, len(g.Hypotheses))
	for _, among := range sets {
		clear(shared)
		for _, candidate := range among {
			for _, h := range containing[candidate] {
				shared[h]++
			}
		}
		for h := range labels {
			labels[h] = labelAbout(shared[h], len(among))
		}
		if bytes.Count(labels, labels[:1]) < len(labels) {
			features = append(features, Feature{Labels: string(labels), Among: among})
		}
	}
	return features
}

// Settled reports whether no feature can narrow a set. That ends a game without guesses.
func (b *Board) Settled(set []int) bool {
	return len(set) < 2 || !slices.ContainsFunc(b.Features, func(f Feature) bool { return f.Splits(set) })
}

// An Entry is one question of a menu.
type Entry struct {
	// Index is its place in Board.Features.
	Index int
	// Feature is its name in the norms. A question about a category has Among instead.
	Feature, Question string
	Among             []string
}

// Menu returns the questions on offer, in alphabetical order. The menu is the same at
// every turn, so it doesn't show which questions are still useful. Guesses are not in it.
func (b *Board) Menu() []Entry {
	menu, keys := make([]Entry, len(b.Features)), make([]string, len(b.Features))
	readable := map[string]string{}
	for i, name := range gametext.ReadableNames(b.Candidates) {
		readable[b.Candidates[i]] = name
	}
	for i, f := range b.Features {
		menu[i] = Entry{Index: i, Feature: f.Name, Among: f.Among}
		if f.Among == nil {
			menu[i].Question = b.norms.Question(f.Name)
		} else {
			names := make([]string, len(f.Among))
			for j, candidate := range f.Among {
				names[j] = readable[candidate]
			}
			menu[i].Question = AskAbout(names)
		}
		keys[i] = strings.ToLower(strings.TrimRight(menu[i].Question, "?"))
	}
	slices.SortStableFunc(menu, func(a, b Entry) int {
		return cmp.Or(strings.Compare(keys[a.Index], keys[b.Index]), strings.Compare(a.Feature, b.Feature))
	})
	return menu
}

// AskAbout words the question that picks out one or more candidates of a category game.
func AskAbout(names []string) string {
	return "Does the category include " + text.Series(names) + "?"
}

// Weights returns a game's priors scaled to at most 1, so that their sum is finite.
// Without priors every candidate weighs 1.
func Weights(priors []float64, candidates int) []float64 {
	weights := slices.Repeat([]float64{1}, candidates)
	if len(priors) > 0 {
		heaviest := slices.Max(priors)
		for i, prior := range priors {
			// The minimum stops a tiny prior from being rounded to 0.
			weights[i] = max(prior/heaviest, 1e-200)
		}
	}
	return weights
}

// Question returns the norms' question for a feature. If the norms are nil or lack the
// feature, it makes the question from the feature's name.
func Question(n *norms.Norms, feature string) string {
	if n == nil || n.Question(feature) == "" {
		n, _ = norms.New(nil, []norms.Feature{{Name: feature}}) // one feature can't be invalid
	}
	return n.Question(feature)
}
