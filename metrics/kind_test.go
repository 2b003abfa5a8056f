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
	"twentyq/norms"
)

// entropy is that of the shares of these weights.
func entropy(weights ...float64) (bits float64) {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	for _, w := range weights {
		if w > 0 {
			bits -= w / total * math.Log2(w/total)
		}
	}
	return bits
}

// stated is a question with many answers. The values are separated by spaces, and "?" is unknown.
func stated(answer, values string) games.Turn {
	t := games.Turn{Question: games.Question{Text: "Which?", Kind: games.KindFeature}, Values: strings.Split(strings.ReplaceAll(values, "?", ""), " ")}
	if answer != "" {
		t.Reply = games.Reply{Text: answer, Verdict: games.Stated, Value: answer}
	}
	return t
}

func wantWarning(t *testing.T, warnings []string, part string) {
	t.Helper()
	if !strings.Contains(strings.Join(warnings, "\n"), part) {
		t.Errorf("no warning has %q: %q", part, warnings)
	}
}

func TestManyAnswers(t *testing.T) {
	var records []*games.Record
	for set, first := range []string{"red tan brown white", "red tan brown brown", "red red brown white"} {
		r := owlGame(stated("brown", first), said("Is it the owl?", "Yes", ""))
		r.Candidates[0] += strconv.Itoa(set)
		records = append(records, r)
	}
	s := summaryOf(t, "hair", records...)
	// Only the second game has two candidates left for its guess.
	checkValues(t, s, map[metrics.Measure]float64{metrics.FirstEIG: 5.0 / 3, metrics.RelativeEIG: 1, metrics.MeanQuestions: 2, metrics.CSPct: 50})
	if e := s.Estimates[metrics.FirstEIG]; e.High <= 2 || s.Estimates[metrics.RelativeEIG].N != 1 {
		t.Errorf("first EIG %+v is cut off, or relative EIG is of more than one question", e)
	}
	if !s.Turns[0].EIGOptimal.Missing() || !math.IsNaN(s.OptimalQuestions) {
		t.Errorf("a half split is taken for the optimum: %+v, %v", s.Turns[0].EIGOptimal, s.OptimalQuestions)
	}
	if got := metrics.PrimaryMeasuresOf(&s); !slices.Equal(got, []metrics.Measure{metrics.MeanQuestions, metrics.FirstEIG}) {
		t.Errorf("the primary measures are %v", got)
	}
	if slices.Contains(metrics.TestNamesOf(&s), "relative_eig") {
		t.Error("relative EIG is tested by default")
	}
	// The warning is the same for every run, and the caveat has this one's counts.
	if !slices.Contains(s.Warnings, "relative EIG leaves out the questions that have more than two answers; use first EIG") ||
		!slices.ContainsFunc(s.Caveats, func(c metrics.Caveat) bool { return strings.Contains(c.Text, "leaves out the 3 of 6 questions") }) {
		t.Errorf("the warnings are %q, and the caveats %v", s.Warnings, s.Caveats)
	}
}

func TestAnswersThatDisagreeWithTheValues(t *testing.T) {
	yes := stated("", "red tan brown brown")
	yes.Reply = games.Reply{Text: "Yes"}
	typed := stated("", "red tan brown brown")
	typed.Reply = games.Reply{Text: " Brown"}
	for name, c := range map[string]struct {
		turn     games.Turn
		after    []int
		conflict bool
	}{
		"another candidate's value": {stated("tan", "red tan brown brown"), []int{1, 2}, true},
		"nobody's value":            {stated("blue", "red tan brown brown"), []int{0, 1, 2, 3}, true},
		"yes":                       {yes, []int{0, 1, 2, 3}, true},
		"a value as text":           {typed, []int{2, 3}, false},
		"an unknown value":          {stated("blue", "red ? ? tan"), []int{1, 2}, false},
	} {
		if got := metrics.Score(owlGame(c.turn), metrics.Standard).Turns[0]; !slices.Equal(got.After, c.after) || got.Conflict != c.conflict {
			t.Errorf("%s: %v remain, conflict %v", name, got.After, got.Conflict)
		}
	}
}

