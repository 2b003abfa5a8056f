package games

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// priorNames are the names of a game's priors, as a column or as a JSON key.
// The preferred one comes first.
var priorNames = []string{"priors", "prior", "weights", "weight", "probabilities", "probability", "probs", "prob"}

// The headers of a table that has a column for each candidate, or for each prior.
var (
	numberedCandidate = lazyregexp.New(`(?i)^(?:candidate|item)[ _.-]?(\d+)$`)
	numberedPrior     = lazyregexp.New(`(?i)^(?:priors?|weights?|probs?|probability)[ _.-]?(\d+)$`)
)

// A gamesTable has one game in each row.
type gamesTable struct {
	*table.Table
	// Columns, or -1.
	id, target, candidates, priors, hypotheses, given, aliases, theme int
	// candidateColumns replace a missing column of candidates, and
	// priorColumns one of priors. The latter are keyed by their number.
	candidateColumns []int
	priorColumns     map[int]int
	// anyCandidates is set if some row has candidates, or should have.
	anyCandidates bool
}

func readGamesTable(path string, content []byte, o ReadOptions) ([]draft, error) {
	t, err := table.Parse(path, content, table.Options{Expect: []string{"candidates", "items", "target"}, Decoder: o.decoder()})
	if err != nil {
		return nil, err
	}
	g := gamesTable{Table: t}
	if err := cmp.Or(g.findColumns(!o.TargetsOptional), g.findPriors(o.FirstRelease), g.findDesign(o.FirstRelease), g.findNames(o.FirstRelease)); err != nil {
		return nil, err
	}
	drafts := make([]draft, len(t.Rows))
	for i, row := range t.Rows {
		if drafts[i], err = g.game(row); err != nil {
			return nil, err
		}
	}
	if unused := g.unusedColumns(); len(unused) > 0 && o.Notef != nil {
		o.Notef("%s: columns not used: %s; a table of games may have id, candidates, target, priors, hypotheses (like cat+dog; owl), given (like legs=4), aliases and theme", path, text.QuoteSome(unused))
	}
	return drafts, nil
}

func (g *gamesTable) findColumns(needTargets bool) error {
	var errs [3]error
	for col, name := range g.Header {
		if numberedCandidate.MatchString(name) {
			g.candidateColumns = append(g.candidateColumns, col)
		}
	}
	find := func(required bool, names ...string) (int, error) {
		if required {
			return g.Require(names...)
		}
		return g.Column(names...)
	}
	g.target, errs[1] = find(needTargets, "target")
	if candidates, _ := g.Column("candidates", "items"); len(g.Header) == 1 && g.target < 0 && candidates < 0 {
		return g.Errorf(table.Row{Line: g.HeaderLine}, `no column is named "candidates" or "target"; the header has %.60q. For games without a list, put the header "target" above the first target`, g.Header[0])
	}
	if g.candidates, errs[0] = g.Column("candidates", "items"); errs[0] == nil && !g.hasCandidates() && g.meansCandidates() {
		g.candidates, errs[0] = g.Require("candidates", "items")
	}
	g.id, errs[2] = g.Column("id", "game", "game_id")
	if g.candidates >= 0 {
		g.candidateColumns = nil
	}
	g.anyCandidates = len(g.candidateColumns) > 0 || slices.ContainsFunc(g.Rows, func(r table.Row) bool { return g.cell(r, g.candidates) != "" })
	return cmp.Or(errs[:]...)
}

func (g *gamesTable) hasCandidates() bool { return g.candidates >= 0 || len(g.candidateColumns) > 0 }

// meansCandidates reports whether a table that has no column of candidates looks as if it
// should: it has no targets, or another column lists a target among other names.
func (g *gamesTable) meansCandidates() bool {
	if g.target < 0 {
		return true
	}
	aliases, _ := g.Column("aliases", "alias")
	for _, row := range g.Rows {
		for col, cell := range row.Cells {
			if names := table.SplitList(cell); col != aliases && len(names) > 1 && spellingKeys(names)[spellingKey(row.Cells[g.target])] {
				return true
			}
		}
	}
	return false
}

// findPriors takes a column such as "weight" only if it has lists, because one
// value for a game can't weigh the candidates.
func (g *gamesTable) findPriors(firstRelease bool) (err error) {
	if firstRelease {
		g.priors, err = g.Column("priors", "prior")
		return err
	}
	for _, name := range priorNames {
		if g.priors, err = g.Column(name); err != nil {
			return err
		}
		hasList := func(row table.Row) bool {
			numbers, _ := table.Numbers(g.cell(row, g.priors))
			return len(numbers) > 1 || strings.ContainsAny(g.cell(row, g.priors), ";|") // a list with a typing error
		}
		if g.priors >= 0 && (name == "priors" || name == "prior" || slices.ContainsFunc(g.Rows, hasList)) {
			return nil
		}
	}
	g.priors, g.priorColumns = -1, map[int]int{}
	for col, name := range g.Header {
		if n, ok := numberIn(numberedPrior, name); ok {
			if other, twice := g.priorColumns[n]; twice {
				return g.Errorf(table.Row{Line: g.HeaderLine}, "%q and %q both weigh candidate %d; rename or remove one", g.Header[other], name, n)
			}
			g.priorColumns[n] = col
		}
	}
	return nil
}

