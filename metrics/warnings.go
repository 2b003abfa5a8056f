package metrics

import (
	"fmt"
	"slices"
	"strings"

	"twentyq/internal/runfile"
	"twentyq/internal/stats"
	"twentyq/internal/text"
)

const (
	// manyUnknown is the share of unknown labels above which a summary warns.
	manyUnknown = 0.2
	// manyUnsolved is the percentage of games with one kind of ending, other than solved, that can mislead about AQ.
	manyUnsolved = 5
)

// A Caveat is a fact about a summary that undermines a comparison with it.
type Caveat struct {
	// Text is the same as in Warnings, if it is there too.
	Text string
	// Measures are those that it undermines. If there are none, it is all.
	Measures []Measure
	// Against is set if it only undermines a comparison with one other run, and is that run's Dir.
	Against string
}

// FalseWinWarning returns the warning to show next to the summary's MeanQuestions. It is
// also in Warnings. It is empty unless over 5% of the games in that mean are false wins, and count
// with their own length.
func (s *Summary) FalseWinWarning() string {
	falseWins, counted := s.Outcomes[FalseWin], s.Estimates[MeanQuestions].N
	if 100*falseWins <= manyUnsolved*counted || s.Options.LostAs > 0 {
		return ""
	}
	return fmt.Sprintf("%s: false wins are %d of the %s in AQ (%.1f%%); such a game ended without a right guess, so AQ may be too low",
		s.Name, falseWins, text.Count(counted, "game"), 100*float64(falseWins)/float64(counted))
}

// labelledMeasures lists those that are missing or changed without labels.
func labelledMeasures() (keys []Measure) {
	for _, m := range &measures {
		if !m.needsNoLabels {
			keys = append(keys, m.Key)
		}
	}
	return keys
}

func (s *Summary) howToLabel() string {
	if s.settings().Oracle == runfile.ByExperimenter {
		return "by ticking on the experimenter's page, or with: twentyq label " + text.ShellWord(s.Run.Dir)
	}
	return "with: twentyq label " + text.ShellWord(s.Run.Dir)
}

// addWarnings sets Warnings and Caveats. Those with a remedy for a run are about the parts of a pooled summary.
func (s *Summary) addWarnings() {
	s.warnOfSample()
	s.warnOfLength()
	s.warnOfGuesses()
	s.warnOfKinds()
	s.warnOfLabels()
	s.warnOfPlayers()
	s.Warnings = append(s.Warnings, s.regretWarnings()...)
}

func (s *Summary) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

// undermines makes the last warning a caveat too, for these measures or else for all.
func (s *Summary) undermines(measures ...Measure) {
	s.Caveats = append(s.Caveats, Caveat{Text: s.Warnings[len(s.Warnings)-1], Measures: measures})
}

// caveat adds one that is not among the warnings.
func (s *Summary) caveat(m Measure, format string, args ...any) {
	s.Caveats = append(s.Caveats, Caveat{Text: fmt.Sprintf(format, args...), Measures: []Measure{m}})
}

func (s *Summary) warnOfSample() {
	for _, part := range s.Parts() {
		if m := part.Run.Manifest; part.recorded < m.Planned {
			s.warn("%s", part.settings().Shard.Unfinished(m.Name, part.recorded, m.Planned))
			s.undermines()
		}
	}
	switch {
	case s.Games == 0:
		s.warn("%s has no games to analyze", s.Name)
	case s.Units == 1:
		s.warn("%s has only 1 %s, too few for a t interval", s.Name, s.Unit)
	case s.Units < stats.FewUnits:
		s.warn("%s has only %s; with fewer than %d the intervals are unreliable", s.Name, text.Count(s.Units, s.Unit), stats.FewUnits)
	}
}

// warnOfLength is about lost games, which can make a player who rarely finds the target seem the fastest.
func (s *Summary) warnOfLength() {
	if warning := s.FalseWinWarning(); warning != "" {
		s.warn("%s", warning)
		s.undermines(MeanQuestions)
	}
	if lostAs := s.Options.LostAs; lostAs > 0 && lostAs < s.longestSolved {
		s.warn("%s: an unsolved game counts as %s, and a solved one took %d, so losing can lower AQ", s.Name, text.Count(lostAs, "question"), s.longestSolved)
		s.undermines(MeanQuestions)
	}
	if !s.Has(MeanQuestions) || s.Options.LostAs > 0 {
		return
	}
	// These are only caveats, because a summary shows its outcomes.
	lost := func(n, of int, what string) {
		if 100*n > manyUnsolved*of {
			s.caveat(MeanQuestions, "%s: %d of %s %s", s.Name, n, text.Count(of, "game"), what)
		}
	}
	lost(s.Outcomes[OutOfTurns], s.Estimates[MeanQuestions].N, "ran out of turns; such a game counts at the limit, so questions per game is too low")
	stopped := "ended in giving up"
	if !slices.ContainsFunc(s.Parts(), func(part Summary) bool { return part.settings().Questioner != runfile.ByRecord }) {
		stopped = "ran out of recorded questions"
	}
	lost(s.Outcomes[Failed]+s.Outcomes[GaveUp], s.Games-s.AlreadyOver, "failed or "+stopped+"; such a game is left out, so questions per game may be too low")
}

