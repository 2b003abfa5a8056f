package people

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/testkit/realdata"
	"twentyq/metrics"
	"twentyq/norms"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func saved(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// faces has two people, Cy and Di, that no feature tells apart.
func faces(t *testing.T) *norms.Norms {
	path := saved(t, "faces.csv", "name,hair,rings,has_hat\nAl,black,0,1\nBo,light brown,1,0\nCy,brown,2,0\nDi,brown,2,0\n")
	return must(norms.ReadFile(path, norms.Options{ManyAnswers: true}))
}

// A designCase wants each game's outcome, and each turn's candidates left, answer and EIG.
type designCase struct{ name, table, want, says string }

func checkDesign(t *testing.T, o Options, cases []designCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			g := checkRead(t, tableCase{table: c.table, options: o, want: c.want, says: c.says})
			if g == nil {
				return
			}
			var all []string
			for _, r := range g.Records {
				if err := r.Validate(); err != nil {
					t.Fatal(err)
				}
				score := metrics.Score(r, metrics.Standard)
				s := strings.TrimSpace(fmt.Sprintf("%s %s", r.Key(), score.Outcome))
				for _, turn := range score.Turns {
					if s += ": " + turn.Answer; turn.Measured {
						s += fmt.Sprintf(" %d %.3f", len(turn.Before), turn.EIG)
					}
				}
				all = append(all, strings.Join(strings.Fields(s), " "))
			}
			if got := strings.Join(all, " | "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// H(1/4) = 0.811, H(1/3) = 0.918 and H(1/4, 1/4, 1/2) = 1.5.
func TestNormsLabelQuestions(t *testing.T) {
	const head = "participant,game,target,question,answer,feature,given\n"
	checkDesign(t, Options{Norms: faces(t), ManyAnswers: true}, []designCase{
		{name: "by question, name and column", table: head + "p,1,bo,Has Hat?,n,,\n,,,WHAT IS ITS HAIR,Brown?,,\np,2,al,Jewels?,0.0,RINGS,\n,,,Is it Al?,y,,",
			want: "p/1 gave_up: no 4 0.811: brown 3 0.000 | p/2 solved: 0 4 1.500: yes 1 0.000", says: "is not what the guess or the feature gives"},
		{name: "answers in sentences", table: head + "p,1,bo,hair,It is light brown.,,\n,,,rings,He has one,,\n,,,Bo?,y,,", want: "p/1 solved: light brown 4 1.500: 1 1 0.000: yes 1 0.000",
			says: `"It is light brown." is read as "light brown"`},
		{name: "a fraction is not its whole part", table: head + "p,1,cy,rings,about 2.5,,", says: `"about 2.5" is not one of this question's`},
		{name: "negated in German", table: head + "p,1,bo,rings,nicht 2,,", says: `"nicht 2" is not one of this question's`},
		{name: "a negated answer", table: head + "p,1,bo,hair,not black,,", says: `"not black" is not one of this question's`},
		{name: "yes is not a colour", table: head + "p,1,bo,hair,yes,,", says: `"yes" is not one of this question's`},
		{name: "a feature with a name in its words", table: head + "p,1,al,Has it a hat like Al?,y,has hat,\n,,,Al?,y,,", want: "p/1 solved: yes 4 0.811: yes 1 0.000"},
		{name: "no such feature", table: head + "p,1,al,hair,black,hiar,\n,,,Al?,y,,", want: "p/1 solved: black: yes", says: `"hiar" is not in the norms, so its question has no labels; the nearest is "hair"`},
		{name: "free words", table: head + "p,1,al,Tall?,y,,\n,,,Al?,y,,", want: "p/1 solved: yes: yes", says: "could not label 1 question"},
		{name: "given", table: head + "p,1,bo,hair,light brown,,has_hat=no\n,,,Bo?,y,,", want: "p/1 solved: light brown 3 0.918: yes 1 0.000"},
		{name: "the target is ruled out", table: head + "p,1,al,Al?,y,,has_hat=no", says: `the answer of the target "Al" is "yes"`},
		{name: "given changes", table: head + "p,1,bo,Al?,n,,has_hat=no\n,,,Bo?,y,,rings=1", says: ":3: what is given changes"},
		{name: "the table's labels win", table: "participant,game,candidates,target,question,answer,yes_for\np,1,al;BO,al,has hat,y,all\n,,,,Al?,y,",
			want: "p/1 solved: yes 2 0.000: yes 2 1.000", says: "differ from those of the norms"},
	})
}

func TestANumberWithAMarkMatchesOnlyIfOneAnswerFits(t *testing.T) {
	for answers, want := range map[string]string{"1 2": "1", "10 1000": "1000", "1 1000": ""} {
		if got, _ := MatchAnswer("1,000", strings.Fields(answers)); got != want {
			t.Errorf("among %s: got %q, want %q", answers, got, want)
		}
	}
}

func TestFeatureAndGivenAreALabsOwnWithoutNorms(t *testing.T) {
	g := must(parse("t.csv", []byte(head+",feature,given\np,1,cat;dog,dog,dog?,y,hair,sticker"), Options{}))
	if r := g.Records[0]; r.Columns["feature"] != "hair" || r.Columns["given"] != "sticker" || r.Given != nil {
		t.Errorf("%+v", r)
	}
}

func TestSingleQuestions(t *testing.T) {
	cases := []designCase{
		{name: "a blank is nothing given", table: "participant,given,feature\np,has_hat=no,hair\np,,hair\nq,NA,has_hat", want: "p/1: 3 0.918 | p/2: 4 1.500 | q/1: 4 0.811"},
		{name: "one game twice", table: "participant,game,given,question,answer\np,a,has_hat=no,hair,?\n,,,rings,", want: "p/a: 3 0.918 | p/a#2: 3 0.918"},
		{name: "candidates", table: "participant,candidates,feature\np,al;bo,hair", want: "p/1: 2 1.000"},
		{name: "nobody's", table: "feature,given\nhair,", want: "1: 4 1.500", says: `no column is named "participant"`},
		{name: "nothing fits", table: "participant,given,feature\np,has_hat=yes; rings=2,hair", says: ":2: game 1: nothing fits"},
		{name: "an unknown value", table: "participant,given,feature\np,rings=7,hair", says: `"rings" has no answer "7"`},
		{name: "an unknown feature", table: "participant,given,feature\np,ring=1,hair", says: `the nearest is "rings"`},
	}
	for _, given := range []string{" Has Hat = NO ;RINGS=2.0;", `"has_hat=0,rings=2"`, "has_hat: false | rings: two", `"hair==Brown & rings=2,0;"`, `"{'hair': 'brown', 'rings': 2}"`} {
		cases = append(cases, designCase{name: given, table: "participant,given,feature\np," + given + ",hair", want: "p/1: 2 0.000"})
	}
	checkDesign(t, Options{Norms: faces(t), ManyAnswers: true, Single: true}, cases)
}

func TestStopKnown(t *testing.T) {
	const head = "participant,game,target,feature,answer\n"
	checkDesign(t, Options{Norms: faces(t), ManyAnswers: true, StopKnown: true}, []designCase{
		{name: "one is left, or those alike", table: head + "p,1,al,has_hat,y\np,2,cy,rings,2\n,,,hair,brown", want: "p/1 solved: yes 4 0.811 | p/2 solved: 2 4 1.500: brown 2 0.000"},
		{name: "too early", table: head + "p,1,bo,has_hat,n", want: "p/1 gave_up: no 4 0.811", says: "ends before the target is known"},
	})
}

const labGames = `{"games": [
{"id": "007", "candidates": ["bus", "car", "tram"], "target": "bus", "priors": [2, 1, 1]},
{"id": "zoo", "candidates": ["cat", "dog", "owl", "hen"], "target": ["cat", "dog"],
 "hypotheses": [["cat", "dog"], ["owl", "hen"], ["cat"], ["cat", "dog", "owl", "hen"]],
 "tree": [{"feature": "is_a_mammal", "items": ["cat", "dog"]}, {"feature": "is_a_bird", "items": ["owl", "hen"]}]}]}`

func TestGamesFile(t *testing.T) {
	const head = "participant,game,target,question,answer,yes_for,guess\n"
	checkDesign(t, Options{Games: must(games.ReadSpaces(saved(t, "games.json", labGames)))}, []designCase{
		{name: "priors and targets", table: head + "p,7,,bus?,y,,\nq,007,Car,car?,y,,", want: "p/007 solved: yes 3 1.000 | q/007 solved: yes 3 0.811"},
		{name: "no such game", table: head + "p,8,,bus?,y,,", says: `"8" is not in the games file`},
		{name: "other candidates", table: "participant,game,candidates,question,answer\np,7,bus;car,bus?,y", says: "other candidates here"},
		{name: "the same priors", table: "participant,game,candidates,priors,question,answer\np,7,car;tram;bus,25;25;50,bus?,y", want: "p/007 solved: yes 3 1.000"},
		{name: "other priors", table: "participant,game,priors,question,answer\np,7,1;1;1,bus?,y", says: "other priors here"},
		// Three of the four hypotheses have the cat. Asked of cat and owl, they say some, some and yes.
		{name: "a category", table: head + "p,zoo,,Is it the cat?,y,,\n,,,Do they hunt?,Only some of them,cat;owl,\n,,,,y,,dog;cat",
			want: "p/zoo solved: yes 4 0.811: some 3 0.918: yes 2 1.000"},
		{name: "a category by its node", table: head + "p,zoo,is a bird,Is it a mammal?,n,,\n,,,The birds!,y,,is_a_bird", want: "p/zoo solved: no 4 1.500: yes 1 0.000"},
		{name: "a yes doesn't end it", table: head + "p,zoo,cat,Is it the cat?,y,,", want: "p/zoo gave_up: yes 4 0.811", says: "counts as given up"},
		{name: "a guess at no hypothesis", table: head + "p,zoo,,,n,,cat;owl", says: "not one of the game's hypotheses"},
	})
}

func TestPublishedEIGOfQuestionsAboutMonsters(t *testing.T) {
	n := must(norms.ReadFile(realdata.Path(t, "monsters", "board.csv"), norms.Options{ManyAnswers: true}))
	g := must(Read(realdata.Path(t, "monsters", "study1.csv"), Options{Norms: n, ManyAnswers: true, Single: true}))
	sums, counts := map[string]float64{}, map[string]int{}
	for _, r := range g.Records {
		eig := metrics.Score(r, metrics.Standard).Turns[0].EIG
		if published := must(strconv.ParseFloat(r.Columns["published_eig"], 64)); !(math.Abs(eig-published) <= 1e-9) {
			t.Errorf("question %s has EIG %v, and %v was published", r.Key(), eig, published)
		}
		sums[r.Columns["age_group"]] += eig
		counts[r.Columns["age_group"]]++
	}
	for group, want := range map[string]string{"Kids": "271 1.059999", "Adults": "117 1.163661"} {
		if got := fmt.Sprintf("%d %.6f", counts[group], sums[group]/float64(counts[group])); got != want {
			t.Errorf("%s: %s, want %s", group, got, want)
		}
	}
}
