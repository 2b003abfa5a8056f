package metrics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/metrics"
)

func open(target string, stop games.Stop, turns ...games.Turn) *games.Record {
	return &games.Record{Repeat: 1, NoList: true, Target: target, Turns: turns, Stop: stop}
}

func guessed(name, reply string) games.Turn {
	return games.Turn{Question: games.Question{Text: name, Kind: games.KindGuess, Guess: name}, Reply: games.Reply{Text: reply}}
}

func TestEIGIsTheSameWithTheListShownAndHidden(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		shown := &games.Record{Target: "item0", Stop: games.OutOfTurns}
		for i := range 12 {
			shown.Candidates, shown.Priors = append(shown.Candidates, "item"+strconv.Itoa(i)), append(shown.Priors, 1+random.Float64())
		}
		hidden := *shown
		hidden.NoList = true
		out := make([]bool, 12)
		for range 6 {
			reply := []string{"yes", "no", "maybe"}[random.IntN(3)]
			all, left := make([]byte, 12), []byte(strings.Repeat("-", 12))
			for i := range all {
				if all[i] = "yyynnn?"[random.IntN(7)]; !out[i] {
					left[i], out[i] = all[i], i > 0 && reply != "maybe" && all[i] != '?' && all[i] != reply[0]
				}
			}
			shown.Turns = append(shown.Turns, said("Is it soft?", reply, games.Labels(all)))
			hidden.Turns = append(hidden.Turns, said("Is it soft?", reply, games.Labels(left)))
		}
		a, b := metrics.Score(shown, metrics.Standard), metrics.Score(&hidden, metrics.Standard)
		for i := range a.Turns {
			if x, y := a.Turns[i], b.Turns[i]; !y.Measured || x.EIG != y.EIG || x.EIGOptimal != y.EIGOptimal || !slices.Equal(x.After, y.After) {
				t.Fatalf("turn %d: %+v with the list, and %+v without", i+1, x, y)
			}
		}
		if shown.Set() != hidden.Set() {
			t.Fatal("the two can't be paired by set")
		}
	}
}

func TestMeasuresOverAReferenceSet(t *testing.T) {
	r := owlGame(said("Does it fly?", "Yes", "nnyy"), said("Does it hoot?", "Yes", "--yn"), guessed("eagle", "No"), said("does it FLY", "Yes", "--y-"), guessed("hooter", "Yes"))
	r.NoList, r.Stop, r.DecidedBy = true, games.Guessed, games.ByJudge
	r.Turns[0].Question.Kept = []string{"cat", "eagle"}
	r.Turns[1].Question.Kept, r.Turns[0].Fits, r.Turns[1].Fits = []string{"cat", "Owls", "eagle"}, "yy", "nyy"
	s := summaryOf(t, "hidden", r)
	checkValues(t, s, map[metrics.Measure]float64{
		metrics.SolvedPct: 100, metrics.MeanEIG: 2. / 5, metrics.HSPct: 40, metrics.CSPct: 60, metrics.ConflictPct: 0, metrics.WrongGuesses: 1, metrics.RepeatedQuestions: 1,
		metrics.OwnHypotheses: 2.5, metrics.ContradictedHypotheses: 0.5, metrics.TargetListedFrom: 2, metrics.TargetListedPct: 50,
		metrics.PCSPct: nan, metrics.UnnecessaryPct: nan, metrics.MeanUnnecessary: nan, metrics.ContradictoryPct: nan, metrics.MeanRegret: nan,
	})
	if _, has := s.Unnecessary(); has || s.UnknownLabels != 0 || s.Labels != 4+2+4+1+4 || metrics.ReferenceSets(&s) != "a reference set of 4 items" {
		t.Errorf("%d labels, %d unknown, over %s", s.Labels, s.UnknownLabels, metrics.ReferenceSets(&s))
	}
	// If the first reply turns out to be unclear, the cat and the dog remain, and have no second label.
	r.Turns[0].Reply.Verdict = games.Unclear
	if g := metrics.Score(r, metrics.Standard); !g.Turns[0].Measured || g.Turns[1].Measured {
		t.Error("an item that was not labelled counted as unknown")
	}
}

