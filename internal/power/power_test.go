package power

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/testkit/runtest"
	"twentyq/metrics"
)

// pilot has a game of each length. They are on sets numbered from first, so many repeats to a set.
func pilot(t *testing.T, first, repeats int, lengths ...int) *metrics.Summary {
	t.Helper()
	var records []*games.Record
	for i, length := range lengths {
		set := fmt.Sprint("set", first+i/repeats)
		turn := games.Turn{Question: games.Question{Text: "Is it the owl?"}, Reply: games.Reply{Text: "Yes"}}
		records = append(records, &games.Record{
			Game: set, Repeat: 1 + i%repeats, Candidates: []string{"owl", set}, Target: "owl",
			Turns: slices.Repeat([]games.Turn{turn}, length), Stop: games.Confirmed,
		})
	}
	run, err := games.OpenRun(runtest.Write(t, games.Manifest{}, records...))
	if err != nil {
		t.Fatal(err)
	}
	summaries, err := metrics.Summarize(t.Context(), run, metrics.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return &summaries[0]
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-8 }

// The powers and sizes here are from statsmodels' TTestPower and TTestIndPower.
func TestAgainstStatsmodels(t *testing.T) {
	a := pilot(t, 0, 1, 4, 6, 5, 9, 7)
	for name, c := range map[string]struct {
		b                *metrics.Summary
		now              float64
		needed, warnings int
	}{
		"paired":               {pilot(t, 0, 1, 3, 6, 2, 5, 8), 0.1341417955, 36, 0},
		"paired, one set more": {pilot(t, 0, 1, 3, 6, 2, 5, 8, 20), 0.1341417955, 36, 1},
		"two samples":          {pilot(t, 9, 1, 3, 6, 2, 5), 0.1058483724, 57, 0},
		"one set in common":    {pilot(t, 4, 1, 3, 6, 2, 5), 0.1058483724, 57, 1},
	} {
		r, err := Plan(t.Context(), a, c.b, Options{metrics.MeanQuestions, 0.8, -1})
		if err != nil || !near(r.PowerNow, c.now) || r.Needed.Units != c.needed || len(r.Warnings) != c.warnings || r.Repeats != nil {
			t.Errorf("%s: %+v, %v", name, r, err)
		}
	}
}

func TestRepeatsAndCalls(t *testing.T) {
	// The sets' means are 3, 6 and 9, with a variance of 9. Repeats have one of 2, and add 2/2 of that.
	a := pilot(t, 0, 2, 2, 4, 5, 7, 8, 10)
	calls := strings.Repeat(`{"key":{"role":"questioner"},"hash":"0123456789abcdef0123456789abcdef","kind":"chat","model":"m","ms":1500}`+"\n", 30)
	if err := os.WriteFile(filepath.Join(a.Run.Dir, runfile.Journal), []byte(calls), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := Plan(t.Context(), a, pilot(t, 0, 1, 1, 1, 1), Options{metrics.MeanQuestions, 0.8, 2})
	if err != nil {
		t.Fatal(err)
	}
	plan := r.Repeats
	if four := plan.Choices[2]; !near(plan.Between, 8) || !near(plan.Within, 1) || four.Repeats != 4 || four.Needed.Units != 19 ||
		!near(four.SameUnits.Power, 0.1131831706) || four.SameUnits.Calls != 60 || !near(four.SameUnits.Seconds, 90) || four.SameUnits.Games != 15 || plan.DoubleUnits.Games != 18 {
		t.Errorf("%+v", plan)
	}
}

func TestPilotsThatGiveNoPlan(t *testing.T) {
	a := pilot(t, 0, 1, 2, 3, 4)
	for want, b := range map[string]*metrics.Summary{
		"at least 2": pilot(t, 0, 1, 2), "doesn't vary": pilot(t, 0, 1, 3, 4, 5), "the same mean": pilot(t, 0, 1, 4, 3, 2),
	} {
		if _, err := Plan(t.Context(), a, b, Options{metrics.MeanQuestions, 0.8, math.NaN()}); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheSDOfASmallPilotIsUncertain(t *testing.T) {
	// The differences have a sum of squares of 17.2, and a table of χ² has 11.1433 and 0.484419 for 4 df.
	// Guenther's approximation, (2.8016·SD)² + 1.92, then gives 14.04 and 280.6 pairs.
	r, err := Plan(t.Context(), pilot(t, 0, 1, 4, 6, 5, 9, 7), pilot(t, 0, 1, 3, 6, 2, 5, 8), Options{metrics.MeanQuestions, 0.8, 1})
	if err != nil {
		t.Fatal(err)
	}
	for i, chiSquared := range []float64{11.1433, 0.484419} {
		if want := math.Sqrt(17.2 / chiSquared); math.Abs(r.SDInterval[i]-want) > 1e-4 {
			t.Errorf("an end of the SD's interval is %v, want %v", r.SDInterval[i], want)
		}
	}
	if r.UnitsInterval != [2]int{15, 281} {
		t.Errorf("the ends need %v pairs", r.UnitsInterval)
	}
}
