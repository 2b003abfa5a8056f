package games

import (
	"fmt"
	"strings"
	"testing"
)

func TestTargetListsAreReadAsPeopleTypeThem(t *testing.T) {
	const clean = "[sofa barn owl cat]"
	for content, want := range map[string]string{
		"# ours\nsofa\n# birds\nbarn owl\ncat\n":     clean,
		"Study 1\n\nTargets:\nsofa\nbarn owl\ncat\n": clean,
		"1. sofa\n2. barn owl\n3) cat\n":             clean,
		"- sofa\n- barn owl\n- cat\n":                clean,
		"\"sofa\"\n\"barn owl\"\n\"cat\"\n":          clean,
		"sofa,\nbarn owl,,\n,\ncat\n":                clean,
		"Item\nsofa\nbarn owl\ncat\n":                clean,
		"Words\nsofa\nbarn owl\ncat\n":               clean,
		"1. FC Köln\nsofa\n":                         "[1. FC Köln sofa]",
		"x\ny\nz\n":                                  "[x y z]",
		"target\nParis, Texas\n":                     "[Paris, Texas]",
		"My targets\n\nsofa\nowl\n":                  "may be a title",
		"Ours\n1. sofa\n2. owl\n":                    "may be a title",
		"\"x\"\n\"sofa\"\n\"owl\"\n":                 "may be a title",
		"sofa, owl, cat\n":                           "every line has a comma",
		"sofa,furniture\nowl,bird\n":                 "every line has a comma",
	} {
		file, err := ReadFile(saveFiles(t, "a.txt", content))
		if !strings.HasPrefix(want, "[") {
			inputError(t, err, want)
			continue
		}
		noError(t, err)
		var targets []string
		for _, g := range file.Games {
			targets = append(targets, g.Target)
		}
		if fmt.Sprint(targets) != want {
			t.Errorf("%q gave %q, want %s", content, targets, want)
		}
	}
}

func TestOneColumnMayBeATableOfGames(t *testing.T) {
	file, err := Read(saveFiles(t, "a.txt", "candidates\n\"cat,owl\"\n"), ReadOptions{TargetsOptional: true})
	noError(t, err)
	if got := fmt.Sprint(len(file.Games), file.Games[0].Candidates); got != "1 [cat owl]" {
		t.Errorf("got %s", got)
	}
	_, err = ReadFile(saveFiles(t, "a.csv", "sofa\nowl\n"))
	inputError(t, err, `put the header "target" above`)
}

func TestHypothesesInLinesOrBrackets(t *testing.T) {
	for _, cell := range []string{"cat, dog\nowl", "cat;dog\r\nowl", "cat+dog\nowl", "(cat, dog), (owl)", "{cat, dog}; {owl}", "[[cat, dog], [owl]]"} {
		file, err := ReadFile(saveFiles(t, "a.csv", "candidates,target,hypotheses\ncat;dog;owl,owl,\""+cell+"\"\n"))
		noError(t, err)
		if got := fmt.Sprint(file.Games[0].Hypotheses); got != "[[cat dog] [owl]]" {
			t.Errorf("%q gave %s", cell, got)
		}
	}
}

func TestAliasesInOneTextAreSplitAsInATable(t *testing.T) {
	for written, want := range map[string]string{`"couch; settee"`: `["couch" "settee"]`, `""`: "[]", `["a; b"]`: `["a; b"]`} {
		file, err := ReadFile(saveFiles(t, "a.json", `{"target": "sofa", "aliases": `+written+"}"))
		noError(t, err)
		if got := fmt.Sprintf("%q", file.Games[0].Aliases); got != want {
			t.Errorf("%s gave %s", written, got)
		}
	}
}
