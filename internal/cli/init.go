package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/store"
	"twentyq/internal/study"
	"twentyq/internal/text"
)

// schemaFile is the JSON Schema of a study file. It has no public address, so each study has a copy.
const schemaFile = "twentyq-study.schema.json"

func newInitCommand(a *frame.App) *cobra.Command {
	var name string
	var models []string
	cmd := &cobra.Command{
		Use:   "init [FILE]",
		Short: "Write a commented study file",
		Long: `Write a study file to edit and then run with "twentyq run". FILE is
study.yaml unless given, and - is stdout. A file that exists is never replaced.
Beside it goes ` + schemaFile + `, with which an editor completes
and checks the keys. That file is written anew each time.

The study "bots" needs no model. The study "stepwise" compares stepwise with
implicit prompting on each model of --model, and the first answers for all.
The study "factorial" crosses several factors: bots, noise and size or, with
--model, models, prompts and size.`,
		Example: "  twentyq init\n  twentyq init --model gpt-4o-mini,gpt-4o\n  twentyq init --study factorial\n  twentyq run study.yaml -o out",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			content, err := builtinStudy(name, models)
			if err != nil {
				return err
			}
			return writeStudy(a, append(args, "study.yaml")[0], content)
		},
	}
	cmd.Flags().StringVar(&name, "study", "", "the study to start from: `bots|stepwise|factorial` (default bots, or stepwise with --model)")
	cmd.Flags().StringSliceVar(&models, "model", nil, "the models of the stepwise or factorial study, as `a,b,...`")
	return cmd
}

func builtinStudy(name string, models []string) (string, error) {
	switch {
	case name == "factorial":
		return study.Factorial(models)
	case name != "" && name != "bots" && name != "stepwise":
		return "", fault.Input("unknown study %q; use bots, stepwise or factorial", name)
	case name == "bots" && len(models) > 0:
		return "", fault.Input("the study of bots has no model; leave out --study or --model")
	case len(models) > 0:
		return study.Stepwise(models)
	case name == "stepwise":
		return study.Stepwise([]string{"YOUR-MODEL"})
	}
	return study.Bots, nil
}

func writeStudy(a *frame.App, path, content string) error {
	if path == "-" {
		_, err := fmt.Fprint(a.Stdout, content)
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return fault.Input("%s exists, and is left as it is; give another name", path)
	}
	root, _ := newRootCommand(a) // the schema describes keys by the flags of other commands
	schema, err := study.Schema(studyParts(root))
	if err != nil {
		return err
	}
	if err := store.WriteFile(filepath.Join(filepath.Dir(path), schemaFile), schema); err != nil {
		return err
	}
	if err := store.WriteFile(path, []byte("# yaml-language-server: $schema="+schemaFile+"\n"+content)); err != nil {
		return err
	}
	a.Notef("Wrote %s, and %s for your editor. Edit the study, then:  twentyq run %s -o out", path, schemaFile, text.ShellWord(path))
	return nil
}
