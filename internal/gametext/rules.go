package gametext

import (
	"context"
	"slices"
	"strings"
)

// Rules say how messages are read during play. What is read from one message
// goes into the next request, so a run must keep the rules that it began with:
// its games would otherwise differ in kind, and its journal would not replay.
// Analysis always uses the present rules, which are the zero value.
type Rules struct {
	// First selects the rules of the first release. They know fewer forms of a
	// name, a guess and a verdict, and end a sentence at an initial.
	First bool
	// Yes and No are more words with which a model may answer, in lower case and separated by commas.
	Yes, No string
}

type rulesKey struct{}

// WithRules returns a context under which games are played by these rules.
func WithRules(ctx context.Context, r Rules) context.Context {
	return context.WithValue(ctx, rulesKey{}, r)
}

// RulesOf returns the rules that WithRules has set, or else the present ones.
func RulesOf(ctx context.Context) Rules {
	r, _ := ctx.Value(rulesKey{}).(Rules)
	return r
}

// Names is NewNames under these rules.
func (r Rules) Names(candidates []string) *Names {
	n := NewNames(candidates)
	if r.First {
		n.first, n.persons = true, nil
	}
	return n
}

// isFirstGuess is the first release's test of a direct guess: the sentence
// starts with "is" or "are", and ends with an article, "it" or "they" and the name.
func isFirstGuess(question string, tokens []token, name mention) bool {
	start, lead := sentenceStart(question, tokens, name.from), name.from-1
	if name.to < len(tokens) || lead <= start || !slices.Contains([]string{"is", "are"}, tokens[start].word) ||
		!slices.Contains([]string{"a", "an", "the", "it", "they"}, tokens[lead].word) {
		return false
	}
	return !strings.Contains(question[tokens[start].start:tokens[name.from].start], ",") &&
		!slices.ContainsFunc(tokens[start:name.from], func(t token) bool { return t.isNot() || t.word == "or" || t.word == "like" || t.word == "as" }) &&
		(!prepositions[tokens[lead-1].word] || startsWith(tokens[lead-2:], "thinking", "of"))
}
