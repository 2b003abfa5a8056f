package experiment

import (
	"context"
	"errors"
	"fmt"
	"time"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// A Status says how far a run's participants have come. It has no recruitment id.
type Status struct {
	history *history
	outage  *outage
	// movedEnds are the games that would have ended at another question with their present ticks.
	movedEnds []string
}

// ReadStatus reads a run, which may be in use.
func ReadStatus(dir string) (s Status, err error) {
	run, err := openPeoplesRun(dir)
	if err != nil {
		return s, err
	}
	if s.history, err = readHistory(dir); err != nil {
		return s, err
	}
	if s.movedEnds, err = movedEnds(run, s.history); err != nil {
		return s, err
	}
	s.outage, err = readOutage(dir)
	return s, err
}

func movedEnds(run *games.Run, h *history) (keys []string, err error) {
	if len(h.people) == 0 || runfile.ReadSettings(run.Manifest.Settings).Oracle != runfile.ByExperimenter {
		return nil, nil
	}
	for r, err := range run.Records() {
		if err != nil {
			return nil, err
		}
		if endMoved(context.Background(), r) {
			keys = append(keys, r.Key().String())
		}
	}
	return keys, nil
}

// Warnings are about the model's failures since its last answer, and about ticks that don't fit the end of their game.
func (s Status) Warnings() (warnings []string) {
	if s.outage != nil {
		warnings = append(warnings, s.outage.String())
	}
	if s.movedEnds != nil {
		warnings = append(warnings, "with the ticks that were changed later, "+text.CountSome(s.movedEnds, "game")+" would have ended at another question. "+
			"Such a game counts as it was played: as a false win if the target is no longer known, and else with the questions that came after it was known")
	}
	return warnings
}

func openPeoplesRun(dir string) (*games.Run, error) {
	run, err := games.OpenRun(dir)
	if err != nil {
		return nil, err
	}
	if !runfile.ReadSettings(run.Manifest.Settings).HasPseudonyms() {
		return nil, fault.Input("nobody played %s in a browser or a terminal; give a folder that serve wrote, or play with a human questioner", dir)
	}
	return run.WithLabels(games.RecordedLabels)
}

func (p *progress) state() string {
	switch {
	case p.closed:
		return "closed"
	case p.playedAll():
		return "finished"
	}
	return "unfinished"
}

// ended counts the scored games that are over.
func (p *progress) ended() (n int) {
	for _, r := range p.rounds[p.practice:] {
		if r.stop != "" {
			n++
		}
	}
	return n
}

// OpenGames counts the scored games that are begun and not over, which every analysis leaves out.
func (s Status) OpenGames() (n int) {
	for _, p := range s.history.people {
		if p.playing() && !p.current().practice {
			n++
		}
	}
	return n
}

// String returns a one-line summary.
func (s Status) String() string {
	states, recorded := map[string]int{}, 0
	for _, p := range s.history.people {
		states[p.state()]++
		recorded += p.ended()
	}
	return fmt.Sprintf("%s (%d finished, %d unfinished, %d closed), %d declined; %s recorded, %d left open",
		text.Count(len(s.history.people), "participant"), states["finished"], states["unfinished"], states["closed"],
		len(s.history.declined), text.Count(recorded, "game"), s.OpenGames())
}

// Sheet has a row for each participant.
func (s Status) Sheet() table.Sheet {
	sheet := table.Sheet{Columns: []string{"participant", "state", "games", "dealt", "joined", "last_seen", "unanswered"}, Notes: []string{s.String()}}
	for _, p := range s.history.people {
		unanswered := 0
		if p.playing() && p.current().waiting != nil {
			unanswered = 1
		}
		sheet.Rows = append(sheet.Rows, []table.Cell{
			table.Text(p.name), table.Text(p.state()), table.Int(p.ended()), table.Int(len(p.rounds) - p.practice),
			table.Text(p.joined.Format(time.RFC3339)), table.Text(p.last.Format(time.RFC3339)), table.Int(unanswered),
		})
	}
	return sheet
}

// CloseSessions ends the session of everyone who has games left, and returns
// how many it ended. A game that was begun is recorded as given up.
func CloseSessions(dir string) (sessions int, err error) {
	run, err := openPeoplesRun(dir)
	if err != nil {
		return 0, err
	}
	if h, err := readHistory(dir); err != nil || len(h.people) == 0 {
		return 0, err
	}
	scored, err := run.Games()
	if err != nil {
		return 0, err
	}
	m := run.Manifest
	m.Name = "" // keep the stored name; this one may be the folder's
	s, err := openStore(dir, m, scored, func(*progress) error { return nil })
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	for _, p := range s.people {
		if p.closed || p.playedAll() {
			continue
		}
		if err := s.commit(p, event{Kind: closed, Participant: p.name}); err != nil {
			return sessions, err
		}
		sessions++
	}
	return sessions, nil
}
