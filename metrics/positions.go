package metrics

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/text"
)

// A positionKey is the same for the questions of different runs at one recorded position.
type positionKey struct {
	// Key has the repeat of the recorded game, and the participant with its scope.
	games.Key
	set string
	// history is a checksum of the target and the inherited turns. Games of different
	// sources can have the same id.
	history [sha256.Size]byte
}

func positionOf(r *games.Record, o origin, set string) positionKey {
	key := positionKey{Key: r.Key(), set: set}
	key.Participant, key.Repeat = o.scope+r.Participant, o.settings.SourceRepeat(r.Repeat)
	history := fmt.Appendf(nil, "%q", r.Target)
	for _, t := range r.Turns[:min(r.Inherited, len(r.Turns))] {
		history = fmt.Appendf(history, "%q%q", t.Question.Text, t.Reply.Text)
	}
	key.history = sha256.Sum256(history)
	return key
}

// positions adds up the questions at each position, of which there are several with repeats.
type positions map[positionKey]*unit

func (k positionKey) unit(kind string) string {
	if kind == unitSet {
		return k.set
	}
	return k.Participant
}

// A pairing compares summaries of positions. A position is shared if every summary that has its
// unit has it too. So a factor may still vary between units, as age does.
type pairing struct {
	summaries []*Summary
	unit      string
	// units[s] has the names of the units of summaries[s].
	units []map[string]bool
}

// pairingOf returns nil unless all the summaries are of positions.
func pairingOf(summaries []*Summary) *pairing {
	if !kindOfAll(summaries).Position || checkComparable(summaries...) != nil {
		return nil
	}
	p := &pairing{summaries: summaries, unit: commonUnit(summaries)}
	for _, s := range summaries {
		names := map[string]bool{}
		for key := range s.positions {
			names[key.unit(p.unit)] = true
		}
		p.units = append(p.units, names)
	}
	return p
}

// shared reports whether a position passes a test in each run that has its unit. The groups of
// one run divide its positions among them, so any of those may have it.
func (p *pairing) shared(key positionKey, has func(s *Summary, at *unit) bool) bool {
	for i, s := range p.summaries {
		if p.units[i][key.unit(p.unit)] && !slices.ContainsFunc(p.summaries, func(group *Summary) bool {
			return group.Run == s.Run && group.positions[key] != nil && has(group, group.positions[key])
		}) {
			return false
		}
	}
	return true
}

// means returns a summary's mean of a measure for each unit, over the shared positions that have
// a value on every side. A side without any value takes no positions from the others.
func (p *pairing) means(m Measure, of *Summary) map[string]*tally {
	column, guessers := m.index(), GuesserDifference.index()
	valueAt := func(s *Summary, at *unit) *tally {
		if m == SymmetricDifference && s.ListSource == "guesser" {
			return &at.measures[guessers]
		}
		return &at.measures[column]
	}
	hasValue := func(s *Summary, at *unit) bool { return valueAt(s, at).n > 0 || s.Estimates[m].Missing() }
	means := map[string]*tally{}
	for key, at := range of.positions {
		name := key.unit(p.unit)
		if means[name] == nil {
			means[name] = new(tally)
		}
		if p.shared(key, hasValue) {
			means[name].add(valueAt(of, at).mean())
		}
	}
	return means
}

// unpairedPositions says how many positions tests leave out, because another of the summaries has
// no question there. It is "" if there are none.
func unpairedPositions(summaries ...*Summary) string {
	p := pairingOf(summaries)
	if p == nil {
		return ""
	}
	hs := HSPct.index() // every question has a value for HS
	asked := func(_ *Summary, at *unit) bool { return at.measures[hs].n > 0 }
	var counts []string
	for _, s := range summaries {
		all, unpaired := 0, 0
		for key, at := range s.positions {
			if asked(s, at) {
				all++
				if !p.shared(key, asked) {
					unpaired++
				}
			}
		}
		if unpaired > 0 {
			counts = append(counts, fmt.Sprintf("%d of the %s of %s", unpaired, text.Count(all, "position"), s.Name))
		}
	}
	if counts == nil {
		return ""
	}
	return "the tests are paired by position, and leave out those at which another run has no question: " + strings.Join(counts, ", ")
}

// checkComparable returns an error if some of the summaries are of questions at recorded
// positions, and others are not. Those would face other positions.
func checkComparable(summaries ...*Summary) error {
	at := slices.IndexFunc(summaries, func(s *Summary) bool { return s.Kind.Position })
	for _, s := range summaries {
		if i := slices.IndexFunc(s.Parts(), func(p Summary) bool { return p.Games > 0 && !p.Kind.Position }); at >= 0 && i >= 0 {
			other := s.Parts()[i]
			return fault.Input("%s has one question at each recorded position, and %s has not, so they can't be paired; "+
				"to get its own questions as such a run, play %s again at each turn with the questioner recorded (see docs/replay.md)",
				summaries[at].Name, other.Name, other.Run.Dir)
		}
	}
	return nil
}
