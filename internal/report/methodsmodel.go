package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"twentyq/games"
	"twentyq/internal/journal"
	"twentyq/internal/store"
	"twentyq/internal/text"
)

// modelFacts are what the journal shows about a role's requests, which can differ from its
// settings.
type modelFacts struct {
	versions, providers []string
	// folded counts the requests whose system message was merged into the user message.
	// dropped counts, by key, those that were sent without a default setting.
	requests, folded int
	dropped          map[string]int
}

func (f *runFacts) modelFacts(role, model string) modelFacts {
	var facts modelFacts
	for _, u := range f.usage {
		if u.Role == role && u.Model == model {
			for _, version := range u.Versions {
				facts.versions = text.AppendNew(facts.versions, ModelName(version))
			}
			facts.providers, facts.requests, facts.folded, facts.dropped = u.Providers, u.Calls+u.Copied-u.Blocked, u.Folded, u.Dropped
		}
	}
	return facts
}

// neverSent reports whether every request went without the key.
func (m modelFacts) neverSent(key string) bool { return m.requests > 0 && m.dropped[key] == m.requests }

// share returns " in 3 of 5 requests", or "" if n is all of them.
func (m modelFacts) share(n int) string {
	return when(n < m.requests, " in %d of %d requests", n, m.requests)
}

// remarks say where the requests or their effect differed from the settings.
func (m modelFacts) remarks() string {
	var remarks []string
	for _, key := range slices.Sorted(maps.Keys(m.dropped)) {
		name := strings.NewReplacer("top_p", "top-p", "response_format", "JSON schema", "_", " ").Replace(key)
		remarks = append(remarks, fmt.Sprintf("no %s was sent%s, because the server refused it", name, m.share(m.dropped[key])))
	}
	if m.folded > 0 {
		remarks = append(remarks, "the system message was sent as part of the first user message"+m.share(m.folded))
	}
	if len(m.providers) > 0 {
		remarks = append(remarks, "requests were routed to "+series(m.providers)+", and a provider may ignore a setting that it lacks")
	}
	return when(remarks != nil, " (%s)", strings.Join(remarks, "; "))
}

// describeModel is a role's model with its versions and what it was sent, or "" if it has none.
func (f *runFacts) describeModel(role string) string {
	model := f.settings.Model(role)
	if model.Name == "" {
		return ""
	}
	m := f.modelFacts(role, model.Name)
	sampling := func(name, sentAs string, value store.Opt[float64]) string {
		if !value.Set || m.neverSent(sentAs) {
			return ""
		}
		ignored := value.Value != 1 && !journal.TakesSampling(model.Name, model.ReasoningEffort)
		return name + " " + strconv.FormatFloat(value.Value, 'f', -1, 64) + when(ignored, " (requested, but this model takes none while it reasons)")
	}
	limit := f.limits.Model(role).MaxTokens
	tokens := when(limit > 0, "at most %d tokens per reply", limit)
	if slices.ContainsFunc(f.Manifest.Changes, func(c games.Change) bool { return c.Setting == role+"-max-tokens" }) {
		tokens = "a limit on tokens that was changed during the run"
	}
	renamed := slices.ContainsFunc(m.versions, func(version string) bool { return version != ModelName(model.Name) })
	return fmt.Sprintf("%s%s, with %s%s", ModelName(model.Name), when(renamed, " (reported by the server as %s)", strings.Join(m.versions, ", and as ")),
		series([]string{
			cmp.Or(sampling("temperature", "temperature", model.Temperature), "the server's default temperature"),
			sampling("top-p", "top_p", model.TopP), when(model.ReasoningEffort != "", "reasoning effort %s", model.ReasoningEffort), tokens,
			when(f.settings.Structured(role) && !m.neverSent("response_format"), "structured output"),
			when(model.ExtraBody != "", "the request settings %s", model.ExtraBody),
		}), m.remarks())
}
