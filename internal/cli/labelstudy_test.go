package cli

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"strings"
	"testing"
)

func TestAStudyIsLabelledUnderOneBudget(t *testing.T) {
	l := newSharedLab(t)
	l.ok("run study.yaml -o out")
	const labeller = " --oracle-model o --seed 2 --name later --concurrency 1"
	calls := func(dir string) (n int) {
		_, row, _ := strings.Cut(l.ok("label "+dir+" --dry-run --format csv"+labeller), "\noracle,o,")
		orPanic(fmt.Sscanf(row, "%d", &n))
		return n
	}
	if all, one, two := calls("out"), calls("out/runs/one"), calls("out/runs/two"); all != one+two || all == 0 {
		t.Errorf("the forecasts are %d calls for the study, and %d and %d for its runs", all, one, two)
	}
	// The calls of both runs' games count.
	limit := len(l.requestsTo("o")) + 1
	l.exits(1, fmt.Sprint("label out --max-calls ", limit, labeller))
	if sent := len(l.requestsTo("o")); sent != limit {
		t.Errorf("%d calls under a budget of %d", sent, limit)
	}
	l.says(0, "label out"+labeller, `The runs' default labels are still "recorded"`)
	l.checkOneSetOfLabels("later", "one", "two")
	l.says(2, "label out --reference up.csv --name ref --oracle-model o", "need no reference set")
}

func TestAModelsSheetForAStudy(t *testing.T) {
	l := newSharedLab(t)
	l.write("study.yaml", sharedStudy+"  - {name: no list, questioner: implicit, games: up, list: hidden}\n")
	l.ok("run study.yaml -o out")
	l.says(0, "label sheet out -o sample.csv --sample 5 --labels recorded", "Then: twentyq label read out sample.csv")
	l.ok("label sheet out -o all.csv --labels recorded")
	if _, stderr := l.exits(0, "label read out sample.csv --name check --model-labelled"); strings.Contains(stderr, "warning") {
		t.Error(stderr)
	}
	l.ok("label read out all.csv --name chat --model-labelled")
	// A row is blank if the oracle's labels for it are tied.
	filled := strings.Count(l.read("sample.csv"), ",yes,") + strings.Count(l.read("sample.csv"), ",no,")
	l.holds(l.ok("label agree out recorded check --format csv"), fmt.Sprintf("\nlabels,%d,%[1]d,100,", filled), `"recorded, check"`)
	l.ok("effects out --labels recorded,chat")
	l.ok("report out --labels chat -o chat.html")
	page := l.read("chat.html")
	l.holds(page, "Agreement with model-labelled sheets", "All conditions", "check (model-labelled, a sample)", "are model-labelled: a language model filled in")
	if strings.Contains(page, "Agreement with people") || strings.Contains(page, "(people") {
		t.Error("the report takes a model's sheet for people's")
	}
	l.ok("archive out -o out.zip")
	l.ok("archive check out.zip")
	archive := orPanic(zip.OpenReader(l.path("out.zip")))
	defer archive.Close()
	l.holds(string(orPanic(fs.ReadFile(archive, "README.md"))), "“check” is model-labelled", "“chat” is model-labelled")
}
