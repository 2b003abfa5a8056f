package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"runtime"

	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/pool"
	"twentyq/internal/progress"
	"twentyq/internal/runfile"
	"twentyq/internal/text"
)

// A batch is the tasks of one command in one locked folder.
type batch struct {
	env    Env
	models *modelPlayers
	dir    string
	// noun names one task. done is how many of the total were finished earlier.
	noun        string
	total, done int
	tasks       iter.Seq2[pool.Task, error]
}

// runEach runs a batch of n tasks, which are numbered from 0, with the journal in dir.
func (p *modelPlayers) runEach(ctx context.Context, env Env, dir, noun string, n int, do func(ctx context.Context, i int) error) error {
	tasks := func(yield func(pool.Task, error) bool) {
		for i := range n {
			if !yield(func(ctx context.Context) error { return do(ctx, i) }, nil) {
				return
			}
		}
	}
	return batch{env, p, dir, noun, n, 0, tasks}.run(ctx)
}

// maxBotWorkers is more than any machine's cores. More workers would only wait.
const maxBotWorkers = 1024

// workers returns how many tasks to run at once.
func (p *modelPlayers) workers(todo int) int {
	if !p.used() {
		return min(cmp.Or(p.options.Concurrency, runtime.GOMAXPROCS(0)), maxBotWorkers)
	}
	inFlight := cmp.Or(p.options.Concurrency, llm.DefaultConcurrency)
	switch {
	case inFlight > 1 && todo <= 8*inFlight:
		// All games start at once, because a long game that started late would run alone at the end.
		return max(todo, 1)
	case inFlight < llm.DefaultConcurrency:
		// Few requests mean a small server, whose cache of prefixes holds only a few dialogues.
		// A game always has a request to send, so one game for each keeps it busy.
		return inFlight
	}
	// The client limits the requests in flight, and three games for each request keep it busy.
	return 3 * inFlight
}

// An unfinishedError says that some tasks were not finished, because their model calls failed.
type unfinishedError struct{ error }

func (e unfinishedError) Unwrap() error { return e.error }

// run does the tasks. If a task's model call fails, the other tasks continue.
func (b batch) run(ctx context.Context) (err error) {
	bar := progress.New(b.env.Progress, b.noun+"s"+b.env.place, b.total, b.done)
	defer bar.Close()
	if p := b.models; p.used() {
		p.options.Journal, p.options.SkipFailed = filepath.Join(b.dir, runfile.Journal), true
		if p.Client, err = llm.Open(p.options); err != nil {
			return err
		}
		if p.sharing != nil {
			p.Client.Borrow(p.sharing.replies, p.sharing.servers)
		}
		p.Unusable = new(roles.Unusable)
		bar.Show(p.Client.Progress)
		defer func() {
			bar.Close()
			err = errors.Join(err, p.Client.Close())
			b.env.NoteUsage(p.Client.Usage())
			p.Client.WarnOfSameModels()
			b.env.WarnEach(p.Unusable.Warnings())
		}()
	}
	workers := b.models.workers(b.total - b.done)
	bar.Overlap(workers)
	checked := false
	outcome := pool.Run(ctx, workers, b.tasks, func(err error) {
		if err == nil {
			bar.Add(1)
			if p := b.models; p.used() && !checked {
				// One game has used every role, so warn now, before the user waits for the rest.
				p.Client.WarnOfSameModels()
				checked = true
			}
		}
	})
	if outcome.Stop != nil || outcome.Failed == 0 {
		return outcome.Stop
	}
	return unfinishedError{fmt.Errorf("%s could not be finished, and the same command tries again; the first failure: %w",
		text.Count(outcome.Failed, b.noun), outcome.First)}
}

// countDone says how many games are done, such as "5 of 8 games recorded, 2 of them earlier".
func countDone(noun, verb string, now, before, planned int) string {
	words := text.Count(now, noun) + " " + verb
	if now < planned {
		words = fmt.Sprintf("%d of %d %ss %s", now, planned, noun, verb)
	}
	if before > 0 {
		words += fmt.Sprintf(", %d of them earlier", before)
	}
	return words
}
