package cli

import (
	"os"
	"strings"
	"testing"
)

// A script played the people of these fixtures, and filled in the sheet. They are never regenerated or edited.

// The sheet codes the first reply as a yes, and the second as one in words.
func TestFormat2KeepsCodedVerdicts(t *testing.T) {
	files := fixtures("format2")
	d := newDesk(t, files)
	// Uncoded, no reply rules out any of the four. Coded, two are left for the later questions.
	wantSummary(t, d, "chat", map[string]float64{"unclear_answers": 2, "mean_eig": (1 + 2*quarterBits) / 3})
	wantSummary(t, d, "chat --labels ann", map[string]float64{"unclear_answers": 0, "mean_eig": 1})
	if err := os.RemoveAll("chat/labels"); err != nil {
		t.Fatal(err)
	}
	// The ids must find the rows too.
	d.write("verdicts.csv", strings.ReplaceAll(files["verdicts.csv"], "Does it", "Can it"))
	d.ok("label read chat verdicts.csv --name ann")
	if got := d.read("chat/labels/ann.jsonl"); got != files["chat/labels/ann.jsonl"] {
		t.Errorf("the sheet gave %s", got)
	}
}

// Crossing out varies between participants. The first has finished, and the second has asked one question.
// The lab's own language file has only the keys of its time, so a version that adds a key needs a default for it.
func TestFormat2KeepsADealtRunInALabsOwnLanguage(t *testing.T) {
	l, files := newSite(t, fakeWorld), fixtures("format2")
	for name, content := range files {
		l.write(strings.Replace(name, "dealt/", "run/", 1), content)
	}
	l.write("ticino.yaml", files["dealt/pages/language.yaml"])
	l.write("run/games.jsonl", "") // the log has the games
	l.games = "dealt.yaml"
	l.serve("")
	l.postAs("b", "ask", `{"round":2,"turn":2,"guess":0}`)
	l.postAs("c", "consent", `{"id":"worker-c"}`)
	l.kill()
	added, kept := strings.CutPrefix(l.read("run/games.jsonl"), files["dealt/games.jsonl"])
	if !kept || l.ids()["worker-c"]["participant"] != "p003" {
		t.Errorf("recorded:\n%s%s", added, l.read("run/ids.jsonl"))
	}
	l.holds(added, `"labels":"nnyy"`, "È questa carta: mucca?", `"stop":"guessed","columns":{"cross-out":"optional","hand":"sinistra"}`)
	wantSummary(t, newDesk(t, files), "dealt --group cross-out,hand", map[string]float64{"games": 1, "mean_questions": 2, "mean_eig": 1})
}
