package cli

import (
	"context"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/fit"
	"twentyq/internal/report"
	"twentyq/internal/runfile"
	"twentyq/internal/table"
)

type fitOptions struct {
	analysisFlags
	norms      normsFlags
	by         string
	strategies []string
	format     *table.Format
}

func newFitCommand(a *frame.App) *cobra.Command {
	var o fitOptions
	cmd := &cobra.Command{
		Use:   "fit RUN...",
		Short: "Find which strategy explains the questions",
		Long: `Fit strategies to the questions of a run by maximum likelihood, and compare them
by BIC on the same choices:

  random    any question that gives information
  scanning  a guess at any candidate that is left
  eig       a softmax over expected information gain
  greedy    the same, but it guesses when a feature would single out one candidate
  planning  a softmax over the expected questions to the end of the game

Each has a lapse rate, and the last three a temperature. Every question must come
from a known set: a feature of the norms or a guess, as bots and menus ask them.
Free questions can't be fitted. Inherited turns only set the position. Games
without guesses have no scanning, and greedy is the same as eig there.

--group with a factor pools the runs of each level. See docs/explain.md.` + studyFolderHelp,
		Example: `  twentyq fit out/runs/random
  twentyq fit children --by participant --group age_group
  twentyq fit children --by participant --format csv > fits.csv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error { return o.run(cmd.Context(), a, dirs) },
	}
	o.register(cmd)
	o.norms.register(cmd)
	var names []string
	for _, s := range fit.Strategies() {
		names = append(names, string(s))
	}
	cmd.Flags().StringVar(&o.by, "by", "run", "make a fit for each `run|participant`")
	cmd.Flags().StringSliceVar(&o.strategies, "strategies", names, "the `NAMES` of the strategies to compare")
	frame.CompleteWith(cmd, "strategies", names...)
	o.format = frame.FormatFlag(cmd)
	return cmd
}

func (o *fitOptions) run(ctx context.Context, a *frame.App, dirs []string) error {
	if o.by != "run" && o.by != "participant" {
		return fault.Input("unknown --by %q; use run or participant", o.by)
	}
	strategies, err := fit.ParseStrategies(o.strategies)
	if err != nil {
		return err
	}
	if dirs, _, err = o.studyRuns(a, dirs); err != nil {
		return err
	}
	runs, err := o.open(a, dirs)
	if err != nil {
		return err
	}
	options := fit.Options{Games: o.optionsFor, ByParticipant: o.by == "participant", Strategies: strategies}
	if options.Norms, err = o.norms.forRuns(a); err != nil {
		return err
	}
	warnOtherNorms(a, runs, options.Norms)
	all, err := fit.Runs(ctx, runs, options)
	if err != nil {
		return err
	}
	for _, run := range runs {
		warnIfUnfinished(a, run)
	}
	if warning := fit.UnevenPools(all); warning != "" {
		a.Warnf("%s", warning)
	}
	var sheets []table.Sheet
	for _, results := range fit.ByName(all) {
		a.WarnEach(fit.Warnings(results))
		if options.ByParticipant {
			sheets = append(sheets, report.ParticipantFits(results, o.options.Group))
			continue
		}
		for i := range results {
			sheets = append(sheets, report.Fits(&results[i], o.options.Group))
		}
	}
	if o.format.ForPeople() {
		return table.WriteAll(a.Stdout, *o.format, sheets)
	}
	return table.Write(a.Stdout, *o.format, report.FitRows(all, o.options.Group))
}

// warnIfUnfinished warns if the run has fewer games than planned. It ignores read
// errors, so call it only after the run has been read once.
func warnIfUnfinished(a *frame.App, run *games.Run) {
	recorded := 0
	for range run.Records() {
		recorded++
	}
	if m := run.Manifest; recorded < m.Planned {
		a.Warnf("%s", runfile.ReadSettings(m.Settings).Shard.Unfinished(m.Name, recorded, m.Planned))
	}
}
