package fit_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"twentyq/agents"
	"twentyq/data"
	"twentyq/games"
	"twentyq/internal/fit"
	"twentyq/internal/store"
	"twentyq/norms"
)

// testdata/generate.py wrote the games, and fitted them with scipy.optimize.
func TestAgainstSciPy(t *testing.T) {
	reference := must(store.ReadJSON[struct {
		Weights         []float64
		Features, Games [][]int
		Fits            map[fit.Strategy]map[string][]float64
	}]("testdata/reference.json"))
	var items []string
	var features []norms.Feature
	var menu []games.Question
	for i, yes := range reference.Features {
		features, menu = append(features, norms.Feature{Name: fmt.Sprint("f", i)}), append(menu, feature(fmt.Sprint("f", i)))
		for _, item := range yes {
			features[i].Yes = append(features[i].Yes, fmt.Sprint("item", 20-item))
		}
	}
	for i := range reference.Weights {
		// Falling names, so that sorting them has to move the priors too.
		items = append(items, fmt.Sprint("item", 20-i))
		menu = append(menu, guess(items[i]))
	}
	n := must(norms.New(items, features))
	var records []*games.Record
	for _, game := range reference.Games {
		var s script
		for _, q := range game {
			s = append(s, menu[q])
		}
		records = append(records, play(t, n, games.Game{Candidates: items, Priors: reference.Weights, Target: s[len(s)-1].Guess}, 1, s))
	}
	result := fitOne(t, newRun(t, nil, records...), fit.Options{Norms: n})
	for _, s := range fit.Strategies() {
		f, want := result.Fit(s), reference.Fits[s]
		if !near(f.LogLikelihood, want["log_likelihood"][0], 1e-6) {
			t.Errorf("%s: log-likelihood %v, want %v", s, f.LogLikelihood, want["log_likelihood"])
		}
		for name, p := range map[string]fit.Parameter{"lapse": f.Lapse, "temperature": f.Temperature} {
			if got := []float64{p.Value, p.Low, p.High}; (name == "lapse" || s.HasTemperature()) &&
				!slices.EqualFunc(got, want[name], func(a, b float64) bool { return near(a, b, 1e-5) }) {
				t.Errorf("%s: %s %v, want %v", s, name, got, want[name])
			}
		}
	}

	slices.Reverse(records)
	if again := fitOne(t, newRun(t, nil, records...), fit.Options{Norms: n}); fmt.Sprint(again.Fits) != fmt.Sprint(result.Fits) {
		t.Errorf("the order of the records matters:\n%v\n%v", again.Fits, result.Fits)
	}
}

var (
	animals = []string{"cat", "dog", "hen", "owl"}
	farm    = must(norms.New(animals, []norms.Feature{
		{Name: "has_wings", Question: "Does it have wings?", Yes: []string{"hen", "owl"}},
		{Name: "is_wild", Yes: []string{"owl"}},
		{Name: "breathes", Yes: animals},
	}))
	owl = games.Game{Candidates: animals, Target: "owl"}
)

// The menu has 2 features and 4 guesses. Four guesses in a row each have 1/n
// under scanning, and the interval of the lapse ends where their product has dropped.
func TestClosedForm(t *testing.T) {
	r := play(t, farm, owl, 1, script{guess("cat"), guess("dog"), guess("hen"), guess("owl")})
	result := fitOne(t, newRun(t, nil, r), fit.Options{Norms: farm})
	f := result.Fit(fit.Scanning)
	if !near(f.LogLikelihood, -math.Log(24), 1e-12) || !near(f.BIC, math.Log(4)+2*math.Log(24), 1e-12) ||
		f.Lapse.Value != 0 || f.Lapse.Low != 0 || f.Lapse.Boundary != fit.Lower {
		t.Errorf("%+v", f)
	}
	atEdge := 0.0
	for n := 1.0; n <= 4; n++ {
		atEdge += math.Log((1-f.Lapse.High)/n + f.Lapse.High/6)
	}
	if !near(f.LogLikelihood-atEdge, 1.92073, 1e-5) {
		t.Errorf("the interval ends %v below the maximum", f.LogLikelihood-atEdge)
	}
	// Random has 6, 5, 3 and 1 useful questions.
	if got := result.Fit(fit.Random).LogLikelihood; !near(got, -math.Log(90), 1e-12) {
		t.Errorf("random: %v", got)
	}
}

