package session

import (
	"path/filepath"
	"slices"

	"twentyq/games"
	"twentyq/internal/llm/roles"
	"twentyq/internal/runfile"
	"twentyq/internal/setting"
	"twentyq/internal/store"
)

// This file lets work that the first release began ask for labels and lists as it did then. Schemas
// and prompts are part of a request's hash, so that work could otherwise neither resume nor replay.

// askAsFirstRelease uses that release's prompts, and leaves out structured output and its
// setting. It does nothing if the user has turned structured output on.
func (p *modelPlayers) askAsFirstRelease(a Asking) error {
	if setting.Or(a.Structured, false) {
		return nil
	}
	p.Structured, p.structured = false, store.Opt[bool]{}
	return p.loadPrompts(roles.LoadFirstPrompts, a.Prompts)
}

func predatesSchemas(m games.Manifest) bool {
	return runfile.ReadSettings(m.Settings).PredatesStructuredOutput()
}

// firstReleaseWroteJournal is for a folder that has no manifest to say so.
func (l Labelling) firstReleaseWroteJournal(dir string) bool {
	return l.Structured == nil && roles.HasOnlyUnstructuredLabels(filepath.Join(dir, runfile.Journal))
}

// begunByFirstRelease reports that of the job's run. A new run follows the other
// conditions of its study and the other shards, so that all have the same oracle.
func (j Job) begunByFirstRelease() bool {
	isOld := func(dir string) bool {
		m, err := readManifest(dir)
		return err == nil && predatesSchemas(m)
	}
	if store.Exists(j.Dir, runfile.Manifest) {
		return isOld(j.Dir)
	}
	return j.firstReleaseWroteJournal(j.Dir) || slices.ContainsFunc(relatedRuns(j.Dir, true), isOld)
}

// begunByFirstRelease reports that of the named set. Without the set, only a
// replay follows the journal, which other sets have written too.
func (j LabelJob) begunByFirstRelease(dir, name string) bool {
	if m, err := store.ReadJSON[games.Manifest](runfile.LabelsManifest(dir, name)); err == nil {
		return predatesSchemas(m)
	}
	return j.Client.Offline && j.firstReleaseWroteJournal(dir)
}
