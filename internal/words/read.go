package words

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/language"

	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/text"
)

// maxFile is far above the size of any translation.
const maxFile = 1 << 20

// read parses a file, and checks it against the English one.
func read(path, source string) (*Words, error) {
	if len(source) > maxFile {
		return nil, fault.Input("%s is over %d MB, the limit for a language file; start from the file that serve writes with %s", path, maxFile>>20, fault.Setting("write-language FILE"))
	}
	w, err := parse(path, source)
	if err != nil {
		return nil, err
	}
	return w, w.check(path)
}

// keyWithSpaces matches a key and the spaces around it, which are no-break ones in a file that
// was pasted from a web page. Those in the texts are kept, since French needs them.
var keyWithSpaces = lazyregexp.New(`(?m)^[ \x{a0}]*[a-z][\w-]*:(?:[ \x{a0}]+|$)`)

func parse(path, source string) (*Words, error) {
	plain := source
	if strings.Contains(source, "\u00a0") {
		plain = keyWithSpaces.ReplaceAllStringFunc(source, strings.NewReplacer("\u00a0", " ").Replace)
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(plain), &root); err != nil {
		return nil, fault.Input("%s: %w; put each text in quotes, and indent with spaces", path, err)
	}
	if len(root.Content) == 0 || root.Content[0].Kind != yaml.MappingNode {
		return nil, fault.Input("%s has no keys; start from the file that serve writes with %s", path, fault.Setting("write-language FILE"))
	}
	w := &Words{source: source, texts: map[string]entry{}}
	if err := w.add(path, "", root.Content[0]); err != nil {
		return nil, err
	}
	var err error
	code := w.texts["language.code"].text
	if w.tag, err = language.Parse(code); err != nil {
		return nil, fault.Input("%s: language.code is %q; give a code such as fr or de-CH", path, code)
	}
	return w, nil
}

// add takes the texts under a mapping. They are taken as written, so No is not a boolean.
func (w *Words) add(path, prefix string, mapping *yaml.Node) error {
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, line, value := prefix+pair[0].Value, pair[0].Line, pair[1]
		switch first, twice := w.texts[key]; {
		case twice:
			return fault.Input("%s:%d: %s is also on line %d; remove one", path, line, key, first.line)
		case value.Kind == yaml.ScalarNode:
			w.texts[key] = entry{value.Value, line}
		case value.Kind != yaml.MappingNode || value.Style&yaml.FlowStyle != 0:
			return fault.Input("%s:%d: %s is not a text; put it in quotes", path, line, key)
		default:
			if err := w.add(path, key+".", value); err != nil {
				return err
			}
		}
	}
	return nil
}

// maxCount is high enough to meet every plural category of whole numbers in any language.
const maxCount = 200

// keys returns the English text for each key that the language may have, and the keys that it must have.
func (w *Words) keys() (allowed map[string]string, needed []string) {
	allowed = map[string]string{}
	for key, e := range english().texts {
		if stem, isPlural := strings.CutSuffix(key, ".other"); isPlural {
			for _, form := range pluralForms {
				allowed[stem+"."+form] = e.text
			}
			for count := range maxCount {
				needed = append(needed, stem+"."+w.form(count))
			}
		} else if strings.HasSuffix(key, ".one") {
			continue
		}
		allowed[key], needed = e.text, append(needed, key)
	}
	slices.Sort(needed)
	return allowed, slices.Compact(needed)
}

func (w *Words) check(path string) error {
	allowed, needed := w.keys()
	for _, key := range slices.Sorted(maps.Keys(w.texts)) {
		e := w.texts[key]
		model, known := allowed[key]
		switch {
		case !known:
			return fault.Input("%s:%d: unknown key %s; the nearest is %s", path, e.line, key, text.Nearest(key, needed))
		case strings.Trim(e.text, ", \t\n") == "":
			return fault.Input("%s:%d: %s is empty; in English it is %.200q", path, e.line, key, model)
		case strings.HasPrefix(key, "page."):
			continue
		}
		has, wanted := placeholder.FindAllString(e.text, -1), placeholder.FindAllString(model, -1)
		for _, name := range has {
			if !slices.Contains(wanted, name) {
				return fault.Input("%s:%d: %s has the unknown placeholder %s; in English it is %q", path, e.line, key, name, model)
			}
		}
		for _, name := range wanted {
			// A form such as "one question" may spell out its count.
			if !slices.Contains(has, name) && (name != "{count}" || strings.HasSuffix(key, ".other")) {
				return fault.Input("%s:%d: %s lacks the placeholder %s; in English it is %q", path, e.line, key, name, model)
			}
		}
	}
	if missing := slices.DeleteFunc(needed, func(key string) bool { return w.texts[key].text != "" }); len(missing) > 0 {
		return fault.Input("%s lacks %s: %s; in English the first is %.200q", path, text.Count(len(missing), "key"), text.Some(missing, 10), allowed[missing[0]])
	}
	if direction := w.texts["language.direction"]; direction.text != "ltr" && direction.text != "rtl" {
		return fault.Input("%s:%d: language.direction is %q; give ltr or rtl", path, direction.line, direction.text)
	}
	return nil
}
