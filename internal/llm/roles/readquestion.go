package roles

import (
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/llm"
	"twentyq/internal/modeltext"
)

// A move is the question in a questioner's message, and its list if it has one.
type move struct {
	question string
	// list is the text of its list of candidates, if listed is set.
	list   string
	listed bool
}

// text writes the move in the form that the measures read.
func (m move) text(stepwise bool) string {
	if stepwise && m.listed {
		return "CANDIDATES: " + m.list + "\nQUESTION: " + m.question
	}
	return m.question
}

// A questionReader finds the question among whatever else a model wrote. Only
// the question is passed on and scored: chat before it often names candidates.
type questionReader struct {
	rules gametext.Rules
	names *gametext.Names
	// asked has the earlier questions in lower case, which a recap repeats.
	asked []string
}

func newQuestionReader(rules gametext.Rules, v games.View) questionReader {
	r := questionReader{rules: rules, names: rules.Names(v.Candidates)}
	for _, e := range v.Dialogue {
		r.asked = append(r.asked, strings.ToLower(gametext.Question(e.Question.Text)))
	}
	return r
}

func (r questionReader) read(reply llm.Reply) (move, bool) {
	m, ok := r.find(reply)
	if m.list = r.tidyList(m.list); standsForList.MatchString(m.list) && !r.opensWithName(m.list) {
		// The measures would take "the same as before" for an empty list.
		m.list, m.listed = "", false
	}
	return m, ok
}

func (r questionReader) find(reply llm.Reply) (move, bool) {
	message := unfence(afterThinking(reply.Text))
	if m, ok := moveFromJSON(modeltext.DropReasoning(message)); ok {
		return m, true
	}
	opensWithList := listOpening.MatchString(message)
	message = fromFinalList(joinQuestionLines(plainMarkers(message)))
	var m move
	m.list, m.listed = gametext.StepwiseText(message)
	body := gametext.Question(message)
	unmarked := body == message
	if unmarked && m.listed {
		// Without QUESTION:, the list runs on into the question.
		body = listThenQuestion.ReplaceAllString(m.list, "$1\n$2")
	}
	parts := wholeSentences(r.rules, body)
	if mayBeReasoning(reply) && len(parts) > 0 && !opensWithList {
		parts = parts[:1]
	}
	chosen, ok := r.choose(r.beforeOwnAnswer(body, parts), !unmarked, reply.Finish != llm.FinishLength && (!unmarked || !m.listed))
	if !ok {
		return move{}, false
	}
	m.question = chosen.text
	// A remark after a guess is chat, and may name other candidates.
	if bare, _, hasRemark := strings.Cut(m.question, "? ("); hasRemark {
		if _, isGuess := r.names.DirectGuess(bare); isGuess {
			m.question = bare + "?"
		}
	}
	if unmarked && m.listed {
		m.list = body[:chosen.start]
	}
	m.list, _, _ = strings.Cut(m.list, `\boxed`)
	return m, true
}

var (
	listOpening      = lazyregexp.New(`(?i)^\W*candidates\W*:`)
	listThenQuestion = lazyregexp.New(`([^\n]) ((?:Is|Are|Does|Do|Can|Has|Would) )`)
	// A yes-or-no question starts with one of these verbs, perhaps after a clause.
	yesNoForm = lazyregexp.New(`(?i)(^|, )` + auxiliary + `\b`)
	// Such a question means nothing without the sentence before it.
	tagQuestion = lazyregexp.New(`(?i)^((am i|is that|is this|was that) (right|correct|it|the one)|did i (get it( right)?|guess (it|right|correctly))|right|correct)\?$`)
	// onlyChoice is such a question too, but the first release played it alone.
	onlyChoice = lazyregexp.New(`(?i)^(?:(?:please )?answer:? )?yes(?: or |/)no\?$`)
	// These ask about the game, and not about the item.
	smallTalk = lazyregexp.New(`(?i)^(?:(?:are you|are we) ready|ready\?|shall (?:we|i)|am i (?:getting|close|on the right)|` +
		`(?:can|could|will|would) you (?:please )?(?:answer|reply|respond|confirm)(?: (?:that|this|with|in|yes)\b|\?)|` +
		`(?:would you like|do you want) (?:me to|to (?:play|continue|start|begin|go on|try again))|does that (?:help|make sense))`)
	unmarkedQuestion = lazyregexp.New(`(?i)^` + auxiliary + ` (?:it|its|they|the|this|that|you|your|one|people)\b`)
	// A line on which a model answers its own question, and so plays on alone.
	ownAnswer = lazyregexp.New(`(?im)^[^\w\n]*(?:(?:user|you|human|answer|a)[^\w\n]*:[^\w\n]*)?(?:yes|no)[^\w\n]*$`)
	// A question that continues in a list, or on the next line.
	questionWithList = lazyregexp.New(`(?i)(\b` + auxiliary + ` [^\n.?]*\b(?:following|these)\b[^\n.?:]*)[?:]\**((?:\s*\n[ \t]*(?:[-*•]|\d+[.)]) [^\n?]+)+)\??`)
	wrappedQuestion  = lazyregexp.New(`(?m)^((?:QUESTION: )?(?i:` + auxiliary + `) [^\n.?!:]*)\n([a-z][^\n]*\?)`)
)

