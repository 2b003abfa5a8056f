package archive

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/store"
	"twentyq/internal/study"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// Options say what goes into an archive.
type Options struct {
	// IncludeNorms adds the rows of the user's own norms.
	IncludeNorms bool
	// KeepColumns and DropColumns overrule the choice of a lab's own columns.
	KeepColumns, DropColumns []string
	// Labels and Analysis say how a single run is scored. A study's file says that itself.
	Labels   string
	Analysis metrics.Options
}

// Written describes a new archive.
type Written struct {
	Files int
	// LeftOut has a sentence for each thing that was removed, as in the archive's README.
	LeftOut []string
	// Unknown are the folder's files that an archive has no place for. The archive doesn't name them.
	Unknown []string
	// Columns are the lab's own columns that went in.
	Columns []string
	// OwnNormsWithheld is set if Options.IncludeNorms would add something.
	OwnNormsWithheld bool
	Warnings         []string
}

// Write makes the archive of a study's folder or of a run, and saves it as the file out.
func Write(ctx context.Context, from, out string, o Options) (*Written, error) {
	dir, err := os.MkdirTemp("", "twentyq-archive-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	c, w := newCopier(dir, o), new(Written)
	if studydir.IsStudy(from) {
		err = c.copyStudy(ctx, from, w)
	} else {
		err = c.copySingleRun(ctx, from, w)
	}
	if err != nil {
		return nil, err
	}
	if err := c.checkColumnNames(); err != nil {
		return nil, err
	}
	results, err := c.contents.analyze(ctx, quiet(), dir)
	if err == nil {
		err = results.Save(ctx)
	}
	if err != nil {
		return nil, withoutFolder(err, dir)
	}
	if err := c.finish(results.Summaries, w); err != nil {
		return nil, err
	}
	if err := c.compareFolder(from, out, w); err != nil {
		return nil, err
	}
	err = store.Replace(out, func(to io.Writer) (err error) {
		w.Files, err = pack(ctx, to, dir)
		return err
	})
	if err != nil {
		return nil, err
	}
	if z, err := openZip(out, DefaultMaxSize); err != nil {
		w.Warnings = append(w.Warnings, "with its default limits, 'twentyq archive check' will refuse this archive: "+err.Error())
	} else {
		z.close()
	}
	return w, nil
}

func (c *copier) copyStudy(ctx context.Context, from string, w *Written) error {
	conditions, err := study.ConditionsIn(from)
	if err != nil {
		return err
	}
	c.read[filepath.Join(from, studydir.CopyFile)], c.read[filepath.Join(from, studydir.Messages)] = true, true
	if err := c.copyStudyFile(from); err != nil {
		return err
	}
	// A condition that is named after a path has another name in the copy.
	folders, err := study.ConditionsIn(c.dir)
	if err != nil || len(folders) != len(conditions) {
		return fault.Input("%s is no longer the same study once its keys and paths are removed (%v); give its levels and conditions plain names",
			filepath.Join(from, studydir.CopyFile), err)
	}
	var runs []*games.Run
	var played, absent []string
	for i, condition := range conditions {
		if !store.Exists(studydir.RunDir(from, condition), runfile.Manifest) {
			absent = append(absent, folders[i])
			continue
		}
		run, err := games.OpenRun(studydir.RunDir(from, condition))
		if err != nil {
			return err
		}
		runs, played = append(runs, run), append(played, folders[i])
	}
	if runs == nil {
		return fault.Input("%s has no runs; run the study, or merge its shards, first", from)
	} else if absent != nil {
		w.Warnings = append(w.Warnings, "the study is unfinished: it has no run of "+text.QuoteSome(absent))
	}
	if err := c.choosePseudonyms(runs...); err != nil {
		return err
	}
	for i, run := range runs {
		if _, err := c.copyRun(ctx, run, played[i], played[i] != filepath.Base(run.Dir)); err != nil {
			return err
		}
	}
	return c.copyGames(from)
}

// copyGames copies the games files that a study built.
func (c *copier) copyGames(from string) error {
	files, _ := os.ReadDir(filepath.Join(from, studydir.Games)) // a study that builds no games has none
	for _, file := range files {
		name := path.Join(studydir.Games, file.Name())
		// The folder may be the user's own, with other files.
		if _, err := games.ReadFile(filepath.Join(from, name)); err != nil || path.Ext(name) != ".json" || checkName(name) != nil {
			continue
		}
		err := c.copyJSON(filepath.Join(from, name), name, func(keys []string, value string) (string, bool) {
			if slices.Equal(keys, []string{"norms", "source"}) {
				return c.normsName(value), true
			}
			return value, true
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *copier) copySingleRun(ctx context.Context, from string, w *Written) error {
	if store.Exists(from, studydir.Runs) && !store.Exists(from, runfile.Manifest) {
		return fault.Input("%s has runs, but no %s that says how to analyze them; archive one run at a time, as in %s",
			from, studydir.CopyFile, studydir.RunDir(from, "NAME"))
	}
	run, err := games.OpenRun(from)
	if err == nil {
		run, err = run.WithLabels(c.options.Labels)
	}
	if err == nil {
		err = c.choosePseudonyms(run)
	}
	if err != nil {
		return err
	}
	folder := run.Manifest.Name
	if studydir.CheckName(folder, nil) != nil {
		folder = "run"
	}
	p, err := c.copyRun(ctx, run, folder, false)
	if err != nil {
		return err
	}
	a := c.options.Analysis
	for column := range strings.SplitSeq(a.Group, ",") {
		for dropped := range p.dropped {
			if text.ColumnName(column) == text.ColumnName(dropped) {
				return fault.Input("the column %q is left out of the archive, so %s can't use it; if it identifies nobody, name it in %s",
					dropped, fault.Setting("group"), fault.Setting("keep-columns"))
			}
		}
	}
	c.contents.Run = &singleRun{
		Folder: folder, Labels: run.Labels, Definitions: a.Definitions.String(), Only: a.Only.String(), LostAs: a.LostAs, Group: a.Group, Exclude: map[string]string{},
	}
	for id, reason := range a.Exclude {
		// An id that matches nobody may be a recruitment id.
		if p.present[id] {
			c.contents.Run.Exclude[p.participant(id)] = p.text(reason)
		}
	}
	switch settings := runfile.ReadSettings(run.Manifest.Settings); {
	case settings.Source == runfile.FromDialogues:
		w.Warnings = append(w.Warnings, "these games were imported from dialogues; if they are other people's, check that you may pass them on")
	case settings.From != "":
		w.Warnings = append(w.Warnings, "these games have turns of the run "+settings.From+"; if those are other people's, check that you may pass them on")
	}
	return nil
}

// checkColumnNames refuses a mistyped name, which would let a column in that the user meant to leave out.
func (c *copier) checkColumnNames() error {
	seen := slices.Sorted(maps.Keys(c.seen))
	for _, given := range slices.Concat(c.options.KeepColumns, c.options.DropColumns) {
		if !slices.ContainsFunc(seen, func(name string) bool { return text.ColumnName(name) == text.ColumnName(given) }) {
			return fault.Input("the records have no column %q; did you mean %q?", given, text.Nearest(given, seen))
		}
	}
	return nil
}

// finish removes the withheld norms, which the results needed, and adds the files that describe the archive.
func (c *copier) finish(summaries []metrics.Summary, w *Written) error {
	for _, n := range c.contents.Norms {
		for _, folder := range n.Runs {
			if !n.Included {
				if err := os.RemoveAll(filepath.Join(studydir.RunDir(c.dir, folder), runfile.Features)); err != nil {
					return err
				}
			}
		}
	}
	runs, err := countGames(c.dir)
	if err != nil {
		return err
	}
	for _, r := range runs {
		if r.games < r.planned {
			w.Warnings = append(w.Warnings, fmt.Sprintf("%s is unfinished: it has %d of its %d games", r.folder, r.games, r.planned))
		}
	}
	slices.Sort(c.contents.LeftOut)
	w.OwnNormsWithheld = c.ownNormsWithheld
	w.LeftOut, w.Columns = c.contents.LeftOut, slices.Sorted(maps.Keys(c.columns))
	if err := writeCodebook(c.dir, summaries, c.columns); err != nil {
		return err
	}
	if err := c.write(readmeFile, []byte(c.readme(runs, w.Warnings))); err != nil {
		return err
	}
	return store.WriteJSON(filepath.Join(c.dir, contentsFile), c.contents)
}

// compareFolder finds the folder's files that stay out, and warns if its own tables have other numbers.
func (c *copier) compareFolder(from, out string, w *Written) error {
	names, err := filesIn(from)
	if err != nil {
		return err
	}
	zipFile, _ := os.Stat(out)
	var stale []string
	for _, name := range names {
		own, made := filepath.Join(from, name), filepath.Join(c.dir, name)
		info, _ := os.Stat(own)
		switch {
		case c.read[own], zipFile != nil && info != nil && os.SameFile(info, zipFile):
		case !studydir.IsStudy(from) || !store.Exists(made) || !strings.Contains(name, "/") && name != studydir.Report && name != studydir.Methods:
			w.Unknown = append(w.Unknown, name)
		case path.Dir(name) == studydir.Tables && path.Ext(name) == ".csv":
			if differences := compareFiles(name, own, made); len(differences) > 0 {
				stale = append(stale, differences[0].String())
			}
		}
	}
	if stale != nil {
		w.Warnings = append(w.Warnings, fmt.Sprintf("the folder's tables are not what this version computes from its records, so check what you quoted from them; the archive has new ones:\n  %s",
			strings.Join(stale, "\n  ")))
	}
	return nil
}
