package elicit

import (
	"cmp"
	"path/filepath"
	"slices"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/search/board"
	"twentyq/internal/setting"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/norms"
)

// maxCells keeps the table of dense norms within the size of a file that can be read.
const maxCells = 2_000_000

// Which features a grid has.
const (
	AllFeatures = "all"
	// ListedFeatures are those that at least one of the chosen concepts has.
	ListedFeatures = "listed"
	// PaperFeatures are those of [norms.Norms.PaperFeatures].
	PaperFeatures = "paper"
)

// A Choice picks the concepts and features of a grid.
type Choice struct {
	// Concepts and the candidates of Games are joined. With neither, all concepts are chosen.
	Concepts []string
	Games    []games.Game
	// Features is one of the constants above. The categories, and the features that
	// the games name, are always kept.
	Features string
}

type cell struct {
	label norms.Label
	// judged is set once somebody has answered, even if the answer is unknown.
	judged bool
	origin norms.Origin
}

// A Grid is some concepts × features of norms, in which the cells that nobody has
// judged are filled in. Such a cell is unknown until then, and no other cell ever changes.
type Grid struct {
	norms              *norms.Norms
	concepts, features []string
	// cells are by feature, then by concept.
	cells [][]cell
	// Kept counts the cells that the norms have judged.
	Kept int
}

// NewGrid takes the chosen part of the norms.
func NewGrid(n *norms.Norms, choice Choice) (*Grid, error) {
	g := &Grid{norms: n}
	var err error
	if g.concepts, err = choice.concepts(n); err != nil {
		return nil, err
	}
	if g.features, err = choice.features(n, g.concepts); err != nil {
		return nil, err
	}
	if g.Size() > maxCells {
		return nil, fault.Input("%d concepts × %d features are more than the %d cells that dense norms may have; choose fewer with %s, %s or %s",
			len(g.concepts), len(g.features), maxCells, fault.Setting("concepts"), fault.Setting("games"), fault.Setting("features"))
	}
	name := filepath.Base(n.Source.Name)
	for _, feature := range g.features {
		column := make([]cell, len(g.concepts))
		for c, concept := range g.concepts {
			origin, judged := n.Origin(concept, feature)
			if !judged && n.YesOrNo(feature) {
				column[c].label = norms.Unknown
				continue
			}
			origin.Name = cmp.Or(origin.Name, name)
			column[c] = cell{n.Label(concept, feature), true, origin}
			g.Kept++
		}
		g.cells = append(g.cells, column)
	}
	return g, nil
}

func (c Choice) concepts(n *norms.Norms) ([]string, error) {
	chosen := slices.Clone(c.Concepts)
	for _, g := range c.Games {
		chosen = append(chosen, g.Candidates...)
		if len(g.Candidates) == 0 && g.Target != "" {
			chosen = append(chosen, g.Target)
		}
	}
	if len(chosen) == 0 {
		chosen = n.Concepts()
	}
	concepts := board.NewFinder(n)
	for i, name := range chosen {
		var ok bool
		if chosen[i], ok = concepts.Lookup(name); !ok {
			return nil, fault.Input("the norms %s have no concept %q (the nearest is %q); fix the name, or give other norms", n.Source.Name, name, text.Nearest(name, n.Concepts()))
		}
	}
	// Sorted, the same concepts in another order make the same requests.
	slices.Sort(chosen)
	return slices.Compact(chosen), nil
}

