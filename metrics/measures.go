package metrics

import (
	"math"
	"slices"

	"twentyq/games"
	"twentyq/internal/stats"
)

// A Measure names a mean or percentage over a run. It is also its JSON key.
type Measure string

// The measures. Those of length and of unnecessary questions leave out failed
// and given-up games.
const (
	// MeanQuestions is AQ: questions per game, the final guess included.
	MeanQuestions Measure = "mean_questions"

	// In percent of games.
	SolvedPct               Measure = "solved_pct"
	SpoiledPct              Measure = "spoiled_pct"
	GamesWithUnnecessaryPct Measure = "games_with_unnecessary_pct"

	// In percent of questions. PCSAtTwoPct is the part of PCSPct that was asked
	// with two candidates left, when every useful question is PCS.
	HSPct            Measure = "hs_pct"
	PCSPct           Measure = "pcs_pct"
	PCSAtTwoPct      Measure = "pcs_at_two_pct"
	CSPct            Measure = "cs_pct"
	UnnecessaryPct   Measure = "unnecessary_pct"
	ContradictoryPct Measure = "contradictory_pct"
	TrivialPct       Measure = "trivial_pct"
	UnclearPct       Measure = "unclear_pct"
	ConflictPct      Measure = "conflict_pct"

	// MeanUnnecessary is unnecessary questions per game.
	MeanUnnecessary Measure = "mean_unnecessary"

	// FirstEIG and MeanEIG are in bits. RelativeEIG is the share of the optimal
	// agent's EIG, over the questions with two or more candidates left.
	FirstEIG    Measure = "first_eig"
	MeanEIG     Measure = "mean_eig"
	RelativeEIG Measure = "relative_eig"

	// In items, over the turns with a list. SymmetricDifference is of the
	// questioner's own lists where there are any, else of the guesser's.
	SymmetricDifference Measure = "symmetric_difference"
	GuesserDifference   Measure = "guesser_symmetric_difference"
)

// A measure says what a game or a question adds to a mean. It adds NaN to
// stay out of both the numerator and the denominator.
type measure struct {
	name Measure
	// One of these two is set.
	perGame     func(*GameScore) float64
	perQuestion func(*GameScore, *TurnScore) float64
	// low and high are the range, to which the interval is clipped.
	low, high  float64
	needsNorms bool
}

var unbounded = math.Inf(1)

// measures is the one definition of each, for summaries, tests and rows by game.
var measures = [...]measure{
	{name: MeanQuestions, low: 1, high: unbounded, perGame: func(g *GameScore) float64 {
		return given(!g.quit(), float64(len(g.Turns)))
	}},
	{name: SolvedPct, high: 100, perGame: func(g *GameScore) float64 { return percent(g.Outcome == Solved) }},
	{name: HSPct, high: 100, perQuestion: shareOf(HS)},
	{name: PCSPct, high: 100, perQuestion: shareOf(PCS)},
	{name: PCSAtTwoPct, high: 100, perQuestion: measuredShare(func(t *TurnScore) bool {
		return t.Type == PCS && len(t.Before) == 2
	})},
	{name: CSPct, high: 100, perQuestion: shareOf(CS)},
	{name: MeanUnnecessary, high: unbounded, perGame: unnecessaryQuestions},
	{name: UnnecessaryPct, high: 100, perQuestion: func(g *GameScore, t *TurnScore) float64 {
		return given(g.Measured && !g.quit(), percent(t.Unnecessary))
	}},
	{name: GamesWithUnnecessaryPct, high: 100, perGame: func(g *GameScore) float64 {
		return 100 * min(unnecessaryQuestions(g), 1)
	}},
	{name: ContradictoryPct, high: 100, perQuestion: measuredShare(func(t *TurnScore) bool { return t.Contradictory })},
	{name: TrivialPct, high: 100, perQuestion: measuredShare(func(t *TurnScore) bool { return t.Trivial })},
	{name: SpoiledPct, high: 100, perGame: func(g *GameScore) float64 {
		return percent(g.count(func(t *TurnScore) bool { return t.Spoiler }) > 0)
	}},
	{name: UnclearPct, high: 100, perQuestion: func(_ *GameScore, t *TurnScore) float64 { return percent(t.Verdict == games.Unclear) }},
	{name: ConflictPct, high: 100, perQuestion: func(_ *GameScore, t *TurnScore) float64 {
		return given(t.Labels != "", percent(t.Conflict))
	}},
	{name: FirstEIG, high: 1, perGame: func(g *GameScore) float64 {
		if len(g.Turns) == 0 {
			return missing
		}
		return g.Turns[0].EIG
	}},
	{name: MeanEIG, high: 1, perQuestion: eig},
	{name: RelativeEIG, high: 1, perQuestion: func(_ *GameScore, t *TurnScore) float64 { return t.RelativeEIG() }},
	// This one adds up the questioner's lists. Where it finds none, the next stands in.
	{name: SymmetricDifference, high: unbounded, perQuestion: ownDifference},
	{name: GuesserDifference, high: unbounded, perQuestion: guesserDifference},
	{name: MeanEIGBest, high: 1, perQuestion: eigBest, needsNorms: true},
	{name: MeanRegret, low: -unbounded, high: 1, perQuestion: regret, needsNorms: true},
	{name: RegretPerGame, low: -unbounded, high: unbounded, perGame: gameRegret, needsNorms: true},
}

