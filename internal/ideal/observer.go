package ideal

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"twentyq/internal/board"
	"twentyq/norms"
)

// observerBytes bounds an Observer: it starts afresh once it holds about this much.
const observerBytes = 128 << 20

// An Observer remembers the spaces that it has seen. It is not safe for concurrent use.
type Observer struct {
	finder board.Finder
	names  []string
	// rows hold the norms by concept, so that a space costs only as much as is
	// listed of its candidates. found holds them by a candidate's spelling.
	rows, found map[string]*row

	spaces map[string]*Space
	bytes  int
	key    []byte
}

// A row is the indices of the features that a concept has, and of those left unknown.
type row struct{ yes, unknown []int }

// New returns an observer who knows the norms.
func New(n *norms.Norms) *Observer {
	o := &Observer{
		finder: board.NewFinder(n), names: n.Features(),
		rows: map[string]*row{}, found: map[string]*row{}, spaces: map[string]*Space{},
	}
	for _, concept := range n.Concepts() {
		o.rows[concept] = new(row)
	}
	for i, name := range o.names {
		f, _ := n.Feature(name)
		for _, concept := range f.Yes {
			o.rows[concept].yes = append(o.rows[concept].yes, i)
		}
		for _, concept := range f.Unknown {
			o.rows[concept].unknown = append(o.rows[concept].unknown, i)
		}
	}
	return o
}

// row returns nil for a candidate that the norms lack.
func (o *Observer) row(candidate string) *row {
	r, ok := o.found[candidate]
	if !ok {
		if concept, err := o.finder.Find(candidate); err == nil {
			r = o.rows[concept]
		}
		o.found[candidate] = r
	}
	return r
}

// Space returns the space of a valid game. Nil priors weigh all alike.
func (o *Observer) Space(candidates []string, priors []float64) *Space {
	o.key = binary.AppendUvarint(o.key[:0], uint64(len(candidates)))
	for _, candidate := range candidates {
		o.key = append(binary.AppendUvarint(o.key, uint64(len(candidate))), candidate...)
	}
	for _, prior := range priors {
		o.key = binary.LittleEndian.AppendUint64(o.key, math.Float64bits(prior))
	}
	if o.bytes > observerBytes {
		o.spaces, o.bytes = map[string]*Space{}, 0
	}
	s := o.spaces[string(o.key)]
	if s == nil {
		s = o.newSpace(candidates, priors)
		o.spaces[string(o.key)] = s
		o.bytes += len(o.key) + (len(s.Features)+20)*(len(candidates)+80)
	}
	return s
}

func (o *Observer) newSpace(candidates []string, priors []float64) *Space {
	n := len(candidates)
	s := &Space{observer: o, rows: make([]*row, n), weights: board.Weights(priors, n), sets: map[string]float64{}}
	columns := map[int][]byte{}
	mark := func(features []int, candidate int, label norms.Label) {
		for _, f := range features {
			if columns[f] == nil {
				columns[f] = bytes.Repeat([]byte{byte(norms.No)}, n)
			}
			columns[f][candidate] = byte(label)
		}
	}
	for i, candidate := range candidates {
		if s.rows[i] = o.row(candidate); s.rows[i] != nil {
			mark(s.rows[i].unknown, i, norms.Unknown)
			mark(s.rows[i].yes, i, norms.Yes)
		}
	}
	seen := map[string]bool{}
	for _, f := range slices.Sorted(maps.Keys(columns)) {
		if bytes.IndexByte(columns[f], byte(norms.Yes)) < 0 || bytes.IndexByte(columns[f], byte(norms.No)) < 0 {
			continue
		}
		labels := string(columns[f])
		s.Features = append(s.Features, board.Feature{Name: o.names[f], Labels: labels})
		if !seen[labels] {
			seen[labels], s.splits = true, append(s.splits, labels)
		}
	}
	return s
}
