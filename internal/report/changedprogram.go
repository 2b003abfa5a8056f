package report

import (
	"fmt"
	"path/filepath"

	"twentyq/games"
	"twentyq/internal/journal"
	"twentyq/internal/runfile"
	"twentyq/metrics"
)

// warnOfChangedPrograms warns of each run that has replies from more than one version of a user's program.
func warnOfChangedPrograms(summaries []metrics.Summary, runs []*games.Run) {
	for _, run := range runs {
		if s := settingsOf(run); s.QuestionerCommand+s.AnswererCommand == "" {
			continue
		}
		versions, _ := journal.ProgramVersions(filepath.Join(run.Dir, runfile.Journal)) // up to a damaged line, if there is one
		for _, role := range journal.Roles() {
			if n := len(versions[role]); n > 1 {
				warning := fmt.Sprintf("%s mixes replies from %d versions of the %s's program; unless they all play alike, play it again in a new folder", run.Manifest.Name, n, role)
				addWarning(summaries, run, warning)
				addCaveat(summaries, run, metrics.Caveat{Text: warning})
			}
		}
	}
}
