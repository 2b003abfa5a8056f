package effects

import (
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/stats"
	"twentyq/metrics"
)

// Condition is the factor whose levels are the runs' names. It is used for runs without levels.
const Condition = "condition"

// A Result has the effects of some factors on some measures. Its lists are in the order of Measures.
type Result struct {
	// Factors were analyzed. The runs also differ in AveragedOver.
	Factors, AveragedOver []Factor
	// Measures were analyzed. Those that are not in Primary are exploratory.
	Measures, Primary []metrics.Measure
	// Unit is "participant", "candidate set" or "target". Every mean is over one value for each unit and cell.
	Unit string
	// Planned says that Contrasts are only those of Options.Planned. Then there are no Effects.
	Planned bool

	// Effects has the main effects, and then the interactions.
	Effects []Effect
	// Means has the marginal means of every combination of factors. Those of all Factors are the cells'.
	Means []Mean
	// Contrasts compares each factor's levels: overall, and at each level of each other factor.
	Contrasts []Contrast

	// Nested lists the groups of games that a mixed model can give a random intercept: the unit
	// itself, as an empty Term, and the unit with factors that vary within it. They are single
	// factors, pairs, and all of them. A group that never has more than one game is left out.
	Nested []Term
	// Summaries are those that were used.
	Summaries []metrics.Summary
	// Warnings are about the design. They don't repeat those of the summaries.
	Warnings []string
}

// A Factor has its levels in the order in which the summaries first show them.
type Factor struct {
	Name   string
	Levels []string
	// Within is set if some unit has more than one of the levels.
	Within bool
}

// A Term is one factor, for a main effect, or those of an interaction.
type Term []string

func (t Term) String() string { return strings.Join(t, ":") }

// An Effect is the test of one term for one measure.
type Effect struct {
	Measure metrics.Measure
	Term    Term
	// F, DF2 and P are NaN if there is no test, and Why then completes "no test, because".
	F, DF2, P float64
	DF1       int
	Why       string
	// PHolm is corrected over the primary measures of the term. It is NaN for an exploratory measure.
	PHolm       float64
	Exploratory bool
	Units       int
	Caveats     []string
}

// A Mean weighs equally the cells that have its levels, and within a cell the units.
type Mean struct {
	Measure metrics.Measure
	// Levels are in the order of Result.Factors.
	Levels []games.Level
	// The estimate is missing if one of the cells is empty. Its N and Units both count the units.
	metrics.Estimate
}

// A Contrast is the mean at the level A of a factor, minus that at the level B.
type Contrast struct {
	Measure      metrics.Measure
	Factor, A, B string
	// At is empty, or has the level of another factor within which A and B are compared.
	At []games.Level
	// Term is the contrast's family: Factor, or its interaction with the factor of At.
	Term         Term
	MeanA, MeanB float64
	// Difference has a t interval, which excludes 0 exactly if P < .05. Its N and Units both count the units.
	Difference metrics.Estimate
	// T, DF, P and PHolm are NaN if there is no test, and Why then completes "no test, because".
	T, DF, P, PHolm float64
	Why             string
	Exploratory     bool
	// PShown is the adjusted p to show to people. It is PHolm, except for the one overall contrast
	// of two levels. That is the same test as the factor's effect, and has the effect's PHolm.
	PShown float64
	// Check is the rank test for a design of two conditions, or for a planned contrast. Otherwise it is nil.
	Check *stats.Test
	// CheckDisagrees is set if Check and the unadjusted P lead to different conclusions.
	CheckDisagrees bool
	Caveats        []string
}

// MeansBy returns a measure's means for each combination of the levels of these factors,
// which may be in any order. The levels of the last of r.Factors change fastest.
func (r *Result) MeansBy(m metrics.Measure, factors ...string) []Mean {
	var means []Mean
	for _, mean := range r.Means {
		other := slices.ContainsFunc(mean.Levels, func(l games.Level) bool { return !slices.Contains(factors, l.Factor) })
		if mean.Measure == m && len(mean.Levels) == len(factors) && !other {
			means = append(means, mean)
		}
	}
	return means
}

// Describe names levels in a sentence, as in "model a with prompt b". A run's name stands alone.
func Describe(levels []games.Level) string {
	names := make([]string, len(levels))
	for i, l := range levels {
		if names[i] = l.Factor + " " + l.Name; l.Factor == Condition {
			names[i] = l.Name
		}
	}
	return strings.Join(names, " with ")
}

// LevelOf returns the name of a factor's level, or "" if the factor is not among the levels.
func LevelOf(levels []games.Level, factor string) string {
	if i := slices.IndexFunc(levels, func(l games.Level) bool { return l.Factor == factor }); i >= 0 {
		return levels[i].Name
	}
	return ""
}
