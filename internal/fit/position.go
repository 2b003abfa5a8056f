package fit

import (
	"encoding/binary"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/meaning"
	"twentyq/internal/search/board"
	"twentyq/internal/search/ideal"
	"twentyq/internal/text"
	"twentyq/metrics"
	"twentyq/norms"
)

// A position is what a player can know at a turn: the norms and the replies so far.
// Unlike the remaining set of the measures, it doesn't depend on the target, so a wrong
// reply can rule the target out.
//
// Questions are numbered: first the space's features, then a guess at each hypothesis,
// if the game has guesses. Its slices are replaced and never changed, so a copy keeps
// the position as it was.
type position struct {
	space *ideal.Space
	// index gives the space's index for each hypothesis of the record. The space has the
	// candidates sorted, so that the order in which they were shown changes nothing.
	index []int
	left  []int
	// asked lists the features that were asked for and still divide what is
	// left, as after an unclear reply, in ascending order.
	asked []int
}

func start(o *ideal.Observer, r *games.Record) *position {
	g := board.Game{
		Candidates: slices.Sorted(slices.Values(r.Candidates)), Hypotheses: r.Hypotheses, Priors: slices.Clone(r.Priors),
		RuledOut: slices.Sorted(slices.Values(r.RuledOut)), StopKnown: r.StopKnown,
	}
	p := &position{index: make([]int, g.Size())}
	for h := range p.index {
		if p.index[h] = h; len(r.Hypotheses) == 0 {
			p.index[h], _ = slices.BinarySearch(g.Candidates, r.Candidates[h])
		}
		if len(r.Priors) > 0 {
			g.Priors[p.index[h]] = r.Priors[h]
		}
	}
	p.space = o.Of(g)
	p.left = p.space.Start
	return p
}

func (p *position) menuSize() int {
	if p.space.StopKnown {
		return len(p.space.Features)
	}
	return len(p.space.Features) + p.space.Size()
}

func (p *position) useful(feature int) bool {
	return p.space.Features[feature].Splits(p.left) && !slices.Contains(p.asked, feature)
}

// settled reports whether no question is useful, which needs a game without guesses.
func (p *position) settled() bool {
	for f := range p.space.Features {
		if p.useful(f) {
			return false
		}
	}
	return p.space.StopKnown
}

// setsOneApart reports whether a guess divides what is left as the feature does.
func (p *position) setsOneApart(feature int) bool {
	var counts [256]int32
	largest := int32(0)
	for _, h := range p.left {
		label := p.space.Features[feature].Labels[h]
		counts[label]++
		largest = max(largest, counts[label])
	}
	return int(largest) == len(p.left)-1 && counts[norms.Unknown] == 0
}

// isLessLikelyOfTwoCategories reports whether two categories are left, and the one at
// place i in left is the less likely.
func (p *position) isLessLikelyOfTwoCategories(i int) bool {
	weights := p.space.Weights
	return len(p.space.Hypotheses) > 0 && len(p.left) == 2 && weights[p.left[i]] < weights[p.left[1-i]]
}

// appendKey appends bytes that identify the position within its space.
func (p *position) appendKey(key []byte) []byte {
	key = binary.AppendUvarint(key, uint64(len(p.left)))
	for _, i := range slices.Concat(p.left, p.asked) {
		key = binary.AppendUvarint(key, uint64(i))
	}
	return key
}

// find returns the number of a turn's question, or -1 if it is not on the menu. Text
// counts as a feature if it is that feature's question or name, and no other's. In a game
// about a category, a question is on the menu if it picks out the same candidates as one that is.
func (p *position) find(n *norms.Norms, r *games.Record, t *metrics.TurnScore) int {
	turn := &r.Turns[t.Turn-1]
	switch q := &turn.Question; {
	case t.Guess >= 0 && r.StopKnown:
		return -1
	case t.Guess >= 0:
		return len(p.space.Features) + p.index[t.Guess]
	case len(r.Hypotheses) > 0:
		m := meaning.Of(n, r.Candidates, &games.Exchange{Question: *q, Labels: turn.Labels}, len(r.Candidates))
		if surely, perhaps := m.PickedOut(); len(surely) == len(perhaps) {
			return p.findFeature("", surely)
		}
		return -1
	case q.Feature != "":
		return p.findFeature(q.Feature, nil)
	}
	found, asked := -1, plain(t.Question)
	for i, f := range p.space.Features {
		if asked == plain(f.Name) || asked == plain(n.Question(f.Name)) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

func (p *position) findFeature(name string, among []string) int {
	topic := meaning.Topic(name, among)
	return slices.IndexFunc(p.space.Features, func(f board.Feature) bool { return meaning.Topic(f.Name, f.Among) == topic })
}

func plain(question string) string {
	return text.Loose(gametext.Readable(strings.TrimRight(question, "? ")))
}

// learn applies an answer after which the game continued. It may leave no hypotheses.
func (p *position) learn(question int, answer string) {
	if guess := question - len(p.space.Features); guess >= 0 {
		// Whatever the reply said, the guess didn't end the game.
		p.keep(slices.DeleteFunc(slices.Clone(p.left), func(h int) bool { return h == guess }))
		return
	}
	p.asked = slices.Compact(slices.Sorted(slices.Values(append(slices.Clip(p.asked), question))))
	p.keep(p.space.Features[question].Keep(p.left, answer))
}

func (p *position) keep(left []int) {
	p.left = left
	p.asked = slices.DeleteFunc(slices.Clone(p.asked), func(f int) bool { return !p.space.Features[f].Splits(left) })
}

// inherit applies a turn that another player played, as a bot does. It need not be on the menu.
func (p *position) inherit(n *norms.Norms, r *games.Record, e *games.Exchange) {
	answer := e.Reply.Answer()
	if h := r.GuessedHypothesis(e.Question); h >= 0 {
		p.learn(len(p.space.Features)+p.index[h], answer)
		return
	}
	if f := p.findFeature(e.Question.Feature, e.Question.Among); f >= 0 {
		p.learn(f, answer)
		return
	}
	m := meaning.Of(n, r.Candidates, e, len(r.Candidates))
	f := m.Feature(r.Hypotheses)
	labels := make([]byte, len(p.index))
	for h, at := range p.index {
		labels[at] = f.Labels[h]
	}
	f.Labels = string(labels)
	p.keep(f.Keep(p.left, answer))
}
