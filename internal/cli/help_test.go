package cli

import (
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twentyq/internal/cli/frame"
)

// allCommands yields every command below the root.
func allCommands() iter.Seq[*cobra.Command] {
	root, _ := newRootCommand(&frame.App{Getenv: func(string) string { return "" }})
	return func(yield func(*cobra.Command) bool) {
		for queue := root.Commands(); len(queue) > 0 && yield(queue[0]); {
			queue = slices.Concat(queue[1:], queue[0].Commands())
		}
	}
}

func TestACommandIsBuiltAloneUnderItsName(t *testing.T) {
	a := &frame.App{Getenv: func(string) string { return "" }}
	all, _ := newRootCommand(a)
	for _, cmd := range all.Commands() {
		if root, _ := newRootCommand(a, cmd.Name(), "--help"); len(root.Commands()) != 1 || root.Commands()[0].Name() != cmd.Name() {
			t.Errorf("commandGroups has another name for %s", cmd.Name())
		}
	}
}

func TestHelpNamesEveryValue(t *testing.T) {
	// By default, pflag shows Go's name for the type, such as uint or strings.
	placeholder := regexp.MustCompile(`^([A-Z][A-Z/=]*|[\w-]+(\|[\w-]+)+|a,b,\.\.\.)$`)
	for cmd := range allCommands() {
		if cmd.Short == "" || cmd.Long == "" || cmd.Example == "" {
			t.Errorf("%s lacks a summary, a description or an example", cmd.CommandPath())
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if name, _ := pflag.UnquoteUsage(flag); flag.Value.Type() != "bool" && !placeholder.MatchString(name) {
				t.Errorf("%s --%s takes %q; put an upper-case word or a|b|c in backquotes", cmd.CommandPath(), flag.Name, name)
			}
		})
	}
}

func TestHelpShowsEveryFlagOnce(t *testing.T) {
	d := newDesk(t, nil)
	for cmd := range allCommands() {
		help := d.ok(commandName(cmd) + " --help")
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			lines := regexp.MustCompile(`(?m)^  (-\w, |    )--`+flag.Name+`( \S+)?  `).FindAllString(help, -1)
			if !flag.Hidden && len(lines) != 1 || flag.Hidden && len(lines) > 0 {
				t.Errorf("the help of %s has %d lines for --%s", cmd.CommandPath(), len(lines), flag.Name)
			}
		})
		for paragraph := range strings.SplitSeq(cmd.Long, "\n\n") {
			if !strings.Contains(help, strings.TrimSpace(paragraph)) {
				t.Errorf("the help of %s lacks %q", cmd.CommandPath(), paragraph)
			}
		}
	}
	if help := d.ok("play --help"); !regexp.MustCompile(`(?s)\nCommon flags:\n  -o, --out .*\nQuestioners:\n.*\nCost:\n +--price`).MatchString(help) {
		t.Errorf("the help of play doesn't open with the common flags:\n%s", help)
	}
}

func TestHelpGroupsNameRealFlags(t *testing.T) {
	unused, known := maps.Clone(commonFlags), map[string]bool{}
	for cmd := range allCommands() {
		for name := range strings.FieldsSeq(commonFlags[commandName(cmd)]) {
			if cmd.Flags().Lookup(name) == nil {
				t.Errorf("%s has no flag --%s", cmd.CommandPath(), name)
			}
		}
		delete(unused, commandName(cmd))
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { known[flag.Name] = true })
	}
	if len(unused) > 0 {
		t.Errorf("these are no commands: %v", unused)
	}
	for _, group := range flagGroups {
		for name := range strings.FieldsSeq(group.Names) {
			if !known[name] && !strings.Contains(name, "*") {
				t.Errorf("no command has the flag --%s of %q", name, group.Title)
			}
		}
	}
}

func TestRequiredFlagsAreNamedWithTheirUse(t *testing.T) {
	d := newDesk(t, nil)
	for _, line := range []string{"run", "play g", "import t", "merge r", "plot r", "report r", "export r", "prompts", "replicate", "label sheet r"} {
		d.refuses(line, "-o ", " is missing: the ")
		d.refuses(line+" --out=", "-o ", " is missing: the ")
	}
	d.refuses("label read r s", "--name NAME is missing")
}

func TestWholeNumbersAreDecimal(t *testing.T) {
	for cmd := range allCommands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Value.Set("010") == nil && flag.Value.String() == "8" {
				t.Errorf("%s reads --%s 010 as 8", cmd.CommandPath(), flag.Name)
			}
		})
	}
	d := newDesk(t, nil)
	if d.ok("games build --flat --sets 01 --size 016 --seed 008") != d.ok("games build --flat --sets 1 --size 16 --seed 8") {
		t.Error("leading zeros changed the games")
	}
	d.refuses("games build --seed -1", "--seed", "from 0 up")
	d.refuses("games build --size 0x10", "--size", "a whole number")
}
