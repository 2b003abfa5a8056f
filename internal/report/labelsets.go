package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// ByLabels has the same tests under several sets of labels.
type ByLabels struct {
	sets   []string
	claims []*claim
	byKey  map[claimKey]*claim
	// summaries are by set. They say what is model-labelled under it.
	summaries map[string][]metrics.Summary
}

// A claim is one test, with its result under each set.
type claim struct {
	measure metrics.Measure
	// about is the term or the difference, in words. term is the effect that a contrast belongs to.
	about, term string
	isContrast  bool
	// minor is set for a test that people are shown only if it depends on the labels.
	minor, exploratory bool
	results            map[string]result
}

type claimKey struct {
	measure metrics.Measure
	about   string
}

type result struct {
	// difference is missing for a test of more than two means.
	difference metrics.Estimate
	units      int
	// adjusted is Holm's p, or p itself for an exploratory measure. It decides.
	p, adjusted float64
}

var noDifference = metrics.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}

// The conclusions about a claim.
const (
	holds    = "holds"
	absent   = "absent"
	depends  = "depends"
	reverses = "reverses"
	untested = "untested"
)

var conclusionWords = map[string]string{
	holds: "holds under each set", absent: "significant under none", depends: "depends on the labels",
	reverses: "reverses with the labels", untested: "not tested under each set",
}

func (b *ByLabels) add(set string, c claim, r result) {
	key := claimKey{c.measure, c.about}
	if b.byKey[key] == nil {
		c.results = map[string]result{}
		b.byKey[key], b.claims = &c, append(b.claims, &c)
	}
	if b.byKey[key].exploratory {
		r.adjusted = r.p
	}
	b.byKey[key].results[set] = r
}

func (b *ByLabels) addSet(set string, summaries []metrics.Summary) {
	if b.summaries == nil {
		b.summaries, b.byKey = map[string][]metrics.Summary{}, map[claimKey]*claim{}
	}
	b.sets, b.summaries[set] = append(b.sets, set), summaries
}

// AddComparison adds the tests of compare under a set of labels.
func (b *ByLabels) AddComparison(set string, c *metrics.Comparison, sides []metrics.Summary) {
	b.addSet(set, sides)
	for i := range c.Tests {
		if t := &c.Tests[i]; omnibus(t) {
			b.add(set, claim{measure: t.Measure, about: "(all)"}, result{noDifference, t.N, t.P, t.PHolm})
		} else {
			b.add(set, claim{measure: t.Measure, about: t.Sides[0] + " - " + t.Sides[1], term: "(all)", isContrast: true},
				result{t.T.Difference, t.T.Difference.Units, t.T.P, t.T.PHolm})
		}
	}
}

// AddEffects adds the effects and contrasts under a set of labels. r is nil if nothing could be fitted.
func (b *ByLabels) AddEffects(set string, r *effects.Result) {
	if r == nil {
		b.addSet(set, nil)
		return
	}
	b.addSet(set, r.Summaries)
	for _, m := range r.Measures {
		for _, e := range r.Effects {
			if e.Measure == m {
				// The effect of two levels is the same test as their contrast, which also has a direction.
				b.add(set, claim{measure: m, about: e.Term.String(), minor: len(e.Term) == 1 && e.DF1 == 1, exploratory: e.Exploratory},
					result{noDifference, e.Units, e.P, e.PHolm})
			}
		}
		for i := range r.Contrasts {
			c := &r.Contrasts[i]
			if c.Measure != m {
				continue
			}
			about := aboutFactor(c.Factor) + c.A + " - " + c.B + atWords(c)
			b.add(set, claim{measure: m, about: about, term: c.Term.String(), isContrast: true, minor: len(c.At) > 0, exploratory: c.Exploratory},
				result{c.Difference, c.Difference.Units, c.P, c.PShown})
		}
	}
}

func (c *claim) under(set string) result {
	if r, ok := c.results[set]; ok {
		return r
	}
	return result{noDifference, 0, math.NaN(), math.NaN()}
}

// conclusion says whether a claim is significant, and in one direction, under all sets. An
// effect has no direction of its own, so it reverses if one of its contrasts does.
func (b *ByLabels) conclusion(c *claim) string {
	tested, significant, up, down := 0, 0, false, false
	for _, set := range b.sets {
		r := c.under(set)
		if !math.IsNaN(r.adjusted) {
			tested++
		}
		if r.adjusted < alpha {
			significant, up, down = significant+1, up || r.difference.Value > 0, down || r.difference.Value < 0
		}
	}
	switch {
	case up && down:
		return reverses
	case significant > 0 && significant < tested:
		return depends
	case tested < len(b.sets):
		return untested
	case significant == 0:
		return absent
	case !c.isContrast && slices.ContainsFunc(b.claims, func(part *claim) bool {
		return part.measure == c.measure && part.term == c.about && b.conclusion(part) == reverses
	}):
		return reverses
	}
	return holds
}

