package report

import (
	"math"
	"slices"

	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// A step is a row of means over some of a summary's questions: those of one turn, or those
// that faced one number of candidates.
type step struct {
	// counts say which questions they are, and how many.
	counts   []count
	estimate func(metrics.Measure) metrics.Estimate
	// solved is the share of games won by then. It is nil unless the step is a turn.
	solved *metrics.Estimate
}

// turnStep is that of s.Turns[i]. Its estimates are zero if there is no such turn.
func turnStep(s *metrics.Summary, i int, measures []metrics.MeasureInfo) step {
	estimate := func(m metrics.Measure) metrics.Estimate {
		if all := s.ByTurn(m); i < len(all) {
			return all[i]
		}
		return metrics.Estimate{}
	}
	hs := estimate(metrics.HSPct) // every question has a value for HS
	counts := []count{{"turn", float64(i + 1)}, {"games", float64(hs.N)}, {"units", float64(hs.Units)}}
	for _, m := range measures {
		// Percentages, and the reference values beside EIG, have no count of their own.
		if m.Per != "turn" && m.Unit != "%" {
			counts = append(counts, count{m.TurnKey + "_games", float64(estimate(m.Key).N)})
		}
	}
	solved := metrics.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
	if i < len(s.SolvedByTurn) {
		solved = s.SolvedByTurn[i]
	}
	return step{counts, estimate, &solved}
}

// ownTurn reports whether the player has a value at a turn, which it may have inherited in all games.
func ownTurn(t metrics.TurnSummary) bool { return t.Games > 0 || t.SymmetricDifference.N > 0 }

func turnSteps(s *metrics.Summary, measures []metrics.MeasureInfo) (steps []step) {
	for i, t := range s.Turns {
		if ownTurn(t) {
			steps = append(steps, turnStep(s, i, measures))
		}
	}
	return steps
}

// TurnRows is a tidy table with a row for each turn of each summary. The
// summaries must have the same options.
func TurnRows(summaries []metrics.Summary) table.Sheet {
	measures := layoutOf(summaries...).turnMeasures()
	return stepRows(summaries, measures, func(s *metrics.Summary) (step, []step) { return turnStep(s, 0, measures), turnSteps(s, measures) })
}

// stepRows is a tidy table of steps. A summary without any still gives a header, from an example.
func stepRows(summaries []metrics.Summary, measures []metrics.MeasureInfo, stepsOf func(*metrics.Summary) (example step, all []step)) table.Sheet {
	var t tidyTable
	l := layoutOf(summaries...)
	for i := range summaries {
		s := &summaries[i]
		example, steps := stepsOf(s)
		t.Columns, t.factors = example.record(l, s, measures).columns, text.AppendNew(t.factors, factorsIn(s.Levels)...)
		for _, at := range steps {
			t.add(at.record(l, s, measures), s.Levels)
		}
	}
	return t.withLevels()
}

func (at step) record(l layout, s *metrics.Summary, measures []metrics.MeasureInfo) *record {
	r := summaryRecord(s)
	for _, c := range at.counts {
		r.add(c.name, table.Float(c.value, 0))
	}
	for _, m := range measures {
		r.addEstimate(m.TurnKey, at.estimate(m.Key), m.Digits)
	}
	r.add("list_source", table.Optional(s.ListSource))
	r.add(modelLabelledColumn, sourcesOfSummary(s).cell())
	if at.solved != nil && l.showsSolved() {
		r.addEstimate(solvedByTurnKey, *at.solved, 3)
	}
	l.addBasis(r, s)
	return r
}

// addMeans adds the step's means for people.
func (at step) addMeans(r *record, digits int, measures ...metrics.Measure) {
	for _, m := range measures {
		r.add(m.Info().Label, estimateCell(at.estimate(m), digits))
	}
}

// eigMeasures lists EIG and its reference values. Questions with many answers have no optimum.
func eigMeasures(s *metrics.Summary) []metrics.Measure {
	measures := []metrics.Measure{metrics.MeanEIG, "eig_optimal", "eig_baseline"}
	if s.Kind.ManyAnswers {
		measures = slices.Delete(measures, 1, 2)
	}
	if HasRegret(*s) {
		measures = append(measures, metrics.MeanEIGBest, metrics.MeanRegret)
	}
	return measures
}

// shownOf keeps the measures that the summary's games have.
func shownOf(s *metrics.Summary, measures ...metrics.Measure) []metrics.Measure {
	return slices.DeleteFunc(measures, func(m metrics.Measure) bool { return !s.Shows(m) })
}

const solvedByTurnKey = "solved_by_turn"

// showsSolved reports whether a table by turn has the share of games solved.
func (l layout) showsSolved() bool {
	return slices.ContainsFunc(l.summaries, func(s metrics.Summary) bool { return s.ShowsSolvedByTurn() })
}

// Turns is one summary's means by turn, for people.
func Turns(s *metrics.Summary) table.Sheet {
	sheet := table.Sheet{
		Title: s.Name + " (" + text.Count(s.Units, s.Unit) + ")",
		Keys:  1,
		Notes: meanNotes([]metrics.Summary{*s}),
	}
	if s.Has(metrics.MeanEIG) {
		sheet.Notes = append(sheet.Notes, "The optimal agent and the baseline face the player's remaining set.")
	}
	if s.ShowsSolvedByTurn() {
		sheet.Notes = append(sheet.Notes, "Solved by now is the Kaplan-Meier share of games; those that failed or were given up are censored.")
	}
	sheet.Notes = append(sheet.Notes, regretNotes(*s)...)
	if s.ListSource != "" {
		sheet.Notes = append(sheet.Notes, "Lists counts the games with a list, kept by the "+s.ListSource+".")
	}
	partly := s.MeasuredQuestions > 0 && s.MeasuredQuestions < s.Questions
	for i, t := range s.Turns {
		if !ownTurn(t) {
			continue
		}
		r, at := new(record), turnStep(s, i, nil)
		r.add("Turn", table.Int(t.Turn))
		r.add("Games", table.Int(t.Games))
		if partly {
			r.add("Labelled", table.Int(t.EIG.N))
		}
		if layoutOf(*s).showsSolved() {
			e := *at.solved
			r.add("Solved by now, %", table.Interval(100*e.Value, 100*e.Low, 100*e.High, 0))
		}
		at.addMeans(r, 2, shownOf(s, append(eigMeasures(s), metrics.GradedEIG, metrics.TargetProbability)...)...)
		if HasRegret(*s) && len(s.RegretGaps) > 0 {
			r.add("With regret", table.Int(t.Regret.N))
		}
		at.addMeans(r, 0, shownOf(s, metrics.HSPct, metrics.CSPct, metrics.TargetListedPct)...)
		at.addMeans(r, 2, shownOf(s, metrics.ContradictedHypotheses)...)
		if s.ListSource != "" {
			r.add("Lists", table.Int(t.SymmetricDifference.N))
			at.addMeans(r, 2, metrics.SymmetricDifference)
		}
		if hasBothLists(*s) {
			r.add("Guesser's lists", table.Int(t.GuesserDifference.N))
			at.addMeans(r, 2, metrics.GuesserDifference)
		}
		sheet.Columns, sheet.Rows = r.columns, append(sheet.Rows, r.cells)
	}
	return sheet
}
