package table

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"twentyq/internal/fault"
	"twentyq/internal/store"
	"twentyq/internal/text"
)

// Limits on what is read, in bytes except for maxCells.
const (
	maxUnpackedSize = 512 << 20 // of a workbook
	maxLineLength   = 16 << 20  // of a table's row
	maxCells        = 20_000_000
)

// How an .xlsx file and an .xls file begin.
const (
	zipMagic = "PK\x03\x04"
	oleMagic = "\xd0\xcf\x11\xe0"
)

func hasMagic(content []byte, magic string) bool { return bytes.HasPrefix(content, []byte(magic)) }

// Options help Read to find the table in a file.
type Options struct {
	// Expect lists names that the header may have, spelled as for Column. They
	// mark the header row, the separator and the sheet. None has to be present.
	Expect []string
	// RowNames are the expected names that mark an object in a JSON file as a row. Nil means all of them.
	RowNames []string
	// Sheet names the sheet of a workbook, or the list in a JSON file. Delimited text ignores it.
	Sheet string
	// Decoder turns text into UTF-8. Workbooks ignore it.
	Decoder store.Decoder
}

// A Table is what Read found. Its methods are not for concurrent use.
type Table struct {
	Path string
	// Header has the names as they are spelled. A column that has values but
	// no name, such as R's row names, has "".
	Header     []string
	HeaderLine int
	Rows       []Row
	// JSON is nil unless the file is JSON or JSON Lines.
	JSON *Nesting

	separator byte // 0 in a workbook or JSON
	marks     map[int]decimalMarks
}

// A Row has one clean cell for each column of the header.
type Row struct {
	// Line is where the row starts in the file, or its number in the sheet. In JSON, where rows
	// may share a line, it counts the rows from 1. [Table.Place] gives it for a message.
	Line  int
	Cells []string
}

// Read reads a table from delimited text, JSON or an xlsx workbook, whatever the
// file's name. It leaves out title rows, empty rows and empty unnamed columns.
func Read(path string, o Options) (*Table, error) {
	content, err := store.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, content, o)
}

// Parse is Read for content that is in memory. The path is for errors.
func Parse(path string, content []byte, o Options) (*Table, error) {
	expect := newNameSet(o.Expect)
	var raw *rawTable
	var err error
	switch {
	case hasMagic(content, zipMagic):
		raw, err = parseWorkbook(path, content, o.Sheet, expect)
	case hasMagic(content, oleMagic):
		err = fault.Input("%s is an old (.xls) or password-protected workbook; %s", path, saveAsTable)
	default:
		var decoded string
		if decoded, err = o.Decoder.Decode(path, content); err != nil {
			return nil, err
		}
		if json, ok := asJSON(decoded); ok {
			return parseJSON(path, json, o, expect)
		}
		raw, err = parseDelimited(path, decoded, expect)
	}
	if err != nil {
		return nil, err
	}
	return raw.table(path, expect)
}

// IsWorkbook reports whether content is a workbook and not text.
func IsWorkbook(content []byte) bool {
	return hasMagic(content, zipMagic) || hasMagic(content, oleMagic)
}

// Errorf returns an error about bad input in a row.
func (t *Table) Errorf(r Row, format string, args ...any) error {
	return fault.Input("%s:%s: %w", t.Path, t.Place(r.Line), fmt.Errorf(format, args...))
}

// Place says where the row with this Line is in the file: "12", or in JSON perhaps "1 at /games/0/turns/3".
func (t *Table) Place(line int) string {
	if t.JSON == nil {
		return strconv.Itoa(line)
	}
	return text.Printable(t.JSON.place(line))
}

// Problems returns an empty list of problems in the table's rows.
func (t *Table) Problems() Problems { return Problems{Path: t.Path, place: t.Place} }

// Column returns the index of the first of the names that the header has,
// ignoring case, spaces, "_", "-" and the "." that R puts for them, or -1. It is
// an error if two columns have that name, or if a spreadsheet has left an error
// value such as #NAME? in the column.
func (t *Table) Column(names ...string) (int, error) {
	for _, name := range names {
		want := fold(name)
		named := func(h string) bool { return fold(h) == want }
		col := slices.IndexFunc(t.Header, named)
		if col < 0 {
			continue
		}
		if slices.ContainsFunc(t.Header[col+1:], named) {
			return -1, t.Errorf(Row{Line: t.HeaderLine}, "two columns are named %q; rename or remove one", t.Header[col])
		}
		if err := t.CheckFormulas(col); err != nil {
			return -1, err
		}
		return col, nil
	}
	return -1, nil
}

// CheckFormulas refuses a column in which a spreadsheet has left an error value.
func (t *Table) CheckFormulas(col int) error {
	for _, r := range t.Rows {
		if isErrorValue(r.Cells[col]) {
			return t.Errorf(r, "%s contains the spreadsheet error %s; fix the formula, or type the value as text", t.columnName(col), r.Cells[col])
		}
	}
	return nil
}

// Require is Column for a column that must be there.
func (t *Table) Require(names ...string) (int, error) {
	col, err := t.Column(names...)
	if col >= 0 || err != nil {
		return col, err
	}
	return -1, t.Errorf(Row{Line: t.HeaderLine}, `no column is named "%s"; the header has %s. Add or rename a column`,
		strings.Join(names, `" or "`), text.QuoteSome(t.Header))
}

// Select returns each row's cells in the named columns, which must all exist.
func (t *Table) Select(names ...string) ([][]string, error) {
	rows := make([][]string, len(t.Rows))
	for _, name := range names {
		col, err := t.Require(name)
		if err != nil {
			return nil, err
		}
		for i, r := range t.Rows {
			rows[i] = append(rows[i], r.Cells[col])
		}
	}
	return rows, nil
}

func (t *Table) columnName(col int) string {
	if t.Header[col] == "" {
		return fmt.Sprintf("column %d", col+1)
	}
	return fmt.Sprintf("column %.60q", t.Header[col])
}

func isErrorValue(cell string) bool {
	return strings.HasPrefix(cell, "#") &&
		slices.Contains([]string{"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}, cell)
}

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == '.' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, Clean(name))
}

// A nameSet has folded column names.
type nameSet map[string]bool

func newNameSet(names []string) nameSet {
	set := nameSet{}
	for _, name := range names {
		set[fold(name)] = true
	}
	delete(set, "")
	return set
}

// matches counts the different names of the set among the cells.
func (set nameSet) matches(cells []string) int {
	if len(set) == 0 {
		return 0
	}
	found := nameSet{}
	for _, cell := range cells[:min(len(cells), 1000)] {
		if name := fold(cell); set[name] {
			found[name] = true
		}
	}
	return len(found)
}
