package cli

import (
	"os"
	"strings"
	"testing"

	"twentyq/internal/cli/frame"
)

// A fake server and a script played in these fixtures, which are never regenerated or edited.
// Replaying them needs the same requests, so a version that rewords a prompt must keep the
// present one for the folders that recorded it.

// replaysOffline removes the results of a command, which must write the same ones from its journal.
func replaysOffline(d desk, args []string, results ...string) {
	d.Helper()
	want := map[string]string{}
	for _, name := range results {
		want[name] = d.read(name)
		if err := os.Remove(name); err != nil {
			d.Fatal(err)
		}
	}
	var said strings.Builder
	app := &frame.App{Stdout: &said, Stderr: &said, Getenv: func(name string) string { return d.env[name] }}
	if status := runCommand(d.Context(), app, append(args, "--offline")); status != 0 {
		d.Fatalf("twentyq %s: status %d:\n%s", args, status, &said)
	}
	for name, content := range want {
		if got := d.read(name); got != content {
			d.Errorf("%s has\n%swant\n%s", name, got, content)
		}
	}
}

// Three models vote with a JSON schema, and three of the four cells copied those replies from the first.
// The study's tables, figures and report are left out, since run writes them again.
func TestFormat2KeepsAFactorialStudyOfModels(t *testing.T) {
	files := fixtures("format2")
	d := newDesk(t, files)
	var records, journals []string
	for _, cell := range []string{"implicit shown", "implicit hidden", "stepwise shown", "stepwise hidden"} {
		records, journals = append(records, "study/runs/"+cell+"/games.jsonl"), append(journals, "study/runs/"+cell+"/calls.jsonl")
	}
	const difference = "\nquestions,questioner,implicit,stepwise,,,1,"
	if got := d.ok("effects study --show contrasts --format csv"); !strings.Contains(got, difference) {
		t.Errorf("the contrasts lack %s:\n%s", difference, got)
	}
	replaysOffline(d, strings.Fields("run study.yaml -o study"), records...)
	for _, name := range journals {
		if d.read(name) != files[name] {
			t.Errorf("%s has changed", name)
		}
	}
	if err := os.Rename("study/runs/implicit shown", "first"); err != nil {
		t.Fatal(err)
	}
	// The votes 0/3, 1/3, 3/3 and 3/3 weigh the candidates 1:3:7:7. The target is the third, and the fourth is guessed first.
	wantSummary(t, d, "first", map[string]float64{"mean_questions": 3, "mean_eig": 2. / 3, "p_target": (7./18 + 7./11 + 1) / 3})
}

// The program is gone, as it may be when someone else checks the run.
func TestFormat2KeepsARunOfAProgram(t *testing.T) {
	d := newDesk(t, fixtures("format2"))
	wantSummary(t, d, "program", map[string]float64{"solved_pct": 100, "mean_questions": 2})
	replaysOffline(d, []string{
		"play", "pets.csv", "--questioner", "command", "--questioner-command", "python3 player.py", "--answerer-command", "python3 player.py", "-o", "program",
	}, "program/games.jsonl")
}

func TestFormat2KeepsTheFoldersOfNewNorms(t *testing.T) {
	d := newDesk(t, fixtures("format2"))
	// The cells are concepts, features, yes_cells, unknown_cells, threshold, unlisted_is_no and model_labelled.
	for folder, want := range map[string]string{"elicited": ",2,4,5,0,,true,true,", "verified": ",3,3,4,1,,false,true,"} {
		if got := d.ok("norms " + folder + "/norms.csv --format csv"); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s:\n%s", folder, want, got)
		}
	}
	d.refuses("games build --norms verified/norms.csv --flat --size 3 --sets 1 -o three.json", "senses of 2 words")
	const elicit = "norms elicit concepts.csv --model lister --runs 2 -o elicited"
	d.ok(elicit + " --offline") // it knows norms.csv by its checksum, and so may replace it
	replaysOffline(d, strings.Fields(elicit), "elicited/norms.csv", "elicited/mentions.csv")
	replaysOffline(d, strings.Fields("norms verify listed.csv --from-sheet judged.csv --model judge -o verified"), "verified/norms.csv")
}

// The zip is of the study above. What the check doesn't compute, such as the figures, was taken out to keep it small.
func TestFormat2KeepsAnArchive(t *testing.T) {
	newDesk(t, map[string]string{"study.zip": fixtures("format2")["study.zip"]}).ok("archive check study.zip")
}
