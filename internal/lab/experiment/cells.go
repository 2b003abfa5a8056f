package experiment

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/menu"
	"twentyq/internal/text"
)

// Factorial returns the design that deals these cells to participants. Each cell is a design
// with its own Name and Levels. The factors in within vary within each person, and all others
// between people. What belongs to the whole run, such as Dir and Words, comes from run.
func Factorial(run Design, cells []Design, within []string) (Design, error) {
	d := run
	d.Cells, d.Within, d.Scored, d.Practice = cells, within, Set{}, Set{}
	known := map[string]bool{}
	for i := range cells {
		c := &cells[i]
		if (c.Mode() == Spoken) != (cells[0].Mode() == Spoken) {
			return d, fault.Input("questions are spoken in some cells and typed in others; give all of them one %s", fault.Setting("question-mode"))
		}
		d.Answerer = cmp.Or(d.Answerer, c.Answerer)
		d.Scored.Norms = cmp.Or(d.Scored.Norms, c.Scored.Norms)
		if n := c.Scored.Norms; n != nil && n.Source.SHA256 != d.Scored.Norms.Source.SHA256 {
			return d, fault.Input("the cell %s has other norms than the cells before it; people's games go into one run, so give all of them the same norms", c.Name)
		}
		for _, g := range c.Scored.Games {
			if !known[g.ID] {
				known[g.ID], d.Scored.Games = true, append(d.Scored.Games, g)
			}
		}
	}
	return d, d.sizeBlocks()
}

// AllCells returns the cells of a factorial design, and else the design itself.
func (d *Design) AllCells() (cells []*Design) {
	for i := range d.Cells {
		cells = append(cells, &d.Cells[i])
	}
	if cells == nil {
		return []*Design{d}
	}
	return cells
}

// CellName returns the name of a cell, and "" for a design without cells.
func (d *Design) CellName() string {
	if d.gamesInAll == 0 {
		return ""
	}
	return d.Name
}

// between returns the factors that vary between people.
func (d *Design) between() (factors []string) {
	for _, c := range d.Cells {
		for _, l := range c.Levels {
			if !slices.Contains(d.Within, l.Factor) {
				factors = text.AppendNew(factors, l.Factor)
			}
		}
	}
	return factors
}

// groups returns the cells by their levels of the between factors. A person plays all cells of one group.
func (d *Design) groups() (groups [][]*Design) {
	levelsBetween := func(c *Design) []games.Level {
		return slices.DeleteFunc(slices.Clone(c.Levels), func(l games.Level) bool { return slices.Contains(d.Within, l.Factor) })
	}
	for _, c := range d.AllCells() {
		i := slices.IndexFunc(groups, func(g []*Design) bool { return slices.Equal(levelsBetween(g[0]), levelsBetween(c)) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

// sizeBlocks decides how many games a person plays in each cell, such that they meet no set
// of candidates twice. The default is the largest number that fits every cell.
func (d *Design) sizeBlocks() error {
	sets, sharing, most := map[*Design]map[string]bool{}, map[*Design][]*Design{}, len(d.Scored.Games)
	for _, c := range d.AllCells() {
		sets[c] = map[string]bool{}
		for _, g := range c.Scored.Games {
			sets[c][g.Start(1).Set()] = true
		}
	}
	for _, group := range d.groups() {
		for _, c := range group {
			// These are the cells of its group that use any of its sets, itself included.
			sharing[c] = slices.DeleteFunc(slices.Clone(group), func(other *Design) bool {
				return !slices.ContainsFunc(slices.Collect(maps.Keys(sets[c])), func(set string) bool { return sets[other][set] })
			})
			most = min(most, len(sets[c])/len(sharing[c]))
		}
	}
	for _, c := range d.AllCells() {
		c.PerParticipant = cmp.Or(c.PerParticipant, most, 1)
	}
	sum := func(cells []*Design) (n int) {
		for _, c := range cells {
			n += c.PerParticipant
		}
		return n
	}
	for _, group := range d.groups() {
		for _, c := range group {
			if c.gamesInAll = sum(group); sum(sharing[c]) > len(sets[c]) {
				return fault.Input("the cell %s has %s of candidates, and each person would play %d of its games over %s, so they would meet a set twice; add sets, or lower %s",
					c.Name, text.Count(len(sets[c]), "set"), sum(sharing[c]), text.Count(len(sharing[c]), "cell"), fault.Setting("games-per-participant"))
			}
		}
	}
	return nil
}

// A cell is a design with its games indexed for play.
type cell struct {
	*Design
	scored, practice indexedSet
}

// An indexedSet is a Set with its games by id, their menus, and the rules by which they start.
type indexedSet struct {
	Set
	games map[string]games.Game
	menus *menu.Source
	rules *games.Rules
}

func newCell(d *Design) *cell {
	index := func(s Set) indexedSet { return indexedSet{s, byID(s.Games), menu.NewSource(s.Norms), d.rulesOf(s)} }
	return &cell{d, index(d.Scored), index(d.Practice)}
}

func (c *cell) setOf(r *round) indexedSet {
	if r.practice {
		return c.practice
	}
	return c.scored
}

// levels returns the columns that the cell adds to its games.
func (c *cell) levels() map[string]string {
	if c.CellName() == "" {
		return nil
	}
	levels := map[string]string{}
	for _, l := range c.Levels {
		levels[l.Factor] = l.Name
	}
	return levels
}

// shareSettings returns the settings that all cells have, and a text that gives each cell's others.
func shareSettings(cells []*Design) (shared map[string]string, own string) {
	all := make([]map[string]string, len(cells))
	for i, c := range cells {
		all[i] = c.settings().Map()
	}
	shared = maps.Clone(all[0])
	maps.DeleteFunc(shared, func(key, value string) bool {
		return slices.ContainsFunc(all, func(other map[string]string) bool { return other[key] != value })
	})
	parts := make([]string, len(cells))
	for i, c := range cells {
		parts[i] = c.Name + " (" + text.Count(c.PerParticipant, "game")
		for _, key := range slices.Sorted(maps.Keys(all[i])) {
			if _, isShared := shared[key]; !isShared {
				parts[i] += ", " + key + " " + all[i][key]
			}
		}
		parts[i] += ")"
	}
	return shared, strings.Join(parts, "; ")
}

// A play is one of a participant's rounds, with its cell and its game.
type play struct {
	*round
	*progress
	// index is the round's, from 0.
	index int
	d     *cell
	set   indexedSet
	g     games.Game
}

func (p *Participant) at(index int) play {
	r := &p.rounds[index]
	c := p.e.cells[r.cell]
	return play{r, p.progress, index, c, c.setOf(r), c.setOf(r).games[r.game]}
}

// now returns the round that was begun last.
func (p *Participant) now() play { return p.at(p.begun - 1) }
