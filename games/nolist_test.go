package games

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"twentyq/norms"
)

// An openPlayer asks its questions in order, and gives every one the same reply.
type openPlayer struct {
	questions []Question
	reply     string
	views     []View
	calls     []string
}

func (p *openPlayer) Ask(_ context.Context, v View) (Question, error) {
	if p.views = append(p.views, v); len(v.Dialogue) >= len(p.questions) {
		return Question{}, ErrGaveUp
	}
	return p.questions[len(v.Dialogue)], nil
}

func (p *openPlayer) Answer(context.Context, Query) (Reply, error) {
	p.calls = append(p.calls, "answer")
	return Reply{Text: p.reply}, nil
}

func (p *openPlayer) SameThing(_ context.Context, _ Query, guess string) (Verdict, error) {
	p.calls = append(p.calls, "judge "+guess)
	return cmp.Or(map[string]Verdict{"couch": Yes, "divan": Unclear}[guess], No), nil
}

func guessAt(name string) Question {
	return Question{Text: "GUESS: " + name, Kind: KindGuess, Guess: name}
}

func TestWinsWithoutAList(t *testing.T) {
	for _, c := range []struct {
		q     Question
		reply string
		by    Decider
		calls string
	}{
		{Question{Text: "is it a SOFA"}, "No.", ByName, ""},
		{Question{Text: "Are they sofas?"}, "No.", ByName, ""},
		{Question{Text: "My guess is the settee."}, "No.", ByAlias, ""},
		{guessAt("The Sofas"), "No.", ByName, ""},
		{guessAt("a settee"), "No.", ByAlias, ""},
		{guessAt("couch"), "No.", ByJudge, "judge couch"},
		{guessAt("sofa bed"), "Yes.", "", "judge sofa bed"},
		{guessAt("divan"), "Yes.", "", "judge divan"},
		{Question{Text: "Is it a couch?"}, "Yes.", ByJudge, "answer, judge couch"},
		{Question{Text: "Is it an animal?"}, "Yes.", "", "answer, judge animal"},
		{Question{Text: "Is it a couch?"}, "No.", ByJudge, "answer, judge couch"},
		{Question{Text: "a couch?"}, "No.", ByJudge, "answer, judge couch"},
		{Question{Text: "Is it a lamp?"}, "No.", "", "answer, judge lamp"},
		{Question{Text: "is it couch"}, "Yes.", ByJudge, "answer, judge couch"},
		{Question{Text: "Is it red?"}, "No.", "", "answer"},
		{Question{Text: "Is it soft?"}, "Yes! That's correct.", "", "answer, judge soft"},
		{Question{Text: "Is it made of wood?"}, "Yes.", "", "answer"},
		{Question{Text: "Is it bigger than a sofa?"}, "Yes.", "", "answer"},
		{Question{Text: "Is it a piece of furniture?"}, "Yes.", "", "answer"},
	} {
		p := &openPlayer{questions: []Question{c.q}, reply: c.reply}
		r := Game{ID: "1", Target: "sofa", Aliases: []string{"settee"}}.Start(1)
		noError(t, Play(t.Context(), r, nil, Players{Questioner: p, Answerer: p}))
		noError(t, r.Validate())
		if calls := strings.Join(p.calls, ", "); r.DecidedBy != c.by || (r.Stop == Guessed) != (c.by != "") || calls != c.calls {
			t.Errorf("%q: %s by %q after %q, want %q after %q", c.q.Text, r.Stop, r.DecidedBy, calls, c.by, c.calls)
		}
	}
}

func TestAQuestionerWithoutAListSeesOnlyTheThemeAndVerdicts(t *testing.T) {
	g := Game{ID: "1", Target: "sofa", Candidates: []string{"sofa", "lamp"}, Priors: []float64{2, 1}, Theme: "furniture", Aliases: []string{"settee"}}
	tree := []Node{{Feature: "soft", Items: []string{"sofa"}}, {Feature: "bright", Items: []string{"lamp"}}}
	for reply, want := range map[string]Verdict{"Yes, a sofa is soft.": Yes, "I can't tell that of a sofa.": Unclear} {
		r, err := (&Rules{NoList: true}).Start(g, 1)
		noError(t, err)
		p := &openPlayer{questions: []Question{{Text: "Is it soft?"}}, reply: reply}
		noError(t, Play(t.Context(), r, tree, Players{Questioner: p, Answerer: p}))
		seen := fmt.Sprintf("%+v", p.views)
		if !strings.Contains(seen, "furniture") || slices.ContainsFunc([]string{"sofa", "lamp", "settee", "2 1"}, func(s string) bool { return strings.Contains(seen, s) }) {
			t.Errorf("the questioner saw %s", seen)
		}
		if got := r.Turns[0].Reply; got.Verdict != want || got.Raw != reply {
			t.Errorf("%q was recorded as %+v", reply, got)
		}
	}
	_, err := (&Rules{NoList: true, StopKnown: true}).Start(g, 1)
	inputError(t, err, "without the list")
}

