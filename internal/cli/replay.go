package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/report"
	"twentyq/internal/text"
	"twentyq/metrics"
)

type replayOptions struct {
	analysis analysisFlags
	pick     report.Pick
}

func newReplayCommand(a *frame.App) *cobra.Command {
	var o replayOptions
	cmd := &cobra.Command{
		Use:   "replay RUN",
		Short: "Show games turn by turn",
		Long: `Show a run's games turn by turn: the question and its reply, how it split
the candidates, which ones remain, its EIG and the best possible EIG, the errors
in the questioner's and the guesser's lists, and its flags.
A study's folder stands for all its runs, and each game then names its condition.

--game takes an id such as 7. That is every play of game 7; to narrow it, add the
repeat (7#2), the participant (p01/7), the target (7:fox) or the position (7@3).

--where takes flags and outcomes. A game must have all of the flags, on any of
its turns that are not inherited, and one of the outcomes.

  flags     HS, PCS, CS, unnecessary, trivial, contradictory, spoiler, conflict,
            unclear
  outcomes  solved, false_win, out_of_turns, failed, gave_up`,
		Example: `  twentyq replay runs/8_mcrae --game 57
  twentyq replay runs/8_mcrae --where spoiler,unnecessary | less
  twentyq replay children --where gave_up --where out_of_turns`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, dirs []string) error { return o.run(a, dirs) },
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.pick.IDs, "game", nil, "show the game with this `ID`; may be repeated (default all)")
	flags.StringSliceVar(&o.pick.Where, "where", nil, "show the games with these `FLAGS` or outcomes")
	o.analysis.registerScoring(cmd)
	frame.CompleteWith(cmd, "where", report.WhereNames()...)
	return cmd
}

func (o *replayOptions) run(a *frame.App, dirs []string) error {
	dirs, recorded, err := o.analysis.studyRuns(a, dirs)
	if err != nil {
		return err
	}
	o.analysis.options.Only = metrics.AllGames // also those that a study's means leave out
	runs, err := o.analysis.open(a, dirs)
	if err != nil {
		return err
	}
	definitions, gap := o.analysis.options.Definitions, ""
	picked, err := o.pick.Visit(o.analysis.cmd.Context(), runs, o.analysis.optionsFor, func(run *games.Run, g *metrics.GameScore) error {
		fmt.Fprint(a.Stdout, gap)
		if gap = "\n\n"; recorded != nil {
			fmt.Fprintln(a.Stdout, report.Wrap("Condition: ", run.Manifest.Name))
		}
		return report.WriteReplay(a.Stdout, g)
	})
	if err != nil {
		return err
	}
	a.WarnEach(picked.Warnings)
	a.Notef("Showed %d of %s, under the %s definitions.", picked.Shown, text.Count(picked.Games, "game"), definitions)
	return nil
}
