package people

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// NameKey is the same for names that differ only in case, spaces, underscores
// or the width of their letters. The ids in coding sheets depend on it, so it must not change.
func NameKey(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(narrow(table.Clean(name)), "_", " ")), " "))
}

// narrow gives the plain form of the wide letters and digits that a Chinese or
// Japanese keyboard types.
func narrow(s string) string { return width.Fold.String(s) }

// wordsOf returns the words of s, in lower case and without accents.
func wordsOf(s string) []string {
	bare := strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(narrow(s)))
	return strings.FieldsFunc(bare, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
}

// phrase returns a cell in lower case, without accents and punctuation. A cell
// without letters, such as "?" or "1.0", keeps its punctuation.
func phrase(cell string) string {
	if !hasLetter(cell) {
		return strings.TrimSpace(narrow(cell))
	}
	return strings.Join(wordsOf(cell), " ")
}

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

func among(cell string, phrases ...string) bool { return slices.Contains(phrases, phrase(cell)) }

// Absent reports whether a cell is empty, or what R and pandas write for that.
func Absent(cell string) bool { return table.Unfilled(cell) || cell == "NaN" || cell == "nan" }

// AddWord is the remedy for a cell with an unknown word for a verdict.
var AddWord = "add the word with " + fault.Setting("yes") + ", " + fault.Setting("no") + " or " + fault.Setting("unclear")

// Words are a lab's own words for the verdicts, in addition to those that are always known.
type Words struct{ Yes, No, Unclear []string }

// A Vocabulary reads the cells that contain a verdict.
type Vocabulary struct{ own map[string]games.Verdict }

// NewVocabulary refuses a word that stands for two verdicts.
func NewVocabulary(w Words) (Vocabulary, error) {
	v := Vocabulary{map[string]games.Verdict{}}
	for i, list := range [][]string{w.Yes, w.No, w.Unclear} {
		verdict := []games.Verdict{games.Yes, games.No, games.Unclear}[i]
		for _, word := range list {
			key := phrase(word)
			if other, ok := v.own[key]; ok && other != verdict {
				return v, fault.Input("%q is given for both %s and %s; keep one", word, fault.Setting(string(other)), fault.Setting(string(verdict)))
			}
			if key == "" {
				return v, fault.Input("%s has an empty word; an empty cell is never an answer", fault.Setting(string(verdict)))
			}
			v.own[key] = verdict
		}
	}
	return v, nil
}

// Read returns the verdict of a cell that contains only a verdict, or "".
func (v Vocabulary) Read(cell string) games.Verdict {
	key := phrase(cell)
	if verdict, ok := v.own[key]; ok {
		return verdict
	}
	if yes, ok := table.YesNo(key); ok && yes {
		return games.Yes
	} else if ok {
		return games.No
	}
	// Excel saves TRUE and FALSE in the language of the computer.
	switch key {
	case "wahr", "vrai", "vero", "verdadero", "verdadeiro", "waar":
		return games.Yes
	case "falsch", "faux", "falso", "onwaar":
		return games.No
	case "?", "unclear", "unknown", "unsure", "maybe", "sometimes", "depends", "dk", "idk", "inaudible",
		"don t know", "dont know", "i don t know", "i do not know", "not sure", "no idea", "no answer", "no response", "no reply":
		return games.Unclear
	case "perhaps", "possibly", "probably", "partly", "partially", "somewhat", "usually", "occasionally", "rarely", "kinda", "sorta", "dunno", "irrelevant":
		return games.Unclear
	}
	return ""
}

// opening returns the verdict of one of the lab's words that comes before the
// first punctuation of a reply: "Sì, bravo!", but not "Si muove".
func (v Vocabulary) opening(reply string) games.Verdict {
	if end := strings.IndexAny(reply, ",.!;:(，。"); end > 0 {
		return v.own[phrase(reply[:end])]
	}
	return ""
}

// mark reads a cell that marks a row, with an "x" or with a reason.
func (v Vocabulary) mark(cell string) (reason string, marked bool) {
	switch verdict := v.Read(cell); {
	case Absent(cell) || verdict == games.No || among(cell, "-", "n a", "none", "keep", "include", "included", "ok"):
		return "", false
	case verdict == games.Yes || among(cell, "x", "exclude", "excluded"):
		return noReason, true
	}
	return cell, true
}

// Guess reads a cell of the column guess. The name is empty if the cell only marks its row as a guess.
func (v Vocabulary) Guess(cell string) (name string, marked bool) {
	if name, marked = v.mark(cell); name == noReason {
		name = ""
	}
	return name, marked
}

const noReason = "no reason given"

// ReadKind reads a coder's type of question.
func ReadKind(cell string) (games.Kind, bool) {
	switch strings.Join(wordsOf(cell), "") {
	case "guess", "directguess", "finalguess", "point", "pointing":
		return games.KindGuess, true
	case "hs", "hypothesis", "hypothesisscanning", "hypothesistesting":
		return games.KindHS, true
	case "pcs", "pseudo", "pseudoconstraint", "pseudoconstraintseeking":
		return games.KindPCS, true
	case "cs", "constraint", "constraintseeking":
		return games.KindCS, true
	}
	return "", false
}

// tally writes "fussy: 2; too young: 1".
func tally(counts map[string]int) (total int, list string) {
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		total += counts[reason]
		parts = append(parts, fmt.Sprintf("%s: %d", text.Printable(reason), counts[reason]))
	}
	return total, strings.Join(parts, "; ")
}
