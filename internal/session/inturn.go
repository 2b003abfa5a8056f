package session

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
)

// Progress says how far a session's run has come, or its shard of the run.
type Progress struct {
	Name     string
	Recorded int
	// Missing names the games that are not recorded.
	Missing []string

	dir     string
	earlier int
	// usage is that of the whole journal.
	usage []llm.RoleUsage
}

// PlayInTurn locks the folder dir, and plays the sessions one after another under
// one budget. It opens every run first, so that a changed setting is found before
// any game is played, and then calls opened.
//
// A session whose model calls fail gets a warning, and the next one is played.
// So the error is only what stopped all of them, and the progress says what is
// missing. The progress is nil if the error came before playing began.
func PlayInTurn(ctx context.Context, dir string, sessions []*Session, opened func() error) (progress []Progress, err error) {
	for _, s := range sessions {
		if err := s.models.check(); err != nil {
			return nil, err
		}
	}
	lock, err := store.Lock(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	for _, s := range sessions {
		if err := s.move(); err != nil {
			return nil, err
		}
		if err := s.open(); err != nil {
			return nil, err
		}
		defer func() {
			// A run that could not be saved has no progress to report on.
			if failure := s.writer.Close(); failure != nil {
				progress, err = nil, errors.Join(err, failure)
			}
		}()
	}
	if err := opened(); err != nil {
		return nil, err
	}
	err = playUnderOneBudget(ctx, sessions)
	for _, s := range sessions {
		progress = append(progress, s.progress())
	}
	return progress, err
}

func (s *Session) progress() Progress {
	p := Progress{Name: s.job.Name, Recorded: s.writer.Len(), dir: s.job.Dir, earlier: s.earlier}
	if s.models.Client != nil {
		p.usage = s.models.Client.Usage()
	} else if s.models.used() {
		// Its turn never came. The budget has read this journal without an error.
		p.usage, _ = llm.ReadUsage(filepath.Join(s.job.Dir, runfile.Journal), s.models.Models)
	}
	for t := range s.missing {
		p.Missing = append(p.Missing, t.key().String())
	}
	return p
}

// playUnderOneBudget counts what all the other sessions have spent against each session's budget.
// A session also takes its oracle's replies from the others, where they have them.
func playUnderOneBudget(ctx context.Context, sessions []*Session) (err error) {
	spent := make([]llm.Spending, len(sessions))
	for i, s := range sessions {
		if spent[i], err = s.models.spentIn(s.job.Dir); err != nil {
			return err
		}
	}
	shared := llm.NewSharedReplies(roles.Oracle)
	for _, s := range sessions {
		if err := s.share(shared); err != nil {
			return err
		}
	}
	down := outages{}
	for i, s := range sessions {
		s.models.options.Earlier = spentByOthers(spent, i)
		s.env.place = fmt.Sprintf(" of condition %d/%d", i+1, len(sessions))
		err := down.play(ctx, s)
		if _, unfinished := errors.AsType[unfinishedError](err); unfinished || llm.CallsFailed(err) {
			s.env.Warnf("%s: %v", s.job.Name, err)
		} else if err != nil {
			return err
		}
		if spent[i], err = s.models.spentIn(s.job.Dir); err != nil {
			return err
		}
		if err := s.share(shared); err != nil {
			return err
		}
	}
	return nil
}

// spentByOthers adds up what all but the i-th run have spent.
func spentByOthers(spent []llm.Spending, i int) (total llm.Spending) {
	for _, other := range slices.Concat(spent[:i], spent[i+1:]) {
		total = total.Plus(other)
	}
	return total
}

// spentIn returns what a run's journal counts against a budget for these models.
func (p *modelPlayers) spentIn(dir string) (llm.Spending, error) {
	if !p.used() {
		return llm.Spending{}, nil
	}
	return llm.ReadSpending(filepath.Join(dir, runfile.Journal), p.Models)
}

// maxOutages is how many conditions in a row may stop because all calls to a
// model fail, before the other conditions that need it are skipped. One is not
// enough, because that condition's prompt may be the cause.
const maxOutages = 2

// outages counts those conditions for each model.
type outages map[servedModel]int

type servedModel struct{ name, address string }

// play plays a session, unless it needs a model that is down.
func (down outages) play(ctx context.Context, s *Session) error {
	for _, m := range s.models.Models {
		if down[servedModel{m.Name, m.BaseURL}] >= maxOutages && len(s.progress().Missing) > 0 {
			return unfinishedError{fmt.Errorf("skipped, since the calls to %s failed in the last %d conditions that used it", m.Name, maxOutages)}
		}
	}
	// A condition that an earlier command tried doesn't count. Otherwise the
	// same two conditions would block the others every time.
	tried := store.Exists(filepath.Join(s.job.Dir, runfile.Journal))
	before := s.writer.Len()
	err := s.playMissing(ctx)
	if s.writer.Len() > before {
		for _, m := range s.models.Models {
			delete(down, servedModel{m.Name, m.BaseURL})
		}
	}
	if m, found := llm.FailingModel(err); found && !tried {
		down[servedModel{m.Name, m.BaseURL}]++
	}
	return err
}
