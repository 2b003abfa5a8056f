package elicit

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"twentyq/norms"
)

// An Overlap counts what two sets of norms have, and what both have.
type Overlap struct {
	A    int `json:"a"`
	B    int `json:"b"`
	Both int `json:"both"`
}

// Jaccard is both / (a + b − both), from 0 to 1. It is NaN if neither has anything.
func (o Overlap) Jaccard() float64 { return float64(o.Both) / float64(o.A+o.B-o.Both) }

// A Comparison says how alike two sets of norms are.
type Comparison struct {
	// Concepts are matched by their exact names.
	Concepts Overlap
	// Features and Cells are those that are yes for a shared concept. Forms of one feature count as one.
	Features, Cells Overlap
	// Featureless are the shared concepts that have no yes in one of the norms. They have no cosine.
	Featureless []string
	// Unknown counts the unknown cells of the shared concepts, in A and in B.
	Unknown [2]int
	// R is Pearson's correlation, over Pairs of shared concepts, between their cosine
	// similarities in the two norms. It is NaN if the similarities don't vary.
	R     float64
	Pairs int
}

// Compare takes each concept as a vector over all features of its norms, with 1 for yes and 0
// for anything else. A feature with many answers has an element for each. So the cosine
// similarity of two concepts with the sets of features F and G is |F ∩ G| / √(|F| |G|).
func Compare(ctx context.Context, a, b *norms.Norms) (Comparison, error) {
	shared := slices.DeleteFunc(a.Concepts(), func(concept string) bool { return !b.HasConcept(concept) })
	slices.Sort(shared)
	c := Comparison{Concepts: Overlap{len(a.Concepts()), len(b.Concepts()), len(shared)}}
	w := newWording()
	va, vb := newVectors(a, shared, w), newVectors(b, shared, w)
	c.Features, c.Unknown = overlap(va.keys, vb.keys), [2]int{va.unknown, vb.unknown}
	var usable []int
	for i, concept := range shared {
		cells := overlap(va.keysOf(i), vb.keysOf(i))
		c.Cells = Overlap{c.Cells.A + cells.A, c.Cells.B + cells.B, c.Cells.Both + cells.Both}
		if cells.A == 0 || cells.B == 0 {
			c.Featureless = append(c.Featureless, concept)
		} else {
			usable = append(usable, i)
		}
	}
	var r correlation
	x, y := make([]float64, len(shared)), make([]float64, len(shared))
	for k, i := range usable {
		if err := ctx.Err(); err != nil {
			return c, err
		}
		va.cosines(i, x)
		vb.cosines(i, y)
		for _, j := range usable[:k] {
			r.add(x[j], y[j])
		}
	}
	c.R, c.Pairs = r.value(), int(r.n)
	return c, nil
}

func overlap(a, b []string) Overlap {
	distinct := func(keys []string) []string { return slices.Compact(slices.Sorted(slices.Values(keys))) }
	a, b = distinct(a), distinct(b)
	return Overlap{len(a), len(b), len(a) + len(b) - len(distinct(slices.Concat(a, b)))}
}

// vectors are the yeses of some concepts, by feature and by concept.
type vectors struct {
	keys     []string
	concepts [][]int
	features [][]int
	unknown  int
}

func newVectors(n *norms.Norms, concepts []string, w *wording) *vectors {
	v := &vectors{features: make([][]int, len(concepts))}
	add := func(name string, yes []string) {
		var having []int
		for _, concept := range yes {
			if i, found := slices.BinarySearch(concepts, concept); found {
				having, v.features[i] = append(having, i), append(v.features[i], len(v.keys))
			}
		}
		if having != nil {
			// A name without letters, such as a feature's number, has no key but itself.
			v.keys, v.concepts = append(v.keys, cmp.Or(w.key(w.tidy(name, "")), name)), append(v.concepts, having)
		}
	}
	for _, name := range n.Features() {
		f, _ := n.Feature(name)
		for _, concept := range f.Unknown {
			if _, found := slices.BinarySearch(concepts, concept); found {
				v.unknown++
			}
		}
		add(name, f.Yes)
		for _, value := range slices.Sorted(maps.Keys(f.Values)) {
			add(name+" = "+value, f.Values[value])
		}
	}
	return v
}

func (v *vectors) keysOf(concept int) (keys []string) {
	for _, f := range v.features[concept] {
		keys = append(keys, v.keys[f])
	}
	return keys
}

// cosines writes a concept's similarity to each concept into row.
func (v *vectors) cosines(concept int, row []float64) {
	clear(row)
	for _, f := range v.features[concept] {
		for _, other := range v.concepts[f] {
			row[other]++
		}
	}
	for other := range row {
		row[other] /= math.Sqrt(float64(len(v.features[concept])) * float64(len(v.features[other])))
	}
}

// A correlation keeps running means and sums of squares (Welford's method), since
// large norms have too many pairs to keep.
type correlation struct{ n, meanX, meanY, xx, yy, xy float64 }

func (c *correlation) add(x, y float64) {
	c.n++
	dx, dy := x-c.meanX, y-c.meanY
	c.meanX, c.meanY = c.meanX+dx/c.n, c.meanY+dy/c.n
	c.xx, c.yy, c.xy = c.xx+dx*(x-c.meanX), c.yy+dy*(y-c.meanY), c.xy+dx*(y-c.meanY)
}

// value is Σ(x − x̄)(y − ȳ) / √(Σ(x − x̄)² Σ(y − ȳ)²), from −1 to 1.
func (c *correlation) value() float64 {
	const rounding = 1e-24 // a variance that equal cosines can have
	if min(c.xx, c.yy) <= rounding*c.n {
		return math.NaN()
	}
	return max(-1, min(1, c.xy/math.Sqrt(c.xx*c.yy)))
}
