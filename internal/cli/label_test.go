package cli

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"twentyq/data"
	"twentyq/games"
	"twentyq/internal/testkit/llmtest"
)

// labelled returns the games of a run under a set of labels.
func (l *lab) labelled(dir, set string) (all []*games.Record) {
	l.Helper()
	for r, err := range orPanic(orPanic(games.OpenRun(l.path(dir))).WithLabels(set)).Records() {
		if err != nil {
			l.Fatal(err)
		}
		all = append(all, r)
	}
	slices.SortFunc(all, func(a, b *games.Record) int { return strings.Compare(a.Key().String(), b.Key().String()) })
	return all
}

// wrongLabels counts the labels of a set that differ from the records' own.
func (l *lab) wrongLabels(dir, set string) (wrong, all int) {
	l.Helper()
	labelled := l.labelled(dir, set)
	for g, r := range l.labelled(dir, games.RecordedLabels) {
		for i, t := range r.Turns {
			for c := range t.Labels {
				if t.Question.Kind == games.KindGuess {
					continue
				}
				if all++; t.Labels.At(c) != labelled[g].Turns[i].Labels.At(c) {
					wrong++
				}
			}
		}
	}
	return wrong, all
}

func erringOracle(rate float64) llmtest.Handler {
	m := knowingModel{errs: rate, truth: data.Builtin(), features: map[string]string{}}
	for _, feature := range m.truth.Features() {
		m.features[m.truth.Question(feature)] = feature
	}
	return m.reply
}

func TestFiveVotesBeatOne(t *testing.T) {
	l := newLab(t, erringOracle(0.2))
	l.ok("play games.json --questioner random -o run")
	l.ok("label run --oracle-model m")
	once := l.server.Count()
	l.holds(l.ok("label run --oracle-model m --votes 5 --dry-run --format csv"), fmt.Sprintf("oracle,m,%d,", 5*once))
	l.ok("label run --oracle-model m --votes 5")
	// With errors at 0.2, three or more of five are wrong at 0.058.
	for set, want := range map[string]float64{"m": 0.2, "m-5votes": 0.058} {
		wrong, all := l.wrongLabels("run", set)
		if got := float64(wrong) / float64(all); all < 200 || got < want/2 || got > want*1.5 {
			t.Errorf("%s: %d of %d labels are wrong, want a share near %v", set, wrong, all, want)
		}
	}
	seeds := map[int]bool{}
	for _, r := range l.server.Requests()[once:] {
		if seeds[r.Seed] = true; *r.Temperature != 1 {
			t.Fatalf("a vote had temperature %v", *r.Temperature)
		}
	}
	if len(seeds) != 5 || l.server.Count() != 6*once {
		t.Errorf("%d seeds and %d calls, want 5 and %d", len(seeds), l.server.Count(), 6*once)
	}
	l.holds(l.ok("analyze run --labels m-5votes --format json"), "eig_graded")
}

func TestVotesOfSeveralModels(t *testing.T) {
	truthful := erringOracle(0)
	l := newLab(t, func(r llmtest.Request) llmtest.Response {
		if r.Model == "mute" {
			return llmtest.Say("I would rather not.")
		}
		return truthful(r)
	})
	l.ok("play games.json -o run")
	l.says(0, "label run --oracle-model a,mute,b --votes 3 --attempts 1 --name three", "the oracle gave no usable reply")
	for _, vote := range l.labelled("run", "three")[0].Turns[0].Votes {
		if vote.Of != 2 || vote.Yes == 1 {
			t.Errorf("%+v, want two equal votes, and none from the model without a usable reply", vote)
		}
	}
	if wrong, all := l.wrongLabels("run", "three"); wrong > 0 || all == 0 || len(l.requestsTo("a")) != len(l.requestsTo("b")) {
		t.Errorf("%d of %d labels are wrong, with %d and %d calls", wrong, all, len(l.requestsTo("a")), len(l.requestsTo("b")))
	}
	l.says(2, "label run --oracle-model a,b,c --votes 2", "give at least one vote for each")
	l.says(2, "label run --oracle-model a --votes 0", "--votes is 0")
	l.says(0, "label run --oracle-model a --votes 2 --temperature 0", "can hardly differ")
	l.says(2, "label run --oracle-model a,mute,c --votes 3 --attempts 1 --name three", "was begun with other settings")
}

