package metrics

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/stats"
	"twentyq/internal/text"
)

// Summarize reads a run once and returns its summary or, with Options.Group,
// one for each group. Its memory grows with the units, not with the games.
func Summarize(ctx context.Context, run *games.Run, o Options) ([]Summary, error) {
	groups, columns, err := readGroups(ctx, run, o, func(*group, *GameScore) {})
	if err == nil {
		err = checkGrouped(groups, columns)
	}
	if err != nil {
		return nil, err
	}
	summaries := make([]Summary, len(groups))
	for i, gr := range groups {
		summaries[i] = gr.finish()
	}
	return summaries, nil
}

// readGroups adds each game to its group, and then calls visit. It returns the groups in
// natural order, at least one, and what the games without a group could be grouped by.
func readGroups(ctx context.Context, run *games.Run, o Options, visit func(*group, *GameScore)) ([]*group, []string, error) {
	o, err := o.withNorms(run)
	if err != nil {
		return nil, nil, err
	}
	o = o.withGrouping(run)
	groups := map[string]*group{}
	columns := map[string]bool{"target": true}
	for _, level := range run.Manifest.Levels {
		columns[level.Factor] = true
	}
	excluded, seenExcluded := map[string]int{}, map[string]bool{}
	recorded := 0
	for g, err := range scoreAll(ctx, run, o) {
		if err != nil {
			return nil, nil, err
		}
		recorded++
		if reason, ok := o.excludes(g.Record); ok {
			if !seenExcluded[g.Record.Participant] {
				seenExcluded[g.Record.Participant] = true
				excluded[reason]++
			}
			continue
		}
		gr := groups[g.Group]
		if gr == nil {
			gr = newGroup(run, o, o.groupLevels(g.Record))
			groups[g.Group] = gr
		}
		gr.add(g, gr.origin)
		visit(gr, g)
		if o.Group != "" && g.Group == "" {
			noteColumns(columns, g.Record)
		}
	}
	if len(groups) == 0 {
		groups[""] = newGroup(run, o, o.groupLevels(new(games.Record)))
	}
	var sorted []*group
	for _, name := range slices.SortedFunc(maps.Keys(groups), text.CompareNatural) {
		gr := groups[name]
		gr.Excluded, gr.recorded = excluded, recorded
		sorted = append(sorted, gr)
	}
	return sorted, slices.Sorted(maps.Keys(columns)), nil
}

// checkGrouped returns an error if a run has games, and none of them is in a group.
func checkGrouped(groups []*group, columns []string) error {
	gr := groups[0]
	if gr.Options.Group == "" || len(groups) > 1 || gr.Group != "" || gr.Games+gr.Filtered == 0 {
		return nil
	}
	unknown := gr.Options.Group
	for _, name := range gr.Options.groupColumns() {
		if !slices.ContainsFunc(columns, func(column string) bool { return sameName(name, column) }) {
			unknown = name
			break
		}
	}
	return fault.Input("%s: no game has a value for %q; group by one of: %s", gr.Run.Dir, unknown, strings.Join(columns, ", "))
}

func noteColumns(columns map[string]bool, r *games.Record) {
	for name, value := range r.Columns {
		if value != "" {
			columns[name] = true
		}
	}
	if r.Participant != "" {
		columns["participant"] = true
	}
}

// A group collects the games of one summary.
type group struct {
	Summary
	// A game is added to people if it has a participant, and otherwise to anonymous, by its
	// set. peopleBySet has the people's games again, for tests against a run without
	// participants.
	people, anonymous, peopleBySet units
	// byTarget has the anonymous games again, if they are whole games without a list.
	byTarget   units
	setNames   setNames
	references references
	contexts   contexts
	// origin is the run's, and levels are those that the games were grouped by.
	origin origin
	levels []games.Level
}

// newGroup starts the group with these levels of o.Group. They are nil for the games that lack one.
func newGroup(run *games.Run, o Options, levels []games.Level) *group {
	s := Summary{
		Name: run.Manifest.Name, Run: run, Options: o, Group: groupName(levels), Levels: withLevels(run.Manifest.Levels, levels),
		Outcomes: map[Outcome]int{}, DecidedBy: map[games.Decider]int{}, Estimates: map[Measure]Estimate{}, positions: positions{},
	}
	if o.Group != "" {
		s.Name += ": " + cmp.Or(s.Group, "no "+strings.Join(o.groupColumns(), " or "))
	}
	return &group{Summary: s, people: units{}, anonymous: units{}, peopleBySet: units{}, byTarget: units{}, origin: originOf(run), levels: levels}
}

func (gr *group) add(g *GameScore, from origin) {
	r := g.Record
	name := gr.setNames.of(r)
	if !slices.Contains(gr.kinds, g.Kind) {
		gr.kinds, gr.Kind = append(gr.kinds, g.Kind), gr.Kind.or(g.Kind)
	}
	gr.mostInherited = max(gr.mostInherited, r.Inherited)
	// A unit is created even if its game is filtered out, so that a filter doesn't turn a
	// paired design into an unpaired one.
	var own, set, target *unit
	if r.Participant != "" {
		own, set = gr.people.get(from.scope+r.Participant), gr.peopleBySet.get(name)
	} else {
		own = gr.anonymous.get(name)
		if r.NoList && !g.Kind.Single {
			target = gr.byTarget.get(targetOf(r))
		}
	}
	var position *unit
	if g.Kind.Position {
		key := positionOf(r, from, name)
		if gr.positions[key] == nil {
			gr.positions[key] = new(unit)
		}
		position = gr.positions[key]
	}
	if !gr.Options.Only.keeps(g) {
		gr.Filtered++
		return
	}
	own.addInFull(g, gr.Options.ByRemaining)
	if target != nil {
		target.addInFull(g, gr.Options.ByRemaining)
	}
	for _, u := range [...]*unit{set, position} {
		if u != nil {
			u.add(g)
		}
	}
	gr.contexts.add(g, own)
	gr.referenceSets.add(g, name)
	gr.count(g)
}

