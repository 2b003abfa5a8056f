package study

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"twentyq/games"
	"twentyq/internal/effects"
	"twentyq/internal/session"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// maxNamed is how many levels or conditions one line of the design names.
const maxNamed = 6

// varying returns the names of the factors that have more than one level. A study that has any is factorial.
func (s *Study) varying() (names []string) {
	for _, f := range designOf(s.Conditions) {
		if len(f.levels) > 1 {
			names = append(names, f.name)
		}
	}
	return names
}

// Design describes the factors and cells, and says which cells are yet to be played.
func (p *Plan) Design() (table.Sheet, error) {
	conditions := slices.Clone(p.study.Conditions)
	noun := "cell"
	if designOf(conditions) == nil {
		noun = "condition"
		for i, c := range conditions {
			conditions[i].Levels = []games.Level{{Factor: effects.Condition, Name: c.Name}}
		}
	}
	sheet := table.Sheet{Title: "Design", Columns: []string{"Factor", "Levels", "Varies"}}
	factors := designOf(conditions)
	for _, f := range factors {
		var names []string
		for _, l := range f.levels {
			names = append(names, norm.NFC.String(l.Name))
		}
		sheet.Rows = append(sheet.Rows, []table.Cell{table.Text(f.name), table.Text(text.Some(names, maxNamed)), table.Text(p.varies(f, conditions))})
	}
	var fresh, old []session.Condition
	planned, begun := 0, 0
	for i, s := range p.sessions {
		left, all, err := s.Left()
		if err != nil {
			return table.Sheet{}, err
		}
		planned += all
		if left == all && all > 0 {
			fresh = append(fresh, conditions[i])
			continue
		}
		if old = append(old, conditions[i]); left > 0 {
			begun++
		}
	}
	state := fmt.Sprintf("%d finished, %d partly played, %d new%s.", len(old)-begun, begun, len(fresh), describeNew(fresh, old))
	if len(old) == 0 {
		state = "Nothing has been played yet."
	}
	sheet.Notes = []string{fmt.Sprintf("%s%s, with %s in all.", text.Count(len(conditions), noun), p.study.shape(), text.Count(planned, "game")), state}
	return sheet, nil
}

// shape says how the file's factors make the conditions, as in " (3 × 2, less 1 skipped)".
func (s *Study) shape() string {
	var counts []string
	for _, f := range s.factors {
		counts = append(counts, strconv.Itoa(len(f.levels)))
	}
	if counts == nil {
		return ""
	}
	shape := strings.Join(counts, " × ")
	if s.skipped > 0 {
		shape += fmt.Sprintf(", less %d skipped", s.skipped)
	}
	if listed := len(entries(s.root, "conditions")); listed > 0 {
		shape += fmt.Sprintf(", plus %d listed", listed)
	}
	if shape == counts[0] {
		return "" // that is only the number of cells again
	}
	return " (" + shape + ")"
}

// varies says whether the levels of a factor are played on the same sets of candidates.
func (p *Plan) varies(f factor, conditions []session.Condition) string {
	if len(f.levels) == 1 {
		return "no"
	}
	levelsOf := map[string]int{}
	for _, l := range f.levels {
		files, sets := map[[2]string]bool{}, map[string]bool{}
		for i, c := range conditions {
			if file := [2]string{c.Games, c.From}; slices.Contains(c.Levels, l.Level) && !files[file] {
				files[file] = true
				maps.Copy(sets, p.sessions[i].Sets())
			}
		}
		for set := range sets {
			levelsOf[set]++
		}
	}
	shared, everywhere := 0, 0
	for _, n := range levelsOf {
		if n > 1 {
			shared++
		}
		if n == len(f.levels) {
			everywhere++
		}
	}
	switch {
	case shared == 0:
		return "between sets"
	case everywhere == len(levelsOf):
		return "within sets"
	}
	return fmt.Sprintf("within %d of %d sets", shared, len(levelsOf))
}

// describeNew names the levels that were added, if they account for all the new conditions, and else the conditions.
func describeNew(fresh, old []session.Condition) string {
	var added, names []string
	byLevel := true
	for _, c := range fresh {
		found := false
		for _, l := range c.Levels {
			if !slices.ContainsFunc(old, func(o session.Condition) bool { return slices.Contains(o.Levels, l) }) {
				added, found = text.AppendNew(added, l.Factor+"="+l.Name), true
			}
		}
		names, byLevel = append(names, c.Name), byLevel && found && len(c.Levels) > 1
	}
	switch {
	case len(fresh) == 0:
		return ""
	case byLevel:
		return ": those with " + text.Some(added, maxNamed)
	}
	return ": " + text.Some(names, maxNamed/2)
}
