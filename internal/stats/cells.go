package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A NoTest says why there is no test. It is empty if there is one.
type NoTest string

// The reasons for no test. Each completes "no test, because".
const (
	EmptyCell   NoTest = "a cell has no values"
	OneUnit     NoTest = "a cell has only one unit"
	NoVariance  NoTest = "there is no variance"
	TooFewUnits NoTest = "there are too few units for so many levels"
)

// negligible is the share of a variance, or of a value, below which a difference is only rounding.
const negligible = 1e-12

// Cells holds the means of the cells of a design, and their covariance: CR2, clustered by
// unit. Its tests are those of R's clubSandwich, with the identity as the working model.
type Cells struct {
	// Percentages is to be set if the values run from 0 to 100.
	Percentages bool

	n     []float64
	means []float64
	// covariance is Σ_i r_i r_iᵀ over the units, where r_ic = (y_ic − m_c) / √(n_c (n_c − 1)).
	covariance mat.SymDense
	// shared has the number of units that two cells have in common.
	shared mat.SymDense
}

// NewCells takes one value for each cell and unit, as values[cell][unit], with NaN where a
// unit lacks a cell. All rows must have the same length.
func NewCells(values [][]float64) *Cells {
	c := &Cells{n: make([]float64, len(values)), means: make([]float64, len(values))}
	units := max(1, len(values[0]))
	residuals, has := mat.NewDense(len(values), units, nil), mat.NewDense(len(values), units, nil)
	for k, row := range values {
		var sum Sum
		for i, v := range row {
			if !math.IsNaN(v) {
				sum.Add(v)
				c.n[k]++
				has.Set(k, i, 1)
			}
		}
		n := c.n[k]
		c.means[k] = sum.Value() / n
		for i, v := range row {
			if r := v - c.means[k]; n > 1 && math.Abs(r) > negligible*math.Abs(v) {
				residuals.Set(k, i, r/math.Sqrt(n*(n-1)))
			}
		}
	}
	c.covariance.SymOuterK(1, residuals)
	c.shared.SymOuterK(1, has)
	return c
}

// Units returns the number of units that have a value in a cell.
func (c *Cells) Units(cell int) int { return int(c.n[cell]) }

// lacks says whether one of these cells is too small for a test.
func (c *Cells) lacks(cells []int) NoTest {
	var why NoTest
	for _, k := range cells {
		switch c.n[k] {
		case 0:
			return EmptyCell
		case 1:
			why = OneUnit
		}
	}
	return why
}

// Mean returns Σ weights[c] × mean[c]. It is NaN if one of those cells is empty.
func (c *Cells) Mean(weights []float64) float64 {
	var sum, size float64
	for _, k := range weighted(weights) {
		sum, size = sum+weights[k]*c.means[k], size+math.Abs(weights[k]*c.means[k])
	}
	if math.Abs(sum) <= negligible*size {
		return 0
	}
	return sum
}

// A TTest is a weighted sum of cell means with its t interval, and the test that it is 0.
type TTest struct {
	Interval
	// T, DF and P are NaN if there is no test. Without variance, the interval has no width. It has no
	// bounds if a cell is then at 0% or 100%, since that mean is not certain: see [ExtremeShare].
	T, DF, P float64
	NoTest   NoTest
}

// Contrast estimates Σ weights[c] × mean[c]. For two cells with the same units, and the
// weights 1 and −1, this is the paired t test.
func (c *Cells) Contrast(weights []float64) TTest {
	nan := math.NaN()
	t := TTest{Interval: unbounded(c.Mean(weights)), T: nan, DF: nan, P: nan}
	cells := weighted(weights)
	var g, unshared, variance float64
	for _, k := range cells {
		w := weights[k]
		g += w * w / c.n[k]
		unshared += w * w * c.covariance.At(k, k)
		for _, l := range cells {
			variance += w * weights[l] * c.covariance.At(k, l)
		}
	}
	if t.NoTest = c.lacks(cells); t.NoTest != "" {
		return t
	}
	if variance <= negligible*unshared {
		t.NoTest = NoVariance
		if !c.Percentages || !slices.ContainsFunc(cells, func(k int) bool { return c.means[k] <= 0 || c.means[k] >= 100 }) {
			t.Low, t.High = t.Value, t.Value
		}
		return t
	}
	t.DF = c.eta(cells, 1, func(k, l int) float64 { return weights[k] * weights[l] / g })
	se, dist := math.Sqrt(variance), distuv.StudentsT{Sigma: 1, Nu: t.DF}
	t.T = t.Value / se
	t.P = 2 * dist.Survival(math.Abs(t.T))
	t.Interval = tInterval(t.Value, se, t.DF)
	return t
}

