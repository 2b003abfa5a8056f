package dialogues

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	// Unlike encoding/json, it decodes the elements of an array in one pass, and refuses a repeated key.
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"twentyq/internal/fault"
)

// An entry is an element of a JSON array, and the line where it starts.
type entry[T any] struct {
	line  int
	value T
}

// readEntries returns nil if the folder lacks the file.
func readEntries[T any](s *source, file string) ([]entry[T], error) {
	content, err := s.readFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return parseEntries[T](s.path(file), content)
}

func parseEntries[T any](path, content string) ([]entry[T], error) {
	decoder := jsontext.NewDecoder(strings.NewReader(content), jsontext.AllowInvalidUTF8(true), json.MatchCaseInsensitiveNames(true))
	if open, _ := decoder.ReadToken(); open.Kind() != '[' {
		return nil, fault.Input("%s:1: the file is not a JSON array; it should start with [", path)
	}
	entries := []entry[T]{}
	line, counted := 1, 0
	for decoder.PeekKind() != ']' {
		start := len(content) - len(strings.TrimLeft(content[decoder.InputOffset():], ", \t\n"))
		if start == len(content) {
			break
		}
		line, counted = line+strings.Count(content[counted:start], "\n"), start
		e := entry[T]{line: line}
		if err := json.UnmarshalDecode(decoder, &e.value); err != nil {
			return nil, fault.Input("%s:%d: %w; fix the entry that starts here", path, line, explainJSON(err))
		}
		entries = append(entries, e)
	}
	_, unclosed := decoder.ReadToken()
	if _, after := decoder.ReadToken(); unclosed != nil || !errors.Is(after, io.EOF) {
		return nil, fault.Input("%s:%d: the file should end with ] after this entry; check that it is complete", path, line)
	}
	return entries, nil
}

// explainJSON words a decoder's error without Go's types and the byte offset.
func explainJSON(err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return fmt.Errorf("the key %.60q is there twice", syntax.JSONPointer.LastToken())
		}
		return syntax.Err
	}
	mismatch, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	kind := map[jsontext.Kind]string{'"': "string", '0': "number", 't': "bool", 'f': "bool", '[': "array", '{': "object"}[mismatch.JSONKind]
	// The pointer starts with the entry's index, as in /3/questions/0/question.
	if _, key, inside := strings.Cut(strings.TrimPrefix(string(mismatch.JSONPointer), "/"), "/"); inside {
		return fmt.Errorf("%q can't be a JSON %s", key, kind)
	}
	return fmt.Errorf("an entry can't be a JSON %s", kind)
}
