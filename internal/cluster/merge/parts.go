package merge

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/cluster/shard"
	"twentyq/internal/fault"
	"twentyq/internal/text"
)

// A part is one shard's folder with its manifest, whose settings no longer name the shard.
type part[M any] struct {
	dir      string
	shard    shard.Shard
	manifest M
	// planned is how many records the finished shard has.
	planned int
}

func (p part[M]) String() string { return fmt.Sprintf("shard %s (%s)", p.shard, p.dir) }

// notAShard is the error for a folder whose settings name no valid shard.
func notAShard(dir string) error {
	return fault.Input("%s is not a shard; merge joins shards, and analyze and compare take several whole runs", dir)
}

func dirsOf[M any](parts []part[M]) []string {
	dirs := make([]string, len(parts))
	for i, p := range parts {
		dirs[i] = p.dir
	}
	return dirs
}

// problems are reported together, so that one resubmission can fix them all.
type problems []string

func (p *problems) addf(format string, args ...any) { *p = append(*p, fmt.Sprintf(format, args...)) }

func (p problems) err() error {
	const shown = 20
	if len(p) == 0 {
		return nil
	}
	return fault.Input("nothing was merged:\n  %s", strings.Join(text.First(p, shown), "\n  "))
}

// checkSet sorts the parts, and checks that each of the N shards is there once, and
// that all have the same settings. It returns the numbers of the missing shards.
func checkSet[M any](parts []part[M], differences func(a, b M) []string) (missing []int, found problems) {
	slices.SortStableFunc(parts, func(a, b part[M]) int { return a.shard.I - b.shard.I })
	first, given := parts[0], map[int]string{}
	for _, p := range parts {
		if p.shard.N != first.shard.N {
			found.addf("%s and %s divide the work differently; give the shards of one division", first, p)
			return nil, found
		}
		if other, twice := given[p.shard.I]; twice {
			found.addf("shard %s is given twice, as %s and as %s; leave one out", p.shard, other, p.dir)
		}
		given[p.shard.I] = p.dir
		if d := differences(first.manifest, p.manifest); len(d) > 0 {
			found.addf("%s was made with other settings than %s: %s; make the wrong one again in an empty folder", p, first, strings.Join(d, "; "))
		}
	}
	for i := 1; i <= first.shard.N; i++ {
		if given[i] == "" {
			missing = append(missing, i)
		}
	}
	if len(missing) > 0 {
		found.addf("missing: shard %s of %d; give each one's folder, or run it", ranges(missing), first.shard.N)
	}
	return missing, found
}

// checkFinished reads the parts' records, and checks that no part lacks any.
func checkFinished[M any](parts []part[M], records *log, name string, missing []int, found problems) error {
	if len(found) > 1 || len(found) == 1 && len(missing) == 0 {
		return found.err() // the records of shards that don't belong together would only add noise
	}
	left := missing
	for _, p := range parts {
		switch count, err := records.add(filepath.Join(p.dir, name)); {
		case err != nil:
			return err
		case count < p.planned:
			found.addf("%s is unfinished: it has %d of its %d records; run its command again", p, count, p.planned)
			left = append(left, p.shard.I)
		case count > p.planned:
			found.addf("%s has %d records, but should have %d; restore it from a copy, or make it again", p, count, p.planned)
		}
	}
	if len(left) > 0 {
		return &unfinished{left, found}
	}
	return found.err()
}

// unfinished is the error for shards that only need to be run.
type unfinished struct {
	left  []int
	found problems
}

func (u *unfinished) add(other *unfinished) {
	u.left = append(u.left, other.left...)
	u.found = text.AppendNew(u.found, other.found...)
}

func (u *unfinished) Error() string { return u.Unwrap().Error() }

func (u *unfinished) Unwrap() error {
	left := slices.Compact(slices.Sorted(slices.Values(u.left)))
	return append(problems{"shards still to run: " + ranges(left)}, u.found...).err()
}

// ranges writes sorted numbers as sbatch --array takes them: 2,5-7.
func ranges(numbers []int) string {
	var words []string
	for i := 0; i < len(numbers); i++ {
		word, start := strconv.Itoa(numbers[i]), i
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		if i > start {
			word += "-" + strconv.Itoa(numbers[i])
		}
		words = append(words, word)
	}
	return strings.Join(words, ",")
}