// An FTest tests that several contrasts are all 0. F, DF2 and P are NaN if there is no test.
type FTest struct {
	F, DF2, P float64
	DF1       int
	NoTest    NoTest
}

// Test is the approximate Hotelling T² (HTZ) of Tipton and Pustejovsky (2015). Each of the
// q contrasts has a weight for each cell, and they must be linearly independent.
//
//	F = (η − q + 1) / (η q) × Wald, on q and η − q + 1 degrees of freedom
func (c *Cells) Test(contrasts [][]float64) FTest {
	q, nan := len(contrasts), math.NaN()
	t := FTest{F: nan, DF1: q, DF2: nan, P: nan}
	cells := weighted(contrasts...)
	if t.NoTest = c.lacks(cells); t.NoTest != "" {
		return t
	}
	// Whitening makes G = C diag(1/n) Cᵀ the identity. It doesn't change the test.
	weights, scaled := mat.NewDense(q, len(c.n), nil), mat.NewDense(q, len(c.n), nil)
	means, unshared := mat.NewVecDense(len(c.n), nil), 0.0
	for _, k := range cells {
		means.SetVec(k, c.means[k])
		unshared = max(unshared, c.n[k]*c.covariance.At(k, k))
		for r, row := range contrasts {
			weights.Set(r, k, row[k])
			scaled.Set(r, k, row[k]/math.Sqrt(c.n[k]))
		}
	}
	white, ok := whiten(weights, scaled)
	if !ok {
		panic("stats: the contrasts are not independent")
	}
	var h, v mat.Dense
	h.Mul(white.T(), white)
	eta := c.eta(cells, q, h.At)
	df2 := eta - float64(q) + 1
	if df2 <= 1e-9 { // 0, apart from rounding
		t.NoTest = TooFewUnits
		return t
	}

	v.Product(white, &c.covariance, white.T())
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(q, v.RawMatrix().Data), true) || eigen.RawValues()[0] <= negligible*unshared {
		t.NoTest = NoVariance
		return t
	}
	var estimates, rotated mat.VecDense
	estimates.MulVec(white, means)
	rotated.MulVec(eigen.RawQ().T(), &estimates)
	wald := 0.0
	for i, variance := range eigen.RawValues() {
		wald += rotated.AtVec(i) * rotated.AtVec(i) / variance
	}
	t.F, t.DF2 = df2/(eta*float64(q))*wald, df2
	// The beta form keeps the digits of a small p, which 1 − CDF would lose.
	t.P = distuv.Beta{Alpha: df2 / 2, Beta: float64(q) / 2}.CDF(df2 / (df2 + float64(q)*t.F))
	return t
}

// whiten returns L⁻¹ weights, where L Lᵀ = scaled scaledᵀ.
func whiten(weights, scaled *mat.Dense) (white *mat.Dense, ok bool) {
	var g mat.SymDense
	g.SymOuterK(1, scaled)
	var cholesky mat.Cholesky
	if !cholesky.Factorize(&g) {
		return nil, false
	}
	var l mat.TriDense
	cholesky.LTo(&l)
	white = new(mat.Dense)
	return white, l.SolveTo(white, false, weights) == nil
}

// eta returns the degrees of freedom of q contrasts C, given h = Cᵀ G⁻¹ C:
//
//	η = q (q + 1) / Σ_ij (tr(P_ij²) + tr(P_ij)²),  P_ij = G⁻¹ C D_ij Cᵀ
//
// D_ij is diagonal, with (δ_ij − 1/n_k) / (n_k (n_k − 1)) for each cell k that the units i and
// j both have. So the sum over pairs of units is also one over pairs of cells, and needs only
// the number s of units that two cells share:
//
//	Σ_kl (h_kl² + h_kk h_ll) × s (1 + (s − 1) / ((n_k − 1)(n_l − 1))) / (n_k n_l)²
func (c *Cells) eta(cells []int, q int, h func(k, l int) float64) float64 {
	sum := 0.0
	for _, k := range cells {
		for _, l := range cells {
			s, nk, nl, hkl := c.shared.At(k, l), c.n[k], c.n[l], h(k, l)
			sum += (hkl*hkl + h(k, k)*h(l, l)) * s * (1 + (s-1)/((nk-1)*(nl-1))) / (nk * nk * nl * nl)
		}
	}
	return float64(q*(q+1)) / sum
}

// weighted lists the cells that have a weight in any of the contrasts.
func weighted(contrasts ...[]float64) []int {
	var cells []int
	for k := range contrasts[0] {
		for _, row := range contrasts {
			if row[k] != 0 {
				cells = append(cells, k)
				break
			}
		}
	}
	return cells
}
