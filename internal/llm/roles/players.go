package roles

import (
	"context"
	"strings"
	"sync"

	"twentyq/agents"
	"twentyq/games"
	"twentyq/internal/journal"
	"twentyq/internal/llm"
	"twentyq/internal/llm/prompts"
	"twentyq/internal/menu"
	"twentyq/norms"
)

// The roles that a model can play.
const (
	Questioner = journal.Questioner
	Answerer   = journal.Answerer
	Oracle     = journal.Oracle
	Guesser    = journal.Guesser
	Labeller   = journal.Labeller
)

// The styles in which a model can be the questioner.
const (
	Implicit = "implicit"
	// Stepwise lists the remaining candidates in each message.
	Stepwise = "stepwise"
	// Guided proposes questions, and the program picks one.
	Guided = "guided"
)

// DefaultAttempts is how many replies are asked for before one counts as unusable.
const DefaultAttempts = 3

// WithDefaults gives a role's model the paper's sampling where the user chose
// none: the server's temperature for the questioner, and 0.1 for the others.
func WithDefaults(role string, m llm.Model) llm.Model {
	if role == Questioner {
		return m
	}
	return m.WithDefaults(new(0.1), nil)
}

// Players are the models and programs of a run, and how they are asked.
type Players struct {
	Client *llm.Client
	// Models are by role. A role without one is played by something else, or nobody.
	Models map[string]llm.Model
	// Programs are the client's, by role. No role has both a model and a program.
	Programs map[string]llm.Program
	// Norms may be nil. Menu is set if the questioner picks from their menu.
	Norms    *norms.Norms
	Menu     bool
	Prompts  *prompts.Set
	Attempts int
	// Style is the questioner's, and Proposals how many questions a guided one compares.
	Style     string
	Proposals int
	// Refereed is set if the program, and not the answerer, decides that a game is won.
	Refereed bool
	// AnswererPrompt names the answerer's system prompt. Empty is ConfirmingPrompt.
	AnswererPrompt string
	// PerCandidate asks the oracle about one candidate at a time.
	PerCandidate bool
	Labelling
	// Unusable may be nil.
	Unusable *Unusable

	// needsContext is set once PrepareFor has seen a game that opens with contextPrompt.
	needsContext bool
	// withList and noList are set once it has seen such a game.
	withList, noList bool
	normsRead        sync.Once
	menus            *menu.Source
	manyAnswers      bool
}

// Has reports whether a model plays the role.
func (c *Players) Has(role string) bool {
	_, ok := c.Models[role]
	return ok
}

func (c *Players) runs(role string) bool {
	_, ok := c.Programs[role]
	return ok
}

// Plays reports whether a model or a program plays the role.
func (c *Players) Plays(role string) bool { return c.Has(role) || c.runs(role) }

// Defaults returns what the public packages give to Fill: the game's own limit of
// 20 turns and, with a menu, the norms as the answerer and the oracle.
func (c *Players) Defaults() games.Players {
	p := games.Players{MaxTurns: 20}
	if lookup := (agents.Lookup{Norms: c.Norms}); c.Menu {
		p.Answerer, p.Oracle = lookup, lookup
	}
	return p
}

// Fill returns p with a model or a program in each role that has one, for the game that
// r records. In a game that PrepareFor refuses, the questioner returns that error.
func (c *Players) Fill(p games.Players, r *games.Record) games.Players {
	if err := c.checkPlayable(r); err != nil {
		p.Questioner = refused{err}
	} else if c.Plays(Questioner) {
		p.Questioner = c.questioner(r, p.MaxTurns)
	}
	if c.runs(Answerer) {
		p.Answerer = programAnswerer{c}
	} else if c.Has(Answerer) {
		p.Answerer = c.AnswererOf(r)
	}
	if c.Has(Oracle) {
		p.Oracle = c.oracleOf(r.NoList)
	}
	if c.Has(Guesser) && !r.NoList {
		p.Guesser = c.Guesser(r.Key())
	}
	return p
}

// Texts returns the prompts that the models are sent, for the run to record.
func (c *Players) Texts() map[string]string {
	var names, asking, answering []string
	if c.withList || !c.noList {
		asking, answering = c.questionerPrompts(false), c.answererPrompts()
	}
	if c.noList {
		asking = append(asking, c.questionerPrompts(true)...)
		answering = append(answering, noListAnswerer, noListAnswerer+"-reminder", judgePrompt, wasGuessPrompt, answererReminder)
	}
	for role, used := range map[string][]string{
		Questioner: asking,
		Labeller:   {"labeller", "labeller-reminder"},
		Answerer:   answering,
		Oracle:     {c.oraclePrompt(), c.oraclePrompt() + "-reminder"},
		Guesser:    {"guesser", "guesser-reminder"},
		Coder:      coderPrompts,
	} {
		if c.Has(role) {
			names = append(names, used...)
		}
	}
	if c.needsContext && c.Has(Questioner) && c.Style != Guided {
		names = append(names, contextPrompt)
	}
	if names == nil {
		return nil
	}
	return c.Prompts.Texts(names...)
}

// A call is a request with what to say after an unusable reply.
type call struct {
	key      llm.Key
	messages []llm.Message
	reminder string
}

func gameKey(role string, game games.Key, turn int) llm.Key {
	repeat := game.Repeat
	game.Repeat = 0
	return llm.Key{Role: role, Game: game.String(), Repeat: repeat, Turn: turn}
}

func ask[T any](ctx context.Context, c *Players, k call, parse func(llm.Reply) (T, bool)) (llm.Answer[T], error) {
	return askFor(ctx, c, c.request(k), k.reminder, parse)
}

func (c *Players) request(k call) llm.Request {
	return llm.Request{
		Key: k.key, Model: c.Models[k.key.Role], Messages: k.messages,
		Background: k.key.Role == Oracle || k.key.Role == Guesser,
	}
}

// askFor is ask for a request that has more than its call, such as a schema.
func askFor[T any](ctx context.Context, c *Players, r llm.Request, reminder string, parse func(llm.Reply) (T, bool)) (llm.Answer[T], error) {
	answer, err := llm.Ask(ctx, c.Client, r, llm.Retry{Attempts: c.Attempts, Reminder: reminder}, parse)
	if err == nil {
		c.Unusable.count(r.Key.Role, answer.OK, answer.Reply)
	}
	return answer, err
}

// render fills several prompts from the same fields.
func render[F any](c *Players, fields F, names ...string) ([]string, error) {
	texts := make([]string, len(names))
	for i, name := range names {
		var err error
		if texts[i], err = c.Prompts.Render(name, fields); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

// singleCall returns a call whose only message is this prompt. Its reminder is PROMPT-reminder.
func singleCall[F any](c *Players, key llm.Key, prompt string, fields F) (call, error) {
	texts, err := render(c, fields, prompt, prompt+"-reminder")
	if err != nil {
		return call{}, err
	}
	return call{key, []llm.Message{llm.User(texts[0])}, texts[1]}, nil
}

// rawText is all that the model wrote, or "" if that is the same as kept.
func rawText(r llm.Reply, kept string) string {
	raw := r.Text + r.Refusal
	if r.Reasoning != "" {
		raw = "<think>" + r.Reasoning + "</think>\n" + raw
	}
	if strings.TrimSpace(raw) == kept {
		return ""
	}
	return raw
}

// silence stands for a reply of which nothing could be kept, since servers
// refuse an empty message. An answerer may copy it, so it contains no yes or no.
const silence = "(silence)"

func heard(r games.Reply) string {
	if strings.TrimSpace(r.Text) == "" {
		return silence
	}
	return r.Text
}
