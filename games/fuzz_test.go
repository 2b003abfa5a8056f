package games

import (
	"slices"
	"strings"
	"testing"

	"twentyq/internal/fault"
	"twentyq/internal/store"
)

func FuzzGiven(f *testing.F) {
	f.Add("shape=square; legs=3")
	f.Add("size=1,5")
	f.Fuzz(func(t *testing.T, written string) {
		facts, err := ParseGiven(written)
		if err != nil && !fault.IsInput(err) || slices.ContainsFunc(facts, func(f Fact) bool { return f.Feature == "" || f.Value == "" }) {
			t.Errorf("got %q, %v", facts, err)
		}
	})
}

func FuzzTargetLines(f *testing.F) {
	f.Add("Ours\n\ntarget\n1. sofa\r\n2. owl,\n")
	f.Add("# ours\n\"a \"\"b\"\"\"\n")
	f.Fuzz(func(t *testing.T, content string) {
		drafts, err := readTargetLines("a.txt", []byte(content), ReadOptions{})
		if err != nil && !fault.IsInput(err) || slices.ContainsFunc(drafts, func(d draft) bool { return d.Target == "" || strings.Contains(d.Target, "\n") }) {
			t.Errorf("got %v, %v", drafts, err)
		}
	})
}

// A line gives a record that reads the same once it is written again, or is refused as bad input.
func FuzzRecord(f *testing.F) {
	f.Add(`{"game":"1","repeat":1,"candidates":["a","b","c"],"target":"c","no_list":true,"aliases":["d"],"decided_by":"alias","turns":[` +
		`{"q":{"question":"Red?","kept":["e"]},"a":{"reply":"No."},"labels":"-2n","votes":"-2 1/3","fits":"y"}],"stop":"guessed"}`)
	f.Add(`{"game":"1","repeat":1,"candidates":["a","b"],"target":"a","category":["a"],"hypotheses":[["a"],["a","b"]],"priors":[1,2],"turns":[` +
		`{"q":{"question":"Both?","kind":"guess","among":["a","b"]},"a":{"reply":"","verdict":"some"},"labels":"yy"}],"stop":"gave_up"}`)
	f.Add(`{"game":"1","repeat":1,"candidates":["a","b"],"target":"a","given":[{"feature":"f","value":"1"}],"ruled_out":["b"],"stop_known":true,"position":1,"turns":[` +
		`{"q":{"question":"Hair?"},"a":{"reply":"","verdict":"stated","value":"red"},"values":["red",""]}],"stop":"asked"}`)
	f.Fuzz(func(t *testing.T, line string) {
		r, err := decodeRecord("games.jsonl", store.Line{Bytes: []byte(line)})
		if fault.IsInput(err) {
			return
		}
		noError(t, err)
		written, err := store.MarshalLine(r)
		noError(t, err)
		r, err = decodeRecord("games.jsonl", store.Line{Bytes: written})
		noError(t, err)
		if again, _ := store.MarshalLine(r); string(again) != string(written) {
			t.Errorf("%s became %s", written, again)
		}
	})
}

// What is read from a record is written so that it reads the same again.
func FuzzLabelsAndVotes(f *testing.F) {
	f.Add("yn-40y?-")
	f.Add("5/5 1/4 -40 0/5")
	f.Fuzz(func(t *testing.T, stored string) {
		var labels, labelsAgain Labels
		if labels.UnmarshalText([]byte(stored)) == nil && labels.validate(len(labels), true) == nil && len(labels) <= maxCandidates {
			if written, _ := labels.MarshalText(); labelsAgain.UnmarshalText(written) != nil || labelsAgain != labels {
				t.Errorf("the labels were written as %q", written)
			}
		}
		var votes, votesAgain Votes
		if votes.UnmarshalText([]byte(stored)) == nil && len(votes) <= maxCandidates {
			if written, _ := votes.MarshalText(); votesAgain.UnmarshalText(written) != nil || !slices.Equal(votesAgain, votes) {
				t.Errorf("the votes were written as %q", written)
			}
		}
	})
}
