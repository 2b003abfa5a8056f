package metrics

// The measures of questions that could teach nothing. The three of unnecessary
// questions leave out games that failed or were given up.
const (
	// MeanUnnecessary is unnecessary questions per game.
	MeanUnnecessary Measure = "mean_unnecessary"
	// GamesWithUnnecessaryPct is in percent of games.
	GamesWithUnnecessaryPct Measure = "games_with_unnecessary_pct"

	// These three are in percent of questions.
	UnnecessaryPct   Measure = "unnecessary_pct"
	ContradictoryPct Measure = "contradictory_pct"
	TrivialPct       Measure = "trivial_pct"
)

var meanUnnecessary = measure{
	MeasureInfo: MeasureInfo{
		Key: MeanUnnecessary, Name: "Unnecessary questions per game",
		Definition: "The mean number of questions in a game that were asked with one candidate left, other than the correct guess.",
		Unit:       inQuestions, High: unbounded, Digits: 2, Better: lower, Per: perGame,
		test:       "unnecessary",
		GameColumn: Column{Name: "unnecessary", Value: func(g *GameScore, _ *TurnScore) float64 { return unnecessaryQuestions(g) }},
		Countable:  true,
	},
	ofGame:  unnecessaryQuestions,
	applies: func(k Kind) bool { return wholeGame(k) && listShown(k) },
}

var unnecessaryPct = measure{
	MeasureInfo: MeasureInfo{
		Key: UnnecessaryPct, Short: "unnecessary_pct", Name: "Unnecessary questions", Abbreviation: "UQ",
		Definition: "The share of questions that were asked with one candidate left, other than the correct guess.",
		Unit:       inPercent, High: 100, Digits: 1, Better: lower, Per: perQuestion,
		// A question's row has a value even if the mean leaves its game out.
		QuestionColumn: Column{Name: "unnecessary", Bool: true, Value: measuredShare(func(t *TurnScore) bool { return t.Unnecessary })},
		Countable:      true,
	},
	ofQuestion: func(g *GameScore, t *TurnScore) float64 {
		return given(g.Measured && (g.played() || g.Kind.Position), percent(t.Unnecessary))
	},
	applies: func(k Kind) bool { return afterAnswers(k) && listShown(k) },
}

var gamesWithUnnecessaryPct = measure{
	MeasureInfo: MeasureInfo{
		Key: GamesWithUnnecessaryPct, Name: "Games with unnecessary questions",
		Definition: "The share of games with at least one unnecessary question.",
		Unit:       inPercent, High: 100, Digits: 1, Better: lower, Per: perGame,
		Countable: true,
	},
	ofGame:  func(g *GameScore) float64 { return 100 * min(unnecessaryQuestions(g), 1) },
	applies: func(k Kind) bool { return wholeGame(k) && listShown(k) },
}

var contradictoryPct = measure{
	MeasureInfo: MeasureInfo{
		Key: ContradictoryPct, Name: "Contradictory questions", Abbreviation: "CQ",
		Definition: "The share of questions that are true only of candidates that were already ruled out.",
		Unit:       inPercent, High: 100, Digits: 1, Better: lower, Per: perQuestion,
		GameColumn: Column{Name: "contradictory"}, QuestionColumn: Column{Name: "contradictory"},
		Countable: true,
	},
	ofQuestion: measuredShare(func(t *TurnScore) bool { return t.Contradictory }),
	applies:    listShown,
}

var trivialPct = measure{
	MeasureInfo: MeasureInfo{
		Key: TrivialPct, Name: "Trivial questions", Abbreviation: "TQ",
		Definition: "The share of questions with no expected information gain, other than contradictory ones and the correct guess.",
		Unit:       inPercent, High: 100, Digits: 1, Better: lower, Per: perQuestion,
		GameColumn: Column{Name: "trivial"}, QuestionColumn: Column{Name: "trivial"},
		Countable: true,
	},
	ofQuestion:         measuredShare(func(t *TurnScore) bool { return t.Trivial }),
	applies:            hasCandidates,
	meaningWithoutList: "with the contradictory ones",
}

// unnecessaryQuestions counts them in a game that is fully measured and was played to its end.
func unnecessaryQuestions(g *GameScore) float64 {
	return given(listShown(g.Kind), g.countPlayed(func(t *TurnScore) bool { return t.Unnecessary }))
}
