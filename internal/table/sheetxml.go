package table

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

var dateCode = regexp.MustCompile(`(?i)yy|d[-/. ]+m|m[-/. ]+d|h:m|m:s`)

// A plainReader reads a sheet as spreadsheets write it, many times faster than
// excelize's general XML decoder. At anything else, such as inline strings,
// entities or cells without an address, it gives up and leaves the sheet to excelize.
type plainReader struct {
	shared     []string
	dateStyles map[string]bool
	from1904   bool
}

func (b workbook) plainReader() plainReader {
	p := plainReader{dateStyles: map[string]bool{}, from1904: b.WorkBook.WorkbookPr != nil && b.WorkBook.WorkbookPr.Date1904}
	if b.SharedStrings != nil {
		for _, item := range b.SharedStrings.SI {
			p.shared = append(p.shared, cleanCell(item.String()))
		}
	}
	if b.Styles == nil || b.Styles.CellXfs == nil {
		return p
	}
	custom := map[int]bool{}
	if b.Styles.NumFmts != nil {
		for _, format := range b.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = dateCode.MatchString(format.FormatCode)
		}
	}
	for i, style := range b.Styles.CellXfs.Xf {
		// These built-in formats are dates and times (ECMA-376, 18.8.30).
		if id := style.NumFmtID; id != nil && (custom[*id] || 14 <= *id && *id <= 22 || 45 <= *id && *id <= 47) {
			p.dateStyles[strconv.Itoa(i)] = true
		}
	}
	return p
}

func (p plainReader) rows(source []byte) (rows []Row, ok bool) {
	_, data, found := bytes.Cut(source, []byte("<sheetData>"))
	data, _, closed := bytes.Cut(data, []byte("</sheetData>"))
	if !found || !closed || bytes.Contains(data, []byte("<!")) || bytes.Count(data, []byte("<c")) != bytes.Count(data, []byte(`<c r="`)) {
		return nil, false
	}
	total := 0
	_, cells, _ := strings.Cut(string(data), `<c r="`)
	for element := range strings.SplitSeq(cells, `<c r="`) {
		address, rest, _ := strings.Cut(element, `"`)
		value, ok := p.value(rest)
		if !ok {
			return nil, false
		}
		if value == "" {
			continue
		}
		col, line, err := excelize.CellNameToCoordinates(address)
		if err != nil {
			return nil, false
		}
		if len(rows) == 0 || line > rows[len(rows)-1].Line {
			rows = append(rows, Row{Line: line})
		}
		row := &rows[len(rows)-1]
		if total += col - len(row.Cells); line != row.Line || col <= len(row.Cells) || total > maxCells {
			return nil, false
		}
		row.Cells = append(resized(row.Cells, col-1), value)
	}
	return rows, true
}

// value takes a cell's XML from after its address.
func (p plainReader) value(element string) (value string, ok bool) {
	attributes, content, _ := strings.Cut(element, ">")
	_, value, found := strings.Cut(content, "<v>")
	if !found {
		return "", !strings.Contains(content, "<is") && !strings.Contains(content, "<v ")
	}
	value, _, found = strings.Cut(value, "</v>")
	if !found || strings.ContainsAny(value, "&<\r") || strings.Contains(attributes, "'") {
		return "", false
	}
	switch kind := attribute(attributes, ` t="`); {
	case kind == "s":
		i, err := strconv.Atoi(value)
		if err != nil || i < 0 || i >= len(p.shared) {
			return "", false
		}
		return p.shared[i], true
	case kind == "b":
		truth, ok := YesNo(value)
		return strings.ToUpper(strconv.FormatBool(truth)), ok
	case (kind == "" || kind == "n") && value != "" && p.dateStyles[attribute(attributes, ` s="`)]:
		return p.date(value)
	}
	return Clean(value), true
}

func attribute(attributes, start string) string {
	_, rest, _ := strings.Cut(attributes, start)
	value, _, _ := strings.Cut(rest, `"`)
	return value
}

func (p plainReader) date(serial string) (string, bool) {
	days, ok := parseNumber(serial)
	date, err := excelize.ExcelDateToTime(days, p.from1904)
	if days < 1 {
		return date.Format(time.TimeOnly), ok && err == nil
	}
	return strings.TrimSuffix(date.Format(time.DateTime), " 00:00:00"), ok && err == nil
}
