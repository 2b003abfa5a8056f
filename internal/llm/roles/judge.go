package roles

import (
	"context"
	"slices"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/llm"
)

// The answerer's prompts in a game without a list.
const (
	noListAnswerer = "answerer-no-list"
	judgePrompt    = "answerer-judge"
)

// secretFields are all that the answerer's prompts can reach in a game without a list.
// Guess is set only for the judge's.
type secretFields struct {
	Target, Theme, Guess string
	Aliases              []string
}

// AnswererOf returns the answerer of the game that r records. Without a list it is a [games.Judge].
func (c *Players) AnswererOf(r *games.Record) games.Answerer {
	if r.NoList {
		return c.judge(r)
	}
	return c.Answerer(r.Candidates)
}

// A judge is the answerer of a game without a list. It may say that it can't tell, and
// it decides, in a call of its own, whether a guess is another name for the target.
type judge struct{ referee }

func (c *Players) judge(r *games.Record) judge {
	names := r.Candidates
	if !slices.Contains(names, r.Target) {
		names = []string{r.Target}
	}
	return judge{referee{answerer{c, names}}}
}

func (j judge) call(q games.Query) (call, error) {
	texts, err := render(j.players, secretFields{Target: j.target(q), Theme: q.Theme, Aliases: q.Aliases}, noListAnswerer, noListAnswerer+"-reminder")
	if err != nil {
		return call{}, err
	}
	return call{answererKey(q, yesNoSample), dialogueMessages(texts[0], q), texts[1]}, nil
}

// cantTell matches a reply that says so. A refusal to play doesn't, and is requested again.
var cantTell = lazyregexp.New(`(?i)^(?:i )?(?:can(?:not|['’]t) (?:tell|say|know)|(?:do not|don['’]t) know)\b|^i(?: am|['’]m) not sure\b`)

func (j judge) Answer(ctx context.Context, q games.Query) (games.Reply, error) {
	k, err := j.call(q)
	if err != nil {
		return games.Reply{}, err
	}
	yesOrNo := withOwnWords(gametext.RulesOf(ctx), readYesNo)
	answer, err := ask(ctx, j.players, k, func(r llm.Reply) (games.Verdict, bool) {
		said, ok := yesOrNo(r)
		if ok && !cantTell.MatchString(plain(said)) {
			return games.Reply{Text: said}.Read(), true
		}
		return games.Unclear, cantTell.MatchString(plain(said)) || hedge.MatchString(plain(said))
	})
	if !answer.OK {
		answer.Value = games.Unclear
	}
	return games.Reply{Text: Say(answer.Value), Verdict: answer.Value, Raw: rawText(answer.Reply, Say(answer.Value))}, err
}

// sameThingCall leaves out the dialogue, so that an earlier yes to a wider class can't sway the judge.
func (j judge) sameThingCall(q games.Query, guess string) (call, error) {
	texts, err := render(j.players, secretFields{j.target(q), q.Theme, guess, q.Aliases}, judgePrompt, answererReminder)
	if err != nil {
		return call{}, err
	}
	return call{answererKey(q, judgeSample), []llm.Message{llm.User(texts[0])}, texts[1]}, nil
}

func (j judge) SameThing(ctx context.Context, q games.Query, guess string) (games.Verdict, error) {
	k, err := j.sameThingCall(q, guess)
	if err != nil {
		return games.Unclear, err
	}
	reply, err := j.askYesNo(ctx, k)
	return reply.Verdict, err
}
