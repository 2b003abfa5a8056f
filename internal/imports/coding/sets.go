package coding

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/table"
	"twentyq/metrics"
)

// This file reads the sets of labels of a run or a study as codes.

// sheetOracle is the setting "oracle" of a set that was read from a sheet.
const sheetOracle = "sheet"

// keptPath is where a set's own codes are kept. The set itself can't tell a
// blank from a "?", nor its coder's types from those of the records.
func keptPath(run *games.Run, name string) string {
	return filepath.Join(run.Dir, runfile.Labels, name+".csv")
}

// FromSheet reports whether a run has a set of this name that was coded in a sheet.
func FromSheet(run *games.Run, name string) bool {
	_, err := os.Stat(keptPath(run, name))
	return name != games.RecordedLabels && err == nil
}

// IsSample reports whether a run's labels are those of a sampled sheet. Such a set
// keeps its codes for measuring agreement, and labels no game.
func IsSample(set *games.Run) (bool, error) {
	if !FromSheet(set, set.Labels) || runfile.ReadSettings(set.Manifest.Settings).Oracle != sheetOracle {
		return false, nil
	}
	t, err := table.Read(keptPath(set, set.Labels), table.Options{Expect: sheetColumns})
	return err == nil && slices.Contains(t.Header, sampleColumn), err
}

// labelSets returns the names of the sets that all the runs have.
func (it *Items) labelSets() []string {
	names := it.runs[0].run.LabelSets()
	for _, own := range it.runs[1:] {
		has := own.run.LabelSets()
		names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(has, name) })
	}
	return names
}

// withLabels returns each of the runs with a set of labels.
func withLabels(runs []*Items, name string) (sets []*games.Run, err error) {
	sets = make([]*games.Run, len(runs))
	for i, own := range runs {
		if sets[i], err = own.run.WithLabels(name); err != nil {
			return nil, err
		}
	}
	return sets, nil
}

// keptSheet returns the codes of a run's set that came from a sheet, or nil for another set.
func (it *Items) keptSheet(set *games.Run) (*codes, error) {
	if !FromSheet(set, set.Labels) {
		return nil, nil
	}
	s, err := it.readSheet(keptPath(set, set.Labels), reading{many: true})
	if err != nil {
		return nil, err
	}
	settings := runfile.ReadSettings(set.Manifest.Settings)
	if len(s.labels) > 0 && settings.Oracle != sheetOracle {
		return nil, nil // the file is left over from a set that was removed
	}
	s.byModel, s.modelCoded = settings.ModelLabelledSheet(), settings.CodedBy == runfile.ByModel
	return s.codes, nil
}

// kept returns the codes of a set that came from a sheet, or nil for another set. sets has it for each of the runs.
func kept(runs []*Items, sets []*games.Run) (*codes, error) {
	var all []*codes
	for i, own := range runs {
		c, err := own.keptSheet(sets[i])
		if err != nil {
			return nil, err
		}
		if all = append(all, c); (c == nil) != (all[0] == nil) {
			return nil, fault.Input("the labels %q came from a sheet in only one of %s and %s, and two sources are never mixed; take these runs one at a time",
				sets[i].Labels, runs[0].dir, own.dir)
		}
	}
	if all[0] == nil {
		return nil, nil
	}
	c := &codes{fromSheet: true}
	var types, verdicts, guesses int
	c.labels, c.uneven = pooled(all, labelsOf)
	c.types, types = pooled(all, typesOf)
	c.verdicts, verdicts = pooled(all, verdictsOf)
	c.guesses, guesses = pooled(all, guessesOf)
	c.verdictsCoded, c.mixed = len(c.verdicts) > 0, c.uneven+types+verdicts+guesses > 0
	c.markAs(all...)
	for _, own := range all {
		c.mixed = c.mixed || (own.sample == "") != (all[0].sample == "")
		if c.sample == "" || c.sample == unknownSeed {
			c.sample = cmp.Or(own.sample, c.sample)
		}
	}
	return c, nil
}

// pooled counts one kind of code of several runs, as [ballots.count] does.
func pooled[Item comparable](runs []*codes, kind func(*codes) map[Item]code) (winners map[Item]code, uneven int) {
	b := ballots[Item]{}
	for _, own := range runs {
		for item, c := range kind(own) {
			b.add(item, c)
		}
	}
	return b.count()
}

