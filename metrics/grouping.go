package metrics

import (
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/text"
)

// A grouping is Options.Group as it applies to one run.
type grouping struct {
	run   *games.Run
	group string
	// names are the factors and columns, in the order given.
	names []string
}

// withGrouping splits o.Group into names. A column's name may have a comma in it,
// so where there is a choice, it takes the longest name that the run has.
func (o Options) withGrouping(run *games.Run) Options {
	if o.Group == "" || o.grouping != nil && o.grouping.run == run && o.grouping.group == o.Group {
		return o
	}
	columns := map[string]string{}
	isColumn := func(name string) bool { return findLevel(run.Manifest.Levels, name).Name == "" }
	if parts := strings.Split(o.Group, ","); len(parts) > 1 && slices.ContainsFunc(parts, isColumn) {
		for r, err := range run.Records() {
			if err != nil {
				break // the scoring pass gets the same error, and reports it
			}
			for name := range r.Columns {
				columns[name] = ""
			}
		}
	}
	o.grouping = &grouping{run, o.Group, splitNames(o.Group, columns)}
	return o
}

func splitNames(list string, columns map[string]string) []string {
	var names []string
	for parts := strings.Split(list, ","); len(parts) > 0; {
		n := len(parts)
		for n > 1 && !hasColumn(columns, strings.Join(parts[:n], ",")) {
			n--
		}
		name := strings.Join(parts[:n], ",")
		if _, exact := columns[name]; !exact && name != list {
			name = strings.TrimSpace(name)
		}
		if name != "" && !slices.ContainsFunc(names, func(other string) bool { return sameName(name, other) }) {
			names = append(names, name)
		}
		parts = parts[n:]
	}
	if names == nil {
		return []string{list}
	}
	return names
}

func hasColumn(columns map[string]string, name string) bool {
	_, exact := columns[name]
	_, normalized := columns[text.ColumnName(strings.TrimSpace(name))]
	return exact || normalized
}

func sameName(a, b string) bool { return a == b || text.ColumnName(a) == text.ColumnName(b) }

// findLevel returns the level of a factor, or the zero value. An exact spelling goes first.
func findLevel(levels []games.Level, factor string) games.Level {
	i := slices.IndexFunc(levels, func(l games.Level) bool { return l.Factor == factor })
	if i < 0 {
		i = slices.IndexFunc(levels, func(l games.Level) bool { return sameName(l.Factor, factor) })
	}
	if i < 0 {
		return games.Level{}
	}
	return levels[i]
}

// groupColumns returns the names in o.Group that are not factors of the run.
func (o Options) groupColumns() []string {
	return slices.DeleteFunc(slices.Clone(o.grouping.names), func(name string) bool {
		return findLevel(o.grouping.run.Manifest.Levels, name).Name != ""
	})
}

// groupLevels returns a game's level for each name in o.Group, or nil if it lacks one.
func (o Options) groupLevels(r *games.Record) []games.Level {
	if o.Group == "" {
		return nil
	}
	var names []string
	var ofRun, levels []games.Level
	if o.grouping != nil && o.grouping.group == o.Group {
		names, ofRun = o.grouping.names, o.grouping.run.Manifest.Levels
	} else {
		names = splitNames(o.Group, r.Columns)
	}
	for _, name := range names {
		level := findLevel(ofRun, name)
		if level.Name == "" {
			if _, exact := r.Columns[name]; !exact {
				name = text.ColumnName(name)
			}
			level = games.Level{Factor: name, Name: valueOf(r, name)}
		}
		if level.Name == "" {
			return nil
		}
		levels = append(levels, level)
	}
	return levels
}

func valueOf(r *games.Record, name string) string {
	if value, ok := r.Columns[name]; ok {
		return value
	}
	switch name {
	case "participant":
		return r.Participant
	case "target":
		return r.Target
	}
	return ""
}

// withLevels returns a run's levels, followed by the group's other ones.
func withLevels(ofRun, ofGroup []games.Level) []games.Level {
	return text.AppendNew(slices.Clip(ofRun), ofGroup...)
}

// GroupOf returns the record's value in the column o.Group, or its values in several
// joined by ", ". It returns "" if one is missing. Only the options of a summary know
// the run's levels, so use those if o.Group may name a factor.
func (o Options) GroupOf(r *games.Record) string { return groupName(o.groupLevels(r)) }

// groupName joins the names of levels. Among several, a name with a comma or a
// quotation mark is quoted as in CSV, so that different groups never have the same name.
func groupName(levels []games.Level) string {
	names := make([]string, len(levels))
	for i, level := range levels {
		names[i] = level.Name
		if len(levels) > 1 && strings.ContainsAny(level.Name, `,"`) {
			names[i] = `"` + strings.ReplaceAll(level.Name, `"`, `""`) + `"`
		}
	}
	return strings.Join(names, ", ")
}
