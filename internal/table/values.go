package table

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/text"
)

var (
	numeral = lazyregexp.New(`^[-+−]?[.,]?\d[\d.,' ’]*(?:[eE][-+]?\d+)? ?%?$`)
	// grouped captures the first mark between thousands, and the decimals.
	grouped = lazyregexp.New(`^[-+]?[1-9]\d{0,2}([.,' ’])\d{3}(?:[.,' ’]\d{3})*?([.,]\d+)?$`)
)

// decimalMarks are the marks that a column certainly uses for decimals.
// large says whether it also has a whole number from 10 up.
type decimalMarks struct{ point, comma, large bool }

// Number reads a cell as a finite number. An empty cell, NA and NaN are not
// present. It takes decimal commas, grouped thousands and percentages (50% is
// 0.5, as in a workbook). 1,234 is an error unless other cells of the column
// show that the comma is a decimal one.
func (t *Table) Number(r Row, col int) (v float64, present bool, err error) {
	cell := r.Cells[col]
	switch {
	case len(cell) == 1 && '0' <= cell[0] && cell[0] <= '9':
		return float64(cell[0] - '0'), true, nil
	case Unfilled(cell) || strings.EqualFold(cell, "NaN"):
		return 0, false, nil
	}
	if mark, doubt := doubtfulMark(cell); doubt && !t.isDecimalMark(mark, col) {
		return 0, false, t.Errorf(r, "%q in %s could be %s or a number with three decimals; write it without the %q, or add a 0 at the end",
			cell, t.columnName(col), strings.Replace(cell, string(mark), "", 1), string(mark))
	}
	v, ok := parseNumber(cell)
	if !ok {
		return 0, false, t.Errorf(r, "%.60q in %s is not a number; give one", cell, t.columnName(col))
	}
	return v, true, nil
}

func doubtfulMark(cell string) (mark byte, doubt bool) {
	if len(cell) < 5 {
		return 0, false
	}
	mark = cell[len(cell)-4]
	return mark, (mark == '.' || mark == ',') && text.MayBeThousands(cell)
}

func (t *Table) isDecimalMark(mark byte, col int) bool {
	if t.separator == 0 && mark == '.' {
		return true // a workbook stores numbers so in every country
	}
	marks, known := t.marks[col]
	if !known {
		marks = t.marksIn(col)
		if t.marks == nil {
			t.marks = map[int]decimalMarks{}
		}
		t.marks[col] = marks
	}
	if mark == ',' {
		return marks.comma && !marks.point
	}
	// Semicolons come from the countries that put points between thousands, and
	// tabs from all of them: beside 300, 1.200 may mean 1200.
	return !marks.comma && (marks.point || t.separator != ';' && (t.separator != '\t' || !marks.large))
}

func (t *Table) marksIn(col int) (marks decimalMarks) {
	for _, r := range t.Rows {
		cell := r.Cells[col]
		last := strings.LastIndexAny(cell, ".,")
		if last < 0 {
			if n, err := strconv.Atoi(cell); err == nil && max(n, -n) >= 10 {
				marks.large = true
			}
			continue
		}
		// A mark that comes twice groups thousands, which leaves the other for decimals.
		point := (cell[last] == '.') == (strings.IndexByte(cell, cell[last]) == last)
		if point && marks.point || !point && marks.comma {
			continue
		}
		if _, doubt := doubtfulMark(cell); !doubt {
			if _, ok := parseNumber(cell); ok {
				marks.point, marks.comma = marks.point || point, marks.comma || !point
			}
		}
	}
	return marks
}

// parseNumber reads a single point or comma as the decimal mark.
func parseNumber(s string) (float64, bool) {
	s, percent := strings.CutSuffix(strings.Replace(s, "−", "-", 1), "%")
	s = strings.TrimSpace(s)
	if strings.ContainsAny(s, "xX_") { // Go's own spellings
		return 0, false
	}
	v, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	if err != nil {
		m := grouped.FindStringSubmatch(s)
		if m == nil || strings.HasPrefix(m[2], m[1]) && len(m[2]) != 4 {
			return 0, false
		}
		whole, decimals := s, ""
		if !strings.HasPrefix(m[2], m[1]) {
			whole, decimals = strings.TrimSuffix(s, m[2]), strings.Replace(m[2], ",", ".", 1)
		}
		if v, err = strconv.ParseFloat(strings.ReplaceAll(whole, m[1], "")+decimals, 64); err != nil {
			return 0, false
		}
	}
	if percent {
		v /= 100
	}
	return v, !math.IsNaN(v) && !math.IsInf(v, 0)
}

