package session

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/norms"
)

// maxReference leaves room for a target among the candidates that a game may have.
const maxReference = 9999

// A reference has the items that are added to games without a list.
type reference struct {
	name string
	all  []string
	// themes has the items of each theme of a file, by themeKey. Norms have categories instead.
	themes map[string][]string
	norms  *norms.Norms
}

var (
	itemColumns = []string{"item", "items", "name", "names", "concept", "concepts", "word", "words", "candidate", "target", "targets", "exemplar", "object", "objects", "noun", "nouns"}
	// listHeaders are the headers that are taken as such below a title too.
	listHeaders  = []string{"item", "items"}
	themeColumns = []string{"theme", "category"}
)

// readReference reads a list of items, a table of items and themes, a games file, or else
// norms, which it reads with the options of the choice.
func (e Env) readReference(name string, options NormsChoice) (*reference, error) {
	ref := &reference{name: name, themes: map[string][]string{}}
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		if read, err := ref.readFile(e); read || err != nil {
			return ref, err
		}
	}
	options.Norms = name
	n, err := e.OpenNorms(options)
	if err != nil {
		return nil, fault.Input("%w; a reference set is norms, a games file, a text file with an item in each line, or a table with the columns item and theme", err)
	}
	ref.all, ref.norms = n.Concepts(), n
	return ref, nil
}

// readFile reports false for a table that may be norms.
func (ref *reference) readFile(e Env) (read bool, err error) {
	o := games.ReadOptions{TargetsOptional: true, Encoding: e.Encoding, Warnf: e.Warnf}
	warn := func() {} // the readers of games and norms give their own warning about the encoding
	decoder := store.Decoder{Encoding: e.Encoding, Warnf: func(format string, args ...any) { warn = func() { e.Warnf(format, args...) } }}
	t, err := table.Read(ref.name, table.Options{Expect: slices.Concat(itemColumns, themeColumns), Decoder: decoder})
	if err != nil || strings.EqualFold(filepath.Ext(ref.name), ".json") {
		return true, ref.addGames(o)
	}
	item, errItem := t.Column(itemColumns...)
	theme, errTheme := t.Column(themeColumns...)
	ofGames, errGames := t.Column("candidates", "target")
	isText := !slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(ref.name)))
	// In a list, a name such as "Paris, Texas" is taken for the header of a table.
	splitName := len(t.Header) > 1 && mostHaveOneCell(t.Rows)
	switch {
	case cmp.Or(errItem, errTheme, errGames) != nil:
		return false, cmp.Or(errItem, errTheme, errGames)
	case ofGames >= 0, isText && item < 0 && (splitName || len(t.Header) == 1 && !slices.ContainsFunc(t.Rows, isItemHeader)):
		return true, ref.addGames(o)
	case item < 0 && splitName:
		return true, t.Errorf(table.Row{Line: t.HeaderLine}, "this line has several cells, and the lines below it have one; put quotes around an item that has a comma")
	case len(t.Header) == 1 && item < 0: // a column without a header
		item = 0
		if t.Rows, err = t.List(listHeaders...); err != nil {
			return true, err
		}
	case item < 0, len(t.Header) > 1 && theme < 0:
		return false, nil
	}
	warn()
	for _, row := range t.Rows {
		if theme < 0 {
			ref.add("", row.Cells[item])
		} else {
			ref.add(row.Cells[theme], row.Cells[item])
		}
	}
	return true, ref.finish()
}

// mostHaveOneCell reports whether at least half of the rows are empty after their first cell.
func mostHaveOneCell(rows []table.Row) bool {
	n := 0
	for _, row := range rows {
		if strings.Join(row.Cells[1:], "") == "" {
			n++
		}
	}
	return 2*n >= len(rows)
}

func isItemHeader(r table.Row) bool { return slices.Contains(listHeaders, strings.ToLower(r.Cells[0])) }

// addGames takes the candidates of each game, or its target if it has none.
func (ref *reference) addGames(o games.ReadOptions) error {
	file, err := games.Read(ref.name, o)
	if err != nil {
		return err
	}
	for _, g := range file.Games {
		if len(g.Candidates) == 0 {
			ref.add(g.Theme, g.Target)
		}
		ref.add(g.Theme, g.Candidates...)
	}
	return ref.finish()
}

func (ref *reference) add(theme string, items ...string) {
	ref.all = append(ref.all, items...)
	if key := themeKey(theme); key != "" {
		ref.themes[key] = append(ref.themes[key], items...)
	}
}

// finish removes empty and repeated items, and the NA that R writes for an empty cell.
func (ref *reference) finish() error {
	distinct := func(items []string) []string {
		seen := map[string]bool{"": true}
		return slices.DeleteFunc(items, func(item string) bool {
			key := strings.ToLower(gametext.Readable(item))
			again := seen[key]
			seen[key] = true
			return again || item == "NA"
		})
	}
	for key, items := range ref.themes {
		ref.themes[key] = distinct(items)
	}
	if ref.all = distinct(ref.all); len(ref.all) < 2 {
		return fault.Input("%s has fewer than 2 items; list the things that a player might have had in mind", ref.name)
	}
	return nil
}

// themeKey makes "An animal" and "animals" one theme.
func themeKey(theme string) string {
	return strings.TrimSuffix(gametext.Words(gametext.WithoutArticle(gametext.Readable(theme))), "s")
}

// itemsFor returns the items of a theme. If there is no such theme, it returns all items and false.
func (ref *reference) itemsFor(theme string) (items []string, themed bool) {
	items = ref.themes[themeKey(theme)]
	if ref.norms != nil && theme != "" {
		category, _ := ref.norms.Category(theme)
		items = category.Yes
	}
	if len(items) == 0 {
		return ref.all, false
	}
	return items, true
}

// addTo makes the items of a game's theme its reference set. A game that was played with its list keeps that.
func (ref *reference) addTo(r *games.Record) error {
	if !r.NoList {
		return nil
	}
	items, _ := ref.itemsFor(r.Theme)
	if len(items) > maxReference {
		return fault.Input("game %s: %s has %d items for it, and a reference set has at most %d; give fewer, or give the games themes", r.Key(), ref.name, len(items), maxReference)
	}
	return r.SetReference(items)
}

// checksum identifies the content, so that a set of labels isn't resumed with other items.
func (ref *reference) checksum() string {
	if ref.norms != nil {
		return store.Checksum(fmt.Appendf(nil, "%q %s", ref.all, ref.norms.Source.SHA256))
	}
	return store.Checksum(fmt.Appendf(nil, "%q %q", ref.all, ref.themes))
}
