package report

import (
	"fmt"
	"math"

	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// Noise shows people how far one summary's measures move under label noise.
func Noise(s *metrics.Sensitivity, n metrics.Noise, chosen ...metrics.Measure) table.Sheet {
	sheet := table.Sheet{
		Title:   s.Summary.Name,
		Columns: []string{"Measure", "Original", "Mean under noise", "Range", "Shift"},
		Notes: append([]string{
			fmt.Sprintf("Definitions: %s. Labels were flipped with probability %v, in %s with seed %d.",
				s.Summary.Options.Definitions, n.Rate, text.Count(n.Draws, "draw"), n.Seed),
			"The range is from the lowest draw to the highest. The noise comes on top of the labels' own errors, so the shift corrects nothing.",
		}, dataNotes([]metrics.Summary{s.Summary})...),
	}
	sheet.Notes = append(sheet.Notes, regretNotes(s.Summary)...)
	for _, m := range chosenOr(Measures(s.Summary), chosen) {
		shift, digits := s.Shifts[m.Key], m.Digits
		if shift.Draws == 0 && math.IsNaN(shift.Original) {
			continue
		}
		sheet.Rows = append(sheet.Rows, []table.Cell{
			table.Text(m.Label), table.Float(shift.Original, digits), table.Float(shift.Mean, digits),
			known(shift.Draws > 0, table.Text(fixed(shift.Min, digits)+" to "+fixed(shift.Max, digits))),
			table.Float(shift.Shift, digits),
		})
		if shift.Draws < n.Draws {
			sheet.Notes = append(sheet.Notes, fmt.Sprintf("%s: a value in only %s.", m.Label, text.Count(shift.Draws, "draw")))
		}
	}
	return sheet
}

// NoiseRows is a tidy table with a row for each measure of each summary.
func NoiseRows(results []metrics.Sensitivity, n metrics.Noise, chosen ...metrics.Measure) table.Sheet {
	var t tidyTable
	for i := range results {
		s := &results[i]
		for _, m := range chosenOr(Measures(s.Summary), chosen) {
			shift, r := s.Shifts[m.Key], summaryRecord(&s.Summary)
			r.add("label_noise", table.Float(n.Rate, 3))
			r.add("measure", table.Text(string(m.Key)))
			r.add("draws", table.Int(shift.Draws))
			for _, c := range []count{
				{"original", shift.Original}, {"mean", shift.Mean}, {"shift", shift.Shift},
				{"min", shift.Min}, {"max", shift.Max}, {"low", shift.Low}, {"high", shift.High},
			} {
				r.add(c.name, table.Float(c.value, m.Digits))
			}
			r.add(modelLabelledColumn, sourcesOfSummary(&s.Summary).cell())
			t.add(r, s.Summary.Levels)
		}
	}
	return t.withLevels()
}
