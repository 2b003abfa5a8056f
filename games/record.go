package games

import "fmt"

// A Stop says why play stopped. The outcome is derived from it and the turns.
type Stop string

// The reasons to stop.
const (
	// Confirmed: the answerer said that the questioner was correct, or a
	// Referee said that a question about the target alone was a guess.
	Confirmed Stop = "confirmed"
	// Guessed: a direct guess at the target got a yes.
	Guessed Stop = "guessed"
	// OutOfTurns: the turn limit was reached.
	OutOfTurns Stop = "max_turns"
	// Failed: an agent gave no usable message.
	Failed Stop = "failed"
	// GaveUp: a person stopped, or a bot or the recorded questions had nothing left to ask.
	GaveUp Stop = "gave_up"
	// Known: in a game without guesses, no question could narrow the hypotheses any more.
	Known Stop = "known"
	// Asked: only one question was wanted, so the game has no outcome and no length.
	Asked Stop = "asked"
)

// A Record is one game as it was played. It keeps text and labels as given;
// every measure is derived from it later.
type Record struct {
	// Game is the id of the game in its games file.
	Game string `json:"game"`
	// Repeat counts from 1.
	Repeat      int    `json:"repeat"`
	Participant string `json:"participant,omitempty"`
	// Trial is the game's place, from 1, in the order in which its participant
	// met the games or, without one, in which they were dealt.
	Trial      int      `json:"trial,omitempty"`
	Candidates []string `json:"candidates"`
	Target     string   `json:"target"`
	// Priors weigh the candidates, or the Hypotheses if there are any, in their order. Nil means equal weights.
	Priors []float64 `json:"priors,omitempty"`
	// Category, Hypotheses and Given are the game's. See [Game].
	Category   []string   `json:"category,omitempty"`
	Hypotheses [][]string `json:"hypotheses,omitempty"`
	Given      []Fact     `json:"given,omitempty"`
	// RuledOut has the candidates that don't fit Given, so that scoring needs no norms.
	RuledOut []string `json:"ruled_out,omitempty"`
	// StopKnown is set for a game without guesses, which is solved once the target is known.
	StopKnown bool `json:"stop_known,omitempty"`
	// Alike has, for such a game, the candidates that no feature tells from the target.
	Alike []string `json:"alike,omitempty"`
	// Single is set if one question is asked, after any inherited turns, and not
	// answered. Target may then be empty.
	Single bool `json:"single,omitempty"`
	// Inherited is how many of the first turns were played in another run.
	Inherited int `json:"inherited,omitempty"`
	// Position is set if one next question was asked at a position of another run's
	// game. It is the number of that turn, which is Inherited + 1.
	Position int `json:"position,omitempty"`
	// NoList is set if the questioner was not shown the candidates. They are then the
	// reference set over which the game is measured, and there may be none.
	NoList bool `json:"no_list,omitempty"`
	// Aliases and Theme are the game's, if it has no list.
	Aliases []string `json:"aliases,omitempty"`
	Theme   string   `json:"theme,omitempty"`
	// DecidedBy says how such a game was won, or that a table stated its outcome. Without
	// it, the outcome is derived from the turns.
	DecidedBy Decider `json:"decided_by,omitempty"`
	// Stepwise is set if the questioner was to list the candidates in each message or,
	// without a list, its own hypotheses.
	Stepwise bool   `json:"stepwise,omitempty"`
	Turns    []Turn `json:"turns"`
	// Stop is empty until the game ends.
	Stop Stop `json:"stop"`
	// Failure says, for a failed game, who failed and how.
	Failure string `json:"failure,omitempty"`
	// Columns are a lab's own, such as an age group.
	Columns map[string]string `json:"columns,omitempty"`

	// needsNorms is set until Given has been compared with the norms.
	needsNorms bool
	// addedReference is set if Candidates were added after play.
	addedReference bool
}

// A Key identifies a record within its run.
type Key struct {
	Participant string `json:"participant,omitempty"`
	Game        string `json:"game"`
	Repeat      int    `json:"repeat"`
	// Position is the record's, or 0 for a whole game.
	Position int `json:"position,omitempty"`
}

// String writes the key as messages show it: "7", "7#2", "p01/7" or, for a position, "7@3".
func (k Key) String() string {
	s := k.Game
	if k.Participant != "" {
		s = k.Participant + "/" + s
	}
	if k.Repeat > 1 {
		s += fmt.Sprintf("#%d", k.Repeat)
	}
	if k.Position > 0 {
		s += fmt.Sprintf("@%d", k.Position)
	}
	return s
}

// Key returns the record's key.
func (r *Record) Key() Key { return Key{r.Participant, r.Game, r.Repeat, r.Position} }

// Set names the record's set of candidates and its hypotheses, whatever their order.
// A game without candidates is named by its target.
func (r *Record) Set() string {
	if len(r.Candidates) == 0 {
		return setID([]string{spellingKey(r.Target)})
	}
	if len(r.Hypotheses) == 0 {
		return setID(r.Candidates)
	}
	parts := []string{setID(r.Candidates)}
	for _, members := range r.Hypotheses {
		parts = append(parts, setID(members))
	}
	return setID(parts)
}
