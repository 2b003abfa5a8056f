package gametext

import (
	"slices"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/modeltext"
	"twentyq/internal/text"
)

// A Verdict is the meaning of a reply. It is spelled as in a record.
type Verdict string

// The verdicts.
const (
	Yes     Verdict = "yes"
	No      Verdict = "no"
	Unclear Verdict = "unclear"
)

var (
	// These phrases contain a yes or a no that answers nothing.
	nonAnswers = [][]string{{"yes", "and", "no"}, {"yes", "or", "no"}, {"no", "problem"}, {"no", "worries"}, {"no", "idea"}}

	// These answer nothing either, but the first release's rules took them for a yes or a no.
	declining = lazyregexp.New(`(?i)^\W*(?:no (?:clue|comment|doubt|one|way (?:to|of))\b|yes ?/ ?no\b|(?:i )?(?:can['’]?t|cannot) say (?:yes|no)\W*$|` +
		`(?:i(?: am|['’]?m) )?sorry\W+(?:what\W*$|(?:i )?(?:don['’]?t|do not) (?:know|understand)|(?:i(?: am|['’]?m) )?not sure))`)

	yesOpenings = [][]string{{"correct"}, {"that", "s", "correct"}, {"that", "is", "correct"}, {"yep"}, {"yeah"}}
	noOpenings  = [][]string{{"nope"}, {"incorrect"}, {"not", "really"}}
	apologies   = [][]string{{"sorry"}, {"i", "m", "sorry"}, {"i", "am", "sorry"}}

	denials = text.WordSet("never neither nor cannot hardly almost nearly partly partially")
)

// ReadVerdict reads a reply, after its reasoning. The verdict is a yes or no
// that opens it; else the last one that ends a clause; else that of an opening
// such as "yep"; else one as people write it in chat; else no for an apology;
// else Unclear.
func ReadVerdict(reply string) Verdict { return Rules{}.Verdict(reply) }

// Verdict is ReadVerdict under these rules.
func (r Rules) Verdict(reply string) Verdict {
	if reply = modeltext.DropReasoning(reply); !r.First {
		reply = reply[len(declining.FindString(reply)):]
	}
	tokens := dropNonAnswers(tokenize(reply))
	isVerdict := func(t token) bool { return t.word == string(Yes) || t.word == string(No) }
	if len(tokens) > 0 && isVerdict(tokens[0]) {
		return Verdict(tokens[0].word)
	}
	for _, t := range slices.Backward(tokens) {
		if isVerdict(t) && endsClause(reply[t.end:]) {
			return Verdict(t.word)
		}
	}
	switch {
	case opening(tokens, yesOpenings) > 0:
		return Yes
	case opening(tokens, noOpenings) > 0:
		return No
	}
	v := Unclear
	if !r.First {
		v = chatVerdict(reply, tokens)
	}
	if v == Unclear && opening(tokens, apologies) > 0 {
		return No
	}
	return v
}

// opening returns the length of the phrase that tokens start with, or 0.
func opening(tokens []token, phrases [][]string) int {
	for _, phrase := range phrases {
		if startsWith(tokens, phrase...) {
			return len(phrase)
		}
	}
	return 0
}

func dropNonAnswers(tokens []token) []token {
	kept := tokens[:0]
	for i := 0; i < len(tokens); i++ {
		if n := opening(tokens[i:], nonAnswers); n > 0 {
			i += n - 1
		} else {
			kept = append(kept, tokens[i])
		}
	}
	return kept
}

func endsClause(rest string) bool {
	rest = strings.TrimLeft(rest, "\"'`“”‘’«»*_ ")
	return rest == "" || strings.IndexByte(".,!;", rest[0]) >= 0
}

// Confirms reports whether a reply tells the questioner that it has won: its
// verdict is yes, and it says "correct" in a clause that doesn't negate it.
func Confirms(reply string) bool {
	if ReadVerdict(reply) != Yes {
		return false
	}
	negated := false
	for _, t := range tokenize(modeltext.DropReasoning(reply)) {
		if strings.ContainsAny(t.joint, ".,!?;:\n-–—") {
			negated = false
		}
		if t.word == "correct" && !negated {
			return true
		}
		negated = negated || t.isNot() || denials[t.word]
	}
	return false
}
