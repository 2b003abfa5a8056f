package merge

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"twentyq/games"
	"twentyq/internal/cluster/shard"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/store"
	"twentyq/internal/study"
	"twentyq/internal/text"
)

type runPart = part[games.Manifest]

// readManifest returns the manifest of a run, or of one of its sets of labels, as it is stored. The
// package games checks it, since a set may have a newer format than its run.
func readManifest(dir, labels string) (games.Manifest, error) {
	run, err := games.OpenRun(dir)
	if err == nil {
		_, err = run.WithLabels(labels)
	}
	switch {
	case err != nil:
		return games.Manifest{}, err
	case labels != games.RecordedLabels:
		return store.ReadJSON[games.Manifest](runfile.LabelsManifest(dir, labels))
	}
	return store.ReadJSON[games.Manifest](filepath.Join(dir, runfile.Manifest))
}

func gameKey(line []byte) (string, error) {
	var key games.Key
	err := json.Unmarshal(line, &key)
	if err == nil && key.Game == "" {
		err = errors.New("it names no game")
	}
	name := fmt.Sprintf("game %q (repeat %d)", key.Game, key.Repeat)
	if key.Participant != "" {
		name += fmt.Sprintf(" of %q", key.Participant)
	}
	if key.Position > 0 {
		name += fmt.Sprintf(" at turn %d", key.Position)
	}
	return name, err
}

func (m *merger) run(dirs []string, out string) error {
	parts := make([]runPart, len(dirs))
	for i, dir := range dirs {
		manifest, err := readManifest(dir, games.RecordedLabels)
		if err != nil {
			return err
		}
		settings := runfile.ReadSettings(manifest.Settings)
		s := settings.Shard
		if s.Whole() {
			return notAShard(dir)
		}
		settings.Shard = shard.Shard{}
		manifest.Settings = settings.Map()
		parts[i] = runPart{dir, s, manifest, s.Count(manifest.Planned)}
	}
	records := m.newLog(gameKey)
	missing, found := checkSet(parts, games.Manifest.Differences)
	explainMixedReleases(parts, &found)
	if err := checkFinished(parts, records, runfile.Records, missing, found); err != nil {
		return err
	}
	// A shard without games has no labels, so it is left out of their checks.
	played := slices.DeleteFunc(slices.Clone(parts), func(p runPart) bool { return p.planned == 0 })
	if len(played) == 0 {
		return fault.Input("%s plans no games; restore its %s from a copy", dirs[0], Run.Marker())
	}
	manifest := m.joinManifests(played)
	if err := m.manifest(filepath.Join(out, Run.Marker()), manifest); err != nil {
		return err
	}
	for _, name := range []string{runfile.Spaces, runfile.Features} {
		m.copyFile(parts[0].dir, out, name)
	}
	if err := m.journal(dirsOf(parts), out); err != nil {
		return err
	}
	if err := m.labelSets(played, out); err != nil {
		return err
	}
	if err := m.compareLabels(played); err != nil {
		return err
	}
	return m.records(records, filepath.Join(out, runfile.Records))
}

// explainMixedReleases says how to finish a run that the first release began in separate folders.
// A new shard follows an old one only if it can find it.
func explainMixedReleases(parts []runPart, found *problems) {
	old := slices.IndexFunc(parts, func(p runPart) bool { return runfile.ReadSettings(p.manifest.Settings).PredatesStructuredOutput() })
	if old >= 0 && slices.ContainsFunc(parts, func(p runPart) bool { return runfile.ReadSettings(p.manifest.Settings).KnowsStructuredOutput() }) {
		found.addf("%s was begun by the first release; to play the newer shards by its rules, move its output folder to %s, and give them -o OUT",
			parts[old], parts[old].shard.Under("OUT"))
	}
}

func (m *merger) joinManifests(parts []runPart) games.Manifest {
	joined := parts[0].manifest
	joined.Limits = parts[len(parts)-1].manifest.Limits
	joined.Changes = runfile.RunChanges[games.Change](joinChanges(m, parts, func(run games.Manifest) store.Core {
		return store.Core{Program: run.Program, Limits: run.Limits, Changes: runfile.StoreChanges(run.Changes)}
	}))
	if slices.ContainsFunc(parts, func(p runPart) bool { return p.manifest.Name != joined.Name }) {
		joined.Name = "" // the name of one shard doesn't fit the whole run
	}
	for _, p := range parts {
		// One record can raise the format of its shard.
		joined.Format = max(joined.Format, p.manifest.Format)
		// Levels may have been added while some shards were already finished.
		for _, level := range p.manifest.Levels {
			switch i := slices.IndexFunc(joined.Levels, func(l games.Level) bool { return l.Factor == level.Factor }); {
			case i < 0:
				joined.Levels = append(slices.Clip(joined.Levels), level)
			case joined.Levels[i] != level:
				m.warnf("the shards differ in their level of %s: %q and %q; the merged run has the first", level.Factor, joined.Levels[i].Name, level.Name)
			}
		}
	}
	return joined
}

// manifest plans to write the manifest of a run or of a set of labels.
func (m *merger) manifest(path string, joined games.Manifest) error {
	return writeManifest(m, path, joined.Format, joined, func(stored games.Manifest) (games.Manifest, []string) {
		stored.Format, stored.DefaultLabels = joined.Format, cmp.Or(stored.DefaultLabels, joined.DefaultLabels)
		if joined.Levels != nil {
			stored.Levels = joined.Levels
		}
		return stored, stored.Differences(joined)
	})
}

// copyFile copies a file that is the same in all shards, unless the output has it.
func (m *merger) copyFile(from, to, name string) {
	from, to = filepath.Join(from, name), filepath.Join(to, name)
	m.later(func() error {
		if !store.Exists(from) || store.Exists(to) {
			return nil
		}
		return store.CopyFile(from, to)
	})
}

func (m *merger) study(dirs []string, out string) error {
	// The copies may differ, as when one shard was given a larger budget.
	var conditions []string
	for _, dir := range dirs {
		names, err := study.ConditionsIn(dir)
		if err != nil {
			return err
		}
		conditions = text.AppendNew(conditions, names...)
	}
	// Shards stop in different conditions, and one error should name them all.
	all := new(unfinished)
	for _, name := range conditions {
		runs := make([]string, len(dirs))
		for i, dir := range dirs {
			if runs[i] = studydir.RunDir(dir, name); !store.Exists(runs[i]) {
				return fault.Input("%s lacks the condition %s, which another shard has; run it again with the same study file", dir, name)
			}
		}
		run := studydir.RunDir(out, name)
		if err := checkOutput(run, Run, runs); err != nil {
			return err
		}
		m.folders = append(m.folders, run)
		err := m.run(runs, run)
		if u, ok := errors.AsType[*unfinished](err); ok {
			all.add(u)
		} else if err != nil {
			return err
		}
	}
	if len(all.left) > 0 {
		return all
	}
	m.copyFile(dirs[0], out, studydir.CopyFile)
	return nil
}