func numberIn(pattern lazyregexp.Regexp, header string) (n int, ok bool) {
	m := pattern.FindStringSubmatch(header)
	if m == nil {
		return 0, false
	}
	n, err := strconv.Atoi(m[1])
	return n, err == nil
}

// cell is "" for a column that isn't there, and for the NA that R writes for an empty cell.
func (g *gamesTable) cell(row table.Row, col int) string {
	if col < 0 || row.Cells[col] == "NA" {
		return ""
	}
	return row.Cells[col]
}

func (g *gamesTable) game(row table.Row) (d draft, err error) {
	d = draft{Game: Game{ID: g.cell(row, g.id), Target: g.cell(row, g.target)}, place: g.Path + ":" + strconv.Itoa(row.Line)}
	d.Candidates, d.Aliases, d.Theme = table.SplitList(g.cell(row, g.candidates)), table.SplitList(g.cell(row, g.aliases)), g.cell(row, g.theme)
	if len(d.Candidates) == 1 {
		return d, g.Errorf(row, "%q is a single candidate; list at least two, and separate them with ; or |", d.Candidates[0])
	}
	if next := g.candidates + 1; g.candidates >= 0 && next < len(g.Header) && g.Header[next] == "" && g.cell(row, next) != "" {
		return d, g.Errorf(row, "%q is next to the candidates in a column without a name; put all candidates in one cell, or name the column", row.Cells[next])
	}
	var numbers []int // of the candidates' columns
	for _, col := range g.candidateColumns {
		if name := g.cell(row, col); name != "" {
			n, _ := numberIn(numberedCandidate, g.Header[col])
			d.Candidates, numbers = append(d.Candidates, name), append(numbers, n)
		}
	}
	// Among games with candidates, an empty cell is more likely forgotten than meant.
	if len(d.Candidates) == 0 && g.anyCandidates {
		return d, g.Errorf(row, "this game has 0 candidates, and others have some; list them, or put games without a list in a table of their own")
	}
	if err := g.readDesign(row, &d.Game); err != nil {
		return d, err
	}
	if len(g.priorColumns) > 0 {
		d.Priors, err = g.numberedPriors(row, numbers)
	} else if d.Priors, err = table.Numbers(g.cell(row, g.priors)); err != nil {
		err = g.Errorf(row, "the prior %v; write the priors like 0.5;0.25;0.25", err)
	}
	return d, err
}

// numberedPriors gives each candidate the prior with the number of its column.
// Candidates that share one cell have no numbers, and take the priors in order.
func (g *gamesTable) numberedPriors(row table.Row, numbers []int) ([]float64, error) {
	given := map[int]float64{}
	for _, n := range slices.Sorted(maps.Keys(g.priorColumns)) {
		col := g.priorColumns[n]
		switch p, present, err := g.Number(row, col); {
		case err != nil:
			return nil, err
		case present && g.candidates < 0 && !slices.Contains(numbers, n):
			return nil, g.Errorf(row, "column %q has a prior, but there is no candidate %d; add the candidate, or empty the cell", g.Header[col], n)
		case present:
			given[n] = p
		}
	}
	if len(given) == 0 {
		return nil, nil
	}
	if g.candidates >= 0 {
		numbers = slices.Sorted(maps.Keys(g.priorColumns))[:len(given)]
	}
	priors := make([]float64, len(numbers))
	for i, n := range numbers {
		var ok bool
		if priors[i], ok = given[n]; !ok {
			return nil, g.Errorf(row, "candidate %d has no prior; give one for each candidate, or for none", n)
		}
	}
	return priors, nil
}

// unusedColumns names the other columns, unless they are empty or have no name.
func (g *gamesTable) unusedColumns() (names []string) {
	used := slices.Concat([]int{g.id, g.target, g.candidates, g.priors, g.hypotheses, g.given, g.aliases, g.theme}, g.candidateColumns, slices.Collect(maps.Values(g.priorColumns)))
	for col, name := range g.Header {
		filled := func(row table.Row) bool { return g.cell(row, col) != "" }
		if name != "" && !slices.Contains(used, col) && slices.ContainsFunc(g.Rows, filled) {
			names = append(names, name)
		}
	}
	return names
}
