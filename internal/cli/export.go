package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/imports/dialogues"
	"twentyq/internal/text"
	"twentyq/metrics"
)

type exportOptions struct{ as, out, labels string }

func newExportCommand(a *frame.App) *cobra.Command {
	var o exportOptions
	cmd := &cobra.Command{
		Use:   "export RUN --as dialogues -o DIR",
		Short: "Write a run in the layout of Bertolazzi et al. (2023)",
		Long: `Write dialogues.txt and, where the run has labels or a guesser's lists,
oracle_annotations.json and guesser_annotations.json. It warns about what that layout
can't store, and never overwrites other dialogues.`,
		Example: "  twentyq export runs/stepwise --as dialogues -o generation/stepwise",
		Args:    cobra.ExactArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return runExport(a, args[0], o) },
	}
	cmd.Flags().StringVar(&o.as, "as", "dialogues", "the `LAYOUT` to write")
	cmd.Flags().StringVarP(&o.out, "out", "o", "", "the `DIR` to write to")
	cmd.Flags().StringVar(&o.labels, "labels", "", "the `NAME` of the set of labels to write (default: the run's own)")
	frame.CompleteWith(cmd, "as", "dialogues")
	frame.Require(cmd, "out")
	return cmd
}

func runExport(a *frame.App, dir string, o exportOptions) error {
	if o.as != "dialogues" {
		return fault.Input("unknown layout %q for --as; use dialogues", o.as)
	}
	run, err := games.OpenRun(dir)
	if err == nil {
		run, err = run.WithLabels(o.labels)
	}
	if err != nil {
		return err
	}
	var records []*games.Record
	for r, err := range run.Records() {
		if err != nil {
			return err
		}
		if metrics.Paper.Lacks(r) != "" {
			return fault.Input("%s has %s, which the layout can't store; for a table of them: twentyq analyze %s --by question --format csv", dir, metrics.Paper.Lacks(r), text.ShellWord(dir))
		}
		records = append(records, r)
	}
	// The file has the order in which games happened to finish.
	slices.SortFunc(records, func(x, y *games.Record) int {
		return cmp.Or(text.CompareNatural(x.Participant, y.Participant), x.Trial-y.Trial, text.CompareNatural(x.Game, y.Game), x.Repeat-y.Repeat)
	})
	written, err := dialogues.Write(o.out, records)
	if err != nil {
		return err
	}
	if len(records) < run.Manifest.Planned {
		a.Warnf("the run is unfinished: it has %d of its %d games", len(records), run.Manifest.Planned)
	}
	if slices.ContainsFunc(records, func(r *games.Record) bool { return r.Inherited > 0 }) {
		a.Warnf("the layout can't mark inherited turns, so an import would count them as the player's own")
	}
	a.WarnEach(dialogues.Losses(records))
	a.Notef("Exported %s to %s.", text.Count(written, "game"), o.out)
	return nil
}
