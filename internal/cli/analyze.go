package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/report"
	"twentyq/internal/table"
	"twentyq/metrics"
)

type analyzeOptions struct {
	analysisFlags
	norms    normsFlags
	noRegret bool
	noise    metrics.Noise
	by       string
	// measures are those that measureNames name.
	measureNames []string
	measures     []metrics.Measure
	format       *table.Format
}

func newAnalyzeCommand(a *frame.App) *cobra.Command {
	var o analyzeOptions
	cmd := &cobra.Command{
		Use:   "analyze RUN...",
		Short: "Compute the measures of runs",
		Long: `Compute the measures of runs, each with its 95% interval.

--by run, --by turn and --by remaining give means, the last for each number of
candidates left. --by game and --by question give one tidy row each, with all
that a mixed model needs: condition, model, participant, candidate set, target,
repeat, trial order, levels and your own columns. --by answer lists the answers
that changed in a run of 'play --questioner recorded'.

Single questions in several contexts also get the shuffled-context test: is
their EIG higher than that of the same questions in the other contexts?

--group with a factor pools the runs of each level. With a column of your own it
splits each run.` + studyFolderHelp + `

With norms, the run's own or those of --norms, each question also gets the best
EIG that a feature or a guess offered, and its regret: the expected extra
questions that it costs against the planner; see docs/explain.md. --label-noise
shows how far each measure moves when labels are flipped at random; see
docs/checking-labels.md.

docs/measures.md defines the measures. These are their keys in CSV and JSON.
--measures takes those of whole runs, and short names such as questions and hs:
` + measureList(func(m metrics.MeasureInfo) string { return string(m.Key) }),
		Example: `  twentyq analyze out
  twentyq analyze published --definitions paper --by turn
  twentyq analyze out --group prompt,size
  twentyq analyze children --group age_group --measures questions,cs --format latex
  twentyq analyze implicit stepwise --by question --format csv > questions.csv
  twentyq analyze published --norms mcrae
  twentyq analyze published --label-noise 0.16`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error { return o.run(cmd, a, dirs) },
	}
	o.register(cmd)
	cmd.Flags().StringVar(&o.by, "by", "run", "give a row for each `run|game|turn|remaining|question|answer`")
	cmd.Flags().StringSliceVar(&o.measureNames, "measures", nil, "show only the measures with these `NAMES`, in a table with a row for each run or group")
	frame.CompleteWith(cmd, "measures", metrics.MeasureNames()...)
	o.norms.registerForRegret(cmd)
	noRegretFlag(cmd, &o.noRegret)
	cmd.Flags().Float64Var(&o.noise.Rate, "label-noise", 0, "flip each label with this `PROBABILITY`, and show how far the measures move")
	cmd.Flags().IntVar(&o.noise.Draws, "draws", 200, "how many `TIMES` --label-noise flips the labels and scores the run")
	cmd.Flags().Uint64Var(&o.noise.Seed, "seed", 1, "the number `N` that fixes the flips of --label-noise")
	o.format = frame.FormatFlag(cmd)
	return cmd
}

func (o *analyzeOptions) run(cmd *cobra.Command, a *frame.App, dirs []string) error {
	if !slices.Contains([]string{"run", "game", "turn", "remaining", "question", "answer"}, o.by) {
		return fault.Input("--by %q: choose run, game, turn, remaining, question or answer", o.by)
	}
	given := cmd.Flags().Changed
	switch {
	case given("label-noise") && o.by != "run":
		return fault.Input("--label-noise shows the measures of whole runs or groups; leave out --by %s", o.by)
	case given("measures") && o.by != "run":
		return fault.Input("--measures chooses among the measures of whole runs or groups; leave it out, or leave out --by %s", o.by)
	case given("draws") && !given("label-noise"):
		return fault.Input("--draws counts the draws of --label-noise; give that too, as in --label-noise 0.16")
	}
	dirs, recorded, err := o.studyRuns(a, dirs)
	if err != nil {
		return err
	}
	if recorded != nil && !recorded.Scoring.Regret && !given("norms") && !given("no-regret") {
		o.noRegret = true
	}
	if o.by == "answer" {
		return o.runAnswers(cmd, a, dirs)
	}
	n, err := o.norms.forRegret(a, o.noRegret)
	if err == nil {
		o.measures, err = metrics.ParseMeasures(o.measureNames...)
	}
	if err != nil {
		return err
	}
	o.options.Regret, o.options.Norms, o.options.ByRemaining = !o.noRegret, n, o.by == "remaining"
	if given("label-noise") {
		return o.runNoise(cmd.Context(), a, dirs)
	}
	_, summaries, err := o.summarize(a, dirs)
	if err != nil {
		return err
	}
	for _, m := range o.measures {
		if m.Info().NeedsNorms && !report.HasRegret(summaries...) {
			a.Warnf("%s is missing, because it needs norms; give --norms, and leave out --no-regret", m.Info().Phrase)
		}
		if !slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return s.Has(m) }) {
			a.Warnf("%s is missing, because this kind of game doesn't have it", m.Info().Phrase)
		}
	}
	if !o.format.ForPeople() || o.by == "game" || o.by == "question" {
		noteModelLabelled(a, summaries)
	}
	switch format := *o.format; {
	case o.by == "game":
		return report.WriteGames(cmd.Context(), a.Stdout, format, summaries)
	case o.by == "question":
		return report.WriteQuestions(cmd.Context(), a.Stdout, format, summaries)
	case o.by == "turn" && format.ForPeople():
		return table.WriteAll(a.Stdout, format, sheetForEach(summaries, report.Turns))
	case o.by == "turn":
		return table.Write(a.Stdout, format, report.TurnRows(summaries))
	case o.by == "remaining" && format.ForPeople():
		return table.WriteAll(a.Stdout, format, sheetForEach(summaries, report.Remaining))
	case o.by == "remaining":
		return table.Write(a.Stdout, format, report.RemainingRows(summaries))
	case format.ForPeople():
		return table.WriteAll(a.Stdout, format, o.overviews(a, summaries))
	case format == table.JSON:
		return report.WriteSummaries(a.Stdout, summaries, o.measures...)
	default:
		return table.Write(a.Stdout, format, report.RunRows(summaries, o.measures...))
	}
}

