package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"twentyq/internal/lazyregexp"
)

var plainWord = lazyregexp.New(`^[\w@%+=:,./-]+$`)

// ShellWord returns a word that bash reads as s, on one line. It is for scripts, and for
// the commands that messages suggest.
func ShellWord(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	if utf8.ValidString(s) && !strings.ContainsFunc(s, unicode.IsControl) {
		return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	}
	var b strings.Builder
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return "$'" + b.String() + "'"
}
