package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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

// scriptParams adds two commands to testscript's. Both run twentyq in this process, which is
// cheaper than exec, but can't follow stdin:
//
//	ok twentyq ARGS…               requires the exit status 0
//	status N [exec] twentyq ARGS…  requires the exit status N
func scriptParams(dir string, env ...string) testscript.Params {
	return testscript.Params{
		Dir:                 orPanic(filepath.Abs(dir)),
		RequireExplicitExec: true,
		Setup: func(e *testscript.Env) error {
			e.Setenv("TWENTYQ_CACHE", e.WorkDir+string(os.PathSeparator)+"cache")
			// Under the race detector a process otherwise sleeps a second as it exits.
			e.Setenv("GORACE", "atexit_sleep_ms=0")
			e.Vars = append(e.Vars, env...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"ok": func(ts *testscript.TestScript, negated bool, args []string) { expectStatus(ts, negated, 0, args) },
			"status": func(ts *testscript.TestScript, negated bool, args []string) {
				expectStatus(ts, negated, orPanic(strconv.Atoi(args[0])), args[1:])
			},
		},
	}
}

func expectStatus(ts *testscript.TestScript, negated bool, want int, args []string) {
	got := 0
	switch {
	case negated || args[0] != "exec" && args[0] != "twentyq":
		ts.Fatalf("usage: ok twentyq ARGS…, or status N [exec] twentyq ARGS…")
	case args[0] == "exec":
		err := ts.Exec(args[1], args[2:]...)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			got, err = exit.ExitCode(), nil
		}
		ts.Check(err)
	default:
		var stdout, stderr string
		inFolder(ts.MkAbs("."), func() { got, stdout, stderr = runHere(context.Background(), args[1:], "", ts.Getenv) })
		fmt.Fprint(ts.Stdout(), stdout)
		fmt.Fprint(ts.Stderr(), stderr)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
