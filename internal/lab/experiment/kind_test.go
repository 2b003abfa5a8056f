package experiment

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"twentyq/agents"
	"twentyq/games"
	"twentyq/internal/menu"
	"twentyq/internal/testkit/llmtest"
	"twentyq/norms"
)

// kindDesign has one scored game, which is the practice game of its kind.
func kindDesign(t *testing.T, k Kind, stopKnown, single bool) Design {
	model := Design{Scored: must(Shapes(&Design{}))}
	if g := &model.Scored.Games[0]; k.Categories {
		g.Hypotheses = [][]string{nil}
	}
	if k.Given {
		model.Scored.Games[0].Given = []games.Fact{{}}
	}
	if k.ManyAnswers {
		model.Scored.Norms = must(norms.New([]string{"a"}, []norms.Feature{{Name: "legs", Values: map[string][]string{"3": {"a"}}}}))
	}
	return Design{Dir: t.TempDir(), Interface: "test", Scored: must(Shapes(&model)), CrossOut: Off, MaxTurns: 3, StopKnown: stopKnown, Single: single}
}

// A script asks the questions of a menu in order.
type script []games.Question

func (s script) Ask(_ context.Context, v games.View) (games.Question, error) {
	return s[len(v.Dialogue)], nil
}

// A person who asks the menu's questions leaves the record that games.Play makes of them,
// even if the server restarts at every turn.
func TestEveryKindIsRecordedAsInPlay(t *testing.T) {
	for _, k := range []Kind{{}, {Given: true}, {ManyAnswers: true}, {ManyAnswers: true, Given: true}, {Categories: true}, {Categories: true, Given: true}} {
		for _, end := range []struct{ stopKnown, single bool }{{}, {stopKnown: true}, {single: true}} {
			d := kindDesign(t, k, end.stopKnown, end.single)
			if d.Kind() != k {
				t.Fatalf("the practice game of %+v is %+v", k, d.Kind())
			}
			for turn, over := 1, false; !over; turn++ {
				e := open(t, d)
				p, _ := start(t, e, "a")
				v := must(p.Ask(t.Context(), Move{Round: 1, Turn: turn, Menu: new(turn - 1)}))
				if over = v.Stage == Over; end.single && (v.Board.End.Cards != nil || v.Board.Turns[0].Verdict != "") {
					t.Errorf("%+v: a single question shows %+v", k, v.Board)
				}
				must(0, e.Close())
			}
			g, lookup := d.Scored.Games[0], agents.Lookup{Norms: d.Scored.Norms}
			want := must(d.rulesOf(d.Scored).Start(g, 1))
			questions := menu.NewSource(d.Scored.Norms).For(games.View{Candidates: g.Candidates, Hypotheses: g.Hypotheses}).Questions
			must(0, games.Play(t.Context(), want, nil, games.Players{Questioner: script(questions), Answerer: lookup, Oracle: lookup, MaxTurns: 3}))
			want.Participant, want.Trial = "p001", 1
			if got := records(d.Dir)[0]; !reflect.DeepEqual(got, want) {
				t.Errorf("%+v %+v:\n got %+v\nwant %+v", k, end, got, want)
			}
		}
	}
}

func TestClosingKeepsWhatWasGiven(t *testing.T) {
	d := kindDesign(t, Kind{Given: true}, true, false)
	e := open(t, d)
	p, _ := start(t, e, "a")
	if _, err := p.Ask(t.Context(), Move{Round: 1, Turn: 1, Guess: new(0)}); !errors.Is(err, errNoSuchMove) {
		t.Errorf("a guess in a game without guesses: %v", err)
	}
	must(0, e.Close())
	must(CloseSessions(d.Dir))
	if r := records(d.Dir)[0]; r.Stop != games.GaveUp || !r.StopKnown || !slices.Equal(r.RuledOut, []string{"red_circle"}) {
		t.Errorf("recorded %+v", r)
	}
}

func TestAQuestionForAPlayedTurnIsRefusedUnlessItIsARepeat(t *testing.T) {
	p, _ := start(t, open(t, design(t, 1)), "a")
	for i, want := range []error{nil, nil, errMovedOn} {
		if v, err := p.Ask(t.Context(), Move{Round: 1, Turn: 1, Menu: new(i / 2)}); !errors.Is(err, want) || len(v.Board.Turns) != 1 {
			t.Errorf("request %d: %v, with %d turns", i+1, err, len(v.Board.Turns))
		}
	}
}

func TestALateReplyAnswersTheQuestionWhenItIsAskedAgain(t *testing.T) {
	release := make(chan struct{})
	model := llmtest.New(t, func(llmtest.Request) llmtest.Response { <-release; return llmtest.Say("No.") })
	d := typedDesign(t, model)
	d.AnswerTimeout = 50 * time.Millisecond
	p, _ := start(t, open(t, d), "a")
	m := Move{Round: 1, Turn: 1, Text: "Is it big?"}
	for model.Count() == 0 {
		if v, err := p.Ask(t.Context(), m); !errors.Is(err, ErrNoAnswer) || v.Board.Waiting != m.Text {
			t.Fatalf("%v, with %+v", err, v.Board)
		}
	}
	close(release)
	p.e.design.AnswerTimeout = 0
	if v := must(p.Ask(t.Context(), m)); len(v.Board.Turns) != 1 || model.Count() != 1 {
		t.Errorf("%d turns after %d calls", len(v.Board.Turns), model.Count())
	}
}
