package report

import (
	"fmt"
	"slices"

	"twentyq/games"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
	"twentyq/norms"
)

// modelLabelledColumn says, in tidy tables and JSON, whether a model judged the
// norms that a row is based on.
const modelLabelledColumn = "norms_model_labelled"

// sources are the norms that a result is based on.
type sources []norms.Source

// sourcesOf returns the norms that a run was played or labelled with, and those that it was measured against.
func sourcesOf(run *games.Run, o metrics.Options) sources {
	var all sources
	if run.Manifest.Norms != nil {
		all = append(all, *run.Manifest.Norms)
	}
	if run.LabelNorms != nil {
		all = append(all, *run.LabelNorms)
	}
	if o.Norms != nil {
		all = append(all, o.Norms.Source)
	}
	return all
}

func sourcesOfSummary(s *metrics.Summary) (all sources) {
	for _, part := range s.Parts() {
		all = append(all, sourcesOf(part.Run, part.Options)...)
	}
	return all
}

func sourcesOfAll(summaries []metrics.Summary) (all sources) {
	for i := range summaries {
		all = append(all, sourcesOfSummary(&summaries[i])...)
	}
	return all
}

// NormsNames names all norms that the summaries were played, labelled or measured with. A name may be a path.
func NormsNames(summaries []metrics.Summary) (names []string) {
	for _, source := range sourcesOfAll(summaries) {
		names = text.AppendNew(names, source.Name)
	}
	return names
}

func sourcesOfTest(t *metrics.Test, summaries []metrics.Summary) sources {
	var all sources
	for i := range summaries {
		if s := &summaries[i]; slices.Contains(t.Sides, s.Name) {
			all = append(all, sourcesOfSummary(s)...)
		}
	}
	return all
}

// modelLabelled reports whether any of the norms are model-labelled. It returns nil if
// no norms were used.
func (s sources) modelLabelled() *bool {
	if len(s) == 0 {
		return nil
	}
	some := slices.ContainsFunc(s, func(source norms.Source) bool { return source.ModelLabelled })
	return &some
}

func (s sources) cell() table.Cell {
	if labelled := s.modelLabelled(); labelled != nil {
		return table.Bool(*labelled)
	}
	return table.Missing()
}

// MarkModelLabelled adds the columns that say so to a tidy table about all the summaries,
// if their norms or their codes are model-labelled.
func MarkModelLabelled(s table.Sheet, summaries ...metrics.Summary) table.Sheet {
	if labelled := sourcesOfAll(summaries).modelLabelled(); labelled != nil && *labelled {
		s = s.With(modelLabelledColumn, table.Bool(true))
	}
	if (layout{summaries: summaries}).modelCoded() {
		s = s.With(modelCodedColumn, table.Bool(true))
	}
	return s
}

// ModelLabelledNotes name the model-labelled norms behind the summaries, each once. They
// begin with [BasisNotes], which must go wherever the numbers go as well.
func ModelLabelledNotes(summaries ...metrics.Summary) []string {
	notes := BasisNotes(summaries...)
	for i := range summaries {
		for _, source := range sourcesOfSummary(&summaries[i]) {
			if source.ModelLabelled {
				notes = text.AppendNew(notes, modelLabelledNote(source.Name))
			}
		}
	}
	return notes
}

func modelLabelledNote(norms string) string {
	return fmt.Sprintf("The norms (%s) are model-labelled: a language model judged some or all of their features.", norms)
}
