package study

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/llm"
	"twentyq/internal/questioner"
	"twentyq/internal/session"
	"twentyq/internal/text"
)

// maxNodes bounds the values of a study file, counted with its aliases expanded.
const maxNodes = 100_000

const backslashAdvice = `between double quotes a \ starts an escape, so write a path with / or in single quotes`

// octal matches the numbers that a leading zero changes.
var octal = lazyregexp.New(`^0+[1-7][0-7]+$`)

// A checker compares a YAML document with the Go type that it will fill. The
// library reports unknown keys too, but can't name the nearest valid one, and
// its messages name Go types.
type checker struct {
	path     string
	problems []string
	nodes    int
	// fields has fieldsOf for each type so far, which is too slow to repeat for every mapping.
	fields map[reflect.Type]map[string]reflect.Type
}

func checkShape(path string, root *yaml.Node, t reflect.Type, name string) error {
	c := &checker{path: path, fields: map[reflect.Type]map[string]reflect.Type{}}
	c.value(root, t, name)
	if c.nodes > maxNodes {
		return fault.Input("%s has more than %d values, or an alias that contains itself; make it smaller", path, maxNodes)
	}
	const shown = 10
	if len(c.problems) > 0 {
		return fault.Input("%s", strings.Join(text.First(slices.Compact(c.problems), shown), "\n"))
	}
	return nil
}

func (c *checker) problemf(n *yaml.Node, format string, args ...any) {
	c.problems = append(c.problems, fmt.Sprintf("%s:%d: ", c.path, n.Line)+fmt.Sprintf(format, args...))
}

func (c *checker) value(n *yaml.Node, t reflect.Type, key string) {
	if c.nodes++; c.nodes > maxNodes {
		return
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case n.Kind == yaml.AliasNode:
		c.value(n.Alias, t, key)
	case n.ShortTag() == "!!null":
	case t.Kind() == reflect.Interface || t == reflect.TypeFor[yaml.Node]():
		// Anything fits, but it still counts towards the limit.
		for _, inner := range n.Content {
			c.value(inner, t, key)
		}
	case t == reflect.TypeFor[llm.Price]():
		c.scalar(n, t, key)
	case t.Kind() == reflect.Struct || t.Kind() == reflect.Map:
		if n.Kind != yaml.MappingNode {
			c.problemf(n, "%s must have lines of the form key: value, with a space after the colon", key)
			return
		}
		c.mapping(n, t, key)
	case t.Kind() == reflect.Slice:
		if n.Kind != yaml.SequenceNode {
			c.problemf(n, `%s must be a list: [a, b], or lines that start with "- "`, key)
			return
		}
		for _, item := range n.Content {
			c.value(item, t.Elem(), "an entry of "+key)
		}
	default:
		c.scalar(n, t, key)
	}
}

func (c *checker) mapping(n *yaml.Node, t reflect.Type, name string) {
	if c.fields[t] == nil {
		c.fields[t] = fieldsOf(t)
	}
	fields, seen := c.fields[t], map[string]int{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		if line, twice := seen[key.Value]; twice {
			c.problemf(key, "%s is also set on line %d; remove one", key.Value, line)
		}
		seen[key.Value] = key.Line
		switch field, known := fields[key.Value]; {
		case key.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
			c.value(value, reflect.SliceOf(t), name)
		case key.ShortTag() == "!!merge":
			c.value(value, t, name)
		case t.Kind() == reflect.Map:
			c.value(value, t.Elem(), key.Value)
		case known:
			c.value(value, field, key.Value)
		case n.Style == yaml.FlowStyle && key.Value != "" && strings.Trim(key.Value, "0123456789") == "":
			c.problemf(key, "the comma before %s ends a value; write numbers without one, as in 0.5 or 4096", key.Value)
		default:
			valid := slices.Sorted(maps.Keys(fields))
			c.problemf(key, "unknown key %q; did you mean %q? The keys here are: %s",
				key.Value, text.Nearest(key.Value, valid), strings.Join(valid, ", "))
		}
	}
}

// fieldsOf returns the types of a struct's fields by their keys.
func fieldsOf(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	if t.Kind() != reflect.Struct {
		return fields
	}
	if t == reflect.TypeFor[levelKeys]() {
		return levelFields()
	}
	if t == reflect.TypeFor[session.Condition]() {
		fields["levels"] = reflect.TypeFor[map[string]string]()
		maps.Copy(fields, fieldsOf(reflect.TypeFor[PeopleKeys]()))
		for _, o := range questioner.Options() {
			fields[o.Key] = optionTypes[o.Type]
		}
	}
	for f := range t.Fields() {
		switch key, option, _ := strings.Cut(f.Tag.Get("yaml"), ","); {
		case option == "inline":
			maps.Copy(fields, fieldsOf(f.Type))
		case key != "" && key != "-":
			fields[key] = f.Type
		}
	}
	return fields
}

var unquotedKinds = []reflect.Kind{reflect.Int, reflect.Uint64, reflect.Float64}

func (c *checker) scalar(n *yaml.Node, t reflect.Type, key string) {
	want := "text"
	// The library would silently turn 8.5 into 8.
	fits := true
	switch t.Kind() {
	case reflect.Bool:
		want = "true or false"
	case reflect.Int:
		want, fits = "a whole number", n.ShortTag() == "!!int"
	case reflect.Uint64:
		want, fits = "a whole number from 0 up", n.ShortTag() == "!!int"
	case reflect.Int64:
		want, fits = "a time such as 90s or 10m", n.ShortTag() == "!!str"
	case reflect.Struct:
		want = "INPUT/OUTPUT per million tokens, such as 0.15/0.60"
	case reflect.Float64:
		want = "a number with a decimal point, such as 0.5"
	}
	switch start, _ := utf8.DecodeRuneInString(n.Value); {
	case n.Style == 0 && strings.ContainsRune(text.CurlyQuotes, start):
		c.problemf(n, `%s starts with %c, a word processor's quote; type a straight one, "`, key, start)
	case n.Style == yaml.DoubleQuotedStyle && strings.ContainsFunc(n.Value, unicode.IsControl):
		c.problemf(n, "%s contains a control code: %s", key, backslashAdvice)
	case n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0 && slices.Contains(unquotedKinds, t.Kind()):
		c.problemf(n, "%s is in quotes, which make it text; it must be %s, without them", key, want)
	case !fits || n.Decode(reflect.New(t).Interface()) != nil:
		c.problemf(n, "%s is %.200q, but must be %s", key, n.Value, want)
	case t.Kind() != reflect.String && octal.MatchString(n.Value):
		c.problemf(n, "%s is %s, which YAML reads in base 8; leave out the leading 0", key, n.Value)
	}
}
