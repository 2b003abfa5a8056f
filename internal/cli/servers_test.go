package cli

import (
	"math"
	"os"
	"strings"
	"testing"

	"twentyq/internal/testkit/llmtest"
)

func refusingBoth(next llmtest.Handler) llmtest.Handler {
	return llmtest.Refusing(next, llmtest.NotBoth(), "temperature", "top_p")
}

func TestServersClarifyRunsWhereTemperatureAndTopPAreRefusedTogether(t *testing.T) {
	w := newRiddleWorld(t)
	w.Handle(refusingBoth(riddleModels))
	const flags = "--method direct,lamsei --format json"
	stdout, stderr := w.bench(0, flags)
	if r := w.report(stdout).Results; r[1].EM != 100 || strings.Count(stderr, "top_p for asst") != 1 {
		t.Errorf("%+v\n%s", r, stderr)
	}
	calls := w.Count()
	_ = os.Remove(w.path("out/items.jsonl"))
	if again, _ := w.bench(0, flags+" --offline"); again != stdout || w.Count() != calls {
		t.Errorf("offline, %d more calls gave\n%s", w.Count()-calls, again)
	}
	if answer, _ := w.run(0, "ask", "Riddle0 about rivers?", "--model", "asst"); answer != "gold0\n" {
		t.Errorf("the answer is %q", answer)
	}
	w.run(0, "calibrate", w.data, "--model", "asst", "-o", w.path("calibration"))
}

func TestServersClarifyCodeRunsWhereTemperatureAndTopPAreRefusedTogether(t *testing.T) {
	c := newCodeTrial(t)
	c.Handle(refusingBoth(fakeProgrammer))
	c.run(0, "bench @tasks.jsonl --method clarifygpt --limit 1 -o @run")
	c.expect(c.read("run/calls.jsonl"), `"dropped":\["top_p"\].*"temperature":0.8`)
}

func TestServersAMethodsSettingThatTheUserGaveIsNotDropped(t *testing.T) {
	w := newRiddleWorld(t)
	w.Handle(llmtest.Refusing(riddleModels, llmtest.Error(400, "", "Argument not supported on this model: presencePenalty"), "presence_penalty"))
	_, stderr := w.bench(1, "--method direct --presence-penalty 1")
	w.expect(stderr, "--presence-penalty")
	w.bench(0, "--method direct")
}

func TestServersPerplexityIsOfTheAnswerAlone(t *testing.T) {
	w := newRiddleWorld(t)
	w.Handle(llmtest.Always(llmtest.Response{Text: "Yes.", LogProb: -0.01, Reasoning: "It could be many things", ReasoningLogProb: -3}))
	w.bench(0, "--method lamsei --gate perplexity --judge none")
	if got := *w.records()["sure lamsei"].Rounds[0].Uncertainty; math.Abs(got-math.Exp(0.01)) > 1e-9 {
		t.Errorf("the perplexity is %v", got)
	}
}

func TestServersAStudyLearnsOnceAndSaysWhatWasSent(t *testing.T) {
	l := newLab(t, llmtest.Refusing(func(r llmtest.Request) llmtest.Response {
		if r.Messages[0].Role == "system" {
			return llmtest.Error(400, "", "System role not supported")
		}
		response := fakeWorld(r)
		response.Provider = "Acme"
		return response
	}, llmtest.Error(400, "", "temperature is not supported"), "temperature"))
	l.write("study.yaml", "games: [{name: g, file: games.json}]\nconditions:\n"+
		"  - {name: a, questioner: implicit, model: m, max-turns: 2}\n  - {name: b, questioner: stepwise, model: m, max-turns: 2}\n"+onlySVG)
	_, stderr := l.exits(0, "run study.yaml -o out")
	if strings.Count(stderr, "refuses our default temperature") != 1 || strings.Count(stderr, "refuses a system message") != 1 {
		t.Error(stderr)
	}
	page := l.read("out/report.html")
	l.holds(page, "no temperature was sent, because the server refused it", "as part of the first user message", "routed to Acme")
	if strings.Contains(page, "temperature 0.1") {
		t.Error("the methods claim a temperature")
	}
	l.says(1, "play games.json -o own --questioner implicit --model m --temperature 0.7", "--questioner-temperature")
}

func TestServersReasoningModelsAreKnownByName(t *testing.T) {
	l := newLab(t, fakeWorld)
	const play = "play games.json -o run --max-turns 1 --answerer-model openai/gpt-5-mini --oracle-model gpt-5.1 --questioner implicit --questioner-model q"
	l.ok(play)
	l.ok(play)
	if answerer, oracle := l.requestsTo("openai/gpt-5-mini")[0], l.requestsTo("gpt-5.1")[0]; answerer.Temperature != nil || string(oracle.Body["temperature"]) != "0.1" {
		t.Errorf("the temperatures are %q and %q", answerer.Body["temperature"], oracle.Body["temperature"])
	}
}
