package gametext

import (
	"slices"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/text"
)

// This file reads guesses where there is no list of candidates to look for.

// longestName is the most words that a guessed name may have.
const longestName = 7

var (
	// saysGuess matches a frame that calls its name a guess, or asks for a name.
	saysGuess = lazyregexp.New(`\b(?:guess|guessing|answer|name|called|named) `)
	// Before a bare noun, only these frames can't go on with an adjective.
	beforeNoun = lazyregexp.New(`(?:\b(?:a|an|the) |` + thinking + `)$`)
	// A phrase with one of these words describes a class of things.
	classWords = text.WordSet("kind type sort form part piece member species thing object item")
)

// An OpenGuess is a question that has the form of a guess.
type OpenGuess struct {
	// Name is what is guessed, as it was written.
	Name string
	// Sure is set for a proper name, and for what is called a guess. Otherwise the form can't
	// tell one thing from a class: "Is it a couch?" reads like "Is it a mammal?".
	Sure bool
}

// ReadOpenGuess reads a guess at anything, in the frames that [Names.DirectGuess] knows. A
// common noun needs an article, since "Is it water?" reads like "Is it red?".
func ReadOpenGuess(question string) (OpenGuess, bool) { return readOpenGuess(question, false) }

// BareWord returns the one or two words that a question has in place of a guessed name, with no
// article, or "". They may be a name, as in "Is it water?", and more often are not.
func BareWord(question string) string {
	guess, _ := readOpenGuess(question, true)
	if len(tokenize(guess.Name)) > 2 {
		return ""
	}
	return guess.Name
}

func readOpenGuess(question string, bare bool) (OpenGuess, bool) {
	tokens := tokenize(question)
	aside := inParentheses(tokens, question)
	to := len(tokens)
	for end := to - 1; end > 0 && end >= len(tokens)-longestName; end-- {
		if remark.MatchString(spell(tokens, aside, end, len(tokens))) {
			to = end
		}
	}
	for from := max(0, to-longestName); from < to; from++ {
		if articles[tokens[from].word] || aside[from] {
			continue
		}
		proper := from > 0 && tokens[from].capitalized(question) && (tokens[to-1].capitalized(question) || isDigit(tokens[to-1].word[0]))
		if !proper && !isNounPhrase(tokens[from:to]) || slices.ContainsFunc(tokens[from:to], func(t token) bool { return t.word == "or" }) {
			continue
		}
		frame := spell(tokens, aside, sentenceStart(question, tokens, from), from)
		if strings.Contains(tokens[from].joint, ":") && !sureFrame.MatchString(frame) {
			frame += ": "
		}
		// People leave out the frame, as in "A chair?".
		short := beforeNoun.MatchString(frame) && strings.HasPrefix(question[tokens[to-1].end:], "?")
		framed := sureFrame.MatchString(frame) || noFrame.MatchString(frame) && (short || strings.Contains(frame, ":")) || hasNounFrame(frame, proper)
		// One capitalized word may be an adjective: "Is he American?".
		sure := saysGuess.MatchString(frame) || proper && to-from > 1
		if framed && (sure || proper || bare || beforeNoun.MatchString(frame)) {
			return OpenGuess{question[tokens[from].start:tokens[to-1].end], sure}, true
		}
	}
	return OpenGuess{}, false
}

// isNounPhrase reports whether words can be the common name of one thing.
func isNounPhrase(words []token) bool {
	for i, t := range words {
		joined := t.word == "of" && i > 0 && i < len(words)-1
		if notInSubject[t.word] || articles[t.word] || classWords[t.word] || prepositions[t.word] && !joined || i > 0 && t.joint != "" && t.joint != "'" {
			return false
		}
	}
	return true
}

// WithoutArticle drops the "a", "an" or "the" that opens a name.
func WithoutArticle(name string) string {
	if tokens := tokenize(name); len(tokens) > 1 && articles[tokens[0].word] && tokens[1].joint == "" {
		return name[tokens[1].start:]
	}
	return name
}

// NameKey is the same for names that differ only in letter case, accents, punctuation or an article.
func NameKey(name string) string { return Words(WithoutArticle(name)) }

// Exactly returns the candidate that a name stands for, in any form that a list may have,
// and with or without an article. "Hot dog" doesn't stand for the dog.
func (n *Names) Exactly(name string) (int, bool) {
	if i := slices.Index(n.candidates, name); i >= 0 {
		return i, true
	}
	for _, name := range []string{name, WithoutArticle(name)} {
		tokens := tokenize(name)
		found := n.mentions(n.inList(), name, tokens)
		if len(found) != 1 || len(found[0].candidates) != 1 || found[0].loose || found[0].from > 0 {
			continue
		}
		if spell(tokens, inParentheses(tokens, name), found[0].to, len(tokens)) == "" {
			return found[0].candidates[0], true
		}
	}
	return 0, false
}

// Words returns a text's words in lower case, without accents and punctuation, so that
// two ways to type one question are equal.
func Words(s string) string {
	words := make([]string, 0, 32)
	for _, t := range tokenize(s) {
		words = append(words, t.word)
	}
	return strings.Join(words, " ")
}

// A Secret is a target under all its names: its own, then its aliases.
type Secret []*Names

// NewSecret prepares the names of a target.
func NewSecret(target string, aliases []string) Secret {
	var s Secret
	for _, name := range append([]string{target}, aliases...) {
		s = append(s, NewNames([]string{WithoutArticle(name)}))
	}
	return s
}

// Is returns which of the target's names a name is: 0 for its own, more for an alias, or else -1.
func (s Secret) Is(name string) int {
	return slices.IndexFunc(s, func(n *Names) bool { _, ok := n.Exactly(name); return ok })
}

// GuessedBy is [Secret.Is] for a question that guesses the target for certain.
func (s Secret) GuessedBy(question string) int {
	return slices.IndexFunc(s, func(n *Names) bool { _, ok := n.CertainGuess(question); return ok })
}

// In reports whether a question or a reply names the target.
func (s Secret) In(message string) bool {
	return slices.ContainsFunc(s, func(n *Names) bool { return len(n.InText(message)) > 0 })
}
