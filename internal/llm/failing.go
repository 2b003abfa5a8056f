package llm

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"

	"twentyq/internal/journal"
)

// After maxUnanswered failed calls, a role that has had no reply stops the run, even
// if all those calls have the same prompt.
const maxUnanswered = 20

// checkGame stands for the game in the key of a call that only checks the server.
const checkGame = "(server check)"

// A history tells a prompt that always fails from a model that is down. The prompt
// must not stop the other games, but the model must stop them soon.
type history struct {
	mu sync.Mutex
	// answered has the latest call of each route that had a reply.
	answered map[routeName]*call
	// givenUp has the errors of calls that are not to be sent again.
	givenUp map[journal.Hash]error

	// checking lets one failed call at a time ask whether its model is down.
	checking sync.Mutex
	// prompts are the prompts that failed. The games of a candidate set all begin with the same one.
	prompts map[routeName]map[[sha256.Size]byte]bool
}

func newHistory() *history {
	return &history{answered: map[routeName]*call{}, givenUp: map[journal.Hash]error{}, prompts: map[routeName]map[[sha256.Size]byte]bool{}}
}

func routeOf(call *call) routeName {
	return routeName{call.key.Role, call.model.Name, call.model.BaseURL, call.model.KeyVariable}
}

// noteReply takes the entry, which may be nil, that a call got from the journal or the server.
func (h *history) noteReply(call *call, e *entry) {
	if e != nil && !e.Blocked {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.answered[routeOf(call)] = call
	}
}

// request is c.request. With skipFailed, a call that was given up is not sent
// again: many games may share it, and each would wait for all its tries.
func (h *history) request(sendCtx context.Context, c *Client, call *call, skipFailed bool) (*entry, error) {
	h.mu.Lock()
	err := h.givenUp[call.hash]
	h.mu.Unlock()
	if err != nil {
		return nil, err
	}
	e, err := c.request(sendCtx, call)
	h.noteReply(call, e)
	if err != nil && skipFailed && sendCtx.Err() == nil {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.givenUp[call.hash] = err
	}
	return e, err
}

// haltIfDown takes the error of a call that was given up, and returns it or a
// stop. After several such calls in a row, it repeats a request that succeeded
// earlier, and stops the client only if that fails too.
func (h *history) haltIfDown(c *Client, failed *call, r *route, err error) error {
	h.checking.Lock()
	defer h.checking.Unlock()
	name := routeOf(failed)
	if h.prompts[name] == nil {
		h.prompts[name] = map[[sha256.Size]byte]bool{}
	}
	prompts := h.prompts[name]
	prompts[sha256.Sum256(fmt.Append(nil, failed.key.Turn, failed.input))] = true
	if !r.fail(failed) {
		return err
	}
	h.mu.Lock()
	good := h.answered[name]
	h.mu.Unlock()
	r.mu.Lock()
	inARow := len(r.failed)
	r.mu.Unlock()
	if good != nil && c.repliesAgain(*good, r) || good == nil && len(prompts) < maxFailures && inARow < maxUnanswered {
		return err
	}
	return c.halt(modelFailed(failed, err))
}

// repliesAgain sends a call once, under a key of its own. The reply is recorded,
// so that budgets count it, but no game uses it.
func (c *Client) repliesAgain(check call, r *route) bool {
	check.key = Key{Role: check.key.Role, Game: checkGame}
	sum := sha256.Sum256(append([]byte(checkGame), check.hash[:]...))
	copy(check.hash[:], sum[:])
	if c.gate.enter(c.sending, false) != nil {
		return false
	}
	e, _ := c.attempt(c.sending, &check, r, 1, nil)
	c.gate.leave(e != nil)
	return e != nil
}

// A modelError is the last of a model's failures in a row.
type modelError struct {
	error
	model Model
}

func (e modelError) Unwrap() error { return e.error }

func modelFailed(last *call, err error) error {
	return &StopError{repeated: true, Err: modelError{err, last.model}}
}

// FailingModel returns the model behind an error of which [CallsFailed] is true.
func FailingModel(err error) (Model, bool) {
	e, found := errors.AsType[modelError](err)
	return e.model, found
}
