package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twentyq/internal/cli/clarify"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/store"
)

// Help lists the commands in the order in which they are added.
func init() { cobra.EnableCommandSorting = false }

// A commandGroup is a heading in the help, and the commands under it.
type commandGroup struct {
	title    string
	commands []command
}

type command struct {
	name  string
	build func(*frame.App) *cobra.Command
}

func commandGroups() []commandGroup {
	return []commandGroup{
		{"Common commands", []command{
			{"run", newRunCommand}, {"init", newInitCommand}, {"play", newPlayCommand},
			{"import", newImportCommand}, {"analyze", newAnalyzeCommand}, {"report", newReportCommand},
		}},
		{"Norms and games", []command{{"data", newDataCommand}, {"norms", newNormsCommand}, {"games", newGamesCommand}, {"plan", newPlanCommand}}},
		{"Playing and labelling", []command{{"serve", newServeCommand}, {"label", newLabelCommand}, {"prompts", newPromptsCommand}}},
		{"More analysis", []command{
			{"replay", newReplayCommand}, {"compare", newCompareCommand}, {"effects", newEffectsCommand},
			{"power", newPowerCommand}, {"fit", newFitCommand}, {"plot", newPlotCommand},
		}},
		{"Publishing and replicating", []command{{"archive", newArchiveCommand}, {"export", newExportCommand}, {"replicate", newReplicateCommand}}},
		{"Clusters", []command{{"slurm", newSlurmCommand}, {"merge", newMergeCommand}}},
		{"Clarifying questions", []command{{"clarify", clarify.NewCommand}}},
	}
}

// groupsFor returns only the command that the first argument names, or else all. Defining
// the flags of all commands would take a tenth of a short command's time.
func groupsFor(args []string) []commandGroup {
	groups := commandGroups()
	for _, group := range groups {
		for _, c := range group.commands {
			if len(args) > 0 && c.name == args[0] {
				return []commandGroup{{group.title, []command{c}}}
			}
		}
	}
	return groups
}

// newRootCommand builds the commands that args can run: without args, all of them. started
// becomes true when a command's own work begins. An earlier error comes from cobra, and is
// about flags or arguments.
func newRootCommand(a *frame.App, args ...string) (root *cobra.Command, started *bool) {
	root = &cobra.Command{
		Use:   "twentyq",
		Short: "Simulate and analyze the 20-Questions game",
		Long: `twentyq simulates and analyzes the 20-Questions game. It builds hypothesis spaces
from feature norms, lets language models, bots and people search them with
yes-or-no questions, measures how they seek information, and writes the figures
and a report. It also lets a model ask clarifying questions before it answers.`,
		Example: `  twentyq run -o out                  # a study of four bots, offline; see out/report.html
  twentyq run --model NAME -o model   # stepwise against implicit prompting`,
		Version:       store.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		// This runs before cobra's own check, and gives a more helpful message.
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return frame.CheckRequired(cmd) },
	}
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	for _, group := range groupsFor(args) {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, c := range group.commands {
			cmd := c.build(a)
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	started = new(bool)
	addShared(root, a, started)
	if len(args) > 0 && (args[0] == cobra.ShellCompRequestCmd || args[0] == cobra.ShellCompNoDescRequestCmd) {
		frame.RegisterCompletions(root)
	}
	return root, started
}

// addShared adds what all commands have in common to a command and to those below it.
func addShared(cmd *cobra.Command, a *frame.App, started *bool) {
	addEncodingFlag(cmd, a)
	frame.SetHelp(cmd, groupsOf(cmd))
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		// The shell's completions are taken from the help, so that the two can't disagree.
		if values := choicesOf(flag); values != nil {
			frame.CompleteWith(cmd, flag.Name, values...)
		}
		readAsDecimal(flag)
	})
	showProgress(cmd, a)
	markStart(cmd, started)
	for _, child := range cmd.Commands() {
		addShared(child, a, started)
	}
}

func markStart(cmd *cobra.Command, started *bool) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			return run(cmd, args)
		}
	} else if cmd.HasParent() {
		// By default, cobra answers a mistyped subcommand with help and status 0.
		cmd.Args = cobra.NoArgs
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
}

// asFlags writes every setting that a text names as a flag, whichever command is running.
func asFlags(text string) string {
	return fault.RenameSettings(text, func(name string) string { return "--" + name })
}
