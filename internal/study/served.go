package study

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/runfile"
	"twentyq/internal/session"
	"twentyq/internal/store"
	"twentyq/internal/text"
	"twentyq/internal/words"
	"twentyq/norms"
)

// This file reads a study that people play. Its cells are dealt by serve, and are not run one by one.

// Participants has the keys under participants.
type Participants struct {
	// Within names the factors whose levels each person plays all of. Any other varies between people.
	Within        []string          `yaml:"within"`
	Questionnaire []experiment.Item `yaml:"questionnaire"`
}

// PeopleKeys are the keys of a condition that only serve has.
type PeopleKeys struct {
	CrossOut       string `yaml:"cross-out"`
	ShowPriors     bool   `yaml:"show-priors"`
	Pages          string `yaml:"pages"`
	PerParticipant int    `yaml:"games-per-participant"`
}

// The keys that a study for people can have, apart from those of norms, of games and in PeopleKeys.
var (
	servedStudyKeys     = []string{"seed", "encoding", "games", "defaults", "factors", "skip", "conditions", "participants"}
	servedConditionKeys = []string{"name", "levels", "games", "questioner", "stop", "list", "single-questions", "question-mode", "max-turns"}
)

// Served is a study for people, with its games.
type Served struct {
	Seed     uint64
	Language words.Choice
	Participants
	Cells []ServedCell
}

// A ServedCell is a condition that people play.
type ServedCell struct {
	session.Condition
	PeopleKeys
	// Keys are those that the file sets for it.
	Keys []string
	// Dealt are its games. If the study has several sets of games, their ids begin with the set's name.
	Dealt []games.Game
	Norms *norms.Norms
}

// ReadServed reads a study for people, and builds its games. A seed or a language that is given overrides the file's.
func ReadServed(ctx context.Context, env session.Env, path string, seed *uint64, language words.Choice) (*Served, error) {
	content, err := store.Decoder{Warnf: env.Warnf}.ReadText(path)
	if err != nil {
		return nil, err
	}
	s, err := decode(path, content, true)
	if err != nil {
		return nil, err
	}
	s.Choice = cmp.Or(language, s.Choice)
	served := &Served{Seed: *cmp.Or(seed, &s.Seed), Language: s.Choice, Participants: s.Participants}
	sets := map[string]preparedSet{}
	for _, g := range s.Games {
		set, err := s.prepare(ctx, env, g, served.Seed)
		if err != nil {
			return nil, s.place(err, g.source...)
		}
		for i := 0; len(s.Games) > 1 && i < len(set.file.Games); i++ {
			set.file.Games[i].ID = g.Name + "-" + set.file.Games[i].ID
		}
		sets[g.Name] = set
	}
	for i, c := range s.Conditions {
		cell := ServedCell{Condition: c, Dealt: sets[c.Games].file.Games, Norms: sets[c.Games].norms}
		for _, node := range slices.Backward(s.sources[i]) {
			if node == nil {
				continue
			}
			if err := node.Decode(&cell.PeopleKeys); err != nil {
				return nil, fault.Input("%s: %w", path, err)
			}
			cell.Keys = text.AppendNew(cell.Keys, keysOf(node)...)
		}
		cell.Pages, cell.Levels = s.resolve(cell.Pages), s.dealtLevels(c)
		served.Cells = append(served.Cells, cell)
	}
	return served, nil
}

// dealtLevels returns a condition's levels. In a study without factors, its name is its level.
func (s *Study) dealtLevels(c session.Condition) []games.Level {
	if designOf(s.Conditions) == nil && len(s.Conditions) > 1 {
		return []games.Level{{Factor: "condition", Name: c.Name}}
	}
	return c.Levels
}

// checkAudience refuses the keys that are only for models in a study for people, and the other way round.
func (s *Study) checkAudience() error {
	forPeople, ofGames := fieldsOf(reflect.TypeFor[PeopleKeys]()), fieldsOf(reflect.TypeFor[GameSet]())
	ofNorms, ofLanguage := fieldsOf(reflect.TypeFor[session.NormsChoice]()), fieldsOf(reflect.TypeFor[words.Choice]())
	const notServed = "%s has no effect when people play; remove it. A model that answers them is named by the flags of serve"
	for key := range pairs(s.root) {
		if s.served && !slices.Contains(servedStudyKeys, key.Value) && ofNorms[key.Value] == nil {
			return s.errorAt(key, notServed, key.Value)
		}
	}
	for _, node := range slices.Concat(s.sources...) {
		if node == nil {
			continue
		}
		for _, key := range keysOf(node) {
			switch at := cmp.Or(child(node, key), node); {
			case !s.served && forPeople[key] != nil:
				return s.errorAt(at, "%s is for people; remove it, or give this file to 'twentyq serve'", key)
			case !s.served:
			case ofLanguage[key] != nil:
				return s.errorAt(at, "people read one language in all cells; move %s to the top of the file", key)
			case key == "questioner" && at.Value != runfile.ByHuman:
				return s.errorAt(at, "the questioner is %s, but people play this study; give human, or leave it out", at.Value)
			case !slices.Contains(servedConditionKeys, key) && forPeople[key] == nil && ofGames[key] == nil:
				return s.errorAt(at, notServed, key)
			}
		}
	}
	return nil
}

// checkDealing checks that every cell has a level of each factor, and that no two are alike.
func (s *Study) checkDealing() error {
	var factors []string
	for _, c := range s.Conditions {
		for _, l := range s.dealtLevels(c) {
			factors = text.AppendNew(factors, l.Factor)
		}
	}
	for i, c := range s.Conditions {
		levels := s.dealtLevels(c)
		if len(levels) < len(factors) || slices.ContainsFunc(s.Conditions[:i], func(other session.Condition) bool { return slices.Equal(s.dealtLevels(other), levels) }) {
			return s.errorAt(s.sources[i][0], "the condition %s needs its own combination of levels, with one for each of: %s", c.Name, strings.Join(factors, ", "))
		}
	}
	for i, name := range s.Participants.Within {
		if !slices.Contains(factors, name) || slices.Contains(s.Participants.Within[:i], name) {
			return s.errorAt(child(s.root, "participants"), "within names %q, which is not a factor or is named twice; the factors are: %s", name, strings.Join(factors, ", "))
		}
	}
	return nil
}
