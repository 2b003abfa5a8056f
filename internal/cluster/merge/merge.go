package merge

import (
	"context"
	"slices"

	"twentyq/internal/cluster/shard"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/runfile/benchdir"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/store"
)

// A Kind is what a folder contains.
type Kind string

// The kinds of folder.
const (
	Run   Kind = "run"
	Study Kind = "study"
	Bench Kind = "clarify bench"
)

// Marker is the file that identifies a folder of this kind.
func (k Kind) Marker() string {
	return map[Kind]string{Run: runfile.Manifest, Study: studydir.CopyFile, Bench: benchdir.ManifestName}[k]
}

func kindOf(dir string) Kind {
	for _, k := range []Kind{Run, Study, Bench} {
		if store.Exists(dir, k.Marker()) {
			return k
		}
	}
	return ""
}

// A Result says what was merged.
type Result struct {
	Kind Kind
	// Records counts the shards' games or records, and Added those that the output lacked.
	Shards, Records, Added int
	Warnings               []string
}

// A merger collects writes while it checks the shards. They are done once all checks have passed.
type merger struct {
	Result
	ctx context.Context
	// folders are locked before the first write.
	folders []string
	writes  []func() error
	labels  shardLabels
}

func (m *merger) later(write func() error) { m.writes = append(m.writes, write) }

// Folders merges shards into out. Each input is a shard's folder, or a folder
// that shards shared, which out may be too.
func Folders(ctx context.Context, inputs []string, out string) (Result, error) {
	dirs, kind, err := find(inputs)
	if err != nil {
		return Result{}, err
	}
	if err := checkOutput(out, kind, dirs); err != nil {
		return Result{}, err
	}
	m := &merger{Result: Result{Kind: kind, Shards: len(dirs)}, ctx: ctx, folders: []string{out}}
	check := map[Kind]func([]string, string) error{Run: m.run, Study: m.study, Bench: m.bench}[kind]
	if err := check(dirs, out); err != nil {
		return Result{}, err
	}
	m.warnOfDisputes()
	for _, dir := range m.folders {
		lock, err := store.Lock(dir)
		if err != nil {
			return Result{}, err
		}
		defer lock.Close()
	}
	for _, write := range m.writes {
		if err := write(); err != nil {
			return Result{}, err
		}
	}
	return m.Result, nil
}

// find returns the shards' folders, which are all of one kind.
func find(inputs []string) (dirs []string, kind Kind, err error) {
	for _, input := range inputs {
		inside := shard.Inside(input)
		if len(inside) == 0 {
			dirs = append(dirs, input)
		}
		for _, s := range inside {
			dirs = append(dirs, s.Under(input))
		}
	}
	for _, dir := range dirs {
		switch k := kindOf(dir); {
		case !store.Exists(dir):
			return nil, "", fault.Input("there is no folder %s; give the folders that the shards wrote", dir)
		case k == "":
			return nil, "", fault.Input("%s contains no run, study or clarify bench; if it is a shard that stopped at its start, run its command again", dir)
		case kind != "" && k != kind:
			return nil, "", fault.Input("%s is a %s, but %s is a %s; merge the shards of one command", dirs[0], kind, dir, k)
		default:
			kind = k
		}
	}
	return dirs, kind, nil
}

func checkOutput(out string, kind Kind, dirs []string) error {
	switch has := kindOf(out); {
	case !store.Exists(out): // creating the folder reports what is wrong with its path
	case slices.ContainsFunc(dirs, func(dir string) bool { return store.SameFile(dir, out) }):
		return fault.Input("%s is among the shards; merge into a folder of its own", out)
	case has != "" && has != kind:
		return fault.Input("%s is a %s, and the shards are of a %s; choose a new folder", out, has, kind)
	case has == "" && kind != Study: // a study may share its folder with the user's files
		return store.Vacant(out, shard.Folder)
	}
	return nil
}
