package games

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"twentyq/internal/gametext"
	"twentyq/norms"
)

// This file labels a game without a list. Its reference set may be large, so the oracle
// gets only the items that are left, and each turn has to wait for the one before.

// labelLeft labels a turn for the items that are left, unless it has labels, and returns
// those that are left after it. As in scoring, the target always is.
func (r *Record) labelLeft(ctx context.Context, o Oracle, t *Turn, left []int) ([]int, error) {
	if !t.Labelled() {
		if t.Labels = r.ownLabels(ctx, t.Question); t.Labels == "" {
			if err := askOracleAbout(ctx, o, r.Candidates, left, t); err != nil {
				return nil, err
			}
		}
	}
	answer, target := t.Reply.Answer(), r.TargetHypothesis()
	return slices.DeleteFunc(left, func(i int) bool { return i != target && contradicts(t.answerOf(i), answer) }), nil
}

// askOracleAbout is askOracle for some of the candidates. The others are NotLabelled.
func askOracleAbout(ctx context.Context, o Oracle, candidates []string, some []int, t *Turn) error {
	names := make([]string, len(some))
	for k, i := range some {
		names[k] = candidates[i]
	}
	part := Turn{Question: t.Question}
	if err := askOracle(ctx, o, names, &part); err != nil {
		return err
	}
	t.Values = spread(part.Values, some, make([]string, len(candidates)))
	t.Votes = spread(part.Votes, some, make(Votes, len(candidates)))
	t.Labels = Labels(spread([]byte(part.Labels), some, bytes.Repeat([]byte{byte(NotLabelled)}, len(candidates))))
	return nil
}

// spread puts each value at its place in all. Without values it returns nil.
func spread[S ~[]E, E any](values S, places []int, all S) S {
	if len(values) == 0 {
		return nil
	}
	for k, i := range places {
		all[i] = values[k]
	}
	return all
}

// checkHypotheses sets the Fits of each turn that lists hypotheses, unless it inherited
// them. It needs at most one call for each question: about the names that are listed later, and still fit.
func (r *Record) checkHypotheses(ctx context.Context, o Oracle) error {
	if !slices.ContainsFunc(r.Turns, func(t Turn) bool { return len(t.Question.Kept) > 0 && t.Fits == "" }) {
		return nil
	}
	items := gametext.NewNames(r.Candidates)
	fit := map[string]norms.Label{} // a name that isn't here fits
	for i := range r.Turns {
		t := &r.Turns[i]
		fits := bytes.Repeat([]byte{byte(norms.Yes)}, len(t.Question.Kept))
		for k, name := range t.Question.Kept {
			if label, ok := fit[name]; ok {
				fits[k] = byte(label)
			}
		}
		t.Fits = cmp.Or(t.Fits, Labels(fits))

		var names []string
		for _, later := range r.Turns[i+1:] {
			if later.Fits == "" {
				names = append(names, later.Question.Kept...)
			}
		}
		slices.Sort(names)
		names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return fit[name] == norms.No })
		if t.Reply.Answer() == "" || len(names) == 0 {
			continue
		}
		answers, err := r.answersOf(ctx, o, t, names, items)
		if err != nil {
			return err
		}
		for _, name := range names {
			if answers[name] == "" {
				fit[name] = norms.Unknown
			} else if answers[name] != t.Reply.Answer() {
				fit[name] = norms.No
			}
		}
	}
	return nil
}

// answersOf returns how each of the names answers a turn's question. The oracle isn't asked
// about the target, an item that the turn has labelled, or a guess that is marked as one.
func (r *Record) answersOf(ctx context.Context, o Oracle, t *Turn, names []string, items *gametext.Names) (map[string]string, error) {
	answers, secret := make(map[string]string, len(names)), gametext.NewSecret(r.Target, r.Aliases)
	var open []string
	for _, name := range names {
		switch i, listed := items.Exactly(name); {
		case secret.Is(name) >= 0:
			answers[name] = t.Reply.Answer()
		case listed && t.Labelled() && t.Labels.At(i) != NotLabelled:
			answers[name] = t.answerOf(i)
		case t.Question.Kind == KindGuess && gametext.NewSecret(t.Question.Guess, nil).Is(name) == 0:
			answers[name] = string(Yes)
		case t.Question.Kind == KindGuess:
			answers[name] = string(No)
		default:
			open = append(open, name)
		}
	}
	if len(open) == 0 {
		return answers, nil
	}
	asked := Turn{Question: t.Question}
	err := askOracle(ctx, o, open, &asked)
	for i, name := range open {
		answers[name] = asked.answerOf(i)
	}
	return answers, err
}