// turnMeasures are the means of a TurnSummary.
var turnMeasures = [...]struct {
	value     func(*GameScore, *TurnScore) float64
	low, high float64
	field     func(*TurnSummary) *Estimate
}{
	{eig, 0, 1, func(s *TurnSummary) *Estimate { return &s.EIG }},
	{func(_ *GameScore, t *TurnScore) float64 { return t.EIGOptimal }, 0, 1, func(s *TurnSummary) *Estimate { return &s.EIGOptimal }},
	{func(_ *GameScore, t *TurnScore) float64 { return t.EIGBaseline }, 0, 1, func(s *TurnSummary) *Estimate { return &s.EIGBaseline }},
	{func(_ *GameScore, t *TurnScore) float64 { return t.EIGOptimal - t.EIG }, 0, 1, func(s *TurnSummary) *Estimate { return &s.EIGDistance }},
	{shareOf(HS), 0, 100, func(s *TurnSummary) *Estimate { return &s.HS }},
	{shareOf(PCS), 0, 100, func(s *TurnSummary) *Estimate { return &s.PCS }},
	{shareOf(CS), 0, 100, func(s *TurnSummary) *Estimate { return &s.CS }},
	{ownDifference, 0, unbounded, func(s *TurnSummary) *Estimate { return &s.SymmetricDifference }},
	{guesserDifference, 0, unbounded, func(s *TurnSummary) *Estimate { return &s.GuesserDifference }},
	{eigBest, 0, 1, func(s *TurnSummary) *Estimate { return &s.EIGBest }},
	{regret, -unbounded, 1, func(s *TurnSummary) *Estimate { return &s.Regret }},
}

func eig(_ *GameScore, t *TurnScore) float64               { return t.EIG }
func ownDifference(_ *GameScore, t *TurnScore) float64     { return t.OwnList.difference() }
func guesserDifference(_ *GameScore, t *TurnScore) float64 { return t.GuesserList.difference() }

func unnecessaryQuestions(g *GameScore) float64 {
	return given(g.Measured && !g.quit(), float64(g.count(func(t *TurnScore) bool { return t.Unnecessary })))
}

// shareOf counts HS among all questions. For PCS and CS a question counts only
// where it would have counted whatever its type.
func shareOf(kind QuestionType) func(*GameScore, *TurnScore) float64 {
	return func(g *GameScore, t *TurnScore) float64 {
		return given(kind == HS || t.Measured || g.typed, percent(t.Type == kind))
	}
}

func measuredShare(test func(*TurnScore) bool) func(*GameScore, *TurnScore) float64 {
	return func(_ *GameScore, t *TurnScore) float64 { return given(t.Measured, percent(test(t))) }
}

func given(known bool, v float64) float64 {
	if !known {
		return missing
	}
	return v
}

func percent(b bool) float64 {
	if b {
		return 100
	}
	return 0
}

// Measures lists the measures that need no norms, in the order of tables.
func Measures() []Measure {
	var names []Measure
	for i := range measures {
		if !measures[i].needsNorms {
			names = append(names, measures[i].name)
		}
	}
	return names
}

// index is the measure's place in measures, or -1.
func (m Measure) index() int {
	return slices.IndexFunc(measures[:], func(other measure) bool { return other.name == m })
}

// Value is a measure over this game alone, or NaN if the game adds nothing to
// it. Here SymmetricDifference is always of the questioner's own lists.
func (g *GameScore) Value(m Measure) float64 {
	var t tally
	if i := m.index(); i >= 0 {
		t.addGame(&measures[i], g)
	}
	return t.mean()
}

// A tally is a sum and a count, the same in whatever order it is fed.
type tally struct {
	sum stats.Sum
	n   int
}

func (t *tally) add(v float64) {
	if math.IsNaN(v) {
		return
	}
	if v != 0 {
		t.sum.Add(v)
	}
	t.n++
}

func (t *tally) merge(other *tally) {
	t.sum.Merge(other.sum)
	t.n += other.n
}

func (t *tally) addGame(m *measure, g *GameScore) {
	if m.perGame != nil {
		t.add(m.perGame(g))
		return
	}
	for i := range g.Turns {
		t.add(m.perQuestion(g, &g.Turns[i]))
	}
}

func (t *tally) mean() float64 { return given(t.n > 0, t.sum.Value()/float64(t.n)) }

// estimate pools the tallies of independent units. A share of games gets
// Wilson's interval when each game is its own unit.
func estimate(tallies []*tally, low, high float64, shareOfGames bool) Estimate {
	var pooled tally
	units := make([]stats.Unit, 0, len(tallies))
	for _, t := range tallies {
		if t.n > 0 {
			pooled.merge(t)
			units = append(units, stats.Unit{Sum: t.sum.Value(), N: t.n})
		}
	}
	value := pooled.mean()
	interval := stats.ClusteredMean(units)
	if shareOfGames && pooled.n == len(units) {
		interval = stats.Wilson(int(pooled.sum.Value()/100), pooled.n)
		interval.Low, interval.High = 100*interval.Low, 100*interval.High
	}
	// Rounding must not leave a value outside an interval of no width.
	interval = interval.Clip(low, high)
	return Estimate{value, min(interval.Low, value), max(interval.High, value), pooled.n, len(units)}
}
