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
	agreement := agreementTables{
		people: agreementTable("Agreement with people"),
		models: agreementTable("Agreement with model-labelled sheets", "A language model gave some or all of the codes in these sheets, so this is not a check by people."),
	}
	runs := report.RunsOf(r.Summaries)
	if len(runs) > 1 {
		// Runs may have unlike sets under one name. They then have only their own rows.
		if err := agreement.add("All conditions", runs); err != nil && !fault.IsInput(err) {
			return nil, err
		}
	}
	for _, run := range runs {
		if err := agreement.add(run.Manifest.Name, []*games.Run{run}); err != nil {
			return nil, err
		}
	}
	findings, err := r.underEachSet(ctx)
	var sheets []sheet
	for _, s := range []table.Sheet{agreement.people, agreement.models, findings} {
		sheets = appendSheet(sheets, s.Title, s, false, clean)
	}
	return sheets, err
}

// agreementTables keep the comparisons with people's sheets apart from those with only a model's.
type agreementTables struct{ people, models table.Sheet }

func agreementTable(title string, notes ...string) table.Sheet {
	return table.Sheet{
		Title:   title,
		Columns: []string{"Condition", "Sets of labels", "Codes", "n", "Agreement, % [95% CI]", "Cohen's kappa [95% CI]", "Krippendorff's alpha"},
		Notes: append(notes, "In a row, each distinct question × candidate that both sets call yes or no counts once, "+
			"as does each distinct question for types, and each question and reply for verdicts."),
	}
}

// add compares, over these runs together, each set from a sheet with the set in use, and with each other.
// If the set in use came from a sheet, it is compared with all. It takes the sets that all the runs have.
func (t *agreementTables) add(condition string, runs []*games.Run) error {
	inUse := runs[0].Labels
	fromSheet := func(name string) bool { return coding.FromSheet(runs[0], name) }
	names := text.AppendNew([]string{inUse}, runs[0].LabelSets()...)
	var dirs []string
	for _, run := range runs {
		if run.Labels != inUse {
			return nil
		}
		has := run.LabelSets()
		names, dirs = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(has, name) }), text.AppendNew(dirs, run.Dir)
	}
	if len(names) < 2 || !slices.ContainsFunc(names, fromSheet) {
		return nil
	}
	items, err := coding.OpenStudy(condition, dirs)
	if err != nil {
		return err
	}
	c, err := items.Compare(names...)
	if err != nil {
		return err
	}
	for _, pair := range c.Pairs() {
		a, b := pair.Names[0], pair.Names[1]
		if wanted := fromSheet(a) && fromSheet(b) || a == inUse && (fromSheet(a) || fromSheet(b)); !wanted {
			continue
		}
		s := &t.models
		if pair.ByPeople() {
			s = &t.people
		}
		for _, g := range report.Agreements(pair) {
			if g.N == 0 || g.Name == "labels_with_unknown" {
				continue
			}
			s.Rows = append(s.Rows, []table.Cell{
				table.Text(condition), table.Text(text.Series(pair.Described())), table.Text(g.Name), table.Int(g.N),
				table.Interval(100*g.Share.Value, 100*g.Share.Low, 100*g.Share.High, 1), table.Interval(g.Kappa.Value, g.Kappa.Low, g.Kappa.High, 2), table.Float(g.Alpha, 2),
			})
		}
	}
	return nil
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
