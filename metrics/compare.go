package metrics

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/stats"
	"twentyq/internal/text"
)

// tested are the measures that have a test. The first few keep the order in which
// they were released, and any others follow in the order of tables.
var tested = func() []*measure {
	all := []*measure{&meanQuestions, &solvedPct, &firstEIG, &relativeEIG}
	for _, m := range &measures {
		if m.test != "" && !slices.Contains(all, m) {
			all = append(all, m)
		}
	}
	return all
}()

// TestNames lists the names of the measures that are compared unless others are named.
func TestNames() []string {
	names := make([]string, len(tested))
	for i, m := range tested {
		names[i] = m.test
	}
	return names
}

// A Comparison is a table of tests. Holm's correction treats its t tests as one family, and
// its rank tests as another.
type Comparison struct {
	Tests []Test
	// Warnings say how the runs differ in more than the questioner.
	Warnings []string
}

// A Test compares sides on one mean per unit. T is the t test, which is the one to report for
// two sides. The other fields describe a rank test. Both tests are two-sided.
type Test struct {
	// Name is one of MeasureNames, and Measure what was averaged.
	Name    string
	Measure Measure
	// Sides names the two summaries, or all of them. For each side, Sizes
	// is the number of units tested, and Means is the mean of the units' means.
	Sides []string
	Sizes []int
	Means []float64
	// Test is "wilcoxon", "mann-whitney", "friedman" or "kruskal-wallis", and Why the
	// reason for it. Method is "exact", "permutation" or "asymptotic".
	Test, Why, Method string
	// Unit is "participant", "candidate set" or "target", as in [UnitTable]. N counts the
	// pairs of a paired test, else the units of all sides.
	Unit string
	N    int
	// Statistic is W, the first side's U, χ² or H. P is NaN if no test was possible, and
	// Holm's correction then leaves the test out.
	Statistic, P, PHolm float64
	// Difference is the first side's mean minus the second's, over the units of the rank
	// test, with a paired t or Welch interval. It is missing for more than two sides.
	Difference Estimate
	// EffectSize is the rank-biserial correlation, Kendall's W, or epsilon squared.
	EffectSize float64
	// APA is the result in APA style, "W = 1171, p = .064, r = .23", or says
	// why there is none.
	APA string

	T TTest
}

// A TTest tests the difference between two sides' means, as the effects command does. Its
// errors are clustered by unit (CR2), so sides may share all, some or none of their units.
// With the same units it is the paired t test. For more than two sides its numbers are NaN.
type TTest struct {
	// Sizes and Means are over all units that have a value on that side, paired or not.
	Sizes []int
	Means []float64
	// Difference is the first mean minus the second. Its interval leaves out 0 if P < .05.
	// Without variance it has no width, or no bounds if a side is at 0% or 100%.
	Difference      Estimate
	T, DF, P, PHolm float64
	// NoTest says why two sides have no P.
	NoTest string
	// RankDisagrees is set if, before correction, only one of the two tests has p < .05, or
	// they point in opposite directions.
	RankDisagrees bool
}

// A Contrast is a planned comparison between the summaries named A and B.
type Contrast struct {
	A, B string
	// Measures are names from MeasureNames. If there are none, those of TestNamesOf are tested.
	Measures []string
}

// Compare tests every pair of summaries on the given measures from MeasureNames, or on those
// of TestNamesOf if none is given. With three or more summaries, each measure also gets one test of
// them all: Friedman's if they have the same units, and Kruskal-Wallis if they share none.
// The summaries must come from Summarize.
func Compare(summaries []Summary, measures ...string) (*Comparison, error) {
	if len(summaries) < 2 {
		return nil, fault.Input("there is nothing to compare: give two or more runs, or a column that splits one into groups")
	}
	all := make([]*Summary, len(summaries))
	for i := range summaries {
		all[i] = &summaries[i]
	}
	chosen, err := chooseTests(measures, all...)
	if err != nil {
		return nil, err
	}
	c := new(Comparison)
	for _, m := range chosen {
		if len(all) > 2 {
			c.Tests = append(c.Tests, runTest(m, all...))
		}
		for i, a := range all {
			for _, b := range all[i+1:] {
				c.Tests = append(c.Tests, runTest(m, a, b))
			}
		}
	}
	c.Warnings = confounds(all, chosen)
	c.correct()
	return c, nil
}

// ComparePlanned runs only the given contrasts, as one family. A test that is in several
// contrasts is run once.
func ComparePlanned(summaries []Summary, contrasts []Contrast) (*Comparison, error) {
	type planned struct {
		a, b string
		test *measure
	}
	done := map[planned]bool{}
	c := new(Comparison)
	for _, contrast := range contrasts {
		a, err := findSummary(summaries, contrast.A)
		if err != nil {
			return nil, err
		}
		b, err := findSummary(summaries, contrast.B)
		if err != nil {
			return nil, err
		}
		if a == b {
			return nil, fault.Input("%q is compared with itself; name two different conditions", a.Name)
		}
		chosen, err := chooseTests(contrast.Measures, a, b)
		if err != nil {
			return nil, err
		}
		for _, m := range chosen {
			if key := (planned{min(a.Name, b.Name), max(a.Name, b.Name), m}); !done[key] {
				done[key] = true
				c.Tests = append(c.Tests, runTest(m, a, b))
			}
		}
		c.Warnings = text.AppendNew(c.Warnings, confounds([]*Summary{a, b}, chosen)...)
	}
	c.correct()
	return c, nil
}

