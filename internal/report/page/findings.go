package page

import (
	"fmt"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/report"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// findings is the first section of the page.
type findings struct {
	Findings []finding
	// Exploratory findings are folded, unless there are no others.
	Exploratory []finding
	// Description stands in for the findings if nothing was tested. It ends with the shuffled-context test.
	Description []string
	// Warnings are those that stand at no finding in view.
	Warnings []string
}

type finding struct {
	Verdict, Headline, Detail string
	Reliable                  bool
	Caveats                   []caveat
}

type caveat struct {
	Text string
	// A Repeated caveat is cut to one line, since it stands in full at an earlier finding.
	Repeated bool
}

// explore tests more measures, as exploratory ones: those that the command compare tests, and the questions
// before and after certainty. It returns nil if the user chose the measures, or planned the comparisons.
func explore(r *effects.Result) (*effects.Result, error) {
	if r == nil || r.Planned {
		return nil, nil
	}
	all := report.Pointers(r.Summaries)
	if !slices.Equal(r.Measures, metrics.PrimaryMeasuresOf(all...)) {
		return nil, nil
	}
	var o effects.Options
	for _, factor := range r.Factors {
		o.Factors = append(o.Factors, factor.Name)
	}
	usual := append(metrics.TestNamesOf(all...), metrics.QuestionsBeforeCertain.Info().Short, metrics.QuestionsAfterCertain.Info().Short)
	for _, m := range report.Measures(r.Summaries...) {
		if slices.Contains(usual, m.Short) && !slices.Contains(r.Measures, m.Key) && hasValues(r.Summaries, m.Key) {
			o.Measures = append(o.Measures, m.Short)
		}
	}
	if len(o.Measures) == 0 {
		return nil, nil
	}
	return effects.Fit(r.Summaries, o)
}

func (r Report) findings(exploratory *effects.Result, clean cleaner) findings {
	var f findings
	var covered []string
	warnings := report.Warnings(r.Summaries)
	if r.Effects == nil {
		f.Description = clean.all(describe(r.Summaries, r.Untested))
	} else {
		all := report.Findings(r.Effects)
		if exploratory != nil {
			all = append(all, report.Findings(exploratory)...)
		}
		primary := slices.DeleteFunc(slices.Clone(all), func(found report.Finding) bool { return found.Exploratory })
		others := slices.DeleteFunc(all, func(found report.Finding) bool { return !found.Exploratory })
		if len(primary) == 0 {
			primary, others = others, nil
		}
		f.Findings, f.Exploratory = newFindings(primary, clean), newFindings(others, clean)
		for _, found := range primary {
			covered = append(covered, clean.all(found.Covers)...)
		}
		warnings = text.AppendNew(warnings, r.Effects.Warnings...)
	}
	f.Description = append(f.Description, clean.all(slices.Concat(report.BasisNotes(r.Summaries...), report.ShuffledSentences(r.Summaries)))...)
	f.Warnings = slices.DeleteFunc(clean.all(warnings), func(warning string) bool {
		return slices.ContainsFunc(covered, func(caveat string) bool { return strings.Contains(strings.ToLower(caveat), strings.ToLower(warning)) })
	})
	return f
}

func newFindings(all []report.Finding, clean cleaner) []finding {
	var list []finding
	seen := map[string]bool{}
	for _, found := range all {
		f := finding{Verdict: "Not reliable", Headline: clean.one(found.Headline), Detail: clean.one(found.Detail)}
		switch {
		case !found.Tested:
			f.Verdict = "Not tested"
		case found.Exploratory:
			f.Verdict = "Exploratory"
		case found.Reliable:
			f.Verdict, f.Reliable = "Reliable", true
		}
		for _, sentence := range clean.all(found.Caveats) {
			f.Caveats, seen[sentence] = append(f.Caveats, caveat{sentence, seen[sentence]}), true
		}
		list = append(list, f)
	}
	return list
}

// describe gives a single condition's primary measures in a sentence, and says why nothing was tested.
func describe(summaries []metrics.Summary, untested string) []string {
	if len(summaries) != 1 {
		return []string{"No effects were tested: " + untested + "."}
	}
	s := &summaries[0]
	var values []string
	for _, key := range append(metrics.PrimaryMeasuresOf(s), metrics.QuestionsBeforeCertain, metrics.QuestionsAfterCertain) {
		if e, m := s.Estimates[key], key.Info(); !e.Missing() {
			values = append(values, fmt.Sprintf("%s: %s", m.Label, table.Interval(e.Value, e.Low, e.High, m.Digits)))
		}
	}
	sentences := []string{fmt.Sprintf("%s solved %d of %s.", s.Name, s.Outcomes[metrics.Solved], text.Count(s.Games-s.AlreadyOver, "game"))}
	if s.Kind.Single {
		sentences[0] = fmt.Sprintf("%s has %s.", s.Name, report.CountSingle(s.Questions, s.Kind))
	}
	if len(values) > 0 {
		sentences[0] += " " + strings.Join(values, ". ") + ". These are pooled means, with 95% intervals."
	}
	if warning := s.FalseWinWarning(); warning != "" {
		sentences = append(sentences, "Caution: "+warning+".")
	}
	if s.Shuffled != nil {
		return sentences
	}
	return append(sentences, "With one condition there is nothing to test.")
}

// mostNames is how many conditions the heading names.
const mostNames = 8

// heading names the factors or the conditions, and says how much data there is.
func (r Report) heading() (names, extent string) {
	var all []string
	games, questions := 0, 0
	for i := range r.Summaries {
		s := &r.Summaries[i]
		all, games, questions = append(all, s.Name), games+s.Games, questions+s.Questions
	}
	if len(all) > mostNames {
		all = append(all[:mostNames], "…")
	}
	names = strings.Join(all, " · ")
	if r.Effects != nil && len(r.Effects.Factors) > 1 {
		all = nil
		for _, factor := range r.Effects.Factors {
			all = append(all, fmt.Sprintf("%s (%d)", factor.Name, len(factor.Levels)))
		}
		names = strings.Join(all, " × ")
	}
	counts := []string{text.Count(len(r.Summaries), "condition"), text.Count(games, "game"), text.Count(questions, "question")}
	if allSingle(r.Summaries) {
		counts = []string{counts[0], report.CountSingle(questions, r.Summaries[0].Kind)}
	}
	return text.Printable(names), strings.Join(counts, ", ")
}

// allSingle reports whether there are only single questions, which have no answers and no outcomes.
func allSingle(summaries []metrics.Summary) bool {
	return !slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return s.Has(metrics.SolvedPct) })
}
