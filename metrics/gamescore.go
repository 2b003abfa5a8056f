package metrics

import (
	"slices"

	"twentyq/games"
)

// An Outcome is how a game ended.
type Outcome string

// The outcomes. A solved game is Solved, whatever the reason that play stopped.
const (
	Solved Outcome = "solved"
	// FalseWin: the answerer confirmed, but the game was not solved.
	FalseWin   Outcome = "false_win"
	OutOfTurns Outcome = "out_of_turns"
	// Failed: an agent gave no usable message.
	Failed Outcome = "failed"
	// GaveUp: a person stopped, or a bot or a recording had no question left.
	GaveUp Outcome = "gave_up"
	// NoOutcome is that of a single question, of a game that was over before its player took it
	// up, and of a game without guesses that lacks the labels to tell. [Outcomes] doesn't list it.
	NoOutcome Outcome = ""
)

// Outcomes lists the outcomes, in the order of tables.
func Outcomes() []Outcome { return []Outcome{Solved, FalseWin, OutOfTurns, Failed, GaveUp} }

// A QuestionType is a question's strategy.
type QuestionType string

// The types of question.
const (
	// HS is hypothesis scanning: it names a candidate.
	HS QuestionType = "HS"
	// PCS is pseudo-constraint seeking: it names none, yet singles one out.
	PCS QuestionType = "PCS"
	// CS is constraint seeking.
	CS QuestionType = "CS"
)

// A GameScore has everything that is derived from one record.
type GameScore struct {
	Record  *games.Record
	Kind    Kind
	Outcome Outcome
	// Turns has all the record's turns. Measures are over those of [GameScore.Own].
	Turns []TurnScore
	// Measured is set if the player has turns, and all of them are measured.
	Measured bool
	// Group and Levels are those of the game's summary from [Summarize]. Only [Scores] sets them.
	Group  string
	Levels []games.Level
	// typed is set if every question's type is known, even without labels.
	typed     bool
	inherited int
	// lostAs is Options.LostAs.
	lostAs int
}

// Own returns the turns that were not inherited from another run.
func (g *GameScore) Own() []TurnScore { return g.Turns[g.inherited:] }

// A TurnScore has everything that is derived from one turn. A hypothesis is an index into
// the record's Candidates or, if the target is a category, into its Hypotheses. Sets of them are
// in increasing order.
type TurnScore struct {
	// Turn counts from 1.
	Turn int
	// Inherited is set if the turn was played in another run.
	Inherited bool
	// Question is the message without its reasoning and its list.
	Question string
	// Verdict is the answer that the turn is scored by, or empty if the question was not
	// answered. Answer is the same as a word: "yes", "no", "some" or the value that was
	// stated. It is empty if the reply was unclear.
	Verdict games.Verdict
	Answer  string
	// Type is empty if the question is not HS and has neither labels nor a coded type.
	Type QuestionType
	// Guess is the hypothesis of a direct guess, or -1.
	Guess int
	// OpenGuess is the name that is guessed in a game without a list. It may be no candidate.
	OpenGuess string
	// Repeated is set if the game had the question before.
	Repeated bool
	// CorrectGuess marks the last turn of a game that a guess solved, and a single question
	// that guesses the target.
	CorrectGuess bool
	// Spoiler marks a reply that gave the target away.
	Spoiler bool

	// Labels are the labels that the turn is scored by, or empty. UnknownLabels counts those
	// that the oracle left unknown. Conflict is set if the oracle's label for the target
	// contradicted the reply.
	Labels        games.Labels
	UnknownLabels int
	Conflict      bool
	// Answers replace Labels for a question with many answers, and in a game about categories.
	// They are each hypothesis's answer, and "" is unknown.
	Answers []string

	// Measured is set if this turn has labels, and so does every earlier turn that could have
	// removed a candidate. Otherwise the sets are nil, the EIGs are NaN, and the counts and
	// flags below have no meaning.
	Measured bool
	// Before and After are the remaining set before and after the reply, so n is len(Before).
	// Turns may share these slices, so don't change them.
	Before, After []int
	// Yes and Unknown count the labels within Before: y and u.
	Yes, Unknown int
	// AnswerCount is the number of different answers within Before.
	AnswerCount int
	// Settled is set if the target was certain before the question.
	Settled bool
	// The EIGs are in bits. With priors, EIGBaseline is the mean over the possible guesses.
	// EIGOptimal is NaN if AnswerCount is above 2.
	EIG, EIGOptimal, EIGBaseline        float64
	Unnecessary, Trivial, Contradictory bool

	// EIGGraded is the EIG under the oracle's votes, and PTarget the target's probability
	// after the reply. Both are NaN unless the game's Kind is Graded.
	EIGGraded, PTarget float64

	// EIGBest is the highest EIG that a feature of the norms or a guess offered.
	// Regret is the expected extra questions that this one costs against the
	// planner. Both are NaN without Options.Regret and norms; with them,
	// RegretGap says why a measured turn has no regret.
	EIGBest, Regret float64
	RegretGap       Gap

	// OwnList and GuesserList are the candidates that the questioner and the guesser believed
	// to remain after the reply, or nil.
	OwnList, GuesserList *List
	// Hypotheses are those that a questioner without a list named with this question, or nil.
	Hypotheses *Hypotheses

	namesTarget, mayOnlyMention bool
	// These are only set without a list. The form of a question leaves a doubt if it counts as a
	// wrong guess and mayAskAboutClass, or if it doesn't and mayGuess.
	guessesTarget, mayAskAboutClass, mayGuess bool
	// codes has a board's label for each hypothesis, in a measured turn.
	codes string
	// notInNorms is a remaining candidate that is not in the norms.
	notInNorms string
}

