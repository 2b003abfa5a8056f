package power

import (
	"math"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"

	"twentyq/games"
	"twentyq/internal/journal"
	"twentyq/internal/runfile"
	"twentyq/metrics"
)

// Repeats compares more repeats with more units. A repeat is one more play of a
// candidate set's games, or one more game of a participant.
type Repeats struct {
	// Now is the pilot's number, on the side that has more.
	Now int
	// Between and Within add up to SD². Only Within shrinks with more repeats.
	Between, Within float64
	// DoubleUnits and DoubleRepeats are two ways to double the pilot.
	DoubleUnits, DoubleRepeats Point
	Choices                    []Choice
}

// A Choice is one number of repeats, with the pilot's units and with enough of them.
type Choice struct {
	Repeats           int
	SameUnits, Needed Point
}

// A side has what one side of the pilot cost, and how it varies within units.
type side struct {
	// units counts those that have a value. games, calls and their seconds are per such unit.
	units                 int
	games, calls, seconds float64
	// repeats is 0 if the side has none. within is its part of SD² at that number.
	repeats int
	within  float64
}

func newSide(s *metrics.Summary, units int) (side, error) {
	result := side{units: units}
	for _, part := range s.Parts() {
		calls, seconds, err := callsPerGame(part.Run)
		if err != nil {
			return side{}, err
		}
		// Games that a filter left out had to be played too.
		played := float64(part.Games+part.Filtered) / float64(units)
		result.games += played
		result.calls += played * calls
		result.seconds += played * seconds
	}
	return result, nil
}

// callsPerGame counts the calls of every role, with those that made the run's chosen labels,
// and sums their times.
func callsPerGame(run *games.Run) (calls, seconds float64, err error) {
	for _, dir := range []string{run.Dir, filepath.Join(run.Dir, runfile.Labels, run.Labels)} {
		usage, err := journal.ReadUsage(filepath.Join(dir, runfile.Journal))
		if err != nil {
			return 0, 0, err
		}
		for _, u := range usage {
			calls, seconds = calls+float64(u.Calls), seconds+u.Seconds
		}
	}
	if calls == 0 {
		return 0, 0, nil
	}
	records := 0
	for _, err := range run.Records() {
		if err != nil {
			return 0, 0, err
		}
		records++
	}
	return calls / float64(max(records, 1)), seconds / float64(max(records, 1)), nil
}

// asInPilot, as a number of repeats, leaves each side with its own.
const asInPilot = 0

// growth is the factor by which a number of repeats multiplies the side's games. A side
// without repeats stays as it is, because the pilot doesn't show what they would do there.
func (s side) growth(repeats int) float64 {
	if repeats == asInPilot || s.repeats == 0 {
		return 1
	}
	return float64(repeats) / float64(s.repeats)
}

// varianceAt is SD² with another number of repeats.
func (r *Result) varianceAt(repeats int) float64 {
	variance := r.SD * r.SD
	for _, s := range r.sides {
		variance += s.within/s.growth(repeats) - s.within
	}
	return variance
}

// at describes a study with so many units on each side.
func (r *Result) at(units, repeats int) Point { return r.study([2]int{units, units}, repeats) }

func (r *Result) study(units [2]int, repeats int) Point {
	p := Point{Units: max(units[0], units[1]), Power: r.powerOf(units, r.varianceAt(repeats))}
	for i, s := range r.sides {
		size := float64(units[i]) * s.growth(repeats)
		p.Games, p.Calls, p.Seconds = p.Games+size*s.games, p.Calls+size*s.calls, p.Seconds+size*s.seconds
	}
	if p.Calls == 0 {
		p.Calls = math.NaN()
	}
	p.Games, p.Calls = math.Round(p.Games), math.Round(p.Calls)
	return p
}

// planRepeats splits SD². values[s][u] has the repeats of the unit whose mean is means[s][u].
// With w a side's pooled variance among a unit's k repeats, the side's part is w·mean(1/k).
func (r *Result) planRepeats(values [][][]float64, means [][]float64) {
	plan := new(Repeats)
	for i := range r.sides {
		var squares, df, inverses, n float64
		for u, repeats := range values[i] {
			if k := float64(len(repeats)); k > 0 && !math.IsNaN(means[i][u]) {
				n, inverses, df = n+1, inverses+1/k, df+k-1
				if k > 1 {
					squares += (k - 1) * stat.Variance(repeats, nil)
				}
			}
		}
		if s := &r.sides[i]; df > 0 {
			s.repeats, s.within = int(math.Round(1+df/n)), r.weight(i)*squares/df*inverses/n
			plan.Now, plan.Within = max(plan.Now, s.repeats), plan.Within+s.within
		}
	}
	if plan.Now == 0 {
		return
	}
	// By chance, the part within units can come out larger than the whole.
	variance := r.SD * r.SD
	if plan.Within > variance {
		for i := range r.sides {
			r.sides[i].within *= variance / plan.Within
		}
		plan.Within = variance
	}
	plan.Between = variance - plan.Within
	plan.DoubleUnits = r.study([2]int{2 * r.Units[0], 2 * r.Units[1]}, plan.Now)
	plan.DoubleRepeats = r.study(r.Units, 2*plan.Now)
	counts := []int{1, 2, plan.Now, 2 * plan.Now, 4 * plan.Now}
	slices.Sort(counts)
	for _, repeats := range slices.Compact(counts) {
		if needed, ok := r.unitsFor(r.varianceAt(repeats)); ok {
			plan.Choices = append(plan.Choices, Choice{repeats, r.study(r.Units, repeats), r.at(needed, repeats)})
		}
	}
	r.Repeats = plan
}

// RepeatName is what a repeat is called for the pilot's kind of unit.
func (r *Result) RepeatName() string {
	if r.Unit == "participant" {
		return "game"
	}
	return "repeat"
}
