package table

import (
	"bytes"
	"errors"
	"regexp"
	"slices"

	"github.com/xuri/excelize/v2"
)

var mergeCell = regexp.MustCompile(`mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"`)

// A cellRange is a block of merged cells, whose value is stored only in the
// first. Rows and columns count from 1.
type cellRange struct{ left, top, right, bottom int }

func mergedRanges(path string, source []byte, rows []Row) ([]cellRange, error) {
	start := bytes.Index(source, []byte("mergeCells"))
	if start < 0 {
		return nil, nil
	}
	var ranges []cellRange
	area := 0
	for _, m := range mergeCell.FindAllSubmatch(source[start:], -1) {
		left, top, err1 := excelize.CellNameToCoordinates(string(m[1]))
		right, bottom, err2 := excelize.CellNameToCoordinates(string(m[2]))
		if err := errors.Join(err1, err2); err != nil {
			return nil, err
		}
		if area += right * len(between(rows, top, bottom)); area > maxCells {
			return nil, tooManyCells(path)
		}
		ranges = append(ranges, cellRange{left, top, right, bottom})
	}
	return ranges, nil
}

// between returns the rows from one line to another, both included.
func between(rows []Row, first, last int) []Row {
	byLine := func(r Row, line int) int { return r.Line - line }
	from, _ := slices.BinarySearchFunc(rows, first, byLine)
	to, _ := slices.BinarySearchFunc(rows, last+1, byLine)
	return rows[from:max(from, to)]
}

// fillDown gives a merged cell's value to each row that it spans.
func fillDown(rows []Row, ranges []cellRange) {
	for _, c := range ranges {
		spanned := between(rows, c.top, c.bottom)
		if len(spanned) == 0 || spanned[0].Line != c.top || len(spanned[0].Cells) < c.left {
			continue
		}
		for i, r := range spanned {
			spanned[i].Cells = resized(r.Cells, max(len(r.Cells), c.left))
			spanned[i].Cells[c.left-1] = spanned[0].Cells[c.left-1]
		}
	}
}

// fillAcross does the same for columns. It is for the rows under the header, and
// leaves out a note that has a row to itself.
func fillAcross(rows []Row, ranges []cellRange) {
	for _, c := range ranges {
		for _, r := range between(rows, c.top, c.bottom) {
			if c.right <= c.left || c.left == 1 && filled(r.Cells) == 1 {
				continue
			}
			for i := c.left; i < min(c.right, len(r.Cells)); i++ {
				r.Cells[i] = r.Cells[c.left-1]
			}
		}
	}
}
