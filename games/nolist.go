package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/gametext"
)

// A Decider says what decided a game without a list.
type Decider string

// The ways to decide such a game.
const (
	// ByName: a guess had the target's name.
	ByName Decider = "name"
	// ByAlias: a guess had one of the target's aliases.
	ByAlias Decider = "alias"
	// ByJudge: the answerer found that a guess in other words meant the target.
	ByJudge Decider = "judge"
	// ByTable: an imported table stated the outcome, which may be a loss.
	ByTable Decider = "table"
)

// A Judge is an Answerer that can tell whether a guess in other words means the target,
// as couch does for sofa. Only a game without a list needs one. It is won in these ways:
//
//   - A guess has the target's name or an alias. Nobody is asked.
//   - A question of KindGuess names something else, and SameThing says yes. Answer is not called.
//   - Free text has the form of a guess, and SameThing says yes. Otherwise the reply of Answer
//     stands, because "Is it an animal?" has that form too.
//   - Free text asks about a bare word, as "Is it water?" does, and both Answer and
//     SameThing say yes. It takes both, because most such words are adjectives.
//   - Free text names the target, gets a yes, and a [Referee] says that it was a guess.
//
// No reply ends such a game, and the questioner hears only each reply's verdict.
type Judge interface {
	Answerer
	// SameThing returns Yes, No or Unclear. A wider class, such as furniture, is not the same thing.
	SameThing(ctx context.Context, q Query, guess string) (Verdict, error)
}

// answerWithoutList replies to a question, and says what decided it if it wins the game.
func (r *Record) answerWithoutList(ctx context.Context, a Answerer, query Query) (Reply, Decider, error) {
	q, secret := query.Question, gametext.NewSecret(r.Target, r.Aliases)
	judge, canJudge := a.(Judge)
	item, isItem := r.guess(ctx, q)
	switch name := r.guessedName(secret, q); {
	case name > 0:
		return rightGuess, ByAlias, nil
	case name == 0 && (!isItem || r.Candidates[item] == r.Target): // and not its other sense
		return rightGuess, ByName, nil
	case q.Kind == KindGuess && canJudge:
		return judged(ctx, judge, query, q.Guess, Reply{})
	case q.Kind == KindGuess:
		return wrongGuess, "", nil
	}
	reply, err := a.Answer(ctx, query)
	if reply = reply.verdictOnly(); err != nil || q.Kind != "" {
		return reply, "", err
	}
	switch guess, isGuess := gametext.ReadOpenGuess(q.Text); {
	case !canJudge:
	case isGuess:
		return judged(ctx, judge, query, guess.Name, reply)
	case isItem:
		return judged(ctx, judge, query, gametext.ReadableName(r.Candidates, item), reply)
	case reply.Verdict == Yes && gametext.BareWord(q.Text) != "":
		return judged(ctx, judge, query, gametext.BareWord(q.Text), reply)
	}
	if referee, ok := a.(Referee); ok && reply.Verdict == Yes && secret.In(q.Text) {
		if won, err := referee.IsGuess(ctx, query); err != nil || won {
			return reply, ByJudge, err
		}
	}
	return reply, "", nil
}

// guessedName returns which of the target's names a question guesses, as [gametext.Secret.Is] does.
func (r *Record) guessedName(secret gametext.Secret, q Question) int {
	switch {
	case q.Kind == KindGuess && q.Guess == r.Target:
		return 0
	case q.Kind == KindGuess:
		return secret.Is(q.Guess)
	case q.Kind == "":
		return secret.GuessedBy(gametext.Question(q.Text))
	}
	return -1
}

// judged asks the judge about a guess. If that doesn't win, the reply stands, or else the judge's verdict does.
func judged(ctx context.Context, j Judge, query Query, guess string, reply Reply) (Reply, Decider, error) {
	switch verdict, err := j.SameThing(ctx, query, guess); {
	case err != nil:
		return reply, "", err
	case verdict == Yes:
		if reply.Verdict != Yes {
			reply.Raw = cmp.Or(reply.Raw, reply.Text) // the record shows that the two calls disagreed
		}
		return Reply{Text: rightGuess.Text, Verdict: Yes, Raw: reply.Raw}, ByJudge, nil
	case reply == Reply{}:
		return Reply{Verdict: verdict}.verdictOnly(), "", nil
	}
	return reply, "", nil
}

// verdictOnly returns the reply without any words that could give the target away. They stay in Raw.
func (r Reply) verdictOnly() Reply {
	only := Reply{Verdict: r.Read(), Raw: r.Raw}
	switch only.Verdict {
	case Stated:
		return r
	case Yes:
		only.Text = "Yes."
	case No:
		only.Text = "No."
	default:
		only.Text, only.Verdict = "I don't know.", Unclear
	}
	if only.Raw == "" && r.Text != only.Text {
		only.Raw = r.Text
	}
	return only
}

// SetReference makes items the reference set of a game without a list, and removes all labels.
// An item that is the target under another spelling or an alias becomes Target, so that
// norms can label it. If there is none, the target is added. A named set of labels keeps the result.
func (r *Record) SetReference(items []string) error {
	switch {
	case !r.NoList:
		return fault.Input("game %s was played with its list, so it can't get a reference set", r.Key())
	case len(r.Given) > 0:
		return fault.Input("game %s has a context (%s), so its reference set can't change", r.Key(), FormatGiven(r.Given))
	}
	if !slices.Contains(items, r.Target) {
		names := gametext.NewNames(items)
		own := append([]string{r.Target}, r.Aliases...)
		if i := slices.IndexFunc(own, func(name string) bool { _, ok := names.Exactly(name); return ok }); i < 0 {
			items = append(slices.Clip(items), r.Target)
		} else {
			item, _ := names.Exactly(own[i])
			r.Target, r.Aliases = items[item], own
		}
	}
	r.Candidates, r.Priors, r.addedReference = items, nil, true
	for i := range r.Turns {
		t := &r.Turns[i]
		t.Labels, t.Values, t.Votes = "", nil, nil
	}
	return nil
}

// validateNoList checks the fields that only a game without a list has.
func (r *Record) validateNoList() error {
	won := r.Stop == Guessed || r.Stop == Confirmed
	switch {
	case !r.NoList && r.DecidedBy != "":
		return errors.New(`"decided_by" is only for a game with "no_list"`)
	case !r.NoList:
		return nil
	case int64(len(r.Turns))*int64(len(r.Candidates)) > maxGameLabels:
		return errTooManyLabels
	case r.hasCategories():
		return fmt.Errorf("a target that is a category needs the list; set %s to shown", fault.Setting("list"))
	case r.StopKnown:
		return fmt.Errorf("without the list a player can't know that one candidate is left; set %s to guess", fault.Setting("stop"))
	case len(r.Candidates) == 0 && len(r.Given) > 0:
		return errors.New("something is given, but there are no candidates for it to narrow; add them, or use a theme")
	case len(r.Candidates) == 0 && strings.TrimSpace(r.Target) == "":
		return errors.New("it has neither candidates nor a target")
	case !slices.Contains([]Decider{"", ByName, ByAlias, ByJudge, ByTable}, r.DecidedBy):
		return fmt.Errorf(`unknown "decided_by" %q; use name, alias, judge or table`, r.DecidedBy)
	case r.DecidedBy != "" && r.DecidedBy != ByTable && !won:
		return fmt.Errorf("a game that was won by %s can't stop as %q", r.DecidedBy, r.Stop)
	}
	return nil
}
