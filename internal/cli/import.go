package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/imports"
	"twentyq/internal/imports/formats"
	"twentyq/internal/imports/people"
	"twentyq/internal/runfile"
	"twentyq/internal/search/planner"
	"twentyq/internal/text"
	"twentyq/internal/words"
)

type importOptions struct {
	out, name string
	levels    []games.Level
	read      formats.Options
	gamesPath string
	norms     normsFlags
	stop      planner.Stop
}

func newImportCommand(a *frame.App) *cobra.Command {
	var o importOptions
	help := "Make a run from a file or folder. Importing the same games again changes nothing.\n" +
		"Other games replace an earlier import, unless labels or other files were added to it."
	for _, f := range formats.All {
		help += "\n\n" + asFlags(f.Help)
	}
	cmd := &cobra.Command{
		Use:   "import TABLE|JSON|FOLDER -o RUN",
		Short: "Make a run from games that were recorded elsewhere",
		Long:  help,
		Example: `  twentyq import children.xlsx -o runs/children
  twentyq import bambini.csv -o runs/bambini --column question=domanda --yes sì --aliases nomi.csv
  twentyq import log.jsonl -o runs/log --column answer=judge --max-turns 20
  twentyq import bench.csv -o runs/bench --column outcome=won --max-turns 20
  twentyq import trials.csv -o runs/trials --single-questions --norms board.csv --answers many
  twentyq import generation/8_mcrae -o runs/8_mcrae`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(a, cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&o.out, "out", "o", "", "the `RUN` folder to write")
	flags.StringVar(&o.name, "name", "", "the condition's `NAME` in tables and figures (default: the folder's)")
	levelFlag(cmd, &o.levels)
	flags.StringArrayVar(&o.read.Table.Columns, "column", nil, "say which column is which, as `ROLE=HEADER`; may be repeated. Roles: "+strings.Join(people.Roles(), ", "))
	flags.StringSliceVar(&o.read.Table.FillDown, "fill-down", nil, "the `COLUMNS` whose blanks mean \"as above\" even for a new participant")
	flags.StringVar(&o.read.Table.Aliases, "aliases", "", "a `FILE` with the columns alias and candidate: doggy,dog")
	flags.IntVar(&o.read.Table.MaxTurns, "max-turns", 0, "an unsolved game with `N` questions ran out of turns, and was not given up")
	flags.StringVar(&o.read.Table.Sheet, "sheet", "", "the `NAME` of the workbook's sheet, or of the list in a JSON file")
	flags.StringVar(&o.gamesPath, "games", "", "the games `FILE` that was played; the column game picks each one's candidates, priors and hypotheses")
	o.norms.register(cmd)
	flags.Var(&o.stop, "stop", "when a game ended: `guess|known`; with known there are no guesses")
	flags.StringVar(&o.read.Table.List, "list", "", "whether the players saw the candidates: `shown|hidden` (default: shown if the table or the games file has them)")
	frame.CompleteWith(cmd, "list", runfile.ListShown, runfile.ListHidden)
	flags.BoolVar(&o.read.Table.Single, "single-questions", false, "each row is one question, with no target and no answer")
	unclearFlag(cmd, &o.read.Table.Words)
	frame.Require(cmd, "out")
	return cmd
}

func unclearFlag(cmd *cobra.Command, w *people.Words) {
	cmd.Flags().StringSliceVar(&w.Unclear, "unclear", nil, "more `WORDS` for neither")
}

func (o *importOptions) run(a *frame.App, cmd *cobra.Command, source string) error {
	format, err := formats.Of(source)
	if err != nil {
		return err
	}
	for _, other := range formats.All {
		for _, flag := range other.Settings {
			if cmd.Flags().Changed(flag) && !slices.Contains(format.Settings, flag) {
				return fault.Input("--%s is for %s, and %s is %s; leave it out", flag, other.Name, source, format.Name)
			}
		}
	}
	o.read.Decoder = a.Decoder()
	if err := o.openDesign(a); err != nil {
		return err
	}
	read, err := format.Read(source, o.read)
	if err != nil {
		return err
	}
	written, err := read.Write(o.out, o.name, o.levels...)
	if err != nil {
		return err
	}
	a.WarnEach(read.Warnings)
	if written.Added == 0 {
		a.Notef("%s has these games already.", o.out)
		return nil
	}
	a.Notef("Imported %s into %s.", countImported(read), o.out)
	if written.Redone {
		a.Notef("They replace the earlier import in that folder.")
	}
	for _, note := range read.Notes {
		a.Notef("%s", note)
	}
	if !read.HasCandidates() {
		a.Notef("EIG needs a reference set and its labels; see: twentyq label --help")
	} else if !read.Labelled() {
		a.Notef("They have no labels, which EIG needs. To write a sheet for coding them: twentyq label sheet %s -o sheet.xlsx", text.ShellWord(o.out))
		if file := o.read.Table.Games; file != nil && file.Norms != nil && read.Norms == nil {
			a.Notef("If the questions are features of the norms that %s was built from, import again with --norms %s", o.gamesPath, file.Norms.Name)
		}
		a.Notef("For other ways to label them, see: twentyq label --help")
	}
	return nil
}

// openDesign reads the games file and the norms. Norms that the file names are not opened
// unasked, since they would label the questions.
func (o *importOptions) openDesign(a *frame.App) (err error) {
	t := &o.read.Table
	t.StopKnown, t.ManyAnswers = o.stop == planner.StopRule(true), o.norms.options.ManyAnswers
	yes, no, err := words.Choice{Language: o.norms.languageName}.YesNo(a.Decoder())
	if err != nil {
		return err
	}
	t.Words.Yes, t.Words.No = append(words.SplitList(yes), o.norms.yes...), append(words.SplitList(no), o.norms.no...)
	if o.gamesPath != "" {
		if t.Games, err = a.Env().ReadGames(o.gamesPath, true); err != nil {
			return err
		}
	}
	choice := o.norms.choice()
	choice.Answers = "" // is for the table too
	switch {
	case o.norms.name == "" && !choice.IsEmpty():
		return fault.Input("--threshold, --unknown and --items-in-columns say how to read a file of norms; give it with --norms")
	case o.norms.name == "":
		return nil
	case t.Games != nil:
		t.Norms, err = o.norms.forGames(a, t.Games, o.gamesPath)
	default:
		t.Norms, err = o.norms.open(a, "")
	}
	if err == nil {
		t.ManyAnswers = t.Norms.Source.ManyAnswers
	}
	return err
}

// countImported writes "4 games of 2 participants, with 19 questions,".
func countImported(g *imports.Games) string {
	kind, questions, participants := "game", 0, map[string]bool{}
	for _, r := range g.Records {
		questions += len(r.Turns)
		participants[r.Participant] = true
		if r.Stepwise {
			kind = "stepwise game"
		}
	}
	played, asked := text.Count(len(g.Records), kind), text.Count(questions, "question")
	if g.Settings.SingleQuestions && participants[""] {
		return text.Count(questions, "single question")
	} else if g.Settings.SingleQuestions {
		return text.Count(questions, "single question") + " of " + text.Count(len(participants), "participant")
	}
	if participants[""] {
		return played + " with " + asked
	}
	return played + " of " + text.Count(len(participants), "participant") + ", with " + asked + ","
}
