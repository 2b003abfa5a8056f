package source

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	dottedName = regexp.MustCompile(`[\pL_][\pL\pN_.]*`)
	className  = regexp.MustCompile(`(?m)^class +([\pL_][\pL\pN_]*)`)
	// stored is the end of a line that only keeps a name somewhere.
	stored = regexp.MustCompile(`(?m)= *[\pL_][\pL\pN_]*\s*$`)
)

// helpers sorts the functions and classes that a model wrote beside the wanted function.
type helpers struct {
	// users are the function and those that lead to it, such as its tests.
	users map[string]bool
	// setUps touch a variable that the function needs, such as a table to fill.
	setUps map[string]bool
}

func (r Requirement) helpersIn(masked string) helpers {
	bodies, variables := map[string]string{}, map[string]bool{}
	for _, s := range statements(masked) {
		if text := masked[s.start:s.end]; s.function != "" {
			bodies[s.function] = text
		} else if m := className.FindStringSubmatch(text); m != nil {
			bodies[m[1]] = text
		} else if assignment.MatchString(text) {
			targets, _, _ := strings.Cut(text, "=")
			maps.Copy(variables, owners(targets))
		}
	}
	h := helpers{map[string]bool{r.Function: true}, map[string]bool{}}
	needed := map[string]bool{r.Function: true}
	for known := 0; known < len(h.users)+len(needed); {
		known = len(h.users) + len(needed)
		for name, body := range bodies {
			if mentions(body, h.users) {
				h.users[name] = true
			}
			if needed[name] {
				maps.Copy(needed, owners(body))
			}
		}
	}
	for name, body := range bodies {
		for owner := range owners(body) {
			if needed[owner] && variables[owner] && !prints.MatchString(body) && !readsInput.MatchString(body) {
				h.setUps[name] = true
			}
		}
	}
	return h
}

// callsUser reports whether masked code calls the function, or one that leads to it.
func (h helpers) callsUser(masked string) bool {
	return slices.ContainsFunc(dottedName.FindAllStringIndex(masked, -1), func(at []int) bool {
		return h.users[masked[at[0]:at[1]]] && strings.HasPrefix(masked[at[1]:], "(")
	})
}

// mentions reports whether masked code has one of the names by itself, not as in f.cache.
func mentions(masked string, names map[string]bool) bool {
	return slices.ContainsFunc(dottedName.FindAllString(masked, -1), func(name string) bool { return names[name] })
}

// owners returns the names in masked code, without their attributes.
func owners(masked string) map[string]bool {
	names := map[string]bool{}
	for _, name := range dottedName.FindAllString(masked, -1) {
		owner, _, _ := strings.Cut(name, ".")
		names[owner] = true
	}
	return names
}
