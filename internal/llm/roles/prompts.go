package roles

import (
	"embed"
	"io/fs"
	"maps"

	"twentyq/internal/llm/prompts"
)

// Each prompt begins with what never changes, and ends with what changes most often, because
// a server need not read again what a request has in common with the start of an earlier one.
// The folder "first" has the first release's text of the prompts that have changed since.
//
//go:embed prompts/*.txt prompts/first/*.txt
var builtinPrompts embed.FS

// LoadPrompts returns the built-in prompts, with those in dir in their place
// unless dir is empty.
func LoadPrompts(dir string) (*prompts.Set, error) { return loadPrompts(dir, "prompts") }

// LoadFirstPrompts is LoadPrompts for work that the first release began. A prompt is part
// of a request's hash, so that work can resume and replay only with the text that it had.
func LoadFirstPrompts(dir string) (*prompts.Set, error) {
	return loadPrompts(dir, "prompts", "prompts/first")
}

// loadPrompts reads the built-in folders in order, and then dir. A later prompt replaces an earlier one.
func loadPrompts(dir string, folders ...string) (*prompts.Set, error) {
	texts := map[string]string{}
	for _, folder := range folders {
		files, err := fs.Sub(builtinPrompts, folder)
		if err != nil {
			return nil, err
		}
		set, err := prompts.Load(files, "")
		if err != nil {
			return nil, err
		}
		maps.Copy(texts, set.Texts())
	}
	return prompts.Restore(texts, dir)
}
