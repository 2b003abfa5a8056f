package roles

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/llm"
	"twentyq/internal/table"
)

// targetFields are all that the answerer's prompts can reach.
type targetFields struct{ Target string }

// Answerer returns the answerer of a game with these candidates, which only
// decide how the target is spelled.
func (c *Players) Answerer(candidates []string) games.Answerer {
	if c.Refereed {
		return referee{answerer{c, candidates}}
	}
	return answerer{c, candidates}
}

// answererPrompts returns the system prompt and the reminder, and then any other.
func (c *Players) answererPrompts() []string {
	names := []string{cmp.Or(c.AnswererPrompt, ConfirmingPrompt), answererReminder}
	if c.Refereed {
		names = append(names, wasGuessPrompt)
	}
	return names
}

type answerer struct {
	players    *Players
	candidates []string
}

func (a answerer) target(q games.Query) string {
	return gametext.ReadableName(a.candidates, slices.Index(a.candidates, q.Target))
}

func (a answerer) call(q games.Query) (call, error) {
	texts, err := render(a.players, targetFields{a.target(q)}, a.players.answererPrompts()[:2]...)
	if err != nil {
		return call{}, err
	}
	sample := confirmingSample
	if a.players.Refereed {
		sample = yesNoSample
	}
	return call{answererKey(q, sample), dialogueMessages(texts[0], q), texts[1]}, nil
}

func answererKey(q games.Query, sample int) llm.Key {
	key := gameKey(Answerer, q.Key, len(q.Dialogue)+1)
	key.Sample = sample
	return key
}

// dialogueMessages returns the game as the answerer sees it, up to the question to answer.
func dialogueMessages(system string, q games.Query) []llm.Message {
	messages := []llm.Message{llm.System(system)}
	for _, e := range q.Dialogue {
		messages = append(messages, llm.User(e.Question.Text), llm.Assistant(heard(e.Reply)))
	}
	return append(messages, llm.User(q.Question.Text))
}

func (a answerer) Answer(ctx context.Context, q games.Query) (games.Reply, error) {
	k, err := a.call(q)
	if err != nil {
		return games.Reply{}, err
	}
	answer, err := ask(ctx, a.players, k, func(r llm.Reply) (string, bool) {
		said, ok := withOwnWords(gametext.RulesOf(ctx), readAnswer)(r)
		return said, ok && gametext.RulesOf(ctx).Verdict(said) != gametext.Unclear
	})
	if err != nil {
		return games.Reply{}, err
	}
	reply := games.Reply{Text: answer.Value}
	if !answer.OK {
		// The verdict is set, so that "Sorry, I can't say" is never read as a no.
		reply.Text, _ = readAnswer(answer.Reply)
		reply.Verdict = games.Unclear
		// The measures don't read such a reply, so it must not give away the target unnoticed.
		if len(gametext.NewNames([]string{q.Target}).InList(reply.Text)) > 0 {
			reply.Text = ""
		}
	}
	reply.Raw = rawText(answer.Reply, reply.Text)
	return reply, nil
}