func recordsOf(sets []*games.Run) iter.Seq2[*games.Record, error] {
	return func(yield func(*games.Record, error) bool) {
		for _, set := range sets {
			for r, err := range set.Records() {
				if !yield(r, err) {
					return
				}
			}
		}
	}
}

// codesOf returns the codes of any set. One without coded types gets those that
// its labels imply.
func (it *Items) codesOf(name string) (*codes, error) {
	sets, err := withLabels(it.runs, name)
	if err != nil {
		return nil, err
	}
	c, err := kept(it.runs, sets)
	if err != nil || c != nil && (len(c.types) > 0 || c.sample != "" || len(c.labels) == 0) {
		return c, err
	}
	labels, coded, derived := ballots[pair]{}, ballots[string]{}, ballots[string]{}
	verdicts, guesses := ballots[reply]{}, ballots[string]{}
	hasCoder, verdictsCoded := false, false
	for r, err := range recordsOf(sets) {
		if err != nil {
			return nil, err
		}
		questions, candidates := toCode(r), candidateKeys(r)
		verdictsCoded = readReplies(r, verdicts, guesses) || verdictsCoded
		for i, question := range questions {
			if question == "" {
				continue
			}
			t, key := &r.Turns[i], QuestionKey(question)
			for k := range len(t.Labels) {
				labels.add(pair{key, candidates[k]}, codeOfLabel[t.Labels.At(k)])
			}
			for k, value := range t.Values {
				labels.add(pair{key, candidates[k]}, cmp.Or(code(value), unknown))
			}
			// An alias makes a question HS too, so only the other types show a coder.
			coded.add(key, codeOfKind[t.Question.Kind])
			if t.Question.Kind == games.KindPCS || t.Question.Kind == games.KindCS {
				hasCoder, t.Question.Kind = true, ""
			}
		}
		for i, t := range metrics.Score(r, metrics.Standard).Turns {
			switch question := questionOf(&r.Turns[i]); {
			case r.NoList && c == nil && question != "": // without a list there is no PCS
				derived.add(QuestionKey(question), cmp.Or(code(t.Type), "CS"))
			case questions[i] != "" && t.Measured && t.Unknown == 0:
				derived.add(QuestionKey(questions[i]), code(t.Type))
			case t.Measured && r.Turns[i].Question.Kind == games.KindGuess && it.questions[QuestionKey(question)] != "":
				// Only this set takes it for a guess, so the others have typed it.
				derived.add(QuestionKey(question), "HS")
			}
		}
	}
	if c == nil {
		c = &codes{verdictsCoded: verdictsCoded}
		c.labels, c.uneven = labels.count()
		c.verdicts, _ = verdicts.count()
		c.guesses, _ = guesses.count()
		for _, set := range sets {
			s := runfile.ReadSettings(set.Manifest.Settings)
			c.modelCoded = c.modelCoded || (&metrics.Summary{Run: set}).CodedBy() != nil
			c.byModel = c.byModel || c.modelCoded || s.Oracle == runfile.ByModel ||
				s.Oracle == runfile.ByNorms && set.Manifest.Norms != nil && set.Manifest.Norms.ModelLabelled
		}
	}
	if c.derived = !hasCoder || sets[0].Labels != games.RecordedLabels; c.derived {
		coded = derived
	}
	c.types, _ = coded.count()
	return c, nil
}

// ballots count the codes that each item got, over all the turns that have it.
type ballots[Item comparable] map[Item][]vote

type vote struct {
	code code
	n    int
}

func (b ballots[Item]) add(item Item, c code) {
	if i := slices.IndexFunc(b[item], func(v vote) bool { return v.code == c }); i >= 0 {
		b[item][i].n++
	} else if c != "" {
		b[item] = append(b[item], vote{c, 1})
	}
}

// count returns each item's most common code, and how many items had several.
func (b ballots[Item]) count() (winners map[Item]code, uneven int) {
	winners = make(map[Item]code, len(b))
	for item, votes := range b {
		slices.SortFunc(votes, func(x, y vote) int { return y.n - x.n })
		winners[item] = votes[0].code
		if len(votes) > 1 {
			uneven++
			if votes[0].n == votes[1].n {
				winners[item] = tied
			}
		}
	}
	return winners, uneven
}
