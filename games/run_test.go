package games

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/norms"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func inputError(t *testing.T, err error, want string) {
	t.Helper()
	if !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want bad input with %q", err, want)
	}
}

func sampleRecord(id string) *Record {
	return &Record{
		Game: id, Repeat: 1, Candidates: []string{"cat", "owl", "hen"}, Target: "owl", Stop: Confirmed,
		Turns: []Turn{
			{Question: Question{Text: "Does it fly? <b>\n"}, Reply: Reply{Text: "Yes."}, GuesserList: []string{}},
			{Question: Question{Text: "Is it an owl?", Kept: []string{}}, Reply: Reply{Text: "Yes! That's correct."}},
		},
	}
}

func writeSampleRun(t *testing.T, m Manifest, records ...*Record) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "sample")
	w, err := WriteRun(dir, m)
	noError(t, err)
	for _, r := range records {
		noError(t, w.Append(r))
	}
	noError(t, w.Close())
	return dir
}

func readAllRecords(dir, labels string) ([]*Record, error) {
	run, err := OpenRun(dir)
	if err == nil {
		run, err = run.WithLabels(labels)
	}
	if err != nil {
		return nil, err
	}
	var records []*Record
	for r, err := range run.Records() {
		if err != nil {
			return nil, err
		}
		records = append(records, r)
	}
	return records, nil
}

func TestRunKeepsEmptyListsApartFromMissingOnes(t *testing.T) {
	want := []*Record{sampleRecord("1"), sampleRecord("2")}
	got, err := readAllRecords(writeSampleRun(t, Manifest{}, want...), "")
	noError(t, err)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, wrote %+v", got[0], want[0])
	}
}

func TestResumingARun(t *testing.T) {
	manifest := func() Manifest {
		return Manifest{
			Seed: 1, Settings: map[string]string{"max-turns": "20"}, Limits: map[string]string{"concurrency": "4"},
			Prompts: map[string]string{"oracle": "a"}, Norms: &norms.Source{Name: "here.csv", SHA256: "00"},
		}
	}
	dir := writeSampleRun(t, manifest(), sampleRecord("1"))
	for want, change := range map[string]func(*Manifest){
		`seed was "1" and is now "2"`:           func(m *Manifest) { m.Seed = 2 },
		`max-turns was "20" and is now not set`: func(m *Manifest) { m.Settings = nil },
		`the prompt "oracle"`:                   func(m *Manifest) { m.Prompts["oracle"] = "b" },
		`the input "norms"`:                     func(m *Manifest) { m.Norms.UnknownIsNo = true },
	} {
		m := manifest()
		change(&m)
		_, err := WriteRun(dir, m)
		inputError(t, err, want)
	}

	m := manifest()
	m.Limits["concurrency"], m.Norms.Name = "8", "moved.csv"
	w, err := WriteRun(dir, m)
	noError(t, err)
	defer w.Close()
	if _, err := WriteRun(dir, m); err == nil || !strings.Contains(err.Error(), "another twentyq") {
		t.Errorf("a second writer got %v", err)
	}
	if !w.Has(Key{Game: "1", Repeat: 1}) || w.Has(Key{Game: "1", Repeat: 2}) || w.Append(sampleRecord("1")) == nil {
		t.Error("the resumed run doesn't know which games it has")
	}
	run, err := OpenRun(dir)
	noError(t, err)
	if want := []Change{{"concurrency", "4", "8", 1}}; !reflect.DeepEqual(run.Manifest.Changes, want) {
		t.Errorf("changes %v, want %v", run.Manifest.Changes, want)
	}
}

func TestDamagedRunsAreRefused(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{runfile.Manifest, `"format": 1`, `"format": 3, "seed": {}`, "install a newer twentyq"},
		{runfile.Manifest, `{`, `[`, "is damaged"},
		{runfile.Records, `"game":"2"`, `"game":"1"`, "games.jsonl:2: game 1 is recorded twice"},
		{runfile.Records, `"target":"owl"`, `"target":"elk"`, `games.jsonl:1: the target "elk"`},
		{runfile.Records, `"guesser":[]`, `"labels":"yn"`, "turn 1: 2 labels for 3 candidates"},
		{runfile.Records, `"stop":"confirmed"}`, `"stop":`, "games.jsonl:1:"},
	} {
		dir := writeSampleRun(t, Manifest{}, sampleRecord("1"), sampleRecord("2"))
		path := filepath.Join(dir, c.file)
		content, err := os.ReadFile(path)
		noError(t, err)
		noError(t, os.WriteFile(path, []byte(strings.Replace(string(content), c.old, c.new, 1)), 0o644))
		_, err = readAllRecords(dir, "")
		inputError(t, err, c.want)
	}
}

