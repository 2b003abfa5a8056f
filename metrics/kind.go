package metrics

import (
	"slices"

	"twentyq/games"
	"twentyq/internal/text"
)

// A Kind says how a game differs from the plain one, which has yes-or-no questions, one
// candidate as its target, and a guess at its end. It decides which measures the game has.
type Kind struct {
	// ManyAnswers is set if a question had more than two answers among the remaining
	// hypotheses.
	ManyAnswers bool
	// Categories is set if the hypotheses are sets of candidates.
	Categories bool
	// StopKnown is set if the game is solved without a guess.
	StopKnown bool
	// Given is set if the questioner was told something before the first turn.
	Given bool
	// Single is set if only one question was wanted. Position is set as well if it was asked
	// at a position of another run's game.
	Single, Position bool
	// Inherited is set if the first turns were played in another run.
	Inherited bool
	// NoList is set if the questioner was not shown the candidates. Reference is set as well
	// if the game has some, so that its measures are relative to that reference set.
	NoList, Reference bool
	// Graded is set if the labels come from several votes.
	Graded bool
	// ownHypotheses is set if a questioner without a list named its own hypotheses.
	ownHypotheses bool
	// manyOnOffer is set if the norms offered a question of more than 1 bit.
	manyOnOffer bool
}

// kindOf leaves out ManyAnswers and Graded, which are only known once the game is scored.
func kindOf(r *games.Record) Kind {
	return Kind{
		Categories: len(r.Hypotheses) > 0, StopKnown: r.StopKnown, Given: len(r.Given)+len(r.RuledOut) > 0,
		Single: r.Single || r.Position > 0 || r.Stop == games.Asked, Position: r.Position > 0, Inherited: r.Inherited > 0,
		NoList: r.NoList, Reference: r.NoList && len(r.Candidates) > 0,
		ownHypotheses: r.NoList && slices.ContainsFunc(r.Turns[min(r.Inherited, len(r.Turns)):], func(t games.Turn) bool { return t.Question.Kept != nil }),
	}
}

// Plain reports whether the rules are those of the plain game, whatever was inherited and however it was labelled.
func (k Kind) Plain() bool { return k == Kind{Inherited: k.Inherited, Graded: k.Graded} }

// Has reports whether games of this kind have a measure.
func (k Kind) Has(m Measure) bool {
	i := m.index()
	return i >= 0 && measures[i].appliesTo(k)
}

// These say which kinds have a measure.
func wholeGame(k Kind) bool       { return !k.Single }
func aboutCandidates(k Kind) bool { return !k.Categories }
func afterAnswers(k Kind) bool    { return !k.Single || k.Position }

func listShown(k Kind) bool     { return !k.NoList }
func hasCandidates(k Kind) bool { return !k.NoList || k.Reference }

func (k Kind) or(other Kind) Kind {
	return Kind{
		ManyAnswers: k.ManyAnswers || other.ManyAnswers, Categories: k.Categories || other.Categories,
		StopKnown: k.StopKnown || other.StopKnown, Given: k.Given || other.Given, Single: k.Single || other.Single,
		Position: k.Position || other.Position, Inherited: k.Inherited || other.Inherited, manyOnOffer: k.manyOnOffer || other.manyOnOffer,
		NoList: k.NoList || other.NoList, Reference: k.Reference || other.Reference, Graded: k.Graded || other.Graded,
		ownHypotheses: k.ownHypotheses || other.ownHypotheses,
	}
}

// noHalfSplit reports whether a question can be better than the most even yes-or-no split.
func (k Kind) noHalfSplit() bool { return k.ManyAnswers || k.Categories }

// task names what the player had to do. Means of different tasks don't belong together.
func (k Kind) task() string {
	task := "games that end with a guess"
	switch {
	case k.Position:
		task = "questions at recorded positions"
	case k.Single:
		task = "single questions"
	case k.StopKnown:
		task = "games without guesses"
	case k.Categories:
		return "games with a category as the target"
	}
	if k.Categories {
		task += ", with a category as the target"
	}
	return task
}

// Has reports whether a measure applies to any of the summary's games. It may be missing all
// the same, as when they have no labels.
func (s *Summary) Has(m Measure) bool {
	if m == RelativeEIG && s.Kind.ManyAnswers && s.Estimates[m].Missing() {
		return false
	}
	if len(s.kinds) == 0 {
		return s.Kind.Has(m)
	}
	return slices.ContainsFunc(s.kinds, func(k Kind) bool { return k.Has(m) })
}

// Shows reports whether tables have a measure for the summary's games without being asked for it.
func (s *Summary) Shows(m Measure) bool {
	return s.Has(m) && (measures[m.index()].usual == nil || measures[m.index()].shownFor(s.Kind))
}

// tasks names the tasks of the summary's games, in alphabetical order.
func (s *Summary) tasks() []string {
	var tasks []string
	for _, k := range s.kinds {
		tasks = text.AppendNew(tasks, k.task())
	}
	slices.Sort(tasks)
	return tasks
}

func kindOfAll(summaries []*Summary) (all Kind) {
	for _, s := range summaries {
		all = all.or(s.Kind)
	}
	return all
}

// limits returns the measure's range for a kind of game. A question with many answers can
// gain more than 1 bit, and a game without guesses may need no question.
func (m *measure) limits(k Kind) (low, high float64) {
	switch {
	case m.Unit == inBits && m.Per != perTurn && k.noHalfSplit(), m.Key == MeanEIGBest && k.manyOnOffer:
		return m.Low, unbounded
	case m.Key == MeanQuestions && k.StopKnown:
		return 0, m.High
	}
	return m.Low, m.High
}
