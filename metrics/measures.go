package metrics

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// measures lists every measure, in the order of tables. To add one, describe it
// in a file of its own, as in measure_eig.go, and add its line here.
var measures = [...]*measure{
	&meanQuestions,
	&questionsBeforeCertain,
	&questionsAfterCertain,
	&solvedPct,
	&wrongGuesses,
	&repeatedQuestions,
	&hsPct,
	&pcsPct,
	&pcsAtTwoPct,
	&csPct,
	&meanUnnecessary,
	&unnecessaryPct,
	&gamesWithUnnecessaryPct,
	&contradictoryPct,
	&trivialPct,
	&spoiledPct,
	&unclearPct,
	&conflictPct,
	&firstEIG,
	&meanEIG,
	&relativeEIG,
	&optimalEIG,
	&baselineEIG,
	&eigDistance,
	&gradedEIG,
	&targetProbability,
	&symmetricDifference,
	&guesserDifference,
	&ownHypotheses,
	&contradictedHypotheses,
	&targetListedPct,
	&targetListedFrom,
	&meanEIGBest,
	&meanRegret,
	&regretPerGame,
}

// A Measure names a mean or percentage over a run. It is also its JSON key.
type Measure string

// MeasureInfo describes a measure. Tables, tests, help and the report are built from it.
type MeasureInfo struct {
	Key Measure
	// Name is the measure's one name for readers. Title adds the unit, for an axis or the subject
	// of a sentence. Label adds the abbreviation and the unit, for a table.
	Name, Title, Label string
	// Phrase is Name in the middle of a sentence.
	Phrase string
	// Abbreviation is the one in Bertolazzi et al. (2023), or "".
	Abbreviation string
	// Definition is one sentence, and follows the standard definitions.
	Definition string

	// Unit is "questions", "%", "bits", "items", or "" for a ratio.
	Unit string
	// Low and High are the range, and may be infinite. Intervals are clipped to it.
	Low, High float64
	// Digits is the number of decimals to show to people.
	Digits int
	// Better is "lower" or "higher", or "" if neither means better play.
	Better string
	// Countable is set if the name is a plural, of which there can be "fewer" or "more".
	Countable bool
	// Per says what is averaged: "game", "question", or "turn" for a value of
	// each question that is only reported by turn.
	Per string
	// NeedsNorms is set if the measure is missing without Options.Regret and norms.
	NeedsNorms bool

	// Short is the name that users type to choose the measure: see [ParseMeasures].
	Short string
	// TurnKey is its key in tables by turn, or "" if it has no means by turn.
	TurnKey string
	// GameColumn and QuestionColumn are its columns in the tables with a row for
	// each game and for each question. A column without a name is not shown.
	GameColumn, QuestionColumn Column

	// test is the short name of a measure in [TestNames], and otherwise "".
	test string
}

// A Column shows a measure in a table with a row for each game or question.
type Column struct {
	Name string
	// Value returns a row's value, or NaN. The turn is nil in a game's row.
	Value func(*GameScore, *TurnScore) float64
	// Digits is the number of decimals to show to people. If Bool is set, the
	// value is shown as true or false instead, and 0 is false.
	Digits int
	Bool   bool
}

// The values of MeasureInfo's Unit, Better and Per.
const (
	inQuestions = "questions"
	inPercent   = "%"
	inBits      = "bits"
	inItems     = "items"
	asRatio     = ""

	lower  = "lower"
	higher = "higher"

	perGame     = "game"
	perQuestion = "question"
	perTurn     = "turn"
)

var (
	missing   = math.NaN()
	unbounded = math.Inf(1)
)

// A measure is the descriptor of one Measure. It leaves out what follows from its
// name, and may leave out all of a column but its name: see info.
type measure struct {
	MeasureInfo
	// ofGame is set if Per is perGame, and ofQuestion otherwise. They return the
	// value to average, or NaN to stay out of both the sum and the count.
	ofGame     func(*GameScore) float64
	ofQuestion func(*GameScore, *TurnScore) float64
	// turnField is set if TurnSummary also has a field for the means by turn.
	turnField func(*TurnSummary) *Estimate
	// applies says which kinds of game have the measure. If it is nil, all do.
	applies func(Kind) bool
	// usual says for which of those the measure is shown unasked. If it is nil, for all.
	usual func(Kind) bool
	// sentLater is set if a turn's value comes with the next question. That of the last
	// inherited turn is then the new player's.
	sentLater bool
	// needsNoLabels is set if the value doesn't depend on the oracle's labels.
	needsNoLabels bool
	// meaningWithoutList says how the measure changes in a game without a list, where only
	// the items that are left have labels and the player can't know them.
	meaningWithoutList string
}

