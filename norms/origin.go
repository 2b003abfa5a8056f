package norms

import (
	"cmp"
	"slices"
	"strings"

	"twentyq/internal/table"
)

// An Origin says who judged one concept on one feature.
type Origin struct {
	// Name is from the "source" column of a long table, and is empty without one.
	Name          string
	ModelLabelled bool
}

// Origin returns who judged a concept on a feature. judged is false if nobody did: the
// pair isn't listed, so that its No only means "not mentioned", or its cell has no value.
// An unknown cell of a matrix counts as not judged.
func (n *Norms) Origin(concept, feature string) (o Origin, judged bool) {
	c, hasConcept := n.conceptIndex[concept]
	f, hasFeature := n.featureIndex[feature]
	if !hasConcept || !hasFeature {
		return Origin{}, false
	}
	if i, found := slices.BinarySearchFunc(n.listed.cells, listedCell{feature: f, concept: c}, compareCells); found {
		return n.listed.origins[n.listed.cells[i].origin], true
	}
	switch label := n.Label(concept, feature); {
	case n.columns[f].values != nil:
		judged = n.columns[f].values[c] != ""
	case n.listed.long:
		judged = label == Yes || label == Unknown && !n.listed.judgements
	default:
		judged = label != Unknown
	}
	return Origin{ModelLabelled: judged && n.Source.ModelLabelled}, judged
}

// A listing has what the rows of a long table say besides their labels.
type listing struct {
	long, judgements bool
	// cells are sorted. They are left out where the labels alone tell which pairs are listed.
	cells   []listedCell
	origins []Origin
	// words has the word of each concept that the column "sense_of" gives one.
	words map[string]string
}

type listedCell struct{ feature, concept, origin int32 }

func compareCells(a, b listedCell) int {
	return cmp.Or(cmp.Compare(a.feature, b.feature), cmp.Compare(a.concept, b.concept))
}

func (l listing) modelLabelled() bool {
	return slices.ContainsFunc(l.origins, func(o Origin) bool { return o.ModelLabelled })
}

var modelLabelledHeaders = []string{"model_labelled", "model_labeled"}

// readModelLabelled reports whether a row's cell says that a model judged it. col may be -1.
func readModelLabelled(t *table.Table, row table.Row, col int) (bool, error) {
	if col < 0 || isMissing(row.Cells[col]) {
		return false, nil
	}
	yes, ok := table.YesNo(row.Cells[col])
	if !ok {
		return false, t.Errorf(row, "%q in column %q is not yes or no; say whether a language model judged this row", row.Cells[col], t.Header[col])
	}
	return yes, nil
}

// originColumns returns the columns that say who judged a row, or -1. A column
// "source" may mean anything in a table that has no "model_labelled".
func (l *longTable) originColumns() (source, modelLabelled int, err error) {
	if modelLabelled, err = l.Column(modelLabelledHeaders...); err != nil || modelLabelled < 0 {
		return -1, -1, err
	}
	source, err = l.Column("source")
	return source, modelLabelled, err
}

// senseColumn names the word of which a concept is one sense, where its name doesn't show that.
const senseColumn = "sense_of"

func (l *longTable) readWords() (map[string]string, error) {
	col, err := l.Column(senseColumn)
	if err != nil || col < 0 {
		return nil, err
	}
	words := map[string]string{}
	for _, row := range l.Rows {
		if word := row.Cells[col]; word != "" {
			words[strings.Clone(row.Cells[l.concept])] = strings.Clone(word)
		}
	}
	return words, nil
}

// readOrigins notes the rows of the table from which n was read.
func (l *longTable) readOrigins(n *Norms) error {
	source, marked, err := l.originColumns()
	n.listed = listing{long: true, judgements: l.judgement >= 0}
	if err == nil {
		n.listed.words, err = l.readWords()
	}
	if err != nil || marked < 0 && l.judgement < 0 {
		return err
	}
	numbers := map[Origin]int32{}
	for _, row := range l.Rows {
		var o Origin
		if o.ModelLabelled, err = readModelLabelled(l.Table, row, marked); err != nil {
			return err
		}
		if source >= 0 {
			o.Name = row.Cells[source]
		}
		if _, seen := numbers[o]; !seen {
			o.Name = strings.Clone(o.Name)
			numbers[o], n.listed.origins = int32(len(numbers)), append(n.listed.origins, o)
		}
		concept, feature := row.Cells[l.concept], row.Cells[l.feature]
		f, named := n.featureIndex[feature]
		if !named || l.judgement >= 0 && isMissing(row.Cells[l.judgement]) || l.judgement < 0 && n.Label(concept, feature) == No {
			continue
		}
		n.listed.cells = append(n.listed.cells, listedCell{f, n.conceptIndex[concept], numbers[o]})
	}
	// Of several rows for one pair, a model's comes first, so that its part is never hidden.
	slices.SortStableFunc(n.listed.cells, func(a, b listedCell) int {
		if order := compareCells(a, b); order != 0 || n.listed.origins[a.origin].ModelLabelled == n.listed.origins[b.origin].ModelLabelled {
			return order
		}
		if n.listed.origins[a.origin].ModelLabelled {
			return -1
		}
		return 1
	})
	return nil
}
