package games

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"twentyq/internal/search/board"
	"twentyq/norms"
)

// A boardPlayer asks its questions in order, and answers and labels from the norms.
type boardPlayer struct {
	norms     *norms.Norms
	questions []Question
	views     []View
	queries   []Query
}

func asking(n *norms.Norms, features ...string) *boardPlayer {
	p := &boardPlayer{norms: n}
	for _, feature := range features {
		p.questions = append(p.questions, Question{Text: feature + "?", Kind: KindFeature, Feature: feature})
	}
	return p
}

func (p *boardPlayer) players(maxTurns int) Players {
	return Players{Questioner: p, Answerer: p, Oracle: p, MaxTurns: maxTurns}
}

func (p *boardPlayer) Ask(_ context.Context, v View) (Question, error) {
	if p.views = append(p.views, v); len(v.Dialogue) >= len(p.questions) {
		return Question{}, ErrGaveUp
	}
	return p.questions[len(v.Dialogue)], nil
}

func (p *boardPlayer) Answer(_ context.Context, q Query) (Reply, error) {
	if p.queries = append(p.queries, q); q.Category != nil {
		return Reply{Verdict: Verdict(board.AnswerAbout(q.Question.Among, q.Category))}, nil
	}
	switch value := p.norms.Value(q.Target, q.Question.Feature); {
	case value == "":
		return Reply{Verdict: Unclear}, nil
	case p.norms.YesOrNo(q.Question.Feature):
		return Reply{Verdict: Verdict(value)}, nil
	default:
		return Reply{Verdict: Stated, Value: value}, nil
	}
}

func (p *boardPlayer) Label(_ context.Context, candidates []string, q Question) (labels Labels, err error) {
	for _, candidate := range candidates {
		labels += Labels(p.norms.Label(candidate, q.Feature))
	}
	return labels, nil
}

func (p *boardPlayer) Values(_ context.Context, candidates []string, q Question) (values []string, err error) {
	for i := 0; i < len(candidates) && !p.norms.YesOrNo(q.Feature); i++ {
		values = append(values, p.norms.Value(candidates[i], q.Feature))
	}
	return values, nil
}

var faces = Game{ID: "1", Candidates: []string{"ann", "bob", "cy", "di", "eve"}, Target: "bob"}

// facesBoard has no feature that tells di from eve.
func facesBoard(t *testing.T) *norms.Norms {
	t.Helper()
	n, err := norms.New(faces.Candidates, []norms.Feature{
		{Name: "hair", Values: map[string][]string{"black": {"ann", "bob"}, "red": {"cy"}, "brown": {"di", "eve"}}},
		{Name: "hat", Yes: []string{"ann", "cy"}},
	})
	noError(t, err)
	return n
}

func playBy(t *testing.T, rules *Rules, g Game, p Players) *Record {
	t.Helper()
	r, err := rules.Start(g, 1)
	noError(t, err)
	noError(t, Play(t.Context(), r, g.Tree, p))
	noError(t, r.Validate())
	return r
}

// randomBoard has features with two, three and four answers. A share of its cells is unknown.
func randomBoard(t *testing.T, random *rand.Rand, items, features int, unknown float64) *norms.Norms {
	t.Helper()
	var names []string
	for i := range items {
		names = append(names, fmt.Sprintf("%c%cx", 'a'+i/26, 'a'+i%26))
	}
	all := make([]norms.Feature, features)
	for i := range all {
		f := &all[i]
		if f.Name = "f" + strconv.Itoa(i); i%3 > 0 {
			f.Values = map[string][]string{}
		}
		for _, name := range names {
			switch value := random.IntN(2 + i%3); {
			case random.Float64() < unknown:
				f.Unknown = append(f.Unknown, name)
			case f.Values != nil:
				f.Values[strconv.Itoa(value)] = append(f.Values[strconv.Itoa(value)], name)
			case value == 1:
				f.Yes = append(f.Yes, name)
			}
		}
	}
	n, err := norms.New(names, all)
	noError(t, err)
	return n
}

