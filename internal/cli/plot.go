package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/study"
	"twentyq/internal/text"
	"twentyq/metrics"
	"twentyq/norms"
	"twentyq/plots"
)

type plotOptions struct {
	analysis      analysisFlags
	norms         normsFlags
	output        plots.Options
	view          plots.View
	measures      []string
	dir           string
	figures       []string
	games, gameID string
}

func newPlotCommand(a *frame.App) *cobra.Command {
	var o plotOptions
	cmd := &cobra.Command{
		Use:   "plot RUN... -o DIR",
		Short: "Draw figures from runs",
		Long: `Draw figures for a paper, each with a CSV file of the plotted values, and
print the files' paths. A figure without data is skipped, with a note.

A factor is one of the runs' levels, or a column of your table. By default the
first is on the axis of the means, the second has the colours, and the third
the panels. The means are averaged over factors that are not shown, as those
of 'twentyq effects' are. A level has the same colour in every figure.` + studyFolderHelp + `

` + figureList() + `
figure1 to figure4 follow Bertolazzi et al. (2023).`,
		Example: `  twentyq plot out -o figures
  twentyq plot out -o figures --x model --color prompt --facet games
  twentyq plot implicit stepwise -o figures --figure figure4 --figure-format pdf
  twentyq plot --games games.json --game 7 -o figures`,
		RunE: func(_ *cobra.Command, dirs []string) error { return o.run(a, dirs) },
	}
	o.analysis.register(cmd)
	o.norms.registerForRegret(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&o.dir, "out", "o", "", "the `DIR` to write to")
	frame.Require(cmd, "out")
	flags.StringSliceVar(&o.figures, "figure", nil, "draw only the figures with these `NAMES` (default all)")
	flags.StringVar(&o.view.X, "x", "", "the `FACTOR` along the axis of the means")
	flags.StringVar(&o.view.Color, "color", "", "the `FACTOR` whose levels have a colour each")
	flags.StringVar(&o.view.Facet, "facet", "", "the `FACTOR` whose levels have a panel each; several may be given, with commas between")
	flags.StringSliceVar(&o.view.Factors, "factors", nil, "estimate means and contrasts for these `FACTORS`, as effects does (default all that vary)")
	flags.StringSliceVar(&o.measures, "measures", nil, "the `MEASURES` of the means and contrasts (default the primary ones)")
	flags.IntVar(&o.view.LastTurn, "last-turn", 0, "draw figures by turn up to turn `N` (default: while at least 5 games are left)")
	flags.StringSliceVar(&o.output.Formats, "figure-format", []string{"pdf", "svg", "png"}, "the `FORMATS` to draw")
	frame.KeepOldName(flags, "figure-format", "format")
	flags.IntVar(&o.output.Columns, "columns", 0, "the width in journal columns, `1|2`: 85 or 175 mm (default 1 for a single panel, else 2)")
	flags.StringVar(&o.output.Font, "font", "", "a .ttf, .otf or .ttc `FILE` to use before the built-in font")
	flags.StringVar(&o.games, "games", "", "take the tree from this games `FILE` instead of the runs")
	flags.StringVar(&o.gameID, "game", "", "the `ID` of the game whose tree is drawn (default the first)")
	frame.CompleteWith(cmd, "figure", figureNames()...)
	frame.CompleteWith(cmd, "measures", metrics.MeasureNames()...)
	frame.CompleteWith(cmd, "figure-format", "pdf", "svg", "png")
	return cmd
}

// emptyFigures has every figure's name and summary.
func emptyFigures() []plots.Figure {
	// Only a view's settings can be wrong, and this one has none.
	figures, _ := plots.View{}.All(plots.Space{})
	return figures
}

// figureList has a line of help for each figure.
func figureList() string {
	var list strings.Builder
	for _, f := range emptyFigures() {
		fmt.Fprintf(&list, "  %-21s %s\n", f.Name, f.Summary)
	}
	return list.String()
}

func figureNames() []string {
	var names []string
	for _, f := range emptyFigures() {
		names = append(names, f.Name)
	}
	return names
}

func (o *plotOptions) run(a *frame.App, dirs []string) error {
	if err := o.validate(dirs); err != nil {
		return err
	}
	dirs, recorded, err := o.analysis.studyRuns(a, dirs)
	if err != nil {
		return err
	}
	if recorded != nil {
		o.takeView(recorded.View)
	}
	if err := o.analysis.groupByColumns(dirs, o.namedFactors()); err != nil {
		return err
	}
	if err := o.analysis.scoreFor(a, o.view.Measures, &o.norms); err != nil {
		return err
	}
	if o.view.Planned != nil {
		// A planned comparison has measures of its own.
		o.analysis.options.Regret = o.analysis.options.Regret || recorded.Scoring.Regret
	}
	o.analysis.options.ByRemaining = slices.Contains(o.figures, "eig-by-candidates")
	runs, summaries, err := o.analysis.summarize(a, dirs)
	if err != nil {
		return err
	}
	space, err := o.space(a, runs)
	if err != nil {
		return err
	}
	conditions := plots.Conditions(summaries)
	if places, ok := study.Places(dirs); ok && len(dirs) > 0 {
		// A study's conditions and levels keep the looks that run gave them.
		o.view.Order = studyLevels(dirs[0])
		if o.analysis.options.Group == "" {
			for i, place := range places {
				conditions[i].Look = place
			}
			if len(o.view.Order) > 0 {
				slices.SortFunc(conditions, func(a, b plots.Condition) int { return a.Look - b.Look })
			}
		}
	}
	o.view.Named = o.figures
	figures, err := o.view.All(space, conditions...)
	if err != nil {
		return err
	}
	for i, f := range figures {
		if f.Empty() && len(f.Notes) == 0 && slices.Contains(o.figures, f.Name) {
			figures[i].Notes = []string{"there is nothing to compare; give two or more runs, or --group"}
		}
	}
	figures = slices.DeleteFunc(figures, func(f plots.Figure) bool {
		if len(o.figures) > 0 {
			return !slices.Contains(o.figures, f.Name)
		}
		// With only a games file, don't warn that the other figures have no runs.
		return len(dirs) == 0 && f.Empty()
	})
	files, warnings, err := plots.SaveContext(o.analysis.cmd.Context(), o.dir, figures, o.output)
	if err != nil {
		return err
	}
	a.WarnEach(warnings)
	if len(files) == 0 {
		return fault.Input("no figure has data to draw, so nothing was written")
	}
	for _, file := range files {
		if _, err := fmt.Fprintln(a.Stdout, text.Printable(file)); err != nil {
			return err
		}
	}
	return nil
}

