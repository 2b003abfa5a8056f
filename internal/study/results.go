package study

import (
	"context"
	"slices"

	"twentyq/games"
	"twentyq/internal/effects"
	"twentyq/internal/fault"
	"twentyq/internal/report"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/session"
	"twentyq/metrics"
)

// Results are the measures and tests of a study's runs.
type Results struct {
	Summaries []metrics.Summary
	// Comparison has the planned comparisons or, in a study with neither those nor factors, all of them. Otherwise it is nil.
	Comparison *metrics.Comparison
	// Effects is nil if there is one condition, or if too little has been played.
	Effects *effects.Result
	Methods []string

	study *Study
	env   session.Env
	dir   string
	runs  []*games.Run
	// factors is nil unless the design is factorial.
	factors []string
	// untested says why there are no Effects, although there are several conditions.
	untested string
	// missing and messages are those of the plan, if there is one.
	missing  map[string]string
	messages *messages
	// hold is set if the messages about the results wait for [Results.Held].
	hold bool
}

// Analyze scores and compares the study's runs, with the games that they have so far.
func (p *Plan) Analyze(ctx context.Context) (*Results, error) {
	defer p.messages.flush()
	return p.analyze(ctx, false)
}

// AnalyzeQuietly is Analyze, but the messages about the results, and those of saving
// them, are not shown. [Results.Held] has them, so that they can follow the findings.
func (p *Plan) AnalyzeQuietly(ctx context.Context) (*Results, error) { return p.analyze(ctx, true) }

func (p *Plan) analyze(ctx context.Context, hold bool) (*Results, error) {
	r := &Results{study: p.study, env: p.env, dir: p.dir, factors: p.study.varying(), missing: p.missing, messages: p.messages, hold: hold}
	if err := r.scoreConditions(ctx); err != nil {
		return nil, err
	}
	return r, r.test()
}

// Held returns the messages that have not been shown, one of each kind. The study's folder has all of them.
// The urgent warnings are those without which a reader would draw a wrong conclusion.
func (r *Results) Held() (urgent, warnings, notes []string) {
	urgent = r.messages.take(r.urgent())
	warnings, notes = r.messages.held()
	return urgent, warnings, notes
}

// PlannedIn makes the planned comparisons of the study in dir, for summaries of its runs.
// It leaves out those of a condition that has no summary, and returns nil if none is left.
func PlannedIn(dir string, summaries []metrics.Summary) (*metrics.Comparison, error) {
	s, err := readCopy(dir)
	if err != nil {
		return nil, err
	}
	has := func(name string) bool {
		return slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return s.Name == name })
	}
	planned := slices.DeleteFunc(s.contrasts(), func(c metrics.Contrast) bool { return !has(c.A) || !has(c.B) })
	if len(planned) == 0 {
		return nil, nil
	}
	return metrics.ComparePlanned(summaries, planned)
}

func (r *Results) scoreConditions(ctx context.Context) error {
	options, err := r.study.Analysis.options()
	if err != nil {
		return err
	}
	for _, c := range r.study.Conditions {
		run, err := games.OpenRun(studydir.RunDir(r.dir, c.Name))
		if err != nil {
			return err
		}
		r.runs = append(r.runs, run)
	}
	r.Summaries, err = metrics.SummarizeAll(ctx, r.runs, func(*games.Run) metrics.Options { return options })
	return err
}

func (r *Results) score(ctx context.Context, run *games.Run, o metrics.Options) error {
	summaries, err := metrics.Summarize(ctx, run, o)
	r.runs, r.Summaries = append(r.runs, run), append(r.Summaries, summaries...)
	return err
}

// test compares the summaries, describes the methods, and gives the warnings.
func (r *Results) test() (err error) {
	report.AddWarnings(r.Summaries)
	switch planned := r.study.contrasts(); {
	case len(planned) > 0:
		r.Comparison, err = metrics.ComparePlanned(r.Summaries, planned)
	case len(r.Summaries) > 1 && r.factors == nil:
		r.Comparison, err = metrics.Compare(r.Summaries)
	}
	if err != nil {
		return err
	}
	if len(r.Summaries) > 1 {
		switch r.Effects, err = effects.Fit(r.Summaries, r.study.effectOptions(r.factors)); {
		case fault.IsInput(err):
			// The tables of what was played are still worth having.
			r.Effects, r.untested = nil, err.Error()
		case err != nil:
			return err
		}
	}
	r.env.WarnEach(r.warnings())
	r.Methods, err = report.Methods(r.Summaries, r.Comparison, r.Effects)
	return err
}

// gaps says what was not played or not tested.
func (r *Results) gaps() (all []string) {
	for _, s := range r.Summaries {
		if missing := r.missing[s.Name]; missing != "" {
			all = append(all, missing)
		}
	}
	if r.untested != "" {
		all = append(all, "no effects were tested: "+r.untested)
	}
	return all
}

// warnings returns all reasons to doubt the results.
func (r *Results) warnings() []string {
	all := r.gaps()
	for _, s := range r.Summaries {
		all = append(all, s.Warnings...)
	}
	if r.Effects != nil {
		all = append(all, r.Effects.Warnings...)
	}
	if r.Comparison != nil {
		all = append(all, r.Comparison.Warnings...)
	}
	return all
}

// withMissing returns the summaries with warnings that name the games that Play left
// unplayed. The tables only count those games, so that they depend on the records alone.
func (r *Results) withMissing() []metrics.Summary {
	summaries := slices.Clone(r.Summaries)
	for i, s := range summaries {
		if missing := r.missing[s.Name]; missing != "" {
			summaries[i].Warnings = append([]string{missing}, s.Warnings...)
		}
	}
	return summaries
}

// Findings returns what was found, the reliable findings first.
func (r *Results) Findings() []report.Finding {
	if r.Effects == nil {
		return nil
	}
	return report.Findings(r.Effects)
}

// modelsPlayed reports whether a model had a role in any condition.
func (r *Results) modelsPlayed() bool {
	return slices.ContainsFunc(r.runs, func(run *games.Run) bool { return len(report.Models(run)) > 0 })
}
