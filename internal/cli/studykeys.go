package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/questioner"
	"twentyq/internal/runfile"
	"twentyq/internal/study"
	"twentyq/internal/text"
)

// A partHelp describes one study.Part. A key has the help and the choices of the flag of its
// name, so a new key needs a line in own only if it is no flag, or differs from it.
type partHelp struct {
	title string
	// commands are searched in order for the flag.
	commands []string
	own      map[string]string
}

const roleModel = "a key of models, or a name that the server knows (default: model)"

var studyHelp = map[string]partHelp{
	"Study": {"The top level", []string{"play"}, map[string]string{
		"analysis":     "how the runs are scored, and which measures are tested",
		"comparisons":  "planned tests, corrected together by Holm's method",
		"conditions":   "what is played, besides the cells of the factors",
		"defaults":     "the keys that every condition has, unless it sets them",
		"factors":      "the factors whose levels are crossed: a key of a condition or of a set of games with a list of values, or a name of your own with levels that set keys",
		"figures":      "how the figures are drawn",
		"games":        "the sets of games, each built or read once (default: one set of size 8)",
		"models":       "models with their settings, each under a name that conditions use",
		"norms":        "the norms of the sets of games that name none: a file, a fetched name (mcrae, gpt), wordnet:DIR or builtin (default builtin)",
		"participants": "how people are dealt to the cells, and what they are asked about themselves; only for serve",
		"skip":         "the cells to leave out, each by its name or by some of its levels",
	}},
	"GameSet": {"A set of games", []string{"games build"}, map[string]string{
		"categories": "the list of categories to pair",
		"file":       "read the games from this FILE, in place of building them",
		"name":       "the NAME by which conditions choose the set",
		"norms":      "the set's own NORMS (default: those that its file names, else the study's)",
	}},
	"Condition": {"A condition, and the defaults", []string{"play", "serve"}, map[string]string{
		"games":             "the NAME of a set of games (default: the only one)",
		"levels":            "its place in a design, such as {age: adults}",
		"name":              "the NAME of the run's folder, and of the condition in tables and figures (default: the questioner's)",
		"structured-output": "ask for labels and lists with a JSON schema (default true)",
		"questioner":        "who asks",
		"from":              "take up the games of this RUN again, in place of a set of games",
		"model":             "the model of every role: a key of models, or a name that the server knows",
		"questioner-model":  "the questioner's model: " + roleModel,
		"answerer-model":    "the answerer's model: " + roleModel,
		"oracle-model":      "the oracle's model: " + roleModel,
		"guesser-model":     "the guesser's model: " + roleModel,
	}},
	"Model": {"A model", []string{"play"}, map[string]string{
		"model":        "the NAME that the server knows (default: the entry's key)",
		"base-url":     "the URL of this model's own server (default: the study's)",
		"key-variable": "the environment VARIABLE with this model's key, or none",
		"temperature":  "the model's temperature",
		"top-p":        "the model's top-p",
		"extra-body":   "extra keys for each request, such as {top_k: 20}",
	}},
	"Comparison": {"A planned comparison", nil, map[string]string{
		"a":        "the name of one condition",
		"b":        "the name of the other condition",
		"measures": "the measures to test (default: those that compare tests)",
	}},
	"Analysis": {"The analysis", []string{"analyze"}, map[string]string{
		"primary":  "the measures that the findings are about (default: those of the kind of game)",
		"measures": "the measures of the tables for papers; those that are not primary are exploratory",
	}},
	"Figures": {"The figures", []string{"plot"}, nil},
	"Participants": {"Participants", nil, map[string]string{
		"within":        "the factors of which each person plays every level; any other varies between people",
		"questionnaire": "the questions about the participant",
	}},
	"Item": {"A question of the questionnaire", nil, map[string]string{
		"column":   "the column that the answer fills in all of the participant's games",
		"question": "the text that the participant reads",
		"type":     "number, choice or text (default: choice with choices, number with min or max, else text)",
		"choices":  "the answers to choose from",
		"min":      "the lowest number allowed",
		"max":      "the highest number allowed",
		"optional": "the participant may leave it empty",
	}},
}

// studyParts returns the parts of a study file, with the help and the choices of each key.
func studyParts(root *cobra.Command) []study.Part {
	parts := study.Parts()
	for _, part := range parts {
		for i := range part.Keys {
			studyHelp[part.Name].describe(root, &part.Keys[i])
		}
	}
	return parts
}

var dashes = lazyregexp.New(`--([a-z])`)

func (h partHelp) describe(root *cobra.Command, key *study.Key) {
	key.Help = h.own[key.Name]
	for _, name := range h.commands {
		cmd, _, _ := root.Find(strings.Fields(name))
		flag := cmd.Flags().Lookup(key.Name)
		if flag == nil {
			continue
		}
		key.Help = cmp.Or(key.Help, dashes.ReplaceAllString(flagHelp(flag), "$1"))
		key.Choices = text.AppendNew(key.Choices, choicesOf(flag)...)
	}
	if key.Name == "questioner" {
		for _, kind := range questioner.All() {
			key.Choices = append(key.Choices, kind.Name)
		}
		key.Choices = append(key.Choices, runfile.ByHuman)
		key.Help += ": " + strings.Join(key.Choices, ", ")
	}
}

// flagHelp is a flag's line of help, with its default.
func flagHelp(flag *pflag.Flag) string {
	_, usage := pflag.UnquoteUsage(flag)
	if slices.Contains([]string{"", "0", "0s", "false", "[]"}, flag.DefValue) {
		return usage
	}
	return usage + " (default " + flag.DefValue + ")"
}