// count adds a game to the summary's counts.
func (gr *group) count(g *GameScore) {
	gr.Games++
	if g.Outcome != NoOutcome {
		gr.Outcomes[g.Outcome]++
	} else if alreadyOver(g.Record) {
		gr.AlreadyOver++
	}
	own := g.Own()
	gr.Questions += len(own)
	for i := range own {
		t := &own[i]
		gr.Labels += t.labelCount()
		gr.valued = gr.valued || t.Answers != nil
		if t.AnswerCount > 2 {
			gr.manyAnswers++
		}
		gr.UnknownLabels += t.UnknownLabels
		gr.countGap(t)
		if t.mayOnlyMention {
			gr.mentions.add(t.Question)
		}
		if t.mayAskAboutClass {
			gr.classes.add(t.Question)
		}
		if t.mayGuess {
			gr.unmarked.add(t.Question)
		}
		if t.Measured {
			gr.MeasuredQuestions++
		}
		if t.Verdict == games.Unclear {
			gr.UnclearAnswers++
		}
	}
	gr.countLists(g)
	if g.Outcome == Solved {
		gr.longestSolved = max(gr.longestSolved, len(own))
		if by := g.Record.DecidedBy; by != "" {
			gr.DecidedBy[by]++
		}
	}
	if length := g.length(); !math.IsNaN(length) {
		gr.QuestionCounts = countOne(gr.QuestionCounts, int(length))
		gr.references.add(g)
	}
	if k := unnecessaryQuestions(g); !math.IsNaN(k) {
		gr.UnnecessaryCounts = countOne(gr.UnnecessaryCounts, int(k))
	}
}

func countOne(counts []int, k int) []int {
	for len(counts) <= k {
		counts = append(counts, 0)
	}
	counts[k]++
	return counts
}

// countsTargets reports whether the targets are the units. A questioner without a list never sees
// the reference set, and often all games have the same, which would leave no interval and no test.
// Where there are enough sets they stay the units, since EIG depends on them.
func (gr *group) countsTargets() bool {
	if len(gr.byTarget) == 0 || len(gr.people) > 0 || slices.ContainsFunc(gr.kinds, func(k Kind) bool { return !k.NoList || k.Single }) {
		return false
	}
	return !gr.Kind.Reference || len(gr.anonymous) < min(stats.FewUnits, len(gr.byTarget))
}

func (gr *group) finish() Summary {
	s := gr.Summary
	s.OptimalQuestions, s.BaselineQuestions = gr.references.means()
	s.priors = gr.references.priors
	people, anonymous := gr.people.played(), gr.anonymous.played()
	all := slices.Concat(people, anonymous)
	s.Units, s.Unit = len(all), unitSet
	switch {
	case len(people) > 0 && len(anonymous) > 0:
		s.Unit = unitMixed
	case len(gr.people) > 0 && len(anonymous) == 0:
		s.Unit = unitParticipant
	case gr.countsTargets():
		all = gr.byTarget.played()
		s.Units, s.Unit = len(all), unitTarget
	}

	tallies := make([]*tally, len(all))
	for i, m := range &measures {
		if m.Per == perTurn {
			continue
		}
		for k, u := range all {
			tallies[k] = &u.measures[i]
		}
		s.Estimates[m.Key] = m.estimate(tallies, m.Per == perGame, s.Kind)
	}
	if s.Labels == 0 && s.Options.Definitions == Paper {
		// Under the paper's definitions "unclear" refers to the target's label, so it needs
		// labels.
		s.Estimates[UnclearPct] = unclearPct.estimate(nil, false, s.Kind)
	}
	s.byTurn, s.byRemaining, s.Shuffled = estimateByTurn(all, s.Kind), estimateByRemaining(all, s.Kind), gr.contexts.test()

	switch {
	case !s.Estimates[SymmetricDifference].Missing():
		s.ListSource = "questioner"
	case !s.Estimates[GuesserDifference].Missing():
		s.ListSource = "guesser"
		s.Estimates[SymmetricDifference] = s.Estimates[GuesserDifference]
		s.byTurn[SymmetricDifference] = s.byTurn[GuesserDifference]
	}
	s.Turns, s.SolvedByTurn = turnSummaries(s.byTurn), solvedByTurn(all)
	if !s.Has(MeanRegret) {
		s.Options.Regret, s.Options.Norms = false, nil
	}

	switch s.Unit {
	case unitParticipant:
		s.participants, s.participantCounts = gr.people.means(s.ListSource == "guesser")
	case unitTarget:
		s.targets, s.targetCounts = gr.byTarget.means(s.ListSource == "guesser")
	}
	for name, u := range gr.peopleBySet {
		set := gr.anonymous.get(name)
		for i := range set.measures {
			set.measures[i].merge(&u.measures[i])
		}
	}
	s.sets, s.setCounts = gr.anonymous.means(s.ListSource == "guesser")
	s.addWarnings()
	return s
}

// turnSummaries copies the means by turn into the fields of TurnSummary.
func turnSummaries(byTurn map[Measure][]Estimate) []TurnSummary {
	var turns []TurnSummary
	// Every question has a value for HS, so its count is that of the games.
	for t, hs := range byTurn[HSPct] {
		s := TurnSummary{Turn: t + 1, Games: hs.N}
		for _, m := range turnMeasures {
			if m.turnField != nil {
				*m.turnField(&s) = byTurn[m.Key][t]
			}
		}
		turns = append(turns, s)
	}
	return turns
}
