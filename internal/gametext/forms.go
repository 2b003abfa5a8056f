package gametext

import (
	"slices"
	"strings"
	"sync"

	pluralize "github.com/gertd/go-pluralize"
)

// A form is one way to write a candidate's name.
type form struct {
	tokens []token
	// spelling is the name itself, or "" for an inflected form.
	spelling string
}

// formsOf lists the ways to write a readable name, with and without its sense.
func formsOf(name string, inflections func(noun string) []string) []form {
	bare := DropSense(name)
	words, sense := appendTokens(nil, bare), appendTokens(nil, name[len(bare):])
	if len(words) == 0 {
		words, sense, bare = appendTokens(nil, name), nil, name
	}
	if len(words) == 0 {
		return nil
	}
	forms := []form{{words, bare}}
	if len(words) > 1 && !strings.Contains(bare, " ") && strings.Contains(bare, "-") {
		// "yo-yo" is also written "yoyo".
		if closed := appendTokens(nil, strings.ReplaceAll(bare, "-", "")); len(closed) == 1 {
			forms = append(forms, form{tokens: closed})
		}
	}
	// The noun comes last, except in "bird of prey".
	nouns := []int{len(words) - 1}
	if of := slices.IndexFunc(words, func(t token) bool { return t.word == "of" }); of > 0 {
		nouns = append(nouns, of-1)
	}
	for _, noun := range nouns {
		for _, word := range inflections(words[noun].word) {
			inflected := slices.Clone(words)
			inflected[noun].word = word
			forms = append(forms, form{tokens: inflected})
		}
	}
	if len(sense) > 0 {
		for i, f := range slices.Clone(forms) {
			f.tokens = slices.Concat(f.tokens, sense)
			if i == 0 {
				f.spelling = name
			}
			forms = append(forms, f)
		}
	}
	return forms
}

// endings pairs singular and plural endings other than a plain -s. There is -es
// only where English has it, so that "capes" doesn't name a cap.
var endings = [][2]string{
	{"s", "ses"}, {"x", "xes"}, {"z", "zes"}, {"ch", "ches"}, {"sh", "shes"}, {"o", "oes"},
	{"y", "ies"}, {"f", "ves"}, {"fe", "ves"},
}

// regularInflections returns a noun's plurals by -s, -es, -ies and -ves or, if
// it is such a plural, its singulars.
func regularInflections(noun string) []string {
	if len(noun) < 2 {
		// The candidates "a" and "i" are not named by "as" and "is".
		return nil
	}
	words, plural := []string{noun + "s"}, mayBePlural(noun)
	if stem, ok := strings.CutSuffix(noun, "s"); ok && plural {
		words = append(words, stem)
	}
	for _, ending := range endings {
		if stem, ok := strings.CutSuffix(noun, ending[0]); ok {
			words = append(words, stem+ending[1])
		}
		if stem, ok := strings.CutSuffix(noun, ending[1]); ok && plural && len(stem) > 1 {
			words = append(words, stem+ending[0])
		}
	}
	return words
}

// mayBePlural is false for glasses, which "Is it made of glass?" doesn't name.
func mayBePlural(noun string) bool {
	return len(noun) > 3 && !strings.HasSuffix(noun, "ss") && !strings.HasSuffix(noun, "sses")
}

// The pluralizer tries dozens of regular expressions on a word, and the same
// few names come back in game after game.
var inflector struct {
	sync.Mutex
	client *pluralize.Client
	known  map[string][]string
}

// allInflections adds the irregular forms, such as geese. They are for lists:
// in a sentence ("Is it for men?") they seldom mean the candidate.
func allInflections(noun string) []string {
	const mostKnown = 100_000
	inflector.Lock()
	defer inflector.Unlock()
	if words, ok := inflector.known[noun]; ok || len(noun) < 2 {
		return words
	}
	if inflector.client == nil || len(inflector.known) >= mostKnown {
		inflector.client, inflector.known = pluralize.NewClient(), map[string][]string{}
	}
	other := inflector.client.Plural(noun)
	if other == noun && mayBePlural(noun) {
		other = inflector.client.Singular(noun)
	}
	words := append(regularInflections(noun), other)
	slices.Sort(words)
	words = slices.DeleteFunc(slices.Compact(words), func(w string) bool { return w == noun })
	inflector.known[strings.Clone(noun)] = words
	return words
}