func TestARunIsNotWrittenAmongOtherFiles(t *testing.T) {
	dir := t.TempDir()
	noError(t, os.WriteFile(filepath.Join(dir, "thesis.tex"), nil, 0o644))
	_, err := WriteRun(dir, Manifest{})
	inputError(t, err, "thesis.tex")
}

func TestNamedLabels(t *testing.T) {
	dir := writeSampleRun(t, Manifest{}, sampleRecord("1"), sampleRecord("2"))
	run, err := OpenRun(dir)
	noError(t, err)
	for _, set := range []struct{ name, labels string }{{"first", "nyy"}, {"second", "ny?"}} {
		w, err := run.WriteLabels(set.name, Manifest{Settings: map[string]string{"oracle-model": set.name}})
		noError(t, err)
		r := sampleRecord("2")
		r.Turns[0].Labels, r.Turns[0].GuesserList = Labels(set.labels), nil
		noError(t, w.Append(r))
		noError(t, w.Close())
	}
	for name, want := range map[string]Labels{"": "nyy", "second": "ny?", RecordedLabels: ""} {
		records, err := readAllRecords(dir, name)
		noError(t, err)
		if turn := records[1].Turns[0]; turn.Labels != want || turn.GuesserList == nil || records[0].Turns[0].Labels != "" {
			t.Errorf("set %q gives %+v", name, turn)
		}
	}
	second, err := run.WithLabels("second")
	noError(t, err)
	if got := second.Manifest.Settings["oracle-model"]; got != "second" {
		t.Errorf("the oracle is %q", got)
	}
	_, err = run.WithLabels("third")
	inputError(t, err, "recorded, first, second")
	_, err = run.WriteLabels("../escape", Manifest{})
	inputError(t, err, "can't name a set")
}

func TestASetNeverPassesOffTheRecordedLabelsAsItsOwn(t *testing.T) {
	recorded := sampleRecord("1")
	recorded.Turns[0].Labels = "nyy"
	run, err := OpenRun(writeSampleRun(t, Manifest{}, recorded))
	noError(t, err)
	firstTurn := func(name, role string, games int) Turn {
		w, err := run.WriteLabels(name, Manifest{Settings: map[string]string{role: name}})
		noError(t, err)
		for range games {
			bare := sampleRecord("1")
			bare.Turns[0].GuesserList = nil
			noError(t, w.Append(bare))
		}
		noError(t, w.Close())
		records, err := readAllRecords(run.Dir, name)
		noError(t, err)
		return records[0].Turns[0]
	}
	if turn := firstTurn("interrupted", "oracle", 0); turn.Labels != "" || turn.GuesserList == nil {
		t.Errorf("an oracle that labelled no game gives %+v", turn)
	}
	if turn := firstTurn("mute", "guesser", 1); turn.Labels != "nyy" || turn.GuesserList != nil {
		t.Errorf("a guesser that gave no list gives %+v", turn)
	}
	if turn := firstTurn("kinds-only", "oracle", 1); turn.Labels != "nyy" {
		t.Errorf("a coder who gave no labels gives %+v", turn)
	}
}

func TestRunStoresOnlyItsCandidatesFeatures(t *testing.T) {
	n, err := norms.New([]string{"cat", "owl", "car"}, []norms.Feature{
		{Name: "flies", Question: "Can it fly?", Yes: []string{"owl"}, Unknown: []string{"cat"}},
		{Name: "has_wheels", Yes: []string{"car"}},
	})
	noError(t, err)
	dir := t.TempDir()
	w, err := WriteRun(dir, Manifest{})
	noError(t, err)
	defer w.Close()
	dealt := []Game{{ID: "1", Candidates: []string{"cat", "owl"}, Target: "cat"}}
	noError(t, w.StoreGames(dealt, n))
	run, err := OpenRun(dir)
	noError(t, err)
	stored, err := run.Norms()
	noError(t, err)
	if len(stored.Features()) != 1 || stored.HasConcept("car") || stored.Label("cat", "flies") != norms.Unknown || stored.Question("flies") != "Can it fly?" {
		t.Errorf("stored %v × %v", stored.Concepts(), stored.Features())
	}
	if got, _ := run.Games(); !reflect.DeepEqual(got, dealt) {
		t.Errorf("stored the games %v", got)
	}
}

func TestStoredFeaturesHaveOnlyTheCandidatesAnswers(t *testing.T) {
	f := norms.Feature{Unknown: []string{"cy", "di"}, Values: map[string][]string{"red": {"ann", "bob"}, "black": {"eve"}}}
	f = withoutConcepts(f, func(concept string) bool { return concept != "bob" && concept != "cy" })
	if got := fmt.Sprint(f.Unknown, f.Values); got != "[cy] map[red:[bob]]" {
		t.Errorf("got %s", got)
	}
}
