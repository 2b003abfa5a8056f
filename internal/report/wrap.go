package report

import (
	"strings"

	"github.com/rivo/uniseg"

	"twentyq/internal/text"
)

const screenWidth = 80

// Wrap makes content printable and breaks it into lines of 80 columns. The
// first starts with lead, and the others are indented as far.
func Wrap(lead, content string) string {
	var b strings.Builder
	indent := uniseg.StringWidth(lead)
	b.WriteString(lead)
	column := indent
	newLine := func() {
		b.WriteString("\n" + strings.Repeat(" ", indent))
		column = indent
	}
	for i, word := range strings.Fields(text.Printable(content)) {
		if i > 0 && column+1+uniseg.StringWidth(word) > screenWidth {
			newLine()
		} else if i > 0 {
			b.WriteByte(' ')
			column++
		}
		// A word wider than the line, as in a script without spaces, breaks between characters.
		for letters := uniseg.NewGraphemes(word); letters.Next(); column += letters.Width() {
			if column > indent && column+letters.Width() > screenWidth {
				newLine()
			}
			b.WriteString(letters.Str())
		}
	}
	return b.String()
}
