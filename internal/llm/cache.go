package llm

import (
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"twentyq/internal/fault"
	"twentyq/internal/journal"
	"twentyq/internal/store"
)

// An entry is one line of the journal.
type entry struct {
	journal.Heading
	Time time.Time `json:"time"`
	// Sent is the request's body without the messages.
	Sent    body        `json:"sent"`
	Reply   Reply       `json:"reply,omitzero"`
	Vectors [][]float32 `json:"vectors,omitempty"`
}

// limit returns the token limit that was sent, or 0.
func (e *entry) limit() int {
	var limit int
	for _, name := range []string{"max_tokens", "max_completion_tokens"} {
		_ = json.Unmarshal(e.Sent[name], &limit) // at most one is there
	}
	return limit
}

// cutBelow reports whether the reply was cut off by a lower limit than this one.
func (e *entry) cutBelow(limit int) bool {
	if e.Reply.Finish != FinishLength {
		return false
	}
	if old := e.limit(); old > 0 {
		return limit == 0 || limit > old
	}
	return limit > 0 && (e.Usage == nil || limit > e.Usage.Completion)
}

// hide removes the secrets that a server has sent back.
func (e *entry) hide(s secrets) {
	written := e.Reply.Text + e.Reply.Reasoning
	for _, field := range []*string{&e.Reply.Text, &e.Reply.Reasoning, &e.Reply.Refusal, &e.Reply.ServerFinish, &e.Provider, &e.Version, &e.Fingerprint} {
		*field = s.fromReply(*field)
	}
	if e.Reply.Text+e.Reply.Reasoning != written {
		for i := range e.Reply.LogProbs {
			e.Reply.LogProbs[i].Text = ""
		}
	}
}

// A backing is a store.Log, or memory.
type backing interface {
	Append(line []byte) (offset int64, err error)
	ReadAt(p []byte, offset int64) (int, error)
	Close() error
}

type span struct {
	offset int64
	length int
}

// A cache answers calls from the journal, and appends new replies to it. Only the
// position of each reply stays in memory.
type cache struct {
	path  string
	store backing

	mu    sync.RWMutex
	index map[journal.Hash]span // of the latest line for each request
}

func openCache(path string, each func(*journal.Heading)) (*cache, error) {
	j := &cache{path: path, store: new(memory), index: map[journal.Hash]span{}}
	if path == "" {
		return j, nil
	}
	err := journal.ReadHeadings(path, func(h *journal.Heading, line store.Line) {
		j.index[h.Hash] = span{line.Offset, len(line.Bytes)}
		each(h)
	})
	if err != nil {
		return nil, err
	}
	if j.store, err = store.OpenLog(path); err != nil {
		return nil, err
	}
	return j, nil
}

// find returns nil if there is no reply to the request.
func (j *cache) find(hash journal.Hash) (*entry, error) {
	j.mu.RLock()
	at, found := j.index[hash]
	j.mu.RUnlock()
	if !found {
		return nil, nil
	}
	return readEntry(j.path, j.store, at, hash)
}

func readEntry(path string, from io.ReaderAt, at span, hash journal.Hash) (*entry, error) {
	line := make([]byte, at.length)
	if _, err := from.ReadAt(line, at.offset); err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	e := new(entry)
	if json.Unmarshal(line, e) != nil || e.Hash != hash {
		return nil, damaged(path, hash)
	}
	return e, nil
}

func (j *cache) damaged(hash journal.Hash) error { return damaged(j.path, hash) }

func damaged(path string, hash journal.Hash) error {
	return fault.Input("%s: the line with the hash %x is damaged; restore the file, or delete the line to request that reply again", path, hash[:])
}

// write records a reply that this client will not be asked for again.
func (j *cache) write(e *entry) (span, error) {
	line, err := store.MarshalLine(e)
	if err != nil {
		return span{}, err
	}
	offset, err := j.store.Append(line)
	return span{offset, len(line)}, err
}

// append records a reply, so that find returns it from now on.
func (j *cache) append(e *entry) error {
	at, err := j.write(e)
	if err != nil {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.index[e.Hash] = at
	return nil
}

func (j *cache) close() error { return j.store.Close() }

// memory is the store of a client without a journal file.
type memory struct {
	mu    sync.Mutex
	lines []byte
}

func (m *memory) Append(line []byte) (int64, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.lines = append(m.lines, line...)
	return int64(len(m.lines) - len(line)), nil
}

func (m *memory) ReadAt(p []byte, offset int64) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return copy(p, m.lines[offset:]), nil
}

func (*memory) Close() error { return nil }
