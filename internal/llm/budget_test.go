package llm

import (
	"errors"
	"strings"
	"testing"
	"time"

	"twentyq/internal/cluster/shard"
	"twentyq/internal/table"
	"twentyq/internal/testkit/llmtest"
)

// hundredTokens costs 0.25 at the price of pricedRig.
var hundredTokens = llmtest.Response{Text: "Yes", PromptTokens: 75, CompletionTokens: 25, Delay: 2 * time.Millisecond}

func pricedRig(t *testing.T, handler llmtest.Handler, budget Budget) *rig {
	r := newRig(t, handler)
	r.options.Concurrency, r.options.Budget = 16, budget
	r.options.Models["questioner"] = Model{Name: "m", Price: &Price{Input: 2000, Output: 4000}}
	return r
}

func TestBudgetsStopAndResume(t *testing.T) {
	for flag, budget := range map[string]Budget{"--max-calls 5": {Calls: 5}, "--max-tokens-total 450": {Tokens: 450}, "--max-cost 1.2": {Cost: 1.2}} {
		t.Run(flag, func(t *testing.T) {
			r := pricedRig(t, llmtest.Always(hundredTokens), budget)
			c := r.open()
			// The second time, the journal has used up the budget already.
			for range 2 {
				r.chatAll(c, 40)
				if stop, ok := errors.AsType[*StopError](c.stopped()); !ok || !stop.Budget {
					t.Fatalf("got %v", c.stopped())
				}
				wantError(t, c.stopped(), true, flag)
				c = r.reopen(c)
				r.wantRequests(5)
			}
			r.options.Budget = Budget{Calls: 40}
			if err := errors.Join(r.chatAll(r.reopen(c), 40)...); err != nil {
				t.Fatal(err)
			}
			r.wantRequests(40)
		})
	}
}

func TestFailedRequestsUseNoBudget(t *testing.T) {
	r := pricedRig(t, llmtest.Sequence(llmtest.Overloaded(), llmtest.Torn(), hundredTokens), Budget{Calls: 3})
	if err := errors.Join(r.chatAll(r.open(), 3)...); err != nil {
		t.Error(err)
	}
}

func TestAStudysRunsShareABudget(t *testing.T) {
	r := pricedRig(t, llmtest.Always(hundredTokens), Budget{Calls: 5})
	first := r.open()
	r.chatAll(first, 3)
	earlier, err := ReadSpending(r.options.Journal, r.options.Models)
	if err != nil || earlier != (Spending{Calls: 3, Tokens: 300, Cost: 0.75}) {
		t.Fatalf("spent %+v: %v", earlier, err)
	}
	r.options.Journal, r.options.Earlier = "", earlier
	second := r.open()
	r.chatAll(second, 9)
	if got := second.Progress(); got != "5 calls, 500 tokens" {
		t.Errorf("spent %s", got)
	}
}

func TestATokenBudgetNeedsUsage(t *testing.T) {
	for _, budget := range []Budget{{Tokens: 1000}, {Cost: 10}} {
		r := pricedRig(t, llmtest.Always(llmtest.Response{Text: "Yes", NoUsage: true}), budget)
		c := r.open()
		for range 2 {
			r.chatAll(c, 20)
			wantError(t, c.stopped(), true, "no token usage", "--max-calls")
			c = r.reopen(c)
		}
		r.wantRequests(1)
	}
}

func csv(t *testing.T, sheet table.Sheet) string {
	var b strings.Builder
	if err := table.Write(&b, table.CSV, sheet); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(b.String(), "\r", "")
}

func TestUsageByRole(t *testing.T) {
	thoughtful := hundredTokens
	thoughtful.ReasoningTokens = 20
	r := pricedRig(t, llmtest.Sequence(thoughtful, thoughtful, hundredTokens, llmtest.Response{Text: "Yes", NoUsage: true}), Budget{})
	c := r.open()
	for i, role := range []string{"questioner", "questioner", "answerer", "oracle"} {
		request := turn(i)
		request.Key.Role = role
		r.chat(c, request)
	}
	read, err := ReadUsage(r.options.Journal, r.options.Models)
	if err != nil {
		t.Fatal(err)
	}
	const want = `role,model,calls,prompt_tokens,completion_tokens,reasoning_tokens,cost
answerer,m,1,75,25,,0.25
oracle,m,1,,,,
questioner,m,2,150,50,40,0.5
total,,4,,,,
`
	for _, usage := range [][]RoleUsage{c.Usage(), read} {
		if got := csv(t, UsageSheet(usage)); got != want {
			t.Errorf("got\n%s", got)
		}
	}
	wantText(t, r.journal(), `"usage":null`)
}

func TestEstimates(t *testing.T) {
	prompt := EstimateMessages([]Message{User(strings.Repeat("a", 384))})
	got := csv(t, EstimateSheet([]Estimate{
		{"questioner", Model{Name: "m", Price: &Price{Input: 2000, Output: 4000}}, 10, 10 * prompt, 250},
		{"oracle", Model{Name: "n"}, 5, 50, 5},
	}))
	wantText(t, got, "questioner,m,10,1000,250,3\n", "oracle,n,5,50,5,\n", "total,,15,1050,255,\n")
}

func TestSharesAddUpToTheBudget(t *testing.T) {
	whole, sum := Budget{Calls: 10, Tokens: 1003, Cost: 3}, Budget{}
	for i := 1; i <= 4; i++ {
		part := whole.Share(shard.Shard{I: i, N: 4})
		sum = Budget{sum.Calls + part.Calls, sum.Tokens + part.Tokens, sum.Cost + part.Cost}
	}
	if sum != whole {
		t.Errorf("the shares add up to %+v", sum)
	}
	if got := (Budget{Calls: 1}).Share(shard.Shard{I: 4, N: 4}); got != (Budget{Calls: 1}) {
		t.Errorf("a small budget's share is %+v", got)
	}
}
