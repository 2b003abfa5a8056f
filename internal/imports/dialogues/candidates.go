package dialogues

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/table"
)

var (
	// lead is the wording before a list that has no colon.
	lead   = lazyregexp.New(`^(?i)[^,;|]*\b(?:candidates|items|options|list)(?: are| is| ?=)?\s`)
	bullet = lazyregexp.New(`(?m)^\s*(?:[-*•]|\d+[.)])\s+`)
	// afterList finds a sentence after the list. It doesn't match abbreviations, as in "St. Bernard dog".
	afterList   = lazyregexp.New(`(?:\p{Ll}{3}\. +|\.\s*\n\s*)([\p{Lu}\p{Lo}][^,;|]*)$`)
	conjunction = lazyregexp.New(`(?:^|\s)(?:and|or)\s`)
)

// An offer is the list of candidates in the answerer's first message.
type offer struct {
	// readings are the lists that it could mean: several if it ends like "owl, salt and pepper".
	readings [][]string
	// sentence is what follows the list, and could be mistaken for a candidate.
	sentence string
}

func readOffer(message string) offer {
	_, list, found := strings.Cut(message, ":")
	if !found {
		list = message[len(lead.FindString(message)):]
	}
	list = strings.TrimSuffix(strings.TrimSpace(list), ".")
	var exact []string
	if json.Unmarshal([]byte(list), &exact) == nil {
		return offer{readings: [][]string{exact}}
	}
	if strings.HasPrefix(list, "[") && strings.HasSuffix(list, "]") {
		list = list[1 : len(list)-1]
	}
	if strings.Contains(list, "\n") {
		list = bullet.ReplaceAllString(list, "")
	}
	names := table.SplitList(list)
	if len(names) == 0 {
		return offer{}
	}
	readings := [][]string{names}
	others, last := names[:len(names)-1], names[len(names)-1]
	for _, at := range conjunction.FindAllStringIndex(last, 3) {
		if at[0] == 0 {
			readings[0][len(others)] = last[at[1]:]
			break
		}
		readings = append(readings, append(slices.Clone(others), last[:at[0]], last[at[1]:]))
	}
	for _, reading := range readings {
		for i, name := range reading {
			reading[i] = unquote(name)
		}
	}
	o := offer{readings: readings}
	if !strings.Contains(list, ".") {
		return o
	}
	if m := afterList.FindStringSubmatch(list); m != nil {
		o.sentence = m[1]
	}
	return o
}

func unquote(name string) string {
	name = table.Clean(name)
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		if inner, ok := strings.CutPrefix(name, quotes[0]); ok && strings.HasSuffix(inner, quotes[1]) {
			return strings.TrimSuffix(inner, quotes[1])
		}
	}
	return name
}

// indexOf finds a name as it is spelled or else, if only one fits, in any case.
func indexOf(candidates []string, name string) int {
	if i := slices.Index(candidates, name); i >= 0 {
		return i
	}
	name = unquote(name)
	alike := func(candidate string) bool { return strings.EqualFold(table.Clean(candidate), name) }
	i := slices.IndexFunc(candidates, alike)
	if slices.ContainsFunc(candidates[i+1:], alike) {
		return -1
	}
	return i
}

// usualSize returns the number of candidates that all unambiguous games have, or 0.
func usualSize(played []dialogue) int {
	size := 0
	for _, d := range played {
		if len(d.readings) != 1 {
			continue
		}
		if size != 0 && size != len(d.readings[0]) {
			return 0
		}
		size = len(d.readings[0])
	}
	return size
}

// candidates chooses the reading that has the target and, if several do, the expected size.
func (d dialogue) candidates(size int) (candidates []string, target string, err error) {
	if json.Unmarshal([]byte(d.target), &target) != nil || !strings.HasPrefix(d.target, `"`) {
		target = table.Clean(d.target)
	}
	if d.sentence != "" {
		return nil, "", fmt.Errorf("%.60q reads like a sentence, not a candidate; end the message with the list", d.sentence)
	}
	if len(d.readings) == 0 || len(d.readings) == 1 && len(d.readings[0]) < 2 {
		return nil, "", errors.New(`the answerer's first message is not a list of candidates; write it as "This is the list of candidates: cat, owl."`)
	}
	fitting := slices.DeleteFunc(slices.Clone(d.readings), func(r []string) bool { return len(r) < 2 || indexOf(r, target) < 0 })
	if len(fitting) == 0 {
		return nil, "", fmt.Errorf("the target %.60q is not among the candidates (%.300s); fix one or the other", target, strings.Join(d.readings[0], ", "))
	}
	if len(fitting) > 1 {
		last := fitting[0][len(fitting[0])-1]
		if fitting = slices.DeleteFunc(fitting, func(r []string) bool { return len(r) != size }); len(fitting) != 1 {
			return nil, "", fmt.Errorf(`%.60q could be one candidate or two; put a comma between two, or write the list as ["owl", "salt and pepper"]`, last)
		}
	}
	candidates = fitting[0]
	return candidates, candidates[indexOf(candidates, target)], nil
}
