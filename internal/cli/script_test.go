package cli

import (
	"errors"
	"os"
	"os/exec"
	"runtime/debug"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/testkit/realdata"
)

func TestMain(m *testing.M) {
	showsProgress = false
	testscript.Main(allTests{m}, map[string]func(){"twentyq": Main})
}

// allTests is what this process runs unless it was started as twentyq.
type allTests struct{ m *testing.M }

// Run collects garbage rarely, since thousands of commands run in this process and keep nothing.
func (all allTests) Run() int {
	debug.SetGCPercent(1000)
	debug.SetMemoryLimit(512 << 20)
	return all.m.Run()
}

// This package imports all others that have an expression.
func TestEveryRegularExpressionIsValid(*testing.T) { lazyregexp.CompileAll() }

// TestScripts runs testdata/script, whose files read like a terminal.
func TestScripts(t *testing.T) {
	testscript.Run(t, scriptParams("testdata/script"))
}

// TestScriptsOnRealData runs testdata/real, with the real data in $DATA.
func TestScriptsOnRealData(t *testing.T) {
	testscript.Run(t, scriptParams("testdata/real", "DATA="+realdata.Path(t)))
}

func scriptParams(dir string, env ...string) testscript.Params {
	return testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Setup: func(e *testscript.Env) error {
			e.Setenv("TWENTYQ_CACHE", e.WorkDir+string(os.PathSeparator)+"cache")
			// Under the race detector a process otherwise sleeps a second as it exits.
			e.Setenv("GORACE", "atexit_sleep_ms=0")
			e.Vars = append(e.Vars, env...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
	}
}

// expectStatus implements "status N PROGRAM ARGS…", which is exec with a
// required exit status.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
