package data

import (
	_ "embed" // for the text of the norms
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"twentyq/internal/store"
	"twentyq/norms"
)

// builtinText describes its own format in its opening comment.
//
//go:embed builtin.txt
var builtinText string

// Builtin returns the norms that come with the program: everyday mammals, birds,
// clothing, weapons, fruit and vegetables, each judged yes or no on every
// feature. They are model-labelled, so they suit demonstrations and simulations
// but don't show what people know. All callers share the one value, and
// must not change its Source.
func Builtin() *norms.Norms { return builtinOnce() }

var builtinOnce = sync.OnceValue(func() *norms.Norms {
	n, err := parseBuiltin(builtinText)
	if err != nil {
		panic("builtin.txt: " + err.Error()) // a broken build, never a user's input
	}
	return n
})

func parseBuiltin(content string) (*norms.Norms, error) {
	// Git may check the file out with CRLF on Windows, and a games file must
	// find the same checksum everywhere.
	content = strings.ReplaceAll(content, "\r\n", "\n")
	p := builtinParser{yes: map[string]map[string]bool{}}
	for i, line := range strings.Split(content, "\n") {
		if err := p.readLine(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	for i, f := range p.features {
		p.features[i].Yes = slices.Sorted(maps.Keys(p.yes[f.Name]))
	}
	n, err := norms.New(p.concepts, p.features)
	if err != nil {
		return nil, err
	}
	n.Source = norms.Source{Name: builtinName, SHA256: store.Checksum([]byte(content)), ModelLabelled: true}
	return n, nil
}

type builtinParser struct {
	concepts   []string
	features   []norms.Feature
	yes        map[string]map[string]bool // feature → its concepts
	inCategory bool                       // the last feature introduces concepts
}

func (p *builtinParser) readLine(line string) error {
	switch {
	case line == "" || line[0] == '#':
		return nil
	case line[0] != ' ':
		line, p.inCategory = strings.CutPrefix(line, "category ")
		name, question, ok := strings.Cut(line, ": ")
		if !ok {
			return fmt.Errorf(`%q is not "name: Question?"; indent it if it lists concepts`, line)
		}
		p.features = append(p.features, norms.Feature{Name: name, Question: question})
		p.yes[name] = map[string]bool{}
		return nil
	case len(p.features) == 0:
		return errors.New("concepts are listed before any feature")
	}
	for word := range strings.FieldsSeq(line) {
		if err := p.readWord(word); err != nil {
			return err
		}
	}
	return nil
}

// readWord applies one of concept, -concept, @feature and -@feature to the last
// feature. A single concept must change the list, which catches typing mistakes.
func (p *builtinParser) readWord(word string) error {
	yes := p.yes[p.features[len(p.features)-1].Name]
	name, remove := strings.CutPrefix(word, "-")
	if feature, ok := strings.CutPrefix(name, "@"); ok {
		other, known := p.yes[feature]
		switch {
		case !known:
			return fmt.Errorf("%q names no earlier feature", word)
		case remove:
			maps.DeleteFunc(yes, func(concept string, _ bool) bool { return other[concept] })
		default:
			maps.Copy(yes, other)
		}
		return nil
	}
	switch {
	case yes[name] != remove:
		return fmt.Errorf("%q changes nothing in the list", word)
	case remove:
		delete(yes, name)
	default:
		yes[name] = true
		if p.inCategory {
			p.concepts = append(p.concepts, name)
		}
	}
	return nil
}
