package source

import (
	"regexp"
	"slices"
	"strings"
)

var (
	identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
	// These match a masked statement, and capture the names that it binds.
	binding   = regexp.MustCompile(`^(?:@.*\n)*(?:def|class)[ \t]+([\pL_][\pL\pN_]*)`)
	importing = regexp.MustCompile(`(?s)^(?:from +[\w.]+ +)?import\b(.*)`)
)

// bound returns the names that a masked definition or import gives a meaning.
func bound(statement string) []string {
	if m := binding.FindStringSubmatch(statement); m != nil {
		return m[1:]
	}
	var names []string
	if m := importing.FindStringSubmatch(statement); m != nil {
		for part := range strings.SplitSeq(m[1], ",") {
			if _, alias, ok := strings.Cut(part, " as "); ok {
				part = alias
			}
			if name := identifier.FindString(part); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// addBound adds the names that the definitions and imports of masked code bind.
func addBound(names map[string]bool, masked string) {
	for _, s := range statements(masked) {
		for _, name := range bound(masked[s.start:s.end]) {
			names[name] = true
		}
	}
}

// withHelpers puts before Python code the imports, functions and classes that it
// lacks and that earlier blocks of the reply have, as when a model explains its
// program in steps. The rest of those blocks may be drafts, and stays out.
func (r Requirement) withHelpers(code string, earlier []string) string {
	if r.Language != Python || len(earlier) == 0 {
		return code
	}
	used, known := map[string]bool{}, map[string]bool{}
	note := func(masked string) {
		for _, name := range identifier.FindAllString(masked, -1) {
			used[name] = true
		}
		addBound(known, masked)
	}
	note(mask(r.Text, Python))
	note(mask(code, Python))
	parts := []string{code}
	for _, block := range slices.Backward(earlier) {
		block = dedent(block, firstIndent(block))
		masked := mask(block, Python)
		for _, s := range slices.Backward(statements(masked)) {
			if text := masked[s.start:s.end]; slices.ContainsFunc(bound(text), func(name string) bool { return used[name] && !known[name] }) {
				note(text)
				parts = append(parts, strings.TrimRight(block[s.start:s.end], "\r\n")+"\n")
			}
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, "\n")
}
