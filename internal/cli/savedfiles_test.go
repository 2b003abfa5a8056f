package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A desk runs commands inside the test's process, in a folder of its own. That
// is many times faster than a lab.
type desk struct {
	*testing.T
	env map[string]string
}

func newDesk(t *testing.T, files map[string]string) desk {
	t.Chdir(t.TempDir())
	d := desk{t, map[string]string{"TWENTYQ_CACHE": "cache"}}
	for name, content := range files {
		d.write(name, content)
	}
	return d
}

func (d desk) write(name, content string) {
	d.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		d.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
		d.Fatal(err)
	}
}

func (d desk) read(name string) string { return string(orPanic(os.ReadFile(name))) }

func (d desk) run(line string) (status int, stdout, stderr string) {
	return runHere(d.Context(), strings.Fields(line), d.env["stdin"], lookIn(d.env))
}

func (d desk) ok(line string) string {
	d.Helper()
	status, stdout, stderr := d.run(line)
	if status != 0 {
		d.Fatalf("twentyq %s: status %d:\n%s", line, status, stderr)
	}
	return stdout
}

// refuses runs a command that must end with bad input, briefly and with each of the phrases.
func (d desk) refuses(line string, phrases ...string) {
	d.Helper()
	status, _, stderr := d.run(line)
	missing := slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(stderr, phrase) })
	if status != exitBadInput || missing || len(stderr) > 2000 {
		d.Errorf("twentyq %s: status %d, want 2 and %q in:\n%.2000s", line, status, phrases, stderr)
	}
}

const (
	farmNorms = "item,has wings,is a pet,lays eggs\ncat,no,yes,no\nnandú,yes,no,yes\nbarn owl,yes,no,no\npère david,no,no,no\n"
	farmGames = `{"format": 1, "games": [
  {"id": "é1", "candidates": ["cat", "nandú", "barn owl", "père david"], "target": "nandú", "priors": [0.5, 0.25, 0.125, 0.125]}]}
`
	farmPeople = `participant,game,age,candidates,target,question,answer
Zoé,1,4,cat;nandú;barn owl;père david,nandú,Does it have wings?,yes
Zoé,1,4,cat;nandú;barn owl;père david,nandú,Is it the big bird?,no
Zoé,1,4,cat;nandú;barn owl;père david,nandú,Is it the nandú?,yes
Léo B,1,6,cat;nandú;barn owl;père david,cat,Is it the père david?,no
Léo B,1,6,cat;nandú;barn owl;père david,cat,Is it the cat?,yes
Max,1,5,cat;nandú;barn owl;père david,cat,Is it the cat?,yes
`
	importFarm = "import people.csv -o run"
	farmRows   = "analyze run --no-regret --by question --format csv"
	// farmGameRows leaves out the messages, which a run keeps as they were typed.
	farmGameRows = "analyze run --no-regret --by game --format csv"
)

