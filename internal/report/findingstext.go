package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// FindingsText gives the findings for a terminal in at most so many lines, or in full if lines
// is 0. To fit, it leaves out the details, and then the last findings. It never leaves
// out the first finding, nor the caveats of one that it shows.
func FindingsText(findings []Finding, lines int) string {
	return findingsText(findings, screenWidth, lines)
}

// findingBlocks returns the lines of each finding. A caveat of several findings gets a
// number, and stands in full only at the first.
func findingBlocks(findings []Finding, width int, withDetail bool) (blocks []string, lines int) {
	uses, numbers := map[string]int{}, map[string]string{}
	for _, f := range findings {
		for _, c := range f.Caveats {
			uses[c]++
		}
	}
	for _, f := range findings {
		var again []string
		caveats := ""
		for _, c := range f.Caveats {
			if numbers[c] != "" {
				again = append(again, numbers[c])
				continue
			}
			if uses[c] > 1 {
				numbers[c] = strconv.Itoa(len(numbers) + 1)
			}
			caveats += WrapTo(width, "  ! ", strings.TrimSpace("Caveat "+numbers[c])+": "+c) + "\n"
		}
		block := WrapTo(width, "- ", f.Headline+when(again != nil, " See caveat%s %s.", when(len(again) > 1, "s"), series(again))) + "\n"
		if withDetail && f.Detail != "" {
			block += WrapTo(width, "  ", f.Detail) + "\n"
		}
		blocks, lines = append(blocks, block+caveats), lines+strings.Count(block+caveats, "\n")
	}
	return blocks, lines
}

func findingsText(findings []Finding, width, lines int) string {
	all, total := findingBlocks(findings, width, true)
	if lines > 0 && total > lines {
		all, total = findingBlocks(findings, width, false)
	}
	if lines == 0 || total <= lines {
		return strings.Join(all, "")
	}
	for len(all) > 1 && total >= lines {
		total, all = total-strings.Count(all[len(all)-1], "\n"), all[:len(all)-1]
	}
	reliable := 0
	for _, f := range findings[len(all):] {
		if f.Reliable {
			reliable++
		}
	}
	if more := len(findings) - len(all); more > 0 {
		all = append(all, fmt.Sprintf("- And %s, %s of them reliable.\n", text.Count(more, "more finding"), cmp.Or(when(reliable > 0, "%d", reliable), "none")))
	}
	return strings.Join(all, "")
}

// FindingRows is a tidy table with a row for each finding.
func FindingRows(r *effects.Result) table.Sheet {
	sheet := table.Sheet{Columns: []string{"measure", "term", "reliable", "exploratory", "headline", "detail", "caveats"}}
	for _, f := range Findings(r) {
		sheet.Rows = append(sheet.Rows, []table.Cell{
			table.Text(f.Measure.Info().Short), table.Optional(f.Term.String()), known(f.Tested, table.Bool(f.Reliable)), table.Bool(f.Exploratory),
			table.Text(f.Headline), table.Optional(f.Detail), table.Optional(strings.Join(f.Caveats, " ")),
		})
	}
	return withSources(sheet, r)
}

// FindingParagraphs has a paragraph for each finding, with its caveats.
func FindingParagraphs(findings []Finding) []string {
	paragraphs := make([]string, len(findings))
	for i, f := range findings {
		paragraphs[i] = strings.TrimSpace(f.Headline + " " + f.Detail)
		for _, c := range f.Caveats {
			paragraphs[i] += " Caveat: " + c
		}
	}
	return paragraphs
}
