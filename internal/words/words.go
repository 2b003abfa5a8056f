// Package words has everything that a participant reads, in one file for each language.
//
// A file is YAML: sections of keys, each with a text. A key is named with its section, as
// in "game.title". en.yaml defines the keys, and the {placeholders} that each text has. A
// text that depends on a count has a form for each of the language's plural categories.
// The texts of the section "page" are Go templates, which package web fills in.
//
// To add a text, add its key to every file in this folder.
package words

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/store"
)

//go:embed *.yaml
var builtin embed.FS

// Languages are the codes of the built-in files.
var Languages = []string{"en", "it", "de"}

// Words are the texts of one language. Nil is the built-in English.
type Words struct {
	// path is the lab's own file, or "" for a built-in one.
	path   string
	source string
	tag    language.Tag
	texts  map[string]entry
}

// An entry is a text, and its line in the file.
type entry struct {
	text string
	line int
}

var english = sync.OnceValue(func() *Words {
	source, _ := builtin.ReadFile("en.yaml") // it is embedded, and a test parses it
	w, _ := parse("en.yaml", string(source))
	return w
})

func (w *Words) orEnglish() *Words { return cmp.Or(w, english()) }

// Open reads the built-in file with this code, or else the file at this path. An empty name is English.
func Open(name string, decoder store.Decoder) (*Words, error) {
	code := strings.ToLower(cmp.Or(name, "en"))
	if source, err := builtin.ReadFile(code + ".yaml"); err == nil {
		return read(code+".yaml", string(source))
	}
	source, err := decoder.ReadText(name)
	if err != nil {
		return nil, fault.Input("%s takes %s or a file that serve wrote with %s: %w", fault.Setting("language"), strings.Join(Languages, ", "), fault.Setting("write-language FILE"), err)
	}
	w, err := read(name, source)
	if err != nil {
		return nil, err
	}
	w.path = name
	return w, nil
}

// Source returns the file's content.
func (w *Words) Source() string { return w.orEnglish().source }

// Checksum identifies the texts of a lab's own file, whatever its layout. It is "" for a built-in one.
func (w *Words) Checksum() string {
	if w.orEnglish().path == "" {
		return ""
	}
	hash := sha256.New()
	for _, key := range slices.Sorted(maps.Keys(w.texts)) {
		fmt.Fprintf(hash, "%s %q\n", key, w.texts[key].text)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Store saves a copy of a lab's own file, and does nothing for a built-in one.
func (w *Words) Store(path string) error {
	if w.orEnglish().path == "" {
		return nil
	}
	return store.WriteFile(path, []byte(w.source))
}

// Code returns the language's code, such as "it" or "de-CH".
func (w *Words) Code() string { return w.orEnglish().tag.String() }

// IsEnglish reports whether the language is a kind of English.
func (w *Words) IsEnglish() bool {
	base, _ := w.orEnglish().tag.Base()
	return base.String() == "en"
}

var placeholder = lazyregexp.New(`\{[^{}]*\}`)

// Say returns the text of a key. Values are names of placeholders and their texts, in turn.
func (w *Words) Say(key string, values ...string) string {
	pairs := slices.Clone(values)
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = "{" + pairs[i] + "}"
	}
	return strings.NewReplacer(pairs...).Replace(w.orEnglish().texts[key].text)
}

// pluralForms are CLDR's names of the plural categories.
var pluralForms = map[plural.Form]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other",
}

func (w *Words) form(count int) string {
	return pluralForms[plural.Cardinal.MatchPlural(w.orEnglish().tag, count, 0, 0, 0, 0)]
}

// Count is Say for a text that depends on {count}.
func (w *Words) Count(key string, count int, values ...string) string {
	return w.Say(key+"."+w.form(count), slices.Concat(values, []string{"count", strconv.Itoa(count)})...)
}

// List returns the entries of a text that is a list with commas.
func (w *Words) List(key string) []string { return SplitList(w.Say(key)) }

// SplitList returns the entries of a list with commas.
func SplitList(written string) (list []string) {
	for entry := range strings.SplitSeq(written, ",") {
		if entry = strings.TrimSpace(entry); entry != "" {
			list = append(list, entry)
		}
	}
	return list
}

// Join writes names as in "cat, dog and owl".
func (w *Words) Join(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return w.Say("question.and", "others", strings.Join(names[:last], ", "), "last", names[last])
}

// Sections returns the texts of these sections, by key.
func (w *Words) Sections(names ...string) map[string]string {
	texts := map[string]string{}
	for key, e := range w.orEnglish().texts {
		if section, _, _ := strings.Cut(key, "."); slices.Contains(names, section) {
			texts[key] = e.text
		}
	}
	return texts
}
