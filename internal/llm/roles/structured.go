package roles

import (
	"encoding/json"
	"slices"

	"twentyq/internal/journal"
	"twentyq/internal/llm"
	"twentyq/internal/store"
)

// This file has the JSON schemas of replies. Each describes a reply that the readers accept
// anyway, so nothing changes for a server that ignores them.

// Labelling says how the oracle, the labeller, the guesser and the coder are asked.
type Labelling struct {
	// Structured asks for structured output. The first release didn't.
	Structured bool
	// Votes is how many times the oracle labels each question. Below 2 it is once.
	Votes int
}

// structuredRoles are those that are asked for structured output.
var structuredRoles = []string{Labeller, Oracle, Guesser, Coder}

func (l Labelling) schema(s llm.Schema) llm.Schema {
	if !l.Structured {
		return llm.Schema{}
	}
	return s
}

var labelWords = llm.Text("yes", "no", "unknown")

// labelsSchema describes {"cat": "yes", "owl": "no"}.
func labelsSchema(names []string) llm.Schema {
	var fields []llm.Field
	for i, name := range names {
		if !slices.Contains(names[:i], name) {
			fields = append(fields, llm.Field{Name: name, Value: labelWords})
		}
	}
	return llm.Object(fields...)
}

// oneOf describes one of the names. It allows any text if there are none, or more than
// OpenAI allows without a limit on their length.
func oneOf(names []string) llm.Schema {
	const most = 250
	if len(names) > most {
		return llm.Text()
	}
	return llm.Text(names...)
}

// listSchema describes {"items": ["cat"]}. Strict servers refuse a bare array.
func listSchema(names []string) llm.Schema {
	return llm.Object(llm.Field{Name: "items", Value: llm.List(oneOf(names))})
}

// HasOnlyUnstructuredLabels reports whether a journal has replies of the roles that are asked
// for structured output, and none of them was. A journal that can't be read has none.
func HasOnlyUnstructuredLabels(path string) (plain bool) {
	const key = "response_format"
	for line, err := range store.Lines(path) {
		var e struct {
			journal.Heading
			Sent map[string]json.RawMessage `json:"sent"`
		}
		if err != nil || json.Unmarshal(line.Bytes, &e) != nil || !slices.Contains(structuredRoles, e.Key.Role) {
			continue
		}
		if e.Sent[key] != nil || slices.Contains(e.Dropped, key) {
			return false
		}
		plain = true
	}
	return plain
}
