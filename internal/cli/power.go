package cli

import (
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/figure"
	"twentyq/internal/power"
	"twentyq/internal/report"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
	"twentyq/norms"
)

type powerOptions struct {
	analysisFlags
	format          *table.Format
	plan            power.Options
	measure, figure string
	between         []string
	norms           normsFlags
}

func newPowerCommand(a *frame.App) *cobra.Command {
	o := powerOptions{plan: power.Options{Power: 0.8, Difference: math.NaN()}}
	cmd := &cobra.Command{
		Use:   "power RUN RUN",
		Short: "Find how many sets or participants a study needs, from a pilot",
		Long: `Plan a study from a pilot: two runs, or two groups of one run with --group.` + studyFolderHelp + `
--group with a factor pools the runs of each level, and --between picks two sides.

It gives the power of a two-sided t test at .05 now, the candidate sets or
participants needed, and a curve. If the pilot has repeats, it compares more
repeats with more sets. It also says whether the norms have that many sets.

A pilot's own difference is a noisy guess, so give the smallest difference that
matters with --difference. docs/power.md has the details.`,
		Example: `  twentyq power implicit stepwise --difference 0.5
  twentyq power pilot --group questioner --difference 0.5
  twentyq power children --group age_group --measure relative_eig -o power.pdf`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, dirs []string) error { return o.run(a, dirs) },
	}
	o.register(cmd)
	o.norms.register(cmd)
	flags := cmd.Flags()
	flags.Lookup("norms").Usage = "count the sets that these `NORMS` can give, and measure any regret against them (default: the run's own)"
	number := func(into *float64) func(string) error {
		return func(s string) (err error) {
			if *into, err = frame.ParseNumber(s); err != nil || math.IsNaN(*into) {
				return errors.New("give a number, such as 0.8")
			}
			return nil
		}
	}
	flags.StringVar(&o.measure, "measure", "questions", "plan for the measure of this `NAME`, as in analyze --measures; a study defaults to its first primary measure, and single questions to their EIG")
	flags.Func("power", "the wanted `CHANCE` of finding the difference (default 0.8)", number(&o.plan.Power))
	flags.Func("difference", "the smallest difference that matters, as a `NUMBER` in the measure's unit (default: the pilot's own)", number(&o.plan.Difference))
	flags.StringSliceVar(&o.between, "between", nil, "the `NAMES` of the two groups or conditions to plan for, as a,b, if there are more")
	flags.StringVarP(&o.figure, "out", "o", "", "also draw the curve in this `FILE`: .pdf, .svg or .png")
	frame.CompleteWith(cmd, "measure", metrics.MeasureNames()...)
	o.format = frame.FormatFlag(cmd)
	return cmd
}

func (o *powerOptions) run(a *frame.App, dirs []string) error {
	dirs, recorded, err := o.studyRuns(a, dirs)
	if err != nil {
		return err
	}
	chosen := o.cmd.Flags().Changed("measure")
	if !chosen && recorded != nil && len(recorded.Effects.Primary) > 0 {
		o.measure, chosen = recorded.Effects.Primary[0], true
	}
	measures, err := metrics.ParseMeasures(o.measure)
	if err != nil {
		return err
	}
	o.plan.Measure, o.options.Regret = measures[0], measures[0].Info().NeedsNorms
	figureFormat := strings.ToLower(strings.TrimPrefix(filepath.Ext(o.figure), "."))
	if o.figure != "" && (figure.Options{Formats: []string{figureFormat}}).Check() != nil {
		return fault.Input("-o %s must end in .pdf, .svg or .png", o.figure)
	}
	if err := o.plan.Validate(); err != nil {
		return err
	}
	if o.options.Regret {
		if o.options.Norms, err = o.norms.forRuns(a); err != nil {
			return err
		}
	}
	_, summaries, err := o.summarize(a, dirs)
	if err != nil {
		return err
	}
	sides, err := o.twoOf(o.sides(a, summaries))
	if err != nil {
		return err
	}
	if !chosen {
		o.plan.Measure = metrics.PrimaryMeasuresOf(&sides[0], &sides[1])[0]
	}
	r, err := power.Plan(o.cmd.Context(), &sides[0], &sides[1], o.plan)
	if err != nil {
		return err
	}
	if err := o.countSets(a, r, sides); err != nil {
		return err
	}
	a.WarnEach(r.Warnings)
	basis := report.ModelLabelledNotes(sides...)
	if o.figure != "" {
		curve := r.Figure()
		curve.Footnote = strings.Join(basis, "\n")
		content, err := curve.Render(figureFormat, figure.Options{})
		if err == nil {
			err = store.WriteFile(o.figure, content)
		}
		if err != nil {
			return err
		}
		a.Notef("wrote %s", o.figure)
	}

	notes := report.PowerNotes(r, "--difference")
	if o.format.ForPeople() {
		return table.WriteAll(a.Stdout, *o.format, report.PowerTables(r, append(notes, basis...)))
	}
	noteModelLabelled(a, sides)
	for _, note := range notes {
		a.Notef("%s", note)
	}
	if *o.format == table.JSON {
		return report.WritePower(a.Stdout, r, append(notes, basis...), append(report.Warnings(sides), r.Warnings...))
	}
	return table.Write(a.Stdout, *o.format, report.MarkModelLabelled(report.PowerRows(r), sides...))
}

