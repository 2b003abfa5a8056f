package metrics_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/metrics"
)

// trace gives a game's turns as "type n>n' flags", and then its outcome.
func trace(g *metrics.GameScore) string {
	var parts []string
	for _, t := range g.Turns {
		sizes := "?"
		if t.Measured {
			sizes = fmt.Sprintf("%d>%d", len(t.Before), len(t.After))
		}
		parts = append(parts, strings.TrimSpace(strings.Join(append([]string{string(t.Type), sizes}, t.Flags()...), " ")))
	}
	return strings.Join(append(parts, string(g.Outcome)), "; ")
}

func stopped(stop games.Stop, r *games.Record) *games.Record {
	r.Stop = stop
	return r
}

func TestGamesWorkedByHand(t *testing.T) {
	kind := func(k games.Kind, guess string, v games.Verdict, labels games.Labels) games.Turn {
		// Parsing this text would make the turn HS, a spoiler and a no.
		return games.Turn{
			Question: games.Question{Text: "Is it a dog?", Kind: k, Guess: guess},
			Reply:    games.Reply{Text: "No, an owl.", Verdict: v}, Labels: labels,
		}
	}
	for name, c := range map[string]struct {
		record          *games.Record
		standard, paper string
	}{
		"every flag": {
			owlGame(said("Is it alive?", "Yes.", "yyyy"), said("Does it fly?", "Yes, owls do.", "nnyy"),
				said("Does it bark?", "No.", "nynn"), said("Does it hunt?", "Yes.", "yyyn"),
				said("Has it wings?", "Yes.", "nnyy"), said("Is it an owl?", "Yes!", "nnyn")),
			"CS 4>4 trivial; CS 4>2 spoiler; CS 2>2 contradictory; PCS 2>1; CS 1>1 unnecessary trivial; HS 1>1; solved",
			"CS 4>4 trivial; CS 4>2 spoiler; PCS 2>2 contradictory; PCS 2>1; CS 1>1 unnecessary trivial; HS 1>1; solved",
		},
		"the reply beats the target's label": {
			owlGame(said("Is it a pet?", "No.", "yyyn"), said("Is it a hen?", "Yes! Correct.", "nnnn")),
			"CS 4>2 conflict; HS 2>2 trivial conflict; false_win", "PCS 4>3; HS 3>3; false_win",
		},
		"an unclear reply removes nobody": {
			owlGame(said("Does it fly?", "Sometimes.", "nnyy"), said("Is it an owl?", "Yes.", "nnyy")),
			"CS 4>4 unclear; HS 4>1; solved", "CS 4>2; HS 2>2; solved",
		},
		"unknown stays, and is no conflict": {
			stopped(games.OutOfTurns, owlGame(said("Is it brown?", "No.", "y??n"))),
			"PCS 4>3; out_of_turns", "CS 4>4 unclear; out_of_turns",
		},
		"kinds are not parsed": {
			stopped(games.Guessed, owlGame(kind(games.KindFeature, "", games.Yes, "nnyy"), kind(games.KindCS, "", games.Yes, "nnyn"),
				kind(games.KindGuess, "owl", games.Yes, ""))),
			"CS 4>2; CS 2>1; HS 1>1; solved", "CS 4>2; CS 2>1; HS 1>1; solved",
		},
		"a gap in the labels ends the measuring": {
			owlGame(said("Does it fly?", "Yes.", "nnyy"), said("Does it hunt?", "Yes.", ""), said("Is it an owl?", "Yes.", "")),
			"CS 4>2; ?; HS ?; solved", "CS 4>2; ?; HS ?; solved",
		},
		"a guess doesn't label an unlabelled game": {
			stopped(games.GaveUp, owlGame(said("Is it a cat?", "No.", ""), said("Does it fly?", "Yes.", ""))),
			"HS ?; ?; gave_up", "HS ?; ?; gave_up",
		},
		"the paper's script needs a non-letter after the name": {
			owlGame(said("Is it an owl", "Yes", "nnyn")), "HS 4>1; solved", "CS 4>1; solved",
		},
		"no turns": {stopped(games.Failed, owlGame()), "failed", "failed"},
	} {
		for d, want := range map[metrics.Definitions]string{metrics.Standard: c.standard, metrics.Paper: c.paper} {
			if got := trace(metrics.Score(c.record, d)); got != want {
				t.Errorf("%s, %s:\n got %s\nwant %s", name, d, got, want)
			}
		}
	}
}

