package stats

import "math"

// A Risk counts the cases that were still open at one step, and those of them that had the event.
type Risk struct{ Open, Events int }

// KaplanMeier returns the share of cases that had the event by each step, from 0 to 1. units[u][t]
// is unit u's count at step t, and may end early. Over the counts of all units,
//
//	F(t) = 1 − Π_{s ≤ t} (1 − Events(s)/Open(s))
//
// The interval is a t interval with G − 1 degrees of freedom, for G units. Its standard error is
// the jackknife's, se² = (G − 1)/G · Σ (F₋ᵤ − mean of F₋ᵤ)², where F₋ᵤ leaves out unit u.
// That is 0 until the first event and once every case had it, so there the interval is that of [ExtremeShare].
func KaplanMeier(units [][]Risk) []Interval {
	var all []Risk
	for _, unit := range units {
		all = append(all, make([]Risk, max(0, len(unit)-len(all)))...)
		for t, r := range unit {
			all[t] = Risk{all[t].Open + r.Open, all[t].Events + r.Events}
		}
	}
	stays := func(r Risk) float64 { return 1 - float64(r.Events)/float64(max(r.Open, 1)) }
	g, left := float64(len(units)), 1.0
	without := make([]float64, len(units))
	for u := range without {
		without[u] = 1
	}
	curve := make([]Interval, len(all))
	for t, r := range all {
		left *= stays(r)
		var sum, squares Sum
		for u, unit := range units {
			rest := r
			if t < len(unit) {
				rest = Risk{r.Open - unit[t].Open, r.Events - unit[t].Events}
			}
			without[u] *= stays(rest)
			sum.Add(without[u])
		}
		mean := sum.Value() / g
		for _, v := range without {
			squares.Add((v - mean) * (v - mean))
		}
		curve[t] = tInterval(1-left, math.Sqrt((g-1)/g*squares.Value()), g-1).Clip(0, 1)
		if (left == 0 || left == 1 && r.Open > 0) && curve[t].Low == curve[t].High {
			curve[t] = ExtremeShare(1-left, len(units))
		}
	}
	return curve
}
