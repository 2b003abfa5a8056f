package metrics

// The measures of how well the remaining candidates were tracked. They are in
// items, over the turns that have a list.
const (
	// SymmetricDifference uses the questioner's own lists if the run has any, and
	// otherwise the guesser's.
	SymmetricDifference Measure = "symmetric_difference"
	// GuesserDifference always uses the guesser's lists.
	GuesserDifference Measure = "guesser_symmetric_difference"
)

// This descriptor reads the questioner's lists. If a run has none, group.finish
// replaces its values with those of guesserDifference.
var symmetricDifference = measure{
	MeasureInfo: MeasureInfo{
		Key: SymmetricDifference, Name: "Symmetric difference",
		Definition: "The mean number of missing and extra items in the questioner's list of the remaining candidates, or in the guesser's if the questioner kept none.",
		Unit:       inItems, High: unbounded, Digits: 2, Better: lower, Per: perQuestion,
		test: "symmetric_difference", TurnKey: "symmetric_difference",
		GameColumn:     Column{Name: "symmetric_difference"},
		QuestionColumn: Column{Name: "symmetric_difference", Value: ownListErrors},
	},
	ofQuestion: ownListErrors,
	turnField:  func(s *TurnSummary) *Estimate { return &s.SymmetricDifference },
	applies:    func(k Kind) bool { return afterAnswers(k) && aboutCandidates(k) && hasCandidates(k) },
	sentLater:  true,

	meaningWithoutList: "between its own hypotheses and a reference set that it never saw",
}

var guesserDifference = measure{
	MeasureInfo: MeasureInfo{
		Key: GuesserDifference, Name: "Guesser's symmetric difference",
		Definition: "The mean number of missing and extra items in the guesser's list of the remaining candidates.",
		Unit:       inItems, High: unbounded, Digits: 2, Better: lower, Per: perQuestion,
		TurnKey:        "guesser_symmetric_difference",
		GameColumn:     Column{Name: "guesser_symmetric_difference"},
		QuestionColumn: Column{Name: "guesser_symmetric_difference", Value: guesserListErrors},
	},
	ofQuestion: guesserListErrors,
	turnField:  func(s *TurnSummary) *Estimate { return &s.GuesserDifference },
	applies:    func(k Kind) bool { return wholeGame(k) && aboutCandidates(k) && hasCandidates(k) },
}

func ownListErrors(_ *GameScore, t *TurnScore) float64     { return t.OwnList.difference() }
func guesserListErrors(_ *GameScore, t *TurnScore) float64 { return t.GuesserList.difference() }
