// Package studydir knows the layout of a study's output folder, for the code
// that reads or merges such a folder without running the study.
package studydir

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/setting"
	"twentyq/internal/store"
)

// The files and folders in a study's folder.
const (
	// CopyFile is the copy of the study file. It is not called study.yaml, because
	// that may be the user's own file in the same folder.
	CopyFile = "study-as-run.yaml"
	Runs     = "runs"
	Games    = "games"
	Tables   = "tables"
	Figures  = "figures"
	Methods  = "methods.md"
	Report   = "report.html"
	// Messages has all notes and warnings of the last command, of which the screen shows a few.
	Messages = "messages.txt"
)

// IsStudy reports whether dir is a study's folder.
func IsStudy(dir string) bool { return store.Exists(dir, CopyFile) }

// RunDir returns the folder of a condition's run.
func RunDir(dir, condition string) string { return filepath.Join(dir, Runs, condition) }

var (
	// fileName matches the names that are valid for a file or folder on every system.
	fileName = lazyregexp.New(`^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N} ._+=,()-]*[\p{L}\p{M}\p{N}_+)-])?$`)
	// deviceName matches the names that Windows reserves for devices.
	deviceName = lazyregexp.New(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// CheckName checks that a condition or a set of games can have a folder or
// file with this name, next to those that are taken.
func CheckName(name string, taken []string) error {
	switch {
	case name == "":
		return setting.Bad("name", "is missing; give one")
	case utf8.RuneCountInString(name) > 80 || !fileName.MatchString(name) || deviceName.MatchString(name):
		return setting.Bad("name", "is %q, which can't name a folder; use up to 80 letters, digits, spaces and . _ - + = , ( )", name)
	case slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(name, other) }):
		return setting.Bad("name", "is %q, which is taken; give each its own name", name)
	}
	return nil
}

// Decoder reads the text of a study file or of its copy. It accepts no-break
// spaces, with which text from a web page or a word processor is often indented.
func Decoder(content string) *yaml.Decoder {
	return yaml.NewDecoder(strings.NewReader(strings.ReplaceAll(content, "\u00a0", " ")))
}
