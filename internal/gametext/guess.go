package gametext

import (
	"slices"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/text"
)

// A guess says that the target is a candidate. Its sentence is a frame, then
// the name, then at most a remark. The patterns below match the words before and
// after the name, in lower case, each with a space after it; commas, colons
// and apostrophes count as words.
const (
	softener = `(?:(?:perhaps|maybe|possibly|probably|actually|really|definitely|indeed|just|simply|specifically|then|by (?:any )?chance|in fact) )*`
	// A lead-in is a number, a heading, or a word such as "so".
	leadIn   = `^(?:.*: |q?\d+ )?(?:(?:so|ok|okay|alright|well|now|then|and|great|oh|hm+|um+|uh|maybe|perhaps) (?:, )?)*`
	be       = `(?:is|are|was|were) `
	modal    = `(?:could|might|would|can|may|must) `
	pronoun  = `(?:it|he|she|they|you|this|that|these) `
	supposes = `(?:(?:i (?:think|believe|bet|' d say|would say) |` + iGuess + `)(?:that )?|my (?:\w+ )?guess is (?:that )?|is it (?:true|possible) that )`
	stated   = `(?:` + be + `|' s |' re |` + modal + `be |has to be )`
	answer   = `(?:the|your|my) (?:\w+ )?(?:answer|guess|word|target) `
	// A thing is a noun phrase that can only stand for the target.
	thing      = `(?:the|your|my) (?:\w+ )?(?:item|object|thing|person|character|animal) (?:(?:that )?you .*(?:of|mind|chose|chosen|picked) )?`
	thinking   = `(?:are you|you are|you ' re) thinking (?:of|about) `
	iGuess     = `i (?:(?:' ll |will |' d |would |(?:' m|am) going to )?guess |(?:' m|am) guessing )`
	called     = softener + `(?:called |named |known as )?`
	determiner = `(?:the|this|that|these|your|my|our) `
	article    = `(?:(?:a|an|the) )?`
)

var (
	// In these frames the subject is the target for certain. A flat statement
	// such as "The item is a fox." is left to the oracle, as it is in the paper.
	sureFrame = lazyregexp.New(leadIn + `(?:` + strings.Join([]string{
		be + pronoun,
		`am i `,
		be + `(?:its|his|her|their|your|the \w+ ' s) name `,
		be + answer,
		be + determiner + `person `,
		modal + pronoun + softener + `(?:happen to )?be `,
		iGuess,
		`(?:` + supposes + `)?(?:` + thinking + `|its |(?:` + pronoun + `|` + answer + `)` + stated + `)`,
		supposes + thing + stated,
		thing + modal + `be `,
	}, "|") + `)` + called + article + `$`)
	// A name needs no frame if it is all that is said, or stands under "Guess:".
	noFrame = lazyregexp.New(`^(?:q?\d+ )?(?:(?:\w+ )*(?:guess|answer) (?:\d+ )?(?:is )?: )?(?:maybe |perhaps )?` + article + `$`)
	// Here the subject is any noun phrase, which isSubject has to judge.
	nounFrame = lazyregexp.New(leadIn + `(?:` + be + `(` + determiner + `.+? )|` + modal + `(` + determiner + `.+? )be )` + called + `(` + article + `)$`)
	// "Are you the footballer" and the like stand before a proper name.
	roleFrame = lazyregexp.New(leadIn + be + `(?:` + pronoun + `|` + determiner + `\w+ )(the .+ )$`)

	remark = lazyregexp.New(`^(?:(?:also |better )?known as .*|aka .*|a k a .*|(?:that )?you (?:are|' re) thinking of |` +
		`(?:am i |is that )?(?:right|correct) |isn ' t it |(?:him|her|it)self |` + softener + `)$`)
	nameSuffix = lazyregexp.New(`^(?:[ivx]+|jr|sr)$`)

	articles     = text.WordSet("a an the")
	notInSubject = text.WordSet("or and not neither never like as to than who whom whose which that where when someone something one , ' :")
	// A subject with one of these is somebody or something other than the target.
	relations = text.WordSet(`mother father parent son daughter child brother sister sibling wife husband spouse partner cousin
		grandmother grandfather uncle aunt relative ancestor descendant friend enemy rival opponent teacher student mentor
		boss owner creator maker predecessor successor predator prey opposite next`)
	prepositions = text.WordSet(`about above across after against along alongside among amongst around at atop before
		behind below beneath beside besides between beyond by despite during except for from in inside into near of
		off on onto outside over than through throughout to toward towards under underneath unlike upon versus via
		with within without`)
	// ofTheAnswerer turns "the item you're thinking of" into a plain noun phrase.
	ofTheAnswerer = lazyregexp.New(`(?:that )?(?:you|i) (?:' \w+ )?(?:\w+ )*?(?:thinking of|thinking about|thought of|in mind|chose|chosen|picked|selected|assigned|\w+ing) $`)
)

// DirectGuess returns the candidate that a question guesses outright, as in
// "Is your animal a fox?", "Was it Alan Turing?" or "I think it is the fox",
// but not "Is it a kind of fox?". It takes a question as Question returns it.
// A doubtful case doesn't count.
func (n *Names) DirectGuess(question string) (int, bool) {
	candidate, guesses, _ := n.readGuess(question)
	return candidate, guesses
}

