package agents

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/norms"
)

// GreedyOptions say how a greedy questioner values a question.
type GreedyOptions struct {
	// Utility is EIG if left empty.
	Utility Utility
	// Noise is the assumed probability that an answer about a feature is wrong,
	// from 0 to below ½. Above 0, only a wrong guess rules a hypothesis out.
	Noise float64
}

// Greedy returns the questioner that looks one answer ahead. It asks for a feature
// or guesses a most probable hypothesis, whichever has the highest utility under the
// game's priors. The seed breaks ties. Only a game about a category needs no norms.
func Greedy(n *norms.Norms, seed uint64, o GreedyOptions) games.Questioner {
	o.Utility = cmp.Or(o.Utility, EIG)
	return bot{n, &greedy{GreedyOptions: o, seed: seed, spaces: newSpaces(n)}}
}

type greedy struct {
	GreedyOptions
	seed   uint64
	spaces *spaces
	// These serve the many games of one space that start with the same turns.
	chosen  cache[position, games.Question]
	chances cache[position, chance]
}

// A position is a point in the games of one space and repeat.
type position struct {
	space  uint64
	repeat int
	detail string
}

func (g *greedy) ask(_ context.Context, v games.View) (games.Question, error) {
	switch {
	case !slices.Contains([]Utility{EIG, ProbabilityGain, Eliminated}, g.Utility):
		return games.Question{}, fault.Input("unknown utility %q; use eig, probability-gain or eliminated", g.Utility)
	case !(g.Noise >= 0 && g.Noise < 0.5):
		return games.Question{}, fault.Input("the assumed noise must be at least 0 and below 0.5")
	}
	s, err := g.spaces.withMenu(&v, "greedy questioner")
	if err != nil {
		return games.Question{}, err
	}
	at := position{s.key, v.Repeat, history(v.Dialogue)}
	return g.chosen.get(at, func() (games.Question, int, error) {
		const overhead = 400
		c, _ := g.chances.get(position{space: s.key, repeat: v.Repeat}, func() (chance, int, error) {
			return gameChance(g.seed, &v), overhead, nil
		})
		options := g.options(s, s.weigh(v.Dialogue, g.Noise))
		if len(options) == 0 {
			return games.Question{}, 0, errNothingToAsk
		}
		best := s.best(options, c.with(uint64(len(v.Dialogue))))
		if best.guess {
			return s.guess(best.index), len(at.detail) + overhead, nil
		}
		return s.question(best.index), len(at.detail) + overhead, nil
	})
}

// history returns, as a cache key, all that a bot reads of a dialogue.
func history(dialogue []games.Exchange) string {
	key := make([]byte, 0, 48*len(dialogue))
	for i := range dialogue {
		e := &dialogue[i]
		q := &e.Question
		for _, list := range [...][]string{{string(q.Kind), q.Feature, q.Guess, e.Reply.Answer(), string(e.Labels)}, q.Among, e.Values} {
			key = append(strconv.AppendInt(key, int64(len(list)), 10), 0)
			for _, part := range list {
				key = append(append(key, part...), 0)
			}
		}
	}
	return string(key)
}

// tie is the relative difference below which two values count as equal, so that
// rounding, which depends on the candidates' order, decides nothing.
const tie = 1e-10

// An option is a feature or a guess, by its index in the space.
type option struct {
	index   int
	guess   bool
	utility float64
}

// best returns the option with the highest utility. Chance breaks ties.
func (s *space) best(options []option, c chance) option {
	highest := slices.MaxFunc(options, func(a, b option) int { return cmp.Compare(a.utility, b.utility) }).utility
	options = slices.DeleteFunc(options, func(o option) bool { return o.utility < highest*(1-tie) })
	draw := func(o option) chance {
		if o.guess {
			return c.named(s.names[o.index])
		}
		return c.named("features").named(s.topic(o.index))
	}
	return slices.MinFunc(options, func(a, b option) int { return cmp.Compare(draw(a), draw(b)) })
}

// options returns the questions that are worth comparing, with their utilities.
func (g *greedy) options(s *space, e evidence) []option {
	mass := make([]float64, len(e.left))
	for k, h := range e.left {
		mass[k] = s.Weights[h] * e.fit[k]
	}
	options := make([]option, 0, len(s.Features)+1)
	if !s.StopKnown {
		if options = g.appendGuesses(options, e, mass); len(e.left) < 3 {
			return options
		}
	}
	// Indexed by label, so that the innermost loop has no branch that can't be predicted.
	var byLabel [256]side
	sides := make([]side, 0, 3)
	for f := range s.Features {
		feature := &s.Features[f]
		if e.spent[f] || s.StopKnown && !feature.Splits(e.left) {
			continue
		}
		for k, h := range e.left {
			byLabel[feature.Labels[h]].add(mass[k], e.fit[k])
		}
		unknown, largest := byLabel[norms.Unknown], 0
		sides, byLabel[norms.Unknown] = sides[:0], side{}
		for _, label := range answersOf(feature) {
			sides, largest, byLabel[label] = append(sides, byLabel[label]), max(largest, byLabel[label].count), side{}
		}
		// Guessing a single hypothesis tells as much as a feature that sets it apart, and may end the game.
		if !s.StopKnown && largest >= len(e.left)-1 {
			continue
		}
		if utility := g.Utility.of(sides, unknown, g.Noise); utility > 0 || s.StopKnown {
			options = append(options, option{f, false, utility})
		}
	}
	return options
}

// appendGuesses adds a guess at each of the most probable hypotheses.
func (g *greedy) appendGuesses(options []option, e evidence, mass []float64) []option {
	top := slices.Index(mass, slices.Max(mass))
	var others side
	for k := range mass {
		if k != top {
			others.add(mass[k], e.fit[k])
		}
	}
	for k, h := range e.left {
		if mass[k] >= mass[top]*(1-tie) {
			yes, no := side{1, mass[top], mass[top], e.fit[k]}, others
			no.fit = max(0, no.fit+e.fit[top]-e.fit[k])
			options = append(options, option{h, true, g.Utility.of([]side{yes, no}, side{}, 0)})
		}
	}
	return options
}
