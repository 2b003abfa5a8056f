package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/figure"
	"twentyq/internal/stats"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

var contrastsKind = kind{
	name:    "contrasts",
	title:   "Differences between levels",
	summary: "a forest plot of the differences between levels",
	ofSet:   true,
	draw:    drawContrasts,
}

const (
	// A factor with more levels than mostPairedLevels shows only the contrasts with its first level.
	mostPairedLevels = 6
	// At most mostWithin contrasts within the levels of another factor are drawn.
	mostWithin = 24
)

func drawContrasts(in input) Figure {
	f := effectsFigure(in)
	if in.effects == nil {
		return f
	}
	l := newMeansLayout(in)
	f.Caption = "Each row compares two levels. The line marks no difference."
	remark := fmt.Sprintf("Differences in the mean of the %ss’ means, with 95%% intervals that are not corrected for multiple tests.", l.result.Unit)
	if len(l.result.Factors)+len(l.result.AveragedOver) > 1 {
		remark += " Each is averaged over the factors that its heading doesn't name, with equal weight for each cell."
	}
	f.remarks = slices.Insert(f.remarks, 0, remark)
	for _, m := range l.result.Measures {
		contrasts := l.contrasts(&f, m)
		if !slices.ContainsFunc(contrasts, func(c effects.Contrast) bool { return !c.Difference.Missing() }) {
			f.Notes = append(f.Notes, fmt.Sprintf("no contrasts of %s, since values are missing", m.Info().Phrase))
			continue
		}
		if slices.ContainsFunc(contrasts, func(c effects.Contrast) bool { return len(c.Caveats) > 0 }) {
			f.remarks = text.AppendNew(f.remarks, "† marks a result with a caveat, which the findings and the CSV file give.")
		}
		if slices.ContainsFunc(contrasts, untested) {
			f.remarks = text.AppendNew(f.remarks, "A cross marks a difference that can't be tested, as when it is the same in every unit.")
		}
		f.panels = append(f.panels, forest(m, contrasts))
	}
	if len(f.panels) > 1 {
		f.perRow = 2
	}
	return f
}

// contrasts chooses what to draw of a measure: each factor's overall contrasts,
// and then those of the colours at each level on the axis of the means, or else of their first facet.
// A pair that an empty cell leaves without an overall contrast is drawn at each level that has one.
func (l meansLayout) contrasts(f *Figure, m metrics.Measure) []effects.Contrast {
	at := l.x
	if l.color == l.x && len(l.facet) > 0 {
		at = l.facet[0]
	}
	var overall, within, instead []effects.Contrast
	lacking := map[[3]string]bool{}
	for _, c := range l.result.Contrasts {
		if c.Measure != m {
			continue
		}
		if levels := l.levels[c.Factor]; !l.result.Planned && len(levels) > mostPairedLevels && c.A != levels[0] && c.B != levels[0] {
			f.remarks = text.AppendNew(f.remarks, fmt.Sprintf("For %s, only the contrasts with %s are drawn.", c.Factor, levels[0]))
			continue
		}
		switch {
		case len(c.At) == 0:
			overall, lacking[[3]string{c.Factor, c.A, c.B}] = append(overall, c), c.Difference.Missing()
		case lacking[[3]string{c.Factor, c.A, c.B}] && !c.Difference.Missing():
			within, instead = append(within, c), append(instead, c)
		case c.Factor == l.color && c.At[0].Factor == at:
			within = append(within, c)
		}
	}
	if len(within) > mostWithin {
		within = instead
	}
	if len(within) > mostWithin {
		size := func(c effects.Contrast) float64 { return math.Abs(c.Difference.Value) }
		largest := slices.SortedFunc(slices.Values(within), func(a, b effects.Contrast) int { return cmp.Compare(size(b), size(a)) })
		within = slices.DeleteFunc(within, func(c effects.Contrast) bool { return size(c) < size(largest[mostWithin-1]) })[:mostWithin]
		f.remarks = text.AppendNew(f.remarks, fmt.Sprintf("Of the differences within a level, only the %d largest are drawn.", mostWithin))
	}
	return append(overall, within...)
}

// untested is true of a difference that is known, and has no p.
func untested(c effects.Contrast) bool { return !c.Difference.Missing() && math.IsNaN(c.PHolm) }

func forest(m metrics.Measure, contrasts []effects.Contrast) figure.Panel {
	dots := figure.Dots{
		Axis: figure.Axis{Label: "Difference"}, Forest: true,
		HollowLabel: "not significant at .05 after Holm's correction",
	}
	series := figure.Series{Kind: figure.Scatter, Style: figure.Style{Color: figure.Ink, Marker: figure.Circle}}
	data := table.Sheet{Columns: []string{"measure", "factor", "a", "b", "at_factor", "at_level", "value", "low", "high", "p", "p_holm", "units", "caveats"}}
	for i, c := range contrasts {
		category := figure.Category{Name: c.A + " minus " + c.B, Heading: c.Factor}
		at := []table.Cell{table.Missing(), table.Missing()}
		if len(c.At) > 0 {
			category.Heading += fmt.Sprintf(", at %s: %s", c.At[0].Factor, c.At[0].Name)
			at = []table.Cell{table.Text(c.At[0].Factor), table.Text(c.At[0].Name)}
		}
		if len(c.Caveats) > 0 {
			category.Name += "\u00a0†"
		}
		d := c.Difference
		dots.Categories = append(dots.Categories, category)
		// The marker agrees with the finding. PShown is missing for two levels of an exploratory measure.
		point := figure.Point{X: figure.Exact(float64(i)), Y: value(d), Hollow: c.PHolm >= stats.Alpha || c.PShown >= stats.Alpha}
		if untested(c) {
			point.Style = &figure.Style{Color: figure.Ink, Marker: figure.Cross}
		}
		series.Points = append(series.Points, point)
		data.Rows = append(data.Rows, []table.Cell{
			table.Text(m.Info().Short), table.Text(c.Factor), table.Text(c.A), table.Text(c.B), at[0], at[1],
			number(d.Value), number(d.Low), number(d.High), number(c.P), number(c.PHolm), table.Int(d.Units),
			table.Optional(strings.Join(c.Caveats, "; ")),
		})
	}
	dots.Series = []figure.Series{series}
	return figure.Panel{Title: m.Info().Title, Plot: dots, Data: data}
}
