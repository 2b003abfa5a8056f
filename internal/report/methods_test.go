package report

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/testkit/runtest"
	"twentyq/metrics"
	"twentyq/norms"
)

// guessing is a game on three animals in which the given ones are guessed in turn.
func guessing(id, participant string, stop games.Stop, guesses ...string) *games.Record {
	r := &games.Record{Game: id, Repeat: 1, Participant: participant, Candidates: []string{"cat", "dog", id}, Target: "dog", Stop: stop}
	for _, guess := range guesses {
		turn := games.Turn{Question: games.Question{Kind: games.KindGuess, Guess: guess}, Reply: games.Reply{Verdict: games.No}, Labels: "ynn"}
		if guess == "dog" {
			turn.Reply.Verdict, turn.Labels = games.Yes, "nyn"
		}
		r.Turns = append(r.Turns, turn)
	}
	return r
}

func methodsOf(t *testing.T, o metrics.Options, dirs ...string) string {
	t.Helper()
	var summaries []metrics.Summary
	for _, dir := range dirs {
		run, err := games.OpenRun(dir)
		if err != nil {
			t.Fatal(err)
		}
		groups, err := metrics.Summarize(t.Context(), run, o)
		if err != nil {
			t.Fatal(err)
		}
		summaries = append(summaries, groups...)
	}
	sides := slices.DeleteFunc(slices.Clone(summaries), func(s metrics.Summary) bool { return o.Group != "" && s.Group == "" })
	c, _ := metrics.Compare(sides, "questions", "hs") // nil for a single run
	paragraphs, err := Methods(summaries, c)
	if err != nil {
		t.Fatal(err)
	}
	t.Log("\n" + strings.Join(paragraphs, "\n\n"))
	return strings.Join(paragraphs, " ")
}

func says(t *testing.T, methods string, times int, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if got := strings.Count(methods, phrase); got != times {
			t.Errorf("%q stands %d times, want %d", phrase, got, times)
		}
	}
}

