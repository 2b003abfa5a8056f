package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"twentyq/internal/modeltext"
)

// A Message is one turn of a chat.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// System returns a message with instructions.
func System(content string) Message { return Message{openai.ChatMessageRoleSystem, content} }

// User returns a message to the model.
func User(content string) Message { return Message{openai.ChatMessageRoleUser, content} }

// Assistant returns a message from the model.
func Assistant(content string) Message { return Message{openai.ChatMessageRoleAssistant, content} }

func (m Message) isSystem() bool { return m.Role == openai.ChatMessageRoleSystem }

// A Request asks for one reply.
type Request struct {
	Key      Key
	Model    Model
	Messages []Message
	// Background calls, such as labelling, wait while any other call does.
	Background bool
	// LogProbs asks for the log-probabilities of the reply's tokens. If the server
	// gives none, the run stops.
	LogProbs bool
	// Schema asks for structured output. If the server refuses it, the call goes on without it.
	Schema Schema
}

// A Reply is what a model wrote.
type Reply struct {
	// Text is as written, so it may contain a <think> block; see modeltext.DropReasoning.
	Text string `json:"text,omitempty"`
	// Reasoning is what the server sent separately from the text.
	Reasoning string `json:"reasoning,omitempty"`
	// Refusal is set if the model or the server's filter declined.
	Refusal string `json:"refusal,omitempty"`
	// Finish is one of the Finish constants. ServerFinish is the server's own word, if that differs.
	Finish       string `json:"finish,omitempty"`
	ServerFinish string `json:"server_finish,omitempty"`
	// LogProbs may cover the reasoning too; see AnswerLogProbs.
	LogProbs []Token `json:"logprobs,omitempty"`
	// Usage is nil if the server didn't report it.
	Usage *Usage `json:"-"`
	// Version is the model's name as the server gave it.
	Version string `json:"-"`
}

// maxReplyText is far more than any model writes, and keeps a runaway reply
// out of later prompts and of the record.
const maxReplyText = 1 << 20

// Chat returns the model's next message. When ctx ends it returns at once; a
// request that was already sent is still recorded.
func (c *Client) Chat(ctx context.Context, r Request) (Reply, error) {
	call := &call{kind: kindChat, key: r.Key, model: r.Model, background: r.Background, settings: body{}}
	for _, m := range r.Messages {
		m.Content = neverEmpty(m.Content)
		call.input = append(call.input, m)
	}
	set(call.settings, "seed", seedOf(r.Key, c.options.Seed))
	if r.Model.Temperature != nil {
		set(call.settings, "temperature", r.Model.Temperature)
	}
	if r.Model.TopP != nil {
		set(call.settings, "top_p", r.Model.TopP)
	}
	if r.Model.ReasoningEffort != "" {
		set(call.settings, "reasoning_effort", r.Model.ReasoningEffort)
	}
	if r.LogProbs {
		set(call.settings, "logprobs", true)
	}
	if r.Schema != (Schema{}) {
		set(call.settings, string(noSchema), r.Schema.responseFormat())
	}
	call.send = func(ctx context.Context, api *openai.Client, x *exchange, e *entry) error {
		input := call.input
		if e.Folded {
			input = foldSystem(input)
		}
		var messages []openai.ChatCompletionMessage
		for _, m := range input {
			messages = append(messages, openai.ChatCompletionMessage{Role: m.Role, Content: m.Content})
		}
		// The settings are patched in, since the library drops or refuses some.
		response, err := api.CreateChatCompletion(ctx, openai.ChatCompletionRequest{Model: r.Model.Name, Messages: messages})
		if err = x.check(err, e); err != nil {
			return err
		}
		if e.Reply, err = readChoice(response, x, c.options.FinishReasons); err != nil {
			return err
		}
		if r.LogProbs && e.Reply.Text != "" && len(e.Reply.LogProbs) == 0 {
			return fmt.Errorf("%w of a reply; choose a method that needs none, or a server that has them", errNoLogProbs)
		}
		return nil
	}
	e, err := c.obtain(ctx, call)
	if err != nil {
		return Reply{}, err
	}
	if e.cutOffBeforeAnswer() {
		return Reply{}, noContent(call, e)
	}
	reply := e.Reply
	reply.Usage, reply.Version, reply.LogProbs = e.Usage, e.Version, slices.Clone(reply.LogProbs)
	return reply, nil
}

