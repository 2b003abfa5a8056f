package search_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"twentyq/games"
	"twentyq/internal/search/board"
	"twentyq/internal/search/info"
	"twentyq/internal/search/planner"
	"twentyq/internal/testkit/realdata"
	"twentyq/norms"
)

// optima are under Known, from an independent exact solver.
var optima = map[string]float64{
	"oqa-25-places.csv": 118.0 / 25,
	"oqa-100-cars.csv":  673.0 / 100,
	"awa.csv":           286.0 / 50,
	"guess-who.csv":     112.0 / 24,
	"whatismyname.xlsx": 65.0 / 16,
	"oqa-many-100.csv":  331.0 / 100,
	"oqa-many-200.csv":  752.0 / 200,
}

func read(tb testing.TB, folder, name string) *norms.Norms {
	tb.Helper()
	n, err := norms.ReadFile(realdata.Path(tb, folder, name), norms.Options{
		UnknownIsNo: true, ItemsInColumns: name == "whatismyname.xlsx", ManyAnswers: strings.Contains(name, "many"),
	})
	if err != nil {
		tb.Fatal(err)
	}
	return n
}

// planOf returns the work of planning for the items, from the board's making on.
func planOf(tb testing.TB, n *norms.Norms, items []string, stop planner.Stop) func(planner.Limits) planner.Plan {
	tb.Helper()
	features := board.Labels(board.NewIndex(n).Features(items))
	return func(l planner.Limits) planner.Plan {
		b, err := planner.FromLabels(len(items), features, nil, stop)
		if err != nil {
			tb.Fatal(err)
		}
		return b.Plan(tb.Context(), nil, l)
	}
}

func TestKnownOptima(t *testing.T) {
	for name, want := range optima {
		n := read(t, "boards", name)
		if plan := planOf(t, n, n.Concepts(), planner.Known)(planner.Limits{}); !plan.Exact || math.Abs(plan.Expected-want) > 1e-12 {
			t.Errorf("%s: got %+v, want %v", name, plan.Estimate, want)
		}
	}
}

func TestAThousandItems(t *testing.T) {
	n := read(t, "boards", "intel.csv")
	// No binary tree has its 1,000 leaves higher than 24 at depth 9 and the rest at 10.
	if plan := planOf(t, n, n.Concepts(), planner.Known)(planner.Limits{}); !plan.Exact || math.Abs(plan.Expected-9.976) > 1e-12 {
		t.Errorf("equal weights: got %+v", plan.Estimate)
	}
	features := board.Labels(board.NewIndex(n).Features(n.Concepts()))
	zipf := make([]float64, len(n.Concepts()))
	for i := range zipf {
		zipf[i] = 1 / float64(i+1)
	}
	b, err := planner.FromLabels(len(zipf), features, zipf, planner.Guess)
	if err != nil {
		t.Fatal(err)
	}
	plan := b.Plan(t.Context(), nil, planner.Limits{Steps: 10_000_000})
	if plan.Exact || plan.Lower < info.Entropy(zipf) || plan.Lower >= plan.Expected || plan.Expected >= plan.Greedy.Expected {
		t.Errorf("with priors: got %+v; greedy needs %v", plan.Estimate, plan.Greedy.Expected)
	}
}

func BenchmarkBoards(b *testing.B) {
	for name := range optima {
		for _, stop := range []planner.Stop{planner.Known, planner.Guess} {
			b.Run(name+"/"+stop.String(), func(b *testing.B) {
				n := read(b, "boards", name)
				plan := planOf(b, n, n.Concepts(), stop)
				for b.Loop() {
					plan(planner.Limits{})
				}
			})
		}
	}
}

// BenchmarkMcRae16 also reports the slowest of its spaces, each at its fastest run.
func BenchmarkMcRae16(b *testing.B) {
	n := read(b, "norms", "CONCS_FEATS_concstats_brm.txt")
	for name, o := range map[string]games.BuildOptions{
		"hierarchical": {Size: 16},
		"flat":         {Size: 16, Flat: true, Sets: 200},
		"mammals":      {Size: 16, Flat: true, Sets: 100, Categories: []string{"mammal"}},
		"birds":        {Size: 16, Flat: true, Sets: 100, Categories: []string{"bird"}},
	} {
		for _, stop := range []planner.Stop{planner.Known, planner.Guess} {
			b.Run(name+"/"+stop.String(), func(b *testing.B) {
				file, err := games.Build(n, o)
				if err != nil {
					b.Fatal(err)
				}
				var plans []func(planner.Limits) planner.Plan
				for _, g := range file.Games {
					plans = append(plans, planOf(b, n, g.Candidates, stop))
				}
				fastest := make([]time.Duration, len(plans))
				for b.Loop() {
					for i, plan := range plans {
						start := time.Now()
						plan(planner.Limits{})
						if took := time.Since(start); fastest[i] == 0 || took < fastest[i] {
							fastest[i] = took
						}
					}
				}
				b.ReportMetric(slices.Max(fastest).Seconds()*1000, "ms/slowest-space")
			})
		}
	}
}
