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
func LoadPrompts(dir string) (*prompts.Set, error) { return loadFolder("prompts", dir) }

// LoadFirstPrompts is LoadPrompts for work that the first release began. A prompt is part
// of a request's hash, so that work can resume and replay only with the text that it had.
func LoadFirstPrompts(dir string) (*prompts.Set, error) {
	present, err := LoadPrompts("")
	if err != nil {
		return nil, err
	}
	first, err := loadFolder("prompts/first", "")
	if err != nil {
		return nil, err
	}
	texts := present.Texts()
	maps.Copy(texts, first.Texts())
	return prompts.Restore(texts, dir)
}

func loadFolder(builtin, dir string) (*prompts.Set, error) {
	files, err := fs.Sub(builtinPrompts, builtin)
	if err != nil {
		return nil, err
	}
	return prompts.Load(files, dir)
}
