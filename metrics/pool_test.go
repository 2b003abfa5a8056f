package metrics_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/metrics"
)

// cell is a run with a level of prompt and of size.
func cell(t *testing.T, prompt, size string, records ...*games.Record) *games.Run {
	t.Helper()
	return newRun(t, games.Manifest{Name: prompt + size, Levels: []games.Level{{Factor: "prompt", Name: prompt}, {Factor: "size", Name: size}}}, records...)
}

func with(r *games.Record, columns ...string) *games.Record {
	r.Columns = map[string]string{}
	for pair := range slices.Chunk(columns, 2) {
		r.Columns[pair[0]] = pair[1]
	}
	return r
}

func groupedBy(t *testing.T, group string, runs ...*games.Run) (summaries []metrics.Summary, names []string) {
	t.Helper()
	summaries, err := metrics.SummarizeAll(t.Context(), runs, func(*games.Run) metrics.Options { return metrics.Options{Group: group} })
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range summaries {
		names = append(names, s.Name)
	}
	return summaries, names
}

func TestAPoolEqualsOneRunWithAllItsGames(t *testing.T) {
	summaries, names := groupedBy(t, "Prompt",
		cell(t, "mine", "8", lasting(2, 1, ""), lasting(3, 2, "")), cell(t, "bare", "8", lasting(9, 1, "")),
		cell(t, "mine", "16", lasting(7, 1, ""), lasting(8, 3, "")), cell(t, "bare", "16", lasting(4, 2, "")),
		newRun(t, games.Manifest{Name: "bot"}, lasting(1, 1, "")))
	if want := []string{"mine", "bare", "bot: no Prompt"}; !slices.Equal(names, want) {
		t.Fatalf("got %q, want %q", names, want)
	}
	pool, whole := summaries[0], summaryOf(t, "whole", lasting(2, 1, ""), lasting(3, 2, ""), lasting(7, 1, ""), lasting(8, 3, ""))
	for _, m := range metrics.Measures() {
		got, want := pool.Estimates[m], whole.Estimates[m]
		if !near(got.Value, want.Value) || !near(got.Low, want.Low) || !near(got.High, want.High) || got.N != want.N || got.Units != want.Units {
			t.Errorf("%s: got %v, want %v", m, got, want)
		}
	}
	checkValues(t, pool, map[metrics.Measure]float64{metrics.MeanQuestions: 5})
	if pool.Units != 3 || len(pool.Parts()) != 2 || !slices.Equal(pool.Levels, []games.Level{{Factor: "prompt", Name: "mine"}}) || summaries[2].Levels != nil {
		t.Errorf("%d units, %d parts, levels %v and %v", pool.Units, len(pool.Parts()), pool.Levels, summaries[2].Levels)
	}
	if len(summaries[1].Caveats) > 0 {
		t.Errorf("caveats in a full design: %v", summaries[1].Caveats)
	}
}

func TestPoolsOfDifferentCellsHaveACaveat(t *testing.T) {
	summaries, _ := groupedBy(t, "prompt", cell(t, "a", "8", lasting(2, 1, "")), cell(t, "a", "16", lasting(6, 2, "")), cell(t, "b", "8", lasting(2, 1, "")))
	if got := summaries[1].Caveats; len(got) != 1 || !strings.Contains(got[0].Text, "different levels of the other factors") {
		t.Errorf("got %v", got)
	}
}

