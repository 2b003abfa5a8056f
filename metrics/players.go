package metrics

import (
	"math"
	"slices"

	"twentyq/internal/gametext"
)

// This file checks that the players did what their condition assumes.

// Above these percentages a summary warns.
const (
	manyConflicts    = 20
	manyMissingLists = 20
)

// fewConflicts are no reason to warn, even in a group as small as one participant.
const fewConflicts = 4

// countLists counts a stepwise questioner's messages, and those without a list. The first
// message needs none, since nothing is ruled out yet, and nor does the guess that ends a
// game or, at a recorded position, may end it. A list of categories isn't recorded.
func (gr *group) countLists(g *GameScore) {
	r := g.Record
	if !r.Stepwise || g.Kind.Categories {
		return
	}
	end := len(r.Turns)
	if g.Outcome == Solved || g.Outcome == FalseWin || g.Kind.Single && slices.ContainsFunc(g.Own(), isGuess) {
		end--
	}
	for i := max(1, r.Inherited); i < end; i++ {
		q := &r.Turns[i].Question
		gr.stepwiseMessages++
		if _, listed := gametext.StepwiseText(q.Text); !listed && q.Kept == nil {
			gr.missingLists++
		}
	}
}

func isGuess(t TurnScore) bool { return t.Guess >= 0 || t.OpenGuess != "" }

func (s *Summary) warnOfPlayers() {
	if 100*s.missingLists > manyMissingLists*s.stepwiseMessages {
		s.warn("%s: %d of the %d messages that should list the candidates don't, so the questioner did not really play stepwise; "+
			"read some with 'twentyq replay', and consider an example in its prompt", s.Name, s.missingLists, s.stepwiseMessages)
		s.undermines()
	}
	// Noise that was asked for makes conflicts on purpose.
	noisy := slices.ContainsFunc(s.Parts(), func(part Summary) bool { return part.settings().AnswerNoise > 0 })
	conflicts := s.Estimates[ConflictPct]
	if conflicts.Value > manyConflicts && math.Round(conflicts.Value*float64(conflicts.N)/100) > fewConflicts && !noisy {
		s.warn("%s: %.1f%% of the answers contradict the target's label, so the answers or the labels are often wrong; "+
			"wrong labels also make a poor question look informative, so check both, with 'twentyq replay' and 'twentyq label sheet'", s.Name, conflicts.Value)
		s.undermines()
	}
}
