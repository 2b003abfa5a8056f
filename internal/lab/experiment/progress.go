package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"twentyq/games"
)

// A round is one of the games dealt to a participant.
type round struct {
	game string
	// cell is "" in a design without cells.
	cell      string
	practice  bool
	cards     []string
	opening   opening
	turns     []games.Turn
	stop      games.Stop
	decidedBy games.Decider
	// revised is set if the run may have an outdated record of the round.
	revised bool
	// waiting is a question that has no answer yet, and replaced counts
	// those that were dropped for another.
	waiting  *games.Question
	replaced int
	// waited has, for each turn, its question as it waited for the answer, or nil if it didn't wait.
	waited []*games.Question
}

// progress is how far one participant has come.
type progress struct {
	name         string
	rounds       []round
	practice     int // the number of practice rounds, which come first
	begun        int
	finished     bool
	closed       bool
	joined, last time.Time
	// columns are the answers to the questionnaire, once described is set.
	columns   map[string]string
	described bool
	// steps counts the events of play, undoing included.
	steps int
}

// current returns the round that was begun last, or nil.
func (p *progress) current() *round {
	if p.begun == 0 {
		return nil
	}
	return &p.rounds[p.begun-1]
}

func (p *progress) playing() bool { return p.begun > 0 && p.current().stop == "" }

func (p *progress) playedAll() bool { return p.begun == len(p.rounds) && !p.playing() }

// newEvent returns an event for the current round.
func (p *progress) newEvent(kind eventKind) event { return p.eventOf(kind, p.begun-1) }

// eventOf returns an event for the round with this index.
func (p *progress) eventOf(kind eventKind, i int) event {
	return event{Kind: kind, Participant: p.name, Round: i + 1, Game: p.rounds[i].game, Practice: p.rounds[i].practice}
}

func newProgress(e event) *progress {
	p := &progress{name: e.Participant, practice: len(e.PracticeGames), joined: e.Time, last: e.Time}
	cells := e.Cells
	if cells == nil {
		cells = make([]string, len(e.Games))
	}
	for _, id := range e.PracticeGames {
		p.rounds = append(p.rounds, round{game: id, cell: cells[0], practice: true})
	}
	for i, id := range e.Games {
		p.rounds = append(p.rounds, round{game: id, cell: cells[i]})
	}
	return p
}

var errOutOfOrder = errors.New("it doesn't follow from the lines before it")

// apply is the only way in which progress changes, live or from the log.
func (p *progress) apply(e event) error {
	r := p.current()
	isOf := func(round int) bool { return e.Round == round && e.Game == p.rounds[round-1].game }
	inRound := p.playing() && isOf(p.begun)
	nextTurn := inRound && e.Turn == len(r.turns)+1
	switch {
	case e.Kind == described:
		p.columns, p.described = e.Columns, true
		for i := range p.begun {
			p.rounds[i].revised = true
		}
		return nil
	case e.Kind == ticked && e.Round > 0 && e.Round <= p.begun && isOf(e.Round) && within(e.Turn-1, p.rounds[e.Round-1].turns):
		r := &p.rounds[e.Round-1]
		r.turns[e.Turn-1].Labels, r.turns[e.Turn-1].Values, r.revised = games.Labels(e.Labels), e.Values, true
		return nil
	case e.Kind == undone && e.Undoes != "" && e.Undoes == p.lastEntry() && isOf(p.begun):
		p.undo()
	case p.closed || p.finished:
		return errOutOfOrder
	case e.Kind == began && !p.playing() && !p.playedAll() && isOf(p.begun+1) && (len(e.Cards) == 0) == e.NoList:
		p.begun++
		p.current().cards, p.current().opening = e.Cards, e.opening
	case e.Kind == asked && nextTurn && (r.opening.NoList || e.Question.Kind != games.KindGuess && e.Question.Guess == ""):
		if r.waiting != nil {
			r.replaced++
		}
		r.waiting = &e.Question
	case e.Kind == answered && nextTurn:
		turn := games.Turn{Question: e.Question, Reply: e.Reply, Labels: games.Labels(e.Labels), Values: e.Values}
		if r.waiting != nil && r.waiting.Text != e.Question.Text {
			r.waiting = nil
		}
		r.turns, r.waited = append(r.turns, turn), append(r.waited, r.waiting)
		r.stop, r.decidedBy, r.waiting = e.Stop, e.DecidedBy, nil
	case e.Kind == gaveUp && inRound:
		r.stop, r.waiting = games.GaveUp, nil
	case e.Kind == finished && p.playedAll():
		p.finished = true
	case e.Kind == closed:
		p.closed = true
		if p.playing() {
			r.stop, r.waiting = games.GaveUp, nil
		}
		return nil // the researcher did this, so p.last does not change
	default:
		return errOutOfOrder
	}
	p.last, p.steps = e.Time, p.steps+1
	return nil
}

// lastEntry returns the kind of the event that an undo takes back, or "" if there is none.
func (p *progress) lastEntry() eventKind {
	switch r := p.current(); {
	case p.closed || r == nil:
		return ""
	case p.finished:
		return finished
	case r.waiting != nil:
		return asked
	case r.stop == games.GaveUp:
		return gaveUp
	case len(r.turns) > 0:
		return answered
	}
	return began
}

func (p *progress) undo() {
	switch r := p.current(); p.lastEntry() {
	case finished:
		p.finished = false
	case asked:
		r.waiting = nil
	case gaveUp:
		r.stop, r.revised = "", true
	case answered:
		// A typed question waits again, as it was before the experimenter may have called it a guess.
		last := len(r.turns) - 1
		r.waiting, r.turns, r.waited = r.waited[last], r.turns[:last], r.waited[:last]
		r.stop, r.decidedBy, r.revised = "", "", true
	default:
		p.begun--
	}
}

// checkGames checks either the practice rounds or the scored rounds against the known games.
func (p *progress) checkGames(practice bool, known map[string]games.Game) error {
	sorted := func(names []string) []string { return slices.Sorted(slices.Values(names)) }
	dealt := map[string]bool{}
	for i, r := range p.rounds {
		switch g, ok := known[r.game]; {
		case r.practice != practice:
			continue
		case !ok:
			return fmt.Errorf("%s is dealt the game %q, which the run doesn't have", p.name, r.game)
		case dealt[r.game]:
			return fmt.Errorf("%s is dealt the game %q twice", p.name, r.game)
		case i < p.begun && !r.opening.NoList && !slices.Equal(sorted(r.cards), sorted(g.Candidates)):
			return fmt.Errorf("%s is shown cards that differ from those of the game %q", p.name, r.game)
		case i < p.begun:
			// Check the turns now. An invalid one would stop the server when its game ends.
			record := p.record(i, g)
			record.Stop = cmp.Or(record.Stop, games.GaveUp)
			if err := record.Validate(); err != nil {
				return fmt.Errorf("game %s: %w", record.Key(), err)
			}
		}
		dealt[r.game] = true
	}
	return nil
}
