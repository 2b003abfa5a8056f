package session

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// The files of a folder in which norms are made, besides the journal.
const (
	normsManifestName = "norms.json"
	normsTableName    = "norms.csv"
	mentionsName      = "mentions.csv"
)

// A normsManifest says how norms were made. The table is worked out from the journal
// each time, so the concepts and the number of runs may change, as limits do.
type normsManifest struct {
	Format  int    `json:"format"`
	Program string `json:"program"`
	// These are as in [store.Core].
	Settings map[string]string `json:"settings"`
	Prompts  map[string]string `json:"prompts,omitempty"`
	Limits   map[string]string `json:"limits"`
	Changes  []store.Change    `json:"changes,omitempty"`
	// Written has the SHA-256 of each table of norms that was written. Any other is the user's own.
	Written []string `json:"written,omitempty"`
}

func (m normsManifest) core() store.Core {
	return store.Core{Program: m.Program, Settings: m.Settings, Prompts: m.Prompts, Limits: m.Limits, Changes: m.Changes}
}

// normsManifest returns the manifest of a command with these models, if any. inputs describe what it was given.
func (p *modelPlayers) normsManifest(command string, prompts, inputs map[string]string) normsManifest {
	m := normsManifest{Format: 1, Program: store.Program(), Settings: map[string]string{}, Limits: map[string]string{}, Prompts: prompts}
	if p.used() {
		m.Settings, m.Limits = p.options.Settings()
		m.Settings["seed"], m.Settings["attempts"] = strconv.FormatUint(p.options.Seed, 10), strconv.Itoa(p.Attempts)
	}
	m.Settings["command"] = command
	maps.Copy(m.Limits, inputs)
	return m
}

// A normsFolder is locked until it is closed.
type normsFolder struct {
	io.Closer
	dir, table string
	manifest   normsManifest
}

// openNormsFolder starts or resumes a folder. If out is the name of a table, the folder is beside it.
func openNormsFolder(out string, m normsManifest) (*normsFolder, error) {
	f := &normsFolder{dir: out, table: filepath.Join(out, normsTableName), manifest: m}
	if table.ReadsBack(out) {
		f.dir, f.table = strings.TrimSuffix(out, filepath.Ext(out))+"-record", out
	}
	// A refusal for the user's own table should leave no folder behind.
	if !store.Exists(f.dir, normsManifestName) {
		if err := f.checkTable(); err != nil {
			return nil, err
		}
	}
	var err error
	if f.Closer, err = store.LockFolder(f.dir, normsManifestName, runfile.Journal); err != nil {
		return nil, err
	}
	if err := f.resume(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *normsFolder) resume() error {
	if store.Exists(f.dir, normsManifestName) {
		stored, err := store.ReadVersioned[normsManifest](filepath.Join(f.dir, normsManifestName), f.manifest.Format)
		if err != nil {
			return err
		}
		if f.manifest.Changes, err = stored.core().Resume(f.dir, f.manifest.core(), len(stored.Written)); err != nil {
			return err
		}
		f.manifest.Program, f.manifest.Written = stored.Program, stored.Written
	}
	if err := f.checkTable(); err != nil {
		return err
	}
	return f.save()
}

func (f *normsFolder) save() error {
	return store.WriteJSON(filepath.Join(f.dir, normsManifestName), f.manifest)
}

// checkTable refuses to replace a table that somebody else wrote or edited.
func (f *normsFolder) checkTable() error {
	if _, err := os.Stat(f.table); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	content, err := store.ReadBytes(f.table)
	if err == nil && !slices.Contains(f.manifest.Written, store.Checksum(content)) {
		return fault.Input("%s is there already, and was edited or written by something else; rename it, or choose another %s", f.table, fault.Setting("out"))
	}
	return err
}

// write replaces the table of norms. It warns if that changes them, since games record their checksum.
func (f *normsFolder) write(env Env, sheet table.Sheet) error {
	content, err := table.Encode(f.table, sheet)
	if err != nil {
		return err
	}
	if err := f.checkTable(); err != nil {
		return err
	}
	if old, err := os.ReadFile(f.table); err == nil && !slices.Equal(old, content) {
		env.Warnf("%s has changed, so games that were built from it must be built again", f.table)
	}
	f.manifest.Written = text.AppendNew(f.manifest.Written, store.Checksum(content))
	if err := f.save(); err != nil {
		return err
	}
	return store.WriteFile(f.table, content)
}
