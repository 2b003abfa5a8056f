package source

import (
	"cmp"
	"slices"
	"strings"
)

// This file picks, from a model's Python, the function and what it needs.

func (r Requirement) pythonCompletion(code string, fenced bool) (string, bool) {
	if fenced {
		code = dedent(code, firstIndent(code))
	}
	masked, calls := mask(code, Python), callOf(r.Function)
	h := r.helpersIn(masked)
	var kept strings.Builder
	var defined, trying bool
	from, assigned := 0, r.boundElsewhere(masked)
	for _, s := range statements(masked) {
		text := masked[s.start:s.end]
		uses := calls.MatchString(text) || readsInput.MatchString(text) || trial.MatchString(text)
		var keep bool
		switch {
		case s.function == r.Function:
			keep = s.implemented(masked)
			defined = defined || keep
		case needsPytest.MatchString(text):
			// It may not be installed, and only tests use it.
		case declaration.MatchString(text):
			keep = s.function != "" || strings.HasPrefix(text, "class") || !uses
		case assignment.MatchString(text):
			keep = !uses && !trying && !h.assignsResult(text) || fenced && h.suppliesConstant(text, assigned)
			addTargets(assigned, text)
		case defined && (fenced || strings.HasPrefix(text, r.Function+".") && update.MatchString(text)):
			// Outside a fence it may be prose.
			keep = !uses && !trying && h.setsUp(text)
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
