package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/runfile"
	"twentyq/internal/search/priors"
	"twentyq/internal/setting"
)

func showPriorsFlag(cmd *cobra.Command, show *bool) {
	cmd.Flags().BoolVar(show, "show-priors", false, "tell a person each candidate's or category's chance of being the target")
}

// peopleRules are the values of --question-mode, --stop and --list. An empty one is the default.
type peopleRules struct{ mode, stop, list string }

// apply sets how the games of a design stop, and whether people see their candidates.
func (r peopleRules) apply(a *frame.App, d *experiment.Design) error {
	if stops := []string{runfile.StopGuess, runfile.StopKnown}; r.stop != "" && !slices.Contains(stops, r.stop) {
		return setting.BadChoice("stop", r.stop, stops)
	}
	if lists := []string{runfile.ListShown, runfile.ListHidden}; r.list != "" && !slices.Contains(lists, r.list) {
		return setting.BadChoice("list", r.list, lists)
	}
	d.StopKnown = r.stop == runfile.StopKnown
	d.NoList = r.list == runfile.ListHidden || r.list == "" && !slices.ContainsFunc(d.Scored.Games, func(g games.Game) bool { return len(g.Candidates) > 0 })
	if !d.ShowPriors && !d.NoList && slices.ContainsFunc(d.Scored.Games, func(g games.Game) bool { return priors.Unequal(g.Priors) }) {
		a.Notef("The games have priors, which the measures use. People see them only with --show-priors.")
	}
	return nil
}

// readScored sets a design's games, its rules and its words. The design has its
// folder, and says whether questions are single.
func readScored(a *frame.App, d *experiment.Design, gamesPath string, rules peopleRules, f *normsFlags) (err error) {
	if d.Words, err = f.language().Open(a.Decoder()); err != nil {
		return err
	}
	file, n, err := readForRun(a, d.Dir, gamesPath, d.Single, f)
	if err != nil {
		return err
	}
	d.Scored = experiment.Set{Games: file.Games, Norms: n}
	return rules.apply(a, d)
}

// practiceSet reads a practice file with the norms of the scored games.
func (o *serveOptions) practiceSet(a *frame.App, d *experiment.Design) (experiment.Set, error) {
	switch o.practice {
	case "none":
		return experiment.Set{}, nil
	case "shapes":
		return experiment.Shapes(d)
	}
	file, err := a.Env().Resuming(d.Dir).ReadGames(o.practice, d.Single)
	if err != nil {
		return experiment.Set{}, fault.Input("--practice takes shapes, none or a file of games: %w", err)
	}
	for _, p := range file.Games {
		set := p.Start(1).Set()
		if i := slices.IndexFunc(d.Scored.Games, func(g games.Game) bool { return g.Start(1).Set() == set }); i >= 0 {
			a.Warnf("practice game %s has the candidates of the scored game %s", p.ID, d.Scored.Games[i].ID)
		}
	}
	return experiment.Set{Games: file.Games, Norms: d.Scored.Norms}, nil
}

// endingFlags adds the flags that say when a game ends.
func endingFlags(cmd *cobra.Command, stop *string, single *bool) {
	cmd.Flags().StringVar(stop, "stop", "", "a game ends with a right guess, or without guesses once the target is known: `guess|known` (default guess)")
	frame.CompleteWith(cmd, "stop", runfile.StopGuess, runfile.StopKnown)
	cmd.Flags().BoolVar(single, "single-questions", false, "ask one question in each game, which is scored but not answered")
}
