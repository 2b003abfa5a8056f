package coding

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/imports/people"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// ReadOptions say how to read a sheet.
type ReadOptions struct {
	// Name is the name of the set.
	Name  string
	Words people.Words
	// ManyAnswers takes any word as a label, even if the run has no answers in words.
	ManyAnswers bool
	// Replace lets the sheet change codes that the set has already.
	Replace bool
	// ModelLabelled says that a language model filled in the sheet.
	ModelLabelled bool
	Decoder       store.Decoder
}

// Stored describes a set after a sheet was read into it.
type Stored struct {
	// Labels counts the questions × candidates that have a label, and Types the
	// questions that have a type.
	Labels, Types int
	// Verdicts counts the questions × replies that have one.
	Verdicts int
	// Sample is set if the set has only the codes of a sampled sheet.
	Sample bool
	// ModelLabelled is set if any of its codes, now or earlier, came from a language model.
	ModelLabelled bool
	// Same is set if the set had all of that before.
	Same bool
	// Earlier is the file that keeps the set as it was, if it changed. In a study, it is one run's.
	Earlier string
	// Between names the sets, for a consensus.
	Between  []string
	Warnings []string
}

// ReadSheet stores a sheet's codes as a named set, in all the runs or in none. A set that came from sheets
// keeps what this one leaves blank. A sheet of disagreements gives a consensus:
// what its sets don't dispute, and the sheet's decisions on the rest.
func (it *Items) ReadSheet(path string, o ReadOptions) (Stored, error) {
	words, err := people.NewVocabulary(o.Words)
	if err != nil {
		return Stored{}, err
	}
	s, err := it.readSheet(path, reading{words, o.Decoder, o.ManyAnswers})
	if err != nil {
		return Stored{}, err
	}
	done := Stored{Between: s.between, Warnings: s.warnings.Warnings()}
	if s.between == nil && len(s.labels)+len(s.types)+len(s.verdicts) == 0 {
		return done, fault.Input("%s has no label or type for a question of %s, and no verdict for a reply; fill in its column label or verdict, and check that it is this %s's sheet", path, it.dir, it.noun)
	}
	old, err := it.existing(o.Name, s)
	if err != nil {
		return done, err
	}
	next := newCodes()
	if s.between == nil {
		next.add(old)
		next.add(s.codes)
		if (old == nil || old.sample != "") && !it.complete(next) {
			next.sample = s.sample
			// A sample of labels is not made whole by a sheet that has no labels.
			if old != nil && len(old.labels) > 0 && len(s.labels) == 0 {
				next.sample = old.sample
			}
		}
	} else {
		var open int
		if next, open, err = it.consensus(s, o.Name); err != nil {
			return done, err
		}
		if open > 0 {
			done.Warnings = append(done.Warnings, fmt.Sprintf("%s leaves %s open; such a label is unknown, and such a type is not coded", path, text.Count(open, "disagreement")))
		}
	}
	s.byModel, s.modelCoded = o.ModelLabelled, o.ModelLabelled && len(s.types)+len(s.verdicts) > 0
	next.markAs(s.codes, old)
	done.ModelLabelled = next.byModel
	done.Labels, done.Types, done.Verdicts, done.Sample = len(next.labels), len(next.types), len(next.verdicts), next.sample != ""
	if !done.Sample {
		done.Warnings = append(done.Warnings, it.gaps(next, o.Name)...)
	}
	if old != nil {
		done.Same = maps.Equal(old.labels, next.labels) && maps.Equal(old.types, next.types) &&
			maps.Equal(old.verdicts, next.verdicts) && maps.Equal(old.guesses, next.guesses)
		if !o.Replace {
			if err := s.changes(old, next, o.Name); err != nil {
				return done, err
			}
		}
	}
	settings := runfile.Settings{Oracle: sheetOracle, Coder: o.Name, ConsensusOf: strings.Join(s.between, ", "), ModelLabelled: next.byModel}
	if next.modelCoded {
		settings.CodedBy = runfile.ByModel
	}
	// Even the same codes are applied again, since a run may have grown.
	err = save(it.runs, o.Name, games.Manifest{Settings: settings.Map()}, next, func() (err error) {
		for _, own := range it.runs {
			if err == nil && !done.Same && FromSheet(own.run, o.Name) && old != nil {
				done.Earlier, err = own.keepEarlier(o.Name, old)
			}
		}
		return err
	})
	return done, err
}

// save gives each of the runs its part of the codes. A run's set is replaced only when its records
// end, and they end only after the later runs have been saved. So all runs are locked and checked,
// and ready is called, before any set changes.
func save(runs []*Items, name string, m games.Manifest, c *codes, ready func() error) error {
	if len(runs) == 0 {
		return ready()
	}
	own := runs[0]
	err := own.run.ReplaceLabels(name, m, func(yield func(*games.Record, error) bool) {
		for r, err := range own.apply(c) {
			if !yield(r, err) {
				return
			}
		}
		if err := save(runs[1:], name, m, c, ready); err != nil {
			yield(nil, err)
		}
	})
	if err != nil {
		return err
	}
	return table.WriteFile(keptPath(own.run, name), own.coded(c))
}

