package clarify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/clarify"
	"twentyq/internal/clarify/qa"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/prompts"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

type askOptions struct {
	engine                  qa.Engine
	models                  frame.ModelFlags
	contextFile, promptsDir string
	cot                     bool
	format                  table.Format
}

func newAskCommand(a *frame.App) *cobra.Command {
	o := askOptions{engine: qa.Engine{Settings: qa.Defaults()}, format: table.Plain}
	cmd := &cobra.Command{
		Use:   "ask QUESTION",
		Short: "Answer a question, and ask first if the model is unsure",
		Long: `Sample several answers to QUESTION. If they disagree, ask you a few clarifying
questions, and then answer. Enter skips a question. The questions go to stderr
and the answer to stdout; without a terminal, replies are the lines of stdin.
The embedding model is ` + DefaultEmbedder + ` unless you name another.`,
		Example: `  twentyq clarify ask "When did my team last win the cup?" --model NAME
  twentyq clarify ask "Can I take the early train?" --context notes.txt --model NAME`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return o.run(cmd, a, strings.TrimSpace(strings.Join(args, " ")))
		},
	}
	flags := cmd.Flags()
	measureFlags(flags, &o.engine.Settings)
	askingFlags(flags, &o.engine.Settings)
	flags.StringVar(&o.contextFile, "context", "", "a model replies in your place, from this text `FILE`")
	flags.BoolVar(&o.cot, "cot", false, "reason step by step before each answer")
	flags.Func("format", "print the answer alone, or the samples, measurements and questions too: `text|json` (default text)", func(s string) error {
		if o.format = map[string]table.Format{"text": table.Plain, "json": table.JSON}[s]; o.format == "" {
			return errors.New("give text or json")
		}
		return nil
	})
	registerSeedAndPrompts(flags, &o.engine.Seed, &o.promptsDir)
	o.models.Register(cmd, frame.ModelRole{Name: qa.RoleAssistant}, frame.ModelRole{Name: qa.RoleUser}, frame.ModelRole{Name: qa.RoleEmbedding, Embeds: true})
	flags.Lookup("offline").Hidden = true
	return cmd
}

// prepare checks the flags and reads the files, and returns what the simulated user knows.
func (o *askOptions) prepare(cmd *cobra.Command, a *frame.App) (c qa.Condition, facts string, err error) {
	method, roles := qa.LaMSeI, []string{qa.RoleAssistant, qa.RoleEmbedding}
	if o.cot {
		method = qa.LaMSeICoT
	}
	warnUnusedSettings(a, cmd.Flags(), o.engine.Settings, []string{method})
	conditions, err := o.engine.Conditions([]string{method})
	switch {
	case err != nil:
		return c, "", err
	case len(conditions) > 1:
		return c, "", fault.Input("give one value each of --ask-threshold, --questions and --select; sweeps are for 'clarify bench'")
	case o.models.Client.Offline:
		return c, "", fault.Input("'clarify ask' keeps no replies, so it can't work --offline; leave the flag out")
	case o.contextFile != "":
		if facts, err = a.Decoder().ReadText(o.contextFile); err != nil {
			return c, "", err
		} else if facts = strings.TrimSpace(facts); facts == "" {
			return c, "", fault.Input("%s is empty; write there what the user knows", o.contextFile)
		}
		roles = append(roles, qa.RoleUser)
	}
	if o.engine.Prompts, err = prompts.Load(qa.Prompts(), o.promptsDir); err != nil {
		return c, "", err
	}
	a.WarnEach(o.engine.Prompts.Warnings)
	models, err := questionModels(&o.models, roles)
	if err != nil {
		return c, "", err
	}
	o.engine.SetModels(models)
	return conditions[0], facts, checkModelFlags(a, cmd, &o.models, models)
}

func (o *askOptions) run(cmd *cobra.Command, a *frame.App, question string) (err error) {
	if question == "" {
		return fault.Input("the question is empty; give it in quotes")
	}
	condition, facts, err := o.prepare(cmd, a)
	if err != nil {
		return err
	}
	if o.models.DryRun {
		sheet := llm.EstimateSheet(o.engine.EstimateAsk(condition, question, facts))
		sheet.Notes = append(sheet.Notes, "If the model is unsure in every round.")
		return table.Write(a.Stdout, o.format, sheet)
	}
	options := o.models.Options(a, o.engine.Models)
	options.Seed = o.engine.Seed
	client, err := llm.Open(options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, client.Close()) }()
	setDefaultThreshold(a, &o.engine)
	var user clarify.User
	if facts == "" {
		user = &asker{person: NewPerson(a)}
	}
	result, err := o.engine.Ask(cmd.Context(), client, condition, question, facts, user)
	if err != nil {
		return err
	}
	o.explain(a, result, condition.Threshold)
	if o.format == table.JSON {
		err = store.EncodeJSON(a.Stdout, result)
	} else if result.Answer != "" {
		_, err = fmt.Fprintln(a.Stdout, text.PrintableLines(result.Answer))
	}
	if err == nil && result.Answer == "" {
		err = errors.New("the model gave no answer; reword the question, or try another model")
	}
	return err
}

// explain says on stderr what the gate found, and what a simulated user was asked.
func (o *askOptions) explain(a *frame.App, result clarify.Result, threshold float64) {
	for _, round := range result.Rounds {
		measured := "could not be measured"
		if round.Uncertainty != nil {
			measured = fmt.Sprintf("was %.3f (threshold %v)", *round.Uncertainty, threshold)
		}
		asked := "asked " + text.Count(len(round.Exchanges), "question")
		if !round.Unsure {
			asked = "had no need to ask"
		} else if len(round.Exchanges) == 0 {
			asked = "was unsure, but wrote no usable question"
		}
		a.Notef("The %s %s: the model %s.", o.engine.Gate, measured, asked)
		for _, e := range round.Exchanges {
			if o.contextFile != "" {
				a.Notef("%s\n> %s", text.Printable(e.Question), text.Printable(e.Reply))
			}
		}
	}
}

// An asker is the person who asked the question. The end of their input skips the remaining questions.
type asker struct {
	person       *Person
	begun, ended bool
}

func (u *asker) Reply(ctx context.Context, question string) (string, error) {
	if u.ended {
		return "", nil
	}
	if !u.begun {
		u.begun = true
		u.person.a.Notef("The model is unsure, and asks. Enter skips a question.")
	}
	reply, err := u.person.Reply(ctx, question)
	if errors.Is(err, io.EOF) {
		u.ended = true
		u.person.a.Notef("(The input has ended, which skips the rest.)")
		return "", nil
	}
	return reply, err
}
