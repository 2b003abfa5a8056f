// Package effects estimates what the factors of a design do to the measures: main effects
// and interactions, marginal means, and contrasts.
//
// A cell is one combination of the factors' levels, and has one mean for each of its units.
// Everything here is a weighted sum of the cells' means, so design.go only has to find the
// cells, terms.go the weights, and stats.Cells does the rest. Factors within units, factors
// between them and units that lack cells need no cases of their own. planned.go has the
// contrasts that a study planned, family.go makes Holm's corrections, and caveats.go finds
// what undermines each result. docs/statistics.md has the method.
package effects

import (
	"slices"

	"twentyq/internal/text"
	"twentyq/metrics"
)

// Options say what to fit. The zero value takes all factors that vary, and the primary measures.
type Options struct {
	// Factors are names of the summaries' levels, or Condition.
	Factors []string
	// Measures and Primary are names of measures. Measures defaults to Primary, and
	// Primary to those of the summaries' kind of game. Exploratory are added to Measures.
	Measures, Primary, Exploratory []string
	// Planned limits the tests to these contrasts between summaries, as one family. The one factor is then Condition.
	Planned []metrics.Contrast
}

// Fit estimates the effects. The summaries must come from metrics.Summarize.
func Fit(summaries []metrics.Summary, o Options) (*Result, error) {
	r := &Result{Planned: len(o.Planned) > 0}
	d, err := newDesign(summaries, o)
	if err != nil {
		return nil, err
	}
	if err := r.chooseMeasures(o, d.summaries); err != nil {
		return nil, err
	}
	planned, err := d.plan(o.Planned)
	if err != nil {
		return nil, err
	}
	// The planned contrasts are one family, so even those of other measures are tested.
	measures, fits := slices.Clone(r.Measures), map[metrics.Measure]*fit{}
	for _, pair := range planned {
		measures = text.AppendNew(measures, pair.measure)
	}
	for _, m := range measures {
		if fits[m], err = newFit(d, m, !slices.Contains(r.Primary, m)); err != nil {
			return nil, err
		}
	}
	for _, m := range r.Measures {
		f := fits[m]
		r.Means = append(r.Means, f.means()...)
		if !r.Planned {
			r.Effects, r.Contrasts = append(r.Effects, f.effects()...), append(r.Contrasts, f.contrasts()...)
		}
	}
	if r.Planned {
		r.Contrasts = plannedContrasts(fits, planned, r.Measures)
	} else {
		r.correct()
		r.markPartialFamily()
	}
	r.setPShown()

	// The units are the same for every measure.
	units := fits[r.Measures[0]].table
	if units.Unpaired != "" {
		d.warn("%s", units.Unpaired)
	}
	r.Unit, r.Nested = units.Unit, d.findWithin(units.Played)
	r.Factors, r.AveragedOver, r.Warnings = d.factors, d.averaged, d.warnings
	for _, s := range d.summaries {
		r.Summaries = append(r.Summaries, *s)
	}
	return r, nil
}

// chooseMeasures sets Measures and Primary. A measure that a planned contrast names is both.
func (r *Result) chooseMeasures(o Options, summaries []*metrics.Summary) (err error) {
	if r.Primary, err = metrics.ParseMeasures(o.Primary...); err != nil {
		return err
	}
	if len(r.Primary) == 0 {
		r.Primary = metrics.PrimaryMeasuresOf(summaries...)
	}
	if r.Measures, err = metrics.ParseMeasures(o.Measures...); err != nil {
		return err
	}
	if len(r.Measures) == 0 {
		r.Measures = r.Primary
	}
	others, err := metrics.ParseMeasures(o.Exploratory...)
	if err != nil {
		return err
	}
	r.Measures = text.AppendNew(slices.Clone(r.Measures), others...)
	for _, c := range o.Planned {
		named, err := metrics.ParseMeasures(c.Measures...)
		if err != nil {
			return err
		}
		r.Measures, r.Primary = text.AppendNew(slices.Clone(r.Measures), named...), text.AppendNew(slices.Clone(r.Primary), named...)
	}
	return nil
}
