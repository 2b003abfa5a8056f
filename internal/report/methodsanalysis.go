package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/store"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// total adds up a count over the run's groups.
func (f *runFacts) total(count func(*metrics.Summary) int) int {
	n := 0
	for _, s := range f.summaries {
		n += count(s)
	}
	return n
}

func (f *runFacts) ended(outcome metrics.Outcome) int {
	return f.total(func(s *metrics.Summary) int { return s.Outcomes[outcome] })
}

func (p *paragraph) analysis(summaries []metrics.Summary, c *metrics.Comparison, fits []*effects.Result) {
	p.sample()
	p.groups(summaries)
	p.measures()
	p.intervals()
	p.otherTests(summaries)
	tested := false
	for _, fit := range fits {
		tested = p.effects(fit) || tested
	}
	if p.comparisons(c) || tested {
		p.untested()
	}
	program := "twentyq " + store.Version()
	if !p.some(func(r *runFacts) bool { return r.Manifest.Program != program || r.imported() }) {
		p.say("games were recorded and analyzed with %s", versioned(program))
		return
	}
	p.each(func(r *runFacts) string {
		return when(!r.imported() && r.Manifest.Program != "", "the games were recorded with %s", versioned(r.Manifest.Program))
	})
	p.say("the analysis was made with %s", versioned(program))
}

func versioned(program string) string {
	return strings.Replace(program, " devel", " (an unreleased build)", 1)
}

func (p *paragraph) sample() {
	p.totals(func(r *runFacts) string {
		return when(r.games < r.Manifest.Planned, "only %d of the %d planned games had been recorded", r.games, r.Manifest.Planned)
	})
	p.counts(func(r *runFacts) string {
		rows := r.limits.ExcludedRows
		return when(rows != "", "rows that the table marked for exclusion were not imported (%s)", rows)
	})
	p.totals(func(r *runFacts) string {
		excluded, people := r.excluded, 0
		var reasons []string
		for _, reason := range slices.Sorted(maps.Keys(excluded)) {
			people += excluded[reason]
			reasons = append(reasons, fmt.Sprintf("%s: %d", reason, excluded[reason]))
		}
		return when(people > 0, "we excluded %s (%s)", text.Count(people, "participant"), strings.Join(reasons, "; "))
	})
	p.totals(func(r *runFacts) string {
		kept := map[metrics.Sample]string{
			metrics.Confirmed: "that the answerer confirmed", metrics.Consistent: "in which no answer contradicted the target's label",
		}[r.summaries[0].Options.Only]
		left := r.total(func(s *metrics.Summary) int { return s.Filtered })
		return when(kept != "", "only games %s were kept, which left out %s", kept, text.Count(left, "game"))
	})
	if !p.some(func(r *runFacts) bool {
		return r.games != r.total(func(s *metrics.Summary) int { return s.Games }) || r.limits.ExcludedRows != ""
	}) {
		p.say("no recorded game was excluded")
	}
	p.totals((*runFacts).describeOutcomes)
	if lost := p.runs[0].summaries[0].Options.LostAs; lost > 0 {
		p.say("in questions per game, each unsolved game counted as %s", text.Count(lost, "question"))
		return
	}
	if p.some(func(r *runFacts) bool { return !r.rules.single && r.ended(metrics.Failed)+r.ended(metrics.GaveUp) > 0 }) {
		p.say("games that failed or were given up count as unsolved, and are left out of questions per game and unnecessary questions")
	}
	if p.some(func(r *runFacts) bool { return r.ended(metrics.OutOfTurns) > 0 }) {
		p.say("games that ran out of turns count with the questions that they had")
	}
}

