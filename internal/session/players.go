package session

import (
	"maps"

	"twentyq/agents"
	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/questioner"
	"twentyq/internal/runfile"
	"twentyq/internal/setting"
)

// modelPlayers gives each role of the job its model, and refuses a job that lacks one.
func (j Job) modelPlayers() (*modelPlayers, error) {
	options := j.Client
	options.Models = maps.Clone(options.Models)
	maps.DeleteFunc(options.Models, func(role string, _ llm.Model) bool { return !j.Allows(roles.Of(role)) })
	if own := options.Models[roles.Labeller]; j.Allows(roles.Labeller) && own.Name == "" && options.Models != nil {
		// The labeller is part of the questioner.
		options.Models[roles.Labeller] = own.OrModelOf(options.Models[roles.Questioner])
	}
	options.Programs = j.programs()
	p, err := newModelPlayers(j.Asking, options.AsBegunIn(j.Dir), j.Seed)
	if err == nil && j.begunByFirstRelease() {
		err = p.askAsFirstRelease(j.Asking)
	}
	if err != nil {
		return nil, err
	}
	p.Norms, p.Menu = j.Norms, j.usesMenu(p)
	if j.kind().ModelAsks() {
		for _, role := range []string{roles.Questioner, roles.Answerer, roles.Labeller} {
			if j.Allows(role) && !p.Has(role) {
				return nil, setting.Bad(role+"-model", "is missing: the %s questioner needs it; name a model for that role, or one for all roles", j.Questioner)
			}
		}
		p.Style, p.Proposals = j.Questioner, int(j.Options.Number(questioner.Proposals))
	}
	switch answered := p.Plays(roles.Answerer); {
	case j.kind().ProgramAsks && j.lacksList() && !answered && !j.single():
		return nil, setting.Bad("answerer-model", "is missing: without a list there is no menu, so the norms can't answer; give it, or %s", fault.Setting("answerer-command"))
	case j.kind().ProgramAsks && !p.Menu && !answered && !j.single():
		return nil, setting.Bad("question-mode", "is free, so the questions need an answerer; give %s or %s",
			fault.Setting("answerer-model"), fault.Setting("answerer-command"))
	case j.AnswerNoise > 0 && p.Has(roles.Answerer):
		return nil, setting.Bad("answer-noise", "is for answers from the norms, and here a model answers; leave it out")
	case j.AnswerNoise > 0 && answered:
		return nil, setting.Bad("answer-noise", "is for answers from the norms, and here a program answers; leave it out")
	}
	return p, nil
}

// programs returns the user's programs by role.
func (j Job) programs() map[string]llm.Program {
	programs := map[string]llm.Program{}
	for role, command := range map[string]string{roles.Questioner: j.QuestionerCommand, roles.Answerer: j.AnswererCommand} {
		if command != "" {
			programs[role] = llm.Program{Command: command, Dir: j.CommandDir}
		}
	}
	return programs
}

// usesMenu reports whether the questioner picks from a menu. Unless the mode is given, a
// model doesn't, and a program does if nobody but the norms would read its questions.
func (j Job) usesMenu(p *modelPlayers) bool {
	switch {
	case j.QuestionMode != "" || !j.kind().ProgramAsks:
		return j.QuestionMode == runfile.ModeMenu
	case j.lacksList():
		return false
	case j.single():
		return !p.Has(roles.Oracle) && (j.Norms != nil || j.onlyCategories())
	}
	return !p.Plays(roles.Answerer)
}

// players returns the function that gives a game its players. All games share one bot
// and one lookup in the norms. A role that has a model or a program is played by it.
func (s *Session) players() func(*games.Record) games.Players {
	j := s.job
	lookup := agents.Lookup{Norms: j.Norms, Noise: j.AnswerNoise, Seed: j.Seed}
	shared := games.Players{Answerer: lookup, MaxTurns: s.maxTurns()}
	if s.kind.Bot != nil {
		warn := func(message string) { s.env.Warnf("%s", message) }
		shared.Questioner = s.kind.Bot(questioner.Setup{Norms: j.Norms, Seed: j.Seed, Options: j.Options, Warn: warn})
	}
	if s.labelledByNorms() {
		shared.Oracle = lookup.Remembering()
	}
	return func(r *games.Record) games.Players { return s.models.Fill(shared, r) }
}
