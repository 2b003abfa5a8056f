// Package journal describes calls.jsonl, the file in which a run records every
// reply of a model or a program, and sums up what it contains.
//
// The model client (package llm) writes the file. This package is separate from
// it so that a report can say which models replied, what they were sent and what
// they cost, without importing anything that can send a request.
package journal

import (
	"encoding/hex"
	"errors"
	"fmt"

	"twentyq/internal/store"
	"twentyq/internal/text"
)

// The roles of the game, as settings, prompts and the journal name them.
const (
	Questioner = "questioner"
	Answerer   = "answerer"
	Oracle     = "oracle"
	Guesser    = "guesser"
	// Labeller answers the guided questioner's proposed questions for each candidate.
	Labeller = "labeller"
	// Coder codes recorded questions and replies. It has no part in a game.
	Coder = "coder"
)

// Roles returns the roles of the game, in the order in which they are shown.
func Roles() []string { return []string{Questioner, Labeller, Answerer, Oracle, Guesser} }

// ProgramKind is the Kind of a line that has the reply of a user's program, and no model.
const ProgramKind = "program"

// A Key says which call of a run this is. Two calls share a reply only if their
// keys, settings and prompts are all the same, so a call that may be shared
// between games leaves Game, Repeat and Turn unset.
type Key struct {
	Role string `json:"role"`
	// Game is the id of a game, or of an item or task.
	Game   string `json:"game,omitempty"`
	Repeat int    `json:"repeat"`
	Turn   int    `json:"turn"`
	// Attempt counts the unusable replies before this one.
	Attempt int `json:"attempt"`
	// Sample tells apart several draws for one prompt.
	Sample int `json:"sample,omitempty"`
}

func (k Key) String() string {
	if k.Game == "" {
		return "the " + k.Role
	}
	return fmt.Sprintf("the %s (%.60q, turn %d)", k.Role, k.Game, k.Turn)
}

// A Hash identifies a request. It is the first half of its SHA-256.
type Hash [16]byte

// MarshalText writes the hash in hexadecimal.
func (d Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, d[:]), nil }

// UnmarshalText is the reverse of MarshalText.
func (d *Hash) UnmarshalText(written []byte) error {
	if len(written) != 2*len(d) {
		return fmt.Errorf("the hash %.40q does not have %d digits", written, 2*len(d))
	}
	_, err := hex.Decode(d[:], written)
	return err
}

// A Heading is a line of the journal without the request's settings and the reply.
type Heading struct {
	Key   Key    `json:"key"`
	Hash  Hash   `json:"hash"`
	Kind  string `json:"kind"`
	Model string `json:"model"`
	// Version and Fingerprint are what the server calls the model and its own setup.
	// The Version of a program is a checksum of its code, if that could be found.
	Version     string `json:"version,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
	// Provider is where a gateway sent the request.
	Provider string `json:"provider,omitempty"`
	Usage    *Usage `json:"usage"`
	// Millis is how long the reply took.
	Millis int64 `json:"ms"`
	// Blocked is set if a filter rejected the prompt before any model saw it.
	Blocked bool `json:"blocked,omitempty"`
	// Dropped are the keys of our defaults that were left out because the server
	// refuses them. Folded is set if the system message went in a user message.
	Dropped []string `json:"dropped,omitempty"`
	Folded  bool     `json:"folded,omitempty"`
	// Rules is 2 if the first release may have sent this model other defaults, and else 0.
	Rules int `json:"rules,omitempty"`
	// Copied is set if another run of the study sent this request, and paid for it.
	Copied bool `json:"copied,omitempty"`
}

// Usage counts the tokens of one call.
type Usage struct {
	Prompt int `json:"prompt_tokens"`
	// Completion includes Reasoning, which is nil if the server didn't report it.
	Completion int  `json:"completion_tokens"`
	Reasoning  *int `json:"reasoning_tokens"`
	// Cached is the part of Prompt that the server had cached, and Cost is what it
	// says it charged. Each is nil if it wasn't reported.
	Cached *int     `json:"cached_tokens,omitempty"`
	Cost   *float64 `json:"cost,omitempty"`
}

// ReadHeadings passes each line of a journal to a function. A missing file has no lines.
func ReadHeadings(path string, each func(*Heading, store.Line)) error {
	const remedy = "this is not the record of a call, so restore the file, or delete the line to request that reply again"
	return store.ReadLog(path, remedy, func(h *Heading, line store.Line) error {
		if h.Hash == (Hash{}) || h.Kind == "" {
			return errors.New("it has no hash or no kind")
		}
		each(h, line)
		return nil
	})
}

// ProgramVersions returns, by role, the versions of the programs that replied, in the order of their first replies.
func ProgramVersions(path string) (map[string][]string, error) {
	versions := map[string][]string{}
	err := ReadHeadings(path, func(h *Heading, _ store.Line) {
		if h.Kind == ProgramKind && h.Version != "" {
			versions[h.Key.Role] = text.AppendNew(versions[h.Key.Role], h.Version)
		}
	})
	return versions, err
}
