package frame

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const completions = "completions"

// CompleteWith sets the values that shell completion offers for a flag, unless it has some already.
func CompleteWith(cmd *cobra.Command, flag string, values ...string) {
	if f := cmd.Flags().Lookup(flag); f != nil && f.Annotations[completions] == nil {
		_ = cmd.Flags().SetAnnotation(flag, completions, values) // it fails only for a missing flag
	}
}

// RegisterCompletions tells cobra the values of CompleteWith, for a command and those below it.
// Call it only when the shell asks: cobra never frees a command that has completions.
func RegisterCompletions(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if values := f.Annotations[completions]; values != nil {
			// This fails only for a flag that has a completion already.
			_ = cmd.RegisterFlagCompletionFunc(f.Name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
		}
	})
	for _, child := range cmd.Commands() {
		RegisterCompletions(child)
	}
}
