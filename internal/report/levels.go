package report

import (
	"slices"
	"sync"

	"twentyq/games"
	"twentyq/internal/effects"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// reserved has the columns of the tidy tables of plain runs, turns, games and questions. A
// factor avoids them all, so that it has the same name in each.
var reserved = sync.OnceValue(func() []string {
	s := &metrics.Summary{Run: new(games.Run), Options: metrics.Options{Group: "group"}}
	l := layout{withNorms: true}
	names := slices.Concat(l.runRecord(s, l.wholeRunMeasures()).columns, turnStep(s, 0, l.turnMeasures()).record(l, s, l.turnMeasures()).columns)
	for _, c := range slices.Concat(designColumns, l.gameColumns(), l.questionColumns()) {
		names = append(names, c.name)
	}
	return names
})

// levelColumns names the factors' columns. A name that is reserved, or among a table's
// other columns, gets the prefix level_.
func levelColumns(factors, others []string) []string {
	taken := slices.Concat(reserved(), others)
	names := make([]string, len(factors))
	for i, factor := range factors {
		name := factor
		for slices.Contains(taken, name) || name != factor && slices.Contains(factors, name) {
			name = "level_" + name
		}
		names[i], taken = name, append(taken, name)
	}
	return names
}

// factorsIn lists the factors in the order in which they first appear.
func factorsIn(all ...[]games.Level) []string {
	var factors []string
	for _, levels := range all {
		for _, level := range levels {
			factors = text.AppendNew(factors, level.Factor)
		}
	}
	return factors
}

// A tidyTable collects records that have the same columns, and their levels.
type tidyTable struct {
	table.Sheet
	levels [][]games.Level
	// factors may also have some that no row has.
	factors []string
}

func (t *tidyTable) add(r *record, levels []games.Level) {
	t.Columns, t.Rows, t.levels = r.columns, append(t.Rows, r.cells), append(t.levels, levels)
}

// withLevels returns the table with a column for each factor. They come last, because
// programs may read the other columns by position.
func (t *tidyTable) withLevels() table.Sheet {
	sheet, factors := t.Sheet, text.AppendNew(t.factors, factorsIn(t.levels...)...)
	sheet.Columns = append(sheet.Columns, levelColumns(factors, sheet.Columns)...)
	for i, levels := range t.levels {
		for _, factor := range factors {
			sheet.Rows[i] = append(sheet.Rows[i], table.Optional(effects.LevelOf(levels, factor)))
		}
	}
	return sheet
}

// singleRuns replaces each pooled summary by its parts, and puts a run's groups next to each other.
func singleRuns(summaries []metrics.Summary) []metrics.Summary {
	var parts []metrics.Summary
	position := map[*games.Run]int{}
	for i := range summaries {
		for _, part := range summaries[i].Parts() {
			if _, seen := position[part.Run]; !seen {
				position[part.Run] = len(position)
			}
			parts = append(parts, part)
		}
	}
	slices.SortStableFunc(parts, func(a, b metrics.Summary) int { return position[a.Run] - position[b.Run] })
	return parts
}

// conditionOf is the name of a summary's run, or of its pool of runs.
func conditionOf(s *metrics.Summary) string {
	if s.Pooled() {
		return s.Name
	}
	return s.Run.Manifest.Name
}

// distinct lists the different values that the runs of a summary have.
func distinct(s *metrics.Summary, value func(*metrics.Summary) string) (values []string) {
	for _, part := range s.Parts() {
		values = text.AppendNew(values, value(&part))
	}
	return values
}

// modelOf is the questioner's model, or "" if it is not the same in all runs of the summary.
func modelOf(s *metrics.Summary) string {
	if models := distinct(s, func(part *metrics.Summary) string { return questionerModel(part.Run) }); len(models) == 1 {
		return models[0]
	}
	return ""
}
