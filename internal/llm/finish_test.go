package llm

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"twentyq/internal/testkit/llmtest"
)

func TestFinishReasons(t *testing.T) {
	for reason, want := range map[string]string{
		"eos": FinishStop, "end_turn": FinishStop, "STOP": FinishStop, "our_own": FinishStop,
		"model_length": FinishLength, "MAX_TOKENS": FinishLength,
		"content_filter: PROHIBITED_CONTENT": FinishFiltered, "refusal": FinishFiltered,
	} {
		r := newRig(t, llmtest.Always(llmtest.Response{Text: "Is it", Finish: reason}))
		r.options.FinishReasons = []string{"our_own"}
		c := r.open()
		if reply := r.chat(c, turn(1)); reply.Finish != want || reply.ServerFinish != reason || (reply.Refusal != "") != (want == FinishFiltered) {
			t.Errorf("%s gave %+v", reason, reply)
		}
		r.options.FinishReasons = nil
		r.chat(r.reopen(c), turn(1))
		r.wantRequests(1)
	}
	wantError(t, Options{FinishReasons: []string{"length"}}.Check(), false, "can't mean success")
}

func TestAnUnknownFinishReasonIsNeverRecorded(t *testing.T) {
	r := newRig(t, llmtest.Always(llmtest.Response{Text: "Is it", Finish: "all_done"}))
	_, err := r.open().Chat(t.Context(), turn(1))
	wantError(t, err, false, `"all_done"`, "--finish-reasons")
	if r.wantRequests(DefaultTries); r.journal() != "" {
		t.Errorf("the journal has %s", r.journal())
	}
}

