package archive

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/imports/coding"
	"twentyq/internal/runfile"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// A copier makes the copy of a folder that can be published. It takes only the files that it names.
type copier struct {
	secrets
	options  Options
	dir      string
	contents contents
	// pseudonyms must be chosen before a run is copied.
	pseudonyms pseudonyms
	// read has the paths of the files that were taken, or that never are.
	read map[string]bool
	// columns are the lab's own columns that went in, and seen also has those that didn't.
	columns, seen    map[string]bool
	ownNormsWithheld bool
}

func newCopier(dir string, o Options) *copier {
	c := &copier{
		options: o, dir: dir, contents: contents{Format: format, Program: store.Program()},
		read: map[string]bool{}, columns: map[string]bool{}, seen: map[string]bool{"participant": true},
	}
	c.secrets = secrets{short: map[string]string{}, note: func(format string, args ...any) {
		c.contents.LeftOut = text.AppendNew(c.contents.LeftOut, fmt.Sprintf(format, args...))
	}}
	return c
}

func (c *copier) choosePseudonyms(runs ...*games.Run) (err error) {
	c.pseudonyms, err = choosePseudonyms(runs, slices.Contains(c.options.KeepColumns, "participant"))
	return err
}

// write saves a file of the copy. Names are as in the zip, with slashes.
func (c *copier) write(name string, content []byte) error {
	return store.WriteFile(filepath.Join(c.dir, filepath.FromSlash(name)), content)
}

// copyJSON copies a JSON file, if it exists. With a nil edit it is copied as it is.
func (c *copier) copyJSON(from, name string, e edit) error {
	if !store.Exists(from) {
		return nil
	}
	c.read[from] = true
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if e != nil {
		content = bytes.TrimSpace(bytes.TrimPrefix(content, []byte("\ufeff")))
		if content, err = rewrite(content, e, jsontext.WithIndent("  ")); err != nil {
			return fault.Input("%s is damaged: %w; restore it from a copy", from, err)
		}
		content = append(content, '\n')
	}
	return c.write(name, content)
}

// copyLog copies the complete lines of a log, if it exists.
func (c *copier) copyLog(ctx context.Context, from, name string, e edit) error {
	if !store.Exists(from) {
		return nil
	}
	c.read[from] = true
	return store.Replace(filepath.Join(c.dir, filepath.FromSlash(name)), func(w io.Writer) error {
		for line, err := range store.Lines(from) {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			edited, err := rewrite(line.Bytes, e)
			if err != nil {
				return store.DamagedLine(from, line, err)
			}
			if _, err := fmt.Fprintf(w, "%s\n", edited); err != nil {
				return err
			}
		}
		return nil
	})
}

