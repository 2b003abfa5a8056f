package cli

import (
	"errors"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/lab/web"
	"twentyq/internal/llm/roles"
	"twentyq/internal/runfile"
	"twentyq/internal/session"
	"twentyq/internal/table"
	"twentyq/internal/words"
)

// maxServedTurns limits the disk space and model calls that one visitor can use.
const maxServedTurns = 1000

// answerTimeout is how long a participant waits for the model before they are told that it gave no answer.
const answerTimeout = 30 * time.Second

type serveOptions struct {
	design                                     experiment.Design
	norms                                      normsFlags
	models                                     roleFlags
	format                                     *table.Format
	rules                                      peopleRules
	language                                   words.Choice
	answerer, crossOut, practice               string
	columns                                    []string
	pages, images, listen, public, completeURL string
	writePages, writeLanguage                  string
	status, close                              bool
}

func newServeCommand(a *frame.App) *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve GAMES|STUDY.yaml -o RUN",
		Short: "Let people play in a browser, and record them as a run",
		Long: `Run an experiment in the browser: consent, instructions, practice, the games, and
a debriefing with a completion code. People choose questions from a menu of the
norms' features or, with --model, type them for a model to answer.

With --answerer experimenter, a person answers and labels the questions on a page
of their own, and the participant's screen shows only pictures. A study file in
place of GAMES deals its factors to the participants, and can add a questionnaire.

A participant's id comes from the link: ?participant=ID or ?PROLIFIC_PID=ID. Ids
are stored only in RUN/ids.jsonl. All other files use pseudonyms.

Every turn is saved before it is answered. Stop with Ctrl-C. Run the same command
again, and participants continue where they were. When the study is over, --close
records the games that people left unfinished as given up.`,
		Example: `  twentyq serve games.json -o runs/adults --games-per-participant 6
  twentyq serve --write-pages pages
  twentyq serve games.json -o runs/bambini --language it --stop known
  twentyq serve games.json -o runs/typed --model gpt-4o-mini --pages pages --cross-out required
  twentyq serve games.json -o runs/children --answerer experimenter --images pictures
  twentyq serve people.yaml -o runs/design
  twentyq serve -o runs/adults --status
  twentyq serve -o runs/adults --close`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := o.checkFlags(cmd, args); err != nil {
				return err
			}
			switch {
			case o.writePages != "":
				return writePages(a, o.writePages, o.norms.language())
			case o.writeLanguage != "":
				return writeLanguage(a, o.writeLanguage, o.norms.language())
			case o.status:
				return showStatus(a, o.design.Dir, *o.format)
			case o.close:
				return closeSessions(a, o.design.Dir)
			}
			return o.run(cmd, a, args[0])
		},
	}
	o.register(cmd)
	return cmd
}

func (o *serveOptions) register(cmd *cobra.Command) {
	flags, d := cmd.Flags(), &o.design
	flags.StringVarP(&d.Dir, "out", "o", "", "the `RUN` folder to write or resume")
	flags.StringVar(&d.Name, "name", "", "the condition's `NAME` in tables and figures (default: the folder's)")
	levelFlag(cmd, &d.Levels)
	flags.StringVar(&o.answerer, "answerer", "", "`WHO` answers: experimenter lets a person run the sessions and answer (default: the norms, or the model)")
	frame.CompleteWith(cmd, "answerer", runfile.ByExperimenter)
	flags.StringSliceVar(&o.columns, "participant-columns", []string{"age"}, "the `NAMES` of the columns that the experimenter fills in for each participant")
	flags.StringVar(&o.rules.mode, "question-mode", "", "how people ask: `menu|free|spoken` (default: spoken with an experimenter, free with a model, else menu)")
	flags.StringVar(&o.rules.list, "list", "", "whether people see the candidates: `shown|hidden` (default: shown, unless the games have none)")
	frame.CompleteWith(cmd, "list", runfile.ListShown, runfile.ListHidden)
	endingFlags(cmd, &o.rules.stop, &d.Single)
	showPriorsFlag(cmd, &d.ShowPriors)
	flags.StringVar(&o.crossOut, "cross-out", string(experiment.Optional), "whether people cross out cards: `off|optional|required`")
	flags.IntVar(&d.MaxTurns, "max-turns", session.DefaultMaxTurns, "end a game after `N` turns")
	flags.IntVar(&d.PerParticipant, "games-per-participant", 0, "give each participant `N` games in shuffled order, using all games equally often (default: all)")
	flags.StringVar(&o.practice, "practice", "shapes", "unscored games to begin with: `shapes|none|FILE`")
	flags.Uint64Var(&d.Seed, "seed", 1, "the random seed `N` for who gets which games, and for the order of cards")
	flags.StringVar(&o.pages, "pages", "", "a `DIR` with your consent.md, instructions.md and debriefing.md")
	flags.StringVar(&o.images, "images", "", "a `DIR` of pictures that are named after the candidates")
	flags.StringVar(&d.Code, "completion-code", "", "the `CODE` that everyone is shown at the end (default: one for each participant)")
	flags.StringVar(&o.completeURL, "completion-url", "", "a `URL` that is offered at the end, such as Prolific's")
	flags.IntVar(&d.MaxParticipants, "max-participants", 1000, "accept at most `N` participants")
	flags.StringVar(&o.listen, "listen", "127.0.0.1:8020", "the `ADDRESS` to listen on; port 0 takes any free one")
	flags.StringVar(&o.public, "public-url", "", "the `URL` that participants open, if it has a host name")
	flags.StringVar(&o.writePages, "write-pages", "", "write the built-in pages to `DIR` for editing, and exit")
	flags.StringVar(&o.writeLanguage, "write-language", "", "write every word that participants see to `FILE` for editing, and exit")
	flags.BoolVar(&o.status, "status", false, "show how far each participant is, and exit")
	flags.BoolVar(&o.close, "close", false, "end unfinished sessions, record their open games as given up, and exit")
	o.format = frame.FormatFlag(cmd)
	flags.Lookup("format").Usage += ", for --status"
	o.norms.register(cmd)
	o.models.register(cmd, roles.Answerer)
	flags.Lookup("dry-run").Usage = "check the set-up, print the maximum number of model calls, and exit"
}