var (
	opensWithVerdict = lazyregexp.New(`(?i)^\W*(?:answer\W+)?(?:yes|no)\b`)
	// A model that recites its instructions or changes its mind says both.
	saysYes     = lazyregexp.New(`(?im)\byes["'”*]*(?:[.,!;]|\s*$|\s*\|)`)
	saysNo      = lazyregexp.New(`(?im)\bno["'”*]*(?:[.,!;]|\s*$|\s*\|)`)
	namesChoice = lazyregexp.New(`(?i)\byes["'”]?[ -]?(?:or|/|\|)[ -]?["'“]?no\b`)
	// In "No one knows" and "no information", the no answers nothing.
	noOfSomething = lazyregexp.New(`(?i)^\W*no +\pL`)
	noThenClause  = lazyregexp.New(`(?i)^\W*no +(?:it|its|they|i|my|the|that|this|you|your|not|no|but|because|since|sorry|he|she)\b`)
	// An apology is a no by the rules of the measures, but only this kind denies anything.
	apology = lazyregexp.New(`(?i)^\W*(?:i(?: am|['’]m) )?sorry\b`)
	denies  = lazyregexp.New(`(?i)\b(?:it|that|they|item|guess)\b[^.!?,]*(?:['’]s|['’]re|\b(?:is|are|was|does|has|can))(?: ?not|n?['’]t)\b|\b(?:incorrect|wrong)\b`)
	// "It depends, but generally, no." hedges, but then answers.
	concludes = lazyregexp.New(`(?i)\b(?:so|but|then|generally|overall|answer is),? (?:yes|no)\b`)
	declines  = lazyregexp.New(`(?i)\b(?:i (?:can(?:not|['’]t)|won['’]t|(?:do not|don['’]t|didn['’]t) (?:know|understand|have))|` +
		`i(?: am|['’]m) (?:not (?:sure|able|allowed)|unable)|as an ai|not (?:a (?:\w+ )?question|clear|something i))\b`)
	// The measures take any "correct" after a yes for a win, but these phrases are not wins.
	notYetCorrect = lazyregexp.New(`(?is)\bcorrect (?:track|path|direction|category)|\b(?:find|guess|reach|identify|to|towards?) the correct\b|` +
		`\?.*\bcorrect\b|\bcorrect\W* (?:only|if|when)\b|\b(?:answer|say|reply)\s+["“][^"”]*\bcorrect\b`)
	// The text before this heading is reasoning without tags.
	answerHeading = lazyregexp.New(`(?is)^.*\n[#* ]*(?:final )?answer\**:\**`)
)

// readAnswer is readYesNo for an answerer whose "correct" ends the game.
func readAnswer(r llm.Reply) (string, bool) {
	said, ok := readYesNo(r)
	return said, ok && (!gametext.Confirms(said) || !notYetCorrect.MatchString(said))
}

// readYesNo returns a reply without its reasoning, and whether that is a yes or a no.
func readYesNo(r llm.Reply) (string, bool) {
	said := unwrap(r)
	opens := opensWithVerdict.MatchString(said)
	if mayBeReasoning(r) {
		// A verdict that opens the reply is not reasoning, but what follows it may be.
		if !opens {
			return "", false
		}
		said = sentences(said)[0].text
	}
	if answer, ok := answerFromJSON(said); ok {
		said = answer
	} else if _, isJSON := lastJSON(said, asObject); isJSON && !opens {
		return "", false
	} else if !opens {
		said = strings.TrimSpace(answerHeading.ReplaceAllString(said, ""))
	}
	return said, isClear(said)
}

// isClear reports whether the verdict that the measures will read is what the
// model meant. The measures must accept any text, but here we can ask again.
func isClear(said string) bool {
	choice := namesChoice.FindStringIndex(said)
	switch {
	case gametext.ReadVerdict(said) == gametext.Unclear, saysYes.MatchString(said) && saysNo.MatchString(said):
		return false
	case noOfSomething.MatchString(said):
		return noThenClause.MatchString(said)
	case opensWithVerdict.MatchString(said):
		return choice == nil || choice[0] >= len(opensWithVerdict.FindString(said))
	case choice != nil, declines.MatchString(said), hedge.MatchString(plain(said)) && !concludes.MatchString(said):
		return false
	}
	return !apology.MatchString(said) || denies.MatchString(said) || saysNo.MatchString(said) || saysYes.MatchString(said)
}

// answerFromJSON reads {"answer": "yes"} or {"answer": true}.
func answerFromJSON(said string) (string, bool) {
	fields, _ := lastJSON(said, asObject)
	for _, f := range fields {
		named := slices.Contains([]string{"answer", "reply", "response", "verdict", "final_answer"}, strings.ToLower(f.key))
		if value, ok := scalarText(f.value); ok && (named || len(fields) == 1) {
			if yes, bare := table.YesNo(value); bare {
				return map[bool]string{true: "Yes.", false: "No."}[yes], true
			}
			return value, true
		}
	}
	return "", false
}
