package archive

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/program"
	"twentyq/internal/report"
	"twentyq/internal/text"
)

// hidden stands where something was removed.
const hidden = "[hidden]"

var (
	// plainRequestKeys are the keys of a request whose text only steers the model.
	plainRequestKeys = text.WordSet(`model models route provider transforms stop reasoning reasoning_effort thinking think verbosity
		service_tier response_format grammar guided_choice guided_regex chat_template_kwargs encoding_format samplers keep_alive`)
	secretName = lazyregexp.New(`(?i)key|token$|secret|passw|auth|credential|header`)
	secretFlag = lazyregexp.New(`(?i)^-[\w-]*(key|token|secret|passw(or)?d|auth|credentials?|header)$`)
	// apiKey matches the keys of the common providers, and any value that is called a key.
	apiKey    = lazyregexp.New(`\b(?:sk-|AIza)[\w-]{8,}|\b(?:gsk_|hf_|xai-)[A-Za-z0-9]{24,}|(?i:(\b(?:bearer +|\w*(?:key|token|secret|password) *[:=] *)))[\w.+/=-]{8,}`)
	address   = lazyregexp.New(`(?i)\bhttps?://[^\s<>"')\]]+`)
	localPath = lazyregexp.New(`(^|[\s"'(=])((?:~|\b[A-Za-z]:)?(?:[/\\][^\s/\\"')]+){2,})`)
)

// secrets removes keys, and the folders of the user's machine. It notes what it removed.
type secrets struct {
	// short has the name that stands for each path.
	short map[string]string
	note  func(format string, args ...any)
}

// path shortens a value that is a local path to its last part. Two paths never get
// the same name, because they may be two models or two levels.
func (s *secrets) path(value string) string {
	if dir, ok := strings.CutPrefix(value, "wordnet:"); ok {
		return "wordnet:" + s.path(dir)
	}
	base := report.ModelName(value)
	if base == value || base == "" || value == "./"+base {
		return value
	}
	if s.short[value] == "" {
		name := base
		for n := 2; slices.Contains(slices.Collect(maps.Values(s.short)), name); n++ {
			name = fmt.Sprintf("%d-%s", n, base)
		}
		s.short[value] = name
		s.note("The folders in paths of files. Only the files' names remain.")
	}
	return s.short[value]
}

// command cleans each word of a command line. The word after a flag such as --token is hidden.
func (s *secrets) command(line string) string {
	words, err := program.Split(line)
	if err != nil {
		return s.noted(line, hidden, "A command that can't be split into words.")
	}
	cleaned := make([]string, len(words))
	for i, word := range words {
		name, value := "", word
		if before, after, found := strings.Cut(word, "="); found && !strings.ContainsAny(before, `/\`) {
			name, value = before+"=", after
		}
		isFlag := strings.HasPrefix(word, "-")
		if secretName.MatchString(strings.TrimSuffix(name, "=")) || i > 0 && !isFlag && secretFlag.MatchString(words[i-1]) {
			value = s.noted(value, hidden, "An argument of a command that could be a key.")
		}
		cleaned[i] = name + s.path(s.keys(address.ReplaceAllStringFunc(value, s.server)))
	}
	if slices.Equal(cleaned, words) {
		return line
	}
	for i, word := range cleaned {
		if word == "" || strings.ContainsAny(word, " \t'\"") {
			cleaned[i] = `"` + strings.ReplaceAll(word, `"`, `\"`) + `"`
		}
	}
	return strings.Join(cleaned, " ")
}

// server cuts an address down to its scheme and host, since any other part may be a key.
// A plain /v1 stays.
func (s *secrets) server(value string) string {
	cut := hidden
	if u, err := url.Parse(strings.TrimSpace(value)); err == nil && u.Host != "" {
		cut = u.Scheme + "://" + u.Host
		if strings.HasSuffix(strings.TrimSuffix(u.Path, "/"), "/v1") {
			if !plainPath.MatchString(u.Path) {
				u.Path = "/v1"
			}
			cut += u.Path
		}
	}
	return s.noted(value, cut, "The parts of addresses that could hold a key or a completion code.")
}

var plainPath = lazyregexp.New(`^(/api|/openai)?/v1/?$`)

// requestText keeps a text in a request's settings only if it is known to be harmless.
func (s *secrets) requestText(keys []string, value string) string {
	// A schema's keys are the candidates, such as donkey.
	if len(keys) > 0 && plainRequestKeys[keys[0]] && (keys[0] == "response_format" || !slices.ContainsFunc(keys, secretName.MatchString)) {
		if keys[0] == "model" {
			return s.path(value)
		}
		return s.keys(value)
	}
	return s.noted(value, hidden, fmt.Sprintf("The text of %q in extra-body, which could be a key.", strings.Join(keys, ".")))
}

// keys hides what looks like an API key.
func (s *secrets) keys(value string) string {
	return s.noted(value, apiKey.ReplaceAllString(value, "${1}"+hidden), "Text that looks like an API key.")
}

// prose cleans text that the researcher wrote: a comment, or a page for participants.
func (s *secrets) prose(value string, cutAddress func(string) string) string {
	value = s.keys(address.ReplaceAllStringFunc(value, cutAddress))
	return s.noted(value, localPath.ReplaceAllString(value, "${1}"+hidden), "Paths of files in comments and pages.")
}

// link keeps an ordinary link, and cuts one that has a query or a password.
func (s *secrets) link(value string) string {
	if strings.ContainsAny(value, "?@") {
		return s.server(value)
	}
	return value
}

// noted returns after, and notes the removal if it differs from before.
func (s *secrets) noted(before, after, note string) string {
	if before != after && before != "" {
		s.note("%s", note)
		return after
	}
	return before
}
