package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"twentyq/agents"
	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
)

// ErrNoAnswer means that the model failed on one question. The question stays
// recorded, and may be asked again. After any error other than this one, a
// Refusal or the context's error, the experiment can't continue.
var ErrNoAnswer = errors.New("the model gave no answer")

// A fixedQuestioner asks the question that the participant has sent.
type fixedQuestioner games.Question

func (q fixedQuestioner) Ask(context.Context, games.View) (games.Question, error) {
	return games.Question(q), nil
}

// mustWait reports whether a model or an experimenter has to answer a question.
func (r play) mustWait(q games.Question) bool {
	return r.d.Mode() != Menu && !r.d.Single && (q.Kind != games.KindGuess || r.d.NoList)
}

// step gets the answer to a question, and records the turn. entered is nil unless an experimenter answers.
func (p *Participant) step(ctx context.Context, q games.Question, entered *enteredAnswer) error {
	r := p.now()
	lookup := agents.Lookup{Norms: r.set.Norms}
	players, play := games.Players{Questioner: fixedQuestioner(q), Answerer: lookup, MaxTurns: r.d.MaxTurns}, games.Step
	switch {
	case entered != nil && entered.turn.Labelled():
		players.Answerer, players.Oracle = entered, entered
	case entered != nil:
		players.Answerer = entered
	case r.mustWait(q):
		play = p.e.stepWithModel
	case r.d.usesMenu():
		players.Oracle = lookup
	}
	record := p.record(r.index, r.g)
	if err := play(gametext.WithRules(ctx, r.d.rules()), record, r.g.Tree, players); err != nil {
		return err
	}
	turn := &record.Turns[len(record.Turns)-1]
	switch {
	case turn.Labelled():
	case entered != nil:
		turn.Labels, turn.Values = entered.turn.Labels, entered.turn.Values
	case r.d.usesMenu() && (q.Kind == games.KindFeature || q.Kind == games.KindGuess && !r.d.NoList):
		if err := r.lookUp(ctx, turn); err != nil {
			return err
		}
	}
	e := p.newEvent(answered)
	e.Turn, e.Question, e.Reply, e.Labels, e.Values = len(record.Turns), q, turn.Reply, string(turn.Labels), turn.Values
	e.Stop, e.DecidedBy = record.Stop, record.DecidedBy
	return p.e.store.commit(p.progress, e)
}

// lookUp labels a move of the menu from the norms.
func (r play) lookUp(ctx context.Context, t *games.Turn) (err error) {
	lookup := agents.Lookup{Norms: r.set.Norms}
	if t.Values, err = lookup.Values(ctx, r.g.Candidates, t.Question); err == nil && t.Values == nil {
		t.Labels, err = lookup.Label(ctx, r.g.Candidates, t.Question)
	}
	return err
}

// stepWithModel is games.Step with the model as the answerer. It turns the model's failures into ErrNoAnswer.
func (e *Experiment) stepWithModel(ctx context.Context, record *games.Record, tree []games.Node, players games.Players) error {
	if players.Answerer = e.models.AnswererOf(record); !e.models.Refereed && !record.NoList {
		players.Answerer = verdictOnly{players.Answerer, record.Candidates}
	}
	waiting, cancel := ctx, func() {}
	if e.design.AnswerTimeout > 0 {
		waiting, cancel = context.WithTimeout(ctx, e.design.AnswerTimeout)
	}
	defer cancel()
	sent := time.Now()
	err := games.Step(waiting, record, tree, players)
	switch {
	case llm.IsStop(err):
		return err
	case err != nil && ctx.Err() != nil:
		return ctx.Err() // the person has left, which must not end the experiment
	case err != nil && waiting.Err() != nil:
		err = fmt.Errorf("no reply within %v", e.design.AnswerTimeout)
	case record.Stop == games.Failed:
		err = errors.New(record.Failure)
	}
	if e.watch != nil {
		if unsaved := e.watch.note(sent, err); unsaved != nil {
			return unsaved
		}
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	return nil
}

// verdictOnly is used when the answerer is the referee. It reduces a model's reply
// to what the participant is told, so that the record has what they saw. The
// model's own words are kept as Raw.
type verdictOnly struct {
	model      games.Answerer
	candidates []string
}

func (v verdictOnly) Answer(ctx context.Context, q games.Query) (games.Reply, error) {
	full, err := v.model.Answer(ctx, q)
	if err != nil {
		return full, err
	}
	reply := games.Reply{Text: roles.Say(full.Read()), Verdict: full.Read()}
	// "That's correct" ends a game only if the question was about the target alone.
	named := gametext.NewNames(v.candidates).InText(q.Question.Text)
	if full.Verdict == "" && gametext.Confirms(full.Text) && len(named) == 1 && v.candidates[named[0]] == q.Target {
		reply = games.Reply{Text: "Yes! That's correct."}
	}
	if raw := cmp.Or(full.Raw, full.Text); raw != reply.Text {
		reply.Raw = raw
	}
	return reply, nil
}
