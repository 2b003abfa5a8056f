package plots

import (
	"fmt"

	"twentyq/internal/figure"
	"twentyq/metrics"
)

// A Condition is a summary with a look of its own.
type Condition struct {
	metrics.Summary
	// Look picks the colour, marker and dashes, from 0.
	Look int
}

// Conditions gives each summary a look, in order, and numbers names that
// repeat. Call it once for a study and draw from any part of the result, so
// that a condition looks the same in every figure.
func Conditions(summaries []metrics.Summary) []Condition {
	conditions := make([]Condition, len(summaries))
	taken := map[string]bool{}
	for i, s := range summaries {
		for n := 2; taken[s.Name]; n++ {
			s.Name = fmt.Sprintf("%s (%d)", summaries[i].Name, n)
		}
		taken[s.Name] = true
		conditions[i] = Condition{s, i}
	}
	return conditions
}

func (c Condition) style() figure.Style { return figure.Look(c.Look) }

// All returns every figure: the single ones, then Figures 1 to 4. Those
// without data are empty; for the zero Space, so are the tree and Figure 1.
func All(space Space, conditions ...Condition) []Figure {
	return []Figure{
		Questions(conditions...), EIG(conditions...), EIGDistance(conditions...), QuestionTypes(conditions...),
		Unnecessary(conditions...), SymmetricDifference(conditions...), Tree(space),
		Figure1(space), Figure2(conditions...), Figure3(conditions...), Figure4(conditions...),
	}
}

// Figure1 shows a hypothesis space above an optimal questioner's game in it.
func Figure1(space Space) Figure {
	f := Tree(space)
	if !f.Empty() {
		f = compose("", f, optimalGame(space))
	}
	f.Name, f.perRow = "figure1", 1
	return f
}

// Figure2 shows how each condition searches, in a row of three panels: types of
// question by turn, EIG by turn, and unnecessary questions.
func Figure2(conditions ...Condition) Figure {
	parts := []Figure{QuestionTypes(conditions...), EIG(conditions...), Unnecessary(conditions...)}
	f := compose("figure2", parts...)
	rows := len(parts[0].panels)
	if rows < 2 || len(parts[1].panels) != rows || len(parts[2].panels) != rows {
		return f
	}
	f.panels, f.perRow = nil, len(parts)
	for row := range rows {
		for _, part := range parts {
			f.panels = append(f.panels, part.panels[row])
		}
	}
	f.Caption = "Three panels for each condition. First: " + parts[0].Caption + " Second: " + parts[1].Caption + " Third: " + parts[2].Caption
	return f
}

// Figure3 compares conditions that played different games: questions per game,
// distance from the optimal EIG, and symmetric difference.
func Figure3(conditions ...Condition) Figure {
	return compose("figure3", Questions(conditions...), EIGDistance(conditions...), SymmetricDifference(conditions...))
}

// Figure4 compares questioners: questions per game, EIG, and symmetric difference.
func Figure4(conditions ...Condition) Figure {
	return compose("figure4", Questions(conditions...), eigTogether(conditions), SymmetricDifference(conditions...))
}