// A List is someone's belief about the remaining set.
type List struct {
	Candidates []int
	// Strays are the distinct entries that name no candidate.
	Strays []string
	// Difference counts the items that are in the list or in the remaining set after the turn,
	// but not in both. Strays count too. It is NaN unless the turn is measured.
	Difference float64
}

func newList(candidates []int, strays []string) *List {
	slices.Sort(candidates)
	slices.Sort(strays)
	return &List{slices.Compact(candidates), slices.Compact(strays), missing}
}

// compareWith sets Difference = |list| + |remaining| − 2·|list ∩ remaining|, in items.
func (l *List) compareWith(remaining []int) {
	shared := 0
	for _, c := range l.Candidates {
		if _, ok := slices.BinarySearch(remaining, c); ok {
			shared++
		}
	}
	l.Difference = float64(len(l.Candidates) + len(l.Strays) + len(remaining) - 2*shared)
}

func (l *List) difference() float64 {
	if l == nil {
		return missing
	}
	return l.Difference
}

// RelativeEIG is EIG ÷ EIGOptimal, from 0 to 1. It is NaN if there was nothing left to
// learn, the question has more than two answers, or the turn is not measured.
func (t *TurnScore) RelativeEIG() float64 {
	if !(t.EIGOptimal > 0) {
		return missing
	}
	return t.EIG / t.EIGOptimal
}

// Flags returns those that apply to the turn, out of "unnecessary", "trivial",
// "contradictory", "spoiler", "conflict" and "unclear".
func (t *TurnScore) Flags() []string {
	var flags []string
	for _, flag := range []struct {
		name string
		set  bool
	}{
		{"unnecessary", t.Unnecessary}, {"trivial", t.Trivial}, {"contradictory", t.Contradictory},
		{"spoiler", t.Spoiler}, {"conflict", t.Conflict}, {"unclear", t.Verdict == games.Unclear},
	} {
		if flag.set {
			flags = append(flags, flag.name)
		}
	}
	return flags
}

// played reports whether the game was played to its end. The length of one that failed or was
// given up says nothing about efficiency.
func (g *GameScore) played() bool {
	return g.Outcome == Solved || g.Outcome == FalseWin || g.Outcome == OutOfTurns
}

// length is what the game adds to AQ, in questions, or NaN.
func (g *GameScore) length() float64 {
	if g.lostAs > 0 && g.Outcome != Solved && g.Outcome != NoOutcome && !g.Kind.Single {
		return float64(g.lostAs)
	}
	return given(g.played(), float64(len(g.Own())))
}

// count returns how many of the player's own turns pass a test.
func (g *GameScore) count(test func(*TurnScore) bool) int {
	n := 0
	for i := g.inherited; i < len(g.Turns); i++ {
		if test(&g.Turns[i]) {
			n++
		}
	}
	return n
}

// countPlayed is count for a game that is fully measured and was played to its end, and otherwise NaN.
func (g *GameScore) countPlayed(test func(*TurnScore) bool) float64 {
	return given(g.Measured && g.played(), float64(g.count(test)))
}
