package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/effects"
	"twentyq/internal/gametext"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// Overview is every measure for people: a row for each, and a column for each summary.
func Overview(summaries []metrics.Summary) table.Sheet {
	sheet := table.Sheet{Columns: []string{"Measure"}, Notes: append(meanNotes(summaries), regretNotes(summaries...)...)}
	for i := range summaries {
		sheet.Columns = append(sheet.Columns, summaries[i].Name)
	}
	row := func(label string, cell func(*metrics.Summary) table.Cell) {
		cells := []table.Cell{table.Text(label)}
		for i := range summaries {
			cells = append(cells, cell(&summaries[i]))
		}
		sheet.Rows = append(sheet.Rows, cells)
	}
	some := func(test func(metrics.Summary) bool) bool { return slices.ContainsFunc(summaries, test) }
	lists := some(func(s metrics.Summary) bool { return s.ListSource != "" })

	if layoutOf(summaries...).has(metrics.MeanQuestions) {
		row("Games", func(s *metrics.Summary) table.Cell { return table.Int(s.Games) })
	}
	row("Units", func(s *metrics.Summary) table.Cell { return table.Text(text.Count(s.Units, s.Unit)) })
	row("Questions", func(s *metrics.Summary) table.Cell { return table.Int(s.Questions) })
	for _, m := range Measures(summaries...) {
		if m.Key == metrics.SymmetricDifference && !lists || m.Key == metrics.GuesserDifference && !some(hasBothLists) {
			continue
		}
		row(m.Label, func(s *metrics.Summary) table.Cell { return estimateCell(s.Estimates[m.Key], m.Digits) })
		switch m.Key {
		case metrics.MeanQuestions:
			for _, outcome := range metrics.Outcomes() {
				if outcome == metrics.Solved || some(func(s metrics.Summary) bool { return s.Outcomes[outcome] > 0 }) {
					row("  games: "+gametext.Readable(string(outcome)), func(s *metrics.Summary) table.Cell { return table.Int(s.Outcomes[outcome]) })
				}
			}
			if some(func(s metrics.Summary) bool { return s.AlreadyOver > 0 }) {
				row("  games: already over", func(s *metrics.Summary) table.Cell { return table.Int(s.AlreadyOver) })
			}
		case metrics.SolvedPct:
			for _, by := range deciders {
				if some(func(s metrics.Summary) bool { return s.DecidedBy[by.Decider] > 0 }) {
					row("  "+by.words, func(s *metrics.Summary) table.Cell { return known(s.Kind.NoList, table.Int(s.DecidedBy[by.Decider])) })
				}
			}
		case metrics.SymmetricDifference:
			row("  lists kept by", func(s *metrics.Summary) table.Cell { return table.Optional(s.ListSource) })
		}
	}
	return sheet
}

// hasBothLists reports whether the guesser's lists are measured beside the questioner's own.
func hasBothLists(s metrics.Summary) bool {
	return s.ListSource == "questioner" && !s.Estimates[metrics.GuesserDifference].Missing()
}

// headlineMeasures lists the measures of Headline, in the order of its columns.
func headlineMeasures(summaries ...metrics.Summary) []metrics.MeasureInfo {
	primary, l := primaryMeasures(summaries), layoutOf(summaries...)
	chosen := append(slices.Insert(primary, len(primary)-1, metrics.HSPct), metrics.UnnecessaryPct)
	return chosenOr(nil, slices.DeleteFunc(chosen, func(m metrics.Measure) bool { return !l.has(m) }))
}