func (f *runFacts) describeOutcomes() string {
	n := f.total(func(s *metrics.Summary) int { return s.Games })
	switch {
	case n == 0:
		return "there was no game to analyze"
	case f.rules.single:
		asked := n - f.ended(metrics.Failed) - f.ended(metrics.GaveUp)
		return text.Count(asked, "single question") + " " + wasOrWere(asked) + " asked" + when(asked < n, ", and %d more could not be obtained", n-asked)
	}
	var parts []string
	without := n
	for _, outcome := range metrics.Outcomes() {
		k := f.ended(outcome)
		without -= k
		ended := map[metrics.Outcome]string{
			metrics.Solved:     wasOrWere(k) + " solved",
			metrics.FalseWin:   wasOrWere(k) + " confirmed without being solved",
			metrics.OutOfTurns: "ran out of turns",
			metrics.Failed:     "failed because a reply was unusable",
			metrics.GaveUp:     wasOrWere(k) + " given up",
		}[outcome]
		if n > 1 && k == n {
			return fmt.Sprintf("all %d games %s", n, ended)
		}
		parts = append(parts, when(k > 0, "%d %s", k, ended))
	}
	return "of " + text.Count(n, "game") + ", " + series(append(parts, when(without > 0, "%d had no outcome", without)))
}

// withoutList says what is measured in games without a list, and with votes.
func (p *paragraph) withoutList() {
	has := func(r *runFacts, test func(*metrics.Summary) bool) bool {
		return slices.ContainsFunc(r.summaries, test)
	}
	p.each(func(r *runFacts) string {
		if sets := metrics.ReferenceSets(r.summaries...); sets != "" {
			return "expected information gain and the remaining set were relative to " + sets + " that the questioner did not see; " +
				"unnecessary, contradictory and pseudo-constraint-seeking questions and regret are not defined there, " +
				"so a contradictory question counted as trivial, and a pseudo-constraint-seeking one as constraint seeking"
		}
		return when(has(r, func(s *metrics.Summary) bool { return s.Kind.NoList }), "there was no reference set, so expected information gain was not measured")
	})
	p.each(func(r *runFacts) string {
		return when(has(r, func(s *metrics.Summary) bool { return s.Kind.Graded }), "for graded EIG, k yeses among N votes gave a probability of (k + ½)/(N + 1); "+
			"the other measures used the majority, and a tie was unknown%s",
			when(has(r, func(s *metrics.Summary) bool { return s.Kind.Reference }), "; without a list, an item that the majority had ruled out got no more votes, and a probability of 0"))
	})
	if p.some(func(r *runFacts) bool { return has(r, (*metrics.Summary).ShowsSolvedByTurn) }) {
		p.say("the share of games solved by each turn is a Kaplan-Meier estimate, in which games that failed or were given up are censored")
	}
}

func (p *paragraph) measures() {
	o := p.runs[0].summaries[0].Options
	if o.Definitions == metrics.Paper {
		p.say("measures were computed as in the analysis script of Bertolazzi et al. (2023)")
	} else {
		p.say("measures followed Bertolazzi et al. (2023), under the standard definitions of twentyq")
	}
	p.withoutList()
	p.totals(func(r *runFacts) string {
		measured := r.total(func(s *metrics.Summary) int { return s.MeasuredQuestions })
		asked := r.total(func(s *metrics.Summary) int { return s.Questions })
		return when(measured > 0 && measured < asked, "the measures that need labels are based on %d of the %d questions", measured, asked)
	})
	if p.some(func(r *runFacts) bool { return r.total(func(s *metrics.Summary) int { return s.UnknownLabels }) > 0 }) {
		p.say("a candidate whose label was unknown remained possible whatever the answer")
	}
	if p.some(func(r *runFacts) bool { return HasRegret(*r.summaries[0]) }) {
		p.say("%s", strings.TrimSuffix(metrics.MeanRegret.Info().Definition, ".")+
			when(p.some(func(r *runFacts) bool { return r.rules.stopKnown }), "; where a game had no guesses, optimal play had none either"))
	}
	p.each(func(r *runFacts) string {
		var units []string
		for _, s := range r.summaries {
			if s.Units > 0 {
				units = text.AppendNew(units, s.Unit)
			}
		}
		return when(units != nil, "the unit of analysis was the %s", strings.Join(units, " or "))
	})
}
