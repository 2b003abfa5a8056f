package clarify

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"twentyq/internal/clarify/code"
	"twentyq/internal/clarify/code/source"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/prompts"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

type codeOptions struct {
	codeFlags
	models                            frame.ModelFlags
	method, function, dir, promptsDir string
}

func newCodeCommand(a *frame.App) *cobra.Command {
	var o codeOptions
	cmd := &cobra.Command{
		Use:   "code FILE|WORDS",
		Short: "Write a function, and ask first if its requirement is ambiguous",
		Long: `Sample programs for a requirement and run them in a sandbox. If they behave
differently, show the inputs on which they do, ask you, and add your answers to
the requirement. Then print the refined requirement and the program.

The requirement is a Python file with a function's signature and docstring, a
.java file with a comment and a static method's header, or plain words. Enter
skips a question; without a terminal, replies are the lines of stdin.

--method clarifygpt asks in words. --method example asks what the function should
return for the most informative input, until the remaining programs agree.`,
		Example: `  twentyq clarify code "Return the n best scores" --model NAME
  twentyq clarify code median.py --method example --model NAME -o median`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, a, args) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.method, "method", code.ClarifyGPT, "ask in words or about examples: `clarifygpt|example`")
	flags.StringVar(&o.function, "function", "", "the `NAME` of the Python function to write (default: the last without a body)")
	flags.StringVarP(&o.dir, "out", "o", "", "also write the requirement, the program and the model's replies to the folder `DIR`")
	registerSeedAndPrompts(flags, &o.settings.Seed, &o.promptsDir)
	o.registerMethod(flags)
	o.registerSandbox(flags)
	o.models.Register(cmd, frame.ModelRole{Name: code.RoleAssistant})
	return cmd
}

// readRequirement takes the requirement from a file, or from the arguments themselves.
func (o *codeOptions) readRequirement(a *frame.App, args []string) (source.Requirement, error) {
	// One word is a file's name, even if it is mistyped.
	if len(args) > 1 || len(strings.Fields(args[0])) != 1 && !store.Exists(args[0]) {
		return code.ParseRequirement("the requirement", strings.Join(args, " "), "", o.function)
	}
	content, err := a.Decoder().ReadText(args[0])
	if err != nil {
		return source.Requirement{}, err
	}
	language := map[string]source.Language{".py": source.Python, ".java": source.Java}[strings.ToLower(filepath.Ext(args[0]))]
	return code.ParseRequirement(args[0], content, language, o.function)
}

func (o *codeOptions) run(cmd *cobra.Command, a *frame.App, args []string) (err error) {
	ctx := cmd.Context()
	if !code.Checks(o.method) {
		return fault.Input("--method is %q; give %s or %s", o.method, code.ClarifyGPT, code.ByExample)
	} else if o.models.Client.Offline && o.dir == "" {
		return fault.Input("--offline needs the folder of recorded replies; name it with -o DIR")
	}
	t := code.Task{Repeat: 1}
	if t.Requirement, err = o.readRequirement(a, args); err != nil {
		return err
	}
	set, err := prompts.Load(code.Prompts(), o.promptsDir)
	if err != nil {
		return err
	}
	a.WarnEach(set.Warnings)
	models, err := o.models.Models(code.RoleAssistant)
	if err == nil {
		err = checkModelFlags(a, cmd, &o.models, models)
	}
	if err != nil {
		return err
	}
	options := o.models.Options(a, code.WithDefaults(models))
	coder, err := code.New(o.settings, options.Models, set, nil)
	if err != nil {
		return err
	}
	if o.models.DryRun {
		sheet := llm.EstimateSheet(coder.Estimate(t, o.method, "", false))
		sheet.Notes = append(sheet.Notes, code.Assumes)
		return table.Write(a.Stdout, table.Plain, sheet)
	}
	if coder.Runner, err = o.runner(ctx, a, t.Language); err != nil {
		return err
	}
	person := NewPerson(a)
	result, err := code.Dialogue{
		Method: o.method, Client: options, Dir: o.dir,
		Answer: person.answerAll, Example: person.answerExample, Notef: a.Notef, Warnf: a.Warnf,
	}.Run(ctx, coder, t.Requirement)
	if result != nil {
		err = errors.Join(err, printProgram(a, *result))
	}
	if coder.Client != nil {
		a.NoteUsage(coder.Client.Usage())
	}
	return err
}

// printProgram prints the refined requirement as a comment, and then the program.
func printProgram(a *frame.App, result code.Result) error {
	mark := "# "
	if result.Language == source.Java {
		mark = "// "
	}
	var out strings.Builder
	for line := range strings.Lines(strings.Trim(result.Refined, "\n")) {
		fmt.Fprintln(&out, strings.TrimRight(mark+line, " \n"))
	}
	if result.Program != "" {
		out.WriteString("\n" + result.Program)
	}
	shown := out.String()
	// A file or a pipe gets the program as it is, with its tabs.
	if screen, ok := a.Stdout.(*os.File); ok && term.IsTerminal(int(screen.Fd())) {
		shown = text.PrintableLines(shown)
	}
	_, err := io.WriteString(a.Stdout, shown)
	return err
}
