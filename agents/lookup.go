package agents

import (
	"context"
	"slices"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/meaning"
	"twentyq/internal/search/board"
	"twentyq/norms"
)

// A Lookup is an answerer and an oracle that reads the norms. It understands
// the questions that carry their meaning, as those of bots and menus do.
type Lookup struct {
	// Norms may be nil if no question asks for a feature.
	Norms *norms.Norms
	// Noise is the probability that an answer is wrong, as drawn from Seed. A wrong
	// answer is any of the question's other answers, with equal probability. Labels
	// and the answers to guesses are never wrong.
	Noise float64
	Seed  uint64
}

// Answer replies for the target. Where the norms don't know, the reply is unclear.
func (l Lookup) Answer(_ context.Context, query games.Query) (games.Reply, error) {
	q := query.Question
	if err := l.understands(&q); err != nil {
		return games.Reply{}, err
	}
	answer := l.truth(&query)
	if answer != "" && q.Kind != games.KindGuess && l.Noise > 0 {
		answer = l.distort(query, answer)
	}
	switch {
	case answer == "":
		return games.Reply{Text: "I don't know.", Verdict: games.Unclear}, nil
	case l.hasManyAnswers(&q):
		return games.Reply{Text: answer, Verdict: games.Stated, Value: answer}, nil
	case answer == meaning.No:
		return games.Reply{Text: "No.", Verdict: games.No}, nil
	case answer != meaning.Yes:
		return games.Reply{Text: "Some of them.", Verdict: games.Some}, nil
	case q.Kind == games.KindGuess:
		return games.Reply{Text: "Yes! That's correct.", Verdict: games.Yes}, nil
	}
	return games.Reply{Text: "Yes.", Verdict: games.Yes}, nil
}

// truth returns the right answer, or "" if it is unknown.
func (l Lookup) truth(query *games.Query) string {
	q := &query.Question
	switch {
	case len(query.Category) == 0:
		m := meaning.Of(l.Norms, []string{query.Target}, &games.Exchange{Question: *q}, 1)
		return m.Answer(0)
	case q.Kind == games.KindGuess && meaning.Guessed(q) == meaning.SetName(query.Category):
		return meaning.Yes
	case q.Kind == games.KindGuess:
		return meaning.No
	case q.Among == nil:
		return ""
	}
	return board.AnswerAbout(q.Among, query.Category)
}

// distort returns the answer that is heard.
func (l Lookup) distort(query games.Query, truth string) string {
	c := chance(0).with(l.Seed).named(query.Key.Participant).named(query.Key.Game).named(query.Target).
		with(uint64(query.Key.Repeat)).with(uint64(len(query.Dialogue)))
	if !c.below(l.Noise) {
		return truth
	}
	answers := []string{meaning.Yes, meaning.No}
	if q := query.Question; l.hasManyAnswers(&q) {
		answers = l.Norms.Answers(q.Feature)
	} else if len(query.Category) > 0 && len(q.Among) > 1 {
		answers = append(answers, string(games.Some))
	}
	others := slices.DeleteFunc(answers, func(answer string) bool { return answer == truth })
	if len(others) == 0 {
		return truth
	}
	return others[c.named("answer")%chance(len(others))]
}

// Label answers a yes-or-no question for every candidate.
func (l Lookup) Label(_ context.Context, candidates []string, q games.Question) (games.Labels, error) {
	if err := l.understands(&q); err != nil {
		return "", err
	}
	if l.hasManyAnswers(&q) {
		return "", fault.Input("the answers to %q are not yes and no, so it has values and no labels", q.Text)
	}
	m, labels := meaning.Of(l.Norms, candidates, &games.Exchange{Question: q}, len(candidates)), make([]byte, len(candidates))
	for i := range labels {
		switch m.Answer(i) {
		case meaning.Yes:
			labels[i] = byte(norms.Yes)
		case meaning.No:
			labels[i] = byte(norms.No)
		default:
			labels[i] = byte(norms.Unknown)
		}
	}
	return games.Labels(labels), nil
}

// Values answers a question with many answers for every candidate. It returns nil for any other.
func (l Lookup) Values(_ context.Context, candidates []string, q games.Question) ([]string, error) {
	if !l.hasManyAnswers(&q) {
		return nil, nil
	}
	m := meaning.Of(l.Norms, candidates, &games.Exchange{Question: q}, len(candidates))
	return m.Answers(), nil
}

func (l Lookup) hasManyAnswers(q *games.Question) bool {
	return q.Feature != "" && q.Among == nil && l.Norms != nil && !l.Norms.YesOrNo(q.Feature) && l.Norms.Answers(q.Feature) != nil
}

func (l Lookup) understands(q *games.Question) error {
	switch {
	case q.Kind == games.KindGuess || q.Among != nil:
		return nil
	case q.Feature == "":
		return fault.Input("norms can't answer the free question %q; that needs a model", q.Text)
	case l.Norms == nil:
		return fault.Input("the question %q asks for a feature, and there are no norms to look it up in", q.Text)
	}
	return nil
}
