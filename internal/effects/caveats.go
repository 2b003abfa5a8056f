package effects

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/stats"
	"twentyq/internal/store"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// doubts has what may undermine the results for one measure, by cell.
type doubts struct {
	confounds []confound
	// runs has each cell's runs, and caveats their caveats for the measure.
	runs    [][]*games.Run
	caveats [][]metrics.Caveat
}

// A confound is something besides the factors in which cells differ.
type confound struct {
	name string
	// values has each cell's values in order. It has none where the confound doesn't apply.
	values [][]string
}

func findDoubts(d *design, m metrics.Measure) doubts {
	found := doubts{runs: make([][]*games.Run, len(d.cells)), caveats: make([][]metrics.Caveat, len(d.cells))}
	var runs []*metrics.Summary
	var cellOf []int
	for _, s := range d.summaries {
		k := d.cellOf(s)
		for _, c := range s.Caveats {
			if len(c.Measures) == 0 || slices.Contains(c.Measures, m) {
				found.caveats[k] = append(found.caveats[k], c)
			}
		}
		for _, run := range s.Parts() {
			runs, cellOf, found.runs[k] = append(runs, &run), append(cellOf, k), append(found.runs[k], run.Run)
		}
	}
	add := func(name string, value func(*metrics.Summary) string) {
		c := confound{name, make([][]string, len(d.cells))}
		for i, run := range runs {
			if v := value(run); v != "" {
				c.values[cellOf[i]] = text.AppendNew(c.values[cellOf[i]], v)
				slices.SortFunc(c.values[cellOf[i]], text.CompareNatural)
			}
		}
		found.confounds = append(found.confounds, c)
	}
	for _, f := range d.averaged {
		add(f.Name, func(s *metrics.Summary) string { return cmp.Or(s.Level(f.Name), "none recorded") })
	}
	for _, c := range metrics.Confounds(m, runs...) {
		if !slices.ContainsFunc(d.averaged, func(f Factor) bool { return isAbout(f.Name, c.Name) }) {
			add(c.Name, func(s *metrics.Summary) string { return c.Values[s] })
		}
	}
	return found
}

// isAbout reports whether a factor is named after a confound, which is then what it was meant to vary.
func isAbout(factor, confound string) bool {
	return text.ColumnName(factor) == text.ColumnName(strings.TrimPrefix(confound, "the "))
}

// differOnlyIn reports whether the runs of two cells were played alike but for one setting. A factor
// then is that setting, under a name of the user's own. People differ in ways that no setting shows.
func (f *fit) differOnlyIn(confound string, a, b int) bool {
	return f.table.Unit != "participant" && slices.EqualFunc(f.doubts.runs[a], f.doubts.runs[b], func(a, b *games.Run) bool {
		x, y := &a.Manifest, &b.Manifest
		changed := store.Changed(x.Settings, y.Settings)
		return len(changed) == 1 && isAbout(changed[0], confound) && maps.Equal(x.Inputs, y.Inputs) && maps.Equal(x.Prompts, y.Prompts)
	})
}

// confounds returns the caveats of comparing some levels of a factor. sides has each level's
// cells, aligned. Only cells that agree in all other factors are compared, so a setting that
// belongs to another factor is not a confound.
func (f *fit) confounds(factor int, levels []int, sides [][]int) []string {
	var caveats []string
	// differ reports whether two of the nth cells of the sides pass a test.
	differ := func(test func(a, b int) bool) bool {
		for n := range sides[0] {
			for i, a := range sides {
				for k, b := range sides {
					if i != k && test(a[n], b[n]) {
						return true
					}
				}
			}
		}
		return false
	}
	for _, k := range slices.Concat(sides...) {
		for _, c := range f.doubts.caveats[k] {
			against := func(run *games.Run) bool { return run.Dir == c.Against }
			if c.Against != "" && !slices.Contains(caveats, c.Text) &&
				differ(func(a, b int) bool { return a == k && slices.ContainsFunc(f.doubts.runs[b], against) }) {
				caveats = append(caveats, c.Text)
			}
		}
	}
	name := f.factors[factor].Name
	subject := "the levels of " + name
	if name == Condition {
		subject = "the conditions"
	}
	for _, c := range f.doubts.confounds {
		if isAbout(name, c.name) || !differ(func(a, b int) bool {
			return c.values[a] != nil && c.values[b] != nil && !slices.Equal(c.values[a], c.values[b]) &&
				(name == Condition || !f.differOnlyIn(c.name, a, b))
		}) {
			continue
		}
		var values []string
		levelsWith := map[string][]string{}
		for i, side := range sides {
			for _, k := range side {
				for _, v := range c.values[k] {
					values, levelsWith[v] = text.AppendNew(values, v), text.AppendNew(levelsWith[v], f.factors[factor].Levels[levels[i]])
				}
			}
		}
		for i, v := range values {
			values[i] = fmt.Sprintf("%s (%s)", v, text.Some(levelsWith[v], 3))
		}
		caveats = append(caveats, fmt.Sprintf("%s also differ in %s: %s", subject, c.name, strings.Join(values, "; ")))
	}
	return caveats
}

// caveats adds those of the cells' own summaries to a list, first the ones that are particular to the measure.
func (f *fit) caveats(list []string, cells []int) []string {
	for _, general := range []bool{false, true} {
		for _, k := range cells {
			for _, c := range f.doubts.caveats[k] {
				if c.Against == "" && general == (len(c.Measures) == 0) {
					list = text.AppendNew(list, c.Text)
				}
			}
		}
	}
	return append(list, f.fewUnits(cells)...)
}

// fewUnits returns the caveat of a result that rests on a cell with too few units for a reliable interval.
// A cell with under two has no test, which the result already says.
func (f *fit) fewUnits(cells []int) []string {
	least, most := stats.FewUnits, 0
	for _, k := range cells {
		for _, p := range f.cells[k].parts {
			if n := f.model.Units(p); n > 1 {
				least, most = min(least, n), max(most, n)
			}
		}
	}
	if least == stats.FewUnits {
		return nil
	}
	subject := "each condition"
	if least < most {
		subject = "a condition"
	}
	return []string{fmt.Sprintf("%s has only %s; with fewer than %d the intervals are unreliable", subject, text.Count(least, f.table.Unit), stats.FewUnits)}
}

func (f *fit) termCaveats(term []int) []string {
	var list []string
	for _, factor := range term {
		var levels []int
		var sides [][]int
		for level := range f.factors[factor].Levels {
			levels, sides = append(levels, level), append(sides, f.cellsAt([]int{factor}, []int{level}))
		}
		list = text.AppendNew(list, f.confounds(factor, levels, sides)...)
	}
	return f.caveats(list, f.cellsAt(nil, nil))
}
