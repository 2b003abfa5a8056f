package games

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"twentyq/internal/fault"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// A jsonKind is the type of a JSON value, in the words that messages use.
type jsonKind string

const (
	jsonNull   jsonKind = "null"
	jsonBool   jsonKind = "true or false"
	jsonNumber jsonKind = "a number"
	jsonText   jsonKind = "text in quotes"
	jsonList   jsonKind = "a list in [ ]"
	jsonObject jsonKind = "an object in { }"
)

// A jsonValue is a value in a file that a person may have typed. It knows its line,
// so that an error can give the place. Nil is an absent value: it has no members,
// and reads as empty text or an empty list.
type jsonValue struct {
	// key is set if the value is a member of an object.
	key string

	path string
	line int
	kind jsonKind
	// text is a string's content, or the source of a number, list or object.
	text     string
	children []*jsonValue
	byKey    map[string]*jsonValue
}

var jsonKinds = map[jsontext.Kind]jsonKind{
	'n': jsonNull, 't': jsonBool, 'f': jsonBool, '0': jsonNumber, '"': jsonText, '[': jsonList, '{': jsonObject,
}

// parseJSON reads one JSON value. The path is only for messages.
func parseJSON(path, content string) (*jsonValue, error) {
	roots, err := store.ParseJSON(path, content, false, func(read store.JSONValue, children []*jsonValue) *jsonValue {
		v := &jsonValue{key: read.Key, path: path, line: read.Line, kind: jsonKinds[read.Kind], text: read.Text, children: children}
		if v.kind == jsonObject {
			v.byKey = make(map[string]*jsonValue, len(children))
			for _, member := range children {
				v.byKey[member.key] = member
			}
		}
		return v
	})
	if err != nil {
		return nil, err
	}
	return roots[0], nil
}

// Place returns "path:line".
func (v *jsonValue) Place() string { return v.path + ":" + strconv.Itoa(v.line) }

// Errorf returns an input error that begins with the value's place.
func (v *jsonValue) Errorf(format string, args ...any) error {
	return fault.Input("%s: %s", v.Place(), fmt.Sprintf(format, args...))
}

func (v *jsonValue) is(k jsonKind) bool { return v != nil && v.kind == k }

func (v *jsonValue) mismatch(want jsonKind) error {
	if v.key == "" {
		return v.Errorf("found %s where there should be %s", v.kind, want)
	}
	return v.Errorf("%q is %s, but should be %s", v.key, v.kind, want)
}

// Get returns a member of an object, or nil if it is absent or null.
func (v *jsonValue) Get(key string) *jsonValue {
	if v == nil || v.byKey[key].is(jsonNull) {
		return nil
	}
	return v.byKey[key]
}

// Members returns the members of an object in their order, or nil for any
// other value.
func (v *jsonValue) Members() []*jsonValue {
	if !v.is(jsonObject) {
		return nil
	}
	return v.children
}

// Only checks that the value is an object with no keys but these.
func (v *jsonValue) Only(keys ...string) error {
	if !v.is(jsonObject) {
		return v.mismatch(jsonObject)
	}
	for _, member := range v.children {
		if !slices.Contains(keys, member.key) {
			return member.Errorf("unknown key %q; the nearest of the keys here (%s) is %q", member.key, strings.Join(keys, ", "), text.Nearest(member.key, keys))
		}
	}
	return nil
}

// Text returns a string, cleaned like a table's cell, or a number as written.
func (v *jsonValue) Text() (string, error) {
	switch {
	case v == nil:
		return "", nil
	case v.kind != jsonText && v.kind != jsonNumber:
		return "", v.mismatch(jsonText)
	}
	return table.Clean(v.text), nil
}

// Number returns the number of a value that is not absent.
func (v *jsonValue) Number() (float64, error) {
	if v.kind != jsonNumber {
		return 0, v.mismatch(jsonNumber)
	}
	n, err := strconv.ParseFloat(v.text, 64)
	if err != nil {
		return 0, v.Errorf("the number %s is too large; write a smaller one", v.text)
	}
	return n, nil
}

// List returns the elements of a list.
func (v *jsonValue) List() ([]*jsonValue, error) {
	switch {
	case v == nil:
		return nil, nil
	case v.kind != jsonList:
		return nil, v.mismatch(jsonList)
	}
	return v.children, nil
}

// Texts returns the Text of each element of a list.
func (v *jsonValue) Texts() ([]string, error) { return readEach(v, (*jsonValue).Text) }

// readEach reads the elements of a list. It returns nil for an empty one.
func readEach[T any](list *jsonValue, read func(*jsonValue) (T, error)) ([]T, error) {
	values, err := list.List()
	if err != nil {
		return nil, err
	}
	return readAll(values, read)
}

// readAll reads values up to the first error.
func readAll[T any](values []*jsonValue, read func(*jsonValue) (T, error)) ([]T, error) {
	var results []T
	for _, v := range values {
		result, err := read(v)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}
