package cli

import "testing"

// The first release let a study be written into a run's folder.
func TestARunStaysARunBesideAStudy(t *testing.T) {
	l := newLab(t, fakeWorld)
	l.ok("play games.json --questioner random -o out")
	want := l.ok("analyze out --format csv")
	l.write("study.yaml", "games: [{file: games.json}]\nconditions: [{questioner: optimal}]\n"+onlySVG)
	l.ok("run study.yaml -o out")
	got, stderr := l.exits(0, "analyze out --format csv")
	if l.holds(stderr, "has both a run and a study"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
