package metrics

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
	"twentyq/internal/text"
	"twentyq/norms"
)

// A Confound is a way in which summaries differ besides the questioner.
type Confound struct {
	// Name is for readers, such as "the norms" or "max-turns".
	Name string
	// Values has the value of each summary to which it applies.
	Values map[*Summary]string
	// ofLabels is set if it only changes the oracle's labels.
	ofLabels bool
}

// Confounds lists the differences between summaries that bear on a measure. Give it the
// Parts of a pooled summary.
func Confounds(m Measure, summaries ...*Summary) []Confound {
	i := m.index()
	if i < 0 {
		return nil
	}
	all := findConfounds(summaries, measures[i:i+1])
	if !measures[i].needsNoLabels || slices.ContainsFunc(summaries, func(s *Summary) bool { return s.Options.Only == Consistent }) {
		return all
	}
	return slices.DeleteFunc(all, func(c Confound) bool { return c.ofLabels })
}

// confounds returns a warning for each confound. chosen are the measures that are tested.
func confounds(sides []*Summary, chosen []*measure) []string {
	var runs []*Summary
	for _, s := range sides {
		for _, part := range s.Parts() {
			runs = append(runs, &part)
		}
	}
	var warnings []string
	for _, c := range findConfounds(runs, chosen) {
		var values []string
		names := map[string][]string{}
		for _, s := range runs {
			if v, applies := c.Values[s]; applies {
				values, names[v] = text.AppendNew(values, v), append(names[v], s.Name)
			}
		}
		for i, v := range values {
			values[i] = fmt.Sprintf("%s (%s)", v, strings.Join(names[v], ", "))
		}
		warnings = append(warnings, fmt.Sprintf("the runs differ in %s, not only in the questioner: %s", c.Name, strings.Join(values, "; ")))
	}
	if unpaired := unpairedPositions(sides...); unpaired != "" {
		warnings = append(warnings, unpaired)
	}
	return warnings
}

func findConfounds(sides []*Summary, chosen []*measure) []Confound {
	var d differences
	d.check("the definitions", sides, func(s *Summary) string { return s.Options.Definitions.String() })
	played := where(sides, func(s *Summary) bool { return len(s.kinds) > 0 })
	d.check("the kind of game", played, func(s *Summary) string { return strings.Join(s.tasks(), " and ") })
	d.check("where the games start", played, (*Summary).start)
	for _, m := range chosen {
		if m.meaningWithoutList != "" {
			d.check("the meaning of "+m.info().Phrase, where(played, func(s *Summary) bool { return s.Has(m.Key) }), func(s *Summary) string {
				if s.Kind.NoList {
					return m.meaningWithoutList
				}
				return "the usual one"
			})
		}
	}

	sides = where(sides, func(s *Summary) bool { return s.Run != nil })
	d.checkSettings(sides, func(s runfile.Settings) map[string]string {
		return runfile.Settings{
			Answerer: s.Answerer, AnswererModel: runfile.Model{Name: s.AnswererModel.Name}, AnswerNoise: s.AnswerNoise,
			Oracle: s.Oracle, OracleModel: runfile.Model{Name: s.OracleModel.Name}, MaxTurns: s.MaxTurns,
		}.Map()
	})
	d.checkPseudonyms(sides)
	// Only a run in which a model answers has a referee.
	referee := func(s *Summary) string { return s.settings().RefereeInUse() }
	d.check("the referee", where(sides, func(s *Summary) bool { return referee(s) != "" }), referee)
	d.checkModel("answerer", sides)
	d.checkModel("oracle", sides)
	people := where(sides, func(s *Summary) bool { return s.settings().Questioner == runfile.ByHuman })
	d.checkSettings(people, func(s runfile.Settings) map[string]string {
		return runfile.Settings{CrossOut: s.CrossOut, QuestionMode: s.QuestionMode}.Map()
	})
	// One file may have several names, so each checksum is shown with the first name seen.
	nameOf := map[string]string{}
	d.check("the norms", sides, func(s *Summary) string { return describeNorms(s.Run.Manifest.Norms, nameOf) })

	if slices.Contains(chosen, &symmetricDifference) {
		d.check("the source of the lists", where(sides, func(s *Summary) bool { return s.ListSource != "" }),
			func(s *Summary) string { return "the " + s.ListSource + "'s" })
		guessed := where(sides, func(s *Summary) bool { return s.ListSource == "guesser" })
		d.check("guesser-model", guessed, func(s *Summary) string { return s.settings().GuesserModel.Name })
		d.checkModel("guesser", guessed)
	}
	return d
}

