package archive

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/imports/coding"
	"twentyq/internal/store"
	"twentyq/internal/testkit/runtest"
	"twentyq/metrics"
)

// copyOf copies one of the released runs.
func copyOf(t *testing.T, run string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), run)
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(released, run))))
	return dir
}

func replaceIn(t *testing.T, name, from, to string) {
	t.Helper()
	content, err := os.ReadFile(name)
	must(t, err)
	if !strings.Contains(string(content), from) {
		t.Fatalf("%s lacks %q", name, from)
	}
	must(t, os.WriteFile(name, []byte(strings.ReplaceAll(string(content), from, to)), 0o644))
}

func TestServedRunHasNoIDs(t *testing.T) {
	dir := copyOf(t, "served")
	for _, name := range []string{"games.jsonl", "turns.jsonl"} {
		replaceIn(t, filepath.Join(dir, name), `"question":"`, `"question":"I am Worker-A (kim@example.org), code CFGTOE26. `)
	}
	replaceIn(t, dir+"/turns.jsonl", `"browser":"`, `"browser":"0badc0de`)
	must(t, os.WriteFile(dir+"/pages/debriefing.md", []byte("[Return](https://example.org/done?cc=C0DE77) or [read](https://example.org/lab/about)."), 0o644))
	must(t, os.Link(dir+"/ids.jsonl", dir+"/ids backup.jsonl"))
	f, written := archiveOf(t, dir, Options{})
	f.lacks(t, "worker-a", "worker-b", "aaaaaaaaaaaaaaaa", "CFGTOE26", "FMPCOB5Y", "kim@", "0badc0de", "C0DE77", dir)
	if page := f["runs/served/pages/debriefing.md"]; !strings.Contains(page, "https://example.org/lab/about") {
		t.Errorf("the page is %q", page)
	}
	if !strings.Contains(f["tables/games.csv"], "p001") || fmt.Sprint(written.Unknown) != "[ids backup.jsonl]" {
		t.Errorf("got %+v", written)
	}
	f.passes(t)
}

func TestModelRunHasNoKeysOrPaths(t *testing.T) {
	dir := copyOf(t, "model")
	const body = `{"api_key":"hunter2","metadata":{"who":"hunter3"},"reasoning":{"effort":"low"},"response_format":{"donkey":{"type":"string"}},"top_k":5}`
	replaceIn(t, dir+"/run.json", `"questioner-model": "q"`, fmt.Sprintf(`"questioner-model": "/home/kim/q.gguf", "questioner-extra-body": %q`, body))
	replaceIn(t, dir+"/run.json", `"answerer-model": "a"`, `"answerer-model": "C:\\Users\\kim\\q.gguf"`)
	replaceIn(t, dir+"/run.json", `"norms.csv"`, `"../../kim/norms.csv"`)
	replaceIn(t, dir+"/calls.jsonl", `"model":"q","version":"q"`, `"model":"/home/kim/q.gguf","version":"/home/kim/q.gguf"`)
	replaceIn(t, dir+"/calls.jsonl", `"sent":{"model":"q"`, `"sent":{"api_key":"hunter2","model":"/home/kim/q.gguf"`)
	f, _ := archiveOf(t, dir, Options{Labels: "second"})
	f.lacks(t, "hunter2", "hunter3", "/kim", `\kim`)
	for _, want := range []string{`\"effort\":\"low\"`, `\"top_k\":5`, `\"type\":\"string\"`, `"q.gguf"`, `"2-q.gguf"`} {
		if !strings.Contains(f["runs/model/run.json"], want) {
			t.Errorf("run.json lacks %s", want)
		}
	}
	if f["prompts/model/oracle.txt"] == "" || f["runs/model/labels/second.jsonl"] == "" || !strings.Contains(f["tables/summary.json"], `"labels": "second"`) {
		t.Error("the prompts or the labels are missing")
	}
	f.passes(t)
}

