package experiment

import (
	"cmp"
	"fmt"
	"time"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/runfile"
	"twentyq/internal/session"
	"twentyq/internal/text"
	"twentyq/internal/words"
	"twentyq/norms"
)

// A Mode is how people ask their questions.
type Mode string

// The modes. All have the same guesses.
const (
	// Menu offers the features that tell some candidates apart; the norms answer.
	Menu Mode = "menu"
	// Free takes typed questions; a model or an experimenter answers, unless they are single questions.
	Free Mode = "free"
	// Spoken questions are entered by an experimenter.
	Spoken Mode = "spoken"
)

// CrossOut says whether people mark the candidates that they have ruled out.
type CrossOut string

// The settings of CrossOut.
const (
	Off      CrossOut = "off"
	Optional CrossOut = "optional"
	Required CrossOut = "required"
)

// A Set is some games, and the norms that answer questions about them. Norms may be
// nil if questions are typed or the targets are categories, and nothing is given.
type Set struct {
	Games []games.Game
	Norms *norms.Norms
	// Pictures name the built-in picture of each candidate that has one.
	Pictures map[string]string
	// worded is set if the norms' questions are in the participant's language.
	worded bool
}

// A Design has all the settings of an experiment.
type Design struct {
	Dir, Name string
	// Levels are the run's place in a factorial design.
	Levels []games.Level
	// Interface names the front end in the run's settings.
	Interface        string
	Scored, Practice Set
	CrossOut         CrossOut
	// StopKnown, Single and NoList are as in games.Rules.
	StopKnown, Single, NoList bool
	// ShowPriors tells people how likely each hypothesis is.
	ShowPriors bool
	// Words are what people read. Nil is English.
	Words *words.Words
	// MaxTurns is 0 for no limit.
	MaxTurns int
	// PerParticipant is how many scored games each participant plays, or 0 for all.
	PerParticipant int
	// InOrder deals all games as they are listed.
	InOrder bool
	Seed    uint64
	// MaxParticipants is 0 for no limit.
	MaxParticipants int
	// Code is a completion code for everyone. If it is empty, each participant gets their own.
	Code string
	// Answerer answers typed questions. Without one, people ask from a menu, unless
	// Typed is set for single questions or for an experimenter.
	Answerer *session.Answerer
	Typed    bool
	// Experimenter is set if a person enrols the participants, answers them and labels their questions.
	Experimenter bool
	// Questionnaire is answered before the games, by the experimenter if there is one.
	Questionnaire []Item
	// Cells and Within are set by [Factorial].
	Cells  []Design
	Within []string
	// gamesInAll is, for a cell, how many scored games a person who gets it plays in all cells.
	gamesInAll int
	// AnswerTimeout is how long a question waits for the model, or 0 for no limit. A reply that
	// comes later is kept in the journal, and answers the question when it is asked again.
	AnswerTimeout time.Duration
	// Warnf tells the researcher about an outage of the model. If it is nil, the front end does that.
	Warnf func(format string, args ...any)
	// Pages is a folder with a cell's own pages, for the front end.
	Pages string
	// Inputs are the checksums of what the front end shows, which can't change
	// once someone has taken part.
	Inputs map[string]string
	// Limits are the settings of the front end that may change.
	Limits runfile.Limits
}

// Mode returns how people ask their questions.
func (d *Design) Mode() Mode {
	switch {
	case d.Answerer != nil || d.Typed:
		return Free
	case d.Experimenter:
		return Spoken
	}
	return Menu
}

// rules returns the rules for reading typed questions and their answers.
func (d *Design) rules() gametext.Rules {
	if d.Answerer == nil {
		return gametext.Rules{}
	}
	return d.Answerer.Rules()
}

// GamesEach returns how many scored games each participant plays.
func (d *Design) GamesEach() int {
	return cmp.Or(d.gamesInAll, d.PerParticipant, len(d.Scored.Games))
}

// Check reports what is wrong with a design. It reads and writes no file.
func (d *Design) Check() error {
	for _, c := range d.AllCells() {
		if err := c.checkCell(); err != nil && c != d {
			return fmt.Errorf("cell %s: %w", c.Name, err)
		} else if err != nil {
			return err
		}
	}
	return d.checkQuestionnaire()
}

func (d *Design) checkCell() error {
	switch {
	case d.CrossOut != Off && d.CrossOut != Optional && d.CrossOut != Required:
		return fault.Input("%s is %q; give off, optional or required", fault.Setting("cross-out"), d.CrossOut)
	case d.MaxTurns < 0:
		return fault.Input("%s is %d; give a number of turns", fault.Setting("max-turns"), d.MaxTurns)
	case d.PerParticipant < 0 || d.PerParticipant > len(d.Scored.Games):
		return fault.Input("%s is %d; give a number from 1 to %d, the number of games",
			fault.Setting("games-per-participant"), d.PerParticipant, len(d.Scored.Games))
	}
	return d.checkKind()
}

// Warnings returns what a researcher should know before people play.
func (d *Design) Warnings() (warnings []string) {
	for _, c := range d.AllCells() {
		warnings = text.AppendNew(warnings, c.cellWarnings()...)
	}
	return warnings
}

func (d *Design) cellWarnings() []string {
	n := d.Scored.Norms
	if d.Experimenter && n != nil && n.Sparse() {
		return []string{"the norms " + n.Source.Name + ` contain only the features that were listed for each item, so a feature that the experimenter picks is labelled "no" for all others; check its ticks`}
	}
	if d.Mode() != Menu || d.Kind().Categories {
		return nil
	}
	var warnings []string
	if n.Sparse() {
		warnings = append(warnings, "the norms "+n.Source.Name+` contain only the features that were listed for each item, and the menu answers "no" to all others: `+
			"in McRae's, a bear has no legs. People will hear answers that they know to be false; use norms that judge every pair, or typed questions")
	}
	return append(warnings, session.MisfitWarnings(d.Scored.Games, n)...)
}
