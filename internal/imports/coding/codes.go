package coding

import (
	"cmp"
	"iter"
	"slices"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/imports/people"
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
	// fromSheet is set for the codes of a sheet, and byModel if a language model gave some or all of them.
	fromSheet, byModel bool
	// modelCoded is set if a model gave types or verdicts, or said which questions are guesses.
	modelCoded bool
	// derived is set if the types follow from the labels, and were not coded.
	derived bool
	// uneven counts the pairs that the set labels differently from turn to turn.
	uneven int
	// mixed is set if a study's runs keep different sheets under the set's name.
	mixed bool
}

func newCodes() *codes {
	return &codes{labels: map[pair]code{}, types: map[string]code{}, verdicts: map[reply]code{}, guesses: map[string]code{}}
}

// markAs records that the codes came in part from these others, of which any may be nil.
func (c *codes) markAs(sources ...*codes) {
	for _, from := range sources {
		if from != nil {
			c.byModel, c.modelCoded = c.byModel || from.byModel, c.modelCoded || from.modelCoded
		}
	}
}

// leftOut reports whether a study's codes have labels, but none for the questions of this run.
func (it *Items) leftOut(c *codes) bool {
	return len(c.labels) > 0 && len(it.pairs) > 0 && !slices.ContainsFunc(it.pairs, func(p pair) bool { return c.labels[p] != "" })
}

// apply returns the run's records with these codes in the place of their own. It returns
// none for a sample, whose games would otherwise be scored as if the rest were unknown. Nor does
// it for a run that is left out, since a set of games without labels is scored with the recorded ones.
func (it *Items) apply(c *codes) iter.Seq2[*games.Record, error] {
	many := inWords(c)
	return func(yield func(*games.Record, error) bool) {
		if c.sample != "" || it.leftOut(c) {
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
