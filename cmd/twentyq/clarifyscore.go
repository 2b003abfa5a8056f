package main

import (
	"github.com/spf13/cobra"

	"twentyq/internal/table"
)

// A scoreCall is what every family is told by "clarify score".
type scoreCall struct {
	// path is the data file, and predictions the file to score.
	path, predictions string
	format            table.Format
}

func newClarifyScoreCommand(a *app) *cobra.Command {
	var predictions string
	cmd := &cobra.Command{
		Use:   "score DATA --predictions FILE",
		Short: "Score a file of predictions against a data set",
		Long: `Score predictions that were made anywhere against DATA, a file or a fetched name.
No model is called. Scores are in percent.`,
		Example: "  twentyq clarify score hotpot_dev_distractor_v1.json --predictions answers.jsonl",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&predictions, "predictions", "", "the `FILE` to score, with one JSON object a line")
	require(cmd, "predictions")
	format := formatFlag(cmd)
	families := registerFamilies(cmd, clarifyFamilies(), clarifyFamily.scoreFlags)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, family, _, err := families.open(a, args[0])
		if err != nil {
			return err
		}
		return family.score(cmd.Context(), a, scoreCall{path, predictions, *format})
	}
	return cmd
}
