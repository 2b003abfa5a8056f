package cli

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"twentyq/data"
	"twentyq/internal/gametext"
	"twentyq/internal/testkit/llmtest"
	"twentyq/norms"
)

var oracleAsks = regexp.MustCompile(`(?s)The items are: (.*?)\.\n.*asked this:\n(.*)`)

// A knowingModel lists and judges features from the built-in norms.
type knowingModel struct {
	// recall is the chance that a run lists a true feature. errs is the chance that it lists
	// one false feature, and that a judgement is wrong.
	recall, errs float64
	truth        *norms.Norms
	// features are by their question.
	features map[string]string
}

func (m knowingModel) reply(r llmtest.Request) llmtest.Response {
	hash := fnv.New64a()
	fmt.Fprint(hash, r.Seed, r.Text())
	random := rand.New(rand.NewPCG(hash.Sum64(), 0))
	if asked := oracleAsks.FindStringSubmatch(r.Text()); asked != nil {
		labels := map[string]string{}
		for item := range strings.SplitSeq(asked[1], ", ") {
			yes := m.truth.Label(strings.ReplaceAll(item, " ", "_"), m.features[asked[2]]) == norms.Yes
			labels[item] = map[bool]string{true: "yes", false: "no"}[yes != (random.Float64() < m.errs)]
		}
		return llmtest.Say(string(orPanic(json.Marshal(labels))))
	}
	_, concept, _ := strings.Cut(r.Last(), ": ")
	var list []string
	all := m.truth.Features()
	for _, feature := range all {
		if m.truth.Label(strings.ReplaceAll(concept, " ", "_"), feature) == norms.Yes && random.Float64() < m.recall {
			list = append(list, []string{"", "It ", "- "}[random.IntN(3)]+inWords(feature)+[]string{"", "."}[random.IntN(2)])
		}
	}
	if random.Float64() < m.errs {
		list = append(list, inWords(all[random.IntN(len(all))]))
	}
	return llmtest.Say(string(orPanic(json.Marshal(map[string][]string{"features": list}))))
}

// inWords is the name under which a built-in feature is elicited.
func inWords(feature string) string {
	return regexp.MustCompile(`^(a|an|made|used|worn|clothing)\b`).ReplaceAllString(gametext.Readable(feature), "is $1")
}

