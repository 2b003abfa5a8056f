package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/llm/roles"
	"twentyq/internal/runfile"
	"twentyq/internal/setting"
)

// prepareDesign completes the design from a file of games, or from a study file.
func (o *serveOptions) prepareDesign(cmd *cobra.Command, a *frame.App, path string) error {
	d := &o.design
	d.Interface, d.AnswerTimeout, d.Warnf = "browser", answerTimeout, a.Warnf
	d.Experimenter, o.language = o.answerer == runfile.ByExperimenter, o.norms.language()
	switch {
	case d.MaxParticipants < 1:
		return fault.Input("--max-participants is %d; give a number from 1 up", d.MaxParticipants)
	case o.answerer != "" && !d.Experimenter:
		return fault.Input("--answerer is %q; give experimenter. Without it the norms answer, or the model that --model names", o.answerer)
	case cmd.Flags().Changed("participant-columns") && !d.Experimenter:
		return fault.Input("--participant-columns is for --answerer experimenter; to ask participants themselves, put a questionnaire in a study file")
	case d.Single && cmd.Flags().Changed("max-turns"):
		return errNoTurnsToLimit
	}
	read := o.readGames
	if isStudyFile(path) {
		read = o.readStudy
	}
	if err := read(cmd, a, path); err != nil {
		return err
	}
	return checkDesign(a, d)
}

func (o *serveOptions) readGames(cmd *cobra.Command, a *frame.App, path string) (err error) {
	d := &o.design
	if err := readScored(a, d, path, o.rules, &o.norms); err != nil {
		return err
	}
	if o.addColumns(cmd); d.Experimenter {
		err = o.chooseExperimenter(d, o.rules.mode)
	} else {
		err = chooseAnswerer(cmd, a, d, o.rules.mode, &o.models, o.language)
	}
	if err != nil {
		return err
	}
	return o.completeCell(a, d, o.givenCrossOut(cmd))
}

func (o *serveOptions) givenCrossOut(cmd *cobra.Command) string {
	return setting.Or(ifGiven(cmd, "cross-out", &o.crossOut), "")
}

// completeCell sets what depends on the games and on how people ask. An empty crossOut is the default.
func (o *serveOptions) completeCell(a *frame.App, d *experiment.Design, crossOut string) (err error) {
	usual := experiment.Optional
	if !d.CanCrossOut() || d.Mode() == experiment.Spoken {
		usual = experiment.Off
	}
	switch d.CrossOut = cmp.Or(experiment.CrossOut(crossOut), usual); {
	case d.MaxTurns < 1 || d.MaxTurns > maxServedTurns:
		return fault.Input("--max-turns is %d; give a number from 1 to %d", d.MaxTurns, maxServedTurns)
	case d.Mode() == experiment.Spoken && o.pages+d.Pages != "":
		return fault.Input("with spoken questions the participant's screen shows no pages; leave them out")
	}
	d.Practice, err = o.practiceSet(a, d)
	return err
}

// chooseExperimenter sets how people ask an experimenter.
func (o *serveOptions) chooseExperimenter(d *experiment.Design, mode string) error {
	switch asking := o.models.asking; {
	case o.models.hasModel(roles.Answerer) || asking.Prompts != "" || asking.Referee != "":
		return fault.Input("the experimenter answers; leave out the model, its prompts and --referee")
	case mode != "" && mode != string(experiment.Spoken) && mode != runfile.ModeFree:
		return fault.Input("--question-mode is %q; with an experimenter, give spoken, or free for a participant who types", mode)
	}
	d.Typed = mode == runfile.ModeFree
	return nil
}

// addColumns gives the experimenter a field for each of --participant-columns, unless there is a questionnaire.
func (o *serveOptions) addColumns(cmd *cobra.Command) {
	d := &o.design
	if !d.Experimenter || d.Questionnaire != nil {
		return
	}
	for _, name := range o.columns {
		item := experiment.Item{Column: strings.TrimSpace(name), Question: strings.TrimSpace(name), Optional: true}
		if !cmd.Flags().Changed("participant-columns") {
			item.Question = d.Words.Say("experimenter.age")
		}
		d.Questionnaire = append(d.Questionnaire, item)
	}
}
