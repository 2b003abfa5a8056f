package effects

import (
	"slices"

	"twentyq/metrics"
)

// findWithin sets each factor's Within, and returns Result.Nested. played is that of a metrics.UnitTable.
func (d *design) findWithin(played [][]bool) []Term {
	// groups counts the combinations of a unit with the levels of some factors.
	groups := func(term Term) int {
		seen, count := map[string][]bool{}, 0
		for i, s := range d.summaries {
			key := ""
			for _, name := range term {
				key += d.level(s, name) + "\x00"
			}
			if seen[key] == nil {
				seen[key] = make([]bool, len(played[i]))
			}
			for u, has := range played[i] {
				if has && !seen[key][u] {
					seen[key][u] = true
					count++
				}
			}
		}
		return count
	}
	units, counted := groups(nil), 0
	for _, s := range d.summaries {
		if s.Kind.Single {
			counted += s.Games
		} else {
			counted += s.Estimates[metrics.MeanQuestions].N
		}
	}
	var within Term
	for _, factors := range [][]Factor{d.factors, d.averaged} {
		for i := range factors {
			if f := &factors[i]; groups(Term{f.Name}) > units {
				f.Within, within = true, append(within, f.Name)
			}
		}
	}
	nested := []Term{{}}
	for _, name := range within {
		nested = append(nested, Term{name})
	}
	for i, first := range within {
		for _, second := range within[i+1:] {
			nested = append(nested, Term{first, second})
		}
	}
	if len(within) > 2 {
		nested = append(nested, within)
	}
	return slices.DeleteFunc(nested, func(t Term) bool { return units < 2 || groups(t) >= counted })
}
