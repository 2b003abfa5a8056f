package games

import (
	"cmp"
	"slices"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/table"
)

// findDesign finds the columns hypotheses and given. A lab may use those names for
// something else, so each counts only if a cell has its form.
func (g *gamesTable) findDesign(firstRelease bool) error {
	g.hypotheses, g.given = -1, -1
	if firstRelease {
		return nil
	}
	hypotheses, errHypotheses := g.Column("hypotheses")
	given, errGiven := g.Column("given")
	for _, row := range g.Rows {
		if g.hypotheses < 0 && g.namesCandidate(row, slices.Concat(splitHypotheses(g.cell(row, hypotheses), nil)...)) {
			g.hypotheses = hypotheses
		}
		if strings.Contains(g.cell(row, given), "=") {
			g.given = given
		}
	}
	return cmp.Or(errHypotheses, errGiven)
}

// findNames finds the columns aliases and theme.
func (g *gamesTable) findNames(firstRelease bool) error {
	if g.aliases, g.theme = -1, -1; firstRelease && g.hasCandidates() {
		return nil
	}
	var errs [2]error
	g.aliases, errs[0] = g.Column("aliases", "alias")
	g.theme, errs[1] = g.Column("theme", "themes")
	return cmp.Or(errs[:]...)
}

// namesCandidate reports whether any of the names is a candidate of the row.
func (g *gamesTable) namesCandidate(row table.Row, names []string) bool {
	if len(names) == 0 {
		return false
	}
	candidates := table.SplitList(g.cell(row, g.candidates))
	for _, col := range g.candidateColumns {
		candidates = append(candidates, g.cell(row, col))
	}
	keys := spellingKeys(candidates)
	return slices.ContainsFunc(names, func(name string) bool { return keys[spellingKey(name)] })
}

func spellingKeys(names []string) map[string]bool {
	keys := make(map[string]bool, len(names))
	for _, name := range names {
		keys[spellingKey(name)] = true
	}
	return keys
}

// readDesign adds to a game what is given, its hypotheses, and the members of its target.
func (g *gamesTable) readDesign(row table.Row, game *Game) (err error) {
	if game.Given, err = ParseGiven(g.cell(row, g.given)); err != nil {
		return g.Errorf(row, "%v", err)
	}
	if cell := g.cell(row, g.hypotheses); cell != "" {
		keys := spellingKeys(game.Candidates)
		game.Hypotheses, game.Category = splitHypotheses(cell, keys), splitMembers(game.Target, keys)
	} else if members := splitMembers(game.Target, nil); len(members) > 1 && !g.namesCandidate(row, []string{game.Target}) && g.namesCandidate(row, members) {
		return g.Errorf(row, "the target %q is a list, which makes it a category; add a column hypotheses, with cells like cat+dog; owl+hen", game.Target)
	}
	return nil
}

var (
	// nestedLists matches [[…], […]], as Python and JSON write it.
	nestedLists = lazyregexp.New(`(?s)^\[\s*(\[.*\])\s*,?\s*\]$`)
	// bracketedSet matches {cat, dog}, as games show prints it, and (cat, dog) and [cat, dog] without quotes.
	bracketedSet = lazyregexp.New(`^\s*[({\[]([^'"]*)[)}\]]\s*$`)
	innerList    = lazyregexp.New(`\[[^\[\]]*\]`)
)

// splitHypotheses reads "cat+dog; owl+hen", "cat;dog | owl;hen", a hypothesis in each line, and lists of lists.
func splitHypotheses(cell string, candidates map[string]bool) (hypotheses [][]string) {
	parts := table.SplitList(cell)
	lines := slices.Collect(strings.Lines(cell))
	switch m := nestedLists.FindStringSubmatch(cell); {
	case m != nil:
		parts = innerList.FindAllString(m[1], -1)
	case strings.Contains(cell, "|"):
		parts = strings.Split(cell, "|")
	case len(lines) > 1 && !strings.Contains(cell, "+"):
		parts = lines
	}
	for _, part := range parts {
		if m := bracketedSet.FindStringSubmatch(part); m != nil && !candidates[spellingKey(part)] {
			part = m[1]
		}
		if members := splitMembers(part, candidates); len(members) > 0 {
			hypotheses = append(hypotheses, members)
		}
	}
	return hypotheses
}

// splitMembers reads a list as table.SplitList does, or with + between its names. It never
// splits the name of a candidate; those are given by their spelling keys.
func splitMembers(cell string, candidates map[string]bool) (members []string) {
	if candidates[spellingKey(cell)] {
		return []string{table.Clean(cell)}
	}
	for _, entry := range table.SplitList(cell) {
		if candidates[spellingKey(entry)] {
			members = append(members, entry)
			continue
		}
		for name := range strings.SplitSeq(entry, "+") {
			if name = table.Clean(name); name != "" {
				members = append(members, name)
			}
		}
	}
	return members
}