func (c Choice) features(n *norms.Norms, concepts []string) ([]string, error) {
	named, err := games.BuildOptions{}.CategoriesIn(n)
	if err != nil {
		return nil, err
	}
	switch c.Features {
	case AllFeatures:
		named = append(named, n.Features()...)
	case ListedFeatures:
		named = append(named, slices.DeleteFunc(n.Features(), func(feature string) bool {
			return n.YesOrNo(feature) && !slices.ContainsFunc(concepts, func(concept string) bool { return n.Label(concept, feature) == norms.Yes })
		})...)
	case PaperFeatures:
		paper, err := n.PaperFeatures()
		if err != nil {
			return nil, err
		}
		named = append(named, paper...)
	default:
		return nil, setting.BadChoice("features", c.Features, []string{AllFeatures, ListedFeatures, PaperFeatures})
	}
	for _, g := range c.Games {
		for _, split := range g.Splits() {
			for _, side := range split.Sides {
				named = append(named, side.Feature)
			}
		}
		for _, fact := range g.Given {
			if feature, ok := n.FindFeature(fact.Feature); ok {
				named = append(named, feature)
			}
		}
	}
	slices.Sort(named)
	return slices.DeleteFunc(slices.Compact(named), func(feature string) bool { return n.Question(feature) == "" }), nil
}

// Size is the number of cells.
func (g *Grid) Size() int { return len(g.concepts) * len(g.features) }

// Shape says how large the grid is: "8 concepts × 51 features".
func (g *Grid) Shape() string {
	return text.Count(len(g.concepts), "concept") + " × " + text.Count(len(g.features), "feature")
}

// A Request asks about one feature for some concepts that nobody has judged on it.
type Request struct {
	Question string
	Concepts []string
	cells    []*cell
}

// Open returns all cells that nobody has judged, with at most so many in a request.
func (g *Grid) Open(most int) (requests []Request) {
	for f, feature := range g.features {
		r := Request{Question: g.norms.Question(feature)}
		for c, concept := range g.concepts {
			if !g.cells[f][c].judged {
				r.Concepts, r.cells = append(r.Concepts, concept), append(r.cells, &g.cells[f][c])
			}
		}
		// The parts are about equal, since the length of a list may affect the answers.
		n := len(r.cells)
		parts := (n + most - 1) / most
		for part := range parts {
			from, to := part*n/parts, (part+1)*n/parts
			requests = append(requests, Request{r.Question, r.Concepts[from:to], r.cells[from:to]})
		}
	}
	return requests
}

// Answer records a model's labels. Different requests may be answered at the same time.
func (r Request) Answer(labels games.Labels, model string) {
	for i, c := range r.cells {
		*c = cell{labels.At(i), true, norms.Origin{Name: ModelSource(model), ModelLabelled: true}}
	}
}

// Added counts the labels of the cells that the norms had not judged.
func (g *Grid) Added() map[norms.Label]int {
	added := map[norms.Label]int{}
	for f, feature := range g.features {
		for c, concept := range g.concepts {
			if _, judged := g.norms.Origin(concept, feature); !judged && g.norms.YesOrNo(feature) {
				added[g.cells[f][c].label]++
			}
		}
	}
	return added
}

// Table returns the dense norms. An unknown cell has an empty value.
func (g *Grid) Table() table.Sheet {
	sheet := table.Sheet{Columns: []string{"concept", "feature", "value", "source", "model_labelled"}}
	words := map[norms.Label]string{norms.Yes: "yes", norms.No: "no"}
	// The digit of "bat1" is a sense only in the GPT norms' own layout.
	hiddenSense := func(concept string) bool { return g.norms.Word(concept) != gametext.DropSense(concept) }
	if slices.ContainsFunc(g.concepts, hiddenSense) {
		sheet.Columns = append(sheet.Columns, "sense_of")
	}
	for c, concept := range g.concepts {
		var sense []table.Cell
		if hiddenSense(concept) {
			sense = []table.Cell{table.Text(g.norms.Word(concept))}
		}
		for f, feature := range g.features {
			at := g.cells[f][c]
			value, labelled := words[at.label], table.Missing()
			if !g.norms.YesOrNo(feature) {
				value = g.norms.Value(concept, feature)
			}
			if at.judged {
				labelled = table.Bool(at.origin.ModelLabelled)
			}
			row := []table.Cell{table.Text(concept), table.Text(feature), table.Optional(value), table.Optional(at.origin.Name), labelled}
			sheet.Rows = append(sheet.Rows, append(row, sense...))
		}
	}
	return sheet
}
