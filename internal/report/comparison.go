package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/stats"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

var testTitles = map[string]string{
	stats.NameWilcoxon:      "Wilcoxon signed-rank",
	stats.NameMannWhitney:   "Mann-Whitney U",
	stats.NameKruskalWallis: "Kruskal-Wallis",
	stats.NameFriedman:      "Friedman",
}

const alpha = stats.Alpha

func omnibus(t *metrics.Test) bool { return len(t.Sides) > 2 }

// lacksData reports whether a side of the test has no value at all.
func lacksData(t *metrics.Test) bool {
	return slices.Contains(t.T.Sizes, 0) || omnibus(t) && slices.Contains(t.Sizes, 0)
}

// ComparisonInWords is the table of tests for people. Its notes say which test was chosen and
// why, and which games the summaries are based on. They end with each test in APA style.
func ComparisonInWords(c *metrics.Comparison, summaries []metrics.Summary) table.Sheet {
	sheet := table.Sheet{Keys: 3, Columns: []string{
		"Measure", "A", "B", "Mean A", "Mean B", "A - B [95% CI]", "n", "Statistic", "p", "Holm p", "Rank test", "Effect",
	}}
	var untested, sentences []string
	tTests, rankTests := 0, 0
	for i := range c.Tests {
		t := &c.Tests[i]
		if lacksData(t) {
			untested = text.AppendNew(untested, t.Name)
			continue
		}
		if !math.IsNaN(t.P) {
			rankTests++
		}
		if !math.IsNaN(t.T.P) {
			tTests++
		}
		sheet.Rows, sentences = append(sheet.Rows, comparisonRow(t)), append(sentences, sentence(t))
	}
	sheet.Notes = append(reasons(c),
		"Tests are two-sided, on one mean per unit. Each unit counts once, so a mean here can differ from the pooled one of analyze.",
		fmt.Sprintf("A pair's interval and p are those of its t test, with Holm's correction over the %s. Its rank test is a check.", text.Count(tTests, "t test")),
		"The effect is the rank-biserial r, positive when A is larger.")
	if slices.ContainsFunc(c.Tests, func(t metrics.Test) bool { return omnibus(&t) }) {
		sheet.Notes = append(sheet.Notes, fmt.Sprintf("A row for all sides has only a rank test, with Holm's correction over the %s. "+
			"Its effect is Kendall's W for Friedman, or epsilon squared for Kruskal-Wallis.", text.Count(rankTests, "rank test")))
	}
	if len(untested) > 0 {
		sheet.Notes = append(sheet.Notes, "Not tested where a side has no values: "+strings.Join(untested, ", ")+".")
	}
	for i := range summaries {
		s := &summaries[i]
		extent := outcomeCounts(s)
		if !s.Kind.Single {
			extent = fmt.Sprintf("%s (%s)", text.Count(s.Games, "game"), extent)
		}
		sheet.Notes = text.AppendNew(sheet.Notes, fmt.Sprintf("%s: %s, %s definitions.", s.Name, extent, s.Options.Definitions))
	}
	sheet.Notes = slices.Concat(sheet.Notes, dataNotes(summaries), []string{""}, sentences)
	return sheet
}

func comparisonRow(t *metrics.Test) []table.Cell {
	m, none := t.Measure.Info(), table.Missing()
	statistic, _, _ := strings.Cut(t.APA, ", ")
	if omnibus(t) {
		return []table.Cell{
			table.Text(m.Title), table.Text("(all)"), table.Text(""), none, none, none, table.Int(t.N),
			known(!math.IsNaN(t.P), table.Numeric(statistic)), pCell(t.P), pCell(t.PHolm), none, table.Float(t.EffectSize, 2),
		}
	}
	check := statistic + ", " + stats.FormatP(t.P)
	if t.T.RankDisagrees {
		check += " (disagrees)"
	}
	return []table.Cell{
		table.Text(m.Title), table.Text(t.Sides[0]), table.Text(t.Sides[1]), table.Float(t.T.Means[0], m.Digits), table.Float(t.T.Means[1], m.Digits),
		estimateCell(t.T.Difference, m.Digits), table.Int(t.T.Difference.Units),
		known(!math.IsNaN(t.T.P), table.Numeric(tStatistic(t.T.DF, t.T.T))), pCell(t.T.P), pCell(t.T.PHolm),
		known(!math.IsNaN(t.P), table.Text(check)), table.Float(t.EffectSize, 2),
	}
}

