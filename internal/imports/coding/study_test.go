package coding

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/imports/people"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/metrics"
)

// openStudy has three runs. The first two ask "Flies?" of the cat and the owl, and the last shares nothing.
// The first labels the cat no in two games, and the second yes in one.
func openStudy(t *testing.T) *Items {
	var dirs []string
	for _, rows := range []string{
		"p,1,cat;owl,owl,Flies?,y,owl\np,2,cat;owl,cat,Flies?,n,owl",
		"p,1,cat;owl;hen,owl,flies,y,all",
		"p,1,ant;elk,elk,Big?,y,elk",
	} {
		dirs = append(dirs, filepath.Join(t.TempDir(), "run"))
		must(must(people.Read(write(t, "participant,game,candidates,target,question,answer,yes_for\n"+rows), people.Options{})).Write(dirs[len(dirs)-1], ""))
	}
	return must(OpenStudy("study", dirs))
}

const studySheet = "question,candidate,label\nflies,cat,n\nflies,owl,y\nflies,hen,n\nbig,ant,y\nbig,elk,y"

func firstLabels(it *Items, set string) (labels []games.Labels) {
	for _, own := range it.runs {
		labels = append(labels, scores(own, set)[0].Record.Turns[0].Labels)
	}
	return labels
}

func TestAStudyHasOneSheet(t *testing.T) {
	it, path := openStudy(t), filepath.Join(t.TempDir(), "sheet.csv")
	if done := must(it.WriteSheet(path, SheetOptions{})); done.Rows != 5 || done.Questions != 2 {
		t.Errorf("%+v", done)
	}
	if done := must(it.ReadSheet(write(t, studySheet), ReadOptions{Name: "a"})); done.Labels != 5 || done.Warnings != nil {
		t.Errorf("%+v", done)
	}
	if got := firstLabels(it, "a"); !slices.Equal(got, []games.Labels{"ny", "nyn", "yy"}) {
		t.Errorf("the runs have the labels %q", got)
	}
	// The recorded cat is no by two turns to one. The hen and the ant are disputed.
	c := must(it.Compare())
	if got := c.Agree().Labels; got.N != 5 || got.Agreed != 3 {
		t.Errorf("%+v", got)
	}
	disputes := filepath.Join(t.TempDir(), "disputes.csv")
	must(c.WriteDisagreements(disputes))
	must(it.ReadSheet(disputes, ReadOptions{Name: "both"}))
	if got := firstLabels(it, "both"); !slices.Equal(got, []games.Labels{"ny", "ny?", "?y"}) {
		t.Errorf("the consensus has the labels %q", got)
	}
}

func TestAStudysSampleIsOneInEveryRun(t *testing.T) {
	it := openStudy(t)
	// It has all the rows of the last run, and none of the others'.
	must(it.ReadSheet(write(t, "question,candidate,label,sampled_with_seed\nbig,ant,n,7\nbig,elk,y,7"), ReadOptions{Name: "a"}))
	must(it.ReadSheet(write(t, "question,candidate,label,sampled_with_seed\nbig,ant,n,7"), ReadOptions{Name: "b"}))
	for _, own := range it.runs {
		if !must(IsSample(must(own.run.WithLabels("a")))) || must(own.codesOf("a")).sample == "" {
			t.Errorf("%s takes the sample for a whole set", own.dir)
		}
	}
	if c := must(it.Compare("recorded", "a")); c.Agree().Labels.N != 2 || c.sets[1].sample != "7" {
		t.Errorf("%+v", c.sets[1])
	}
	if done := must(it.ReadSheet(write(t, studySheet), ReadOptions{Name: "a", Replace: true})); done.Sample || done.Earlier == "" {
		t.Errorf("%+v", done)
	}
}

