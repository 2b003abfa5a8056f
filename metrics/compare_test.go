package metrics_test

import (
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/metrics"
	"twentyq/norms"
)

// side has a game of each length, on sets numbered from first. The letters of
// people, if there are any, are the games' participants.
func side(t *testing.T, name string, first int, people string, lengths ...int) metrics.Summary {
	t.Helper()
	var records []*games.Record
	for i, length := range lengths {
		r := lasting(length, first+i, "")
		if people != "" {
			r.Participant = people[i : i+1]
		}
		records = append(records, r)
	}
	return summaryOf(t, name, records...)
}

func compare(t *testing.T, summaries ...metrics.Summary) *metrics.Comparison {
	t.Helper()
	c, err := metrics.Compare(summaries, "questions")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestChoiceOfTest(t *testing.T) {
	bot, people := side(t, "bot", 0, "", 2, 3, 4, 5), side(t, "people", 0, "aabb", 6, 8, 10, 12)
	for name, c := range map[string]struct {
		a, b            metrics.Summary
		test, unit, why string
		n               int
		// Every p is exact: the two most extreme of all arrangements.
		p, difference float64
	}{
		"same sets":      {people, bot, "wilcoxon", "candidate set", "same 4", 4, 2.0 / 16, 5.5},
		"other sets":     {bot, side(t, "b", 9, "", 6, 7), "mann-whitney", "candidate set", "share no", 6, 2.0 / 15, -3},
		"some sets":      {bot, side(t, "b", 3, "", 6, 7), "mann-whitney", "candidate set", "only 1 of their 4 and 2", 6, 2.0 / 15, -3},
		"between people": {people, side(t, "b", 0, "cdef", 2, 3, 4, 5), "mann-whitney", "participant", "share no", 6, 2.0 / 15, 5.5},
		"within people":  {people, side(t, "b", 9, "ba", 2, 3), "wilcoxon", "participant", "same 2", 2, 2.0 / 4, 6.5},
	} {
		got := compare(t, c.a, c.b).Tests[0]
		if got.Test != c.test || got.Unit != c.unit || !strings.Contains(got.Why, c.why) || got.N != c.n ||
			!near(got.P, c.p) || !near(got.Difference.Value, c.difference) || !near(got.Means[0]-got.Means[1], c.difference) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAFilterKeepsTheDesignPaired(t *testing.T) {
	lost := lasting(3, 2, "")
	lost.Turns, lost.Stop = lost.Turns[:2], games.OutOfTurns
	run := newRun(t, games.Manifest{Name: "a"}, lasting(2, 0, ""), lasting(4, 1, ""), lost)
	got := compare(t, summarize(t, run, metrics.Options{Only: metrics.Confirmed}), side(t, "b", 0, "", 3, 6, 9)).Tests[0]
	if got.Test != "wilcoxon" || got.N != 2 || !slices.Equal(got.Means, []float64{3, 4.5}) {
		t.Errorf("%+v", got)
	}
}

func TestSidesThatShareUnits(t *testing.T) {
	a, b := side(t, "a", 0, "", 2, 3, 4), side(t, "b", 0, "", 3, 5, 7)
	// Every set ranks the sides alike, so χ² = n(k − 1).
	tests := compare(t, a, b, side(t, "c", 0, "", 8, 9, 11)).Tests
	if got := tests[0]; got.Test != "friedman" || got.N != 3 || !near(got.Statistic, 6) || !near(got.T.P, nan) {
		t.Errorf("%+v", got)
	}
	// SciPy's ttest_rel gives these for a and b.
	if got := tests[1].T; !near(got.T, -3.464101615137755) || !near(got.DF, 2) || !near(got.P, 0.07417990022744853) || got.RankDisagrees {
		t.Errorf("%+v", got)
	}
	// For a and c, t = −19, but three pairs can't give a rank test below .25.
	if got := tests[2].T; !got.RankDisagrees || !near(got.PHolm, 3*got.P) {
		t.Errorf("%+v", got)
	}
	if got := compare(t, a, b, side(t, "c", 1, "", 8, 9, 11)).Tests[0]; !near(got.P, nan) || got.N != 4 || !strings.Contains(got.Why, "effects") {
		t.Errorf("%+v", got)
	}
}

// That both sides solved every game doesn't show that they never differ. Bots that always differ by one question do.
func TestADifferenceWithoutVariance(t *testing.T) {
	c, err := metrics.Compare([]metrics.Summary{side(t, "a", 1, "", 3, 4, 5), side(t, "b", 1, "", 2, 3, 4)}, "questions", "solved")
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]float64{{1, 1, 1}, {0, nan, nan}} {
		if got := c.Tests[i].T; !slices.EqualFunc([]float64{got.Difference.Value, got.Difference.Low, got.Difference.High}, want, near) || got.NoTest == "" {
			t.Errorf("%s: got %+v, want %v and no test", c.Tests[i].Name, got, want)
		}
	}
}

func TestFamilies(t *testing.T) {
	all := []metrics.Summary{side(t, "a", 0, "", 2, 3, 4), side(t, "b", 10, "", 5, 6, 7), side(t, "c", 20, "", 8, 9, 10)}
	tests := compare(t, all...).Tests
	// The rank sums are 6, 15 and 24, so H = 12/90 · 279 − 30.
	if len(tests) != 4 || tests[0].Test != "kruskal-wallis" || !near(tests[0].Statistic, 7.2) ||
		!near(tests[0].PHolm, 4*tests[0].P) || !near(tests[3].PHolm, 0.3) {
		t.Errorf("%+v", tests)
	}

	planned, err := metrics.ComparePlanned(all, []metrics.Contrast{
		{A: "c", B: "a", Measures: []string{"questions", "symmetric_difference"}},
		{A: "a", B: "c", Measures: []string{"questions"}},
		{A: "a", B: "b", Measures: []string{"mean_questions"}},
	})
	// There are no lists, so only two tests are in the family.
	if err != nil || len(planned.Tests) != 3 || !near(planned.Tests[0].PHolm, 0.2) || !near(planned.Tests[1].PHolm, nan) {
		t.Errorf("%+v, %v", planned, err)
	}
	for _, bad := range []metrics.Contrast{{A: "a", B: "d"}, {A: "a", B: "a"}, {A: "a", B: "b", Measures: []string{"speed"}}} {
		if _, err := metrics.ComparePlanned(all, []metrics.Contrast{bad}); !fault.IsInput(err) {
			t.Errorf("%+v gives %v", bad, err)
		}
	}
}

func TestWarnsOfOtherDifferences(t *testing.T) {
	made := func(name, turns, normsName, sum string) metrics.Summary {
		return summarize(t, newRun(t, games.Manifest{
			Name: name, Settings: map[string]string{"questioner": name, "max-turns": turns}, Norms: &norms.Source{Name: normsName, SHA256: sum},
		}, lasting(2, 0, "")), metrics.Options{})
	}
	a := made("a", "20", "mcrae", "aa")
	if got := compare(t, a, made("b", "20", "copy.txt", "aa")).Warnings; len(got) != 0 {
		t.Errorf("only the questioner differs, yet: %q", got)
	}
	got := compare(t, a, made("b", "10", "mcrae", "bb")).Warnings
	if len(got) != 2 || !strings.Contains(got[0], "20 (a); 10 (b)") || !strings.Contains(got[1], "the norms") {
		t.Errorf("warnings: %q", got)
	}
}

func TestWarnsOfAnotherPromptForTheAnswerer(t *testing.T) {
	made := func(name, answerer string) metrics.Summary {
		return summarize(t, newRun(t, games.Manifest{
			Name: name, Settings: map[string]string{"answerer-model": "m"}, Prompts: map[string]string{"answerer": answerer, "questioner": name},
		}, lasting(2, 0, "")), metrics.Options{})
	}
	honest := made("a", "Answer.")
	if got := compare(t, honest, made("b", "Answer.")).Warnings; len(got) != 0 {
		t.Errorf("only the questioner's prompt differs, yet: %q", got)
	}
	if got := compare(t, honest, made("b", "Lie.")).Warnings; len(got) != 1 || !strings.Contains(got[0], "the answerer's prompts") {
		t.Errorf("warnings: %q", got)
	}
}

func TestWarnsOfAnAnswererWithOtherSettings(t *testing.T) {
	made := func(name string, settings map[string]string) metrics.Summary {
		return summarize(t, newRun(t, games.Manifest{Name: name, Settings: settings}, lasting(2, 0, "")), metrics.Options{})
	}
	cold := made("cold", map[string]string{"answerer-model": "m", "answerer-temperature": "0.1"})
	got := compare(t, cold, made("hot", map[string]string{"answerer-model": "m", "answerer-temperature": "2"})).Warnings
	if len(got) != 1 || !strings.Contains(got[0], "answerer-temperature") {
		t.Errorf("warnings: %q", got)
	}
	if got := compare(t, cold, made("bot", nil)).Warnings; len(got) != 1 || !strings.Contains(got[0], "answerer-model") {
		t.Errorf("against no model: %q", got)
	}
}
