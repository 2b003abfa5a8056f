package page

import (
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/report"
	"twentyq/internal/text"
	"twentyq/metrics"
	"twentyq/norms"
)

func TestOnlyIDsAreHiddenAmongGroups(t *testing.T) {
	for _, c := range []struct {
		column, value string
		people        int
		hidden        bool
	}{
		{"group", "ADULTCONTROLS", 1, false},
		{"group", "AGE18TO25YEARS", 1, false},
		{"participant_group", "ADULTCONTROLS2", 1, false},
		{"dose", "10mg@0.5", 1, false},
		{"study", "5f3c2b1a9d8e7f6a5b4c3d2e", 2, false},
		{"notes", "5f3c2b1a9d8e7f6a5b4c3d2e", 1, true},
		{"notes", "A2XQ9ZK3LM7PWB", 1, true},
		{"WorkerId", "AQXZKLMPWBRTV", 2, true},
		{"participant", "AQXZKLMPWBRTV", 1, true},
		{"contact", "someone@example.org", 2, true},
	} {
		s := &metrics.Summary{Run: new(games.Run), Unit: "participant", Units: c.people}
		if got := levelName(s, games.Level{Factor: c.column, Name: c.value}); c.hidden && !strings.HasPrefix(got, "anon-") || !c.hidden && got != c.value {
			t.Errorf("%+v is shown as %q", c, got)
		}
	}
}

func TestThePageLacksTheFolderOfOtherNorms(t *testing.T) {
	n, err := norms.New(animals, []norms.Feature{{Name: "has_wings"}})
	if err != nil {
		t.Fatal(err)
	}
	n.Source = norms.Source{Name: "/home/kim/ratings.csv", ModelLabelled: true}
	page := string(pageOf(t, metrics.Options{Regret: true, Norms: n}, pageCapacity, smallStudy(t)[0]))
	if strings.Contains(page, "/home/kim") || !strings.Contains(page, "The norms (ratings.csv) are model-labelled") {
		t.Error("the page must name the norms, without their folder")
	}
}

// A study doesn't call Shareable, so its warnings are joined while they still have their folders.
func TestJoinedWarningsLackTheRunsFolder(t *testing.T) {
	var summaries []metrics.Summary
	for _, name := range strings.Fields("a b c d e") {
		run := &games.Run{Dir: "/home/kim's study/" + name}
		run.Manifest.Name = name
		summaries = append(summaries, metrics.Summary{Name: name, Run: run, Warnings: []string{name + " has no labels: twentyq label " + text.ShellWord(run.Dir)}})
	}
	got := withoutPaths(summaries).all(report.Warnings(summaries))
	if len(got) != 1 || got[0] != "a has no labels: twentyq label RUN (and similarly for b, c and 2 more)" {
		t.Errorf("got %q", got)
	}
}
