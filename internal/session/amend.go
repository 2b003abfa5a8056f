package session

import (
	"path/filepath"
	"slices"

	"twentyq/games"
	"twentyq/internal/journal"
	"twentyq/internal/llm/roles"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
)

// amendUnused lets a run change the settings of roles that have had no reply yet,
// as long as it has no games, or only games of direct guesses. Without this, one
// mistyped model name would waste the replies that the other roles have received.
func amendUnused(dir string, given games.Manifest) error {
	run, err := games.OpenRun(dir)
	if err != nil {
		return nil //nolint:nilerr // WriteRun creates the run, or reports what is wrong with it
	}
	lock, err := store.Lock(dir)
	if err != nil {
		return err
	}
	defer lock.Close()
	stored, err := readManifest(dir)
	if err != nil || stored.Settings == nil {
		return err
	}
	before, now := runfile.ReadSettings(stored.Settings), runfile.ReadSettings(given.Settings)
	amendable := journal.Roles()
	for r, err := range run.Records() {
		if err != nil || before.RefereeInUse() != runfile.ByProgram || !onlyGuesses(r) {
			return nil //nolint:nilerr // WriteRun reports a damaged record
		}
		// The program finished this game without these two.
		amendable = []string{roles.Answerer, roles.Oracle}
	}
	usage, err := journal.ReadUsage(filepath.Join(dir, runfile.Journal))
	if err != nil {
		return err
	}
	unused := map[string]bool{}
	for _, role := range amendable {
		unused[role] = before.Model(role).Name != "" && now.Model(role).Name != ""
	}
	for _, u := range usage {
		delete(unused, u.Role)
	}
	changes := runfile.AmendRoles(stored.Settings, given.Settings, unused)
	stored.Changes = append(stored.Changes, runfile.RunChanges[games.Change](changes)...)
	return store.WriteJSON(filepath.Join(dir, runfile.Manifest), stored)
}

func onlyGuesses(r *games.Record) bool {
	return !slices.ContainsFunc(r.Turns, func(t games.Turn) bool { return !isGuess(r, t.Question) })
}
