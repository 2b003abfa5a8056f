package experiment

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"twentyq/games"
	"twentyq/norms"
)

const (
	// maxValue is the most characters of an answer that is not yes or no.
	maxValue = 60
	// maxTicked is the largest reference set that an experimenter is shown.
	maxTicked = 200
)

// ticked returns the candidates in the order in which the experimenter ticks them.
func (r play) ticked() []string {
	if r.d.NoList && len(r.g.Candidates) <= maxTicked {
		return r.g.Candidates
	}
	return r.cards
}

var labelOfTick = map[string]norms.Label{string(games.Yes): norms.Yes, string(games.No): norms.No, "": norms.Unknown}

// setTicks sets a turn's labels or, if there are answers other than yes and no, its values.
func (r play) setTicks(t *games.Turn, ticks []string) error {
	cards := r.ticked()
	if len(ticks) != len(cards) || len(cards) == 0 {
		return errNoSuchMove
	}
	values, labels, many := make([]string, len(cards)), make([]byte, len(cards)), t.Reply.Verdict == games.Stated
	for i, tick := range ticks {
		tick = strings.ToLower(oneLine(tick))
		label, isLabel := labelOfTick[tick]
		if many = many || !isLabel; many && !r.d.Kind().ManyAnswers || utf8.RuneCountInString(tick) > maxValue {
			return errNoSuchMove
		}
		at := slices.Index(r.g.Candidates, cards[i])
		values[at], labels[at] = tick, byte(label)
	}
	switch t.Labels, t.Values = "", nil; {
	case strings.Join(values, "") == "":
	case many:
		t.Values = values
	default:
		t.Labels = games.Labels(labels)
	}
	return nil
}

// ticksOf is the reverse of setTicks, by candidate. It leaves out those whose answer is unknown.
func ticksOf(t games.Turn, candidates []string) map[string]string {
	ticks := map[string]string{}
	for i, c := range candidates {
		switch {
		case len(t.Values) > 0 && t.Values[i] != "":
			ticks[c] = t.Values[i]
		case t.Labels.At(i) == norms.Yes:
			ticks[c] = string(games.Yes)
		case t.Labels.At(i) == norms.No:
			ticks[c] = string(games.No)
		}
	}
	return ticks
}

// labelsItself reports whether a question names the candidates that it is true of, so that it takes no ticks.
func labelsItself(q games.Question) bool { return q.Kind == games.KindGuess || q.Among != nil }

// Tick replaces the labels of a question that was asked at any earlier time. Text must be that question.
func (p *Participant) Tick(ctx context.Context, e Entry) error {
	return p.locked(ctx, func() error {
		if e.Round < 1 || e.Round > p.begun || !within(e.Turn-1, p.rounds[e.Round-1].turns) {
			return errMovedOn
		}
		r := p.at(e.Round - 1)
		before := r.turns[e.Turn-1]
		turn := before
		if turn.Question.Text != e.Text || labelsItself(turn.Question) {
			return errMovedOn
		}
		if err := r.setTicks(&turn, e.Ticks); err != nil || turn.Labels == before.Labels && slices.Equal(turn.Values, before.Values) {
			return err
		}
		if r.d.StopKnown && !r.d.Single && !turn.Labelled() {
			return errNeedsTicks
		}
		change := p.eventOf(ticked, r.index)
		change.Turn, change.Labels, change.Values = e.Turn, string(turn.Labels), turn.Values
		return p.e.store.commit(p.progress, change)
	})
}

// endMoved reports whether ticks that were changed later make the target of a game known at another
// question than the one that ended it. Only a game without guesses can end so.
func endMoved(ctx context.Context, played *games.Record) bool {
	if !played.StopKnown || played.Single {
		return false
	}
	again := *played
	again.Turns, again.Stop = nil, ""
	for _, t := range played.Turns {
		entered := &enteredAnswer{reply: t.Reply, turn: t}
		if again.Stop != "" || games.Step(ctx, &again, nil, games.Players{Questioner: fixedQuestioner(t.Question), Answerer: entered, Oracle: entered}) != nil {
			return again.Stop == games.Known
		}
	}
	return (again.Stop == games.Known) != (played.Stop == games.Known)
}
