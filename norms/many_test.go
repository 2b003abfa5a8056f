package norms

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"twentyq/internal/fault"
)

func readMany(t *testing.T, file string, o Options) *Norms {
	t.Helper()
	o.ManyAnswers = true
	n, err := ReadFile(writeTemp(t, "norms.csv", file), o)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// answerGrid spells out norms as "ann:red,yes bob:,no", with concepts and features sorted.
func answerGrid(n *Norms) string {
	var rows []string
	for _, concept := range slices.Sorted(slices.Values(n.Concepts())) {
		var values []string
		for _, feature := range slices.Sorted(slices.Values(n.Features())) {
			values = append(values, n.Value(concept, feature))
		}
		rows = append(rows, concept+":"+strings.Join(values, ","))
	}
	return strings.Join(rows, " ")
}

const faces = "name,hair_color,hat,score\nann,Dark  Red,TRUE,-1\nbob,dark red,0,NA\ncy,,,1\n"

func TestEveryLayoutGivesTheSameAnswers(t *testing.T) {
	const want = "ann:dark red,yes,-1 bob:dark red,no,na cy:,,1"
	for name, c := range map[string]struct {
		file    string
		options Options
	}{
		"matrix":      {file: faces},
		"semicolons":  {file: "\ufeff" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(faces)},
		"row numbers": {file: ",who,hair_color,hat,score\n0,ann,dark red,y,-1\n1,bob,dark red,n,na\n2,cy,,,1\n"},
		"names last":  {file: "hair_color,hat,score,item\ndark red,1,-1,ann\ndark red,0,na,bob\n,,1,cy\n"},
		"in columns":  {"feature,ann,bob,cy\nhair_color,dark red,dark red,\nhat,yes,no,\nscore,-1,na,1\n", Options{ItemsInColumns: true}},
		"long":        {file: "item,feature,value\nann,hair_color,dark red\nbob,hair_color,DARK RED\nann,hat,yes\ncy,hat,\nann,score,-1\nbob,score,na\ncy,score,1\n"},
	} {
		if got := answerGrid(readMany(t, c.file, c.options)); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
	if got := answerGrid(readMany(t, faces, Options{UnknownIsNo: true})); got != strings.Replace(want, "cy:,,1", "cy:,no,1", 1) {
		t.Errorf("only a yes-or-no cell can become no: got %s", got)
	}
	if got := answerGrid(readMany(t, "id,color\n007,red\n008,blue\n", Options{})); got != "007:red 008:blue" {
		t.Errorf("numbers as names: got %s", got)
	}
}

func TestManyAnswersAreNeverNo(t *testing.T) {
	n := readMany(t, faces, Options{})
	if n.Label("ann", "score") != Unknown || n.YesOrNo("score") || n.Label("bob", "hat") != No || !n.YesOrNo("hat") {
		t.Errorf("got the labels %s", grid(n))
	}
	if notes := strings.Join(n.Reading().Notes, "\n"); !strings.Contains(notes, `like any other: "na"`) {
		t.Errorf("the notes don't point out NA: %s", notes)
	}
	for typed, want := range map[[2]string]string{
		{"hair_color", " Dark red"}: "dark red", {"hair_color", "blue"}: "", {"hair_color", ""}: "",
		{"hat", "1"}: "yes", {"hat", "False"}: "no", {"hat", "red"}: "", {"score", "1"}: "1", {"age", "yes"}: "",
	} {
		if got, ok := n.ParseAnswer(typed[0], typed[1]); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %v", typed, got, ok)
		}
	}
}

func TestASpreadsheetsErrorIsNoAnswer(t *testing.T) {
	_, err := ReadFile(writeTemp(t, "norms.csv", "name,height\nann,1.5\nbob,#DIV/0!\n"), Options{ManyAnswers: true})
	if !fault.IsInput(err) || !strings.Contains(err.Error(), `norms.csv:3: column "height" contains the spreadsheet error`) {
		t.Errorf("got %v", err)
	}
}

func TestTwinAnswersGetANote(t *testing.T) {
	for cells, want := range map[[2]string]bool{
		{"black", "Black."}: true, {"dark-red", "dark red"}: true, {"2.5", "2.50"}: true,
		{"-2", "2"}: false, {"1-2", "12"}: false, {"black", "ｂｌａｃｋ"}: false,
	} {
		n := readMany(t, "name,look\nann,"+cells[0]+"\nbob,"+cells[1]+"\n", Options{})
		if notes := strings.Join(n.Reading().Notes, "\n"); strings.Contains(notes, "one spelling") != want {
			t.Errorf("%q: got the notes %q", cells, notes)
		}
	}
}

func TestFeaturesKeepTheirAnswersInJSON(t *testing.T) {
	n := readMany(t, faces, Options{})
	var stored, loaded []Feature
	for _, name := range n.Features() {
		f, _ := n.Feature(name)
		stored = append(stored, f)
	}
	content, err := json.Marshal(stored)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(content, &loaded); err != nil {
		t.Fatal(err)
	}
	again, err := New(n.Concepts(), loaded)
	if err != nil {
		t.Fatal(err)
	}
	if got := answerGrid(again); got != answerGrid(n) || !reflect.DeepEqual(again.Answers("score"), n.Answers("score")) {
		t.Errorf("got %s and the answers %q", got, again.Answers("score"))
	}
}

func TestWithQuestionsLeavesTheOriginal(t *testing.T) {
	n := readMany(t, "name,has_hat,hair\nann,1,red\nbob,0,black\n", Options{})
	worded := n.WithQuestions(map[string]string{"has_hat": "Ha il cappello?", "shoes": "Ha le scarpe?"})
	found, _ := worded.FindFeature("ha il cappello")
	got := []string{found, worded.Question("hair"), worded.Question("shoes"), n.Question("has_hat")}
	if !slices.Equal(got, []string{"has_hat", "What is its hair?", "", "Does it have hat?"}) {
		t.Errorf("got %q", got)
	}
}

func TestFindFeature(t *testing.T) {
	n := readMany(t, "name,hair_color,has a hat,Size,size,is_orange\nann,red,1,s,s,1\nbob,black,0,m,l,0\n", Options{})
	for words, want := range map[string]string{
		"HAIR COLOR": "hair_color", "what is its hair color": "hair_color", "Does it have a HAT ?": "has a hat",
		"Does it have hat.": "has a hat", "Is it orange?": "is_orange", "Is it an orange?": "",
		"Size": "Size", "SIZE": "", "hair": "", "": "",
	} {
		if got, ok := n.FindFeature(words); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %v", words, got, ok)
		}
	}
}

