package session

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"twentyq/data"
	"twentyq/games"
)

func recordsIn(t *testing.T, dir string) map[games.Key]*games.Record {
	t.Helper()
	run, err := games.OpenRun(dir)
	if err != nil {
		t.Fatal(err)
	}
	all := map[games.Key]*games.Record{}
	for r, err := range run.Records() {
		if err != nil {
			t.Fatal(err)
		}
		all[r.Key()] = r
	}
	return all
}

// fromJob returns the job that takes up the run in dir.
func fromJob(t *testing.T, c Condition, dir, turn string) Job {
	t.Helper()
	c.From, c.Turn = dir, turn
	source, err := quiet().ReadSource(dir, "")
	if err != nil {
		t.Fatal(err)
	}
	n, err := quiet().NormsOfSource(source, NormsChoice{})
	if err != nil {
		t.Fatal(err)
	}
	return Job{Condition: c, Dir: t.TempDir(), Source: source, Norms: n, Seed: 1}
}

func played(t *testing.T, j Job) map[games.Key]*games.Record {
	t.Helper()
	if err := play(t.Context(), j); err != nil {
		t.Fatal(err)
	}
	return recordsIn(t, j.Dir)
}

func fewGames(t *testing.T, c Condition, categories bool) Job {
	t.Helper()
	file, err := games.Build(data.Builtin(), games.BuildOptions{Size: 8, Seed: 1, SetsPerPair: 1, Categories: []string{"mammal", "bird", "fruit"}, CategoryTargets: categories})
	if err != nil {
		t.Fatal(err)
	}
	return Job{Condition: c, Dir: t.TempDir(), File: file, Norms: data.Builtin(), Seed: 1}
}

func TestABotGoesOnWithTheSameGameFromAnyTurn(t *testing.T) {
	for _, bot := range []string{"optimal", "baseline", "random", "forgetful", "greedy", "planner"} {
		for _, kind := range []string{"ordinary", "noisy", "known", "category"} {
			if bot == "baseline" && kind == "known" {
				continue
			}
			t.Run(bot+" "+kind, func(t *testing.T) {
				c := Condition{Questioner: bot}
				if kind == "noisy" {
					c.AnswerNoise = 0.2
				}
				j := fewGames(t, c, kind == "category")
				j.Repeats, j.AllTargets = new(2), bot == "optimal"
				if kind == "known" {
					j.Stop = "known"
				}
				whole, longest := played(t, j), 0
				for _, r := range whole {
					longest = max(longest, len(r.Turns))
				}
				for turn := range min(longest, 8) + 1 {
					again := played(t, fromJob(t, c, j.Dir, strconv.Itoa(turn)))
					for key, r := range again {
						if r.Inherited != min(turn, len(whole[key].Turns)) {
							t.Fatalf("game %s inherited %d turns of %d", key, r.Inherited, turn)
						}
						r.Inherited = 0
					}
					if !reflect.DeepEqual(again, whole) {
						t.Fatalf("the games from turn %d differ from the whole ones", turn)
					}
				}
				for key, r := range played(t, fromJob(t, Condition{Questioner: "recorded", AnswerNoise: c.AnswerNoise}, j.Dir, "")) {
					for i := range r.Turns {
						if turn := &r.Turns[i]; *turn.RecordedReply == turn.Reply {
							turn.RecordedReply = nil
						}
					}
					if !reflect.DeepEqual(r, whole[key]) {
						t.Fatalf("the same answerer made another game of %s", key)
					}
				}
			})
		}
	}
}