func TestStudyFileHasNoKeysOrPaths(t *testing.T) {
	f, _ := archiveOf(t, playStudy(t, `# A pilot. key: hunter1hunter1, see /home/kim/notes.txt
base-url: https://kim:hunter2@example.org/hunter3/v1?key=hunter4
models:
  m: {base-url: "http://example.org/v1?api-key=hunter5", extra-body: {user: hunter6, provider: {order: [a], api_key: hunter7}}}
games: [{size: 4, flat: true, sets: 2}]
defaults: {questioner: baseline}
factors: {norms: [builtin, 'NORMS']}
figures: {format: [svg]}
`), Options{IncludeNorms: true})
	f.lacks(t, "hunter", "/kim", "kim:", "testdata")
	for _, want := range []string{"# A pilot.", "https://example.org/v1", "order: [a]"} {
		if !strings.Contains(f["study-as-run.yaml"], want) {
			t.Errorf("the study file lacks %q:\n%s", want, f["study-as-run.yaml"])
		}
	}
	f.passes(t)
}

// importedRun has six participants, whose ids follow a pattern.
func importedRun(t *testing.T, pattern string) string {
	t.Helper()
	var records []*games.Record
	for i := range 12 {
		n := i / 2
		id := fmt.Sprintf(pattern, n)
		turns := []games.Turn{{Question: games.Question{Text: "Is it the owl?", Kind: games.KindGuess, Guess: "owl"}, Reply: games.Reply{Text: "yes"}, Labels: "ny"}}
		if i%5 == 0 {
			turns = append([]games.Turn{{Question: games.Question{Text: "Is it alive?"}, Reply: games.Reply{Text: "yes"}, Labels: "yy", Columns: map[string]string{"rt": "1520"}}}, turns...)
		}
		records = append(records, &games.Record{
			Participant: id, Game: fmt.Sprintf("%s-%d", id, i%2), Repeat: 1, Candidates: []string{"cat", "owl"}, Target: "owl", Stop: games.Guessed, Turns: turns,
			Columns: map[string]string{
				"age_group": []string{"AGE18TO25YEARS", "old"}[n%2], "age": fmt.Sprint(5 + n), "size": "big", "PROLIFIC_PID": fmt.Sprintf("pro%d", n),
				"x": fmt.Sprintf("5f8a1b2c3d4e5f6a7b8c9d0%d", n), "y2": fmt.Sprintf("10.1.2.%d", n), "who": strings.Fields("Aziz Bodil Chidi Dagny Eszter Farid")[n],
			},
		})
	}
	return runtest.Write(t, games.Manifest{Name: "lab", Settings: map[string]string{"source": "table", "questioner": "human"}}, records...)
}

// participantsByAge reads the archive of an importedRun, whose participants all differ in age.
func participantsByAge(t *testing.T, f files) map[string]string {
	t.Helper()
	byAge := map[string]string{}
	for line := range strings.Lines(f["runs/lab/games.jsonl"]) {
		var r games.Record
		must(t, json.Unmarshal([]byte(line), &r))
		byAge[r.Columns["age"]] = r.Participant
	}
	return byAge
}