func findSummary(summaries []Summary, name string) (*Summary, error) {
	names := make([]string, len(summaries))
	for i := range summaries {
		if names[i] = summaries[i].Name; names[i] == name {
			return &summaries[i], nil
		}
	}
	return nil, fault.Input("there is no condition %q to compare; there are: %s", name, strings.Join(names, ", "))
}

// chooseTests returns the measures with these test names or keys, or else the usual ones for the sides.
func chooseTests(names []string, sides ...*Summary) ([]*measure, error) {
	if err := checkComparable(sides...); err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return defaultTests(sides), nil
	}
	keys, err := ParseMeasures(names...)
	chosen := make([]*measure, len(keys))
	for i, key := range keys {
		chosen[i] = measures[key.index()]
	}
	return chosen, err
}

// correct adjusts the rank tests as one family, and the t tests as another.
func (c *Comparison) correct() {
	rank, t := make([]float64, len(c.Tests)), make([]float64, len(c.Tests))
	for i := range c.Tests {
		rank[i], t[i] = c.Tests[i].P, c.Tests[i].T.P
	}
	rank, t = stats.Holm(rank), stats.Holm(t)
	for i := range c.Tests {
		c.Tests[i].PHolm, c.Tests[i].T.PHolm = rank[i], t[i]
	}
}

// runTest tests the units' means of one measure.
func runTest(m *measure, sides ...*Summary) Test {
	units := newUnitTable(m, sides)
	rank := stats.RankTest(units.Means, units.Played)
	t := Test{
		Name: units.Measure.Short, Measure: m.Key, Unit: units.Unit, Test: rank.Name, Why: reasonForTest(units), Method: rank.Method,
		N: rank.N, Sizes: rank.Sizes, Statistic: rank.Statistic, P: rank.P, EffectSize: rank.EffectSize, APA: rank.APA(),
		T: TTest{Difference: Estimate{missing, missing, missing, 0, 0}, T: missing, DF: missing, P: missing},
	}
	if kindOfAll(sides).Position {
		t.Why += "; within a " + t.Unit + ", the questions are paired by position"
	}
	difference := func(i stats.Interval, n int) Estimate {
		span := units.Measure.High - units.Measure.Low
		i = i.Clip(-span, span)
		return Estimate{i.Value, i.Low, i.High, n, n}
	}
	t.Difference = difference(rank.Difference, t.N)
	if len(sides) == 2 {
		cells := stats.NewCells(units.Means)
		cells.Percentages = m.Unit == inPercent
		result := cells.Contrast([]float64{1, -1})
		t.T = TTest{
			Sizes: []int{cells.Units(0), cells.Units(1)}, Means: meansOf(units.Means),
			Difference: difference(result.Interval, stats.UnitsWithValue(units.Means)),
			T:          result.T, DF: result.DF, P: result.P, NoTest: string(result.NoTest), RankDisagrees: !rank.Agrees(result),
		}
	}
	if all, _, inAll := stats.Overlap(units.Played); inAll == all {
		dropIncomplete(units.Means)
	}
	t.Means = meansOf(units.Means)
	for _, s := range sides {
		t.Sides = append(t.Sides, s.Name)
	}
	return t
}

// reasonForTest says how the sides' units overlap, which decides the rank test.
func reasonForTest(t *UnitTable) string {
	units, shared, inAll := stats.Overlap(t.Played)
	sides := len(t.Played)
	switch {
	case shared == 0 && sides == 2:
		return "the sides share no " + t.Unit
	case shared == 0:
		return fmt.Sprintf("the %d sides share no %s", sides, t.Unit)
	case inAll == units && sides == 2:
		return "both sides have the same " + text.Count(units, t.Unit)
	case inAll == units:
		return fmt.Sprintf("all %d sides have the same %s", sides, text.Count(units, t.Unit))
	case sides > 2:
		return fmt.Sprintf("the %d sides share only some of their %ss; 'twentyq effects' can test that design", sides, t.Unit)
	}
	first, _, _ := stats.Overlap(t.Played[:1])
	return fmt.Sprintf("the sides share only %d of their %d and %d %ss, so they are not paired and are treated as independent",
		shared, first, units-first+shared, t.Unit)
}

func meansOf(samples [][]float64) []float64 {
	means := make([]float64, len(samples))
	for i, sample := range samples {
		var mean tally
		for _, v := range sample {
			mean.add(v)
		}
		means[i] = mean.mean()
	}
	return means
}

// dropIncomplete makes a unit missing on every side if it is on any, so that the means
// of a paired rank test are those that were tested.
func dropIncomplete(samples [][]float64) {
	for u := range samples[0] {
		if slices.ContainsFunc(samples, func(sample []float64) bool { return math.IsNaN(sample[u]) }) {
			for _, sample := range samples {
				sample[u] = missing
			}
		}
	}
}
