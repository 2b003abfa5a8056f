package metrics_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/metrics"
)

func TestInheritedTurnsAreLeftOut(t *testing.T) {
	next := said("Is it the hen?", "No", "")
	next.Question.Kept = []string{"owl", "hen", "dog"}
	goesOn := owlGame(said("Does it fly?", "Yes", "nnyy"), next, said("Is it the owl?", "Yes", ""))
	over := owlGame(said("Is it the owl?", "Yes", ""))
	failed := owlGame(said("Does it fly?", "Yes", "nnyy"))
	failed.Stop, failed.Failure = games.Failed, "questioner: no question"
	goesOn.Inherited, over.Inherited, failed.Inherited = 1, 1, 1

	s := summaryOf(t, "on", goesOn, over, failed)
	checkValues(t, s, map[metrics.Measure]float64{
		metrics.MeanQuestions: 2, metrics.SolvedPct: 50, metrics.HSPct: 100, metrics.MeanEIG: 0.5, metrics.FirstEIG: nan,
		metrics.SymmetricDifference: 1, // the new player sent that list, although it is about the inherited turn
	})
	if s.Questions != 2 || s.AlreadyOver != 1 || s.Outcomes[metrics.Solved] != 1 || s.Outcomes[metrics.Failed] != 1 {
		t.Errorf("%d questions, %d over, outcomes %v", s.Questions, s.AlreadyOver, s.Outcomes)
	}
	if first, second := s.Turns[0], s.Turns[1]; first.Games != 0 || !first.EIG.Missing() || second.Games != 1 || second.EIG.Value != 1 {
		t.Errorf("by turn: %+v, %+v", first, second)
	}
	for _, m := range metrics.MeasureInfos() {
		if c := m.GameColumn; c.Value != nil && !near(c.Value(metrics.Score(over, metrics.Standard), nil), nan) {
			t.Errorf("a game that was already over has a value for %s", c.Name)
		}
	}
}

// position is a question with these labels on a numbered set: at turn 1 with four candidates
// left, or at turn 2 with three. Without labels, the player failed.
func position(set, turn int, labels games.Labels) *games.Record {
	r := owlGame()
	r.Game, r.Candidates[0] = strconv.Itoa(set), "cat"+strconv.Itoa(set)
	r.Single, r.Position, r.Inherited, r.Stop = true, turn, turn-1, games.Asked
	if turn == 2 {
		r.Turns = append(r.Turns, said("Does it bark?", "No", "nynn"))
	}
	if labels == "" {
		r.Stop, r.Failure = games.Failed, "questioner: no question"
		return r
	}
	r.Turns = append(r.Turns, said("Is it so?", "", labels))
	return r
}

func TestPositionsArePaired(t *testing.T) {
	a := summaryOf(t, "a", position(1, 1, "nnyy"), position(1, 2, "yyyy"), position(2, 1, "nnyy"), position(2, 2, "nnyy"), position(3, 1, "nnyy"), position(3, 2, "yyyy"))
	// The second player fails at one position, and another is not that of the same game.
	elsewhere := position(3, 2, "nnyy")
	elsewhere.Turns[0].Question.Text = "Does it fetch?"
	b := summaryOf(t, "b", position(1, 1, "nnny"), position(1, 2, ""), position(2, 1, "nnyy"), position(2, 2, "yyyy"), position(3, 1, "yyyy"), elsewhere)

	units := unitMeans(t, metrics.MeanEIG, &a, &b)
	for side, want := range [][]float64{{(1 + h(1.0/3)) / 2, 1, 1}, {0, 0.5, h(0.25)}} {
		if got := slices.Sorted(slices.Values(units.Means[side])); !slices.EqualFunc(got, want, near) {
			t.Errorf("side %d has the means %v, want %v", side, got, want)
		}
	}
	c, err := metrics.Compare([]metrics.Summary{a, b})
	if err != nil {
		t.Fatal(err)
	}
	wantWarning(t, c.Warnings, "2 of the 6 positions of a, 1 of the 5 positions of b")
	wantWarning(t, b.Warnings, "1 of its 6 questions are missing")
	if got := metrics.TestNamesOf(&a, &b); !slices.Equal(got, []string{"relative_eig", "mean_eig", "hs", "symmetric_difference"}) {
		t.Errorf("the tests are %v", got)
	}
	checkValues(t, a, map[metrics.Measure]float64{metrics.MeanQuestions: nan, metrics.SolvedPct: nan, metrics.FirstEIG: 1, metrics.UnclearPct: nan})

	_, err = metrics.Compare([]metrics.Summary{a, summaryOf(t, "whole", lasting(2, 1, ""))})
	if err == nil || !strings.Contains(err.Error(), "at each turn with the questioner recorded") {
		t.Errorf("positions against whole games: %v", err)
	}
}

// Groups of one run, and runs on other sets, have no position in common and lose none.
func TestPositionsThatDifferByDesignAreKept(t *testing.T) {
	early, late := position(1, 1, "nnyy"), position(1, 2, "nnyy")
	early.Columns, late.Columns = map[string]string{"when": "early"}, map[string]string{"when": "late"}
	groups, err := metrics.Summarize(t.Context(), newRun(t, games.Manifest{Name: "a"}, early, late), metrics.Options{Group: "when"})
	if err != nil {
		t.Fatal(err)
	}
	other := summaryOf(t, "b", position(2, 1, "nnyy"))
	if warning := unitMeans(t, metrics.MeanEIG, &groups[0], &groups[1], &other).Unpaired; warning != "" {
		t.Error(warning)
	}
}

func TestARightGuessAtAPositionIsNotUnnecessary(t *testing.T) {
	for question, want := range map[string]float64{"Is it the owl?": 0, "Is it the hen?": 100} {
		r := owlGame(said("Does it hoot?", "Yes", "nnyn"), said(question, "", ""))
		r.Single, r.Position, r.Inherited, r.Stop = true, 2, 1, games.Asked
		if g := metrics.Score(r, metrics.Standard); g.Value(metrics.UnnecessaryPct) != want || g.Outcome != metrics.NoOutcome {
			t.Errorf("%s: %v%% unnecessary, outcome %q", question, g.Value(metrics.UnnecessaryPct), g.Outcome)
		}
	}
}