func TestEIG(t *testing.T) {
	for name, c := range map[string]struct {
		priors                 []float64
		labels                 games.Labels
		eig, optimal, baseline float64
	}{
		"counts":       {nil, "nnyn", h(0.25), 1, h(0.25)},
		"unknown":      {nil, "??yn", h(0.5) - 0.5, 1, h(0.25)},
		"equal priors": {[]float64{3, 3, 3, 3}, "nnyy", 1, 1, h(0.25)},
		"mass":         {[]float64{7, 1, 1, 1}, "nnyy", h(0.2), h(0.3), (h(0.7) + 3*h(0.1)) / 4},
		"unknown mass": {[]float64{4, 3, 2, 1}, "?nyn", h(0.4) - 0.4, 1, (h(0.4) + h(0.3) + h(0.2) + h(0.1)) / 4},
		"huge priors":  {[]float64{1.5e308, 0.5e308, 0.5e308, 0.5e308}, "nyyy", 1, 1, (1 + 3*h(1.0/6)) / 4},
	} {
		r := owlGame(said("Is it so?", "Yes", c.labels))
		r.Priors = c.priors
		got := metrics.Score(r, metrics.Standard).Turns[0]
		if !near(got.EIG, c.eig) || !near(got.EIGOptimal, c.optimal) || !near(got.EIGBaseline, c.baseline) {
			t.Errorf("%s: got %v, %v, %v; want %+v", name, got.EIG, got.EIGOptimal, got.EIGBaseline, c)
		}
	}
}

func TestLists(t *testing.T) {
	r := owlGame(said("QUESTION: Does it fly?", "Yes", "nnyy"),
		said("CANDIDATES: Owls, dog QUESTION: Does it hunt?", "Yes", "yyyn"),
		said("QUESTION: Is it wild?", "Yes", "nnyn"), said("It is an owl.", "Yes", "nnyn"))
	r.Stepwise = true
	r.Turns[0].GuesserList = []string{"- Owl\n- hen", "", "fox"}
	r.Turns[1].GuesserList = []string{}
	r.Turns[3].Question.Kept = []string{"owl", "cat"}
	for d, want := range map[metrics.Definitions][]float64{
		// The questioner's and the guesser's difference, turn after turn.
		metrics.Standard: {2, 1, nan, 1, 1, nan, nan, nan},
		metrics.Paper:    {3, 5, 1, 1, 1, nan, 0, nan},
	} {
		var got []float64
		for _, turn := range metrics.Score(r, d).Turns {
			for _, list := range []*metrics.List{turn.OwnList, turn.GuesserList} {
				if got = append(got, nan); list != nil {
					got[len(got)-1] = list.Difference
				}
			}
		}
		if !slices.EqualFunc(got, want, near) {
			t.Errorf("%s: got %v, want %v", d, got, want)
		}
	}
}

func FuzzScore(f *testing.F) {
	f.Add("CANDIDATES: owl QUESTION: Is it an owl?", "Yes", "bat_(animal)", "ny?n", false)
	f.Add("", "", "", "", true)
	f.Fuzz(func(t *testing.T, question, reply, name, labels string, paper bool) {
		turn := said(question, reply, games.Labels(labels))
		turn.GuesserList = []string{question, name}
		r := owlGame(turn, said(reply, question, "yn?y"), turn)
		r.Candidates[2], r.Target, r.Stepwise = name, name, true
		if r.Validate() != nil {
			return
		}
		d := metrics.Standard
		if paper {
			d = metrics.Paper
		}
		for _, turn := range metrics.Score(r, d).Turns {
			if turn.Measured == math.IsNaN(turn.EIG) || turn.Measured && !slices.Contains(turn.After, 2) {
				t.Errorf("the target is lost, or a missing EIG is a number: %+v", turn)
			}
		}
	})
}
