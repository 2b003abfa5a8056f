package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// A Finding is what one term did to one measure, in sentences.
type Finding struct {
	Measure metrics.Measure
	// Term is nil in a finding about several terms, such as all interactions that are not reliable.
	Term effects.Term
	// Tested is false if no test was possible. Reliable is set if Holm's p is below .05.
	Tested, Reliable bool
	// Exploratory is set if the measure is not a primary one. Such a finding is never Reliable.
	Exploratory bool
	// Headline is one short sentence: which level did better, by how much, with its
	// interval, and whether that is reliable. Detail follows it, with the tests in APA style.
	Headline, Detail string
	// Caveats are sentences that must stand next to the finding.
	Caveats []string
	// Covers has the separate caveats that those sentences join.
	Covers []string
}

// mostCaveats is how many kinds of caveat a finding spells out. It counts the others.
const mostCaveats = 4

// Findings puts a result into sentences: first the reliable main effects and
// interactions, then the others, and last the exploratory ones.
func Findings(r *effects.Result) []Finding {
	var all []Finding
	for _, m := range r.Measures {
		all = append(all, newMeasureResult(r, m).findings()...)
	}
	rank := func(f Finding) int {
		return slices.Index([]bool{f.Reliable && len(f.Term) == 1, f.Reliable, f.Tested && !f.Exploratory, !f.Exploratory, f.Tested, true}, true)
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return rank(a) - rank(b) })
	return all
}

// A measureResult is the part of a result that is about one measure.
type measureResult struct {
	*effects.Result
	info        metrics.MeasureInfo
	exploratory bool
	terms       []*effects.Effect
	pairs       []*effects.Contrast
}

func newMeasureResult(r *effects.Result, m metrics.Measure) *measureResult {
	x := &measureResult{Result: r, info: m.Info(), exploratory: !slices.Contains(r.Primary, m)}
	for i := range r.Effects {
		if r.Effects[i].Measure == m {
			x.terms = append(x.terms, &r.Effects[i])
		}
	}
	for i := range r.Contrasts {
		if r.Contrasts[i].Measure == m {
			x.pairs = append(x.pairs, &r.Contrasts[i])
		}
	}
	return x
}

func (x *measureResult) findings() []Finding {
	var all []Finding
	if x.Planned {
		for _, c := range x.pairs {
			all = append(all, x.ofPair(c, ofContrast(c)))
		}
		return all
	}
	if !slices.ContainsFunc(x.Means, func(m effects.Mean) bool { return m.Measure == x.info.Key && !m.Missing() }) {
		headline := fmt.Sprintf("There is no test of %s, because %s.", x.info.Phrase, x.terms[0].Why)
		return []Finding{x.finding(nil, ofEffect(x.terms[0]), headline, "", x.terms[0].Caveats)}
	}
	for i, f := range x.Factors {
		all = append(all, x.ofFactor(f, x.terms[i])...)
	}
	return append(all, x.interactions(x.terms[len(x.Factors):])...)
}

func ofEffect(e *effects.Effect) verdict     { return verdict{e.P, e.PHolm, e.Exploratory} }
func ofContrast(c *effects.Contrast) verdict { return verdict{c.P, c.PHolm, c.Exploratory} }

func (x *measureResult) finding(term effects.Term, v verdict, headline, detail string, caveats []string) Finding {
	f := Finding{
		Measure: x.info.Key, Term: term, Tested: v.tested(), Reliable: v.reliable(), Exploratory: x.exploratory,
		Headline: headline, Detail: strings.TrimSpace(detail),
	}
	kinds := caveatsByKind(x.Summaries, caveats)
	for _, kind := range kinds[:min(len(kinds), mostCaveats)] {
		f.Caveats = append(f.Caveats, joinCaveats(kind)+".")
		for _, r := range kind {
			f.Covers = append(f.Covers, r.text)
		}
	}
	if more := len(kinds) - mostCaveats; more > 0 {
		f.Caveats = append(f.Caveats, fmt.Sprintf("this result also has %s; see the warnings and the outcomes of the games.", text.Count(more, "other caveat")))
	}
	return f
}

