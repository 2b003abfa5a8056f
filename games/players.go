package games

import (
	"context"
	"errors"
	"slices"
)

// An Exchange is a turn as the players know it: without labels, and without
// the other player's reasoning.
type Exchange struct {
	Question Question
	Reply    Reply
	// Labels and Values are set only for a [LabelReader], and only for inherited turns.
	Labels Labels
	Values []string
}

// A View is what a questioner or a guesser may know. It has no target, and
// nothing from which the target follows. Its slices must not be changed.
type View struct {
	Candidates []string
	// Priors and Tree are the game's, and may be nil.
	Priors []float64
	Tree   []Node
	// Repeat counts from 1.
	Repeat   int
	Dialogue []Exchange
	// Hypotheses, Given, RuledOut and StopKnown are the record's.
	Hypotheses [][]string
	Given      []Fact
	RuledOut   []string
	StopKnown  bool
	// NoList is set if the candidates are hidden. The view then has only
	// Theme, which may be empty, Given, Repeat and Dialogue.
	NoList bool
	Theme  string
}

// view returns what a player may know of the game, given the dialogue as that player heard it.
func (r *Record) view(tree []Node, dialogue []Exchange) View {
	if r.NoList {
		return View{NoList: true, Theme: r.Theme, Given: r.Given, Repeat: r.Repeat, Dialogue: slices.Clip(dialogue)}
	}
	return View{
		Candidates: r.Candidates, Priors: r.Priors, Tree: tree, Repeat: r.Repeat, Dialogue: slices.Clip(dialogue),
		Hypotheses: r.Hypotheses, Given: r.Given, RuledOut: r.RuledOut, StopKnown: r.StopKnown,
	}
}

// A Query is what an answerer knows: the target and the questions, without the
// candidates or a questioner's list of them.
type Query struct {
	Key      Key
	Target   string
	Dialogue []Exchange
	Question Question
	// Category has the members of a target that is a category. Question.Among then
	// has the candidates that the question picks out, or is nil if they aren't known.
	// The answer is Yes if the category includes all of those, No if none, and otherwise Some.
	Category []string
	// NoList, Theme and Aliases are the record's.
	NoList  bool
	Theme   string
	Aliases []string
}

// A Questioner asks the next question. It keeps no state between turns: all
// that it needs is in the view, so a game can stop and resume at any turn.
type Questioner interface {
	Ask(ctx context.Context, v View) (Question, error)
}

// A LabelReader is a Questioner that can't read free text. It gets the stored labels of
// inherited turns, to know what another player's questions established.
type LabelReader interface {
	Questioner
	ReadsLabels()
}

// An Answerer replies to a question about the target. Unless it is also a
// [Referee], its reply decides whether the game is won.
type Answerer interface {
	Answer(ctx context.Context, q Query) (Reply, error)
}

// An Oracle answers a question for every candidate.
type Oracle interface {
	Label(ctx context.Context, candidates []string, q Question) (Labels, error)
}

// A ValueOracle is an Oracle that also knows questions with many answers.
type ValueOracle interface {
	Oracle
	// Values returns each candidate's answer, as in [Turn]. For a yes-or-no
	// question it returns nil, and Label is called.
	Values(ctx context.Context, candidates []string, q Question) ([]string, error)
}

// A Guesser lists the candidates that it thinks remain after a dialogue. Nil means no list.
type Guesser interface {
	List(ctx context.Context, v View) ([]string, error)
}

// Players are those who take part in a game. The oracle and the guesser may be
// nil, and are called from several goroutines at once.
type Players struct {
	Questioner Questioner
	Answerer   Answerer
	Oracle     Oracle
	Guesser    Guesser
	// MaxTurns is the turn limit, or 0 for none. Inherited turns count.
	MaxTurns int
}

// A questioner or an answerer ends a game with one of these errors, wrapped or
// not. Any other error doesn't end the game, which stays unfinished.
var (
	ErrNoMessage = errors.New("no usable message")
	ErrGaveUp    = errors.New("gave up")
)
