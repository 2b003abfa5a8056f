package agents

import (
	"slices"

	"twentyq/games"
	"twentyq/internal/meaning"
	"twentyq/norms"
)

// A belief is what a bot concludes from the dialogue so far.
type belief struct {
	view  games.View
	norms *norms.Norms
	// menu has the only questions that the bot asks apart from guesses. It is nil if the
	// bot can ask about any group of candidates.
	menu *space
	// names are those of the hypotheses, and start has the ones that fit what is given.
	names  []string
	finder meaning.Finder
	start  []int
	// left indexes, in increasing order, the hypotheses that may be true. It is never empty.
	left []int
	// guessed marks the hypotheses that were guessed wrongly.
	guessed []bool
	// asked has the topics asked about since the bot last started again.
	asked []string
}

// believe applies each answer that the bot remembers; a nil remembers is perfect memory.
func believe(v *games.View, n *norms.Norms, menu *space, remembers func(turn int) bool) belief {
	b := belief{view: *v, norms: n, menu: menu, names: meaning.Names(v.Candidates, v.Hypotheses)}
	b.finder, b.left, b.guessed = meaning.NewFinder(b.names, len(v.Dialogue)), make([]int, 0, len(b.names)), make([]bool, len(b.names))
	if len(v.RuledOut) > 0 {
		b.start = gameOf(v).Possible()
	}
	b.startAgain()
	for turn := range v.Dialogue {
		if remembers == nil || remembers(turn) {
			b.learn(&v.Dialogue[turn])
		}
	}
	return b
}

func (b *belief) learn(e *games.Exchange) {
	if q := &e.Question; q.Kind == games.KindGuess {
		// Whatever the reply said, the game continued, so the guess was wrong.
		if h, ok := b.finder.Find(meaning.Guessed(q)); ok {
			b.guessed[h] = true
			if at, left := slices.BinarySearch(b.left, h); left {
				b.left = slices.Delete(b.left, at, at+1)
			}
		}
	} else {
		if q.Among == nil || b.menu != nil {
			b.asked = append(b.asked, meaning.Topic(q.Feature, q.Among))
		}
		b.narrow(e)
	}
	// If nothing is left, or a game without guesses goes on with nothing to ask, some answer was wrong.
	if len(b.left) == 0 || b.view.StopKnown && !b.canNarrow() {
		b.startAgain()
	}
}

func (b *belief) narrow(e *games.Exchange) {
	heard := e.Reply.Answer()
	if heard == "" {
		return
	}
	m := meaning.Of(b.norms, b.view.Candidates, e, len(b.left))
	if len(b.view.Hypotheses) > 0 {
		b.left = m.Feature(b.view.Hypotheses).Keep(b.left, heard)
		return
	}
	b.left = slices.DeleteFunc(b.left, func(i int) bool {
		answer := m.Answer(i)
		return answer != "" && answer != heard
	})
}

// canNarrow reports whether the bot has a useful question that is not a guess.
func (b *belief) canNarrow() bool {
	if b.menu == nil {
		return len(b.left) > 1
	}
	for f := range b.menu.Features {
		if b.useful(b.menu, f) {
			return true
		}
	}
	return false
}

// useful reports whether a feature divides what is left, and hasn't been asked for.
func (b *belief) useful(s *space, feature int) bool {
	return s.Features[feature].Splits(b.left) && !slices.Contains(b.asked, s.topic(feature))
}

// startAgain forgets every answer but those to guesses. If an answerer has
// denied every hypothesis, it forgets those too.
func (b *belief) startAgain() {
	b.asked, b.left = nil, b.left[:0]
	for h, guessed := range b.guessed {
		if !guessed {
			b.left = append(b.left, h)
		}
	}
	if len(b.start) > 0 {
		b.left = slices.DeleteFunc(b.left, func(h int) bool {
			_, fits := slices.BinarySearch(b.start, h)
			return !fits
		})
	}
	if len(b.left) == 0 {
		clear(b.guessed)
		b.startAgain()
	}
}

// guess returns a guess at the hypothesis that chance picks among those left.
func (b *belief) guess(c chance) games.Question {
	h := c.pick(b.names, b.left)
	if len(b.view.Hypotheses) > 0 {
		return b.view.GuessCategory(h)
	}
	return guessQuestion(b.view.Candidates, h)
}

// candidates returns those that are left, in a game whose target is one of them.
func (b *belief) candidates() []string {
	names := make([]string, len(b.left))
	for i, index := range b.left {
		names[i] = b.view.Candidates[index]
	}
	return names
}
