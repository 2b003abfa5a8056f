package cli

import (
	"context"
	"os"
	"strings"
	"sync"

	"twentyq/internal/cli/frame"
)

// runHere runs a command in this process, since starting another costs more than most commands do.
func runHere(ctx context.Context, args []string, stdin string, getenv func(string) string) (status int, stdout, stderr string) {
	var out, errOut sharedBuffer
	a := &frame.App{Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &errOut, Getenv: getenv}
	// Without arguments of its own, cobra would read the process's.
	return runCommand(ctx, a, append([]string{}, args...)), out.text.String(), errOut.text.String()
}

func lookIn(env map[string]string) func(string) string {
	return func(name string) string { return env[name] }
}

// A sharedBuffer takes writes from several goroutines, as a file does.
type sharedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *sharedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

var workingFolder sync.Mutex

// inFolder calls do with dir as the working folder. Calls take turns, since a process has only one.
func inFolder(dir string, do func()) {
	workingFolder.Lock()
	defer workingFolder.Unlock()
	back := orPanic(os.Getwd())
	orPanic(dir, os.Chdir(dir))
	defer func() { orPanic(back, os.Chdir(back)) }()
	do()
}