// checkFlags reports flags that would have no effect, and those that are missing.
func (o *serveOptions) checkFlags(cmd *cobra.Command, args []string) error {
	switch {
	case o.writePages != "":
		return allowOnly(cmd, args, "write-pages", "language")
	case o.writeLanguage != "":
		return allowOnly(cmd, args, "write-language", "language")
	case o.design.Dir == "":
		return fault.Input("give the folder of the run with -o RUN")
	case o.close:
		return allowOnly(cmd, args, "close", "out")
	case o.status:
		return nil // it changes nothing, so it may be added to the command that serves
	case len(args) == 0:
		return fault.Input("give a file of games; 'twentyq games build -o games.json' makes one")
	case cmd.Flags().Changed("format"):
		return fault.Input("--format is for --status; leave it out")
	}
	return nil
}

// allowOnly refuses all arguments, and all flags except job and those in takes.
func allowOnly(cmd *cobra.Command, args []string, job string, takes ...string) error {
	unused := slices.Clone(args)
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Name != job && !slices.Contains(takes, f.Name) {
			unused = append(unused, "--"+f.Name)
		}
	})
	if len(unused) > 0 {
		return fault.Input("--%s does not start the server; leave out %s", job, strings.Join(unused, ", "))
	}
	return nil
}

func (o *serveOptions) run(cmd *cobra.Command, a *frame.App, gamesPath string) error {
	ctx := cmd.Context()
	if err := o.prepareDesign(cmd, a, gamesPath); err != nil {
		return err
	}
	site, err := o.prepareSite(a)
	if err != nil {
		return err
	}
	if site.Images != nil {
		defer site.Images.Close()
	}
	o.noteCompletion(a)
	describeDesign(a, &o.design, *o.models.asking.Attempts)
	if o.models.DryRun {
		return nil
	}
	listener, err := net.Listen("tcp", o.listen)
	if err != nil {
		return fault.Input("--listen %s: %w; give a free address of this machine, such as 127.0.0.1:8021", o.listen, err)
	}
	defer listener.Close()
	e, err := experiment.Open(o.design)
	if err != nil {
		return err
	}
	if o.design.Experimenter {
		site.Keys, err = web.OpenKeys(o.design.Dir)
	}
	if err := errors.Join(err, site.Pages.Store(o.design.Dir), e.TryModel(ctx)); err != nil {
		return errors.Join(err, e.Close())
	}
	announce(a, listener, site)
	err = errors.Join(web.Serve(ctx, listener, e, site), e.Close())
	a.NoteUsage(e.Usage())
	return errors.Join(err, noteStatus(a, o.design.Dir), ctx.Err())
}

// noteCompletion records that a completion code or link was given. It leaves out the
// value, since people share run.json. It warns if an earlier start had one and this start doesn't.
func (o *serveOptions) noteCompletion(a *frame.App) {
	var earlier runfile.Limits
	if run, err := games.OpenRun(o.design.Dir); err == nil {
		earlier = runfile.ReadLimits(run.Manifest.Limits)
	}
	note := func(flag, value, before string) string {
		switch {
		case value != "":
			return "given"
		case before != "":
			a.Warnf("%s was served with --%s before; give it again, or people who finish now won't see it", o.design.Dir, flag)
			return "given earlier"
		}
		return ""
	}
	o.design.Limits.CompletionCode = note("completion-code", o.design.Code, earlier.CompletionCode)
	o.design.Limits.CompletionURL = note("completion-url", o.completeURL, earlier.CompletionURL)
}
