package plots

import (
	"cmp"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/effects"
	"twentyq/internal/figure"
	"twentyq/internal/text"
)

// A facet is the conditions that share a panel.
type facet struct {
	title      string
	conditions []Condition
	// color is the factor that tells them apart, if there is one.
	color string
	// ownLegend is set if another panel uses the same colours for something else.
	ownLegend bool
}

// label names a condition within the facet.
func (f facet) label(c Condition) string {
	if f.color == "" {
		return c.Name
	}
	return cmp.Or(c.Level(f.color), c.Name)
}

// line is a condition's series in the facet's panel.
func (f facet) line(c Condition) figure.Series {
	return figure.Series{Label: f.label(c), Style: c.style(), Counted: true, Shared: !f.ownLegend}
}

// panelFactors are the factors that differ between panels. The last changes fastest.
func (d design) panelFactors() []string {
	factors := text.AppendNew(slices.Clone(d.facet), d.factors...)
	factors = slices.DeleteFunc(factors, func(factor string) bool { return factor == d.color || factor == d.x })
	if d.x != d.color && d.x != "" {
		factors = append(factors, d.x)
	}
	return factors
}

// facets gives a panel to each combination of the factors that have no colours, so nothing
// is averaged. A panel that would need more colours than there are is split.
func (d design) facets(conditions []Condition) []facet {
	factors := d.panelFactors()
	order := func(a, b Condition) int {
		for _, factor := range factors {
			if c := d.place(factor, a.Level(factor)) - d.place(factor, b.Level(factor)); c != 0 {
				return c
			}
		}
		return 0
	}
	conditions = slices.Clone(conditions)
	slices.SortStableFunc(conditions, order)
	var facets []facet
	for len(conditions) > 0 {
		n := 1
		for n < len(conditions) && order(conditions[0], conditions[n]) == 0 {
			n++
		}
		whole := facet{title: describe(conditions[0].Levels, factors), conditions: conditions[:n], color: d.color}
		for _, f := range whole.byRun() {
			facets = append(facets, f.inColours()...)
		}
		conditions = conditions[n:]
	}
	return facets
}

// byRun splits a facet in which several runs have the same level, and so the same colour.
func (f facet) byRun() []facet {
	if f.color == "" {
		return []facet{f}
	}
	looks := map[int]bool{}
	for _, c := range f.conditions {
		looks[c.Look] = true
	}
	if len(looks) == len(f.conditions) {
		slices.SortStableFunc(f.conditions, func(a, b Condition) int { return a.Look - b.Look })
		return []facet{f}
	}
	var parts []facet
	for _, c := range f.conditions {
		if last := len(parts) - 1; last >= 0 && c.Run != nil && c.Run == parts[last].conditions[0].Run {
			parts[last].conditions = append(parts[last].conditions, c)
			continue
		}
		name := c.Name
		if c.Run != nil {
			name = c.Run.Manifest.Name
		}
		parts = append(parts, facet{title: join(", ", f.title, name), conditions: []Condition{c}, color: f.color})
	}
	return parts
}

// inColours splits a facet into the fewest equal parts that have enough colours.
func (f facet) inColours() []facet {
	n := (len(f.conditions) + figure.Colors - 1) / figure.Colors
	parts := make([]facet, n)
	for i := range parts {
		parts[i] = f
		parts[i].conditions = f.conditions[i*len(f.conditions)/n : (i+1)*len(f.conditions)/n]
		parts[i].ownLegend = n > 1
	}
	return parts
}

// perRow puts the levels of the fastest factor in columns, if there are few. 0 is automatic.
func (d design) perRow(panels int) int {
	if factors := d.panelFactors(); len(factors) > 0 {
		switch n := len(d.levels[factors[len(factors)-1]]); {
		case n == 2 && panels <= 6:
			return 2
		case (n == 2 || n == 4) && panels > 4:
			return 4
		}
	}
	return 0
}

// describe names the levels of some factors, as in "prompt: implicit, games: eight".
func describe(levels []games.Level, factors []string) string {
	var parts []string
	for _, factor := range factors {
		if name := effects.LevelOf(levels, factor); name != "" {
			parts = append(parts, factor+":\u00a0"+name)
		}
	}
	return strings.Join(parts, ", ")
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
