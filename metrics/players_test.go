package metrics_test

import (
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/metrics"
)

func hasCaveat(s metrics.Summary, phrase string) bool {
	return slices.ContainsFunc(s.Caveats, func(c metrics.Caveat) bool {
		return strings.Contains(c.Text, phrase) && slices.Contains(s.Warnings, c.Text)
	})
}

func TestAStepwiseQuestionerThatWritesNoListsIsPointedOut(t *testing.T) {
	// Of seven messages, the first and the winning one need no list. One of the other five is not yet many.
	for missing, want := range []bool{false, false, true} {
		r := lasting(7, 0, "")
		r.Stepwise = true
		r.Turns[5].Question.Kept = []string{"owl"}
		for i := 1 + missing; i < 5; i++ {
			r.Turns[i].Question.Text = "CANDIDATES: owl, hen\nQUESTION: Does it fly?"
		}
		if s := summaryOf(t, "run", r); hasCaveat(s, "really play stepwise") != want || want && !hasCaveat(s, "2 of the 5 messages") {
			t.Errorf("%d messages without a list give %v", missing, s.Warnings)
		}
	}
	if s := summaryOf(t, "implicit", lasting(6, 0, "")); hasCaveat(s, "really play stepwise") {
		t.Errorf("an implicit questioner gets %v", s.Warnings)
	}
}

func TestManyConflictsArePointedOutUnlessTheyWereAskedFor(t *testing.T) {
	for _, c := range []struct {
		conflicts int
		noise     string
		want      bool
	}{{1, "0", false}, {2, "0", true}, {2, "0.4", false}} {
		r := lasting(5, 0, "")
		for i := range c.conflicts {
			r.Turns[i].Labels = "nnny"
		}
		s := summarize(t, newRun(t, games.Manifest{Name: "run", Settings: map[string]string{"answer-noise": c.noise}}, r), metrics.Options{})
		if hasCaveat(s, "contradict") != c.want || c.want && !hasCaveat(s, "40.0% of the answers") {
			t.Errorf("%+v gives %v", c, s.Warnings)
		}
	}
}