func TestGroupTakesFactorsAndColumnsTogether(t *testing.T) {
	run := cell(t, "mine", "8",
		with(lasting(2, 1, "a"), "age", "4", "sex", "f", "age,_years", "four"), with(lasting(4, 1, "b"), "age", "4", "sex", "m"),
		with(lasting(6, 1, "c"), "age", "10", "sex", "f", "age,_years", "ten"), with(lasting(8, 1, "d"), "sex", "f"))
	for group, want := range map[string][]string{
		"age, sex":          {"mine8: no age or sex", "mine8: 4, f", "mine8: 4, m", "mine8: 10, f"},
		"prompt,age":        {"mine, 4", "mine, 10", "mine8: no age"},
		"Age, years":        {"mine8: no Age, years", "mine8: four", "mine8: ten"},
		"Age, years,prompt": {"four, mine", "ten, mine", "mine8: no Age, years"},
	} {
		summaries, names := groupedBy(t, group, run)
		if !slices.Equal(names, want) {
			t.Errorf("%s: got %q, want %q", group, names, want)
		}
		for _, s := range summaries {
			if s.Group == "" && !slices.Equal(s.Levels, run.Manifest.Levels) {
				t.Errorf("%s: games without a value have the levels %v", group, s.Levels)
			}
		}
	}
	_, err := metrics.SummarizeAll(t.Context(), []*games.Run{run}, func(*games.Run) metrics.Options { return metrics.Options{Group: "prompt,agr"} })
	if err == nil || !strings.Contains(err.Error(), `"agr"`) || !strings.Contains(err.Error(), "prompt, sex, size") {
		t.Errorf("got %v", err)
	}
}

func TestValuesWithCommasStayDifferentGroups(t *testing.T) {
	run := newRun(t, games.Manifest{}, with(lasting(2, 1, ""), "x", "a, b", "y", "c"), with(lasting(2, 1, ""), "x", "a", "y", "b, c"))
	if _, names := groupedBy(t, "x,y", run); len(names) != 2 {
		t.Errorf("got %q", names)
	}
}

func TestUnitMeansMatchUnitsAcrossSummaries(t *testing.T) {
	again := lasting(4, 1, "")
	again.Repeat = 2
	a, b := summaryOf(t, "a", lasting(2, 1, ""), again, lasting(5, 2, "")), summaryOf(t, "b", lasting(7, 1, ""))
	table := unitMeans(t, metrics.MeanQuestions, &a, &b)
	shared := slices.Index(table.Means[0], 3)
	if table.Unit != "candidate set" || shared < 0 || table.Means[1][shared] != 7 || table.Counts[0][shared] != 2 ||
		table.Played[1][1-shared] || !near(table.Means[1][1-shared], nan) {
		t.Fatalf("got %+v", table)
	}
	repeats, err := table.ByRepeat(t.Context())
	if err != nil || !reflect.DeepEqual([][]float64{repeats[0][shared], repeats[1][shared], repeats[1][1-shared]}, [][]float64{{2, 4}, {7}, nil}) {
		t.Errorf("got %v, %v", repeats, err)
	}
	if _, err := metrics.UnitMeans("eig_optimal", &a, &b); !errors.Is(err, games.ErrInput) {
		t.Errorf("a measure without means by unit: got %v", err)
	}
}

func TestPseudonymsOfPooledRunsAreDifferentPeople(t *testing.T) {
	for where, want := range map[string]int{"browser": 2, "": 1} {
		m := games.Manifest{Settings: map[string]string{"questioner": "human", "interface": where}, Levels: []games.Level{{Factor: "age", Name: "4"}}}
		if where == "" {
			m.Settings = map[string]string{"source": "table"}
		}
		if summaries, _ := groupedBy(t, "age", newRun(t, m, lasting(2, 1, "p001")), newRun(t, m, lasting(3, 1, "p001"))); summaries[0].Units != want {
			t.Errorf("%q: %d participants, want %d", where, summaries[0].Units, want)
		}
	}
}

func TestEveryNameChoosesItsOwnMeasure(t *testing.T) {
	for _, m := range metrics.MeasureInfos() {
		got, err := metrics.ParseMeasures(m.Short, string(m.Key), " "+strings.ToUpper(m.Short))
		if m.Per == "turn" && err == nil || m.Per != "turn" && !slices.Equal(got, []metrics.Measure{m.Key}) {
			t.Errorf("%s: got %v, %v", m.Key, got, err)
		}
	}
	if _, err := metrics.ParseMeasures("questoins"); err == nil || !strings.Contains(err.Error(), `did you mean "questions"`) {
		t.Errorf("got %v", err)
	}
}
