package cli

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"twentyq/internal/testkit/llmtest"
	"twentyq/internal/testkit/sandboxtest"
)

// marked returns files that have a mark in each text field, where these have "@".
func marked(mark, markInJSON string) map[string]string {
	files := map[string]string{
		"norms.csv":  "item,@wings,@pet,@eggs,@note\n@cat,0,1,0,@a\n@hen,1,1,1,@b\n@owl,1,0,1,@c\n@elk,0,0,0,@d\n",
		"long.csv":   "concept,feature,@note\n@cat,@pet,\n@hen,@wings,\n@hen,@pet,\n",
		"cells.csv":  "concept,feature,answer\n@cat,@wings,no\n@cat,@pet,no\n",
		"priors.csv": "item,weight\n@cat,1\n@hen,2\n@owl,3\n@elk,4\n",
		"games.json": `{"games": [{"id": "@1", "candidates": ["@cat", "@hen", "@owl", "@elk"], "target": "@owl", "tree": [
			{"feature": "@wings", "items": ["@hen", "@owl"]}, {"feature": "@pet", "items": ["@cat", "@elk"]}]}]}`,
		"people.csv": "participant,game,age,@own,candidates,target,question,answer,yes_for,exclude\n" +
			"@p1,@1,@4y,@x,@cat;@hen;@owl;@elk,@owl,@Wings?,yes,@hen;@owl,\n,,,,,,@Hm?,,,@why\n,,,,,,Is it the @owl?,yes,,\n" +
			"@p2,@1,@6y,@y,@cat;@hen;@owl;@elk,@cat,@Wings?,no,@hen;@owl,\n,,,,,,Is it the @cat?,yes,,\n" +
			"@p3,@1,@6y,@y,@cat;@hen;@owl;@elk,@cat,@Wings?,no,@hen;@owl,\n",
		"kinds.csv":  "candidates,target,hypotheses\n@cat;@hen;@owl;@elk,@hen+@owl,@hen+@owl; @cat; @elk\n",
		"given.csv":  "candidates,target,given\n@cat;@hen;@owl;@elk,@owl,@wings=yes\n",
		"open.csv":   "participant,game,target,theme,aliases,question,answer\n@p1,@1,@owl,@birds,@hoot,@Where?,@In trees\n",
		"single.csv": "participant,given,feature\n@p1,@pet=no,@note\n",
		"drop.csv":   "participant,reason\n@p3,@fussy\n@p9,@absent\n",
		"sheet.csv":  "question,candidate,label\n@Wings?,@cat,yes\n@Wings?,@hen,yes\n",
		"talk/dialogues.txt": "******************\ntarget = @owl\nanswerer: This is the list of candidates: @cat, @owl.\n" +
			"questioner: @Wings?\nanswerer: Yes @\nquestioner: Is it the @owl?\nanswerer: Yes! That's correct. @\n",
		"qa.jsonl": `{"id": "@1", "question": "@Who?", "answer": "@me", "context": "@fact"}` + "\n" +
			`{"id": "@2", "question": "@How?", "answer": "@so", "context": "@fact"}`,
		"study.yaml": "norms: norms.csv\ngames: [{file: games.json}]\nconditions: [{questioner: greedy}]\nfigures: {format: [svg]}",
		"said.jsonl": `{"id": "@1", "answer": "@me"}`,
		"setup.sh":   "echo @ready\n",
		"wish.py":    "def f(n):\n    \"\"\"@Double it.\"\"\"\n",
	}
	for _, id := range "1234" {
		files["tasks.jsonl"] += `{"task_id": "@` + string(id) + `", "prompt": "def f(n):\n    \"\"\"@\"\"\"\n", "entry_point": "f", ` +
			`"canonical_solution": "    return n", "test": "def check(f):\n    assert f(1) == 2"}` + "\n"
	}
	for _, setting := range []string{"8_mcrae", "16_mcrae", "8_gpt", "8_mcrae_stepwise"} {
		folder := "paper/generation/" + setting
		files[folder+"/dialogues.txt"] = files["talk/dialogues.txt"]
		files[folder+"/oracle_annotations.json"] = `[{"dialogue_id": 1, "target": "@owl", "candidates": ["@cat", "@owl"], "questions": [
			{"question_step": 1, "question": "@Wings?", "item_specific_answers": {"@cat": "no", "@owl": "yes"}},
			{"question_step": 2, "question": "Is it the @owl?", "item_specific_answers": {"@cat": "no", "@owl": "yes"}}]}]`
		files[folder+"/guesser_annotations.json"] = `[{"dialogue_id": 1, "candidates": ["@cat", "@owl"], "question_step": 1, "reference_set": ["@owl"]}]`
	}
	for name, content := range files {
		if strings.Contains(name, ".json") {
			files[name] = strings.ReplaceAll(content, "@", markInJSON)
		} else {
			files[name] = strings.ReplaceAll(content, "@", mark)
		}
	}
	return files
}