func TestStructuredOutput(t *testing.T) {
	l := newLab(t, fakeWorld)
	hasSchema := func(r llmtest.Request) bool { return r.Body["response_format"] != nil }
	const play = "play games.json --questioner guided --labeller-model l --max-turns 3" + eachRole
	l.ok(play + "-o on")
	for model, want := range map[string]bool{"q": false, "a": false, "l": true, "o": true, "g": true} {
		if sent := l.requestsTo(model); len(sent) == 0 || slices.ContainsFunc(sent, func(r llmtest.Request) bool { return hasSchema(r) != want }) {
			t.Errorf("the model %s got %d requests, want each with a schema: %v", model, len(sent), want)
		}
	}
	first := l.requestsTo("o")[0]
	l.holds(string(first.Body["response_format"]), `"required":`+string(orPanic(json.Marshal(listedIn(first.Text())))))
	l.holds(l.read("on/run.json"), `"oracle-structured-output": "true"`)

	before := l.server.Count()
	l.ok(play + "--structured-output=false -o off")
	if slices.ContainsFunc(l.server.Requests()[before:], hasSchema) {
		t.Error("a schema was sent, although it was turned off")
	}
	l.says(2, play+"-o off", `oracle-structured-output was "false"`)

	l.server.Handle(func(r llmtest.Request) llmtest.Response {
		if hasSchema(r) {
			return llmtest.Error(400, "", "response_format is not supported")
		}
		return fakeWorld(r)
	})
	l.says(0, play+"-o refused", "refuses a JSON schema")
	for run, flags := range map[string]string{"on": "", "off": "--structured-output=false ", "refused": ""} {
		l.write(run+"-again/calls.jsonl", l.read(run+"/calls.jsonl"))
		l.ok(play + flags + "--offline -o " + run + "-again")
		if got, want := l.labelled(run+"-again", ""), l.labelled("on", ""); string(orPanic(json.Marshal(got))) != string(orPanic(json.Marshal(want))) {
			t.Errorf("the replay of %s has other games", run)
		}
	}
}

func TestStructuredRepliesAreRead(t *testing.T) {
	l := newLab(t, func(r llmtest.Request) llmtest.Response {
		if r.Model == "g" {
			return llmtest.Say(`{"items": ["owl"]}`)
		}
		return llmtest.Say(`{"answer": "` + map[string]string{"cat": "no", "owl": "yes", "hen": "unknown"}[secretInPrompt.FindStringSubmatch(r.Text())[1]] + `"}`)
	})
	l.write("t.csv", "participant,game,candidates,target,question,answer\np,1,owl;hen;cat,owl,Does it fly?,yes\np,1,,,Is it the owl?,yes\n")
	l.ok("import t.csv -o run")
	l.ok("label run --oracle-model o --oracle-per-candidate --guesser-model g")
	if turn := l.labelled("run", "o")[0].Turns[0]; turn.Labels != "y?n" || !slices.Equal(turn.GuesserList, []string{"owl"}) || l.server.Count() != 4 {
		t.Errorf("%+v after %d calls", turn, l.server.Count())
	}
}

func TestLabelByNormsIsImportWithNorms(t *testing.T) {
	l := newLab(t, fakeWorld)
	l.write("board.csv", "item,flies,pet\ncat,0,1\nowl,1,0\nfox,0,0\nparrot,1,1\n")
	l.write("t.csv", "participant,game,candidates,target,question,feature,answer\n"+
		"p,1,cat;owl;fox;parrot,owl,FLIES,,yes\np,1,,,Could I keep it?,pet,no\np,1,,,Is it wise?,,yes\np,1,,,Airborne?,flies,yes\np,1,,,Is it the owl?,,yes\n")
	l.ok("import t.csv --norms board.csv -o with")
	l.ok("import t.csv -o without")
	l.says(0, "label without --norms board.csv", "The norms label 3 of 4 questions", `as the set "norms"`)
	got, want := l.labelled("without", "")[0].Turns, l.labelled("with", "")[0].Turns
	for i, labels := range []games.Labels{"nyny", "ynny", "", "nyny", ""} {
		if got[i].Labels != labels || want[i].Labels != labels || got[i].Question.Kind != want[i].Question.Kind {
			t.Errorf("turn %d is %+v, and by import %+v; want the labels %q", i+1, got[i], want[i], labels)
		}
	}
	l.says(2, "label without --norms builtin --name other", "builtin")
	l.says(2, "label without --norms board.csv --model m", "leave out --model")
	l.says(2, "label without --norms board.csv --oracle-model m", "a set has one oracle")
	if l.server.Count() > 0 {
		t.Error("a model was called")
	}
}

