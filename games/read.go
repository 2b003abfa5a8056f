package games

import (
	"bytes"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"twentyq/internal/fault"
	"twentyq/internal/store"
	"twentyq/internal/table"
)

// ReadFile reads games from any of these, and detects which it is:
//
//   - a games file, as Write writes it;
//   - contrast_sets.json of Bertolazzi et al. (2023) and files like it, with the trees
//     of contrast_sets_with_features.json if that is beside it;
//   - the instances of clembench's guesswhat;
//   - a CSV, TSV or xlsx table with the column target and, unless it is for games without a list, candidates;
//   - a text file with a target in each line.
//
// Games without an id are numbered by their place, from 1.
func ReadFile(path string) (*File, error) { return Read(path, ReadOptions{}) }

// ReadSpaces is ReadFile for callers that need no targets: a game may lack
// one, and its Target is then empty.
func ReadSpaces(path string) (*File, error) { return Read(path, ReadOptions{TargetsOptional: true}) }

// ReadOptions say how Read reads games. The zero value is that of ReadFile.
type ReadOptions struct {
	// TargetsOptional lets a game lack a target, as in ReadSpaces.
	TargetsOptional bool
	// Encoding is the encoding of a text table, such as "windows-1250". The default
	// is UTF-8, or else Windows-1252 or UTF-16 with a warning.
	Encoding string
	// FirstRelease ignores what the first release ignored, so that a run that it began gets the
	// same games again. A table then has priors only in a column named priors or prior, and has no
	// hypotheses, given, aliases or theme. Other projects' files have no priors.
	FirstRelease bool
	// Notef gets a note about a table's unused columns, and Warnf one about an encoding that
	// was assumed. Either may be nil.
	Notef, Warnf func(format string, args ...any)
}

func (o ReadOptions) decoder() store.Decoder {
	return store.Decoder{Encoding: o.Encoding, Warnf: o.Warnf}
}

// Read is ReadFile with options.
func Read(path string, o ReadOptions) (*File, error) {
	f := &File{}
	drafts, err := readDrafts(path, f, o)
	if err != nil {
		return nil, err
	}
	if len(drafts) == 0 {
		return nil, fault.Input("%s: there are no games in it; 'twentyq games build' makes some", path)
	}
	if f.Games, err = finishDrafts(drafts, !o.TargetsOptional); err != nil {
		return nil, fault.Input("%w", err)
	}
	return f, nil
}

// readDrafts also sets f.Norms, if the file names any.
func readDrafts(path string, f *File, o ReadOptions) ([]draft, error) {
	stored, err := store.ReadBytes(path) // only once, since it may be a pipe
	if err != nil {
		return nil, err
	}
	if table.IsWorkbook(stored) {
		return readGamesTable(path, stored, o)
	}
	start := bytes.TrimPrefix(bytes.TrimPrefix(stored, []byte("\xff\xfe")), []byte("\xfe\xff"))
	start = bytes.TrimLeft(start, "\ufeff \t\r\n\x00") // in UTF-8 or UTF-16
	if len(start) == 0 {
		return nil, nil
	}
	if !strings.EqualFold(filepath.Ext(path), ".json") && start[0] != '{' && start[0] != '[' {
		if drafts, err := readTargetLines(path, stored, o); drafts != nil || err != nil {
			return drafts, err
		}
		return readGamesTable(path, stored, o)
	}
	root, err := decodeJSON(path, stored, o)
	if err != nil {
		return nil, err
	}
	// The format comes first, because a newer format may have any layout.
	if err := checkFileFormat(root.Get("format")); err != nil {
		return nil, err
	}
	switch {
	case root.Get("experiments") != nil:
		return readClembench(root, o)
	case isContrastSets(root):
		return readContrastSets(path, root, o)
	}
	return readOwnFormat(root, f)
}

// decodeJSON leaves JSON in UTF-8 as it is: the encoding may be meant for the
// norms, and games files are written in UTF-8.
func decodeJSON(path string, stored []byte, o ReadOptions) (*jsonValue, error) {
	if utf8.Valid(stored) {
		o.Encoding = ""
	}
	content, err := o.decoder().Decode(path, stored)
	if err != nil {
		return nil, err
	}
	return parseJSON(path, content)
}
