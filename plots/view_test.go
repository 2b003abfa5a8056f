package plots

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/effects"
	"twentyq/internal/figure"
	"twentyq/internal/testkit/runtest"
	"twentyq/metrics"
	"twentyq/norms"
)

// crossed returns the levels of each cell of a design whose factors a, b, … have these sizes.
func crossed(prefix string, sizes ...int) [][]games.Level {
	cells := [][]games.Level{nil}
	for f, size := range sizes {
		var longer [][]games.Level
		for _, cell := range cells {
			for level := range size {
				factor := figure.Letter(f)
				longer = append(longer, append(slices.Clone(cell), games.Level{Factor: factor, Name: fmt.Sprint(prefix, factor, level)}))
			}
		}
		cells = longer
	}
	return cells
}

// played returns the summary of a run in which the game on the i-th set takes questions[i] questions.
func played(t *testing.T, name string, levels []games.Level, questions ...int) metrics.Summary {
	t.Helper()
	var records []*games.Record
	for set, count := range questions {
		id := strconv.Itoa(set)
		r := &games.Record{Game: id, Candidates: []string{"owl", "cat" + id}, Target: "owl", Stop: games.Confirmed}
		for range count - 1 {
			r.Turns = append(r.Turns, games.Turn{Question: games.Question{Text: "Is it alive?"}, Reply: games.Reply{Text: "Yes."}})
		}
		r.Turns = append(r.Turns, games.Turn{Question: games.Question{Text: "Is it an owl?"}, Reply: games.Reply{Text: "Yes."}})
		records = append(records, r)
	}
	run, err := games.OpenRun(runtest.Write(t, games.Manifest{Name: name, Levels: levels}, records...))
	if err != nil {
		t.Fatal(err)
	}
	summaries, err := metrics.Summarize(t.Context(), run, metrics.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return summaries[0]
}

func named(t *testing.T, v View, name string, summaries ...metrics.Summary) Figure {
	t.Helper()
	figures, err := v.All(Space{}, Conditions(summaries)...)
	if err != nil {
		t.Fatal(err)
	}
	return figures[slices.IndexFunc(figures, func(f Figure) bool { return f.Name == name })]
}

// twoByTwo has the cell means 2, 4, 5 and 9. The last cell has fewer sets.
func twoByTwo(t *testing.T) []metrics.Summary {
	t.Helper()
	cells := crossed("", 2, 2)
	return []metrics.Summary{
		played(t, "a0 b0", cells[0], 1, 3, 2, 2), played(t, "a0 b1", cells[1], 3, 5, 3, 5),
		played(t, "a1 b0", cells[2], 4, 7, 4, 5), played(t, "a1 b1", cells[3], 8, 10),
	}
}

func TestMeansWeighCellsEquallyAndAgreeWithEffects(t *testing.T) {
	summaries := twoByTwo(t)
	f := named(t, View{X: "A"}, "means", summaries...)
	// Pooling the games of a1 would give 6.33.
	wantAll(t, csvOf(t, f), "a,questions,a0,3,", "a,questions,a1,7,")
	wantAll(t, f.Caption, "Averaged over b")
	wantAll(t, string(svgOf(t, f)), "Averaged over")

	result, err := effects.Fit(summaries, effects.Options{})
	if err != nil {
		t.Fatal(err)
	}
	points := f.panels[0].Plot.(figure.Dots).Series[0].Points
	for i, mean := range result.MeansBy(metrics.MeanQuestions, "a") {
		if points[i].Y != value(mean.Estimate) {
			t.Errorf("drew %v, and effects gives %v", points[i].Y, mean.Estimate)
		}
	}

	f = named(t, View{}, "means", summaries...)
	wantAll(t, csvOf(t, f), "panel,measure,b,a,value,", "b0,a0,2,", "b1,a0,4,", "b0,a1,5,", "b1,a1,9,")
	if strings.Contains(f.Caption, "Averaged") {
		t.Errorf("all factors are shown, and the caption is %q", f.Caption)
	}
}

func TestAForestPlotOfTwoConditionsIsThePairedT(t *testing.T) {
	f := named(t, View{}, "contrasts", played(t, "x", nil, 5, 7, 9), played(t, "y", nil, 4, 5, 6))
	dots := f.panels[0].Plot.(figure.Dots)
	// The differences are 1, 2 and 3, and R's qt(0.975, 2) is 4.302653.
	got, half := dots.Series[0].Points[0], 4.302653/math.Sqrt(3)
	if !strings.HasPrefix(dots.Categories[0].Name, "x minus y") || !got.Hollow ||
		!(math.Abs(got.Y.Mid-2)+math.Abs(got.Y.Low-(2-half))+math.Abs(got.Y.High-(2+half)) < 1e-5) {
		t.Errorf("%v is %+v, want a hollow 2 ± %v", dots.Categories[0], got, half)
	}
}

func TestADifferenceWithoutVarianceIsNotCalledInsignificant(t *testing.T) {
	f := named(t, View{}, "contrasts", played(t, "x", nil, 5, 7, 9), played(t, "y", nil, 3, 5, 7))
	if p := f.panels[0].Plot.(figure.Dots).Series[0].Points[0]; p.Y.Mid != 2 || p.Hollow || p.Style == nil {
		t.Errorf("got %+v, want a cross at 2", p)
	}
	wantAll(t, f.Caption, "can't be tested")
}

func TestFiguresOfQuestionsPerGameSayWhatALostGameCountsAs(t *testing.T) {
	x, y := played(t, "x", nil, 5, 7, 9), played(t, "y", nil, 3, 6, 7)
	x.Options.LostAs, y.Options.LostAs = 30, 30
	for _, name := range []string{"questions", "means", "contrasts"} {
		wantAll(t, named(t, View{}, name, x, y).drawing().Footnote, "each unsolved game counts as 30 questions")
	}
}

func TestTheFootnoteNamesTheLevelWithModelLabelledNorms(t *testing.T) {
	summaries := twoByTwo(t)
	for _, s := range summaries[2:] {
		s.Run.Manifest.Norms = &norms.Source{ModelLabelled: true}
	}
	wantAll(t, named(t, View{}, "means", summaries...).footnote(), "model-labelled where a is a1.")
}

func TestTheFootnoteCoversNormsThatARunIsMeasuredAgainst(t *testing.T) {
	s := played(t, "x", nil, 5, 7, 9)
	s.Options.Norms = &norms.Norms{Source: norms.Source{ModelLabelled: true}}
	wantAll(t, named(t, View{}, "questions", s).drawing().Footnote, "The norms are model-labelled.")
}

func TestAMissingCellIsAGapWithANote(t *testing.T) {
	f := named(t, View{}, "means", twoByTwo(t)[:3]...)
	wantAll(t, csvOf(t, f), "b1,a1,,,,")
	wantAll(t, strings.Join(f.Notes, "\n"), "since a cell has no value")
}

func TestAMissingCellKeepsTheContrastsThatExist(t *testing.T) {
	// Without a1 b1, a0 minus a1 is 2 − 5 at b0, and b0 minus b1 is 2 − 4 at a0.
	for _, v := range []View{{}, {X: "a"}} {
		wantAll(t, csvOf(t, named(t, v, "contrasts", twoByTwo(t)[:3]...)), "a,a0,a1,b,b0,-3", "b,b0,b1,a,a0,-2")
	}
}

func TestALevelHasOneColour(t *testing.T) {
	const first, second = "#1457A0", "#E69F00"
	all := twoByTwo(t)
	v := View{Color: "a", Order: slices.Concat(crossed("", 2, 2)...)}
	// The order of the conditions doesn't matter.
	slices.Reverse(all)
	want := map[string]figure.Style{"a0": figure.Look(0), "a1": figure.Look(1)}
	series := named(t, v, "means", all...).panels[0].Plot.(figure.Dots).Series
	for _, panel := range named(t, v, "question-types", all...).panels {
		series = append(series, panel.Plot.(figure.Chart).Series...)
	}
	if len(series) != 6 {
		t.Errorf("%d series, want 2 in the means and 2 in each of 2 facets", len(series))
	}
	for _, s := range series {
		if s.Style != want[s.Label] {
			t.Errorf("%s has the style %v", s.Label, s.Style)
		}
	}
	wantAll(t, string(svgOf(t, named(t, v, "questions", all...))), first, second)
	wantAll(t, csvOf(t, named(t, v, "questions", all...)), ",games,a,b\n", "b,a1 b1,median,,9,,,2,a1,b1\n")
}

func TestNoSizeOfDesignLosesItsFigures(t *testing.T) {
	// The made-up turns stand beside one real run's units, so only one run is written.
	base := played(t, "", nil, 3, 5, 4)
	long := "meta-llama/Llama-3.1-70B-Instruct with a long prompt "
	for _, c := range []struct {
		cells   [][]games.Level
		columns int
	}{
		{crossed("", 2), 0}, {crossed(long, 2, 2), 1}, {crossed(long, 3, 4), 0}, {crossed("", 3, 3, 2, 2), 0},
		{crossed("", 4, 25), 0}, {make([][]games.Level, 40), 0},
	} {
		var summaries []metrics.Summary
		for i, levels := range c.cells {
			s, turns := base, madeUp("", i%3, 40, 5)
			s.Name, s.Levels, s.Turns, s.UnnecessaryCounts, s.ListSource = fmt.Sprint("cell ", i), levels, turns.Turns, turns.UnnecessaryCounts, "guesser"
			s.Run = &games.Run{Manifest: games.Manifest{Name: s.Name, Levels: levels}}
			summaries = append(summaries, s)
		}
		figures, err := View{}.ForReport(Space{}, Conditions(summaries)...)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range figures {
			if f.Empty() || len(f.conditions) != len(c.cells) {
				t.Fatalf("%s has %d of %d cells: %q", f.Name, len(f.conditions), len(c.cells), f.Notes)
			}
			if problems := f.drawing().LayoutProblems(c.columns); len(problems) > 0 || f.drawing().TooTall(figure.Options{}) {
				t.Errorf("%s of %d cells is too tall, or: %q", f.Name, len(c.cells), problems)
			}
		}
	}
}

func TestRunsWithTheSameLevelsDontShareAPanel(t *testing.T) {
	cells := crossed("", 2)
	f := named(t, View{}, "questions", played(t, "x", cells[0], 1, 2), played(t, "again", cells[0], 2, 3), played(t, "y", cells[1], 3, 4))
	for _, panel := range f.panels {
		if boxes := panel.Plot.(figure.Boxes).Boxes; len(boxes) > 1 && boxes[0].Style == boxes[1].Style {
			t.Errorf("two boxes of %q look the same", panel.Title)
		}
	}
	wantAll(t, csvOf(t, f), ",x,median", ",again,median", ",y,median")
}

func TestLinesStopWhereFewGamesAreLeft(t *testing.T) {
	for _, c := range []struct {
		games          []int
		lastTurn, want int
		remark         string
	}{
		{[]int{90, 40, 5, 4, 1}, 0, 3, "fewer than 5 games"},
		{[]int{90, 3, 20, 4}, 0, 3, "fewer than 5 games"},
		{[]int{90, 40, 5}, 0, 3, ""},
		{[]int{6, 4, 3}, 0, 2, "fewer than 5 games"},
		{[]int{4, 2, 1}, 0, 3, ""},
		{[]int{90, 40, 5, 4, 1}, 2, 2, "after turn 2"},
		{[]int{90, 40, 5, 4, 1}, 20, 5, ""},
	} {
		s := metrics.Summary{Name: "a"}
		for i, n := range c.games {
			s.Turns = append(s.Turns, metrics.TurnSummary{Turn: i + 1, Games: 90, EIGDistance: metrics.Estimate{Value: 1, N: n}})
		}
		f := named(t, View{LastTurn: c.lastTurn}, "eig-distance", s)
		drawn := f.panels[0].Plot.(figure.Chart).X.Max
		if drawn != float64(c.want) || len(f.panels[0].Data.Rows) != c.want || (c.remark == "") != (f.remarks == nil) {
			t.Errorf("%+v: drew %v turns, and says %q", c, drawn, f.remarks)
		}
		wantAll(t, f.Caption, c.remark)
		wantAll(t, f.drawing().Footnote, c.remark)
	}
}

func TestAViewIsChecked(t *testing.T) {
	for want, v := range map[string]View{
		`"c", which is not a factor`: {Color: "c"},
		"already shown":              {X: "a", Facet: "b, A"},
		"use one of: a":              {X: "b", Factors: []string{"a"}},
		"from 1 up":                  {LastTurn: -1},
		"unknown measure":            {Measures: []metrics.Measure{"speed"}},
	} {
		if err := v.Check([]string{"a", "b"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", v, err, want)
		}
	}
}

func TestALargeDesignsFiguresFitPagesAndKeepEveryPanel(t *testing.T) {
	base := played(t, "", nil, 3, 5, 4)
	var summaries []metrics.Summary
	for i, levels := range crossed("", 3, 3, 2, 2) {
		s := base
		s.Name, s.Levels, s.Turns = fmt.Sprint("cell ", i), levels, madeUp("", i%3, 40, 5).Turns
		summaries = append(summaries, s)
	}
	whole := named(t, View{}, "question-types", summaries...)
	var rows []string
	for i, page := range whole.Pages(Options{}) {
		var width, height float64
		_, svg, _ := strings.Cut(string(svgOf(t, page)), "<svg ")
		if _, err := fmt.Sscanf(strings.ReplaceAll(svg[:60], "pt", ""), `width="%f" height="%f"`, &width, &height); err != nil || height > 680 {
			t.Errorf("page %d is %v points tall: %v", i+1, height, err)
		}
		if i > 0 && page.Name != fmt.Sprint("question-types-", i+1) {
			t.Errorf("page %d is named %s", i+1, page.Name)
		}
		_, body, _ := strings.Cut(csvOf(t, page), "\n")
		rows = append(rows, body)
	}
	if _, want, _ := strings.Cut(csvOf(t, whole), "\n"); strings.Join(rows, "") != want {
		t.Errorf("the %d pages don't have the whole figure's values and letters", len(rows))
	}
}

func TestManyContrastsWithinLevelsKeepTheLargest(t *testing.T) {
	var summaries []metrics.Summary
	for i, levels := range crossed("", 3, 3, 2, 2)[1:] {
		extra := 0
		if levels[0].Name == "a2" && levels[1].Name == "b2" {
			extra = 6
		}
		summaries = append(summaries, played(t, fmt.Sprint(i), levels, 2+extra, 3+extra))
	}
	f := named(t, View{}, "contrasts", summaries...)
	wantAll(t, csvOf(t, f), "questions,a,a0,a2,b,b2,-6", "questions,b,b0,b2,a,a2,-6")
	wantAll(t, f.Caption, "only the 24 largest")
}
