package cli

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"twentyq/internal/store"
	"twentyq/internal/testkit/llmtest"
)

const threeConditions = `games: [{file: games.json}]
defaults: {answerer-model: a, oracle-model: o, guesser-model: g, questioner-model: q}
figures: {format: [svg]}
analysis: {no-regret: true}
conditions:
  - {name: first, questioner: stepwise}
  - {name: second, questioner: implicit}
  - {name: third, questioner: implicit, questioner-model: other}
`

// failing makes n different prompts to a model fail, every time they are sent.
func failing(model string, n int, failure llmtest.Response) llmtest.Handler {
	var mu sync.Mutex
	bad := map[string]bool{} // of every prompt so far
	failures := 0
	return func(r llmtest.Request) llmtest.Response {
		mu.Lock()
		defer mu.Unlock()
		if r.Model == model {
			// The first few succeed, as they do where the server is up.
			if _, seen := bad[r.Text()]; !seen {
				if bad[r.Text()] = len(bad) >= 8 && failures < n; bad[r.Text()] {
					failures++
				}
			}
			if bad[r.Text()] {
				return failure
			}
		}
		return fakeWorld(r)
	}
}

func (l *lab) gamesIn(run string) int { return strings.Count(l.read(run+"/games.jsonl"), "\n") }

func TestCallsThatAlwaysFailDontBlockAStudy(t *testing.T) {
	reference := newLab(t, fakeWorld)
	reference.write("study.yaml", threeConditions)
	reference.ok("run study.yaml -o out")
	for name, c := range map[string]struct {
		handler llmtest.Handler
		flags   string
	}{
		"a guesser's 400":         {failing("g", 1, llmtest.Error(400, "", "odd prompt")), ""},
		"an oracle's 500":         {failing("o", 1, llmtest.Overloaded()), ""},
		"a questioner's time-out": {failing("q", 1, llmtest.Hang()), " --timeout 2s"},
		"seven 500s in a row":     {failing("q", 7, llmtest.Overloaded()), " --concurrency 1"},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t, c.handler)
			l.write("study.yaml", threeConditions)
			command := "run study.yaml -o out --server-tries 1" + c.flags
			stdout, stderr := l.exits(1, command)
			recorded := l.gamesIn("out/runs/first")
			if recorded == 0 || recorded == 12 || l.gamesIn("out/runs/third") == 0 {
				t.Fatalf("%d games in the first condition, %d in the last:\n%s", recorded, l.gamesIn("out/runs/third"), stderr)
			}
			l.holds(stdout, "first", "third")
			l.holds(stderr, fmt.Sprintf("games are missing from first (%d of 12)", 12-recorded), "the first failure")
			l.holds(l.read("out/report.html"), fmt.Sprintf("first lacks %d game", 12-recorded), fmt.Sprintf("it has %d of its 12 games", recorded))
			all := recorded + l.gamesIn("out/runs/second") + l.gamesIn("out/runs/third")
			if rows := strings.Count(l.read("out/tables/games.csv"), "\n") - 1; rows != all {
				t.Errorf("the table has %d of the %d recorded games", rows, all)
			}

			l.server.Handle(fakeWorld)
			l.ok(command)
			if l.read("out/tables/questions.csv") != reference.read("out/tables/questions.csv") || strings.Contains(l.read("out/report.html"), "first lacks") {
				t.Error("the finished study differs from one without failures")
			}
		})
	}
}

func TestAModelThatIsDownCostsOnlyItsConditions(t *testing.T) {
	l := newLab(t, func(r llmtest.Request) llmtest.Response {
		if r.Model == "down" {
			return llmtest.Overloaded()
		}
		return fakeWorld(r)
	})
	l.write("study.yaml", `games: [{file: games.json}]
defaults: {questioner: implicit, model: m, questioner-model: down, repeats: 50}
figures: {format: [svg]}
conditions: [{name: a}, {name: b}, {name: c}, {name: up, questioner-model: m, repeats: 1}]
`)
	l.says(1, "run study.yaml -o out --server-tries 1", "c: skipped", "a (600 of 600), b (600 of 600), c (600 of 600);")
	l.holds(l.read("out/report.html"), "c lacks 600 games")
	if sent := len(l.requestsTo("down")); l.gamesIn("out/runs/up") != 12 || sent > 100 {
		t.Errorf("%d games of the model that is up, and %d requests to the other", l.gamesIn("out/runs/up"), sent)
	}
}

