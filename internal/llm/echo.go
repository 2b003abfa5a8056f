package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	openai "github.com/sashabaranov/go-openai"
)

var errNoEcho = fmt.Errorf("%w of a prompt (Ollama, llama.cpp and OpenAI's chat models don't); use vLLM, or a method that needs none", errNoLogProbs)

// PromptLogProbs returns the tokens of text, with their log-probabilities when
// it follows prefix. With an empty prefix the first token may be left out, since
// nothing predicts it. A server that can't echo a prompt stops the run.
func (c *Client) PromptLogProbs(ctx context.Context, key Key, m Model, prefix, text string) ([]Token, error) {
	if text == "" {
		return nil, nil
	}
	call := &call{kind: kindEcho, key: key, model: m, settings: body{}, input: []Message{{Content: prefix}, {Content: text}}}
	set(call.settings, "echo", true)
	set(call.settings, "logprobs", 1)
	set(call.settings, "temperature", 0)
	// Not all servers accept 0.
	set(call.settings, "max_tokens", 1)
	call.send = func(ctx context.Context, api *openai.Client, x *exchange, e *entry) error {
		_, err := api.CreateCompletion(ctx, openai.CompletionRequest{Model: m.Name, Prompt: prefix + text})
		if errors.Is(err, openai.ErrCompletionUnsupportedModel) {
			return errNoEcho
		}
		if err = x.check(err, e); err != nil {
			return err
		}
		e.Reply.LogProbs, err = readEcho(x.raw, e.Usage, text)
		return err
	}
	e, err := c.obtain(ctx, call)
	if err != nil {
		return nil, err
	}
	return slices.Clone(e.Reply.LogProbs), nil
}

// readEcho reads the raw reply, since the library turns a null into 0, which
// would be a token that was certain.
func readEcho(raw []byte, usage *Usage, text string) ([]Token, error) {
	var response struct {
		Choices []struct {
			LogProbs struct {
				Tokens  []string   `json:"tokens"`
				Values  []*float64 `json:"token_logprobs"`
				Offsets []int      `json:"text_offset"`
			} `json:"logprobs"`
		} `json:"choices"`
	}
	if json.Unmarshal(raw, &response) != nil || len(response.Choices) == 0 {
		return nil, brokenError("it has no choices")
	}
	echo := response.Choices[0].LogProbs
	inPrompt := len(echo.Tokens) - 1
	if usage != nil {
		inPrompt = usage.Prompt
	}
	if inPrompt < 1 || len(echo.Tokens) < max(inPrompt, 2) || len(echo.Values) != len(echo.Tokens) {
		return nil, errNoEcho
	}
	// From the end, since a server may put tokens of its own at the start.
	// Offsets count characters.
	var tokens []Token
	for i, left := inPrompt-1, utf8.RuneCountInString(text); i >= 0 && left > 0; i-- {
		if len(echo.Offsets) == len(echo.Tokens) && i+1 < len(echo.Offsets) {
			left -= echo.Offsets[i+1] - echo.Offsets[i]
		} else {
			left -= utf8.RuneCountInString(echo.Tokens[i])
		}
		if echo.Values[i] != nil {
			tokens = append(tokens, Token{echo.Tokens[i], *echo.Values[i]})
		} else if i > 0 {
			return nil, errNoEcho
		}
	}
	slices.Reverse(tokens)
	return tokens, nil
}
