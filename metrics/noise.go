package metrics

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/progress"
	"twentyq/internal/stats"
	"twentyq/internal/text"
	"twentyq/norms"
)

// mostDraws bounds the memory of LabelNoise.
const mostDraws = 100_000

// Noise says how to flip a run's labels at random.
type Noise struct {
	// Rate is the probability that a yes becomes a no, or a no a yes.
	Rate  float64
	Draws int
	Seed  uint64
}

// A Shift is how one measure changes under noise. A missing value is NaN.
type Shift struct {
	// Original is the value with the labels as they are, and Shift is Mean − Original.
	Original, Mean, Shift float64
	// Min and Max are the range of the draws; Low and High bound the middle 95%.
	Min, Max, Low, High float64
	// Draws counts those in which the measure had a value.
	Draws int
}

// A Sensitivity is a summary, and how its measures move under noise.
type Sensitivity struct {
	Summary Summary
	Shifts  map[Measure]Shift
}

// LabelNoise scores a run many times with labels flipped at random, and
// returns one result for each summary that [Summarize] gives.
//
// Within a draw, the label of a question and a candidate is flipped in all games or in
// none, like an oracle's error. Replies, unknown labels and the labels of direct guesses
// never change.
func LabelNoise(ctx context.Context, run *games.Run, o Options, n Noise) ([]Sensitivity, error) {
	return labelNoise(ctx, []*games.Run{run}, func(*games.Run) Options { return o }, n, false)
}

// LabelNoiseAll is [LabelNoise] for the summaries that [SummarizeAll] gives.
func LabelNoiseAll(ctx context.Context, runs []*games.Run, optionsFor func(*games.Run) Options, n Noise) ([]Sensitivity, error) {
	return labelNoise(ctx, runs, optionsFor, n, true)
}

func labelNoise(ctx context.Context, runs []*games.Run, optionsFor func(*games.Run) Options, n Noise, pool bool) ([]Sensitivity, error) {
	if !(n.Rate >= 0 && n.Rate <= 1) {
		return nil, fault.Input("the label noise is %v; give a probability from 0 to 1, such as 0.16", n.Rate)
	}
	if n.Draws < 1 || n.Draws > mostDraws {
		return nil, fault.Input("the number of draws is %d; give one from 1 to %d", n.Draws, mostDraws)
	}
	options := map[*games.Run]Options{}
	for _, run := range runs {
		o, err := optionsFor(run).withNorms(run)
		if err != nil {
			return nil, err
		}
		options[run] = o.withGrouping(run)
	}
	summarize := func(ctx context.Context, f flips) ([]Summary, error) {
		flipped := func(run *games.Run) Options {
			o := options[run]
			o.flips = f
			return o
		}
		if pool {
			return SummarizeAll(ctx, runs, flipped)
		}
		return Summarize(ctx, runs[0], flipped(runs[0]))
	}
	originals, err := summarize(ctx, flips{})
	if err != nil {
		return nil, err
	}
	labels := map[*games.Run]int{}
	for i := range originals {
		for _, part := range originals[i].Parts() {
			if part.Kind.Categories || part.valued {
				return nil, fault.Input("%s has questions whose answers are not yes and no, so its labels can't be flipped", part.Run.Dir)
			}
			if part.Kind.NoList {
				return nil, fault.Input("%s has no list, and a flip could keep an item that was never labelled again; to see the oracle's noise, label it with %s",
					part.Run.Dir, fault.Setting("votes"))
			}
			labels[part.Run] += part.Labels
		}
	}
	for _, run := range runs {
		if labels[run] == 0 {
			return nil, fault.Input("%s has no labels to flip; add them with: twentyq label %s", run.Dir, text.ShellWord(run.Dir))
		}
	}

	draws := make([][][len(measures)]float64, n.Draws)
	bar := progress.Start(ctx, "draws", n.Draws)
	defer bar.Close()
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for d := range draws {
		workers.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				var noisy []Summary
				if noisy, err = summarize(ctx, flips{n.Rate, n.Seed, uint64(d)}); err == nil {
					draws[d], err = drawValues(noisy, originals)
				}
			}
			bar.Add(1)
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}

	results := make([]Sensitivity, len(originals))
	for k, s := range originals {
		results[k] = Sensitivity{s, map[Measure]Shift{}}
		for i, m := range &measures {
			if m.Per == perTurn {
				continue
			}
			values := make([]float64, len(draws))
			for d := range draws {
				values[d] = draws[d][k][i]
			}
			results[k].Shifts[m.Key] = newShift(s.Estimates[m.Key].Value, values)
		}
	}
	return results, nil
}

// drawValues returns each group's measures in one draw.
func drawValues(summaries, originals []Summary) ([][len(measures)]float64, error) {
	if !slices.EqualFunc(summaries, originals, func(a, b Summary) bool { return a.Games+a.Filtered == b.Games+b.Filtered }) {
		return nil, errors.New("a run changed while it was read; run the command again once play has stopped")
	}
	values := make([][len(measures)]float64, len(summaries))
	for k := range summaries {
		for i := range measures {
			values[k][i] = summaries[k].Estimates[measures[i].Key].Value
		}
	}
	return values, nil
}

func newShift(original float64, values []float64) Shift {
	values = slices.DeleteFunc(values, math.IsNaN)
	slices.Sort(values)
	at := func(p float64) float64 { return stats.Quantile(values, p) }
	s := Shift{Original: original, Min: at(0), Max: at(1), Low: at(0.025), High: at(0.975), Draws: len(values)}
	// Summing the distances from the minimum gives an exact mean when all draws are equal.
	above := 0.0
	for _, v := range values {
		above += v - s.Min
	}
	s.Mean = s.Min + above/float64(len(values))
	s.Shift = s.Mean - original
	return s
}

// flips are one draw of noise. The zero value flips nothing.
type flips struct {
	rate       float64
	seed, draw uint64
}

// apply flips labels of a record. Each flip is a function of the draw, the
// question and the candidate, so the order of the records doesn't matter.
func (f flips) apply(r *games.Record) {
	if f.rate == 0 {
		return
	}
	g := game{Record: r, rules: Standard.rules(), target: -1}
	key := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, f.seed), f.draw)
	for i := range r.Turns {
		turn := &r.Turns[i]
		if turn.Labels == "" {
			continue
		}
		asked := g.readQuestion(i)
		if asked.Guess >= 0 {
			continue
		}
		question := cmp.Or(turn.Question.Feature, strings.Join(strings.Fields(strings.ToLower(asked.Question)), " "))
		labels := []byte(turn.Labels)
		for c, candidate := range r.Candidates {
			key = append(append(append(key[:16], question...), 0), candidate...)
			hash := sha256.Sum256(key)
			if float64(binary.LittleEndian.Uint64(hash[:])>>11)/(1<<53) >= f.rate {
				continue
			}
			switch norms.Label(labels[c]) {
			case norms.Yes:
				labels[c] = byte(norms.No)
			case norms.No:
				labels[c] = byte(norms.Yes)
			}
		}
		turn.Labels, turn.Votes = games.Labels(labels), nil
	}
}
