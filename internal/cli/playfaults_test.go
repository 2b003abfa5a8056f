package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"twentyq/internal/journal"
	"twentyq/internal/store"
	"twentyq/internal/testkit/llmtest"
	"twentyq/internal/testkit/realdata"
)

const (
	playStepwise = "play games.json --questioner stepwise --name x --concurrency 4" + eachRole
	questionRows = "analyze --by question --format csv "
)

// uninterrupted plays the run that every troubled one must come to equal.
func uninterrupted(l *lab) (analysis string, calls int) {
	l.ok(playStepwise + "-o whole")
	return l.ok(questionRows + "whole"), l.server.Count()
}

func (l *lab) finishes(dir, want string, calls int) {
	l.Helper()
	l.server.Handle(fakeWorld)
	recorded, before := strings.Count(l.read(dir+"/calls.jsonl"), "\n"), l.server.Count()
	l.ok(playStepwise + "-o " + dir)
	if l.ok(questionRows+dir) != want {
		l.Error("the resumed run's analysis differs")
	}
	if sent := l.server.Count() - before; sent > max(calls-recorded, 0) {
		l.Errorf("with %d of %d replies recorded, %d more were requested", recorded, calls, sent)
	}
}

// stopAt runs the command until the server has its n-th request, and then signals it.
func (l *lab) stopAt(n int, signal os.Signal) (status int) {
	l.Helper()
	cmd := l.command(playStepwise + "-o run")
	reached, signalled := make(chan struct{}), make(chan struct{})
	var count atomic.Int32
	l.server.Handle(func(r llmtest.Request) llmtest.Response {
		number := int(count.Add(1))
		if number == n {
			close(reached)
		}
		if number >= n {
			<-signalled
		}
		return fakeWorld(r)
	})
	if err := cmd.Start(); err != nil {
		l.Fatal(err)
	}
	<-reached
	// The run is locked while it is being written.
	l.says(1, playStepwise+"-o run", "another twentyq")
	if err := cmd.Process.Signal(signal); err != nil {
		l.Fatal(err)
	}
	close(signalled)
	_ = cmd.Wait()
	return cmd.ProcessState.ExitCode()
}

func TestAKilledRunGoesOn(t *testing.T) {
	l := newLab(t, fakeWorld)
	want, calls := uninterrupted(l)
	random := rand.New(rand.NewPCG(1, 2))
	const kills = 6
	for i := range kills {
		if at := 1 + random.IntN(calls/kills); i%3 != 2 || runtime.GOOS == "windows" {
			l.stopAt(at, os.Kill)
		} else if status := l.stopAt(at, os.Interrupt); status != exitInterrupted {
			t.Errorf("Ctrl-C gave the status %d", status)
		}
		if i%2 == 1 {
			l.write("run/calls.jsonl", l.read("run/calls.jsonl")+`{"key":{"role":"quest`)
			l.write("run/games.jsonl", l.read("run/games.jsonl")+`{"game":"1","rep`)
		}
	}
	l.finishes("run", want, calls)
	if recorded := strings.Count(l.read("run/calls.jsonl"), "\n"); recorded != calls {
		t.Errorf("the journal has %d replies, want %d", recorded, calls)
	}

	// The journal alone gives the whole run again, with no server.
	l.server.Close()
	l.write("replayed/calls.jsonl", l.read("run/calls.jsonl"))
	l.ok(playStepwise + "--offline -o replayed")
	if l.ok(questionRows+"replayed") != want {
		t.Error("the replayed run's analysis differs")
	}
	l.says(1, playStepwise+"--offline -o empty", "journal")
}

func TestAFullDiskLosesNothing(t *testing.T) {
	shell := realdata.Program(t, "bash")
	l := newLab(t, fakeWorld)
	want, calls := uninterrupted(l)
	// Past this limit on a file's size, a write fails half-way as it does on a full disk.
	limit := (len(l.read("whole/features.json")) + len(l.read("whole/calls.jsonl"))) / 2 / 1024
	plain := l.command(playStepwise + "-o run")
	cmd := exec.Command(shell, append([]string{"-c", fmt.Sprintf(`ulimit -f %d; exec "$@"`, limit), "-", plain.Path}, plain.Args[1:]...)...)
	cmd.Dir, cmd.Env = plain.Dir, plain.Env
	output, _ := cmd.CombinedOutput()
	if l.holds(string(output), "calls.jsonl", "run the same command again"); cmd.ProcessState.ExitCode() != exitFailed {
		t.Fatalf("%v:\n%s", cmd.ProcessState, output)
	}
	l.finishes("run", want, calls)
}