// copyRun copies a run to runs/FOLDER. If rename is set, the folder's name also replaces the run's own.
func (c *copier) copyRun(ctx context.Context, run *games.Run, folder string, rename bool) (*people, error) {
	p, err := readPeople(run, c.pseudonyms, c.options, c.note)
	if err != nil {
		return nil, err
	}
	maps.Copy(c.columns, p.kept)
	maps.Copy(c.seen, p.kept)
	maps.Copy(c.seen, p.dropped)
	from := func(name string) string { return filepath.Join(run.Dir, filepath.FromSlash(name)) }
	to := func(name string) string { return path.Join(studydir.Runs, folder, name) }
	manifest := func(keys []string, value string) (string, bool) {
		if rename && slices.Equal(keys, []string{"name"}) {
			return folder, true
		}
		return c.editManifest(p, keys, value), true
	}
	documents := map[string]edit{runfile.Manifest: manifest, runfile.Features: nil, runfile.Spaces: func(keys []string, value string) (string, bool) {
		if last(keys) == "id" {
			return p.game(value), true
		}
		return value, true
	}}
	logs := map[string]edit{runfile.Records: p.editLine, runfile.Turns: p.editLine, runfile.Journal: func(keys []string, value string) (string, bool) {
		return c.editCall(p, keys, value), true
	}}
	for _, set := range run.LabelSets()[1:] {
		documents[path.Join(runfile.Labels, set+".json")], logs[path.Join(runfile.Labels, set+".jsonl")] = manifest, p.editLine
		sheet := path.Join(runfile.Labels, set+".csv")
		if err := c.copyCodes(from(sheet), to(sheet), p); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(documents)) {
		if err := c.copyJSON(from(name), to(name), documents[name]); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(logs)) {
		if err := c.copyLog(ctx, from(name), to(name), logs[name]); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(c.copyPages(run, folder), c.copyPrompts(run, folder)); err != nil {
		return nil, err
	}
	if c.read[from(runfile.IDs)] = true; store.Exists(from(runfile.IDs)) {
		c.note("%s, which has the recruitment ids.", runfile.IDs)
	}
	if c.read[from(runfile.Keys)] = true; store.Exists(from(runfile.Keys)) {
		c.note("%s, which has the keys of the experimenter's links.", runfile.Keys)
	}
	c.useNorms(run, folder)
	return p, nil
}

// copyCodes copies the sheet in which a run keeps a coder's set, if it exists. It is the only copy of a sample's codes.
func (c *copier) copyCodes(from, name string, p *people) error {
	if !store.Exists(from) {
		return nil
	}
	c.read[from] = true
	sheet, err := coding.EditKept(from, p.text)
	if err != nil {
		return err
	}
	return table.WriteFile(filepath.Join(c.dir, filepath.FromSlash(name)), sheet)
}

// copyPages copies the pages that participants read. The cells of a design have folders of their own.
func (c *copier) copyPages(run *games.Run, folder string) error {
	for _, pattern := range []string{"consent.md", "instructions.md", "debriefing.md", "language.yaml", "*/instructions.md", "*/debriefing.md"} {
		names, _ := fs.Glob(os.DirFS(run.Dir), "pages/"+pattern) // the patterns are valid
		for _, name := range names {
			from := filepath.Join(run.Dir, filepath.FromSlash(name))
			c.read[from] = true
			content, err := os.ReadFile(from)
			if err == nil {
				err = c.write(path.Join(studydir.Runs, folder, name), []byte(c.prose(string(content), c.link)))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// copyPrompts writes a file for each prompt that the run was played with.
func (c *copier) copyPrompts(run *games.Run, folder string) error {
	// With another set of labels, the manifest would have that set's prompts.
	recorded, err := run.WithLabels(games.RecordedLabels)
	if err != nil {
		return err
	}
	for name, prompt := range recorded.Manifest.Prompts {
		if studydir.CheckName(name, nil) == nil {
			if err := c.write(path.Join(promptsFolder, folder, name+".txt"), []byte(prompt+"\n")); err != nil {
				return err
			}
		}
	}
	return nil
}

// editManifest cleans a string of run.json, or of a set of labels.
func (c *copier) editManifest(p *people, keys []string, value string) string {
	switch key := last(keys); {
	case len(keys) == 0, keys[0] == "prompts", keys[0] == "inputs", key == "sha256":
		return value
	case keys[0] == "norms" && key == "source":
		return c.normsName(value)
	case strings.HasSuffix(key, "extra-body"):
		body, err := rewrite([]byte(value), func(keys []string, value string) (string, bool) { return c.requestText(keys, value), true })
		if err != nil {
			return hidden
		}
		return string(body)
	case strings.HasSuffix(key, "-command"):
		return c.command(value)
	case key == "excluded-rows":
		return p.text(value)
	}
	return c.path(c.keys(address.ReplaceAllStringFunc(value, c.server)))
}

// editCall cleans a string of the journal.
func (c *copier) editCall(p *people, keys []string, value string) string {
	switch {
	case len(keys) == 0:
		return value
	case keys[0] == "sent":
		return c.requestText(keys[1:], value)
	case keys[0] == "model", keys[0] == "version":
		return c.path(value)
	case keys[0] == "key" && last(keys) == "game":
		return cmp.Or(p.calls[value], p.text(value))
	case keys[0] == "reply":
		return p.text(value)
	}
	return value
}

// filesIn lists the files under a folder in order, with slashes, leaving out hidden ones such as locks.
func filesIn(dir string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, name)
		}
		return err
	})
	return names, err
}
