package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/effects"
	"twentyq/internal/fault"
	"twentyq/internal/report/page"
	"twentyq/internal/store"
	"twentyq/internal/study"
	"twentyq/metrics"
)

type reportOptions struct {
	designFlags
	out      string
	noRegret bool
}

func newReportCommand(a *frame.App) *cobra.Command {
	var o reportOptions
	cmd := &cobra.Command{
		Use:   "report RUN... -o FILE.html",
		Short: "Write one page with the findings, figures, methods and games",
		Long: `Write a single HTML file that opens offline: the findings in sentences, the
tables of the effects command, the figures, data quality, a methods section, and
a browser that steps through the games. With very many games the browser shows a
sample, and says so. The tables and figures are always based on all games.

The page contains the text of the dialogues, so read it before you share it.
docs/report.md has the details.`,
		Example: `  twentyq report implicit stepwise -o report.html
  twentyq report out/runs/* --factors prompt,size -o report.html
  twentyq report children --group age_group --measures questions,first_eig -o ages.html`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error { return o.run(cmd.Context(), a, dirs) },
	}
	o.registerDesign(cmd, "test only the measures with these `NAMES` (default: the primary ones, and others as exploratory)")
	noRegretFlag(cmd, &o.noRegret)
	cmd.Flags().StringVarP(&o.out, "out", "o", "", "the HTML `FILE` to write")
	frame.Require(cmd, "out")
	return cmd
}

func (o *reportOptions) run(ctx context.Context, a *frame.App, dirs []string) error {
	// This check also keeps a typing mistake from overwriting a run's own files.
	if !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(o.out))) {
		return fault.Input("-o %q doesn't end in .html; give a file such as report.html", o.out)
	}
	if info, err := os.Stat(o.out); err == nil && info.IsDir() {
		return fault.Input("-o %s is a folder; give a file such as report.html", o.out)
	}
	r, err := o.analyze(a, dirs)
	if err != nil {
		return err
	}
	if err := store.Replace(o.out, func(w io.Writer) error { return r.Write(ctx, w) }); err != nil {
		return err
	}
	a.Notef("The report is in %s.", o.out)
	return nil
}

// analyze fits the effects as the effects command does. A study's folder also brings its choice of figures,
// and its planned comparisons.
func (o *reportOptions) analyze(a *frame.App, dirs []string) (r page.Report, err error) {
	folder := dirs[0]
	dirs, recorded, err := o.fromStudy(a, dirs)
	if err != nil {
		return r, err
	}
	given := o.cmd.Flags().Changed
	o.options.Regret = !o.noRegret
	if o.options.Norms, err = o.norms.forRegret(a, o.noRegret); err != nil {
		return r, err
	}
	if recorded != nil {
		if o.options.Regret = o.options.Regret && (recorded.Scoring.Regret || given("norms")); !given("factors") && !given("group") {
			r.View = recorded.View
		}
	}
	if _, err := metrics.ParseMeasures(slices.Concat(o.fit.Measures, o.fit.Primary)...); err != nil {
		return r, err
	}
	if err := o.groupByFactors(dirs); err != nil {
		return r, err
	}
	if _, r.Summaries, err = o.summarize(a, dirs); err != nil {
		return r, err
	}
	page.Shareable(r.Summaries)
	if recorded != nil {
		if r.Comparison, err = study.PlannedIn(folder, r.Summaries); err != nil {
			return r, err
		}
	}
	if len(r.Summaries) == 1 && !given("factors") {
		return r, nil
	}
	switch r.Effects, err = effects.Fit(r.Summaries, o.fit); {
	case fault.IsInput(err) && !given("factors"):
		// The rest of the report is still worth having.
		r.Untested = err.Error()
		a.Warnf("no effects were tested: %s", r.Untested)
		return r, nil
	case err != nil:
		return r, err
	}
	a.WarnEach(r.Effects.Warnings)
	r.View.Factors, r.View.Planned = o.fit.Factors, o.fit.Planned
	switch {
	case given("measures"):
		r.View.Measures = r.Effects.Measures
	case given("primary"), r.View.Measures == nil && len(o.fit.Primary) > 0:
		r.View.Measures = r.Effects.Primary
	}
	return r, nil
}
