package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"twentyq/games"
	"twentyq/internal/effects"
	"twentyq/internal/pooling"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// WriteGames writes a tidy table with a row for each game of the summaries.
func WriteGames(ctx context.Context, w io.Writer, f table.Format, summaries []metrics.Summary) error {
	return writeRows(ctx, w, f, summaries, layout.gameColumns, func(*metrics.GameScore) []*metrics.TurnScore {
		return []*metrics.TurnScore{nil}
	})
}

// WriteQuestions writes a tidy table with a row for each question of those games.
func WriteQuestions(ctx context.Context, w io.Writer, f table.Format, summaries []metrics.Summary) error {
	return writeRows(ctx, w, f, summaries, layout.questionColumns, func(g *metrics.GameScore) []*metrics.TurnScore {
		turns := make([]*metrics.TurnScore, len(g.Turns))
		for i := range turns {
			turns[i] = &g.Turns[i]
		}
		return turns
	})
}

func writeRows(ctx context.Context, w io.Writer, f table.Format, summaries []metrics.Summary,
	columnsOf func(layout) []column, turnsOf func(*metrics.GameScore) []*metrics.TurnScore,
) error {
	own := columnsOf(layoutOf(singleRuns(summaries)...))
	// A run's groups are adjacent, and its rows cover all of them, so keep one summary per
	// run.
	summaries = slices.CompactFunc(singleRuns(summaries), func(a, b metrics.Summary) bool { return a.Run == b.Run })
	indexes := make([]*index, len(summaries))
	// The lab's columns are those of the record and, in a question's row, those of the turn.
	lab := map[string]bool{}
	noteColumns := func(g *metrics.GameScore) {
		for name := range g.Record.Columns {
			lab[name] = true
		}
		for _, t := range turnsOf(g) {
			for name := range (&row{game: g, turn: t}).turnColumns() {
				lab[name] = true
			}
		}
	}
	for i, s := range summaries {
		var err error
		if indexes[i], err = newIndex(ctx, s.Run, s.Options, noteColumns); err != nil {
			return err
		}
	}
	columns := slices.Concat(designColumns, labColumns(lab, slices.Concat(designColumns, own)), own)
	columns = append(columns, factorColumns(summaries, columns)...)
	names, cells := make([]string, len(columns)), make([]table.Cell, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	stream := table.NewStream(w, f, names)
	for _, x := range indexes {
		x.model, x.participantPrefix = questionerModel(x.run), participantPrefix(x.run, len(indexes) > 1)
		err := x.inOrder(ctx, func(g *metrics.GameScore) error {
			r := row{index: x, game: g, set: pooling.SetOf(g.Record)}
			for _, r.turn = range turnsOf(g) {
				for i, c := range columns {
					cells[i] = c.cell(&r)
				}
				if err := stream.Row(cells...); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return stream.Close()
}

// factorColumns returns a column for each factor of the summaries' runs. The columns that
// group games within a run are among the others already.
func factorColumns(summaries []metrics.Summary, others []column) []column {
	var factors, taken []string
	for i := range summaries {
		factors = text.AppendNew(factors, factorsIn(summaries[i].Run.Manifest.Levels)...)
	}
	for _, c := range others {
		taken = append(taken, c.name)
	}
	var columns []column
	for i, name := range levelColumns(factors, taken) {
		columns = append(columns, column{name, func(r *row) table.Cell { return table.Optional(effects.LevelOf(r.run.Manifest.Levels, factors[i])) }})
	}
	return columns
}

// labColumns returns the lab's own columns. A name that is already taken gets the prefix
// lab_.
func labColumns(lab map[string]bool, ours []column) []column {
	taken := map[string]bool{}
	for _, c := range ours {
		taken[c.name] = true
	}
	var columns []column
	for _, key := range slices.Sorted(maps.Keys(lab)) {
		name := key
		for taken[name] || name != key && lab[name] {
			name = "lab_" + name
		}
		taken[name] = true
		columns = append(columns, column{name, func(r *row) table.Cell {
			return table.Optional(cmp.Or(r.turnColumns()[key], r.game.Record.Columns[key]))
		}})
	}
	return columns
}

// turnColumns returns the lab's columns that change within a game. A game's row has none.
func (r *row) turnColumns() map[string]string {
	if r.turn == nil {
		return nil
	}
	return r.recorded().Columns
}

// An index is the result of a first pass over a run. It fixes the order of the rows, so
// that it doesn't depend on the order of the records.
type index struct {
	run     *games.Run
	options metrics.Options
	order   []place
	// The rest is the same in all rows of the run. listSource is as in its summary.
	listSource, model, participantPrefix string
	modelLabelled                        table.Cell
}

type place struct {
	games.Key
	trial int
}

func placeOf(r *games.Record) place { return place{r.Key(), r.Trial} }

func comparePlaces(a, b place) int {
	if a.Participant == b.Participant && a.trial != b.trial {
		return cmp.Compare(a.trial, b.trial)
	}
	return CompareKeys(a.Key, b.Key)
}

// CompareKeys is the natural order of records: by participant, game, repeat and position.
func CompareKeys(a, b games.Key) int {
	return cmp.Or(text.CompareNatural(a.Participant, b.Participant), text.CompareNatural(a.Game, b.Game),
		cmp.Compare(a.Repeat, b.Repeat), cmp.Compare(a.Position, b.Position))
}

// newIndex reads a run, and calls visit for each game.
func newIndex(ctx context.Context, run *games.Run, o metrics.Options, visit func(*metrics.GameScore)) (*index, error) {
	x := &index{run: run, options: o}
	x.modelLabelled = sourcesOf(run, x.options).cell()
	o.Regret = false // the order doesn't need it
	for g, err := range metrics.Scores(ctx, run, o) {
		if err != nil {
			return nil, err
		}
		x.order = append(x.order, placeOf(g.Record))
		visit(g)
		if !math.IsNaN(g.Value(metrics.SymmetricDifference)) {
			x.listSource = "questioner"
		} else if x.listSource == "" && !math.IsNaN(g.Value(metrics.GuesserDifference)) {
			x.listSource = "guesser"
		}
	}
	slices.SortFunc(x.order, comparePlaces)
	return x, nil
}

// inOrder reads the run again and visits its games in the index's order. It keeps in
// memory only the games that are read before their turn. Those are few, because games are
// recorded almost in the order in which they are dealt.
func (x *index) inOrder(ctx context.Context, visit func(*metrics.GameScore) error) error {
	early := map[place]*metrics.GameScore{}
	next := x.order
	for g, err := range metrics.Scores(ctx, x.run, x.options) {
		if err != nil {
			return err
		}
		early[placeOf(g.Record)] = g
		for len(next) > 0 && early[next[0]] != nil {
			if err := visit(early[next[0]]); err != nil {
				return err
			}
			delete(early, next[0])
			next = next[1:]
		}
		if len(next) == 0 {
			break // any later games were recorded after the first pass
		}
	}
	if len(next) > 0 {
		return fmt.Errorf("%s changed while it was read: game %s is gone; run the command again", x.run.Dir, next[0].Key)
	}
	return nil
}
