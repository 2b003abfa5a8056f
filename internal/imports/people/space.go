package people

import (
	"cmp"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	searchboard "twentyq/internal/search/board"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

const maxCandidates = 10_000

func sameList(a, b string) bool { return sameNames(table.SplitList(a), table.SplitList(b)) }

func sameNames(a, b []string) bool {
	keys := func(names []string) []string {
		list := make([]string, len(names))
		for i, name := range names {
			list[i] = NameKey(name)
		}
		slices.Sort(list)
		return list
	}
	return slices.Equal(keys(a), keys(b))
}

// spellCandidates chooses one spelling of each name for the whole table, so that
// games on the same set are recognized. That of the norms wins, and then lower case.
func (r *reader) spellCandidates() {
	last := ""
	for _, row := range r.table.Rows {
		cell := r.cell(row, candidatesRole)
		if cell == last {
			continue
		}
		last = cell
		for _, name := range table.SplitList(cell) {
			key := NameKey(name)
			if known, ok := r.candidates[key]; !ok || known != strings.ToLower(known) && name == strings.ToLower(name) {
				r.candidates[key] = name
			}
		}
	}
	if r.Norms == nil {
		return
	}
	finder := searchboard.NewFinder(r.Norms)
	for key, name := range r.candidates {
		if concept, ok := finder.Lookup(name); ok {
			r.candidates[key] = concept
		}
	}
}

// readSpace returns a game's candidates and what else the games file says of it. They come
// from that file, or else from the table, or else from the norms. The board is nil after a problem.
func (r *reader) readSpace(d *draft) (games.Game, *board) {
	game := games.Game{ID: d.key.Game}
	var b *board
	switch {
	case r.Games != nil:
		listed, ok := r.findGame(d)
		if !ok {
			return game, nil
		}
		game, b = listed, r.boardOf("game "+listed.ID, listed.Candidates, d.line())
		r.checkListed(d, game)
	case !r.has(candidatesRole): // none, if there are no norms
		b = r.boardOf("norms", r.concepts, d.line())
	case r.fill(d, candidatesRole, sameList):
		b = r.listedBoard(d.values[r.of[candidatesRole]])
	}
	if b != nil {
		game.Candidates = b.candidates
	}
	return game, b
}

// listedID spells a game's id as the games file does, since a spreadsheet drops the zeros of 007.
func (r *reader) listedID(id string) string {
	if r.gamesByID == nil {
		r.gamesByID, r.looseIDs = map[string]games.Game{}, map[string][]string{}
		for _, g := range r.Games.Games {
			r.gamesByID[g.ID], r.looseIDs[looseID(g.ID)] = g, append(r.looseIDs[looseID(g.ID)], g.ID)
		}
	}
	if alike := r.looseIDs[looseID(id)]; len(alike) == 1 {
		return alike[0]
	}
	return id
}

// findGame finds a game in the games file. A file with one game needs no column of ids.
func (r *reader) findGame(d *draft) (games.Game, bool) {
	all := r.Games.Games
	if !r.has(gameRole) {
		return all[0], true
	}
	if g, ok := r.gamesByID[d.key.Game]; ok {
		return g, true
	}
	ids := make([]string, len(all))
	for i, g := range all {
		ids[i] = g.ID
	}
	r.problems.Addf(d.line(), "the game %.60q is not in the games file, which has %s; use its ids, or say which column has them with %s",
		d.key.Game, text.QuoteSome(ids), columnSetting(gameRole, "HEADER"))
	return games.Game{}, false
}

// checkListed refuses a table whose candidates are not those of the games file.
func (r *reader) checkListed(d *draft, game games.Game) {
	if !r.has(candidatesRole) {
		return
	}
	d.takeValue(r.of[candidatesRole], sameList)
	for _, cell := range d.given(r.of[candidatesRole]) {
		if !sameNames(table.SplitList(cell.value), game.Candidates) {
			r.problems.Addf(cell.line, "game %.60q has other candidates here than in the games file; fix one of them, or use %s", game.ID, columnSetting(candidatesRole, ""))
			return
		}
	}
}

// listedBoard returns nil for a list that no game can be played on.
func (r *reader) listedBoard(cell placed) *board {
	key := "list " + cell.value
	if b := r.boards[key]; b != nil {
		return b
	}
	names, seen := table.SplitList(cell.value), map[string]bool{}
	if len(names) < 2 || len(names) > maxCandidates {
		r.problems.Addf(cell.line, "%.60q is %s; list from 2 to %d, separated by \";\"", cell.value, text.Count(len(names), "candidate"), maxCandidates)
		return nil
	}
	for i, name := range names {
		key := NameKey(name)
		if seen[key] {
			r.problems.Addf(cell.line, "the candidate %.60q is listed twice; remove one", name)
		}
		// A list with two kinds of separator would lose a candidate.
		if strings.ContainsAny(gametext.DropSense(name), ",|") && r.table.JSON == nil {
			r.warnings.Addf(cell.line, "%.60q is read as one candidate; use one kind of separator in a list", name)
		}
		names[i], seen[key] = r.candidates[key], true
	}
	return r.boardOf(key, names, cell.line)
}

// boardOf makes a board once for each key.
func (r *reader) boardOf(key string, candidates []string, line int) *board {
	if b := r.boards[key]; b != nil {
		return b
	}
	for _, name := range candidates {
		r.candidates[NameKey(name)] = cmp.Or(r.candidates[NameKey(name)], name)
		if r.Norms != nil && !r.Norms.HasConcept(name) {
			r.warnings.Addf(line, "the candidate %.60q is not in the norms, so they label no question of its games; the nearest is %q", name, text.Nearest(name, r.concepts))
		}
	}
	r.boards[key] = newBoard(candidates, r.aliases)
	return r.boards[key]
}

// readTarget returns the game with its target, or without one after a problem. A target in
// the table takes the place of the games file's, since labs use a set with several targets.
func (r *reader) readTarget(d *draft, game games.Game, b *board) games.Game {
	listed := game
	game.Target, game.Category = "", nil
	if r.Single {
		return game
	}
	if r.Games != nil && (!r.has(targetRole) || d.given(r.of[targetRole]) == nil && !r.fillDown[r.of[targetRole]]) {
		if b != nil && listed.Target == "" {
			r.problems.Addf(d.line(), "game %.60q has no target, here or in the games file; give it in a column \"target\"", listed.ID)
		}
		return listed
	}
	find := func(cell string) (int, bool) {
		if game.Hypotheses != nil {
			return findHypothesis(cell, game, b)
		}
		return b.find(cell)
	}
	same := func(x, y string) bool {
		if b == nil {
			return true
		}
		i, okX := find(x)
		k, okY := find(y)
		return okX && okY && i == k
	}
	if !r.fill(d, targetRole, same) || b == nil {
		return game
	}
	cell := d.values[r.of[targetRole]]
	line := max(cell.line, d.line())
	switch i, ok := find(cell.value); {
	case ok:
		return game.WithTarget(i)
	case game.Hypotheses != nil:
		r.problems.Addf(line, "the target %.60q is not one of the game's hypotheses; %s", cell.value, nameHypothesis)
	case len(b.findAll(cell.value)) > 1:
		r.problems.Addf(line, "the target %.60q is several candidates; if it is a category, give the game's hypotheses with %s", cell.value, fault.Setting("games"))
	default:
		r.problems.Addf(line, "the target %.60q is not a candidate; the nearest is %q", cell.value, text.Nearest(cell.value, b.candidates))
	}
	return game
}

// spaces returns the games to keep in the run, which are what lets it be analyzed without the
// games file and the norms. Without a file, each set of candidates counts as one game.
func (r *reader) spaces(records []*games.Record) []games.Game {
	if r.Games != nil {
		return r.Games.Games
	}
	if r.Norms == nil {
		return nil
	}
	var spaces []games.Game
	seen := map[string]bool{}
	for _, record := range records {
		if set := record.Set(); !seen[set] {
			spaces, seen[set] = append(spaces, games.Game{ID: set, Candidates: record.Candidates, Target: record.Target}), true
		}
	}
	return spaces
}
