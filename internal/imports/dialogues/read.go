package dialogues

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/imports"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
	"twentyq/internal/text"
)

// The files of the layout.
const (
	transcriptFile = "dialogues.txt"
	oracleFile     = "oracle_annotations.json"
	guesserFile    = "guesser_annotations.json"
)

// A source is a folder as it is being read.
type source struct {
	folder    string
	decoder   store.Decoder
	checksums map[string]string
	records   []*games.Record
	lines     []int // where each game starts in the transcript
	warnings  []string
}

// Read returns the games of a folder, in the order of its transcript.
func Read(folder string) ([]*games.Record, error) {
	s, err := readSource(folder, store.Decoder{})
	if err != nil {
		return nil, err
	}
	return s.records, nil
}

// Load is Read with the checksums and warnings that an import needs.
func Load(folder string, decoder store.Decoder) (*imports.Games, error) {
	s, err := readSource(folder, decoder)
	if err != nil {
		return nil, err
	}
	return &imports.Games{
		Records: s.records, Settings: runfile.Settings{Source: runfile.FromDialogues}, Checksums: s.checksums, Warnings: s.warnings,
	}, nil
}

// Import loads a folder's games and writes them as a run. It is for commands that import
// as one of their steps, so it never replaces a run.
func Import(folder, runDir, name string, decoder store.Decoder) (*imports.Games, error) {
	g, err := Load(folder, decoder)
	if err != nil {
		return nil, err
	}
	if old, err := games.OpenRun(runDir); err == nil && !maps.Equal(old.Manifest.Inputs, g.Checksums) {
		return nil, fault.Input("%s has other games than %s gives (it differs in: %s), and recorded games are never overwritten; use a new folder",
			runDir, folder, strings.Join(store.Changed(old.Manifest.Inputs, g.Checksums), ", "))
	}
	_, err = g.Write(runDir, name)
	return g, err
}

func readSource(folder string, decoder store.Decoder) (*source, error) {
	if filepath.Base(folder) == transcriptFile {
		folder = filepath.Dir(folder)
	}
	s := &source{folder: folder, decoder: decoder, checksums: map[string]string{}}
	transcript, err := s.readFile(transcriptFile)
	if err != nil {
		return nil, explainNoTranscript(folder, err)
	}
	played, err := parseTranscript(s.path(transcriptFile), transcript)
	if err != nil {
		return nil, err
	}
	labels, err := readEntries[oracleEntry](s, oracleFile)
	if err != nil {
		return nil, err
	}
	lists, err := readEntries[guesserEntry](s, guesserFile)
	if err != nil {
		return nil, err
	}
	listed := map[int]int{}
	for _, e := range lists {
		listed[e.value.ID] = len(e.value.Candidates)
	}
	for _, e := range labels {
		listed[e.value.ID] = len(e.value.Candidates)
	}
	if err := s.addGames(played, listed); err != nil {
		return nil, err
	}
	if labels != nil {
		if err := s.addLabels(labels); err != nil {
			return nil, err
		}
	}
	if lists != nil {
		err = s.addLists(lists)
	}
	return s, err
}

func (s *source) path(file string) string { return filepath.Join(s.folder, file) }

func (s *source) readFile(file string) (string, error) {
	content, err := store.ReadBytes(s.path(file))
	if err != nil {
		return "", err
	}
	s.checksums[file] = store.Checksum(content)
	return s.decoder.Decode(s.path(file), content)
}

func explainNoTranscript(folder string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, pattern := range []string{"*/", "*/*/", "*/*/*/"} {
		if found, _ := fs.Glob(os.DirFS(folder), pattern+transcriptFile); found != nil {
			return fault.Input("%s has no %s, but folders inside it do; import one at a time, such as %s",
				folder, transcriptFile, filepath.Join(folder, filepath.Dir(found[0])))
		}
	}
	return fault.Input("%s has no %s; give the folder that contains it", folder, transcriptFile)
}

// addGames makes a record of each game. listed is the number of candidates that
// the annotations give, by dialogue id.
func (s *source) addGames(played []dialogue, listed map[int]int) error {
	usual := usualSize(played)
	var marked int
	var open []string
	for i, d := range played {
		size := listed[i+1]
		if size == 0 {
			size = usual
		}
		r := &games.Record{Game: strconv.Itoa(i + 1), Repeat: 1, Trial: i + 1, Turns: d.turns, Stop: games.Confirmed}
		var err error
		if r.Candidates, r.Target, err = d.candidates(size); err == nil {
			err = r.Validate()
		}
		if err != nil {
			return fault.Input("%s:%d: game %d: %w", s.path(transcriptFile), d.line, i+1, err)
		}
		if r.Stepwise = listsCandidates(r); r.Stepwise {
			marked++
		}
		if r.Turns[len(r.Turns)-1].Reply.Read() != games.Yes {
			open = append(open, r.Game)
		}
		s.records, s.lines = append(s.records, r), append(s.lines, d.line)
	}
	// A folder is one condition, though a short game may end before its first list.
	if 2*marked > len(played) {
		for _, r := range s.records {
			r.Stepwise = true
		}
	}
	s.warnAbout(open, "the last reply is not a yes; the layout has no other ending, so such a game counts as confirmed")
	return nil
}

func (s *source) warnAbout(ids []string, what string) {
	if ids != nil {
		s.warnings = append(s.warnings, inGames(ids)+" "+what)
	}
}

// inGames writes "in 7 games (1, 4, 5, 6, 9 and 2 more)".
func inGames(ids []string) string {
	return "in " + text.CountSome(ids, "game")
}
