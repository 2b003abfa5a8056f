package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twentyq/internal/cli/frame"
)

// commonFlags are the few that most people need. A command that is listed here opens its
// help with them, and shows the rest in flagGroups. Any other has one list.
var commonFlags = map[string]string{
	"run":               "out model base-url dry-run format",
	"archive":           "out drop-columns keep-columns include-norms",
	"norms":             "show features categories sets-per-pair format",
	"norms elicit":      "out model base-url runs dry-run",
	"norms verify":      "out model base-url games concepts features write-sheet from-sheet dry-run",
	"games build":       "out norms size categories sets-per-pair seed",
	"games check":       "norms oracle-model base-url",
	"plan":              "norms items stop priors out",
	"play":              "out questioner model base-url all-targets repeats dry-run",
	"serve":             "out games-per-participant pages language model answerer status close",
	"import":            "out column sheet games max-turns",
	"label":             "model base-url name norms code reference dry-run",
	"analyze":           "by group measures format",
	"compare":           "measures group format",
	"effects":           "factors measures show format",
	"power":             "difference measure power group between out",
	"fit":               "by strategies group format",
	"plot":              "out figure figure-format x color facet",
	"report":            "out group factors measures",
	"clarify ask":       "model embedding-model base-url context ask-threshold",
	"clarify code":      "model base-url method out",
	"clarify bench":     "out method model embedding-model base-url limit dry-run",
	"clarify calibrate": "out rate model embedding-model base-url limit dry-run",
}

// flagGroups serve all commands, since a name means the same in each. A flag that is in none
// is shown under "Other flags".
var flagGroups = []frame.FlagGroup{
	{Title: "Kinds of game", Names: "stop list single-questions question-mode max-turns referee show-priors cross-out"},
	{Title: "Kinds of space", Names: "features flat sets targets themes priors greedy-gap gap-swaps gaps"},
	{Title: "Bots and programs", Names: "forget utility assumed-noise answer-noise *-command allow-commands"},
	{Title: "Taking games up again", Names: "from turn"},
	{Title: "What participants see", Names: "practice images completion-* write-pages write-language"},
	{Title: "Who can take part", Names: "listen public-url participant-columns max-participants"},
	{Title: "Naming the run", Names: "name level"},
	{Title: "Scoring", Names: "group exclude only labels definitions lost-as primary no-regret label-noise draws"},
	{Title: "Drawing", Names: "factors measures figure-format columns font last-turn"},
	{Title: "Choosing what to ask", Names: "gate ask-threshold samples sample-temperature presence-penalty proposals questions select rounds max-questions demos demos-from mask user"},
	{Title: "Baselines and judges", Names: "greedy-questions steps passages corpus searxng judge ask-people from-sheet ambiguity-labels"},
	{Title: "Running written code", Names: "sandbox interpreter function inputs input-time test-time"},
	{Title: "Reading norms", Names: "norms threshold unknown answers items-in-columns"},
	{Title: "Words and tables", Names: "language yes no unclear aliases fill-down encoding"},
	{Title: "Models", Names: "model *-model temperature top-p max-tokens reasoning-effort extra-body prompts attempts votes oracle-per-candidate structured-output"},
	{Title: "The model server", Names: "base-url key-variable concurrency timeout server-tries finish-reasons"},
	{Title: "Cost", Names: "dry-run price max-calls max-tokens-total max-cost offline reuse"},
}

// commandName is a command's path without the program, such as "games build".
func commandName(cmd *cobra.Command) string {
	return strings.TrimPrefix(cmd.CommandPath(), "twentyq ")
}

// groupsOf returns the headings of a command's flags, or nil if it has one list.
func groupsOf(cmd *cobra.Command) []frame.FlagGroup {
	common, ok := commonFlags[commandName(cmd)]
	if !ok {
		return nil
	}
	return slices.Concat([]frame.FlagGroup{{Title: "Common flags", Names: common}}, flagGroups)
}

// choicesOf returns the values that a flag's help lists, or nil if it lists none. A word in
// capitals, such as FILE, stands for other values, so then there is no list either.
func choicesOf(flag *pflag.Flag) []string {
	placeholder, _ := pflag.UnquoteUsage(flag)
	if values := strings.Split(placeholder, "|"); len(values) > 1 && placeholder == strings.ToLower(placeholder) {
		return values
	}
	return nil
}
