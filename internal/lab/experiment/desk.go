package experiment

import (
	"context"
	"slices"

	"twentyq/agents"
	"twentyq/games"
	"twentyq/internal/gametext"
)

// A Desk is what the experimenter sees. It has ids and targets, so no participant may get it.
type Desk struct {
	// Version changes with every step of anyone.
	Version int `json:"version"`
	// Seated is the pseudonym of the participant whom the participant's screen shows.
	Seated string   `json:"seated"`
	People []Person `json:"people"`
	Items  []Item   `json:"items"`
	// Session is nil if no participant was asked for, and none is seated.
	Session *Session `json:"session,omitempty"`
}

// A Person is a row of the list of participants.
type Person struct {
	Name string `json:"name"`
	ID   string `json:"id"`
	// Ended and Dealt count scored games, and Unticked their questions that have no labels.
	Ended    int `json:"ended"`
	Dealt    int `json:"dealt"`
	Unticked int `json:"unticked"`
	// Midway is set while there are games left to play.
	Midway bool `json:"midway"`
}

// A Session is one participant's games so far.
type Session struct {
	Person
	Stage   Stage             `json:"stage"`
	Columns map[string]string `json:"columns"`
	// Steps is for Undo, and CanUndo says whether there is an entry to take back.
	Steps   int  `json:"steps"`
	CanUndo bool `json:"canUndo"`
	// Games has one for each round that was begun.
	Games []DeskGame `json:"games"`
	// Questions are offered in the current game: earlier ones, most frequent first, and then the norms' features.
	Questions []Suggestion `json:"questions"`
}

// A DeskGame is a board with its secret.
type DeskGame struct {
	*Board
	// Cell is the game's cell of a factorial design.
	Cell string `json:"cell,omitempty"`
	// Target has the target's names, or those of its members. TargetCards has their cards.
	Target      []string `json:"target"`
	TargetCards []int    `json:"targetCards"`
	// Fixed says of each turn whether it takes no ticks. Ticks has each turn's, as in [Entry].
	Fixed       []bool     `json:"fixed"`
	Ticks       [][]string `json:"ticks"`
	ManyAnswers bool       `json:"manyAnswers,omitempty"`
	// WaitingGuess is set if the question that waits is a guess.
	WaitingGuess bool `json:"waitingGuess,omitempty"`
	// EndMoved is set if the ticks no longer make the target known at the game's last question.
	EndMoved bool `json:"endMoved,omitempty"`
}

// A Suggestion is a question that the experimenter can pick.
type Suggestion struct {
	Text string `json:"text"`
	// Listed is set for a question of the menu, which the norms label. Answers are its values, if it has many.
	Listed  bool     `json:"listed,omitempty"`
	Answers []string `json:"answers,omitempty"`
	// Expected is a listed question's answer for the target, or "".
	Expected string `json:"expected,omitempty"`
	// Ticks are the norms' for a listed question, unless it names its cards. An earlier question
	// has those that it got before, if all of these cards have one.
	Ticks []string `json:"ticks,omitempty"`
}

// maxEarlier is how many earlier questions are offered.
const maxEarlier = 500

// Version returns that of the desk.
func (e *Experiment) Version() int {
	e.store.mu.RLock()
	defer e.store.mu.RUnlock()
	return e.store.events
}

// Desk returns the experimenter's view of the participant with this pseudonym, or else of the seated one.
func (e *Experiment) Desk(ctx context.Context, name string) Desk {
	e.joining.Lock()
	defer e.joining.Unlock()
	e.store.mu.RLock()
	defer e.store.mu.RUnlock()
	desk := Desk{Version: e.store.events, Seated: e.store.seated, Items: e.design.items()}
	if e.byName[name] == nil {
		name = desk.Seated
	}
	for _, progress := range e.store.people {
		p := e.byName[progress.name]
		if desk.People = append(desk.People, p.person()); p.name == name {
			desk.Session = p.session(ctx)
		}
	}
	return desk
}

func (p *Participant) person() Person {
	person := Person{Name: p.name, ID: p.id, Ended: p.ended(), Dealt: len(p.rounds) - p.practice, Midway: !p.closed && !p.playedAll()}
	for i := p.practice; i < p.begun; i++ {
		if r := p.at(i); len(r.ticked()) > 0 {
			person.Unticked += r.unticked()
		}
	}
	return person
}

