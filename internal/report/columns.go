package report

import (
	"math"
	"strings"

	"twentyq/games"
	"twentyq/internal/table"
	"twentyq/metrics"
)

// A row is a game, or one of its turns, with the run that it is from.
type row struct {
	*index
	game *metrics.GameScore
	turn *metrics.TurnScore
	set  string
	// severalRuns is set if the table has the rows of other runs too.
	severalRuns bool
}

type column struct {
	name string
	cell func(*row) table.Cell
}

// designColumns are what a mixed model needs to know of any row.
var designColumns = []column{
	{"condition", func(r *row) table.Cell { return table.Text(r.run.Manifest.Name) }},
	{"model", func(r *row) table.Cell { return table.Optional(questionerModel(r.run)) }},
	{"definitions", func(r *row) table.Cell { return table.Text(r.options.Definitions.String()) }},
	{"participant", func(r *row) table.Cell { return participantCell(r.run, r.game.Record.Participant, r.severalRuns) }},
	{"candidate_set", func(r *row) table.Cell { return table.Text(r.set) }},
	{"size", func(r *row) table.Cell { return table.Int(len(r.game.Record.Candidates)) }},
	{"game", func(r *row) table.Cell { return table.Text(r.game.Record.Game) }},
	{"target", func(r *row) table.Cell { return table.Text(r.game.Record.Target) }},
	{"repeat", func(r *row) table.Cell { return table.Int(r.game.Record.Repeat) }},
	{"trial", func(r *row) table.Cell { return known(r.game.Record.Trial > 0, table.Int(r.game.Record.Trial)) }},
	{"outcome", func(r *row) table.Cell { return table.Text(string(r.game.Outcome)) }},
	{"counts_for_aq", func(r *row) table.Cell { return table.Bool(r.has(metrics.MeanQuestions)) }},
}

var gameColumns = []column{
	{"questions", func(r *row) table.Cell { return table.Int(len(r.game.Turns)) }},
	{"measured_questions", func(r *row) table.Cell { return r.count(func(t *metrics.TurnScore) bool { return t.Measured }) }},
	{"solved", func(r *row) table.Cell { return table.Bool(r.game.Outcome == metrics.Solved) }},
	{"spoiled", func(r *row) table.Cell { return table.Bool(r.game.Value(metrics.SpoiledPct) > 0) }},
	{"hs", func(r *row) table.Cell {
		return r.count(func(t *metrics.TurnScore) bool { return t.Type == metrics.HS })
	}},
	{"pcs", typeCount(metrics.PCS)},
	{"cs", typeCount(metrics.CS)},
	{"unnecessary", gameValue(metrics.MeanUnnecessary, 0)},
	{"contradictory", measuredCount(func(t *metrics.TurnScore) bool { return t.Contradictory })},
	{"trivial", measuredCount(func(t *metrics.TurnScore) bool { return t.Trivial })},
	{"conflicts", measuredCount(func(t *metrics.TurnScore) bool { return t.Conflict })},
	{"unclear_answers", func(r *row) table.Cell {
		return r.count(func(t *metrics.TurnScore) bool { return t.Verdict == games.Unclear })
	}},
	{"first_eig", gameValue(metrics.FirstEIG, 3)},
	{"mean_eig", gameValue(metrics.MeanEIG, 3)},
	{"relative_eig", gameValue(metrics.RelativeEIG, 3)},
	{"symmetric_difference", func(r *row) table.Cell {
		if r.listSource == "guesser" {
			return table.Float(r.game.Value(metrics.GuesserDifference), 2)
		}
		return table.Float(r.game.Value(metrics.SymmetricDifference), 2)
	}},
	{"list_source", func(r *row) table.Cell { return table.Optional(r.listSource) }},
	{"guesser_symmetric_difference", gameValue(metrics.GuesserDifference, 2)},
}

func (r *row) has(m metrics.Measure) bool { return !math.IsNaN(r.game.Value(m)) }

func (r *row) count(test func(*metrics.TurnScore) bool) table.Cell {
	n := 0
	for i := range r.game.Turns {
		if test(&r.game.Turns[i]) {
			n++
		}
	}
	return table.Int(n)
}

func gameValue(m metrics.Measure, digits int) func(*row) table.Cell {
	return func(r *row) table.Cell { return table.Float(r.game.Value(m), digits) }
}

