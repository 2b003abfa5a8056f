package metrics

// The measures of labels that come from several votes.
const (
	// GradedEIG is in bits.
	GradedEIG Measure = "eig_graded"
	// TargetProbability is from 0 to 1.
	TargetProbability Measure = "p_target"
)

var gradedEIG = measure{
	MeasureInfo: MeasureInfo{
		Key: GradedEIG, Name: "Graded EIG",
		Definition: "The mean expected information gain of a question, where the oracle's votes give each candidate a probability of yes.",
		Unit:       inBits, High: 1, Digits: 3, Better: higher, Per: perQuestion,
		TurnKey: "eig_graded", GameColumn: Column{Name: "eig_graded"}, QuestionColumn: Column{Name: "eig_graded"},
	},
	ofQuestion:         func(_ *GameScore, t *TurnScore) float64 { return t.EIGGraded },
	applies:            func(k Kind) bool { return k.Graded },
	meaningWithoutList: "over the items that a majority of votes has left",
}

var targetProbability = measure{
	MeasureInfo: MeasureInfo{
		Key: TargetProbability, Name: "Probability of the target",
		Definition: "The mean probability of the target after a reply, given all answers so far and the oracle's votes.",
		Unit:       asRatio, High: 1, Digits: 3, Better: higher, Per: perQuestion,
		TurnKey: "p_target", GameColumn: Column{Name: "p_target"}, QuestionColumn: Column{Name: "p_target"},
	},
	ofQuestion:         func(_ *GameScore, t *TurnScore) float64 { return t.PTarget },
	applies:            func(k Kind) bool { return k.Graded && wholeGame(k) },
	meaningWithoutList: "among the items that a majority of votes has left",
}
