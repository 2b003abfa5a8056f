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
	localNames    = regexp.MustCompile(`(?m)^[ \t]+(?:def +([\pL\pN_]+)|([\pL\pN_, ]+)(?::[^=\n]+)?=[^=])|\bfor +([\pL\pN_, ]+?) +in\b`)
	globalNames   = regexp.MustCompile(`\bglobal +.*`)
	signature     = regexp.MustCompile(`\bdef +[\pL\pN_]+ *\(([^)]*)`)
	parameterName = regexp.MustCompile(`(?:^|,)[\s*]*([\pL_][\pL\pN_]*)`)
	testImport    = regexp.MustCompile(`^from +(?:unittest|pytest|doctest) `)
	asserts       = regexp.MustCompile(`\bassert\b`)
	needsPytest   = regexp.MustCompile(`^import +pytest\s*$|^from +pytest |(?m:^\s*@pytest\.)`)
	// otherChange matches changes that update leaves out, with the changed name in one of its groups.
	otherChange = regexp.MustCompile(`([\pL\pN_]+)\.(?:discard|remove|pop|popleft|appendleft|clear)\(|\b(?:heappush|heapify|insort)\( *([\pL\pN_]+)`)
	// mayFail matches what raises on purpose, needs a file, or calls whatever it finds.
	mayFail = regexp.MustCompile(`\b(?:assert|raise)\b|\b(?:open|globals) *\(`)
	// receiver is the name with which a statement such as table.fill() begins.
	receiver = regexp.MustCompile(`^([\pL_][\pL\pN_]*)\.`)
	// literalValue matches the right side of an assignment that names nothing.
	literalValue = regexp.MustCompile(`^(?:[^\pL_]|\d[eE]|True|False|None)*$`)
)

// helpers sorts the names that a model defined beside the wanted function. It goes by
// the text alone. Dropping a statement that the function needs would fail a correct
// program, so need outweighs the look of a test.
type helpers struct {
	// needed are the function and the global names that it leads to.
	needed map[string]bool
	// users are the function and those that lead to it or to a test runner.
	users map[string]bool
	// quiet are the definitions that don't print, read or merely assert.
	quiet map[string]bool
	// fillers are the needed variables, and the definitions that lead to a change of something needed.
	fillers map[string]bool
	// fallible are the definitions that lead to code that mayFail, or to a class, whose methods aren't followed.
	fallible map[string]bool
}

func (r Requirement) helpersIn(masked string) helpers {
	h := helpers{
		needed: map[string]bool{r.Function: true}, users: map[string]bool{r.Function: true},
		quiet: map[string]bool{}, fillers: map[string]bool{}, fallible: map[string]bool{},
	}
	needs, usedBy, changes := map[string][]string{}, map[string][]string{}, map[string][]string{}
	var variables []string
	for _, s := range statements(masked) {
		text, defined := masked[s.start:s.end], s.function
		if m := className.FindStringSubmatch(text); m != nil && defined == "" {
			defined = m[1]
		}
		switch {
		case defined != "":
			for _, name := range freeNames(text) {
				needs[defined], usedBy[name] = append(needs[defined], name), append(usedBy[name], defined)
			}
			changes[defined] = changedNames(text)
			for _, m := range otherChange.FindAllStringSubmatch(text, -1) {
				changes[defined] = append(changes[defined], m[1]+m[2])
			}
			h.quiet[defined] = !prints.MatchString(text) && !readsInput.MatchString(text) &&
				(changes[defined] != nil || !asserts.MatchString(text))
			if s.function == "" || mayFail.MatchString(text) {
				h.fallible[defined] = true
			}
			if testRunner.MatchString(text) {
				h.users[defined] = true
			}
		case assignment.MatchString(text):
			targets, value := sides(text)
			first := dottedName.FindString(targets)
			needs[first] = append(needs[first], dottedName.FindAllString(value, -1)...)
			variables = append(variables, first)
		case testImport.MatchString(text):
			for _, name := range bound(text) {
				h.users[name] = true
			}
		}
	}
	spread(h.needed, needs)
	for name, changed := range changes {
		if h.needsAny(changed) {
			h.fillers[name] = true
		}
	}
	spread(h.fillers, usedBy)
	for _, name := range variables {
		h.fillers[name] = h.needed[name]
	}
	spread(h.users, usedBy)
	spread(h.fallible, usedBy)
	return h
}

func (h helpers) needsAny(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return h.needed[name] })
}

// sides returns an assignment's targets, without their annotation, and its value.
func sides(masked string) (targets, value string) {
	targets, value, _ = strings.Cut(masked, "=")
	targets, _, _ = strings.Cut(targets, ":")
	return targets, value
}

// changedNames returns the names that masked code updates in place or declares global.
func changedNames(masked string) []string {
	names := declaredGlobal(masked)
	for _, change := range update.FindAllString(masked, -1) {
		names = append(names, owner(dottedName.FindString(change)))
	}
	return names
}

func declaredGlobal(masked string) []string {
	return dottedName.FindAllString(strings.Join(globalNames.FindAllString(masked, -1), " "), -1)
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
	for _, header := range signature.FindAllStringSubmatch(masked, -1) {
		for _, m := range parameterName.FindAllStringSubmatch(header[1], -1) {
			local[m[1]] = true
		}
	}
	for _, name := range declaredGlobal(masked) {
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
	targets, value := sides(masked)
	return !mentions(targets, h.needed) && (callsAny(value, h.users) || testRunner.MatchString(value))
}

// boundElsewhere returns the names that the requirement binds, or that a masked reply binds without an assignment.
func (r Requirement) boundElsewhere(masked string) map[string]bool {
	names, given := map[string]bool{}, mask(r.Text, Python)
	addTargets(names, given)
	for _, code := range []string{given, masked} {
		addBound(names, code)
		for _, name := range declaredGlobal(code) {
			names[name] = true
		}
	}
	return names
}

// addTargets adds the names before the last = of each line of masked code.
func addTargets(names map[string]bool, masked string) {
	for line := range strings.Lines(masked) {
		for _, name := range dottedName.FindAllString(line[:strings.LastIndex(line, "=")+1], -1) {
			names[name] = true
		}
	}
}

// suppliesConstant reports whether an assignment gives a literal to a needed name in capitals that has no value yet.
func (h helpers) suppliesConstant(masked string, assigned map[string]bool) bool {
	targets, value := sides(masked)
	return targets == strings.ToUpper(targets) && mentions(targets, h.needed) && !mentions(targets, assigned) && literalValue.MatchString(value)
}

// setsUp reports whether a statement after the function may prepare what it needs,
// such as a table, and is no test or example of the function or of a helper.
func (h helpers) setsUp(masked string) bool {
	changed, on := changedNames(masked), receiver.FindStringSubmatch(masked)
	switch {
	case prints.MatchString(masked) || testRunner.MatchString(masked):
		return false
	case h.needsAny(changed):
		return true
	case mentions(masked, h.users) || asserts.MatchString(masked):
		return false
	case changed != nil || on != nil && h.needed[on[1]]:
		return true
	}
	return mentions(masked, h.quiet) && (mentions(masked, h.fillers) || !mentions(masked, h.fallible))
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
