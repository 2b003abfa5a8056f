package report_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/effects"
	"twentyq/internal/imports/dialogues"
	"twentyq/internal/report"
	"twentyq/internal/store"
	"twentyq/internal/testkit/realdata"
	"twentyq/internal/testkit/runtest"
	"twentyq/metrics"
)

func summaryIn(t *testing.T, dir string) metrics.Summary {
	t.Helper()
	run, err := games.OpenRun(dir)
	if err != nil {
		t.Fatal(err)
	}
	summaries, err := metrics.Summarize(t.Context(), run, metrics.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return summaries[0]
}

// plantedCell has 12 sets whose games take base + 0, 1 or 2 questions, base + 1 on average.
// Cells with another shift get the same lengths on other sets.
func plantedCell(t *testing.T, base, shift int, levels ...games.Level) metrics.Summary {
	t.Helper()
	var records []*games.Record
	for set := range 12 {
		r := &games.Record{Game: strconv.Itoa(set), Repeat: 1, Candidates: []string{"cat" + strconv.Itoa(set), "owl"}, Target: "owl", Stop: games.Confirmed}
		for range base - 1 + (set+shift*(set/3+1))%3 {
			r.Turns = append(r.Turns, games.Turn{Question: games.Question{Text: "Does it fly?"}, Reply: games.Reply{Text: "Yes"}, Labels: "ny"})
		}
		r.Turns = append(r.Turns, games.Turn{Question: games.Question{Text: "Is it the owl?"}, Reply: games.Reply{Text: "Yes"}})
		records = append(records, r)
	}
	return summaryIn(t, runtest.Write(t, games.Manifest{Name: effects.Describe(levels), Levels: levels}, records...))
}

func findingsOf(t *testing.T, summaries []metrics.Summary, measures ...string) (*effects.Result, []report.Finding) {
	t.Helper()
	r, err := effects.Fit(summaries, effects.Options{Measures: measures})
	if err != nil {
		t.Fatal(err)
	}
	return r, report.Findings(r)
}

func wantParts(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q lacks %q", got, part)
		}
	}
}

func TestFindingsNamePlantedEffects(t *testing.T) {
	at := func(prompt, size string) []games.Level {
		return []games.Level{{Factor: "my-prompt", Name: prompt}, {Factor: "size", Name: size}}
	}
	// The prompts cross over, so only the size has a main effect.
	r, found := findingsOf(t, []metrics.Summary{
		plantedCell(t, 4, 0, at("old", "8")...), plantedCell(t, 2, 1, at("new", "8")...),
		plantedCell(t, 7, 2, at("old", "16")...), plantedCell(t, 9, 0, at("new", "16")...),
	}, "questions", "hs")
	wantParts(t, found[0].Headline, "size: 8 did better than 16, with 5.00 fewer questions per game, 95% CI [4.", "; this is reliable.")
	wantParts(t, found[0].Detail, "8 (M = 4.00) had 5.00 fewer questions per game than 16 (M = 9.00)", "t(11) = ", "the effect depends on my-prompt")
	wantParts(t, found[1].Headline, "The effect of my-prompt reliably depends on size: at size 8, new had 2.00 fewer questions per game than old", "but at size 16, 2.00 more, 95% CI [1.")
	wantParts(t, found[2].Headline, "my-prompt: old had the same questions per game as new", "this is not reliable")
	for i, f := range found {
		if f.Reliable != (i < 2) || f.Exploratory != (i > 2) || f.Exploratory && !strings.Contains(f.Headline, "exploratory") {
			t.Errorf("finding %d: %+v", i, f)
		}
	}
	wantParts(t, report.Formula(r, metrics.MeanQuestions), "questions ~ my.prompt * factor(level_size) + (1 | candidate_set) + (1 | candidate_set:my.prompt)")
	wantParts(t, report.Formula(r, metrics.CSPct), "I(100 * cs / questions) ~")
	r.Summaries[0].Outcomes[metrics.Failed] = 1
	wantParts(t, report.MixedModel(r, metrics.MeanQuestions), "subset(games, as.logical(counts_for_aq))\nlme4::lmer(questions ~")
	r.Summaries[0].Options.LostAs = 20
	wantParts(t, report.MixedModel(r, metrics.MeanQuestions), "\"UTF-8\")\nlme4::lmer(questions_for_aq ~")

	short := report.FindingsText(found, 6)
	wantParts(t, short, "size: 8 did better", "more findings, ")
	wantParts(t, report.FindingsText(found, 9), "none of them reliable.")
	if lines := strings.Count(short, "\n"); lines > 6 {
		t.Errorf("%d lines:\n%s", lines, short)
	}
}

func TestTheBestOfSeveralLevelsIsNotAheadOfItsEqual(t *testing.T) {
	model := func(name string) games.Level { return games.Level{Factor: "model", Name: name} }
	_, found := findingsOf(t, []metrics.Summary{plantedCell(t, 6, 0, model("small")), plantedCell(t, 3, 1, model("large")), plantedCell(t, 3, 2, model("huge"))}, "questions")
	wantParts(t, found[0].Headline, "model: large did best, with 3.00 fewer questions per game than small", "large is not reliably ahead of huge")
	wantParts(t, found[0].Detail, "F(2, 10) = ", "7.00 for small, 4.00 for large and 4.00 for huge")
}

