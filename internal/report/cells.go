package report

import (
	"fmt"
	"math"

	"twentyq/internal/table"
	"twentyq/metrics"
)

var shown = map[metrics.Measure]struct {
	label  string
	digits int
}{
	metrics.MeanQuestions:           {"Questions per game (AQ)", 2},
	metrics.SolvedPct:               {"Solved, % of games", 1},
	metrics.HSPct:                   {"Hypothesis scanning (HS), %", 1},
	metrics.PCSPct:                  {"Pseudo-constraint (PCS), %", 1},
	metrics.PCSAtTwoPct:             {"PCS with two left, %", 1},
	metrics.CSPct:                   {"Constraint seeking (CS), %", 1},
	metrics.MeanUnnecessary:         {"Unnecessary (UQ) per game", 2},
	metrics.UnnecessaryPct:          {"Unnecessary (UQ), %", 1},
	metrics.GamesWithUnnecessaryPct: {"With UQ, % of games", 1},
	metrics.ContradictoryPct:        {"Contradictory (CQ), %", 1},
	metrics.TrivialPct:              {"Trivial (TQ), %", 1},
	metrics.SpoiledPct:              {"Spoiled (SG), % of games", 1},
	metrics.UnclearPct:              {"Unclear answers, %", 1},
	metrics.ConflictPct:             {"Answer against label, %", 1},
	metrics.FirstEIG:                {"First EIG, bits", 3},
	metrics.MeanEIG:                 {"Mean EIG, bits", 3},
	metrics.RelativeEIG:             {"Relative EIG", 3},
	metrics.SymmetricDifference:     {"Symmetric difference, items", 2},
	metrics.GuesserDifference:       {"The guesser's difference, items", 2},
	metrics.MeanEIGBest:             {"Best EIG on offer, bits", 3},
	metrics.MeanRegret:              {"Regret per question", 3},
	metrics.RegretPerGame:           {"Regret per game", 2},
}

// labelOf names a measure for people, with its unit.
func labelOf(m metrics.Measure) string { return shown[m].label }

// digitsOf is how many decimals of a measure people are shown.
func digitsOf(m metrics.Measure) int { return shown[m].digits }

// estimateCell shows a value with its interval: "7.24 [6.60, 7.89]".
func estimateCell(e metrics.Estimate, digits int) table.Cell {
	switch {
	case e.Missing():
		return table.Missing()
	case math.IsNaN(e.Low):
		return table.Text(fixed(e.Value, digits))
	}
	return table.Text(fixed(e.Value, digits) + " " + bounds(e, digits))
}

func bounds(e metrics.Estimate, digits int) string {
	return fmt.Sprintf("[%s, %s]", fixed(e.Low, digits), fixed(e.High, digits))
}

func fixed(v float64, digits int) string { return table.Float(v, digits).String() }

// known is a cell that is missing unless it has a meaning.
func known(ok bool, c table.Cell) table.Cell {
	if !ok {
		return table.Missing()
	}
	return c
}
