package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
)

// Exit statuses.
const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// untilSignal returns a context that ends on Ctrl-C, SIGTERM or SIGHUP. After
// that, Ctrl-C or SIGTERM ends the process at once.
func untilSignal() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Listening for SIGHUP would undo nohup.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() {
		// A terminal that closes can send SIGHUP twice, and also breaks a pipe such as "| tee".
		// Ignore both signals, so that the last replies are still recorded.
		signal.Ignore(syscall.SIGHUP, syscall.SIGPIPE)
		stop()
	})
	return ctx
}

// Main runs the command that the process was given, and exits with its status.
func Main() {
	if os.Getenv("GOGC") == "" {
		collectLess()
	}
	ctx := untilSignal()
	a := &frame.App{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv,
		Terminal: term.IsTerminal(int(os.Stderr.Fd())),
	}
	os.Exit(runCommand(ctx, a, os.Args[1:]))
}

func runCommand(ctx context.Context, a *frame.App, args []string) int {
	root, started := newRootCommand(a, args...)
	root.SetArgs(args)
	a.Command, _, _ = root.Find(args) // Execute reports an unknown command
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		a.Notef("twentyq: interrupted; what was recorded in a folder is kept; run the same command again to continue")
		return exitInterrupted
	case !*started:
		a.Notef("twentyq: %v\nRun '%s --help' for usage.", err, cmd.CommandPath())
		return exitBadInput
	}
	a.Notef("twentyq: %v", err)
	if fault.IsInput(err) {
		return exitBadInput
	}
	return exitFailed
}
