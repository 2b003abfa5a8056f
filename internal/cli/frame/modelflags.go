package frame

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twentyq/internal/llm"
)

// A ModelRole is a job that a model does in a command, such as questioner.
type ModelRole struct {
	Name string
	// Embeds marks an embedding model, which takes only its server from the shared flags.
	Embeds bool
}

// ModelFlags are the flags of every command that calls models.
type ModelFlags struct {
	Roles []ModelRole
	// Own has each role's settings from its --ROLE-… flags.
	Own map[string]*llm.Model
	// Shared applies to every role. First has --temperature and --top-p, which
	// apply only to the first role.
	Shared, First llm.Model
	Client        llm.Options
	DryRun        bool
	// flags are all the flags of the command. Only Register sets it.
	flags *pflag.FlagSet
}

// Register adds the flags, and adds a paragraph about them to the help. Only
// --ROLE-model is listed for each role; the paragraph gives the rule for the rest.
func (f *ModelFlags) Register(cmd *cobra.Command, roles ...ModelRole) {
	f.Roles, f.Own = roles, map[string]*llm.Model{}
	flags := cmd.Flags()
	f.flags = flags
	registerModel(cmd, "", &f.Shared, &f.First, roles[0].Name)
	var names []string
	for _, role := range roles {
		m := new(llm.Model)
		f.Own[role.Name] = m
		for _, name := range registerModel(cmd, role.Name+"-", m, m, role.Name) {
			flags.Lookup(name).Hidden = true
		}
		own := flags.Lookup(role.Name + "-model")
		own.Hidden, own.Usage = false, "the "+role.Name+"'s model `NAME` (default: --model)"
		if role.Embeds {
			own.Usage = "the embedding model's `NAME`"
		}
		names = append(names, role.Name)
	}
	f.RegisterClient(cmd)
	if len(names) == 1 {
		return
	}
	cmd.Long += fmt.Sprintf(`

Model roles: %s.
Each has its own form of --model, --base-url, --key-variable, --temperature,
--top-p, --max-tokens, --reasoning-effort, --extra-body and --price, such as
--%s-base-url. A role on another server gets a key only from its own
--%[2]s-key-variable.`, strings.Join(names, ", "), names[len(names)-1])
}

// registerModel adds the flags for one model, each with the prefix, and returns
// their names. Temperature and top-p are stored in sampling, and their help names
// the role sampler. The other values are stored in m.
func registerModel(cmd *cobra.Command, prefix string, m, sampling *llm.Model, sampler string) (names []string) {
	flags := cmd.Flags()
	name := func(setting string) string {
		names = append(names, prefix+setting)
		return prefix + setting
	}
	flags.StringVar(&m.Name, name("model"), "", "the model `NAME` for every role")
	flags.StringVar(&m.BaseURL, name("base-url"), "", "the server's `URL` (default: $OPENAI_BASE_URL, else OpenAI)")
	flags.StringVar(&m.KeyVariable, name("key-variable"), "", "the environment `VARIABLE` with the key, or none (default OPENAI_API_KEY)")
	flags.Var(optionalNumber(&sampling.Temperature), name("temperature"), "the "+sampler+"'s temperature")
	flags.Var(optionalNumber(&sampling.TopP), name("top-p"), "the "+sampler+"'s top-p")
	flags.IntVar(&m.MaxTokens, name("max-tokens"), 0, "limit a reply to `N` tokens, reasoning included")
	flags.StringVar(&m.ReasoningEffort, name("reasoning-effort"), "", "a reasoning model's `EFFORT`, such as none, low or high")
	flags.Var(parsedFlag{"JSON", func(value string) error {
		decoder := json.NewDecoder(strings.NewReader(value))
		decoder.UseNumber()
		if !json.Valid([]byte(value)) || decoder.Decode(&m.ExtraBody) != nil {
			return errors.New(`give a JSON object, such as '{"top_k": 20}'`)
		}
		return nil
	}}, name("extra-body"), "extra keys for each request, as a JSON object")
	flags.Var(parsedFlag{"INPUT/OUTPUT", func(value string) error {
		m.Price = new(llm.Price)
		return m.Price.UnmarshalText([]byte(value))
	}}, name("price"), "the price per million input and output tokens, such as 0.15/0.60; a third number is for cached input")
	return names
}

// forEveryRole are the flags of RegisterShared that also apply to a role on another server.
var forEveryRole = []string{"max-tokens", "reasoning-effort", "price"}

// RegisterShared adds the flags that apply to every model of a study file.
func (f *ModelFlags) RegisterShared(cmd *cobra.Command) {
	all := &cobra.Command{}
	registerModel(all, "", &f.Shared, &f.First, "")
	for _, name := range append([]string{"base-url", "key-variable"}, forEveryRole...) {
		cmd.Flags().AddFlag(all.Flags().Lookup(name))
	}
}