// The truth is found by asking everything: a game must stop at the first turn after which
// the remaining questions rule out nobody.
func TestAGameStopsOnceNoQuestionCanNarrowTheRest(t *testing.T) {
	random, lengths := rand.New(rand.NewPCG(1, 1)), map[int]bool{}
	for range 300 {
		n := randomBoard(t, random, 2+random.IntN(12), 5, 0.15)
		g := Game{ID: "1", Candidates: n.Concepts()}.WithTarget(0)
		features, given := n.Features(), 0
		if value := n.Value(g.Target, "f0"); value != "" && random.IntN(2) == 0 {
			g.Given, given = []Fact{{"f0", value}}, 1
		}
		left := func(asked int) int {
			return len(slices.DeleteFunc(n.Concepts(), func(c string) bool {
				return slices.ContainsFunc(features[:asked], func(f string) bool {
					own, target := n.Value(c, f), n.Value(g.Target, f)
					return own != "" && target != "" && own != target
				})
			}))
		}
		want := 0
		for left(given+want) > left(len(features)) {
			want++
		}
		r := playBy(t, &Rules{Norms: n, StopKnown: true}, g, asking(n, features[given:]...).players(0))
		if lengths[want] = true; r.Stop != Known || len(r.Turns) != want || len(r.Alike) != left(len(features))-1 {
			t.Fatalf("got %+v, want it known after %d turns", r, want)
		}
	}
	if len(lengths) != 6 {
		t.Errorf("only the lengths %v were tried", lengths)
	}
}

func TestManyAnswersAreRecordedAsValues(t *testing.T) {
	n := facesBoard(t)
	r := playBy(t, &Rules{}, faces, asking(n, "hair", "hat").players(2))
	hair, hat := r.Turns[0], r.Turns[1]
	if hair.Reply.Value != "black" || hair.Labels != "" || !slices.Equal(hair.Values, []string{"black", "black", "red", "brown", "brown"}) ||
		hat.Labels != "ynynn" || hat.Values != nil || r.Stop != OutOfTurns {
		t.Errorf("got %+v", r)
	}
}

func TestFreeQuestionsEndAGameWithoutGuessesOnlyByTheirLabels(t *testing.T) {
	// The script's oracle leaves the hen unknown, so only the question about it removes it.
	s := &script{lines: []string{"Does it fly?", "Yes! That's correct.", "Is it a hen?", "No."}, failure: ErrGaveUp}
	g := Game{ID: "1", Candidates: []string{"cat", "owl", "hen"}, Target: "owl"}
	r := playBy(t, &Rules{StopKnown: true}, g, Players{Questioner: s, Answerer: s, Oracle: s, MaxTurns: 2})
	if r.Stop != Known || len(r.Turns) != 2 || s.labelled.Load() != 1 {
		t.Errorf("got %+v after %d calls of the oracle", r, s.labelled.Load())
	}
	r, _ = (&Rules{StopKnown: true}).Start(g, 1)
	inputError(t, Play(t.Context(), r, nil, Players{Questioner: s, Answerer: s}), "give it an oracle")
	guesser := &boardPlayer{questions: []Question{{Kind: KindGuess, Guess: "owl"}}}
	inputError(t, Play(t.Context(), r, nil, guesser.players(0)), "has no guesses")

	free, err := (&Rules{Norms: facesBoard(t), StopKnown: true, FreeQuestions: true}).Start(faces.WithTarget(3), 1)
	if err != nil || free.Alike != nil {
		t.Errorf("free questions can tell di from eve, but got %+v, %v", free, err)
	}
}

func TestWhatIsGivenIsComparedWithTheNorms(t *testing.T) {
	n := facesBoard(t)
	given := func(written string) Game {
		g := faces
		var err error
		g.Given, err = ParseGiven(written)
		noError(t, err)
		return g
	}
	p := asking(n, "hat")
	r := playBy(t, &Rules{Norms: n}, given(" HAIR = Black "), p.players(1))
	if FormatGiven(r.Given) != "hair=black" || !slices.Equal(p.views[0].RuledOut, []string{"cy", "di", "eve"}) {
		t.Errorf("got %+v", r)
	}
	all, err := (&Rules{Norms: n}).Targets(given("hat=1"))
	if err != nil || len(all) != 2 || all[0].Target != "ann" || all[1].Target != "cy" {
		t.Errorf("the targets with a hat are %+v, %v", all, err)
	}
	for written, want := range map[string]string{
		"hiar=black":             `the nearest is "hair"`,
		"hair=green":             `no answer "green"; it has "black"`,
		"hair=red":               `the answer of the target "bob" is "black"`,
		"hair=black; Hair=black": "given twice",
	} {
		_, err := (&Rules{Norms: n}).Start(given(written), 1)
		inputError(t, err, want)
	}
	_, err = (&Rules{Norms: n}).Targets(given("hair=brown, hat=yes"))
	inputError(t, err, "nothing fits what is given (hair=brown; hat=yes)")
	_, err = new(Rules).Start(given("hat=no"), 1)
	inputError(t, err, "only norms can say")
	inputError(t, Play(t.Context(), given("hat=no").Start(1), nil, p.players(1)), "started without the norms")
}

