package codebench

import (
	"context"
	"sync"
	"time"

	"twentyq/internal/clarify/execute"
)

// A tester runs one task's tests, once for each different completion.
type tester struct {
	task  Task
	limit time.Duration

	mu      sync.Mutex
	results map[string]*once[string]
}

// test returns why a completion fails, or nothing if it passes.
func (t *tester) test(ctx context.Context, runner *execute.Runner, completion string) (failure string, err error) {
	// The bare requirement is a function that returns None, which some tests accept.
	if blank(completion) {
		return "there is no program", nil
	}
	t.mu.Lock()
	if t.results == nil {
		t.results = map[string]*once[string]{}
	}
	if t.results[completion] == nil {
		t.results[completion] = new(once[string])
	}
	result := t.results[completion]
	t.mu.Unlock()
	return result.do(func() (string, error) {
		return runner.Test(ctx, t.task.Function, t.task.Program(completion), t.task.Tests, t.limit)
	})
}

// testReference returns no failure for a task that has no reference.
func (t *tester) testReference(ctx context.Context, runner *execute.Runner) (failure string, err error) {
	if t.task.Reference == "" {
		return "", nil
	}
	return t.test(ctx, runner, t.task.Reference)
}
