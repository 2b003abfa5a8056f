package cli

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/imports/coding"
	"twentyq/internal/imports/people"
	"twentyq/internal/report"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// analysisFlags are the flags of every command that scores runs.
type analysisFlags struct {
	options    metrics.Options
	labels     string
	exclude    string
	exclusions people.Exclusions
	cmd        *cobra.Command
	printed    printedWarnings
}

func (f *analysisFlags) register(cmd *cobra.Command) {
	f.registerScoring(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.options.Group, "group", "", "group by these `NAMES`, with commas between: factors, columns of your table, participant or target")
	flags.Var(&f.options.Only, "only", "keep only the `confirmed|consistent` games: the paper's sample, or those with no answer against a label")
	flags.IntVar(&f.options.LostAs, "lost-as", 0, "count each unsolved game as `N` questions in the mean (default: its own length; failed and given-up games are left out)")
}

// registerScoring leaves out the flags that are about means.
func (f *analysisFlags) registerScoring(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.Var(&f.options.Definitions, "definitions", "measure by the definitions `standard|paper`; paper is what the published analysis computes")
	flags.StringVar(&f.labels, "labels", "", "score with the set of labels of this `NAME` (default: the run's own)")
	flags.StringVar(&f.exclude, "exclude", "", "leave out the participants that this `FILE` lists, and count the reasons")
}

// open opens runs with the chosen labels, under names that tell them apart.
// It also reads the exclusions, for optionsFor.
func (f *analysisFlags) open(a *frame.App, dirs []string) ([]*games.Run, error) {
	if f.cmd.Flags().Changed("lost-as") && f.options.LostAs == 0 {
		return nil, fault.Input("--lost-as can't be 0; give a number of questions, or leave the flag out")
	}
	if strings.Contains(f.labels, ",") {
		return nil, fault.Input("--labels %q: give one set; only compare and effects take several, and a report shows all that its runs have", f.labels)
	}
	runs, folders := make([]*games.Run, len(dirs)), make([]os.FileInfo, len(dirs))
	for i, dir := range dirs {
		run, err := games.OpenRun(dir)
		if err == nil && f.labels != "" {
			run, err = run.WithLabels(f.labels)
		}
		if err == nil {
			err = refuseSample(run)
		}
		if err == nil {
			folders[i], err = os.Stat(dir)
		}
		if err != nil {
			return nil, err
		}
		for k := range i {
			if os.SameFile(folders[k], folders[i]) {
				return nil, fault.Input("%s and %s are the same run; give each run once", dirs[k], dir)
			}
		}
		runs[i] = run
	}
	report.Distinguish(runs)
	return runs, f.readExclusions(a, runs)
}

func refuseSample(run *games.Run) error {
	sample, err := coding.IsSample(run)
	if sample {
		return fault.Input("the labels %q of %s are a random sample, so no game can be scored with them; compare them with another set: twentyq label agree %s",
			run.Labels, run.Dir, text.ShellWord(run.Dir))
	}
	return err
}

// summarize opens and summarizes runs, and prints their warnings.
func (f *analysisFlags) summarize(a *frame.App, dirs []string) ([]*games.Run, []metrics.Summary, error) {
	runs, err := f.open(a, dirs)
	if err != nil {
		return nil, nil, err
	}
	summaries, err := metrics.SummarizeAll(f.cmd.Context(), runs, f.optionsFor)
	if err != nil {
		return nil, nil, err
	}
	f.warn(a, runs, summaries)
	return runs, summaries, nil
}

// warn completes the summaries' warnings, and prints them.
func (f *analysisFlags) warn(a *frame.App, runs []*games.Run, summaries []metrics.Summary) {
	report.AddWarnings(summaries)
	f.printed.warn(a, report.Warnings(summaries)...)
	if f.printed.laterSet == "" {
		warnOtherNorms(a, runs, f.options.Norms)
	}
}

// noteModelLabelled mentions model-labelled norms and reference sets on stderr, for output that has no notes.
func noteModelLabelled(a *frame.App, summaries []metrics.Summary) {
	for _, note := range report.ModelLabelledNotes(summaries...) {
		a.Notef("%s", note)
	}
}

// readExclusions reports on stderr, as figures and CSV have no notes.
func (f *analysisFlags) readExclusions(a *frame.App, runs []*games.Run) (err error) {
	if f.exclude == "" || f.printed.laterSet != "" {
		return nil
	}
	if f.exclusions, err = people.ReadExclusions(f.exclude, runs, a.Decoder()); err != nil {
		return err
	}
	a.WarnEach(f.exclusions.Warnings)
	a.Notef("%s", f.exclusions)
	return nil
}

// optionsFor adds the participants to leave out of a run. They differ between runs,
// because each run that people played in twentyq numbers its participants from p001.
func (f *analysisFlags) optionsFor(run *games.Run) metrics.Options {
	o := f.options
	o.Exclude = map[string]string{}
	maps.Copy(o.Exclude, f.exclusions.Reasons)
	maps.Copy(o.Exclude, f.exclusions.InRun[run.Dir])
	return o
}

// sides returns the summaries to test. A missing value is not one of the groups.
func (f *analysisFlags) sides(a *frame.App, summaries []metrics.Summary) []metrics.Summary {
	return slices.DeleteFunc(slices.Clone(summaries), func(s metrics.Summary) bool {
		ungrouped := f.options.Group != "" && s.Group == ""
		if ungrouped && f.printed.laterSet == "" {
			a.Warnf("%s: the games without a value for %s (%d) are left out of the tests", s.Run.Manifest.Name, f.options.Group, s.Games)
		}
		return ungrouped
	})
}
