package effects

import (
	"fmt"
	"math"
	"slices"

	"twentyq/internal/stats"
	"twentyq/metrics"
)

// correct makes Holm's corrections: of an effect over the primary measures of its term,
// and of a contrast within its measure and term. Until then, PHolm is the same as P.
func (r *Result) correct() {
	type family struct {
		term string
		// measure is empty in a family of effects.
		measure metrics.Measure
	}
	families := map[family][]*float64{}
	for i := range r.Effects {
		if e := &r.Effects[i]; e.Exploratory {
			e.PHolm = math.NaN()
		} else {
			key := family{term: e.Term.String()}
			families[key] = append(families[key], &e.PHolm)
		}
	}
	for i := range r.Contrasts {
		c := &r.Contrasts[i]
		key := family{c.Term.String(), c.Measure}
		families[key] = append(families[key], &c.PHolm)
	}
	for _, members := range families {
		holm(members)
	}
}

func holm(members []*float64) {
	p := make([]float64, len(members))
	for i, member := range members {
		p[i] = *member
	}
	for i, adjusted := range stats.Holm(p) {
		*members[i] = adjusted
	}
}

func (r *Result) setPShown() {
	for i := range r.Contrasts {
		c := &r.Contrasts[i]
		c.PShown = c.PHolm
		if k := slices.IndexFunc(r.Effects, func(e Effect) bool {
			return c.At == nil && e.DF1 == 1 && e.Measure == c.Measure && slices.Equal(e.Term, c.Term)
		}); k >= 0 {
			c.PShown = r.Effects[k].PHolm
		}
	}
}

// markPartialFamily adds a caveat to each effect that may be reliable only because some
// primary measures were not tested, which makes Holm's correction smaller.
func (r *Result) markPartialFamily() {
	tested := 0
	for _, m := range r.Primary {
		if slices.Contains(r.Measures, m) {
			tested++
		}
	}
	untested := len(r.Primary) - tested
	if untested == 0 {
		return
	}
	caveat := fmt.Sprintf("Holm's correction is over only %d of the %d primary measures, and with all of them this may not be reliable", tested, len(r.Primary))
	for i := range r.Effects {
		e := &r.Effects[i]
		// Each further measure raises the adjusted p by at most the p of this one.
		if !(e.PHolm < stats.Alpha && e.PHolm+float64(untested)*e.P >= stats.Alpha) {
			continue
		}
		e.Caveats = append([]string{caveat}, e.Caveats...)
		for k := range r.Contrasts {
			if c := &r.Contrasts[k]; c.At == nil && c.Measure == e.Measure && slices.Equal(c.Term, e.Term) {
				c.Caveats = append([]string{caveat}, c.Caveats...)
			}
		}
	}
}
