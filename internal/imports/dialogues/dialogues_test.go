package dialogues

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/store"
	"twentyq/internal/testkit/realdata"
)

const (
	sampleTranscript = `******************
target = barn owl
answerer: This is the list of candidates: cat, barn owl, hen.
questioner: Let me think.

---
Target: a bird. Does it fly?
answerer: Yes.
questioner: Is it a barn owl?
answerer: Yes! That's correct.
******************
target = crème
answerer: This is the list of candidates: crème, tea, jam.
questioner: Is it crème?
answerer: Yes! That's correct.
`
	sampleOracle = `[
{"dialogue_id": 1, "target": "barn owl", "candidates": ["cat", "barn owl", "hen"], "questions": [
  {"question_step": 1, "question": "Does it fly?", "item_specific_answers": {"hen": "sometimes", "Cat": "No.", "barn owl": true}},
  {"question_step": 2, "question": "Is it a barn owl?", "item_specific_answers": {"cat": "no", "barn owl": "yes", "hen": null}}]},
{"dialogue_id": 2, "target": "crème", "candidates": ["tea", "jam", "crème"], "questions": [
  {"question_step": 1, "question": "Is it crème?", "item_specific_answers": {}}]}
]`
	sampleGuesser = `[{"dialogue_id": 1, "question_step": 1, "reference_set": []}]`
)

func TestMain(m *testing.M) {
	// Use the same cases every time, unless the command line gives another seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func sampleRecords() []*games.Record {
	turn := func(question, reply string, labels games.Labels, list []string) games.Turn {
		return games.Turn{Question: games.Question{Text: question}, Reply: games.Reply{Text: reply}, Labels: labels, GuesserList: list}
	}
	return []*games.Record{
		{Game: "1", Repeat: 1, Trial: 1, Candidates: []string{"cat", "barn owl", "hen"}, Target: "barn owl", Stop: games.Confirmed, Turns: []games.Turn{
			turn("Let me think.\n\n---\nTarget: a bird. Does it fly?", "Yes.", "ny?", []string{}),
			turn("Is it a barn owl?", "Yes! That's correct.", "ny?", nil),
		}},
		{Game: "2", Repeat: 1, Trial: 2, Candidates: []string{"crème", "tea", "jam"}, Target: "crème", Stop: games.Confirmed, Turns: []games.Turn{
			turn("Is it crème?", "Yes! That's correct.", "", nil),
		}},
	}
}