// EIG is the prior's entropy minus the expected entropy of the posterior.
func TestEIGIsTheExpectedFallInEntropy(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 1))
	for range 300 {
		r := &games.Record{Single: true, Stop: games.Asked}
		var values []string
		for c := range 3 + random.IntN(8) {
			r.Candidates, r.Priors = append(r.Candidates, "c"+strconv.Itoa(c)), append(r.Priors, 0.1+random.Float64())
			values = append(values, []string{"a", "b", "-1", "yes", "?"}[random.IntN(5)])
			if c < 2 {
				values[c] = []string{"a", "b"}[c]
			}
			if c > 0 && random.IntN(4) == 0 {
				r.RuledOut = append(r.RuledOut, r.Candidates[c])
			}
		}
		r.Turns = []games.Turn{stated("", strings.Join(values, " "))}
		answers := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(values))), func(v string) bool { return v == "?" })
		prior, total := slices.Clone(r.Priors), 0.0
		for c := range prior {
			if slices.Contains(r.RuledOut, r.Candidates[c]) {
				prior[c] = 0
			}
			total += prior[c]
		}
		want := entropy(prior...)
		for _, answer := range answers {
			posterior, mass := make([]float64, len(prior)), 0.0
			for c, value := range values {
				switch value {
				case answer:
					posterior[c] = prior[c]
				case "?":
					posterior[c] = prior[c] / float64(len(answers))
				}
				mass += posterior[c]
			}
			want -= mass / total * entropy(posterior...)
		}
		if got := metrics.Score(r, metrics.Standard).Turns[0].EIG; !near(got, want) {
			t.Fatalf("%v without %v: EIG %v, want %v", values, r.RuledOut, got, want)
		}
	}
}

// treeGame has 16 objects in a binary tree, and its 14 categories. The target is that of objects a to d.
func treeGame(turns ...games.Turn) *games.Record {
	r := &games.Record{Repeat: 1, Candidates: strings.Split("abcdefghijklmnop", ""), Turns: turns, Stop: games.Guessed}
	for _, size := range []int{8, 4, 2} {
		for members := range slices.Chunk(r.Candidates, size) {
			r.Hypotheses, r.Priors = append(r.Hypotheses, members), append(r.Priors, float64(size)/48)
		}
	}
	r.Category, r.Target = r.Hypotheses[2], "a+b+c+d"
	return r
}

func about(kind games.Kind, members string, answer games.Verdict) games.Turn {
	return games.Turn{
		Question: games.Question{Text: members + "?", Kind: kind, Among: strings.Split(members, "")},
		Reply:    games.Reply{Text: string(answer), Verdict: answer},
	}
}

func TestCategories(t *testing.T) {
	r := treeGame(
		about(games.KindFeature, "abcdefgh", games.Some), about(games.KindFeature, "a", games.Yes), about(games.KindGuess, "ab", games.No),
		about(games.KindFeature, "p", games.No), about(games.KindGuess, "abcd", games.Yes),
	)
	g := metrics.Score(r, metrics.Standard)
	var left []int
	for _, turn := range g.Turns {
		left = append(left, len(turn.Before))
	}
	if top := g.Turns[0]; math.Abs(top.EIG-1.459148) > 1e-6 || !math.IsNaN(top.EIGOptimal) || !slices.Equal(left, []int{14, 6, 2, 1, 1}) {
		t.Errorf("a top category has EIG %v and the optimum %v; the hypotheses left are %v", top.EIG, top.EIGOptimal, left)
	}
	if g.Outcome != metrics.Solved || g.Name(g.Turns[4].Guess) != "a+b+c+d" {
		t.Errorf("%s by a guess at %s", g.Outcome, g.Name(g.Turns[4].Guess))
	}
	checkValues(t, summaryOf(t, "tree", r), map[metrics.Measure]float64{
		metrics.MeanQuestions: 5, metrics.QuestionsBeforeCertain: 3, metrics.QuestionsAfterCertain: 2, metrics.MeanUnnecessary: 1,
		metrics.HSPct: 40, metrics.CSPct: 60, metrics.PCSPct: nan, metrics.SpoiledPct: nan, metrics.ContradictoryPct: 20,
	})

	// In words, a question about one object is no guess, and its yes wins nothing.
	object := metrics.Score(treeGame(said("Is it a?", "Yes", "ynnnnnnnnnnnnnnn")), metrics.Standard)
	if first := object.Turns[0]; math.Abs(first.EIG-0.870864) > 1e-6 || first.Type != metrics.CS || len(first.After) != 3 || object.Outcome == metrics.Solved {
		t.Errorf("one object: %+v, %s", first, object.Outcome)
	}
	// If c may be picked out too, a+b may answer some, and so may c+d.
	unsure := metrics.Score(treeGame(said("Is it small?", "Yes", "yn?nnnnnnnnnnnnn")), metrics.Standard)
	if first := unsure.Turns[0]; first.Unknown != 2 || len(first.After) != 4 {
		t.Errorf("an unknown label: %+v", first)
	}
}

