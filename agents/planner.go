package agents

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"twentyq/games"
	"twentyq/internal/meaning"
	"twentyq/internal/search/board"
	"twentyq/internal/search/planner"
	"twentyq/norms"
)

// The planner's search is bounded by steps, so that it plays the same on any machine.
// A plan after a misleading answer gets fewer, since there may be one in every game.
const (
	planSteps   = 30_000_000
	replanSteps = 1_000_000
	planMemory  = 64 << 20
)

// Planner returns the questioner that follows the tree of features and guesses
// with the fewest expected questions under the game's priors. The seed chooses
// among equally good trees. If wrong answers lead it past the end of its tree, it
// plans again for the hypotheses that contradict the fewest answers. Only a game about
// a category needs no norms.
//
// Its play is not exact where a space is too large to solve, or has unknown
// labels. It then calls warn, which may be nil, once for each of these reasons.
func Planner(n *norms.Norms, seed uint64, warn func(message string)) games.Questioner {
	return bot{n, &planning{seed: seed, spaces: newSpaces(n), steps: planSteps, warn: warn}}
}

type planning struct {
	seed   uint64
	spaces *spaces
	steps  int
	plans  cache[position, strategy]

	warn                        func(string)
	warnedSteps, warnedUnknowns sync.Once
}

// A strategy is what remains of a plan, with the space's index for each of the
// plan's items and features.
type strategy struct {
	tree            *planner.Tree
	items, features []int
}

func (p *planning) ask(ctx context.Context, v games.View) (games.Question, error) {
	s, err := p.spaces.withMenu(&v, "planner")
	if err != nil {
		return games.Question{}, err
	}
	var plan strategy
	steps := p.steps
	for turn := 0; ; turn++ {
		if plan.isOver() {
			if plan, err = p.plan(ctx, s, &v, turn, steps); err != nil {
				return games.Question{}, err
			}
		}
		if turn == len(v.Dialogue) {
			return plan.question(s)
		}
		if e := &v.Dialogue[turn]; plan.asks(s, &e.Question) {
			plan.tree, steps = plan.after(s, e), min(p.steps, replanSteps)
		} else {
			// Another player asked this, so the new plan is the first of the planner's own.
			plan.tree, steps = nil, p.steps
		}
	}
}

// isOver reports whether the plan has no more questions.
func (plan strategy) isOver() bool {
	return plan.tree == nil || plan.tree.Guess == planner.None && plan.tree.Feature == planner.None
}

func (plan strategy) question(s *space) (games.Question, error) {
	switch t := plan.tree; {
	case plan.isOver():
		return games.Question{}, errNothingToAsk
	case t.Guess != planner.None:
		return s.guess(plan.items[t.Guess]), nil
	default:
		return s.question(plan.features[t.Feature]), nil
	}
}

// asks reports whether the plan begins with this question.
func (plan strategy) asks(s *space, q *games.Question) bool {
	switch t := plan.tree; {
	case plan.isOver():
		return false
	case t.Guess != planner.None:
		return q.Kind == games.KindGuess && meaning.Guessed(q) == s.names[plan.items[t.Guess]]
	default:
		return q.Kind != games.KindGuess && meaning.Topic(q.Feature, q.Among) == s.topic(plan.features[t.Feature])
	}
}

// after follows the answer to the plan's first question. It returns nil if the tree ends
// there. The plan has unknown labels on the side of no, so that is where an unclear
// answer leads.
func (plan strategy) after(s *space, e *games.Exchange) *planner.Tree {
	t, heard := plan.tree, e.Reply.Answer()
	if t.Guess != planner.None || heard == "" {
		return t.After(byte(norms.No))
	}
	return t.After(s.Features[plan.features[t.Feature]].Code(heard))
}

// plan returns the strategy for the hypotheses that are left after this many turns.
func (p *planning) plan(ctx context.Context, s *space, v *games.View, turns, steps int) (strategy, error) {
	at := position{s.key, v.Repeat, history(v.Dialogue[:turns])}
	return p.plans.get(at, func() (strategy, int, error) {
		c, e := gameChance(p.seed, v), s.weigh(v.Dialogue[:turns], 0)
		if !s.StopKnown {
			// Guesses end a plan in any case, so it may ask again what got no clear answer.
			clear(e.spent)
		}
		plan := strategy{items: slices.SortedFunc(slices.Values(e.left), c.order(s.names)), features: s.useful(e)}
		slices.SortFunc(plan.features, func(f, g int) int { return cmp.Compare(c.named(s.topic(f)), c.named(s.topic(g))) })
		b, err := plan.board(s)
		if err != nil {
			return plan, 0, err
		}
		found := b.Plan(ctx, nil, planner.Limits{Steps: steps, Memory: planMemory})
		if err := ctx.Err(); err != nil {
			return plan, 0, err
		}
		p.warnIfInexact(s, found)
		plan.tree = found.Best
		const node = 200
		return plan, len(at.detail) + 8*len(plan.features) + len(plan.items)*(node+8*found.Best.WorstCase), nil
	})
}

func (plan strategy) board(s *space) (*planner.Board, error) {
	features, weights := make([]string, len(plan.features)), make([]float64, len(plan.items))
	for k, h := range plan.items {
		weights[k] = s.Weights[h]
	}
	labels := make([]byte, len(plan.items))
	for j, f := range plan.features {
		for k, h := range plan.items {
			if labels[k] = s.Features[f].Labels[h]; labels[k] == byte(norms.Unknown) {
				labels[k] = byte(norms.No)
			}
		}
		features[j] = string(labels)
	}
	return planner.FromLabels(len(plan.items), features, weights, planner.StopRule(s.StopKnown))
}

// warnIfInexact tells the user why a plan may not be the best.
func (p *planning) warnIfInexact(s *space, found planner.Plan) {
	if p.warn == nil {
		return
	}
	if !found.Exact {
		p.warnedSteps.Do(func() {
			p.warn(fmt.Sprintf("the planner's play is not exact: for %d candidates it follows the best tree that it found, with %.4f expected questions; the optimum is at least %.4f",
				len(found.Best.Items), found.Expected, found.Lower))
		})
	}
	if slices.ContainsFunc(s.Features, func(f board.Feature) bool { return strings.Contains(f.Labels, string(norms.Unknown)) }) {
		p.warnedUnknowns.Do(func() {
			p.warn("the planner's play is not exact: some labels are unknown, and it plans as if they and unclear answers were no")
		})
	}
}