// reasons says which rank test was used for which sides, and why. If all pairs have the same
// reason, it is given once.
func reasons(c *metrics.Comparison) []string {
	var overall, byPair, distinct []string
	for i := range c.Tests {
		t := &c.Tests[i]
		reason := fmt.Sprintf("%s, because %s.", testTitles[t.Test], t.Why)
		if omnibus(t) && t.Test == stats.NameFriedman && t.N > slices.Min(t.Sizes) {
			reason = fmt.Sprintf("no rank test, because %s.", t.Why)
		}
		if omnibus(t) {
			overall = text.AppendNew(overall, "All: "+reason)
		} else {
			byPair, distinct = text.AppendNew(byPair, series(t.Sides)+": "+reason), text.AppendNew(distinct, reason)
		}
	}
	if len(byPair) > 1 && len(distinct) == 1 {
		return append(overall, "Each pair: "+distinct[0])
	}
	return append(overall, byPair...)
}

// sentence reports a test in APA style. That of a pair is worded as in the findings of effects.
func sentence(t *metrics.Test) string {
	if omnibus(t) {
		return omnibusSentence(t)
	}
	s := apaDifference(&effects.Contrast{
		Measure: t.Measure, Factor: effects.Condition, A: t.Sides[0], B: t.Sides[1], MeanA: t.T.Means[0], MeanB: t.T.Means[1],
		Difference: t.T.Difference, T: t.T.T, DF: t.T.DF, P: t.T.P, Why: t.T.NoTest,
	}, t.T.PHolm)
	switch {
	case math.IsNaN(t.P):
		return s
	case math.IsNaN(t.T.P):
		return fmt.Sprintf("%s The %s test gives %s.", s, testTitles[t.Test], namingR(t.APA))
	}
	return s + " " + rankCheck(t.Test, t.APA, !t.T.RankDisagrees)
}

// namingR says which r a rank test's result has, as z/√n is often called r too.
func namingR(apa string) string { return strings.Replace(apa, ", r = ", ", rank-biserial r = ", 1) }

// omnibusSentence reports a test of three or more sides. Holm's adjusted p decides whether it says "significantly".
func omnibusSentence(t *metrics.Test) string {
	m := t.Measure.Info()
	described := make([]string, len(t.Sides))
	for i, side := range t.Sides {
		described[i] = side
		if t.Sizes[i] > 0 {
			described[i] += fmt.Sprintf(" (M = %s, n = %d)", fixed(t.Means[i], m.Digits), t.Sizes[i])
		}
	}
	if math.IsNaN(t.P) {
		return fmt.Sprintf("%s in %s: %s.", m.Title, series(described), t.APA)
	}
	finding := "did not differ significantly"
	if t.PHolm < alpha {
		finding = "differed significantly"
	}
	return fmt.Sprintf("%s %s between %s, %s test over %ss, %s, Holm-adjusted %s.", m.Title, finding,
		series(described), testTitles[t.Test], t.Unit, t.APA, stats.FormatP(t.PHolm))
}

// rankCheck says whether a rank test, given by its name and result, agrees with the t test.
func rankCheck(name, apa string, agrees bool) string {
	apa = namingR(apa)
	switch {
	case name == "" || strings.HasPrefix(apa, "no test"):
		return ""
	case agrees:
		return fmt.Sprintf("As a check, the %s test agrees, %s.", testTitles[name], apa)
	}
	return fmt.Sprintf("The %s test disagrees, %s, so the result depends on the choice of test.", testTitles[name], apa)
}
