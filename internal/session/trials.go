package session

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/search/priors"
	"twentyq/internal/setting"
	"twentyq/internal/text"
)

// A start is a game as it stands before the first new turn.
type start struct {
	// first is copied for each repeat, and never changed.
	first *games.Record
	tree  []games.Node
	// recorded is the whole game of the source, or nil.
	recorded *games.Record
}

// over reports whether a game of the source had ended by then.
func (s start) over() bool { return s.first.Stop != "" }

// targetKnown reports whether the kept turns end a game without guesses, although its player asked on.
func (s start) targetKnown() bool {
	if !s.first.StopKnown || s.first.Single && s.first.Position == 0 {
		return false
	}
	// A step finds that out before it turns to the questioner, who has nothing to ask here.
	r := trial{start: &s}.begin()
	r.Single, r.Position = false, 0
	return games.Step(context.Background(), r, nil, games.Players{Questioner: recordedQuestions(nil)}) == nil && r.Stop == games.Known
}

// makeStarts makes the starts of the job's games, or of its source's.
func (s *Session) makeStarts() (err error) {
	j := s.job
	rules := &games.Rules{Norms: j.Norms, StopKnown: j.Stop == runfile.StopKnown, Single: j.single(), FreeQuestions: !s.labelledByNorms()}
	rules.NoList = j.List == runfile.ListHidden
	if j.Source != nil {
		return s.makeStartsFromSource(rules)
	}
	list := j.File.Games
	if j.AllTargets {
		if slices.ContainsFunc(list, func(g games.Game) bool { return priors.Unequal(g.Priors) }) {
			s.env.Warnf("%s: all-targets plays each candidate equally often, so the run's means are not weighted by the games' priors; "+
				"for means under the priors, leave out %s and play games whose targets were drawn by the priors", j.Dir, fault.Setting("all-targets"))
		}
		if list, err = withAllTargets(list, rules); err != nil {
			return err
		}
	}
	s.starts = make([]start, len(list))
	for i, g := range list {
		if g.Target == "" && !j.SingleQuestions {
			return setting.Bad("all-targets", "is needed, since game %s has no target; or ask one question in each game with %s", g.ID, fault.Setting("single-questions"))
		}
		first, err := rules.Start(g, 1)
		if err != nil {
			return err
		}
		first.Turns = nil
		s.starts[i] = start{first: first, tree: g.Tree}
	}
	return nil
}

func (s *Session) makeStartsFromSource(rules *games.Rules) error {
	j := s.job
	s.origin = j.Source.origin(j.recordedTurn(), j.Dir)
	if s.starts = j.Source.starts(j.keptTurns(), j.eachTurn()); len(s.starts) == 0 {
		return fault.Input("the games of %s have no turns, so there is no position to ask at", j.From)
	}
	untilKnown := &games.Rules{Norms: j.Norms, StopKnown: true, Single: rules.Single}
	for _, st := range s.starts {
		if j.List != "" && st.first.NoList != rules.NoList {
			fresh, err := rules.Start(j.Source.gameOf(st.first), 1)
			if err != nil {
				return err
			}
			st.first.NoList, st.first.Aliases, st.first.Theme = fresh.NoList, fresh.Aliases, fresh.Theme
		}
		if st.first.StopKnown && !rules.FreeQuestions && j.Norms != nil && !st.over() {
			// The norms that answer now decide which candidates can't be told apart.
			fresh, err := untilKnown.Start(gameOf(st.first), 1)
			if err != nil {
				return err
			}
			st.first.Alike = fresh.Alike
		}
	}
	if j.eachTurn() {
		return s.dropKnownPositions()
	}
	s.noteOver()
	return nil
}

// dropKnownPositions leaves out the positions that follow the end of a game without guesses. Its
// player asked on, but a new one would have to ask a question that can only be unnecessary.
func (s *Session) dropKnownPositions() error {
	all := len(s.starts)
	if s.starts = slices.DeleteFunc(s.starts, start.targetKnown); len(s.starts) == 0 {
		return fault.Input("the target is known at every position of %s, so there is nothing to ask", s.job.From)
	}
	if known := all - len(s.starts); known > 0 {
		s.env.Notef("%s: left out, because the target is known there: %d of %s.", s.job.Dir, known, text.Count(all, "position"))
	}
	return nil
}

// A trial is one repeat of one start. Repeats and trials are numbered from 1.
type trial struct {
	*start
	repeat, number int
}

func (t trial) key() games.Key {
	key := t.first.Key()
	key.Repeat = t.repeat
	return key
}

// typicalTurns is how many new turns a record has room for at first.
const typicalTurns = 8

// begin returns the record to play on.
func (t trial) begin() *games.Record {
	r := *t.first
	r.Repeat, r.Turns = t.repeat, append(make([]games.Turn, 0, len(r.Turns)+typicalTurns), r.Turns...)
	if t.recorded == nil {
		r.Trial = t.number
	}
	return &r
}

// trials yields the trials of this shard. All games come once before any is
// repeated, so that a run that stops early has covered the games evenly.
// The repeats of a source's games are numbered as [runfile.Origin.SourceRepeat] says.
func (s *Session) trials(yield func(trial) bool) {
	for repeat := range s.job.repeats() {
		for i := range s.starts {
			index, st := repeat*len(s.starts)+i, &s.starts[i]
			if s.job.Shard.Owns(index) && !yield(trial{st, repeat*max(s.origin.FromRepeats, 1) + st.first.Repeat, index + 1}) {
				return
			}
		}
	}
}

// missing yields the trials that the opened run doesn't have.
func (s *Session) missing(yield func(trial) bool) {
	for t := range s.trials {
		if !s.writer.Has(t.key()) && !yield(t) {
			return
		}
	}
}

// withAllTargets gives each space one game for each hypothesis that fits what is given, with
// an id such as "7:fox". Games that differ only in their target are one space.
func withAllTargets(list []games.Game, rules *games.Rules) ([]games.Game, error) {
	var all []games.Game
	seen, aliases := map[string]bool{}, map[[2]string][]string{}
	for _, g := range list {
		if g.Aliases != nil {
			aliases[[2]string{g.Theme, g.Target}] = g.Aliases
		}
	}
	for _, g := range list {
		space := games.Game{Candidates: slices.Sorted(slices.Values(g.Candidates)), Tree: g.Tree, Hypotheses: g.Hypotheses, Given: g.Given, Theme: g.Theme}
		if len(g.Candidates) == 0 {
			space.Target = g.Target
		}
		if g.Priors != nil {
			space.Candidates, space.Priors = g.Candidates, g.Priors
		}
		id := Checksum(space)
		if seen[id] {
			continue
		}
		seen[id] = true
		each, err := rules.Targets(g)
		if err != nil {
			return nil, err
		}
		for _, game := range each {
			if game.ID = g.ID + ":" + game.Target; game.Aliases == nil {
				game.Aliases = aliases[[2]string{g.Theme, game.Target}]
			}
			all = append(all, game)
		}
	}
	return all, nil
}

// Checksum identifies the games' content. It stays the same if their file is saved in another format.
func Checksum(list ...games.Game) string {
	hash := sha256.New()
	// This can't fail: a hash accepts every write, and games that were read contain no NaN.
	_ = json.NewEncoder(hash).Encode(list)
	return hex.EncodeToString(hash.Sum(nil))
}