// warnOfGuesses is about the questions whose text leaves in doubt whether they are guesses.
func (s *Summary) warnOfGuesses() {
	if s.mentions.count > 0 {
		s.warn("%s: %s counted as hypothesis scanning (HS) may only mention a candidate, being true of others too: %s; "+
			"to decide, code the types of question with 'twentyq label sheet'", s.Name, text.Count(s.mentions.count, "question"), s.mentions.listed())
		s.undermines(HSPct, PCSPct, PCSAtTwoPct, CSPct)
	}
	if s.classes.count > 0 && s.Has(WrongGuesses) {
		s.warn("%s: %s counted as a wrong guess by form alone, and may ask about a class of things: %s; "+
			"without those, wrong guesses per game are %.2f; to decide, code them with 'twentyq label' (see docs/labels.md)",
			s.Name, text.Count(s.classes.count, "question"), s.classes.listed(),
			max(0, s.Estimates[WrongGuesses].Value-float64(s.classes.count)/float64(s.Estimates[WrongGuesses].N)))
		s.undermines(WrongGuesses, HSPct)
	}
	if s.unmarked.count > 0 {
		s.warn("%s: wrong guesses leave out %s with the form of a guess and no mark as one: %s; to decide, code them with 'twentyq label' (see docs/labels.md)",
			s.Name, text.Count(s.unmarked.count, "question"), s.unmarked.listed())
		s.undermines(WrongGuesses, HSPct, CSPct)
	}
}

func (s *Summary) warnOfKinds() {
	if tasks := s.tasks(); len(tasks) > 1 {
		s.warn("%s mixes different kinds of game, whose means don't belong together: %s", s.Name, strings.Join(tasks, "; "))
		s.undermines()
	}
	if s.manyAnswers > 0 && s.Has(RelativeEIG) {
		// The warning names no summary, so a table of many shows it once.
		s.warn("relative EIG leaves out the questions that have more than two answers; use %s", s.Kind.primaryEIG().Info().Phrase)
		s.caveat(RelativeEIG, "%s: relative EIG leaves out the %d of %d questions that have more than two answers", s.Name, s.manyAnswers, s.MeasuredQuestions)
	}
	if none := s.Outcomes[Failed] + s.Outcomes[GaveUp]; s.Kind.Single && none > 0 {
		s.warn("%s: %d of its %d questions are missing, because the player failed or gave up", s.Name, none, s.Games)
		s.undermines()
	}
	if s.Unit == unitMixed {
		s.warn("%s: only some games have a participant; the others are clustered by candidate set", s.Name)
	}
}

func (s *Summary) warnOfLabels() {
	parts := s.Parts()
	for _, part := range parts {
		switch {
		case !part.Has(MeanEIG):
		case part.Labels == 0 && part.Questions > 0:
			s.warn("%s has no labels, so EIG and the other measures that need them are missing; add them %s", part.Name, part.howToLabel())
			s.undermines(labelledMeasures()...)
		case part.MeasuredQuestions < part.Questions:
			s.warn("%s is only partly labelled: EIG and the other measures that need labels are based on %d of its %d questions; add the rest %s",
				part.Name, part.MeasuredQuestions, part.Questions, part.howToLabel())
			s.undermines(labelledMeasures()...)
		}
		if part.priors && part.settings().AllTargets.Value {
			s.warn("%s played every target equally often, so its means are not weighted by the games' priors, and a player who uses those can seem worse than one who doesn't", part.Name)
			s.undermines()
		}
	}
	if s.ListSource == "questioner" && slices.ContainsFunc(parts, func(part Summary) bool { return part.ListSource == "guesser" }) {
		s.warn("%s: the symmetric difference is only that of the runs whose questioner kept lists; the others have only a guesser's", s.Name)
		s.undermines(SymmetricDifference)
	}
	if share := float64(s.UnknownLabels) / float64(s.Labels); share > manyUnknown {
		s.warn("%s: %.1f%% of the labels are unknown (%d of %d), so EIG, trivial questions and the remaining sets describe the oracle as much as the player",
			s.Name, 100*share, s.UnknownLabels, s.Labels)
		s.undermines(labelledMeasures()...)
	}
	if s.Options.Only == Consistent && s.Options.Definitions == Paper {
		s.warn("the paper's definitions have no conflicts, so every game counts as consistent")
	} else if s.Options.Only == Consistent && s.MeasuredQuestions < s.Questions {
		s.warn("%s: a question without labels can't show a conflict, so it counts as consistent", s.Name)
	}
}
