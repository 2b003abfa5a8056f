package games

import (
	"errors"
	"fmt"

	"twentyq/internal/fault"
	"twentyq/internal/search/halving"
	"twentyq/internal/text"
	"twentyq/norms"
)

// A SizeLimit says how large the hierarchical spaces of a pair of categories
// can be.
type SizeLimit struct {
	// Categories is the pair, or nil for norms without categories.
	Categories []string `json:"categories,omitempty"`
	// Size is the largest at which the sets asked for were found, or 0.
	Size int `json:"size"`
	// Proved is set if no larger size is possible. Otherwise the search gave up
	// on the next one.
	Proved bool `json:"proved"`
}

// LargestSizes returns the limit for each pair of categories, or a single one
// for norms without categories. The options' Size, Flat and Themes are not used.
func LargestSizes(n *norms.Norms, o BuildOptions) ([]SizeLimit, error) {
	o.Size, o.Flat, o.Themes = 4, false, false
	b, err := newBuilder(n, o)
	if err != nil {
		return nil, err
	}
	limits := make([]SizeLimit, len(b.sources))
	for i, from := range b.sources {
		for _, c := range from.pair {
			limits[i].Categories = append(limits[i].Categories, c.name)
		}
		limits[i].Size, limits[i].Proved = b.largestSize(b.sources[i:i+1], maxCandidates)
	}
	return limits, nil
}

// largestSize tries the sizes below a bound in increasing order. It stops at a size
// that has no set, because each half of a larger set would be one.
func (b *builder) largestSize(sources []source, below int) (largest int, proved bool) {
	for size := 4; size < below; size *= 2 {
		short := b.count(sources, size)
		switch {
		case short == nil:
			largest = size
		case short.gaveUp || short.found == 0:
			return largest, !short.gaveUp
		}
	}
	return largest, true
}

// A shortfall says why a source gave too few sets.
type shortfall struct {
	source source
	// pool is the index of the pool that has no group, or -1.
	pool   int
	found  int
	gaveUp bool
}

func (b *builder) setsEach() int {
	if len(b.categories) == 0 {
		return b.Sets
	}
	return b.SetsPerPair
}

// count returns nil if every source has enough sets of a size.
func (b *builder) count(sources []source, size int) *shortfall {
	if short := b.probe(sources, size); short != nil {
		return short
	}
	for _, from := range sources {
		if found, err := b.search.Count(from.pools, size, b.setsEach()); err != nil {
			return &shortfall{from, -1, found, errors.Is(err, halving.ErrGaveUp)}
		}
	}
	return nil
}

// drawAll returns the sets of each source in turn.
func (b *builder) drawAll(sources []source, size int) ([]halving.Group, *shortfall) {
	// A request for too many sets is refused before the slower draws begin.
	if short := b.count(sources, size); short != nil && (!short.gaveUp || short.found == 0) {
		return nil, short
	}
	each := b.setsEach()
	groups := make([]halving.Group, len(sources)*each)
	// Sources take turns, so that none gets only the features left over.
	for round := range each {
		for i, from := range sources {
			g, err := b.search.Draw(from.pools, size)
			if err != nil {
				return nil, &shortfall{from, -1, round, errors.Is(err, halving.ErrGaveUp)}
			}
			groups[i*each+round] = g
		}
	}
	return groups, nil
}

// probe looks for a pool that can't give even one group. It counts the concepts
// first, because that is the fastest check and the easiest to explain.
func (b *builder) probe(sources []source, size int) *shortfall {
	for _, from := range sources {
		for i, pool := range from.pools {
			if len(pool) < size/len(from.pools) {
				return &shortfall{source: from, pool: i}
			}
		}
	}
	for _, from := range sources {
		for i, pool := range from.pools {
			if err := b.search.Probe(pool, size/len(from.pools)); err != nil {
				return &shortfall{source: from, pool: i, gaveUp: errors.Is(err, halving.ErrGaveUp)}
			}
		}
	}
	return nil
}

func (b *builder) refuse(short *shortfall) error {
	verdict := "is impossible"
	if short.gaveUp {
		verdict = "was not found within the search's limit, though it may exist"
	}
	advice := "No smaller size works either"
	switch size, proved := b.largestSize(b.sources, b.Size); {
	case size > 0 && proved && !short.gaveUp:
		advice = fmt.Sprintf("The largest size that works is %d", size)
	case size > 0:
		advice = fmt.Sprintf("The largest size found to work is %d", size)
	case !proved:
		advice = "No smaller size was found either"
	case b.Size == 4:
		advice = "There is no smaller size"
	}
	remedy := fault.Setting("flat") + " needs no features"
	switch {
	case short.found > 0 && len(b.categories) == 0:
		remedy = "you could also use " + fault.Setting(fmt.Sprint("sets ", short.found))
	case short.found > 0:
		remedy = "you could also use " + fault.Setting(fmt.Sprint("sets-per-pair ", short.found))
	case b.PaperFeatures:
		remedy = fault.Setting("features all") + " or another value for " + fault.Setting("categories") + " may allow more"
	case len(b.categories) > 0:
		remedy = "another value for " + fault.Setting("categories") + " may allow more ('twentyq norms' shows what each pair allows)"
	}
	return fault.Input("size %d %s: %s. %s; %s", b.Size, verdict, b.explain(short), advice, remedy)
}

func (b *builder) explain(short *shortfall) string {
	from := short.source
	if short.pool < 0 {
		who := "the norms"
		if from.pair != nil {
			who = from.pair[0].name + " × " + from.pair[1].name
		}
		return fmt.Sprintf("%s gave %s of the %d asked for", who, text.Count(short.found, "different set"), b.setsEach())
	}
	have, need := len(from.pools[short.pool]), b.Size/len(from.pools)
	who := "the norms have " + text.Count(have, "concept")
	if from.pair != nil {
		this, other := from.pair[short.pool], from.pair[1-short.pool]
		who = fmt.Sprintf("the category %s has %s", this.name, text.Count(have, "concept"))
		if f, _ := b.norms.Feature(this.feature); len(f.Yes) > have {
			who += " outside " + other.name
		}
	}
	switch {
	case have < need:
		return fmt.Sprintf("%s, and %d are needed", who, need)
	case short.gaveUp:
		return fmt.Sprintf("%s, among which no %d were found that features halve down to pairs", who, need)
	}
	return fmt.Sprintf("%s, but no %d of them can be halved by features down to pairs", who, need)
}