func TestEachPositionGetsTheQuestionThatTheBotAskedThere(t *testing.T) {
	j := fewGames(t, Condition{Questioner: "random", Repeats: new(3)}, false)
	whole, turns := played(t, j), 0
	for _, r := range whole {
		turns += len(r.Turns)
	}
	for _, questioner := range []string{"random", "recorded"} {
		positions := played(t, fromJob(t, Condition{Questioner: questioner, Repeats: new(2)}, j.Dir, "each"))
		if len(positions) != 2*turns {
			t.Fatalf("%s has %d positions, for twice %d turns", questioner, len(positions), turns)
		}
		for key, r := range positions {
			source := whole[games.Key{Game: key.Game, Repeat: (key.Repeat-1)%3 + 1}]
			asked, was := r.Turns[len(r.Turns)-1], source.Turns[key.Position-1]
			if r.Stop != games.Asked || asked.Reply != (games.Reply{}) || !reflect.DeepEqual(r.Turns[:r.Inherited], source.Turns[:key.Position-1]) {
				t.Fatalf("%s is %+v", key, r)
			}
			// A later repeat is a new sample.
			if (key.Repeat <= 3 || questioner == "recorded") && (asked.Question.Text != was.Question.Text || asked.Labels != was.Labels) {
				t.Fatalf("%s asked %+v at %s, not %+v", questioner, asked, key, was)
			}
		}
	}
}

func TestARunResumesOnlyFromTheSameGames(t *testing.T) {
	j := fewGames(t, Condition{Questioner: "random", Repeats: new(2)}, false)
	played(t, j)
	first := fromJob(t, Condition{Questioner: "greedy", Repeats: new(2)}, j.Dir, "each")
	all := len(played(t, first))
	resume := func(source string) error {
		again := fromJob(t, first.Condition, source, "each")
		again.Dir = first.Dir
		s, err := Prepare(quiet(), again)
		if err != nil {
			t.Fatal(err)
		}
		if left, _, err := s.Left(); err != nil || source != j.Dir && left != 5 {
			t.Fatalf("%d questions are left, and not 5: %v", left, err)
		}
		return s.Play(t.Context())
	}
	dropLines := func(dir string, n int) {
		path := filepath.Join(dir, "games.jsonl")
		content, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(path, []byte(strings.Join(strings.SplitAfter(string(content), "\n")[n:], "")), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	moved := filepath.Join(t.TempDir(), "renamed")
	if err := os.CopyFS(moved, os.DirFS(j.Dir)); err != nil {
		t.Fatal(err)
	}
	dropLines(first.Dir, 5)
	if err := resume(moved); err != nil || len(recordsIn(t, first.Dir)) != all {
		t.Errorf("resuming from a renamed copy: %v", err)
	}
	dropLines(j.Dir, 1)
	if err := resume(j.Dir); !errors.Is(err, games.ErrInput) || !strings.Contains(fmt.Sprint(err), `"from" is not the same`) {
		t.Errorf("resuming from changed games: %v", err)
	}
}

func TestEachGameOfASourceKeepsItsWayOfStopping(t *testing.T) {
	for _, knownFirst := range []bool{true, false} {
		want, dir := map[games.Key]*games.Record{}, t.TempDir()
		for _, stop := range []string{"guess", "known"} {
			j := fewGames(t, Condition{Questioner: "greedy"}, false)
			j.Stop = stop
			for key, r := range played(t, j) {
				if (key.Game == "1") == (r.StopKnown == knownFirst) {
					want[key] = r
				}
			}
		}
		mixed, err := games.WriteRun(dir, games.Manifest{Seed: 1, Norms: &data.Builtin().Source})
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range want {
			err = errors.Join(err, mixed.Append(r))
		}
		if err := errors.Join(err, mixed.Close()); err != nil {
			t.Fatal(err)
		}
		j := fromJob(t, Condition{Questioner: "greedy"}, dir, "0")
		if got := played(t, j); !reflect.DeepEqual(got, want) {
			t.Errorf("the games differ from those of the source")
		}
		if m, err := readManifest(j.Dir); err != nil || m.Settings["stop"] != "" {
			t.Errorf("the run records one rule for all games: %v, %v", m.Settings, err)
		}
		j.Dir, j.Stop = t.TempDir(), "known"
		if err := play(t.Context(), j); !errors.Is(err, games.ErrInput) {
			t.Errorf("one rule for all games gave %v", err)
		}
	}
}
