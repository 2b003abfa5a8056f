package report

import (
	"fmt"
	"path/filepath"
	"slices"

	"twentyq/games"
	"twentyq/internal/journal"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// warnOfSameModels warns where the journals show that one model replied under several
// names. That is also a caveat, for the comparisons that it undermines.
func warnOfSameModels(summaries []metrics.Summary, runs []*games.Run) {
	var names []string
	for _, run := range runs {
		names = text.AppendNew(names, Models(run)...)
	}
	if len(names) < 2 {
		return // there is no need to read the journals
	}
	served := make([]servedRun, len(runs))
	var all []journal.Naming
	for i, run := range runs {
		var err error
		if served[i], err = readServed(run); err != nil {
			addWarning(summaries, run, fmt.Sprintf("the %s of %s can't be read, so it is not known which models replied", runfile.Journal, run.Manifest.Name))
		}
		all = text.AppendNew(all, served[i].namings()...)
	}
	warned := map[string]string{} // the warning for each reported model
	for _, same := range journal.FindSameModels(all) {
		warning := withoutFolders(same).String()
		warned[same.Reported] = warning
		for _, r := range served {
			if !slices.ContainsFunc(r.namings(), func(n journal.Naming) bool { return n.Reported == same.Reported }) {
				continue
			}
			addWarning(summaries, r.run, warning)
			compared := false
			for _, other := range served {
				if r.renames(other, same.Reported) {
					compared = true
					addCaveat(summaries, r.run, metrics.Caveat{Text: warning, Against: other.run.Dir})
				}
			}
			if !compared && len(journal.FindSameModels(r.namings())) > 0 {
				// Two of its own roles are one model, which affects all its comparisons.
				addCaveat(summaries, r.run, metrics.Caveat{Text: warning})
			}
		}
	}
	// An alias and its snapshot are harmless, unless they are the only difference between two
	// runs.
	for i, a := range served {
		for _, b := range served[i+1:] {
			reported, same := a.differsOnlyInNames(b)
			if !same {
				continue
			}
			if warned[reported] == "" {
				warned[reported] = fmt.Sprintf("%s and %s differ only in what they call one model, %.120q, so that model is compared with itself",
					a.run.Manifest.Name, b.run.Manifest.Name, ModelName(reported))
				addWarning(summaries, a.run, warned[reported])
			}
			addCaveat(summaries, a.run, metrics.Caveat{Text: warned[reported], Against: b.run.Dir})
		}
	}
}

func withoutFolders(same journal.SameModel) journal.SameModel {
	short := journal.SameModel{Reported: ModelName(same.Reported)}
	for _, name := range same.Requested {
		short.Requested = append(short.Requested, ModelName(name))
	}
	return short
}

// A servedRun is a run with the names that the server reported for its models, by the
// setting that names each model.
type servedRun struct {
	run       *games.Run
	bySetting map[string][]journal.Naming
}

func readServed(run *games.Run) (servedRun, error) {
	r := servedRun{run, map[string][]journal.Naming{}}
	usage, err := journal.ReadUsage(filepath.Join(run.Dir, runfile.Journal))
	settings := settingsOf(run)
	for _, u := range usage {
		// The journal also has the calls of sets of labels that are not in use.
		if settings.Model(u.Role).Name == u.Model {
			r.bySetting[u.Role+"-model"] = journal.Namings([]journal.RoleUsage{u}, run.Manifest.Limits)
		}
	}
	return r, err
}

func (r servedRun) namings() (all []journal.Naming) {
	for _, role := range journal.Roles() {
		all = append(all, r.bySetting[role+"-model"]...)
	}
	return all
}

// renames reports whether the runs have different names for the reported model in one role.
func (r servedRun) renames(other servedRun, reported string) bool {
	isReported := func(n journal.Naming) bool { return n.Reported == reported }
	for _, role := range journal.Roles() {
		if slices.ContainsFunc(r.bySetting[role+"-model"], isReported) && slices.ContainsFunc(other.bySetting[role+"-model"], isReported) &&
			settingsOf(r.run).Model(role).Name != settingsOf(other.run).Model(role).Name {
			return true
		}
	}
	return false
}

// differsOnlyInNames reports whether the runs' settings differ in nothing but
// their names for the same models, and returns one of those models.
func (r servedRun) differsOnlyInNames(other servedRun) (reported string, same bool) {
	a, b := r.run.Manifest, other.run.Manifest
	if len(store.Changed(a.Inputs, b.Inputs))+len(store.Changed(a.Prompts, b.Prompts)) > 0 {
		return "", false
	}
	for _, setting := range store.Changed(a.Settings, b.Settings) {
		if !slices.EqualFunc(r.bySetting[setting], other.bySetting[setting], journal.Naming.SameModelAs) || len(r.bySetting[setting]) == 0 {
			return "", false
		}
		reported = r.bySetting[setting][0].Reported
	}
	return reported, reported != ""
}