// readingCommands print or write what the marked files contain. Those with --format run in each format,
// and those with ! may fail.
const readingCommands = `norms norms.csv --format
norms norms.csv --show features --format
norms long.csv --format
norms compare norms.csv long.csv --format
! norms elicit priors.csv --model @m --runs 1 -o out/elicited
norms verify long.csv --write-sheet out/cells.csv
norms verify long.csv --from-sheet cells.csv -o out/verified
! norms verify long.csv --model @m -o out/judged
plan --norms norms.csv --priors priors.csv --format
plan --norms norms.csv -o out/plan --figure-format svg
games build --norms norms.csv --flat --size 4 --sets 1
games build --norms norms.csv --flat --size 4 --sets 1 -o out/games.json
games show games.json
! games check games.json --norms norms.csv
play games.json --norms norms.csv --questioner greedy --all-targets --name @bot -o out/bot
play games.json --norms norms.csv --questioner human --participant me -o out/human
play games.json --questioner stepwise --model @m --max-turns 2 --dry-run -o out/model
play games.json --questioner stepwise --model @m --max-turns 2 -o out/model
play games.json --questioner baseline --name @part --shard 1/1 -o out/part
merge out/part -o out/merged
run study.yaml -o out/study
import people.csv -o out/people
import talk -o out/talk
games show kinds.csv
games show open.csv
play given.csv --norms norms.csv --answers many --questioner greedy -o out/many
import open.csv -o out/open
import single.csv --single-questions --norms norms.csv --answers many -o out/single
replay out/many
replay out/open
replay out/single
label out/talk --model @m
label sheet out/people -o out/sheet.csv
label read out/people sheet.csv --name a
label agree out/people recorded a --format
analyze out/bot out/model out/talk --format
analyze out/people --group age --exclude drop.csv --format
analyze out/bot out/people out/model --by question --format
analyze out/people --group age --by turn --format
analyze out/people --by game --format
compare out/people --group age --format
compare out/bot out/people --format
play games.json --norms norms.csv --questioner random --all-targets --level style=loose --name @loose -o out/loose
play games.json --norms norms.csv --questioner baseline --all-targets --level style=plain --name @plain -o out/plain
effects out/loose out/plain --format
effects out/people --factors age --format
! power out/people --group age --difference 1 --format
! power out/loose out/plain --difference 1 --format
archive out/people -o out/people.zip
archive out/study -o out/study.zip
archive check out/people.zip
archive check out/study.zip
fit out/people --norms norms.csv --by participant --group age --format
plot out/people --group age -o out/figures --format svg
report out/bot out/people out/model -o out/report.html
replay out/people
replay out/model
replay out/bot
export out/people --as dialogues -o out/dialogues
clarify ask @Who? --model @m --threshold -1
clarify ask @Who? --model @m --threshold -1 --format=json
clarify bench qa.jsonl --method direct,oracle --demos 0 --model @m -o out/qa --format
clarify table out/qa --format
clarify calibrate qa.jsonl --demos 0 --model @m -o out/rates --format
clarify score qa.jsonl --predictions said.jsonl --format
clarify prompts -o out/clarify-prompts
prompts -o out/prompts
init - --model @m
data list --format
! data fetch @mcrae
serve games.json --norms norms.csv --practice games.json --name @lab -o out/served --dry-run
serve -o out/human --status --format
slurm --shards 2 --setup-file setup.sh -o out/job.sh -- play games.json --norms norms.csv --name @bot -o out/array
slurm --shards 2 -- play games.json --norms norms.csv --name @bot -o out/array
replicate paper -o out/paper --format`

