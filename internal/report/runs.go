package report

import (
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/journal"
	"twentyq/internal/runfile"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// Distinguish renames runs that have the same name to the paths of their folders.
func Distinguish(runs []*games.Run) {
	// A folder's path may be another run's name, so repeat until all names differ.
	for range runs {
		count := map[string]int{}
		for _, run := range runs {
			count[run.Manifest.Name]++
		}
		if len(count) == len(runs) {
			return
		}
		for _, run := range runs {
			if count[run.Manifest.Name] > 1 {
				run.Manifest.Name = filepath.ToSlash(filepath.Clean(run.Dir))
			}
		}
	}
}

// RunsOf lists the runs behind the summaries, each once.
func RunsOf(summaries []metrics.Summary) (runs []*games.Run) {
	for i := range summaries {
		for _, part := range summaries[i].Parts() {
			if !slices.Contains(runs, part.Run) {
				runs = append(runs, part.Run)
			}
		}
	}
	return runs
}

// Pointers returns the summaries in the form that some functions of metrics take.
func Pointers(summaries []metrics.Summary) []*metrics.Summary {
	all := make([]*metrics.Summary, len(summaries))
	for i := range summaries {
		all[i] = &summaries[i]
	}
	return all
}

// participantPrefix goes before a run's participants in a tidy table. In a table
// of several runs, a pseudonym starts with the run's name, as in a file of
// exclusions. Otherwise a mixed model would treat every run's p001 as one person.
func participantPrefix(run *games.Run, severalRuns bool) string {
	switch settings := settingsOf(run); {
	case severalRuns && settings.FromPseudonyms:
		return settings.From + "/"
	case severalRuns && settings.HasPseudonyms():
		return run.Manifest.Name + "/"
	}
	return ""
}

func participantCell(prefix, participant string) table.Cell {
	return known(participant != "", table.Text(prefix+participant))
}

func settingsOf(run *games.Run) runfile.Settings { return runfile.ReadSettings(run.Manifest.Settings) }

func questionerModel(run *games.Run) string { return settingsOf(run).QuestionerModel.Name }

// Models lists the names under which a run records its models.
func Models(run *games.Run) []string {
	var names []string
	settings := settingsOf(run)
	for _, role := range journal.Roles() {
		if name := settings.Model(role).Name; name != "" {
			names = text.AppendNew(names, name)
		}
	}
	return names
}

// LastOfPath returns the last part of a Unix or Windows path. It keeps a computer's
// folders out of files that are shared.
func LastOfPath(path string) string {
	path = strings.TrimRight(path, `/\`)
	return path[strings.LastIndexAny(path, `/\`)+1:]
}

// ModelName returns a model's name without local folders. Local servers name a model by
// its file, but the slash in "meta-llama/Llama-3" is part of the name.
func ModelName(name string) string {
	if strings.IndexAny(name, "/.~") == 0 || strings.Contains(name, `\`) || strings.Index(name, ":/") == 1 {
		return LastOfPath(name)
	}
	return name
}
