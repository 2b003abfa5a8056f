// Package power plans a study from a pilot with two sides.
//
// [Plan] takes the variance of the units' means from the pilot, and gives the power of a
// two-sided t test at .05 for other numbers of units (power.go) and of repeats (repeats.go).
// [CountSupply] says whether a run's norms have that many candidate sets (supply.go).
package power

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"twentyq/internal/fault"
	"twentyq/internal/stats"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// Options say what a study should be able to find.
type Options struct {
	Measure metrics.Measure
	// Power is the wanted chance of p < .05.
	Power float64
	// Difference is the smallest that matters, in the measure's unit. With NaN it is the pilot's.
	Difference float64
}

// Validate checks the options, so that a caller can stop before it reads the pilot.
func (o Options) Validate() error {
	switch {
	case !(o.Power > stats.Alpha && o.Power < 1):
		return fault.Input("%s is %v; give a chance above 0.05 and below 1, such as 0.8", fault.Setting("power"), o.Power)
	case o.Difference == 0 || math.IsInf(o.Difference, 0):
		return fault.Input("%s is %v; give the smallest difference that matters, such as 0.5", fault.Setting("difference"), o.Difference)
	}
	return nil
}

// A Result is the plan. For two samples, a number of units is that of each side.
type Result struct {
	// Options has the size of the difference that was used. FromPilot is set if that is the pilot's own.
	Options
	FromPilot bool

	Sides [2]string
	// RelativeTo names the reference sets of games without a list, or is "".
	RelativeTo string
	// Unit is "participant", "candidate set" or "target", and Units has the number on each side.
	Unit   string
	Units  [2]int
	Paired bool
	// Observed is the first side's mean minus the second's. SD is the standard deviation of the
	// units' differences or, for two samples, the pooled one of the units' means.
	Observed metrics.Estimate
	SD       float64
	// SDInterval is its 95% interval, and UnitsInterval has the units that are needed at those two ends.
	SDInterval    [2]float64
	UnitsInterval [2]int

	PowerNow float64
	Needed   Point
	// Curve has the power at several numbers of units, with the pilot's repeats.
	Curve []Point
	// Repeats is nil if the pilot has none.
	Repeats  *Repeats
	Supplies []Supply
	Warnings []string

	sides [2]side
}

// OfSets reports whether the units are candidate sets.
func (r *Result) OfSets() bool { return r.Unit == "candidate set" }

// A Point is one size of study. Games and Calls are for both sides together, and Calls is
// NaN if the pilot recorded no call to a model. Seconds is the sum of those calls' times.
type Point struct {
	Units                        int
	Power, Games, Calls, Seconds float64
}

// maxUnits is where the search for enough units stops.
const maxUnits = 1_000_000_000

// Plan works out the power of a study like the pilot, whose sides are a and b.
func Plan(ctx context.Context, a, b *metrics.Summary, o Options) (*Result, error) {
	units, err := metrics.UnitMeans(o.Measure, a, b)
	if err := cmp.Or(o.Validate(), err); err != nil {
		return nil, err
	}
	m := units.Measure
	switch {
	case !a.Has(m.Key) && !b.Has(m.Key):
		return nil, fault.Input("this kind of game has no %s; choose another %s, such as %s", m.Phrase, fault.Setting("measure"), metrics.PrimaryMeasuresOf(a, b)[0].Info().Short)
	case math.Abs(o.Difference) > m.High-m.Low:
		return nil, fault.Input("%s is %v, but %s only runs from %v to %v; give a smaller one", fault.Setting("difference"), o.Difference, m.Phrase, m.Low, m.High)
	}
	r := &Result{Options: o, FromPilot: math.IsNaN(o.Difference), Sides: [2]string{a.Name, b.Name}, Unit: units.Unit, RelativeTo: metrics.ReferenceSets(a, b)}
	for i, s := range []*metrics.Summary{a, b} {
		if r.sides[i], err = newSide(s, stats.UnitsWithValue(units.Means[i:i+1])); err != nil {
			return nil, err
		}
	}
	if units.Unpaired != "" {
		r.Warnings = append(r.Warnings, units.Unpaired)
	}
	if err := r.readPilot(units.Means, m); err != nil {
		return nil, err
	}
	variance := r.SD * r.SD
	r.PowerNow = r.powerOf(r.Units, variance)
	needed, ok := r.unitsFor(variance)
	if !ok {
		return nil, fault.Input("a difference of %.3g needs more than a billion %ss; give a larger one with %s", r.Difference, r.Unit, fault.Setting("difference"))
	}
	r.Needed = r.at(needed, asInPilot)
	r.allowForUncertainSD()
	for _, n := range r.curveSizes() {
		r.Curve = append(r.Curve, r.at(n, asInPilot))
	}
	values, err := units.ByRepeat(ctx)
	if err != nil {
		return nil, err
	}
	r.planRepeats(values, units.Means)
	return r, nil
}

