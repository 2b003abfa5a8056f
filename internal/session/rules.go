package session

import (
	"cmp"
	"strconv"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/program"
	"twentyq/internal/runfile"
	"twentyq/internal/setting"
)

// Rules say which game is played, and where it starts.
type Rules struct {
	Stop            string `yaml:"stop"`
	List            string `yaml:"list"`
	SingleQuestions bool   `yaml:"single-questions"`
	QuestionMode    string `yaml:"question-mode"`
	// From is the folder of a run whose games are taken up again, and Labels names its set of labels.
	From   string `yaml:"from"`
	Labels string `yaml:"labels"`
	// Turn is the number of turns that are kept, or "each".
	Turn string `yaml:"turn"`
}

// Commands are the user's programs that play, each with its arguments.
type Commands struct {
	QuestionerCommand string `yaml:"questioner-command"`
	AnswererCommand   string `yaml:"answerer-command"`
}

func (r Rules) eachTurn() bool { return strings.EqualFold(r.Turn, runfile.EachTurn) }

// keptTurns is 0 unless Turn is a number.
func (r Rules) keptTurns() int {
	n, _ := strconv.Atoi(r.Turn)
	return n
}

// recordedTurn returns Turn in one spelling.
func (r Rules) recordedTurn() string {
	if r.eachTurn() {
		return runfile.EachTurn
	}
	return strconv.Itoa(r.keptTurns())
}

// single reports whether each game is one question, which nobody answers.
func (r Rules) single() bool { return r.SingleQuestions || r.eachTurn() }

// validateRules checks a condition whose questioner is known.
func (c Condition) validateRules() error {
	return cmp.Or(
		setting.CheckChoice("stop", c.Stop, runfile.StopGuess, runfile.StopKnown),
		setting.CheckChoice("question-mode", c.QuestionMode, runfile.ModeMenu, runfile.ModeFree),
		setting.CheckChoice("list", c.List, runfile.ListShown, runfile.ListHidden),
		c.validateList(), c.validateFrom(), c.validateSingle(), c.validateMode(), c.validateCommands(),
	)
}

func (c Condition) validateFrom() error {
	from, replays := fault.Setting("from"), c.kind().Replays
	n, notNumber := strconv.Atoi(c.Turn)
	switch {
	case c.From == "" && replays:
		return setting.Bad("from", "is missing: the recorded questioner asks the questions of an earlier run; name that run")
	case c.From == "" && c.Turn != "":
		return setting.Bad("turn", "says where to take up the games of an earlier run; name that run with %s", from)
	case c.From == "" && c.Labels != "":
		return setting.Bad("labels", "names a set of labels of an earlier run; name that run with %s", from)
	case c.From == "":
	case c.Turn == "" && !replays:
		return setting.Bad("turn", "is missing; give the number of turns to keep, 0 to play the same games from the start, or each for one question at every position")
	case c.Turn != "" && !c.eachTurn() && (notNumber != nil || n < 0):
		return setting.Bad("turn", "is %.80q; give a number of turns from 0 up, or each", c.Turn)
	case c.AllTargets:
		return setting.Bad("all-targets", "doesn't go with %s, since recorded games keep their targets; leave it out", from)
	case c.SingleQuestions:
		return setting.Bad("single-questions", "doesn't go with %s; for one question at every position, give %s", from, fault.Setting("turn each"))
	}
	return nil
}

func (c Condition) validateSingle() error {
	const unanswered = "has no effect, since a single question is not answered; leave it out"
	switch {
	case !c.single():
	case c.AllTargets:
		return setting.Bad("all-targets", unanswered)
	case c.AnswerNoise > 0:
		return setting.Bad("answer-noise", unanswered)
	case c.AnswererCommand != "":
		return setting.Bad("answerer-command", unanswered)
	}
	return nil
}

// ChoosesMode reports whether the questioner can ask both from a menu and freely.
func (c Condition) ChoosesMode() bool {
	kind := c.kind()
	return kind.ProgramAsks || kind.Name != "" && kind.ModelAsks()
}

func (c Condition) validateMode() error {
	switch {
	case c.QuestionMode != "" && !c.ChoosesMode():
		return setting.Bad("question-mode", "is for people, models and programs, and not for the %s questioner; leave it out", c.Questioner)
	case c.QuestionMode != runfile.ModeMenu:
	case c.kind().UsesLabeller:
		return setting.Bad("question-mode", "is menu, but the %s questioner proposes questions of its own; choose implicit or stepwise", c.Questioner)
	case c.AnswererCommand != "":
		return setting.Bad("answerer-command", "doesn't go with a menu, whose questions the norms answer; leave it out, or give %s", fault.Setting("question-mode free"))
	}
	return nil
}

func (c Condition) validateCommands() error {
	switch asks := c.kind().ProgramAsks; {
	case asks && c.QuestionerCommand == "":
		return setting.Bad("questioner-command", `is missing; give the program that asks, with its arguments, such as "python3 player.py"`)
	case !asks && c.QuestionerCommand != "":
		return setting.Bad("questioner-command", "is for the %s questioner, not for %s; leave it out", runfile.ByCommand, c.Questioner)
	case c.AnswererCommand != "" && c.Referee == runfile.ByAnswerer:
		return setting.Bad("referee", "is answerer, but an answering program only says yes or no; leave it out")
	}
	return cmp.Or(checkCommand("questioner-command", c.QuestionerCommand), checkCommand("answerer-command", c.AnswererCommand))
}

func checkCommand(key, command string) error {
	if _, err := program.Split(command); command != "" && err != nil {
		return setting.Bad(key, "can't be read: %v", err)
	}
	return nil
}
