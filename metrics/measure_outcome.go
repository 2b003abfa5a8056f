package metrics

// The measures of how long games took and how they ended.
const (
	// MeanQuestions is AQ: questions per game, the final guess included. It
	// leaves out games that failed or were given up, unless Options.LostAs is set.
	MeanQuestions Measure = "mean_questions"
	// SolvedPct is in percent of games.
	SolvedPct Measure = "solved_pct"
)

var meanQuestions = measure{
	MeasureInfo: MeasureInfo{
		Key: MeanQuestions, Name: "Questions per game", Abbreviation: "AQ",
		Definition: "The mean number of questions in a game, including the final guess, without games that failed or were given up.",
		Unit:       inQuestions, Low: 1, High: unbounded, Digits: 2, Better: lower, Per: perGame,
		test: "questions",
		// A game's row has its length even if the mean leaves the game out.
		GameColumn: Column{Name: "questions", Value: func(g *GameScore, _ *TurnScore) float64 { return float64(len(g.Own())) }},
		Countable:  true,
	},
	ofGame:        (*GameScore).length,
	applies:       wholeGame,
	needsNoLabels: true,
}

var solvedPct = measure{
	MeasureInfo: MeasureInfo{
		Key: SolvedPct, Name: "Games solved",
		Definition: "The share of games whose last question names the target and gets a yes; without a list, an alias or the same thing in other words also counts.",
		Unit:       inPercent, High: 100, Digits: 1, Better: higher, Per: perGame,
		test: "solved", GameColumn: Column{Name: "solved"},
		Countable: true,
	},
	ofGame:        func(g *GameScore) float64 { return given(g.Outcome != NoOutcome, percent(g.Outcome == Solved)) },
	applies:       wholeGame,
	needsNoLabels: true,
}