// gaps warns of what a set that is scored lacks.
func (it *Items) gaps(c *codes, name string) (warnings []string) {
	if n := it.halfLabelled(c); n > 0 {
		warnings = append(warnings, fmt.Sprintf("%s has blanks among the labels of %s; they are unknown, which lowers EIG until they are filled in",
			name, text.Count(n, "question")))
	}
	var leftOut []string
	for _, own := range it.runs {
		if own.leftOut(c) {
			leftOut = append(leftOut, filepath.Base(own.dir))
		}
	}
	if leftOut != nil {
		warnings = append(warnings, fmt.Sprintf("%s has no label for a question of %s; until it has, those games are scored without labels, and without its types and verdicts",
			name, text.QuoteSome(leftOut)))
	}
	return append(warnings, it.unmatchedReplies(c)...)
}

// complete reports whether there is nothing left to label or, in a run without candidates, no reply to code.
func (it *Items) complete(c *codes) bool {
	return len(c.labels) == len(it.pairs) && (len(it.pairs) > 0 || len(c.verdicts) == len(it.replies))
}

// halfLabelled counts the questions that have some of their labels, but not all.
func (it *Items) halfLabelled(c *codes) int {
	begun, half := map[string]bool{}, map[string]bool{}
	for p := range c.labels {
		begun[p.question] = true
	}
	for _, p := range it.pairs {
		if begun[p.question] && c.labels[p] == "" {
			half[p.question] = true
		}
	}
	return len(half)
}

func (c *codes) add(more *codes) {
	if more != nil {
		maps.Copy(c.labels, more.labels)
		maps.Copy(c.types, more.types)
		maps.Copy(c.verdicts, more.verdicts)
		maps.Copy(c.guesses, more.guesses)
		maps.DeleteFunc(c.guesses, func(question string, _ code) bool { return c.types[question] != "HS" })
	}
}

// existing returns the codes that a set has so far, or nil if it is new. It refuses a set that can't take the sheet.
func (it *Items) existing(name string, s *sheet) (*codes, error) {
	runs := slices.DeleteFunc(slices.Clone(it.runs), func(own *Items) bool { return !slices.Contains(own.run.LabelSets(), name) })
	if name == games.RecordedLabels || len(runs) == 0 {
		return nil, nil
	}
	sets, err := withLabels(runs, name)
	if err != nil {
		return nil, err
	}
	old, err := kept(runs, sets)
	switch {
	case err != nil:
		return nil, err
	case old == nil:
		return nil, fault.Input("the labels %q of %s didn't come from a sheet, and two sources are never mixed; choose another value for %s", name, runs[0].dir, fault.Setting("name"))
	case old.mixed || len(runs) < len(it.runs) && old.sample == "" && s.sample != "":
		return nil, fault.Input("the runs of %s have different sheets under the name %q, or would have; choose another value for %s", it.dir, name, fault.Setting("name"))
	}
	return old, nil
}

// changes returns an error if next changes a code of old, as when a second coder's
// sheet is read in under the first one's name.
func (s *sheet) changes(old, next *codes, name string) error {
	problems := table.Problems{Path: s.path}
	note := func(line int, what string, was, is code) {
		if was != is && line == 0 {
			problems.Addf(1, "%s has a %s that this consensus would drop or change", name, what)
		} else if was != is {
			problems.Addf(line, "the %s is %s, but %s has %s", what, is, name, was)
		}
	}
	for p, was := range old.labels {
		note(s.labelLines[p], "label", was, next.labels[p])
	}
	for question, was := range old.types {
		note(s.typeLines[question], "type", was, next.types[question])
	}
	for r, was := range old.verdicts {
		note(s.verdictLines[r], "verdict", was, next.verdicts[r])
	}
	for question, was := range old.guesses {
		note(cmp.Or(s.guessLines[question], s.typeLines[question]), "guess", was, next.guesses[question])
	}
	if err := problems.Err("nothing was read in"); err != nil {
		return fmt.Errorf("%w\nIf these are corrections, use %s; for another coder, change %s", err, fault.Setting("replace"), fault.Setting("name"))
	}
	return nil
}

// coded is a sheet of the rows that have a code.
func (it *Items) coded(c *codes) table.Sheet {
	var pairs []pair
	for i, p := range it.pairs {
		if first := i == 0 || it.pairs[i-1].question != p.question; c.labels[p] != "" || first && c.types[p.question] != "" {
			pairs = append(pairs, p)
		}
	}
	var replies []reply
	for i, r := range it.replies {
		if first := i == 0 || it.replies[i-1].question != r.question; c.verdicts[r] != "" || it.noList && first && c.types[r.question] != "" {
			replies = append(replies, r)
		}
	}
	s := stack(it.sheetOf(pairs, c), it.replySheet(replies, c))
	if c.sample != "" {
		s = s.With(sampleColumn, table.Text(c.sample))
	}
	return s
}

// keepEarlier saves the codes that a set had in a new file, and returns its path.
func (it *Items) keepEarlier(name string, c *codes) (string, error) {
	for n := 1; ; n++ {
		path := filepath.Join(filepath.Dir(keptPath(it.run, name)), "earlier", fmt.Sprintf("%s-%d.csv", name, n))
		if _, err := os.Lstat(path); err != nil {
			return path, table.WriteFile(path, it.coded(c))
		}
	}
}
