package games

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"twentyq/internal/runfile"
	"twentyq/internal/store"
	"twentyq/norms"
)

// A RunWriter adds finished games to a run, or their labels to a named set.
// It holds the run's lock until it is closed, and is safe for concurrent use.
type RunWriter struct {
	dir    string
	lock   io.Closer
	log    *store.Log
	encode func(*Record) ([]byte, error)

	manifestPath string

	mu     sync.Mutex
	keys   keySet
	format int
}

// WriteRun creates a run in a new or empty folder, or resumes the one that is
// there. It refuses to resume with other settings, and names them.
func WriteRun(dir string, m Manifest) (*RunWriter, error) {
	// A folder that has only a journal is a run that will be replayed.
	lock, err := store.LockFolder(dir, runfile.Manifest, runfile.Journal)
	if err != nil {
		return nil, err
	}
	w := &RunWriter{dir: dir, lock: lock, encode: store.MarshalLine[*Record]}
	m.Format = m.format()
	if err := w.open(dir, filepath.Join(dir, runfile.Manifest), filepath.Join(dir, runfile.Records), m); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return w, nil
}

// open writes the manifest and opens the log. The name is for errors.
func (w *RunWriter) open(name, manifestPath, logPath string, m Manifest) error {
	stored, err := readManifest(manifestPath)
	fresh := errors.Is(err, fs.ErrNotExist)
	if err != nil && !fresh {
		return err
	}
	if w.keys, err = readKeys(logPath); err != nil {
		return err
	}
	m.Program = store.Program()
	// Until something is recorded there is nothing to lose, so a mistyped
	// setting can be corrected.
	if !fresh && (len(w.keys) > 0 || hasWork(filepath.Dir(logPath))) {
		if m, err = stored.resume(name, m, len(w.keys)); err != nil {
			return err
		}
	}
	if err := store.WriteJSON(manifestPath, m); err != nil {
		return err
	}
	w.manifestPath, w.format = manifestPath, m.Format
	w.log, err = store.OpenLog(logPath)
	return err
}

// raiseFormat marks the manifest before something of that format is written. The caller holds w.mu.
func (w *RunWriter) raiseFormat(format int) error {
	if format <= w.format {
		return nil
	}
	m, err := readManifest(w.manifestPath)
	if err != nil {
		return err
	}
	m.Format = format
	if err := store.WriteJSON(w.manifestPath, m); err != nil {
		return err
	}
	w.format = format
	return nil
}

// hasWork reports whether a person or a model has played part of a game.
func hasWork(dir string) bool {
	return slices.ContainsFunc([]string{runfile.Turns, runfile.Journal}, func(name string) bool {
		info, err := os.Stat(filepath.Join(dir, name))
		return err == nil && info.Size() > 0
	})
}

func readKeys(path string) (keySet, error) {
	keys := keySet{}
	for line, err := range store.Lines(path) {
		if err != nil {
			return nil, err
		}
		var key Key
		if err := json.Unmarshal(line.Bytes, &key); err != nil {
			return nil, store.DamagedLine(path, line, err)
		}
		keys.add(key)
	}
	return keys, nil
}

// StoreGames keeps the games' trees in the run and, unless n is nil, their
// candidates' features, so that the run can be analyzed without its inputs.
func (w *RunWriter) StoreGames(games []Game, n *norms.Norms) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	format := max(formatOfGames(games), formatIf(n != nil && hasManyAnswers(n)))
	if err := w.raiseFormat(format); err != nil {
		return err
	}
	if err := store.WriteJSON(filepath.Join(w.dir, runfile.Spaces), storedSpaces{format, games}); err != nil {
		return err
	}
	if n == nil {
		return os.RemoveAll(filepath.Join(w.dir, runfile.Features))
	}
	used := candidatesOf(games)
	unused := func(concept string) bool { return !used[concept] }
	stored := storedFeatures{Concepts: slices.DeleteFunc(n.Concepts(), unused)}
	for _, name := range n.Features() {
		f, _ := n.Feature(name)
		if f = withoutConcepts(f, unused); len(f.Yes)+len(f.Unknown)+len(f.Values) > 0 {
			stored.Features = append(stored.Features, f)
		}
	}
	content, err := store.MarshalLine(stored)
	if err != nil {
		return err
	}
	return store.WriteFile(filepath.Join(w.dir, runfile.Features), append(content, '\n'))
}

// withoutConcepts removes some concepts from a feature's lists, and any answer that only they have.
func withoutConcepts(f norms.Feature, remove func(concept string) bool) norms.Feature {
	f.Yes, f.Unknown = slices.DeleteFunc(f.Yes, remove), slices.DeleteFunc(f.Unknown, remove)
	for value, concepts := range f.Values {
		if f.Values[value] = slices.DeleteFunc(concepts, remove); len(f.Values[value]) == 0 {
			delete(f.Values, value)
		}
	}
	return f
}

// Has reports whether the game is recorded.
func (w *RunWriter) Has(key Key) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.keys.has(key)
}

// Len returns how many games are recorded.
func (w *RunWriter) Len() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.keys)
}

// Append records a finished game. It is written at once, and synced within a
// second. A game that is already recorded is refused.
func (w *RunWriter) Append(r *Record) error {
	if err := r.Validate(); err != nil {
		return fmt.Errorf("game %s: %w", r.Key(), err)
	}
	line, err := w.encode(r)
	if err != nil {
		return fmt.Errorf("game %s: %w", r.Key(), err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.keys.has(r.Key()) {
		return fmt.Errorf("game %s is already recorded in %s", r.Key(), w.dir)
	}
	if err := w.raiseFormat(r.format()); err != nil {
		return err
	}
	if _, err := w.log.Append(line); err != nil {
		return err
	}
	w.keys.add(r.Key())
	return nil
}

// Sync returns once every recorded game is on disk.
func (w *RunWriter) Sync() error { return w.log.Sync() }

// Close syncs the run and lets others write it. Closing again does nothing.
func (w *RunWriter) Close() error { return errors.Join(w.log.Close(), w.lock.Close()) }
