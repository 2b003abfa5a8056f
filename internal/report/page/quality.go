package page

import (
	"fmt"
	"math"

	"twentyq/internal/table"
	"twentyq/metrics"
)

// quality counts what went wrong, with a row for each summary.
func quality(summaries []metrics.Summary) table.Sheet {
	const noEIG = "A question has no EIG if it, or an earlier one of its game, lacks labels. A dash marks what the data can't show."
	sheet := table.Sheet{Rows: make([][]table.Cell, len(summaries)), Notes: []string{
		"A game fails when the questioner gives no usable message. A candidate whose label is unknown stays in the set.", noEIG,
	}}
	answered := !allSingle(summaries)
	if o := summaries[0].Options; answered {
		sheet.Notes = []string{
			"A game fails when a player gives no usable message. A false win is confirmed by the answerer, but not on a yes to a question that names the target.",
			"An unclear answer is neither yes nor no, and removes no candidate. A candidate whose label is unknown stays in the set.",
			"Where an answer contradicts the target's label, one of the two is wrong. Only labelled questions are counted.", noEIG,
		}
		if o.Definitions == metrics.Paper {
			sheet.Notes = append(sheet.Notes, "The paper's definitions take the target's label for the answer, so they can't show unclear or conflicting answers.")
		}
		if o.Only != metrics.AllGames {
			sheet.Notes = append(sheet.Notes, fmt.Sprintf("The counts are of %s games only.", o.Only))
		}
	}
	for _, c := range qualityColumns {
		if c.needsAnswers && !answered {
			continue
		}
		sheet.Columns = append(sheet.Columns, c.name)
		for i := range summaries {
			cell := table.Missing()
			if s := &summaries[i]; !c.needsAnswers || s.Has(metrics.SolvedPct) {
				cell = c.cell(s)
			}
			sheet.Rows[i] = append(sheet.Rows[i], cell)
		}
	}
	return sheet
}

var qualityColumns = []struct {
	name string
	// needsAnswers is set for what single questions don't have.
	needsAnswers bool
	cell         func(*metrics.Summary) table.Cell
}{
	{"Condition", false, func(s *metrics.Summary) table.Cell { return table.Text(s.Name) }},
	{"Failed games", false, endedAs(metrics.Failed)},
	{"Given up", true, endedAs(metrics.GaveUp)},
	{"False wins", true, endedAs(metrics.FalseWin)},
	{"Unclear answers", true, func(s *metrics.Summary) table.Cell {
		if s.Options.Definitions == metrics.Paper {
			return table.Missing()
		}
		return share(s.UnclearAnswers, s.Questions)
	}},
	{"Unknown labels", false, func(s *metrics.Summary) table.Cell { return share(s.UnknownLabels, s.Labels) }},
	{metrics.ConflictPct.Info().Name, true, func(s *metrics.Summary) table.Cell {
		e := s.Estimates[metrics.ConflictPct]
		if s.Options.Definitions == metrics.Paper || e.Missing() {
			return table.Missing()
		}
		return share(int(math.Round(e.Value*float64(e.N)/100)), e.N)
	}},
	{"Questions without EIG", false, func(s *metrics.Summary) table.Cell { return share(s.Questions-s.MeasuredQuestions, s.Questions) }},
}

func endedAs(outcome metrics.Outcome) func(*metrics.Summary) table.Cell {
	return func(s *metrics.Summary) table.Cell { return share(s.Outcomes[outcome], s.Games) }
}

func share(part, whole int) table.Cell {
	if whole == 0 {
		return table.Missing()
	}
	return table.Numeric(fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(whole)))
}