func TestPseudonymsPairOnlyTheSamePeople(t *testing.T) {
	open := func(pattern string, edit func(lines []string) []string) *games.Run {
		dir := importedRun(t, pattern)
		content, err := os.ReadFile(dir + "/games.jsonl")
		must(t, err)
		must(t, os.WriteFile(dir+"/games.jsonl", []byte(strings.Join(edit(slices.Collect(strings.Lines(string(content)))), "")), 0o644))
		run, err := games.OpenRun(dir)
		must(t, err)
		return run
	}
	choose := func(runs ...*games.Run) pseudonyms {
		p, err := choosePseudonyms(runs, false)
		must(t, err)
		return p
	}
	whole := open("sona4821%d", slices.Clone)
	backward := open("sona4821%d", func(lines []string) []string { slices.Reverse(lines); return lines })
	unfinished := open("sona4821%d", func(lines []string) []string { return lines[2:] })
	want := choose(whole)
	for _, got := range []pseudonyms{choose(backward), choose(unfinished, whole)} {
		if len(got.games) != 12 || !maps.Equal(got.participants, want.participants) || !maps.Equal(got.games, want.games) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	var given []string
	for _, id := range slices.Sorted(maps.Keys(want.participants)) {
		given = append(given, want.participants[id])
	}
	if slices.IsSorted(given) || !numbered.MatchString(given[0]) {
		t.Errorf("%v must not follow the alphabet, and a later archive must keep them", given)
	}
	for _, other := range []pseudonyms{choose(unfinished), choose(open("sona7777%d", slices.Clone))} {
		for id, pseudonym := range other.participants {
			if slices.Contains(given, pseudonym) {
				t.Errorf("%s would be taken for another archive's %s", id, pseudonym)
			}
		}
	}
}

func TestATypedGuessHasNoAddress(t *testing.T) {
	guess := games.Question{Text: "Is it kim@example.org?", Kind: games.KindGuess, Guess: "kim@example.org"}
	r := &games.Record{Participant: "1", Game: "1", Repeat: 1, Target: "owl", NoList: true, Stop: games.GaveUp, Turns: []games.Turn{{Question: guess, Reply: games.Reply{Text: "no"}}}}
	f, _ := archiveOf(t, runtest.Write(t, games.Manifest{Name: "lab"}, r), Options{})
	f.lacks(t, "kim@")
}

func TestImportedIDsAndColumns(t *testing.T) {
	o := Options{Analysis: metrics.Options{Group: "age_group", Exclude: map[string]string{"sona48213": "tired", "sona99999": "never came"}}}
	f, written := archiveOf(t, importedRun(t, "sona4821%d"), o)
	f.lacks(t, "sona4", "sona9", "pro3", "5f8a1b2c", "10.1.2.", "Eszter")
	if got := fmt.Sprint(written.Columns); got != "[age age_group rt size]" {
		t.Errorf("the columns are %s", got)
	}
	byAge := participantsByAge(t, f)
	excluded, other := byAge["8"], byAge["9"]
	if table := f["tables/games.csv"]; len(byAge) != 6 || strings.Contains(table, excluded) || !strings.Contains(table, other) || !strings.Contains(table, "AGE18") {
		t.Errorf("only the tables should lack %s:\n%s", excluded, table)
	}
	f.passes(t)
	f.with(t, contentsFile, excluded, other).fails(t, "tables/games.csv, row")

	f, written = archiveOf(t, importedRun(t, "c%02d"), Options{KeepColumns: []string{"Who", "x"}, DropColumns: []string{"age"}})
	if got := fmt.Sprint(written.Columns); got != "[age_group rt size who]" || !strings.Contains(f["tables/games.csv"], "c03-1") {
		t.Errorf("the columns are %s, and the games:\n%s", got, f["tables/games.csv"])
	}
	f, _ = archiveOf(t, importedRun(t, "A2X9QK41ZZ7TB%d"), Options{KeepColumns: []string{"participant"}})
	f.lacks(t, "A2X9QK41ZZ7TB")

	for _, o := range []Options{{DropColumns: []string{"agee"}}, {Analysis: metrics.Options{Group: "who"}}} {
		if _, err := Write(t.Context(), importedRun(t, "c%d"), filepath.Join(t.TempDir(), "a.zip"), o); !fault.IsInput(err) {
			t.Errorf("%+v: got %v", o, err)
		}
	}
}

func TestASamplesCodesGoInWithoutIDs(t *testing.T) {
	dir := copyOf(t, "served")
	replaceIn(t, dir+"/games.jsonl", `"question":"`, `"question":"I am kim@example.org. `)
	sheet := filepath.Join(t.TempDir(), "sample.csv")
	items, err := coding.Open(dir)
	must(t, err)
	_, err = items.WriteSheet(sheet, coding.SheetOptions{From: games.RecordedLabels, Sample: 3, Seed: 1})
	must(t, err)
	_, err = items.ReadSheet(sheet, coding.ReadOptions{Name: "ann"})
	must(t, err)
	f, written := archiveOf(t, dir, Options{})
	f.lacks(t, "kim@")
	f.passes(t)

	unpacked := t.TempDir()
	for name, content := range f {
		must(t, store.WriteFile(filepath.Join(unpacked, name), []byte(content)))
	}
	items, err = coding.Open(filepath.Join(unpacked, "runs", "served"))
	must(t, err)
	c, err := items.Compare(games.RecordedLabels, "ann")
	must(t, err)
	if a := c.Agree().WithUnknown; a.N != 3 || a.Agreed != 3 || written.Unknown != nil {
		t.Errorf("%d of %d codes agree, and %q stay behind", a.Agreed, a.N, written.Unknown)
	}
}
