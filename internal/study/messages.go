package study

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/session"
	"twentyq/internal/store"
	"twentyq/internal/text"
)

// messages keeps a study's notes and warnings short, however many conditions it has.
// Messages that differ only in conditions, numbers and quoted text are of one kind,
// and a kind is shown once. Every message is kept in full for a file in the study's folder.
type messages struct {
	out session.Env
	dir string
	// subjects are the conditions' folders and names, the longest first.
	subjects []string
	mask     *strings.Replacer

	mu  sync.Mutex
	all []string
	// seen has the messages so far, and kinds those of the present step.
	seen  map[string]bool
	kinds []*kind
	// live shows the first message of a kind at once, and not at the end of the step.
	live bool
}

type kind struct {
	shape   string
	warning bool
	texts   []string
}

func newMessages(out session.Env, dir string, conditions []session.Condition) *messages {
	m := &messages{out: out, dir: dir, seen: map[string]bool{}}
	for _, c := range conditions {
		m.subjects = append(m.subjects, studydir.RunDir(dir, c.Name), c.Name)
	}
	slices.SortStableFunc(m.subjects, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var masks []string
	for _, subject := range m.subjects {
		masks = append(masks, subject, "#")
	}
	m.mask = strings.NewReplacer(masks...)
	return m
}

// env returns the Env whose messages go through m.
func (m *messages) env() session.Env {
	env := m.out
	env.Notef = func(format string, args ...any) {
		m.add(fmt.Sprintf(format, args...), false, func(s string) { m.out.Notef("%s", s) })
	}
	env.Warnf = func(format string, args ...any) {
		m.add(fmt.Sprintf(format, args...), true, func(s string) { m.out.Warnf("%s", s) })
	}
	env.Detailf = func(format string, args ...any) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.all = append(m.all, fmt.Sprintf(format, args...))
	}
	return env
}

// particulars are what differs between messages of one kind: quoted text, and numbers with the noun that they count.
var particulars = lazyregexp.New(`(?:"(?:[^"\\]|\\.)*"(?:, )?)+(?: and \d+ more)?|\b\d+(?:[.,]\d+)*%?(?: [a-z]+)?`)

// add keeps a message. It calls show if the message is to be shown at once.
func (m *messages) add(message string, warning bool, show func(string)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.seen[message] {
		return
	}
	m.seen[message] = true
	if warning {
		m.all = append(m.all, "warning: "+message)
	} else {
		m.all = append(m.all, message)
	}
	shape := message
	if masked := m.mask.Replace(message); masked != message {
		shape = particulars.ReplaceAllString(masked, "#")
	}
	if i := slices.IndexFunc(m.kinds, func(k *kind) bool { return k.shape == shape && k.warning == warning }); i >= 0 {
		m.kinds[i].texts = append(m.kinds[i].texts, message)
		return
	}
	m.kinds = append(m.kinds, &kind{shape, warning, []string{message}})
	if m.live {
		show(message)
	}
}

// start begins a step that takes long, so that its messages can't wait for its end.
func (m *messages) start() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.live = true
}

// flush ends a step, and shows what it held back.
func (m *messages) flush() {
	m.mu.Lock()
	defer m.mu.Unlock()
	hidden := 0
	for _, k := range m.kinds {
		switch {
		case m.live && k.warning:
			hidden += len(k.texts) - 1
		case m.live:
		case !k.warning:
			m.out.Notef("%s", m.oneLine(k))
		default:
			m.out.Warnf("%s", m.oneLine(k))
		}
	}
	if hidden > 0 {
		m.out.Warnf("%s not shown; see %s", text.Count(hidden, "more warning"), m.path())
	}
	m.kinds, m.live = nil, false
}

// held ends a step, and returns what it held back.
func (m *messages) held() (warnings, notes []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, k := range m.kinds {
		if k.warning {
			warnings = append(warnings, m.oneLine(k))
		} else {
			notes = append(notes, m.oneLine(k))
		}
	}
	m.kinds = nil
	return warnings, notes
}

// take removes the kinds of these messages from what is held back, and returns a line for each kind.
func (m *messages) take(wanted []string) (lines []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, message := range wanted {
		if i := slices.IndexFunc(m.kinds, func(k *kind) bool { return slices.Contains(k.texts, message) }); i >= 0 {
			lines = append(lines, m.oneLine(m.kinds[i]))
			m.kinds = slices.Delete(m.kinds, i, i+1)
		}
	}
	return lines
}

// oneLine returns the first message of a kind, and says which conditions the others are about.
func (m *messages) oneLine(k *kind) string {
	if len(k.texts) == 1 {
		return k.texts[0]
	}
	var others []string
	for _, message := range k.texts[1:] {
		i := slices.IndexFunc(m.subjects, func(s string) bool {
			return strings.HasPrefix(message, s+":") || strings.HasPrefix(message, s+" ")
		})
		if i < 0 {
			return fmt.Sprintf("%s (and %d more like this)", k.texts[0], len(k.texts)-1)
		}
		others = text.AppendNew(others, filepath.Base(m.subjects[i]))
	}
	return fmt.Sprintf("%s (similar for %s)", k.texts[0], text.Some(others, 2))
}

func (m *messages) path() string { return filepath.Join(m.dir, studydir.Messages) }

// save writes all messages so far to the study's folder.
func (m *messages) save() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	content := fault.RenameSettings(strings.Join(m.all, "\n")+"\n", func(string) string { return "" })
	return store.WriteFile(m.path(), []byte(text.PrintableLines(content)))
}
