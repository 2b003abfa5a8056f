package cli

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/report"
	"twentyq/internal/study"
	"twentyq/internal/table"
	"twentyq/metrics"
)

// manySides is the size of the smallest design with two factors.
const manySides = 4

type compareOptions struct {
	analysisFlags
	measures []string
	format   *table.Format
}

func newCompareCommand(a *frame.App) *cobra.Command {
	var o compareOptions
	cmd := &cobra.Command{
		Use:   "compare RUN RUN...",
		Short: "Test the differences between runs or groups",
		Long: `Test whether runs differ. With --group, one run is enough.` + studyFolderHelp + `
Its planned comparisons are then the only tests, unless you give --measures or --group.

Each test takes one mean per unit: the participant where both sides have them,
else the candidate set. Each pair gets a t test, as in effects, with a rank test
beside it as a check: Wilcoxon's if the sides have the same units, and otherwise
Mann-Whitney's. Three or more sides also get Friedman's or the Kruskal-Wallis
test. Holm's correction is over the whole table, so name the measures that you
planned to test with --measures. For a design with factors, use effects.
Each result is also given in APA style. docs/statistics.md has the details.

Runs of 'play --turn each' are paired by position.

These measures are tested unless you name others, or the kind of game lacks them:
` + measureList(func(m metrics.MeasureInfo) string {
			if !slices.Contains(metrics.TestNames(), m.Short) {
				return ""
			}
			return m.Short
		}),
		Example: `  twentyq compare implicit stepwise
  twentyq compare children --group age_group --measures questions,first_eig
  twentyq compare implicit stepwise --labels recorded,voted
  twentyq compare out --format json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, dirs []string) error { return o.run(a, dirs) },
	}
	o.register(cmd)
	cmd.Flags().StringSliceVar(&o.measures, "measures", nil, "test only the measures with these `NAMES`; 'twentyq effects --help' lists them all")
	frame.CompleteWith(cmd, "measures", metrics.MeasureNames()...)
	o.severalLabels()
	o.format = frame.FormatFlag(cmd)
	return cmd
}

func (o *compareOptions) run(a *frame.App, dirs []string) error {
	measures, err := metrics.ParseMeasures(o.measures...)
	if err != nil {
		return err
	}
	folder := dirs[0]
	dirs, recorded, err := o.studyRuns(a, dirs)
	if err != nil {
		return err
	}
	planned := recorded != nil && o.measures == nil && o.options.Group == ""
	o.options.Regret = needRegret(measures) || planned && recorded.Scoring.Regret
	var c *metrics.Comparison
	var summaries []metrics.Summary
	var by report.ByLabels
	sets, err := o.underEachSet(func(set string) error {
		_, sides, err := o.summarize(a, dirs)
		if err != nil {
			return err
		}
		sides = o.sides(a, sides)
		var tests *metrics.Comparison
		if planned {
			tests, err = study.PlannedIn(folder, sides)
		}
		if tests == nil && err == nil {
			planned = false
			tests, err = metrics.Compare(sides, o.measures...)
		}
		if err != nil {
			return err
		}
		o.printed.warn(a, tests.Warnings...)
		if by.AddComparison(set, tests, sides); c == nil {
			c, summaries = tests, sides
		}
		return nil
	})
	if err != nil {
		return err
	}
	if n := len(summaries); n >= manySides && !planned {
		a.Notef("%d sides make %d pairs for each measure, and Holm's correction over so many can hide real differences; "+
			"'twentyq effects' tests factors instead", n, n*(n-1)/2)
	}
	if slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return len(s.Parts()) > 1 }) {
		a.Notef("--group pools the runs of each level, so a run with more games or questions weighs more in a unit's mean; " +
			"'twentyq effects' weighs the cells of the design equally, and its means and p values can differ")
	}
	if !o.format.ForPeople() {
		noteModelLabelled(a, summaries)
	}
	return writeByLabels(a, *o.format, sets, &by, func(w io.Writer) error {
		switch format := *o.format; {
		case format == table.JSON:
			return report.WriteComparison(w, c, summaries)
		case format.ForPeople():
			return table.Write(w, format, report.ComparisonInWords(c, summaries))
		default:
			return table.Write(w, format, report.ComparisonRows(c, summaries))
		}
	})
}
