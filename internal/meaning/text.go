package meaning

import (
	"context"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/norms"
)

// Understand returns the view's dialogue with a meaning for each question in free text.
// That is a direct guess, else its labels, else the feature of the norms that it spells.
// It is an error if a question has none and was answered, since a player that ignored
// it would face another position than the one recorded.
func Understand(ctx context.Context, n *norms.Norms, v *games.View) ([]games.Exchange, error) {
	dialogue, copied := v.Dialogue, false
	for i := range dialogue {
		if q := &dialogue[i].Question; q.Kind == games.KindGuess || q.Among != nil || inNorms(n, q.Feature) {
			continue
		}
		if !copied {
			dialogue, copied = slices.Clone(dialogue), true
		}
		if e := &dialogue[i]; !understand(ctx, n, v, e) && e.Reply.Answer() != "" {
			return nil, fault.Input("turn %d, %.80q, is no guess and no feature of the norms, and has no labels, so what its answer ruled out is unknown; "+
				"first label the run that it comes from, with twentyq label", i+1, gametext.Question(e.Question.Text))
		}
	}
	return dialogue, nil
}

func understand(ctx context.Context, n *norms.Norms, v *games.View, e *games.Exchange) bool {
	text := gametext.Question(e.Question.Text)
	if i, ok := gametext.RulesOf(ctx).Names(v.Candidates).DirectGuess(text); ok && e.Question.Kind != games.KindFeature {
		// A guess in a dialogue was wrong. One that got a yes and didn't end the game is
		// an ordinary question, and so is the test of one member of a category.
		if len(v.Hypotheses) == 0 && e.Reply.Answer() == No {
			e.Question = games.Question{Kind: games.KindGuess, Guess: v.Candidates[i]}
		} else {
			e.Question = games.Question{Kind: games.KindFeature, Among: v.Candidates[i : i+1]}
		}
		return true
	}
	if e.Labels != "" || len(e.Values) > 0 {
		return true
	}
	if n == nil {
		return false
	}
	feature, ok := n.FindFeature(text)
	if ok {
		e.Question = games.Question{Kind: games.KindFeature, Feature: feature}
	}
	return ok
}

// SetName names a set of candidates, whatever their order. A set of one has its member's name.
func SetName(members []string) string {
	return strings.Join(slices.Sorted(slices.Values(members)), "\x00")
}

// Names returns a name for each hypothesis of a game.
func Names(candidates []string, hypotheses [][]string) []string {
	if len(hypotheses) == 0 {
		return candidates
	}
	names := make([]string, len(hypotheses))
	for h, members := range hypotheses {
		names[h] = SetName(members)
	}
	return names
}

// Guessed returns the name, as in [Names], of the hypothesis that a guess is at.
func Guessed(q *games.Question) string {
	if q.Guess != "" {
		return q.Guess
	}
	return SetName(q.Among)
}

// Topic tells apart the questions of a menu: it is a feature's name, or else names
// the set of candidates that is asked about.
func Topic(feature string, among []string) string {
	if among == nil {
		return feature
	}
	return "\x00" + SetName(among)
}