// Headline is the main measures for people, with a row for each summary.
func Headline(summaries []metrics.Summary) table.Sheet {
	sheet := table.Sheet{
		Columns: []string{"Condition", "Units", "Outcomes"},
		Keys:    1,
		Notes:   meanNotes(summaries),
	}
	for _, m := range headlineMeasures(summaries...) {
		sheet.Columns = append(sheet.Columns, m.Label)
	}
	for i := range summaries {
		s := &summaries[i]
		row := []table.Cell{table.Text(s.Name), table.Text(text.Count(s.Units, s.Unit)), table.Optional(outcomeCounts(s))}
		for _, m := range headlineMeasures(summaries...) {
			row = append(row, estimateCell(s.Estimates[m.Key], m.Digits))
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return sheet
}

// Cells is the table for a paper: a row for each summary, with its levels and a few measures.
// Unless others are chosen, they are the primary measures and hypothesis scanning.
func Cells(summaries []metrics.Summary, chosen ...metrics.Measure) table.Sheet {
	if len(chosen) == 0 {
		chosen = append(primaryMeasures(summaries), metrics.HSPct)
	}
	measures := chosenOr(nil, chosen)
	sheet := table.Sheet{Notes: meanNotes(summaries)}
	if slices.ContainsFunc(measures, func(m metrics.MeasureInfo) bool { return m.NeedsNorms }) {
		sheet.Notes = append(sheet.Notes, regretNotes(summaries...)...)
	}
	var factors, units []string
	for i := range summaries {
		factors, units = text.AppendNew(factors, factorsIn(summaries[i].Levels)...), text.AppendNew(units, summaries[i].Unit)
	}
	unitColumn := cmp.Or(map[string]string{"participant": "Participants", "candidate set": "Sets", "target": "Targets"}[strings.Join(units, ",")], "Units")
	gamesColumn, game := "Games", "game"
	if !layoutOf(summaries...).has(metrics.MeanQuestions) {
		gamesColumn, game = "Questions", "question"
	}
	named := !levelsIdentify(summaries)
	// In a long table, a count that is the same in all rows goes in a note, to leave room for the measures.
	const mostWithAllCounts = 8
	constant := func(count func(metrics.Summary) int) bool {
		return len(summaries) > mostWithAllCounts && len(units) == 1 &&
			!slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return count(s) != count(summaries[0]) })
	}
	sameUnits, sameGames := constant(func(s metrics.Summary) int { return s.Units }), constant(func(s metrics.Summary) int { return s.Games })
	if sameUnits || sameGames {
		first := &summaries[0]
		counts := series([]string{when(sameUnits, "%s", text.Count(first.Units, first.Unit)), when(sameGames, "%s", text.Count(first.Games, game))})
		sheet.Notes = slices.Insert(sheet.Notes, 0, "Each row has "+counts+".")
	}
	for i := range summaries {
		s, r := &summaries[i], new(record)
		if named {
			r.add("Condition", table.Text(conditionOf(s)))
		}
		for _, factor := range factors {
			r.add(factor, table.Optional(effects.LevelOf(s.Levels, factor)))
		}
		sheet.Keys = len(r.columns)
		if !sameUnits {
			r.add(unitColumn, table.Int(s.Units))
		}
		if !sameGames {
			r.add(gamesColumn, table.Int(s.Games))
		}
		for _, m := range measures {
			r.add(m.Label, estimateCell(s.Estimates[m.Key], m.Digits))
			if m.Key == metrics.SymmetricDifference {
				r.add("Lists kept by", table.Optional(s.ListSource))
			}
		}
		sheet.Columns, sheet.Rows = r.columns, append(sheet.Rows, r.cells)
	}
	return sheet
}

// levelsIdentify reports whether a reader can tell the summaries by their levels alone.
func levelsIdentify(summaries []metrics.Summary) bool {
	oneRun := !slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return s.Run != summaries[0].Run })
	for i := range summaries {
		s := &summaries[i]
		placed := s.Pooled() || len(s.Run.Manifest.Levels) > 0 || oneRun && s.Options.Group != "" && s.Games > 0
		if !placed || slices.ContainsFunc(summaries[:i], func(other metrics.Summary) bool {
			return len(other.Levels) == len(s.Levels) && !slices.ContainsFunc(s.Levels, func(l games.Level) bool { return !slices.Contains(other.Levels, l) })
		}) {
			return false
		}
	}
	return true
}

// outcomeCounts counts a summary's outcomes in words: "79 solved, 11 false win".
func outcomeCounts(s *metrics.Summary) string {
	var parts []string
	for _, outcome := range metrics.Outcomes() {
		if n := s.Outcomes[outcome]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, gametext.Readable(string(outcome))))
		}
	}
	if s.AlreadyOver > 0 {
		parts = append(parts, fmt.Sprintf("%d already over", s.AlreadyOver))
	}
	if s.Kind.Single {
		parts = slices.Insert(parts, 0, CountSingle(s.Questions, s.Kind))
	}
	return strings.Join(parts, ", ")
}

// CountSingle counts questions that are not part of a whole game: "6 single questions", or
// "6 questions at recorded positions".
func CountSingle(n int, k metrics.Kind) string {
	if k.Position {
		return text.Count(n, "question") + " at recorded positions"
	}
	return text.Count(n, "single question")
}
