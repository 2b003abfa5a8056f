package cli

import (
	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/cluster/merge"
	"twentyq/internal/text"
)

func newMergeCommand(a *frame.App) *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "merge RUN... -o RUN",
		Short: "Join shards into one run, study or clarify bench",
		Long: `Join the folders that play, run or clarify bench wrote with --shard. Give each
shard's folder, or the one folder that the tasks of a job array shared. Shards that
are missing, repeated, unfinished or made with other settings are refused by name.

The shards stay as they are, and merging again is safe. Afterwards the command
without --shard finds nothing left to do in the merged folder, and writes its
tables and figures.`,
		Example: "  twentyq merge part1 part2 part3 -o whole\n  twentyq merge out -o out && twentyq run study.yaml -o out --offline",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := merge.Folders(cmd.Context(), args, out)
			if err != nil {
				return err
			}
			noteMerged(a, out, result)
			return nil
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `RUN` or folder to write")
	frame.Require(cmd, "out")
	return cmd
}

func noteMerged(a *frame.App, out string, r merge.Result) {
	a.WarnEach(r.Warnings)
	noun := "game"
	if r.Kind == merge.Bench {
		noun = "record"
	}
	a.Notef("%s: %s from %s, %d of them new", out, text.Count(r.Records, noun), text.Count(r.Shards, "shard"), r.Added)
	if r.Kind != merge.Run {
		a.Notef("For the tables and figures, give the shards' command again with -o %s and --offline, and without --shard.", out)
	}
}