func TestStopKnown(t *testing.T) {
	flies, hunts := said("Does it fly?", "Yes", "nnyy"), said("Does it hunt?", "Yes", "ynyn")
	for name, c := range map[string]struct {
		turns       []games.Turn
		alike       []string
		stop        games.Stop
		outcome     metrics.Outcome
		unnecessary float64
	}{
		"one left":             {[]games.Turn{flies, hunts}, nil, games.Known, metrics.Solved, 0},
		"asking on":            {[]games.Turn{flies, hunts, flies, said("Is it the owl?", "Yes", "")}, nil, games.GaveUp, metrics.Solved, 2},
		"only its like left":   {[]games.Turn{flies, flies}, []string{"hen"}, games.GaveUp, metrics.Solved, 1},
		"stopping early":       {[]games.Turn{flies}, nil, games.GaveUp, metrics.GaveUp, nan},
		"wrongly taken as won": {[]games.Turn{flies}, nil, games.Known, metrics.FalseWin, 0},
		"no labels":            {[]games.Turn{said("Does it fly?", "Yes", "")}, nil, games.GaveUp, metrics.NoOutcome, nan},
	} {
		r := owlGame(c.turns...)
		r.StopKnown, r.Alike, r.Stop = true, c.alike, c.stop
		g := metrics.Score(r, metrics.Standard)
		if got := g.Value(metrics.MeanUnnecessary); g.Outcome != c.outcome || !near(got, c.unnecessary) || !near(g.Value(metrics.QuestionsAfterCertain), got) {
			t.Errorf("%s: %q with %v unnecessary questions", name, g.Outcome, got)
		}
		if c.outcome == metrics.Solved && g.Value(metrics.MeanQuestions) != float64(len(c.turns)) {
			t.Errorf("%s: AQ is %v", name, g.Value(metrics.MeanQuestions))
		}
	}
}

func TestRegretFollowsTheStoppingRule(t *testing.T) {
	n := smallNorms(t, []string{"cat", "dog", "owl", "hen"},
		norms.Feature{Name: "flies", Yes: []string{"owl", "hen"}}, norms.Feature{Name: "hunts", Yes: []string{"cat", "owl"}},
		norms.Feature{Name: "home", Values: map[string][]string{"sofa": {"cat"}, "kennel": {"dog"}, "tree": {"owl"}, "coop": {"hen"}}})
	r := owlGame(said("Does it fly?", "Yes", "nnyy"), stated("tree", "sofa kennel tree coop"))
	r.StopKnown, r.Stop = true, games.Known
	// To ask for the home would have ended the game at once.
	if turns := regretScores(t, n, r)[0].Turns; turns[0].Regret != 1 || turns[0].EIGBest != 2 || turns[1].Regret != 0 {
		t.Errorf("%+v", turns)
	}
}

func single(turn games.Turn, ruledOut ...string) *games.Record {
	r := owlGame(turn)
	r.Target, r.Single, r.Stop, r.RuledOut = "", true, games.Asked, ruledOut
	if ruledOut != nil {
		r.Given = []games.Fact{{Feature: "is_" + ruledOut[0], Value: "no"}}
	}
	return r
}

func TestSingleQuestionsHaveNoOutcomeAndNoLength(t *testing.T) {
	s := summaryOf(t, "once", single(said("Does it fly?", "", "nnyy"), "cat"), single(said("Is it the dog?", "", "")))
	checkValues(t, s, map[metrics.Measure]float64{metrics.FirstEIG: (h(1.0/3) + h(0.25)) / 2, metrics.HSPct: 50})
	for _, m := range []metrics.Measure{metrics.MeanQuestions, metrics.SolvedPct, metrics.MeanUnnecessary, metrics.UnnecessaryPct, metrics.UnclearPct, metrics.ConflictPct, metrics.SpoiledPct} {
		if s.Has(m) || !s.Estimates[m].Missing() {
			t.Errorf("%s is %v", m, s.Estimates[m].Value)
		}
	}
	if len(s.Outcomes)+len(s.QuestionCounts)+s.UnclearAnswers > 0 || s.Units != 2 {
		t.Errorf("outcomes %v, lengths %v, %d unclear, %d units", s.Outcomes, s.QuestionCounts, s.UnclearAnswers, s.Units)
	}
	if by := s.ByRemaining(metrics.MeanEIG); len(by) != 2 || by[0].Remaining != 3 || !near(by[0].Value, h(1.0/3)) || !near(by[1].Value, h(0.25)) {
		t.Errorf("by the candidates left: %+v", by)
	}
}

func TestKindsThatDontMix(t *testing.T) {
	known := owlGame(said("Does it hoot?", "Yes", "nnyn"))
	known.StopKnown, known.Stop = true, games.Known
	for _, r := range []*games.Record{known, single(said("Does it fly?", "", "nnyy")), treeGame(), owlGame(stated("b", "a a b c"))} {
		_, err := metrics.Summarize(t.Context(), newRun(t, games.Manifest{Name: "x"}, r), metrics.Options{Definitions: metrics.Paper})
		if err == nil || !strings.Contains(err.Error(), "which the paper's definitions don't cover") {
			t.Errorf("the paper's definitions on %+v: %v", r, err)
		}
	}
	guessed := lasting(2, 1, "")
	guessed.Game = "other"
	wantWarning(t, summaryOf(t, "both", known, guessed).Warnings, "both mixes different kinds of game")
	c, err := metrics.Compare([]metrics.Summary{summaryOf(t, "a", known), summaryOf(t, "b", guessed)})
	if err != nil {
		t.Fatal(err)
	}
	wantWarning(t, c.Warnings, "games without guesses (a); games that end with a guess (b)")
}