func TestARunThatASheetLeavesOutHasNoLabels(t *testing.T) {
	it := openStudy(t)
	done := must(it.ReadSheet(write(t, "question,candidate,label\nbig,ant,y\nbig,elk,y"), ReadOptions{Name: "a"}))
	if got := firstLabels(it, "a"); !slices.Equal(got, []games.Labels{"", "", "yy"}) || len(done.Warnings) != 1 {
		t.Errorf("the labels %q, and the warnings %q", got, done.Warnings)
	}
}

func TestAStudyTakesASheetInAllRunsOrInNone(t *testing.T) {
	for name, obstruct := range map[string]func(last *Items){
		"another twentyq": func(last *Items) {
			lock := must(store.Lock(last.dir))
			t.Cleanup(func() { lock.Close() })
		},
		"spell": func(last *Items) { must(0, last.run.ReplaceLabels("A", games.Manifest{}, last.records())) },
		"didn't come from a sheet": func(last *Items) {
			must(0, last.run.ReplaceLabels("a", games.Manifest{}, last.records()))
		},
		"but a has no": func(last *Items) {
			must(last.ReadSheet(write(t, "question,candidate,label\nbig,ant,n"), ReadOptions{Name: "a"}))
		},
	} {
		it := openStudy(t)
		obstruct(it.runs[2])
		if _, err := it.ReadSheet(write(t, studySheet), ReadOptions{Name: "a"}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("got %v, want %q", err, name)
		}
		for _, own := range it.runs[:2] {
			if files, _ := os.ReadDir(filepath.Join(own.dir, runfile.Labels)); len(files) > 0 {
				t.Errorf("%s: a run got %v", name, files)
			}
		}
	}
}

func TestRunsWithDifferentSheetsAreNotJoined(t *testing.T) {
	it := openStudy(t)
	must(it.runs[0].ReadSheet(write(t, "question,candidate,label\nflies,cat,n"), ReadOptions{Name: "a"}))
	must(it.runs[1].ReadSheet(write(t, "question,candidate,label\nflies,cat,y"), ReadOptions{Name: "a"}))
	if _, err := it.ReadSheet(write(t, "question,candidate,label\nbig,ant,n"), ReadOptions{Name: "a"}); !fault.IsInput(err) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestAModelsSheetStaysMarked(t *testing.T) {
	it := openStudy(t)
	must(it.ReadSheet(write(t, "question,candidate,label\nflies,cat,n"), ReadOptions{Name: "chat", ModelLabelled: true}))
	must(it.ReadSheet(write(t, studySheet), ReadOptions{Name: "chat"}))
	must(it.ReadSheet(write(t, "question,candidate,label\nflies,cat,y"), ReadOptions{Name: "ann"}))
	must(it.ReadSheet(write(t, "question,candidate,type\nflies,cat,CS"), ReadOptions{Name: "types", ModelLabelled: true}))
	disputes := filepath.Join(t.TempDir(), "disputes.csv")
	must(must(it.Compare("ann", "chat")).WriteDisagreements(disputes))
	if rows := must(table.Read(disputes, table.Options{})).Rows; len(rows) != 1 {
		t.Errorf("the disputes are %v", rows)
	}
	must(it.ReadSheet(disputes, ReadOptions{Name: "both"}))
	if got := must(it.Compare()).ModelLabelled(); !slices.Equal(got, []string{"both", "chat", "types"}) {
		t.Errorf("the model-labelled sets are %q", got)
	}
	if got := (&metrics.Summary{Run: must(it.runs[0].run.WithLabels("both"))}).CodedBy(); got != nil {
		t.Errorf("a model gave only labels, but the coders are %q", got)
	}
	// A set of types alone is scored with the recorded labels, so only its codes are a model's.
	set := must(it.runs[0].run.WithLabels("types"))
	if runfile.ReadSettings(set.Manifest.Settings).ModelLabelled || (&metrics.Summary{Run: set}).CodedBy() == nil {
		t.Errorf("the settings are %v", set.Manifest.Settings)
	}
}
