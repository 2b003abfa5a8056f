package table

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"twentyq/internal/text"
)

// latexSymbols need no package and no particular font encoding.
var latexSymbols = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`,
	'|': `\textbar{}`, '"': `\texttt{\char34}`, '`': `\textasciigrave{}`,
	'–': `\textendash{}`, '—': `\textemdash{}`, '‘': "{`}", '’': "{'}", '“': "{``}", '”': "{''}",
	'…': `\dots{}`, '\u00a0': "~", '\u2009': `\,`, '\u202f': `\,`, '§': `\S{}`, '†': `\dag{}`, '‡': `\ddag{}`,
	'¿': `\textquestiondown{}`, '¡': `\textexclamdown{}`, '£': `\pounds{}`, '€': `\texteuro{}`, '°': `\textdegree{}`,
	'±': `$\pm$`, '×': `$\times$`, '−': `$-$`, '·': `$\cdot$`, '•': `$\bullet$`, '≥': `$\geq$`, '≤': `$\leq$`,
	'≈': `$\approx$`, '≠': `$\neq$`, '∞': `$\infty$`, '→': `$\rightarrow$`, '←': `$\leftarrow$`,
	'²': `$^2$`, '³': `$^3$`, '₂': `$_2$`,
	'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'η': `$\eta$`,
	'θ': `$\theta$`, 'κ': `$\kappa$`, 'λ': `$\lambda$`, 'μ': `$\mu$`, 'µ': `$\mu$`, 'π': `$\pi$`, 'ρ': `$\rho$`,
	'σ': `$\sigma$`, 'τ': `$\tau$`, 'φ': `$\phi$`, 'χ': `$\chi$`, 'ω': `$\omega$`, 'Δ': `$\Delta$`, 'Σ': `$\Sigma$`,
	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`,
	'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`,
}

// latexAccents maps a combining mark to the name of its command.
var latexAccents = map[rune]string{
	0x300: "`", 0x301: "'", 0x302: "^", 0x303: "~", 0x304: "=", 0x306: "u", 0x307: ".", 0x308: `"`,
	0x30a: "r", 0x30b: "H", 0x30c: "v", 0x323: "d", 0x327: "c",
}

func escapeLaTeX(s string) string {
	var b strings.Builder
	previous := rune(0)
	for _, r := range norm.NFC.String(strings.TrimSpace(text.Printable(s))) {
		switch symbol, known := latexSymbols[r]; {
		case known:
			b.WriteString(symbol)
		case r >= utf8.RuneSelf:
			b.WriteString(latexLetter(r))
		case previous == 0 && (r == '[' || r == '*'), // \\ and \midrule would take these as arguments
			r == previous && strings.ContainsRune("-',", r): // a ligature
			b.WriteString("{}" + string(r))
		default:
			b.WriteRune(r)
		}
		previous = r
	}
	return b.String()
}

func latexLetter(r rune) string {
	if parts := []rune(norm.NFD.String(string(r))); len(parts) == 2 && parts[0] < utf8.RuneSelf {
		if accent, known := latexAccents[parts[1]]; known {
			return `\` + accent + "{" + string(parts[0]) + "}"
		}
	}
	// XeLaTeX and LuaLaTeX set any character. pdfLaTeX would stop, so it shows the code.
	return fmt.Sprintf(`\ifdefined\Umathcode %c\else{[U+%04X]}\fi{}`, r, r)
}

// latexFit returns the largest type size at which a table fits a line of the
// article class at 10 pt, or "" for the normal one. If none does, it must be scaled.
func latexFit(s Sheet) (size string, scaled bool) {
	const line = 345 // pt
	var content float64
	for i, name := range s.Columns {
		widest := latexWidth(name)
		for _, row := range s.Rows {
			widest = max(widest, latexWidth(cellAt(row, i).String()))
		}
		content += widest
	}
	// Each size with its width relative to the normal one, and the padding of a column.
	for _, fit := range []struct {
		size           string
		scale, padding float64
	}{{"", 1, 12}, {`\small`, 0.93, 6}, {`\footnotesize`, 0.85, 6}, {`\scriptsize`, 0.8, 6}} {
		if size = fit.size; fit.scale*content+fit.padding*float64(len(s.Columns)) <= line {
			return size, false
		}
	}
	return size, true
}

// latexWidth is about the width of text in points, in Computer Modern at 10 pt, and seldom less.
func latexWidth(s string) (width float64) {
	for _, r := range s {
		switch {
		case strings.ContainsRune(" .,:;'[]-ijlf", r):
			width += 3.4
		case strings.ContainsRune("()rst", r):
			width += 4
		case '0' <= r && r <= '9' || strings.ContainsRune("acegoz", r):
			width += 5
		case 'a' <= r && r <= 'z' && r != 'm' && r != 'w':
			width += 5.6
		default:
			width += 8.4
		}
	}
	return width
}

func writeLaTeX(b *bytes.Buffer, s Sheet) {
	g := newGrid(s, func(c Cell) string {
		if c.isNumber() {
			return strings.Replace(c.String(), "-", "$-$", 1)
		}
		return escapeLaTeX(c.String())
	})
	size, scaled := latexFit(s)
	var notes strings.Builder
	noteLines := 0
	for _, note := range s.Notes {
		notes.WriteString(escapeLaTeX(note) + "\\par\n")
		noteLines += 1 + len(note)/latexNoteLine
	}

	// A float can't break across pages, and what doesn't fit on one is lost.
	b.WriteString("% Needs \\usepackage{booktabs}.\n")
	header, rows := g.rows[0], g.rows[1:]
	for first := true; first || len(rows) > 0; first = false {
		page := rows[:min(len(rows), latexPageRows)]
		rows = rows[len(page):]
		if !first {
			b.WriteString("\\clearpage\n")
		}
		b.WriteString("\\begin{table}[htbp]\n\\centering\n")
		if first && s.Title != "" {
			b.WriteString(`\caption{` + escapeLaTeX(s.Title) + "}\n")
		}
		if size != "" {
			b.WriteString(size + "\\setlength{\\tabcolsep}{3pt}\n")
		}
		if tabular := g.tabular(header, page); scaled {
			b.WriteString("% With \\usepackage{graphicx}, this scales the table down to the line.\n" +
				`\providecommand{\resizebox}[3]{#3}\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%` + "\n" + tabular + "}\n")
		} else {
			b.WriteString(tabular + "\n")
		}
		// Five lines of notes are as high as four rows.
		if len(rows) == 0 && noteLines > 0 && len(page)+noteLines*4/5 <= latexPageRows {
			b.WriteString("\\par\\smallskip\\footnotesize\\raggedright\n" + notes.String())
			noteLines = 0
		}
		b.WriteString("\\end{table}\n")
	}
	if noteLines > 0 {
		b.WriteString("\\clearpage\n{\\footnotesize\\raggedright\n" + notes.String() + "}\n")
	}
}

// What the article class holds at 10 pt: rows on a page, and characters in a line of notes.
const (
	latexPageRows = 40
	latexNoteLine = 80
)

func (g grid) tabular(header []string, rows [][]string) string {
	var b strings.Builder
	b.WriteString(`\begin{tabular}{`)
	for _, right := range g.right {
		if right {
			b.WriteByte('r')
		} else {
			b.WriteByte('l')
		}
	}
	b.WriteString("}\n\\toprule\n" + g.line(header, " & ") + " \\\\\n\\midrule\n")
	for _, row := range rows {
		b.WriteString(g.line(row, " & ") + " \\\\\n")
	}
	b.WriteString("\\bottomrule\n\\end{tabular}")
	return b.String()
}