func TestGamesWithoutCandidates(t *testing.T) {
	words := said("What is it for?", "It protects the head.", "")
	words.Reply.Verdict = games.InWords
	alias := open("helmet", games.GaveUp, words, said("Is it a hat?", "No", ""), said("Is it an object?", "Yes", ""), said("Is it a hard hat?", "Yes", ""))
	alias.Aliases = []string{"hard hat"}
	won, lost := open("cat", games.Guessed, said("Un felino domestico?", "Sì", "")), open("dog", games.OutOfTurns, said("Is it a dog?", "Yes", ""))
	won.DecidedBy, lost.DecidedBy = games.ByTable, games.ByTable
	s := summaryOf(t, "open", alias, won, lost, open("Marie Curie", games.OutOfTurns, said("Is it a man?", "No", ""), said("Is it Ada Lovelace?", "No", "")))
	checkValues(t, s, map[metrics.Measure]float64{
		metrics.SolvedPct: 50, metrics.MeanQuestions: 2, metrics.WrongGuesses: 0.5, metrics.MeanEIG: nan, metrics.FirstEIG: nan, metrics.CSPct: nan,
	})
	if warnings := strings.Join(s.Warnings, "\n"); s.Units != 4 || s.UnclearAnswers != 1 || strings.Contains(warnings, "no labels") || !strings.Contains(warnings, `"Is it a hat?"`) {
		t.Errorf("%d units, %d unclear answers, and the warnings:\n%s", s.Units, s.UnclearAnswers, warnings)
	}
}

func TestLostGames(t *testing.T) {
	ended := func(questions int, stop games.Stop) *games.Record {
		r := lasting(questions+1, questions, "")
		r.Turns, r.Stop = r.Turns[:questions], stop
		return r
	}
	run := newRun(t, games.Manifest{}, lasting(1, 0, ""), ended(1, games.GaveUp), ended(1, games.Confirmed), lasting(2, 2, ""), ended(2, games.Failed), lasting(3, 3, ""), ended(2, games.OutOfTurns))
	// Each game weighs 1/7, and a censored one passes its weight to those still open, as the two lost ones are.
	second := 1./7 + 1./7*6/5
	s := summarize(t, run, metrics.Options{LostAs: 10})
	for i, want := range []float64{1. / 7, second, second + 1./7*6/5*4/3} {
		if got := s.SolvedByTurn[i].Value; !near(got, want) {
			t.Errorf("turn %d: %v solved, want %v", i+1, got, want)
		}
	}
	checkValues(t, s, map[metrics.Measure]float64{metrics.MeanQuestions: (1 + 2 + 3 + 40) / 7.})
	if s.QuestionCounts[10] != 4 || s.FalseWinWarning() != "" {
		t.Errorf("lengths %v, and the warning %q", s.QuestionCounts, s.FalseWinWarning())
	}
}

// The truth is found by listing the joint distribution of candidate and answers.
func TestGradedLabels(t *testing.T) {
	r := owlGame(said("Does it fly?", "Yes", "nny?"), said("Is it a pet?", "No", "yyny"), said("Is it the owl?", "Yes", ""))
	r.Turns[0].Votes = games.Votes{{Yes: 0, Of: 4}, {Yes: 1, Of: 4}, {Yes: 4, Of: 4}, {Yes: 2, Of: 4}}
	r.Turns[1].Votes = games.Votes{{Yes: 4, Of: 4}, {Yes: 4, Of: 4}, {Yes: 0, Of: 4}, {Yes: 3, Of: 4}}
	g := metrics.Score(r, metrics.Standard)
	for i, want := range [][2]float64{
		{h(0.45) - (h(0.1)+h(0.3)+h(0.9)+h(0.5))/4, 0.9 / 1.8},
		{h((0.09+0.27+0.09+0.35)/1.8) - (1.3*h(0.9)+0.5*h(0.7))/1.8, 0.81 / (0.01 + 0.03 + 0.81 + 0.15)},
		{h(0.81), 1},
	} {
		if turn := g.Turns[i]; !near(turn.EIGGraded, want[0]) || !near(turn.PTarget, want[1]) {
			t.Errorf("turn %d: %v bits and %v, want %v", i+1, turn.EIGGraded, turn.PTarget, want)
		}
	}
	if first := g.Turns[0]; first.Unknown != 1 || !near(first.EIG, h(1.5/4)-0.25) {
		t.Errorf("the counts are not those of the majority: %+v", first)
	}
}

