package games

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"twentyq/norms"
)

func TestEverySpellingGivesTheSameCategoryGame(t *testing.T) {
	hypotheses := [][]string{{"cat", "dog"}, {"snowy owl"}, {"snowy owl", "C++"}}
	want := Game{
		ID: "1", Candidates: []string{"cat", "dog", "snowy owl", "C++"}, Target: "cat+dog", Category: hypotheses[0],
		Hypotheses: hypotheses, Priors: []float64{2, 1, 1}, Given: []Fact{{"legs", "4"}, {"is tame", "true"}},
	}
	const head, header = `{"candidates": ["cat", "dog", "snowy owl", "C++"], "priors": [2, 1, 1], `, "Candidates\tPriors\tTarget\tHypotheses\tGiven\ncat;dog;snowy owl;C++\t2;1;1\t"
	var written bytes.Buffer
	noError(t, (&File{Games: []Game{want}}).Encode(&written))
	if !strings.Contains(written.String(), `"format": 2`) {
		t.Errorf("not format 2: %s", &written)
	}
	for _, content := range []string{
		written.String(),
		head + `"target": ["Dog", "cat"], "hypotheses": [["CAT", "dog"], "snowy_owl", ["snowy owl", "c++"]], "given": {"legs": 4, "is tame": true}}`,
		head + `"target": "cat+dog", "hypotheses": [["cat", "dog"], ["snowy owl"], ["snowy owl", "C++"]], "given": "legs = 4; is tame=true;"}`,
		header + "cat + dog\tcat+dog; snowy owl; snowy owl, C++\tlegs=4; is tame=true\n",
		header + "dog;cat\tcat;dog | snowy owl | snowy owl;C++\tlegs=4, is tame=true\n",
		header + "['cat', 'dog']\t[['cat', 'dog'], ['snowy owl'], ['snowy owl', 'C++']]\tlegs=4|is tame=true\n",
	} {
		if f, err := readContent(t, content, ReadOptions{}); err != nil || !reflect.DeepEqual(f.Games[0], want) {
			t.Errorf("%s\ngave %+v, %v", content, f, err)
		}
	}
}

func TestALabsOwnColumnsAreNotReadAsADesign(t *testing.T) {
	for content, o := range map[string]ReadOptions{
		"candidates,target,given,hypotheses\na;b,a,orally,H1;H2\n": {},
		"candidates,target,given,hypotheses\na;b,a,x=1,a;b\n":      {FirstRelease: true},
	} {
		if f, err := readContent(t, content, o); err != nil || f.format() != 1 {
			t.Errorf("%s gave %+v, %v", content, f, err)
		}
	}
}

func TestBadCategoriesAndContextsAreRefused(t *testing.T) {
	game := func(rest string) string { return `{"candidates": ["cat", "dog", "owl"], ` + rest + "}" }
	const two = `"hypotheses": [["cat", "dog"], ["owl"]]`
	for content, want := range map[string]string{
		game(`"target": ["cat"], ` + two):                                  `"cat" is not one of the 2 hypotheses`,
		game(`"target": ["cat", "dgo"], ` + two):                           `the nearest is "dog"`,
		game(`"target": ["owl"], "priors": [1, 1, 1], ` + two):             "3 priors for 2 hypotheses",
		game(`"target": ["owl"], "hypotheses": [["owl"]]`):                 "list from 2",
		game(`"target": ["owl"], "hypotheses": [["owl"], []]`):             "hypothesis 2 is empty",
		game(`"target": ["owl"], "hypotheses": [["owl"], ["Owl"]]`):        "hypotheses 1 and 2 have the same members",
		game(`"target": ["owl"], "hypotheses": [["owl"], ["cat", "cat"]]`): `has "cat" twice`,
		game(two): "no target",
		game(`"target": "owl", "given": {"legs": null}`):                    `"legs" is null`,
		game(`"target": "owl", "given": {"legs": ""}`):                      "lacks its feature or its answer",
		game(`"target": "owl", "given": "legs: 2"`):                         "not a feature with its answer",
		game(`"target": "owl", "given": "legs=2 wings=2"`):                  "not a feature with its answer",
		"candidates,target\ncat;dog;owl,cat;dog\n":                          "add a column hypotheses",
		"candidates,target,given\ncat;dog,cat,legs=4\ncat;dog,dog,legs 4\n": `:3: "legs 4" is not a feature`,
	} {
		_, err := readContent(t, content, ReadOptions{})
		inputError(t, err, want)
	}
}

// cubeNorms have 32 items, with a feature for each value of each of their five bits.
func cubeNorms(t *testing.T) *norms.Norms {
	t.Helper()
	names, features := randomBoard(t, rand.New(rand.NewPCG(1, 1)), 32, 1, 0).Concepts(), make([]norms.Feature, 10)
	for f := range features {
		features[f].Name = "f" + strconv.Itoa(f)
		for i, name := range names {
			if i>>(f/2)&1 == f%2 {
				features[f].Yes = append(features[f].Yes, name)
			}
		}
	}
	n, err := norms.New(names, features)
	noError(t, err)
	return n
}

func TestCategoriesAreTheNodesWithEachLevelEquallyLikely(t *testing.T) {
	n, o := cubeNorms(t), BuildOptions{Size: 16, Sets: 6, Seed: 1}
	items, err := Build(n, o)
	noError(t, err)
	o.CategoryTargets = true
	f, err := Build(n, o)
	noError(t, err)
	priors := map[int]float64{8: 1. / 6, 4: 1. / 12, 2: 1. / 24}
	var sizes []int
	for i, g := range f.Games {
		if sizes = append(sizes, len(g.Category)); len(g.Hypotheses) != 14 || !reflect.DeepEqual(g.Tree, items.Games[i].Tree) {
			t.Fatalf("got %+v", g)
		}
		for h, members := range g.Hypotheses {
			if g.Priors[h] != priors[len(members)] {
				t.Errorf("%d members have the prior %v", len(members), g.Priors[h])
			}
		}
		short := Game{ID: g.ID, Candidates: g.Candidates, Tree: g.Tree, Category: g.Category}
		if noError(t, short.finish(true)); !reflect.DeepEqual(short, g) {
			t.Errorf("a file without hypotheses gives %+v, want %+v", short, g)
		}
	}
	if problems := Check(f, n); !slices.Equal(sizes, []int{8, 4, 2, 8, 4, 2}) || problems != nil {
		t.Errorf("the targets have the sizes %v, and the problems %v", sizes, problems)
	}
	o.Flat = true
	_, err = Build(n, o)
	inputError(t, err, "flat sets have none")
}

func TestCheckKnowsContextsAndManyAnswers(t *testing.T) {
	given, split := faces, faces
	given.Given = []Fact{{"hair", "red"}}
	split.Candidates = faces.Candidates[:4]
	split.Tree = []Node{{Feature: "hat", Items: []string{"ann", "cy"}}, {Feature: "hair", Items: []string{"bob", "di"}}}
	problems := Check(&File{Games: []Game{faces, given, split}}, facesBoard(t))
	if len(problems) != 2 || !strings.Contains(problems[0].Message, "hair=red is given") || !strings.Contains(problems[1].Message, "many answers") {
		t.Errorf("got %v", problems)
	}
}