// CertainGuess is DirectGuess for a guess that is decided without asking anyone.
// It leaves out a name that could be somebody else's: one with an added middle
// name or suffix ("Michael B. Jordan", "Rocky II"), or a title and a surname.
func (n *Names) CertainGuess(question string) (int, bool) {
	candidate, guesses, loose := n.readGuess(question)
	return candidate, guesses && !loose
}

func (n *Names) readGuess(question string) (candidate int, guesses, loose bool) {
	tokens := tokenize(question)
	found := n.mentionsInText(question, tokens)
	candidates := named(found)
	if len(candidates) != 1 {
		return 0, false, false
	}
	m := slices.MaxFunc(found, func(a, b mention) int { return a.to - b.to })
	if n.first {
		return candidates[0], isFirstGuess(question, tokens, m), false
	}
	proper, aside := n.isProper(m, question, tokens), inParentheses(tokens, question)
	for proper && m.from > 0 && isTitle(tokens[m.from-1].word) && tokens[m.from-1].capitalized(question) {
		m.from--
	}
	if proper && m.to < len(tokens) && nameSuffix.MatchString(tokens[m.to].word) {
		listed := tokenize(n.candidates[candidates[0]])
		m.loose = m.loose || listed[len(listed)-1].word != tokens[m.to].word
		m.to++
	}
	// "Is it an owl (or a hen)?" asks about more than the owl.
	if m.to < len(tokens) && (tokens[m.to].word == "or" || tokens[m.to].word == "and") || !remark.MatchString(spell(tokens, aside, m.to, len(tokens))) {
		return 0, false, false
	}
	start := sentenceStart(question, tokens, m.from)
	frame := spell(tokens, aside, start, m.from)
	if strings.Contains(tokens[m.from].joint, ":") && !sureFrame.MatchString(frame) {
		frame += ": "
	}
	// In "Is this country South Sudan?", the name is only part of a longer one.
	whole := m.from == 0 || m.to-m.from > 1 || !tokens[m.from-1].capitalized(question)
	guesses = sureFrame.MatchString(frame) ||
		noFrame.MatchString(frame) && (strings.Contains(frame, ":") || start == 0 || start == 1 && isDigit(tokens[0].word[0])) ||
		hasNounFrame(frame, whole && (proper || tokens[m.from].capitalized(question)) || strings.ContainsAny(tokens[m.from].joint, `"“`))
	return candidates[0], guesses, m.loose
}

// hasNounFrame reads frames such as "Is the bird a". Only a proper or quoted name goes
// without an article there: "Is the skin orange?" is not a guess.
func hasNounFrame(frame string, proper bool) bool {
	if proper {
		if m := roleFrame.FindStringSubmatch(frame); m != nil {
			return isSubject(m[1], false)
		}
	}
	m := nounFrame.FindStringSubmatch(frame)
	if m == nil {
		return false
	}
	subject, hasArticle := m[1]+m[2], m[3] != ""
	return (hasArticle || proper) && isSubject(ofTheAnswerer.ReplaceAllString(subject, ""), hasArticle)
}

// isSubject reports whether words that open with a determiner are a noun phrase
// and no more. That is easier to tell if an article follows, and marks its end.
func isSubject(phrase string, beforeArticle bool) bool {
	words := strings.Fields(phrase)
	if len(words) < 2 {
		return false
	}
	for i, word := range words[1:] {
		// An article opens another phrase, unless it follows a preposition: "the bird in the picture".
		if notInSubject[word] || relations[word] || articles[word] && !prepositions[words[i]] || !beforeArticle && prepositions[word] {
			return false
		}
	}
	// "The animal chasing" has a verb, and "the piece of clothing" has none.
	last := words[len(words)-1]
	verb := len(words) > 2 && len(last) > len("thing") && strings.HasSuffix(last, "ing") && !prepositions[words[len(words)-2]]
	return !verb && !prepositions[last]
}

// spell writes tokens[from:to] as the patterns read them, without what is in parentheses.
func spell(tokens []token, aside []bool, from, to int) string {
	var b strings.Builder
	for i := from; i < to; i++ {
		if aside[i] {
			continue
		}
		if t := tokens[i]; t.joint == "'" && contractions[t.word] {
			b.WriteString("' ")
		} else if i > from {
			b.WriteString(marks(t.joint))
		}
		b.WriteString(tokens[i].word + " ")
	}
	return b.String()
}

var contractions = text.WordSet("s t re ve ll d m")

func marks(joint string) string {
	switch {
	case strings.Contains(joint, ":"):
		return ": "
	case strings.Contains(joint, ","):
		return ", "
	}
	return ""
}

// sentenceStart goes back from the start of a name, since that may contain a full stop.
func sentenceStart(s string, tokens []token, from int) int {
	for from > 0 && !startsSentence(s, tokens, from) {
		from--
	}
	return from
}

// startsSentence reports whether the i-th token follows a line end, or a full
// stop, "!" or "?" and a space. An ellipsis is only a pause.
func startsSentence(s string, tokens []token, i int) bool {
	between := strings.ReplaceAll(s[tokens[i-1].end:tokens[i].start], "...", "")
	stop := strings.IndexAny(between, ".!?")
	return strings.Contains(between, "\n") || stop >= 0 && strings.ContainsAny(between[stop:], " \t\u00a0")
}
