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

func TestAGuessAtAPositionNeedsNoList(t *testing.T) {
	for question, want := range map[string]bool{"Is it the owl?": false, "Does it hoot?": true} {
		r := position(1, 2, "nnny")
		r.Stepwise, r.Turns[1].Question = true, games.Question{Text: question}
		if s := summaryOf(t, "run", r); hasCaveat(s, "really play stepwise") != want {
			t.Errorf("%s gives %v", question, s.Warnings)
		}
	}
}

func TestManyConflictsArePointedOutUnlessTheyWereAskedFor(t *testing.T) {
	for _, c := range []struct {
		conflicts, answers int
		noise              string
		want               bool
	}{{5, 25, "0", false}, {4, 10, "0", false}, {5, 20, "0", true}, {5, 20, "0.4", false}} {
		r := lasting(c.answers, 0, "")
		for i := range c.conflicts {
			r.Turns[i].Labels = "nnny"
		}
		s := summarize(t, newRun(t, games.Manifest{Name: "run", Settings: map[string]string{"answer-noise": c.noise}}, r), metrics.Options{})
		if hasCaveat(s, "contradict") != c.want || c.want && !hasCaveat(s, "25.0% of the answers") {
			t.Errorf("%+v gives %v", c, s.Warnings)
		}
	}
}
