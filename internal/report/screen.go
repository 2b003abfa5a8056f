package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// Screen gives a study's findings, and then the main measures if there is room, in about so many
// lines of WideScreen columns. The reliable findings get their room first.
func Screen(summaries []metrics.Summary, findings []Finding, lines int) (string, error) {
	means, err := screenTable(summaries)
	if err != nil {
		return "", err
	}
	needed := strings.Count(means, "\n")
	if len(findings) == 0 {
		return when(needed <= lines || len(summaries) == 1, "%s", means), nil
	}
	reliable := slices.IndexFunc(findings, func(f Finding) bool { return !f.Reliable })
	if reliable < 0 {
		reliable = len(findings)
	}
	// A blank line, and the count of the other findings, take one line each.
	if _, first := findingBlocks(findings[:max(reliable, 1)], WideScreen, false); first+2+needed > lines {
		notes := screenNotes(BasisNotes(summaries...))
		return findingsText(findings, WideScreen, lines-strings.Count(notes, "\n")) + notes, nil
	}
	return findingsText(findings, WideScreen, lines-needed-1) + "\n" + means, nil
}

// screenTable has a row for each summary, with its primary measures and, where it fits,
// hypothesis scanning. A name that doesn't fit continues on the next line.
func screenTable(summaries []metrics.Summary) (string, error) {
	const gap = 2
	sheet := table.Sheet{Columns: []string{"Condition"}, Rows: make([][]table.Cell, len(summaries))}
	names, room := screenNames(summaries), WideScreen
	longest := len(sheet.Columns[0])
	for _, name := range names {
		longest = max(longest, uniseg.StringWidth(name))
	}
	add := func(label string, optional bool, cell func(*metrics.Summary) table.Cell) {
		cells, width := make([]table.Cell, len(summaries)), uniseg.StringWidth(label)
		for i := range summaries {
			cells[i] = cell(&summaries[i])
			width = max(width, uniseg.StringWidth(cells[i].String()))
		}
		if optional && room-width-gap < longest {
			return
		}
		sheet.Columns, room = append(sheet.Columns, label), room-width-gap
		for i, c := range cells {
			sheet.Rows[i] = append(sheet.Rows[i], c)
		}
	}
	has := func(m metrics.Measure) bool {
		return slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return !s.Estimates[m].Missing() })
	}
	if has(metrics.SolvedPct) {
		add("Solved", false, func(s *metrics.Summary) table.Cell {
			return table.Numeric(fmt.Sprintf("%d/%d", s.Outcomes[metrics.Solved], s.Estimates[metrics.SolvedPct].N))
		})
	}
	for _, m := range chosenOr(nil, append(primaryMeasures(summaries), metrics.HSPct)) {
		if has(m.Key) {
			add(m.Title, m.Key == metrics.HSPct, func(s *metrics.Summary) table.Cell { return estimateCell(s.Estimates[m.Key], m.Digits) })
		}
	}
	var rows [][]table.Cell
	for i, cells := range sheet.Rows {
		for line := range strings.SplitSeq(WrapTo(room, "", names[i]), "\n") {
			rows = append(rows, append([]table.Cell{table.Text(line)}, cells...))
			cells = slices.Repeat([]table.Cell{table.Text("")}, len(cells))
		}
	}
	sheet.Rows = rows
	var b strings.Builder
	err := table.Write(&b, table.Plain, sheet)
	o := summaries[0].Options
	note := fmt.Sprintf("Pooled means%s with 95%% intervals, under the %s definitions.", when(o.Only != metrics.AllGames, " of %s games,", o.Only), o.Definitions)
	return b.String() + screenNotes(append([]string{note}, BasisNotes(summaries...)...)), err
}

func screenNotes(notes []string) (lines string) {
	for _, note := range notes {
		lines += WrapTo(WideScreen, "", note) + "\n"
	}
	return lines
}

// screenNames names the summaries by their levels where those tell them apart, since
// the name of a cell's folder may be shortened.
func screenNames(summaries []metrics.Summary) []string {
	byLevels := levelsIdentify(summaries)
	names := make([]string, len(summaries))
	for i, s := range summaries {
		var varying []string
		for _, l := range s.Levels {
			if slices.ContainsFunc(summaries, func(other metrics.Summary) bool { return other.Level(l.Factor) != l.Name }) {
				// A number alone would not say what it is of.
				_, err := strconv.ParseFloat(l.Name, 64)
				varying = append(varying, when(err == nil, "%s=", l.Factor)+l.Name)
			}
		}
		if names[i] = s.Name; byLevels && varying != nil {
			names[i] = strings.Join(varying, " ")
		}
		names[i] = text.Printable(names[i])
	}
	return names
}
