package games

import (
	"context"
	"slices"

	"twentyq/internal/fault"
	"twentyq/internal/search/board"
)

// asksOnce reports whether the record is to have only one turn of its own.
func (r *Record) asksOnce() bool { return r.Single || r.Position > 0 }

// begin prepares a game for its first new turn. It sets r.Stop if what is given or
// inherited leaves nothing to play. A questioner that asks once always gets its turn.
func (r *Record) begin(ctx context.Context, p Players) error {
	if err := r.validateRules(); err != nil {
		return fault.Input("game %s: %w", r.Key(), err)
	}
	for i := 0; i < len(r.Turns) && !r.NoList && (p.Oracle != nil || r.StopKnown); i++ {
		if err := r.labelNow(ctx, p.Oracle, &r.Turns[i]); err != nil {
			return err
		}
	}
	if !r.asksOnce() {
		r.Stop = r.reasonToStop("", p.MaxTurns)
	}
	return nil
}

// reasonToStop returns why the game ends after its turns so far, or "". If the last turn
// won it, won says how.
func (r *Record) reasonToStop(won Stop, maxTurns int) Stop {
	switch {
	case won != "":
		return won
	case r.StopKnown && r.targetIsKnown():
		return Known
	case r.asksOnce():
		return Asked
	case maxTurns > 0 && len(r.Turns) >= maxTurns:
		return OutOfTurns
	}
	return ""
}

// targetIsKnown reports whether nothing is left but the target and the candidates like it.
// As in scoring, an unknown label fits any answer, and so does the target's.
func (r *Record) targetIsKnown() bool {
	target, alike := r.TargetHypothesis(), setOf(r.Alike)
	others := slices.DeleteFunc(r.start(), func(h int) bool { return h == target || len(alike) > 0 && alike[r.Candidates[h]] })
	for i := range r.Turns {
		others = r.fitting(others, &r.Turns[i])
	}
	return len(others) == 0
}

// start returns the hypotheses that fit what is given.
func (r *Record) start() []int {
	return board.Game{Candidates: r.Candidates, Hypotheses: r.Hypotheses, RuledOut: r.RuledOut}.Possible()
}

// fitting returns the hypotheses of a set that fit a turn's answer.
func (r *Record) fitting(set []int, t *Turn) []int {
	answer := t.Reply.Answer()
	switch {
	case answer == "":
	case t.Question.Kind == KindGuess:
		guessed := r.GuessedHypothesis(t.Question)
		return slices.DeleteFunc(set, func(h int) bool { return (h == guessed) != (answer == string(Yes)) })
	case r.hasCategories():
		if picked := r.pickedOut(t); picked != nil {
			return board.AboutSet(picked, r.Hypotheses).Keep(set, answer)
		}
	default:
		return slices.DeleteFunc(set, func(h int) bool { return contradicts(t.answerOf(h), answer) })
	}
	return set
}
