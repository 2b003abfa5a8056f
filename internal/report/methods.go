package report

import (
	"fmt"
	"slices"
	"strings"

	"twentyq/internal/text"
	"twentyq/metrics"
)

// Methods describes a study in prose, from its records alone. The paragraphs
// tell of the design, the players, and the analysis. The summaries must come
// from metrics.Summarize with the same options; c may be nil.
func Methods(summaries []metrics.Summary, c *metrics.Comparison) ([]string, error) {
	var runs []*runFacts
	for i := range summaries {
		s := &summaries[i]
		if len(runs) == 0 || runs[len(runs)-1].Run != s.Run {
			facts, err := readFacts(s.Run)
			if err != nil {
				return nil, err
			}
			runs = append(runs, facts)
		}
		last := runs[len(runs)-1]
		last.summaries = append(last.summaries, s)
	}
	if len(runs) == 0 {
		return nil, nil
	}
	var paragraphs []string
	for _, write := range []func(*paragraph){
		(*paragraph).design, (*paragraph).players, func(p *paragraph) { p.analysis(c) },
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

// say adds a sentence. The clause starts with a word of ours, so its first
// letter can be raised.
func (p *paragraph) say(format string, args ...any) {
	clause := fmt.Sprintf(format, args...)
	p.sentences = append(p.sentences, strings.ToUpper(clause[:1])+clause[1:]+".")
}

// each says a clause once if it holds of all runs, and otherwise names the
// runs that it holds of. A run with an empty clause is not mentioned.
func (p *paragraph) each(clause func(*runFacts) string) { p.grouped(clause, "", "in ") }

// counts is each for a clause with a count, which must not read as a total.
func (p *paragraph) counts(clause func(*runFacts) string) {
	p.grouped(clause, "in each condition, ", "in each of ")
}

func (p *paragraph) grouped(clause func(*runFacts) string, inAll, inSeveral string) {
	var clauses []string
	holders := map[string][]string{}
	for _, r := range p.runs {
		if c := clause(r); c != "" {
			clauses, holders[c] = text.AppendNew(clauses, c), append(holders[c], r.Manifest.Name)
		}
	}
	for _, c := range clauses {
		switch names := quoted(holders[c]); {
		case len(p.runs) == 1:
			p.say("%s", c)
		case len(names) == len(p.runs):
			p.say("%s%s", inAll, c)
		case len(names) == 1:
			p.say("in %s, %s", names[0], c)
		default:
			p.say("%s%s, %s", inSeveral, series(names), c)
		}
	}
}

func (p *paragraph) some(test func(*runFacts) bool) bool { return slices.ContainsFunc(p.runs, test) }

// when is the clause if it holds, and otherwise empty.
func when(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// series joins the phrases that are not empty: "a", "a and b", "a, b and c".
func series(phrases []string) string {
	phrases = slices.DeleteFunc(slices.Clone(phrases), func(s string) bool { return s == "" })
	last := len(phrases) - 1
	if last < 1 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
}

func quoted(names []string) []string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = "“" + name + "”"
	}
	return all
}

func wasOrWere(n int) string {
	if n == 1 {
		return "was"
	}
	return "were"
}
