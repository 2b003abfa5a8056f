package replicate

import (
	"fmt"
	"math"

	"twentyq/internal/stats"
	"twentyq/metrics"
)

// The paper names no level for "significant", so it is read as the usual one.
var (
	veryLow        = below("p < 0.001", 0.001)
	significant    = below("sig.", stats.Alpha)
	notSignificant = above("n.s.", stats.Alpha)
)

func tested(name string, statistic, p float64) value {
	v := exactly(p)
	v.test, v.statistic = name, statistic
	return v
}

func (s *study) tests() (section, error) {
	t := section{
		name: "tests", title: "Figures in the text: tests",
		legend: "All tests are of 8-McRae, and AQ, TQ and CQ are counts in a game. W is Wilcoxon's signed-rank statistic and U Mann-Whitney's. Tests are two-sided and not corrected for their number; sig., n.s. and no effect are read at 0.05. " +
			"The test of turns leaves PCS out of both samples and, like the paper's, treats questions as independent. The others take one value for each game.",
	}
	t.rows = []row{
		{where: "Fig. 2", what: "Turn, HS vs CS", published: veryLow, values: both(s.turnTest), shift: s.typeShift()},
		{where: "6.1", what: "AQ vs optimal", published: veryLow, values: s.lengthTest(s.optimal.questions())},
		{where: "6.1", what: "AQ vs N/2", published: significant, values: s.lengthTest(same(exactly(s.mcrae.size() / 2)))},
		{where: "6.1", what: "AQ vs baseline", values: s.lengthTest(s.baseline.questions())},
	}
	// against compares 8-McRae with another setting, as twentyq compare does.
	var failure error
	against := func(other *setting, measure string) values {
		return both(func(d metrics.Definitions) value {
			c, err := metrics.Compare([]metrics.Summary{s.mcrae.summary[d], other.summary[d]}, measure)
			if err != nil {
				failure = err
				return unknown
			}
			return tested(c.Tests[0].Test, c.Tests[0].Statistic, c.Tests[0].P)
		})
	}
	longer := row{where: "fn. 8", what: "AQ vs 16-McRae", published: veryLow, values: against(s.sixteen, "questions")}
	if p := longer.values.paper(); veryLow.holds(p/2) && s.sixteen.measure(metrics.MeanQuestions).paper() > s.mcrae.measure(metrics.MeanQuestions).paper() {
		longer.gap = fmt.Sprintf("That is two-sided; a one-sided test gives p = %s, as published, and the conclusion is the same either way.", formatP(p/2))
	}
	t.rows = append(t.rows, longer)
	for _, set := range s.otherNorms() {
		var published claim
		if set == s.gpt {
			published = notSignificant
		}
		where := s.placeOf(set)
		t.rows = append(t.rows,
			row{where: where, what: "AQ vs " + set.name, published: published, values: against(set, "questions")},
			row{where: where, what: "Rel. EIG vs " + set.name, published: published, values: against(set, "relative_eig"), shift: s.remainingShift()},
			row{where: where, what: "List error vs " + set.name, published: published, values: against(set, "symmetric_difference"), shift: s.listShift()})
	}
	shorter := row{where: "6.3", what: "AQ vs stepwise", values: against(s.stepwise, "questions")}
	if v := shorter.values[metrics.Paper]; notSignificant.holds(v.Value) {
		pairing := "unpaired"
		if v.test == stats.NameWilcoxon {
			pairing = "paired by candidate set"
		}
		shorter.remark = fmt.Sprintf("The paper gives no test for the length of stepwise games. They take %.2f questions against %.2f, with p = %s %s, so these games alone don't show a difference.",
			s.stepwise.measure(metrics.MeanQuestions).paper(), s.mcrae.measure(metrics.MeanQuestions).paper(), formatP(v.Value), pairing)
	}
	t.rows = append(t.rows, shorter)
	for _, other := range []*setting{s.sixteen, s.gpt} {
		t.rows = append(t.rows,
			s.countTest("TQ", metrics.TrivialPct, other, s.trivialShift()),
			s.countTest("CQ", metrics.ContradictoryPct, other, s.remainingShift()))
	}
	return t, failure
}

// countTest tests the claim that neither the size of a space nor its norms
// change the number of trivial or contradictory questions in a game.
func (s *study) countTest(name string, percentage metrics.Measure, other *setting, shift string) row {
	counts := func(set *setting, d metrics.Definitions) (perGame []float64) {
		for _, g := range set.games[d] {
			perGame = append(perGame, math.Round(g.Value(percentage)/100*length(g)))
		}
		return perGame
	}
	mean := func(set *setting) float64 { return stats.Mean(counts(set, metrics.Paper)).Value }
	return row{
		where: "7", what: name + " vs " + other.name, published: claim{"no effect", notSignificant.holds}, shift: shift,
		gap: fmt.Sprintf("The paper gives no test. A game has %.2f such questions in %s and %.2f in %s.", mean(s.mcrae), s.mcrae.name, mean(other), other.name),
		values: both(func(d metrics.Definitions) value {
			t := stats.MannWhitney(counts(s.mcrae, d), counts(other, d))
			return tested(t.Name, t.Statistic, t.P)
		}),
	}
}

// turnTest asks whether HS questions come at other turns than CS questions.
func (s *study) turnTest(d metrics.Definitions) value {
	turns := map[metrics.QuestionType][]float64{}
	for _, g := range s.mcrae.games[d] {
		for _, t := range g.Turns {
			turns[t.Type] = append(turns[t.Type], float64(t.Turn))
		}
	}
	t := stats.MannWhitney(turns[metrics.HS], turns[metrics.CS])
	return tested(t.Name, t.Statistic, t.P)
}

// lengthTest compares the length of each 8-McRae game with a bot's mean.
func (s *study) lengthTest(reference values) values {
	return both(func(d metrics.Definitions) value {
		var lengths, references []float64
		for _, g := range s.mcrae.games[d] {
			lengths, references = append(lengths, length(g)), append(references, reference[d].Value)
		}
		t := stats.Wilcoxon(lengths, references)
		return tested(t.Name, t.Statistic, t.P)
	})
}
