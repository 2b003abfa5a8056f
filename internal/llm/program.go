package llm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"twentyq/internal/fault"
	"twentyq/internal/journal"
	"twentyq/internal/program"
)

// A Program is a user's own player, which speaks JSON lines.
type Program struct {
	// Command is the program and its arguments, as typed.
	Command string
	// Dir is where it runs. Empty is the current folder.
	Dir string
}

func commandSetting(role string) string { return role + "-command" }

// checkPrograms finds a command that can't be run. Offline, none needs to exist.
func (o Options) checkPrograms() error {
	for _, role := range slices.Sorted(maps.Keys(o.Programs)) {
		p := o.Programs[role]
		_, err := program.Split(p.Command)
		if err == nil && !o.Offline {
			_, err = program.Find(p.Command, p.Dir)
		}
		if err != nil {
			return fault.Input("%s is %q, but %w", fault.Setting(commandSetting(role)), p.Command, err)
		}
	}
	return nil
}

// A player is the program of one role. It starts at the first request that the journal can't answer.
type player struct {
	Program
	// version is recorded with each reply. It is empty offline, where the program doesn't run.
	version string
	// places has an element for each request in flight.
	places chan struct{}

	start   sync.Once
	running *program.Program
	err     error
}

func newPlayers(o Options) map[string]*player {
	players := map[string]*player{}
	for role, p := range o.Programs {
		players[role] = &player{Program: p, places: make(chan struct{}, o.Concurrency)}
		if !o.Offline {
			players[role].version = program.Version(p.Command, p.Dir)
		}
	}
	return players
}

// warnOfChangedProgram takes a line of the journal. A change doesn't stop the run, because
// fixing the program is how a run that it broke is continued.
func (c *Client) warnOfChangedProgram(h *journal.Heading) {
	p := c.programs[h.Key.Role]
	if h.Kind != journal.ProgramKind || p == nil || p.version == "" || h.Version == "" || h.Version == p.version {
		return
	}
	c.watch.warn("program "+h.Key.Role, fmt.Sprintf("%s: the %s's program has changed since it played here, and its earlier replies and games are kept; "+
		"if it now plays differently, start in a new folder", filepath.Dir(c.options.Journal), h.Key.Role))
}

func (p *player) process(o Options) (*program.Program, error) {
	p.start.Do(func() {
		cmd, err := program.Find(p.Command, p.Dir)
		if p.err = err; err == nil {
			p.running, p.err = program.Start(cmd, cmp.Or(o.Stderr, io.Discard), o.Timeout)
		}
	})
	return p.running, p.err
}

func (p *player) close() {
	if p.start.Do(func() { p.err = errClosed }); p.running != nil {
		p.running.Close()
	}
}

// AskProgram passes to accept the reply of the role's program to a request, from the
// journal if it is there. The request is a JSON object, to which the role and a seed are
// added. Any failure stops the client, and a reply that accept refuses is not recorded.
//
// The seed depends only on the run's seed, the repeat and the request. A seed that
// depended on the key would let a program find the game's id by trying ids, and so the target.
func (c *Client) AskProgram(ctx context.Context, key Key, request []byte, accept func(reply []byte) error) error {
	p, content := c.programs[key.Role], sha256.Sum256(request)
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %d %x", c.options.Seed, key.Role, key.Repeat, content))
	seed := binary.BigEndian.Uint32(sum[:]) >> 1 // R's integers have 31 bits
	hash := sha256.Sum256(fmt.Appendf(nil, "%s %q %q %d %x", journal.ProgramKind, p.Command, key.Game, key.Turn, sum))
	e := &entry{Heading: journal.Heading{Key: key, Hash: journal.Hash(hash[:len(journal.Hash{})]), Kind: journal.ProgramKind, Version: p.version}, Sent: body{}}
	switch recorded, err := c.cache.find(e.Hash); {
	case err != nil:
		return c.halt(err)
	case recorded != nil && accept([]byte(recorded.Reply.Text)) != nil:
		return c.halt(c.cache.damaged(e.Hash))
	case recorded != nil:
		return nil
	case c.options.Offline:
		return notRecorded(key)
	}
	set(e.Sent, "seed", seed)
	return c.sendToProgram(ctx, p, e, append(fmt.Appendf(nil, `{"role":%q,"seed":%d,`, key.Role, seed), request[1:]...), accept)
}

func (c *Client) sendToProgram(ctx context.Context, p *player, e *entry, request []byte, accept func([]byte) error) error {
	select {
	case p.places <- struct{}{}:
		defer func() { <-p.places }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if c.sending.Err() != nil {
		return context.Cause(c.sending)
	}
	var reply []byte
	running, err := p.process(c.options)
	began := time.Now()
	if err == nil {
		reply, err = running.Ask(ctx, request, accept)
	}
	if err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		remedy := "fix it"
		if errors.Is(err, program.ErrTimeout) {
			remedy += " or raise " + fault.Setting("timeout")
		}
		return c.halt(fmt.Errorf("the %s's program (%.200s) %w\nIts earlier replies are kept; %s, and run the same command again", e.Key.Role, p.Command, err, remedy))
	}
	e.Time, e.Millis, e.Reply.Text = began.UTC().Truncate(time.Millisecond), time.Since(began).Milliseconds(), string(reply)
	if c.options.SkipFailed {
		// A batch makes each such request once, so memory need not grow with the games.
		_, err = c.cache.write(e)
	} else {
		err = c.cache.append(e)
	}
	if err != nil {
		return c.halt(err)
	}
	return nil
}