// overall returns the contrasts of a factor that are not within another's level.
func (x *measureResult) overall(factor string) []*effects.Contrast {
	return slices.DeleteFunc(slices.Clone(x.pairs), func(c *effects.Contrast) bool { return c.Factor != factor || c.At != nil })
}

func (x *measureResult) ofFactor(f effects.Factor, e *effects.Effect) []Finding {
	var found Finding
	switch pairs := x.overall(f.Name); {
	case len(pairs) == 1 && !pairs[0].Difference.Missing():
		// The contrast and the effect are one test, and the effect's family decides.
		found = x.ofPair(pairs[0], ofEffect(e))
	case math.IsNaN(e.P):
		return x.withoutTest(f, e, pairs)
	default:
		found = x.ofLevels(f, e, pairs)
	}
	var others []string
	for _, t := range x.terms {
		if len(t.Term) > 1 && slices.Contains(t.Term, f.Name) && ofEffect(t).reliable() {
			others = text.AppendNew(others, slices.DeleteFunc(slices.Clone(t.Term), func(name string) bool { return name == f.Name })...)
		}
	}
	if others != nil {
		found.Detail += " This is an average: the effect depends on " + series(others) + "."
	}
	return []Finding{found}
}

// ofPair is the finding about two levels.
func (x *measureResult) ofPair(c *effects.Contrast, v verdict) Finding {
	g := newGap(c)
	var headline string
	switch what, by, interval := g.amount(); {
	case g.Difference.Missing():
		return x.finding(c.Term, v, apaDifference(c, v.holm), "", c.Caveats)
	case v.reliable() && g.info.Better != "":
		headline = fmt.Sprintf("%s did better than %s, with %s%s%s", g.A, g.B, what, by, interval)
	default:
		headline = g.A + " had " + g.than(g.B)
	}
	detail := apaDifference(c, v.holm) + " " + x.basis(c.Difference.Units)
	if v.tested() {
		headline += "; " + v.String()
	} else {
		headline += "; there is no t test, because " + c.Why
	}
	if c.Check != nil && v.tested() {
		detail += " " + rankCheck(c.Check.Name, c.Check.APA(), !c.CheckDisagrees)
		if c.CheckDisagrees {
			headline += ". The rank test disagrees with the t test"
		}
	}
	return x.finding(c.Term, v, aboutFactor(c.Factor)+headline+".", detail, c.Caveats)
}

func (x *measureResult) basis(units int) string {
	return fmt.Sprintf("Means are per %s (N = %d).", x.Unit, units)
}

// ofLevels is the finding about three or more levels. It gives the widest gap between them.
func (x *measureResult) ofLevels(f effects.Factor, e *effects.Effect, pairs []*effects.Contrast) Finding {
	v := ofEffect(e)
	detail := fmt.Sprintf("The effect of %s on %s: %s.", f.Name, x.info.Phrase, apaEffect(e))
	if len(pairs) == 0 {
		return x.finding(e.Term, v, fmt.Sprintf("The effect of the %d levels of %s on %s: %s.", len(f.Levels), f.Name, x.info.Phrase, v), detail, e.Caveats)
	}
	widest := slices.MaxFunc(pairs, func(a, b *effects.Contrast) int {
		return cmp.Compare(math.Abs(a.Difference.Value), math.Abs(b.Difference.Value))
	})
	g := newGap(widest)
	headline := fmt.Sprintf("%s had %s, the widest gap among %d levels; %s", g.A, g.than(g.B), len(f.Levels), v)
	if v.reliable() {
		var tied []string // with the best level
		for _, c := range pairs {
			switch {
			case c.PHolm < alpha:
			case c.A == g.A:
				tied = append(tied, c.B)
			case c.B == g.A:
				tied = append(tied, c.A)
			}
		}
		did := " did best, with "
		if g.info.Better == "" {
			did = " was highest, with "
		}
		headline = g.A + did + g.than(g.B) + "; the levels differ reliably"
		if tied != nil {
			headline += ", but " + g.A + " is not reliably ahead of " + text.Some(tied, 3)
		}
	}
	detail += x.meansOf(f)
	detail += " " + apaDifference(widest, widest.PHolm) + " " + x.basis(e.Units)
	return x.finding(e.Term, v, aboutFactor(f.Name)+headline+".", detail, e.Caveats)
}