// twoOf returns the only two sides, or those that --between names.
func (o *powerOptions) twoOf(all []metrics.Summary) ([]metrics.Summary, error) {
	names := make([]string, len(all))
	for i := range all {
		names[i] = strconv.Quote(all[i].Name)
	}
	between := o.between
	if len(between) > 2 && len(between)%2 == 0 {
		// A group of several columns has commas in its name, at which the flag was split.
		for i := range between {
			between[i] = strings.TrimSpace(between[i])
		}
		half := len(between) / 2
		between = []string{strings.Join(between[:half], ", "), strings.Join(between[half:], ", ")}
	}
	switch {
	case len(all) < 2:
		return nil, fault.Input("a pilot needs two sides; give two runs, or a column that splits one with --group")
	case len(all) == 2 && o.between == nil:
		return all, nil
	case len(between) != 2:
		pool := ""
		if levels := all[0].Levels; o.options.Group == "" && len(levels) > 1 {
			pool = ", or pool the levels of a factor, as with --group " + text.ShellWord(levels[0].Factor)
		}
		return nil, fault.Input("there are %d sides (%s); name two of them with --between a,b%s", len(all), text.Some(names, 8), pool)
	}
	var chosen []metrics.Summary
	for _, name := range between {
		name = strings.TrimSpace(name)
		found := slices.DeleteFunc(slices.Clone(all), func(s metrics.Summary) bool { return s.Name != name && s.Group != name })
		if len(found) != 1 {
			return nil, fault.Input("--between %q names %s; use one of: %s", name, text.Count(len(found), "side"), text.Some(names, 8))
		}
		chosen = append(chosen, found[0])
	}
	if chosen[0].Name == chosen[1].Name {
		return nil, fault.Input("--between names %q twice; name two different sides", chosen[0].Name)
	}
	return chosen, nil
}

// countSets checks the plan against the norms. The plan holds without them, so
// a run's own norms that can't be opened give only a warning.
func (o *powerOptions) countSets(a *frame.App, r *power.Result, sides []metrics.Summary) error {
	// The sets of recorded games can't be built.
	if !r.OfSets() || sides[0].Kind.Position || sides[0].Kind.Inherited {
		return nil
	}
	var n *norms.Norms
	for _, side := range sides {
		var err error
		if own := side.Run.Manifest.Norms; n == nil || !reflect.DeepEqual(own, sides[0].Run.Manifest.Norms) {
			n, err = o.norms.forGames(a, &games.File{Norms: own}, side.Run.Dir)
		}
		if err == nil && n == nil {
			err = fault.Input("the pilot names no norms; give them with --norms")
		}
		if err == nil {
			err = r.CountSupply(side.Run, n)
		}
		if err != nil && o.norms.name != "" {
			return err
		}
		if err != nil {
			r.Warnings = text.AppendNew(r.Warnings, "it was not checked that the norms have enough sets: "+err.Error())
		}
	}
	return nil
}
