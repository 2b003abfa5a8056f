package elicit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"twentyq/internal/fault"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/words"
	"twentyq/norms"
)

func TestOnlyFormsOfOneFeatureAreMerged(t *testing.T) {
	// Each group is one feature of a cat, and no two groups are the same.
	groups := [][]string{
		{"has a tail", "Has tail.", "It has a tail", "they have tails", "Cats have tails", "the cat has a tail!", "has_a_tail", "- have  the tail"},
		{"has no tail"}, {"does not have a tail", "doesn’t have a tail", "They don't have tails"}, {"has a long tail"},
		{"has teeth", "has a tooth"}, {"has two legs"}, {"has four legs"}, {"has 4 legs"}, {"has few legs"}, {"has a few legs"},
		{"is a mammal", "a_mammal", "Cats are mammals", "it's a mammal", "They're mammals"}, {"is not a mammal", "isn't a mammal"},
		{"is orange", "they are orange"}, {"is an orange"}, {"is dangerous", "are dangerous"},
		{"can fly"}, {"cannot fly", "can't fly", "can not fly"}, {"flies", "fly", "beh_-_flies"},
		{"lives in the woods", "live in woods"}, {"lives in wood"}, {"has glasses"}, {"has glass"},
		{"is made of wood", "made of wood"}, {"eats fish"}, {"is eaten by fish"}, {"is warm-blooded", "is warm blooded"},
		{"cat food"}, {"food"}, {"has vitamin a"}, {"has vitamins"}, {"dogs have tails"},
	}
	w, seen := newWording(), map[string]string{}
	for _, group := range groups {
		key := w.key(w.tidy(group[0], "cat"))
		if other, twice := seen[key]; twice {
			t.Errorf("%q is merged with %q", group[0], other)
		}
		seen[key] = group[0]
		for _, form := range group {
			if got := w.key(w.tidy(form, "cat")); got != key {
				t.Errorf("%q has the key %q, but %q has %q", form, got, group[0], key)
			}
		}
	}
}

func TestTallyCountsRunsAndKeepsCategories(t *testing.T) {
	concepts := []Concept{{"cat", []string{"Mammals"}}, {"sock", []string{"clothing"}}, {"owl", []string{"bird"}}, {Name: "elk"}}
	e := Tally(concepts, [][][]string{
		{{"has a tail", "It has a tail.", "purrs"}, nil, {"has tails", "...", strings.Repeat("long ", 50)}},
		{{"is a clothing"}, {"is soft"}, {"Socks are soft"}},
		{nil, nil, {"?"}},
		{{"is mammal", "has tail"}, nil, nil},
	}, "m")
	const want = `concept,feature,frequency,runs,source,model_labelled
cat,has a tail,2,2,model m,true
cat,is a mammal,2,2,concept list,false
cat,purrs,1,2,model m,true
sock,is clothing,3,3,concept list,false
sock,is soft,2,3,model m,true
elk,has a tail,1,1,model m,true
elk,is a mammal,1,1,model m,true
`
	var got strings.Builder
	if err := table.Write(&got, table.CSV, e.Norms); err != nil || got.String() != want {
		t.Errorf("%v:\n%s", err, got.String())
	}
	if fmt.Sprint(e.Missing, e.Concepts, e.Features, e.Shared, len(e.Mentions.Rows)) != "[owl] 3 5 2 12" {
		t.Errorf("%+v", e)
	}
}

func TestConceptsAreReadAsPeopleSaveThem(t *testing.T) {
	const plain, categories = "[{cat []} {barn owl []} {elk []}]", "[{cat [mammal pet]} {barn owl [bird]} {elk []}]"
	for content, want := range map[string]string{
		"cat\nbarn owl\nelk\n":                                                              plain,
		"\ufeffcat \r\n\r\nbarn owl\r\nelk\r\ncat":                                          plain,
		"Concept\ncat\nbarn owl\nelk\n":                                                     plain,
		"My animals\n\nconcept\ncat\nbarn owl\nelk\n":                                       plain,
		"# my animals\ncat\nbarn owl\nelk\n":                                                plain,
		"\"\",\"word\"\n\"1\",\"cat\"\n\"2\",\"barn owl\"\n\"3\",\"elk\"\n":                 plain,
		"concept,category\ncat,mammal;pet\nbarn owl,bird\nelk,\n":                           categories,
		"Our list\n\nCategory;Item;Note\nmammal;cat;\nbird;barn owl;x\npet;cat;\nNA;elk;\n": categories,
		"cat,mammal\nowl,bird\n":                                                            `add the header "concept,category"`,
		"cat, owl, elk\n":                                                                   "one concept on each line",
		"My animals\n\ncat\nowl\n":                                                          "may be a title",
		"category\nmammal\nbird\n":                                                          `no column "concept"`,
		"cat\nCat\n":                                                                        "differ only in spelling",
		"concept\n":                                                                         "has no concepts",
		"concept,category\ncat,mammal\n,bird\n":                                             ":3: the row names no concept",
	} {
		path := filepath.Join(t.TempDir(), "concepts.txt")
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		got, err := ReadConcepts(path, store.Decoder{})
		if err == nil && fmt.Sprint(got) != want || err != nil && (!fault.IsInput(err) || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gave %v, %v; want %s", content, got, err, want)
		}
	}
}