func (m *measure) appliesTo(k Kind) bool { return m.applies == nil || m.applies(k) }

func (m *measure) shownFor(k Kind) bool { return m.appliesTo(k) && (m.usual == nil || m.usual(k)) }

// firstTurn returns the index of the first turn of a game that counts toward the measure.
func (m *measure) firstTurn(g *GameScore) int {
	if m.sentLater && len(g.Own()) > 0 {
		return max(g.inherited-1, 0)
	}
	return g.inherited
}

// onlyWhereItApplies makes a column missing for a kind of game without the measure, and in
// the row of a game that was already over.
func (m *measure) onlyWhereItApplies(c *Column) {
	if value := c.Value; value != nil {
		c.Value = func(g *GameScore, t *TurnScore) float64 {
			if !m.appliesTo(g.Kind) || t == nil && alreadyOver(g.Record) {
				return missing
			}
			return value(g, t)
		}
	}
}

// info returns the measure's description with its defaults filled in.
func (m *measure) info() MeasureInfo {
	info := m.MeasureInfo
	info.Title, info.Label, info.Phrase = m.Name, m.Name, strings.ToLower(m.Name[:1])+m.Name[1:]
	if m.Abbreviation != "" {
		info.Label += " (" + m.Abbreviation + ")"
	}
	// A name such as "Questions per game" already says that it counts questions.
	if m.Unit != asRatio && m.Unit != inQuestions {
		info.Title += " (" + m.Unit + ")"
		info.Label += ", " + m.Unit
	}
	info.Short = cmp.Or(m.Short, m.test, strings.TrimSuffix(string(m.Key), "_pct"))
	if c := &info.GameColumn; c.Name != "" && c.Value == nil {
		if m.Unit == inPercent && m.Per != perGame {
			*c = countColumn(c.Name, m.ofQuestion, func(g *GameScore) bool { return g.Measured })
		} else {
			*c = Column{c.Name, func(g *GameScore, _ *TurnScore) float64 { return m.meanOf(g) }, m.Digits, m.Unit == inPercent}
		}
	}
	if c := &info.QuestionColumn; c.Name != "" && c.Value == nil {
		*c = Column{c.Name, m.ofQuestion, m.Digits, m.Unit == inPercent}
	}
	m.onlyWhereItApplies(&info.GameColumn)
	m.onlyWhereItApplies(&info.QuestionColumn)
	return info
}

// countColumn counts the questions of a game whose value is above 0. It is
// missing unless the game is complete, because a partial count would be too low.
func countColumn(name string, value func(*GameScore, *TurnScore) float64, complete func(*GameScore) bool) Column {
	return Column{Name: name, Value: func(g *GameScore, _ *TurnScore) float64 {
		return given(complete(g), float64(g.count(func(t *TurnScore) bool { return value(g, t) > 0 })))
	}}
}

func everyGame(*GameScore) bool { return true }

// measuredShare is the percentage of the measured questions that pass a test.
func measuredShare(test func(*TurnScore) bool) func(*GameScore, *TurnScore) float64 {
	return func(_ *GameScore, t *TurnScore) float64 { return given(t.Measured, percent(test(t))) }
}

// given returns v if it is known, and NaN otherwise.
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

// Measures lists the measures of a run that need no norms, in the order of tables.
// It leaves out those that only other kinds of game have.
func Measures() []Measure {
	var keys []Measure
	for _, m := range &measures {
		if !m.NeedsNorms && m.Per != perTurn && m.shownFor(Kind{}) {
			keys = append(keys, m.Key)
		}
	}
	return keys
}

// MeasureInfos describes all measures, in the order of tables. Unlike [Measures],
// it includes those that need norms, those of other kinds of game, and those that are only reported by turn.
func MeasureInfos() []MeasureInfo {
	infos := make([]MeasureInfo, len(measures))
	for i, m := range &measures {
		infos[i] = m.info()
	}
	return infos
}

// Info describes the measure. It returns the zero value for an unknown one.
func (m Measure) Info() MeasureInfo {
	if i := m.index(); i >= 0 {
		return measures[i].info()
	}
	return MeasureInfo{}
}

// index is the measure's position in measures, or -1.
func (m Measure) index() int {
	return slices.IndexFunc(measures[:], func(other *measure) bool { return other.Key == m })
}

// Value is a measure over this game alone, or NaN if the game adds nothing to
// it. Here SymmetricDifference always uses the questioner's own lists.
func (g *GameScore) Value(m Measure) float64 {
	if i := m.index(); i >= 0 {
		return measures[i].meanOf(g)
	}
	return missing
}

func (m *measure) meanOf(g *GameScore) float64 {
	var t tally
	t.addGame(m, g)
	return t.mean()
}