func joinQuestionLines(message string) string {
	message = questionWithList.ReplaceAllStringFunc(message, func(written string) string {
		m := questionWithList.FindStringSubmatch(written)
		var items []string
		for line := range strings.Lines(strings.TrimSpace(m[2])) {
			if item, ok := cutListMark(line); ok {
				items = append(items, plain(item))
			}
		}
		return m[1] + ": " + strings.Join(items, ", ") + "?"
	})
	return wrappedQuestion.ReplaceAllString(message, "$1 $2")
}

// beforeOwnAnswer drops the turns that a model imagined after its question.
func (r questionReader) beforeOwnAnswer(body string, parts []sentence) []sentence {
	for i := 1; i < len(parts); i++ {
		if s := parts[i-1]; s.asks && r.isNew(s) && !smallTalk.MatchString(s.text) && strings.HasSuffix(body[:parts[i].start], "\n") {
			if line, _, _ := strings.Cut(body[parts[i].start:], "\n"); ownAnswer.MatchString(line) {
				return parts[:i]
			}
		}
	}
	return parts
}

// choose picks the question with the highest rank. In a tie it takes the first one in
// a list or under QUESTION: (headed), and otherwise the last. If whole is set, a
// sentence without a question mark can count too.
func (r questionReader) choose(parts []sentence, headed, whole bool) (sentence, bool) {
	best, bestRank := -1, -1
	for i, s := range parts {
		follows := s.planned || r.isTag(s)
		if !s.asks || r.isSmallTalk(parts, i) || follows && best >= 0 && r.isNew(parts[best]) && yesNoForm.MatchString(parts[best].text) {
			continue
		}
		if rank := r.rank(s); rank > bestRank || rank == bestRank && !s.inList && !headed {
			best, bestRank = i, rank
		}
	}
	switch {
	case best > 0 && r.isTag(parts[best]):
		s := parts[best-1]
		s.text += " " + parts[best].text
		return s, true
	case best >= 0:
		return parts[best], true
	case whole && len(parts) > 0:
		// "Is it red" and "Then it must be the fox." are moves too.
		last := parts[len(parts)-1]
		guesses := len(r.names.InText(last.text)) == 1 && !rulesOut.MatchString(last.text)
		return last, !last.asks && (guesses || unmarkedQuestion.MatchString(last.text))
	}
	return sentence{}, false
}

// isTag reports whether a sentence means nothing without the one before it.
func (r questionReader) isTag(s sentence) bool {
	return tagQuestion.MatchString(s.text) || !r.rules.First && onlyChoice.MatchString(s.text)
}

// isSmallTalk reports whether the i-th sentence asks nothing about the item.
func (r questionReader) isSmallTalk(parts []sentence, i int) bool {
	if !r.rules.First && onlyChoice.MatchString(parts[i].text) {
		return i == 0 || smallTalk.MatchString(parts[i-1].text)
	}
	return smallTalk.MatchString(parts[i].text)
}

func (r questionReader) isNew(s sentence) bool {
	return !slices.Contains(r.asked, strings.ToLower(s.text))
}

func (r questionReader) rank(s sentence) int {
	rank := 0
	if yesNoForm.MatchString(s.text) {
		rank += 4
	}
	if r.isNew(s) {
		rank += 2
	}
	if s.marked {
		rank++
	}
	return rank
}

// moveFromJSON reads {"candidates": […], "question": "…"}.
func moveFromJSON(message string) (move, bool) {
	var m move
	fields, _ := lastJSON(message, asObject)
	for _, f := range fields {
		switch key := strings.ToLower(f.key); {
		case strings.HasSuffix(key, "question"):
			m.question, _ = asString(f.value)
		case strings.Contains(key, "candidates"):
			if entries, ok := asStrings(f.value); ok {
				m.list, m.listed = strings.Join(entries, ", "), true
			} else {
				m.list, m.listed = asString(f.value)
			}
		}
	}
	m.question = strings.TrimSpace(m.question)
	return m, m.question != ""
}