func TestAStudyStopsSoonWhenNothingCanSucceed(t *testing.T) {
	l := newLab(t, llmtest.BadKey)
	l.write("study.yaml", threeConditions)
	l.says(1, "run study.yaml -o out", "OPENAI_API_KEY", "third (12 of 12)")
	if l.server.Count() > 8 || l.read("out/report.html") != "" {
		t.Errorf("a wrong key gave %d requests, or a report on nothing", l.server.Count())
	}

	l.server.Handle(fakeWorld)
	l.ok("play games.json --questioner stepwise -o alone" + eachRole)
	budget := strings.Count(l.read("alone/calls.jsonl"), "\n") + 5
	l.says(1, fmt.Sprint("run study.yaml -o out --max-calls ", budget), "--max-calls", "from second (", "third (12 of 12)")
	l.holds(l.read("out/report.html"), "third lacks 12 games")

	l.server.Close()
	if _, stderr := l.exits(1, "run study.yaml -o out"); strings.Count(stderr, "no server answers") != 1 {
		t.Errorf("a dead server was not tried exactly once:\n%s", stderr)
	}
}

func TestLabelContinuesPastCallsThatAlwaysFail(t *testing.T) {
	l := newLab(t, fakeWorld)
	l.ok("play games.json --questioner stepwise --model m --oracle-model none --guesser-model none --repeats 3 -o run")
	l.server.Handle(failing("g", 6, llmtest.Overloaded()))
	const command = "label run --model g --server-tries 1 --concurrency 1"
	l.says(1, command, "could not be finished", "of 36 games labelled")
	if labelled := strings.Count(l.read("run/labels/g.jsonl"), "\n"); labelled == 0 {
		t.Error("no game was labelled")
	}
	l.server.Handle(fakeWorld)
	l.says(0, command, "run: 36 games labelled")
}

func TestBenchContinuesPastCallsThatAlwaysFail(t *testing.T) {
	w := newRiddleWorld(t)
	w.Handle(func(r llmtest.Request) llmtest.Response {
		if r.Model == "asst" && !strings.Contains(r.Text(), "Riddle0") {
			return llmtest.Overloaded()
		}
		return riddleModels(r)
	})
	const flags = "--method direct,cot,oracle --server-tries 1 --concurrency 1 --format json"
	_, stderr := w.bench(1, flags)
	w.expect(stderr, "6 of 9 records unfinished", "The first failure")
	w.Handle(riddleModels)
	if w.bench(0, flags); len(w.records()) != 9 {
		t.Errorf("%d records", len(w.records()))
	}
}

const leftover = ".twentyq-ABCDEFGHIJKLMNOPQRSTUVW234.tmp"

func TestARerunRemovesLeftoverTemporaryFiles(t *testing.T) {
	l := newLab(t, fakeWorld)
	l.write("study.yaml", "games: [{file: games.json}]\nfigures: {format: [svg]}\nconditions: [{questioner: optimal}]\n")
	folders := []string{"out/", "out/tables/", "out/figures/", "out/runs/optimal/", "out/runs/optimal/labels/"}
	const ours, theirs = leftover, ".twentyq-notes.tmp"
	l.ok("run study.yaml -o out")
	for _, folder := range folders {
		l.write(folder+ours, "half")
		l.write(folder+theirs, "notes")
	}
	l.ok("run study.yaml -o out")
	for _, folder := range folders {
		if l.read(folder+ours) != "" || l.read(folder+theirs) != "notes" {
			t.Errorf("%s has our leftover, or has lost the user's file", folder)
		}
	}
}

func TestARerunOfABenchRemovesLeftoverTemporaryFiles(t *testing.T) {
	w := newRiddleWorld(t)
	w.write("out/"+leftover, "half")
	w.bench(0, "--method direct")
	if store.Exists(w.path("out/" + leftover)) {
		t.Error("the bench's folder has our leftover")
	}
}
