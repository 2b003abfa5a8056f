package effects

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"twentyq/internal/stats"
	"twentyq/metrics"
)

// A fit is a design with the values of one measure.
type fit struct {
	*design
	// table has the means of the summaries, which the parts pool.
	table       *metrics.UnitTable
	exploratory bool
	// values has the mean of each part and unit, and has a bit for each that is not missing.
	values [][]float64
	has    []big.Int
	// played says which units have games in each part, even if they have no value.
	played [][]bool
	model  *stats.Cells
	doubts doubts
}

func newFit(d *design, m metrics.Measure, exploratory bool) (*fit, error) {
	t, err := metrics.UnitMeans(m, d.summaries...)
	if err != nil {
		return nil, err
	}
	f := &fit{design: d, table: t, exploratory: exploratory, has: make([]big.Int, len(d.parts)), doubts: findDoubts(d, m)}
	for k, p := range d.parts {
		row, played := make([]float64, len(t.Means[0])), make([]bool, len(t.Means[0]))
		for u := range row {
			played[u] = slices.ContainsFunc(p.summaries, func(s int) bool { return t.Played[s][u] })
			if row[u] = pool(t, p.summaries, u); !math.IsNaN(row[u]) {
				f.has[k].SetBit(&f.has[k], u, 1)
			}
		}
		f.values, f.played = append(f.values, row), append(f.played, played)
	}
	f.model = stats.NewCells(f.values)
	f.model.Percentages = t.Measure.Unit == "%"
	return f, nil
}

// pool returns a unit's mean over the games or questions of several summaries.
func pool(t *metrics.UnitTable, summaries []int, u int) float64 {
	if len(summaries) == 1 {
		return t.Means[summaries[0]][u]
	}
	var sum, count float64
	for _, s := range summaries {
		if n := float64(t.Counts[s][u]); n > 0 {
			sum, count = sum+n*t.Means[s][u], count+n
		}
	}
	return sum / count
}

// units counts the units that have a value in any of these cells.
func (f *fit) units(cells []int) int {
	var all big.Int
	for _, k := range cells {
		for _, p := range f.cells[k].parts {
			all.Or(&all, &f.has[p])
		}
	}
	n := 0
	for _, word := range all.Bits() {
		n += bits.OnesCount(uint(word))
	}
	return n
}

// why puts the reason for no test of some cells into words.
func (f *fit) why(reason stats.NoTest, cells []int) string {
	// first names the first cell with a part of n units.
	first := func(n int) string {
		i := slices.IndexFunc(cells, func(k int) bool {
			return slices.ContainsFunc(f.cells[k].parts, func(p int) bool { return f.model.Units(p) == n })
		})
		for _, p := range f.cells[cells[i]].parts {
			if summaries := f.parts[p].summaries; f.averaged != nil && f.model.Units(p) == n && summaries != nil {
				return f.summaries[summaries[0]].Name
			}
		}
		return f.cellName(cells[i])
	}
	switch reason {
	case stats.EmptyCell:
		if !slices.ContainsFunc(f.summaries, func(s *metrics.Summary) bool { return s.Has(f.table.Measure.Key) }) {
			return "this kind of game has no such measure"
		}
		if f.units(f.cellsAt(nil, nil)) == 0 {
			return "no run has values of this measure"
		}
		return first(0) + " has no values"
	case stats.OneUnit:
		return fmt.Sprintf("%s has only one %s", first(1), f.table.Unit)
	case stats.NoVariance:
		return fmt.Sprintf("a difference is the same for all %ss, so it has no variance", f.table.Unit)
	case stats.TooFewUnits:
		return fmt.Sprintf("there are too few %ss for so many levels", f.table.Unit)
	}
	return ""
}

func (f *fit) effects() []Effect {
	var effects []Effect
	all := f.cellsAt(nil, nil)
	units := f.units(all)
	for _, term := range subsets(len(f.factors)) {
		t := f.model.Test(f.hypothesis(term))
		effects = append(effects, Effect{
			Measure: f.table.Measure.Key, Term: f.termName(term), F: t.F, DF1: t.DF1, DF2: t.DF2, P: t.P, PHolm: t.P,
			Why: f.why(t.NoTest, all), Exploratory: f.exploratory, Units: units, Caveats: f.termCaveats(term),
		})
	}
	return effects
}

