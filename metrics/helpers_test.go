package metrics_test

import (
	"cmp"
	"math"
	"strconv"
	"testing"

	"twentyq/games"
	"twentyq/internal/testkit/runtest"
	"twentyq/metrics"
)

var nan = math.NaN()

// h is the binary entropy, written out so that the tests don't depend on internal/search/info.
func h(p float64) float64 { return -p*math.Log2(p) - (1-p)*math.Log2(1-p) }

func near(got, want float64) bool {
	return math.IsNaN(got) && math.IsNaN(want) || math.Abs(got-want) < 1e-9
}

func said(question, reply string, labels games.Labels) games.Turn {
	return games.Turn{Question: games.Question{Text: question}, Reply: games.Reply{Text: reply}, Labels: labels}
}

// owlGame is a confirmed game among cat, dog, owl and hen, whose target is the owl.
func owlGame(turns ...games.Turn) *games.Record {
	return &games.Record{
		Repeat: 1, Candidates: []string{"cat", "dog", "owl", "hen"}, Target: "owl", Turns: turns, Stop: games.Confirmed,
	}
}

// lasting is a solved game of the given length on the numbered set.
func lasting(questions, set int, participant string) *games.Record {
	r := owlGame()
	r.Candidates[0], r.Participant = "cat"+strconv.Itoa(100+set), participant
	for range questions - 1 {
		r.Turns = append(r.Turns, said("Does it fly?", "Yes", "nnyy"))
	}
	r.Turns = append(r.Turns, said("Is it the owl?", "Yes", ""))
	return r
}

// newRun records games, and numbers those that have no id.
func newRun(tb testing.TB, m games.Manifest, records ...*games.Record) *games.Run {
	tb.Helper()
	for i, r := range records {
		r.Game = cmp.Or(r.Game, strconv.Itoa(i+1))
	}
	run, err := games.OpenRun(runtest.Write(tb, m, records...))
	if err != nil {
		tb.Fatal(err)
	}
	return run
}

func summarize(tb testing.TB, run *games.Run, o metrics.Options) metrics.Summary {
	tb.Helper()
	summaries, err := metrics.Summarize(tb.Context(), run, o)
	if err != nil || len(summaries) != 1 {
		tb.Fatalf("%d summaries, %v", len(summaries), err)
	}
	return summaries[0]
}

func summaryOf(tb testing.TB, name string, records ...*games.Record) metrics.Summary {
	tb.Helper()
	return summarize(tb, newRun(tb, games.Manifest{Name: name}, records...), metrics.Options{})
}

func checkValues(t *testing.T, s metrics.Summary, want map[metrics.Measure]float64) {
	t.Helper()
	for m, value := range want {
		if got := s.Estimates[m].Value; !near(got, value) {
			t.Errorf("%s = %v, want %v", m, got, value)
		}
	}
}

func unitMeans(t *testing.T, m metrics.Measure, summaries ...*metrics.Summary) *metrics.UnitTable {
	t.Helper()
	table, err := metrics.UnitMeans(m, summaries...)
	if err != nil {
		t.Fatal(err)
	}
	return table
}
