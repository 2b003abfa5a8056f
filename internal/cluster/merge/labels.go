package merge

import (
	"path/filepath"
	"slices"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/imports/coding"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
	"twentyq/internal/table"
)

// labelSets joins the named sets of labels. Each must be in all shards or in
// none, so that no part of the merged run is scored by another oracle.
func (m *merger) labelSets(parts []runPart, out string) error {
	var names []string
	var found problems
	for _, p := range parts {
		names = append(names, (&games.Run{Dir: p.dir}).LabelSets()[1:]...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if err := m.labelSet(parts, out, name, &found); err != nil {
			return err
		}
	}
	for _, p := range parts {
		if a, b := parts[0].manifest.DefaultLabels, p.manifest.DefaultLabels; a != b && len(found) == 0 {
			found.addf("the default labels are %q in %s and %q in %s; make default_labels the same in their run.json", a, parts[0], b, p)
		}
	}
	return found.err()
}

func (m *merger) labelSet(parts []runPart, out, name string, found *problems) error {
	base, lines := filepath.Join(runfile.Labels, name), m.newLog(gameKey)
	var sets []runPart
	planned := 0
	for _, p := range parts {
		path := filepath.Join(p.dir, base)
		if !store.Exists(path + ".json") {
			found.addf("%s lacks the labels %q, which another shard has; label it too", p, name)
			continue
		}
		manifest, err := readManifest(p.dir, name)
		if err != nil {
			return err
		}
		count, err := lines.add(path + ".jsonl")
		if err != nil {
			return err
		}
		// A set with no planned games comes from a coding sheet, and may leave games out.
		if manifest.Planned > 0 && count < p.planned {
			found.addf("the labels %q of %s are unfinished: %d of %d games; label it again", name, p, count, p.planned)
		}
		sets, planned = append(sets, runPart{p.dir, p.shard, manifest, count}), planned+manifest.Planned
		for _, difference := range sets[0].manifest.Differences(manifest) {
			found.addf("the labels %q of %s were made with other settings than those of %s: %s", name, p, sets[0], difference)
		}
	}
	if len(sets) < len(parts) {
		return nil
	}
	codes, err := joinCodes(sets, base+".csv", found)
	if err != nil {
		return err
	}
	joined := m.joinManifests(sets)
	joined.Planned = planned
	path := filepath.Join(out, base)
	if err := m.manifest(path+".json", joined); err != nil {
		return err
	}
	if len(codes.Rows) > 0 && !store.Exists(path+".csv") {
		m.later(func() error { return table.WriteFile(path+".csv", codes) })
	}
	m.later(func() error {
		_, err := lines.write(path + ".jsonl")
		return err
	})
	return lines.checkOutput(path + ".jsonl")
}

// joinCodes joins the sheets in which the shards keep a coder's set. Without them, a cell that
// was left blank would look like a "?", and a sample would have no codes.
func joinCodes(parts []runPart, name string, found *problems) (table.Sheet, error) {
	var paths []string
	for _, p := range parts {
		if store.Exists(p.dir, name) {
			paths = append(paths, filepath.Join(p.dir, name))
		}
	}
	joined, err := coding.JoinKept(paths)
	if fault.IsInput(err) {
		found.addf("%v", err)
		return joined, nil
	}
	return joined, err
}