// fakeCoder knows a few sentences, in English and Italian.
func fakeCoder(r llmtest.Request) llmtest.Response {
	for ending, code := range map[string]string{
		"Do you keep it in the house?": `{"type": "property", "item": ""}`, "Is it orange?": `{"type": "property", "item": "orange"}`,
		"È la casa?": `{"type": "guess", "item": "House"}`, "È il gatto o la casa?": `{"type": "several", "item": ""}`,
		"È un drago?": `{"type": "guess", "item": "dragon"}`, "È un divano?": `{"type": "guess", "item": "sofa"}`,
		"Reply: Certo!": `{"verdict": "yes"}`, "Reply: Macché": `{"verdict": "no"}`,
	} {
		if r.Model == "coder" && strings.HasSuffix(r.Last(), ending) {
			return llmtest.Say(code)
		}
	}
	if r.Model == "coder" {
		return llmtest.Say("Non so.")
	}
	return fakeWorld(r)
}

func TestAModelCodes(t *testing.T) {
	l := newLab(t, fakeCoder)
	l.write("t.csv", "participant,game,candidates,target,question,answer\np,1,cat;house;orange,house,Do you keep it in the house?,no\n"+
		"p,1,,,Is it orange?,Macché\np,1,,,È un drago?,no\np,1,,,È il gatto o la casa?,Certo!\np,1,,,Does its name have the letter h?,yes\np,1,,,È la casa?,Certo!\n")
	l.ok("import t.csv --unclear Macché,Certo! -o run")
	l.ok("label run --oracle-model o")
	l.holds(l.ok("label run --code --model coder --dry-run --format csv"), "coder,coder,9,")
	l.says(0, "label run --code --model coder --attempts 1", "model-labelled", "the coder gave no usable reply to 1 of 9")
	var got []string
	for _, turn := range l.labelled("run", "coder-coded")[0].Turns {
		got = append(got, fmt.Sprint(turn.Question.Kind, "/", turn.Question.Guess, "/", turn.Reply.Read(), "/", turn.Labels))
	}
	// The oracle's labels are kept, except those that came from taking the colour for the fruit.
	if want := []string{"feature//no/nnn", "feature//no/", "hs//no/nnn", "hs//yes/nnn", "//yes/nyn", "guess/house/yes/nnn"}; !slices.Equal(got, want) {
		t.Errorf("the codes are %q, want %q", got, want)
	}
	if plain, coded := l.analyze("run"), l.analyze("run --labels coder-coded"); plain.Outcomes["solved"] != 0 || coded.Outcomes["solved"] != 1 {
		t.Errorf("the outcomes are %v by the rules and %v by the codes", plain.Outcomes, coded.Outcomes)
	}
	l.holds(l.read("run/labels/coder-coded.json"), `"coder-model": "coder"`, `"oracle-model": "o"`, `"coder-structured-output": "true"`)
	l.holds(l.ok("analyze run --labels coder-coded"), "model-labelled")
	l.ok("label run --code --model coder --attempts 1 --offline")

	l.write("ann.csv", "question,reply,verdict\nIs it orange?,Macché,no\nÈ la casa?,Certo!,?\n")
	l.ok("label read run ann.csv --name ann")
	l.holds(l.ok("label agree run coder-coded ann --format csv"), "\nverdicts,2,1,")

	l.ok("label run --code --model coder --oracle-model o --name both")
	if labels := l.labelled("run", "both")[0].Turns[1].Labels; labels != "nnn" {
		t.Errorf("the oracle's labels for the colour are %q", labels)
	}
	// "È la casa?" is a guess only for the coder, and must not drop out of the types for that.
	l.holds(l.ok("label agree run o both --show confusion --format csv"), "model_labelled_sets", `types,o,both,CS,HS,3,"o, both"`)
	l.holds(l.ok("label agree run o both"), "which follow from a model's codes")
	l.holds(l.ok("label agree run o both --show confusion"), "These sets are model-labelled: o and both.")
	l.ok("import t.csv --unclear Macché,Certo! -o twin")
	l.ok("label twin --oracle-model o")
	l.ok("label twin --code --model coder --oracle-model o --name both")
	const underBoth = "compare run twin --measures first_eig --labels o,both"
	l.holds(l.ok(underBoth), "Under both: The verdicts")
	l.holds(l.ok(underBoth+" --format csv"), "codes_model_labelled\n", ",false\n", ",true\n")
	l.says(2, "label run --code", "--code needs a model")
}

