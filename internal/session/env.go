package session

import (
	"io"
	"slices"
	"strings"

	"twentyq/data"
	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/table"
)

// Env is what a session needs from its caller: fetched data, and ways to reach the user.
type Env struct {
	Cache data.Cache
	// Notef and Warnf show messages, separately from the results.
	Notef, Warnf func(format string, args ...any)
	// Detailf receives what each run has recorded and used. If it is nil, Notef does.
	Detailf func(format string, args ...any)
	// Progress is where bars are drawn, or nil.
	Progress io.Writer
	// Encoding is used to read tables, unless a study names another. "" is the default.
	Encoding string

	// place follows the noun of a progress bar, to say which of several runs it is for.
	place string
	// started has the runs that Resuming found.
	started []games.Run
}

// WarnEach passes each of the warnings to Warnf.
func (e Env) WarnEach(warnings []string) {
	for _, warning := range warnings {
		e.Warnf("%s", warning)
	}
}

func (e Env) detailf(format string, args ...any) {
	if e.Detailf == nil {
		e.Notef(format, args...)
		return
	}
	e.Detailf(format, args...)
}

// NoteUsage shows the calls, tokens and cost of a run, if it made any calls.
func (e Env) NoteUsage(usage []llm.RoleUsage) {
	var b strings.Builder
	if len(usage) > 0 && table.Write(&b, table.Plain, llm.UsageSheet(usage)) == nil {
		e.detailf("%s", strings.TrimRight(b.String(), "\n"))
	}
}

// WarnNoGap warns of the sets that can't tell greedy from optimal play. The gaps must be sorted, widest first.
func (e Env) WarnNoGap(gaps []games.Gap) {
	if i := slices.IndexFunc(gaps, func(g games.Gap) bool { return g.Greedy == g.Optimal }); i >= 0 {
		e.Warnf("greedy can play optimally on %d of the %d sets; small sets of equal weight leave little room for a gap, so try a larger value for %s or %s, or give %s",
			len(gaps)-i, len(gaps), fault.Setting("size"), fault.Setting("gap-swaps"), fault.Setting("priors"))
	}
}
