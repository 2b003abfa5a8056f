package games

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"os"
	"path/filepath"

	"twentyq/internal/cluster/shard"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
	"twentyq/internal/text"
	"twentyq/norms"
)

// A Run is a folder of recorded games, open for reading. It may be read while
// it is being written.
type Run struct {
	Dir      string
	Manifest Manifest
	// Labels names the set of labels that Records returns.
	Labels string
	// LabelNorms are the norms that a named set's labels came from, or nil.
	LabelNorms *norms.Source

	stored Manifest
	set    *labelSet
}

// OpenRun opens a run, with its default labels.
func OpenRun(dir string) (*Run, error) {
	m, err := readManifest(filepath.Join(dir, runfile.Manifest))
	if err != nil {
		return nil, explainNoRun(dir, err)
	}
	if m.Name == "" {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		m.Name = filepath.Base(absolute)
	}
	// Otherwise a table or figure of one shard would look like the whole run.
	if part := runfile.ReadSettings(m.Settings).Shard; !part.Whole() {
		m.Name += " (shard " + part.String() + ")"
	}
	return (&Run{Dir: dir, stored: m}).WithLabels("")
}

func explainNoRun(dir string, err error) error {
	info, statErr := os.Stat(dir)
	switch {
	case statErr != nil:
		return fault.Input("there is no run at %s; give the folder that play, import or serve wrote", dir)
	case !info.IsDir():
		return fault.Input("%s is a file; give the folder of a run, which contains %s", dir, runfile.Manifest)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case store.Exists(dir, "runs"):
		return fault.Input("%s is a study, not a run; give one of its runs, which are in %s", dir, filepath.Join(dir, "runs"))
	case len(shard.Inside(dir)) > 0:
		return fault.Input("%s contains shards that are not merged; first run: twentyq merge %s -o %[2]s", dir, text.ShellWord(dir))
	case store.Exists(dir, "dialogues.txt"):
		return fault.Input("%s contains dialogues, not a run; first run: twentyq import %s -o RUN", dir, text.ShellWord(dir))
	}
	return fault.Input("%s is not a run: it has no %s; give the folder that play, import or serve wrote", dir, runfile.Manifest)
}

type storedSpaces struct {
	Format int    `json:"format"`
	Games  []Game `json:"games"`
}

// Games returns the games that the run was given, with their trees, or nil if
// it was imported without them.
func (r *Run) Games() ([]Game, error) {
	stored, err := store.ReadJSON[storedSpaces](filepath.Join(r.Dir, runfile.Spaces))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return stored.Games, err
}

type storedFeatures struct {
	Concepts []string        `json:"concepts"`
	Features []norms.Feature `json:"features"`
}

// Norms returns the part of the norms that concerns the run's candidates, or
// nil if the run was made without norms. A feature that no candidate has is left
// out, and so reads as unknown.
func (r *Run) Norms() (*norms.Norms, error) {
	stored, err := store.ReadJSON[storedFeatures](filepath.Join(r.Dir, runfile.Features))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	n, err := norms.New(stored.Concepts, stored.Features)
	if err == nil && r.stored.Norms != nil {
		n.Source = *r.stored.Norms
	}
	return n, err
}

// A keySet has 128-bit hashes of keys, so a million keys take only a few tens of MB.
type keySet map[[2]uint64]struct{}

var keySeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

func hashKey(k Key) [2]uint64 {
	return [2]uint64{maphash.Comparable(keySeeds[0], k), maphash.Comparable(keySeeds[1], k)}
}

func (s keySet) has(k Key) bool {
	_, ok := s[hashKey(k)]
	return ok
}

// add reports whether the key is new.
func (s keySet) add(k Key) bool {
	before := len(s)
	s[hashKey(k)] = struct{}{}
	return len(s) > before
}
