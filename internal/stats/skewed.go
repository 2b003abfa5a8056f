package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Hall returns the estimate of [ClusteredMean], with an interval that allows for skewed
// units. It uses Hall's (1992) transformation of T = (mean − true mean)/se. With G units,
// and γ the skewness of their residual sums Sum − mean·N, adjusted for the sample's size:
//
//	a = γ/(3√G)
//	h(T) = T + a·T² + a²·T³/3 + a/2
//
// The interval has every true mean with |h(T)| ≤ t(0.975, G − 1). γ is noisy when there are
// few units, so the interval is widened to contain the t interval.
func Hall(units []Unit) Interval {
	mean, variance, g := clustered(units)
	if !(variance > 0) {
		return around(mean, variance) // no width, or no bounds
	}
	var squares, cubes Sum
	se := math.Sqrt(variance)
	// Dividing by se·ΣN brings the residuals near 1/√G, which is within a Sum's precision.
	scale := se * observations(units)
	for _, u := range units {
		if u.N > 0 {
			r := (u.Sum - mean*float64(u.N)) / scale
			squares.Add(r * r)
			cubes.Add(r * r * r)
		}
	}
	a := 0.0 // two units have no skewness
	if n := float64(g); g > 2 {
		a = math.Sqrt(n*(n-1)) / (n - 2) * cubes.Value() / math.Pow(squares.Value(), 1.5) / 3
	}
	// This form of h's inverse also holds at a = 0.
	inverse := func(x float64) float64 {
		c := math.Cbrt(1 + 3*a*(x-a/2))
		return 3 * (x - a/2) / (c*c + c + 1)
	}
	t := criticalT(float64(g - 1))
	return Interval{mean, mean - se*max(t, inverse(t)), mean - se*min(-t, inverse(-t))}
}

// KornGraubard returns a pooled share p, from 0 to 1, where each unit's Sum counts the events
// among its N observations. The interval is Korn and Graubard's (1998): that of Clopper and
// Pearson for p·n* events in n* trials. With G units and n = ΣN:
//
//	se² = Σ((Sum − p·N)²/(1 − N/n))/n²
//	n* = min(n, p(1 − p)/se² · (1.96/t(0.975, G − 1))²)
//
// This se is CR2, which unlike that of [ClusteredMean] is not too small when units differ
// in size. The limit n is needed because a few units can agree by luck.
// At p = 0 or 1, n* is G. If the units all have the same share between those, the interval
// has no width. With one unit the bounds are NaN.
func KornGraubard(units []Unit) Interval {
	p, variance, g := clustered(units)
	if math.IsNaN(variance) {
		return unbounded(p)
	}
	switch {
	case p <= 0 || p >= 1:
		return ExtremeShare(p, g)
	case math.Sqrt(variance) <= negligible*p:
		return around(p, 0)
	}
	n := observations(units)
	var squares Sum
	for _, u := range units {
		residual := u.Sum - p*float64(u.N)
		squares.Add(residual * residual / (1 - float64(u.N)/n))
	}
	ratio := z95 / criticalT(float64(g-1))
	size := min(n, p*(1-p)*n*n/squares.Value()*ratio*ratio)
	events := p * size
	return Interval{p, mathext.InvRegIncBeta(events, size-events+1, 1-upperTail), mathext.InvRegIncBeta(events+1, size-events, upperTail)}
}

// ExtremeShare returns the interval of a share p that is 0 or 1 in each of G units. That none had
// the event doesn't show that none can. The width is Clopper and Pearson's: 1 − 0.025^(1/G).
func ExtremeShare(p float64, units int) Interval {
	bound := math.Pow(1-upperTail, 1/float64(units))
	if p <= 0 {
		return Interval{p, 0, 1 - bound}
	}
	return Interval{p, bound, 1}
}

func observations(units []Unit) (n float64) {
	for _, u := range units {
		n += float64(u.N)
	}
	return n
}
