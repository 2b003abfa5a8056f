package shard

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/text"
)

// Folder contains the shards that were given one output folder, each in its own.
const Folder = "shards"

// Inside returns the shards that have a folder under dir.
func Inside(dir string) []Shard {
	var shards []Shard
	entries, _ := os.ReadDir(filepath.Join(dir, Folder))
	for _, entry := range entries {
		if s, err := Parse(strings.Replace(entry.Name(), "-of-", "/", 1)); err == nil && entry.Name() == s.name() {
			shards = append(shards, s)
		}
	}
	return shards
}

func (s Shard) name() string { return fmt.Sprintf("%d-of-%d", s.I, s.N) }

// Under returns the shard's folder in an output folder that shards share.
func (s Shard) Under(dir string) string { return filepath.Join(dir, Folder, s.name()) }

// Place returns the folder to write for the output folder dir. That is dir
// itself, unless a job array shares it now or did before. The marker is a file
// or folder that the command writes. Place writes nothing.
func (c Choice) Place(dir, marker string) (string, error) {
	others := Inside(dir)
	_, err := os.Stat(filepath.Join(dir, marker))
	used := err == nil
	_, err = os.Stat(filepath.Join(dir, Folder))
	shared := err == nil
	other := slices.IndexFunc(others, func(s Shard) bool { return s.N != c.N })
	switch {
	case c.Whole() && len(others) > 0 && !used:
		return "", fault.Input("%s contains shards that are not merged, and their work would be done again; first run: twentyq merge %s -o %[2]s", dir, text.ShellWord(dir))
	case c.Whole() || !c.FromArray && !shared:
		return dir, nil
	case other >= 0:
		return "", fault.Input("%s was begun in %d shards, and this is shard %s; %s; or choose a new folder", dir, others[other].N, c.Shard, resubmitAdvice)
	case used && len(others) == 0:
		return "", fault.Input("%s contains work that was begun without a job array; continue with the command that began it, or choose a new folder", dir)
	}
	return c.Under(dir), nil
}
