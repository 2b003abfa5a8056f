package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/store"
)

// A Format is a way to write a table. A *Format is a pflag.Value.
type Format string

// The formats that a user can name.
const (
	Plain    Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
	LaTeX    Format = "latex"
)

// These are chosen only by a file's extension.
const (
	tsv  Format = "tsv"
	xlsx Format = "xlsx"
)

var byExtension = map[string]Format{
	".csv": CSV, ".tsv": tsv, ".md": Markdown, ".tex": LaTeX, ".json": JSON, ".txt": Plain, ".xlsx": xlsx,
}

func (f Format) String() string { return string(f) }

// Type names the flag's value in help.
func (f Format) Type() string { return "format" }

// Set takes a flag's value.
func (f *Format) Set(name string) error {
	switch format := Format(strings.ToLower(strings.TrimSpace(name))); format {
	case Plain, JSON, CSV, Markdown, LaTeX:
		*f = format
	case "md":
		*f = Markdown
	case "tex":
		*f = LaTeX
	default:
		return errors.New("choose table, json, csv, markdown or latex")
	}
	return nil
}

// ForPeople reports whether the format rounds numbers and shows titles and notes.
func (f Format) ForPeople() bool { return f == Plain || f == Markdown || f == LaTeX }

// A Sheet is a table to write. A row that is shorter than Columns ends in
// missing cells; a longer one is an error.
type Sheet struct {
	Title   string
	Columns []string
	Rows    [][]Cell
	Notes   []string
	// Keys counts the first columns, which say what a row is about. LaTeX repeats them if it
	// must split the table. If it is set, a terminal also wraps the header of a wide table.
	Keys int
}

// With returns a copy of the sheet that has this cell in a column of every row. The column is added if it is new.
func (s Sheet) With(column string, cell Cell) Sheet {
	col := slices.Index(s.Columns, column)
	if col < 0 {
		col, s.Columns = len(s.Columns), append(slices.Clip(s.Columns), column)
	}
	s.Rows = slices.Clone(s.Rows)
	for i, row := range s.Rows {
		s.Rows[i] = slices.Concat(row, make([]Cell, max(0, len(s.Columns)-len(row))))
		s.Rows[i][col] = cell
	}
	return s
}

// Write writes a sheet. JSON is an array of objects; it and CSV leave out the
// title and the notes.
func Write(w io.Writer, f Format, s Sheet) error {
	if f.streams() {
		stream := NewStream(w, f, s.Columns)
		for _, row := range s.Rows {
			if err := stream.Row(row...); err != nil {
				return err
			}
		}
		return stream.Close()
	}
	for _, row := range s.Rows {
		if err := checkWidth(row, len(s.Columns)); err != nil {
			return err
		}
	}
	var b bytes.Buffer
	switch f {
	case Plain:
		writePlain(&b, s)
	case Markdown:
		writeMarkdown(&b, s)
	case LaTeX:
		writeLaTeX(&b, s)
	case xlsx:
		return writeWorkbook(w, s)
	default:
		return fmt.Errorf("unknown table format %q", f)
	}
	_, err := b.WriteTo(w)
	return err
}

// WriteAll writes sheets for people, with an empty line between them.
func WriteAll(w io.Writer, f Format, sheets []Sheet) error {
	for i, s := range sheets {
		if i > 0 {
			if _, err := io.WriteString(w, "\n"); err != nil {
				return err
			}
		}
		if err := Write(w, f, s); err != nil {
			return err
		}
	}
	return nil
}

// Paragraphs escapes prose that stands next to tables in Markdown or LaTeX.
func Paragraphs(f Format, paragraphs []string) string {
	escape := MarkdownParagraph
	if f == LaTeX {
		escape = escapeLaTeX
	}
	escaped := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		escaped[i] = escape(p) + "\n"
	}
	return strings.Join(escaped, "\n")
}

// FormatOf returns the format for a file name, from its extension.
func FormatOf(path string) (Format, error) {
	f, ok := byExtension[strings.ToLower(filepath.Ext(path))]
	if !ok {
		return "", fault.Input("%s: the name doesn't say which format to write; end it in .csv, .tsv, .xlsx, .json, .md, .tex or .txt", path)
	}
	return f, nil
}

// WriteFile replaces a file atomically with a sheet, in the format of its extension.
func WriteFile(path string, s Sheet) error {
	f, err := FormatOf(path)
	if err != nil {
		return err
	}
	return store.Replace(path, func(w io.Writer) error { return Write(w, f, s) })
}

func checkWidth(row []Cell, columns int) error {
	if len(row) > columns {
		return fmt.Errorf("a row has %d cells for %d columns", len(row), columns)
	}
	return nil
}

func cellAt(row []Cell, i int) Cell {
	if i < len(row) {
		return row[i]
	}
	return Missing()
}
