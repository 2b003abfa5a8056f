package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/cluster/shard"
	"twentyq/internal/runfile"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/store"
	"twentyq/norms"
)

// This file lets runs of the first release resume, although their inputs would
// now be read differently or refused.

// gamesInput is the key of the games' checksum among a manifest's inputs.
const gamesInput = "games"

// PracticeInput is that key for the practice games of people.
const PracticeInput = "practice"

// Resuming returns an Env that reads games and norms for the runs in dirs. If one
// of them, or another shard of it, was started from the same files, they are read as they were then.
func (e Env) Resuming(dirs ...string) Env {
	e.started = nil
	for _, dir := range dirs {
		for _, run := range append(relatedRuns(dir, false), dir) {
			// A folder without a readable manifest is new, or opening it reports the problem.
			if m, err := readManifest(run); err == nil {
				e.started = append(e.started, games.Run{Dir: run, Manifest: m})
			}
		}
	}
	return e
}

// ReadGames reads a games file with the Env's encoding. The first release ignored
// priors under names such as "weights", so they stay ignored for a run that was started without them.
func (e Env) ReadGames(path string, targetsOptional bool) (*games.File, error) {
	o := games.ReadOptions{TargetsOptional: targetsOptional, Encoding: e.Encoding, Notef: e.Notef, Warnf: e.Warnf}
	file, err := games.Read(path, o)
	// A pipe can't be read a second time.
	if info, missing := os.Stat(path); len(e.started) == 0 || err == nil && e.startedWith(file) || missing != nil || !info.Mode().IsRegular() {
		return file, err
	}
	o.FirstRelease, o.Notef, o.Warnf = true, nil, nil
	if earlier, failure := games.Read(path, o); failure == nil && e.startedWith(earlier) {
		e.Warnf("%s: the run was started without the weights in this file, so it continues with equally likely candidates; to use the weights, start in a new folder", path)
		return earlier, nil
	}
	return file, err
}

func (e Env) startedWith(file *games.File) bool {
	sum := Checksum(file.Games...)
	return slices.ContainsFunc(e.started, func(run games.Run) bool {
		return run.Manifest.Inputs[gamesInput] == sum || run.Manifest.Inputs[PracticeInput] == sum
	})
}

// readNorms opens norms by name. The first release accepted values that are far off
// the scale, so norms with such values only get a warning if a run was started with them.
func (e Env) readNorms(name string, o norms.Options) (*norms.Norms, error) {
	n, err := e.Cache.Norms(name, o)
	for _, run := range e.started {
		m := run.Manifest
		if err == nil || m.Norms == nil || m.Norms.SHA256 == "" {
			continue
		}
		if recorded, failure := e.Cache.Reopen(norms.Source{Name: name, SHA256: m.Norms.SHA256, Options: o}, ""); failure == nil {
			e.Warnf("the run was started with %s, so it continues with these norms as they are; a new run would refuse them", name)
			return recorded, nil
		}
	}
	return n, err
}

// asWordedBefore keeps the questions of a run that was started with these norms. The first
// release quoted a feature such as "È rosso?" inside a question, and its journals have those words.
func (e Env) asWordedBefore(n *norms.Norms) *norms.Norms {
	if len(e.started) == 0 || !slices.ContainsFunc(n.Features(), func(name string) bool { return strings.HasSuffix(name, "?") }) {
		return n
	}
	for _, run := range e.started {
		if source := run.Manifest.Norms; source != nil && source.SHA256 == n.Source.SHA256 {
			if stored, _ := run.Norms(); stored != nil { // resuming writes a damaged copy again
				questions := map[string]string{}
				for _, name := range stored.Features() {
					questions[name] = stored.Question(name)
				}
				n = n.WithQuestions(questions)
			}
		}
	}
	return n
}

func readManifest(dir string) (games.Manifest, error) {
	return store.ReadJSON[games.Manifest](filepath.Join(dir, runfile.Manifest))
}

// relatedRuns lists the folders that may have the other shards of the run in dir.
// With wholeStudy it adds those of the other conditions, if the run is part of a study.
func relatedRuns(dir string, wholeStudy bool) []string {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil
	}
	// owner returns the folder two levels up, if path is in a folder of this name.
	owner := func(path, name string) (string, bool) {
		if parent := filepath.Dir(path); filepath.Base(parent) == name {
			return filepath.Dir(parent), true
		}
		return path, false
	}
	out, inStudy := owner(dir, studydir.Runs)
	out, _ = owner(out, shard.Folder)
	outputs := []string{out}
	for _, s := range shard.Inside(out) {
		outputs = append(outputs, s.Under(out))
	}
	if !inStudy {
		return outputs
	}
	var runs []string
	for _, output := range outputs {
		// Without a study's copy, "runs" is only the name of a user's folder.
		if !studydir.IsStudy(output) {
			continue
		}
		entries, _ := os.ReadDir(filepath.Join(output, studydir.Runs))
		for _, entry := range entries {
			if wholeStudy || entry.Name() == filepath.Base(dir) {
				runs = append(runs, studydir.RunDir(output, entry.Name()))
			}
		}
	}
	return runs
}
