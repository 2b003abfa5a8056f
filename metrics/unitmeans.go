package metrics

import (
	"context"
	"maps"
	"slices"

	"twentyq/internal/pooling"
)

// A UnitTable has one measure's mean for each of several summaries and each of their units.
type UnitTable struct {
	// Measure has the range that the measure can have in these summaries.
	Measure MeasureInfo
	// Unit is "participant" if all the summaries' games have one, "target" if that is the unit of
	// every summary, and otherwise "candidate set".
	Unit string
	// Means[s][u] is the mean of unit u in summary s, or NaN. A unit has the same u in every summary.
	Means [][]float64
	// Counts[s][u] is the number of games or questions behind that mean. Weigh by it to pool summaries.
	Counts [][]int
	// Played[s][u] says whether the unit has games in the summary. If so, its mean can
	// still be missing, as when Options.Only left them all out.
	Played [][]bool
	// Unpaired says how many recorded positions are left out because another summary has no
	// question there. It is "" if there are none.
	Unpaired string

	summaries []*Summary
	// index has each unit's u, by its name.
	index map[string]int
}

// UnitMeans returns the means that tests are made on. Candidate sets are matched across
// summaries by their candidates, and participants by their ids. Pseudonyms that twentyq gave
// match only within a run. Questions at recorded positions count only where every summary with
// that unit has a value, so they are paired by position. It is an error to mix them with other games.
func UnitMeans(m Measure, summaries ...*Summary) (*UnitTable, error) {
	chosen, err := chooseTests([]string{string(m)}, summaries...)
	if err != nil {
		return nil, err
	}
	t := newUnitTable(chosen[0], summaries)
	t.Unpaired = unpairedPositions(summaries...)
	return t, nil
}

func newUnitTable(m *measure, summaries []*Summary) *UnitTable {
	t := &UnitTable{Measure: m.info(), Unit: commonUnit(summaries), summaries: summaries, index: map[string]int{}}
	t.Measure.Low, t.Measure.High = m.limits(kindOfAll(summaries))
	unitsOf := func(s *Summary) (unitMeans, unitCounts) {
		switch t.Unit {
		case unitSet:
			return s.sets, s.setCounts
		case unitTarget:
			return s.targets, s.targetCounts
		}
		return s.participants, s.participantCounts
	}
	for _, s := range summaries {
		means, _ := unitsOf(s)
		for name := range means {
			t.index[name] = 0
		}
	}
	for u, name := range slices.Sorted(maps.Keys(t.index)) {
		t.index[name] = u
	}
	column, n := m.Key.index(), len(t.index)
	paired := pairingOf(summaries)
	for _, s := range summaries {
		means, counts, played := slices.Repeat([]float64{missing}, n), make([]int, n), make([]bool, n)
		allMeans, allCounts := unitsOf(s)
		for name, of := range allMeans {
			u := t.index[name]
			means[u], played[u] = of[column], true
			if count := allCounts[name]; count != nil {
				counts[u] = int(count[column])
			}
		}
		if paired != nil {
			for name, mean := range paired.means(m.Key, s) {
				means[t.index[name]], counts[t.index[name]] = mean.mean(), mean.n
			}
		}
		t.Means, t.Counts, t.Played = append(t.Means, means), append(t.Counts, counts), append(t.Played, played)
	}
	return t
}

func commonUnit(summaries []*Summary) string {
	switch {
	case !slices.ContainsFunc(summaries, func(s *Summary) bool { return s.participants == nil }):
		return unitParticipant
	case !slices.ContainsFunc(summaries, func(s *Summary) bool { return s.targets == nil }):
		return unitTarget
	}
	return unitSet
}

// ByRepeat reads the summaries' runs again, to show how the measure varies within units. Element
// [s][u] belongs to Means[s][u]. For a candidate set or a target it has the mean of each repeat,
// and for a participant that of each game. Those without a value are left out.
func (t *UnitTable) ByRepeat(ctx context.Context) ([][][]float64, error) {
	m, all := t.Measure.Key, make([][][]float64, len(t.summaries))
	for i, s := range t.summaries {
		measure := measures[m.index()]
		if m == SymmetricDifference && s.ListSource == "guesser" {
			measure = &guesserDifference
		}
		tallies := make([]map[int]*tally, len(t.index))
		for _, part := range s.Parts() {
			scope := originOf(part.Run).scope
			for g, err := range Scores(ctx, part.Run, part.Options) {
				if err != nil {
					return nil, err
				}
				name := scope + g.Record.Participant
				switch t.Unit {
				case unitSet:
					name = pooling.SetOf(g.Record)
				case unitTarget:
					name = targetOf(g.Record)
				}
				u, known := t.index[name]
				if !known || g.Group != part.Group {
					continue
				}
				repeat := g.Record.Repeat
				if t.Unit == unitParticipant {
					repeat = len(tallies[u])
				}
				if tallies[u] == nil {
					tallies[u] = map[int]*tally{}
				}
				if tallies[u][repeat] == nil {
					tallies[u][repeat] = new(tally)
				}
				tallies[u][repeat].addGame(measure, g)
			}
		}
		all[i] = make([][]float64, len(tallies))
		for u, byRepeat := range tallies {
			for _, repeat := range slices.Sorted(maps.Keys(byRepeat)) {
				if byRepeat[repeat].n > 0 {
					all[i][u] = append(all[i][u], byRepeat[repeat].mean())
				}
			}
		}
	}
	return all, nil
}