// meansOf is a sentence with a space before it, or "" if the factor has many levels or one has no mean.
func (x *measureResult) meansOf(f effects.Factor) string {
	var means []string
	for _, m := range x.MeansBy(x.info.Key, f.Name) {
		if m.Missing() {
			return ""
		}
		means = append(means, fmt.Sprintf("%s for %s", fixed(m.Value, x.info.Digits), m.Levels[0].Name))
	}
	return when(len(means) > 0 && len(means) <= 6, " The means were %s.", series(means))
}

// mostWithin is how many differences within a level stand in for a factor's missing test.
const mostWithin = 3

// withoutTest gives the findings about a factor that has no test as a whole: the clearest of
// its overall contrasts, and the largest differences within another factor's levels that those don't show.
func (x *measureResult) withoutTest(f effects.Factor, e *effects.Effect, pairs []*effects.Contrast) []Finding {
	var chosen []*effects.Contrast
	if tested := slices.DeleteFunc(slices.Clone(pairs), func(c *effects.Contrast) bool { return math.IsNaN(c.P) }); len(tested) > 0 {
		chosen = append(chosen, slices.MinFunc(tested, func(a, b *effects.Contrast) int { return cmp.Compare(a.P, b.P) }))
	}
	for i, c := range x.onlyWithin(f.Name, pairs) {
		if (i == 0 || ofContrast(c).reliable()) && i < mostWithin {
			chosen = append(chosen, c)
		}
	}
	noTest := fmt.Sprintf("There is no overall test of %s on %s, because %s.", f.Name, x.info.Phrase, e.Why)
	if chosen == nil {
		return []Finding{x.finding(e.Term, ofEffect(e), noTest+x.meansOf(f), "", e.Caveats)}
	}
	found := make([]Finding, len(chosen))
	for i, c := range chosen {
		g, v := newGap(c), ofContrast(c)
		judged := v.String()
		if !v.tested() {
			judged = "there is no t test, because " + c.Why
		}
		headline := fmt.Sprintf("%s%s had %s%s; %s. The factor has no overall test.", aboutFactor(f.Name), g.A, g.than(g.B), atWords(c), judged)
		found[i] = x.finding(e.Term, v, headline, noTest+" "+apaDifference(c, c.PHolm)+" "+x.basis(c.Difference.Units), c.Caveats)
	}
	return found
}

// onlyWithin returns a factor's differences within a level of another, the largest first, for the
// pairs of levels that have no overall difference. If no overall one has a test, it takes all that have one.
func (x *measureResult) onlyWithin(factor string, overall []*effects.Contrast) []*effects.Contrast {
	noneTested := !slices.ContainsFunc(overall, func(c *effects.Contrast) bool { return !math.IsNaN(c.P) })
	within := slices.DeleteFunc(slices.Clone(x.pairs), func(c *effects.Contrast) bool {
		if c.Factor != factor || c.At == nil || c.Difference.Missing() {
			return true
		}
		shown := slices.ContainsFunc(overall, func(o *effects.Contrast) bool { return o.A == c.A && o.B == c.B && !o.Difference.Missing() })
		return shown && (!noneTested || math.IsNaN(c.P))
	})
	slices.SortStableFunc(within, func(a, b *effects.Contrast) int {
		return cmp.Compare(math.Abs(b.Difference.Value), math.Abs(a.Difference.Value))
	})
	return within
}
