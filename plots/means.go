package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/figure"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

var meansKind = kind{
	name:    "means",
	title:   "Means",
	summary: "means with their intervals, by factor",
	ofSet:   true,
	draw:    drawMeans,
}

// meansLayout is the factors of an effects result, in the places where they are shown.
type meansLayout struct {
	design
	result *effects.Result
	// shown are the factors of the facets, the colours and the axis. The rest are averaged.
	shown, averaged []string
	// looks has the style of each level of the colours' factor.
	looks map[string]figure.Style
}

func newMeansLayout(in input) meansLayout {
	l := meansLayout{design: in.design, result: in.effects, looks: map[string]figure.Style{}}
	var fitted []string
	l.levels = map[string][]string{}
	for _, factor := range l.result.Factors {
		fitted = append(fitted, factor.Name)
		l.levels[factor.Name] = slices.SortedStableFunc(slices.Values(factor.Levels), func(a, b string) int {
			return in.place(factor.Name, a) - in.place(factor.Name, b)
		})
	}
	// The effects may have other factors, such as the condition for runs without levels.
	l.facet = slices.DeleteFunc(slices.Clone(l.facet), func(factor string) bool { return !slices.Contains(fitted, factor) })
	if !slices.Contains(fitted, l.x) {
		l.x = fitted[0]
		l.facet = slices.DeleteFunc(l.facet, func(factor string) bool { return factor == l.x })
	}
	if !slices.Contains(fitted, l.color) {
		l.color = l.x
	}
	l.shown = text.AppendNew(slices.Clone(l.facet), l.color, l.x)
	for _, factor := range slices.Concat(l.result.Factors, l.result.AveragedOver) {
		if !slices.Contains(l.shown, factor.Name) {
			l.averaged = append(l.averaged, factor.Name)
		}
	}
	for _, level := range l.levels[l.color] {
		l.looks[level] = figure.Look(in.place(l.color, level))
	}
	if l.color == effects.Condition && in.color != l.color {
		for _, c := range in.conditions {
			l.looks[c.Run.Manifest.Name], l.looks[c.Name] = c.style(), c.style()
		}
	}
	return l
}

// effectsFigure starts a figure of the effects, with a note if they lack conditions.
func effectsFigure(in input) Figure {
	var f Figure
	if in.noEffects != nil {
		f.Notes = []string{in.noEffects.Error()}
	}
	if in.effects != nil {
		f.record(f.filter(in.conditions, need{
			func(c Condition) bool {
				return slices.ContainsFunc(in.effects.Summaries, func(s metrics.Summary) bool { return s.Name == c.Name })
			},
			"the effects leave out %s; 'twentyq effects' says why",
		}))
		f.sayLostAs()
	}
	return f
}

func drawMeans(in input) Figure {
	f := effectsFigure(in)
	if in.effects == nil {
		return f
	}
	l := newMeansLayout(in)
	facets := 1
	for _, m := range l.result.Measures {
		means := l.result.MeansBy(m, l.shown...)
		missing := slices.DeleteFunc(slices.Clone(means), func(mean effects.Mean) bool { return !mean.Missing() })
		if len(missing) == len(means) {
			f.Notes = append(f.Notes, fmt.Sprintf("no means of %s, since values are missing", m.Info().Phrase))
			continue
		}
		if len(missing) > 0 {
			var names []string
			for _, mean := range missing {
				names = append(names, "("+describe(mean.Levels, l.shown)+")")
			}
			f.Notes = append(f.Notes, fmt.Sprintf("no mean of %s for %s, since a cell has no value", m.Info().Phrase, text.Some(names, 3)))
		}
		panels := l.panels(m, means)
		f.panels, facets = append(f.panels, panels...), len(panels)
	}
	if facets > 1 && facets <= 4 {
		f.perRow = facets
	}
	if l.color != l.x {
		f.legendTitle = l.color
	}
	f.Caption = "Means by " + strings.Join(l.shown, " × ") + "."
	f.remarks = slices.Insert(f.remarks, 0, fmt.Sprintf("Means of the %ss’ means, with 95%% intervals.", l.result.Unit)+averagedOver(l.averaged))
	return f
}

func averagedOver(factors []string) string {
	if len(factors) == 0 {
		return ""
	}
	return " Averaged over " + strings.Join(factors, " × ") + ", with equal weight for each cell."
}

// panels draws one measure, with the same axis in the panels of all facets.
func (l meansLayout) panels(m metrics.Measure, means []effects.Mean) []figure.Panel {
	slices.SortStableFunc(means, func(a, b effects.Mean) int {
		order := 0
		for _, factor := range l.shown {
			order = cmp.Or(order, l.place(factor, effects.LevelOf(a.Levels, factor))-l.place(factor, effects.LevelOf(b.Levels, factor)))
		}
		return order
	})
	axis := figure.Axis{Label: m.Info().Title, Min: math.Inf(1), Max: math.Inf(-1)}
	var titles []string
	byFacet := map[string][]effects.Mean{}
	for _, mean := range means {
		axis.Cover(value(mean.Estimate))
		title := describe(mean.Levels, l.facet)
		titles, byFacet[title] = text.AppendNew(titles, title), append(byFacet[title], mean)
	}
	if axis.Max-axis.Min < 1e-9 {
		// All means are equal, so they give the axis no scale.
		axis.Cover(figure.Exact(0))
	}
	panels := make([]figure.Panel, len(titles))
	for i, title := range titles {
		panels[i] = figure.Panel{Title: title, Plot: l.dots(axis, byFacet[title]), Data: l.sheet(byFacet[title])}
	}
	return panels
}

// dots draws the means of one facet, which are in order of colour and then of x.
func (l meansLayout) dots(axis figure.Axis, means []effects.Mean) figure.Dots {
	dots := figure.Dots{Axis: axis, Label: l.x}
	for _, level := range l.levels[l.x] {
		dots.Categories = append(dots.Categories, figure.Category{Name: level})
	}
	for _, mean := range means {
		level := effects.LevelOf(mean.Levels, l.color)
		style := l.looks[level]
		series := figure.Series{Label: level, Style: style, Shared: true}
		if l.color == l.x {
			series = figure.Series{Kind: figure.Scatter}
		}
		if n := len(dots.Series); n == 0 || dots.Series[n-1].Label != series.Label {
			dots.Series = append(dots.Series, series)
		}
		last := &dots.Series[len(dots.Series)-1]
		at := figure.Exact(float64(l.place(l.x, effects.LevelOf(mean.Levels, l.x))))
		last.Points = append(last.Points, figure.Point{X: at, Y: value(mean.Estimate), Style: &style})
	}
	return dots
}

func (l meansLayout) sheet(means []effects.Mean) table.Sheet {
	data := table.Sheet{Columns: []string{"measure"}}
	for _, factor := range l.shown {
		data.Columns = append(data.Columns, levelColumn(factor))
	}
	data.Columns = append(data.Columns, "value", "low", "high", "units", "averaged_over")
	for _, mean := range means {
		row := []table.Cell{table.Text(mean.Measure.Info().Short)}
		for _, factor := range l.shown {
			row = append(row, table.Text(effects.LevelOf(mean.Levels, factor)))
		}
		data.Rows = append(data.Rows, append(row, number(mean.Value), number(mean.Low), number(mean.High),
			table.Int(mean.Units), table.Optional(strings.Join(l.averaged, "; "))))
	}
	return data
}