// CountsRows reports whether a column counts the rows from 0 or 1, as pandas and R do.
func (t *Table) CountsRows(col int) bool {
	last := -1
	for _, r := range t.Rows {
		n, err := strconv.Atoi(r.Cells[col])
		if err != nil || n != last+1 && (last >= 0 || n != 1) {
			return false
		}
		last = n
	}
	return true
}

// Unfilled reports whether a cell is empty, or is the NA that R writes for an empty cell.
func Unfilled(cell string) bool { return cell == "" || cell == absent }

// YesNo reads yes/no, y/n, true/false or 1/0, in any case.
func YesNo(cell string) (yes, ok bool) {
	switch strings.ToLower(strings.TrimSpace(cell)) {
	case "yes", "y", "true", "1", "1.0", "1,0":
		return true, true
	case "no", "n", "false", "0", "0.0", "0,0":
		return false, true
	}
	return false, false
}

// SplitList splits a cell at the first of ";", "|" and "," that it has outside
// brackets, so that the others may be part of a name, and at line ends. Empty
// entries are dropped. A list of quoted names as Python or R writes it is read too.
func SplitList(cell string) []string {
	if entries, ok := writtenList(cell); ok {
		return entries
	}
	var parts []string
	for _, separator := range []byte{';', '|', ','} {
		if parts = splitOutsideBrackets(cell, separator); len(parts) > 1 {
			break
		}
	}
	var entries []string
	for _, part := range parts {
		for line := range strings.Lines(part) {
			if entry := Clean(line); entry != "" {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// Numbers reads a cell that lists numbers or fractions such as 1/4, split as by
// SplitList or else at spaces. The list may be in brackets, as Python and R
// write one: [5, 1] or c(5, 1).
func Numbers(cell string) ([]float64, error) {
	if m := bracketed.FindStringSubmatch(cell); m != nil {
		cell = m[1]
	}
	entries := SplitList(cell)
	if len(entries) == 1 {
		entries = strings.Fields(strings.ReplaceAll(entries[0], " %", "%"))
	}
	var numbers []float64
	for _, entry := range entries {
		above, below, fraction := strings.Cut(entry, "/")
		v, ok := parseNumber(strings.TrimSpace(above))
		if fraction {
			divisor, _ := parseNumber(below)
			v, ok = v/divisor, ok && divisor != 0
		}
		if mark, doubt := doubtfulMark(entry); !ok || doubt && mark == ',' {
			return nil, fmt.Errorf("%q is not a number", entry)
		}
		numbers = append(numbers, v)
	}
	return numbers, nil
}

var bracketed = lazyregexp.New(`^(?:\[|c?\()([^'"]*)[\])]$`)

// quotedEntry is a name in quotes of either kind, without escapes.
var quotedEntry = lazyregexp.New(`'[^'\\]*'|"[^"\\]*"`)

// writtenList reads ['a', 'b'] and c("a", "b"), which are what pandas and R
// make of a column of lists, and a JSON list of strings.
func writtenList(cell string) (entries []string, ok bool) {
	if !strings.HasPrefix(cell, "[") && !strings.HasPrefix(cell, "c(") {
		return nil, false
	}
	var names []string
	if json.Unmarshal([]byte(cell), &names) != nil {
		frame := strings.Join(strings.Fields(strings.ReplaceAll(quotedEntry.ReplaceAllString(cell, ""), ",", "")), "")
		if frame != "[]" && frame != "c()" {
			return nil, false
		}
		names = nil
		for _, quoted := range quotedEntry.FindAllString(cell, -1) {
			names = append(names, quoted[1:len(quoted)-1])
		}
	}
	for _, name := range names {
		if entry := Clean(name); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries, true
}

func splitOutsideBrackets(s string, separator byte) []string {
	var parts []string
	start, depth := 0, 0
	for i := range len(s) {
		switch {
		case s[i] == '(':
			depth++
		case s[i] == ')' && depth > 0:
			depth--
		case s[i] == separator && depth == 0:
			parts, start = append(parts, s[start:i]), i+1
		}
	}
	if depth > 0 {
		return strings.Split(s, string(separator))
	}
	return append(parts, s[start:])
}
