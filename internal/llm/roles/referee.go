package roles

import (
	"context"
	"encoding/json"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/llm"
	"twentyq/internal/store"
)

// The answerer's prompts.
const (
	// ConfirmingPrompt has the answerer say when the questioner has won.
	ConfirmingPrompt = "answerer"
	// YesNoPrompt asks for nothing but yes or no.
	YesNoPrompt = "answerer-yes-no"

	wasGuessPrompt   = "answerer-was-guess"
	answererReminder = "answerer-reminder"
)

// The values of Key.Sample for the answerer's calls. They tell the kinds of call
// apart in a journal, which has no prompts.
const (
	confirmingSample = iota
	yesNoSample
	wasGuessSample
	judgeSample
)

// A referee is the answerer where the program decides who has won. The other
// players hear only its verdict, so it can't give the target away.
type referee struct{ answerer }

// guessFields are all that the prompt about a guess can reach.
type guessFields struct{ Target, Question string }

// Say returns the reply that the other players hear for a verdict.
func Say(v games.Verdict) string {
	switch v {
	case games.Yes:
		return "Yes."
	case games.No:
		return "No."
	case games.Some:
		return "Some."
	}
	return "I don't know."
}

func (r referee) Answer(ctx context.Context, q games.Query) (games.Reply, error) {
	k, err := r.call(q)
	if err != nil {
		return games.Reply{}, err
	}
	return r.askYesNo(ctx, k)
}

func (r referee) IsGuess(ctx context.Context, q games.Query) (bool, error) {
	k, err := r.wasGuessCall(q)
	if err != nil {
		return false, err
	}
	reply, err := r.askYesNo(ctx, k)
	return reply.Verdict == games.Yes, err
}

func (r referee) wasGuessCall(q games.Query) (call, error) {
	prompt, err := r.players.Prompts.Render(wasGuessPrompt, guessFields{r.target(q), q.Question.Text})
	if err != nil {
		return call{}, err
	}
	reminder, err := r.players.Prompts.Render(answererReminder, targetFields{r.target(q)})
	return call{answererKey(q, wasGuessSample), []llm.Message{llm.User(prompt)}, reminder}, err
}

func (r referee) askYesNo(ctx context.Context, k call) (games.Reply, error) {
	answer, err := ask(ctx, r.players, k, withOwnWords(gametext.RulesOf(ctx), readYesNo))
	if err != nil {
		return games.Reply{}, err
	}
	verdict := games.Unclear
	if answer.OK {
		verdict = games.Reply{Text: answer.Value}.Read()
	}
	return games.Reply{Text: Say(verdict), Verdict: verdict, Raw: rawText(answer.Reply, Say(verdict))}, nil
}

// HasConfirmingAnswerer reports whether the answerer in a journal ended the games. It is
// for a run of which only the journal is left.
func HasConfirmingAnswerer(journal string) bool {
	for line, err := range store.Lines(journal) {
		var entry struct{ Key llm.Key }
		// The client reports a damaged journal when it opens it.
		if err == nil && json.Unmarshal(line.Bytes, &entry) == nil && entry.Key.Role == Answerer {
			return entry.Key.Sample == confirmingSample
		}
	}
	return false
}
