package session

import (
	"context"
	"slices"
	"strings"

	"twentyq/agents"
	"twentyq/games"
	"twentyq/internal/gametext"
)

// recordedQuestions is a questioner that asks the questions of these turns again, and an oracle that knows their labels.
type recordedQuestions []games.Turn

// Ask gives up when the questions run out. Nobody knows how the player would have
// gone on, so the game counts as unsolved and has no length.
func (turns recordedQuestions) Ask(_ context.Context, v games.View) (games.Question, error) {
	if len(v.Dialogue) >= len(turns) {
		return games.Question{}, games.ErrGaveUp
	}
	return turns[len(v.Dialogue)].Question, nil
}

// find returns the first turn with a question, as an oracle hears it.
func (turns recordedQuestions) find(q games.Question) games.Turn {
	for _, t := range turns {
		if was := t.Question; was.Feature == q.Feature && slices.Equal(was.Among, q.Among) && (was.Text == q.Text || gametext.Question(was.Text) == q.Text) {
			return t
		}
	}
	return games.Turn{}
}

func (turns recordedQuestions) Label(_ context.Context, _ []string, q games.Question) (games.Labels, error) {
	return turns.find(q).Labels, nil
}

func (turns recordedQuestions) Values(_ context.Context, _ []string, q games.Question) ([]string, error) {
	return turns.find(q).Values, nil
}

// A guessReader lets the norms answer a guess that was recorded only as text.
type guessReader struct {
	agents.Lookup
	candidates []string
}

func (g guessReader) Answer(ctx context.Context, q games.Query) (games.Reply, error) {
	if i, direct := gametext.NewNames(g.candidates).DirectGuess(q.Question.Text); direct && !carriesMeaning(q.Question) {
		q.Question.Kind, q.Question.Guess = games.KindGuess, g.candidates[i]
	}
	return g.Lookup.Answer(ctx, q)
}

// askAgain plays r to its end with the questions of the recorded game. A question keeps its
// labels, which don't depend on the answerer, and its recorded reply stands beside the new one.
func askAgain(ctx context.Context, r, recorded *games.Record, p games.Players) error {
	p.Questioner, p.Oracle = recordedQuestions(recorded.Turns), nil
	if r.StopKnown || len(r.Hypotheses) > 0 {
		p.Oracle = recordedQuestions(recorded.Turns) // these games need labels while they are played
	}
	if lookup, ok := p.Answerer.(agents.Lookup); ok {
		p.Answerer = guessReader{lookup, r.Candidates}
	}
	r.Stepwise = recorded.Stepwise
	if err := games.Play(ctx, r, nil, p); err != nil {
		return err
	}
	sameAnswers := true
	for i := r.Inherited; i < len(r.Turns); i++ {
		turn, was := &r.Turns[i], recorded.Turns[i]
		// Without a list only the items that were left have labels, and other answers leave others.
		if turn.Columns = was.Columns; sameAnswers || !strings.ContainsRune(string(was.Labels), rune(games.NotLabelled)) {
			turn.Labels, turn.Values, turn.Votes = was.Labels, was.Values, was.Votes
		}
		if sameAnswers {
			turn.Fits = was.Fits
		}
		sameAnswers = sameAnswers && turn.Reply.Answer() == was.Reply.Answer()
		if !r.Single && (was.Reply.Text != "" || was.Reply.Verdict != "") {
			turn.RecordedReply = &was.Reply
		}
	}
	if r.Stop == games.GaveUp && (recorded.Stop == games.OutOfTurns || recorded.Stop == games.Failed) {
		r.Stop, r.Failure = recorded.Stop, recorded.Failure
	}
	return nil
}
