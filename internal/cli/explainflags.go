package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/session"
	"twentyq/metrics"
	"twentyq/norms"
)

func noRegretFlag(cmd *cobra.Command, value *bool) {
	cmd.Flags().BoolVar(value, "no-regret", false, "leave out regret and the best EIG, which take time on large spaces")
}

// forRuns opens the norms that --norms names. It returns nil if each run is to use its own.
func (f *normsFlags) forRuns(a *frame.App) (*norms.Norms, error) {
	if f.name != "" {
		return f.open(a, "")
	}
	if f.options != (norms.Options{}) {
		return nil, fault.Input("--threshold, --unknown, --answers and --items-in-columns say how to read a file of norms; give it with --norms")
	}
	return nil, nil
}

// needRegret reports whether the runs must be scored against the planner for any of these measures.
func needRegret(measures []metrics.Measure) bool {
	return slices.ContainsFunc(measures, func(m metrics.Measure) bool { return m.Info().NeedsNorms })
}

// scoreFor turns regret on if one of the measures needs it, against the norms that n names, if any.
func (f *analysisFlags) scoreFor(a *frame.App, measures []metrics.Measure, n *normsFlags) (err error) {
	f.options.Regret = needRegret(measures)
	if f.options.Norms, err = n.forRuns(a); f.options.Norms != nil && !f.options.Regret {
		return fault.Input("--norms is for regret and the best EIG; name one with --measures, such as mean_regret, or leave out --norms")
	}
	return err
}

// registerForRegret adds the flags of the norms to a command in which the norms serve only regret and the best EIG.
func (f *normsFlags) registerForRegret(cmd *cobra.Command) {
	f.register(cmd)
	cmd.Flags().Lookup("norms").Usage = "measure regret against these `NORMS`: a file, a fetched name (mcrae, gpt), wordnet:DIR or builtin (default: the run's own)"
}

// forRegret is forRuns for a command that also has --no-regret.
func (f *normsFlags) forRegret(a *frame.App, noRegret bool) (*norms.Norms, error) {
	if noRegret && f.cmd.Flags().Changed("norms") {
		return nil, fault.Input("--norms is for regret, which --no-regret leaves out; give one of them")
	}
	return f.forRuns(a)
}

// warnOtherNorms warns of each run that was played with other norms than n, which may be nil.
func warnOtherNorms(a *frame.App, runs []*games.Run, n *norms.Norms) {
	for _, run := range runs {
		if stored := run.Manifest.Norms; stored != nil && n != nil {
			if difference := session.NormsDiffer(*stored, n.Source); difference != "" {
				a.Warnf("%s was played with the norms %s, but is measured against %s, and %s", run.Dir, stored.Name, n.Source.Name, difference)
			}
		}
	}
}
