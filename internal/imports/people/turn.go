package people

import (
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	searchboard "twentyq/internal/search/board"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/norms"
)

// A turn is a question's row as it was read.
type turn struct {
	games.Turn
	line int
	// guess is the candidate of a direct guess, the hypothesis of one at a category, or -1.
	guess       int
	namesTarget bool
	// typed is set if the table gives the question's type.
	typed bool
	// codedGuess is set for an HS question that has no candidate's name, but is
	// labelled yes for the target alone. The analysis counts that as a guess.
	codedGuess bool
	// parsedHS is set if the question is HS by its words, and not by a coder.
	parsedHS bool
	// noList is set in a whole game without a list, where a guess need not be of a candidate.
	noList bool
}

func (t turn) wins() bool { return t.namesTarget && t.Reply.Read() == games.Yes }

func (r *reader) readTurn(row table.Row, game games.Game, record *games.Record, b *board) turn {
	t := turn{line: row.Line, guess: -1}
	answer := r.optional(row, answerRole)
	if len(game.Candidates) > 0 {
		answer = r.readLabels(&t, row, b, game.Target)
	}
	t.Question.Text = r.optional(row, questionRole)
	if feature, _ := r.readFeature(row); t.Question.Text == "" && feature != "" {
		t.Question.Text = r.Norms.Question(feature)
	} else if t.Question.Text == "" {
		t.Question.Text = r.optional(row, featureRole)
	}
	if game.Hypotheses != nil {
		r.readCategoryQuestion(&t, row, game, b)
	} else if t.noList = record.NoList && !r.Single; t.noList {
		r.readOpenQuestion(&t, row, game, b)
	} else {
		r.readQuestion(&t, row, b, game.Target)
	}
	r.labelByNorms(&t, row, record)
	if r.Single {
		return t
	}
	t.Reply = r.readReply(&t, answer, game)
	if t.Values != nil && game.Hypotheses != nil {
		r.problems.Addf(row.Line, "a question with many answers can't be asked about a category; label it with yes and no")
	} else if expected, said := t.expected(game, b), t.Reply.Answer(); expected != "" && said != "" && said != expected {
		r.warnings.Addf(row.Line, "the answer is not what the guess or %s gives for the target; check it. If it stays, it counts as a conflict", t.labelSource())
	}
	return t
}

// expected returns the answer that the guess or the labels give for the target, or "" if they give none.
func (t *turn) expected(game games.Game, b *board) string {
	target := slices.Index(b.candidates, game.Target)
	switch {
	case game.Target == "":
	case (t.guess >= 0 || t.Question.Kind == games.KindGuess) && t.namesTarget:
		return string(games.Yes)
	case target < 0 && game.Hypotheses == nil:
	case t.guess >= 0:
		return string(games.No)
	case game.Hypotheses != nil:
		if picked := yesFor(t.Labels, b); picked != nil && !strings.Contains(string(t.Labels), "?") {
			return searchboard.AnswerAbout(picked, game.Category)
		}
	case t.Values != nil:
		return t.Values[target]
	case t.Labels.At(target) == norms.Yes:
		return string(games.Yes)
	case t.Labels.At(target) == norms.No:
		return string(games.No)
	}
	return ""
}

func (t *turn) labelSource() string {
	if t.Question.Feature != "" {
		return "the feature"
	}
	return "yes_for"
}

func (r *reader) readType(row table.Row) (kind games.Kind, ok bool) {
	cell := r.optional(row, typeRole)
	if kind, ok = ReadKind(cell); !ok && cell != "" {
		r.problems.Addf(row.Line, "unknown type %.60q; write CS, PCS, HS or guess. If the column means something else, use %s", cell, columnSetting(typeRole, ""))
	}
	return kind, ok || cell == ""
}

const guessIsHS = "a guess is HS, but the type is %s; change the type, or empty the guess"

// readCoding reads the type and guess columns. Some labs only put an "x" in the guess column.
func (r *reader) readCoding(row table.Row, b *board) (kind games.Kind, guess int, ok bool) {
	guess = -1
	kind, ok = r.readType(row)
	cell := r.optional(row, guessRole)
	if cell == "" {
		return kind, guess, ok
	}
	ticked := false
	if i, found := b.find(cell); found {
		guess = i
	} else if reason, marked := r.words.mark(cell); marked && reason != noReason {
		r.problems.Addf(row.Line, "the guess %.60q is not a candidate; the nearest is %q. Fix it, or add it to %s",
			cell, text.Nearest(cell, b.candidates), fault.Setting("aliases"))
		return kind, guess, false
	} else {
		ticked = marked
	}
	if (guess >= 0 || ticked) && (kind == games.KindCS || kind == games.KindPCS) {
		r.problems.Addf(row.Line, guessIsHS, strings.ToUpper(string(kind)))
		return kind, guess, false
	}
	if ticked {
		kind = games.KindGuess
	}
	return kind, guess, ok
}

func (r *reader) readQuestion(t *turn, row table.Row, b *board, target string) {
	q := &t.Question
	kind, guess, ok := r.readCoding(row, b)
	t.typed = kind != ""
	feature, _ := r.readFeature(row)
	words := b.read(gametext.Question(q.Text))
	subject := Subject(b.candidates, target, words.named, t.Labels)
	switch {
	case !ok:
		return
	case guess >= 0:
	case kind == games.KindGuess && subject != "" && len(words.named) <= 1:
		guess = slices.Index(b.candidates, subject)
	case kind == games.KindGuess:
		r.problems.Addf(row.Line, "the row is marked as a guess, but doesn't name one candidate; name it in the column guess")
		return
	case kind == "" && feature != "":
		return
	case kind == "" || kind == games.KindHS:
		guess = words.guess
	}

	switch {
	case guess >= 0:
		t.guess, t.namesTarget = guess, b.candidates[guess] == target
		// Some labs list the candidates that remain, or write "none" for a wrong guess.
		if t.Labels != "" && (t.Labels.At(guess) != norms.Yes || strings.Count(string(t.Labels), "n") != len(t.Labels)-1) {
			r.warnings.Addf(row.Line, "a guess is yes for the guessed candidate alone, whatever yes_for says")
		}
		if kind != "" || guess != words.guess || !words.plain {
			q.Kind, q.Guess = games.KindGuess, b.candidates[guess]
		}
	case q.Text == "" && !t.Labelled():
		r.problems.Addf(row.Line, "the question is empty; write it or, if the participant pointed, name the candidate in the column guess")
	case kind == games.KindHS || kind == "" && !words.plain:
		q.Kind, q.Guess, t.namesTarget, t.parsedHS = games.KindHS, subject, subject == target, kind == ""
		t.codedGuess = t.namesTarget && strings.Count(string(t.Labels), "y") == 1 &&
			len(gametext.NewNames(b.candidates).InText(gametext.Question(q.Text))) == 0
	case kind != "":
		q.Kind = kind
	default:
		t.namesTarget = len(words.named) > 0 && subject == target
	}
}
