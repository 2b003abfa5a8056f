package bench

import (
	"os"
	"path/filepath"
	"slices"

	"twentyq/internal/store"
)

// PresentRules is the value of the setting "rules" in new folders. Those of the first release lack it.
const PresentRules = "2"

// An Earlier is a folder of the first release whose rules and prompts a run keeps.
type Earlier struct {
	Dir string
	Manifest
}

// FindEarlier returns the folder of the first release that the run continues, or
// nil. That is its own folder, another shard's or, if replay is set, that of Reuse.
func (r Run) FindEarlier(replay bool) *Earlier {
	dirs := []string{r.Dir}
	if !r.Shard.Whole() {
		parent := filepath.Dir(r.Dir)
		siblings, _ := os.ReadDir(parent) // the first shard has none
		for _, sibling := range siblings {
			dirs = append(dirs, filepath.Join(parent, sibling.Name()))
		}
	}
	if replay {
		dirs = append(dirs, r.Reuse)
	}
	i := slices.IndexFunc(dirs, func(dir string) bool { return dir != "" && store.Exists(dir, ManifestName) })
	if i < 0 {
		return nil
	}
	// A damaged manifest is reported when its folder is opened.
	m, err := ReadManifest(dirs[i])
	if err != nil || m.Family != r.Family || m.Common().Rules != "" {
		return nil
	}
	return &Earlier{dirs[i], m}
}