func TestPassingFaultsChangeNothing(t *testing.T) {
	l := newLab(t, fakeWorld)
	want, calls := uninterrupted(l)
	faults := []llmtest.Response{
		llmtest.RateLimited(time.Second), llmtest.Overloaded(), llmtest.Torn(), llmtest.ErrorAsSuccess(), llmtest.Hang(), {Drop: true},
	}
	l.server.Handle(func(r llmtest.Request) llmtest.Response {
		if n := r.Number - calls; n%11 == 0 && n/11 <= len(faults) {
			return faults[n/11-1]
		}
		return fakeWorld(r)
	})
	l.ok(playStepwise + "--timeout 3s -o run")
	if l.ok(questionRows+"run") != want || l.server.Count() < 2*calls+len(faults) {
		t.Errorf("after %d calls the analysis differs, or a fault wasn't met", l.server.Count())
	}
}

func TestLastingFaultsStopTheRunWithTheRemedy(t *testing.T) {
	l := newLab(t, fakeWorld)
	want, calls := uninterrupted(l)
	for name, c := range map[string]struct {
		fault  llmtest.Handler
		remedy string
	}{
		"key":       {llmtest.BadKey, "OPENAI_API_KEY"},
		"model":     {llmtest.UnknownModel, "-model"},
		"quota":     {llmtest.Always(llmtest.NoQuota()), "quota"},
		"reasoning": {llmtest.Always(llmtest.AllReasoning()), "max-tokens"},
	} {
		start := l.server.Count()
		l.server.Handle(func(r llmtest.Request) llmtest.Response {
			if r.Number > start+calls/2 {
				return c.fault(r)
			}
			return fakeWorld(r)
		})
		l.says(1, playStepwise+"--max-tokens 100 -o "+name, c.remedy)
		if name == "reasoning" {
			l.server.Handle(fakeWorld)
			l.ok(playStepwise + "--max-tokens 200 -o " + name)
		}
		l.finishes(name, want, calls)
	}
	for dir, budget := range map[string]string{"calls": "--max-calls 30", "tokens": "--max-tokens-total 5000", "cost": "--price 1/2 --max-cost 0.005"} {
		l.says(1, playStepwise+budget+" -o "+dir, "of 12 games recorded")
		l.says(2, playStepwise+"--temperature 0 -o "+dir, "questioner-temperature")
		l.finishes(dir, want, calls)
	}
	l.server.Close()
	l.says(1, playStepwise+"-o nowhere", "0 of 12 games recorded", "--base-url")
}

func TestAMistypedModelCanBePutRight(t *testing.T) {
	l := newLab(t, fakeWorld)
	want, calls := uninterrupted(l)
	l.server.Handle(func(r llmtest.Request) llmtest.Response {
		if r.Model == "typo" {
			return llmtest.UnknownModel(r)
		}
		return fakeWorld(r)
	})
	l.says(1, playStepwise+"--answerer-model typo -o run", "typo")
	l.finishes("run", want, calls)
}

// BenchmarkPlayAgainstASlowServer reports the wall time as a multiple of its
// limit: the larger of ⌈calls ÷ concurrency⌉ and the longest game's chain of calls, times
// the latency. The rounds are whole, since a call takes as long in a round that isn't full.
func BenchmarkPlayAgainstASlowServer(b *testing.B) {
	const latency, concurrency = 100 * time.Millisecond, 64
	for _, repeats := range []int{1, 3, 8} {
		b.Run(fmt.Sprintf("games=%d", 90*repeats), func(b *testing.B) {
			var ratio float64
			for b.Loop() {
				l := newLab(b, fakeWorld)
				l.ok("games build -o games.json")
				l.server.SetLatency(latency)
				start := time.Now()
				l.ok(fmt.Sprintf("play games.json -o run --repeats %d --concurrency %d %s", repeats, concurrency, eachRole))
				wall, chain := time.Since(start), 0
				for _, r := range l.records("run") {
					chain = max(chain, 2*len(r.Turns))
				}
				rounds := (l.server.Count() + concurrency - 1) / concurrency
				ratio = float64(wall) / float64(time.Duration(max(rounds, chain))*latency)
			}
			b.ReportMetric(ratio, "×limit")
		})
	}
}

// A small server's cache of prefixes holds one dialogue, and is of no use if games take turns.
func TestOneRequestAtATimePlaysOneGameAtATime(t *testing.T) {
	l := newLab(t, fakeWorld)
	l.ok("play games.json -o run --concurrency 1" + eachRole)
	var order []string
	err := journal.ReadHeadings(l.path("run/calls.jsonl"), func(h *journal.Heading, _ store.Line) {
		if h.Key.Game != "" { // the oracle's calls name none
			order = append(order, h.Key.Game)
		}
	})
	if order = slices.Compact(order); err != nil || len(order) != 12 {
		t.Errorf("the 12 games made their calls in the order %v: %v", order, err)
	}
}
