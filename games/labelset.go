package games

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
)

// RecordedLabels names the labels that are in the records themselves.
const RecordedLabels = "recorded"

var labelSetName = lazyregexp.New(`^[\p{L}\p{N}][\p{L}\p{N}._+-]*$`)

// validSetName reports whether a name is a valid file name on every system.
func validSetName(name string) bool {
	return utf8.RuneCountInString(name) <= 64 && labelSetName.MatchString(name)
}

// labelLine is what a named set has for one game.
type labelLine struct {
	Key
	// Reference is the reference set that the labels add to a game without a list.
	Reference []string       `json:"reference,omitempty"`
	Turns     []labelledTurn `json:"turns"`
}

// A labelledTurn keeps labels and votes as they are written, since a whole set is held in
// memory, and "-9000" is far smaller than what it stands for.
type labelledTurn struct {
	Labels      string   `json:"labels,omitempty"`
	Values      []string `json:"values,omitempty"`
	Votes       string   `json:"votes,omitempty"`
	Fits        string   `json:"fits,omitempty"`
	Verdict     Verdict  `json:"verdict,omitempty"`
	GuesserList []string `json:"guesser,omitzero"`
	Kind        Kind     `json:"kind,omitempty"`
	Guess       string   `json:"guess,omitempty"`
}

// A labelSet replaces all of the records' labels or none, and likewise their
// guesser lists, so that two oracles are never mixed in one analysis.
type labelSet struct {
	path            string
	games           map[Key]*labelLine
	labels, guesser bool
}

// LabelSets returns the names of the run's sets of labels, RecordedLabels first.
func (r *Run) LabelSets() []string {
	names := []string{RecordedLabels}
	entries, _ := os.ReadDir(filepath.Join(r.Dir, runfile.Labels))
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".json"); ok && validSetName(name) {
			names = append(names, name)
		}
	}
	return names
}

// WithLabels returns the run with the named set of labels; "" is the default
// set. The settings of its manifest then describe that set's oracle and guesser.
func (r *Run) WithLabels(name string) (*Run, error) {
	name = cmp.Or(name, r.stored.DefaultLabels, RecordedLabels)
	with := &Run{Dir: r.Dir, Manifest: r.stored, Labels: name, stored: r.stored}
	if name == RecordedLabels {
		return with, nil
	}
	if sets := r.LabelSets(); !slices.Contains(sets, name) {
		return nil, fault.Input("%s has no labels named %q; it has: %s", r.Dir, name, strings.Join(sets, ", "))
	}
	base := filepath.Join(r.Dir, runfile.Labels, name)
	m, err := readManifest(base + ".json")
	if err != nil {
		return nil, err
	}
	if with.set, err = readLabelSet(base+".jsonl", m); err != nil {
		return nil, err
	}
	with.Manifest.Settings = with.set.overlay(r.stored.Settings, m.Settings)
	with.Manifest.Limits = with.set.overlay(r.stored.Limits, m.Limits)
	with.Manifest.Prompts = with.set.overlay(r.stored.Prompts, m.Prompts)
	if with.set.labels {
		with.LabelNorms = m.Norms
	}
	return with, nil
}

// overlay returns a run's settings with those of the replaced roles taken from the set's.
func (s *labelSet) overlay(run, set map[string]string) map[string]string {
	replaced := func(name string) bool {
		return s.labels && strings.HasPrefix(name, "oracle") || s.guesser && strings.HasPrefix(name, "guesser") || strings.HasPrefix(name, "coder")
	}
	merged := map[string]string{}
	maps.Copy(merged, run)
	maps.DeleteFunc(merged, func(name, _ string) bool { return replaced(name) })
	for name, value := range set {
		if replaced(name) {
			merged[name] = value
		}
	}
	return merged
}

