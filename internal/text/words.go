package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// CurlyQuotes are what word processors make of quotes. To JSON and YAML they are letters.
const CurlyQuotes = "“”„‘’‚«»"

// Loose is the same for names that differ only in letter case, spaces, underscores,
// or in whether accents are separate characters, as macOS stores them.
func Loose(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(norm.NFC.String(name), "_", " ")), " "))
}

// Printable makes other people's text safe for one line of a terminal: white
// space becomes a space, and control and direction codes are spelled out.
func Printable(s string) string {
	if !strings.ContainsFunc(s, unprintable) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '\n' || r == '\r' || r == '\t':
			b.WriteByte(' ')
		case unprintable(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// PrintableLines is Printable for a message of several lines.
func PrintableLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

func unprintable(r rune) bool {
	return unicode.IsControl(r) || r == unicode.ReplacementChar ||
		'\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// Nearest returns the option with the smallest edit distance to word, ignoring
// case, or "" if there are no options. Ties go to the first.
func Nearest(word string, options []string) string {
	const longest = 100 // keeps the cost bounded for absurd input
	clip := func(s string) []rune {
		r := []rune(strings.ToLower(s))
		return r[:min(len(r), longest)]
	}
	w := clip(word)
	best, least := "", 2*longest
	for _, option := range options {
		if d := editDistance(w, clip(option)); d < least {
			best, least = option, d
		}
	}
	return best
}

func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			substitute := diagonal
			if a[i] != b[j] {
				substitute++
			}
			diagonal = row[j+1]
			row[j+1] = min(substitute, row[j+1]+1, row[j]+1)
		}
	}
	return row[len(b)]
}

// Count writes a number with its noun: "1 game", "90 games".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Series joins all items as a sentence does: "a", "a and b", "a, b and c".
func Series(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Some joins the first few of what may be many: "a, b and 7 more".
func Some(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// First returns the first few of what may be many, and then an item such as "and 7 more".
func First(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
}

// CountSome counts what a warning is about, and names the first few:
// "353 rows (2, 3, 5, 8, 9 and 348 more)".
func CountSome(items []string, noun string) string {
	return fmt.Sprintf("%s (%s)", Count(len(items), noun), Some(items, 5))
}

// QuoteSome is Some for the names in a message, each quoted and cut to 60 characters.
func QuoteSome(names []string) string {
	const most = 8
	quoted := slices.Clone(names)
	for i, name := range names[:min(most, len(names))] {
		quoted[i] = fmt.Sprintf("%.60q", name)
	}
	return Some(quoted, most)
}

// WordSet returns the set of the words in a list separated by white space.
func WordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// AppendNew appends the items that the list doesn't have yet.
func AppendNew[T comparable](list []T, more ...T) []T {
	for _, s := range more {
		if !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	return list
}

// ColumnName is the name under which a lab's column is kept: "Age Group" is age_group.
func ColumnName(header string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(header), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("_-.", r)
	}), "_")
}
