package report

import (
	"fmt"
	"path/filepath"
	"slices"

	"twentyq/internal/journal"
	"twentyq/internal/runfile"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// warnOfChangedPrograms adds a warning and a caveat to the summaries of each run
// that has replies from more than one version of a user's program.
func warnOfChangedPrograms(summaries []metrics.Summary) {
	read := map[string]bool{}
	for _, part := range singleRuns(summaries) {
		run := part.Run
		if s := runfile.ReadSettings(run.Manifest.Settings); read[run.Dir] || s.QuestionerCommand+s.AnswererCommand == "" {
			continue
		}
		read[run.Dir] = true
		versions, _ := journal.ProgramVersions(filepath.Join(run.Dir, runfile.Journal)) // up to a damaged line, if there is one
		for _, role := range journal.Roles() {
			if len(versions[role]) < 2 {
				continue
			}
			warning := fmt.Sprintf("%s mixes replies from %d versions of the %s's program; unless they all play alike, play it again in a new folder",
				run.Manifest.Name, len(versions[role]), role)
			for i := range summaries {
				if s := &summaries[i]; hasRun(s, run) {
					s.Warnings, s.Caveats = text.AppendNew(slices.Clip(s.Warnings), warning), append(slices.Clip(s.Caveats), metrics.Caveat{Text: warning})
				}
			}
		}
	}
}
