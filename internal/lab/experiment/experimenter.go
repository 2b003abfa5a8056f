package experiment

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/llm/roles"
)

// This file and ticks.go have what an experimenter does. desk.go has what they see.

// Enrol adds a participant whose consent was given elsewhere, and seats them. As in Join, the caller creates the key.
func (e *Experiment) Enrol(ctx context.Context, id, key string, answers map[string]string) (*Participant, error) {
	if _, err := e.design.readAnswers(answers); err != nil {
		return nil, err
	}
	p, err := e.Join(id, key)
	if errors.Is(err, ErrTaken) {
		err = errEnrolled
	}
	if err != nil {
		return nil, err
	}
	if err := p.Correct(ctx, answers); err != nil {
		return nil, err
	}
	return p, p.Seat(ctx)
}

// Named returns the participant with this pseudonym, or nil.
func (e *Experiment) Named(name string) *Participant {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return e.byName[name]
}

// Seated returns the participant whom the participant's screen shows, or nil.
func (e *Experiment) Seated() *Participant {
	e.store.mu.RLock()
	name := e.store.seated
	e.store.mu.RUnlock()
	return e.Named(name)
}

// Seat puts this participant's games on the participant's screen.
func (p *Participant) Seat(ctx context.Context) error {
	return p.locked(ctx, func() error {
		if p.e.Seated() == p {
			return nil
		}
		return p.e.store.commit(p.progress, event{Kind: seated, Participant: p.name})
	})
}

// Correct sets the participant's columns, also in the games that are over.
func (p *Participant) Correct(ctx context.Context, answers map[string]string) error {
	return p.locked(ctx, func() error { return p.describe(answers) })
}

// Spoken reports whether the participant asks aloud. That is the same in all cells.
func (p *Participant) Spoken() bool { return p.e.design.AllCells()[0].Mode() == Spoken }

// Mark notes the cards that are crossed out on the participant's screen, for the next spoken question.
func (p *Participant) Mark(ctx context.Context, round int, crossed []int) (View, error) {
	return p.do(ctx, func() error {
		if round == p.begun && p.playing() && !slices.ContainsFunc(crossed, func(i int) bool { return !within(i, p.current().cards) }) {
			p.marks = Move{Round: round, Crossed: crossed}
		}
		return nil
	})
}

// An Entry is a question with the experimenter's answer. A question that the participant
// typed is named by its text. The program answers a guess at a card or a category.
type Entry struct {
	Move
	// Verdict is yes, no, unclear, some, or stated with a Value.
	Verdict games.Verdict `json:"verdict,omitempty"`
	Value   string        `json:"value,omitempty"`
	// IsGuess says, without a list, that the question is a guess, and that Verdict judges it.
	IsGuess bool `json:"isGuess,omitempty"`
	// Ticks has each card's answer: yes, no, a value, or "" if it is unknown. It is nil if the cards are ticked later.
	Ticks []string `json:"ticks,omitempty"`
}

// Enter plays a turn with the experimenter's answer.
func (p *Participant) Enter(ctx context.Context, e Entry) error {
	_, err := p.do(ctx, func() error {
		if !p.isNext(e.Move) {
			return p.checkRepeated(e.Move)
		}
		now := p.now()
		if now.d.Mode() == Free && (now.waiting == nil || now.waiting.Text != e.Text) {
			return errMovedOn
		}
		if e.Crossed = nil; p.marks.Round == p.begun {
			e.Crossed = p.marks.Crossed
		}
		q, err := now.question(e.Move)
		if err != nil {
			return err
		}
		if e.IsGuess && now.d.NoList && q.Kind != games.KindGuess {
			open, _ := gametext.ReadOpenGuess(q.Text)
			q.Kind, q.Feature, q.Guess = games.KindGuess, "", cmp.Or(open.Name, strings.TrimRight(q.Text, "?!. "))
		}
		var entered *enteredAnswer
		if q.Kind != games.KindGuess || now.d.NoList {
			if entered, err = now.readEntry(ctx, q, e); err != nil {
				return err
			}
		}
		return p.step(ctx, q, entered)
	})
	return err
}

// An enteredAnswer is what the experimenter entered for one question. It is the answerer, the judge and the oracle of that turn.
type enteredAnswer struct {
	reply games.Reply
	// turn has only the labels or the values, if there are any yet.
	turn    games.Turn
	isGuess bool
}

func (t *enteredAnswer) Answer(context.Context, games.Query) (games.Reply, error) {
	return t.reply, nil
}

// SameThing says no to a question that was not entered as a guess, since a yes to "Is it an animal?" wins nothing.
func (t *enteredAnswer) SameThing(context.Context, games.Query, string) (games.Verdict, error) {
	if t.isGuess {
		return t.reply.Verdict, nil
	}
	return games.No, nil
}

func (t *enteredAnswer) Label(context.Context, []string, games.Question) (games.Labels, error) {
	return t.turn.Labels, nil
}

func (t *enteredAnswer) Values(context.Context, []string, games.Question) ([]string, error) {
	return t.turn.Values, nil
}

// readEntry checks an entry against the kind of game, and returns its answer and its labels.
func (r play) readEntry(ctx context.Context, q games.Question, e Entry) (*enteredAnswer, error) {
	t := &enteredAnswer{isGuess: q.Kind == games.KindGuess, turn: games.Turn{Question: q}}
	value := strings.ToLower(oneLine(e.Value))
	switch v := e.Verdict; {
	case r.d.Single:
	case v == games.Yes, v == games.No, v == games.Unclear, v == games.Some && hasCategories(r.g):
		t.reply = games.Reply{Text: roles.Say(v), Verdict: v}
	case v == games.Stated && r.d.Kind().ManyAnswers && !t.isGuess && value != "" && utf8.RuneCountInString(value) <= maxValue:
		t.reply = games.Reply{Text: value, Verdict: v, Value: value}
	default:
		return nil, errNoSuchMove
	}
	var err error
	switch t.turn.Reply = t.reply; {
	case t.isGuess:
	case e.Ticks != nil && !labelsItself(q):
		err = r.setTicks(&t.turn, e.Ticks)
	case q.Kind == games.KindFeature:
		if err = r.lookUp(ctx, &t.turn); t.reply.Verdict == games.Stated && t.turn.Labels != "" {
			return nil, errOtherAnswers
		}
	}
	switch yesOrNo := t.reply.Verdict == games.Yes || t.reply.Verdict == games.No; {
	case err != nil:
		return nil, err
	case yesOrNo && len(t.turn.Values) > 0 && !slices.Contains(t.turn.Values, string(t.reply.Verdict)):
		return nil, errOtherAnswers
	case r.d.StopKnown && !r.d.Single && !t.turn.Labelled():
		return nil, errNeedsTicks
	}
	return t, nil
}

// Undo takes back the last entry. Steps is the session's, so that repeating the request takes back no more.
func (p *Participant) Undo(ctx context.Context, steps int) error {
	return p.locked(ctx, func() error {
		if steps != p.steps || p.lastEntry() == "" {
			return nil
		}
		e := p.newEvent(undone)
		if e.Undoes = p.lastEntry(); e.Undoes == answered {
			e.Turn = len(p.current().turns)
		}
		p.marks = Move{}
		return p.e.store.commit(p.progress, e)
	})
}