func readLabelSet(path string, m Manifest) (*labelSet, error) {
	set := &labelSet{path: path, games: map[Key]*labelLine{}}
	var reference []string
	err := store.ReadLog(path, store.FixLine, func(game *labelLine, _ store.Line) error {
		if _, twice := set.games[game.Key]; twice {
			return fmt.Errorf("game %s is labelled twice", game.Key)
		}
		if err := checkSkipped(game.Turns); err != nil {
			return err
		}
		// Most games have the same reference set, so they share one copy of it.
		if slices.Equal(game.Reference, reference) {
			game.Reference = reference
		}
		line := *game
		set.games[game.Key], reference = &line, game.Reference
		for _, turn := range game.Turns {
			set.labels = set.labels || turn.Labels != "" || len(turn.Values) > 0 || turn.Fits != ""
			set.guesser = set.guesser || turn.GuesserList != nil
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	// If the set has a role that produced nothing, those values are missing: the
	// records' own values must not appear under its name. The exception is a set that
	// has games but no labels, which comes from a person who coded only the kinds.
	settings := runfile.ReadSettings(m.Settings)
	set.labels = set.labels || settings.Oracle != "" && len(set.games) == 0
	set.guesser = set.guesser || settings.Guesser != ""
	return set, nil
}

func (s *labelSet) apply(r *Record) error {
	line, labelled := s.games[r.Key()]
	if !labelled {
		line = &labelLine{Turns: make([]labelledTurn, len(r.Turns))}
	}
	if line.Reference != nil {
		if err := r.SetReference(line.Reference); err != nil {
			return fault.Input("%s: %w", s.path, err)
		}
	}
	turns := line.Turns
	if len(turns) != len(r.Turns) {
		return fault.Input("%s labels %d turns of game %s, which has %d; label the run again under a new name",
			s.path, len(turns), r.Key(), len(r.Turns))
	}
	for i, from := range turns {
		turn := &r.Turns[i]
		if s.labels {
			turn.Values, turn.Fits = slices.Clone(from.Values), Labels(from.Fits)
			if err := cmp.Or(turn.Labels.UnmarshalText([]byte(from.Labels)), turn.Votes.UnmarshalText([]byte(from.Votes))); err != nil {
				return fault.Input("%s: game %s: turn %d: %w; label the run again under a new name", s.path, r.Key(), i+1, err)
			}
		}
		if from.Verdict != "" {
			turn.Reply.Verdict, turn.Reply.Value, turn.Reply.Coded = from.Verdict, "", true
		}
		if s.guesser {
			turn.GuesserList = slices.Clone(from.GuesserList)
		}
		if from.Kind != "" {
			turn.Question.Kind, turn.Question.Guess = from.Kind, from.Guess
		}
	}
	if err := r.Validate(); err != nil {
		return fault.Input("%s: game %s: %w; label the run again under a new name", s.path, r.Key(), err)
	}
	return nil
}

// WriteLabels creates or resumes a named set of labels, as WriteRun does a run.
// Of each record that is appended, the set keeps the labels with their votes, the guesser's
// lists, the kinds of question, coded verdicts, and a reference set that was added.
//
// If the run has no labels yet, this set becomes its default. In m, the settings "oracle" and
// "guesser" say who has each role, and the other settings and prompts of a role start with its name.
func (r *Run) WriteLabels(name string, m Manifest) (*RunWriter, error) {
	if err := r.checkSetName(name); err != nil {
		return nil, err
	}
	base := filepath.Join(r.Dir, runfile.Labels, name)
	lock, err := store.Lock(r.Dir)
	if err != nil {
		return nil, err
	}
	w := &RunWriter{dir: r.Dir, lock: lock, encode: encodeLabels}
	m.Format = max(r.stored.Format, m.format())
	if err := w.open(base, base+".json", base+".jsonl", m); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	if err := r.makeDefaultIfNeeded(name); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// ReplaceLabels is WriteLabels for a set that is written all at once. A set of that
// name is replaced, or else stays as it was if there is an error. A set without games
// never becomes the default.
func (r *Run) ReplaceLabels(name string, m Manifest, records iter.Seq2[*Record, error]) error {
	if err := r.checkSetName(name); err != nil {
		return err
	}
	lock, err := store.Lock(r.Dir)
	if err != nil {
		return err
	}
	defer lock.Close()
	base := filepath.Join(r.Dir, runfile.Labels, name)
	m.Format, m.Program = max(r.stored.Format, m.format()), store.Program()
	empty := true
	err = store.Replace(base+".jsonl", func(w io.Writer) error {
		for record, err := range records {
			if err != nil {
				return err
			}
			if err := record.Validate(); err != nil {
				return fmt.Errorf("game %s: %w", record.Key(), err)
			}
			m.Format, empty = max(m.Format, record.format()), false
			line, err := encodeLabels(record)
			if err != nil {
				return err
			}
			if _, err := w.Write(append(line, '\n')); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := store.WriteJSON(base+".json", m); err != nil || empty {
		return err
	}
	return r.makeDefaultIfNeeded(name)
}

func (r *Run) checkSetName(name string) error {
	if !validSetName(name) || strings.EqualFold(name, RecordedLabels) {
		return fault.Input("%q can't name a set of labels; use up to 64 letters, digits, dots, - and _, and not %q", name, RecordedLabels)
	}
	// On macOS and Windows the two would be one file.
	for _, other := range r.LabelSets() {
		if other != name && strings.EqualFold(other, name) {
			return fault.Input("%s has labels named %q; spell %q like that, or choose another name", r.Dir, other, name)
		}
	}
	return nil
}

func encodeLabels(r *Record) ([]byte, error) {
	line := labelLine{Key: r.Key(), Turns: make([]labelledTurn, len(r.Turns))}
	for i, t := range r.Turns {
		labels, _ := t.Labels.MarshalText() // neither can fail
		votes, _ := t.Votes.MarshalText()
		line.Turns[i] = labelledTurn{
			Labels: string(labels), Values: t.Values, Votes: string(votes), Fits: string(t.Fits),
			GuesserList: t.GuesserList, Kind: t.Question.Kind, Guess: t.Question.Guess,
		}
		if t.Reply.Coded {
			line.Turns[i].Verdict = t.Reply.Verdict
		}
	}
	if r.addedReference {
		line.Reference = r.Candidates
	}
	return store.MarshalLine(line)
}

// makeDefaultIfNeeded makes a set the default, unless the current default has
// labels for something other than guesses. The caller holds the lock.
func (r *Run) makeDefaultIfNeeded(name string) error {
	current, err := OpenRun(r.Dir)
	if err != nil || current.Labels == name {
		return err
	}
	for record, err := range current.Records() {
		if err != nil {
			return err
		}
		for _, t := range record.Turns {
			if t.Labelled() && t.Question.Kind != KindGuess {
				return nil
			}
		}
	}
	path := filepath.Join(r.Dir, runfile.Manifest)
	m, err := readManifest(path)
	if err != nil {
		return err
	}
	m.DefaultLabels = name
	return store.WriteJSON(path, m)
}
