package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// meanNotes are the notes under a table of means: the definitions, the unit and the data.
func meanNotes(summaries []metrics.Summary) []string {
	var notes []string
	mixed := slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return s.Unit != summaries[0].Unit })
	for i := range summaries {
		s := &summaries[i]
		unit := "the " + s.Unit + " as the unit"
		if mixed {
			unit = "the participant as the unit where there is one, else the candidate set"
			if slices.ContainsFunc(summaries, func(s metrics.Summary) bool { return s.Unit == "target" }) {
				unit += " or, without a list and with few reference sets, the target"
			}
		}
		notes = text.AppendNew(notes, fmt.Sprintf("Definitions: %s. Brackets show 95%% intervals, with %s.", s.Options.Definitions, unit))
	}
	if len(notes) > 0 {
		notes = append(notes, "Percentages are of questions, unless they say games.",
			"Means are pooled over all games or questions. Tests and effects use the mean per unit, which can differ.")
	}
	var pools, sizes []string
	for i := range summaries {
		if s := &summaries[i]; s.Pooled() {
			runs := text.Count(len(s.Parts()), "run")
			pools, sizes = append(pools, runs+" for "+s.Name), text.AppendNew(sizes, runs)
		}
	}
	if len(pools) == len(summaries) && len(sizes) == 1 {
		pools = []string{sizes[0] + when(len(pools) > 1, " each")}
	}
	if slices.ContainsFunc(sizes, func(runs string) bool { return runs != "1 run" }) {
		notes = append(notes, "The groups pool "+text.Some(pools, mostNamed)+".")
	}
	return append(notes, dataNotes(summaries)...)
}

const warningPrefix = "Warning: "

// dataNotes say which games were left out or falsely won, and where the labels came from.
func dataNotes(summaries []metrics.Summary) []string {
	return remarksOn(summaries, func(s *metrics.Summary) (notes []string) {
		note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
		notes = kindNotes(s)
		if warning := s.FalseWinWarning(); warning != "" {
			note("%s%s.", warningPrefix, warning)
		}
		if s.Outcomes[metrics.Failed]+s.Outcomes[metrics.GaveUp] > 0 && s.Has(metrics.MeanQuestions) && s.Options.LostAs == 0 {
			note("AQ and UQ leave out the games that failed or were given up.")
		}
		if s.Outcomes[metrics.OutOfTurns] > 0 && s.Options.LostAs == 0 {
			note("Games that ran out of turns count at the limit.")
		}
		if s.Options.Only != metrics.AllGames {
			note("%s: only %s games; %d left out.", s.Name, s.Options.Only, s.Filtered)
		}
		for _, part := range s.Parts() {
			for _, reason := range slices.Sorted(maps.Keys(part.Excluded)) {
				note("%s: %s excluded (%s).", part.Run.Manifest.Name, text.Count(part.Excluded[reason], "participant"), reason)
			}
		}
		if s.UnknownLabels > 0 {
			note("%s: %d of %d labels unknown; such a candidate stays in the set.", s.Name, s.UnknownLabels, s.Labels)
		}
		if s.Labels == 0 && s.Questions > 0 && s.Has(metrics.MeanEIG) {
			note("A dash marks a measure that needs labels; twentyq label adds them.")
		}
		for _, part := range s.Parts() {
			if part.Run.Labels != games.RecordedLabels {
				note("%s: scored with the labels named %s.", part.Run.Manifest.Name, part.Run.Labels)
			}
		}
		return append(notes, ModelLabelledNotes(*s)...)
	})
}

// normsName names the norms that regret was measured against, or is "".
func normsName(s *metrics.Summary) string {
	var names []string
	for _, part := range s.Parts() {
		if n := part.Options.Norms; n != nil {
			names = text.AppendNew(names, n.Source.Name)
		}
	}
	return strings.Join(names, ", ")
}

// regretNotes say which norms the planner used, and how many questions have a regret. They
// belong only under tables that show regret.
func regretNotes(summaries ...metrics.Summary) []string {
	return remarksOn(summaries, func(s *metrics.Summary) []string {
		if !HasRegret(*s) {
			return nil
		}
		offer := "the features of " + normsName(s)
		if s.Kind.Categories {
			offer = "a question about each category and each single candidate"
		}
		notes := []string{fmt.Sprintf("Best EIG and regret are against %s; regret is in expected extra questions.", offer)}
		if measured := s.Estimates[metrics.MeanRegret].N; measured < s.Questions {
			notes = append(notes, fmt.Sprintf("%s: regret is based on %d of %d questions, and on %d whole games.",
				s.Name, measured, s.Questions, s.Estimates[metrics.RegretPerGame].N))
		}
		return notes
	})
}
