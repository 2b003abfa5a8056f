package experiment

import (
	"cmp"
	"crypto/rand"
	"time"

	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/text"
)

func (e *Experiment) loadIDs(path string) error {
	log, ids, err := openIDs(path)
	if err != nil {
		return err
	}
	e.ids = log
	// An id is written first, so a crash can leave at most one id without games.
	if people := len(e.store.people); len(ids) < people || len(ids) > people+1 {
		return fault.Input("%s has %s, and the run has %s; put the run's own file back, since participants can't return without it",
			path, text.Count(len(ids), "id"), text.Count(people, "participant"))
	}
	for _, id := range ids {
		if _, err := e.register(id); err != nil {
			return err
		}
	}
	return nil
}

// register deals games to a participant who has none yet, and indexes the
// participant by id and by key.
func (e *Experiment) register(id runfile.Identity) (*Participant, error) {
	d := &e.design
	if e.store.byName[id.Participant] == nil {
		join := e.deal(id.Participant)
		if e.store.declined[digest(id.Key)] {
			join.Browser = digest(id.Key)
		}
		if d.Experimenter {
			join.Consent = runfile.ConsentElsewhere
		}
		if err := e.store.write(join); err != nil {
			return nil, err
		}
	}
	p := &Participant{e: e, id: id.ID, progress: e.store.byName[id.Participant], code: cmp.Or(d.Code, id.Code), busy: make(chan struct{}, 1)}
	e.byID[foldID(id.ID)] = p
	e.mu.Lock()
	defer e.mu.Unlock()
	e.byKey[digest(id.Key)], e.byName[p.name] = p, p
	return p, nil
}

// deal returns the event that gives a new participant their games. They practise in their first cell.
func (e *Experiment) deal(participant string) event {
	d, first := &e.design, e.cells[""]
	join := event{Kind: joined, Participant: participant, Games: e.dealer.ids}
	switch {
	case d.Cells != nil:
		e.store.mu.RLock()
		b := newBalancer(d, e.store.people, time.Now())
		e.store.mu.RUnlock()
		join.Games, join.Cells = b.deal(participant)
		first = e.cells[join.Cells[0]]
	case !d.InOrder:
		join.Games = e.dealer.deal(d.GamesEach(), d.Seed, participant)
	}
	for _, g := range first.Practice.Games {
		join.PracticeGames = append(join.PracticeGames, g.ID)
	}
	return join
}

// Find returns the participant who joined with this key, or nil.
func (e *Experiment) Find(key string) *Participant {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return e.byKey[digest(key)]
}

// Join adds someone who has consented. The caller creates the key, so it can
// repeat a join whose response was lost. An id can join only once.
func (e *Experiment) Join(id, key string) (*Participant, error) {
	e.joining.Lock()
	defer e.joining.Unlock()
	if p := e.Find(key); p != nil {
		return p, nil
	}
	return e.addParticipant(id, key)
}

// JoinLocally is Join for someone at the researcher's own machine, who needs no key.
func (e *Experiment) JoinLocally(id string) (*Participant, error) {
	e.joining.Lock()
	defer e.joining.Unlock()
	if p := e.byID[foldID(id)]; p != nil {
		return p, nil
	}
	return e.addParticipant(id, rand.Text())
}

// CanJoin returns nil if an id is valid and new, and the study has room. It is asked before consent.
func (e *Experiment) CanJoin(id string) error {
	e.joining.Lock()
	defer e.joining.Unlock()
	return e.canJoin(id)
}

func (e *Experiment) canJoin(id string) error {
	switch limit := e.design.MaxParticipants; {
	case !ValidID(id):
		return ErrBadID
	case e.byID[foldID(id)] != nil:
		return ErrTaken
	case limit > 0 && len(e.store.people) >= limit:
		return ErrFull
	}
	return nil
}

func (e *Experiment) addParticipant(id, key string) (*Participant, error) {
	if err := e.canJoin(id); err != nil {
		return nil, err
	}
	who := runfile.Identity{Participant: runfile.Pseudonym(len(e.store.people) + 1), ID: id, Key: key, Code: rand.Text()[:8]}
	if err := appendSynced(e.ids, who); err != nil {
		return nil, err
	}
	return e.register(who)
}

// maxDeclined limits what people who never take part can add to the log.
const maxDeclined = 100_000

// Decline counts someone who refused consent, once, and keeps no id.
func (e *Experiment) Decline(key string) error {
	e.joining.Lock()
	defer e.joining.Unlock()
	refusal := event{Kind: declined, Browser: digest(key)}
	if e.Find(key) != nil || e.store.declined[refusal.Browser] || len(e.store.declined) >= maxDeclined {
		return nil
	}
	return e.store.write(refusal)
}
