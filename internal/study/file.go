package study

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/llm"
	"twentyq/internal/questioner"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/session"
	"twentyq/internal/store"
	"twentyq/internal/words"
)

// maxFileSize limits a study file, in bytes.
const maxFileSize = 1 << 20

// A Study is the content of a study file.
type Study struct {
	Seed                uint64 `yaml:"seed"`
	Server              `yaml:",inline"`
	Models              map[string]llm.Model `yaml:"models"`
	session.NormsChoice `yaml:",inline"`
	Encoding            string            `yaml:"encoding"`
	Games               []GameSet         `yaml:"games"`
	Defaults            session.Condition `yaml:"defaults"`
	// Factors and Skip are read from root, which keeps their order and their lines.
	Factors map[string]yaml.Node `yaml:"factors"`
	Skip    []yaml.Node          `yaml:"skip"`
	// Conditions are the cells of the factors, followed by those that the file lists.
	Conditions   []session.Condition `yaml:"conditions"`
	Comparisons  []Comparison        `yaml:"comparisons"`
	Analysis     Analysis            `yaml:"analysis"`
	Figures      Figures             `yaml:"figures"`
	Participants Participants        `yaml:"participants"`

	// served is set if people play the study.
	served     bool
	path, text string
	root       *yaml.Node
	// sources has an entry for each condition, which ends with the defaults.
	sources []source
	// factors are those under the key factors, and skipped counts their cells that skip leaves out.
	factors []factor
	skipped int
	// warnings are shown when the study is prepared.
	warnings []string
}

// ReadFile reads and checks a study file.
func ReadFile(path string) (*Study, error) {
	var warnings []string
	content, err := store.Decoder{Warnf: store.AppendTo(&warnings)}.ReadText(path)
	if err != nil {
		return nil, err
	}
	s, err := parse(path, content)
	if err == nil {
		s.warnings = append(warnings, s.warnings...)
	}
	return s, err
}

// Builtin returns one of the studies that come with the program, from its text.
func Builtin(content string) (*Study, error) { return parse("the built-in study", content) }

func parse(path, content string) (*Study, error) {
	s, err := decode(path, content, false)
	if err != nil {
		return nil, err
	}
	if err := s.place(s.figureOptions().Check(), child(s.root, "figures")); err != nil {
		return nil, err
	}
	return s, nil
}

// decode is parse without the checks that open other files. It takes a study
// as one for people if served is set, or if it has the key participants.
func decode(path, content string, served bool) (*Study, error) {
	root, err := parseYAML(path, content)
	if err != nil {
		return nil, err
	}
	if listed := entries(root, "games"); len(listed) > 0 && child(listed[0], "candidates") != nil {
		return nil, fault.Input("%s contains games, not a study; play them with 'twentyq play', or name the file under games: in a study file", path)
	}
	if err := checkShape(path, root, reflect.TypeFor[Study](), "the study"); err != nil {
		return nil, err
	}
	s := &Study{Seed: 1, path: path, text: content, root: root, served: served || child(root, "participants") != nil}
	if err := root.Decode(s); err != nil {
		return nil, fault.Input("%s: %w", path, err)
	}
	if s.served && len(s.Factors)+len(s.Conditions) == 0 {
		// A study for people may be one condition with a questionnaire.
		only := &yaml.Node{}
		if err := only.Encode(map[string][]map[string]string{"conditions": {{"name": "people"}}}); err != nil {
			return nil, err
		}
		root.Content = append(root.Content, only.Content...)
	}
	if err := s.expand(); err != nil {
		return nil, err
	}
	if err := s.validate(); err != nil {
		return nil, err
	}
	s.resolveLanguages()
	return s, nil
}

// resolveLanguages finds the files that the key language names, wherever it stands.
func (s *Study) resolveLanguages() {
	choices := []*words.Choice{&s.Choice}
	for i := range s.Games {
		choices = append(choices, &s.Games[i].Choice)
	}
	for i := range s.Conditions {
		choices = append(choices, &s.Conditions[i].Choice)
	}
	for _, c := range choices {
		if !slices.Contains(words.Languages, strings.ToLower(c.Language)) {
			c.Language = s.resolve(c.Language)
		}
	}
}

var (
	tabIndent       = lazyregexp.New(`(?m)^[ \x{a0}]*\t`)
	quotedBackslash = lazyregexp.New(`: +"[^"\n]*\\[^"]`)
)

func parseYAML(path, content string) (*yaml.Node, error) {
	if len(content) > maxFileSize {
		return nil, fault.Input("%s is larger than %d MB, so it is probably not a study file; 'twentyq init' writes one", path, maxFileSize>>20)
	}
	decoder := studydir.Decoder(content)
	var document, second yaml.Node
	err := decoder.Decode(&document)
	switch {
	case errors.Is(err, io.EOF):
		return nil, fault.Input("%s is empty; 'twentyq init' writes a study file to start from", path)
	case err != nil:
		if tab := tabIndent.FindStringIndex(content); tab != nil {
			return nil, fault.Input("%s:%d: the line is indented with a tab; use spaces", path, 1+strings.Count(content[:tab[0]], "\n"))
		}
		if quotedBackslash.MatchString(content) {
			return nil, fault.Input("%s is not valid YAML: %w; %s", path, err, backslashAdvice)
		}
		return nil, fault.Input("%s is not valid YAML: %w; check the indentation, and quote text that contains a colon", path, err)
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || second.Content[0].ShortTag() != "!!null") {
		return nil, fault.Input("%s continues after a line of ---; keep one study to a file", path)
	}
	return document.Content[0], nil
}

// optionTypes are the Go types in which the questioners' options are decoded.
var optionTypes = map[questioner.Type]reflect.Type{
	questioner.Number:      reflect.TypeFor[float64](),
	questioner.WholeNumber: reflect.TypeFor[int](),
	questioner.Word:        reflect.TypeFor[string](),
}

// decodeCondition sets the keys of c that node has, the questioners' options included.
func decodeCondition(node *yaml.Node, c *session.Condition) error {
	var keys map[string]yaml.Node
	if err := cmp.Or(node.Decode(c), node.Decode(&keys)); err != nil {
		return err
	}
	levels := keys["levels"]
	for factor, name := range pairs(&levels) {
		c.Levels = withLevels(c.Levels, games.Level{Factor: factor.Value, Name: name.Value})
	}
	if c.Options == nil {
		c.Options = questioner.Values{}
	}
	for _, o := range questioner.Options() {
		switch given, ok := keys[o.Key]; {
		case !ok:
		case given.ShortTag() == "!!null":
			delete(c.Options, o.Key)
		default:
			value := reflect.New(optionTypes[o.Type])
			if err := given.Decode(value.Interface()); err != nil {
				return err
			}
			c.Options[o.Key] = fmt.Sprint(value.Elem())
		}
	}
	return nil
}

// resolve turns a path that is relative to the study file into one from the working folder.
func (s *Study) resolve(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(s.path), path)
}
