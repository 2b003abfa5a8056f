package report

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// flagNames are all the flags that turnFlags can return. labelFlags are those that need
// labels.
var (
	flagNames  = []string{"HS", "PCS", "CS", "unnecessary", "trivial", "contradictory", "spoiler", "conflict", "unclear"}
	labelFlags = []string{"PCS", "CS", "unnecessary", "trivial", "contradictory", "conflict"}
)

// WhereNames lists the flags and the outcomes that games can be picked by.
func WhereNames() []string {
	names := slices.Clone(flagNames)
	for _, outcome := range metrics.Outcomes() {
		names = append(names, string(outcome))
	}
	return names
}

// A Pick chooses games. The zero value takes all.
type Pick struct {
	// IDs look like "7", "7#2", "p01/7", "7:fox" or "7@3". A game must match one of them.
	IDs []string
	// Where has names from WhereNames. A game must have all of the flags, on any of its own turns,
	// and one of the outcomes.
	Where []string
}

// Picked is the result of a Pick.
type Picked struct {
	// Games counts the runs' games, and Shown those that were visited.
	Games, Shown int
	Warnings     []string
}

// Visit scores the chosen games and visits them run by run, in natural order: by participant,
// game and repeat. An unknown name, or an id that no run has, is an error before any visit.
func (p Pick) Visit(ctx context.Context, runs []*games.Run, optionsFor func(*games.Run) metrics.Options,
	visit func(*games.Run, *metrics.GameScore) error,
) (Picked, error) {
	want, err := parseWhere(p.Where)
	if err != nil {
		return Picked{}, err
	}
	var picked Picked
	selections, found := make([]selection, len(runs)), map[string]bool{}
	for i, run := range runs {
		s := &selections[i]
		s.index = index{run: run, options: optionsFor(run)}
		if err := s.choose(ctx, p, want, found); err != nil {
			return Picked{}, err
		}
		picked.Games, picked.Shown = picked.Games+len(s.order), picked.Shown+len(s.chosen)
		if s.undecided > 0 {
			picked.Warnings = append(picked.Warnings, fmt.Sprintf("%s skipped %s without the labels that it needs; add them with: twentyq label %s",
				fault.Setting("where"), text.Count(s.undecided, "game"), text.ShellWord(run.Dir)))
		}
	}
	for _, id := range p.IDs {
		if !found[id] {
			return Picked{}, selections[0].unknownGame(id)
		}
	}
	if selections[0].options.Definitions == metrics.Paper && slices.Contains(want.flags, "conflict") {
		picked.Warnings = append(picked.Warnings, "the paper's definitions have no conflicts; use "+fault.Setting("definitions standard"))
	}
	for _, s := range selections {
		if len(s.chosen) == 0 {
			continue
		}
		err := s.inOrder(ctx, func(g *metrics.GameScore) error {
			if !s.chosen[g.Record.Key()] {
				return nil
			}
			return visit(s.run, g)
		})
		if err != nil {
			return picked, err
		}
	}
	return picked, nil
}

// A selection has the games that a Pick chose of one run.
type selection struct {
	index
	chosen map[games.Key]bool
	// undecided counts the games that might match if they had labels.
	undecided int
}

// choose reads the run, and marks in found the ids that it has.
func (s *selection) choose(ctx context.Context, p Pick, want where, found map[string]bool) error {
	s.chosen = map[games.Key]bool{}
	for g, err := range metrics.Scores(ctx, s.run, s.options) {
		if err != nil {
			return err
		}
		s.order = append(s.order, placeOf(g.Record))
		switch {
		case !p.matchesID(g.Record, found):
		case want.matches(g, want.flags):
			s.chosen[g.Record.Key()] = true
		case !g.Measured && len(g.Turns) > 0 && want.matches(g, want.textFlags):
			s.undecided++
		}
	}
	slices.SortFunc(s.order, func(a, b place) int { return CompareKeys(a.Key, b.Key) })
	return nil
}

// matchesID reports whether one of the pick's ids matches the record, and marks those ids
// in found.
func (p Pick) matchesID(r *games.Record, found map[string]bool) bool {
	if len(p.IDs) == 0 {
		return true
	}
	named, spellings := false, idsOf(r)
	for _, id := range p.IDs {
		if slices.Contains(spellings, id) {
			named, found[id] = true, true
		}
	}
	return named
}

// idsOf spells a record's id with and without each of its participant, target, repeat and position.
func idsOf(r *games.Record) []string {
	space := strings.TrimSuffix(r.Game, ":"+r.Target)
	var ids []string
	for _, game := range []string{space, space + ":" + r.Target} {
		plays := []string{game, game + "#" + strconv.Itoa(r.Repeat)}
		if at := "@" + strconv.Itoa(r.Position); r.Position > 0 {
			plays = append(plays, plays[0]+at, plays[1]+at)
		}
		for _, id := range plays {
			ids = append(ids, id)
			if r.Participant != "" {
				ids = append(ids, r.Participant+"/"+id)
			}
		}
	}
	return ids
}

func (x *index) unknownGame(id string) error {
	if len(x.order) == 0 {
		return fault.Input("%s %q: %s has no games yet", fault.Setting("game"), id, x.run.Dir)
	}
	ids := make([]string, len(x.order))
	for i, p := range x.order {
		ids[i] = p.String()
	}
	return fault.Input("%s %q: %s has no such game; did you mean %q? Its games go from %q to %q",
		fault.Setting("game"), id, x.run.Dir, text.Nearest(id, ids), ids[0], ids[len(ids)-1])
}

// A where is a parsed Pick.Where. textFlags are those of its flags that need no labels.
type where struct {
	flags, textFlags []string
	outcomes         []metrics.Outcome
}

func parseWhere(words []string) (where, error) {
	var w where
	names := WhereNames()
	for _, word := range words {
		spelled := strings.NewReplacer("-", "_", " ", "_").Replace(strings.TrimSpace(word))
		switch i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, spelled) }); {
		case i < 0:
			return w, fault.Input("%s %q: no such flag or outcome; did you mean %s? There are: %s",
				fault.Setting("where"), word, text.Nearest(spelled, names), strings.Join(names, ", "))
		case i >= len(flagNames):
			w.outcomes = append(w.outcomes, metrics.Outcome(names[i]))
		default:
			w.flags = append(w.flags, names[i])
			if !slices.Contains(labelFlags, names[i]) {
				w.textFlags = append(w.textFlags, names[i])
			}
		}
	}
	return w, nil
}

// matches reports whether a game has one of the outcomes, and all of the given flags.
func (w where) matches(g *metrics.GameScore, flags []string) bool {
	for _, flag := range flags {
		if !slices.ContainsFunc(g.Own(), func(t metrics.TurnScore) bool { return slices.Contains(turnFlags(&t), flag) }) {
			return false
		}
	}
	return len(w.outcomes) == 0 || slices.Contains(w.outcomes, g.Outcome)
}
