package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"reflect"
	"strconv"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"twentyq/internal/realdata"
)

func setRows(book *excelize.File, sheet string, top int, rows ...[]any) error {
	_, err := book.NewSheet(sheet)
	for i, row := range rows {
		err = errors.Join(err, book.SetSheetRow(sheet, "B"+strconv.Itoa(top+i), &row))
	}
	return err
}

func parseBook(t *testing.T, o Options, fill func(*excelize.File) error) (*Table, error) {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	var content bytes.Buffer
	if err := errors.Join(fill(book), book.Write(&content)); err != nil {
		t.Fatal(err)
	}
	return Parse("t.csv", content.Bytes(), o)
}

func TestWorkbookCells(t *testing.T) {
	table, err := parseBook(t, Options{}, func(book *excelize.File) error {
		rounded, err1 := book.NewStyle(&excelize.Style{NumFmt: 2})
		date, err2 := book.NewStyle(&excelize.Style{NumFmt: 14})
		return errors.Join(err1, err2,
			setRows(book, "Sheet1", 2,
				[]any{"Our norms"}, nil, []any{"item", "big", "wet", "n"},
				[]any{"cat", true, false, 1.234}, []any{nil, "no", nil, time.Date(2024, 5, 1, 0, 0, 0, 0, time.UTC)}),
			book.MergeCell("Sheet1", "B2", "E2"), book.MergeCell("Sheet1", "B5", "B6"), book.MergeCell("Sheet1", "C6", "D6"),
			book.SetCellStyle("Sheet1", "E5", "E5", rounded), book.SetCellStyle("Sheet1", "E6", "E6", date))
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := show(table); got != "item|big|wet|n/cat|TRUE|FALSE|1.234/cat|no|no|2024-05-01" || table.HeaderLine != 4 {
		t.Errorf("got %s from line %d", got, table.HeaderLine)
	}
	if v, _, err := table.Number(table.Rows[0], 3); v != 1.234 || err != nil {
		t.Errorf("got %v, %v", v, err)
	}
	_, _, err = table.Number(table.Rows[1], 3)
	wantInputError(t, err, "t.csv:6: ")

	_, err = parseBook(t, Options{}, func(book *excelize.File) error {
		return errors.Join(setRows(book, "Sheet1", 1, []any{"a", "b"}, []any{1}), book.SetCellFormula("Sheet1", "C2", "B2+1"))
	})
	wantInputError(t, err, "cell C2 has no stored value")
}

func TestChoiceOfSheet(t *testing.T) {
	fill := func(book *excelize.File) error {
		return errors.Join(
			setRows(book, "Notes", 1, []any{"Read this"}, []any{"first"}),
			setRows(book, "One", 1, []any{"a", "b"}, []any{1, 2}),
			setRows(book, "Two", 1, []any{"c", "d"}, []any{3, 4}))
	}
	hideTwo := func(book *excelize.File) error { return errors.Join(fill(book), book.SetSheetVisible("Two", false)) }
	for _, c := range []struct {
		options Options
		fill    func(*excelize.File) error
		want    string
	}{
		{Options{Expect: []string{"d"}}, fill, "c|d/3|4"}, {Options{Sheet: "two"}, fill, "c|d/3|4"}, {Options{}, hideTwo, "a|b/1|2"},
	} {
		if table, err := parseBook(t, c.options, c.fill); err != nil || show(table) != c.want {
			t.Errorf("%+v: got %+v, %v", c.options, table, err)
		}
	}
	_, err := parseBook(t, Options{}, fill)
	wantInputError(t, err, `"One", "Two" could each be`)
	_, err = parseBook(t, Options{Sheet: "Three"}, fill)
	wantInputError(t, err, `no sheet "Three"`)
}

func TestPlainRowsAgreeWithExcelize(t *testing.T) {
	for _, name := range []string{"boards/whatismyname.xlsx", "norms/CONCS_FEATS_concstats_brm.xlsx"} {
		file, err := excelize.OpenFile(realdata.Path(t, name), excelize.Options{UnzipXMLSizeLimit: maxUnpackedSize})
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		book, sheet := workbook{name, file}, file.GetSheetName(0)
		source, err1 := book.source(sheet)
		want, err2 := book.rows(sheet, maxCells, true)
		got, ok := plainReader{shared: book.plainReader().shared}.rows(source)
		if err := errors.Join(err1, err2); err != nil || !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %d and %d rows differ, %v", name, len(got), len(want), err)
		}
	}
}

func FuzzPlainRows(f *testing.F) {
	f.Add(`<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" s="2"/><c r="C1"><f>1+1</f><v>2</v></c></row>`)
	f.Fuzz(func(t *testing.T, data string) {
		rows, _ := plainReader{shared: []string{"owl"}, dateStyles: map[string]bool{"2": true}}.rows([]byte("<sheetData>" + data + "</sheetData>"))
		for i, r := range rows {
			if extent(r.Cells) != len(r.Cells) || i > 0 && r.Line <= rows[i-1].Line {
				t.Fatalf("got %v", rows)
			}
		}
	})
}

func TestOtherArchives(t *testing.T) {
	for want, header := range map[string]zip.FileHeader{
		".ods": {Name: "content.xml"}, "Numbers": {Name: "Index/Document.iwa"}, "no workbook": {Name: "word/document.xml"},
		"damaged": {Name: "xl/workbook.xml"}, "limit of 512 MB": {Name: "xl/workbook.xml", UncompressedSize64: maxUnpackedSize + 1},
	} {
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		if _, err := archive.CreateRaw(&header); errors.Join(err, archive.Close()) != nil {
			t.Fatal("can't make the archive")
		}
		_, err := Parse("t", content.Bytes(), Options{})
		wantInputError(t, err, want)
	}
}

func BenchmarkReadMcRaeWorkbook(b *testing.B) {
	path := realdata.Path(b, "norms", "CONCS_FEATS_concstats_brm.xlsx")
	for b.Loop() {
		if _, err := Read(path, Options{Expect: []string{"concept", "feature"}}); err != nil {
			b.Fatal(err)
		}
	}
}