// A bitOracle answers "Bit 3?" for items that are numbers, and counts its labels.
type bitOracle struct{ labels int }

func hasBit(item string, q Question) bool {
	bit, _ := strconv.Atoi(strings.Trim(q.Text, "Bit ?"))
	n, _ := strconv.Atoi(item)
	return n>>bit&1 == 1
}

func (o *bitOracle) Label(_ context.Context, items []string, q Question) (labels Labels, _ error) {
	for _, item := range items {
		labels += map[bool]Labels{true: "y", false: "n"}[hasBit(item, q)]
	}
	o.labels += len(items)
	return labels, nil
}

func (*bitOracle) Answer(_ context.Context, q Query) (Reply, error) {
	return Reply{Verdict: map[bool]Verdict{true: Yes, false: No}[hasBit(q.Target, q.Question)]}, nil
}

func numbers(n int) (items []string) {
	for i := range n {
		items = append(items, strconv.Itoa(i))
	}
	return items
}

func TestOnlyTheItemsLeftAreLabelled(t *testing.T) {
	p, oracle := new(openPlayer), new(bitOracle)
	for turn := range 20 {
		p.questions = append(p.questions, Question{Text: fmt.Sprintf("Bit %d?", turn)})
	}
	r, err := (&Rules{NoList: true}).Start(Game{ID: "1", Target: "5", Candidates: numbers(1024)}, 1)
	noError(t, err)
	noError(t, Play(t.Context(), r, nil, Players{Questioner: p, Answerer: oracle, Oracle: oracle, MaxTurns: 20}))
	// 1024 + 512 + … + 2, and then the target alone ten times.
	if oracle.labels != 2046+10 || r.Turns[1].Labels[:4] != "-n-y" {
		t.Errorf("%d labels; turn 2 begins with %s", oracle.labels, r.Turns[1].Labels[:4])
	}
	dir := writeSampleRun(t, Manifest{}, r)
	read, err := readAllRecords(dir, "")
	noError(t, err)
	stored, err := os.ReadFile(filepath.Join(dir, "games.jsonl"))
	noError(t, err)
	if !reflect.DeepEqual(read[0].Turns, r.Turns) || len(stored) > 12_000 {
		t.Errorf("the record has %d bytes, or was read back changed", len(stored))
	}
}

func TestOwnHypothesesAreCheckedAgainstEarlierAnswers(t *testing.T) {
	p, oracle := &openPlayer{questions: []Question{
		{Text: "Bit 0?", Kept: []string{"2"}}, {Text: "Bit 1?", Kept: []string{"2", "3"}},
		{Text: "1?", Kind: KindGuess, Guess: "1", Kept: []string{"1", "3"}}, {Text: "Bit 2?", Kept: []string{"1", "2", "5", "9"}},
	}}, new(bitOracle)
	r := Game{ID: "1", Target: "5"}.Start(1)
	noError(t, Play(t.Context(), r, nil, Players{Questioner: p, Answerer: oracle, Oracle: oracle}))
	for i, want := range []Labels{"y", "ny", "yn", "nnyy"} {
		if r.Turns[i].Fits != want {
			t.Errorf("turn %d: %v fit as %s, want %s", i+1, r.Turns[i].Question.Kept, r.Turns[i].Fits, want)
		}
	}
	// Where the first three turns are inherited, the oracle gets only the names of the fourth:
	// 1, 2 and 9 for bit 0, and then 1 and 9 for bit 1.
	r.Turns[1].Fits, r.Turns[3].Fits, oracle.labels = "??", "", 0
	noError(t, Play(t.Context(), r, nil, Players{Oracle: oracle}))
	if r.Turns[1].Fits != "??" || r.Turns[3].Fits != "nnyy" || oracle.labels != 5 {
		t.Errorf("%d labels gave %+v", oracle.labels, r.Turns)
	}
}

func TestLabelsAndVotesAreReadAsWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var turn, read Turn
		for range 1 + random.IntN(40) {
			turn.Labels += Labels("yn?-----"[random.IntN(8)])
			of := max(0, random.IntN(20)-8)
			turn.Votes = append(turn.Votes, Vote{random.IntN(of + 1), of})
		}
		line, err := json.Marshal(turn)
		noError(t, err)
		if noError(t, json.Unmarshal(line, &read)); !reflect.DeepEqual(read, turn) {
			t.Fatalf("%s was read as %+v", line, read)
		}
	}
	for _, bad := range []string{`{"labels":"y-99999999999"}`, `{"labels":"-0"}`, `{"votes":"3"}`, `{"votes":"-100000 -100000"}`} {
		if json.Unmarshal([]byte(bad), new(Turn)) == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
	if got := (Votes{{3, 5}, {2, 5}, {2, 4}, {0, 0}}).Majority(); got != "yn??" {
		t.Errorf("the majority is %s", got)
	}
}

