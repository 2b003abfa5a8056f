package coding

import (
	"cmp"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/imports/people"
	"twentyq/internal/table"
)

// This file has the rows of a sheet that are about replies. A coder gives each reply's
// verdict and, in games without a list, each question's type and guess.

// A reply is a question and the words that answered it, by their keys.
type reply struct{ question, words string }

func (r reply) id() string          { return "r" + pair{r.question, r.words}.id()[1:] }
func (r reply) questionKey() string { return r.question }

var (
	verdictColumns = []string{"id", "question", "reply", "verdict"}
	replyColumns   = slices.Concat(verdictColumns, []string{"type", "guess"})
)

const inOtherWords code = "words"

var (
	codeOfVerdict = map[games.Verdict]code{games.Yes: yes, games.No: no, games.Unclear: unknown, games.InWords: inOtherWords}
	verdictOfCode = map[code]games.Verdict{yes: games.Yes, no: games.No, unknown: games.Unclear, inOtherWords: games.InWords}
)

func questionOf(t *games.Turn) string { return table.Clean(gametext.Question(t.Question.Text)) }

func replyOf(t *games.Turn) reply {
	return reply{QuestionKey(questionOf(t)), QuestionKey(t.Reply.Text)}
}

// hasReplyToCode reports whether a sheet of replies has a row for a turn. In a game with a list
// it has none for a bare yes or no, nor where the answer may be something that a verdict can't say.
func hasReplyToCode(r *games.Record, t *games.Turn) bool {
	if !r.NoList && (r.Hypotheses != nil || t.Reply.Verdict == games.Stated || slices.Contains([]string{"", "yes", "no"}, QuestionKey(t.Reply.Text))) {
		return false
	}
	return questionOf(t) != ""
}

// readReplies counts a game's verdicts and, if it has no list, its guesses. It reports whether a coder gave any verdict.
func readReplies(r *games.Record, verdicts ballots[reply], guesses ballots[string]) (coded bool) {
	for i := range r.Turns {
		t := &r.Turns[i]
		if !hasReplyToCode(r, t) {
			continue
		}
		key := replyOf(t)
		verdicts.add(key, codeOfVerdict[t.Reply.Read()])
		if coded = coded || t.Reply.Coded; r.NoList && t.Question.Kind == games.KindGuess {
			guesses.add(key.question, code(people.ValueKey(t.Question.Guess)))
		}
	}
	return coded
}

func (c *codes) applyVerdict(r *games.Record, t *games.Turn) {
	if len(c.verdicts) == 0 || !hasReplyToCode(r, t) || t.Reply.Verdict == games.Stated {
		return
	}
	if verdict := verdictOfCode[c.verdicts[replyOf(t)]]; verdict != "" {
		t.Reply.Verdict, t.Reply.Coded = verdict, true
	}
}

// applyGuess gives a turn of a game without a list its type and guess.
func (c *codes) applyGuess(r *games.Record, t *games.Turn) {
	key, q := replyOf(t), &t.Question
	switch kind, guess := kindOfCode[c.types[key.question]], string(c.guesses[key.question]); {
	case guess != "":
		q.Kind, q.Guess = games.KindGuess, guess
		if i, listed := gametext.NewNames(r.Candidates).Exactly(guess); listed {
			q.Guess = r.Candidates[i]
		}
	case kind == games.KindHS && q.Kind == games.KindGuess:
	case kind == games.KindHS && gametext.NewSecret(r.Target, r.Aliases).In(q.Text):
		q.Kind, q.Guess = kind, r.Target
	case kind != "":
		q.Kind, q.Guess = kind, ""
	}
}

// replySheet puts a question's type and guess in the first of its rows.
func (it *Items) replySheet(replies []reply, c *codes) table.Sheet {
	s := table.Sheet{Columns: replyColumns}
	if !it.noList {
		s.Columns = verdictColumns
	}
	for i, r := range replies {
		var kind, guess code
		if i == 0 || replies[i-1].question != r.question {
			kind, guess = c.codedType(r.question), unlessTied(c.guesses[r.question])
		}
		s.Rows = append(s.Rows, it.replyRow(r, unlessTied(c.verdicts[r]), kind, guess)[:len(s.Columns)])
	}
	return s
}

func (it *Items) replyRow(r reply, given ...code) []table.Cell {
	return append([]table.Cell{table.Text(r.id()), table.Text(it.replyQuestions[r.question]), table.Text(it.replyWords[r.words])}, cells(given...)...)
}

// readReplyRow adds the codes of a row that is about a reply. byID has the run's replies.
func (it *Items) readReplyRow(s *sheet, row table.Row, l sheetLayout, byID map[string]reply, how reading, problems *table.Problems) {
	spelled := reply{QuestionKey(cellOf(row, l.question)), QuestionKey(cellOf(row, l.reply))}
	r, identified := byID[strings.ToLower(cellOf(row, l.id))]
	if !identified {
		r = spelled
	}
	verdict, kind := readVerdict(row, l.verdict, how, problems), readType(row, l.kind, problems)
	guess := it.readGuess(row, l, r.question, how)
	switch _, known := byID[r.id()]; {
	case verdict == "" && kind == "" && guess == "":
	case !it.noList && (kind != "" || guess != ""):
		problems.Addf(row.Line, "in games with a list, the row of a reply takes only a verdict; give the type in a row that has a candidate")
	case identified && spelled != r && byID[spelled.id()] == spelled:
		problems.Addf(row.Line, idOfAnother)
	case guess != "" && kind != "" && kind != "HS":
		problems.Addf(row.Line, "a guess is HS, but the type is %s; change the type, or empty the guess", kind)
	case !known:
		s.warnings.Addf(row.Line, "the %s doesn't have this question with this reply, so the row is left out", it.noun)
	default:
		if guess != "" {
			kind = "HS"
		}
		s.addType(r.question, kind, row.Line, problems)
		addCode(s.verdicts, s.verdictLines, r, verdict, row.Line, problems, "verdict", "question and reply")
		addCode(s.guesses, s.guessLines, r.question, guess, row.Line, problems, "guess", "question")
	}
}

func readVerdict(row table.Row, col int, how reading, problems *table.Problems) code {
	cell := cellOf(row, col)
	switch verdict := codeOfVerdict[how.words.Read(cell)]; {
	case people.Absent(cell):
	case verdict != "":
		return verdict
	case slices.Contains([]string{"words", "in words", "other", "neither"}, people.NameKey(cell)):
		return inOtherWords
	default:
		problems.Addf(row.Line, "unknown verdict %.60q; write yes, no, ? or words, or %s", cell, people.AddWord)
	}
	return ""
}

// readGuess takes the name from the question if a coder only marked the row as a guess.
func (it *Items) readGuess(row table.Row, l sheetLayout, question string, how reading) code {
	cell := cellOf(row, l.guess)
	name, marked := how.words.Guess(cell)
	if kind, _ := people.ReadKind(cellOf(row, l.kind)); !marked && kind != games.KindGuess {
		return ""
	}
	return code(people.ValueKey(cmp.Or(name, people.GuessedName(it.replyQuestions[question], nil))))
}
