package cli

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/replicate"
	"twentyq/internal/table"
	"twentyq/plots"
)

type replicateOptions struct {
	out    string
	format *table.Format
}

func newReplicateCommand(a *frame.App) *cobra.Command {
	var o replicateOptions
	cmd := &cobra.Command{
		Use:   "replicate [DATA] -o DIR",
		Short: "Recompute the published study from its dialogues",
		Long: `Recompute Bertolazzi et al. (2023) from the authors' dialogues: Tables 1
and 2, the numbers and tests in the text, and Figures 1 to 4. Each value is shown
as published, under the paper's definitions and under the standard ones. A note
explains each difference. No model is called.

DATA is the repository leobertolazzi/20q-chatgpt, or its data folder. Without it,
the fetched set bertolazzi2023 is used. DIR gets runs/, tables/, figures/ and
replication.md.`,
		Example: `  twentyq data fetch bertolazzi2023
  twentyq replicate -o replication
  twentyq replicate 20q-chatgpt -o replication --format json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args) },
	}
	cmd.Flags().StringVarP(&o.out, "out", "o", "", "the `DIR` to write to")
	frame.Require(cmd, "out")
	o.format = frame.FormatFlag(cmd)
	return cmd
}

func (o *replicateOptions) run(ctx context.Context, a *frame.App, args []string) error {
	if info, err := os.Stat(o.out); err == nil && !info.IsDir() {
		return fault.Input("-o %s is a file; give a folder", o.out)
	}
	if len(args) == 0 {
		fetched, err := a.Cache().Path("bertolazzi2023")
		if err != nil {
			return err
		}
		args = []string{fetched}
	}
	r, err := replicate.Run(ctx, args[0], o.out)
	if err != nil {
		return err
	}
	if err := r.SaveTables(o.out); err != nil {
		return err
	}
	_, warnings, err := plots.Save(filepath.Join(o.out, "figures"), r.Figures(), plots.Options{})
	if err != nil {
		return err
	}
	if err := r.Write(a.Stdout, *o.format); err != nil {
		return err
	}
	a.WarnEach(append(r.Warnings(), warnings...))
	reproduced, checked := r.Tally()
	a.Notef("The paper's definitions reproduce %d of the %d published values and claims that were checked.\nThe runs, tables and figures are in %s.", reproduced, checked, o.out)
	return nil
}