func TestFindingsOfThePublishedGames(t *testing.T) {
	var summaries []metrics.Summary
	for _, run := range [][2]string{{"implicit", "8_mcrae"}, {"stepwise", "8_mcrae_stepwise"}} {
		dir := filepath.Join(t.TempDir(), run[0])
		if _, err := dialogues.Import(realdata.Path(t, "20q", "generation", run[1]), dir, run[0], store.Decoder{}); err != nil {
			t.Fatal(err)
		}
		summaries = append(summaries, summaryIn(t, dir))
	}
	_, found := findingsOf(t, summaries, "questions", "relative_eig", "symmetric_difference")
	wantParts(t, found[0].Headline, "stepwise had 0.86 fewer questions per game than implicit, 95% CI [0.09, 1.62]", "not reliable after Holm's correction (p = .029, Holm-adjusted p = .057)", "rank test disagrees")
	wantParts(t, found[0].Detail, "t(89) = 2.22, p = .029", "Wilcoxon signed-rank test disagrees, W = 1171, p = .064")
	wantParts(t, strings.Join(found[0].Caveats, " "), "implicit: false wins are 11")
	wantParts(t, strings.Join(found[2].Caveats, " "), "the source of the lists")
	if found[1].Caveats != nil {
		t.Errorf("relative EIG has the caveats %q", found[1].Caveats)
	}
}

func TestAnEmptyCellDoesNotHideALargeDifferenceWithinALevel(t *testing.T) {
	at := func(model, size string) []games.Level {
		return []games.Level{{Factor: "model", Name: model}, {Factor: "size", Name: size}}
	}
	// Only b and c have an overall difference, and it is 0.
	_, found := findingsOf(t, []metrics.Summary{
		plantedCell(t, 9, 0, at("a", "8")...), plantedCell(t, 3, 1, at("b", "8")...), plantedCell(t, 3, 2, at("c", "8")...),
		plantedCell(t, 3, 0, at("b", "16")...), plantedCell(t, 3, 1, at("c", "16")...),
	}, "questions")
	wantParts(t, found[0].Headline, "model: b had 6.00 fewer questions per game than a", "at size 8; this is reliable")
}

func TestFewUnitsAreACaveatThatIsSpelledOutOnce(t *testing.T) {
	cell := func(name string, lengths ...int) metrics.Summary {
		var records []*games.Record
		for set, length := range lengths {
			r := &games.Record{Game: strconv.Itoa(set), Repeat: 1, Candidates: []string{"cat" + strconv.Itoa(set), "owl"}, Target: "owl", Stop: games.Confirmed}
			r.Turns = slices.Repeat([]games.Turn{{Question: games.Question{Text: "Is it the owl?"}, Reply: games.Reply{Text: "Yes"}}}, length)
			records = append(records, r)
		}
		return summaryIn(t, runtest.Write(t, games.Manifest{Name: name}, records...))
	}
	long := strings.TrimSpace(strings.Repeat("a-long-name ", 8))
	summaries := []metrics.Summary{cell(long, 1, 2, 4), cell("b", 5, 5, 6)}
	_, found := findingsOf(t, summaries, "questions", "hs")
	screen, err := report.Screen(summaries, found, 20)
	if err != nil || strings.Count(screen, "each condition has only 3 candidate sets") != 1 || strings.Count(screen, "\n") > 20 {
		t.Errorf("%v:\n%s", err, screen)
	}
	wantParts(t, strings.Join(strings.Fields(screen), " "), "See caveat 1.")
	_, means, _ := strings.Cut(screen, "Condition")
	if strings.Count(means, "a-long-name") != 8 || slices.ContainsFunc(strings.Split(screen, "\n"), func(line string) bool { return len(line) > 100 }) {
		t.Errorf("a name is cut, or a line too wide:\n%s", screen)
	}
}

func TestAStudyOfOneSetGivesItsMeans(t *testing.T) {
	var summaries []metrics.Summary
	for turns, name := range []string{"quick", "steady", "slow"} {
		r := &games.Record{Game: "1", Repeat: 1, Candidates: []string{"cat", "owl"}, Target: "owl", Stop: games.Confirmed}
		r.Turns = append(slices.Repeat([]games.Turn{{Question: games.Question{Text: "Does it fly?"}, Reply: games.Reply{Text: "Yes"}}}, turns),
			games.Turn{Question: games.Question{Text: "Is it the owl?"}, Reply: games.Reply{Text: "Yes"}})
		summaries = append(summaries, summaryIn(t, runtest.Write(t, games.Manifest{Name: name, Levels: []games.Level{{Factor: "player", Name: name}}}, r)))
	}
	_, found := findingsOf(t, summaries, "questions")
	wantParts(t, found[0].Headline, "no overall test", "1.00 for quick, 2.00 for steady and 3.00 for slow")
}

func TestCaveatsOfOneKindAreOneSentence(t *testing.T) {
	var cells []metrics.Summary
	for i, name := range []string{"a", "b", "c"} {
		s := plantedCell(t, 3+i, i, games.Level{Factor: "model", Name: name})
		s.Caveats = []metrics.Caveat{{Text: s.Name + ": " + strconv.Itoa(i+2) + " of 12 games were late"}}
		cells = append(cells, s)
	}
	cells[2].Caveats = append(cells[2].Caveats, metrics.Caveat{Text: "model c: 1 of 12 games was lost"})
	r, found := findingsOf(t, cells, "questions")
	want := []string{"model a: 2 of 12 games were late; similarly for model b (3 of 12), model c (4 of 12).", "model c: 1 of 12 games was lost."}
	if !slices.Equal(found[0].Caveats, want) {
		t.Errorf("got %q", found[0].Caveats)
	}
	wantParts(t, strings.Join(report.EffectsTable(r).Notes, " "), want...)
}
