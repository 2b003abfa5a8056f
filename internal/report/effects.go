package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// measureCell starts each row of the tables for people.
func measureCell(r *effects.Result, m metrics.Measure) table.Cell {
	if !slices.Contains(r.Primary, m) {
		return table.Text(m.Info().Label + ", exploratory")
	}
	return table.Text(m.Info().Label)
}

func degreesCell(df float64) table.Cell { return known(!math.IsNaN(df), table.Numeric(degrees(df))) }

// EffectsTable has a row for each measure and term.
func EffectsTable(r *effects.Result) table.Sheet {
	sheet := table.Sheet{Title: "Effects", Keys: 2, Columns: []string{"Measure", "Term", "F", "df1", "df2", "p", "Holm p"}}
	var family, untested, caveats []string
	for _, e := range r.Effects {
		sheet.Rows = append(sheet.Rows, []table.Cell{
			measureCell(r, e.Measure), table.Text(termWords(e.Term)), table.Float(e.F, 2), table.Int(e.DF1), degreesCell(e.DF2), pCell(e.P), pCell(e.PHolm),
		})
		if !e.Exploratory {
			family = text.AppendNew(family, e.Measure.Info().Phrase)
		}
		if e.Why != "" {
			untested = text.AppendNew(untested, e.Why)
		}
		caveats = text.AppendNew(caveats, e.Caveats...)
	}
	sheet.Notes = []string{designNote(r), fmt.Sprintf("Type III tests (HTZ) with errors clustered by %s (CR2).", r.Unit)}
	if family != nil {
		sheet.Notes[1] += " Holm's correction is over " + series(family) + ", for each term."
	}
	sheet.Notes = slices.Concat(sheet.Notes, limitNotes(r, untested, caveats), ModelLabelledNotes(r.Summaries...))
	return sheet
}

// designNote is such as "Levels, within or between candidate sets: prompt (2, within) × size (2, between)."
func designNote(r *effects.Result) string {
	var factors, averaged []string
	for _, f := range r.Factors {
		kind := "between"
		if f.Within {
			kind = "within"
		}
		factors = append(factors, fmt.Sprintf("%s (%d, %s)", f.Name, len(f.Levels), kind))
	}
	note := fmt.Sprintf("Levels, within or between %ss: %s.", r.Unit, strings.Join(factors, " × "))
	for _, f := range r.AveragedOver {
		averaged = append(averaged, f.Name)
	}
	if averaged != nil {
		note += " Averaged over " + series(averaged) + "."
	}
	return note
}

// limitNotes keep the reasons for no test, and the caveats, with a table that is copied into a paper.
func limitNotes(r *effects.Result, untested, caveats []string) (notes []string) {
	if untested != nil {
		notes = append(notes, "There is no test where "+strings.Join(untested[:min(len(untested), 3)], ", or where ")+".")
	}
	kinds := caveatsByKind(r.Summaries, caveats)
	for _, kind := range kinds[:min(len(kinds), mostCaveats)] {
		notes = append(notes, "Caveat: "+joinCaveats(kind)+".")
	}
	if more := len(kinds) - mostCaveats; more > 0 {
		notes = append(notes, "The warnings and the outcomes of the games have "+text.Count(more, "more caveat")+".")
	}
	return notes
}

// MeansTable has the marginal means of each factor.
func MeansTable(r *effects.Result) table.Sheet { return meansTable(r, 1) }

// AllMeansTable adds those of each combination of factors, down to the cells.
func AllMeansTable(r *effects.Result) table.Sheet { return meansTable(r, len(r.Factors)) }

func meansTable(r *effects.Result, mostFactors int) table.Sheet {
	sheet := table.Sheet{Title: "Marginal means", Keys: 3, Columns: []string{"Measure", "Factor", "Level", "Mean per unit [95% CI]", "Units"}}
	if mostFactors > 1 {
		sheet.Columns, sheet.Keys = []string{"Measure"}, 1+len(r.Factors)
		for _, f := range r.Factors {
			sheet.Columns = append(sheet.Columns, f.Name)
		}
		sheet.Columns = append(sheet.Columns, "Mean per unit [95% CI]", "Units")
	}
	for _, m := range r.Means {
		if len(m.Levels) > mostFactors {
			continue
		}
		row := []table.Cell{measureCell(r, m.Measure)}
		if mostFactors == 1 {
			row = append(row, table.Text(m.Levels[0].Factor), table.Text(m.Levels[0].Name))
		} else {
			for _, f := range r.Factors {
				row = append(row, levelOrAll(m, f.Name))
			}
		}
		sheet.Rows = append(sheet.Rows, append(row, estimateCell(m.Estimate, m.Measure.Info().Digits), table.Int(m.Units)))
	}
	sheet.Notes = append([]string{fmt.Sprintf("Each %s counts once in a cell, and each cell once in a mean, so these can differ from pooled means.", r.Unit)},
		ModelLabelledNotes(r.Summaries...)...)
	return sheet
}

