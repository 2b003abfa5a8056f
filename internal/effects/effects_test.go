package effects

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"twentyq/internal/stats"
	"twentyq/internal/store"
	"twentyq/internal/testkit/realdata"
	"twentyq/metrics"
)

// testdata/make.R made the expected values.
func TestAgainstClubSandwich(t *testing.T) {
	for _, c := range []struct {
		name   string
		ofRuns int
	}{{"mixed", 3}, {"mixed", 1}, {"sparse", 0}} {
		r := fitLengths(t, readDesign(t, "testdata/"+c.name+".csv", c.ofRuns))
		nan, got := math.NaN(), map[string][]float64{}
		for _, e := range r.Effects {
			got[e.Term.String()] = []float64{e.F, nan, nan, e.DF2, e.P}
		}
		for _, m := range r.Means {
			if len(m.Levels) == 1 {
				got["mean "+m.Levels[0].Name] = []float64{m.Value, m.Low, m.High}
			}
		}
		for _, c := range r.Contrasts {
			what, d := c.A+" - "+c.B, c.Difference
			if c.At != nil {
				what += " at " + c.At[0].Name
			}
			got[what] = []float64{d.Value, d.Low, d.High, c.DF, c.P}
			if excludes := d.Low > 0 || d.High < 0; excludes != (c.P < 0.05) {
				t.Errorf("%s: the interval %v disagrees with p = %v", what, d, c.P)
			}
		}
		rows := readCSV(t, "testdata/"+c.name+"-expected.csv")
		for _, row := range rows[1:] {
			if got[row[0]] == nil {
				t.Errorf("%s lacks %s", c.name, row[0])
			}
			for i, v := range got[row[0]] {
				check(t, fmt.Sprint(c, row[0], ": ", rows[0][i+1]), v, parse(t, row[i+1]))
			}
		}
	}
}

func TestAgainstTheReferenceDesign(t *testing.T) {
	expected, err := store.ReadJSON[struct {
		Terms map[string]struct{ F, DF1, DF2, P float64 } `json:"effects-input.csv"`
	}](realdata.Path(t, "expected", "effects.json"))
	if err != nil {
		t.Fatal(err)
	}
	r := fitLengths(t, readDesign(t, realdata.Path(t, "expected", "effects-input.csv"), 3))
	if len(r.Effects) != len(expected.Terms) {
		t.Fatalf("%d terms, want %d", len(r.Effects), len(expected.Terms))
	}
	for _, e := range r.Effects {
		want := expected.Terms[e.Term.String()]
		for i, got := range []float64{e.F, float64(e.DF1), e.DF2, e.P} {
			check(t, e.Term.String(), got, []float64{want.F, want.DF1, want.DF2, want.P}[i])
		}
	}
}

func TestOtherFactorsAreAveragedOver(t *testing.T) {
	summaries := readDesign(t, "testdata/mixed.csv", 3)
	full, r := fitLengths(t, summaries), fitLengths(t, summaries, "B", "a")
	check(t, "F of b", r.Effects[0].F, full.Effects[1].F)
	check(t, "p of b:a", r.Effects[2].P, full.Effects[3].P)
	if got := fmt.Sprint(r.Effects[2].Term, r.Factors[0].Within, r.Factors[1].Within, r.Warnings); !strings.HasPrefix(got, "b:a false true [the runs also differ in c;") {
		t.Error(got)
	}
}

func incomplete(t *testing.T) []metrics.Summary {
	t.Helper()
	return []metrics.Summary{
		played(t, manifest("a=1 b=x"), 2, 3, 4), played(t, manifest("a=2 b=x"), 3, 5, 7), played(t, manifest("a=1 b=y"), 9, 9, 12),
		played(t, manifest("reference"), 1, 2, 1),
	}
}

func TestAnEmptyCellKeepsTheContrastsThatDontNeedIt(t *testing.T) {
	r := fitLengths(t, incomplete(t))
	for _, e := range r.Effects {
		if !math.IsNaN(e.P) || e.Why != "a 2 with b y has no values" {
			t.Errorf("%+v", e)
		}
	}
	var tested []string
	for _, c := range r.Contrasts {
		if c.Why == "" {
			tested = append(tested, fmt.Sprint(c.Factor, c.At, c.Difference.Value))
		}
	}
	if want := []string{"a[{b x}] -2", "b[{a 1}] -7"}; !slices.Equal(tested, want) {
		t.Errorf("tested %q, want %q", tested, want)
	}
	if means := r.MeansBy(metrics.MeanQuestions, "a"); means[0].Value != 6.5 || !means[1].Missing() || !strings.Contains(r.Warnings[0], "no level of a: reference") {
		t.Error(means, r.Warnings)
	}
}

