package llm

import (
	"encoding/json"
	"fmt"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"twentyq/internal/lazyregexp"
)

// A Schema is the JSON schema of a reply, or of a part of one. The zero Schema asks for nothing.
//
// The functions below can only make what OpenAI's strict mode accepts: every field is
// required, and no other is allowed. They set no limits on lengths, which some providers
// refuse. Ollama and llama.cpp turn a schema into a grammar and don't show it to the model,
// and other servers ignore it. So the prompt must describe the reply too, and the caller must check it.
type Schema struct{ json string }

// A Field is one key of an [Object].
type Field struct {
	Name  string
	Value Schema
}

// Text is the schema of a string: one of the choices, or any string if there are none.
func Text(choices ...string) Schema {
	if len(choices) == 0 {
		return Schema{`{"type":"string"}`}
	}
	return Schema{fmt.Sprintf(`{"type":"string","enum":%s}`, quoted(choices))}
}

// List is the schema of an array.
func List(item Schema) Schema { return Schema{fmt.Sprintf(`{"type":"array","items":%s}`, item.json)} }

// Object is the schema of an object, whose fields the model writes in this order.
// Their names must differ. The schema of a whole reply must be an Object.
func Object(fields ...Field) Schema {
	names, properties := make([]string, len(fields)), make([]string, len(fields))
	for i, f := range fields {
		names[i], properties[i] = f.Name, quoted(f.Name)+":"+f.Value.json
	}
	return Schema{fmt.Sprintf(`{"type":"object","properties":{%s},"required":%s,"additionalProperties":false}`,
		strings.Join(properties, ","), quoted(names))}
}

func quoted[T string | []string](value T) string {
	content, _ := json.Marshal(value) // strings always marshal
	return string(content)
}

// responseFormat returns the form that OpenAI, Ollama and llama.cpp all read.
func (s Schema) responseFormat() openai.ChatCompletionResponseFormat {
	return openai.ChatCompletionResponseFormat{
		Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
		JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: json.RawMessage(s.json), Strict: true},
	}
}

var saysSchema = lazyregexp.New(`response[-_ ]?format|(json|response)[-_ ]?schema|structured[-_ ]?output|json mode|\b(schema|grammar)\b`)

// sentSchema reports whether a request had a schema of ours. One from the user's extra body is never dropped.
func (c *call) sentSchema(e *entry) bool {
	_, sent := e.Sent[string(noSchema)]
	return sent && c.isDefault(string(noSchema))
}