func TestASingleQuestionIsLabelledAndNotAnswered(t *testing.T) {
	n, g := facesBoard(t), faces
	g.Target = ""
	p := asking(n, "hat", "hair")
	r := playBy(t, &Rules{Single: true}, g, p.players(0))
	if r.Stop != Asked || len(r.Turns) != 1 || r.Turns[0].Labels != "ynynn" || r.Turns[0].Reply != (Reply{}) || p.queries != nil {
		t.Errorf("got %+v", r)
	}
	_, err := new(Rules).Start(g, 1)
	inputError(t, err, "no target")
}

type labelReader struct{ *boardPlayer }

func (labelReader) ReadsLabels() {}

func TestInheritedTurns(t *testing.T) {
	n := facesBoard(t)
	hat, guess := asking(n, "hat").questions[0], Question{Kind: KindGuess, Guess: "bob"}
	for _, c := range []struct {
		rules              *Rules
		next               Question
		position, maxTurns int
		want               Stop
		turns, answered    int
	}{
		{&Rules{}, hat, 0, 2, OutOfTurns, 2, 1},
		{&Rules{}, hat, 0, 1, OutOfTurns, 1, 0},
		{&Rules{}, hat, 2, 1, Asked, 2, 1},
		{&Rules{Single: true}, guess, 2, 0, Asked, 2, 0},
		{&Rules{StopKnown: true}, hat, 2, 0, Known, 2, 1},
	} {
		p, lister := asking(n, "hair"), new(script)
		p.questions = append(p.questions, c.next)
		r, err := c.rules.Start(faces, 1)
		noError(t, err)
		r.Turns, r.Inherited, r.Position = []Turn{{Question: p.questions[0], Reply: Reply{Verdict: Stated, Value: "black"}}}, 1, c.position
		noError(t, Play(t.Context(), r, nil, Players{labelReader{p}, p, p, lister, c.maxTurns}))
		noError(t, r.Validate())
		if r.Stop != c.want || len(r.Turns) != c.turns || len(p.queries) != c.answered || !r.Turns[0].Labelled() || !r.Turns[c.turns-1].Labelled() || lister.listed.Load() != 0 {
			t.Errorf("%+v: got %+v", c, r)
		}
		if c.answered > 0 && (p.views[0].Dialogue[0].Values == nil || p.queries[0].Dialogue[0].Values != nil) {
			t.Errorf("%+v: only the questioner may get inherited labels", c)
		}
	}
}

func TestACategoryIsWonOnlyByAGuess(t *testing.T) {
	n, g := facesBoard(t), faces
	g.Hypotheses = [][]string{{"ann", "bob"}, {"ann", "bob", "cy"}, {"di", "eve"}}
	g = g.WithTarget(1)
	about := func(names ...string) Question { return Question{Kind: KindFeature, Among: names} }
	view := g.Start(1).view(nil, nil)
	p := &boardPlayer{norms: n, questions: []Question{
		{Text: "Is it Bob?"}, about("cy", "di"), about("di", "eve"), about("ann", "bob", "cy"), {Kind: KindFeature, Feature: "hat"},
		view.GuessCategory(0), {Kind: KindGuess, Among: []string{"cy", "ann", "bob"}},
	}}
	r := playBy(t, &Rules{}, g, p.players(0))
	var got []string
	for _, turn := range r.Turns {
		got = append(got, string(turn.Labels)+" "+string(turn.Reply.Verdict))
	}
	want := []string{"nynnn yes", "nnyyn some", "nnnyy no", "yyynn yes", "ynynn yes", "yynnn no", "yyynn yes"}
	if r.Stop != Guessed || !slices.Equal(got, want) || len(p.queries) != 5 {
		t.Errorf("stopped as %q after %q", r.Stop, got)
	}
	if known := playBy(t, &Rules{StopKnown: true}, g, p.players(0)); known.Stop != Known || len(known.Turns) != 2 {
		t.Errorf("without guesses, got %+v", known)
	}
	inputError(t, Play(t.Context(), g.Start(1), nil, asking(n, "hair").players(0)), "can't be asked about a category")

	other := g
	other.Hypotheses = [][]string{{"eve", "di"}, {"bob", "ann"}, {"ann", "bob", "cy"}}
	if r.Set() != other.Start(1).Set() || r.Set() == faces.Start(1).Set() {
		t.Error("a set's name must depend on its hypotheses, and not on their order")
	}
}
