package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/store"
)

// readsTables lists the commands that read a table of the user's.
var readsTables = []string{
	"run", "archive", "norms", "norms elicit", "norms verify", "norms compare", "games build", "games show", "games check", "plan", "play", "serve", "import", "label", "label read",
	"analyze", "replay", "compare", "effects", "power", "fit", "plot", "report", "clarify bench", "clarify calibrate", "clarify score",
}

// addEncodingFlag gives --encoding to the commands of readsTables.
func addEncodingFlag(cmd *cobra.Command, a *frame.App) {
	if slices.Contains(readsTables, commandName(cmd)) {
		cmd.Flags().Func("encoding", "the `NAME` of the encoding of the tables to read, such as windows-1250 (default: UTF-8, or else Windows-1252 or UTF-16 with a warning)",
			func(name string) (err error) {
				a.Encoding, err = store.EncodingName(name)
				return err
			})
	}
}

// readSpaces reads games that may lack a target.
func readSpaces(a *frame.App, path string) (*games.File, error) {
	return games.Read(path, games.ReadOptions{TargetsOptional: true, Encoding: a.Encoding, Notef: a.Notef, Warnf: a.Warnf})
}
