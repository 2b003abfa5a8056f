package agents

import (
	"math"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/meaning"
	"twentyq/internal/search/board"
	"twentyq/norms"
)

// mostRepeats is how often one feature may be asked for when answers are noisy.
// With it every game with guesses ends, whatever is answered.
const mostRepeats = 8

// The evidence of a dialogue is how well each hypothesis fits its answers.
type evidence struct {
	// left indexes the hypotheses that may be true. It is never empty.
	left []int
	// fit is, for each of those, its likelihood divided by that of the best fitting one.
	fit []float64
	// spent marks the features of the space that are not worth asking about again.
	spent []bool
}

// weigh reads a dialogue whose answers are each wrong with probability noise, except
// that a guess always gets the right answer. If a game without guesses went on when
// nothing was left to ask, some answer was wrong, and only the later turns count.
func (s *space) weigh(dialogue []games.Exchange, noise float64) evidence {
	from := 0
	for to := 1; s.StopKnown && to <= len(dialogue); to++ {
		if s.useful(s.weighAll(dialogue[from:to], noise)) == nil {
			from = to
		}
	}
	return s.weighAll(dialogue[from:], noise)
}

// useful returns the features that divide what is left, and are not spent.
func (s *space) useful(e evidence) (features []int) {
	for f := range s.Features {
		if !e.spent[f] && s.Features[f].Splits(e.left) {
			features = append(features, f)
		}
	}
	return features
}

// weighAll sums the losses of the answers. A loss is the drop in log likelihood, in nats,
// compared with a label that matches. With noise, and a question with k answers, a wrong
// answer is any of the other k − 1, and an unknown label gives any of the k:
//
//	loss of a contradicted label = ln((1 − noise) (k − 1) / noise)
//	loss of an unknown label     = ln((1 − noise) k)
//	fit                          = exp(lowest loss − loss)
//
// Without noise, an unknown label fits any answer. The hypotheses that contradict
// the fewest answers are left, which is none unless the answerer made a mistake.
func (s *space) weighAll(dialogue []games.Exchange, noise float64) evidence {
	repeats := 1
	if noise > 0 {
		repeats = mostRepeats
	}
	e := evidence{spent: make([]bool, len(s.Features))}
	loss, asked := make([]float64, len(s.names)), map[int]int{}
	guessed := map[int]bool{}
	for i := range dialogue {
		exchange := &dialogue[i]
		if exchange.Question.Kind == games.KindGuess {
			s.noteGuess(guessed, &exchange.Question)
			continue
		}
		heard := exchange.Reply.Answer()
		f, onBoard := s.find(&exchange.Question)
		if onBoard {
			asked[f]++
			e.spent[f] = e.spent[f] || heard == "" || asked[f] >= repeats
		}
		switch {
		case heard == "":
		case onBoard:
			addLosses(loss, &s.Features[f], heard, noise)
		default:
			m := meaning.Of(s.norms, s.Candidates, exchange, len(s.Candidates))
			other := m.Feature(s.Hypotheses)
			addLosses(loss, &other, heard, noise)
		}
	}
	for h := range guessed {
		loss[h] = math.Inf(1)
	}
	least := math.Inf(1)
	for _, h := range s.Start {
		least = min(least, loss[h])
	}
	for _, h := range s.Start {
		if loss[h] == least || noise > 0 && !guessed[h] {
			e.left, e.fit = append(e.left, h), append(e.fit, math.Exp(least-loss[h]))
		}
	}
	return e
}

// noteGuess marks a guess as wrong, whatever the reply said, since the game continued.
// If an answerer has denied every hypothesis, all are possible again.
func (s *space) noteGuess(guessed map[int]bool, q *games.Question) {
	h, ok := s.tables().hypothesis[meaning.Guessed(q)]
	if _, given := slices.BinarySearch(s.Start, h); ok && given {
		guessed[h] = true
	}
	if len(guessed) == len(s.Start) {
		clear(guessed)
	}
}

func addLosses(loss []float64, f *board.Feature, heard string, noise float64) {
	answers := answersOf(f)
	contradicted, unknown := 1.0, 0.0
	if k := float64(len(answers)); noise > 0 {
		contradicted, unknown = math.Log1p(-noise)-math.Log(noise/(k-1)), math.Log(k*(1-noise))
	}
	var lossOf [256]float64
	for _, label := range answers {
		lossOf[label] = contradicted
	}
	lossOf[f.Code(heard)] = 0
	lossOf[norms.Unknown] = unknown
	for h := range loss {
		loss[h] += lossOf[f.Labels[h]]
	}
}

var (
	yesOrNo     = []byte{byte(norms.Yes), byte(norms.No)}
	yesNoOrSome = []byte{byte(norms.Yes), byte(norms.No), board.Some}
)

// answersOf returns the labels of the answers that a question can get. There are at least two.
func answersOf(f *board.Feature) []byte {
	if len(f.Answers) == 0 {
		if len(f.Among) > 1 || f.Name == "" && strings.IndexByte(f.Labels, board.Some) >= 0 {
			return yesNoOrSome
		}
		return yesOrNo
	}
	labels := make([]byte, len(f.Answers), len(f.Answers)+1)
	for i, answer := range f.Answers {
		labels[i] = f.Code(answer)
	}
	if len(labels) == 1 {
		// The second stands for any answer that no hypothesis gives.
		labels = append(labels, byte(norms.Unknown))
	}
	return labels
}
