package board

import (
	"fmt"
	"strings"

	"twentyq/internal/text"
	"twentyq/norms"
)

// A Finder finds the concepts that people name in flags and tables.
type Finder struct {
	norms *norms.Norms
	// bySpelling and byWord list the concepts under their loose spelling, with and
	// without their sense.
	bySpelling, byWord map[string][]string
}

// NewFinder returns a finder of the norms' concepts.
func NewFinder(n *norms.Norms) Finder {
	f := Finder{n, map[string][]string{}, map[string][]string{}}
	for _, concept := range n.Concepts() {
		spelling, word := text.Loose(concept), text.Loose(n.Word(concept))
		f.bySpelling[spelling] = append(f.bySpelling[spelling], concept)
		f.byWord[word] = append(f.byWord[word], concept)
	}
	return f
}

// Lookup returns the concept with this name, or else the only one with the same loose
// spelling. It never chooses between the senses of a word.
func (f Finder) Lookup(name string) (concept string, ok bool) {
	if f.norms.HasConcept(name) {
		return name, true
	}
	if alike := f.bySpelling[text.Loose(name)]; len(alike) == 1 {
		return alike[0], true
	}
	return "", false
}

// Find is Lookup with an error that suggests a concept. Finding that one reads them all.
func (f Finder) Find(name string) (string, error) {
	if concept, ok := f.Lookup(name); ok {
		return concept, nil
	}
	alike := f.bySpelling[text.Loose(name)]
	if alike == nil {
		alike = f.byWord[text.Loose(name)]
	}
	if alike == nil {
		alike = []string{text.Nearest(name, f.norms.Concepts())}
	}
	return "", fmt.Errorf(`the norms have no item %.60q; did you mean "%s"?`, name, strings.Join(alike, `" or "`))
}
