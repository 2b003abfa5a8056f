package session

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
	"twentyq/internal/text"
	"twentyq/norms"
)

// A Source is a run whose games are taken up again. It is read once and kept in
// memory, so that its checksum is that of the games that are played on.
type Source struct {
	run      *games.Run
	settings runfile.Settings
	// records are sorted by key, so that all shards divide them in the same way.
	records []*games.Record
	// file has the run's games, and byID finds them.
	file *games.File
	byID map[string]*games.Game
	// repeats is the highest repeat among the records.
	repeats  int
	checksum string
}

// ReadSource reads the run in dir with the named set of labels; "" is its default set.
func (e Env) ReadSource(dir, labels string) (*Source, error) {
	run, err := games.OpenRun(dir)
	if err == nil && labels != "" {
		run, err = run.WithLabels(labels)
	}
	if err != nil {
		return nil, err
	}
	s := &Source{run: run, settings: runfile.ReadSettings(run.Manifest.Settings)}
	if s.settings.Turn == runfile.EachTurn {
		return nil, fault.Input("%s has single questions at the positions of the run %q, and no games to take up; give that run to %s",
			dir, s.settings.From, fault.Setting("from"))
	}
	for r, err := range run.Records() {
		if err != nil {
			return nil, err
		}
		s.records, s.repeats = append(s.records, r), max(s.repeats, r.Repeat, 1)
	}
	if len(s.records) == 0 {
		return nil, fault.Input("%s has no games to take up; finish that run first", dir)
	}
	if planned := s.settings.Shard.Count(run.Manifest.Planned); len(s.records) < planned {
		e.Warnf("%s has only %d of its %d games; once it has more, a run that was begun from it can't be resumed", dir, len(s.records), planned)
	}
	slices.SortFunc(s.records, func(a, b *games.Record) int {
		return cmp.Or(cmp.Compare(a.Repeat, b.Repeat), strings.Compare(a.Participant, b.Participant), strings.Compare(a.Game, b.Game))
	})
	hash := sha256.New()
	for _, r := range s.records {
		if err := json.NewEncoder(hash).Encode(r); err != nil {
			return nil, err
		}
	}
	s.checksum = hex.EncodeToString(hash.Sum(nil))
	return s, s.readGames()
}

// readGames reads the games with their trees. For a run that was imported without
// them, it makes one for each set and target.
func (s *Source) readGames() error {
	list, err := s.run.Games()
	if err != nil {
		return err
	}
	if len(list) == 0 {
		seen := map[[3]string]bool{}
		for _, r := range s.records {
			if key := [3]string{r.Game, r.Set(), r.Target}; !seen[key] {
				seen[key] = true
				list = append(list, gameOf(r))
			}
		}
	}
	s.file, s.byID = &games.File{Norms: s.run.Manifest.Norms, Games: list}, map[string]*games.Game{}
	for i := range list {
		s.byID[list[i].ID] = &list[i]
	}
	return nil
}

func gameOf(r *games.Record) games.Game {
	return games.Game{
		ID: r.Game, Candidates: r.Candidates, Target: r.Target, Priors: r.Priors, Category: r.Category, Hypotheses: r.Hypotheses, Given: r.Given,
		Aliases: r.Aliases, Theme: r.Theme,
	}
}

// stored returns the run's game of a record, or nil.
func (s *Source) stored(r *games.Record) *games.Game {
	// After all-targets, an id ends in the target.
	return cmp.Or(s.byID[r.Game], s.byID[strings.TrimSuffix(r.Game, ":"+r.Target)])
}

// gameOf also has the theme and the aliases, which a record with a list doesn't keep.
func (s *Source) gameOf(r *games.Record) games.Game {
	g := gameOf(r)
	if stored := s.stored(r); stored != nil && !r.NoList {
		if g.Theme = stored.Theme; stored.Target == r.Target {
			g.Aliases = stored.Aliases
		}
	}
	return g
}

// tree returns the tree of a record's game, or nil.
func (s *Source) tree(r *games.Record) []games.Node {
	g := s.stored(r)
	if g == nil || g.Tree == nil || g.Start(1).Set() != r.Set() {
		return nil
	}
	return g.Tree
}

// Seed returns the seed with which the games were played, or false if they were imported.
func (s *Source) Seed() (uint64, bool) { return s.run.Manifest.Seed, s.settings.Source == "" }

// HasNorms reports whether the run names norms.
func (s *Source) HasNorms() bool { return s.file.Norms != nil }

// NormsOfSource opens the chosen norms. Without a choice it returns those that the
// run has stored, else those that it names, else nil.
func (e Env) NormsOfSource(s *Source, c NormsChoice) (*norms.Norms, error) {
	if c.IsEmpty() {
		if n, err := s.run.Norms(); n != nil || err != nil {
			return n, err
		}
	}
	return e.NormsOfGames(s.file, s.run.Dir, c)
}

