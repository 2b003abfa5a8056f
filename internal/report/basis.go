package report

import (
	"slices"

	"twentyq/games"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// relativeToColumn says, in tidy tables and JSON, which reference sets a row's EIG is relative to.
const relativeToColumn = "eig_relative_to"

// modelCodedColumn says there whether a model coded the replies and questions.
const modelCodedColumn = "codes_model_labelled"

// lostAsColumn has what a game adds to questions per game, if unsolved games count as a fixed number.
const lostAsColumn = "questions_for_aq"

func countsLostAs(summaries []metrics.Summary) bool {
	return slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return s.Options.LostAs > 0 })
}

func (l layout) modelCoded() bool {
	return slices.ContainsFunc(l.summaries, func(s metrics.Summary) bool { return s.CodedBy() != nil })
}

// addBasisOfAll is [layout.addBasis] for a row that is about all the summaries.
func (l layout) addBasisOfAll(r *record) {
	if sets := metrics.ReferenceSets(Pointers(l.summaries)...); sets != "" {
		r.add(relativeToColumn, table.Text(sets))
	}
	if l.modelCoded() {
		r.add(modelCodedColumn, table.Bool(true))
	}
}

// basisColumns are those of a game's or a question's row.
func (l layout) basisColumns() []column {
	if !l.modelCoded() {
		return nil
	}
	return []column{{modelCodedColumn, func(r *row) table.Cell { return table.Bool((&metrics.Summary{Run: r.run}).CodedBy() != nil) }}}
}

// deciders has the words for each way to decide a game without a list.
var deciders = []struct {
	games.Decider
	words string
}{
	{games.ByName, "won by the target's name"},
	{games.ByAlias, "won by an alias"},
	{games.ByJudge, "judged the same thing"},
	{games.ByTable, "as the table stated"},
}

// BasisNotes say what a reader can't guess about the numbers: that EIG is relative to a
// reference set, what an unsolved game counts as, and that a model did the coding.
func BasisNotes(summaries ...metrics.Summary) (notes []string) {
	if sets := metrics.ReferenceSets(Pointers(summaries)...); sets != "" {
		notes = append(notes, "Without a list, EIG and the remaining set are relative to "+sets+" that the questioner did not see.")
	}
	for i := range summaries {
		if lost := summaries[i].Options.LostAs; lost > 0 {
			notes = text.AppendNew(notes, "In AQ, each unsolved game counts as "+text.Count(lost, "question")+".")
		}
		for _, model := range summaries[i].CodedBy() {
			notes = text.AppendNew(notes, "The verdicts, types of question and guesses are model-labelled: "+ModelName(model)+" coded them, not a person.")
		}
	}
	return notes
}

// addBasis says the same in a tidy table, if one of its summaries needs it.
func (l layout) addBasis(r *record, s *metrics.Summary) {
	if l.some(withoutList) {
		r.add(relativeToColumn, table.Optional(metrics.ReferenceSets(s)))
	}
	if l.modelCoded() {
		r.add(modelCodedColumn, table.Bool(s.CodedBy() != nil))
	}
	if countsLostAs(l.summaries) {
		r.add("lost_as", known(s.Options.LostAs > 0, table.Int(s.Options.LostAs)))
	}
}
