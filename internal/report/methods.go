package report

import (
	"fmt"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// Methods describes a study in prose, using only its records. The paragraphs cover the
// design, the players and the analysis. The summaries must come from metrics.Summarize
// with the same options. c and fits are the tests that were made, and may be nil.
func Methods(summaries []metrics.Summary, c *metrics.Comparison, fits ...*effects.Result) ([]string, error) {
	var runs []*runFacts
	for _, s := range singleRuns(summaries) {
		if len(runs) == 0 || runs[len(runs)-1].Run != s.Run {
			facts, err := readFacts(s.Run)
			if err != nil {
				return nil, err
			}
			facts.excluded = s.Excluded
			runs = append(runs, facts)
		}
		last := runs[len(runs)-1]
		last.summaries = append(last.summaries, &s)
	}
	if len(runs) == 0 {
		return nil, nil
	}
	var paragraphs []string
	for _, write := range []func(*paragraph){
		(*paragraph).design, (*paragraph).players, func(p *paragraph) { p.analysis(summaries, c, fits) },
	} {
		p := &paragraph{runs: runs}
		if write(p); len(p.sentences) > 0 {
			paragraphs = append(paragraphs, strings.Join(p.sentences, " "))
		}
	}
	return paragraphs, nil
}

// A paragraph collects sentences about a study's runs.
type paragraph struct {
	runs      []*runFacts
	sentences []string
}

// say adds a sentence. The clause must start with an ASCII letter, which is capitalized.
func (p *paragraph) say(format string, args ...any) {
	clause := fmt.Sprintf(format, args...)
	p.sentences = append(p.sentences, strings.ToUpper(clause[:1])+clause[1:]+".")
}

// each adds a clause once if it is the same for all runs, and otherwise says which runs
// it applies to. A run with an empty clause is not mentioned.
func (p *paragraph) each(clause func(*runFacts) string) { p.grouped(clause, false) }

// counts is like each, for a clause with a count. It adds "in each", so that the count is
// not mistaken for a total.
func (p *paragraph) counts(clause func(*runFacts) string) { p.grouped(clause, true) }

// totals is like counts, for what can be added up. Where many runs differ, it gives one sum.
func (p *paragraph) totals(clause func(*runFacts) string) {
	if clauses, _ := p.byClause(clause); len(clauses) > mostAlike {
		p.say("over all conditions, %s", clause(together(p.runs)))
	} else {
		p.counts(clause)
	}
}

func (p *paragraph) byClause(clause func(*runFacts) string) (clauses []string, runsWith map[string][]*runFacts) {
	runsWith = map[string][]*runFacts{}
	for _, r := range p.runs {
		if c := clause(r); c != "" {
			clauses, runsWith[c] = text.AppendNew(clauses, c), append(runsWith[c], r)
		}
	}
	return clauses, runsWith
}

func (p *paragraph) grouped(clause func(*runFacts) string, counted bool) {
	clauses, runsWith := p.byClause(clause)
	for _, c := range clauses {
		runs := runsWith[c]
		inEach := counted && len(runs) > 1
		switch {
		case len(runs) == len(p.runs):
			p.say("%s%s", when(inEach, "in each condition, "), c)
		case p.byLevels(runs) != "":
			p.say("%s%s, %s", when(inEach, "in each condition "), p.byLevels(runs), c)
		default:
			p.say("in %s%s, %s", when(inEach, "each of "), someNames(runs), c)
		}
	}
}

func (p *paragraph) some(test func(*runFacts) bool) bool { return slices.ContainsFunc(p.runs, test) }
