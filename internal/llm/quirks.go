package llm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"twentyq/internal/journal"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/runfile"
)

// A quirk is something that a server refuses for a model, and that a request can
// do without. Most are the key of a setting.
type quirk string

const (
	noTopP        quirk = "top_p"
	noPenalty     quirk = "presence_penalty"
	noSeed        quirk = "seed"
	noTemperature quirk = "temperature"
	// noTemperatureWithTopP leaves the temperature to the roles that send no top_p.
	noTemperatureWithTopP quirk = "temperature with top_p"
	noSystem              quirk = "system message"
	noSchema              quirk = "response_format"
)

// droppable are the settings that may be defaults, with the servers' spellings.
// Where an error names several, the first goes first: the temperature matters most.
var droppable = []struct {
	quirk quirk
	named lazyregexp.Regexp
}{
	{noSchema, saysSchema},
	{noTopP, lazyregexp.New(`\btop[-_ ]?p\b`)},
	{noPenalty, lazyregexp.New(`presence[-_ ]?penalty|\bpenalt(y|ies)\b`)},
	{noSeed, lazyregexp.New(`\b(random_)?seed\b`)},
	{noTemperature, lazyregexp.New(`\btemperature\b`)},
}

// Quirks remembers what servers have refused. Clients that share one, such as
// those of a study's conditions, discover and report each refusal once. The zero value is ready to use.
type Quirks struct {
	mu    sync.Mutex
	known map[servedModel][]quirk
}

type servedModel struct{ address, name string }

func (o Options) served(m Model) servedModel {
	return servedModel{cmp.Or(m.BaseURL, o.BaseURL, o.Getenv(addressVariable)), m.Name}
}

func (q *Quirks) of(m servedModel) []quirk {
	q.mu.Lock()
	defer q.mu.Unlock()
	return slices.Clone(q.known[m])
}

// learn notes what was left out of a successful request, and returns what was not known before.
func (q *Quirks) learn(m servedModel, h *journal.Heading, sentTopP bool) (learned []string) {
	if len(h.Dropped) == 0 && !h.Folded {
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.known == nil {
		q.known = map[servedModel][]quirk{}
	}
	names := h.Dropped
	if h.Folded {
		names = append(slices.Clip(names), string(noSystem))
	}
	for _, name := range names {
		found := quirk(name)
		told := slices.Contains(q.known[m], found) || found == noTemperature && slices.Contains(q.known[m], noTemperatureWithTopP)
		if !told {
			learned = append(learned, name)
		}
		if found == noTemperature && sentTopP {
			found = noTemperatureWithTopP
		}
		if !slices.Contains(q.known[m], found) {
			q.known[m] = append(q.known[m], found)
		}
	}
	return learned
}

// rememberQuirks lets a resumed run send what it sent before.
func (o Options) rememberQuirks(h *journal.Heading) {
	m := o.Models[h.Key.Role]
	m.Name = h.Model
	o.Quirks.learn(o.served(m), h, m.TopP != nil && !slices.Contains(h.Dropped, string(noTopP)))
}

// learnQuirks is called only with a reply, which proves that leaving these things
// out was the fix. An error may name a setting that is not its cause.
func (c *Client) learnQuirks(call *call, e *entry) {
	_, sentTopP := e.Sent[string(noTopP)]
	for _, name := range c.options.Quirks.learn(c.options.served(call.model), &e.Heading, sentTopP) {
		note := fmt.Sprintf("the server refuses our default %s for %s, so it is left out", name, e.Model)
		switch quirk(name) {
		case noSchema:
			note = fmt.Sprintf("the server refuses a JSON schema for %s, so only the prompt asks for the form of the reply", e.Model)
		case noSystem:
			note = fmt.Sprintf("the server refuses a system message for %s, so its text starts the first user message", e.Model)
		}
		c.watch.warn(note, note+"; "+runfile.Journal+" records what was sent")
	}
}

// avoid changes a request so that it has none of the quirks. The user's own
// settings stay. The hash stays too, so a replay doesn't depend on this.
func (c *call) avoid(quirks []quirk, e *entry) {
	for _, d := range droppable {
		key := string(d.quirk)
		_, withTopP := e.Sent[string(noTopP)]
		refused := slices.Contains(quirks, d.quirk) || d.quirk == noTemperature && withTopP && slices.Contains(quirks, noTemperatureWithTopP)
		if refused && c.isDefault(key) {
			delete(e.Sent, key)
			e.Dropped = append(e.Dropped, key)
		}
	}
	e.Folded = slices.Contains(quirks, noSystem) && c.hasSystem()
}

// isDefault reports whether the call has the setting, and the user didn't choose it.
func (c *call) isDefault(key string) bool {
	value, has := c.settings[key]
	_, inExtraBody := c.model.ExtraBody[key]
	return has && c.kind == kindChat && (quirk(key) == noSeed || quirk(key) == noSchema && !inExtraBody || c.model.isDefault(key, value))
}

func (c *call) hasSystem() bool { return slices.ContainsFunc(c.input, Message.isSystem) }

var saysNoSystem = lazyregexp.New(`roles must alternate|only user and assistant roles|` +
	`\b(system|developer)['"]?[-_ ]?(role|message|prompt|instruction)s?\b.{0,60}(not |n't |un)(supported|enabled|allowed|accepted|permitted)|` +
	`\brole\b.{0,10}\b(system|developer)\b.{0,20}(not |n't |un)(supported|allowed)|role must be.{0,60}\b(got|not|found)\W+(system|developer)\b|` +
	`(not support|n't support|not allow|not accept|unsupported|invalid role|unknown role).{0,40}\b(system|developer)\b`)

// refusedIn returns what an error says that the request should do without, or "".
// If it names only the user's own settings, own is one of them.
func (c *call) refusedIn(said string, e *entry) (q quirk, own string) {
	if c.hasSystem() && !e.Folded && saysNoSystem.MatchString(said) {
		return noSystem, ""
	}
	for _, d := range droppable {
		key := string(d.quirk)
		if _, sent := e.Sent[key]; !sent || !d.named.MatchString(said) {
			continue
		}
		if c.isDefault(key) {
			return d.quirk, ""
		}
		own = key
	}
	return "", own
}

// foldSystem moves the system messages to the start of the first user message.
func foldSystem(messages []Message) []Message {
	var parts []string
	var rest []Message
	for _, m := range messages {
		if m.isSystem() {
			parts = append(parts, m.Content)
		} else {
			rest = append(rest, m)
		}
	}
	if len(rest) > 0 && rest[0] == User(rest[0].Content) {
		parts, rest = append(parts, rest[0].Content), rest[1:]
	}
	return append([]Message{User(strings.Join(parts, "\n\n"))}, rest...)
}
