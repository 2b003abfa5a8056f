package study

import (
	"strings"
	"testing"

	"twentyq/internal/fault"
)

const oneCondition = "conditions:\n  - questioner: optimal\n"

var badStudies = map[string]string{
	"":                           "is empty",
	oneCondition + "timeout: 30": "a time such as 90s",
	oneCondition + "models: {a: {price: free}}":               "INPUT/OUTPUT",
	oneCondition + "models: {a: {temprature: 1}}":             `did you mean "temperature"?`,
	`{"games": [{"candidates": []}]}`:                         "contains games, not a study",
	"just words":                                              "s.yaml:1: the study must have lines",
	"seed: 1":                                                 "has no conditions",
	oneCondition + "    repeat: 3":                            `s.yaml:3: unknown key "repeat"; did you mean "repeats"?`,
	oneCondition + "    all_targets: true":                    `did you mean "all-targets"?`,
	oneCondition + "sead: 2":                                  `s.yaml:3: unknown key "sead"; did you mean "seed"?`,
	oneCondition + "    repeats: 2.5":                         `s.yaml:3: repeats is "2.5", but must be a whole number`,
	oneCondition + "    answer-noise: '0.1'":                  "in quotes",
	oneCondition + "  - {questioner: forgetful, forget: 0,5}": "the comma before 5",
	oneCondition + "    repeats: 0":                           "s.yaml:3: repeats is 0",
	oneCondition + "    answer-noise: 0,1":                    "with a decimal point",
	oneCondition + "    answer-noise: .nan":                   "answer-noise is NaN",
	oneCondition + "    questioner: random":                   "s.yaml:3: questioner is also set on line 2",
	oneCondition + "    name: ../up":                          "s.yaml:3: name is \"../up\", which can't name a folder",
	oneCondition + "    games: other":                         `s.yaml:3: games is "other"`,
	oneCondition + "\tname: x":                                "s.yaml:3: the line is indented with a tab",
	oneCondition + "seed: -1":                                 "a whole number from 0 up",
	oneCondition + "---\nseed: 2":                             "keep one study to a file",
	oneCondition + "threshold: 2":                             "norms is missing",
	oneCondition + "max-calls: 0":                             "s.yaml:3: max-calls is 0",
	oneCondition + "max-cost: 0.0":                            "s.yaml:3: max-cost is 0.0",
	oneCondition + "timeout: -1s":                             "s.yaml:3: timeout is -1s",
	oneCondition + "  -\n":                                    "questioner is missing",

	oneCondition + "  - {questioner: random, name: Optimal}":    `s.yaml:3: name is "Optimal", which is taken`,
	oneCondition + "defaults:\n  max-turns: -1":                 "s.yaml:4: max-turns is -1",
	oneCondition + "games:\n  size: 8":                          "s.yaml:4: games must be a list",
	oneCondition + "games:\n  - file: a.csv\n    size: 8":       "s.yaml:4: file gives games that are built already",
	oneCondition + "comparisons:\n  - {a: optimal, b: optimum}": `s.yaml:4: b is "optimum"`,
	oneCondition + "analysis:\n  definitions: papers":           `s.yaml:4: definitions is "papers"; did you mean "paper"?`,
	oneCondition + "figures:\n  format: [eps]":                  "s.yaml:4:",
	"defaults: &a {<<: *a}":                                     "s.yaml",
}

func TestBadStudies(t *testing.T) {
	for content, want := range badStudies {
		if _, err := parse("s.yaml", content); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", content, err, want)
		}
	}
}

func TestDefaultsAndAnchors(t *testing.T) {
	s, err := parse("s.yaml", `
defaults: {repeats: 3, all-targets: true}
conditions:
  - &noisy {questioner: optimal, answer-noise: 0.1, repeats: 5, all-targets: false}
  - {<<: *noisy, questioner: random}
  - {questioner: baseline}
`)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []struct {
		name    string
		repeats int
		all     bool
		noise   float64
	}{{"optimal", 5, false, 0.1}, {"random", 5, false, 0.1}, {"baseline", 3, true, 0}} {
		if c := s.Conditions[i]; c.Name != want.name || *c.Repeats != want.repeats || c.AllTargets != want.all || c.AnswerNoise != want.noise {
			t.Errorf("condition %d is %+v, want %+v", i, c, want)
		}
	}
	if s.Seed != 1 {
		t.Errorf("the seed is %d", s.Seed)
	}
}

func FuzzStudyFile(f *testing.F) {
	addIfShort := func(content string) {
		if len(content) < 300 { // the files that test the limits would take all the time
			f.Add(content)
		}
	}
	for content := range badFactors {
		addIfShort(content)
	}
	for content := range badStudies {
		addIfShort(content)
	}
	several, err := Stepwise([]string{"a/llama3:8b", "b/llama3:8b", `odd "name": #1`})
	if err != nil {
		f.Fatal(err)
	}
	for _, content := range []string{Bots, several} {
		if _, err := Builtin(content); err != nil {
			f.Error(err)
		}
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if strings.Contains(content, "font") {
			t.Skip("would open the file that it names")
		}
		if _, err := parse("s.yaml", content); err != nil && !fault.IsInput(err) {
			t.Errorf("not reported as bad input: %v", err)
		}
	})
}
