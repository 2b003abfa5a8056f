package metrics

import (
	"slices"

	"twentyq/games"
	"twentyq/internal/pooling"
	"twentyq/internal/runfile"
)

// This file names units, so that they can be matched across runs.

// targetOf names a game's target as a unit, in any spelling.
func targetOf(r *games.Record) string { return (&games.Record{Target: r.Target}).Set() }

// setNames remembers the last result of pooling.SetOf. It needs a hash, and a set's games are usually adjacent.
type setNames struct {
	candidates, ruledOut []string
	name                 string
}

func (s *setNames) of(r *games.Record) string {
	if len(r.Candidates) == 0 || !slices.Equal(r.Candidates, s.candidates) || !slices.Equal(r.RuledOut, s.ruledOut) {
		*s = setNames{r.Candidates, r.RuledOut, pooling.SetOf(r)}
	}
	return s.name
}

// An origin is what a game's run adds to the names of its participant and its position.
type origin struct {
	// scope goes before the ids of participants, so that one run's p001 is not taken for another's.
	scope    string
	settings runfile.Settings
}

func originOf(run *games.Run) origin {
	o := origin{settings: runfile.ReadSettings(run.Manifest.Settings)}
	switch {
	case o.settings.FromPseudonyms:
		o.scope = run.Manifest.Inputs[runfile.FromInput] + "\x00" // the same for all runs from one source
	case o.settings.HasPseudonyms():
		o.scope = run.Dir + "\x00"
	}
	return o
}
