package metrics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"twentyq/internal/text"
)

// referenceSets are those of a summary's games without a list. Sets have the ids of pooling.SetOf.
type referenceSets struct {
	sizes    map[string]int
	byTarget map[string][]string
}

func (r *referenceSets) add(g *GameScore, set string) {
	if !g.Kind.Reference {
		return
	}
	if r.sizes == nil {
		r.sizes, r.byTarget = map[string]int{}, map[string][]string{}
	}
	r.sizes[set] = len(g.Record.Candidates)
	r.byTarget[g.Record.Target] = text.AppendNew(r.byTarget[g.Record.Target], set)
}

// differ reports whether two runs share no reference set, or none for a target that both have.
// A run that has only some of the other's games doesn't differ from it.
func (r *referenceSets) differ(other *referenceSets) bool {
	if r.sizes == nil || other.sizes == nil {
		return false
	}
	shared := false
	for target, sets := range r.byTarget {
		if theirs := other.byTarget[target]; theirs != nil && !slices.ContainsFunc(sets, func(set string) bool { return other.sizes[set] > 0 }) &&
			!slices.ContainsFunc(theirs, func(set string) bool { return r.sizes[set] > 0 }) {
			return true
		}
		shared = shared || slices.ContainsFunc(sets, func(set string) bool { return other.sizes[set] > 0 })
	}
	return !shared
}

// ReferenceSets says in words what the EIG of the summaries' games without a list is relative to,
// as in "a reference set of 120 items". It is "" if none has a reference set.
func ReferenceSets(summaries ...*Summary) string {
	all := map[string]int{}
	for _, s := range summaries {
		maps.Copy(all, s.referenceSets.sizes)
	}
	sizes := slices.Sorted(maps.Values(all))
	switch n := len(sizes); {
	case n == 0:
		return ""
	case n == 1:
		return "a reference set of " + text.Count(sizes[0], "item")
	case sizes[0] == sizes[n-1]:
		return fmt.Sprintf("%d reference sets of %d items", n, sizes[0])
	default:
		return fmt.Sprintf("%d reference sets of %d to %d items", n, sizes[0], sizes[n-1])
	}
}

// warnOfReferenceSets adds a warning and a caveat to the summaries whose runs have different
// reference sets.
func warnOfReferenceSets(summaries []Summary) {
	// A run's groups may well differ among themselves, so runs are compared as a whole.
	type run struct {
		name string
		sets referenceSets
		in   []*Summary
	}
	var dirs []string
	runs := map[string]*run{}
	for i := range summaries {
		for _, part := range summaries[i].Parts() {
			if part.referenceSets.sizes == nil {
				continue
			}
			dir := part.Run.Dir
			runs[dir] = cmp.Or(runs[dir], &run{name: part.Run.Manifest.Name, sets: referenceSets{map[string]int{}, map[string][]string{}}})
			r := runs[dir]
			dirs, r.in = text.AppendNew(dirs, dir), append(r.in, &summaries[i])
			maps.Copy(r.sets.sizes, part.referenceSets.sizes)
			for target, sets := range part.referenceSets.byTarget {
				r.sets.byTarget[target] = text.AppendNew(r.sets.byTarget[target], sets...)
			}
		}
	}
	describe := func(r *run) string { return r.name + " has " + ReferenceSets(&Summary{referenceSets: r.sets}) }
	for i, dir := range dirs {
		warned := false
		for _, other := range dirs[:i] {
			a, b := runs[other], runs[dir]
			if !a.sets.differ(&b.sets) {
				continue
			}
			warning := "the runs have different reference sets, and EIG is relative to those, so it can't be compared between them: " +
				describe(a) + ", and " + describe(b)
			for _, s := range b.in {
				s.Caveats = append(slices.Clip(s.Caveats), Caveat{Text: warning, Measures: labelledMeasures(), Against: other})
				if !warned {
					s.Warnings = text.AppendNew(slices.Clip(s.Warnings), warning)
				}
			}
			warned = true
		}
	}
}