// savedKinds are the kinds of file that users save or type. What a kind's
// commands print, their number of warnings, and the file that it keeps must not depend on the form.
var savedKinds = []struct {
	name, file, clean string
	forms             []savedForm
	commands          []string
	keeps             string
}{
	{name: "matrix of norms", file: "in.csv", clean: farmNorms, forms: tableForms, commands: []string{"plan --norms in.csv --format json"}},
	{name: "long norms", file: "in.csv", forms: tableForms, commands: []string{"plan --norms in.csv --threshold 1.25 --format json"},
		clean: "concept,feature,frequency\ncat,is a pet,12\nnandú,has wings,1.5\nbarn owl,has wings,20\nbarn owl,hoots,7\npère david,is a pet,0.5\npère david,has antlers,3\n"},
	{name: "priors", file: "in.csv", forms: tableForms, commands: []string{"plan --norms norms.csv --priors in.csv --format json"},
		clean: "item,weight\ncat,0.5\nnandú,2\nbarn owl,1.25\npère david,10\n"},
	{name: "games as a table", file: "in.csv", forms: tableForms, keeps: "run/spaces.json", commands: []string{"play in.csv --questioner baseline -o run"},
		clean: "id,candidates,target,priors\n1,cat;nandú;barn owl,nandú,0.5;0.25;0.25\n2,cat;père david,cat,1.5;2\n"},
	{name: "games as JSON", file: "in.json", clean: farmGames, forms: append(slices.Clip(textForms), curlyQuotes), keeps: "run/spaces.json",
		commands: []string{"play in.json --norms norms.csv --questioner baseline -o run"}},
	{name: "people's games", file: "people.csv", clean: farmPeople, forms: tableForms, commands: []string{importFarm, farmGameRows}},
	{name: "aliases", file: "in.csv", forms: tableForms, commands: []string{importFarm + " --aliases in.csv", farmRows},
		clean: "alias,candidate\nbig bird,barn owl\nrhea,nandú\ndeer,père david\n"},
	{name: "exclusions", file: "in.csv", forms: tableForms, commands: []string{importFarm, farmRows + " --exclude in.csv"},
		clean: "participant,reason\nZoé,fussy\nLéo B,très fatigué\n"},
	{name: "exclusions as a list", file: "in.txt", forms: textForms, commands: []string{importFarm, farmRows + " --exclude in.txt"}, clean: "Zoé\nLéo B\n"},
	{name: "coding sheet", file: "in.csv", forms: tableForms, keeps: "run/labels/a.jsonl", commands: []string{importFarm, "label read run in.csv --name a"},
		clean: "question,candidate,label\nDoes it have wings?,cat,no\nDoes it have wings?,nandú,yes\nDoes it have wings?,barn owl,yes\nDoes it have wings?,père david,no\n"},
	{name: "study", file: "in.yaml", forms: append(slices.Clip(textForms), curlyQuotes), commands: []string{"run in.yaml -o out --dry-run"},
		clean: "games:\n  - {name: farm, file: games.json}\nconditions:\n  - name: \"modèle un\"\n    questioner: implicit\n    model: \"m\"\n    repeats: 3\n"},
	{name: "dialogues", file: "in/dialogues.txt", forms: textForms, commands: []string{"import in -o run", farmGameRows}, clean: `******************
target = père david
answerer: This is the list of candidates: cat, nandú, barn owl, père david.
questioner: Is it the nandú?
answerer: No.
questioner: Is it the père david?
answerer: Yes! That's correct.
`},
	{name: "prompts", file: "in/answerer.txt", forms: sameTextForms, clean: "Réponds très vite: your item is {{.Target}}.\n",
		commands: []string{"play games.json --questioner implicit --model m --prompts in --dry-run -o run"}},
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, kind := range savedKinds {
		// result stops at the first command that fails, and returns that as well.
		result := func(t *testing.T, content string) (d desk, output, failed string) {
			d = newDesk(t, map[string]string{"norms.csv": farmNorms, "games.json": farmGames, "people.csv": farmPeople})
			d.write(kind.file, content)
			for _, line := range kind.commands {
				status, stdout, stderr := d.run(line)
				if status != 0 {
					return d, output, line
				}
				// TestAnAssumedEncodingIsNamed covers the warning that only some forms get.
				output += stdout + strings.Repeat("a warning\n", strings.Count(stderr, "warning:")-strings.Count(stderr, "is not UTF-8"))
			}
			if kind.keeps != "" {
				output += d.read(kind.keeps)
			}
			return d, output, ""
		}
		t.Run(kind.name, func(t *testing.T) {
			d, want, failed := result(t, kind.clean)
			if failed != "" || want == "" {
				t.Fatalf("the clean file gives nothing: %s", d.ok(failed))
			}
			for _, form := range kind.forms {
				t.Run(form.name, func(t *testing.T) {
					switch d, got, failed := result(t, form.save(kind.clean)); {
					case failed != "" && form.cause != "":
						d.refuses(failed, filepath.Base(kind.file), form.cause)
					case failed != "":
						d.ok(failed)
					case got != want:
						t.Errorf("got:\n%s\nthe clean file gives:\n%s", got, want)
					}
				})
			}
		})
	}
}
