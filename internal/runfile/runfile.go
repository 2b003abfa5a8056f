// Package runfile describes the folder of a run, for the packages that
// must agree on it: the names of the files, and the [Settings] and [Limits] that
// run.json records. docs/formats.md describes each file.
//
// The packages studydir and benchdir do the same for the other two kinds of folder.
package runfile

import "path/filepath"

// The files of a run, and its folder of named sets of labels.
const (
	Manifest = "run.json"
	Records  = "games.jsonl"
	Spaces   = "spaces.json"
	Features = "features.json"
	Journal  = "calls.jsonl"
	// Turns has every step of people's games, written as they are played.
	Turns  = "turns.jsonl"
	Labels = "labels"
)

// LabelsManifest returns the path of the manifest of a named set of labels of the run in dir.
func LabelsManifest(dir, set string) string { return filepath.Join(dir, Labels, set+".json") }
