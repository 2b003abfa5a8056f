package experiment

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/runfile"
	"twentyq/metrics"
)

func withExperimenter(t *testing.T) Design {
	d := design(t, 1)
	d.Experimenter, d.InOrder, d.Questionnaire = true, true, []Item{{Column: "age", Question: "Age", Optional: true}}
	return d
}

func enrol(t *testing.T, e *Experiment) (*Participant, View) {
	p := must(e.Enrol(t.Context(), "child", "k", map[string]string{"age": "5"}))
	return p, must(p.Next(t.Context(), 0))
}

// ticks says yes to the cards whose names have this word.
func ticks(v View, word string) (all []string) {
	for _, c := range v.Board.Cards {
		all = append(all, map[bool]string{true: "yes", false: "no"}[strings.Contains(c.Name, word)])
	}
	return all
}

func TestUndoingAndTickingChangeTheRecords(t *testing.T) {
	d, ctx := withExperimenter(t), t.Context()
	e := open(t, d)
	p, v := enrol(t, e)
	must(p.Mark(ctx, 1, []int{card(v, "yellow triangle")}))
	must(0, p.Enter(ctx, Entry{Move: Move{Round: 1, Turn: 1, Text: "Like the sky?"}, Verdict: games.No}))
	must(p.Ask(ctx, Move{Round: 1, Turn: 2, Guess: new(card(v, "red circle"))}))
	must(p.Next(ctx, 1))
	steps := p.steps
	for _, at := range []int{steps, steps, steps + 1} { // the first undo is sent twice
		must(0, p.Undo(ctx, at))
	}
	if now := must(p.View(ctx)); now.Stage != Playing || len(now.Board.Turns) != 1 || records(d.Dir) != nil {
		t.Fatalf("after undoing the end and the guess: %+v, and recorded %+v", now.Board, records(d.Dir))
	}
	must(p.GiveUp(ctx, 1))
	must(p.Next(ctx, 1))
	before := must(os.ReadFile(filepath.Join(d.Dir, runfile.Records)))
	must(0, p.Tick(ctx, Entry{Move: Move{Round: 1, Turn: 1, Text: "Like the sky?"}, Ticks: ticks(v, "blue")}))
	must(0, p.Correct(ctx, map[string]string{"age": "6"}))
	all := records(d.Dir)
	if r := all[0]; len(all) != 1 || r.Stop != games.GaveUp || len(r.Turns) != 1 || r.Turns[0].Labels != "nyyn" || len(r.Turns[0].Question.Kept) != 3 || r.Columns["age"] != "6" {
		t.Errorf("recorded %+v", r)
	}
	if log := string(must(os.ReadFile(filepath.Join(d.Dir, runfile.Turns)))); strings.Count(log, `"undone"`) != 2 || !strings.Contains(log, `"stop":"guessed"`) {
		t.Errorf("the log lacks the undoing, or what was undone:\n%s", log)
	}
	// A crash after the log was written leaves an outdated record.
	must(0, errors.Join(e.Close(), os.WriteFile(filepath.Join(d.Dir, runfile.Records), before, 0o644)))
	if e = open(t, d); !reflect.DeepEqual(records(d.Dir), all) || e.Seated().Name() != "p001" {
		t.Errorf("after a restart: %+v", records(d.Dir))
	}
}

func TestWithAnExperimenterNoViewDependsOnTheTarget(t *testing.T) {
	var first []View
	for target := range 4 {
		d, ctx := withExperimenter(t), t.Context()
		d.Scored.Games[0].Target = d.Scored.Games[0].Candidates[target]
		p, v := enrol(t, open(t, d))
		must(0, p.Enter(ctx, Entry{Move: Move{Round: 1, Turn: 1, Text: "note: " + d.Scored.Games[0].Target + " or not"}, Verdict: games.Unclear}))
		views := []View{v, must(p.View(ctx)), must(p.GiveUp(ctx, 1))}
		if first == nil {
			first = views
		}
		if !reflect.DeepEqual(views, first) {
			t.Errorf("target %d shows %+v", target, views[2].Board)
		}
	}
}