func levelOrAll(m effects.Mean, factor string) table.Cell {
	return table.Text(cmp.Or(effects.LevelOf(m.Levels, factor), "(all)"))
}

// ContrastsTable has the overall contrasts, and those within a level of another
// factor where the two interact with p < .05, or where their interaction has no test.
func ContrastsTable(r *effects.Result) table.Sheet {
	return contrastsTable(r, func(c *effects.Contrast) bool {
		return c.At == nil || !math.IsNaN(c.P) && slices.ContainsFunc(r.Effects, func(e effects.Effect) bool {
			return e.Measure == c.Measure && slices.Equal(e.Term, c.Term) && !(e.P >= alpha)
		})
	})
}

// AllContrastsTable has every contrast.
func AllContrastsTable(r *effects.Result) table.Sheet {
	return contrastsTable(r, func(*effects.Contrast) bool { return true })
}

// OverallContrastsTable has none within a level of another factor.
func OverallContrastsTable(r *effects.Result) table.Sheet {
	return contrastsTable(r, func(c *effects.Contrast) bool { return c.At == nil })
}

func contrastsTable(r *effects.Result, keep func(*effects.Contrast) bool) table.Sheet {
	sheet := table.Sheet{Title: "Contrasts", Keys: 3, Columns: []string{"Measure", "A - B", "At", "Difference [95% CI]", "t", "df", "p", "Holm p"}}
	var untested, caveats []string
	hasAt := false
	for i := range r.Contrasts {
		c := &r.Contrasts[i]
		if !keep(c) {
			continue
		}
		sheet.Rows = append(sheet.Rows, []table.Cell{
			measureCell(r, c.Measure), table.Text(aboutFactor(c.Factor) + c.A + " - " + c.B), table.Text(effects.Describe(c.At)),
			estimateCell(c.Difference, c.Measure.Info().Digits), table.Float(c.T, 2), degreesCell(c.DF), pCell(c.P), pCell(c.PShown),
		})
		if c.Why != "" {
			untested = text.AppendNew(untested, c.Why)
		}
		hasAt, caveats = hasAt || c.At != nil, text.AppendNew(caveats, c.Caveats...)
	}
	if !hasAt {
		sheet.Columns, sheet.Keys = slices.Delete(sheet.Columns, 2, 3), 2
		for i, row := range sheet.Rows {
			sheet.Rows[i] = slices.Delete(row, 2, 3)
		}
	}
	family := "within each measure and term"
	if r.Planned {
		family = "over all planned comparisons"
	} else if slices.ContainsFunc(r.Factors, func(f effects.Factor) bool { return len(f.Levels) == 2 }) {
		family += "; a factor with two levels has that of its effect"
	}
	sheet.Notes = slices.Concat([]string{"Intervals are not corrected. Holm's correction is " + family + "."}, limitNotes(r, untested, caveats), ModelLabelledNotes(r.Summaries...))
	return sheet
}

// PerMeasure splits one of these tables into narrower ones, each with its measure in the
// title. The last has the notes.
func PerMeasure(sheet table.Sheet) []table.Sheet {
	var sheets []table.Sheet
	for i, row := range sheet.Rows {
		if i == 0 || row[0] != sheet.Rows[i-1][0] {
			sheets = append(sheets, table.Sheet{Title: sheet.Title + ": " + row[0].String(), Columns: sheet.Columns[1:], Keys: sheet.Keys - 1})
		}
		last := &sheets[len(sheets)-1]
		last.Rows = append(last.Rows, row[1:])
	}
	if sheets != nil {
		sheets[len(sheets)-1].Notes = sheet.Notes
	}
	return sheets
}
