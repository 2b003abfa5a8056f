package source

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// These match masked code.
var (
	dottedName = regexp.MustCompile(`[\pL_][\pL\pN_.]*`)
	className  = regexp.MustCompile(`(?m)^class +([\pL_][\pL\pN_]*)`)
	testRunner = regexp.MustCompile(`\b(?:(?:unittest|pytest)\.main|TextTestRunner|doctest\.\w+) *\(`)
	// localNames has, in one of its groups, names that a definition binds for itself.
	localNames  = regexp.MustCompile(`(?m)^[ \t]+(?:def +([\pL\pN_]+)|([\pL\pN_, ]+)(?::[^=\n]+)?=[^=])|\bfor +([\pL\pN_, ]+?) +in\b`)
	globalNames = regexp.MustCompile(`\bglobal +.*`)
	// leadingName is the name with which a statement such as table.fill() begins.
	leadingName = regexp.MustCompile(`^([\pL_][\pL\pN_]*)[.(]`)
)

// helpers sorts the names that a model defined beside the wanted function. It goes by
// the text alone. Dropping a statement that the function needs would fail a correct
// program, so need outweighs the look of a test.
type helpers struct {
	// needed are the function and the global names that it leads to.
	needed map[string]bool
	// users are the function and those that lead to it or to a test runner.
	users map[string]bool
	// quiet are the functions that neither print nor read.
	quiet map[string]bool
}

func (r Requirement) helpersIn(masked string) helpers {
	h := helpers{map[string]bool{r.Function: true}, map[string]bool{r.Function: true}, map[string]bool{}}
	needs, usedBy := map[string][]string{}, map[string][]string{}
	for _, s := range statements(masked) {
		text, defined := masked[s.start:s.end], s.function
		if defined != "" {
			h.quiet[defined] = !prints.MatchString(text) && !readsInput.MatchString(text)
		} else if m := className.FindStringSubmatch(text); m != nil {
			defined = m[1]
		} else if assignment.MatchString(text) {
			targets, value, _ := strings.Cut(text, "=")
			first := dottedName.FindString(targets)
			needs[first] = append(needs[first], dottedName.FindAllString(value, -1)...)
		}
		if defined == "" {
			continue
		}
		for _, name := range freeNames(text) {
			needs[defined], usedBy[name] = append(needs[defined], name), append(usedBy[name], defined)
		}
		if testRunner.MatchString(text) {
			h.users[defined] = true
		}
	}
	spread(h.needed, needs)
	spread(h.users, usedBy)
	return h
}

// spread adds to names all that they lead to.
func spread(names map[string]bool, leadsTo map[string][]string) {
	for left := slices.Collect(maps.Keys(names)); len(left) > 0; left = left[1:] {
		for _, name := range leadsTo[left[0]] {
			if name = owner(name); !names[name] {
				names[name], left = true, append(left, name)
			}
		}
	}
}

// freeNames returns the dotted names that a masked definition takes from outside.
func freeNames(masked string) []string {
	local := map[string]bool{}
	for _, m := range localNames.FindAllStringSubmatch(masked, -1) {
		for _, name := range dottedName.FindAllString(m[1]+m[2]+m[3], -1) {
			local[name] = true
		}
	}
	for _, name := range dottedName.FindAllString(strings.Join(globalNames.FindAllString(masked, -1), " "), -1) {
		delete(local, name)
	}
	return slices.DeleteFunc(dottedName.FindAllString(masked, -1), func(name string) bool { return local[owner(name)] })
}

// owner returns a name without its attributes.
func owner(dotted string) string {
	name, _, _ := strings.Cut(dotted, ".")
	return name
}

// assignsResult reports whether an assignment only keeps what a test returns.
func (h helpers) assignsResult(masked string) bool {
	targets, value, _ := strings.Cut(masked, "=")
	return !mentions(targets, h.needed) && (callsAny(value, h.users) || testRunner.MatchString(value))
}

// setsUp reports whether a statement after the function may prepare what it needs,
// such as a table, and doesn't reach it through a main function or a test.
func (h helpers) setsUp(masked string) bool {
	if prints.MatchString(masked) || testRunner.MatchString(masked) {
		return false
	}
	changes := update.FindAllString(masked, -1)
	if slices.ContainsFunc(changes, func(change string) bool { return h.needed[owner(dottedName.FindString(change))] }) {
		return true
	}
	leading := leadingName.FindStringSubmatch(masked)
	return (changes != nil || callsAny(masked, h.quiet) || leading != nil && h.needed[leading[1]]) && !mentions(masked, h.users)
}

// callsAny reports whether masked code calls one of the names.
func callsAny(masked string, names map[string]bool) bool {
	return slices.ContainsFunc(dottedName.FindAllStringIndex(masked, -1), func(at []int) bool {
		return names[masked[at[0]:at[1]]] && strings.HasPrefix(masked[at[1]:], "(")
	})
}

// mentions reports whether masked code has one of the names by itself, not as in f.cache.
func mentions(masked string, names map[string]bool) bool {
	return slices.ContainsFunc(dottedName.FindAllString(masked, -1), func(name string) bool { return names[name] })
}
