package games

import (
	"twentyq/internal/fault"
	"twentyq/norms"
)

// A SetCount says how many different sets of candidates [Build] can make.
type SetCount struct {
	// Sets is counted only as far as was asked.
	Sets int
	// Proved is set if there are too few sets and no more exist. With too few and no proof,
	// the search gave up, or the number is beyond what Build makes at once.
	Proved bool
	// Categories is the pair that has the fewest sets, if it has too few. Build takes the
	// same number from every pair, so this one limits them all.
	Categories []string
}

// CountSets counts the sets that Build could make with these options, and stops once it has
// enough. The options' Sets and SetsPerPair are not used, and Themes is refused.
func CountSets(n *norms.Norms, o BuildOptions, enough int) (SetCount, error) {
	if o.Themes {
		return SetCount{}, fault.Input("with %s each game has a whole category, so there are no sets to count", fault.Setting("themes"))
	}
	o.Sets, o.SetsPerPair = 1, 1
	b, err := newBuilder(n, o)
	if err != nil {
		return SetCount{}, err
	}
	enough = max(1, min(enough, maxBuiltSets, maxBuiltItems/b.Size))
	if o.Flat {
		sets := b.countFlat(enough)
		return SetCount{Sets: sets, Proved: sets < enough}, nil
	}
	each := (enough + len(b.sources) - 1) / len(b.sources)
	var count SetCount
	for _, from := range b.sources {
		b.Sets, b.SetsPerPair = each, each
		if short := b.count([]source{from}, b.Size); short != nil {
			each, count = short.found, SetCount{Proved: !short.gaveUp}
			for _, c := range from.pair {
				count.Categories = append(count.Categories, c.name)
			}
		}
		if each == 0 {
			break
		}
	}
	count.Sets = each * len(b.sources)
	return count, nil
}

// countFlat counts the ways to choose Size words with one sense of each, up to enough.
func (b *builder) countFlat(enough int) int {
	words, _ := b.flatPool()
	// ways[k] counts the choices of k among the words so far.
	ways := make([]int, b.Size+1)
	ways[0] = 1
	for i, senses := range words {
		for k := min(i+1, b.Size); k > 0; k-- {
			ways[k] = min(enough, ways[k]+len(senses)*ways[k-1])
		}
		if ways[b.Size] == enough {
			break
		}
	}
	return ways[b.Size]
}
