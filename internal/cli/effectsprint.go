package cli

import (
	"fmt"
	"io"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/report"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// The default output is kept short: it has at most so many lines of findings, and rows of contrasts.
const (
	findingLines = 30
	contrastRows = 30
)

func (o *effectsOptions) tidy(r *effects.Result) table.Sheet {
	switch {
	case o.show == "findings":
		return report.FindingRows(r)
	case o.show == "means":
		return report.MeanRows(r)
	case o.show == "contrasts" || o.show == "" && r.Planned:
		return report.ContrastRows(r)
	}
	return report.EffectRows(r)
}

func (o *effectsOptions) writeForPeople(w io.Writer, format table.Format, r *effects.Result) error {
	var before, after string
	var sheets []table.Sheet
	switch o.show {
	case "findings":
		before = findingsIn(format, r, 0)
		if notes := report.BasisNotes(r.Summaries...); notes != nil {
			after = "\n" + table.Paragraphs(format, notes)
		}
	case "effects":
		sheets = []table.Sheet{report.EffectsTable(r)}
	case "means":
		sheets = []table.Sheet{report.AllMeansTable(r)}
	case "contrasts":
		sheets = []table.Sheet{report.AllContrastsTable(r)}
	default:
		before, after = findingsIn(format, r, findingLines)+"\n", "\n"+mixedModelIn(format, r)
		sheets = []table.Sheet{report.EffectsTable(r), report.MeansTable(r), shortContrasts(r)}
	}
	var narrow []table.Sheet
	for _, sheet := range sheets {
		if format == table.Plain {
			sheet.Notes = notesForScreen(sheet.Notes, before)
		}
		if format == table.LaTeX || len(sheet.Rows) > 2*len(r.Measures) {
			narrow = append(narrow, report.PerMeasure(sheet)...)
		} else if sheet.Rows != nil {
			narrow = append(narrow, sheet)
		}
	}
	if _, err := io.WriteString(w, before); err != nil {
		return err
	}
	if err := table.WriteAll(w, format, narrow); err != nil {
		return err
	}
	_, err := io.WriteString(w, after)
	return err
}

// notesForScreen wraps notes into lines, and leaves out those that stand above them already.
func notesForScreen(notes []string, above string) (lines []string) {
	above = strings.Join(strings.Fields(above), " ")
	for _, note := range notes {
		if !strings.Contains(above, note) {
			lines = append(lines, strings.Split(report.Wrap("", note), "\n")...)
		}
	}
	return lines
}

// shortContrasts is the fullest table of contrasts that is short enough.
func shortContrasts(r *effects.Result) table.Sheet {
	sheet := report.ContrastsTable(r)
	if len(sheet.Rows) > contrastRows {
		sheet = report.OverallContrastsTable(r)
		sheet.Rows = sheet.Rows[:min(len(sheet.Rows), contrastRows*len(r.Measures))]
	}
	if more := len(r.Contrasts) - len(sheet.Rows); more > 0 {
		sheet.Notes = append(sheet.Notes, fmt.Sprintf("--show contrasts has %d more.", more))
	}
	return sheet
}

func findingsIn(format table.Format, r *effects.Result, lines int) string {
	findings := report.Findings(r)
	if format == table.Plain {
		return report.FindingsText(findings, lines)
	}
	return table.Paragraphs(format, report.FindingParagraphs(findings))
}

func mixedModelIn(format table.Format, r *effects.Result) string {
	lead := "A mixed model in R, on the table of analyze --by game --format csv:"
	if lost := r.Summaries[0].Options.LostAs; lost > 0 {
		lead = fmt.Sprintf("A mixed model in R, on the table of analyze --by game --format csv --lost-as %d:", lost)
	}
	code := text.PrintableLines(report.MixedModel(r, r.Measures[0]))
	indented := func(prefix string) string {
		return prefix + strings.ReplaceAll(strings.TrimSpace(code), "\n", "\n"+prefix) + "\n"
	}
	if format == table.LaTeX {
		return "% " + lead + "\n" + indented("% ")
	}
	return lead + "\n\n" + indented("    ")
}
