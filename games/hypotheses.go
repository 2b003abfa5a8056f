package games

import (
	"fmt"
	"slices"
	"strings"

	"twentyq/internal/gametext"
	"twentyq/norms"
)

// hasCategories reports whether the hypotheses are sets of candidates, and not single ones.
func (r *Record) hasCategories() bool { return len(r.Hypotheses) > 0 }

// TargetHypothesis returns the index of the true hypothesis, or -1 if there is no target.
// The hypotheses are r.Hypotheses where the target is a category, and otherwise r.Candidates.
func (r *Record) TargetHypothesis() int {
	if r.hasCategories() {
		return findSet(r.Hypotheses, r.Category)
	}
	return slices.Index(r.Candidates, r.Target)
}

// GuessedHypothesis returns the index of the hypothesis that a question of KindGuess
// names, or -1 for any other question, and for a guess outside a reference set.
func (r *Record) GuessedHypothesis(q Question) int {
	switch {
	case q.Kind != KindGuess:
		return -1
	case r.hasCategories():
		return findSet(r.Hypotheses, q.Among)
	}
	i := slices.Index(r.Candidates, q.Guess)
	if i < 0 && r.NoList {
		if item, ok := gametext.NewNames(r.Candidates).Exactly(q.Guess); ok {
			return item
		}
	}
	return i
}

// GuessCategory returns the guess at the view's hypothesis with this index.
func (v View) GuessCategory(index int) Question {
	members := v.Hypotheses[index]
	readable, names := gametext.ReadableNames(v.Candidates), make([]string, len(members))
	for i, member := range members {
		names[i] = readable[slices.Index(v.Candidates, member)]
	}
	return Question{Text: "Is the category exactly: " + strings.Join(names, ", ") + "?", Kind: KindGuess, Among: members}
}

// pickedOut returns the candidates that a question is true of, or nil if that isn't known for all.
func (r *Record) pickedOut(t *Turn) []string {
	if t.Question.Among != nil || t.Labels == "" || strings.ContainsRune(string(t.Labels), rune(norms.Unknown)) {
		return t.Question.Among
	}
	picked := []string{}
	for i, candidate := range r.Candidates {
		if t.Labels.At(i) == norms.Yes {
			picked = append(picked, candidate)
		}
	}
	return picked
}

// findSet returns the index of the set that has these members in any order, or -1.
func findSet(sets [][]string, members []string) int {
	wanted := setOf(members)
	return slices.IndexFunc(sets, func(set []string) bool {
		return len(set) == len(wanted) && !slices.ContainsFunc(set, func(name string) bool { return !wanted[name] })
	})
}

// WithTarget returns the game with another target: the candidate with this index or, if
// the game has hypotheses, that hypothesis. A category is named by its members in
// alphabetical order, as in "cat+dog".
func (g Game) WithTarget(index int) Game {
	if len(g.Hypotheses) == 0 {
		if g.Target != g.Candidates[index] {
			g.Target, g.Aliases = g.Candidates[index], nil
		}
		return g
	}
	g.Category = g.Hypotheses[index]
	g.Target = strings.Join(slices.Sorted(slices.Values(g.Category)), "+")
	return g
}

func validateHypotheses(hypotheses [][]string, candidates []string) error {
	if len(hypotheses) == 0 {
		return nil
	}
	known, places := setOf(candidates), make(map[string]int, len(hypotheses))
	for i, members := range hypotheses {
		if len(members) == 0 {
			return fmt.Errorf("hypothesis %d is empty; list its members or remove it", i+1)
		}
		if j := slices.IndexFunc(members, func(name string) bool { return !known[name] }); j >= 0 {
			return fmt.Errorf("hypothesis %d has %q, which is not a candidate; spell it as in the candidates", i+1, members[j])
		}
		if name, twice := repeated(members); twice {
			return fmt.Errorf("hypothesis %d has %q twice; remove one", i+1, name)
		}
		key := strings.Join(slices.Sorted(slices.Values(members)), "\x00")
		if first, twice := places[key]; twice {
			return fmt.Errorf("hypotheses %d and %d have the same members; remove one", first, i+1)
		}
		places[key] = i + 1
	}
	return nil
}