// sandboxCommands are like readingCommands, but run programs.
const sandboxCommands = `! clarify code wish.py --model @m --samples 2 --inputs 2 --demos 0 -o out/code
clarify bench tasks.jsonl --method default --demos 0 --model @m -o out/tasks --format
clarify score tasks.jsonl --predictions reference --format`

func runOnMarkedFiles(t *testing.T, commands, mark, markInJSON string, check func(line, output string)) {
	d := newDesk(t, nil)
	// Two folders down, so that a file written to ../ or ../../ is still found.
	d.write("up/here/.keep", "")
	t.Chdir("up/here")
	for name, content := range marked(mark, markInJSON) {
		d.write(name, content)
	}
	d.env["OPENAI_BASE_URL"] = llmtest.New(t, llmtest.Always(llmtest.Response{
		Text: "CANDIDATES: " + mark + "cat\nQUESTION: Yes, is it " + mark + "big?", Version: mark,
	})).URL
	d.env["stdin"] = "1\n" + mark + "owl\n"
	for line := range strings.Lines(strings.ReplaceAll(commands, "@", mark)) {
		line, mayFail := strings.CutPrefix(strings.TrimSpace(line), "! ")
		formats := []string{""}
		if strings.HasSuffix(line, "--format") {
			formats = []string{"table", "json", "csv", "markdown", "latex"}
		}
		for _, format := range formats {
			status, stdout, stderr := d.run(line + " " + format)
			if status != 0 && !mayFail {
				t.Errorf("%q %s: status %d:\n%s", line, format, status, stderr)
			}
			if strings.HasPrefix(line, "clarify code") {
				stdout = "" // off a terminal, the program is printed as it is
			}
			check(line+" "+format, stdout+stderr)
		}
	}
}

func TestEveryCommandReadsMarkedFiles(t *testing.T) {
	for cmd := range allCommands() {
		path := strings.TrimPrefix(cmd.CommandPath(), "twentyq ")
		if !regexp.MustCompile(`(?m)^(! )?` + path + ` `).MatchString(readingCommands + "\n" + sandboxCommands) {
			t.Errorf("readingCommands lacks %q", path)
		}
	}
}

func TestFilesSendNoControlCodesToTheTerminal(t *testing.T) {
	printsNoControlCodes(t, readingCommands)
}

func TestProgramsSendNoControlCodesToTheTerminal(t *testing.T) {
	sandboxtest.Require(t)
	printsNoControlCodes(t, sandboxCommands)
}

func printsNoControlCodes(t *testing.T, commands string) {
	// U+009B is the one-character form of ESC [, which JSON needn't escape.
	code := regexp.MustCompile(`.{0,40}[\x00-\x08\x0b-\x1f\x7f-\x9f].{0,40}`)
	runOnMarkedFiles(t, commands, "x\x1b[2J\a\u009b1m\x7f", `x\u001b[2J\u0007\u009b1m\u007f`, func(line, output string) {
		if found := code.FindString(output); found != "" {
			t.Errorf("%q printed %q", line, found)
		}
	})
}

func TestNamesCannotWriteOutsideTheOutputFolder(t *testing.T) {
	const mark = "../../../escaped/"
	// --format changes only what is printed.
	runOnMarkedFiles(t, regexp.MustCompile(`(?m)--format$`).ReplaceAllString(readingCommands, "--format=table"), mark, mark, func(string, string) {})
	d, inputs := desk{T: t}, marked("", "")
	for _, study := range []string{
		"conditions: [{questioner: optimal, name: " + mark + "}]",
		`conditions: [{questioner: optimal, name: '..\..\escaped'}]`,
		"conditions: [{questioner: optimal, name: ..}]",
		"conditions: [{questioner: optimal}]\ngames: [{name: " + mark + "}]",
	} {
		d.write("out/study.yaml", study)
		d.refuses("run out/study.yaml -o out/study", "can't name a folder")
	}
	d.refuses("label read out/people sheet.csv --name "+mark, "can't name a set")
	d.refuses("plot out/people -o out/figures --figure "+mark, "escaped")
	d.write("out/talk/run.json", `{"format": 1, "default_labels": "../../people/labels/a"}`)
	d.refuses("analyze out/talk", "no labels named")

	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(filepath.ToSlash(path), "../../up/here/")
		if err == nil && !entry.IsDir() && inputs[name] == "" && name != ".keep" && !strings.HasPrefix(name, "out/") || strings.Contains(name, "escaped/") {
			t.Errorf("%s was written", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
