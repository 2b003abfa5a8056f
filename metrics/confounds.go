package metrics

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twentyq/norms"
)

// controlled are the settings that must agree for a difference to be the questioner's.
var controlled = []string{
	"answerer", "answerer-model", "answer-noise", "oracle", "oracle-model", "max-turns",
}

// controlledForModels are those that a role has only where a model plays it.
var controlledForModels = []struct {
	role     string
	settings []string
}{
	{"answerer", []string{"temperature", "top-p", "reasoning-effort", "extra-body"}},
	{"oracle", []string{"temperature", "top-p", "reasoning-effort", "extra-body", "per-candidate"}},
}

// controlledForPeople are those that only a person's games have.
var controlledForPeople = []string{"cross-out", "question-mode"}

// confounds warns of each way in which summaries differ besides the questioner.
func confounds(sides []*Summary, chosen []int) []string {
	var warnings []string
	check := func(what string, sides []*Summary, value func(*Summary) string) {
		var values []string
		holders := map[string][]string{}
		for _, s := range sides {
			v := cmp.Or(value(s), "none recorded")
			if holders[v] == nil {
				values = append(values, v)
			}
			holders[v] = append(holders[v], s.Name)
		}
		if len(values) < 2 {
			return
		}
		for i, v := range values {
			values[i] = fmt.Sprintf("%s (%s)", v, strings.Join(holders[v], ", "))
		}
		warnings = append(warnings, fmt.Sprintf("the runs differ in %s, not only in the questioner: %s", what, strings.Join(values, "; ")))
	}
	setting := func(key string) func(*Summary) string {
		return func(s *Summary) string { return s.Run.Manifest.Settings[key] }
	}
	where := func(keep func(*Summary) bool) []*Summary {
		return slices.DeleteFunc(slices.Clone(sides), func(s *Summary) bool { return !keep(s) })
	}

	check("the definitions", sides, func(s *Summary) string { return s.Options.Definitions.String() })
	sides = where(func(s *Summary) bool { return s.Run != nil })
	for _, key := range controlled {
		check(key, sides, setting(key))
	}
	for _, c := range controlledForModels {
		withModel := where(func(s *Summary) bool { return setting(c.role+"-model")(s) != "" })
		for _, name := range c.settings {
			check(c.role+"-"+name, withModel, setting(c.role+"-"+name))
		}
	}
	people := where(func(s *Summary) bool { return setting("questioner")(s) == "human" })
	for _, key := range controlledForPeople {
		check(key, people, setting(key))
	}
	// One file may go by several names, so the first stands for its checksum.
	nameOf := map[string]string{}
	check("the norms", sides, func(s *Summary) string { return describeNorms(s.Run.Manifest.Norms, nameOf) })
	if slices.ContainsFunc(chosen, func(k int) bool { return tested[k].measure == SymmetricDifference }) {
		check("the source of the lists", where(func(s *Summary) bool { return s.ListSource != "" }),
			func(s *Summary) string { return "the " + s.ListSource + "'s" })
		check("guesser-model", where(func(s *Summary) bool { return s.ListSource == "guesser" }), setting("guesser-model"))
	}
	return warnings
}

func describeNorms(source *norms.Source, nameOf map[string]string) string {
	if source == nil {
		return ""
	}
	description := source.Name
	if sum := source.SHA256; sum != "" {
		nameOf[sum] = cmp.Or(nameOf[sum], source.Name)
		description = fmt.Sprintf("%s, checksum %.8s", nameOf[sum], sum)
	}
	if source.Threshold != nil {
		description += fmt.Sprintf(", threshold %v", *source.Threshold)
	}
	if source.UnknownIsNo {
		description += ", unknown as no"
	}
	return description
}