// writeRun records games as a program would that has no oracle.
func (l *lab) writeRun(dir string, records ...*games.Record) {
	l.Helper()
	w := orPanic(games.WriteRun(l.path(dir), games.Manifest{}))
	defer w.Close()
	for _, r := range records {
		if err := w.Append(r); err != nil {
			l.Fatal(err)
		}
	}
}

func openGame(id, target, theme string, exchanges ...string) *games.Record {
	r := &games.Record{Game: id, Repeat: 1, NoList: true, Target: target, Theme: theme, Stop: games.OutOfTurns}
	for pair := range slices.Chunk(exchanges, 2) {
		r.Turns = append(r.Turns, games.Turn{Question: games.Question{Text: pair[0]}, Reply: games.Reply{Text: pair[1]}})
	}
	return r
}

func TestAModelCodesWithoutAList(t *testing.T) {
	l := newLab(t, fakeCoder)
	l.writeRun("run", openGame("1", "sofa", "", "È un drago?", "Macché", "È un divano?", "Certo!"))
	l.ok("label run --code --model coder")
	if turns := l.labelled("run", "")[0].Turns; turns[0].Question.Guess != "dragon" || l.analyze("run").Outcomes["solved"] != 1 {
		t.Errorf("%+v, %v", turns, l.analyze("run").Outcomes)
	}
}

func TestAReferenceSetIsAddedByTheme(t *testing.T) {
	l := newLab(t, fakeWorld)
	const question = "Does its name have the letter o?"
	l.writeRun("run", openGame("1", "Owl", "birds", question, "Yes"), openGame("2", "dodo", "a bird", question, "Yes"), openGame("3", "fig", "food", question, "No"))
	l.says(0, "label run --oracle-model o --name none", "add one with --reference")
	for file, content := range map[string]string{
		"plain.csv": "item,theme\nowl,bird\nhen,bird\nfig,fruit\n",
		"saved.csv": "My items\n\nCategory;Name\r\nBirds;owl\r\n\r\nBirds;hen\r\nBirds;Hen\r\nFruit;fig\r\n",
		"games.csv": "target,theme\nowl,bird\nhen,bird\nfig,fruit\n",
		"norms.csv": "concept,feature\nowl,is a bird\nhen,is a bird\nfig,is sweet\n",
		"lines.txt": "owl\nhen\n\nfig\n",
		"bare.csv":  "owl\nhen\nfig\n",
	} {
		l.write(file, content)
		l.says(0, "label run --oracle-model o --reference "+file+" --name "+file, `lacks 1 target, so each is added to the reference set of its own games: "dodo"`)
		want := []string{"hen owl", "dodo hen owl", "fig hen owl"}
		if !strings.Contains(strings.ToLower(content), "bird") {
			want = []string{"fig hen owl", "dodo fig hen owl", "fig hen owl"}
		}
		for i, r := range l.labelled("run", file) {
			if got := strings.Join(slices.Sorted(slices.Values(r.Candidates)), " "); got != want[i] || r.Turns[0].Labels[slices.Index(r.Candidates, "owl")] != 'y' {
				t.Errorf("%s: game %s has %q with the labels %q, want %q", file, r.Game, got, r.Turns[0].Labels, want[i])
			}
		}
	}
	l.write("plain.csv", "item,theme\nowl,bird\nemu,bird\nfig,fruit\n")
	l.says(2, "label run --oracle-model o --reference plain.csv --name plain.csv", `the input "reference" is not the same`)
	l.says(2, "label run --oracle-model o --reference missing.txt", "a reference set is")
	l.ok("label run --model m --reference lines.txt")
	if strings.Contains(l.read("run/labels/m.json"), "guesser") {
		t.Error("the set names a guesser, which has no list to choose from")
	}
	l.says(2, "label run --guesser-model g", "no list for a guesser")
	l.ok("play games.json -o shown")
	l.says(2, "label shown --oracle-model o --reference builtin", "need no reference set")
}