func TestEntriesThatCantBeScoredAreRefused(t *testing.T) {
	d := withExperimenter(t)
	d.StopKnown = true
	p, v := enrol(t, open(t, d))
	asked := Move{Round: 1, Turn: 1, Text: "Like a tomato?"}
	for _, c := range []struct {
		Entry
		want error
	}{
		{Entry{Move: asked, Verdict: games.Yes}, errNeedsTicks}, {Entry{Move: asked, Verdict: games.Some}, errNoSuchMove},
		{Entry{Move: asked, Verdict: games.Stated, Value: "red"}, errNoSuchMove}, {Entry{Move: asked, Verdict: games.Yes, Ticks: []string{"yes"}}, errNoSuchMove},
		{Entry{Move: Move{Round: 1, Turn: 1, Guess: new(0)}}, errNoSuchMove}, {Entry{Move: asked, Verdict: games.Yes, Ticks: ticks(v, "red")}, nil},
	} {
		if err := p.Enter(t.Context(), c.Entry); !errors.Is(err, c.want) {
			t.Errorf("%+v: %v", c.Entry, err)
		}
	}
	if all := records(d.Dir); len(all) != 1 || all[0].Stop != games.Known {
		t.Errorf("recorded %+v", all)
	}
}

func TestTheDeskSaysWhenTicksMoveTheEndOfAGame(t *testing.T) {
	d, ctx := withExperimenter(t), t.Context()
	d.StopKnown, d.Scored.Games[0].Target = true, d.Scored.Games[0].Candidates[0] // the red circle
	e := open(t, d)
	p, v := enrol(t, e)
	for i, c := range []struct {
		act   func(context.Context, Entry) error
		turn  int
		word  string
		moved bool
		// score is the outcome of the recorded game, and how many of its questions came after the target was known.
		score string
	}{
		{p.Enter, 1, "circle", false, ""}, {p.Tick, 1, "red", true, ""}, {p.Tick, 1, "circle", false, ""},
		{p.Enter, 2, "red", false, "solved 0"}, {p.Tick, 2, "circle", true, "false_win 0"}, {p.Tick, 2, "red", false, "solved 0"}, {p.Tick, 1, "red", true, "solved 1"},
	} {
		asked := Move{Round: 1, Turn: c.turn, Text: []string{"Like a wheel?", "Like a tomato?"}[c.turn-1]}
		must(0, c.act(ctx, Entry{Move: asked, Verdict: games.Yes, Ticks: ticks(v, c.word)}))
		if moved := e.Desk(ctx, "").Session.Games[0].EndMoved; moved != c.moved {
			t.Errorf("after step %d, moved is %v", i+1, moved)
		}
		score := ""
		for _, r := range records(d.Dir) {
			g := metrics.Score(r, metrics.Standard)
			score = fmt.Sprint(g.Outcome, " ", len(slices.DeleteFunc(g.Turns, func(t metrics.TurnScore) bool { return !t.Settled })))
		}
		warnings := strings.Join(must(ReadStatus(d.Dir)).Warnings(), "")
		if score != c.score || strings.Contains(warnings, "1 game (p001/") != (c.moved && score != "") {
			t.Errorf("after step %d, the score is %q, with the warnings %q", i+1, score, warnings)
		}
	}
}

func TestUndoTakesBackCallingATypedQuestionAGuess(t *testing.T) {
	d, ctx := withExperimenter(t), t.Context()
	d.NoList, d.Typed, d.CrossOut = true, true, Off
	p, _ := enrol(t, open(t, d))
	asked := Move{Round: 1, Turn: 1, Text: "Would it roll?"}
	must(p.Ask(ctx, asked))
	must(0, p.Enter(ctx, Entry{Move: asked, Verdict: games.No, IsGuess: true}))
	must(0, p.Undo(ctx, p.steps))
	must(0, p.Enter(ctx, Entry{Move: asked, Verdict: games.Yes}))
	if r := p.current(); r.stop != "" || r.turns[0].Question.Kind != "" {
		t.Errorf("a yes to a question gave %q after %+v", r.stop, r.turns)
	}
}

func TestAnAccentKeepsAQuestionInItsPlace(t *testing.T) {
	questions := []games.Question{{Text: "Vola?"}, {Text: "È rosso?"}, {Text: "Ha le ali?"}, {Text: "Canta?"}}
	if slices.SortFunc(questions, alphabetical); questions[1].Text != "È rosso?" {
		t.Errorf("sorted as %+v", questions)
	}
}
