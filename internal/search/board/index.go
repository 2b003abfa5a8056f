package board

import (
	"bytes"
	"maps"
	"slices"

	"twentyq/norms"
)

// An Index stores the norms by concept, so the time to make a board depends only on how
// much is listed for its candidates. It is safe for concurrent use.
type Index struct {
	norms *norms.Norms
	names []string
	// many has the indices of the features with many answers.
	many []int
	rows map[string]*row
}

// A row is the indices of the features that a concept has, and of those left unknown.
type row struct{ yes, unknown []int }

// NewIndex builds the index in one pass over the norms. It returns nil for nil norms.
func NewIndex(n *norms.Norms) *Index {
	if n == nil {
		return nil
	}
	x := &Index{norms: n, names: n.Features(), rows: map[string]*row{}}
	for _, concept := range n.Concepts() {
		x.rows[concept] = new(row)
	}
	for i, name := range x.names {
		f, _ := n.Feature(name)
		if f.Values != nil {
			x.many = append(x.many, i)
		}
		for _, concept := range f.Yes {
			x.rows[concept].yes = append(x.rows[concept].yes, i)
		}
		for _, concept := range f.Unknown {
			x.rows[concept].unknown = append(x.rows[concept].unknown, i)
		}
	}
	return x
}

// Features returns, in the norms' order, the features on which some of the candidates
// differ. All labels of a candidate that the norms lack are unknown.
func (x *Index) Features(candidates []string) []Feature {
	blank := bytes.Repeat([]byte{byte(norms.No)}, len(candidates))
	for i, candidate := range candidates {
		if x.rows[candidate] == nil {
			blank[i] = byte(norms.Unknown)
		}
	}
	columns := map[int][]byte{}
	mark := func(features []int, candidate int, label norms.Label) {
		for _, f := range features {
			if columns[f] == nil {
				columns[f] = bytes.Clone(blank)
			}
			columns[f][candidate] = byte(label)
		}
	}
	for i, candidate := range candidates {
		if r := x.rows[candidate]; r != nil {
			mark(r.unknown, i, norms.Unknown)
			mark(r.yes, i, norms.Yes)
		}
	}
	for _, f := range x.many {
		columns[f] = nil
	}
	var features []Feature
	for _, f := range slices.Sorted(maps.Keys(columns)) {
		if labels := columns[f]; labels == nil {
			if many := Labelled(x.norms, x.names[f], candidates); len(many.Answers) > 1 {
				features = append(features, many)
			}
		} else if slices.Contains(labels, yes) && slices.Contains(labels, no) {
			features = append(features, Feature{Name: x.names[f], Labels: string(labels)})
		}
	}
	return features
}

// Labelled returns one feature of the norms for the candidates, whether or not it tells
// them apart.
func Labelled(n *norms.Norms, feature string, candidates []string) Feature {
	values := make([]string, len(candidates))
	for i, candidate := range candidates {
		values[i] = n.Value(candidate, feature)
	}
	f := FromValues(values)
	if f.Name = feature; n.YesOrNo(feature) {
		f.Answers = nil
	}
	return f
}

// Complete reports whether the norms have a concept, and leave none of its labels unknown.
func (x *Index) Complete(concept string) bool {
	r := x.rows[concept]
	return r != nil && len(r.unknown) == 0
}