func TestAveragingComparesLikeWithLike(t *testing.T) {
	r := fitLengths(t, incomplete(t), "a")
	check(t, "the difference at b=x alone", r.Contrasts[0].Difference.Value, -2)
	if !strings.Contains(r.Warnings[2], "lack their level of b: a=1 b=y") {
		t.Error(r.Warnings)
	}
	nested := fitLengths(t, incomplete(t)[1:3], "a")
	if got := besideFewUnits(t, nested.Effects[0].Caveats); !slices.Equal(got, []string{"the levels of a also differ in b: x (2); y (1)"}) {
		t.Error(got)
	}
}

func TestRunsWithTheSameLevelsArePooled(t *testing.T) {
	twice := summarize(t, manifest("a=1 again"), "", game("0", 5), game("0", 5))[0]
	r := fitLengths(t, []metrics.Summary{played(t, manifest("a=1"), 2, 6), twice, played(t, manifest("a=2"), 1, 2)})
	check(t, "the mean of the units' means 4 and 6", r.Means[0].Value, 5)
}

func TestReasonsForNoTest(t *testing.T) {
	for want, lengths := range map[string][][]int{
		"run1 has only one candidate set":                     {{2, 3}, {4}},
		"run1 has no values":                                  {{2, 3}, {}},
		"a difference is the same for all candidate sets":     {{2, 3, 7}, {3, 4, 8}},
		"there are too few candidate sets for so many levels": {{2, 3}, {4, 7}, {9, 1}, {5, 5}},
	} {
		var summaries []metrics.Summary
		for i := range lengths {
			summaries = append(summaries, played(t, manifest(fmt.Sprint("run", i)), lengths[i]...))
		}
		if e := fitLengths(t, summaries).Effects[0]; !strings.HasPrefix(e.Why, want) || !math.IsNaN(e.F) || !math.IsNaN(e.PHolm) {
			t.Errorf("%+v, want %s", e, want)
		}
	}
}

func TestAShareOfAllGamesIsNotCertain(t *testing.T) {
	var summaries []metrics.Summary
	for _, levels := range []string{"a=1 b=1", "a=1 b=2", "a=2 b=1", "a=2 b=2"} {
		summaries = append(summaries, played(t, manifest(levels), 2, 3, 4))
	}
	r, err := Fit(summaries, Options{Measures: []string{"solved"}})
	if err != nil {
		t.Fatal(err)
	}
	// binom.test(3, 3) of R gives 0.2924018.
	if mean := r.MeansBy(metrics.SolvedPct, "a")[0]; mean.Value != 100 || mean.High != 100 || math.Abs(mean.Low-29.24018) > 1e-5 {
		t.Errorf("the mean is %+v", mean)
	}
	if d := r.Contrasts[0].Difference; d.Value != 0 || !math.IsNaN(d.Low) || !math.IsNaN(d.High) {
		t.Errorf("the difference is %+v, want 0 without bounds", d)
	}
}

func TestFamilies(t *testing.T) {
	r, err := Fit(readDesign(t, "testdata/sparse.csv", 0), Options{Measures: []string{"questions", "cs", "hs"}, Primary: []string{"questions", "hs"}})
	if err != nil {
		t.Fatal(err)
	}
	for i := range 3 {
		questions, cs, hs := r.Effects[i], r.Effects[3+i], r.Effects[6+i]
		check(t, "the smaller Holm p", min(questions.PHolm, hs.PHolm), min(1, 2*min(questions.P, hs.P)))
		if !cs.Exploratory || math.IsNaN(cs.P) || !math.IsNaN(cs.PHolm) {
			t.Errorf("%+v", cs)
		}
	}
	// The factor a has 6 pairs and b has 3. Their interaction has 6 × 3 + 3 × 4.
	for _, family := range [][]Contrast{r.Contrasts[:6], r.Contrasts[6:9], r.Contrasts[9:39]} {
		var p []float64
		for _, c := range family {
			p = append(p, c.P)
		}
		for i, want := range stats.Holm(p) {
			check(t, "Holm p in "+family[i].Term.String(), family[i].PHolm, want)
		}
	}
}

