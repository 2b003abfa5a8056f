package games

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twentyq/internal/fault"
	"twentyq/internal/store"
)

func readContent(t *testing.T, content string, o ReadOptions) (*File, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return Read(path, o)
}

func TestPriorsAreUsedUnderAnyName(t *testing.T) {
	for _, content := range []string{
		"id,candidates,target,weights\n1,cat;dog;owl,owl,5;1;2\n",
		"candidates,target,Probabilities\ncat;dog;owl,owl,500%|100%|200%\n",
		"candidates;target;weight\ncat|dog|owl;owl;5,0|1|2\n",
		"candidates,target,priors\n\"['cat', 'dog', 'owl']\",owl,\"[5, 1, 2]\"\n",
		"id,candidate1,candidate2,candidate3,prior1,prior2,prior3,target\n1,cat,dog,owl,5,1,2,owl\n",
		"item_1,item_2,item_3,item_4,Weight 3,Weight 1,Weight 2,Weight 4,target\ncat,dog,owl,NA,2,5,1,NA,owl\n",
		"candidates,prior2,prior1,prior10,prior11,target\ncat;dog;owl,1,5,2,,owl\n",
		`{"candidates": ["cat", "dog", "owl"], "target": "owl", "weights": [5, 1, 2]}`,
		`{"0": {"items": ["cat", "dog", "owl"], "target": "owl", "priors": [5, 1, 2]}}`,
		`{"experiments": [{"game_instances": [{"candidate_list": ["cat", "dog", "owl"], "target_word": "owl", "weights": [5, 1, 2]}]}]}`,
	} {
		var notes []string
		f, err := readContent(t, content, ReadOptions{Notef: store.AppendTo(&notes)})
		if err != nil || !slices.Equal(f.Games[0].Priors, []float64{5, 1, 2}) || notes != nil {
			t.Errorf("%q: got %+v, %v, with the notes %q", content, f, err, notes)
		}
	}
}

func TestPriorsThatDoNotFitAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"candidates,target,weights\na;b;c,a,5;1\n":                                       "2 priors for 3 candidates",
		"candidates,target,weights\na;b,a,5;heavy\n":                                     `:2: the prior "heavy"`,
		"item1,item2,prior1,prior2,target\na,b,5,,a\n":                                   ":2: candidate 2 has no prior",
		"item1,item2,item3,prior1,prior2,prior3,target\na,b,,5,1,1,a\n":                  "there is no candidate 3",
		"candidates,prior1,prior2,prior3,target\na;b,5,,1,a\n":                           "candidate 2 has no prior",
		"item1,item2,prior1,weight1,target\na,b,5,1,a\n":                                 "both weigh candidate 1",
		`{"candidates": ["a", "b"], "target": "a", "priors": [1, 2], "weights": [2, 1]}`: "both weigh the candidates",
		`{"candidates": ["a", "b"], "target": "a", "weight": 2}`:                         `"weight"`,
	} {
		if _, err := readContent(t, content, ReadOptions{}); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want bad input with %q", content, err, want)
		}
	}
}

func TestUnusedColumnsGetANote(t *testing.T) {
	var notes []string
	f, err := readContent(t, ",candidates,target,weight,odds,empty\n0,a;b,a,2,5;1,\n", ReadOptions{Notef: store.AppendTo(&notes)})
	if err != nil || f.Games[0].Priors != nil || len(notes) != 1 || !strings.Contains(notes[0], `columns not used: "weight", "odds";`) {
		t.Errorf("got %+v, %v, with the notes %q", f, err, notes)
	}
}

func TestTheEncodingIsForTablesAndSparesJSONInUTF8(t *testing.T) {
	for _, content := range []string{"candidates,target\nko\xf1;pies,pies\n", `{"candidates": ["koń", "pies"], "target": "pies"}`} {
		f, err := readContent(t, content, ReadOptions{Encoding: "windows-1250"})
		if err != nil || fmt.Sprint(f.Games[0].Candidates) != "[koń pies]" {
			t.Errorf("%q: got %+v, %v", content, f, err)
		}
	}
}

func TestPriorsAsTheFirstReleaseReadThem(t *testing.T) {
	for _, c := range []struct {
		name, content string
		priors        int
	}{
		{"g.csv", "candidates,target,weights\na;b,a,1;2\n", 0},
		{"g.csv", "candidates,target,prior1,prior2\na;b,a,1,x\n", 0},
		{"g.csv", "candidates,target,prior\na;b,a,1;2\n", 2},
		{"g.json", `{"0": {"items": ["a", "b"], "target": "a", "priors": [1, 2]}}`, 0},
		{"g.json", `{"experiments": [{"game_instances": [{"candidate_list": ["a", "b"], "target_word": "a", "priors": 1}]}]}`, 0},
		{"g.json", `{"candidates": ["a", "b"], "target": "a", "priors": [1, 2]}`, 2},
	} {
		f, err := Read(saveFiles(t, c.name, c.content), ReadOptions{FirstRelease: true})
		if err != nil || len(f.Games[0].Priors) != c.priors {
			t.Errorf("%s gave %+v, %v; want %d priors", c.content, f, err, c.priors)
		}
	}
}
