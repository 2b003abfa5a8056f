package metrics

import (
	"math"

	"twentyq/games"
	"twentyq/internal/runfile"
	"twentyq/internal/text"
)

// An Estimate is a mean or percentage with its 95% interval. Value is NaN without data.
// Low and High are also NaN for a t interval with a single unit.
type Estimate struct {
	Value, Low, High float64
	// N counts the games or questions behind the value, and Units the
	// participants or candidate sets that they come from.
	N, Units int
}

// Missing reports whether there was no data for the estimate.
func (e Estimate) Missing() bool { return math.IsNaN(e.Value) }

// The values of Summary.Unit.
const (
	unitParticipant = "participant"
	unitSet         = "candidate set"
	unitTarget      = "target"
	unitMixed       = "participant or candidate set"
)

// A Summary has the measures of one run, of one group within it, or of the runs that
// share the levels of some factors.
type Summary struct {
	// Name is the condition's name, followed by the group's if there is one.
	Name string
	// Unit is what the intervals treat as independent: "participant", "candidate
	// set" or, if only some games have a participant, "participant or candidate set". It is "target"
	// for games without a list that have no reference set, or only a few.
	Unit  string
	Units int
	Games int
	// Kind has all that is set in the Kind of any of the games.
	Kind Kind
	// AlreadyOver counts the games that had ended within their inherited turns. They have no values.
	AlreadyOver int
	// Shuffled is nil unless the games are single questions in two or more contexts.
	Shuffled *ShuffledContexts
	// ListSource says whose lists TurnSummary.SymmetricDifference measures:
	// "questioner", "guesser", or "" if there are none.
	ListSource string
	Estimates  map[Measure]Estimate
	Turns      []TurnSummary
	// SolvedByTurn has the Kaplan-Meier share of games, from 0 to 1, that were won by turn 1, by
	// turn 2, and so on. N counts the games that were still open. It is nil without whole games.
	SolvedByTurn []Estimate
	// DecidedBy counts the solved games without a list by what decided them, where that is recorded.
	DecidedBy map[games.Decider]int
	// QuestionCounts[k] is the number of games with k questions, and UnnecessaryCounts[k] the
	// number with k unnecessary ones. Both leave out games that failed or were given up.
	// With Options.LostAs, QuestionCounts has all unsolved games at that number.
	// UnnecessaryCounts is empty without labels.
	QuestionCounts, UnnecessaryCounts []int
	// OptimalQuestions and BaselineQuestions are the mean number of questions that halving and
	// guessing one by one would need, over all targets of the games in QuestionCounts. They
	// are NaN if there are no games, or if a game has priors or is of another [Kind].
	OptimalQuestions, BaselineQuestions float64

	// Run is what was summarized, and Options how. If several runs were pooled, they are
	// those of the first: see [Summary.Parts]. Group is the games' value for Options.Group,
	// or their values joined by ", ". It is "" for the games that lack one.
	Run     *games.Run
	Options Options
	Group   string
	// Levels are the run's levels, and then the group's value in each grouping column. Games
	// without a value have no level. Pooled runs have only the levels that they were grouped by.
	Levels []games.Level
	// Outcomes counts the games that have an outcome.
	Outcomes map[Outcome]int
	// Questions counts those that were not inherited. Of them, MeasuredQuestions have the labels
	// that EIG needs, and UnclearAnswers got neither yes nor no.
	Questions, MeasuredQuestions, UnclearAnswers int
	// Labels counts the labels of single candidates, and UnknownLabels those
	// that were neither yes nor no.
	Labels, UnknownLabels int
	// Filtered counts the games that Options.Only left out. Excluded counts the
	// participants that Options.Exclude left out of the whole run, by reason.
	Filtered int
	Excluded map[string]int
	// RegretGaps counts the measured questions that have no regret, by reason.
	RegretGaps map[Gap]int
	// Warnings are what a reader must know before citing the figures.
	Warnings []string
	// Caveats are what undermines a comparison: some of Warnings, and counts such as those of lost games.
	Caveats []Caveat

	byTurn      map[Measure][]Estimate
	byRemaining map[Measure][]RemainingMean
	// kinds are the different kinds among the games. mostInherited is the most turns that one inherited.
	kinds         []Kind
	mostInherited int
	// manyAnswers counts the questions with more than two answers.
	manyAnswers int
	// valued is set if a question has Answers in place of Labels.
	valued bool
	// positions is empty unless the games are questions at recorded positions.
	positions positions
	parts     []Summary
	// recorded counts all the games of the run, kept or not.
	recorded int
	// These are the data for tests. participants is nil unless every game has a participant,
	// and targets unless they are the units.
	sets, participants, targets unitMeans
	// These say how many values are behind each of those means.
	setCounts, participantCounts, targetCounts unitCounts
	// notInNorms is an example of a candidate that is not in the norms.
	notInNorms string
	// priors is set if a game in QuestionCounts has unequal priors.
	priors   bool
	mentions mentions
	// classes are the wrong guesses that may be questions about a class, and unmarked the questions that may be wrong guesses.
	classes, unmarked mentions
	referenceSets     referenceSets
	// stepwiseMessages counts those that should have a list, and missingLists those of them that have none.
	stepwiseMessages, missingLists int
	// longestSolved is the most questions that a solved game had.
	longestSolved int
}

