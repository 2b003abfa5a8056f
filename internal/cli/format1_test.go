package cli

import (
	"io/fs"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"twentyq/internal/clarify/bench"
	"twentyq/internal/testkit/llmtest"
)

// format1 holds files as the first release wrote them, from invented data and a
// fake server. They stand for the runs that users have, so NEVER REGENERATE OR
// EDIT THEM: if a test here fails, the program has broken its promise. A new
// format gets a folder of its own beside this one.
func format1() map[string]string { return fixtures("format1") }

func fixtures(folder string) map[string]string {
	files, root := map[string]string{}, os.DirFS("../../cmd/twentyq/testdata/"+folder)
	return orPanic(files, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = string(orPanic(fs.ReadFile(root, name)))
		}
		return err
	}))
}

// The commands that made the fixtures. They pass the prompts, which later versions may reword.
const (
	format1Bots   = "play games.json --questioner optimal --all-targets -o bots"
	format1Model  = "play games.json --questioner stepwise --repeats 2 --prompts prompts -o model" + eachRole
	format1Labels = "label model --oracle-model o2 --oracle-per-candidate --name second --prompts prompts"
	format1People = "import people.csv -o people"
)

func TestFormat1KeepsItsMeasures(t *testing.T) {
	files := format1()
	delete(files, "norms.csv") // a run needs no inputs
	d := newDesk(t, files)
	bits := func(p float64) float64 { return -p*math.Log2(p) - (1-p)*math.Log2(1-p) }
	// Worked out from the records. Cat, otter, canary and sea eagle weigh 4, 2, 1 and 1, except for the people.
	model := map[string]float64{"games": 2, "mean_questions": 2.5, "hs_pct": 60, "first_eig": (bits(2./8) + bits(1./8)) / 2, "symmetric_difference": 0}
	for args, want := range map[string]map[string]float64{
		"bots":                  {"games": 4, "mean_questions": 2.5, "hs_pct": 60, "first_eig": bits(2. / 8), "mean_regret": 1. / 9},
		"model":                 model,
		"model --labels second": model,
		"people":                {"games": 3, "mean_questions": 2.5, "solved_pct": 200. / 3, "hs_pct": 50, "first_eig": (bits(1./4) + 1 + 1) / 3},
	} {
		wantSummary(t, d, args, want)
	}
	for line, want := range map[string]string{
		"games show games.json":            "a mammal",
		"analyze people --group age_group": "people: 9y",
		"replay model":                     "Does its name have the letter o?",
		"fit bots":                         "eig",
	} {
		if out := d.ok(line); !strings.Contains(out, want) {
			t.Errorf("%s lacks %q:\n%s", line, want, out)
		}
	}
	d.ok("report bots model people -o report.html")
}

// Checksums and the hashes of requests are part of the format.
func TestFormat1ResumesAndReplays(t *testing.T) {
	files := format1()
	d := newDesk(t, files)
	server := llmtest.New(t, fakeWorld)
	d.env["OPENAI_BASE_URL"] = server.URL
	d.ok("games check games.json")
	d.ok(format1People)
	sameGames := func(name string) {
		t.Helper()
		if got, want := slices.Sorted(strings.Lines(d.read(name))), slices.Sorted(strings.Lines(files[name])); !slices.Equal(got, want) {
			t.Errorf("%s has\n%swant\n%s", name, got, want)
		}
	}
	for _, step := range [][2]string{
		{"bots/games.jsonl", format1Bots}, {"model/games.jsonl", format1Model}, {"model/labels/second.jsonl", format1Labels},
	} {
		name, line := step[0], step[1]
		d.write(name, files[name][:strings.Index(files[name], "\n")+20]) // one game, and a torn line
		d.ok(line)
		sameGames(name)
	}
	sameGames("people/games.jsonl")

	if err := os.RemoveAll("model"); err != nil {
		t.Fatal(err)
	}
	d.write("model/calls.jsonl", files["model/calls.jsonl"])
	d.ok(format1Model + "--offline")
	d.ok(format1Labels + " --offline")
	sameGames("model/games.jsonl")
	sameGames("model/labels/second.jsonl")
	if server.Count() > 0 {
		t.Errorf("%d requests were sent again", server.Count())
	}
}

func TestNewerFormatsAreRefusedWithAdvice(t *testing.T) {
	files := format1()
	files["qa.jsonl"] = `{"id": "1", "question": "Who?", "answer": "me"}`
	// Nothing but the version can be counted on.
	const newer = `{"format": 99, "settings": [], "games": {}, "candidates": 3, "experiments": 1}`
	for name, lines := range map[string][]string{
		"games.json": {"games show games.json", "games check games.json", format1Bots, "serve games.json -o new"},
		"model/run.json": {
			"analyze model", "compare bots model", "fit model", "plot model -o new", "report model -o new.html", "replay model", "merge model -o new",
			"export model --as dialogues -o new", "label sheet model -o new.csv", format1Labels + " --offline", format1Model + "--offline", format1Model + "--dry-run",
		},
		"people/run.json":          {format1People},
		"model/labels/second.json": {"analyze model --labels second", "label agree model recorded second", format1Labels + " --offline"},
		"qa/" + bench.ManifestName: {"clarify table qa", "merge qa -o new", "clarify bench qa.jsonl --method direct --demos 0 --model m --offline -o qa"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, files)
			d.write(name, newer)
			for _, line := range lines {
				d.refuses(line, "format 99", "install a newer twentyq")
			}
			if d.read(name) != newer {
				t.Error("the file was overwritten")
			}
		})
	}
}

// FuzzRunFolder puts text in place of some bytes of a run's file, of either format.
func FuzzRunFolder(f *testing.F) {
	files := format1()
	maps.Copy(files, fixtures("format2"))
	runs := []string{"model", "hidden", "open", "category", "known", "single", "positions", "chat"}
	labels := map[string]string{"model": " --labels second", "chat": " --labels ann"}
	runOf := func(name string) string { return strings.Split(name, "/")[0] }
	maps.DeleteFunc(files, func(name, _ string) bool { return !slices.Contains(runs, runOf(name)) })
	names := slices.Sorted(maps.Keys(files))
	for i, name := range names {
		if runOf(name) == "model" || strings.HasSuffix(name, ".jsonl") {
			f.Add(uint8(i), uint8(i), uint16(20), uint8(1), "9")
		}
	}
	f.Fuzz(func(t *testing.T, file, command uint8, at uint16, length uint8, text string) {
		name := names[int(file)%len(names)]
		run, start := maps.Clone(files), int(at)%len(files[name])
		maps.DeleteFunc(run, func(other, _ string) bool { return runOf(other) != runOf(name) })
		run[name] = files[name][:start] + text + files[name][min(start+int(length), len(files[name])):]
		line := []string{"analyze ", "replay ", "fit "}[command%3] + runOf(name) + labels[runOf(name)]
		if status, _, stderr := newDesk(t, run).run(line); status != 0 && status != exitBadInput {
			t.Errorf("%s: status %d: %s", line, status, stderr)
		}
	})
}
