package plots

import (
	"fmt"
	"slices"
	"strings"

	"twentyq/internal/figure"
	"twentyq/internal/text"
	"twentyq/metrics"
	"twentyq/norms"
)

// A Condition is a summary with its own colour, marker and dashes.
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

// modelLabelled reports whether a model judged the norms that the games were played with,
// labelled with or measured against. The tables go by the same three.
func (c Condition) modelLabelled() bool {
	marked := func(n *norms.Source) bool { return n != nil && n.ModelLabelled }
	return slices.ContainsFunc(c.Parts(), func(s metrics.Summary) bool {
		return s.Run != nil && (marked(s.Run.Manifest.Norms) || marked(s.Run.LabelNorms)) || s.Options.Norms != nil && s.Options.Norms.Source.ModelLabelled
	})
}

func (c Condition) modelCoded() bool { return c.CodedBy() != nil }

func summariesOf(conditions []Condition) []*metrics.Summary {
	summaries := make([]*metrics.Summary, len(conditions))
	for i := range conditions {
		summaries[i] = &conditions[i].Summary
	}
	return summaries
}

// sayLostAs remarks on how unsolved games count, if they count as a fixed number of questions.
func (f *Figure) sayLostAs() {
	for _, c := range f.conditions {
		if lost := c.Options.LostAs; lost > 0 {
			f.Caption = strings.Replace(f.Caption, " Failed and given-up games are left out.", "", 1)
			f.remarks = text.AppendNew(f.remarks, "In questions per game, each unsolved game counts as "+text.Count(lost, "question")+".")
		}
	}
}

func (c Condition) style() figure.Style { return figure.Look(c.Look) }
