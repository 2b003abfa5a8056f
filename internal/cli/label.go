package cli

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/session"
	"twentyq/internal/text"
)

// labelOptions are the flags of label.
type labelOptions struct {
	job    session.LabelJob
	models roleFlags
	norms  normsFlags
	code   bool
}

func newLabelCommand(a *frame.App) *cobra.Command {
	var o labelOptions
	cmd := &cobra.Command{
		Use:   "label RUN|STUDY",
		Short: "Add labels, guesser lists or codes to a run or a study",
		Long: `Have a model answer each question of a run for every candidate (the oracle), and
list after each turn the candidates that remain (the guesser). Any run can be
labelled, an imported one too. The result is a named set beside the run's other
labels, which "analyze --labels NAME" chooses; a run's first labels are its default.
The same command resumes where it stopped. With a study's folder, each of its runs
gets the set, under one budget.

--norms labels the questions that are features, with no model. With --code a model
codes each reply's verdict, each question's type and what was guessed, in any
language. --model is then only the coder's, and the set keeps the run's labels
unless you give --oracle-model or --norms. --reference gives games without a list
a set of items to be measured against.

People label a run without a model through the subcommands sheet, read and agree.`,
		Example: `  twentyq label children --model gpt-4o-mini
  twentyq label children --oracle-model gpt-4o-mini,gpt-4.1-mini --votes 6
  twentyq label children --code --model gpt-4o-mini
  twentyq label published --oracle-model llama3.2 --base-url http://localhost:11434/v1 --name llama`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(a, cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.job.Name, "name", "", "the `NAME` of the set of labels (default: the model's)")
	flags.Uint64Var(&o.job.Seed, "seed", 1, "the number `N` that fixes the seeds that are sent to the models")
	flags.BoolVar(&o.code, "code", false, "have a model code the verdicts, the types of question and the guesses")
	flags.StringVar(&o.job.Reference, "reference", "", "the reference set of games without a list: a `FILE` of items or games, or norms")
	o.norms.register(cmd)
	o.models.register(cmd, roles.Oracle, roles.Guesser, roles.Coder)
	o.models.registerFormat(cmd)
	cmd.AddCommand(codingCommands(a)...)
	return cmd
}

// plays reports whether a model has the role. --model is for the coder alone if there
// is one, and for nobody if the norms label.
func (o *labelOptions) plays(role string) bool {
	shared := !o.code && o.norms.name == ""
	if role == roles.Coder {
		shared = o.code
	}
	return o.models.hasModel(role) && (shared || o.models.Own[role].Name != "")
}

func (o *labelOptions) run(a *frame.App, cmd *cobra.Command, dir string) error {
	if coder := o.models.Own[roles.Coder]; o.code && o.models.Model(roles.Coder).Name == "" && o.plays(roles.Oracle) {
		*coder = coder.OrModelOf(*o.models.Own[roles.Oracle])
		a.Notef("The oracle's model codes too; --coder-model names another.")
	}
	if o.code && !o.plays(roles.Oracle) {
		slices.Reverse(o.models.Roles) // --temperature and --top-p are the first role's
	}
	job := o.job
	job.Asking, job.Client, job.Norms = o.models.asking, o.models.clientOptions(a), o.norms.choice()
	switch {
	case o.code && !o.plays(roles.Coder):
		return fault.Input("--code needs a model; name one with --model or --coder-model")
	case job.Norms.Norms != "" && o.models.Shared.Name != "" && !o.code:
		return fault.Input("with --norms the labels need no model, so leave out --model; for a guesser's lists too, give --guesser-model")
	case job.Norms.Norms == "" && job.Reference == "":
		if err := job.Norms.Validate(); err != nil {
			return err
		}
	}
	maps.DeleteFunc(job.Client.Models, func(role string, _ llm.Model) bool { return !o.plays(role) })
	o.models.WarnUnusedRoles(a, cmd, o.plays)
	var err error
	if job.Dirs, _, err = runsOf(a, []string{dir}); err != nil {
		return err
	}
	if o.models.DryRun {
		return forecastPrinter(a, *o.models.forecastFormat)(job.Forecast(cmd.Context(), a.Env()))
	}
	before, err := defaultLabels(job.Dirs)
	if err != nil {
		return err
	}
	name, opened, err := job.Run(cmd.Context(), a.Env())
	if opened < len(job.Dirs) {
		return err
	}
	return errors.Join(err, noteDefaultLabels(a, job.Dirs, before, name))
}

// defaultLabels returns the name of each run's default set.
func defaultLabels(dirs []string) ([]string, error) {
	names := make([]string, len(dirs))
	for i, dir := range dirs {
		run, err := games.OpenRun(dir)
		if err != nil {
			return nil, err
		}
		names[i] = run.Labels
	}
	return names, nil
}

// noteDefaultLabels tells the user if the set that was just written is not a run's
// default, or has replaced the set that was the default before.
func noteDefaultLabels(a *frame.App, dirs, before []string, name string) error {
	now, err := defaultLabels(dirs)
	if err != nil {
		return err
	}
	// Runs with the same defaults, before and now, share a message.
	var changes [][2]string
	runs := map[[2]string][]string{}
	for i, dir := range dirs {
		change := [2]string{before[i], now[i]}
		if runs[change] = append(runs[change], filepath.Base(dir)); len(runs[change]) == 1 {
			changes = append(changes, change)
		}
	}
	for _, change := range changes {
		whose := "run's default labels"
		if len(changes) > 1 {
			whose = "default labels of " + text.QuoteSome(runs[change])
		} else if len(dirs) > 1 {
			whose = "runs' default labels"
		}
		switch was, is := change[0], change[1]; {
		case is != name:
			a.Notef("The %s are still %q; use these with --labels %s", whose, is, name)
		case was != name && was != games.RecordedLabels:
			a.Warnf("the %s are now %q in place of %q, which has none; any coded types or guesser's lists of that set count only with --labels %[3]s", whose, name, was)
		}
	}
	return nil
}
