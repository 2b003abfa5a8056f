package frame

import (
	"github.com/spf13/cobra"

	"twentyq/internal/table"
)

// FormatFlag gives a command that prints a table its --format.
func FormatFlag(cmd *cobra.Command) *table.Format {
	format := table.Plain
	cmd.Flags().Var(&format, "format", "the `FORMAT` of tables: table, json, csv, markdown or latex")
	CompleteWith(cmd, "format", "table", "json", "csv", "markdown", "latex")
	return &format
}
