package roles

import (
	"encoding/json"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/llm"
	"twentyq/internal/table"
	"twentyq/norms"
)

// A nameReader finds the candidate that a key or an entry stands for.
type nameReader struct {
	candidates, readable []string
	names                *gametext.Names
	rules                gametext.Rules
}

func newNameReader(rules gametext.Rules, candidates []string) nameReader {
	return nameReader{candidates, gametext.ReadableNames(candidates), rules.Names(candidates), rules}
}

// exact finds a candidate that is spelled as in the prompt or the norms.
func (r nameReader) exact(name string) (int, bool) {
	name = strings.TrimSpace(name)
	for _, spellings := range [][]string{r.readable, r.candidates} {
		if i := slices.IndexFunc(spellings, func(s string) bool { return strings.EqualFold(s, name) }); i >= 0 {
			return i, true
		}
	}
	return 0, false
}

func (r nameReader) find(name string) (int, bool) {
	if i, ok := r.exact(name); ok {
		return i, true
	}
	if named := r.names.InList(name); len(named) == 1 {
		return named[0], true
	}
	return 0, false
}

var (
	hedge = lazyregexp.New(`(?i)^(?:unknown|unclear|unsure|uncertain|sometimes|maybe|possibly|perhaps|partly|partially|probably|usually|` +
		`rarely|some|both|varies|(?:it )?depends|n/a|null|not (?:sure|applicable)|no (?:idea|information|consensus|data)|yes ?(?:and|or|/) ?no)\b|^\?$`)
	// One entry of a labelling in prose: a name, a separator, and its label.
	labelEntry = lazyregexp.New(`^[\s|]*(.+?)\s*(?::|=>?|->|→|\||\s[-–—]|[–—])\s*(.+?)[\s|]*$`)
	// Entries that share a line are split at a comma that another entry follows.
	entryStart = lazyregexp.New(`[,;{]\s*[^,;:{}]+:`)
)

// readLabel reads an oracle's answer for one candidate. A hedge is a usable label, and unknown.
func readLabel(word string) (norms.Label, bool) {
	word = strings.Trim(plain(word), `"'.,;{} `)
	yes, ok := table.YesNo(word)
	switch {
	case hedge.MatchString(word):
		return norms.Unknown, true
	case !ok && opensWithVerdict.MatchString(word) && isClear(word):
		yes = gametext.ReadVerdict(word) == gametext.Yes
	case !ok:
		return norms.Unknown, false
	}
	if yes {
		return norms.Yes, true
	}
	return norms.No, true
}

// A labelling has the labels found so far, and 0 for the other candidates.
type labelling struct {
	names  nameReader
	labels []norms.Label
}

func newLabelling(names nameReader) labelling {
	return labelling{names, make([]norms.Label, len(names.candidates))}
}

func (l labelling) add(name, word string) {
	i, named := l.names.find(name)
	label, ok := readLabel(word)
	if !named || !ok {
		return
	}
	if l.labels[i] != 0 && l.labels[i] != label {
		label = norms.Unknown
	}
	l.labels[i] = label
}

func (l labelling) count() (n int) {
	for _, label := range l.labels {
		if label != 0 {
			n++
		}
	}
	return n
}

func (l labelling) result() games.Labels {
	labels := make([]byte, len(l.labels))
	for i, label := range l.labels {
		if labels[i] = byte(label); label == 0 {
			labels[i] = byte(norms.Unknown)
		}
	}
	return games.Labels(labels)
}

// readLabels reads JSON in any of the shapes that models give it, or else lines
// such as "1. cat: yes", a table, or an object that isn't quite JSON.
func readLabels(names nameReader, r llm.Reply) labelling {
	said := unwrap(r)
	if mayBeReasoning(r) && !strings.HasPrefix(said, "{") {
		return newLabelling(names)
	}
	fromJSON, _ := lastJSON(said, func(raw json.RawMessage) (labelling, bool) {
		l := newLabelling(names)
		l.addJSON(raw, 0)
		return l, l.count() > 0
	})
	if fromJSON.count() == len(names.candidates) {
		return fromJSON
	}
	fromProse := newLabelling(names)
	for line := range strings.Lines(said) {
		line, _ = cutListMark(line)
		for _, entry := range splitEntries(strings.TrimSpace(emphasis.ReplaceAllString(line, ""))) {
			if m := labelEntry.FindStringSubmatch(entry); m != nil {
				fromProse.add(strings.Trim(m[1], `"'{} `), m[2])
			}
		}
	}
	if fromProse.count() < fromJSON.count() {
		return fromJSON
	}
	return fromProse
}

func splitEntries(line string) []string {
	var entries []string
	from := 0
	for _, at := range entryStart.FindAllStringIndex(line, -1) {
		entries, from = append(entries, line[from:at[0]]), at[0]+1
	}
	return append(entries, line[from:])
}

// addJSON takes {"cat": "yes"}, {"yes": ["cat"]}, {"cat": {"answer": "yes"}}
// and [{"item": "cat", "answer": "yes"}], also inside a wrapper.
func (l labelling) addJSON(raw json.RawMessage, depth int) {
	const deepest = 3
	if depth > deepest {
		return
	}
	items, _ := asArray(raw)
	for _, item := range items {
		l.addJSON(item, depth+1)
	}
	fields, _ := asObject(raw)
	answer, answered := answerField(fields)
	for _, f := range fields {
		word, scalar := scalarText(f.value)
		entries, listed := asStrings(f.value)
		inner, _ := asObject(f.value)
		_, named := l.names.find(f.key)
		switch innerAnswer, ok := answerField(inner); {
		case scalar && named:
			l.add(f.key, word)
		case scalar && answered && slices.Contains([]string{"item", "name", "candidate"}, strings.ToLower(f.key)):
			l.add(word, answer)
		case listed:
			for _, entry := range entries {
				l.add(entry, f.key)
			}
		case named && ok:
			l.add(f.key, innerAnswer)
		default:
			l.addJSON(f.value, depth+1)
		}
	}
}

func answerField(fields []field) (string, bool) {
	for _, f := range fields {
		if slices.Contains([]string{"answer", "label", "value"}, strings.ToLower(f.key)) {
			return scalarText(f.value)
		}
	}
	return "", false
}