func TestElicitVerifyBuildAndPlayRecoverTheNorms(t *testing.T) {
	truth := data.Builtin()
	list := "concept,category\n"
	for _, category := range []string{"mammal", "bird", "fruit"} {
		f, _ := truth.Category(category)
		for _, concept := range f.Yes[:24] {
			list += concept + "," + category + "\n"
		}
	}
	model := knowingModel{recall: 0.3, errs: 0.02, truth: truth, features: map[string]string{}}
	d := newDesk(t, map[string]string{"concepts.csv": list})
	server := llmtest.New(t, model.reply)
	d.env["OPENAI_BASE_URL"] = server.URL
	const elicit = "norms elicit concepts.csv --model m --runs 4 -o listed"
	if forecast := d.ok(elicit + " --dry-run --format csv"); !strings.Contains(forecast, "lister,m,288,") || server.Count() > 0 {
		t.Errorf("%d requests for the forecast %s", server.Count(), forecast)
	}
	d.ok(elicit)
	seeds := map[int]bool{}
	for _, r := range server.Requests() {
		if seeds[r.Seed] = true; r.Body["response_format"] == nil {
			t.Fatal("a list was asked for without a schema")
		}
	}
	if len(seeds) != server.Count() {
		t.Errorf("%d seeds in %d requests", len(seeds), server.Count())
	}

	listed := orPanic(norms.ReadFile("listed/norms.csv", norms.Options{}))
	original := map[string]string{}
	for _, feature := range truth.Features() {
		original[inWords(feature)], model.features[listed.Question(inWords(feature))] = feature, feature
	}
	// recovered returns the shares of the true yeses and noes that the norms have too.
	recovered := func(n *norms.Norms) (yeses, noes float64) {
		right, all := map[norms.Label]float64{}, map[norms.Label]float64{}
		for _, feature := range n.Features() {
			if original[feature] == "" {
				t.Fatalf("%q was not merged", feature)
			}
			for _, concept := range n.Concepts() {
				want := truth.Label(concept, original[feature])
				if all[want]++; n.Label(concept, feature) == want {
					right[want]++
				}
			}
		}
		return right[norms.Yes] / all[norms.Yes], right[norms.No] / all[norms.No]
	}
	// Four runs list a true feature with the chance 1 − 0.7⁴ = 0.76.
	if yeses, noes := recovered(listed); yeses < 0.72 || yeses > 0.82 || noes < 0.995 {
		t.Errorf("the lists have %.3f of the yeses and %.3f of the noes", yeses, noes)
	}
	d.ok("norms verify listed/norms.csv --model m -o dense.csv")
	dense := orPanic(norms.ReadFile("dense.csv", norms.Options{}))
	// The model misses 0.02 of the other 0.24, and makes 0.02 of the noes yes.
	if yeses, noes := recovered(dense); yeses < 0.985 || noes < 0.97 || noes > 0.99 || dense.Sparse() || !dense.Source.ModelLabelled {
		t.Errorf("the dense norms have %.3f of the yeses and %.3f of the noes: %+v", yeses, noes, dense.Source)
	}
	r := func(name string) float64 {
		var c struct{ R float64 }
		if err := json.Unmarshal([]byte(d.ok("norms compare builtin --format json "+name)), &c); err != nil {
			t.Fatal(err)
		}
		return c.R
	}
	if before, after := r("listed/norms.csv"), r("dense.csv"); after < 0.96 || before >= after {
		t.Errorf("r is %.3f for the lists and %.3f for the dense norms", before, after)
	}

	d.ok("games build --norms dense.csv --size 4 --sets-per-pair 2 -o games.json")
	d.ok("play games.json --questioner optimal --level bot=optimal -o optimal")
	d.ok("play games.json --questioner random --level bot=random -o random")
	for _, command := range []string{
		"norms dense.csv", "norms dense.csv --show features", "norms dense.csv --show categories", "norms dense.csv --show spaces", "norms compare dense.csv listed/norms.csv",
		"plan --norms dense.csv --items bear,cat,crow,apple", "analyze optimal", "compare optimal random", "effects optimal random", "fit random",
		"games show games.json",
	} {
		if stdout := d.ok(command); !regexp.MustCompile(`model-labelled|model labelled +yes`).MatchString(stdout) {
			t.Errorf("%s doesn't say that the norms are model-labelled:\n%.600s", command, stdout)
		}
	}

	if _, _, stderr := d.run("archive optimal --include-norms -o own.zip"); !strings.Contains(d.read("own.zip"), "features.json") {
		t.Errorf("the user's own norms are not in the archive: %s", stderr)
	}
	d.ok("report optimal random -o report.html")
	d.ok("plot optimal random --format svg -o figures")
	d.ok("plan --norms dense.csv --items bear,cat,crow,apple --figure-format svg -o figures")
	d.ok("power optimal random --difference 1 -o figures/power.svg")
	for _, name := range orPanic(filepath.Glob("figures/*.csv")) {
		if header, rows, _ := strings.Cut(d.read(name), "\n"); !strings.Contains(header, "norms_model_labelled") || !strings.Contains(rows, ",true") {
			t.Errorf("%s is not marked: %s", name, header)
		}
	}
	for _, name := range append(orPanic(filepath.Glob("figures/*.svg")), "report.html") {
		if !strings.Contains(d.read(name), "model-labelled") {
			t.Errorf("%s doesn't say that the norms are model-labelled", name)
		}
	}
	for _, command := range []string{
		"norms dense.csv --show features", "norms builtin --show features", "plan --norms dense.csv --items bear,cat,crow,apple",
		"analyze optimal --by game", "effects optimal random", "power optimal random --difference 1",
	} {
		if stdout := d.ok(command + " --format csv"); !strings.Contains(stdout, "norms_model_labelled") {
			t.Errorf("the CSV of %s is not marked:\n%.600s", command, stdout)
		}
	}

	requests, table := server.Count(), d.read("listed/norms.csv")
	d.write("again/calls.jsonl", d.read("listed/calls.jsonl"))
	if d.ok("norms elicit concepts.csv --model m --runs 4 --offline -o again"); d.read("again/norms.csv") != table || server.Count() != requests {
		t.Error("the journal alone gives other norms")
	}
}

