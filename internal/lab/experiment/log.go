package experiment

import (
	"fmt"
	"path/filepath"
	"time"

	"twentyq/games"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
)

type eventKind string

const (
	declined eventKind = "declined"
	joined   eventKind = "joined"
	began    eventKind = "began"
	// asked is logged only for a question that has to wait for a model or an experimenter.
	asked    eventKind = "asked"
	answered eventKind = "answered"
	gaveUp   eventKind = "gave_up"
	finished eventKind = "finished"
	closed   eventKind = "closed"
	// described has the answers to the questionnaire.
	described eventKind = "described"
	// The rest are an experimenter's.
	seated eventKind = "seated"
	ticked eventKind = "ticked"
	undone eventKind = "undone"
)

// An event is a line of the log.
type event struct {
	Kind        eventKind `json:"event"`
	Time        time.Time `json:"time"`
	Participant string    `json:"participant,omitempty"`
	// Browser is a hash of the key, so that someone who declines twice is counted once.
	Browser string `json:"browser,omitempty"`
	// PracticeGames and Games are the games dealt to a participant, in order.
	PracticeGames []string `json:"practice_games,omitempty"`
	Games         []string `json:"games,omitempty"`
	// Cells has the cell of each of Games, in a factorial design.
	Cells   []string          `json:"cells,omitempty"`
	Consent string            `json:"consent,omitempty"`
	Columns map[string]string `json:"columns,omitempty"`
	// Round is a game's place in that order, from 1, practice included.
	Round    int    `json:"round,omitempty"`
	Game     string `json:"game,omitempty"`
	Practice bool   `json:"practice,omitempty"`
	// Cards are the candidates in the order in which they are shown.
	Cards []string `json:"cards,omitempty"`
	opening
	Turn      int            `json:"turn,omitempty"`
	Question  games.Question `json:"q,omitzero"`
	Reply     games.Reply    `json:"a,omitzero"`
	Labels    string         `json:"labels,omitempty"` // not games.Labels, which would expand a damaged "-99999"
	Values    []string       `json:"values,omitempty"`
	Stop      games.Stop     `json:"stop,omitempty"`
	DecidedBy games.Decider  `json:"decided_by,omitempty"`
	// Undoes is the kind of the event that is taken back.
	Undoes eventKind `json:"undoes,omitempty"`
}

// An opening is what the design and the norms said about a game when it began, as in
// games.Record. With it, the log gives a game's whole record without either.
type opening struct {
	Given     []games.Fact `json:"given,omitempty"`
	RuledOut  []string     `json:"ruled_out,omitempty"`
	Alike     []string     `json:"alike,omitempty"`
	StopKnown bool         `json:"stop_known,omitempty"`
	Single    bool         `json:"single,omitempty"`
	NoList    bool         `json:"no_list,omitempty"`
	// Levels are those of the game's cell, by factor.
	Levels map[string]string `json:"levels,omitempty"`
}

// A history is the state after all the events of a log.
type history struct {
	people   []*progress
	byName   map[string]*progress
	declined map[string]bool
	// seated is the participant whom an experimenter seated last, and events counts all events.
	seated string
	events int
}

func readHistory(dir string) (*history, error) {
	h := &history{byName: map[string]*progress{}, declined: map[string]bool{}}
	err := store.ReadLog(filepath.Join(dir, runfile.Turns), store.RestoreFile, func(e *event, _ store.Line) error { return h.apply(*e) })
	return h, err
}

func (h *history) apply(e event) error {
	p := h.byName[e.Participant]
	switch h.events++; {
	case e.Kind == declined:
		h.declined[e.Browser] = true
	case e.Kind == joined && e.Participant == runfile.Pseudonym(len(h.people)+1) && len(e.Games) > 0 && (e.Cells == nil || len(e.Cells) == len(e.Games)):
		p = newProgress(e)
		h.people, h.byName[p.name] = append(h.people, p), p
		delete(h.declined, e.Browser)
	case e.Kind == joined:
		return errOutOfOrder
	case p == nil:
		return fmt.Errorf("the participant %q has not joined", e.Participant)
	case e.Kind == seated:
		h.seated = p.name
	default:
		return p.apply(e)
	}
	return nil
}

// appendSynced returns once value is a line of the log, on disk.
func appendSynced[T any](log *store.Log, value T) error {
	line, err := store.MarshalLine(value)
	if err != nil {
		return err
	}
	if _, err := log.Append(line); err != nil {
		return err
	}
	return log.Sync()
}
