package roles

import "testing"

// A server's cache holds what two requests have in common at their start. So what
// follows the first difference must be little more than the text that differs.
func TestPromptsEndWithWhatChanges(t *testing.T) {
	set, err := LoadPrompts("")
	if err != nil {
		t.Fatal(err)
	}
	type fields struct {
		Question, Candidate, Target, Theme string
		Candidates, Asked, Aliases         []string
		Dialogue                           []exchangeFields
		Proposals                          int
	}
	asked := []exchangeFields{{"Does it bark?", "No."}, {"Does it fly?", "Yes."}}
	for name, pair := range map[string][2]fields{
		"oracle":            {{Candidates: farm, Question: "Does it bark?"}, {Candidates: farm, Question: "Can it fly?"}},
		"labeller":          {{Candidates: farm, Question: "Does it bark?"}, {Candidates: farm, Question: "Can it fly?"}},
		"oracle-single":     {{Question: "Does it bark?", Candidate: "cat"}, {Question: "Does it bark?", Candidate: "dog"}},
		"guesser":           {{Candidates: farm, Dialogue: asked[:1]}, {Candidates: farm, Dialogue: asked}},
		"questioner-guided": {{Candidates: farm}, {Candidates: farm[1:]}},
		YesNoPrompt:         {{Target: "cat"}, {Target: "dog"}},
		noListAnswerer:      {{Target: "cat"}, {Target: "dog"}},
	} {
		var sent [2]string
		for i := range pair {
			if sent[i], err = set.Render(name, pair[i]); err != nil {
				t.Fatal(err)
			}
		}
		shared := 0
		for shared < min(len(sent[0]), len(sent[1])) && sent[0][shared] == sent[1][shared] {
			shared++
		}
		if rest := sent[1][shared:]; rest == "" || len(rest) > 60 {
			t.Errorf("%s: after what the two requests share comes %q", name, rest)
		}
	}
}