func modelRun(t *testing.T, questioner, prompts string, last *games.Record) string {
	t.Helper()
	m := games.Manifest{
		Name: questioner, Seed: 7, Prompts: map[string]string{"answerer": "…"},
		Norms: &norms.Source{Name: "/home/lab/animals.csv", ModelLabelled: true},
		Settings: map[string]string{
			"questioner": questioner, "answerer": "model", "oracle": "model", "guesser": "none", "prompts": prompts,
			"questioner-model": "lab/big", "questioner-top-p": "0.9", "max-turns": "20", "repeats": "3", "attempts": "3",
			"answerer-model": "small", "answerer-temperature": "0.1", "oracle-model": "small", "oracle-temperature": "0.1",
		},
	}
	dir := runtest.Write(t, m, guessing("owl", "", games.Guessed, "cat", "dog"), last)
	call := `{"hash":"` + strings.Repeat("a", 32) + `","kind":"chat","key":{"role":"questioner"},"model":"lab/big","version":"/home/lab/big-q4.gguf"}` + "\n"
	if err := os.WriteFile(filepath.Join(dir, "calls.jsonl"), []byte(call), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestMethodsOfModelsSaySharedThingsOnce(t *testing.T) {
	methods := methodsOf(t, metrics.Options{},
		modelRun(t, "implicit", "", guessing("hen", "", games.Failed)),
		modelRun(t, "stepwise", "", guessing("hen", "", games.Guessed, "dog")))
	says(t, methods, 1,
		"All conditions used the same 2 sets of 3 candidates.", "the norms in animals.csv, which are model-labelled",
		"Each game was played 3 times.", "A game was limited to 20 questions.", "The random seed was 7.",
		"The questioner was the language model lab/big (reported by the server as big-q4.gguf), with the server's default temperature and top-p 0.9.",
		"The answerer and the oracle were the language model small, with temperature 0.1.",
		"not the wording of Bertolazzi et al. (2023)",
		"In “implicit”, of 2 games, 1 was solved and 1 failed", "In “stepwise”, all 2 games were solved.",
		"Wilcoxon", "over all 2 rank tests")
	says(t, methods, 0, "/home", "guesser", "Mann-Whitney", "supplied by the user")
}

func TestMethodsSayWhichItemsTheOracleLabelled(t *testing.T) {
	for list, want := range map[string]string{
		"shown": "for each candidate in a request of its own", "hidden": "that were still left, each in a request of its own",
	} {
		m := games.Manifest{Settings: map[string]string{"oracle": "model", "oracle-model": "small", "oracle-per-candidate": "true", "list": list}}
		says(t, methodsOf(t, metrics.Options{}, runtest.Write(t, m, guessing("owl", "", games.Guessed, "cat"))), 1, want)
	}
}

func TestMethodsNameCustomPrompts(t *testing.T) {
	methods := methodsOf(t, metrics.Options{}, modelRun(t, "implicit", "custom", guessing("hen", "", games.Failed)))
	says(t, methods, 1, "supplied by the user")
	says(t, methods, 0, "wording", "tested", "implicit")
}

func TestMethodsDescribeTheLabelsInUse(t *testing.T) {
	dir := modelRun(t, "implicit", "", guessing("hen", "", games.Failed))
	run, err := games.OpenRun(dir)
	if err != nil {
		t.Fatal(err)
	}
	w, err := run.WriteLabels("second", games.Manifest{Settings: map[string]string{"oracle-model": "judge", "prompts": "custom"}})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(w.Append(guessing("owl", "", games.Guessed, "cat", "dog")), w.Close()); err != nil {
		t.Fatal(err)
	}
	methods := methodsOf(t, metrics.Options{}, dir)
	says(t, methods, 1, "The oracle was the language model judge", "The answerer was the language model small", "those for labelling were supplied by the user")
}

func TestMethodsDoNotPassACountOffAsATotal(t *testing.T) {
	var dirs []string
	for _, name := range []string{"young", "old"} {
		m := games.Manifest{Name: name, Settings: map[string]string{"questioner": "human"}, Limits: map[string]string{"excluded-rows": "noise: 1"}}
		dirs = append(dirs, runtest.Write(t, m, guessing(name, name+"1", games.Guessed, "dog"), guessing(name, name+"2", games.Guessed, "dog")))
	}
	methods := methodsOf(t, metrics.Options{}, dirs...)
	says(t, methods, 1, "In each condition, there was 1 set of 3 candidates.", "In each condition, the questions were asked by 2 participants.", "(noise: 1)")
	says(t, methods, 0, "used the same", "No recorded game was excluded")
}

func TestMethodsOfAnImportClaimOnlyWhatItRecords(t *testing.T) {
	dir := runtest.Write(t, games.Manifest{Name: "children", Settings: map[string]string{"source": "table", "questioner": "human"}, Planned: 4},
		guessing("owl", "p1", games.Guessed, "dog"), guessing("owl", "p2", games.GaveUp, "cat"), guessing("owl", "p3", games.Guessed, "dog"))
	methods := methodsOf(t, metrics.Options{Exclude: map[string]string{"p3": "inattention", "p9": "absent"}}, dir)
	says(t, methods, 1, "imported", "3 participants", "Only 3 of the 4 planned games", "We excluded 1 participant (inattention: 1).",
		"Of 2 games, 1 was solved and 1 was given up.", "The unit of analysis was the participant.")
	says(t, methods, 0, "seed", "prompt", "norms", "limit", "p3", "absent", "No recorded game was excluded")
}

func TestMethodsSayWherePeoplePlayed(t *testing.T) {
	var dirs []string
	for _, where := range []string{"browser", "terminal"} {
		m := games.Manifest{Name: where, Settings: map[string]string{"questioner": "human", "interface": where}}
		dirs = append(dirs, runtest.Write(t, m, guessing("owl", "p001", games.Guessed, "dog")))
	}
	says(t, methodsOf(t, metrics.Options{}, dirs...), 1,
		"In “browser”, participants played in a web browser", "In “terminal”, participants played in a terminal", "shuffled")
}

func TestMethodsSayWhichGamesHadNoGroup(t *testing.T) {
	const leftOut = "Games without a value for age were left out of the tests."
	for last, times := range map[string]int{"6y": 0, "": 1} {
		var records []*games.Record
		for i, age := range []string{"4y", "4y", "6y", "6y", last} {
			r := guessing("owl", fmt.Sprint("p", i), games.Guessed, []string{"cat", "cat", "dog"}[i%3:]...)
			r.Columns = map[string]string{"age": age}
			records = append(records, r)
		}
		says(t, methodsOf(t, metrics.Options{Group: "age"}, runtest.Write(t, games.Manifest{Name: "children"}, records...)), times, leftOut)
	}
}

func TestMethodsDoNotCallAnUnevenTreeHalving(t *testing.T) {
	for _, items := range [][]string{{"cat"}, {"cat", "hen"}} {
		tree := []games.Node{{Feature: "a", Items: items}, {Feature: "b", Items: []string{"dog", "owl", "elk", "fox"}[:6-2*len(items)]}}
		dir := t.TempDir()
		w, err := games.WriteRun(dir, games.Manifest{Settings: map[string]string{"questioner": "optimal"}})
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(w.StoreGames([]games.Game{{Tree: tree}}, nil), w.Append(guessing("owl", "", games.Guessed, "dog")), w.Close()); err != nil {
			t.Fatal(err)
		}
		says(t, methodsOf(t, metrics.Options{}, dir), len(items)-1, "halved the remaining candidates with each question")
	}
}
