package source

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// This file picks, from a model's Python, the function and what it needs.

var (
	dottedName = regexp.MustCompile(`[\pL_][\pL\pN_.]*`)
	className  = regexp.MustCompile(`(?m)^class +([\pL_][\pL\pN_]*)`)
)

func (r Requirement) pythonCompletion(code string, fenced bool) (string, bool) {
	if fenced {
		code = dedent(code, firstIndent(code))
	}
	masked, calls := mask(code, Python), callOf(r.Function)
	users, setUps := r.helpers(masked)
	var kept strings.Builder
	var defined, trying bool
	from := 0
	for _, s := range statements(masked) {
		text := masked[s.start:s.end]
		uses := calls.MatchString(text) || readsInput.MatchString(text) || trial.MatchString(text)
		var keep bool
		switch {
		case s.function == r.Function:
			keep = s.implemented(masked)
			defined = defined || keep
		case declaration.MatchString(text):
			keep = s.function != "" || strings.HasPrefix(text, "class") || !uses
		case assignment.MatchString(text):
			keep = !uses && !trying
		case defined && (fenced || strings.HasPrefix(text, r.Function+".")) && (update.MatchString(text) || setUps[calledBy(text)]):
			// Such as a cache or a table that the function needs. Other statements
			// after it may reach it through a main function or a test runner.
			keep = !uses && !trying && !prints.MatchString(text) && !mentions(text, users)
		default:
			keep = fenced && !defined && !uses
		}
		// What follows a first example of use may depend on it.
		if trying = trying || defined && !keep; keep {
			kept.WriteString(code[from:s.end])
		}
		from = s.end
	}
	return strings.Trim(kept.String(), "\r\n") + "\n", defined
}

// pythonBody takes code that is only what goes inside the function.
func (r Requirement) pythonBody(code string, fenced bool) (string, bool) {
	masked := mask(code, Python)
	indent := firstIndent(masked)
	if r.Language != Python || indent == "" && (!fenced || definition.MatchString(masked)) {
		return "", false
	}
	if indent != "" {
		code = dedent(code[:statements(masked)[0].end], indent)
		masked = mask(code, Python)
	}
	// A class or another function would make a body that returns None on every input.
	if !slices.ContainsFunc(statements(masked), func(s statement) bool {
		text := masked[s.start:s.end]
		return returning.MatchString(text) && !declaration.MatchString(text)
	}) {
		return "", false
	}
	indent = cmp.Or(firstIndent(r.Text[lineEnd(r.Text, r.body):r.end]), pythonIndent)
	return prefixed(indent, strings.Split(strings.Trim(code, "\n"), "\n")), true
}

// helpers sorts the definitions of masked code. Users are the function and those
// that lead to it, such as its tests. Set-ups are the other functions that neither
// print nor read, such as one that fills a table.
func (r Requirement) helpers(masked string) (users, setUps map[string]bool) {
	bodies := map[string]string{}
	users, setUps = map[string]bool{r.Function: true}, map[string]bool{}
	for _, s := range statements(masked) {
		if text := masked[s.start:s.end]; s.function != "" {
			bodies[s.function] = text
			setUps[s.function] = !prints.MatchString(text) && !readsInput.MatchString(text)
		} else if m := className.FindStringSubmatch(text); m != nil {
			bodies[m[1]] = text
		}
	}
	for known := 0; known < len(users); {
		known = len(users)
		for name, body := range bodies {
			if !users[name] && mentions(body, users) {
				users[name] = true
			}
		}
	}
	return users, setUps
}

// mentions reports whether masked code has one of the names by itself, not as in f.cache.
func mentions(masked string, names map[string]bool) bool {
	return slices.ContainsFunc(dottedName.FindAllString(masked, -1), func(name string) bool { return names[name] })
}

// calledBy returns the name before a statement's first parenthesis.
func calledBy(statement string) string {
	name, _, _ := strings.Cut(statement, "(")
	return name
}
