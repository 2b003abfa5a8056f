package page

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/report"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// Shareable renames, in place, the summaries whose names would give away a
// folder or a recruitment id. Call it before they are compared or described.
func Shareable(summaries []metrics.Summary) {
	runs := report.RunsOf(summaries)
	names := shortNames(runs)
	for i := range summaries {
		s := &summaries[i]
		var pairs []string
		s.Levels = slices.Clone(s.Levels)
		for k, level := range s.Levels {
			if s.Levels[k].Name = levelName(s, level); s.Levels[k] != level {
				pairs = append(pairs, level.Name, s.Levels[k].Name)
			}
		}
		// A run's name may begin with that of another, so the longest is tried first.
		own := report.RunsOf(s.Parts())
		slices.SortFunc(own, func(a, b *games.Run) int { return len(b.Manifest.Name) - len(a.Manifest.Name) })
		for _, run := range own {
			if names[run] != run.Manifest.Name {
				pairs = append(pairs, run.Manifest.Name, names[run])
			}
		}
		rename := strings.NewReplacer(pairs...)
		s.Name, s.Warnings = rename.Replace(s.Name), slices.Clone(s.Warnings)
		for k, warning := range s.Warnings {
			s.Warnings[k] = rename.Replace(withoutFolders(warning, own))
		}
		s.Caveats = slices.Clone(s.Caveats)
		for k, c := range s.Caveats {
			s.Caveats[k].Text = rename.Replace(withoutFolders(c.Text, own))
		}
	}
	for _, run := range runs {
		run.Manifest.Name = names[run]
	}
}

// withShownGroups returns copies whose groups are named as Shareable named the summaries.
// The summaries keep their real groups, by which their games are found.
func withShownGroups(summaries []metrics.Summary) []metrics.Summary {
	shown := slices.Clone(summaries)
	for i := range shown {
		if s := &shown[i]; !strings.HasSuffix(s.Name, s.Group) {
			s.Group = strings.TrimPrefix(s.Name, s.Run.Manifest.Name+": ")
		}
	}
	return shown
}

// shortNames cuts the names that are paths down to as many of their last parts
// as tell them from the others.
func shortNames(runs []*games.Run) map[*games.Run]string {
	tail := func(name string, n int) string {
		parts := strings.Split(name, "/")
		return strings.Join(parts[max(0, len(parts)-n):], "/")
	}
	names := map[*games.Run]string{}
	for _, run := range runs {
		name := run.Manifest.Name
		names[run] = name
		if name != filepath.ToSlash(filepath.Clean(run.Dir)) {
			continue
		}
		for n := 1; n <= strings.Count(name, "/"); n++ {
			if !slices.ContainsFunc(runs, func(other *games.Run) bool { return other != run && tail(other.Manifest.Name, n) == tail(name, n) }) {
				names[run] = tail(name, n)
				break
			}
		}
	}
	return names
}

// serve keeps recruitment ids out of its runs, but an imported table may have them as
// participant ids or in another column.
var (
	emailAddress = lazyregexp.New(`^\S+@\S+\.\pL{2,}$`)
	// recruitmentID matches Prolific's ids and Mechanical Turk's, but also any
	// long word in capitals that starts with A.
	recruitmentID = lazyregexp.New(`^([0-9a-fA-F]{24}|A[0-9A-Z]{11,20})$`)
	// scatteredDigits tells most random ids from a name such as AGE18TO25YEARS.
	scatteredDigits = lazyregexp.New(`(\d+\D+){2}\d`)
	columnOfIDs     = lazyregexp.New(`(?i)^p?id$|(participant|subject|worker|turk|turker|prolific|amt|assignment)[\W_]*(p?id|code)?$`)
)

// participantName is a participant's id, unless it may be a recruitment id.
func participantName(run *games.Run, id string) string {
	if emailAddress.MatchString(id) || recruitmentID.MatchString(id) {
		return alias(run, id)
	}
	return id
}

// levelName is a summary's level, or its value in a column that it was grouped by. That is usually a
// name that the lab chose, so it is not hidden just because it looks like an id. The
// column's name must also suggest ids, or the value must look random and belong to only
// one person.
func levelName(s *metrics.Summary, level games.Level) string {
	shared := s.Unit == "participant" && s.Units > 1
	if emailAddress.MatchString(level.Name) || columnOfIDs.MatchString(level.Factor) || !shared && scatteredDigits.MatchString(level.Name) {
		return participantName(s.Run, level.Name)
	}
	return level.Name
}

// alias replaces a recruitment id. The hash includes the run's checksums, which the report
// doesn't show, so a reader who knows an id can't work out its alias.
func alias(run *games.Run, id string) string {
	sum := sha256.Sum256([]byte(strings.Join(slices.Sorted(maps.Values(run.Manifest.Inputs)), "") + id))
	return fmt.Sprintf("anon-%x", sum[:5])
}

// withoutFolders takes a run's folder out of the command that ends a warning. The warning
// may have become a sentence, or go on to name other conditions.
func withoutFolders(warning string, runs []*games.Run) string {
	warning += "\n"
	for _, run := range runs {
		for _, end := range []string{"\n", ".\n", ";", " ("} {
			warning = strings.ReplaceAll(warning, "twentyq label "+text.ShellWord(run.Dir)+end, "twentyq label RUN"+end)
		}
	}
	return strings.TrimSuffix(warning, "\n")
}

// A cleaner takes the machine's paths out of notes and warnings.
type cleaner struct {
	runs  []*games.Run
	files *strings.Replacer
}

func withoutPaths(summaries []metrics.Summary) cleaner {
	c := cleaner{runs: report.RunsOf(summaries)}
	short := map[string]string{}
	for _, name := range report.NormsNames(summaries) {
		short[name] = report.LastOfPath(name)
	}
	for _, run := range c.runs {
		for _, model := range report.Models(run) {
			short[model] = report.ModelName(model)
		}
	}
	// In reverse order, a path comes before any shorter path that it starts with.
	var pairs []string
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(short))) {
		pairs = append(pairs, path, short[path])
	}
	c.files = strings.NewReplacer(pairs...)
	return c
}

func (c cleaner) all(notes []string) []string {
	cleaned := make([]string, len(notes))
	for i, note := range notes {
		cleaned[i] = c.one(note)
	}
	return cleaned
}

func (c cleaner) one(note string) string {
	return text.Printable(c.files.Replace(withoutFolders(note, c.runs)))
}