// neverEmpty replaces an empty text, which servers refuse.
func neverEmpty(s string) string {
	if strings.TrimSpace(s) == "" {
		return "(empty)"
	}
	return s
}

// readChoice turns the different forms in which servers send a message into a Reply.
func readChoice(response openai.ChatCompletionResponse, x *exchange, accepted []string) (Reply, error) {
	if len(response.Choices) == 0 || len(x.envelope.Choices) == 0 {
		return Reply{}, brokenError("it has no choices")
	}
	choice, rest := response.Choices[0], x.envelope.Choices[0]
	reason := string(choice.FinishReason)
	finish, ok := finishOf(reason, accepted)
	// OpenRouter may say "stop" for a provider's reason that it doesn't know.
	if native := stringIn(rest.NativeFinish); finish == FinishStop && saysUnfinished(native) {
		reason = native
		finish, ok = finishOf(reason, accepted)
	}
	if !ok {
		return Reply{}, finishError(reason)
	}
	r := Reply{Text: choice.Message.Content, Refusal: choice.Message.Refusal, Finish: finish}
	if reason != finish {
		r.ServerFinish = reason
	}
	if rest.Message == nil && finish != FinishFiltered && finish != FinishLength {
		return Reply{}, brokenError("it has no message")
	}
	for _, part := range choice.Message.MultiContent {
		if part.Type == openai.ChatMessagePartTypeText {
			r.Text += part.Text
		}
	}
	if rest.Message != nil {
		r.Reasoning = cmp.Or(choice.Message.ReasoningContent, stringIn(rest.Message.Reasoning), thinkingIn(rest.Message.Content))
	}
	if len(r.Text)+len(r.Reasoning)+len(r.Refusal) > maxReplyText {
		return Reply{}, errTooLarge
	}
	if finish == "" && r.Text+r.Reasoning+r.Refusal == "" {
		return Reply{}, brokenError("it has neither text nor a finish_reason")
	}
	if r.Finish == FinishFiltered {
		r.Refusal = cmp.Or(r.Refusal, "the server's content filter stopped the reply")
	}
	if choice.LogProbs != nil {
		for _, token := range choice.LogProbs.Content {
			r.LogProbs = append(r.LogProbs, Token{token.Token, token.LogProb})
		}
	}
	return r, nil
}

// thinkingIn returns the reasoning among the parts of a content, where it is a
// text or, from Mistral, a list of texts.
func thinkingIn(content json.RawMessage) string {
	var parts []struct{ Thinking json.RawMessage }
	_ = json.Unmarshal(content, &parts) // most content is a string
	var b strings.Builder
	for _, part := range parts {
		var texts []struct{ Text string }
		_ = json.Unmarshal(part.Thinking, &texts)
		b.WriteString(stringIn(part.Thinking))
		for _, t := range texts {
			b.WriteString(t.Text)
		}
	}
	return b.String()
}

// cutOffBeforeAnswer reports whether the token limit was reached before the answer began.
func (e *entry) cutOffBeforeAnswer() bool {
	return e.Kind == kindChat && e.Reply.Finish == FinishLength && strings.TrimSpace(modeltext.DropReasoning(e.Reply.Text)) == ""
}

func noContent(call *call, e *entry) error {
	limit := "the server's limit"
	if n := e.limit(); n > 0 {
		limit = fmt.Sprintf("a limit of %d", n)
	}
	role := call.key.Role
	if e.Reply.outOfContext() {
		return fmt.Errorf("the %s's model %s %w (its context is full); give it a larger context and run again", role, call.model.Name, errNoContent)
	}
	return fmt.Errorf("the %s's model %s %w (%s); raise %s (max-tokens in a study file) and run again",
		role, call.model.Name, errNoContent, limit, roleSetting(role, "max-tokens"))
}
