package metrics

import (
	"slices"

	"twentyq/games"
)

// The measures that need no candidates. All whole games have them, and tables show them
// unasked for games without a list. They are in questions per game.
const (
	WrongGuesses      Measure = "wrong_guesses"
	RepeatedQuestions Measure = "repeated_questions"
)

// The measures of the hypotheses that a questioner without a list says it is considering.
const (
	// OwnHypotheses and ContradictedHypotheses are in items per list.
	OwnHypotheses          Measure = "own_hypotheses"
	ContradictedHypotheses Measure = "contradicted_hypotheses"
	// TargetListedPct is in percent of the lists.
	TargetListedPct Measure = "target_listed_pct"
	// TargetListedFrom is a turn, counted from 1.
	TargetListedFrom Measure = "target_listed_from"
)

func withoutList(k Kind) bool { return k.NoList }

var wrongGuesses = measure{
	MeasureInfo: MeasureInfo{
		Key: WrongGuesses, Name: "Wrong guesses per game",
		Definition: "The mean number of guesses in a game that got a no.",
		Unit:       inQuestions, High: unbounded, Digits: 2, Better: lower, Per: perGame,
		GameColumn: Column{Name: "wrong_guesses"}, Countable: true,
		QuestionColumn: Column{Name: "wrong_guess", Bool: true, Value: func(_ *GameScore, t *TurnScore) float64 { return percent(isWrongGuess(t)) }},
	},
	ofGame:  func(g *GameScore) float64 { return float64(g.count(isWrongGuess)) },
	applies: wholeGame, usual: withoutList,
	needsNoLabels: true,
}

func isWrongGuess(t *TurnScore) bool {
	return (t.Guess >= 0 || t.OpenGuess != "") && t.Verdict == games.No
}

var repeatedQuestions = measure{
	MeasureInfo: MeasureInfo{
		Key: RepeatedQuestions, Name: "Repeated questions per game",
		Definition: "The mean number of questions in a game that had been asked in it before, in the same words or as the same guess.",
		Unit:       inQuestions, High: unbounded, Digits: 2, Better: lower, Per: perGame,
		GameColumn: Column{Name: "repeated_questions"}, Countable: true,
		QuestionColumn: Column{Name: "repeated", Bool: true, Value: func(_ *GameScore, t *TurnScore) float64 { return percent(t.Repeated) }},
	},
	ofGame:  func(g *GameScore) float64 { return float64(g.count(func(t *TurnScore) bool { return t.Repeated })) },
	applies: wholeGame, usual: withoutList,
	needsNoLabels: true,
}

func listsHypotheses(k Kind) bool { return k.ownHypotheses }

var ownHypotheses = measure{
	MeasureInfo: MeasureInfo{
		Key: OwnHypotheses, Name: "Own hypotheses",
		Definition: "The mean number of hypotheses that a questioner without a list named with a question.",
		Unit:       inItems, High: unbounded, Digits: 2, Per: perQuestion, Countable: true,
		TurnKey: "own_hypotheses", GameColumn: Column{Name: "own_hypotheses"}, QuestionColumn: Column{Name: "own_hypotheses"},
	},
	ofQuestion:    ofHypotheses(func(h *Hypotheses) float64 { return float64(len(h.Names)) }),
	applies:       listsHypotheses,
	needsNoLabels: true,
}

var contradictedHypotheses = measure{
	MeasureInfo: MeasureInfo{
		Key: ContradictedHypotheses, Name: "Contradicted hypotheses",
		Definition: "The mean number of the questioner's own hypotheses that, by the oracle's labels, contradict an earlier answer.",
		Unit:       inItems, High: unbounded, Digits: 2, Better: lower, Per: perQuestion, Countable: true,
		TurnKey:    "contradicted_hypotheses",
		GameColumn: Column{Name: "contradicted_hypotheses"}, QuestionColumn: Column{Name: "contradicted_hypotheses"},
	},
	ofQuestion: ofHypotheses(func(h *Hypotheses) float64 { return given(h.Checked, float64(len(h.Contradicted))) }),
	applies:    listsHypotheses,
}

var targetListedPct = measure{
	MeasureInfo: MeasureInfo{
		Key: TargetListedPct, Name: "Lists with the target",
		Definition: "The share of the questioner's lists of its own hypotheses that have the target, by its name or an alias.",
		Unit:       inPercent, High: 100, Digits: 1, Better: higher, Per: perQuestion, Countable: true,
		TurnKey: "target_listed_pct", QuestionColumn: Column{Name: "target_listed"},
	},
	ofQuestion:    ofHypotheses(func(h *Hypotheses) float64 { return percent(h.HasTarget) }),
	applies:       listsHypotheses,
	needsNoLabels: true,
}

var targetListedFrom = measure{
	MeasureInfo: MeasureInfo{
		Key: TargetListedFrom, Name: "First turn with the target listed",
		Definition: "The mean turn at which the target is first among the questioner's own hypotheses, over the games in which it ever is.",
		Unit:       inQuestions, Low: 1, High: unbounded, Digits: 2, Better: lower, Per: perGame,
		GameColumn: Column{Name: "target_listed_from"},
	},
	ofGame: func(g *GameScore) float64 {
		i := slices.IndexFunc(g.Own(), func(t TurnScore) bool { return t.Hypotheses != nil && t.Hypotheses.HasTarget })
		return given(i >= 0, float64(g.inherited+i+1))
	},
	applies:       func(k Kind) bool { return listsHypotheses(k) && wholeGame(k) },
	needsNoLabels: true,
}

func ofHypotheses(value func(*Hypotheses) float64) func(*GameScore, *TurnScore) float64 {
	return func(_ *GameScore, t *TurnScore) float64 {
		if t.Hypotheses == nil {
			return missing
		}
		return value(t.Hypotheses)
	}
}
