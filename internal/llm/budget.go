package llm

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"twentyq/internal/cluster/shard"
	"twentyq/internal/fault"
)

// A Budget limits the whole run, so earlier calls to the same models in the
// journal count too. Zero means no limit.
type Budget struct {
	Calls  int     `yaml:"max-calls,omitempty"`
	Tokens int     `yaml:"max-tokens-total,omitempty"`
	Cost   float64 `yaml:"max-cost,omitempty"`
}

// Spending is what counts against a Budget.
type Spending struct {
	Calls, Tokens int
	Cost          float64
	// Uncounted calls came without usage, so Tokens and Cost leave them out.
	Uncounted int
}

// Plus returns the sum of the two.
func (s Spending) Plus(t Spending) Spending {
	return Spending{s.Calls + t.Calls, s.Tokens + t.Tokens, s.Cost + t.Cost, s.Uncounted + t.Uncounted}
}

// Share returns a shard's part of the budget, so that all the shards together
// stay within it. A part is at least 1, since 0 would mean no limit.
func (b Budget) Share(s shard.Shard) Budget {
	if s.Whole() {
		return b
	}
	part := func(limit int) int { return max(s.Count(limit), min(limit, 1)) }
	return Budget{Calls: part(b.Calls), Tokens: part(b.Tokens), Cost: b.Cost / float64(s.N)}
}

// ShareNote explains why a shard stops below the limit that was given. It is
// empty without shards, or without a limit.
func (b Budget) ShareNote(s shard.Shard) string {
	if s.Whole() || b == (Budget{}) {
		return ""
	}
	return "the budget is for all shards together, so shard " + s.String() + " stops at its own equal part of it"
}

func (b Budget) check() error {
	if b.Calls < 0 || b.Tokens < 0 || !upTo(b.Cost, math.MaxFloat64) {
		return fault.Input("%s, %s and %s must be positive numbers; leave one out for no limit",
			fault.Setting("max-calls"), fault.Setting("max-tokens-total"), fault.Setting("max-cost"))
	}
	return nil
}

func needsPrice(role string) error {
	return fault.Input("%s needs the price of the %s's model; give %s as INPUT/OUTPUT per million tokens (0 if it is free)",
		fault.Setting("max-cost"), role, roleSetting(role, "price"))
}

func (b Budget) needsUsage() bool { return b.Tokens > 0 || b.Cost > 0 }

// reached says which limit s has reached, or is empty.
func (b Budget) reached(s Spending) string {
	switch {
	case b.Calls > 0 && s.Calls >= b.Calls:
		return fmt.Sprintf("%s (%d made)", fault.Setting("max-calls "+strconv.Itoa(b.Calls)), s.Calls)
	case b.Tokens > 0 && s.Tokens >= b.Tokens:
		return fmt.Sprintf("%s (%d used)", fault.Setting("max-tokens-total "+strconv.Itoa(b.Tokens)), s.Tokens)
	case b.Cost > 0 && s.Cost >= b.Cost:
		return fmt.Sprintf("%s (%.4f spent)", fault.Setting("max-cost "+strconv.FormatFloat(b.Cost, 'f', -1, 64)), s.Cost)
	}
	return ""
}

// reserve allows a request if the budget has room for it and for those in flight.
// If the requests in flight might use up the rest, it waits to see what they cost.
// So the limit on calls is exact, and the other limits are exceeded by about one call.
func (l *ledger) reserve(ctx context.Context, call *call) (release func(), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.account(call.key.Role, call.model.Name)
	a.budgeted = true
	if call.model.Price != nil {
		a.Price = call.model.Price
	}
	for {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err := l.uncounted(); err != nil {
			return nil, err
		}
		spent := l.spent()
		if limit := l.budget.reached(spent); limit != "" {
			return nil, &StopError{Budget: true, Err: fmt.Errorf(
				"stopped at %s; every reply is kept, so raise the limit or leave it out, and run again to continue", limit)}
		}
		// Until one reply has shown what a call of this role uses, send one at a time.
		unknown := l.budget.needsUsage() && a.largest.Prompt == 0 && a.inFlight > 0
		if !unknown && l.budget.reached(spent.Plus(l.expected())) == "" {
			a.inFlight++
			return func() { l.release(a) }, nil
		}
		settled := l.settled
		l.mu.Unlock()
		select {
		case <-settled:
		case <-ctx.Done():
		}
		l.mu.Lock()
	}
}

func (l *ledger) release(a *account) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a.inFlight--
	close(l.settled)
	l.settled = make(chan struct{})
}

// expected assumes that each call in flight uses as much as its role's largest so far.
func (l *ledger) expected() Spending {
	var s Spending
	for _, a := range l.accounts {
		cost := a.highestCharge
		if a.ChargedCalls == 0 {
			cost = a.Price.Cost(a.largest)
		}
		s = s.Plus(Spending{Calls: a.inFlight, Tokens: a.inFlight * (a.largest.Prompt + a.largest.Completion), Cost: float64(a.inFlight) * cost})
	}
	return s
}

func (l *ledger) spent() Spending {
	s := l.earlier
	for _, a := range l.accounts {
		if a.budgeted {
			s = s.Plus(Spending{a.Calls, a.Prompt + a.Completion, a.Cost(), a.Uncounted})
		}
	}
	return s
}

// countable returns an error if the budget needs counts that a server didn't give.
func (l *ledger) countable() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.uncounted()
}

func (l *ledger) uncounted() error {
	for _, a := range l.accounts {
		free := l.budget.Tokens == 0 && a.Price != nil && *a.Price == Price{}
		if l.budget.needsUsage() && a.budgeted && a.Uncounted > 0 && !free {
			return fmt.Errorf("the server reports no token usage for the %s's model %s, so %s and %s can't be enforced; use %s instead",
				a.Role, a.Model, fault.Setting("max-tokens-total"), fault.Setting("max-cost"), fault.Setting("max-calls"))
		}
		if l.budget.Cost > 0 && a.budgeted && a.Prompt > 0 && !a.CostKnown() {
			return needsPrice(a.Role)
		}
	}
	return nil
}
