package effects

import (
	"slices"

	"twentyq/internal/fault"
	"twentyq/metrics"
)

// A plannedPair is a planned contrast between two levels of Condition, for one measure.
type plannedPair struct {
	a, b    int
	measure metrics.Measure
}

// plan lists each planned test once. Its family is that of metrics.ComparePlanned.
func (d *design) plan(contrasts []metrics.Contrast) ([]plannedPair, error) {
	var pairs []plannedPair
	for _, c := range contrasts {
		a, b := slices.Index(d.factors[0].Levels, c.A), slices.Index(d.factors[0].Levels, c.B)
		if a < 0 || b < 0 || a == b {
			return nil, fault.Input("%q can't be compared with %q; name two different conditions of the study", c.A, c.B)
		}
		names := c.Measures
		if len(names) == 0 {
			names = metrics.TestNamesOf(d.named(c.A), d.named(c.B))
		}
		measures, err := metrics.ParseMeasures(names...)
		if err != nil {
			return nil, err
		}
		for _, m := range measures {
			if pair := (plannedPair{a, b, m}); !slices.Contains(pairs, pair) && !slices.Contains(pairs, plannedPair{b, a, m}) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs, nil
}

// named returns the summary of a name, which must exist.
func (d *design) named(name string) *metrics.Summary {
	return d.summaries[slices.IndexFunc(d.summaries, func(s *metrics.Summary) bool { return s.Name == name })]
}

// plannedContrasts tests all the planned pairs as one family, and returns those of the shown measures.
func plannedContrasts(fits map[metrics.Measure]*fit, pairs []plannedPair, shown []metrics.Measure) []Contrast {
	all, p := make([]Contrast, len(pairs)), make([]*float64, len(pairs))
	for i, pair := range pairs {
		all[i] = fits[pair.measure].contrast(0, pair.a, pair.b, nil)
		p[i] = &all[i].PHolm
	}
	holm(p)
	all = slices.DeleteFunc(all, func(c Contrast) bool { return !slices.Contains(shown, c.Measure) })
	slices.SortStableFunc(all, func(a, b Contrast) int {
		return slices.Index(shown, a.Measure) - slices.Index(shown, b.Measure)
	})
	return all
}