func (r *round) unticked() (n int) {
	for _, t := range r.turns {
		if !t.Labelled() && !labelsItself(t.Question) {
			n++
		}
	}
	return n
}

func (p *Participant) session(ctx context.Context) *Session {
	s := &Session{Person: p.person(), Stage: p.stage(), Columns: p.columns, Steps: p.steps, CanUndo: p.lastEntry() != ""}
	for i := range p.begun {
		s.Games = append(s.Games, p.at(i).deskGame(ctx))
	}
	if p.playing() {
		s.Questions = slices.Concat(p.e.earlierQuestions(p.now()), p.now().listedQuestions(ctx))
	}
	return s
}

func (r play) deskGame(ctx context.Context) DeskGame {
	cards := r.ticked()
	game := DeskGame{
		Board: r.board(), Cell: r.cell, ManyAnswers: r.d.Kind().ManyAnswers, EndMoved: endMoved(ctx, r.record(r.index, r.g)),
		WaitingGuess: r.waiting != nil && r.waiting.Kind == games.KindGuess,
	}
	if r.d.NoList {
		game.Cards = cardsOf(cards, nil)
	}
	for _, t := range r.turns {
		game.Fixed, game.Ticks = append(game.Fixed, labelsItself(t.Question)), append(game.Ticks, nil)
		if t.Labelled() {
			game.Ticks[len(game.Ticks)-1] = inOrder(ticksOf(t, r.g.Candidates), cards)
		}
	}
	members := r.g.Category
	if !game.OfCategory {
		members = []string{r.g.Target}
	}
	if r.d.Single {
		return game
	}
	for _, member := range members {
		name := gametext.Readable(member)
		if i := slices.Index(cards, member); i >= 0 {
			name, game.TargetCards = game.Cards[i].Name, append(game.TargetCards, i)
		}
		game.Target = append(game.Target, name)
	}
	game.Target = append(game.Target, r.g.Aliases...)
	return game
}

func inOrder(ticks map[string]string, cards []string) (ordered []string) {
	for _, c := range cards {
		ordered = append(ordered, ticks[c])
	}
	return ordered
}

// earlierQuestions returns the free questions of all games so far. Those of practice are only for practice.
func (e *Experiment) earlierQuestions(now play) []Suggestion {
	type earlier struct {
		text  string
		times int
		ticks map[string]string
	}
	var all []*earlier
	byWords := map[string]*earlier{}
	for _, p := range e.byName {
		for i := range p.begun {
			r := p.at(i)
			for _, t := range r.turns {
				if t.Question.Kind != "" || r.round.practice != now.round.practice {
					continue
				}
				words := gametext.Words(t.Question.Text)
				if byWords[words] == nil {
					byWords[words] = &earlier{text: t.Question.Text, ticks: map[string]string{}}
					all = append(all, byWords[words])
				}
				q := byWords[words]
				q.times, q.text = q.times+1, min(q.text, t.Question.Text)
				for c, tick := range ticksOf(t, r.g.Candidates) {
					if before, seen := q.ticks[c]; seen && before != tick {
						tick = "" // ticks that disagree suggest nothing
					}
					q.ticks[c] = tick
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b *earlier) int {
		if a.times != b.times {
			return b.times - a.times
		}
		return alphabetical(games.Question{Text: a.text}, games.Question{Text: b.text})
	})
	var list []Suggestion
	for _, q := range all[:min(len(all), maxEarlier)] {
		s := Suggestion{Text: q.text}
		if ticks := inOrder(q.ticks, now.ticked()); !slices.Contains(ticks, "") {
			s.Ticks = ticks
		}
		list = append(list, s)
	}
	return list
}

func (r play) listedQuestions(ctx context.Context) (list []Suggestion) {
	m := r.menu()
	for i, q := range m.Questions {
		s := Suggestion{Text: q.Text, Listed: true}
		if q.Among == nil {
			turn := games.Turn{Question: q}
			_ = r.lookUp(ctx, &turn) // a menu's questions never fail
			s.Answers, s.Ticks = m.Answers[i], inOrder(ticksOf(turn, r.g.Candidates), r.ticked())
		}
		if !r.d.Single {
			reply, _ := agents.Lookup{Norms: r.set.Norms}.Answer(ctx, games.Query{Target: r.g.Target, Category: r.g.Category, Question: q}) // as above
			if s.Expected = string(reply.Verdict); reply.Verdict == games.Stated {
				s.Expected = reply.Value
			}
		}
		list = append(list, s)
	}
	return list
}
