package session

import (
	"fmt"
	"slices"

	"twentyq/games"
	"twentyq/internal/cluster/shard"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/runfile"
	"twentyq/internal/setting"
	"twentyq/internal/text"
	"twentyq/norms"
)

// A Job is a condition with all that it needs to be played.
type Job struct {
	Condition
	Dir string
	// File has the games, unless Source has those of the run that From names.
	File   *games.File
	Source *Source
	// CommandDir is where programs are started. "" is the working folder.
	CommandDir string
	// Norms may be nil.
	Norms *norms.Norms
	Seed  uint64
	// Shard chooses this process's part of the games.
	Shard shard.Shard
	// Client has the models by role, if any. Its Concurrency applies to bots too.
	Client llm.Options
	// Built has the settings from which a study built the games. If the run
	// can't be resumed, the error can then name the one that changed.
	Built runfile.Built
}

// Prepare checks a job. It writes nothing, and calls no model.
func Prepare(env Env, j Job) (*Session, error) {
	if err := j.Validate(); err != nil {
		return nil, err
	}
	var err error
	if j.Source != nil {
		if j, err = j.withRulesOfSource(env); err != nil {
			return nil, err
		}
	}
	if j, err = j.withListOfGames(); err != nil {
		return nil, err
	}
	s := &Session{env: env, job: j, kind: j.kind()}
	if s.models, err = j.modelPlayers(); err != nil {
		return nil, err
	}
	s.models.showWarnings(env)
	s.models.chooseReferee(env, j.Referee, j.Dir)
	if err := j.checkNorms(env, s.models); err != nil {
		return nil, err
	}
	if err := s.makeStarts(); err != nil {
		return nil, err
	}
	if err := s.checkStarts(); err != nil {
		return nil, err
	}
	s.warnOfListPrompts()
	return s, s.checkPrompts()
}

// checkPrompts tries the prompts on the first game with a list, and on the first without one.
func (s *Session) checkPrompts() error {
	for _, noList := range []bool{false, true} {
		if i := slices.IndexFunc(s.starts, func(st start) bool { return st.first.NoList == noList }); i >= 0 {
			if err := s.models.CheckPrompts(s.starts[i].first); err != nil {
				return err
			}
		}
	}
	return nil
}

// onlyCategories reports whether every target is a category. The questions of such games come from their hypotheses, and need no norms.
func (j Job) onlyCategories() bool {
	return !slices.ContainsFunc(j.File.Games, func(g games.Game) bool { return g.Hypotheses == nil })
}

func (j Job) checkNorms(env Env, p *modelPlayers) error {
	switch {
	case j.Norms == nil && j.onlyCategories():
		return nil
	case j.Norms == nil && j.kind().NeedsNorms:
		return setting.Bad("norms", "is needed: the %s questioner asks for features, and the games name no norms", j.Questioner)
	case j.Norms == nil && p.Menu && j.kind().ModelAsks():
		return setting.Bad("norms", "is needed: a menu is made of their features, and the games name no norms")
	case j.Norms == nil:
		if j.kind().FollowsTree && slices.ContainsFunc(j.File.Games, func(g games.Game) bool { return g.Tree != nil }) {
			env.Notef("The games name no norms, so a branch of a tree is asked for by listing its candidates.")
		}
		return nil
	}
	if err := CheckCandidates(j.File.Games, j.Norms); err != nil {
		return err
	}
	if !p.Plays(roles.Answerer) && !j.single() && j.Source == nil {
		env.WarnEach(MisfitWarnings(j.File.Games, j.Norms))
	}
	return nil
}

// MisfitWarnings returns a warning if games.Check finds problems. It is for games that the norms answer.
func MisfitWarnings(list []games.Game, n *norms.Norms) []string {
	problems := games.Check(&games.File{Games: list}, n)
	if len(problems) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("'twentyq games check' finds %s with the norms %s, which give the answers; the first is in %s",
		text.Count(len(problems), "problem"), n.Source.Name, problems[0])}
}

// CheckCandidates refuses a candidate that the norms don't have.
func CheckCandidates(list []games.Game, n *norms.Norms) error {
	for _, g := range list {
		for _, candidate := range g.Candidates {
			if !n.HasConcept(candidate) {
				return fault.Input("game %s: the norms %s have no %q (the nearest is %q); fix the name, or give other norms",
					g.ID, n.Source.Name, candidate, text.Nearest(candidate, n.Concepts()))
			}
		}
	}
	return nil
}