// hasTrait is a fact about a made-up item. A third of the items have each trait.
func hasTrait(item, question string) bool {
	hash := fnv.New64a()
	fmt.Fprint(hash, item, question)
	return rand.New(rand.NewPCG(hash.Sum64(), 1)).IntN(3) == 0
}

func TestOnlyTheItemsThatAreLeftAreLabelled(t *testing.T) {
	const items, turns, played = 1000, 20, 3
	l := newLab(t, func(r llmtest.Request) llmtest.Response {
		asked, labels := oracleAsks.FindStringSubmatch(r.Text()), map[string]bool{}
		for item := range strings.SplitSeq(asked[1], ", ") {
			labels[item] = hasTrait(item, asked[2])
		}
		return llmtest.Say(string(orPanic(json.Marshal(labels))))
	})
	var names []string
	for i := range items {
		names = append(names, fmt.Sprintf("thing %04d", i))
	}
	l.write("things.txt", strings.Join(names, "\n"))
	var records []*games.Record
	for g := range played {
		var exchanges []string
		for turn := range turns {
			question := fmt.Sprintf("Does it have trait %d?", g*turns+turn)
			exchanges = append(exchanges, question, map[bool]string{true: "Yes", false: "No"}[hasTrait(names[g], question)])
		}
		records = append(records, openGame(strconv.Itoa(g), names[g], "", exchanges...))
	}
	// The second hypothesis isn't in the reference set, and fails the first answer.
	stranger := "Thing x"
	for hasTrait(stranger, records[0].Turns[0].Question.Text) == hasTrait(names[0], records[0].Turns[0].Question.Text) {
		stranger += "x"
	}
	records[0].Turns[1].Question.Kept = []string{names[0], stranger, strings.ToLower(stranger)}
	l.writeRun("run", records...)

	const label = "label run --oracle-model o --reference things.txt"
	forecast := orPanic(strconv.Atoi(regexp.MustCompile(`oracle,o,(\d+)`).FindStringSubmatch(l.ok(label + " --dry-run --format csv"))[1]))
	if _, err := os.Stat(l.path("run/labels")); err == nil {
		t.Error("the dry run wrote labels")
	}
	l.ok(label)
	asked := 0
	for _, r := range l.server.Requests() {
		batch := strings.Count(oracleAsks.FindStringSubmatch(r.Text())[1], ",") + 1
		if asked += batch; batch > 50 {
			t.Fatalf("a batch of %d", batch)
		}
	}
	if calls := l.server.Count(); asked*4 >= items*turns*played || calls*4 >= items/50*turns*played || calls > forecast || calls < forecast*2/3 {
		t.Errorf("%d labels in %d calls, with a forecast of %d", asked, calls, forecast)
	}
	for _, r := range l.labelled("run", "o") {
		left := slices.Clone(names)
		for _, turn := range r.Turns {
			for i, name := range names {
				want := games.NotLabelled
				if slices.Contains(left, name) {
					want = games.Labels(map[bool]string{true: "y", false: "n"}[hasTrait(name, turn.Question.Text)]).At(0)
				}
				if turn.Labels.At(i) != want {
					t.Fatalf("game %s, %s: %s is %c, want %c", r.Game, turn.Question.Text, name, turn.Labels.At(i), want)
				}
			}
			left = slices.DeleteFunc(left, func(name string) bool {
				return hasTrait(name, turn.Question.Text) != hasTrait(r.Target, turn.Question.Text)
			})
		}
	}
	if fits := l.labelled("run", "o")[0].Turns[1].Fits; fits != "ynn" {
		t.Errorf("the hypotheses fit as %q", fits)
	}
}
