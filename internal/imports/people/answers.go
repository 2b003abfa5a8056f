package people

import (
	"cmp"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/text"
)

// allOthers, among the words for unclear, stands for every answer that isn't known.
const allOthers = "*"

var manySetting = fault.Setting("answers many")

// readReply reads the answer to a question whose labels are known, if it has any.
func (r *reader) readReply(t *turn, cell string, game games.Game) games.Reply {
	reply := games.Reply{Text: cell, Verdict: r.words.own[phrase(cell)]}
	switch {
	case cell == "":
	case t.Values != nil:
		return r.readValue(t, cell)
	case game.Hypotheses != nil:
		if reply.Verdict == "" && t.guess < 0 && saysSome(cell) {
			return games.Reply{Text: cell, Verdict: games.Some}
		}
	case r.ManyAnswers && !t.Labelled() && t.guess < 0:
		if r.words.Read(cell) == "" && r.words.opening(cell) == "" && reply.Read() == games.Unclear {
			return games.Reply{Text: cell, Verdict: games.Stated, Value: ValueKey(cell)}
		}
	}
	if t.noList {
		return r.readOpenAnswer(t, cell)
	}
	return r.readAnswer(t.line, cell)
}

// readValue reads the answer to a question with many answers. It may be a sentence that
// has one of them, unless that is negated.
func (r *reader) readValue(t *turn, cell string) games.Reply {
	answers := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(t.Values))), func(answer string) bool { return answer == "" })
	if t.Question.Feature != "" {
		answers = r.Norms.Answers(t.Question.Feature)
	}
	if value, ok := MatchAnswer(cell, answers); ok {
		return games.Reply{Text: cell, Verdict: games.Stated, Value: value}
	}
	if r.words.Read(cell) == games.Unclear {
		return games.Reply{Text: cell, Verdict: games.Unclear}
	}
	if value, ok := answerInSentence(cell, answers); ok {
		r.warnings.Addf(t.line, "the answer %.60q is read as %q, which it contains; if it means something else, write only the answer", cell, value)
		return games.Reply{Text: cell, Verdict: games.Stated, Value: value}
	}
	r.problems.Addf(t.line, "the answer %.60q is not one of this question's, which are %s; write one of those, or ? if there was none", cell, text.QuoteSome(answers))
	return games.Reply{Text: cell}
}

// wordOrNumber keeps a number such as 2.5 or 1/2 in one piece.
var wordOrNumber = lazyregexp.New(`[\pL\pN\pM]+(?:[.,/:]\pN+)*`)

// negations, in the built-in languages, show that a sentence doesn't state the answer that it contains.
var negations = text.WordSet("no not t never neither or than except  non né mai o oppure tranne  nein nicht kein keine keinen nie weder oder als außer")

// answerInSentence finds an answer by whole words, the longest first: "light brown" is not also "brown".
func answerInSentence(sentence string, answers []string) (string, bool) {
	words := wordOrNumber.FindAllString(strings.ToLower(narrow(sentence)), -1)
	if len(words) < 2 || strings.ContainsAny(sentence, "-−") || slices.ContainsFunc(words, func(w string) bool { return negations[w] }) {
		return "", false
	}
	var found []string
	for len(words) > 0 {
		length := 1
		for n := min(len(words), 4); n > 0; n-- {
			if value, ok := MatchAnswer(strings.Join(words[:n], " "), answers); ok {
				found, length = text.AppendNew(found, value), n
				break
			}
		}
		words = words[length:]
	}
	if len(found) != 1 {
		return "", false
	}
	return found[0], true
}

func (r *reader) readAnswer(line int, cell string) games.Reply {
	reply := games.Reply{Text: cell, Verdict: cmp.Or(r.words.Read(cell), r.words.opening(cell))}
	switch {
	case cell == "":
		r.problems.Addf(line, "the answer is empty; write yes or no, or ? if there was none")
	case reply.Read() != games.Unclear || reply.Verdict != "":
		// A sentence in English is left to the analysis, which also looks for spoilers in it.
	case r.words.own[allOthers] == games.Unclear:
		r.keptUnclear++
	case len(wordsOf(cell)) > 1 || r.answers().isChatter(cell):
		r.warnings.Addf(line, "the answer %.60q is neither yes nor no, so it rules out no candidate; if it means yes or no, add it with %s or %s",
			cell, fault.Setting("yes"), fault.Setting("no"))
	default:
		r.problems.Addf(line, "the answer %.60q is neither yes nor no; fix it, or %s. If questions have many answers, use %s. "+
			"To keep all such answers for a model to read with 'twentyq label', use %s", cell, AddWord, manySetting, fault.Setting("unclear '*'"))
	}
	return reply
}

// answerCounts show whether the answers are free chat or a column of codes.
type answerCounts struct {
	all int
	// sentences counts the answers of several words that are read as yes or no.
	sentences int
	byPhrase  map[string]int
}

func (r *reader) countAnswers() answerCounts {
	counts := answerCounts{byPhrase: map[string]int{}}
	for _, row := range r.table.Rows {
		cell := r.optional(row, answerRole)
		if cell == "" {
			continue
		}
		counts.all++
		counts.byPhrase[phrase(cell)]++
		if len(wordsOf(cell)) > 1 && gametext.ReadVerdict(cell) != gametext.Unclear {
			counts.sentences++
		}
	}
	return counts
}

// isChatter reports whether an unknown word is just something that a person
// said, such as "close". In a column of codes it is probably a typo, and a
// frequent word is probably the lab's yes or no. Neither may be read as unclear.
// So at least 10% of the answers must be sentences, and the word at most 5%.
func (c answerCounts) isChatter(word string) bool {
	return 10*c.sentences >= c.all && 20*c.byPhrase[phrase(word)] <= c.all
}