func TestPlannedContrastsAgreeWithCompare(t *testing.T) {
	summaries := []metrics.Summary{played(t, manifest("x"), 2, 3, 4, 9), played(t, manifest("y"), 3, 5, 7), played(t, manifest("z"), 9, 9, 12, 4)}
	planned := []metrics.Contrast{{A: "z", B: "x", Measures: []string{"questions", "hs"}}, {A: "x", B: "y", Measures: []string{"questions"}}}
	r, err := Fit(summaries, Options{Planned: planned})
	if err != nil {
		t.Fatal(err)
	}
	compared, err := metrics.ComparePlanned(summaries, planned)
	if err != nil || len(r.Contrasts) != 3 || r.Effects != nil {
		t.Fatal(err, r)
	}
	for i, k := range []int{0, 2, 1} {
		c, want := r.Contrasts[i], compared.Tests[k]
		check(t, "low", c.Difference.Low, want.T.Difference.Low)
		check(t, "Holm p", c.PHolm, want.T.PHolm)
		check(t, "the rank test's p", c.Check.P, want.P)
	}
}

func TestACaveatStandsOnlyAtTheResultsThatItUndermines(t *testing.T) {
	var summaries []metrics.Summary
	for i, levels := range []string{"model=s max-turns=10", "model=s max-turns=20", "model=l max-turns=10", "model=l max-turns=20"} {
		m := manifest(levels)
		m.Settings = map[string]string{"max-turns": m.Levels[1].Name, "answerer": "by-" + m.Levels[0].Name, "questioner-model": m.Levels[0].Name}
		summaries = append(summaries, played(t, m, 2+i, 3, 4+i*i))
	}
	summaries[0].Caveats = []metrics.Caveat{
		{Text: "same model", Against: summaries[2].Run.Dir},
		{Text: "false wins", Measures: []metrics.Measure{metrics.MeanQuestions}},
		{Text: "no labels", Measures: []metrics.Measure{metrics.RelativeEIG}},
	}
	const answerer = "the levels of model also differ in answerer: by-s (s); by-l (l)"
	r := fitLengths(t, summaries)
	for i, want := range [][]string{
		{"same model", answerer, "false wins"}, {"false wins"}, // overall
		{"same model", answerer, "false wins"}, {answerer}, // model, at 10 and 20
		{"false wins"}, nil, // max-turns, at s and l
	} {
		if c := r.Contrasts[i]; !slices.Equal(besideFewUnits(t, c.Caveats), want) || i < 2 && !slices.Equal(besideFewUnits(t, r.Effects[i].Caveats), want) {
			t.Errorf("%s at %v has %q, want %q", c.Factor, c.At, c.Caveats, want)
		}
	}
}

func TestASettingIsNoCaveatForTheFactorThatOnlyVariesIt(t *testing.T) {
	exact, noisy := manifest("answers=exact"), manifest("answers=noisy")
	exact.Settings, noisy.Settings = map[string]string{"answer-noise": "0"}, map[string]string{"answer-noise": "0.1"}
	summaries := []metrics.Summary{played(t, exact, 2, 3), played(t, noisy, 4, 7)}
	if got := besideFewUnits(t, fitLengths(t, summaries).Effects[0].Caveats); len(got) > 0 {
		t.Error(got)
	}
	if got := besideFewUnits(t, fitLengths(t, summaries, Condition).Effects[0].Caveats); len(got) != 1 {
		t.Error(got)
	}
}

func TestDesignsThatAreRefused(t *testing.T) {
	for want, err := range map[string]error{
		"nothing varies":   second(Fit(incomplete(t)[:1], Options{})),
		`did you mean "b"`: second(Fit(incomplete(t), Options{Factors: []string{"bb"}})),
		`"b" has 1 level`:  second(Fit(incomplete(t)[:2], Options{Factors: []string{"b"}})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

func second(_ *Result, err error) error { return err }

// besideFewUnits returns the caveats before the last, which in these small designs must be about few units.
func besideFewUnits(t *testing.T, caveats []string) []string {
	t.Helper()
	last := len(caveats) - 1
	if last < 0 || !strings.Contains(caveats[last], "candidate sets; with fewer than 10") {
		t.Fatalf("%q don't end with the few units", caveats)
	}
	return caveats[:last]
}
