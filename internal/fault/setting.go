package fault

import "twentyq/internal/lazyregexp"

// Setting names a setting in a message, with a value if there is one after a
// space: Setting("unknown no") is `the setting "unknown no"`. The command shows
// that as the flag, --unknown no.
func Setting(nameAndValue string) string { return `the setting "` + nameAndValue + `"` }

var setting = lazyregexp.New(`the setting "([a-z][a-z0-9-]*)( [^"\n]*)?"`)

// RenameSettings rewrites the settings that a message names. rename gets a
// setting's name, and returns what to call it, or "" to leave it as it is.
func RenameSettings(message string, rename func(name string) string) string {
	return setting.ReplaceAllStringFunc(message, func(match string) string {
		parts := setting.FindStringSubmatch(match)
		if name := rename(parts[1]); name != "" {
			return name + parts[2]
		}
		return match
	})
}
