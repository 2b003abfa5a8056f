package experiment

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twentyq/internal/fault"
	"twentyq/internal/runfile"
)

// halfPlayed returns a stopped run and its log. Of its participants, the first
// is in the last game, the second in the practice game, and the third has only joined.
func halfPlayed(t testing.TB) (Design, string) {
	d := design(t, 2)
	d.Practice, d.InOrder = must(Shapes(&Design{})), true
	e, ctx := must(Open(d)), t.Context()
	first, second := must(e.Join("a", "a")), must(e.Join("b", "b"))
	must(e.Join("c", "c"))
	must(0, e.Decline("d"))
	must(second.Next(ctx, 0))
	for round := 1; round <= 3; round++ {
		must(first.Next(ctx, round-1))
		must(first.Ask(ctx, Move{Round: round, Turn: 1, Text: "Is it red?", Crossed: []int{1}}))
		if round < 3 {
			must(first.Ask(ctx, Move{Round: round, Turn: 2, Text: []string{"blue square", "red circle"}[round-1]}))
		}
	}
	must(0, e.Close())
	return d, string(must(os.ReadFile(filepath.Join(d.Dir, runfile.Turns))))
}

// withLog returns the design of a copy of a run, with another log and no game recorded yet.
func withLog(t *testing.T, d Design, log string) Design {
	from := os.DirFS(d.Dir)
	d.Dir = t.TempDir()
	must(0, os.CopyFS(d.Dir, from))
	must(0, errors.Join(os.WriteFile(filepath.Join(d.Dir, runfile.Turns), []byte(log), 0o644), os.Truncate(filepath.Join(d.Dir, "games.jsonl"), 0)))
	return d
}

// damagedLogs returns logs that are well formed, but that no server wrote.
func damagedLogs(log string) map[string]string {
	last := func(old, with string) string {
		i := strings.LastIndex(log, old)
		return log[:i] + with + log[i+len(old):]
	}
	const open = `"participant":"p001","round":3,"game":"2","turn":2`
	return map[string]string{
		"a pseudonym out of turn":  last(`"p003"`, `"p007"`),
		"an unknown game":          last(`"games":["1","2"]`, `"games":["1","9"]`),
		"an unknown practice game": last(`"practice_games":["shapes"]`, `"practice_games":["colours"]`),
		"a game dealt twice":       last(`"games":["1","2"]`, `"games":["1","1"]`),
		"a turn of another game":   last(`"game":"2"`, `"game":"1"`),
		"a card of another game":   last(`"cards":["`, `"cards":["big_`),
		"no cards":                 last(`"cards"`, `"cart"`),
		"too few labels":           last(`"labels":"y`, `"labels":"`),
		"an unknown ending":        last(`"stop":"guessed"`, `"stop":"won"`),
		"a model asked in a menu":  log + `{"event":"asked",` + open + `,"q":{"question":"Is it red?"}}` + "\n",
		"a game after the closing": log + `{"event":"closed","participant":"p003"}` + "\n" + strings.ReplaceAll(strings.SplitAfter(log, "\n")[4], "p002", "p003"),
	}
}

func TestADamagedLogIsRefused(t *testing.T) {
	d, log := halfPlayed(t)
	open(t, withLog(t, d, log))
	for name, damaged := range damagedLogs(log) {
		e, err := Open(withLog(t, d, damaged))
		if err == nil {
			e.Close()
		}
		if !fault.IsInput(err) || !strings.Contains(err.Error(), runfile.Turns) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// FuzzEvents puts the lines of an experimenter's log in any order, which is far cheaper than
// FuzzLog. A line is refused, or leaves a state from which everything can be undone.
func FuzzEvents(f *testing.F) {
	var events []event
	var inOrder []byte
	for line := range strings.Lines(string(must(os.ReadFile("../../../cmd/twentyq/testdata/format2/children/turns.jsonl")))) {
		var e event
		must(0, json.Unmarshal([]byte(line), &e))
		events, inOrder = append(events, e), append(inOrder, byte(len(events)))
	}
	f.Add(inOrder)
	f.Fuzz(func(t *testing.T, order []byte) {
		h := &history{byName: map[string]*progress{}, declined: map[string]bool{}}
		for _, i := range order {
			_ = h.apply(events[int(i)%len(events)]) // a refused line changes no participant
		}
		for _, p := range h.people {
			for steps := 0; p.lastEntry() != "" && steps < len(order); steps++ {
				p.undo()
			}
			for _, r := range p.rounds {
				if p.begun != 0 || len(r.turns) > 0 || r.stop != "" || r.waiting != nil {
					t.Fatalf("%s still has %+v", p.name, r)
				}
			}
		}
	})
}

// FuzzLog checks that a log is either refused as bad input, or lets everyone
// play on to a run that opens again and has each game that the log has ended.
func FuzzLog(f *testing.F) {
	base, log := halfPlayed(f)
	f.Add(log)
	f.Add(log + `{"event":"closed","participant":"p001"}` + "\n" + `{"event":"gave_up","parti`)
	for _, damaged := range damagedLogs(log) {
		f.Add(damaged)
	}
	f.Fuzz(func(t *testing.T, log string) {
		d, ctx := withLog(t, base, log), t.Context()
		e, err := Open(d)
		if fault.IsInput(err) {
			return
		}
		defer must(e, err).Close()
		ended := 0
		for _, key := range []string{"a", "b", "c", "new"} {
			p := must(e.Join(key, key))
			for v := must(p.View(ctx)); v.Stage != Finished && v.Stage != Closed; v = must(p.Next(ctx, v.Round)) {
				if v.Stage == Playing {
					must(p.Ask(ctx, Move{Round: v.Round, Turn: len(v.Board.Turns) + 1, Text: "Is it red?"}))
					v = must(p.GiveUp(ctx, v.Round))
				}
				if v.Stage == Over && v.Board.Cards[v.Board.End.Target].Candidate != p.now().g.Target {
					t.Fatalf("%s is shown another target", p.name)
				}
			}
			ended += p.ended()
		}
		must(0, e.Close())
		must(CloseSessions(d.Dir))
		if recorded := len(records(d.Dir)); recorded != ended {
			t.Errorf("%d games ended, and %d are recorded", ended, recorded)
		}
	})
}
