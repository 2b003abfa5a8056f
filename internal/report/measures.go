package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"twentyq/internal/table"
	"twentyq/metrics"
)

// The measures and their columns come from the descriptors in metrics. Only the
// order of the released columns is fixed here, for programs that read them by
// position. Columns that are not listed follow them, so these lists never grow.
var (
	gameOrder = strings.Fields(`questions measured_questions solved spoiled hs pcs cs unnecessary contradictory trivial
		conflicts unclear_answers first_eig mean_eig relative_eig symmetric_difference list_source
		guesser_symmetric_difference norms_model_labelled mean_eig_best regret`)
	questionOrder = strings.Fields(`turn question reply verdict type hs feature guess correct_guess n y unknown n_after
		eig eig_optimal eig_baseline relative_eig unnecessary contradictory trivial conflict spoiler symmetric_difference
		list_source guesser_symmetric_difference seconds remaining norms_model_labelled eig_best regret regret_missing`)
	turnOrder = strings.Fields(`eig eig_optimal eig_baseline eig_distance hs_pct pcs_pct cs_pct symmetric_difference
		guesser_symmetric_difference eig_best regret`)
)

// sortLike sorts items by the position of their names in order. Others come last.
func sortLike[T any](items []T, order []string, name func(T) string) []T {
	position := func(item T) int {
		if i := slices.Index(order, name(item)); i >= 0 {
			return i
		}
		return len(order)
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(position(a), position(b)) })
	return items
}

// HasRegret reports whether a summary has regret. A game about a category has it without norms.
func HasRegret(summaries ...metrics.Summary) bool {
	return slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return s.Options.Norms != nil || s.Options.Regret && s.Kind.Categories })
}

// A layout says which columns a tidy table has. Those of plain games are always there, also
// where they are empty. Others are added if one of the summaries has them.
type layout struct {
	withNorms bool
	summaries []metrics.Summary
}

func layoutOf(summaries ...metrics.Summary) layout { return layout{HasRegret(summaries...), summaries} }

func (l layout) some(test func(metrics.Kind) bool) bool {
	return slices.ContainsFunc(l.summaries, func(s metrics.Summary) bool { return test(s.Kind) })
}

// has reports whether a measure applies to one of the summaries.
func (l layout) has(m metrics.Measure) bool {
	if len(l.summaries) == 0 {
		return metrics.Kind{}.Has(m)
	}
	return slices.ContainsFunc(l.summaries, func(s metrics.Summary) bool { return s.Has(m) })
}

// available lists the measures that the table can have.
func (l layout) available() []metrics.MeasureInfo {
	var plain metrics.Summary
	return slices.DeleteFunc(metrics.MeasureInfos(), func(m metrics.MeasureInfo) bool {
		return m.NeedsNorms && !l.withNorms || !plain.Shows(m.Key) &&
			!slices.ContainsFunc(l.summaries, func(s metrics.Summary) bool { return s.Shows(m.Key) })
	})
}

// Measures lists the measures of whole runs that apply to these summaries, for people. Those
// that need norms are included only if a run was measured against some.
func Measures(summaries ...metrics.Summary) []metrics.MeasureInfo {
	l := layoutOf(summaries...)
	return slices.DeleteFunc(l.wholeRunMeasures(), func(m metrics.MeasureInfo) bool { return !l.has(m.Key) })
}

func (l layout) wholeRunMeasures() []metrics.MeasureInfo {
	return slices.DeleteFunc(l.available(), func(m metrics.MeasureInfo) bool { return m.Per == "turn" })
}

// primaryMeasures are those that metrics takes as primary for these summaries.
func primaryMeasures(summaries []metrics.Summary) []metrics.Measure {
	return metrics.PrimaryMeasuresOf(Pointers(summaries)...)
}

// chosenOr describes the chosen measures, or returns the usual ones if none was chosen.
func chosenOr(usual []metrics.MeasureInfo, chosen []metrics.Measure) []metrics.MeasureInfo {
	if len(chosen) == 0 {
		return usual
	}
	infos := make([]metrics.MeasureInfo, len(chosen))
	for i, m := range chosen {
		infos[i] = m.Info()
	}
	return infos
}

// turnMeasures lists the measures that have means by turn.
func (l layout) turnMeasures() []metrics.MeasureInfo {
	byTurn := slices.DeleteFunc(l.available(), func(m metrics.MeasureInfo) bool { return m.TurnKey == "" })
	return sortLike(byTurn, turnOrder, func(m metrics.MeasureInfo) string { return m.TurnKey })
}

// measureColumns returns the column that pick chooses of each measure that has one.
func (l layout) measureColumns(pick func(metrics.MeasureInfo) metrics.Column) []column {
	var columns []column
	for _, m := range l.available() {
		own := pick(m)
		if own.Name == "" {
			continue
		}
		ofGuesser := own
		if m.Key == metrics.SymmetricDifference {
			ofGuesser = pick(metrics.GuesserDifference.Info())
		}
		columns = append(columns, column{own.Name, func(r *row) table.Cell {
			if r.listSource == "guesser" {
				return r.cell(ofGuesser)
			}
			return r.cell(own)
		}})
	}
	return columns
}

func (r *row) cell(c metrics.Column) table.Cell {
	v := c.Value(r.game, r.turn)
	if c.Bool {
		return known(!math.IsNaN(v), table.Bool(v != 0))
	}
	return table.Float(v, c.Digits)
}