// measuredCount is missing unless all of the game was measured: a count over
// some of its turns would be too low.
func measuredCount(test func(*metrics.TurnScore) bool) func(*row) table.Cell {
	return func(r *row) table.Cell { return known(r.game.Measured, r.count(test)) }
}

func typeCount(kind metrics.QuestionType) func(*row) table.Cell {
	return func(r *row) table.Cell {
		for i := range r.game.Turns {
			if r.game.Turns[i].Type == "" {
				return table.Missing()
			}
		}
		return known(r.has(metrics.CSPct), r.count(func(t *metrics.TurnScore) bool { return t.Type == kind }))
	}
}

var questionColumns = []column{
	{"turn", func(r *row) table.Cell { return table.Int(r.turn.Turn) }},
	{"question", func(r *row) table.Cell { return table.Text(r.turn.Question) }},
	{"reply", func(r *row) table.Cell { return table.Text(r.recorded().Reply.Text) }},
	{"verdict", func(r *row) table.Cell { return table.Text(string(r.turn.Verdict)) }},
	{"type", func(r *row) table.Cell { return table.Optional(string(r.turn.Type)) }},
	{"hs", func(r *row) table.Cell { return table.Bool(r.turn.Type == metrics.HS) }},
	{"feature", func(r *row) table.Cell { return table.Optional(r.recorded().Question.Feature) }},
	{"guess", func(r *row) table.Cell {
		if r.turn.Guess < 0 {
			return table.Optional(r.recorded().Question.Guess)
		}
		return table.Text(r.game.Record.Candidates[r.turn.Guess])
	}},
	{"correct_guess", func(r *row) table.Cell { return table.Bool(r.turn.CorrectGuess) }},
	{"n", func(r *row) table.Cell { return known(r.turn.Measured, table.Int(len(r.turn.Before))) }},
	{"y", func(r *row) table.Cell { return known(r.turn.Measured, table.Int(r.turn.Yes)) }},
	{"unknown", func(r *row) table.Cell { return known(r.turn.Measured, table.Int(r.turn.Unknown)) }},
	{"n_after", func(r *row) table.Cell { return known(r.turn.Measured, table.Int(len(r.turn.After))) }},
	{"eig", func(r *row) table.Cell { return table.Float(r.turn.EIG, 3) }},
	{"eig_optimal", func(r *row) table.Cell { return table.Float(r.turn.EIGOptimal, 3) }},
	{"eig_baseline", func(r *row) table.Cell { return table.Float(r.turn.EIGBaseline, 3) }},
	{"relative_eig", func(r *row) table.Cell { return table.Float(r.turn.RelativeEIG(), 3) }},
	{"unnecessary", func(r *row) table.Cell { return known(r.turn.Measured, table.Bool(r.turn.Unnecessary)) }},
	{"contradictory", func(r *row) table.Cell { return known(r.turn.Measured, table.Bool(r.turn.Contradictory)) }},
	{"trivial", func(r *row) table.Cell { return known(r.turn.Measured, table.Bool(r.turn.Trivial)) }},
	{"conflict", func(r *row) table.Cell { return known(r.turn.Labels != "", table.Bool(r.turn.Conflict)) }},
	{"spoiler", func(r *row) table.Cell { return table.Bool(r.turn.Spoiler) }},
	{"symmetric_difference", func(r *row) table.Cell {
		if r.listSource == "guesser" {
			return difference(r.turn.GuesserList)
		}
		return difference(r.turn.OwnList)
	}},
	{"list_source", func(r *row) table.Cell { return table.Optional(r.listSource) }},
	{"guesser_symmetric_difference", func(r *row) table.Cell { return difference(r.turn.GuesserList) }},
	{"seconds", func(r *row) table.Cell {
		seconds := r.recorded().Question.Seconds
		return known(seconds > 0, table.Float(seconds, 1))
	}},
	{"remaining", func(r *row) table.Cell {
		names := make([]string, len(r.turn.After))
		for i, c := range r.turn.After {
			names[i] = r.game.Record.Candidates[c]
		}
		return table.Optional(strings.Join(names, ";"))
	}},
}

func (r *row) recorded() *games.Turn { return &r.game.Record.Turns[r.turn.Turn-1] }

func difference(l *metrics.List) table.Cell {
	if l == nil {
		return table.Missing()
	}
	return table.Float(l.Difference, 0)
}
