package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/effects"
	"twentyq/internal/fault"
	"twentyq/internal/study"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// designFlags are the flags of effects and report, which test the same effects.
type designFlags struct {
	analysisFlags
	norms normsFlags
	fit   effects.Options
}

func (o *designFlags) registerDesign(cmd *cobra.Command, measuresHelp string) {
	o.register(cmd)
	o.norms.registerForRegret(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&o.fit.Factors, "factors", nil, "test these `NAMES`, and average over other factors (default: all that vary)")
	flags.StringSliceVar(&o.fit.Measures, "measures", nil, measuresHelp)
	flags.StringSliceVar(&o.fit.Primary, "primary", nil, "the `NAMES` of the primary measures (default: the study's, or those of the kind of game)")
	frame.CompleteWith(cmd, "measures", metrics.MeasureNames()...)
	frame.CompleteWith(cmd, "primary", metrics.MeasureNames()...)
}

// fromStudy is studyRuns, and also takes the study's factors and measures. Runs
// of one study that are given one by one come in its order, with its measures.
func (o *designFlags) fromStudy(a *frame.App, args []string) ([]string, *study.RecordedAnalysis, error) {
	dirs, whole, err := o.studyRuns(a, args)
	if err != nil {
		return nil, nil, err
	}
	given := o.cmd.Flags().Changed
	var planned effects.Options
	if whole != nil {
		if planned = whole.Effects; !given("factors") && !given("group") {
			o.fit.Factors, o.fit.Planned = planned.Factors, planned.Planned
		}
	} else if places, ok := study.Places(args); ok {
		recorded, err := study.AnalysisIn(filepath.Join(args[0], "..", ".."))
		if err != nil {
			return nil, nil, err
		}
		planned, dirs = recorded.Effects, slices.Clone(args)
		slices.SortStableFunc(dirs, func(a, b string) int { return places[slices.Index(args, a)] - places[slices.Index(args, b)] })
	}
	if !given("primary") {
		o.fit.Primary = planned.Primary
		if !given("measures") {
			o.fit.Exploratory = planned.Exploratory
		}
	}
	return dirs, whole, nil
}

// groupByFactors splits the runs by the factors that are columns of their games. Unless
// factors are named, those are the ones that serve dealt.
func (o *designFlags) groupByFactors(dirs []string) error {
	if o.fit.Factors == nil && o.fit.Planned == nil {
		return o.groupByColumns(dirs, dealtFactors(dirs))
	}
	return o.groupByColumns(dirs, o.fit.Factors)
}

// groupByColumns adds to the grouping those factors that no run records, which are columns of its games.
func (f *analysisFlags) groupByColumns(dirs, factors []string) error {
	var runs []*games.Run
	var recorded []string
	for _, dir := range dirs {
		run, err := games.OpenRun(dir)
		if err != nil {
			return err
		}
		runs = append(runs, run)
		for _, l := range run.Manifest.Levels {
			recorded = text.AppendNew(recorded, l.Factor)
		}
	}
	for _, name := range factors {
		name = strings.TrimSpace(name)
		if slices.ContainsFunc(recorded, func(r string) bool { return text.ColumnName(r) == text.ColumnName(name) }) {
			continue
		}
		known, found, err := findColumn(runs, name)
		switch {
		case err != nil:
			return err
		case found:
			f.options.Group = strings.TrimPrefix(f.options.Group+","+name, ",")
		case text.ColumnName(name) != effects.Condition:
			known = text.AppendNew(text.AppendNew(recorded, known...), effects.Condition, "target")
			return fault.Input("there is no factor or column %q; did you mean %q? There are: %s", name, text.Nearest(name, known), text.Some(known, 20))
		}
	}
	return nil
}

// findColumn reports whether any game has a value in a column. If none has, known lists the columns.
func findColumn(runs []*games.Run, name string) (known []string, found bool, err error) {
	o := metrics.Options{Group: name}
	for _, run := range runs {
		for r, err := range run.Records() {
			if err != nil || o.GroupOf(r) != "" {
				return nil, err == nil, err
			}
			for column := range r.Columns {
				known = text.AppendNew(known, column)
			}
		}
	}
	slices.Sort(known)
	return known, false, nil
}
