package llm

import (
	"cmp"
	"encoding/json"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/journal"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
)

// A Model is the settings of one role. Only Name is required.
type Model struct {
	Name string `yaml:"model"`
	// BaseURL is empty for the client's main server.
	BaseURL string `yaml:"base-url,omitempty"`
	// KeyVariable names the environment variable with the key, or is NoKey.
	// If empty, the main server gets the main key, and any other gets none.
	KeyVariable string `yaml:"key-variable,omitempty"`
	// Temperature and TopP are nil for the server's own defaults.
	Temperature *float64 `yaml:"temperature,omitempty"`
	TopP        *float64 `yaml:"top-p,omitempty"`
	// MaxTokens limits a reply, reasoning included; 0 leaves that to the server.
	MaxTokens       int    `yaml:"max-tokens,omitempty"`
	ReasoningEffort string `yaml:"reasoning-effort,omitempty"`
	// ExtraBody has further keys of the request's JSON. A nil value removes a key.
	ExtraBody map[string]any `yaml:"extra-body,omitempty"`
	Price     *Price         `yaml:"price,omitempty"`

	sampling sampling `yaml:"-"`
}

// NoKey as a KeyVariable sends no key.
const NoKey = "none"

// A Price is per million tokens, in the user's currency.
type Price = journal.Price

// Or fills what m leaves unset from shared. A key is not reused for
// another server, nor a price for another model.
func (m Model) Or(shared Model) Model {
	if m.BaseURL == "" || m.BaseURL == shared.BaseURL {
		m.BaseURL, m.KeyVariable = shared.BaseURL, cmp.Or(m.KeyVariable, shared.KeyVariable)
	}
	m.Name = cmp.Or(m.Name, shared.Name)
	if m.Name == shared.Name || shared.Name == "" {
		m.Price = cmp.Or(m.Price, shared.Price)
	}
	m.Temperature = cmp.Or(m.Temperature, shared.Temperature)
	m.TopP = cmp.Or(m.TopP, shared.TopP)
	m.MaxTokens = cmp.Or(m.MaxTokens, shared.MaxTokens)
	m.ReasoningEffort = cmp.Or(m.ReasoningEffort, shared.ReasoningEffort)
	if m.ExtraBody == nil {
		m.ExtraBody = shared.ExtraBody
	}
	return m
}

// OrModelOf is Or for a role that uses another role's model, with its own temperature and top-p.
func (m Model) OrModelOf(other Model) Model {
	other.Temperature, other.TopP = nil, nil
	return m.Or(other)
}

// fixed returns the settings that can't change when a run is resumed.
func (m Model) fixed() runfile.Model {
	fixed := runfile.Model{Name: m.Name, Temperature: optional(m.Temperature), TopP: optional(m.TopP), ReasoningEffort: m.ReasoningEffort}
	if len(m.ExtraBody) > 0 {
		extra, _ := json.Marshal(m.ExtraBody) // Check reports a failure
		fixed.ExtraBody = string(extra)
	}
	return fixed
}

// limits returns the settings that may change.
func (m Model) limits() runfile.ModelLimits {
	limits := runfile.ModelLimits{MaxTokens: m.MaxTokens}
	if u, err := parseAddress(m.BaseURL); err == nil {
		limits.BaseURL = origin(u)
	}
	if m.Price != nil {
		limits.Price = m.Price.String()
	}
	return limits
}

func optional(v *float64) store.Opt[float64] {
	if v == nil {
		return store.Opt[float64]{}
	}
	return store.Some(*v)
}

// roleSetting names one role's form of a setting in a message. The oracle's
// further models, "oracle-2" and so on, have the oracle's settings.
func roleSetting(role, name string) string {
	return fault.Setting(strings.TrimRight(role, "-0123456789") + "-" + name)
}

// upTo reports whether v is from 0 to most, which NaN is not.
func upTo(v, most float64) bool { return 0 <= v && v <= most }

// reserved are the keys that an extra body may not have, with the reason.
var reserved = map[string]string{
	"model": "it has a setting of its own", "temperature": "it has a setting of its own",
	"top_p": "it has a setting of its own", "reasoning_effort": "it has a setting of its own",
	"max_tokens": "it has a setting of its own", "max_completion_tokens": "the max-tokens setting is sent as that where needed",
	"messages": "the program fills it", "input": "the program fills it", "prompt": "the program fills it",
	"stream": "replies are read whole", "n": "each sample is a call of its own",
	"api_key": "it would be recorded; keys come from the key variable", "api-key": "it would be recorded; keys come from the key variable",
	"apikey": "it would be recorded; keys come from the key variable", "authorization": "it would be recorded; keys come from the key variable",
}

// Check reports a setting that no server could accept.
func (m Model) Check(role string) error {
	switch {
	case strings.TrimSpace(m.Name) == "":
		return fault.Input("the %s has no model; name one with %s", role, roleSetting(role, "model"))
	case m.Temperature != nil && !upTo(*m.Temperature, 10):
		return fault.Input("the %s's temperature is %v; give a number from 0 to 10 (most servers stop at 2)", role, *m.Temperature)
	case m.TopP != nil && (!upTo(*m.TopP, 1) || *m.TopP == 0):
		return fault.Input("the %s's top-p is %v; give a number above 0 and at most 1", role, *m.TopP)
	case m.MaxTokens < 0:
		return fault.Input("the %s's max-tokens is %d; give a positive number, or 0 for the server's limit", role, m.MaxTokens)
	}
	for key, value := range m.ExtraBody {
		if reason, found := reserved[strings.ToLower(key)]; found {
			return fault.Input("the %s's extra body has %q; remove it, since %s", role, key, reason)
		}
		if key == "seed" && value != nil {
			return fault.Input("the %s's extra body has a seed, which would make all samples alike; use %s, or null to send none", role, fault.Setting("seed"))
		}
	}
	if _, err := json.Marshal(m.ExtraBody); err != nil {
		return fault.Input("the %s's extra body can't be sent as JSON: %w", role, err)
	}
	if m.BaseURL != "" {
		if _, err := parseAddress(m.BaseURL); err != nil {
			return fault.Input("the %s's server: %w", role, err)
		}
	}
	return nil
}
