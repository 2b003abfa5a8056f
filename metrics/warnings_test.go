package metrics_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/metrics"
)

func TestLostGamesAreACaveatOfQuestionsPerGame(t *testing.T) {
	for stop, want := range map[games.Stop]string{
		games.OutOfTurns: "2 of 20 games ran out of turns", games.GaveUp: "2 of 20 games failed or", games.Failed: "2 of 20 games failed or",
	} {
		// One game in 20 is 5%, which is not yet many.
		for lost, caveats := range []int{0, 0, 1} {
			var records []*games.Record
			for set := range 20 {
				r := lasting(3, set, "")
				if set < lost {
					r.Turns, r.Stop = r.Turns[:2], stop
				}
				records = append(records, r)
			}
			got := slices.DeleteFunc(summaryOf(t, "run", records...).Caveats, func(c metrics.Caveat) bool {
				return !slices.Contains(c.Measures, metrics.MeanQuestions)
			})
			if len(got) != caveats || caveats > 0 && !strings.Contains(got[0].Text, want) {
				t.Errorf("%d games with %s have the caveats %v", lost, stop, got)
			}
		}
	}
}

func TestASuggestedCommandQuotesItsFolder(t *testing.T) {
	run := newRun(t, games.Manifest{Name: "run"}, owlGame(said("Does it fly?", "Yes", ""), said("Is it the owl?", "Yes", "")))
	dir := filepath.Join(t.TempDir(), "Ann's run")
	if err := os.Rename(run.Dir, dir); err != nil {
		t.Fatal(err)
	}
	run.Dir = dir
	warnings := summarize(t, run, metrics.Options{}).Warnings
	if want := "twentyq label '" + filepath.Dir(dir) + string(filepath.Separator) + `Ann'\''s run'`; !strings.Contains(strings.Join(warnings, "\n"), want) {
		t.Errorf("%q is missing from %q", want, warnings)
	}
}
