package coding

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/imports/people"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// A pair is a question and a candidate, by their keys.
type pair struct{ question, candidate string }

// id identifies a row even if a spreadsheet changes its text: 1/2 to a date, or
// accents to "?". The leading letter keeps it from being read as a number. Old
// sheets must still be read, so neither the id nor the keys may change.
func (p pair) id() string {
	sum := sha256.Sum256([]byte(p.question + "\x00" + p.candidate))
	return fmt.Sprintf("q%x", sum[:8])
}

func (p pair) questionKey() string { return p.question }

// QuestionKey is the same for questions that differ only in case, spaces, the
// style of apostrophes or the closing punctuation.
func QuestionKey(question string) string {
	key := strings.Join(strings.Fields(strings.ToLower(table.Clean(question))), " ")
	key = strings.ReplaceAll(key, "’", "'")
	return cmp.Or(strings.TrimRight(key, "?.! "), key)
}

// toCode returns the text of each of a game's questions, or "" for one that
// a coder can't or needn't label: one without words, or a direct guess, or one that
// lists what it asks of a category.
func toCode(r *games.Record) []string {
	questions := make([]string, len(r.Turns))
	var names *gametext.Names
	for i, t := range r.Turns {
		if t.Question.Kind == games.KindGuess || r.Hypotheses != nil && t.Question.Among != nil {
			continue
		}
		question := gametext.Question(t.Question.Text)
		if t.Question.Kind == "" {
			if names == nil {
				names = gametext.NewNames(r.Candidates)
			}
			if _, guess := names.DirectGuess(question); guess {
				continue
			}
		}
		questions[i] = table.Clean(question)
	}
	return questions
}

// Items are the distinct questions and candidates of a run, or of all the runs of a study.
type Items struct {
	// dir is the folder, and noun is "run" or "study".
	dir, noun string
	// runs has the items of each run. For a single run, that is these items themselves.
	runs []*Items
	// run has the recorded labels. A study has neither it nor references.
	run *games.Run
	// pairs are sorted, so that a sheet doesn't reveal the order of play.
	pairs []pair
	has   map[pair]bool
	// questions and candidates have the spelling that a sheet shows, by key.
	questions, candidates map[string]string
	// replies are sorted. replyWords has their spelling, and replyQuestions that of their questions.
	replies                    []reply
	replyWords, replyQuestions map[string]string
	// noList is set if a game has no list. Only then does a reply's row have a type and a guess.
	noList bool
	// references are the reference sets that a set of labels added to games without candidates.
	references map[games.Key][]string
	// answers are by question. many is set if the run has questions with many answers.
	answers map[string]answers
	many    bool
	// categories is set if a target is a category. A label then says whether a question is true of a candidate.
	categories bool
}

// Open lists what there is to code in a run.
func Open(dir string) (*Items, error) {
	run, err := games.OpenRun(dir)
	if err != nil {
		return nil, err
	}
	it := &Items{dir: dir, noun: "run"}
	it.runs = []*Items{it}
	if it.run, err = run.WithLabels(games.RecordedLabels); err != nil {
		return nil, err
	}
	if it.references, err = addedReferences(run); err != nil {
		return nil, err
	}
	return it, it.list()
}

// OpenStudy lists what there is to code in all of these runs together. dir names them in messages.
func OpenStudy(dir string, runs []string) (*Items, error) {
	if len(runs) == 1 {
		return Open(runs[0])
	}
	it := &Items{dir: dir, noun: "study"}
	for _, runDir := range runs {
		run, err := Open(runDir)
		if err != nil {
			return nil, err
		}
		it.runs = append(it.runs, run)
	}
	return it, it.list()
}

// list reads the items from the records.
func (it *Items) list() error {
	it.has, it.questions, it.candidates, it.answers = map[pair]bool{}, map[string]string{}, map[string]string{}, map[string]answers{}
	it.replyWords, it.replyQuestions = map[string]string{}, map[string]string{}
	for _, own := range it.runs {
		it.many = it.many || own.run.Manifest.Norms != nil && own.run.Manifest.Norms.ManyAnswers
	}
	replies := map[reply]bool{}
	// The spelling that sorts first doesn't depend on the order of the records.
	spell := func(spellings map[string]string, key, spelling string) {
		spellings[key] = min(cmp.Or(spellings[key], spelling), spelling)
	}
	for r, err := range it.records() {
		if err != nil {
			return err
		}
		candidates := candidateKeys(r)
		it.categories, it.noList = it.categories || r.Hypotheses != nil, it.noList || r.NoList
		for i, key := range candidates {
			spell(it.candidates, key, r.Candidates[i])
		}
		for i, question := range toCode(r) {
			if t := &r.Turns[i]; hasReplyToCode(r, t) {
				key := replyOf(t)
				replies[key] = true
				spell(it.replyQuestions, key.question, questionOf(t))
				spell(it.replyWords, key.words, table.Clean(t.Reply.Text))
				if r.NoList { // its guesses are coded too
					spell(it.questions, key.question, questionOf(t))
				}
			}
			if question == "" {
				continue
			}
			key := QuestionKey(question)
			spell(it.questions, key, question)
			it.noteAnswers(key, &r.Turns[i])
			for _, candidate := range candidates {
				it.has[pair{key, candidate}] = true
			}
		}
	}
	it.pairs = slices.SortedFunc(maps.Keys(it.has), func(a, b pair) int {
		return cmp.Or(cmp.Compare(a.question, b.question), cmp.Compare(a.candidate, b.candidate))
	})
	it.replies = slices.SortedFunc(maps.Keys(replies), func(a, b reply) int {
		return cmp.Or(cmp.Compare(a.question, b.question), cmp.Compare(a.words, b.words))
	})
	return nil
}

// addedReferences returns the reference sets of the first set of labels that adds some to
// the games without candidates. The default set is tried first.
func addedReferences(run *games.Run) (map[games.Key][]string, error) {
	lacking, added := map[games.Key]bool{}, map[games.Key][]string{}
	for _, name := range text.AppendNew([]string{games.RecordedLabels, run.Labels}, run.LabelSets()...) {
		set, err := run.WithLabels(name)
		if err != nil {
			return nil, err
		}
		for r, err := range set.Records() {
			switch {
			case err != nil:
				return nil, err
			case name == games.RecordedLabels && len(r.Candidates) == 0:
				lacking[r.Key()] = true
			case lacking[r.Key()] && len(r.Candidates) > 0:
				added[r.Key()] = r.Candidates
			}
		}
		if len(lacking) == 0 || len(added) > 0 {
			break
		}
	}
	return added, nil
}

// records returns the recorded games, with any reference sets that were added.
func (it *Items) records() iter.Seq2[*games.Record, error] {
	return func(yield func(*games.Record, error) bool) {
		for _, own := range it.runs {
			for r, err := range own.run.Records() {
				if err == nil && own.references[r.Key()] != nil {
					err = r.SetReference(own.references[r.Key()])
				}
				if !yield(r, err) {
					return
				}
			}
		}
	}
}

func candidateKeys(r *games.Record) []string {
	keys := make([]string, len(r.Candidates))
	for i, name := range r.Candidates {
		keys[i] = people.NameKey(name)
	}
	return keys
}

// ManyAnswers reports whether the run has questions with many answers.
func (it *Items) ManyAnswers() bool { return it.many }

// Count returns the number of distinct questions, of questions × candidates, and of questions × replies.
func (it *Items) Count() (questions, pairs, replies int) {
	return len(it.questions), len(it.pairs), len(it.replies)
}
