package cli

import (
	"context"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/progress"
)

// showsProgress is false in tests of the command, whose messages must not depend on the machine's speed.
var showsProgress = true

// onlyCompute lists the commands that have no progress bar of their own, as those that play or download do.
var onlyCompute = []string{"analyze", "compare", "effects", "power", "fit", "plot", "report", "plan", "games build"}

// showProgress makes the commands of onlyCompute show their progress, once they take over a second.
func showProgress(cmd *cobra.Command, a *frame.App) {
	if run := cmd.RunE; slices.Contains(onlyCompute, commandName(cmd)) {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			ctx, stop := watch(cmd.Context(), a)
			defer stop()
			cmd.SetContext(ctx)
			return run(cmd, args)
		}
	}
}

// watch shows the progress of what is done in the returned context, until stop is
// called or a result is printed.
func watch(ctx context.Context, a *frame.App) (watched context.Context, stop func()) {
	// A caller that collects the messages in memory has nobody waiting for them.
	stderr, ok := a.Stderr.(*os.File)
	if !ok || !showsProgress {
		return ctx, func() {}
	}
	ctx, meter := progress.Watch(ctx, stderr, a.Terminal)
	if a.Stderr = meter; !isRegularFile(a.Stdout) {
		a.Stdout = meter.Until(a.Stdout)
	}
	return ctx, meter.Close
}

func isRegularFile(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}