// writeFolder leaves out the files that edit makes empty.
func writeFolder(t *testing.T, edit func(file, content string) string) string {
	t.Helper()
	dir := t.TempDir()
	for file, content := range map[string]string{transcriptFile: sampleTranscript, oracleFile: sampleOracle, guesserFile: sampleGuesser} {
		if content = edit(file, content); content != "" {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	return dir
}

func readTranscript(t *testing.T, transcript string) ([]*games.Record, error) {
	t.Helper()
	return Read(writeFolder(t, func(file, _ string) string { return map[string]string{transcriptFile: transcript}[file] }))
}

func asText(records []*games.Record) string {
	encoded, _ := json.Marshal(records)
	return string(encoded)
}

func TestSavedFormsGiveTheSameRecords(t *testing.T) {
	for name, edit := range map[string]func(string) string{
		"clean":        func(s string) string { return s },
		"BOM and CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"Windows-1252": strings.NewReplacer("è", "\xe8").Replace,
		"UTF-16": func(s string) string {
			b := []byte{0xff, 0xfe}
			for _, u := range utf16.Encode([]rune(s)) {
				b = append(b, byte(u), byte(u>>8))
			}
			return string(b)
		},
		"no rules":      strings.NewReplacer(rule+"\n", "").Replace,
		"other rules":   strings.NewReplacer(rule, "\n=====\n", "target = ", "Target: ").Replace,
		"empty lines":   strings.NewReplacer("\nanswerer:", "\n\nAnswerer:").Replace,
		"title":         strings.NewReplacer(rule+"\ntarget = barn", "Pilot study\n"+rule+"\ntarget = barn").Replace,
		"closing rule":  strings.NewReplacer("crème?\nanswerer: Yes! That's correct.\n", "crème?\nanswerer: Yes! That's correct.\n"+rule).Replace,
		"target's case": strings.NewReplacer("target = barn owl", "target=Barn Owl ").Replace,
	} {
		got, err := Read(writeFolder(t, func(_, content string) string { return edit(content) }))
		if err != nil || !reflect.DeepEqual(got, sampleRecords()) {
			t.Errorf("%s: got %s, %v", name, asText(got), err)
		}
	}
}

func TestWordingsOfTheCandidates(t *testing.T) {
	const plain = "cat|barn owl|hen"
	for message, want := range map[string]string{
		"Candidates: cat; barn owl; hen":                        plain,
		"The candidates are cat, barn owl, and hen.":            plain,
		"Choose from: ['cat', 'barn owl', 'hen']":               plain,
		"Here they are:\n1. cat\n2. barn owl\n3. hen":           plain,
		"cat | barn owl | hen":                                  plain,
		"List: cat, salt and pepper, bat (wood, metal), T.V..":  "cat|salt and pepper|bat (wood, metal)|T.V.",
		"List: hen, owl and cat.":                               "hen|owl|cat",
		"List: cat, salt and pepper.":                           "could be one candidate or two",
		"List: cat, owl, hen. Please ask your first question!":  "reads like a sentence",
		"List: cat, owl, hen.\nPlease ask your first question!": "end the message with the list",
		"List: cat, owl, hen. 请提问":                              "reads like a sentence",
		"List: cat, cat.":                                       "listed twice",
		"List: owl, hen.":                                       "not among the candidates",
		"Hello!":                                                "not a list of candidates",
	} {
		records, err := readTranscript(t, "target = cat\nanswerer: "+message+"\nquestioner: Cat?\nanswerer: Yes.\n")
		if err == nil && strings.Join(records[0].Candidates, "|") != want {
			t.Errorf("%q: got %q, want %s", message, records[0].Candidates, want)
		} else if err != nil && (!fault.IsInput(err) || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %v, want %s", message, err, want)
		}
	}
	// The other game has three candidates, which settles it.
	records, err := readTranscript(t, strings.Replace(sampleTranscript, "jam.", "bread and jam.", 1))
	if err != nil || records[1].Candidates[2] != "bread and jam" {
		t.Errorf("got %s, %v", asText(records), err)
	}
}

func TestDisagreementsAreRefused(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{oracleFile, `"target": "crème"`, `"target": "tea"`, `json:5: dialogue_id 2 doesn't fit dialogues.txt:12, where the target is "crème"`},
		{oracleFile, `"jam"`, `"ham"`, "the candidates are crème, tea, jam"},
		{oracleFile, `"Does it fly?"`, `"Does it swim?"`, "question 1 is"},
		{oracleFile, `"dialogue_id": 2`, `"dialogue_id": 3`, "the ids go from 1 to 2"},
		{oracleFile, `"hen": null`, `"fox": null`, `no candidate is spelled "fox"`},
		{oracleFile, `"dialogue_id": 2`, `"dialogue_id": "two"`, `json:5: "dialogue_id" can't be a JSON string`},
		{oracleFile, `["tea", "jam"`, `["tea", 7`, `json:5: "candidates/1" can't be a JSON number`},
		{oracleFile, "\n]", ",\n[]]", "json:7: an entry can't be a JSON array"},
		{oracleFile, `"target": "crème",`, `"target": "crème"`, `json:5: invalid character '"' after object value`},
		{oracleFile, "\n]", "", "should end with ]"},
		{oracleFile, "\n]", "\n]]", "should end with ]"},
		{guesserFile, `"question_step": 1`, `"question_step": 3`, "no question_step 3"},
		{guesserFile, `]}]`, `]}, {"dialogue_id": 1, "question_step": 1}]`, "there twice"},
		{transcriptFile, "questioner: Is it crème?", "questioner: Hm?\nanswerer: No.\nquestioner: Is it crème?", "has 2 turns, not 1"},
		{transcriptFile, "crème?\nanswerer: Yes! That's correct.\n", "crème?\nanswerer: Yes.\n" + sampleTranscript, "has no dialogue_id 3"},
		{transcriptFile, "answerer: Yes.\n", "", "txt:8: game 1 has two questions in a row"},
		{transcriptFile, "answerer: Yes.\n", "answerer: Yes.\nanswerer: No.\n", "txt:9: game 1 has two replies"},
		{transcriptFile, "crème?\nanswerer: Yes! That's correct.", "crème?", "has no reply"},
		{transcriptFile, "target = crème\n", "", "txt:12: game 2 has no target"},
	} {
		_, err := Read(writeFolder(t, func(file, content string) string {
			if file == c.file {
				return strings.Replace(content, c.old, c.new, 1)
			}
			return content
		}))
		if !fault.IsInput(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s → %s: got %v, want %s", c.old, c.new, err, c.want)
		}
	}
}

// The first release took the last value.
func TestARepeatedKeyGetsAWarning(t *testing.T) {
	for _, c := range []struct{ old, before, want string }{
		{`"hen": null`, `"hen": "yes", `, `json:2: the entry that starts here has the key "hen" twice`},
		{`"dialogue_id": 2`, `"Dialogue_ID": 1, `, `json:5: the entry that starts here has the key "dialogue_id" twice`},
		{`"reference_set": []`, `"reference_set": ["cat"], `, `the key "reference_set" twice`},
	} {
		got, err := Load(writeFolder(t, func(_, content string) string { return strings.Replace(content, c.old, c.before+c.old, 1) }), store.Decoder{})
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got.Records, sampleRecords()) || !strings.Contains(strings.Join(got.Warnings, "\n"), c.want) {
			t.Errorf("%s: got %s with the warnings %q", c.before, asText(got.Records), got.Warnings)
		}
	}
}

