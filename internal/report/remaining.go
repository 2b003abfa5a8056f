package report

import (
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// remainingStep is that of the i-th of a summary's means by the candidates left. Its
// estimates are zero if there is none such.
func remainingStep(s *metrics.Summary, i int) step {
	mean := func(m metrics.Measure) metrics.RemainingMean {
		if all := s.ByRemaining(m); i < len(all) {
			return all[i]
		}
		return metrics.RemainingMean{}
	}
	eig := mean(metrics.MeanEIG)
	return step{
		counts:   []count{{"n", float64(eig.Remaining)}, {"questions", float64(eig.N)}, {"units", float64(eig.Units)}},
		estimate: func(m metrics.Measure) metrics.Estimate { return mean(m).Estimate },
	}
}

func remainingSteps(s *metrics.Summary) (steps []step) {
	for i := range s.ByRemaining(metrics.MeanEIG) {
		steps = append(steps, remainingStep(s, i))
	}
	return steps
}

// RemainingRows is a tidy table with a row for each summary and each number of candidates left.
func RemainingRows(summaries []metrics.Summary) table.Sheet {
	return stepRows(summaries, layoutOf(summaries...).turnMeasures(), func(s *metrics.Summary) (step, []step) {
		return remainingStep(s, 0), remainingSteps(s)
	})
}

// Remaining is one summary's means by the number of candidates left, for people.
func Remaining(s *metrics.Summary) table.Sheet {
	left := "Candidates left"
	if s.Kind.Categories {
		left = "Categories left"
	}
	sheet := table.Sheet{
		Title: s.Name + " (" + text.Count(s.Units, s.Unit) + ")", Keys: 1, Columns: []string{left, "Questions"},
		Notes: append(meanNotes([]metrics.Summary{*s}), regretNotes(*s)...),
	}
	for i, eig := range s.ByRemaining(metrics.MeanEIG) {
		r, at := new(record), remainingStep(s, i)
		r.add(left, table.Int(eig.Remaining))
		r.add("Questions", table.Int(eig.N))
		at.addMeans(r, 2, eigMeasures(s)...)
		at.addMeans(r, 0, metrics.HSPct)
		sheet.Columns, sheet.Rows = r.columns, append(sheet.Rows, r.cells)
	}
	return sheet
}
