package frame

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/data"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/prompts"
	"twentyq/internal/session"
	"twentyq/internal/store"
	"twentyq/internal/text"
)

// An App gives a command its streams and its environment. Tests pass their own.
type App struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	// Terminal is true if stderr is a terminal. Progress is drawn only then.
	Terminal bool
	// Encoding is the value of --encoding, or "".
	Encoding string
	// Command is the running command, or nil before the arguments are read.
	Command *cobra.Command
}

// Notef prints a message on stderr. It escapes control codes, and shows each
// fault.Setting as the flag of that name, if the command has one.
func (a *App) Notef(format string, args ...any) {
	fmt.Fprintln(a.Stderr, text.PrintableLines(fault.RenameSettings(fmt.Sprintf(format, args...), a.flagFor)))
}

// flagFor returns the running command's flag for a setting, or "" if it has none. A command
// that takes its roles from a study file has some of their settings only for all roles at once.
func (a *App) flagFor(setting string) string {
	if a.Command == nil {
		return ""
	}
	flag := a.Command.Flags().Lookup(setting)
	if _, forAll, _ := strings.Cut(setting, "-"); flag == nil && slices.Contains(forEveryRole, forAll) {
		flag = a.Command.Flags().Lookup(forAll)
	}
	if flag == nil {
		return ""
	}
	return "--" + flag.Name // which may have been renamed
}

// Warnf is Notef for a warning.
func (a *App) Warnf(format string, args ...any) {
	a.Notef("warning: "+format, args...)
}

// WarnEach prints each of the warnings.
func (a *App) WarnEach(warnings []string) {
	for _, warning := range warnings {
		a.Warnf("%s", warning)
	}
}

// Env returns the parts of the app that playing and labelling need.
func (a *App) Env() session.Env {
	env := session.Env{Cache: a.Cache(), Notef: a.Notef, Warnf: a.Warnf, Encoding: a.Encoding}
	if a.Terminal {
		env.Progress = a.Stderr
	}
	return env
}

// Cache returns the cache of fetched data sets.
func (a *App) Cache() data.Cache { return data.FromEnv(a.Getenv) }

// Decoder reads the user's tables as --encoding says.
func (a *App) Decoder() store.Decoder { return store.Decoder{Encoding: a.Encoding, Warnf: a.Warnf} }

// WritePrompts writes a set of prompts to dir, and tells the user.
func (a *App) WritePrompts(set *prompts.Set, dir string) error {
	paths, err := set.Write(dir)
	if err == nil {
		a.Notef("Wrote %d prompts to %s.", len(paths), dir)
	}
	return err
}

// NoteUsage prints the calls, tokens and cost of each role on stderr.
func (a *App) NoteUsage(usage []llm.RoleUsage) { a.Env().NoteUsage(usage) }
