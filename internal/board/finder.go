package board

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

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
		spelling, word := Loose(concept), Loose(n.Word(concept))
		f.bySpelling[spelling] = append(f.bySpelling[spelling], concept)
		f.byWord[word] = append(f.byWord[word], concept)
	}
	return f
}

// Loose is the same for names that differ only in letter case, spaces, underscores,
// or in whether accents stand apart from their letters, as macOS stores them.
func Loose(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(norm.NFC.String(name), "_", " ")), " "))
}

// Find returns the concept of this name, or else the only one with the same
// Loose spelling. It never picks a word's sense.
func (f Finder) Find(name string) (string, error) {
	if f.norms.HasConcept(name) {
		return name, nil
	}
	alike := f.bySpelling[Loose(name)]
	if len(alike) == 1 {
		return alike[0], nil
	}
	if alike == nil {
		alike = f.byWord[Loose(name)]
	}
	if alike == nil {
		alike = []string{text.Nearest(name, f.norms.Concepts())}
	}
	return "", fmt.Errorf(`the norms have no item %.60q; did you mean "%s"?`, name, strings.Join(alike, `" or "`))
}
