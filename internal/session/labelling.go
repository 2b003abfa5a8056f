package session

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/runfile"
	"twentyq/internal/setting"
	"twentyq/internal/store"
)

// maxVotes is far above any real use.
const maxVotes = 100

// voteTemperature is the default of a model that votes more than once. At 1 the share of
// yeses estimates the model's own probability of a yes.
const voteTemperature = 1.0

// Labelling says how models are asked for labels, lists and codes.
type Labelling struct {
	// Structured asks for structured output. Nil means yes, unless the first release began the work.
	Structured *bool `yaml:"structured-output"`
	// Votes is how many times the oracle labels each question.
	Votes *int `yaml:"votes"`
}

func (l Labelling) votes() int { return setting.Or(l.Votes, 1) }

func (l Labelling) validate() error {
	if l.votes() < 1 || l.votes() > maxVotes {
		return setting.Bad("votes", "is %d; give a number from 1 to %d", l.votes(), maxVotes)
	}
	return nil
}

// voterNames splits the name of the oracle's model at commas. Without votes, a comma is part of the name.
func (l Labelling) voterNames(name string) []string {
	names := strings.FieldsFunc(name, func(r rune) bool { return r == ',' })
	if l.votes() < 2 || len(names) == 0 {
		return []string{name}
	}
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names
}

// ModelsByRole is [ModelNames.ByRole] with an entry for each of the oracle's models.
func (c Condition) ModelsByRole() map[string]string {
	names := c.ByRole()
	for i, name := range c.voterNames(names[roles.Oracle]) {
		names[roles.VoterRole(i)] = name
	}
	return names
}

// withVoters returns the models with an entry for each of the oracle's, at a temperature
// at which votes can differ. Another role that got the same list of names takes the first.
func (l Labelling) withVoters(given map[string]llm.Model) (map[string]llm.Model, error) {
	models, oracle := maps.Clone(given), given[roles.Oracle]
	if l.votes() < 2 || oracle.Name == "" || oracle.Name == NoModel {
		return models, nil
	}
	names := l.voterNames(oracle.Name)
	for role, m := range given {
		if m.Name == oracle.Name {
			m.Name = names[0]
			models[role] = m
		}
	}
	for i, name := range names {
		oracle.Name = name
		models[roles.VoterRole(i)] = oracle
	}
	voters := slices.DeleteFunc(slices.Collect(maps.Keys(models)), func(role string) bool { return roles.Of(role) != roles.Oracle })
	if len(voters) > l.votes() {
		return nil, setting.Bad("votes", "is %d, and the oracle has %d models; give at least one vote for each", l.votes(), len(voters))
	}
	for _, role := range voters {
		if len(voters) < l.votes() {
			models[role] = models[role].WithDefaults(new(voteTemperature), nil)
		}
	}
	return models, nil
}

func (p *modelPlayers) setLabelling(l Labelling) {
	p.Votes, p.Structured = l.votes(), setting.Or(l.Structured, true)
	p.structured = store.Some(p.Structured)
}

// voteWarnings says why the votes may not be what the user expects.
func (p *modelPlayers) voteWarnings() (warnings []string) {
	// Below this, a model repeats its likeliest word almost every time.
	const lowTemperature = 0.3
	voters := p.Voters()
	switch {
	case p.Votes < 2:
		return nil
	case voters == 0:
		return []string{fault.Setting("votes") + " has no effect: it is for a model as the oracle, and here no model has that role"}
	case p.Votes%voters != 0:
		warnings = append(warnings, fmt.Sprintf("%d votes don't divide evenly among %d models, so the first get one more", p.Votes, voters))
	}
	for i := range min(voters, p.Votes-voters) {
		if m := p.Models[roles.VoterRole(i)]; m.Temperature != nil && *m.Temperature < lowTemperature {
			warnings = append(warnings, fmt.Sprintf("at temperature %v the votes of %s can hardly differ, so its labels will look surer than they are; leave the temperature out to get %v",
				*m.Temperature, m.Name, voteTemperature))
		}
	}
	return warnings
}

// labellingSettings returns what a manifest records of the roles that have a model.
func (p *modelPlayers) labellingSettings() (s runfile.Labelling) {
	for role, recorded := range map[string]*store.Opt[bool]{
		roles.Labeller: &s.LabellerStructured, roles.Oracle: &s.OracleStructured, roles.Guesser: &s.GuesserStructured, roles.Coder: &s.CoderStructured,
	} {
		if p.Has(role) {
			*recorded = p.structured
		}
	}
	if p.Has(roles.Oracle) && p.Votes > 1 {
		s.Votes = p.Votes
	}
	for i := 0; p.Voters() > 1 && i < p.Voters(); i++ {
		s.Voters = append(s.Voters, p.Models[roles.VoterRole(i)].Name)
	}
	if p.Has(roles.Coder) {
		fixed, _ := p.options.Settings()
		s.CodedBy, s.CoderModel = runfile.ByModel, runfile.ReadSettings(fixed).CoderModel
	}
	return s
}