func (f *fit) means() []Mean {
	var means []Mean
	for _, term := range subsets(len(f.factors)) {
		for _, levels := range f.combinations(term) {
			means = append(means, Mean{f.table.Measure.Key, f.levels(term, levels), f.mean(f.cellsAt(term, levels))})
		}
	}
	return means
}

func (f *fit) mean(cells []int) metrics.Estimate {
	units := f.units(cells)
	t := f.model.Contrast(f.addMean(nil, 1, cells))
	i := t.Clip(f.table.Measure.Low, f.table.Measure.High)
	e := metrics.Estimate{Value: i.Value, Low: i.Low, High: i.High, N: units, Units: units}
	// Where this is a summary's own estimate, it has that interval too: one number has one interval.
	if parts := f.cells[cells[0]].parts; len(cells) == 1 && len(parts) == 1 && len(f.parts[parts[0]].summaries) == 1 {
		own := f.summaries[f.parts[parts[0]].summaries[0]].Estimates[f.table.Measure.Key]
		if own.Units == units && math.Abs(own.Value-e.Value) < 1e-9 {
			e.Value, e.Low, e.High = own.Value, own.Low, own.High
			return e
		}
	}
	if f.model.Percentages && t.NoTest == stats.NoVariance && (e.Value == 0 || e.Value > 100-1e-9) {
		share := stats.ExtremeShare(math.Round(e.Value/100), units)
		e.Value, e.Low, e.High = 100*share.Value, 100*share.Low, 100*share.High
	}
	return e
}

// A within is one level of one factor.
type within struct{ factor, level int }

// contrasts compares the levels of each factor overall, and then within each level of each other factor.
func (f *fit) contrasts() []Contrast {
	var overall, simple []Contrast
	pairs := func(list []Contrast, factor int, at *within) []Contrast {
		n := len(f.factors[factor].Levels)
		for a := 0; a < n && n <= maxPaired; a++ {
			for b := a + 1; b < n; b++ {
				list = append(list, f.contrast(factor, a, b, at))
			}
		}
		return list
	}
	for factor := range f.factors {
		overall = pairs(overall, factor, nil)
		for other := range f.factors {
			for level := 0; level < len(f.factors[other].Levels) && other != factor; level++ {
				simple = pairs(simple, factor, &within{other, level})
			}
		}
	}
	return append(overall, simple...)
}

func (f *fit) contrast(factor, a, b int, at *within) Contrast {
	c := Contrast{
		Measure: f.table.Measure.Key, Factor: f.factors[factor].Name, A: f.factors[factor].Levels[a], B: f.factors[factor].Levels[b],
		Exploratory: f.exploratory,
	}
	term, rest := []int{factor}, []int(nil)
	if at != nil {
		term, rest = append(term, at.factor), []int{at.level}
		c.At = f.levels(term[1:], rest)
	}
	cellsA, cellsB := f.cellsAt(term, append([]int{a}, rest...)), f.cellsAt(term, append([]int{b}, rest...))
	both := slices.Concat(cellsA, cellsB)
	t, units := f.model.Contrast(f.addMean(f.addMean(nil, 1, cellsA), -1, cellsB)), f.units(both)
	span := f.table.Measure.High - f.table.Measure.Low
	i := t.Clip(-span, span)

	c.Term, c.Difference = f.termName(term), metrics.Estimate{Value: i.Value, Low: i.Low, High: i.High, N: units, Units: units}
	c.MeanA, c.MeanB = f.model.Mean(f.addMean(nil, 1, cellsA)), f.model.Mean(f.addMean(nil, 1, cellsB))
	c.T, c.DF, c.P, c.PHolm, c.Why = t.T, t.DF, t.P, t.P, f.why(t.NoTest, both)
	c.Caveats = f.caveats(f.confounds(factor, []int{a, b}, [][]int{cellsA, cellsB}), both)
	if f.planned || len(f.parts) == 2 {
		pa, pb := f.cells[a].parts[0], f.cells[b].parts[0]
		check := stats.RankTest([][]float64{f.values[pa], f.values[pb]}, [][]bool{f.played[pa], f.played[pb]})
		c.Check, c.CheckDisagrees = &check, !check.Agrees(t)
	}
	return c
}