func sheetForEach(summaries []metrics.Summary, sheetOf func(*metrics.Summary) table.Sheet) []table.Sheet {
	sheets := make([]table.Sheet, len(summaries))
	for i := range summaries {
		sheets[i] = sheetOf(&summaries[i])
	}
	return sheets
}

func (o *analyzeOptions) runAnswers(cmd *cobra.Command, a *frame.App, dirs []string) error {
	for _, name := range []string{"group", "only", "lost-as", "exclude", "definitions", "norms"} {
		if cmd.Flags().Changed(name) {
			return fault.Input("--by answer lists every answer that changed, and scores nothing; leave out --%s", name)
		}
	}
	runs, err := o.open(a, dirs)
	if err != nil {
		return err
	}
	return writeChangedAnswers(a, *o.format, runs...)
}

func (o *analyzeOptions) runNoise(ctx context.Context, a *frame.App, dirs []string) error {
	runs, err := o.open(a, dirs)
	if err != nil {
		return err
	}
	results, err := metrics.LabelNoiseAll(ctx, runs, o.optionsFor, o.noise)
	if err != nil {
		return err
	}
	summaries, sheets := make([]metrics.Summary, len(results)), make([]table.Sheet, len(results))
	for i := range results {
		summaries[i], sheets[i] = results[i].Summary, report.Noise(&results[i], o.noise, o.measures...)
	}
	o.warn(a, runs, summaries)
	if o.format.ForPeople() {
		return table.WriteAll(a.Stdout, *o.format, sheets)
	}
	noteModelLabelled(a, summaries)
	return table.Write(a.Stdout, *o.format, report.NoiseRows(results, o.noise, o.measures...))
}

// overviews returns tables that fit a screen or a page. A few summaries get all measures, with a
// column each. Many summaries, or a design in a paper, get a row each and a few measures.
func (o *analyzeOptions) overviews(a *frame.App, summaries []metrics.Summary) []table.Sheet {
	const mostColumns, mostInFull, mostOnScreen = 4, 8, 3
	var sheets []table.Sheet
	design := slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return len(s.Run.Manifest.Levels) > 0 })
	switch {
	case len(o.measures) > 0 && *o.format == table.Plain:
		for some := range slices.Chunk(o.measures, mostOnScreen) {
			sheets = append(sheets, report.Cells(summaries, some...))
		}
	case len(o.measures) > 0:
		sheets = append(sheets, report.Cells(summaries, o.measures...))
	case len(summaries) > mostInFull || design && *o.format != table.Plain:
		a.Notef("The table has the main measures. --measures chooses others, and --format csv has them all.")
		sheets = append(sheets, report.Cells(summaries))
	default:
		for some := range slices.Chunk(summaries, mostColumns) {
			sheets = append(sheets, report.Overview(some))
		}
	}
	if shuffled, ok := report.Shuffled(summaries); ok && len(o.measures) == 0 {
		shuffled.Notes = slices.Concat(shuffled.Notes, []string{""}, report.ShuffledSentences(summaries))
		sheets = append(sheets, shuffled)
	}
	return sheets
}

// measureList lists measures for a help text, each under the name that key gives
// it. It leaves out those for which key returns "".
func measureList(key func(metrics.MeasureInfo) string) string {
	var list strings.Builder
	for _, m := range metrics.MeasureInfos() {
		if name := key(m); name != "" {
			fmt.Fprintf(&list, "\n  %-30s%s", name, m.Title)
		}
	}
	return list.String()
}
