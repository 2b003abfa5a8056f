package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/journal"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// AddWarnings adds the warnings and caveats that come from the runs' journals and settings, which
// package metrics doesn't read. Call it once, before the summaries are tested or shown.
func AddWarnings(summaries []metrics.Summary) {
	runs := RunsOf(summaries)
	warnOfSameModels(summaries, runs)
	warnOfSameLevels(summaries, runs)
	warnOfChangedPrograms(summaries, runs)
	warnOfPooledCells(summaries)
}

// Warnings returns the warnings of the summaries. Many of one kind are given as one.
func Warnings(summaries []metrics.Summary) []string {
	return remarksOn(summaries, func(s *metrics.Summary) []string { return s.Warnings })
}

// addWarning adds a warning to the summaries that have games of the run.
func addWarning(summaries []metrics.Summary, run *games.Run, warning string) {
	for i := range summaries {
		if s := &summaries[i]; hasRun(s, run) {
			s.Warnings = text.AppendNew(slices.Clip(s.Warnings), warning)
		}
	}
}

// addCaveat does the same with a caveat.
func addCaveat(summaries []metrics.Summary, run *games.Run, c metrics.Caveat) {
	for i := range summaries {
		if s := &summaries[i]; hasRun(s, run) {
			s.Caveats = append(slices.Clip(s.Caveats), c)
		}
	}
}

func hasRun(s *metrics.Summary, run *games.Run) bool {
	return slices.ContainsFunc(s.Parts(), func(part metrics.Summary) bool { return part.Run == run })
}

// warnOfPooledCells warns where means are over the levels of factors that were dealt to the participants.
func warnOfPooledCells(summaries []metrics.Summary) {
	for i := range summaries {
		s := &summaries[i]
		for _, part := range s.Parts() {
			settings := settingsOf(part.Run)
			if s.Level("participant") != "" {
				settings.Between = nil
			}
			pooled := slices.DeleteFunc(slices.Concat(settings.Between, settings.Within), func(factor string) bool { return s.Level(factor) != "" })
			if len(pooled) > 0 {
				s.Warnings = text.AppendNew(slices.Clip(s.Warnings), fmt.Sprintf("%s: the means pool the levels of %s, which were dealt to the participants; %s keeps them apart",
					part.Run.Manifest.Name, series(quoted(pooled)), fault.Setting("group")))
			}
		}
	}
}

// warnOfSameLevels warns where two levels of a factor of models are one model with the same
// settings, as when a study file repeats an entry of models by mistake.
func warnOfSameLevels(summaries []metrics.Summary, runs []*games.Run) {
	for i, a := range runs {
		for _, b := range runs[i+1:] {
			if warning := sameLevels(a, b); warning != "" {
				addWarning(summaries, a, warning)
				addCaveat(summaries, a, metrics.Caveat{Text: warning, Against: b.Dir})
			}
		}
	}
}

// sameLevels returns the warning for two runs that differ only in what a level calls their model, or "".
func sameLevels(a, b *games.Run) string {
	x, y := &a.Manifest, &b.Manifest
	own := slices.DeleteFunc(slices.Clone(x.Levels), func(l games.Level) bool { return slices.Contains(y.Levels, l) })
	if len(own) != 1 || !strings.HasSuffix(own[0].Factor, "model") ||
		!maps.Equal(x.Settings, y.Settings) || !maps.Equal(x.Inputs, y.Inputs) || !maps.Equal(x.Prompts, y.Prompts) {
		return ""
	}
	other := slices.IndexFunc(y.Levels, func(l games.Level) bool { return l.Factor == own[0].Factor })
	// A server may have had another model loaded under the same name. An unreadable journal has no namings.
	servedA, _ := readServed(a)
	servedB, _ := readServed(b)
	if other < 0 || len(servedA.namings()) == 0 || !slices.EqualFunc(servedA.namings(), servedB.namings(), journal.Naming.SameModelAs) {
		return ""
	}
	return fmt.Sprintf("the levels %s and %s of %s are one model with the same settings, so that model is compared with itself",
		own[0].Name, y.Levels[other].Name, own[0].Factor)
}