// Table is for people. It has a row for each finding and set.
func (b *ByLabels) Table() table.Sheet {
	s := table.Sheet{Title: "Findings under each set of labels", Keys: 2, Columns: []string{"Measure", "Test", "Labels", "Difference [95% CI]", "n", "Holm p", "Finding"}}
	counts, exploratory := map[string]int{}, false
	for _, c := range b.claims {
		conclusion, m := b.conclusion(c), c.measure.Info()
		changes := conclusion == depends || conclusion == reverses
		if c.minor && (!changes || !c.isContrast) || !slices.ContainsFunc(b.sets, func(set string) bool { return !math.IsNaN(c.under(set).p) }) {
			continue
		}
		counts[conclusion]++
		title := m.Title
		if c.exploratory {
			title, exploratory = title+" (exploratory)", true
		}
		for i, set := range b.sets {
			r, words := c.under(set), ""
			if i == 0 {
				words = conclusionWords[conclusion]
			}
			s.Rows = append(s.Rows, []table.Cell{
				table.Text(title), table.Text(c.about), table.Text(set), estimateCell(r.difference, m.Digits), table.Int(r.units), pCell(r.adjusted), table.Text(words),
			})
		}
	}
	var tally []string
	for _, conclusion := range []string{holds, absent, depends, reverses, untested} {
		if counts[conclusion] > 0 {
			tally = append(tally, fmt.Sprintf("%s: %d", conclusionWords[conclusion], counts[conclusion]))
		}
	}
	if tally == nil {
		tally = []string{"none could be tested"}
	}
	s.Notes = []string{
		"Findings under " + series(b.sets) + ": " + strings.Join(tally, "; ") + ".",
		"A finding holds if Holm's p is below .05 under each set, in the same direction. Each set is corrected alone.",
		"Two p values on either side of .05 need not mean that the estimates differ; compare the intervals.",
	}
	if exploratory {
		s.Notes = append(s.Notes, "The p of an exploratory measure is not corrected.")
	}
	s.Notes = append(s.Notes, b.basisNotes()...)
	return s
}

// basisNotes name the sets of which a note is true, unless it is true of all.
func (b *ByLabels) basisNotes() (notes []string) {
	under := map[string][]string{}
	for _, set := range b.sets {
		for _, note := range ModelLabelledNotes(b.summaries[set]...) {
			notes, under[note] = text.AppendNew(notes, note), append(under[note], set)
		}
	}
	for i, note := range notes {
		if len(under[note]) < len(b.sets) {
			notes[i] = "Under " + series(under[note]) + ": " + note
		}
	}
	return notes
}

// Rows has a row for each test and set, for programs.
func (b *ByLabels) Rows() table.Sheet {
	s := table.Sheet{Columns: []string{
		"measure", "test", "labels", "difference", "difference_low", "difference_high", "units", "p", "p_holm",
		"significant", "finding", modelLabelledColumn, modelCodedColumn,
	}}
	for _, c := range b.json() {
		for _, r := range c.Under {
			significant := table.Missing()
			if r.Significant != nil {
				significant = table.Bool(*r.Significant)
			}
			s.Rows = append(s.Rows, []table.Cell{
				table.Text(c.Measure), table.Text(c.Test), table.Text(r.Labels), table.Float(r.Interval.Value, -1), table.Float(r.Interval.Low, -1), table.Float(r.Interval.High, -1),
				table.Int(r.Units), table.Float(float64(r.P), -1), table.Float(float64(r.PHolm), -1), significant, table.Text(c.Finding),
				sourcesOfAll(b.summaries[r.Labels]).cell(), table.Bool(r.CodesModelLabelled),
			})
		}
	}
	return s
}

type claimJSON struct {
	Measure string       `json:"measure"`
	Test    string       `json:"test"`
	Finding string       `json:"finding"`
	Holds   bool         `json:"holds"`
	Under   []resultJSON `json:"under"`
}

type resultJSON struct {
	Labels     string   `json:"labels"`
	Difference number   `json:"difference"`
	Interval   interval `json:"interval"`
	Units      int      `json:"units"`
	P          number   `json:"p"`
	PHolm      number   `json:"p_holm"`
	// Significant is null without a test.
	Significant *bool `json:"significant"`
	// NormsModelLabelled is null without norms.
	NormsModelLabelled *bool `json:"norms_model_labelled"`
	CodesModelLabelled bool  `json:"codes_model_labelled"`
}

func (b *ByLabels) json() []claimJSON {
	all := []claimJSON{}
	for _, c := range b.claims {
		conclusion := b.conclusion(c)
		one := claimJSON{Measure: c.measure.Info().Short, Test: c.about, Finding: conclusion, Holds: conclusion == holds}
		for _, set := range b.sets {
			r := c.under(set)
			row := resultJSON{
				set, number(r.difference.Value), interval(r.difference), r.units, number(r.p), number(r.adjusted), nil,
				sourcesOfAll(b.summaries[set]).modelLabelled(), layout{summaries: b.summaries[set]}.modelCoded(),
			}
			if significant := r.adjusted < alpha; !math.IsNaN(r.adjusted) {
				row.Significant = &significant
			}
			if c.exploratory {
				row.PHolm = number(math.NaN())
			}
			one.Under = append(one.Under, row)
		}
		all = append(all, one)
	}
	return all
}

// WriteJSON writes the object that first writes, which is that of the first set, with the keys "labels" and "by_labels".
func (b *ByLabels) WriteJSON(w io.Writer, first func(io.Writer) error) error {
	var own bytes.Buffer
	if err := first(&own); err != nil {
		return err
	}
	if err := store.EncodeJSON(&own, struct {
		Labels   []string    `json:"labels"`
		ByLabels []claimJSON `json:"by_labels"`
	}{b.sets, b.json()}); err != nil {
		return err
	}
	var all map[string]json.RawMessage
	for decoder := json.NewDecoder(&own); decoder.More(); {
		if err := decoder.Decode(&all); err != nil {
			return err
		}
	}
	return store.EncodeJSON(w, all)
}
