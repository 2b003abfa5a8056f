package cli

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"twentyq/internal/testkit/llmtest"
)

// fickleWorld has an oracle that ignores its seed, and tosses a coin for each label.
func fickleWorld(r llmtest.Request) llmtest.Response {
	if r.Model != "o" {
		return fakeWorld(r)
	}
	random, labels := rand.New(rand.NewPCG(uint64(r.Number), 1)), map[string]bool{}
	for _, name := range listedIn(r.Text()) {
		labels[name] = random.IntN(2) == 0
	}
	return llmtest.Say(string(orPanic(json.Marshal(labels))))
}

// The two files have one set in two orders.
const sharedStudy = `games: [{name: up, file: up.csv}, {name: down, file: down.csv}]
figures: {format: [svg]}
defaults: {questioner-model: q, answerer-model: a, oracle-model: o, all-targets: true, max-turns: 3}
conditions:
  - {name: one, questioner: implicit, games: up}
  - {name: two, questioner: stepwise, games: down}
`

func newSharedLab(t *testing.T) *lab {
	l := newLab(t, fickleWorld)
	l.write("up.csv", "candidates,target\nant;cat;elk;hen;owl;rat,cat\n")
	l.write("down.csv", "candidates,target\nrat;owl;hen;elk;cat;ant,cat\n")
	l.write("study.yaml", sharedStudy)
	return l
}

// checkOneSetOfLabels returns the number of distinct questions in the runs.
func (l *lab) checkOneSetOfLabels(set string, runs ...string) int {
	l.Helper()
	first, questions, shared := map[string]string{}, map[string]string{}, 0
	for _, run := range runs {
		for _, r := range l.labelled("out/runs/"+run, set) {
			for _, turn := range r.Turns {
				question := letterQuestion.FindString(turn.Question.Text)
				if question == "" {
					continue
				}
				if earlier, seen := questions[question]; !seen {
					questions[question] = run
				} else if earlier != run {
					shared++
				}
				for i, name := range r.Candidates {
					label := string(turn.Labels[i])
					if earlier, seen := first[question+name]; seen && earlier != label {
						l.Fatalf("%s has another label for %s and %s", run, question, name)
					}
					first[question+name] = label
				}
			}
		}
	}
	if shared == 0 {
		l.Fatal("no question was asked in two runs")
	}
	return len(questions)
}

func TestAStudyHasOneSetOfLabels(t *testing.T) {
	l := newSharedLab(t)
	l.exits(1, "run study.yaml -o out --max-calls 30")
	l.ok("run study.yaml -o out")
	// A level that is added comes first, so that it must find the replies of later runs.
	l.write("study.yaml", strings.Replace(sharedStudy, "conditions:\n", "conditions:\n  - {name: new, questioner: implicit, games: down, repeats: 2}\n", 1))
	l.ok("run study.yaml -o out")
	questions := l.checkOneSetOfLabels("", "one", "two", "new")
	paid := 0
	for _, run := range []string{"one", "two", "new"} {
		journal := l.read("out/runs/" + run + "/calls.jsonl")
		paid += strings.Count(journal, `"role":"oracle"`) - strings.Count(journal, `"copied":true`)
	}
	if sent := len(l.requestsTo("o")); sent != paid || sent < questions {
		t.Errorf("%d requests for %d questions, and the journals count %d", sent, questions, paid)
	}
	prompts := map[string]bool{}
	for _, r := range l.requestsTo("o") {
		if prompts[r.Text()] {
			t.Fatalf("this was paid for twice: %s", r.Text())
		}
		prompts[r.Text()] = true
	}

	l.write("alone/calls.jsonl", l.read("out/runs/two/calls.jsonl"))
	l.ok("play down.csv --questioner stepwise --questioner-model q --answerer-model a --oracle-model o --all-targets --max-turns 3 --offline -o alone")
	if got, want := l.labelled("alone", ""), l.labelled("out/runs/two", ""); string(orPanic(json.Marshal(got))) != string(orPanic(json.Marshal(want))) {
		t.Error("the run replays with other games or labels")
	}

	l.ok("label out/runs/one --oracle-model o --seed 2 --name later")
	l.says(0, "label out/runs/two --oracle-model o --seed 2 --name later", "for another run of the study")
	l.checkOneSetOfLabels("later", "one", "two")
}

func TestOraclesOnTwoServersShareNothing(t *testing.T) {
	l, other := newSharedLab(t), llmtest.New(t, fickleWorld)
	l.write("study.yaml", strings.Replace(sharedStudy, "games: down}", "games: down, oracle-model: far}", 1)+
		fmt.Sprintf("models: {far: {model: o, base-url: %s}}\n", other.URL))
	l.ok("run study.yaml -o out")
	if other.Count() == 0 || strings.Contains(l.read("out/runs/two/calls.jsonl"), `"copied"`) {
		t.Error("the second oracle took the first one's replies")
	}
}

func TestAStudysOracleVotesOverItsModels(t *testing.T) {
	l, other := newSharedLab(t), llmtest.New(t, fakeWorld)
	l.write("study.yaml", strings.Replace(sharedStudy, "oracle-model: o", `oracle-model: "o, far", votes: 4`, 1)+
		fmt.Sprintf("models: {far: {model: p, base-url: %s}}\n", other.URL))
	l.ok("run study.yaml -o out")
	l.checkOneSetOfLabels("", "one", "two")
	if other.Count() == 0 || other.Count() != len(l.requestsTo("o")) {
		t.Errorf("the two models got %d and %d requests", len(l.requestsTo("o")), other.Count())
	}
	l.holds(l.read("out/methods.md"), "majority of 4 votes, cast in turn by o and p", "structured output")
}

func TestMergeSaysWhereShardsDisagree(t *testing.T) {
	l := newSharedLab(t)
	for _, c := range []struct {
		out      string
		world    llmtest.Handler
		disagree bool
	}{{"fickle", fickleWorld, true}, {"steady", fakeWorld, false}} {
		l.server.Handle(c.world)
		l.ok("run study.yaml --shard 1/2 -o " + c.out + "1")
		l.ok("run study.yaml --shard 2/2 -o " + c.out + "2")
		_, said := l.exits(0, fmt.Sprintf("merge %[1]s1 %[1]s2 -o %[1]s", c.out))
		if got := strings.Contains(said, "labels disagree") && strings.Contains(said, `"Does its name have the letter`); got != c.disagree {
			t.Errorf("%s: %s", c.out, said)
		}
	}
}

func TestTheOraclesModelCodesUnlessAnotherIsNamed(t *testing.T) {
	l := newLab(t, fakeCoder)
	l.write("t.csv", "participant,game,candidates,target,question,answer\np,1,cat;house,house,È la casa?,yes\n")
	l.ok("import t.csv -o run")
	l.says(0, "label run --code --oracle-model coder --oracle-temperature 0.9", "The oracle's model codes too")
	l.holds(l.read("run/labels/coder-coded.json"), `"coder-model": "coder"`, `"coder-temperature": "0.1"`, `"oracle-temperature": "0.9"`)
	if solved := l.analyze("run").Outcomes["solved"]; solved != 1 {
		t.Errorf("%d games are solved by the codes", solved)
	}
	l.says(2, "label run --code --oracle-model o --coder-model none", "--code needs a model")
}
