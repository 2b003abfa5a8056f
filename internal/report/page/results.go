package page

import (
	"slices"

	"twentyq/internal/effects"
	"twentyq/internal/report"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// results returns the design, and then the effects, means and contrasts. exploratory may be nil.
func (r Report) results(exploratory *effects.Result, clean cleaner) []sheet {
	var sheets []sheet
	add := func(label string, from table.Sheet, folded bool) {
		sheets = appendSheet(sheets, label, from, folded, clean)
	}
	if fit := r.Effects; fit != nil {
		add("Design", design(fit), false)
		for _, result := range []*effects.Result{fit, exploratory} {
			if result == nil {
				continue
			}
			suffix, folded := "", result == exploratory
			if folded {
				suffix = ": exploratory measures"
			}
			add("Effects"+suffix, report.EffectsTable(result), folded)
			add("Means per unit"+suffix, report.MeansTable(result), folded)
			add("Contrasts"+suffix, report.OverallContrastsTable(result), folded)
			if len(result.Factors) > 1 && !folded {
				add("Means per unit, of each cell and combination of levels", report.AllMeansTable(result), true)
				add("Contrasts, also within a level of another factor", report.AllContrastsTable(result), true)
			}
		}
	}
	if shuffled, ok := report.Shuffled(r.Summaries); ok {
		add("Questions in their own contexts, and in shuffled ones", shuffled, false)
	}
	if c := r.shownComparison(); c != nil {
		add("Comparisons of conditions", report.ComparisonInWords(c, r.Summaries), false)
	}
	return sheets
}

// shownComparison is nil if the effects are those of the condition, which answer the same questions.
func (r Report) shownComparison() *metrics.Comparison {
	if r.Effects != nil && len(r.Effects.Factors) == 1 && r.Effects.Factors[0].Name == effects.Condition {
		return nil
	}
	return r.Comparison
}

// design has a row for each factor.
func design(r *effects.Result) table.Sheet {
	s := table.Sheet{Columns: []string{"Factor", "Varies", "Levels"}}
	for i, factor := range slices.Concat(r.Factors, r.AveragedOver) {
		varies := "between " + r.Unit + "s"
		if factor.Within {
			varies = "within " + r.Unit + "s"
		}
		if i >= len(r.Factors) {
			varies += "; averaged over"
		}
		s.Rows = append(s.Rows, []table.Cell{table.Text(factor.Name), table.Text(varies), table.Text(text.Some(factor.Levels, mostLevels))})
	}
	s.Notes = []string{"In lme4, on the table of games: " + report.Formula(r, r.Measures[0])}
	return s
}

// mostLevels is how many of a factor's levels the design names.
const mostLevels = 40

// mostColumns is how many conditions fit side by side.
const mostColumns = 5

// pooled has every measure of every condition. It is folded if the results have means per unit.
func (r Report) pooled(clean cleaner) sheet {
	all := report.Overview(r.Summaries)
	if len(r.Summaries) > mostColumns {
		var measures []metrics.Measure
		for _, m := range report.Measures(r.Summaries...) {
			if hasValues(r.Summaries, m.Key) {
				measures = append(measures, m.Key)
			}
		}
		all = report.Cells(r.Summaries, measures...)
	}
	s := newSheet("All measures, pooled over games and questions", all, clean)
	s.Folded = r.Effects != nil
	return s
}

func hasValues(summaries []metrics.Summary, m metrics.Measure) bool {
	return slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return !s.Estimates[m].Missing() })
}