// withRecordedOracle names the oracle behind labels that were copied from another run, where it
// is known: that run's model or else the norms.
func withRecordedOracle(s runfile.Settings, run *games.Run) runfile.Settings {
	switch {
	case s.Oracle != runfile.ByRecord:
	case s.FromOracle != "":
		s.Oracle, s.OracleModel.Name = runfile.ByModel, s.FromOracle
	case run.Manifest.Norms != nil:
		s.Oracle = runfile.ByNorms
	}
	return s
}

func where(sides []*Summary, keep func(*Summary) bool) []*Summary {
	return slices.DeleteFunc(slices.Clone(sides), func(s *Summary) bool { return !keep(s) })
}

// differences collects confounds.
type differences []Confound

// check adds one if value is not the same for all sides.
func (d *differences) check(what string, sides []*Summary, value func(*Summary) string) {
	c := Confound{Name: what, Values: map[*Summary]string{}, ofLabels: strings.HasPrefix(strings.TrimPrefix(what, "the "), "oracle")}
	for _, s := range sides {
		c.Values[s] = cmp.Or(value(s), "none recorded")
	}
	if slices.ContainsFunc(sides, func(s *Summary) bool { return c.Values[s] != c.Values[sides[0]] }) {
		*d = append(*d, c)
	}
}

// checkSettings checks each of the settings that pick returns, by its recorded name.
func (d *differences) checkSettings(sides []*Summary, pick func(runfile.Settings) map[string]string) {
	picked, all := map[*Summary]map[string]string{}, map[string]string{}
	for _, s := range sides {
		picked[s] = pick(withRecordedOracle(s.settings(), s.Run))
		maps.Copy(all, picked[s])
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		d.check(name, sides, func(s *Summary) string { return picked[s][name] })
	}
}

// checkModel checks a role's sampling settings and prompts, among the sides where a model has that role.
func (d *differences) checkModel(role string, sides []*Summary) {
	sides = where(sides, func(s *Summary) bool { return s.settings().Model(role).Name != "" })
	d.checkSettings(sides, func(s runfile.Settings) map[string]string {
		picked, model := map[string]string{}, s.Model(role)
		if role == "oracle" {
			labelling := runfile.Labelling{Votes: s.Votes, Voters: s.Voters, OracleStructured: store.Some(s.OracleStructured.Value)}
			picked = runfile.Settings{OraclePerCandidate: s.OraclePerCandidate, Labelling: labelling}.Map()
		}
		model.Name = "" // it is also checked against runs without a model, so not here
		runfile.SetRole(picked, role, model)
		return picked
	})
	prompts := func(s *Summary) string { return describePrompts(s.Run.Manifest.Prompts, role) }
	d.check("the "+role+"'s prompts", where(sides, func(s *Summary) bool { return prompts(s) != "" }), prompts)
}

// describePrompts returns a checksum of a role's prompts, or "" if none is recorded.
func describePrompts(prompts map[string]string, role string) string {
	var texts string
	for _, name := range slices.Sorted(maps.Keys(prompts)) {
		if strings.HasPrefix(name, role) {
			texts += prompts[name] + "\x00"
		}
	}
	if texts == "" {
		return ""
	}
	checksum := fmt.Sprintf("checksum %.4x", sha256.Sum256([]byte(texts)))
	if prompts[role+"-no-list"] != "" {
		return "those for games without a list, " + checksum
	}
	return checksum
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

// start says from where the summary's players began, for a comparison with another.
func (s *Summary) start() string {
	var parts []string
	if s.Kind.Given {
		parts = append(parts, "something given")
	}
	if s.Kind.Inherited && !s.Kind.Position {
		parts = append(parts, "up to "+text.Count(s.mostInherited, "inherited turn"))
	}
	return cmp.Or(strings.Join(parts, " and "), "nothing given or inherited")
}