func TestElicitResumesAndCountsOnlyUsableRuns(t *testing.T) {
	d := newDesk(t, map[string]string{"list.txt": "cat\nowl\nviolin\n", "own.csv": "mine", "mine/lister-ask.txt": "Describe: {{.Concept}}", "bad/lister-examples.txt": "oak"})
	server := llmtest.New(t, llmtest.Refusing(func(r llmtest.Request) llmtest.Response {
		if strings.HasSuffix(r.Last(), "owl") || strings.Count(r.Text(), ": violin") > 1 {
			return llmtest.Say("1. has wings\n2. hoots")
		}
		return llmtest.Say("<think>[\"no\"]</think>```json\n{\"features\": [\"=1+1 is soft\", \"Has a neck\"]}\n```")
	}, llmtest.Error(400, "", "no response_format here"), "response_format"))
	d.env["OPENAI_BASE_URL"] = server.URL
	const elicit = "norms elicit list.txt --model m --attempts 1 --concurrency 1 --runs 2 "
	if status, _, _ := d.run(elicit + "--max-calls 3"); status == 0 {
		t.Error("a budget didn't stop it")
	}
	if _, err := os.Stat("elicited/norms.csv"); err == nil {
		t.Error("unfinished norms were written")
	}
	_, _, stderr := d.run(elicit + "--runs 3")
	if !strings.Contains(stderr, "3 of 9 runs gave no JSON list") || !strings.Contains(stderr, "1 concept (owl)") || server.Count() != 9+1 {
		t.Errorf("%d requests: %s", server.Count(), stderr)
	}
	n := orPanic(norms.ReadFile("elicited/norms.csv", norms.Options{Threshold: new(2.5)}))
	if n.HasConcept("owl") || n.Label("violin", "has a neck") != norms.Yes || !n.Source.ModelLabelled {
		t.Error(d.read("elicited/norms.csv"))
	}
	d.refuses(elicit+"--seed 2", "seed was")
	d.refuses(elicit+"--prompts mine", `the prompt "lister-ask"`)
	d.refuses(elicit+"--prompts bad -o other", "is not an example")
	d.refuses(elicit+"-o own.csv", "there already")
	d.refuses(elicit+"--runs 0", "--runs")
	d.refuses("norms elicit list.txt", "--model")
	d.write("elicited/norms.csv", d.read("elicited/norms.csv")+"cat,purrs,3,3,me,false\n")
	d.refuses(elicit, "was edited")
	if d.ok(elicit + "--prompts mine -o other"); !strings.HasPrefix(server.Requests()[server.Count()-1].Last(), "Describe: ") {
		t.Error("the user's prompt was not sent")
	}
}

const (
	listedNorms = "concept,feature,value\nbear,has fur,yes\ncat,has legs,yes\ncat,has fur,yes\neel,swims,yes\neel,has legs,no\ncod,swims,yes\n"
	listedGames = `{"norms": {"source": "listed.csv"}, "games": [{"id": "1", "candidates": ["bear", "cat"], "target": "bear", "tree": [
		{"feature": "has legs", "items": ["cat"]}, {"feature": "has fur", "items": ["bear"]}]}]}`
)

func TestVerifyKeepsWhatPeopleJudged(t *testing.T) {
	d := newDesk(t, map[string]string{"listed.csv": listedNorms, "games.json": listedGames})
	server := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		if strings.Contains(r.Text(), "swim") {
			return llmtest.Say("No idea.")
		}
		return llmtest.Say(`{"bear": "yes", "cat": "no", "eel": "yes", "cod": "no"}`)
	})
	d.env["OPENAI_BASE_URL"] = server.URL
	d.ok("norms verify listed.csv --concepts eel,Bear,cat --model m --attempts 1 -o dense")
	const want = `concept,feature,value,source,model_labelled
bear,has fur,yes,listed.csv,false
bear,has legs,yes,model m,true
bear,swims,,model m,true
cat,has fur,yes,listed.csv,false
cat,has legs,yes,listed.csv,false
cat,swims,,model m,true
eel,has fur,yes,model m,true
eel,has legs,no,listed.csv,false
eel,swims,yes,listed.csv,false
`
	if got := d.read("dense/norms.csv"); got != want || server.Count() != 3 {
		t.Errorf("%d requests gave\n%s", server.Count(), got)
	}

	// People judge what the model could not, and the other cells keep their sources.
	d.ok("norms verify dense/norms.csv --write-sheet rest.csv")
	d.write("rest.csv", strings.ReplaceAll(d.read("rest.csv"), "?,\n", "?,Y\n"))
	d.ok("norms verify dense/norms.csv --concepts bear,cat,eel --from-sheet rest.csv -o all.csv")
	if got := d.read("all.csv"); got != strings.ReplaceAll(want, "swims,,model m,true", "swims,yes,people: rest.csv,false") {
		t.Error(got)
	}
	d.refuses("norms verify dense/norms.csv --write-sheet rest.csv", "already exists")
	d.refuses("norms verify dense/norms.csv --model m --attempts 1 -o dense", "never replaced")
	d.refuses("norms verify listed.csv --model m -o listed.csv", "there already")
	d.refuses("norms verify all.csv --model m", "nothing to verify")
	d.refuses("norms verify listed.csv --concepts beer --model m", `nearest is "bear"`)
	d.refuses("norms verify listed.csv", "--model", "--write-sheet")

	_, _, stderr := d.run("norms verify listed.csv --games games.json --features listed --model m -o games")
	if !strings.Contains(stderr, `"bear" has "has legs"`) || !strings.Contains(stderr, "2 concepts × 2 features") {
		t.Error(stderr)
	}
	for _, questioner := range []string{"optimal", "greedy"} {
		d.ok("play games.json --norms games/norms.csv --questioner " + questioner + " -o " + questioner)
	}
}

