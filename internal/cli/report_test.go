package cli

import "testing"

func TestAStudyOfModelsWritesItsMethods(t *testing.T) {
	l := newLab(t, fakeWorld)
	l.write("study.yaml", "games: [{file: games.json}]\ndefaults: {model: m}\nconditions: [{questioner: implicit}, {questioner: stepwise}]\nfigures: {format: [svg]}\n")
	l.ok("run study.yaml -o out")
	for _, content := range []string{l.read("out/methods.md"), l.read("out/report.html")} {
		l.holds(content, "the language model m, with", "temperature 0.1", "not the wording of Bertolazzi et al. (2023)")
	}
}
