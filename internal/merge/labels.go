package merge

import (
	"bytes"
	"path/filepath"
	"slices"

	"twentyq/games"
	"twentyq/internal/disk"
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
	base, lines := filepath.Join(labelsDir, name), m.newLog(gameKey)
	var sets []runPart
	planned := 0
	for _, p := range parts {
		path := filepath.Join(p.dir, base)
		if !disk.Exists(path + ".json") {
			found.addf("%s lacks the labels %q, which another shard has; label it too", p, name)
			continue
		}
		// OpenRun has accepted the run's own format.
		manifest, err := disk.ReadVersioned[games.Manifest](path+".json", p.manifest.Format)
		if err != nil {
			return err
		}
		count, err := lines.add(path + ".jsonl")
		if err != nil {
			return err
		}
		// A set that plans nothing comes from a coding sheet, and may leave games out.
		if manifest.Planned > 0 && count < p.planned {
			found.addf("the labels %q of %s are unfinished: %d of %d games; label it again", name, p, count, p.planned)
		}
		sets, planned = append(sets, runPart{p.dir, p.shard, manifest, count}), planned+manifest.Planned
		for _, difference := range sets[0].manifest.Differences(manifest) {
			found.addf("the labels %q of %s were made otherwise than those of %s: %s", name, p, sets[0], difference)
		}
	}
	if len(sets) < len(parts) {
		return nil
	}
	joined := m.joinManifests(sets)
	joined.Planned = planned
	path := filepath.Join(out, base)
	if err := m.manifest(path+".json", joined); err != nil {
		return err
	}
	m.later(func() error { return joinCodes(dirsOf(parts), out, base+".csv") })
	m.later(func() error {
		_, err := lines.write(path + ".jsonl")
		return err
	})
	return lines.checkOutput(path + ".jsonl")
}

// joinCodes carries over the sheet that a coded set keeps of its codes, unless
// the output has one. Without it a coder's blank would pass for a "?". A row may
// stand twice, which the reader of sheets takes if the two agree.
func joinCodes(dirs []string, out, name string) error {
	var joined []byte
	for _, dir := range dirs {
		path := filepath.Join(dir, name)
		if !disk.Exists(path) {
			continue
		}
		sheet, err := table.ReadBytes(path)
		if err != nil {
			return err
		}
		if joined != nil {
			_, sheet, _ = bytes.Cut(sheet, []byte("\n"))
		}
		joined = append(joined, sheet...)
	}
	if joined == nil || disk.Exists(out, name) {
		return nil
	}
	return disk.WriteFile(filepath.Join(out, name), joined)
}
