package fit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// A playerKey has no run if the games of several are pooled.
type playerKey struct {
	run         *games.Run
	group       string
	participant participant
}

// players sorts the games of runs into those who are fitted apart.
type players struct {
	Options
	judge *judge
	byKey map[playerKey]*player
	all   []*player
	// factors are those of any run.
	factors []games.Level
}

// readPlayers returns the pooled players first, in the order of their runs, and then those
// of each run by group and participant.
func readPlayers(ctx context.Context, runs []*games.Run, o Options) ([]*player, error) {
	ps := &players{Options: o, judge: newJudge(o.Strategies), byKey: map[playerKey]*player{}}
	for _, run := range runs {
		ps.factors = append(ps.factors, run.Manifest.Levels...)
	}
	for _, run := range runs {
		before := len(ps.all)
		if err := ps.read(ctx, run); err != nil {
			return nil, err
		}
		slices.SortStableFunc(ps.all[before:], func(a, b *player) int {
			return cmp.Or(text.CompareNatural(a.Group, b.Group), text.CompareNatural(a.Participant, b.Participant))
		})
	}
	if err := ps.judge.flush(ctx); err != nil {
		return nil, err
	}
	for _, run := range runs {
		if err := ps.checkChoices(run); err != nil {
			return nil, err
		}
	}
	pooled := slices.DeleteFunc(slices.Clone(ps.all), func(pl *player) bool { return !pl.Pooled })
	return append(pooled, slices.DeleteFunc(ps.all, func(pl *player) bool { return pl.Pooled })...), nil
}

func (ps *players) read(ctx context.Context, run *games.Run) (err error) {
	n := ps.Norms
	if n == nil {
		if n, err = run.Norms(); err != nil {
			return err
		}
	}
	var o metrics.Options
	if ps.Games != nil {
		o = ps.Games(run)
	}
	isGrouped := func(l games.Level) bool { return listsName(o.Group, l.Factor) }
	pools, grouped, kept := slices.ContainsFunc(ps.factors, isGrouped), false, false
	rd := newReader(run, n, ps.judge)
	for g, err := range metrics.Scores(ctx, run, o) {
		if err != nil {
			return err
		}
		if g.Kind.NoList {
			return fault.Input("%s has games without a list, and every strategy needs the list; measure them with twentyq analyze", run.Dir)
		}
		key, first := playerKey{run: run, group: g.Group}, Result{Name: run.Manifest.Name, Group: g.Group, Levels: g.Levels, StopKnown: g.Record.StopKnown}
		if pools && g.Group != "" {
			key.run, first.Name, first.Pooled = nil, g.Group, true
			first.Levels = slices.DeleteFunc(slices.Clone(g.Levels), func(l games.Level) bool { return !isGrouped(l) && slices.Contains(run.Manifest.Levels, l) })
		}
		if ps.ByParticipant {
			if key.participant, first.Participant = rd.participant(g.Record), g.Record.Participant; first.Participant == "" {
				return fault.Input("%s: game %s has no participant; leave out %s", run.Dir, g.Record.Key(), fault.Setting("by participant"))
			}
		}
		pl := ps.find(key, first)
		if len(pl.Strategies) == 0 {
			return fault.Input("%s: scanning only guesses, and game %s has no guesses; choose other %s", run.Dir, g.Record.Key(), fault.Setting("strategies"))
		}
		pl.Runs = text.AppendNew(pl.Runs, run)
		if n != nil && len(g.Record.Hypotheses) == 0 && !slices.Contains(pl.Norms, n) {
			pl.Norms = append(pl.Norms, n)
		}
		if err := rd.read(ctx, pl, g); err != nil {
			return err
		}
		grouped, kept = grouped || g.Group != "", true
	}
	// A run may be outside the design, but a column that it lacks is a mistake.
	if kept && o.Group != "" && !grouped && (!pools || !ps.onlyFactors(o.Group)) {
		return fault.Input("%s: no game has a value for %q; group by a factor, by a column of your table, by participant or by target", run.Dir, o.Group)
	}
	return nil
}

// listsName reports whether a list of names, with commas between, has this one.
func listsName(list, name string) bool {
	return slices.ContainsFunc(strings.Split(list, ","), func(other string) bool {
		return other != "" && text.ColumnName(strings.TrimSpace(other)) == text.ColumnName(name)
	})
}

func (ps *players) onlyFactors(list string) bool {
	return !slices.ContainsFunc(strings.Split(list, ","), func(name string) bool {
		return !slices.ContainsFunc(ps.factors, func(l games.Level) bool { return listsName(name, l.Factor) })
	})
}

// find returns the player with this key. A new one starts as first.
func (ps *players) find(key playerKey, first Result) *player {
	if ps.byKey[key] == nil {
		pl := &player{Result: first, participants: map[participant]bool{}, choices: map[Strategy]tally{}}
		pl.Strategies = applicable(ps.Strategies, pl.StopKnown)
		for _, s := range pl.Strategies {
			pl.choices[s] = tally{}
		}
		ps.byKey[key], ps.all = pl, append(ps.all, pl)
	}
	return ps.byKey[key]
}

// checkChoices refuses a run unless some player that it belongs to has a choice.
func (ps *players) checkChoices(run *games.Run) error {
	choices, unplanned := 0, 0
	for _, pl := range ps.all {
		if slices.Contains(pl.Runs, run) {
			choices, unplanned = choices+pl.Choices, unplanned+pl.Unplanned
		}
	}
	switch {
	case choices > 0:
		return nil
	case unplanned > 0:
		return fault.Input("%s has no choice where the planner's costs are exact; %s", run.Dir, withoutPlanning)
	}
	return fault.Input("%s has no questions to fit; play some games, or keep more of them", run.Dir)
}
