package page

import (
	"context"
	"slices"

	"twentyq/games"
	"twentyq/internal/effects"
	"twentyq/internal/fault"
	"twentyq/internal/imports/coding"
	"twentyq/internal/report"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// labelChecks returns the tables that show how far the labels can be trusted, where the runs have several sets.
func (r Report) labelChecks(ctx context.Context, clean cleaner) ([]sheet, error) {
	agreement, err := agreementWithPeople(report.RunsOf(r.Summaries))
	if err != nil {
		return nil, err
	}
	findings, err := r.underEachSet(ctx)
	sheets := appendSheet(nil, agreement.Title, agreement, false, clean)
	return appendSheet(sheets, findings.Title, findings, false, clean), err
}

// agreementWithPeople compares each set that people coded with the set in use, and with each other.
// If people coded the set in use, it is compared with all.
func agreementWithPeople(runs []*games.Run) (table.Sheet, error) {
	s := table.Sheet{
		Title:   "Agreement with people",
		Columns: []string{"Condition", "Sets of labels", "Codes", "n", "Agreement, % [95% CI]", "Cohen's kappa [95% CI]", "Krippendorff's alpha"},
		Notes:   []string{"Each distinct question × candidate that both sets call yes or no counts once, as does each distinct question for types, and each question and reply for verdicts."},
	}
	for _, run := range runs {
		byPeople := func(name string) bool { return coding.FromSheet(run, name) }
		names := text.AppendNew([]string{run.Labels}, run.LabelSets()...)
		if len(names) < 2 || !slices.ContainsFunc(names, byPeople) {
			continue
		}
		items, err := coding.Open(run.Dir)
		if err != nil {
			return s, err
		}
		c, err := items.Compare(names...)
		if err != nil {
			return s, err
		}
		for _, pair := range c.Pairs() {
			a, b := pair.Names[0], pair.Names[1]
			if wanted := byPeople(a) && byPeople(b) || a == run.Labels && (byPeople(a) || byPeople(b)); !wanted {
				continue
			}
			for _, g := range report.Agreements(pair) {
				if g.N == 0 || g.Name == "labels_with_unknown" {
					continue
				}
				s.Rows = append(s.Rows, []table.Cell{
					table.Text(run.Manifest.Name), table.Text(text.Series(pair.Described())), table.Text(g.Name), table.Int(g.N),
					table.Interval(100*g.Share.Value, 100*g.Share.Low, 100*g.Share.High, 1), table.Interval(g.Kappa.Value, g.Kappa.Low, g.Kappa.High, 2), table.Float(g.Alpha, 2),
				})
			}
		}
	}
	return s, nil
}

// underEachSet fits the effects again under each other set of labels that all the runs have.
func (r Report) underEachSet(ctx context.Context) (table.Sheet, error) {
	if r.Effects == nil {
		return table.Sheet{}, nil
	}
	runs := report.RunsOf(r.Effects.Summaries)
	own := runs[0].Labels
	if slices.ContainsFunc(runs, func(run *games.Run) bool { return run.Labels != own }) {
		own = "(each run's own)"
	}
	var by report.ByLabels
	by.AddEffects(own, r.Effects)
	others := 0
	for _, name := range runs[0].LabelSets() {
		if name == own || slices.ContainsFunc(runs, func(run *games.Run) bool { return !slices.Contains(run.LabelSets(), name) }) {
			continue
		}
		summaries, err := r.summarizeUnder(ctx, runs, name)
		if err != nil {
			return table.Sheet{}, err
		}
		if summaries == nil || name == games.RecordedLabels && !slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return s.Labels > 0 }) {
			continue
		}
		fit, err := effects.Fit(summaries, r.fitOptions())
		if err != nil && !fault.IsInput(err) {
			return table.Sheet{}, err
		}
		by.AddEffects(name, fit)
		others++
	}
	if others == 0 {
		return table.Sheet{}, nil
	}
	return by.Table(), nil
}

// summarizeUnder scores the runs as they were scored for the effects, but with another set of labels.
// It returns nil if that is only a sample in one of them.
func (r Report) summarizeUnder(ctx context.Context, runs []*games.Run, name string) ([]metrics.Summary, error) {
	options := map[string]metrics.Options{}
	for i := range r.Effects.Summaries {
		for _, part := range r.Effects.Summaries[i].Parts() {
			o := part.Options
			o.Regret = o.Regret && slices.ContainsFunc(r.Effects.Measures, func(m metrics.Measure) bool { return m.Info().NeedsNorms })
			options[part.Run.Dir] = o
		}
	}
	var under []*games.Run
	for _, run := range runs {
		with, err := run.WithLabels(name)
		if err != nil {
			return nil, err
		}
		if sample, err := coding.IsSample(with); sample || err != nil {
			return nil, err
		}
		with.Manifest.Name, with.Manifest.Levels = run.Manifest.Name, run.Manifest.Levels
		under = append(under, with)
	}
	summaries, err := metrics.SummarizeAll(ctx, under, func(run *games.Run) metrics.Options { return options[run.Dir] })
	Shareable(summaries)
	return summaries, err
}

// fitOptions are those that gave the effects.
func (r Report) fitOptions() effects.Options {
	var o effects.Options
	if r.Effects.Planned {
		o.Planned = r.View.Planned
	} else {
		for _, factor := range r.Effects.Factors {
			o.Factors = append(o.Factors, factor.Name)
		}
	}
	for _, m := range r.Effects.Measures {
		o.Measures = append(o.Measures, m.Info().Short)
	}
	for _, m := range r.Effects.Primary {
		o.Primary = append(o.Primary, m.Info().Short)
	}
	return o
}
