package store

import (
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// An Opt is a setting for which zero and absent are different things.
type Opt[T any] struct {
	Value T
	Set   bool
}

// Some returns a setting that is recorded even if v is zero.
func Some[T any](v T) Opt[T] { return Opt[T]{v, true} }

func (Opt[T]) isOpt() {}

// DecodeSettings reads a manifest's map of settings into a struct T, by the tags of its fields:
//
//	`setting:"name"`        a string, bool, int, uint64, float64, time.Duration or []string, a type
//	                        with MarshalText and UnmarshalText, or an [Opt] of one of these
//	`setting:"name,plain"`  a float64 that is written without an exponent
//	`setting:"prefix-"`     a struct whose settings all start with the prefix
//	`setting:"*"`           a map[string]string for everything else
//
// An embedded struct needs no tag. A value that doesn't fit its field leaves the field
// unset. The "*" map keeps it, as it keeps any value that would be spelled differently,
// so [EncodeSettings] returns exactly the map that was read.
func DecodeSettings[T any](settings map[string]string) T {
	var v T
	fields, other := settingFields(reflect.ValueOf(&v).Elem())
	rest := maps.Clone(settings)
	for _, f := range fields {
		if text := settings[f.name]; text != "" {
			if f.parse(text); f.text() == text {
				delete(rest, f.name)
			}
		}
	}
	if other != nil && len(rest) > 0 {
		*other = rest
	}
	return v
}

// EncodeSettings is the inverse of [DecodeSettings]. It leaves out the fields that are
// zero, unless they are an [Opt] that is set. The result is never nil.
func EncodeSettings[T any](v T) map[string]string {
	fields, other := settingFields(reflect.ValueOf(&v).Elem())
	settings := map[string]string{}
	if other != nil {
		maps.Copy(settings, *other)
	}
	for _, f := range fields {
		text := f.text()
		// f is a field of our copy of v, so it can be used to read the stored spelling.
		if f.parse(settings[f.name]); f.text() == text {
			continue
		}
		if settings[f.name] = text; text == "" {
			delete(settings, f.name)
		}
	}
	return settings
}

type settingField struct {
	name  string
	plain bool
	// value is the field, or the Value of an Opt. Then set is its Set.
	value reflect.Value
	set   *bool
}

// A taggedField is what a struct's type says about one setting, or about the "*" map.
type taggedField struct {
	name       string
	plain, opt bool
	index      []int
}

// taggedFields has a []taggedField for each reflect.Type, since reading tags is slow.
var taggedFields sync.Map

func readTags(t reflect.Type, prefix string, parent []int) (fields []taggedField) {
	for field := range t.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("setting"), ",")
		index := slices.Concat(parent, field.Index)
		switch {
		case name == "*":
			fields = append(fields, taggedField{name: name, index: index})
		case strings.HasSuffix(name, "-") || name == "" && field.Anonymous:
			fields = append(fields, readTags(field.Type, prefix+name, index)...)
		case name != "":
			opt := field.Type.Implements(reflect.TypeFor[interface{ isOpt() }]())
			fields = append(fields, taggedField{prefix + name, option == "plain", opt, index})
		}
	}
	return fields
}

func settingFields(v reflect.Value) (fields []settingField, other *map[string]string) {
	cached, ok := taggedFields.Load(v.Type())
	if !ok {
		cached, _ = taggedFields.LoadOrStore(v.Type(), readTags(v.Type(), "", nil))
	}
	tagged := cached.([]taggedField)
	fields = make([]settingField, 0, len(tagged))
	for _, t := range tagged {
		value := v.FieldByIndex(t.index)
		switch {
		case t.name == "*":
			other, _ = reflect.TypeAssert[*map[string]string](value.Addr())
		case t.opt:
			set, _ := reflect.TypeAssert[*bool](value.Field(1).Addr())
			fields = append(fields, settingField{t.name, t.plain, value.Field(0), set})
		default:
			fields = append(fields, settingField{t.name, t.plain, value, nil})
		}
	}
	return fields, other
}

// text returns "" for an absent setting.
func (f settingField) text() string {
	if f.set == nil && f.value.IsZero() || f.set != nil && !*f.set {
		return ""
	}
	switch v := f.value.Interface().(type) {
	case encoding.TextMarshaler:
		text, _ := v.MarshalText() // no setting's type fails here
		return string(text)
	case []string:
		return strings.Join(v, ",")
	case float64:
		if f.plain {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
		return strconv.FormatFloat(v, 'g', -1, 64)
	default:
		return fmt.Sprint(v)
	}
}

// parse sets the field, or makes it absent if text is empty or doesn't fit.
func (f settingField) parse(text string) {
	ok := text != "" && parseSetting(f.value, text) == nil
	if !ok {
		f.value.SetZero()
	}
	if f.set != nil {
		*f.set = ok
	}
}

func parseSetting(into reflect.Value, text string) (err error) {
	switch p := into.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		err = p.UnmarshalText([]byte(text))
	case *[]string:
		*p = strings.Split(text, ",")
	case *bool:
		*p, err = strconv.ParseBool(text)
	case *int:
		*p, err = strconv.Atoi(text)
	case *uint64:
		*p, err = strconv.ParseUint(text, 10, 64)
	case *float64:
		*p, err = strconv.ParseFloat(text, 64)
	case *time.Duration:
		*p, err = time.ParseDuration(text)
	default:
		into.SetString(text) // panics for a field of an unsupported type
	}
	return err
}