func TestStepwise(t *testing.T) {
	for question, want := range map[string]bool{
		"CANDIDATES: cat, owl  QUESTION: Cat?":    true,
		"**Candidates:** cat\n**Question:** Cat?": true,
		"Is it one of these candidates: cat?":     false,
	} {
		records, err := readTranscript(t, "target = cat\nanswerer: cat, owl\nquestioner: "+question+"\nanswerer: Yes.\n")
		if err != nil || records[0].Stepwise != want {
			t.Errorf("%q: got %s, %v", question, asText(records), err)
		}
	}
}

func TestWrittenGamesReadBack(t *testing.T) {
	pieces := []string{
		"answerer: no", "Questioner:", "target = x", rule, "---", `\`, "\n", "\n", " ", "é", ",", ";", ".", " and ", `"`, "[", "]", ":", "owl",
	}
	phrase := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5), func(p []string) string { return strings.Join(p, "") })
	message := phrase.Filter(func(s string) bool { // empty lines at the end belong to the layout
		return !strings.Contains(s, "\n") || strings.TrimSpace(s[strings.LastIndexByte(s, '\n'):]) != ""
	})
	root, n := t.TempDir(), 0
	rapid.Check(t, func(t *rapid.T) {
		want := sampleRecords()
		for _, r := range want {
			r.Candidates = rapid.SliceOfNDistinct(phrase.Filter(func(s string) bool { return s != "" }), 3, 3, rapid.ID).Draw(t, "candidates")
			r.Target = rapid.SampledFrom(r.Candidates).Draw(t, "target")
			for i := range r.Turns {
				r.Turns[i].Question.Text, r.Turns[i].Reply.Text = message.Draw(t, "question"), message.Draw(t, "reply")
			}
		}
		n++
		dir := filepath.Join(root, strconv.Itoa(n))
		if _, err := Write(dir, want); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(dir); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %s, %v\nwant %s", asText(got), err, asText(want))
		}
	})
}

func TestLosses(t *testing.T) {
	records := sampleRecords()
	if got := Losses(records); got != nil {
		t.Errorf("imported games lose %q", got)
	}
	records[1].Stop, records[1].Repeat, records[0].Priors = games.OutOfTurns, 2, []float64{1, 2, 3}
	got := Losses(records)
	for i, want := range []string{"in 1 game (2#2) play stopped without success", "in 1 game (1) the priors", "ids and repeats"} {
		if len(got) != 3 || !strings.Contains(got[i], want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestPublishedDialogues(t *testing.T) {
	// The counts are those of lines that start with "questioner:", and of entries in the guesser's file.
	for setting, want := range map[string][3]int{
		"8_mcrae": {652, 502, 0}, "16_mcrae": {780, 584, 0}, "8_gpt": {658, 520, 0}, "8_mcrae_stepwise": {575, 0, 90},
	} {
		folder := realdata.Path(t, "20q", "generation", setting)
		records, err := Read(folder)
		if err != nil {
			t.Fatal(err)
		}
		var got [3]int
		for _, r := range records {
			got[0] += len(slices.DeleteFunc(slices.Clone(r.Turns), func(t games.Turn) bool { return t.Labels == "" }))
			got[1] += len(slices.DeleteFunc(slices.Clone(r.Turns), func(t games.Turn) bool { return t.GuesserList == nil }))
			if r.Stepwise {
				got[2]++
			}
		}
		if got != want {
			t.Errorf("%s: labelled turns, lists and stepwise games are %v, want %v", setting, got, want)
		}
		dir := t.TempDir()
		if _, err := Write(dir, records); err != nil {
			t.Fatal(err)
		}
		if again, err := Read(dir); err != nil || !reflect.DeepEqual(again, records) {
			t.Errorf("%s changes on export: %v", setting, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sampleTranscript, sampleOracle, sampleGuesser)
	f.Fuzz(func(t *testing.T, transcript, oracle, guesser string) {
		s := &source{}
		played, err := parseTranscript(transcriptFile, transcript)
		if err != nil || s.addGames(played, nil) != nil {
			t.Skip()
		}
		if labels, err := parseEntries[oracleEntry](oracleFile, oracle, true); err == nil {
			_ = s.addLabels(labels)
		}
		if lists, err := parseEntries[guesserEntry](guesserFile, guesser, false); err == nil {
			_ = s.addLists(lists)
		}
		for _, r := range s.records {
			if err := r.Validate(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	folder := realdata.Path(b, "20q", "generation", "8_mcrae")
	for b.Loop() {
		if _, err := Read(folder); err != nil {
			b.Fatal(err)
		}
	}
}
