package people

import (
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/table"
)

// unsolved is an ending that doesn't say whether the player gave up or ran out of turns.
const unsolved games.Stop = "unsolved"

// winHeaders are columns of yes and no that say whether a game without a list was won.
var winHeaders = strings.Fields("solved won win success")

// hasEndings reports whether each cell of a column can be read as an ending.
func hasEndings(t *table.Table, col int) bool {
	return !slices.ContainsFunc(t.Rows, func(row table.Row) bool {
		cell := row.Cells[col]
		return !ditto(cell) && !Absent(cell) && stopOf(cell) == "" && (Vocabulary{}).wonOrNot(cell) == ""
	})
}

// wonOrNot reads the cells that benchmarks have for an outcome, or returns "".
func (v Vocabulary) wonOrNot(cell string) games.Stop {
	switch verdict := v.Read(cell); {
	case verdict == games.Yes:
		return games.Guessed
	case verdict == games.No || among(cell, "unsolved", "not solved", "fail", "failed", "failure", "lose", "incorrect", "wrong"):
		return unsolved
	}
	return ""
}

// endWithoutList says why play stopped, and what decided that. An outcome that the table states stands.
func (r *reader) endWithoutList(d *draft, record *games.Record, turns []turn, ending games.Stop) (games.Stop, games.Decider) {
	if len(turns) == 0 {
		return r.stop(d, turns, ending, d.line()), ""
	}
	secret, last := gametext.NewSecret(record.Target, record.Aliases), turns[len(turns)-1]
	early := slices.IndexFunc(turns[:len(turns)-1], func(t turn) bool { return t.guessedName(secret) >= 0 && t.Reply.Read() == games.Yes })
	r.checkOrder(d, turns, early, ending == "")
	atLimit := r.MaxTurns > 0 && len(turns) >= r.MaxTurns
	by := last.decider(secret)
	switch {
	case ending == games.Guessed && (by == games.ByName || by == games.ByAlias):
		return games.Guessed, by
	case ending == games.Guessed:
		return games.Guessed, games.ByTable
	case ending != "":
		if by == games.ByName || by == games.ByAlias {
			r.warnings.Addf(last.line, "the game ends on a right guess, but is marked as not solved; that outcome stands")
		}
		if ending == unsolved {
			ending = r.unsolvedStop(last, atLimit)
		}
		return ending, games.ByTable
	case by != "":
		return games.Guessed, by
	case last.accepted(secret, append([]string{record.Target}, record.Aliases...), atLimit):
		r.warnings.Addf(last.line, "the last question is no direct guess at the target's name, but the answer accepts it, so the game counts as solved; "+
			"if it isn't, say so in a column \"outcome\"")
		return games.Guessed, games.ByJudge
	case early >= 0:
		return games.Confirmed, ""
	case last.Reply.Read() == games.Yes && !atLimit:
		r.warnings.Addf(last.line, "the game ends on a yes that doesn't name the target, so it counts as given up; "+
			"if that was the right guess, use a column \"outcome\" or \"aliases\", and if it ran out of turns, use %s", fault.Setting("max-turns"))
		return games.GaveUp, ""
	}
	return r.unsolvedStop(last, atLimit), ""
}

// unsolvedStop says why a game stopped that wasn't won.
func (r *reader) unsolvedStop(last turn, atLimit bool) games.Stop {
	if atLimit {
		return games.OutOfTurns
	}
	r.warnings.Addf(last.line, "the game ends unsolved, so it counts as given up and is left out of the mean number of questions; "+
		"if it ran out of turns, use %s, or write that in a column \"outcome\"", fault.Setting("max-turns"))
	return games.GaveUp
}

// guessedName returns which of the target's names a turn guesses, as [gametext.Secret.Is] does.
func (t *turn) guessedName(secret gametext.Secret) int {
	question := gametext.Question(t.Question.Text)
	switch t.Question.Kind {
	case games.KindGuess:
		if t.guess >= 0 && !t.namesTarget && secret.Is(t.Question.Guess) == 0 {
			return -1 // another sense of its name
		}
		return secret.Is(t.Question.Guess)
	case "", games.KindHS:
		if name := secret.Is(question); name >= 0 {
			return name
		}
		return secret.GuessedBy(question)
	}
	return -1
}

// decider says how a last turn wins beyond doubt, or returns "".
func (t *turn) decider(secret gametext.Secret) games.Decider {
	name, verdict := t.guessedName(secret), t.Reply.Read()
	switch {
	case verdict == games.No:
	case name == 0:
		return games.ByName
	case name > 0:
		return games.ByAlias
	case t.Question.Kind == games.KindGuess && verdict == games.Yes:
		return games.ByJudge
	}
	return ""
}

// saysWon matches the words of a reply, without punctuation, that announce a win.
var saysWon = lazyregexp.New(`\b(?:you (?:got|guessed|found) it|you (?:win|won)|that ?s it|that (?:is|was) it|bingo|congrat\w*)\b`)

// accepted reports whether the answerer took a last question for the right guess. The reply
// must say so, or else the question must be close to one of the target's names, and get a yes or
// that name before the limit. A yes to "Is it an animal?" is neither.
func (t *turn) accepted(secret gametext.Secret, names []string, atLimit bool) bool {
	question, verdict := gametext.Question(t.Question.Text), t.Reply.Read()
	switch kind := t.Question.Kind; {
	case verdict == games.No || kind != "" && kind != games.KindHS:
		return false
	case saysWon.MatchString(phrase(t.Reply.Text)):
		return true
	case atLimit:
		return false
	}
	near := func(s string) bool {
		return secret.In(s) || slices.ContainsFunc(names, func(name string) bool { return hasFormOf(s, name) })
	}
	_, isGuess := gametext.ReadOpenGuess(question)
	return isGuess && gametext.Confirms(t.Reply.Text) || near(question) && (verdict == games.Yes || near(t.Reply.Text))
}

// hasFormOf reports whether a question has another form of a target of one word, as "bored"
// is of boredom, or the last name of a person. Two forms share their first four letters, and
// all but the last two of the shorter.
func hasFormOf(question, target string) bool {
	names := wordsOf(target)
	if len(names) == 0 || len(names) > 1 && !gametext.StartsWithCapital(target) {
		return false
	}
	name := []rune(names[len(names)-1])
	return slices.ContainsFunc(wordsOf(question), func(word string) bool {
		letters := []rune(word)
		shared := max(4, min(len(letters), len(name))-2)
		return len(letters) >= shared && len(name) >= shared && slices.Equal(letters[:shared], name[:shared])
	})
}