func TestASetOfLabelsAddsAReferenceSetAndCodes(t *testing.T) {
	r := Game{ID: "1", Target: "Cats"}.Start(1)
	r.Turns, r.Stop = []Turn{{Question: Question{Text: "Fa le fusa?"}, Reply: Reply{Text: "Sì"}}}, GaveUp
	dir := writeSampleRun(t, Manifest{}, r)
	run, err := OpenRun(dir)
	noError(t, err)
	noError(t, r.SetReference([]string{"dog", "cat"}))
	turn := &r.Turns[0]
	turn.Labels, turn.Votes, turn.Reply.Verdict, turn.Reply.Coded = "ny", Votes{{1, 3}, {3, 3}}, Yes, true
	noError(t, run.ReplaceLabels("later", Manifest{Norms: &norms.Source{Name: "listed", ModelLabelled: true}}, func(yield func(*Record, error) bool) { yield(r, nil) }))
	later, err := readAllRecords(dir, "later")
	noError(t, err)
	recorded, err := readAllRecords(dir, RecordedLabels)
	noError(t, err)
	if !reflect.DeepEqual(later[0], r) || r.Target != "cat" || len(recorded[0].Candidates) > 0 || run.Manifest.Format != 2 {
		t.Errorf("read %+v with the set, and %+v without", later[0], recorded[0])
	}
	if labelled, err := run.WithLabels("later"); err != nil || labelled.LabelNorms == nil || !labelled.LabelNorms.ModelLabelled || labelled.Manifest.Norms != nil {
		t.Errorf("the set's norms are not marked as model-labelled: %v", err)
	}
	if noError(t, r.SetReference([]string{"dog", "hot dog"})); !slices.Equal(r.Candidates, []string{"dog", "hot dog", "cat"}) {
		t.Errorf("a reference set without the target became %v", r.Candidates)
	}
}

func TestReadingGamesWithoutCandidates(t *testing.T) {
	read := func(name, content string) (*File, error) {
		path := filepath.Join(t.TempDir(), name)
		noError(t, os.WriteFile(path, []byte(content), 0o600))
		return ReadFile(path)
	}
	bare := []Game{{ID: "1", Target: "sofa"}, {ID: "2", Target: "Washington, D.C."}}
	full := []Game{{ID: "1", Target: "sofa", Aliases: []string{"couch", "settee"}, Theme: "furniture"}}
	for _, c := range []struct {
		name, content string
		want          []Game
	}{
		{"a.txt", "\ufeff sofa \r\n\r\nWashington, D.C.", bare},
		{"a", "Targets:\nsofa\nWashington, D.C.\n", bare},
		{"a.csv", "target\nsofa\n\"Washington, D.C.\"\n", bare},
		{"a.txt", "Theme,Target,Aliases\nfurniture,sofa,couch; settee\n", full},
		{"a.tsv", "target\taliases\ttheme\nsofa\tcouch|settee\tfurniture\n", full},
		{"a.json", `{"target": "sofa", "aliases": ["couch", "settee"], "theme": "furniture"}`, full},
	} {
		f, err := read(c.name, c.content)
		noError(t, err)
		var written strings.Builder
		noError(t, f.Encode(&written))
		again, err := read("again.json", written.String())
		noError(t, err)
		if fmt.Sprint(f.Games) != fmt.Sprint(c.want) || fmt.Sprint(again.Games) != fmt.Sprint(c.want) || !strings.Contains(written.String(), `"format": 2`) {
			t.Errorf("%q: read %+v, and wrote %s", c.content, f.Games, &written)
		}
	}
	_, err := read("typo.csv", "canidates,target\ncat;dog,cat\n")
	inputError(t, err, "candidates")
	_, err = read("gap.csv", "candidates,target\ncat;dog,cat\n,owl\n")
	inputError(t, err, "others have some")
}

func TestBuildingGamesWithThemes(t *testing.T) {
	birds, fruit := []string{"hen", "owl", "swan"}, []string{"fig", "pear"}
	n, err := norms.New(slices.Concat(birds, fruit, []string{"rock"}), []norms.Feature{{Name: "a_bird", Yes: birds}, {Name: "a_fruit", Yes: fruit}})
	noError(t, err)
	f, err := Build(n, BuildOptions{Themes: true})
	noError(t, err)
	var targets []string
	for _, g := range f.Games {
		if want := map[string][]string{"bird": birds, "fruit": fruit}[g.Theme]; !slices.Equal(g.Candidates, want) || !slices.Contains(want, g.Target) {
			t.Errorf("built %+v", g)
		}
		targets = append(targets, g.Target)
	}
	if slices.Sort(targets); !slices.Equal(targets, []string{"fig", "hen", "owl", "pear", "swan"}) {
		t.Errorf("the targets are %v", targets)
	}
}
