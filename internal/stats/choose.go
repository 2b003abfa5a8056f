package stats

import (
	"math"
	"slices"
)

// Alpha is the level below which a p is called significant.
const Alpha = 0.05

// FewUnits is the number of units below which an interval is unreliable.
const FewUnits = 10

// Overlap counts the units that are in any of the samples, in more than one, and in all.
// played[s][u] says whether sample s has unit u.
func Overlap(played [][]bool) (units, shared, inAll int) {
	for u := range played[0] {
		count := 0
		for _, has := range played {
			if has[u] {
				count++
			}
		}
		units += min(count, 1)
		if count > 1 {
			shared++
		}
		if count == len(played) {
			inAll++
		}
	}
	return units, shared, inAll
}

// RankTest runs the rank test that suits two or more samples. values[s][u] is the value of
// unit u in sample s, or NaN, and played is as for [Overlap].
//
//	               the same units   no unit shared   some shared
//	two samples    Wilcoxon         Mann-Whitney     Mann-Whitney
//	more samples   Friedman         Kruskal-Wallis   no test
func RankTest(values [][]float64, played [][]bool) Test {
	units, shared, inAll := Overlap(played)
	paired := shared > 0 && inAll == units
	switch {
	case len(values) == 2 && paired:
		return Wilcoxon(values[0], values[1])
	case len(values) == 2:
		return MannWhitney(values[0], values[1])
	case paired:
		return Friedman(values)
	case shared == 0:
		return KruskalWallis(values)
	}
	t := newTest(NameFriedman, UnitsWithValue(values)).undefined("the sides share only some of their units")
	for _, sample := range values {
		t.Sizes = append(t.Sizes, len(present(sample)))
	}
	return t
}

// UnitsWithValue counts the units u for which any values[s][u] is not NaN.
func UnitsWithValue(values [][]float64) (n int) {
	for u := range values[0] {
		if slices.ContainsFunc(values, func(sample []float64) bool { return !math.IsNaN(sample[u]) }) {
			n++
		}
	}
	return n
}

// Agrees reports whether a rank test of two samples leads to the same conclusion as their t
// test: neither is significant, or both are and in the same direction. It is also true if
// either has no p.
func (t Test) Agrees(other TTest) bool {
	if math.IsNaN(t.P) || math.IsNaN(other.P) {
		return true
	}
	if t.P < Alpha && other.P < Alpha {
		return (t.EffectSize > 0) == (other.T > 0)
	}
	return t.P >= Alpha && other.P >= Alpha
}
