// Package setting reports a bad value of a setting that is both a flag and a key
// of a study file. The error keeps the key, so that a study can show its line.
package setting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/text"
)

// An Error says what is wrong with one setting. Problem continues a sentence that starts with the key.
type Error struct{ Key, Problem string }

func (e Error) Error() string { return fault.Setting(e.Key) + " " + e.Problem }

// Bad returns an Error that counts as bad input.
func Bad(key, format string, args ...any) error {
	return fault.Input("%w", Error{key, fmt.Sprintf(format, args...)})
}

// BadChoice is Bad for a value that is not among the choices.
func BadChoice(key, value string, choices []string) error {
	if value == "" {
		return Bad(key, "is missing; choose from: %s", strings.Join(choices, ", "))
	}
	return Bad(key, "is %q; did you mean %q? The choices are: %s", value, text.Nearest(value, choices), strings.Join(choices, ", "))
}

// CheckChoice returns BadChoice for a value that was given, and is not among the choices.
func CheckChoice(key, value string, choices ...string) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return BadChoice(key, value, choices)
}

// Or returns the value of an optional setting, or the fallback if it was not given.
func Or[T any](given *T, fallback T) T { return *cmp.Or(given, &fallback) }