func TestEveryChoiceIsPossible(t *testing.T) {
	r := play(t, farm, owl, 1, script{feature("is_wild"), feature("is_wild"), feature("has_wings"), guess("cat"), guess("cat")})
	for _, f := range fitOne(t, newRun(t, nil, r), fit.Options{Norms: farm}).Fits {
		if !near(f.LogLikelihood, -5*math.Log(6), 1e-12) || f.Lapse.Value != 1 || f.Lapse.Boundary != fit.Upper ||
			f.Strategy.HasTemperature() && f.Temperature.Boundary != fit.Undetermined {
			t.Errorf("%+v", f)
		}
	}
}

func TestBots(t *testing.T) {
	n := data.Builtin()
	file := must(games.Build(n, games.BuildOptions{Size: 8, SetsPerPair: 1, Seed: 1}))
	for want, bot := range map[fit.Strategy]games.Questioner{
		fit.Random: agents.Random(n, 1), fit.Scanning: agents.Baseline(1), fit.Greedy: agents.Greedy(n, 1, agents.GreedyOptions{}),
	} {
		var records []*games.Record
		for _, g := range file.Games {
			for _, target := range g.Candidates {
				g.ID, g.Target = "", target
				records = append(records, play(t, n, g, 1, bot), play(t, n, g, 2, bot))
			}
		}
		result := fitOne(t, newRun(t, map[string]string{"questioner": "bot"}, records...), fit.Options{Norms: n})
		if best, _ := result.Best(); best.Strategy != want || best.Lapse.Value != 0 {
			t.Errorf("want %s without lapses, got %+v", want, best)
		}
		// The baseline's games on one set and repeat are the starts of one list of 8 guesses.
		if want == fit.Scanning && (result.Choices != 16*len(file.Games) || result.Choices+result.Repeated != result.Questions) {
			t.Errorf("%+v on %d sets", result.Counts, len(file.Games))
		}
		if people := fitOne(t, newRun(t, nil, records...), fit.Options{Norms: n}); people.Choices != people.Questions {
			t.Errorf("the choices of others than bots were merged: %+v", people.Counts)
		}
	}
}

func TestQuestionsLeftOut(t *testing.T) {
	r := play(t, farm, owl, 1, script{feature("is_wild"), feature("has_wings"), guess("owl")})
	r.Turns[1].Reply.Verdict = games.No
	if c := fitOne(t, newRun(t, nil, r), fit.Options{Norms: farm}).Counts; c.Choices != 2 || c.Contradicted != 1 {
		t.Errorf("after a contradiction: %+v", c)
	}
	r.Turns[1].Reply.Verdict = games.InWords
	if c := fitOne(t, newRun(t, nil, r), fit.Options{Norms: farm}).Counts; c.Choices != 3 {
		t.Errorf("after an answer in words: %+v", c)
	}

	unsure := must(norms.New(animals, []norms.Feature{{Name: "has_wings", Yes: []string{"hen", "owl"}, Unknown: []string{"dog"}}}))
	run := newRun(t, nil, play(t, unsure, owl, 1, script{feature("has_wings"), guess("owl")}))
	if c := fitOne(t, run, fit.Options{Norms: unsure}).Counts; c.Choices != 1 || c.Unplanned != 1 {
		t.Errorf("with an unknown cell: %+v", c)
	}
	if c := fitOne(t, run, fit.Options{Norms: unsure, Strategies: []fit.Strategy{fit.EIG}}).Counts; c.Choices != 2 {
		t.Errorf("with an unknown cell and no planner: %+v", c)
	}
}

func TestKnownSet(t *testing.T) {
	for question, known := range map[string]bool{
		"does it have  wings": true, "Has wings?": true, "Is it the hen?": true, "Does it fly?": false, "breathes": false,
	} {
		r := owl.Start(1)
		r.Turns, r.Stop = []games.Turn{{Question: games.Question{Text: question}, Reply: games.Reply{Text: "No"}}}, games.GaveUp
		_, err := fit.Runs(t.Context(), []*games.Run{newRun(t, nil, r)}, fit.Options{Norms: farm})
		if known != (err == nil) || !known && !strings.Contains(err.Error(), "known set") {
			t.Errorf("%q: %v", question, err)
		}
	}
}