func TestRunsWithDifferentReferenceSetsGetAWarning(t *testing.T) {
	runOf := func(name string, sets ...int) *games.Run {
		var records []*games.Record
		for _, set := range sets {
			r := lasting(2, set, "")
			r.NoList, records = true, append(records, r)
		}
		return newRun(t, games.Manifest{Name: name}, records...)
	}
	for other, want := range map[*games.Run]bool{runOf("part", 1): false, runOf("other", 3): true} {
		summaries, err := metrics.SummarizeAll(t.Context(), []*games.Run{runOf("first", 1, 2), other}, func(*games.Run) metrics.Options { return metrics.Options{} })
		if err != nil || strings.Contains(strings.Join(summaries[1].Warnings, ""), "different reference sets") != want {
			t.Errorf("%s: %v, %v", other.Manifest.Name, summaries[1].Warnings, err)
		}
	}
}

func TestDoubtfulGuessesAreCountedInAWarning(t *testing.T) {
	lost := open("owl", games.OutOfTurns, said("Is it a mammal?", "No", ""), said("My guess is a hen.", "No", ""))
	marked := open("cat", games.Guessed, guessed("dog", "No"), said("Is it Top Cat?", "No", ""), guessed("cat", "Yes"))
	listed := owlGame(said("Is it a mammal?", "No", "yynn"), said("Is it an eagle?", "No", "--nn"))
	listed.NoList, listed.Stop = true, games.OutOfTurns
	for _, c := range []struct {
		records []*games.Record
		wrong   float64
		warning string
	}{
		{[]*games.Record{lost}, 2, `"Is it a mammal?"; without those, wrong guesses per game are 1.00`},
		{[]*games.Record{lost, marked}, 1, `leave out 1 question with the form of a guess and no mark as one: "Is it Top Cat?"`},
		{[]*games.Record{listed}, 0, `leave out 1 question with the form of a guess and no mark as one: "Is it an eagle?"`},
	} {
		s := summaryOf(t, "open", c.records...)
		if got := s.Estimates[metrics.WrongGuesses].Value; got != c.wrong || !strings.Contains(strings.Join(s.Warnings, "\n"), c.warning) {
			t.Errorf("%v wrong guesses and the warnings %q, want %v and %q", got, s.Warnings, c.wrong, c.warning)
		}
	}
}

func TestTargetsAreTheUnitsOfFewReferenceSets(t *testing.T) {
	// Each set is played for the four targets, which take one to four questions.
	summary := func(sets int, hidden bool) *metrics.Summary {
		var records []*games.Record
		for set := range sets {
			items := []string{"cat", "dog", "owl", "hen", "item" + strconv.Itoa(set)}
			for i, target := range items[:4] {
				r := open(target, games.OutOfTurns, slices.Repeat([]games.Turn{said("Is it soft?", "Yes", "")}, i+1)...)
				r.NoList, r.Candidates = hidden, items
				records = append(records, r)
			}
		}
		s := summaryOf(t, "run", records...)
		return &s
	}
	one, many, shown := summary(1, true), summary(10, true), summary(1, false)
	// The t interval of 1, 2, 3 and 4 ends at 2.5 + 3.182446 · √(5/12).
	if aq := one.Estimates[metrics.MeanQuestions]; one.Unit != "target" || one.Units != 4 || math.Abs(aq.High-4.554260) > 1e-5 {
		t.Errorf("%d units, each a %s, and AQ %+v", one.Units, one.Unit, aq)
	}
	for other, want := range map[*metrics.Summary]string{summary(2, true): "target 4", many: "candidate set 10", shown: "candidate set 1"} {
		units := unitMeans(t, metrics.MeanQuestions, one, other)
		if got := units.Unit + " " + strconv.Itoa(len(units.Means[0])); got != want {
			t.Errorf("the units of a test are %s, want %s", got, want)
		}
	}
}

func TestMeasuresThatMeanSomethingElseWithoutAList(t *testing.T) {
	r := owlGame(said("Does it fly?", "Yes", "nnyy"), said("Is it the owl?", "Yes", ""))
	r.Turns[0].Votes = games.Votes{{Yes: 0, Of: 3}, {Yes: 1, Of: 3}, {Yes: 3, Of: 3}, {Yes: 2, Of: 3}}
	shown := summaryOf(t, "shown", r)
	r.NoList = true
	hidden := summaryOf(t, "hidden", r)
	for m, want := range map[metrics.Measure]int{metrics.CSPct: 1, metrics.TrivialPct: 1, metrics.GradedEIG: 1, metrics.RelativeEIG: 0, metrics.MeanQuestions: 0} {
		if got := metrics.Confounds(m, &shown, &hidden); len(got) != want {
			t.Errorf("%s has the confounds %v", m, got)
		}
	}
}
