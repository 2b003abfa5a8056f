package llm

import (
	"cmp"
	"io"
	"maps"
	"net/http"
	"slices"
	"time"

	"twentyq/internal/fault"
	"twentyq/internal/runfile"
)

// Defaults and limits of Options.
const (
	DefaultConcurrency = 8
	DefaultTimeout     = 5 * time.Minute
	DefaultTries       = 7

	maxConcurrency = 4096
	defaultBackoff = 500 * time.Millisecond
	defaultGrace   = 5 * time.Second
)

// Options are what all roles of a run share. A zero value means the default.
type Options struct {
	// Journal is the path of the journal, whose folder the caller has locked.
	// If it is empty, replies are kept in memory.
	Journal string
	// Models are by role. They are checked before any call, and their prices
	// apply to the calls in the journal. A call may use other roles and settings.
	Models map[string]Model
	// Programs are the user's own players, by role. Stderr receives what they
	// write to theirs, and may be nil.
	Programs map[string]Program
	Stderr   io.Writer
	// BaseURL is the main server: else OPENAI_BASE_URL, else OpenAI's.
	// KeyVariable names its key: else OPENAI_API_KEY.
	BaseURL, KeyVariable string
	// Seed is the run's, from which each call's seed is derived.
	Seed uint64
	// Concurrency is the most requests in flight.
	Concurrency int
	// Timeout limits one request, and Tries the requests for one reply.
	Timeout time.Duration
	Tries   int
	// Backoff is the wait after a first failure; it doubles with each.
	Backoff time.Duration
	// Grace is how long Close waits for replies in flight.
	Grace  time.Duration
	Budget Budget
	// Earlier is what a study's other runs have spent of the budget.
	Earlier Spending
	// Offline answers from the journal alone, and needs no server or key.
	Offline bool
	// SkipFailed gives a call that failed all its tries the same error again, without
	// a new request. It is for batches, where no person asks to try again.
	SkipFailed bool
	// StayUp makes a server's failure end only its own call, even a wrong key or no connection.
	// It is for people who wait and ask again. A budget still stops the client.
	StayUp bool
	// Getenv reads the environment; nil is an empty one.
	Getenv func(string) string
	// Warn receives each warning once, from one goroutine at a time.
	Warn func(message string)
	// FinishReasons are further values of finish_reason that mean success.
	FinishReasons []string
	// Quirks may be shared with other clients.
	Quirks *Quirks
	// Transport replaces the network.
	Transport http.RoundTripper
}

func (o Options) withDefaults() Options {
	o.Concurrency = cmp.Or(o.Concurrency, DefaultConcurrency)
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	o.Tries = cmp.Or(o.Tries, DefaultTries)
	o.Backoff = cmp.Or(o.Backoff, defaultBackoff)
	o.Grace = cmp.Or(o.Grace, defaultGrace)
	if o.Getenv == nil {
		o.Getenv = func(string) string { return "" }
	}
	if o.Quirks == nil {
		o.Quirks = new(Quirks)
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	return o
}

// Settings returns, by the settings' names, what must stay the same when a run is
// resumed, and what may change. Neither contains a key or where it comes from.
func (o Options) Settings() (fixed, free map[string]string) {
	o = o.withDefaults()
	fixed = map[string]string{}
	free = runfile.Limits{
		Concurrency: o.Concurrency, Timeout: o.Timeout, ServerTries: o.Tries, FinishReasons: o.FinishReasons, Offline: o.Offline,
		MaxCalls: o.Budget.Calls, MaxTokensTotal: o.Budget.Tokens, MaxCost: o.Budget.Cost,
	}.Map()
	for role, m := range o.Models {
		m.BaseURL = o.Address(m)
		runfile.SetRole(fixed, role, m.fixed())
		runfile.SetRole(free, role, m.limits())
	}
	for role, p := range o.Programs {
		fixed[commandSetting(role)] = p.Command
	}
	return fixed, free
}

// Check reports bad settings and missing keys without touching a file or a
// server, so that a command can refuse before it creates a run. Open calls it too.
func (o Options) Check() error {
	o = o.withDefaults()
	switch {
	case o.Concurrency < 1 || o.Concurrency > maxConcurrency:
		return fault.Input("%s is %d; give a number from 1 to %d", fault.Setting("concurrency"), o.Concurrency, maxConcurrency)
	case o.Timeout < 0:
		return fault.Input("%s is %v; give a time such as 90s or 10m", fault.Setting("timeout"), o.Timeout)
	case o.Tries < 1:
		return fault.Input("%s is %d; give 1 or more", fault.Setting("server-tries"), o.Tries)
	}
	if err := cmp.Or(o.Budget.check(), checkAccepted(o.FinishReasons), o.checkPrograms()); err != nil {
		return err
	}
	for _, role := range slices.Sorted(maps.Keys(o.Models)) {
		m := o.Models[role]
		if err := m.Check(role); err != nil {
			return err
		}
		if o.Offline {
			continue
		}
		s, err := findServer(o, role, m)
		if err != nil {
			return err
		}
		if o.Budget.Cost > 0 && m.Price == nil && !s.reportsCost {
			return needsPrice(role)
		}
	}
	return nil
}
