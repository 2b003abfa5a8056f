package metrics

// The measures of question types, in percent of questions.
const (
	HSPct  Measure = "hs_pct"
	PCSPct Measure = "pcs_pct"
	// PCSAtTwoPct is the part of PCSPct that was asked with two candidates left,
	// when every useful question is PCS.
	PCSAtTwoPct Measure = "pcs_at_two_pct"
	CSPct       Measure = "cs_pct"
)

var hsPct = measure{
	MeasureInfo: MeasureInfo{
		Key: HSPct, Name: "Hypothesis scanning", Abbreviation: "HS",
		Definition: "The share of questions that name a candidate.",
		Unit:       inPercent, High: 100, Digits: 1, Better: lower, Per: perQuestion,
		test: "hs", TurnKey: "hs_pct",
		GameColumn: countColumn("hs", shareOf(HS), everyGame), QuestionColumn: Column{Name: "hs"},
	},
	ofQuestion:    shareOf(HS),
	turnField:     func(s *TurnSummary) *Estimate { return &s.HS },
	needsNoLabels: true,
}

var pcsPct = measure{
	MeasureInfo: MeasureInfo{
		Key: PCSPct, Name: "Pseudo-constraint seeking", Abbreviation: "PCS",
		Definition: "The share of questions that name no candidate, but are true of only one of the two or more that remain.",
		Unit:       inPercent, High: 100, Digits: 1, Per: perQuestion,
		TurnKey: "pcs_pct", GameColumn: countColumn("pcs", shareOf(PCS), allTypesKnown),
	},
	ofQuestion: shareOf(PCS),
	turnField:  func(s *TurnSummary) *Estimate { return &s.PCS },
	applies:    func(k Kind) bool { return aboutCandidates(k) && listShown(k) },
}

var pcsAtTwoPct = measure{
	MeasureInfo: MeasureInfo{
		Key: PCSAtTwoPct, Name: "Pseudo-constraint seeking with two left",
		Definition: "The share of questions that are pseudo-constraint seeking and were asked with two candidates left.",
		Unit:       inPercent, High: 100, Digits: 1, Per: perQuestion,
	},
	ofQuestion: measuredShare(func(t *TurnScore) bool { return t.Type == PCS && len(t.Before) == 2 }),
	applies:    func(k Kind) bool { return aboutCandidates(k) && listShown(k) },
}

var csPct = measure{
	MeasureInfo: MeasureInfo{
		Key: CSPct, Name: "Constraint seeking", Abbreviation: "CS",
		Definition: "The share of questions that are neither hypothesis scanning nor pseudo-constraint seeking.",
		Unit:       inPercent, High: 100, Digits: 1, Better: higher, Per: perQuestion,
		TurnKey: "cs_pct", GameColumn: countColumn("cs", shareOf(CS), allTypesKnown),
	},
	ofQuestion:         shareOf(CS),
	turnField:          func(s *TurnSummary) *Estimate { return &s.CS },
	applies:            hasCandidates,
	meaningWithoutList: "with pseudo-constraint seeking",
}

// shareOf is the percentage of questions of one type. HS needs no labels, so it
// is counted among all questions. PCS and CS are counted only where a question of
// any type could have been classified. Otherwise the base would have too many HS.
func shareOf(kind QuestionType) func(*GameScore, *TurnScore) float64 {
	return func(g *GameScore, t *TurnScore) float64 {
		return given(kind == HS || t.Measured || g.typed, percent(t.Type == kind))
	}
}

// allTypesKnown reports whether a game has labels or codes, and they give every question a type.
func allTypesKnown(g *GameScore) bool {
	return (g.typed || g.count(func(t *TurnScore) bool { return t.Measured }) > 0) &&
		g.count(func(t *TurnScore) bool { return t.Type == "" }) == 0
}
