package session

import (
	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
)

// An Answerer is a model that answers people's typed questions. It is set up
// and recorded as in a condition, so that the two can be compared.
type Answerer struct{ models *modelPlayers }

// NewAnswerer takes the answerer's model from options, and checks it.
func NewAnswerer(a Asking, options llm.Options, seed uint64) (*Answerer, error) {
	options.Models = map[string]llm.Model{roles.Answerer: options.Models[roles.Answerer]}
	p, err := newModelPlayers(a, options, seed)
	if err != nil {
		return nil, err
	}
	if !p.used() {
		return nil, fault.Input("typed questions need a model to answer them; name one with %s", fault.Setting("model"))
	}
	return &Answerer{p}, p.check()
}

// ChooseReferee sets who decides that a game is won, for the run in dir. An empty
// choice means the default. Without this call the answerer decides.
func (a *Answerer) ChooseReferee(env Env, choice, dir string) {
	a.models.showWarnings(env)
	a.models.chooseReferee(env, choice, dir)
}

// Rules say how the run reads messages.
func (a *Answerer) Rules() gametext.Rules { return a.models.rules }

// PrepareFor notes the prompts that a game needs when it is played by these rules, for Record.
func (a *Answerer) PrepareFor(rules *games.Rules, g games.Game) error {
	r, err := rules.Start(g, 1)
	if err != nil {
		return err
	}
	return a.models.PrepareFor(r)
}

// Record adds the model's settings and prompts to a manifest.
func (a *Answerer) Record(m *games.Manifest) { a.models.record(m) }

// Amend lets the run in dir change to the answerer of m, if the old one has not been used.
func (*Answerer) Amend(dir string, m games.Manifest) error { return amendUnused(dir, m) }

// Open returns the model as a player, with a client that the caller must close.
func (a *Answerer) Open(journal string) (_ *roles.Players, err error) {
	players, options := &a.models.Players, a.models.options
	options.Journal = journal
	if players.Client, err = llm.Open(options); err != nil {
		return nil, err
	}
	return players, nil
}