// readPilot finds the design, the difference and its SD. In a paired design it removes
// from means the units that only one side has.
func (r *Result) readPilot(means [][]float64, m metrics.MeasureInfo) error {
	for i, s := range r.sides {
		if r.Units[i] = s.units; s.units < 2 {
			return fault.Input("%s has %s for %s, and a pilot needs at least 2 on each side; play more, or choose another %s",
				r.Sides[i], m.Phrase, text.Count(s.units, r.Unit), fault.Setting("measure"))
		}
	}
	all := stats.UnitsWithValue(means)
	shared := r.Units[0] + r.Units[1] - all
	// A few units in common by chance don't make a paired design, and a few missing don't undo one.
	r.Paired = shared >= 2 && 2*shared >= min(r.Units[0], r.Units[1])
	if shared > 0 && shared < all {
		use := "so they are treated as independent"
		if r.Paired {
			use = "and only those are used, as pairs"
		}
		r.Warnings = append(r.Warnings, fmt.Sprintf("the sides share %d of their %d and %d %ss, %s", shared, r.Units[0], r.Units[1], r.Unit, use))
	}

	if r.Paired {
		var differences []float64
		for u, first := range means[0] {
			if d := first - means[1][u]; math.IsNaN(d) {
				means[0][u], means[1][u] = d, d
			} else {
				differences = append(differences, d)
			}
		}
		r.Units, r.SD = [2]int{shared, shared}, stat.StdDev(differences, nil)
	} else {
		pooled := 0.0
		for i := range means {
			pooled += r.weight(i) * stat.Variance(slices.DeleteFunc(slices.Clone(means[i]), math.IsNaN), nil)
		}
		r.SD = math.Sqrt(pooled)
	}
	test := stats.NewCells(means).Contrast([]float64{1, -1})
	if test.NoTest != "" {
		return fault.Input("the difference in %s doesn't vary between the pilot's %ss, so power can't be estimated; use a larger pilot, or another %s",
			m.Phrase, r.Unit, fault.Setting("measure"))
	}
	observed := test.Clip(m.Low-m.High, m.High-m.Low)
	r.Observed = metrics.Estimate{Value: observed.Value, Low: observed.Low, High: observed.High}
	if r.FromPilot {
		r.Difference = observed.Value
	}
	if r.Difference = math.Abs(r.Difference); r.Difference == 0 {
		return fault.Input("the pilot's sides have the same mean %s; give the smallest difference that matters with %s", m.Phrase, fault.Setting("difference"))
	}
	return nil
}

// allowForUncertainSD shows how little a small pilot says of the size that is needed. For normal
// values, the ends of the SD's interval are SD·√(df/χ²), with χ² at its 97.5% and 2.5% points.
func (r *Result) allowForUncertainSD() {
	df := float64(r.Units[0] - 1)
	if !r.Paired {
		df += float64(r.Units[1] - 1)
	}
	for i, p := range [2]float64{0.975, 0.025} {
		variance := r.SD * r.SD * df / distuv.ChiSquared{K: df}.Quantile(p)
		r.SDInterval[i] = math.Sqrt(variance)
		r.UnitsInterval[i], _ = r.unitsFor(variance) // at worst the search's limit
	}
}

// weight is how much of a side's variance goes into SD².
func (r *Result) weight(i int) float64 {
	if r.Paired {
		return 1
	}
	return float64(r.Units[i]-1) / float64(r.Units[0]+r.Units[1]-2)
}

// powerOf is the power with n₁ and n₂ units, if SD² is variance:
//
//	paired       shift = difference/√(variance/n₁)             df = n₁ − 1
//	two samples  shift = difference/√(variance·(1/n₁ + 1/n₂))  df = n₁ + n₂ − 2
func (r *Result) powerOf(units [2]int, variance float64) float64 {
	n1, n2 := float64(units[0]), float64(units[1])
	if r.Paired {
		return stats.PowerOfT(r.Difference/math.Sqrt(variance/n1), n1-1)
	}
	return stats.PowerOfT(r.Difference/math.Sqrt(variance*(1/n1+1/n2)), n1+n2-2)
}

// unitsFor returns the fewest units that reach the wanted power.
func (r *Result) unitsFor(variance float64) (n int, ok bool) {
	n = sort.Search(maxUnits, func(n int) bool { return n >= 2 && r.powerOf([2]int{n, n}, variance) >= r.Power })
	return n, n < maxUnits
}

// curveSizes returns about ten round numbers that go past the pilot's size and the needed one,
// and those two themselves.
func (r *Result) curveSizes() []int {
	last := max(r.Needed.Units*3/2, r.Units[0], r.Units[1], 5)
	step := 1
	for i := 0; 12*step < last; i++ {
		step = step * []int{4, 5, 4}[i%3] / 2 // 2, 5, 10, 20, …
	}
	sizes := []int{r.Needed.Units}
	if r.Units[0] == r.Units[1] {
		sizes = append(sizes, r.Units[0])
	}
	for n := max(step, 2); n < last+step; n += step {
		sizes = append(sizes, n)
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}
