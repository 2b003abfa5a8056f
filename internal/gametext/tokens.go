package gametext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A token is a run of letters and digits.
type token struct {
	// word is in lower case and without accents.
	word string
	// joint is the punctuation since the token before. Spaces, underscores,
	// Markdown's asterisks and a hyphen within a word don't count.
	joint string
	// start and end are byte offsets in the text.
	start, end int
}

// tokenize is for tokens that the caller doesn't keep. Those of a sentence then stay on its stack.
func tokenize(s string) []token { return appendTokens(make([]token, 0, 32), s) }

func appendTokens(tokens []token, s string) []token {
	start, last := -1, 0
	closeWord := func(end int) {
		tokens = append(tokens, token{fold(s[start:end]), joint(s[last:start]), start, end})
		start, last = -1, end
	}
	for i, r := range s {
		switch {
		case isWordRune(r) || start >= 0 && unicode.IsMark(r):
			if start < 0 {
				start = i
			}
		case start >= 0:
			closeWord(i)
		}
	}
	if start >= 0 {
		closeWord(len(s))
	}
	return tokens
}

func isWordRune(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && r != 'ʼ'
}

func fold(word string) string {
	word = strings.ToLower(word)
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}

func joint(between string) string {
	switch between {
	case " ", "-", "\u2010", "\u2011":
		return ""
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '’' || r == '‘' || r == 'ʼ':
			return '\''
		case r == '\n':
			return r
		case r == '_' || r == '*' || unicode.IsSpace(r):
			return -1
		}
		return r
	}, between)
}

// startsWith reports whether tokens open with the phrase, with nothing but
// spaces or an apostrophe between its words.
func startsWith(tokens []token, phrase ...string) bool {
	if len(tokens) < len(phrase) {
		return false
	}
	for i, word := range phrase {
		if t := tokens[i]; t.word != word || i > 0 && t.joint != "" && t.joint != "'" {
			return false
		}
	}
	return true
}

// capitalized reports whether the token starts with a capital in its text.
func (t token) capitalized(s string) bool { return StartsWithCapital(s[t.start:]) }

// StartsWithCapital reports whether the first character is a capital, as that of a proper name is.
func StartsWithCapital(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(first)
}

// isNot reports whether the token is "not", or the end of "isn't" and the like.
func (t token) isNot() bool {
	return t.word == "not" || t.word == "t" && t.joint == "'"
}
