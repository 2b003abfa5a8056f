package study

import (
	"context"
	"path/filepath"
	"slices"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/report/page"
	"twentyq/internal/runfile"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/session"
	"twentyq/internal/store"
	"twentyq/metrics"
)

// readCopy reads the study that was last run in dir. It opens no file that the
// study names, because those paths are relative to the original file.
func readCopy(dir string) (*Study, error) {
	path := filepath.Join(dir, studydir.CopyFile)
	content, err := store.Decoder{}.ReadText(path)
	if err != nil {
		return nil, err
	}
	s, err := decode(path, content, false)
	if err != nil {
		return nil, fault.Input("%w; run the study there again", err)
	}
	return s, nil
}

// AnalyzeFolder analyzes the study that was last run in dir, from the copy of its file and from its
// runs alone. It leaves out conditions that have no run. No warning in the results names a folder.
func AnalyzeFolder(ctx context.Context, env session.Env, dir string) (*Results, error) {
	s, err := readCopy(dir)
	if err != nil {
		return nil, err
	}
	absent := func(name string) bool { return !store.Exists(studydir.RunDir(dir, name), runfile.Manifest) }
	s.Conditions = slices.DeleteFunc(s.Conditions, func(c session.Condition) bool { return absent(c.Name) })
	s.Comparisons = slices.DeleteFunc(s.Comparisons, func(c Comparison) bool { return absent(c.A) || absent(c.B) })
	if len(s.Conditions) == 0 {
		return nil, fault.Input("%s has no run of its study; run the study there again", dir)
	}
	s.Figures.Font = ""
	if s.validateView() != nil {
		// A factor that the figures name doesn't vary among the runs that there are.
		s.Figures.X, s.Figures.Color, s.Figures.Facet = "", "", ""
	}
	r := &Results{study: s, env: env, dir: dir, factors: s.varying()}
	if err := r.scoreConditions(ctx); err != nil {
		return nil, err
	}
	page.Shareable(r.Summaries)
	return r, r.test()
}

// AnalyzeRun is AnalyzeFolder for one run without a study file. The columns
// of o.Group, if any, are its factors. The results are saved in dir.
func AnalyzeRun(ctx context.Context, env session.Env, dir string, run *games.Run, o metrics.Options) (*Results, error) {
	r := &Results{study: &Study{}, env: env, dir: dir}
	if err := r.score(ctx, run, o); err != nil {
		return nil, err
	}
	for _, s := range r.Summaries {
		r.study.Conditions = append(r.study.Conditions, session.Condition{Levels: s.Levels})
	}
	r.factors = r.study.varying()
	page.Shareable(r.Summaries)
	return r, r.test()
}

// ConditionsIn returns the names of the conditions of the study that was last run in dir.
func ConditionsIn(dir string) (names []string, err error) {
	s, err := readCopy(dir)
	if err != nil {
		return nil, err
	}
	for _, c := range s.Conditions {
		names = append(names, c.Name)
	}
	return names, nil
}

// Places returns the index of each run among its study's conditions.
// It returns false unless all are runs in the folder of one study.
func Places(runDirs []string) ([]int, bool) {
	var folder string
	var conditions []string
	places := make([]int, len(runDirs))
	for i, dir := range runDirs {
		dir, err := filepath.Abs(dir)
		if err == nil && i == 0 {
			folder = filepath.Dir(filepath.Dir(dir))
			conditions, err = ConditionsIn(folder)
		}
		places[i] = slices.IndexFunc(conditions, func(name string) bool { return studydir.RunDir(folder, name) == dir })
		if err != nil || places[i] < 0 {
			return nil, false
		}
	}
	return places, true
}