func TestVerifiedNormsOfOthersAreNotArchived(t *testing.T) {
	d := newDesk(t, map[string]string{"CONCS_FEATS.csv": listedNorms, "games.json": listedGames})
	d.env["OPENAI_BASE_URL"] = llmtest.New(t, llmtest.Always(llmtest.Say(`{"bear": "no", "cat": "no"}`))).URL
	d.ok("norms verify CONCS_FEATS.csv --games games.json --model m -o dense.csv")
	d.ok("play games.json --norms dense.csv --questioner greedy -o run")
	if d.ok("archive run --include-norms -o run.zip"); strings.Contains(d.read("run.zip"), "features.json") {
		t.Error("the archive has their rows")
	}
}

func TestSheetsAreJoinedByMajority(t *testing.T) {
	d := newDesk(t, map[string]string{
		"listed.csv": listedNorms,
		"a.csv":      "Coder A\n\nAnswer;Concept;Feature\nYES;Bear;has legs\nyes;bear;swims\n?;cat;swims\nno;cat;has fur\n",
		"b.csv":      "concept,feature,answer\nbear,has legs,1\nbear,swims,Nein\ncat,swims,\n",
		"bad.csv":    "concept,feature,answer\nbear,has legs,often\nbeer,swims,no\n",
	})
	_, _, stderr := d.run("norms verify listed.csv --from-sheet a.csv --from-sheet b.csv --language de -o dense.xlsx")
	n := orPanic(norms.ReadFile("dense.xlsx", norms.Options{}))
	got := []norms.Label{n.Label("bear", "has legs"), n.Label("bear", "swims"), n.Label("cat", "swims"), n.Label("cat", "has fur")}
	if !slices.Equal(got, []norms.Label("y??y")) || n.Source.ModelLabelled || n.HasConcept("eel") || !strings.Contains(stderr, "(cat has fur) differ") {
		t.Errorf("%q, %+v: %s", got, n.Source, stderr)
	}
	d.refuses("norms verify listed.csv --from-sheet bad.csv", `"often"`, `"beer"`)
	d.ok("norms verify listed.csv --write-sheet blank.xlsx")
	d.refuses("norms verify listed.csv --from-sheet blank.xlsx", "has no answers")
}

func TestVerifiedNormsKeepTheSensesOfAWord(t *testing.T) {
	d := newDesk(t, map[string]string{"gpt.csv": "concept_id,decoded_feature\nbat1,flies\nbat2,is wooden\nowl,flies\n"})
	d.env["OPENAI_BASE_URL"] = llmtest.New(t, llmtest.Always(llmtest.Say("No"))).URL
	d.ok("norms verify gpt.csv --model m --oracle-per-candidate -o dense")
	n := orPanic(norms.ReadFile("dense/norms.csv", norms.Options{}))
	if got := n.Word("bat1") + " " + n.Word("bat2") + " " + n.Word("owl"); got != "bat bat owl" || n.Label("owl", "is wooden") != norms.No {
		t.Errorf("the words are %q in\n%s", got, d.read("dense/norms.csv"))
	}
}

func TestVerifyWarnsBeforeManyRequests(t *testing.T) {
	rows := []string{"concept,feature", "owl,flies"}
	for i := range 1000 {
		rows = append(rows, "cat,has part "+strconv.Itoa(i))
	}
	d := newDesk(t, map[string]string{"wide.csv": strings.Join(rows, "\n")})
	d.env["OPENAI_BASE_URL"] = llmtest.New(t, llmtest.Always(llmtest.Say(`{"cat": "no", "owl": "no"}`))).URL
	if _, _, stderr := d.run("norms verify wide.csv --model m --max-calls 1"); !strings.Contains(stderr, "about 1001 requests") || !strings.Contains(stderr, "--features listed") {
		t.Error(stderr)
	}
}
