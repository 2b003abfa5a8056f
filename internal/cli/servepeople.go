package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/lab/web"
	"twentyq/internal/llm/roles"
	"twentyq/internal/runfile"
	"twentyq/internal/session"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/internal/words"
)

var (
	errNoTurnsToLimit     = fault.Input("--max-turns has no effect with --single-questions; leave it out")
	errRefereeWithoutList = fault.Input("without a list no reply ends a game, and guesses are judged in a call of their own; leave out --referee")
)

// chooseAnswerer sets how people ask, and adds a model to the design if it answers them.
func chooseAnswerer(cmd *cobra.Command, a *frame.App, d *experiment.Design, mode string, f *roleFlags, language words.Choice) (err error) {
	hasModel := f.hasModel(roles.Answerer)
	if d.Single && cmd.Flags().Changed("max-turns") {
		return errNoTurnsToLimit
	}
	if d.NoList && mode == "" && d.Single {
		mode = runfile.ModeFree
	}
	switch mode := experiment.Mode(mode); {
	case mode == experiment.Free && d.Single && !hasModel:
		d.Typed = true
	case d.NoList && f.asking.Referee == runfile.ByAnswerer:
		return errRefereeWithoutList
	case mode == experiment.Free || mode == "" && hasModel:
		options := f.clientOptions(a).AsBegunIn(d.Dir)
		options.StayUp, f.asking.Choice = d.Warnf != nil, language
		if d.Answerer, err = session.NewAnswerer(f.asking, options, d.Seed); err != nil {
			return err
		}
		d.Answerer.ChooseReferee(a.Env(), f.asking.Referee, d.Dir)
	case mode != experiment.Menu && mode != "":
		return fault.Input("--question-mode is %q; give menu or free. Spoken questions need serve --answerer experimenter", mode)
	case f.asking.Referee != "" && f.asking.Referee != runfile.ByProgram:
		return fault.Input("the norms answer a menu's questions, so the program decides who wins; leave out --referee, or give --question-mode free")
	case hasModel || f.asking.Prompts != "":
		return fault.Input("the norms answer a menu's questions; leave out the model and its prompts, or give --question-mode free")
	}
	f.WarnUnusedRoles(a, cmd, func(role string) bool { return role == roles.Answerer && hasModel })
	return nil
}

// checkDesign refuses a design that can't be played, and prints the warnings of any other.
func checkDesign(a *frame.App, d *experiment.Design) error {
	if err := d.Check(); err != nil {
		return err
	}
	a.WarnEach(d.Warnings())
	return nil
}

func describeDesign(a *frame.App, d *experiment.Design, attempts int) {
	all, answerer := len(d.Scored.Games), d.Answerer
	if d.Cells != nil {
		describeCells(a, d)
	}
	d = slices.MaxFunc(d.AllCells(), func(x, y *experiment.Design) int { return x.GamesEach()*x.MaxTurns - y.GamesEach()*y.MaxTurns })
	a.Notef("Each participant plays %d of %s.", d.GamesEach(), text.Count(all, "game"))
	if answerer != nil && d.MaxTurns > 0 {
		questions := (d.GamesEach() + len(d.Practice.Games)) * d.MaxTurns
		a.Notef("The model answers at most %s for each participant. A question takes up to %d calls, and up to %[2]d more if it may be a guess. --max-calls and --max-cost limit the total.",
			text.Count(questions, "question"), attempts)
	}
}

func writeLanguage(a *frame.App, path string, language words.Choice) error {
	w, err := language.Open(a.Decoder())
	if err != nil {
		return err
	}
	if store.Exists(path) {
		return fault.Input("%s exists, and may have your edits; give another name", path)
	}
	if err := store.WriteFile(path, []byte(w.Source())); err != nil {
		return err
	}
	a.Notef("Wrote %s. Edit it, and serve with --language %[1]s.", path)
	return nil
}

func writePages(a *frame.App, dir string, language words.Choice) error {
	w, err := language.Open(a.Decoder())
	if err != nil {
		return err
	}
	written, err := web.WritePages(dir, w)
	if err == nil {
		a.Notef("%s: %s written; existing pages were kept. Edit them, and serve with --pages %[1]s.", dir, text.Count(len(written), "page"))
	}
	return err
}

func showStatus(a *frame.App, dir string, format table.Format) error {
	status, err := experiment.ReadStatus(dir)
	if err != nil {
		return err
	}
	a.WarnEach(status.Warnings())
	return table.Write(a.Stdout, format, status.Sheet())
}

func noteStatus(a *frame.App, dir string) error {
	status, err := experiment.ReadStatus(dir)
	if err != nil {
		return err
	}
	a.WarnEach(status.Warnings())
	a.Notef("%s: %s", dir, status)
	if status.OpenGames() > 0 {
		a.Notef("Open games are left out of every analysis. If nobody will come back to them, record them as given up: twentyq serve -o %s --close", text.ShellWord(dir))
	}
	return nil
}

func closeSessions(a *frame.App, dir string) error {
	sessions, err := experiment.CloseSessions(dir)
	if err != nil {
		return err
	}
	a.Notef("%s closed.", text.Count(sessions, "session"))
	return noteStatus(a, dir)
}