// randomNorms returns norms and their rows. Concept 0 has no feature.
func randomNorms(t *testing.T, random *rand.Rand, concepts, features int) (*norms.Norms, [][]float64) {
	names, rows, columns := make([]string, concepts), make([][]float64, concepts), make([]norms.Feature, features)
	for c := range names {
		names[c], rows[c] = fmt.Sprint("c", c), make([]float64, features)
		for f := range columns {
			switch columns[f].Name = fmt.Sprint("f", f); {
			case c > 0 && (f == 0 || random.IntN(3) == 0):
				columns[f].Yes, rows[c][f] = append(columns[f].Yes, names[c]), 1
			case random.IntN(5) == 0:
				columns[f].Unknown = append(columns[f].Unknown, names[c])
			}
		}
	}
	n, err := norms.New(names, columns)
	if err != nil {
		t.Fatal(err)
	}
	return n, rows
}

func TestCompareAgreesWithDenseVectors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	a, rowsA := randomNorms(t, random, 20, 30)
	b, rowsB := randomNorms(t, random, 25, 12)
	cosine := func(x, y []float64) float64 { return floats.Dot(x, y) / floats.Norm(x, 2) / floats.Norm(y, 2) }
	var x, y []float64
	var cells Overlap
	for i := 1; i < 20; i++ {
		cells = Overlap{cells.A + int(floats.Sum(rowsA[i])), cells.B + int(floats.Sum(rowsB[i])), cells.Both + int(floats.Dot(rowsA[i][:12], rowsB[i]))}
		for j := 1; j < i; j++ {
			x, y = append(x, cosine(rowsA[i], rowsA[j])), append(y, cosine(rowsB[i], rowsB[j]))
		}
	}
	c, err := Compare(t.Context(), a, b)
	if want := stat.Correlation(x, y, nil); err != nil || math.Abs(c.R-want) > 1e-12 || c.Pairs != len(x) || c.Cells != cells ||
		c.Concepts != (Overlap{20, 25, 20}) || c.Features != (Overlap{30, 12, 12}) || fmt.Sprint(c.Featureless) != "[c0]" {
		t.Errorf("%+v, %v; want r = %v and the cells %v", c, err, want, cells)
	}
	alike, _ := randomNorms(t, random, 20, 1)
	if c, _ := Compare(t.Context(), a, alike); !math.IsNaN(c.R) {
		t.Errorf("r is %v with similarities that are all equal", c.R)
	}
}

func TestCompareKeepsNumberedFeaturesApartAndCountsUnknownCells(t *testing.T) {
	cat, owl := []string{"cat"}, []string{"owl"}
	a, _ := norms.New([]string{"cat", "owl", "elk"}, []norms.Feature{{Name: "1", Yes: cat, Unknown: []string{"owl", "elk"}}, {Name: "2", Yes: owl}})
	b, _ := norms.New([]string{"cat", "owl"}, []norms.Feature{{Name: "2", Yes: cat}, {Name: "3", Yes: owl}})
	c, err := Compare(t.Context(), a, b)
	if err != nil || c.Features != (Overlap{2, 2, 1}) || c.Cells != (Overlap{2, 2, 0}) || c.Unknown != [2]int{1, 0} {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestASheetIsCountedOnceUnderAnyPath(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.csv", []byte("concept,feature,answer\ncat,fur,yes\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	n, _ := norms.New([]string{"cat"}, []norms.Feature{{Name: "fur"}})
	if _, err := ReadAnswers([]string{"a.csv", "./a.csv"}, n, words.Choice{}, store.Decoder{}); !fault.IsInput(err) || !strings.Contains(err.Error(), "given twice") {
		t.Errorf("got %v", err)
	}
}

func TestAConceptHasALimitOfCategories(t *testing.T) {
	path, content := filepath.Join(t.TempDir(), "concepts.csv"), "concept,category\n"
	for i := range maxCategories + 1 {
		content += "cat," + strings.Repeat("a", i+1) + "\n"
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadConcepts(path, store.Decoder{}); !fault.IsInput(err) || !strings.Contains(err.Error(), `:102: "cat" has more than 100 categories`) {
		t.Errorf("got %v", err)
	}
}

// Lists of concepts and filled sheets are read, or refused as bad input.
func FuzzReadTables(f *testing.F) {
	f.Add("concept,category\ncat,mammal;pet\n")
	f.Add("concept;feature;answer\nCat;fur;Yes\nowl;fur;?\n")
	n, _ := norms.New([]string{"cat", "owl"}, []norms.Feature{{Name: "fur"}})
	path := filepath.Join(f.TempDir(), "table.csv")
	f.Fuzz(func(t *testing.T, content string) {
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		concepts, err := ReadConcepts(path, store.Decoder{})
		if err != nil && !fault.IsInput(err) {
			t.Errorf("as concepts: %v", err)
		}
		Tally(concepts, slices.Repeat([][][]string{{{content}}}, len(concepts)), "m")
		if _, err := ReadAnswers([]string{path}, n, words.Choice{}, store.Decoder{}); err != nil && !fault.IsInput(err) {
			t.Errorf("as a sheet: %v", err)
		}
	})
}
