package coding

import (
	"path/filepath"
	"slices"
	"testing"

	"twentyq/games"
	"twentyq/internal/imports/people"
	"twentyq/internal/table"
	"twentyq/metrics"
)

// openChat has a game with a list, two of whose replies the rules can't read.
func openChat(t *testing.T) *Items {
	dir := filepath.Join(t.TempDir(), "run")
	must(must(people.Read(write(t, `participant,game,candidates,target,question,answer,yes_for,outcome
p,1,cat;owl;hen,owl,Is it alive?,Yes.,all,gave up
p,1,,,Does it purr?,Macché,cat,
p,1,,,Is it the owl?,Certo!,,
`), people.Options{Words: people.Words{Unclear: []string{"*"}}})).Write(dir, ""))
	return must(Open(dir))
}

func TestVerdictsAreCodedInGamesWithAList(t *testing.T) {
	it, path := openChat(t), filepath.Join(t.TempDir(), "sheet.csv")
	must(it.WriteSheet(path, SheetOptions{Replies: true}))
	if s := must(table.Read(path, table.Options{})); !slices.Equal(s.Header, verdictColumns) || len(s.Rows) != 2 {
		t.Fatalf("the sheet has %v and %v", s.Header, s.Rows)
	}
	must(it.ReadSheet(write(t, "question,reply,verdict\nDoes it purr?,Macché,no\nIs it the owl?,Certo!,yes"), ReadOptions{Name: "a"}))
	must(it.ReadSheet(write(t, "question,reply,verdict\nDoes it purr?,Macché,no\nIs it the owl?,Certo!,?"), ReadOptions{Name: "b"}))
	// The recorded labels stay, and the no rules out the cat.
	if before, after := scores(it, games.RecordedLabels)[0], scores(it, "a")[0]; before.Outcome == metrics.Solved || after.Outcome != metrics.Solved ||
		len(before.Turns[2].Before) != 3 || len(after.Turns[2].Before) != 2 {
		t.Errorf("without the verdicts %+v, and with them %+v", before, after)
	}
	c := must(it.Compare("a", "b"))
	if got := c.Agree(); got.Verdicts.N != 2 || got.Verdicts.Agreed != 1 || got.Types.N != 0 || c.Disputes()[0].Question != "Is it the owl?" {
		t.Errorf("%+v, %+v", got, c.Disputes())
	}
	disputes := filepath.Join(t.TempDir(), "disputes.csv")
	if n := must(c.WriteDisagreements(disputes)); n != (Disputed{Verdicts: 1}) {
		t.Errorf("disputed: %+v", n)
	}
	if done := must(it.ReadSheet(disputes, ReadOptions{Name: "both"})); done.Verdicts != 1 || len(done.Warnings) != 1 {
		t.Errorf("the consensus: %+v", done)
	}
}

func TestVerdictsThatNobodyCodedAreNotCompared(t *testing.T) {
	it := openChat(t)
	must(0, it.run.ReplaceLabels("copy", games.Manifest{}, it.records()))
	if got := must(it.Compare(games.RecordedLabels, "copy")).Agree(); got.Verdicts.N != 0 || got.Labels.N != 6 {
		t.Errorf("%+v", got)
	}
}

func TestASheetOfRepliesLeavesASampleOfLabelsASample(t *testing.T) {
	it := openChat(t)
	must(it.ReadSheet(write(t, "question,candidate,label,sampled_with_seed\nDoes it purr?,cat,yes,1"), ReadOptions{Name: "a"}))
	if done := must(it.ReadSheet(write(t, "question,reply,verdict\nDoes it purr?,Macché,no"), ReadOptions{Name: "a"})); !done.Sample || done.Labels != 1 || done.Verdicts != 1 {
		t.Errorf("%+v", done)
	}
}
