package report

import (
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// A turnValue is one of a turn's means, by its key in JSON and tidy tables.
type turnValue struct {
	name     string
	estimate metrics.Estimate
	digits   int
}

func turnValues(t *metrics.TurnSummary, regret bool) []turnValue {
	values := []turnValue{
		{"eig", t.EIG, 3}, {"eig_optimal", t.EIGOptimal, 3}, {"eig_baseline", t.EIGBaseline, 3},
		{"eig_distance", t.EIGDistance, 3},
		{string(metrics.HSPct), t.HS, 1}, {string(metrics.PCSPct), t.PCS, 1}, {string(metrics.CSPct), t.CS, 1},
		{string(metrics.SymmetricDifference), t.SymmetricDifference, 2},
		{string(metrics.GuesserDifference), t.GuesserDifference, 2},
	}
	if regret {
		values = append(values, turnValue{"eig_best", t.EIGBest, 3}, turnValue{"regret", t.Regret, 3})
	}
	return values
}

func turnCounts(t *metrics.TurnSummary, regret bool) []count {
	counts := []count{
		{"turn", float64(t.Turn)}, {"games", float64(t.Games)}, {"units", float64(t.HS.Units)},
		{"eig_games", float64(t.EIG.N)},
		{"symmetric_difference_games", float64(t.SymmetricDifference.N)},
		{"guesser_symmetric_difference_games", float64(t.GuesserDifference.N)},
	}
	if regret {
		counts = append(counts, count{"eig_best_games", float64(t.EIGBest.N)}, count{"regret_games", float64(t.Regret.N)})
	}
	return counts
}

// TurnRows is a tidy table with a row for each turn of each summary. They must
// share their options.
func TurnRows(summaries []metrics.Summary) table.Sheet {
	regret := hasNorms(summaries...)
	row := func(s *metrics.Summary, t *metrics.TurnSummary) *record {
		r := summaryRecord(s)
		for _, c := range turnCounts(t, regret) {
			r.add(c.name, table.Float(c.value, 0))
		}
		for _, v := range turnValues(t, regret) {
			r.addEstimate(v.name, v.estimate, v.digits)
		}
		r.add("list_source", table.Optional(s.ListSource))
		r.add(modelLabelledColumn, sourcesOf(s.Run, s.Options).cell())
		return r
	}
	var sheet table.Sheet
	for i := range summaries {
		s := &summaries[i]
		sheet.Columns = row(s, new(metrics.TurnSummary)).columns
		for k := range s.Turns {
			sheet.Rows = append(sheet.Rows, row(s, &s.Turns[k]).cells)
		}
	}
	return sheet
}

// Turns is one summary's means by turn, for people.
func Turns(s *metrics.Summary) table.Sheet {
	sheet := table.Sheet{
		Title: s.Name + " (" + text.Count(s.Units, s.Unit) + ")",
		Notes: append(meanNotes([]metrics.Summary{*s}), "EIG is in bits. The optimal agent and the baseline face the player's remaining set."),
	}
	sheet.Notes = append(sheet.Notes, RegretNotes(*s)...)
	if s.ListSource != "" {
		sheet.Notes = append(sheet.Notes, "Lists counts the games with a list; difference is its symmetric difference from the remaining set.")
	}
	partly := s.MeasuredQuestions > 0 && s.MeasuredQuestions < s.Questions
	for _, t := range s.Turns {
		r := new(record)
		r.add("Turn", table.Int(t.Turn))
		r.add("Games", table.Int(t.Games))
		if partly {
			r.add("Labelled", table.Int(t.EIG.N))
		}
		r.add("EIG", estimateCell(t.EIG, 2))
		r.add("Optimal", estimateCell(t.EIGOptimal, 2))
		r.add("Baseline", estimateCell(t.EIGBaseline, 2))
		if hasNorms(*s) {
			r.add("Best on offer", estimateCell(t.EIGBest, 2))
			r.add("Regret", estimateCell(t.Regret, 2))
			if len(s.RegretGaps) > 0 {
				r.add("With regret", table.Int(t.Regret.N))
			}
		}
		r.add("HS, %", estimateCell(t.HS, 0))
		r.add("CS, %", estimateCell(t.CS, 0))
		if s.ListSource != "" {
			r.add("Lists", table.Int(t.SymmetricDifference.N))
			r.add("Difference ("+s.ListSource+")", estimateCell(t.SymmetricDifference, 2))
		}
		if hasBothLists(*s) {
			r.add("Guesser's lists", table.Int(t.GuesserDifference.N))
			r.add("Difference (guesser)", estimateCell(t.GuesserDifference, 2))
		}
		sheet.Columns, sheet.Rows = r.columns, append(sheet.Rows, r.cells)
	}
	return sheet
}
