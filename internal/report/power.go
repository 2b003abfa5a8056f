package report

import (
	"fmt"
	"io"
	"math"
	"strings"

	"twentyq/internal/power"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// PowerTables gives a plan for people: the answer with these notes, the curve, and the choice of repeats.
func PowerTables(r *power.Result, notes []string) []table.Sheet {
	m := r.Measure.Info()
	design, units := "paired t test", text.Count(r.Units[0], r.Unit)
	if !r.Paired {
		design, units = "two-sample t test", fmt.Sprintf("%d and %d %ss", r.Units[0], r.Units[1], r.Unit)
	}
	difference := fmt.Sprintf("%v", r.Difference)
	if r.FromPilot {
		difference = fixed(r.Difference, m.Digits) + " (the pilot's own)"
	}
	if m.Unit == "%" {
		difference += ", in percentage points"
	}
	answer := table.Sheet{
		Columns: []string{"Measure", m.Title},
		Rows: [][]table.Cell{
			{table.Text("Sides"), table.Text(r.Sides[0] + " - " + r.Sides[1])},
			{table.Text("Test"), table.Text(design + ", two-sided at .05")},
			{table.Text("Pilot's difference [95% CI]"), table.Text(estimateCell(r.Observed, m.Digits).String() + ", SD " + fixed(r.SD, m.Digits))},
			{table.Text("Difference to find"), table.Text(difference)},
			{table.Text("Power now"), table.Text(fixed(r.PowerNow, 4) + " with " + units)},
			{table.Text(fmt.Sprintf("Needed for a power of %v", r.Power)), table.Text(unitsPerSide(r, r.Needed.Units))},
		},
		Notes: notes,
	}
	curve := table.Sheet{Title: "Power by size", Columns: append([]string{r.UnitsLabel(), "Power"}, costColumns(r)...)}
	for _, p := range r.Curve {
		curve.Rows = append(curve.Rows, append([]table.Cell{table.Int(p.Units), table.Float(p.Power, 3)}, costCells(p)...))
	}
	curve.Notes = []string{"Games are those of both sides, played as in the pilot."}
	if !math.IsNaN(r.Needed.Calls) {
		curve.Notes = append(curve.Notes, "Calls are to models, at the rate per game in the pilot's journals. A side without a journal adds none.")
	}
	if seconds := r.Needed.Seconds; seconds >= 1 {
		curve.Notes = append(curve.Notes, fmt.Sprintf("At the pilot's speed, the calls needed take %s, divided by the number that are sent at a time.", roughTime(seconds)))
	}
	if r.Repeats == nil {
		curve.Notes = append(curve.Notes, fmt.Sprintf("The pilot has one %s for each %s, so it can't show what more would add.", r.RepeatName(), r.Unit))
		return []table.Sheet{answer, curve}
	}
	return []table.Sheet{answer, curve, repeatsTable(r)}
}

func roughTime(seconds float64) string {
	if seconds < 90*60 {
		return text.Count(int(math.Ceil(seconds/60)), "minute")
	}
	return fmt.Sprintf("%.1f hours", seconds/3600)
}

func unitsPerSide(r *power.Result, n int) string {
	if r.Paired {
		return text.Count(n, r.Unit)
	}
	return fmt.Sprintf("%s on each side, %d in all", text.Count(n, r.Unit), 2*n)
}

func costColumns(r *power.Result) []string {
	return []string{"Games", "Calls"}[:len(costCells(r.Needed))]
}

func costCells(p power.Point) []table.Cell {
	if math.IsNaN(p.Calls) {
		return []table.Cell{table.Float(p.Games, 0)}
	}
	return []table.Cell{table.Float(p.Games, 0), table.Float(p.Calls, 0)}
}

func repeatsTable(r *power.Result) table.Sheet {
	plan, repeat := r.Repeats, r.RepeatName()
	sheet := table.Sheet{Title: fmt.Sprintf("More %ss against more %ss", repeat, r.Unit), Columns: []string{"Repeats", "Power at the pilot's size"}}
	if repeat == "game" {
		sheet.Columns[0] = "Games each"
	}
	sheet.Columns = append(append(sheet.Columns, costColumns(r)...), r.UnitsLabel()+" needed")
	for _, name := range costColumns(r) {
		sheet.Columns = append(sheet.Columns, name+" needed")
	}
	for _, c := range plan.Choices {
		row := append([]table.Cell{table.Int(c.Repeats), table.Float(c.SameUnits.Power, 3)}, costCells(c.SameUnits)...)
		sheet.Rows = append(sheet.Rows, append(append(row, table.Int(c.Needed.Units)), costCells(c.Needed)...))
	}
	gives := func(p power.Point) string {
		if math.IsNaN(p.Calls) {
			return fmt.Sprintf("a power of %.3f for %.0f games", p.Power, p.Games)
		}
		return fmt.Sprintf("a power of %.3f for %.0f calls", p.Power, p.Calls)
	}
	sheet.Notes = []string{
		fmt.Sprintf("With the pilot's %s, %.0f%% of the variance lies within %ss. More %ss shrink only that part.",
			text.Count(plan.Now, repeat), 100*plan.Within/(plan.Within+plan.Between), r.Unit, repeat),
		fmt.Sprintf("Twice the %ss give %s. Twice the %ss give %s.", repeat, gives(plan.DoubleRepeats), r.Unit, gives(plan.DoubleUnits)),
	}
	return sheet
}

// PowerNotes says how far to trust a plan, and whether the norms have enough sets for it.
// setting is how the user gives a difference.
func PowerNotes(r *power.Result, setting string) []string {
	notes := []string{"A pilot's own difference is a noisy guess, so plan for the smallest difference that matters."}
	if r.FromPilot {
		notes[0] = "A pilot's own difference is a noisy guess. Give the smallest difference that matters with " + setting + "."
	}
	digits := r.Measure.Info().Digits
	notes = append(notes, fmt.Sprintf("The SD is an estimate too. Its 95%% interval is %s to %s, which would need from %d to %s.",
		fixed(r.SDInterval[0], digits), fixed(r.SDInterval[1], digits), r.UnitsInterval[0], unitsPerSide(r, r.UnitsInterval[1])))
	for _, s := range r.Supplies {
		notes = append(notes, supplyNote(r, s))
	}
	return notes
}

func supplyNote(r *power.Result, s power.Supply) string {
	kind := fmt.Sprintf("sets of %d", s.Build.Size)
	if s.Build.Flat {
		kind = "flat " + kind
	}
	if s.Build.Categories[0] != "none" {
		kind += " from " + text.Some(s.Build.Categories, 6)
	}
	if s.Build.PaperFeatures {
		kind += ", split on the paper's features"
	}
	var note string
	switch {
	case s.Enough:
		note = fmt.Sprintf("The norms %s can give the %d %s.", s.Norms, s.Wanted, kind)
	case s.Proved:
		note = fmt.Sprintf("The norms %s can't give %d %s: they give only %d.", s.Norms, s.Wanted, kind, s.Sets)
	default:
		note = fmt.Sprintf("The norms %s may not give %d %s: the search stopped at %d.", s.Norms, s.Wanted, kind, s.Sets)
	}
	if len(s.Categories) > 0 && len(s.Build.Categories) > 2 {
		note += fmt.Sprintf(" Every pair of categories gets the same number, and %s has the fewest.", strings.Join(s.Categories, " × "))
	}
	if !math.IsNaN(s.Power) {
		note += fmt.Sprintf(" With all of them the power is %.3f.", s.Power)
	}
	if !s.Enough {
		note += " Try more " + r.RepeatName() + "s, other categories, another size or larger norms."
	}
	if !s.Recorded {
		note += " The run doesn't record how its sets were built, so that was worked out from its games."
	}
	return note
}

// PowerRows is a tidy table with a row for each point of the curve.
func PowerRows(r *power.Result) table.Sheet {
	var sheet table.Sheet
	for _, p := range r.Curve {
		row := new(record)
		row.add("measure", table.Text(r.Measure.Info().Short))
		row.add("a", table.Text(r.Sides[0]))
		row.add("b", table.Text(r.Sides[1]))
		row.add("unit", table.Text(r.Unit))
		row.add("paired", table.Bool(r.Paired))
		row.add("difference", table.Float(r.Difference, -1))
		row.add("sd", table.Float(r.SD, -1))
		row.add("power_now", table.Float(r.PowerNow, -1))
		row.add("units_needed", table.Int(r.Needed.Units))
		row.add("units", table.Int(p.Units))
		row.add("power", table.Float(p.Power, -1))
		row.add("games", table.Float(p.Games, 0))
		row.add("calls", table.Float(p.Calls, 0))
		if r.RelativeTo != "" {
			row.add(relativeToColumn, table.Text(r.RelativeTo))
		}
		sheet.Columns, sheet.Rows = row.columns, append(sheet.Rows, row.cells)
	}
	return sheet
}

type pointJSON struct {
	Units int    `json:"units"`
	Power number `json:"power"`
	Games number `json:"games"`
	Calls number `json:"calls"`
}

func newPointJSON(p power.Point) pointJSON {
	return pointJSON{p.Units, number(p.Power), number(p.Games), number(p.Calls)}
}

type choiceJSON struct {
	Repeats   int       `json:"repeats"`
	SameUnits pointJSON `json:"same_units"`
	Needed    pointJSON `json:"needed"`
}

type repeatsJSON struct {
	Now     int          `json:"now"`
	Between number       `json:"variance_between"`
	Within  number       `json:"variance_within"`
	Choices []choiceJSON `json:"choices"`
}

type supplyJSON struct {
	Norms  string `json:"norms"`
	Size   int    `json:"size"`
	Sets   int    `json:"sets"`
	Enough bool   `json:"enough"`
	Proved bool   `json:"proved"`
}

type powerJSON struct {
	Measure     string       `json:"measure"`
	Sides       [2]string    `json:"sides"`
	Unit        string       `json:"unit"`
	Units       [2]int       `json:"units"`
	Paired      bool         `json:"paired"`
	Observed    number       `json:"pilot_difference"`
	Interval    interval     `json:"pilot_interval"`
	SD          number       `json:"sd"`
	Difference  number       `json:"difference"`
	Power       number       `json:"power"`
	PowerNow    number       `json:"power_now"`
	UnitsNeeded int          `json:"units_needed"`
	Curve       []pointJSON  `json:"curve"`
	Repeats     *repeatsJSON `json:"repeats"`
	Supply      []supplyJSON `json:"supply"`
	RelativeTo  string       `json:"eig_relative_to,omitempty"`
	Notes       []string     `json:"notes"`
	Warnings    []string     `json:"warnings"`
}

// WritePower writes the JSON of power, with these notes and warnings.
func WritePower(w io.Writer, r *power.Result, notes, warnings []string) error {
	out := powerJSON{
		Measure: r.Measure.Info().Short, Sides: r.Sides, Unit: r.Unit, Units: r.Units, Paired: r.Paired,
		Observed: number(r.Observed.Value), Interval: interval(r.Observed), SD: number(r.SD), Difference: number(r.Difference),
		Power: number(r.Power), PowerNow: number(r.PowerNow), UnitsNeeded: r.Needed.Units,
		Supply: []supplyJSON{}, RelativeTo: r.RelativeTo, Notes: notes, Warnings: append([]string{}, warnings...),
	}
	for _, p := range r.Curve {
		out.Curve = append(out.Curve, newPointJSON(p))
	}
	if plan := r.Repeats; plan != nil {
		out.Repeats = &repeatsJSON{Now: plan.Now, Between: number(plan.Between), Within: number(plan.Within)}
		for _, c := range plan.Choices {
			out.Repeats.Choices = append(out.Repeats.Choices, choiceJSON{c.Repeats, newPointJSON(c.SameUnits), newPointJSON(c.Needed)})
		}
	}
	for _, s := range r.Supplies {
		out.Supply = append(out.Supply, supplyJSON{s.Norms, s.Build.Size, s.Sets, s.Enough, s.Proved})
	}
	return store.EncodeJSON(w, out)
}
