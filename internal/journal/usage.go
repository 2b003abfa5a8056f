package journal

import (
	"cmp"
	"slices"

	"twentyq/internal/store"
)

// A RoleUsage sums the journal's calls of one role to one model.
type RoleUsage struct {
	Role, Model string
	// Versions are the names that the server gave the model, sorted.
	Versions []string
	// Providers are where a gateway sent the calls, sorted.
	Providers []string
	// Calls leaves out the Copied replies, for which another run paid. So do the tokens and the cost.
	Calls, Copied int
	// Seconds is the sum of the times that those calls took.
	Seconds float64
	// Blocked calls reached no model. Of the others, Folded counts those whose system
	// message was sent in a user message, and Dropped, by key, those sent without a default.
	Blocked, Folded int
	Dropped         map[string]int
	// Prompt and Completion leave out the Uncounted calls, which came without usage.
	Prompt, Completion, Uncounted int
	// Reasoning is part of Completion. Only ReasoningCalls calls reported it.
	Reasoning, ReasoningCalls int
	// Cached is part of Prompt.
	Cached int
	Price  *Price
	// ChargedCalls is the number of calls for which the server reported the cost.
	ChargedCalls int

	// charged is the cost of those calls, and uncharged has the tokens of the others.
	charged   float64
	uncharged Tokens
}

// Cost is the sum of the costs that the server reported, plus the price of the
// other calls' tokens. It is too low unless CostKnown is true.
func (u RoleUsage) Cost() float64 { return u.charged + u.Price.Cost(u.uncharged) }

// CostKnown reports whether each call that came with usage has a cost.
func (u RoleUsage) CostKnown() bool {
	return u.Price != nil || u.uncharged == Tokens{} && u.ChargedCalls > 0
}

// Compare orders by role, and then by model.
func (u RoleUsage) Compare(other RoleUsage) int {
	return cmp.Or(cmp.Compare(u.Role, other.Role), cmp.Compare(u.Model, other.Model))
}

// Add counts a call, and returns the cost that the server reported for it, or 0.
func (u *RoleUsage) Add(h *Heading) (charged float64) {
	u.Versions, u.Providers = addName(u.Versions, h.Version), addName(u.Providers, h.Provider)
	u.countChanges(h)
	if h.Copied {
		u.Copied++
		return 0
	}
	u.Calls++
	u.Seconds += float64(h.Millis) / 1000
	used := h.Usage
	if used == nil {
		if !h.Blocked {
			u.Uncounted++
		}
		return 0
	}
	u.Prompt += used.Prompt
	u.Completion += used.Completion
	if used.Reasoning != nil {
		u.Reasoning += *used.Reasoning
		u.ReasoningCalls++
	}
	cached := 0
	if used.Cached != nil {
		cached = *used.Cached
	}
	u.Cached += cached
	// A gateway may report 0 for what a provider bills directly.
	if used.Cost != nil && (*used.Cost > 0 || u.Price == nil) {
		u.charged += *used.Cost
		u.ChargedCalls++
		return *used.Cost
	}
	u.uncharged = Tokens{u.uncharged.Prompt + used.Prompt, u.uncharged.Cached + cached, u.uncharged.Completion + used.Completion}
	return 0
}

// maxNames limits the list for a server that gives the model a new name each time.
const maxNames = 20

func addName(sorted []string, name string) []string {
	if at, found := slices.BinarySearch(sorted, name); !found && name != "" && len(sorted) < maxNames {
		return slices.Insert(sorted, at, name)
	}
	return sorted
}

func (u *RoleUsage) countChanges(h *Heading) {
	if h.Blocked {
		u.Blocked++
		return
	}
	if h.Folded {
		u.Folded++
	}
	for _, key := range h.Dropped {
		if u.Dropped == nil {
			u.Dropped = map[string]int{}
		}
		u.Dropped[key]++
	}
}

// ReadUsage sums a journal's model calls by role and model, without prices. A missing journal has no usage.
func ReadUsage(path string) ([]RoleUsage, error) {
	var usage []RoleUsage
	err := ReadHeadings(path, func(h *Heading, _ store.Line) {
		if h.Kind == ProgramKind {
			return
		}
		blank := RoleUsage{Role: h.Key.Role, Model: h.Model}
		at, found := slices.BinarySearchFunc(usage, blank, RoleUsage.Compare)
		if !found {
			usage = slices.Insert(usage, at, blank)
		}
		usage[at].Add(h)
	})
	return usage, err
}
