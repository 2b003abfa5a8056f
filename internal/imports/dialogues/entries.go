package dialogues

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	// Unlike encoding/json, it decodes the elements of an array in one pass, and notices a repeated key.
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
	entries, err := parseEntries[T](s.path(file), content, false)
	if repeated, ok := errors.AsType[repeatedKeyError](err); ok {
		// The first release took such a file, so it is not refused.
		s.warnings = append(s.warnings, repeated.Error())
		return parseEntries[T](s.path(file), content, true)
	}
	return entries, err
}

// A repeatedKeyError has the first key that an object has twice, and the line where its entry starts.
type repeatedKeyError struct {
	path, key string
	line      int
}

func (e repeatedKeyError) Error() string {
	return fmt.Sprintf("%s:%d: the entry that starts here has the key %.60q twice; of any repeated key, only the last value counts", e.path, e.line, e.key)
}

func parseEntries[T any](path, content string, allowRepeats bool) ([]entry[T], error) {
	decoder := jsontext.NewDecoder(strings.NewReader(content),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(allowRepeats), json.MatchCaseInsensitiveNames(true))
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
		err := json.UnmarshalDecode(decoder, &e.value)
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && errors.Is(err, jsontext.ErrDuplicateName) {
			return nil, repeatedKeyError{path, syntax.JSONPointer.LastToken(), line}
		} else if err != nil {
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
