package cli

import (
	"os"
	"strings"
	"testing"
)

// These tables are in Windows-1250, and name żółw, koń and pies.
var polishFiles = map[string]string{
	"norms.csv":  "item,has a shell,barks\n\xbf\xf3\xb3w,1,0\nko\xf1,0,0\npies,0,1\n",
	"games.csv":  "candidates,target\n\xbf\xf3\xb3w;ko\xf1;pies,ko\xf1\n\xbf\xf3\xb3w;ko\xf1;pies,pies\n",
	"priors.csv": "item,weight\n\xbf\xf3\xb3w,5\nko\xf1,1\npies,1\n",
	"people.csv": "participant,game,candidates,target,question,answer\np1,1,\xbf\xf3\xb3w;ko\xf1;pies,ko\xf1,Czy to ko\xf1?,yes\n",
}

func TestAnAssumedEncodingIsNamed(t *testing.T) {
	for line, keeps := range map[string]string{
		"import people.csv -o run":                    "run/games.jsonl",
		"play games.csv --questioner baseline -o run": "run/games.jsonl",
		"games show games.csv":                        "",
		"plan --norms norms.csv":                      "",
	} {
		for flag, want := range map[string]string{"": "¿ó³w", "--encoding windows-1250": "żółw"} {
			d := newDesk(t, polishFiles)
			status, got, stderr := d.run(strings.TrimSpace(line + " " + flag))
			if keeps != "" && status == 0 {
				got = d.read(keeps)
			}
			warned := strings.Count(stderr, "read as windows-1252") == 1 && strings.Contains(stderr, "--encoding")
			if status != 0 || !strings.Contains(got, want) || warned != (flag == "") {
				t.Errorf("%s %s: status %d, want %s in:\n%s\n%s", line, flag, status, want, got, stderr)
			}
		}
	}
	newDesk(t, polishFiles).refuses("norms norms.csv --encoding polish", `unknown encoding "polish"`, "windows-1250")
}

func TestNormsAreOpenedAgainInTheirEncoding(t *testing.T) {
	d := newDesk(t, polishFiles)
	d.ok("games build --norms norms.csv --priors priors.csv --flat --size 3 --sets 1 --encoding CP1250 -o games.json")
	if file := d.read("games.json"); !strings.Contains(file, `"format": 2`) || !strings.Contains(file, `"encoding":"windows-1250"`) {
		t.Errorf("the games file is %s", file)
	}
	const play = "play games.json --all-targets --questioner optimal -o run"
	d.ok(play)
	whole := d.read("run/games.jsonl")
	for _, flags := range []string{"", " --encoding windows-1250", " --norms norms.csv"} {
		first, _, _ := strings.Cut(whole, "\n")
		d.write("run/games.jsonl", first+"\n")
		d.ok(play + flags)
		if got := d.read("run/games.jsonl"); len(got) != len(whole) || !strings.Contains(got, "żółw") {
			t.Errorf("resumed with %q, the run has\n%s\nwant\n%s", flags, got, whole)
		}
	}
}

func TestAStudyNamesTheEncodingOfItsTables(t *testing.T) {
	for _, head := range []string{
		"encoding: windows-1250\nnorms: norms.csv\ngames: [{name: g, file: games.csv}]\n",
		"games: [{name: g, norms: norms.csv, priors: priors.csv, encoding: windows-1250, flat: true, size: 3, sets: 1}]\n",
		"norms: utf8.csv\ngames: [{name: g, file: games.csv, encoding: windows-1250}]\n",
	} {
		d := newDesk(t, polishFiles)
		d.write("utf8.csv", "item,has a shell,barks\nżółw,1,0\nkoń,0,0\npies,0,1\n")
		d.write("study.yaml", head+"conditions: [{questioner: optimal}]\n"+onlySVG)
		d.ok("run study.yaml -o out")
		if err := os.Remove("out/runs/optimal/games.jsonl"); err != nil {
			t.Fatal(err)
		}
		d.ok("run study.yaml -o out")
		if got := d.read("out/runs/optimal/games.jsonl"); !strings.Contains(got, "żółw") {
			t.Errorf("%s: the run has %s", head, got)
		}
	}
	d := newDesk(t, map[string]string{"study.yaml": "encoding: polish\nconditions: [{questioner: optimal}]\n"})
	d.refuses("run study.yaml -o out", "study.yaml:1", `unknown encoding "polish"`)
}

func TestANULIsRefusedWithItsRow(t *testing.T) {
	d := newDesk(t, map[string]string{
		"nul.csv": "participant,game,candidates,target,question,answer\np1,1,cat;owl,owl,Is it over 2\x00kg?,no\np1,1,cat;owl,owl,Is it the owl?,yes\n",
	})
	d.refuses("import nul.csv -o run", "nul.csv:2: ", "NUL")
}
