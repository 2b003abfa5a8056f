package agents

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/search/board"
	"twentyq/internal/search/info"
	"twentyq/internal/search/planner"
	"twentyq/norms"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A world is one kind of game on random norms.
type world struct {
	name  string
	rules *games.Rules
	game  games.Game
}

// worlds returns every kind of game, under both stop rules.
func worlds(t *testing.T, r *rand.Rand, unknown float64) (all []world) {
	t.Helper()
	n, g := randomWorld(t, r, 8, unknown)
	features := make([]norms.Feature, 5)
	for f := range features {
		features[f] = norms.Feature{Name: fmt.Sprint("f", f), Values: map[string][]string{}}
		for i, candidate := range g.Candidates {
			// The first candidates make sure that each answer occurs.
			value := i
			if i >= 2+f%3 {
				value = r.IntN(2 + f%3)
			}
			if i == value || r.Float64() >= unknown {
				features[f].Values[fmt.Sprint(value)] = append(features[f].Values[fmt.Sprint(value)], candidate)
			}
		}
	}
	many, given, categories, c := must(norms.New(g.Candidates, features)), g, g, g.Candidates
	given.Given = []games.Fact{{Feature: "f0", Value: "1"}}
	categories.Hypotheses = [][]string{c[:4], c[4:], c[:2], c[2:4], c[4:6], c[6:], c[1:7], c[:1]}
	for _, known := range []bool{false, true} {
		for _, w := range []world{
			{"yes or no", &games.Rules{Norms: n}, g}, {"many answers", &games.Rules{Norms: many}, g},
			{"given", &games.Rules{Norms: many}, given}, {"categories", &games.Rules{}, categories},
		} {
			w.name, w.rules.StopKnown = fmt.Sprint(w.name, ", stop known ", known), known
			all = append(all, w)
		}
	}
	return all
}

func (w world) bots() map[string]games.Questioner {
	n := w.rules.Norms
	bots := map[string]games.Questioner{
		"optimal": Optimal(n, 1), "random": Random(n, 1), "forgetful": Forgetful(n, 1, 0.3), "planner": Planner(n, 1, nil),
		"greedy": Greedy(n, 1, GreedyOptions{}), "doubting": Greedy(n, 1, GreedyOptions{ProbabilityGain, 0.1}),
	}
	if !w.rules.StopKnown {
		bots["baseline"] = Baseline(1)
	}
	return bots
}

func (w world) goOn(t *testing.T, r *games.Record, q games.Questioner, noise float64) *games.Record {
	t.Helper()
	l := Lookup{Norms: w.rules.Norms, Noise: noise}
	if err := games.Play(t.Context(), r, nil, games.Players{Questioner: q, Answerer: l, Oracle: l.Remembering(), MaxTurns: 200}); err != nil {
		t.Fatalf("%s: %v", w.name, err)
	}
	return r
}

func (w world) playAll(t *testing.T, q games.Questioner, noise float64) (records []*games.Record) {
	t.Helper()
	for _, g := range must(w.rules.Targets(w.game)) {
		records = append(records, w.goOn(t, must(w.rules.Start(g, 1)), q, noise))
	}
	return records
}

// takenUp returns a game with only its first turns, which are inherited.
func takenUp(whole *games.Record, turns int) *games.Record {
	r := *whole
	r.Turns, r.Inherited, r.Stop = slices.Clone(r.Turns[:turns]), turns, ""
	return &r
}

func TestGoingOnFromAnyTurnGivesTheSameGame(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for _, flaws := range []float64{0, 0.15} {
		for _, w := range worlds(t, r, flaws) {
			for name, bot := range w.bots() {
				for _, whole := range w.playAll(t, bot, flaws) {
					if err := whole.Validate(); err != nil || whole.Stop != games.Guessed && whole.Stop != games.Known {
						t.Fatalf("%s, %s, flaws %v: stop %q, error %v", w.name, name, flaws, whole.Stop, err)
					}
					for turns := range min(len(whole.Turns), 8) {
						// A new bot has nothing in its caches.
						if again := w.goOn(t, takenUp(whole, turns), w.bots()[name], flaws); !reflect.DeepEqual(again.Turns, whole.Turns) {
							t.Fatalf("%s, %s, from turn %d:\n%+v\n%+v", w.name, name, turns, again.Turns, whole.Turns)
						}
					}
				}
			}
		}
	}
}

