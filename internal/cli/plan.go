package cli

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/figure"
	"twentyq/internal/search/board"
	"twentyq/internal/search/planner"
	"twentyq/internal/table"
)

// maxPlanItems limits the trees that are printed: on sparse norms their size grows
// with the square of the items.
const maxPlanItems = 5000

type planOptions struct {
	norms          normsFlags
	items          []string
	games, game    string
	priors, output string
	stop           planner.Stop
	timeLimit      time.Duration
	format         *table.Format
	figures        figure.Options
}

func newPlanCommand(a *frame.App) *cobra.Command {
	o := planOptions{stop: planner.Guess, timeLimit: 10 * time.Second}
	cmd := &cobra.Command{
		Use:   "plan",
		Short: "Find the question tree with the fewest expected questions",
		Long: `Search for the tree of questions that needs the fewest on average, and print
it beside the greedy tree, which always asks for the highest information gain.

With --stop guess, guesses are questions too, and the game ends on the right one.
With --stop known, only features are asked for, until none can narrow the set.
With --answers many, a question branches on each of its answers.
With --games, it plans one game of a file, with its priors, hypotheses and what is given.

At the time limit, or on Ctrl-C, it prints the best tree so far, which is never
worse than the greedy one, and a proven lower bound on the optimum.`,
		Example: `  twentyq plan --norms board.csv --stop known
  twentyq plan --norms faces.csv --answers many
  twentyq plan --games categories.json --game 3
  twentyq plan --norms mcrae --items fox,elk,owl,robin,hamster --priors priors.csv -o trees`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), a) },
	}
	o.norms.register(cmd)
	o.format = frame.FormatFlag(cmd)
	flags := cmd.Flags()
	flags.Func("items", "the candidates, as `a,b,...` (default: all in the norms)", o.addItems)
	flags.StringVar(&o.priors, "priors", "", "a `FILE` with the columns item and weight (default: equal weights)")
	flags.StringVar(&o.games, "games", "", "plan a game of this games `FILE`, in place of --items and --priors")
	flags.StringVar(&o.game, "game", "", "the `ID` of that game (default: the first)")
	flags.Var(&o.stop, "stop", "when a game ends: `guess|known`")
	flags.Func("time-limit", "end the search after this `TIME`, such as 30s or 5m; 0 is never (default 10s)", o.setTimeLimit)
	flags.StringVarP(&o.output, "out", "o", "", "draw both trees into this `DIR`")
	flags.StringSliceVar(&o.figures.Formats, "figure-format", nil, "the `FORMATS` to draw, among pdf, svg and png (default: all)")
	frame.CompleteWith(cmd, "figure-format", "pdf", "svg", "png")
	flags.Lookup("norms").Usage += " (default builtin)"
	flags.StringVar(&o.figures.Font, "font", "", "a font `FILE` for characters that the built-in one lacks")
	return cmd
}

func (o *planOptions) addItems(list string) error {
	items := table.SplitList(list)
	if len(items) == 0 {
		return errors.New("name at least one item, or leave the flag out")
	}
	o.items = append(o.items, items...)
	return nil
}

func (o *planOptions) setTimeLimit(value string) (err error) {
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		value += "s"
	}
	if o.timeLimit, err = time.ParseDuration(value); err != nil || o.timeLimit < 0 {
		return errors.New("give a time such as 30s or 5m, or 0 for no limit")
	}
	return nil
}

func (o *planOptions) run(ctx context.Context, a *frame.App) error {
	if o.output == "" && (o.figures.Formats != nil || o.figures.Font != "") {
		return fault.Input("--figure-format and --font are for drawing; add -o DIR")
	}
	if err := o.figures.Check(); err != nil {
		return err
	}
	n, g, err := o.choose(a)
	if err != nil {
		return err
	}
	if g.Size() > maxPlanItems {
		return fault.Input("%d items are more than the %d that plan takes; choose some with --items, or use a smaller game", g.Size(), maxPlanItems)
	}
	p := newPlanned(n, g, o.stop)
	b, err := planner.FromLabels(g.Size(), board.Labels(p.board.Features), g.Priors, o.stop)
	if err != nil {
		return err
	}
	search := ctx
	if o.timeLimit > 0 {
		var cancel context.CancelFunc
		search, cancel = context.WithTimeout(ctx, o.timeLimit)
		defer cancel()
	}
	p.Plan = b.Plan(search, p.board.Start, planner.Limits{})
	if err := p.write(a.Stdout, *o.format); err != nil {
		return err
	}
	if n.Sparse() {
		a.Notef("%s lists features, and one that isn't listed for an item counts as no", n.Source.Name)
	}
	if !p.Exact {
		a.Warnf("the search was stopped before it proved a tree optimal; the optimum is from %.4f to %.4f expected questions. A longer --time-limit may narrow that", p.Lower, p.Expected)
	}
	if o.output != "" {
		if err := p.draw(a, o.output, o.figures); err != nil {
			return err
		}
	}
	return ctx.Err()
}
