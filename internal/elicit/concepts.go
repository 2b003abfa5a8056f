package elicit

import (
	"slices"

	"twentyq/internal/fault"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// A Concept is one entry of the user's list.
type Concept struct {
	Name       string
	Categories []string
}

// maxCategories is the limit for one concept.
const maxCategories = 100

// Headers of a table of concepts, the preferred one first.
var (
	conceptHeaders  = []string{"concept", "concepts", "item", "items", "word", "words", "name", "names", "cue", "exemplar", "object", "noun"}
	categoryHeaders = []string{"category", "categories", "superordinate", "domain"}
)

// ReadConcepts reads a table with the column "concept" and perhaps "category", or a
// list without a header that has one concept on each line. A concept may have several
// categories, in one cell or in several rows.
func ReadConcepts(path string, decoder store.Decoder) ([]Concept, error) {
	t, err := table.Read(path, table.Options{Expect: slices.Concat(conceptHeaders, categoryHeaders), Decoder: decoder})
	if err != nil {
		return nil, err
	}
	name, category, err := conceptColumns(t)
	if err != nil {
		return nil, err
	}
	var concepts []Concept
	index := map[string]int{}
	for _, row := range t.Rows {
		concept := row.Cells[name]
		if concept == "" || concept == "NA" {
			return nil, t.Errorf(row, "the row names no concept; name it, or remove the row")
		}
		i, seen := index[text.Loose(concept)]
		if !seen {
			i, concepts = len(concepts), append(concepts, Concept{Name: concept})
			index[text.Loose(concept)] = i
		}
		if concepts[i].Name != concept {
			return nil, t.Errorf(row, "%q and %q differ only in spelling; give them one spelling, or add each one's sense, as in \"bat (animal)\"", concepts[i].Name, concept)
		}
		if category < 0 || row.Cells[category] == "NA" {
			continue
		}
		for _, c := range table.SplitList(row.Cells[category]) {
			if concepts[i].Categories = text.AppendNew(concepts[i].Categories, c); len(concepts[i].Categories) > maxCategories {
				return nil, t.Errorf(row, "%q has more than %d categories; check that the column %q lists only categories", concept, maxCategories, t.Header[category])
			}
		}
	}
	if len(concepts) == 0 {
		return nil, fault.Input("%s has no concepts under its header; give one on each line", path)
	}
	return concepts, nil
}

// conceptColumns finds the columns, of which category may be -1. In a list without a header,
// it puts the first line back among the rows.
func conceptColumns(t *table.Table) (name, category int, err error) {
	if name, err = t.Column(conceptHeaders...); err != nil {
		return 0, 0, err
	}
	if category, err = t.Column(categoryHeaders...); err != nil || name >= 0 {
		return name, category, err
	}
	if category >= 0 {
		return 0, 0, fault.Input(`%s:%d: the table has categories, but no column "concept"; give the column of concepts that name`, t.Path, t.HeaderLine)
	}
	if len(t.Header) > 1 {
		return 0, 0, fault.Input(`%s:%d: the first row (%s) has several cells, and none is "concept"; give one concept on each line, in quotes if it has a comma, or add the header "concept,category"`,
			t.Path, t.HeaderLine, text.QuoteSome(t.Header))
	}
	t.Rows, err = t.List("concept", "concepts", "item", "items")
	return 0, -1, err
}
