package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"twentyq/internal/fault"
	"twentyq/internal/journal"
	"twentyq/internal/text"
)

// A Client makes the model calls of one run. It is safe for concurrent use.
type Client struct {
	options Options
	http    *http.Client
	cache   *cache
	gate    *gate
	ledger  *ledger
	watch   *watch
	history *history
	// borrowing is nil unless Borrow was called.
	borrowing *borrowing
	// programs has an entry for each role in options.Programs.
	programs map[string]*player

	// sending ends when no more requests may start; its cause says why.
	sending context.Context
	stop    context.CancelCauseFunc
	// alive ends when the requests in flight are abandoned too.
	alive   context.Context
	abandon context.CancelFunc
	working sync.WaitGroup
	close   func() error

	mu      sync.Mutex
	flights map[journal.Hash]*flight
	routes  map[routeName]*route
}

// Open reads the journal, if there is one, and contacts no server.
func Open(o Options) (*Client, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	o = o.withDefaults()
	c := &Client{
		options: o, http: newHTTPClient(o), gate: newGate(o.Concurrency), ledger: newLedger(o), watch: newWatch(o.Warn),
		flights: map[journal.Hash]*flight{}, routes: map[routeName]*route{}, programs: newPlayers(o), history: newHistory(),
	}
	var err error
	c.cache, err = openCache(o.Journal, func(h *journal.Heading) {
		c.ledger.add(h)
		c.watch.remember(h)
		o.rememberQuirks(h)
		c.warnOfChangedProgram(h)
	})
	if err != nil {
		return nil, err
	}
	c.sending, c.stop = context.WithCancelCause(context.Background())
	c.alive, c.abandon = context.WithCancel(context.Background())
	c.close = sync.OnceValue(c.shutDown)
	return c, nil
}

// stopped returns the [StopError] that stopped the client, or nil.
func (c *Client) stopped() error {
	if cause := context.Cause(c.sending); IsStop(cause) && !errors.Is(cause, errClosed) {
		return cause
	}
	return nil
}

// Close records the replies that are still on their way, ends the programs, and closes the
// journal. It must be called after an interrupt too, and before the folder is
// unlocked. Closing again does nothing.
func (c *Client) Close() error { return c.close() }

func (c *Client) shutDown() error {
	c.mu.Lock()
	c.stop(&StopError{Err: errClosed})
	c.mu.Unlock()
	for _, p := range c.programs {
		p.close()
	}
	grace := c.options.Grace
	if stop, ok := errors.AsType[*StopError](c.stopped()); ok && stop.Budget {
		grace = c.options.Timeout // the user didn't interrupt, and these replies have been paid for
	}
	notice := time.AfterFunc(time.Second, func() {
		c.watch.warn("closing", fmt.Sprintf("waiting up to %v to record %s in flight", grace, text.Count(c.gate.inFlight(), "call")))
	})
	deadline := time.AfterFunc(grace, c.abandon)
	c.working.Wait()
	notice.Stop()
	deadline.Stop()
	c.abandon()
	c.http.CloseIdleConnections()
	return c.cache.close()
}

// halt stops all requests, and returns the first reason for stopping.
func (c *Client) halt(err error) error {
	if !IsStop(err) {
		err = &StopError{Err: err}
	}
	c.stop(err)
	return context.Cause(c.sending)
}

// A flight is one reply on its way, which identical calls wait for together.
type flight struct {
	waiters int
	// cancel ends its waiting and retrying, but not a request that was already sent.
	cancel context.CancelFunc
	done   chan struct{}
	entry  *entry
	err    error
}

// obtain returns the reply to a call, from the journal or else from the server.
// The result may be shared with other callers.
func (c *Client) obtain(ctx context.Context, call *call) (*entry, error) {
	if err := call.prepare(); err != nil {
		return nil, c.halt(err)
	}
	for ctx.Err() == nil {
		if e, err := c.recorded(call); e != nil || err != nil {
			return e, err
		}
		if c.options.Offline {
			return nil, notRecorded(call.key)
		}
		f, err := c.join(call)
		if err != nil {
			return nil, err
		}
		select {
		case <-f.done:
			// A flight is cancelled when all its earlier waiters have left.
			if !errors.Is(f.err, context.Canceled) {
				return f.entry, f.err
			}
		case <-ctx.Done():
			c.leave(f)
		}
	}
	return nil, ctx.Err()
}

func notRecorded(key Key) error {
	return fmt.Errorf("%v: %w; run without %s, or with the settings and prompts that were recorded", key, errNotRecorded, fault.Setting("offline"))
}

func (c *Client) recorded(call *call) (*entry, error) {
	e, err := c.cache.find(call.hash)
	if err == nil && !c.answers(e, call) && c.borrowing != nil {
		e, err = c.borrow(call)
	}
	if err != nil {
		return nil, c.halt(err)
	}
	if !c.answers(e, call) {
		return nil, nil
	}
	c.history.noteReply(call, e)
	return e, nil
}

// answers reports whether a recorded entry, which may be nil, will do for a call.
func (c *Client) answers(e *entry, call *call) bool {
	return e != nil && (c.options.Offline || !e.cutBelow(call.model.MaxTokens) && !e.incomplete(c.options.FinishReasons))
}

func (c *Client) join(call *call) (*flight, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.sending.Err() != nil {
		return nil, context.Cause(c.sending)
	}
	f := c.flights[call.hash]
	if f == nil {
		sendCtx, cancel := context.WithCancel(c.sending)
		f = &flight{cancel: cancel, done: make(chan struct{})}
		c.flights[call.hash] = f
		c.working.Go(func() {
			defer cancel()
			// Another flight may have finished since the caller looked.
			if f.entry, f.err = c.recorded(call); f.entry == nil && f.err == nil {
				f.entry, f.err = c.history.request(sendCtx, c, call, c.options.SkipFailed)
			}
			c.mu.Lock()
			delete(c.flights, call.hash)
			c.mu.Unlock()
			close(f.done)
		})
	}
	f.waiters++
	return f, nil
}

func (c *Client) leave(f *flight) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f.waiters--; f.waiters == 0 {
		f.cancel()
	}
}
