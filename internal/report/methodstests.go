package report

import (
	"math"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/gametext"
	"twentyq/internal/stats"
	"twentyq/internal/text"
	"twentyq/metrics"
)

func (p *paragraph) intervals() {
	p.say("descriptive means are pooled over games or questions, and have 95%% intervals that are clustered by unit")
	p.say("for a mean the interval is corrected for skewness (Hall, 1992), and is at least as wide as the t interval; " +
		"for a percentage it is that of Korn and Graubard (1998), or Wilson's for a share of games where each unit has one game")
}

func (p *paragraph) untested() {
	p.each(func(r *runFacts) string {
		untested := slices.ContainsFunc(r.summaries, func(s *metrics.Summary) bool { return s.Group == "" && s.Games > 0 })
		group := r.summaries[0].Options.Group
		return when(group != "" && untested, "games without a value for %s were left out of the tests", gametext.Readable(group))
	})
}

func phrases(measures []metrics.Measure) string {
	all := make([]string, len(measures))
	for i, m := range measures {
		all[i] = m.Info().Phrase
	}
	return series(all)
}

// effects describes the tests of a fit, and reports whether there were any.
func (p *paragraph) effects(fit *effects.Result) bool {
	if fit == nil || !slices.ContainsFunc(fit.Contrasts, func(c effects.Contrast) bool { return !math.IsNaN(c.P) }) {
		return false
	}
	var primary, exploratory []metrics.Measure
	for _, m := range fit.Measures {
		if slices.Contains(fit.Primary, m) {
			primary = append(primary, m)
		} else {
			exploratory = append(exploratory, m)
		}
	}
	if n := len(primary); n > 0 {
		p.say("the primary measure%s %s %s", when(n > 1, "s"), wasOrWere(n), phrases(primary))
	}
	if exploratory != nil {
		p.say("the tests of %s were exploratory", phrases(exploratory))
	}
	var within, between, averaged []string
	for _, f := range fit.Factors {
		within, between = append(within, when(f.Within, "%s", f.Name)), append(between, when(!f.Within, "%s", f.Name))
	}
	for _, f := range fit.AveragedOver {
		averaged = append(averaged, f.Name)
	}
	cell := "condition"
	if len(fit.Factors) > 1 {
		cell = "cell"
	} else if len(fit.Factors) == 1 && fit.Factors[0].Name != effects.Condition {
		cell = "level"
	}
	p.say("the analysis took one mean per %s and %s%s", fit.Unit, cell, when(averaged != nil, ", over all levels of %s", series(averaged)))
	if cell != "condition" {
		p.say("in this analysis, %s", series([]string{
			when(series(within) != "", "%s varied within %ss", series(within), fit.Unit),
			when(series(between) != "", "%s varied between %ss", series(between), fit.Unit),
		}))
	}
	p.say("standard errors were cluster-robust (CR2), with the %s as the cluster", fit.Unit)
	if fit.Planned {
		p.say("planned contrasts were tested with two-sided t tests on Satterthwaite's degrees of freedom, and Holm's correction treated them as one family")
	} else {
		terms := "differences among the " + cell + "s were tested"
		if cell == "cell" {
			terms = "main effects and interactions were tested with equal weight for each cell (type III),"
		}
		p.say("%s by the approximate Hotelling T² test of Tipton and Pustejovsky (2015), and contrasts by two-sided t tests on Satterthwaite's degrees of freedom", terms)
		p.say("Holm's correction was applied over the primary measures of each term, and over the contrasts of each measure and term")
	}
	if slices.ContainsFunc(fit.Contrasts, func(c effects.Contrast) bool { return c.Check != nil }) {
		p.say("a rank test served as a check of each contrast")
	}
	return true
}

// comparisons describes the tests of a comparison, and reports whether there were any.
func (p *paragraph) comparisons(c *metrics.Comparison) bool {
	if c == nil {
		return false
	}
	var kinds, measures, units []string
	family := 0
	for i := range c.Tests {
		if t := &c.Tests[i]; !math.IsNaN(t.P) {
			family++
			measures, units = text.AppendNew(measures, t.Measure.Info().Phrase), text.AppendNew(units, t.Unit)
			kinds = text.AppendNew(kinds, t.Test)
		}
	}
	if family == 0 {
		return false
	}
	used := func(name, phrase string) string { return when(slices.Contains(kinds, name), "%s", phrase) }
	p.say("in pairwise comparisons, we tested for differences in %s", series(measures))
	p.say("they took one mean per %s, and used two-sided t tests with cluster-robust (CR2) standard errors, "+
		"which are paired t tests where both sides have the same units", strings.Join(units, " or "))
	p.say("rank tests stood beside them: %s", series([]string{
		used(stats.NameWilcoxon, "Wilcoxon signed-rank tests for pairs with the same units"),
		used(stats.NameMannWhitney, "Mann-Whitney U tests for pairs with different units"),
		used(stats.NameFriedman, "Friedman tests across all groups where they share their units"),
		used(stats.NameKruskalWallis, "Kruskal-Wallis tests across all groups"),
	}))
	if family > 1 {
		p.say("in these comparisons, Holm's correction was applied over all %d rank tests, and separately over the t tests", family)
	}
	return true
}
