package session

import (
	"cmp"
	"maps"
	"slices"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/llm"
	"twentyq/internal/llm/prompts"
	"twentyq/internal/llm/roles"
	"twentyq/internal/runfile"
	"twentyq/internal/setting"
	"twentyq/internal/store"
	"twentyq/internal/words"
)

// NoModel as the name of a role's model leaves the role without one.
const NoModel = "none"

// maxAttempts is far above any real use. Each attempt can be one more call for every reply.
const maxAttempts = 20

// Asking says how models are asked.
type Asking struct {
	// Prompts is a folder of prompts that replace the built-in ones.
	Prompts      string `yaml:"prompts"`
	Attempts     *int   `yaml:"attempts"`
	PerCandidate bool   `yaml:"oracle-per-candidate"`
	// Referee is who decides that a game is won, where a model answers. Empty means
	// the program, unless the run was started before this setting existed.
	Referee string `yaml:"referee"`
	// Choice gives the words that count as the answerer's yes and no.
	words.Choice `yaml:",inline"`
	Labelling    `yaml:",inline"`
}

func (a Asking) attempts() int { return setting.Or(a.Attempts, roles.DefaultAttempts) }

// Validate checks the values, but not the folder of prompts.
func (a Asking) Validate() error {
	if a.attempts() < 1 || a.attempts() > maxAttempts {
		return setting.Bad("attempts", "is %d; give a number from 1 to %d", a.attempts(), maxAttempts)
	}
	return cmp.Or(setting.CheckChoice("referee", a.Referee, runfile.ByProgram, runfile.ByAnswerer), a.validate())
}

// modelPlayers are the models and programs of one command, with their prompts. There may be none.
type modelPlayers struct {
	roles.Players
	options llm.Options
	builtin *prompts.Set
	// referee is the setting that the run records, if any.
	referee string
	// rules say how the run reads messages.
	rules gametext.Rules
	// structured is the setting that the run records. Work that the first release began has none.
	structured store.Opt[bool]
	// sharing is nil unless the oracle's replies are shared with other runs.
	sharing *sharing
}

// newModelPlayers takes the models from options, by role.
func newModelPlayers(a Asking, options llm.Options, seed uint64) (*modelPlayers, error) {
	if err := a.Validate(); err != nil {
		return nil, err
	}
	p := &modelPlayers{options: options}
	p.Models, p.Attempts, p.PerCandidate = map[string]llm.Model{}, a.attempts(), a.PerCandidate
	models, err := a.withVoters(options.Models)
	if err != nil {
		return nil, err
	}
	for role, m := range models {
		if m.Name != "" && m.Name != NoModel {
			p.Models[role] = roles.WithDefaults(role, m)
		}
	}
	p.setLabelling(a.Labelling)
	p.options.Models, p.options.Seed, p.Programs = p.Models, seed, options.Programs
	if p.rules.Yes, p.rules.No, err = a.YesNo(store.Decoder{}); err != nil {
		return nil, err
	}
	return p, p.loadPrompts(roles.LoadPrompts, a.Prompts)
}

// loadPrompts loads the built-in prompts, and also the set in which those of dir replace them.
func (p *modelPlayers) loadPrompts(load func(dir string) (*prompts.Set, error), dir string) (err error) {
	if p.builtin, err = load(""); err == nil {
		p.Prompts, err = load(dir)
	}
	return err
}

// showWarnings shows the warnings about the user's prompt files, and about votes.
func (p *modelPlayers) showWarnings(env Env) {
	env.WarnEach(slices.Concat(p.Prompts.Warnings, p.voteWarnings()))
}

// used reports whether any role has a model or a program.
func (p *modelPlayers) used() bool { return len(p.Models)+len(p.Programs) > 0 }

// check finds a missing key or a bad address before anything is written.
func (p *modelPlayers) check() error {
	if !p.used() {
		return nil
	}
	return p.options.Check()
}

// record adds the models' settings and prompts to a manifest.
func (p *modelPlayers) record(m *games.Manifest) {
	if !p.used() {
		return
	}
	fixed, limits := p.options.Settings()
	maps.Copy(fixed, m.Settings)
	s, texts := runfile.ReadSettings(fixed), p.Texts()
	if len(p.Models) > 0 {
		s.Attempts = p.Attempts
	}
	if p.Has(roles.Answerer) {
		s.Answerer, s.Referee, s.Yes, s.No = runfile.ByModel, p.referee, p.rules.Yes, p.rules.No
	} else if p.Plays(roles.Answerer) {
		s.Answerer, s.Referee = runfile.ByCommand, runfile.ByProgram
	}
	if p.Has(roles.Oracle) {
		s.Oracle, s.OraclePerCandidate = runfile.ByModel, store.Some(p.PerCandidate)
	}
	if p.Has(roles.Guesser) {
		s.Guesser = runfile.ByModel
	}
	s.Labelling = p.labellingSettings()
	if texts != nil && !maps.Equal(texts, p.builtin.Texts(slices.Collect(maps.Keys(texts))...)) {
		s.Prompts = runfile.CustomPrompts
	}
	// Scripts expect the answerer's prompt under one name, whoever the referee is.
	if prompt, ok := texts[roles.YesNoPrompt]; ok {
		texts[roles.ConfirmingPrompt] = prompt
		delete(texts, roles.YesNoPrompt)
	}
	m.Settings, m.Limits, m.Prompts = s.Map(), limits, texts
}