func TestPhraseMany(t *testing.T) {
	words, counts := []string{"a", "b"}, []string{"1", "2"}
	for _, c := range []struct {
		name    string
		answers []string
		want    string
	}{
		{"Hair color", words, "What is its hair color?"},
		{"Éclat", words, "What is its éclat?"},
		{"eyes", words, "What are its eyes?"},
		{"class", words, "What is its class?"},
		{"legs", counts, "How many legs does it have?"},
		{"red_legs", counts, "What is its number of red legs?"},
		{"number of legs", counts, "What is its number of legs?"},
		{"where does it live", words, "Where does it live?"},
		{"can fly", words, "Can it fly?"},
		{"q001", counts, `What is its value for "q001"?`},
	} {
		if got := phraseMany(c.name, c.answers); got != c.want {
			t.Errorf("%s: got %s", c.name, got)
		}
	}
}

func TestWordsWithoutTheOptionNameIt(t *testing.T) {
	for _, file := range []string{
		"name,hair,eyes\nann,red,blue\nbob,black,blue\n",
		"id,hair,eyes\n1,red,blue\n2,black,blue\n3,red,brown\n",
		"name,hair,eyes,hat\nann,red,blue,yes\nbob,black,blue,no\n",
		"name,hat\nann,yes\nbob,cap\n",
		"item,feature,value\nann,hair,red\nbob,hair,black\n",
	} {
		if _, err := ReadFile(writeTemp(t, "norms.csv", file), Options{}); !fault.IsInput(err) || !strings.Contains(err.Error(), `"answers many"`) {
			t.Errorf("%q: got %v", file, err)
		}
	}
}

func TestAMatrixWithSomeWordsIsReadWithoutThem(t *testing.T) {
	for _, file := range []string{
		"name,group,hat\nann,a,yes\nbob,b,no\n",
		"name,hair,eyes,hat,beard\nann,red,blue,yes,no\nbob,red,grey,no,yes\n",
		"name,hair,legs,hat\nann,red,2,yes\nbob,black,4,no\n",
	} {
		n, err := ReadFile(writeTemp(t, "norms.csv", file), Options{})
		if err != nil {
			t.Fatalf("%q: %v", file, err)
		}
		if !strings.Contains(strings.Join(n.reading.Notes, ""), `"answers many"`) || n.Label("ann", "hat") != Yes {
			t.Errorf("%q: got %+v", file, n.reading)
		}
	}
}

func TestAMatrixCanSayThatAModelJudgedIt(t *testing.T) {
	for mark, want := range map[string]bool{"yes": true, "no": false, "": false} {
		for _, many := range []bool{false, true} {
			n, err := ReadFile(writeTemp(t, "norms.csv", "name,hat,Model labelled\nann,yes,no\nbob,no,"+mark+"\n"), Options{ManyAnswers: many})
			if err != nil || n.Source.ModelLabelled != want || len(n.Features()) != 1 {
				t.Errorf("%q, many answers %v: got %+v, %v", mark, many, n, err)
			}
		}
	}
	if _, err := ReadFile(writeTemp(t, "norms.csv", "name,hat,model_labelled\nann,yes,no\nbob,no,half\n"), Options{}); !fault.IsInput(err) {
		t.Errorf("got %v", err)
	}
}

func TestManyAnswersRefuses(t *testing.T) {
	var wide strings.Builder
	for i := range maxAnswers + 1 {
		fmt.Fprintf(&wide, "item %d,code %d\n", i, i)
	}
	for file, want := range map[string]string{
		"item,code\n" + wide.String():                        "at most 250",
		"name,hair\nann,red\nann,black\n":                    "also on line 2",
		"name,hair,hair\nann,red,red\nbob,red,black\n":       "twice",
		"concept,feature\ncat,fur\n":                         "leave out",
		"item,feature,value\nann,hair,red\nann,hair,black\n": "another answer on line 2",
	} {
		if _, err := ReadFile(writeTemp(t, "norms.csv", file), Options{ManyAnswers: true}); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", file, err, want)
		}
	}
	if _, err := ReadFile(writeTemp(t, "norms.csv", faces), Options{ManyAnswers: true, Threshold: new(float64)}); !fault.IsInput(err) {
		t.Errorf("with a threshold: got %v", err)
	}
}