func TestAFreeQuestionMeansWhatItsLabelsSay(t *testing.T) {
	for _, w := range worlds(t, rand.New(rand.NewPCG(7, 7)), 0) {
		for _, whole := range w.playAll(t, w.bots()["greedy"], 0) {
			if len(whole.Turns) < 2 || whole.Turns[0].Question.Kind == games.KindGuess {
				continue
			}
			for name, bot := range w.bots() {
				named, free := takenUp(whole, 1), takenUp(whole, 1)
				free.Turns[0].Question = games.Question{Text: "Would my aunt like it?"}
				view := games.View{Candidates: free.Candidates, Hypotheses: free.Hypotheses, Dialogue: []games.Exchange{{Question: free.Turns[0].Question, Reply: free.Turns[0].Reply}}}
				if _, err := bot.Ask(t.Context(), view); err == nil || !strings.Contains(err.Error(), "has no labels") {
					t.Fatalf("%s, %s, without labels: %v", w.name, name, err)
				}
				w.goOn(t, named, bot, 0)
				// The planner keeps its first plan if it knows the question, and that breaks ties in its own way.
				if w.goOn(t, free, bot, 0); name != "planner" && name != "doubting" && !reflect.DeepEqual(named.Turns[1:], free.Turns[1:]) {
					t.Fatalf("%s, %s:\n%+v\n%+v", w.name, name, named.Turns, free.Turns)
				}
			}
		}
	}
}

func TestADirectGuessNeedsNoLabels(t *testing.T) {
	for reply, want := range map[string]string{"No.": "owl", "Yes.": "cat"} {
		asked := games.Exchange{Question: games.Question{Text: "Is it a cat?"}, Reply: games.Reply{Text: reply}}
		if q, err := Baseline(1).Ask(t.Context(), games.View{Candidates: []string{"cat", "owl"}, Dialogue: []games.Exchange{asked}}); err != nil || q.Guess != want {
			t.Errorf("after %q: %+v, %v", reply, q, err)
		}
	}
}

func TestAnAnswerInWordsRulesNothingOut(t *testing.T) {
	v := games.View{Candidates: []string{"cat", "owl", "hen"}, Dialogue: []games.Exchange{
		{Question: games.Question{Text: "Does it hoot?"}, Reply: games.Reply{Text: "Yes."}, Labels: "nyn"},
		{Question: games.Question{Text: "Is it big?"}, Reply: games.Reply{Text: "Like a shoe box.", Verdict: games.InWords}, Labels: "nnn"},
		{Question: games.Question{Text: "What does it eat?"}, Reply: games.Reply{Text: "Mice.", Verdict: games.InWords}},
	}}
	if q, err := Forgetful(nil, 1, 0).Ask(t.Context(), v); err != nil || !reflect.DeepEqual(q.Kept, []string{"owl"}) {
		t.Errorf("%+v, %v", q, err)
	}
}

func (w world) board(r *games.Record) *board.Board {
	return board.NewIndex(w.rules.Norms).Board(board.Game{Candidates: r.Candidates, Hypotheses: r.Hypotheses, Priors: r.Priors, RuledOut: r.RuledOut, StopKnown: r.StopKnown})
}

func TestPlannerPlaysThePlanOfEveryKindOfGame(t *testing.T) {
	for seed := range uint64(5) {
		for _, w := range worlds(t, rand.New(rand.NewPCG(seed, 8)), 0) {
			records := w.playAll(t, w.bots()["planner"], 0)
			var questions, mass float64
			for _, r := range records {
				prior := r.Priors[r.TargetHypothesis()]
				questions, mass = questions+prior*float64(len(r.Turns)), mass+prior
			}
			b := w.board(records[0])
			plan := must(planner.FromLabels(b.Size(), board.Labels(b.Features), b.Priors, planner.StopRule(b.StopKnown))).Plan(t.Context(), b.Start, planner.Limits{})
			if math.Abs(questions/mass-plan.Expected) > 1e-9 {
				t.Errorf("%s: played %v questions, want %v", w.name, questions/mass, plan.Expected)
			}
		}
	}
}

