package metrics

import "twentyq/games"

// The measures of the answerer's errors.
const (
	// SpoiledPct is in percent of games.
	SpoiledPct Measure = "spoiled_pct"

	// These two are in percent of questions.
	UnclearPct  Measure = "unclear_pct"
	ConflictPct Measure = "conflict_pct"
)

var spoiledPct = measure{
	MeasureInfo: MeasureInfo{
		Key: SpoiledPct, Name: "Spoiled games", Abbreviation: "SG",
		Definition: "The share of games in which a reply before the last one gave the target away.",
		Unit:       inPercent, High: 100, Digits: 1, Better: lower, Per: perGame,
		GameColumn:     Column{Name: "spoiled"},
		QuestionColumn: Column{Name: "spoiler", Bool: true, Value: func(_ *GameScore, t *TurnScore) float64 { return percent(t.Spoiler) }},
		Countable:      true,
	},
	ofGame:        func(g *GameScore) float64 { return percent(g.count(func(t *TurnScore) bool { return t.Spoiler }) > 0) },
	applies:       func(k Kind) bool { return wholeGame(k) && aboutCandidates(k) },
	needsNoLabels: true,
}

var unclearPct = measure{
	MeasureInfo: MeasureInfo{
		Key: UnclearPct, Name: "Unclear answers",
		Definition: "The share of questions whose reply is neither yes nor no.",
		Unit:       inPercent, High: 100, Digits: 1, Better: lower, Per: perQuestion,
		GameColumn: countColumn("unclear_answers", unclearAnswer, everyGame),
		Countable:  true,
	},
	ofQuestion:    unclearAnswer,
	applies:       wholeGame,
	needsNoLabels: true,
}

var conflictPct = measure{
	MeasureInfo: MeasureInfo{
		Key: ConflictPct, Name: "Conflicting answers",
		Definition: "The share of labelled questions whose answer is the opposite of the oracle's label for the target.",
		Unit:       inPercent, High: 100, Digits: 1, Better: lower, Per: perQuestion,
		GameColumn: Column{Name: "conflicts"}, QuestionColumn: Column{Name: "conflict"},
		Countable: true,
	},
	ofQuestion: func(_ *GameScore, t *TurnScore) float64 { return given(t.labelled(), percent(t.Conflict)) },
	applies:    func(k Kind) bool { return wholeGame(k) && hasCandidates(k) },
}

func unclearAnswer(_ *GameScore, t *TurnScore) float64 { return percent(t.Verdict == games.Unclear) }
