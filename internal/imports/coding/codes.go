package coding

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/imports/people"
	"twentyq/internal/runfile"
	"twentyq/internal/table"
	"twentyq/metrics"
	"twentyq/norms"
)

// A code is a label or a type, as a sheet spells it.
type code string

const (
	yes     code = "yes"
	no      code = "no"
	unknown code = "?"
	// tied means that a set gave an item two codes equally often. Its space keeps it
	// apart from an answer in words, and is not shown.
	tied code = " varies"
)

var (
	codeOfLabel = map[norms.Label]code{norms.Yes: yes, norms.No: no, norms.Unknown: unknown}
	codeOfKind  = map[games.Kind]code{games.KindGuess: "HS", games.KindHS: "HS", games.KindPCS: "PCS", games.KindCS: "CS"}
	kindOfCode  = map[code]games.Kind{"HS": games.KindHS, "PCS": games.KindPCS, "CS": games.KindCS}
)

// codes are those of one set. An item that it has not coded is absent.
type codes struct {
	labels   map[pair]code
	types    map[string]code
	verdicts map[reply]code
	// guesses are for games without a list. A question with a guess has the type HS.
	guesses map[string]code
	// verdictsCoded is set if a person or a model gave verdicts, and they were not all read by rule.
	verdictsCoded bool
	// sample is the seed, if only a random sample was coded.
	sample string
	// fromSheet is set for people's codes, and byModel for a language model's.
	fromSheet, byModel bool
	// modelCoded is set if a model said which questions are guesses.
	modelCoded bool
	// derived is set if the types follow from the labels, and were not coded.
	derived bool
	// uneven counts the pairs that the set labels differently from turn to turn.
	uneven int
}

func newCodes() *codes {
	return &codes{labels: map[pair]code{}, types: map[string]code{}, verdicts: map[reply]code{}, guesses: map[string]code{}}
}

// sheetOracle is the setting "oracle" of a set that was read from a sheet.
const sheetOracle = "sheet"

// keptPath is where a set's own codes are kept. The set itself can't tell a
// blank from a "?", nor its coder's types from those of the records.
func keptPath(run *games.Run, name string) string {
	return filepath.Join(run.Dir, runfile.Labels, name+".csv")
}

// FromSheet reports whether a run has a set of this name that people coded in a sheet.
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

// kept returns the codes of a set that came from a sheet, or nil for another set.
func (it *Items) kept(set *games.Run) (*codes, error) {
	if !FromSheet(set, set.Labels) {
		return nil, nil
	}
	s, err := it.readSheet(keptPath(set, set.Labels), reading{many: true})
	if err != nil {
		return nil, err
	}
	if len(s.labels) > 0 && runfile.ReadSettings(set.Manifest.Settings).Oracle != sheetOracle {
		return nil, nil // the file is left over from a set that was removed
	}
	s.fromSheet, s.verdictsCoded = true, len(s.verdicts) > 0
	return s.codes, nil
}

// codesOf returns the codes of any set. One without coded types gets those that
// its labels imply.
func (it *Items) codesOf(name string) (*codes, error) {
	set, err := it.run.WithLabels(name)
	if err != nil {
		return nil, err
	}
	c, err := it.kept(set)
	if err != nil || c != nil && (len(c.types) > 0 || c.sample != "" || len(c.labels) == 0) {
		return c, err
	}
	labels, coded, derived := ballots[pair]{}, ballots[string]{}, ballots[string]{}
	verdicts, guesses := ballots[reply]{}, ballots[string]{}
	hasCoder, verdictsCoded := false, false
	for r, err := range set.Records() {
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
		oracle := runfile.ReadSettings(set.Manifest.Settings).Oracle
		c.modelCoded = (&metrics.Summary{Run: set}).CodedBy() != nil
		c.byModel = c.modelCoded || oracle == runfile.ByModel || oracle == runfile.ByNorms && set.Manifest.Norms != nil && set.Manifest.Norms.ModelLabelled
	}
	if c.derived = !hasCoder || set.Labels != games.RecordedLabels; c.derived {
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

// apply returns the run's records with these codes in the place of their own. It returns
// none for a sample, whose games would otherwise be scored as if the rest were unknown.
func (it *Items) apply(c *codes) iter.Seq2[*games.Record, error] {
	many := inWords(c)
	return func(yield func(*games.Record, error) bool) {
		if c.sample != "" {
			return
		}
		for r, err := range it.records() {
			if err == nil {
				c.applyTo(r, many)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// applyTo gives a record these codes. many has the questions that have many answers.
func (c *codes) applyTo(r *games.Record, many map[string]bool) {
	candidates := candidateKeys(r)
	for i, question := range toCode(r) {
		t := &r.Turns[i]
		q, recorded := &t.Question, *t
		// No sheet can show a question without words, so its own labels stay.
		// Nor does one show a question that names what it asks of a category.
		if q.Text != "" && (question != "" || r.Hypotheses == nil) || len(c.labels) == 0 {
			t.Labels, t.Values = "", nil
		}
		t.Votes, t.Fits, t.GuesserList = nil, "", nil
		key := QuestionKey(question)
		if question != "" {
			c.label(t, key, candidates, many[key])
		}
		if c.applyVerdict(r, t); r.NoList {
			c.applyGuess(r, t)
			continue
		}
		if q.Kind, q.Guess = "", ""; question == "" {
			continue
		}
		if q.Kind = kindOfCode[c.types[key]]; q.Kind == games.KindHS && r.Hypotheses != nil {
			q.Kind = "" // about a category, only a guess is HS
		} else if q.Kind == games.KindHS {
			labels := t.Labels
			if len(c.labels) == 0 {
				labels = recorded.Labels // a set of types alone is analyzed with them
			}
			q.Guess = cmp.Or(recorded.Question.Guess, people.Subject(r.Candidates, r.Target, gametext.NewNames(r.Candidates).InText(question), labels))
		}
	}
}

// label leaves a question unlabelled if none of its labels is filled in. If they
// were all unknown, it would count as a question that gained no information.
func (c *codes) label(t *games.Turn, question string, candidates []string, many bool) {
	labels, values, begun := make([]byte, len(candidates)), make([]string, len(candidates)), false
	for i, candidate := range candidates {
		given := c.labels[pair{question, candidate}]
		begun = begun || given != ""
		if given != unknown {
			values[i] = string(given)
		}
		switch given {
		case yes, "1":
			labels[i] = byte(norms.Yes)
		case no, "0":
			labels[i] = byte(norms.No)
		default:
			labels[i] = byte(norms.Unknown)
		}
	}
	switch {
	case !begun:
	case many || t.Reply.Verdict == games.Stated:
		t.Values = values
	default:
		t.Labels = games.Labels(labels)
	}
}