// unitMeans has each unit's mean of every measure, by the unit's name. A unit
// whose games were all filtered out is there too, with missing means.
type unitMeans map[string]*[len(measures)]float64

type unitCounts map[string]*[len(measures)]int32

func (s *Summary) settings() runfile.Settings { return runfile.ReadSettings(s.Run.Manifest.Settings) }

// CodedBy names the models that coded the replies and questions of the summary's runs.
// One that filled in a coding sheet has no recorded name, and is "a language model".
func (s *Summary) CodedBy() (models []string) {
	for _, part := range s.Parts() {
		if part.Run == nil {
			continue
		}
		if settings := part.settings(); settings.CoderModel.Name != "" {
			models = text.AppendNew(models, settings.CoderModel.Name)
		} else if settings.CodedBy == runfile.ByModel {
			models = text.AppendNew(models, "a language model")
		}
	}
	return models
}

// Pooled reports whether the summary is that of a level in [SummarizeAll], and not of one run.
func (s *Summary) Pooled() bool { return s.parts != nil }

// Parts returns the summaries of single runs that s pools, or else s itself.
func (s *Summary) Parts() []Summary {
	if s.parts == nil {
		return []Summary{*s}
	}
	return s.parts
}

// Level returns the summary's level of a factor or grouping column, or "" if it has none.
func (s *Summary) Level(factor string) string { return findLevel(s.Levels, factor).Name }

// Unnecessary returns the number of unnecessary questions, and false without labels.
func (s *Summary) Unnecessary() (int, bool) {
	total := 0
	for k, count := range s.UnnecessaryCounts {
		total += k * count
	}
	return total, len(s.UnnecessaryCounts) > 0
}

// ShowsSolvedByTurn reports whether tables and figures have SolvedByTurn unasked: without a list,
// with Options.LostAs, and if a game ran out of turns. AQ alone then says too little.
func (s *Summary) ShowsSolvedByTurn() bool {
	return s.SolvedByTurn != nil && (s.Kind.NoList || s.Options.LostAs > 0 || s.Outcomes[OutOfTurns] > 0)
}

// ByTurn returns a measure's estimate at each of s.Turns, or nil if the measure
// has no TurnKey. It needs a summary from [Summarize]. Don't change the result.
func (s *Summary) ByTurn(m Measure) []Estimate { return s.byTurn[m] }

// A RemainingMean is a mean over the questions that faced this many hypotheses.
type RemainingMean struct {
	Remaining int
	Estimate
}

// ByRemaining returns a measure's means by the number of hypotheses left, in increasing order. It
// needs a measure with a TurnKey, and single questions or Options.ByRemaining. Don't change the result.
func (s *Summary) ByRemaining(m Measure) []RemainingMean { return s.byRemaining[m] }

// A TurnSummary has the means of one turn, over the games that reached it
// and have the value.
type TurnSummary struct {
	// Turn counts from 1. Games is how many reached it, which is 0 if all inherited it.
	Turn, Games int
	// In bits. EIGDistance is the optimal agent's EIG minus the player's.
	EIG, EIGOptimal, EIGBaseline, EIGDistance Estimate
	// In percent of the turn's questions. Without labels, PCS and CS are missing.
	HS, PCS, CS Estimate
	// In items. SymmetricDifference uses the lists of the summary's ListSource.
	// GuesserDifference always uses the guesser's.
	SymmetricDifference, GuesserDifference Estimate
	// In bits and in questions. They are missing without Options.Regret and norms.
	EIGBest, Regret Estimate
}
