package people

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/runfile"
)

// A person has a lab's id, which means the same in every run, or else a
// pseudonym in the run that gave it.
type person struct {
	run  *games.Run
	name string
}

// A mention is one way to name a person.
type mention struct {
	person
	spelling string
	// qualified is a spelling with a prefix, such as "adults/p001" or "id:p001".
	// Mentions that share it refer to one person in several runs.
	qualified string
}

// A roster has the participants of some runs, by the looseID of each mention.
type roster map[string][]mention

func readRoster(runs []*games.Run) (roster, error) {
	known := roster{}
	for _, run := range runs {
		identities, err := runfile.ReadIDs(filepath.Join(run.Dir, runfile.IDs))
		if err != nil {
			return nil, err
		}
		ids := map[string]string{}
		for _, who := range identities {
			ids[who.Participant] = who.ID
		}
		pseudonyms := runfile.ReadSettings(run.Manifest.Settings).HasPseudonyms()
		seen := map[string]bool{"": true}
		for r, err := range run.Records() {
			if err != nil {
				return nil, err
			}
			name := r.Participant
			if seen[name] {
				continue
			}
			seen[name] = true
			if !pseudonyms {
				known.add(person{name: name}, name, "id:"+name)
				continue
			}
			known.add(person{run, name}, name, run.Manifest.Name+"/"+name)
			if id := ids[name]; id != "" {
				known.add(person{run, name}, id, "id:"+strings.ToLower(id))
			}
		}
	}
	return known, nil
}

func (known roster) add(p person, spelling, qualified string) {
	for _, s := range []string{spelling, qualified} {
		known[looseID(s)] = append(known[looseID(s)], mention{p, s, qualified})
	}
}

// find returns the people that an entry names, or a message if it is ambiguous.
func (known roster) find(entry string) (found []person, ambiguous string) {
	mentions := known[looseID(entry)]
	// Among a lab's ids, an exact match wins.
	if slices.ContainsFunc(mentions, func(m mention) bool { return m.run == nil && m.spelling == entry }) {
		mentions = slices.DeleteFunc(slices.Clone(mentions), func(m mention) bool { return m.run == nil && m.spelling != entry })
	}
	for _, m := range mentions {
		for _, other := range mentions {
			if m.person != other.person && m.qualified != other.qualified {
				if m.run == nil && other.run == nil {
					return nil, fmt.Sprintf("%q could be %q or %q; spell it as the run does", entry, m.name, other.name)
				}
				return nil, fmt.Sprintf("%q could be %q or %q; write one of those", entry, m.qualified, other.qualified)
			}
		}
		if !slices.Contains(found, m.person) {
			found = append(found, m.person)
		}
	}
	return found, ""
}
