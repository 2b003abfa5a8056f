package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/table"
	"twentyq/metrics"
)

// A row is a game, or one of its turns, together with its run.
type row struct {
	*index
	game *metrics.GameScore
	turn *metrics.TurnScore
	set  string
}

type column struct {
	name string
	cell func(*row) table.Cell
}

// designColumns are what a mixed model needs to know of any row.
var designColumns = []column{
	{"condition", func(r *row) table.Cell { return table.Text(r.run.Manifest.Name) }},
	{"model", func(r *row) table.Cell { return table.Optional(r.model) }},
	{"definitions", func(r *row) table.Cell { return table.Text(r.options.Definitions.String()) }},
	{"participant", func(r *row) table.Cell { return participantCell(r.participantPrefix, r.game.Record.Participant) }},
	{"candidate_set", func(r *row) table.Cell { return table.Text(r.set) }},
	{"size", func(r *row) table.Cell {
		return known(len(r.game.Record.Candidates) > 0, table.Int(len(r.game.Record.Candidates)))
	}},
	{"game", func(r *row) table.Cell { return table.Text(r.game.Record.Game) }},
	{"target", func(r *row) table.Cell { return table.Optional(r.game.Record.Target) }},
	{"repeat", func(r *row) table.Cell { return table.Int(r.game.Record.Repeat) }},
	{"trial", func(r *row) table.Cell { return known(r.game.Record.Trial > 0, table.Int(r.game.Record.Trial)) }},
	{"outcome", func(r *row) table.Cell { return table.Optional(string(r.game.Outcome)) }},
	{"counts_for_aq", func(r *row) table.Cell { return table.Bool(r.has(metrics.MeanQuestions)) }},
}

// gameColumns returns the columns of a game's row that follow the design and the lab's own.
func (l layout) gameColumns() []column {
	columns := append(l.measureColumns(func(m metrics.MeasureInfo) metrics.Column { return m.GameColumn }),
		column{"measured_questions", (*row).measuredQuestions})
	if countsLostAs(l.summaries) {
		columns = append(columns, column{lostAsColumn, func(r *row) table.Cell { return table.Float(r.game.Value(metrics.MeanQuestions), 0) }})
	}
	return sortLike(slices.Concat(columns, sourceColumns, l.kindColumns(gameKindColumns), l.basisColumns()), gameOrder, func(c column) string { return c.name })
}

// questionColumns does the same for a question's row.
func (l layout) questionColumns() []column {
	columns := l.measureColumns(func(m metrics.MeasureInfo) metrics.Column { return m.QuestionColumn })
	if l.withNorms {
		columns = append(columns, column{"regret_missing", func(r *row) table.Cell { return table.Optional(string(r.turn.RegretGap)) }})
	}
	return sortLike(slices.Concat(columns, turnFacts, sourceColumns, l.kindColumns(questionKindColumns), l.basisColumns()), questionOrder, func(c column) string { return c.name })
}

// sourceColumns say where a row's lists and norms came from.
var sourceColumns = []column{
	{"list_source", func(r *row) table.Cell { return table.Optional(r.listSource) }},
	{modelLabelledColumn, func(r *row) table.Cell { return r.modelLabelled }},
}

func (r *row) has(m metrics.Measure) bool { return !math.IsNaN(r.game.Value(m)) }

func (r *row) measuredQuestions() table.Cell {
	n := 0
	for i := range r.game.Own() {
		if r.game.Own()[i].Measured {
			n++
		}
	}
	return table.Int(n)
}

// turnFacts are the columns of a question's row that belong to no measure.
var turnFacts = []column{
	{"turn", func(r *row) table.Cell { return table.Int(r.turn.Turn) }},
	{"question", func(r *row) table.Cell { return table.Text(r.turn.Question) }},
	{"reply", func(r *row) table.Cell { return known(r.answered(), table.Text(r.recorded().Reply.Text)) }},
	{"verdict", func(r *row) table.Cell { return table.Optional(string(r.turn.Verdict)) }},
	{"type", func(r *row) table.Cell { return table.Optional(string(r.turn.Type)) }},
	{"feature", func(r *row) table.Cell { return table.Optional(r.recorded().Question.Feature) }},
	{"guess", func(r *row) table.Cell {
		if r.turn.Guess < 0 {
			return table.Optional(cmp.Or(r.recorded().Question.Guess, r.turn.OpenGuess))
		}
		return table.Text(r.game.Name(r.turn.Guess))
	}},
	{"correct_guess", func(r *row) table.Cell { return known(r.game.Record.Target != "", table.Bool(r.turn.CorrectGuess)) }},
	{"n", func(r *row) table.Cell { return known(r.turn.Measured, table.Int(len(r.turn.Before))) }},
	{"y", func(r *row) table.Cell { return known(r.turn.Measured && r.hasYes(), table.Int(r.turn.Yes)) }},
	{"unknown", func(r *row) table.Cell { return known(r.turn.Measured, table.Int(r.turn.Unknown)) }},
	{"n_after", func(r *row) table.Cell { return known(r.turn.Measured && r.answered(), table.Int(len(r.turn.After))) }},
	{"seconds", func(r *row) table.Cell {
		seconds := r.recorded().Question.Seconds
		return known(seconds > 0, table.Float(seconds, 1))
	}},
	{"remaining", func(r *row) table.Cell {
		names := make([]string, len(r.turn.After))
		for i, c := range r.turn.After {
			names[i] = r.game.Name(c)
		}
		return known(r.answered(), table.Optional(strings.Join(names, ";")))
	}},
}

func (r *row) answered() bool { return r.turn.Verdict != "" }

// hasYes reports whether yes is among the question's answers.
func (r *row) hasYes() bool {
	return r.turn.Answers == nil || r.game.Kind.Categories || slices.Contains(r.turn.Answers, string(games.Yes))
}

func (r *row) recorded() *games.Turn { return &r.game.Record.Turns[r.turn.Turn-1] }
