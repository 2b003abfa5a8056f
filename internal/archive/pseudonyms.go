package archive

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/runfile"
)

// numbered matches the ids that a lab gives by counting, such as 7, p012 or child_3, and those of an earlier archive.
var numbered = lazyregexp.New(`(?i)^((\pL{0,2}|kid|sub|subj|subject|child|adult|participant)[-_ ]?\d{1,3}|p\d+-[0-9a-f]{4})$`)

// pseudonyms have the new id for each id that is replaced. All runs of an archive share them, so
// that their participants are still paired.
type pseudonyms struct{ participants, games map[string]string }

// hasLabIDs reports whether a run's participants have ids that twentyq didn't give them.
func hasLabIDs(s runfile.Settings) bool { return !s.HasPseudonyms() && !s.FromPseudonyms }

// hasLabGames reports whether the ids of a run's games may come from a lab's table.
func hasLabGames(s runfile.Settings) bool { return s.Source != "" || s.From != "" }

// choosePseudonyms replaces all participants' ids, unless the lab numbered them or asked to keep
// them. It also replaces the id of each game that contains one of those, or a recruitment id.
func choosePseudonyms(runs []*games.Run, keep bool) (pseudonyms, error) {
	var p pseudonyms
	participants, gameIDs := map[string]bool{}, map[string]bool{}
	for _, run := range runs {
		settings := runfile.ReadSettings(run.Manifest.Settings)
		for r, err := range run.Records() {
			if err != nil {
				return p, err
			}
			if r.Participant != "" && hasLabIDs(settings) {
				participants[r.Participant] = true
			}
			if hasLabGames(settings) {
				gameIDs[r.Game] = true
			}
		}
	}
	ids := slices.Collect(maps.Keys(participants))
	if slices.ContainsFunc(ids, func(id string) bool { return hasPersonal(id) || !keep && !numbered.MatchString(id) }) {
		// The suffix keeps these people from being paired with others who have the same numbers.
		suffix := shuffle(ids)
		p.participants = map[string]string{}
		for i, id := range ids {
			p.participants[id] = runfile.Pseudonym(i+1) + "-" + suffix
		}
	}
	ids = slices.DeleteFunc(slices.Collect(maps.Keys(gameIDs)), func(id string) bool { return !p.isPersonalGame(id) })
	shuffle(ids)
	p.games = map[string]string{}
	n := 0
	for _, id := range ids {
		for p.games[id] == "" || gameIDs[p.games[id]] {
			n++
			p.games[id] = fmt.Sprintf("g%d", n)
		}
	}
	return p, nil
}

func (p pseudonyms) isPersonalGame(id string) bool {
	for participant := range p.participants {
		if id == participant || len(participant) > 2 && strings.Contains(id, participant) {
			return true
		}
	}
	return hasPersonal(id)
}

// shuffle puts ids into an order that depends only on the whole set, and returns a short checksum
// of that set. So archives of the same people agree, and no number gives away a place in the alphabet.
func shuffle(ids []string) (checksum string) {
	slices.Sort(ids)
	all := sha256.Sum256(fmt.Appendf(nil, "%q", ids))
	hashes := map[string][]byte{}
	for _, id := range ids {
		hash := sha256.Sum256(append(all[:], id...))
		hashes[id] = hash[:]
	}
	slices.SortFunc(ids, func(a, b string) int { return bytes.Compare(hashes[a], hashes[b]) })
	return fmt.Sprintf("%x", all[:2])
}