// origin describes the source for the run in dir.
func (s *Source) origin(turn, dir string) runfile.Origin {
	o := runfile.Origin{
		From: s.run.Manifest.Name, Turn: turn, FromRepeats: s.repeats,
		FromPseudonyms: s.settings.HasPseudonyms() || s.settings.FromPseudonyms, FromOracle: cmp.Or(s.settings.OracleModel.Name, s.settings.FromOracle),
	}
	// A source that was only moved or renamed is still the same.
	if m, err := readManifest(dir); err == nil && m.Inputs[runfile.FromInput] == s.checksum {
		o.From = cmp.Or(runfile.ReadSettings(m.Settings).From, o.From)
	}
	return o
}

// checkOutside refuses a folder that is the source's, or lies within it.
func (s *Source) checkOutside(dir string) error {
	path, err := filepath.Abs(dir)
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		if store.SameFile(path, s.run.Dir) {
			return fault.Input("the new run would be written into %s, which is only read; choose a folder outside it", s.run.Dir)
		}
	}
	return err
}

// withRulesOfSource returns the job with the source's rules for those that it doesn't give.
func (j Job) withRulesOfSource(env Env) (Job, error) {
	s := j.Source
	j.File = s.file
	// People's games may have had both rules in one run. Each record keeps its own.
	for _, r := range s.records {
		if stop := stopRule(r); j.Stop != "" && j.Stop != stop {
			return j, fault.Input("games of %s were played with %s, and keep that rule; leave out %s", s.run.Dir, fault.Setting("stop "+stop), fault.Setting("stop"))
		}
	}
	if !slices.ContainsFunc(s.records, func(r *games.Record) bool { return !r.StopKnown }) {
		j.Stop = runfile.StopKnown
	}
	j.SingleQuestions = !slices.ContainsFunc(s.records, func(r *games.Record) bool { return !r.Single })
	if kept := j.keptTurns(); j.SingleQuestions && kept > 0 {
		return j, fault.Input("%s has single questions, so there are no turns to keep; give %s to ask again in the same contexts", s.run.Dir, fault.Setting("turn 0"))
	}
	if limit := int(s.settings.MaxTurns.Value); j.MaxTurns == nil && limit > 0 {
		j.MaxTurns = &limit
	}
	if s.settings.Source == "" && j.AnswererCommand == "" && j.List != runfile.ListHidden {
		j.Referee = cmp.Or(j.Referee, s.settings.RefereeInUse())
	}
	if noise := s.settings.AnswerNoise; noise > 0 && j.AnswerNoise == 0 && !j.single() {
		env.Notef("The answers in %s were flipped with probability %v. New answers are not, unless you give %s.", s.run.Dir, noise, fault.Setting("answer-noise"))
	}
	return j, s.checkOutside(j.Dir)
}

func stopRule(r *games.Record) string {
	if r.StopKnown {
		return runfile.StopKnown
	}
	return runfile.StopGuess
}

// starts returns a start for each record, with its first turns kept, or for each position.
func (s *Source) starts(kept int, each bool) (starts []start) {
	for _, r := range s.records {
		tree := s.tree(r)
		if !each {
			starts = append(starts, start{first: cutAt(r, kept), tree: tree, recorded: r})
			continue
		}
		for turn := range r.Turns {
			first := cutAt(r, turn)
			first.Position, first.Single = turn+1, true
			starts = append(starts, start{first: first, tree: tree, recorded: r})
		}
	}
	return starts
}

// cutAt returns a game as it stood after some turns. If it had no further turn, it stays over.
func cutAt(r *games.Record, turns int) *games.Record {
	cut := *r
	cut.Inherited = min(turns, len(r.Turns))
	cut.Turns = r.Turns[:cut.Inherited]
	if turns == 0 || turns < len(r.Turns) {
		cut.Stop, cut.Failure, cut.DecidedBy = "", "", ""
	} else if r.Stop == games.Failed {
		cut.Failure = runfile.InheritedFailure + r.Failure
	}
	return &cut
}

// noteOver says how many games have no turn left to play.
func (s *Session) noteOver() {
	over := 0
	for _, st := range s.starts {
		if st.over() || st.targetKnown() {
			over++
		}
	}
	switch {
	case over == len(s.starts):
		s.env.Warnf("%s: every game was over by turn %d, so there is nothing to measure; give a smaller %s", s.job.Dir, s.job.keptTurns(), fault.Setting("turn"))
	case over > 0:
		s.env.Notef("%s: over by turn %d, and so kept without a value: %d of %s.", s.job.Dir, s.job.keptTurns(), over, text.Count(len(s.starts), "game"))
	}
}