// takeView fills in from a study's choice of figures what no flag has chosen.
func (o *plotOptions) takeView(v plots.View) {
	if o.namedFactors() == nil && o.analysis.options.Group == "" {
		o.view.X, o.view.Color, o.view.Facet, o.view.Factors = v.X, v.Color, v.Facet, v.Factors
		if o.measures == nil {
			o.view.Planned = v.Planned
		}
	}
	if o.measures == nil {
		o.view.Measures = v.Measures
	}
	o.view.LastTurn = cmp.Or(o.view.LastTurn, v.LastTurn)
}

// namedFactors lists the factors that the flags name, each once.
func (o *plotOptions) namedFactors() []string {
	var names []string
	for _, name := range slices.Concat(o.view.Factors, []string{o.view.X, o.view.Color}, strings.Split(o.view.Facet, ",")) {
		if name = strings.TrimSpace(name); name != "" {
			names = text.AppendNew(names, name)
		}
	}
	return names
}

// studyLevels returns the levels of the study that a run is part of, in the study's order.
// They only choose colours, so a run that can't be read is passed over.
func studyLevels(runDir string) []games.Level {
	dir := filepath.Join(runDir, "..", "..")
	names, _ := study.ConditionsIn(dir)
	var levels []games.Level
	for _, name := range names {
		if run, err := games.OpenRun(studydir.RunDir(dir, name)); err == nil {
			levels = append(levels, run.Manifest.Levels...)
		}
	}
	return levels
}

func (o *plotOptions) validate(dirs []string) (err error) {
	if o.analysis.cmd.Flags().Changed("last-turn") && o.view.LastTurn < 1 {
		return fault.Input("--last-turn is %d; give a turn from 1 up", o.view.LastTurn)
	}
	if o.view.Measures, err = metrics.ParseMeasures(o.measures...); err != nil {
		return err
	}
	if len(dirs) == 0 && o.games == "" {
		return fault.Input("give at least one run, or --games FILE for a tree")
	}
	if info, err := os.Stat(o.dir); err == nil && !info.IsDir() {
		return fault.Input("-o %s is a file; give a folder", o.dir)
	}
	for _, list := range [][]string{o.figures, o.output.Formats} {
		for i, name := range list {
			list[i] = strings.ToLower(strings.TrimSpace(name))
		}
	}
	names := figureNames()
	for _, name := range o.figures {
		if !slices.Contains(names, name) {
			return fault.Input("unknown --figure %q; did you mean %s? The figures are %s", name, text.Nearest(name, names), strings.Join(names, ", "))
		}
	}
	return o.output.Check()
}

// space returns the game whose tree is drawn, or the zero Space if the runs have none.
func (o *plotOptions) space(a *frame.App, runs []*games.Run) (plots.Space, error) {
	if o.games != "" {
		return o.spaceInFile(a)
	}
	space, err := plots.FindSpace(o.gameID, runs...)
	if err == nil && o.gameID != "" && space.Game.Tree == nil {
		err = fault.Input("--game %q: the runs have stored no such game with a tree; check the id, or give --games FILE", o.gameID)
	}
	return space, err
}

func (o *plotOptions) spaceInFile(a *frame.App) (plots.Space, error) {
	file, err := readSpaces(a, o.games)
	if err != nil {
		return plots.Space{}, err
	}
	i := slices.IndexFunc(file.Games, func(g games.Game) bool { return len(g.Tree) > 0 && (o.gameID == "" || g.ID == o.gameID) })
	switch {
	case i < 0 && o.gameID != "":
		return plots.Space{}, fault.Input("%s has no game %q with a tree; 'twentyq games show' lists its games", o.games, o.gameID)
	case i < 0:
		return plots.Space{}, fault.Input("%s has no game with a tree; 'twentyq games build' makes them", o.games)
	}
	space := plots.Space{Game: file.Games[i]}
	if file.Norms == nil || file.Norms.Name == "" {
		return space, nil
	}
	if space.Norms, err = a.Cache().Reopen(*file.Norms, o.games); err == nil {
		return space, nil
	}
	a.Warnf("figure1 makes its questions from the features' names, since %s can't be opened; 'twentyq games check' says why", file.Norms.Name)
	// The tree must still say if they are model-labelled, which the file records.
	if space.Norms, err = norms.New(space.Game.Candidates, []norms.Feature{{Name: space.Game.Tree[0].Feature}}); err == nil {
		space.Norms.Source = *file.Norms
	}
	return space, err
}
