package metrics_test

import (
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/runfile"
	"twentyq/internal/testkit/runtest"
	"twentyq/metrics"
)

func TestPseudonymsPairOnlyRunsFromOneCopyOfTheirSource(t *testing.T) {
	begunFrom := func(checksum string) *metrics.Summary {
		settings := runfile.Settings{Origin: runfile.Origin{From: "children", Turn: "0", FromPseudonyms: true}}
		run, err := games.OpenRun(runtest.Write(t,
			games.Manifest{Name: "again", Settings: settings.Map(), Inputs: map[string]string{runfile.FromInput: checksum}},
			&games.Record{Game: "1", Repeat: 1, Participant: "p001", Candidates: []string{"cat", "owl"}, Target: "owl", Stop: games.GaveUp}))
		if err != nil {
			t.Fatal(err)
		}
		summaries, err := metrics.Summarize(t.Context(), run, metrics.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return &summaries[0]
	}
	first := begunFrom("aa")
	for checksum, people := range map[string]int{"aa": 1, "bb": 2} {
		second := begunFrom(checksum)
		warned := slices.ContainsFunc(metrics.Confounds(metrics.MeanQuestions, first, second), func(c metrics.Confound) bool {
			return strings.Contains(c.Name, "count as different people")
		})
		if got := len(unitMeans(t, metrics.MeanQuestions, first, second).Means[0]); got != people || warned != (people == 2) {
			t.Errorf("%s: got %d participants, and a warning: %v", checksum, got, warned)
		}
	}
}