// hear is Bayes' rule for an answer that is any of the wrong ones with probability noise.
// The sum of the result is the answer's probability.
func hear(belief []float64, f board.Feature, answers []string, answer string, noise float64) []float64 {
	after := slices.Clone(belief)
	for h := range after {
		if f.Answer(h) == answer {
			after[h] *= (1 - noise) / sum(belief)
		} else {
			after[h] *= noise / float64(len(answers)-1) / sum(belief)
		}
	}
	return after
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

func TestGreedyWeighsManyAnswersAsBayesDoes(t *testing.T) {
	answersTo := func(f board.Feature) []string {
		if f.Answers != nil {
			return f.Answers
		}
		return []string{"yes", "no", "some"}[:min(3, 1+max(1, len(f.Among)))]
	}
	for _, o := range []GreedyOptions{{EIG, 0}, {EIG, 0.2}, {ProbabilityGain, 0.2}} {
		value := func(belief []float64, f board.Feature) (value float64) {
			for _, answer := range answersTo(f) {
				if after := hear(belief, f, answersTo(f), answer, o.Noise); o.Utility == EIG {
					value -= sum(after) * info.Entropy(after)
				} else {
					value += slices.Max(after)
				}
			}
			return value
		}
		for _, w := range worlds(t, rand.New(rand.NewPCG(9, 9)), 0)[4:] {
			for _, r := range w.playAll(t, Greedy(w.rules.Norms, 1, o), o.Noise) {
				b, belief := w.board(r), make([]float64, len(r.Priors))
				for _, h := range b.Start {
					belief[h] = r.Priors[h]
				}
				for _, turn := range r.Turns[:min(len(r.Turns), mostRepeats)] {
					asked := b.Features[slices.IndexFunc(b.Features, func(f board.Feature) bool {
						return f.Name == turn.Question.Feature && slices.Equal(f.Among, turn.Question.Among)
					})]
					for _, f := range b.Features {
						if value(belief, f) > value(belief, asked)+1e-9 {
							t.Fatalf("%s, %+v: asked %+v, not %+v", w.name, o, asked, f)
						}
					}
					answer := turn.Reply.Value
					if answer == "" {
						answer = string(turn.Reply.Verdict)
					}
					belief = hear(belief, asked, answersTo(asked), answer, o.Noise)
				}
			}
		}
	}
}

func TestOptimalWithoutGuessesAsksOnlyFeatures(t *testing.T) {
	n, g := binaryWorld(t, 4)
	rules, l := &games.Rules{Norms: n, StopKnown: true}, Lookup{Norms: n}
	for _, g := range must(rules.Targets(g)) {
		r := must(rules.Start(g, 1))
		err := games.Play(t.Context(), r, g.Tree, games.Players{Questioner: Optimal(n, 1), Answerer: l, Oracle: l})
		if err != nil || len(r.Turns) != 4 || slices.ContainsFunc(r.Turns, func(t games.Turn) bool { return t.Question.Feature == "" }) {
			t.Fatalf("%+v, %v", r.Turns, err)
		}
	}
}

func TestNoiseGivesEachWrongAnswerEqually(t *testing.T) {
	n := must(norms.New([]string{"a", "b", "c"}, []norms.Feature{{Name: "legs", Values: map[string][]string{"2": {"a"}, "4": {"b"}, "6": {"c"}}}}))
	for _, c := range []struct {
		query games.Query
		want  map[string]float64
	}{
		{games.Query{Target: "a", Question: featureQuestion(n, "legs")}, map[string]float64{"stated2": 0.7, "stated4": 0.15, "stated6": 0.15}},
		{games.Query{Category: []string{"a"}, Question: games.Question{Among: []string{"a", "b"}}}, map[string]float64{"some": 0.7, "yes": 0.15, "no": 0.15}},
		{games.Query{Category: []string{"a"}, Question: games.Question{Among: []string{"b"}}}, map[string]float64{"no": 0.7, "yes": 0.3}},
	} {
		const trials = 3000
		counts := map[string]int{}
		for c.query.Key.Repeat = range trials {
			reply := must(Lookup{Norms: n, Noise: 0.3}.Answer(t.Context(), c.query))
			counts[string(reply.Verdict)+reply.Value]++
		}
		for answer, count := range counts {
			if !near(count, trials, c.want[answer]) {
				t.Errorf("%+v: %v", c.query.Question, counts)
			}
		}
	}
}
