package page

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"unicode/utf8"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// A sheet is a table as the template takes it.
type sheet struct {
	Label   string
	Columns []cell
	Rows    [][]cell
	Notes   []string
	// A Folded sheet shows only its label until the reader opens it.
	Folded bool

	source table.Sheet
}

type cell struct {
	// Aside is the interval, which follows Text in a lighter type.
	Text, Aside string
	// Number aligns the cell to the right, and Nested indents it.
	Number, Nested bool
	// Long text wraps, so that it doesn't push the numbers out of view.
	Long bool
	// Formula marks text that needs an apostrophe when it is copied for a spreadsheet.
	Formula bool
}

func newSheet(label string, from table.Sheet, clean cleaner) sheet {
	s := sheet{Label: label, Notes: clean.all(from.Notes), source: from}
	for i, name := range from.Columns {
		// Text among the numbers, such as a unit, is aligned with them.
		right := i > 0 && slices.ContainsFunc(from.Rows, func(row []table.Cell) bool { return i < len(row) && row[i].IsNumeric() })
		s.Columns = append(s.Columns, newCell(table.Text(name), right))
	}
	s.source.Rows = nil
	for _, row := range from.Rows {
		// A short row ends in missing cells.
		whole, cells := make([]table.Cell, len(s.Columns)), make([]cell, len(s.Columns))
		copy(whole, row)
		for i, c := range whole {
			cells[i] = newCell(c, s.Columns[i].Number)
		}
		s.Rows, s.source.Rows = append(s.Rows, cells), append(s.source.Rows, whole)
	}
	return s
}

const (
	// mostRows is how long a table can be before it is folded.
	mostRows = 32
	// longestTable keeps the page small: a factor of 100 levels has 4,950 contrasts for each measure.
	longestTable = 1000
)

// appendSheet adds a table if it has rows. A long one is folded, and a very long one is cut, with a note.
func appendSheet(sheets []sheet, label string, from table.Sheet, folded bool, clean cleaner) []sheet {
	if len(from.Rows) == 0 {
		return sheets
	}
	if len(from.Rows) > longestTable {
		note := fmt.Sprintf("These are the first %d of %d rows; twentyq's commands can print all of them.", longestTable, len(from.Rows))
		label, from.Rows, from.Notes = label+" (first rows)", from.Rows[:longestTable], append(from.Notes, note)
	}
	s := newSheet(label, from, clean)
	s.Folded = folded || len(from.Rows) > mostRows
	return append(sheets, s)
}

// longestUnwrapped is how many characters of a cell always stay on one line.
const longestUnwrapped = 32

func newCell(c table.Cell, right bool) cell {
	value, _, _ := c.Bounds()
	return cell{
		Text: text.Printable(value.String()), Aside: strings.TrimSpace(strings.TrimPrefix(c.String(), value.String())),
		Number: right, Nested: strings.HasPrefix(c.String(), "  "), Formula: c.LooksLikeFormula(),
		Long: !right && utf8.RuneCountInString(value.String()) > longestUnwrapped,
	}
}

var notInFileName = lazyregexp.New(`[^\pL\pN]+`)

// Name is the name of the sheet's file, without an extension.
func (s sheet) Name() string {
	return strings.Trim(notInFileName.ReplaceAllString(strings.ToLower(s.Label), "-"), "-")
}

// CSV returns the sheet's file as an address. Its numbers are not rounded, and the bounds
// of intervals have columns of their own.
func (s sheet) CSV() (template.URL, error) {
	file := table.Sheet{Rows: make([][]table.Cell, len(s.Rows))}
	for i, name := range s.source.Columns {
		intervals := slices.ContainsFunc(s.Rows, func(row []cell) bool { return row[i].Aside != "" })
		file.Columns = append(file.Columns, name)
		if intervals {
			name = strings.TrimSuffix(name, " [95% CI]")
			file.Columns = append(file.Columns[:len(file.Columns)-1], name, name+": CI low", name+": CI high")
		}
		for k, row := range s.source.Rows {
			value, low, high := row[i].Bounds()
			if file.Rows[k] = append(file.Rows[k], value); intervals {
				file.Rows[k] = append(file.Rows[k], low, high)
			}
		}
	}
	var csv bytes.Buffer
	err := table.Write(&csv, table.CSV, file)
	return dataURL("text/csv;charset=utf-8", csv.Bytes()), err
}

func dataURL(mediaType string, content []byte) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content))
}
