package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"twentyq/internal/cli/clarify"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/lab/console"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/llm/roles"
	"twentyq/internal/questioner"
	"twentyq/internal/session"
	"twentyq/internal/words"
)

// human is the questioner who sits at the terminal.
const human = "human"

// humanFlags are the flags of play that only a person needs.
type humanFlags struct {
	participant string
	showPriors  bool
}

func (f *humanFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.participant, "participant", "me", "the `ID` of the person who plays, if several people play in one run")
	showPriorsFlag(cmd, &f.showPriors)
}

// checkHumanFlags refuses the flags that would have no effect.
func checkHumanFlags(cmd *cobra.Command, plays bool) (err error) {
	others := []string{"all-targets", "repeats", "answer-noise", "shard", "format", "from", "turn", "labels", "questioner-command", "answerer-command"}
	for _, o := range questioner.Options() {
		others = append(others, o.Key)
	}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		role, _, _ := strings.Cut(f.Name, "-")
		switch {
		case !plays && (f.Name == "participant" || f.Name == "show-priors"):
			err = fault.Input("--%s is for --questioner human; leave it out", f.Name)
		case plays && (role == roles.Oracle || role == roles.Guesser):
			err = fault.Input("a person's questions are labelled afterwards; leave out --%s, and give it to 'twentyq label'", f.Name)
		case plays && slices.Contains(others, f.Name):
			err = fault.Input("--%s is not for a person's games; leave it out", f.Name)
		}
	})
	return err
}

func (o *playOptions) playHuman(cmd *cobra.Command, a *frame.App, gamesPath string) error {
	d := experiment.Design{
		Dir: o.job.Dir, Name: o.job.Name, Levels: o.job.Levels, Seed: o.job.Seed,
		Interface: "terminal", CrossOut: experiment.Off, InOrder: true, MaxTurns: session.DefaultMaxTurns,
		Single: o.job.SingleQuestions, ShowPriors: o.human.showPriors,
	}
	if cmd.Flags().Changed("max-turns") {
		d.MaxTurns = o.maxTurns
	}
	if !experiment.ValidID(o.human.participant) {
		return fault.Input("--participant is %q. %w", o.human.participant, experiment.ErrBadID)
	}
	if err := readScored(a, &d, gamesPath, peopleRules{stop: o.job.Stop, list: o.job.List}, &o.norms); err != nil {
		return err
	}
	if err := chooseAnswerer(cmd, a, &d, o.job.QuestionMode, &o.models, o.norms.language()); err != nil {
		return err
	}
	if err := checkDesign(a, &d); err != nil {
		return err
	}
	if o.models.DryRun {
		describeDesign(a, &d, *o.models.asking.Attempts)
		return nil
	}
	e, err := experiment.Open(d)
	if err != nil {
		return err
	}
	p, err := e.JoinLocally(o.human.participant)
	if err == nil {
		err = newConsole(a, d.Words).Play(cmd.Context(), p)
	}
	if errors.Is(err, console.ErrUnfinished) {
		err = fmt.Errorf("%w; run the same command again to continue", err)
	}
	err = errors.Join(err, e.Close())
	a.NoteUsage(e.Usage())
	return errors.Join(err, noteStatus(a, d.Dir))
}

func newConsole(a *frame.App, w *words.Words) *console.Console {
	stdin, isFile := a.Stdin.(*os.File)
	return &console.Console{ReadLine: clarify.NewPerson(a).Line, Out: a.Stdout, Notef: a.Notef, Words: w, Timed: isFile && term.IsTerminal(int(stdin.Fd()))}
}
