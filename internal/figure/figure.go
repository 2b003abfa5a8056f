package figure

import (
	"math"
	"slices"
	"strings"

	"twentyq/internal/table"
	"twentyq/internal/text"
)

// A Plot is what a panel shows: a Chart, Dots, Boxes, a Tree or a Listing.
type Plot interface {
	keys() []key
	// draw starts at y = 0 and keeps within size.x. size.y is the height of a
	// data area; axes are drawn below it, and a plot may take more or less.
	draw(s *scene, size xy)
}

// A Panel is one plot with its title and its numbers.
type Panel struct {
	Title string
	Plot  Plot
	// Data has the plotted values, for the figure's CSV file.
	Data table.Sheet
}

// A Figure is panels in rows. If there are several, each gets a letter.
type Figure struct {
	// Name is the name of its files, without an extension.
	Name   string
	Panels []Panel
	// PerRow is how many panels are side by side in a two-column figure; 0 is automatic.
	PerRow int
	// Wide asks for two columns for a single panel, unless the options give a width.
	Wide bool
	// LegendTitle stands before the legend that the panels share.
	LegendTitle string
	// Footnote is written in small type under the panels. A newline starts a paragraph.
	Footnote string
	// Compact makes the panels lower if there are many rows, so that more of them fit a page.
	Compact bool
	// Before and After count the panels on the other pages of a figure that is split. Letters run through all pages.
	Before, After int
}

// Widths of a journal's columns: 85 mm and 175 mm.
const (
	oneColumn  = 241
	twoColumns = 496
)

const (
	margin   = 3
	panelGap = 12
)

func (f Figure) allPanels() int { return f.Before + len(f.Panels) + f.After }

// grid returns the figure's width and the number of panels in a row.
func (f Figure) grid(columns int) (width float64, perRow int) {
	n := f.allPanels()
	if columns == 1 || columns == 0 && n == 1 && !f.Wide {
		if n > 4 && f.PerRow == 0 {
			return oneColumn, 2
		}
		return oneColumn, 1
	}
	switch {
	case f.PerRow > 0:
		return twoColumns, min(n, f.PerRow)
	case n == 4:
		return twoColumns, 2
	}
	return twoColumns, min(n, 3)
}

func (f Figure) layOut(t *typesetter, columns int) page {
	width, perRow := f.grid(columns)
	inner := width - 2*margin
	size := xy{x: (inner - panelGap*float64(perRow-1)) / float64(perRow)}
	size.y = min(max(0.52*size.x, 114), 170)
	if f.allPanels() > perRow {
		size.y = 90
	}
	if f.Compact && f.allPanels() > 3*perRow {
		size.y = 62
	}

	body := &scene{typesetter: t}
	y := 0.0
	if keys := f.sharedKeys(); len(keys) > 0 {
		if f.LegendTitle != "" {
			y = body.write(headingText, xy{}, left, body.wrap(f.LegendTitle, headingText, inner)...) + 1
		}
		y = body.legend(keys, y, inner) + 5
	}
	for first := 0; first < len(f.Panels); first += perRow {
		// The titles of a row share one line, and so do the tops of its plots.
		row := f.Panels[first:min(first+perRow, len(f.Panels))]
		top := y
		plots := make([]*scene, len(row))
		for i, panel := range row {
			head := body.sub()
			letter := ""
			if f.allPanels() > 1 {
				letter = Letter(f.Before + first + i)
			}
			panel.drawHead(head, letter, size.x)
			body.place(head, xy{float64(i) * (size.x + panelGap), y})
			plots[i] = body.sub()
			panel.Plot.draw(plots[i], size)
			top = max(top, y+head.bottom-plots[i].top)
		}
		for i, plot := range plots {
			body.place(plot, xy{float64(i) * (size.x + panelGap), top})
		}
		y = body.bottom + panelGap
	}
	y = body.bottom + 4
	for paragraph := range strings.Lines(f.Footnote) {
		y = body.write(countText, xy{0, y}, left, body.wrap(paragraph, countText, inner)...)
	}
	whole := body.sub()
	whole.place(body, xy{margin, margin})
	return page{whole, xy{width, math.Ceil(whole.bottom + margin)}}
}

// sharedKeys lists each shared key once: the series first, then the notes on symbols.
func (f Figure) sharedKeys() []key {
	var series, notes []key
	for _, panel := range f.Panels {
		for _, k := range panel.Plot.keys() {
			list := &series
			if k.hollow {
				list = &notes
			}
			if k.shared && !slices.ContainsFunc(*list, func(other key) bool { return other.label == k.label && other.style == k.style }) {
				*list = append(*list, k)
			}
		}
	}
	return append(series, notes...)
}

// Letter names the i-th panel, from 0: a, b, … z, aa, ab.
func Letter(i int) string {
	name := ""
	for i++; i > 0; i = (i - 1) / 26 {
		name = string(rune('a'+(i-1)%26)) + name
	}
	return name
}

func (p Panel) drawHead(s *scene, letter string, width float64) {
	x := 0.0
	if letter != "" {
		s.write(titleText, xy{}, left, letter)
		x = s.width(letter, titleText) + 5
	}
	s.write(labelText, xy{x, 0}, left, s.wrap(p.Title, labelText, width-x)...)
	if own := slices.DeleteFunc(p.Plot.keys(), func(k key) bool { return k.shared }); len(own) > 0 {
		s.legend(own, s.bottom+1, width)
	}
	if s.bottom > 0 {
		s.reach(s.bottom + 3)
	}
}

// Sheet joins the panels' values into one table, matching columns by name.
func (f Figure) Sheet() table.Sheet {
	sheet := table.Sheet{Columns: []string{"panel"}}
	for _, panel := range f.Panels {
		sheet.Columns = text.AppendNew(sheet.Columns, panel.Data.Columns...)
	}
	for i, panel := range f.Panels {
		for _, cells := range panel.Data.Rows {
			row := slices.Repeat([]table.Cell{table.Missing()}, len(sheet.Columns))
			row[0] = table.Text(Letter(f.Before + i))
			for j, cell := range cells {
				row[slices.Index(sheet.Columns, panel.Data.Columns[j])] = cell
			}
			sheet.Rows = append(sheet.Rows, row)
		}
	}
	return sheet
}