func TestAFailureThatTheFirstReleaseRecordedIsOnlyReplayed(t *testing.T) {
	r := newRig(t, llmtest.Sequence(llmtest.Say("Is it"), llmtest.Say("Is it red?")))
	c := r.open()
	r.chat(c, turn(1))
	if err := os.WriteFile(r.options.Journal, []byte(strings.Replace(r.journal(), `"stop"`, `"aborted"`, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Is it", "Is it red?"} {
		r.options.Offline = want == "Is it"
		if c = r.reopen(c); r.chat(c, turn(1)).Text != want {
			t.Errorf("offline is %v, and the reply is not %q", r.options.Offline, want)
		}
	}
}

func TestAFullContextIsAskedForAgainOnResuming(t *testing.T) {
	r := newRig(t, llmtest.Sequence(llmtest.Response{Finish: "model_length"}, llmtest.Say("Yes")))
	c := r.open()
	_, err := c.Chat(t.Context(), turn(1))
	wantError(t, err, false, "larger context")
	r.chat(r.reopen(c), turn(1))
}

func TestFiltersAreRefusals(t *testing.T) {
	for _, response := range []llmtest.Response{
		{Body: `{"choices":[{"finish_reason":"content_filter: PROHIBITED_CONTENT","index":0}]}`},
		llmtest.Error(400, "invalid_request_error", "Content Exists Risk"),
		llmtest.Error(400, "", "The input may contain potentially unsafe or sensitive content."),
		{Body: `{"choices":[{"message":{"content":"Is it"},"finish_reason":"stop","native_finish_reason":"SAFETY"}]}`},
	} {
		r := newRig(t, llmtest.Always(response))
		if reply := r.chat(r.open(), turn(1)); reply.Refusal == "" {
			t.Errorf("%s gave %+v", response.Body, reply)
		}
		r.wantRequests(1)
	}
}

func TestTheReasonInAnError(t *testing.T) {
	for body, want := range map[string]string{
		`{"error":{"message":"Provider returned error","code":400,"metadata":{"raw":"{\"error\":{\"message\":\"Odd prompt\"}}","provider_name":"Acme"}}}`: "Acme: Odd prompt",
		`{"error":{"message":"Provider returned error","metadata":{"raw":"Odd prompt","provider_name":"Acme"}}}`:                                          "Acme: Odd prompt",
		`[{"error":{"code":400,"message":"Odd prompt","status":"INVALID_ARGUMENT"}}]`:                                                                     "Odd prompt",
		`{"detail":[{"loc":["body","messages",0],"msg":"Odd prompt"}]}`:                                                                                   "body.messages: Odd prompt",
		`{"error":"Bad Request","message":"Odd prompt"}`:                                                                                                  "Bad Request: Odd prompt",
		`{"why":"Odd prompt"}`: `{"why":"Odd prompt"}`,
	} {
		r := newRig(t, llmtest.Always(llmtest.Response{Status: 400, Body: body}))
		_, err := r.open().Chat(t.Context(), turn(1))
		wantError(t, err, false, "status 400: "+want+";")
	}
}

func TestCallsThatAlwaysFail(t *testing.T) {
	r := newRig(t, llmtest.Always(llmtest.Overloaded()))
	r.options.Tries = 1
	c := r.open()
	for range 2 * maxFailures {
		_, err := c.Chat(t.Context(), turn(0))
		wantError(t, err, false)
	}
	if r.chatAll(c, maxFailures); !CallsFailed(c.stopped()) {
		t.Errorf("different calls stopped the client with %v", c.stopped())
	}

	r.server.Handle(sayYes())
	c = r.reopen(c)
	r.chat(c, turn(99))
	r.server.Handle(llmtest.Always(llmtest.Error(400, "", "odd prompt")))
	for _, err := range r.chatAll(c, 2*maxFailures) {
		wantError(t, err, false, "odd prompt")
	}
	r.server.Handle(llmtest.BadKey)
	if _, err := c.Chat(t.Context(), turn(1)); !IsStop(err) || CallsFailed(err) {
		t.Errorf("a bad key gave %v", err)
	}
}

func TestCachedTokensAndReportedCostsCountForTheBudget(t *testing.T) {
	// Each call has 1000 tokens in and 100 out, which cost 1.2 at the full price.
	for more, calls := range map[string]int{
		`"cost":null`: 3,
		`"prompt_tokens_details":{"cached_tokens":800}`:                              7, // 0.2 + 0.08 + 0.2
		`"prompt_cache_hit_tokens":800`:                                              7,
		`"prompt_cache_hit_tokens":8000`:                                             3,
		`"cost":0.25,"cost_details":{"upstream_inference_cost":0.25}`:                12,
		`"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":0.25}`: 6,
		`"cost":{"total_cost":2}`:                                                    2,
		`"cost_in_usd_ticks":7500000000`:                                             4,
		`"cost":0`:                                                                   3,
		`"cost":-1`:                                                                  3,
	} {
		t.Run(more, func(t *testing.T) {
			r := newRig(t, llmtest.Always(llmtest.Response{Body: `{"choices":[{"message":{"content":"Yes"}}],"usage":{"prompt_tokens":1000,"completion_tokens":100,` + more + `}}`}))
			price := new(Price)
			if err := price.UnmarshalText([]byte("1000/2000/100")); err != nil {
				t.Fatal(err)
			}
			r.options.Models["questioner"], r.options.Budget.Cost = Model{Name: "m", Price: price}, 3
			c := r.open()
			r.chatAll(c, 30)
			r.chatAll(r.reopen(c), 30)
			r.wantRequests(calls)
		})
	}
}

func TestACostBudgetStopsWithNeitherAPriceNorAReportedCost(t *testing.T) {
	r := newRig(t, sayYes())
	r.options.Models, r.options.Budget.Cost = nil, 1
	c := r.open()
	r.chatAll(c, 5)
	wantError(t, c.stopped(), true, "--questioner-price")
	r.wantRequests(1)
}

func TestProvidersAreRecorded(t *testing.T) {
	r := newRig(t, llmtest.Sequence(llmtest.Response{Text: "Yes", Provider: "B"}, llmtest.Response{Text: "Yes", Provider: "A"}))
	c := r.open()
	for n := range 3 {
		r.chat(c, Request{Key: Key{Role: "oracle", Turn: n}, Model: Model{Name: "m"}, Messages: []Message{User("Ask.")}})
	}
	if got := fmt.Sprint(r.reopen(c).Usage()[0].Providers); got != "[A B]" {
		t.Errorf("the providers are %s", got)
	}
	r.wantWarnings("several providers")
}

func TestAnswerLogProbs(t *testing.T) {
	for _, test := range []struct{ text, reasoning, tokens, want string }{
		{"Yes.", "", "Yes|.|<eos>", "Yes|.|<eos>"},
		{"Yes.", "hm", "Yes|.", "Yes|."},
		{"Yes.", "Yes. Or no?", "<think>|Yes|.| Or| no|?|</think>|\n\n|Yes|.|<eos>", "Yes|."},
		{"Yes.", "", "<think>|\n|</think>| Yes|.", " Yes|."},
		{"<think>hm</think>Yes.", "", "<think>|hm|</think>|Yes|.", "Yes|."},
		{"Yes", "hm", "analysis|hm|<end>|final|Yes", "Yes"},
		{"Żal", "hm", "<think>|hm|</think>|?|al", "?|al"},
		{"<think>hm", "", "<think>|hm", ""},
	} {
		reply := Reply{Text: test.text, Reasoning: test.reasoning}
		for token := range strings.SplitSeq(test.tokens, "|") {
			reply.LogProbs = append(reply.LogProbs, Token{Text: token})
		}
		var got []string
		for _, token := range reply.AnswerLogProbs() {
			got = append(got, token.Text)
		}
		if strings.Join(got, "|") != test.want {
			t.Errorf("%q gave %q, want %q", test.tokens, got, test.want)
		}
	}
}
