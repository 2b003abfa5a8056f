package cli

import (
	"path/filepath"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/store"
	"twentyq/internal/study"
	"twentyq/internal/text"
)

// studyFolderHelp ends a paragraph in the help of each command that calls studyRuns.
const studyFolderHelp = "\nA study's folder stands for its runs, which are scored as its study file says."

// runsOf replaces a study's folder by its runs. It returns the study's analysis, or nil if dirs are runs.
func runsOf(a *frame.App, dirs []string) ([]string, *study.RecordedAnalysis, error) {
	isStudy := false
	for _, dir := range dirs {
		switch runs := filepath.Join(dir, studydir.Runs); {
		case !studydir.IsStudy(dir):
		case store.Exists(dir, runfile.Manifest): // the first release took it for the run too
			a.Notef("%s has both a run and a study, and stands for the run; the study's runs are in %s", dir, runs)
		case len(dirs) > 1:
			return nil, nil, fault.Input("%s is a study's folder; give it alone, or give its runs, which are in %s", dir, runs)
		default:
			isStudy = true
		}
	}
	if !isStudy {
		return dirs, nil, nil
	}
	recorded, err := study.AnalysisIn(dirs[0])
	if err != nil {
		return nil, nil, err
	}
	if recorded.Unplayed != nil {
		a.Warnf("these conditions have not been played: %s", text.Some(recorded.Unplayed, 5))
	}
	return recorded.Runs, &recorded, nil
}

// studyRuns is runsOf, and takes from the study file the ways of scoring that no flag gives.
func (f *analysisFlags) studyRuns(a *frame.App, dirs []string) ([]string, *study.RecordedAnalysis, error) {
	dirs, recorded, err := runsOf(a, dirs)
	if recorded == nil {
		return dirs, nil, err
	}
	given := f.cmd.Flags().Changed
	if !given("definitions") {
		f.options.Definitions = recorded.Scoring.Definitions
	}
	if !given("only") {
		f.options.Only = recorded.Scoring.Only
	}
	if !given("lost-as") {
		f.options.LostAs = recorded.Scoring.LostAs
	}
	return dirs, recorded, nil
}
