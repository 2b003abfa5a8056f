// Package model lets language models play the game.
//
// A [Server] and a [Model] say where requests go and with which settings. The
// packages study and clarify/code take the same two types. [Open] returns a
// [Client], whose Players method gives the players for [games.Play]. They get the
// same prompts, defaults and seeds as those of the twentyq command, and the
// program, not the answerer, decides when a game is won.
//
// An error about a setting matches [games.ErrInput]. After any other error the
// game is unfinished, and calling games.Play again continues it.
package model

import (
	"cmp"
	"sync"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/norms"
)

// A Style is the way in which a model asks its questions.
type Style string

// The styles of a questioner.
const (
	// Implicit only asks questions.
	Implicit Style = "implicit"
	// Stepwise also lists the remaining candidates in each message.
	Stepwise Style = "stepwise"
	// Guided proposes several questions, and the program asks the most informative one.
	Guided Style = "guided"
)

// A Config says which models play. A role whose Model is the zero value has no player.
type Config struct {
	Server                                Server
	Questioner, Answerer, Oracle, Guesser Model
	// Style is the questioner's. The default is Implicit.
	Style Style
	// Seed decides the seed that is sent with each request. The default is 1.
	Seed uint64
	// Dir is a folder for the journal, calls.jsonl, which records every reply. A
	// request that is already there is not sent again. If Dir is empty, replies
	// are kept in memory only.
	Dir string
	// Norms may be nil. If Menu is set, the questioner picks from their menu, and they
	// answer and label, so there is no Answerer or Oracle.
	Norms *norms.Norms
	Menu  bool
}

// A Client provides the players of any number of games. It is safe for concurrent use.
type Client struct {
	players roles.Players
	close   func() error
}

// Open checks the settings and opens the journal. It sends no request.
func Open(config Config) (*Client, error) {
	style := cmp.Or(config.Style, Implicit)
	if style != Implicit && style != Stepwise && style != Guided {
		return nil, fault.Input("unknown style %q; use %s, %s or %s", style, Implicit, Stepwise, Guided)
	}
	options := llm.PublicServer(config.Server).Options()
	options.Models, options.Seed = config.models(), cmp.Or(config.Seed, 1)
	if len(options.Models) == 0 {
		return nil, fault.Input("no role has a model; give the name of the questioner's, answerer's, oracle's or guesser's model")
	}
	if config.Menu && (style == Guided || config.Answerer != Model{} || config.Oracle != Model{}) {
		return nil, fault.Input("with a menu the norms answer and label, and the style is implicit or stepwise; leave out the rest, or the menu")
	}
	prompts, err := roles.LoadPrompts("")
	if err != nil {
		return nil, err
	}
	client, closeAll, err := llm.OpenIn(config.Dir, options)
	if err != nil {
		return nil, err
	}
	c := &Client{players: roles.Players{
		Client: client, Models: options.Models, Prompts: prompts, Attempts: roles.DefaultAttempts,
		Style: string(style), Proposals: roles.DefaultProposals, Refereed: true, AnswererPrompt: roles.YesNoPrompt,
		Norms: config.Norms, Menu: config.Menu, Unusable: new(roles.Unusable),
	}}
	c.close = sync.OnceValue(func() error {
		err := closeAll()
		client.WarnOfSameModels()
		if options.Warn != nil {
			for _, warning := range c.players.Unusable.Warnings() {
				options.Warn(warning)
			}
		}
		return err
	})
	return c, nil
}

// models returns the settings of each role that has a model, with the role's defaults.
func (c Config) models() map[string]llm.Model {
	given := map[string]Model{roles.Questioner: c.Questioner, roles.Answerer: c.Answerer, roles.Oracle: c.Oracle, roles.Guesser: c.Guesser}
	if c.Style == Guided {
		// The labeller is part of the questioner, so it has that model, but its own sampling.
		labeller := c.Questioner
		labeller.Temperature, labeller.TopP = nil, nil
		given[roles.Labeller] = labeller
	}
	models := map[string]llm.Model{}
	for role, m := range given {
		if m != (Model{}) {
			models[role] = roles.WithDefaults(role, llm.PublicModel(m).Model())
		}
	}
	return models
}

// Players returns the players of the game that r records, with a limit of 20 turns.
// It sets r.Stepwise for a stepwise questioner.
//
// Roles that neither a model nor the norms have are nil, so fill in a missing questioner or answerer before
// you call games.Play. agents.Lookup can't answer a model's free questions.
func (c *Client) Players(r *games.Record) games.Players {
	// Without this mark, the measures would not read the questioner's lists.
	r.Stepwise = r.Stepwise || c.players.Style == roles.Stepwise && c.players.Has(roles.Questioner)
	return c.players.Fill(c.players.Defaults(), r)
}

// Close records the replies that are still on their way, warns of roles that gave
// unusable replies, and closes the journal. Closing again does nothing.
func (c *Client) Close() error { return c.close() }
