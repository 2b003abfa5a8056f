package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/effects"
	"twentyq/internal/fault"
	"twentyq/internal/report"
	"twentyq/internal/table"
	"twentyq/metrics"
)

type effectsOptions struct {
	designFlags
	show   string
	format *table.Format
}

var effectsParts = []string{"findings", "effects", "means", "contrasts"}

func newEffectsCommand(a *frame.App) *cobra.Command {
	var o effectsOptions
	cmd := &cobra.Command{
		Use:   "effects RUN...",
		Short: "Test the main effects and interactions of factors",
		Long: `Test what the factors of a design do: main effects and interactions, marginal
means, and contrasts, also within a level of another factor. It starts with the
findings in sentences, and ends with the design's formula for lme4.

A factor is one that the runs record, or a column of your own table. It may vary
within units or between them. The unit is the participant if all runs have them,
else the candidate set. Runs without factors are compared by name. In place of
runs you can give a study's folder, which is analyzed as its study file says.

Holm's correction is over the primary measures of a term. Other measures are
marked exploratory. docs/effects.md has the details.

These measures can be tested:
` + measureList(func(m metrics.MeasureInfo) string {
			if m.Per == "turn" {
				return ""
			}
			return m.Short
		}),
		Example: `  twentyq effects out
  twentyq effects out/runs/* --factors questioner,size --measures questions,cs
  twentyq effects children --factors age_group,task
  twentyq effects out --labels recorded,voted
  twentyq effects out --show contrasts --format latex`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, dirs []string) error { return o.run(a, dirs) },
	}
	o.registerDesign(cmd, "test the measures with these `NAMES` (default: the primary ones)")
	o.severalLabels()
	cmd.Flags().StringVar(&o.show, "show", "", "print only the `findings|effects|means|contrasts`, in full; CSV has the effects by default")
	frame.CompleteWith(cmd, "show", effectsParts...)
	o.format = frame.FormatFlag(cmd)
	return cmd
}

func (o *effectsOptions) run(a *frame.App, dirs []string) error {
	if o.show != "" && !slices.Contains(effectsParts, o.show) {
		return fault.Input("--show %q: choose findings, effects, means or contrasts", o.show)
	}
	if o.show != "" && !o.format.ForPeople() && strings.Contains(o.labels, ",") {
		return fault.Input("with several sets of labels, CSV and JSON have every effect and contrast under each; leave out --show, or name one set")
	}
	dirs, _, err := o.fromStudy(a, dirs)
	if err != nil {
		return err
	}
	measures, err := metrics.ParseMeasures(slices.Concat(o.fit.Measures, o.fit.Primary, o.fit.Exploratory)...)
	if err != nil {
		return err
	}
	if err := o.scoreFor(a, measures, &o.norms); err != nil {
		return err
	}
	if err := o.groupByFactors(dirs); err != nil {
		return err
	}
	var r *effects.Result
	var summaries []metrics.Summary
	var by report.ByLabels
	sets, err := o.underEachSet(func(set string) error {
		_, under, err := o.summarize(a, dirs)
		if err != nil {
			return err
		}
		fit, err := effects.Fit(under, o.fit)
		if err != nil {
			return err
		}
		o.printed.warn(a, fit.Warnings...)
		if by.AddEffects(set, fit); r == nil {
			r, summaries = fit, under
		}
		return nil
	})
	if err != nil {
		return err
	}
	noteModelLabelled(a, summaries)
	return writeByLabels(a, *o.format, sets, &by, func(w io.Writer) error {
		switch format := *o.format; {
		case format == table.JSON && o.show == "":
			return report.WriteEffects(w, r)
		case format.ForPeople():
			return o.writeForPeople(w, format, r)
		default:
			return table.Write(w, format, o.tidy(r))
		}
	})
}
