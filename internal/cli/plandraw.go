package cli

import (
	"fmt"
	"strings"

	"twentyq/internal/cli/frame"
	"twentyq/internal/figure"
	"twentyq/internal/search/planner"
	"twentyq/internal/table"
)

// A tree of more than mostDrawn items is drawn to drawnDepth questions only.
const (
	mostDrawn  = 128
	drawnDepth = 5
)

func (p *planned) draw(a *frame.App, dir string, o figure.Options) error {
	depth := len(p.items)
	if len(p.items) > mostDrawn {
		depth = drawnDepth
		a.Notef("with more than %d items only the first %d questions are drawn; the CSV files contain the whole trees", mostDrawn, drawnDepth)
	}
	footnote := ""
	if p.norms.Source.ModelLabelled {
		footnote = modelLabelledNote
	}
	var figures []figure.Figure
	for _, t := range p.trees() {
		figures = append(figures, figure.Figure{
			Name: "plan-" + t.key, Wide: true, Footnote: footnote,
			Panels: []figure.Panel{{Title: t.heading(), Plot: p.drawing(t.tree, "", depth), Data: markModelLabelled(p.steps(t), p.norms, table.CSV)}},
		})
	}
	files, warnings, err := figure.Save(dir, figures, o)
	if err != nil {
		return fmt.Errorf("drawing the trees: %w", err)
	}
	a.WarnEach(warnings)
	a.Notef("wrote %s", strings.Join(files, ", "))
	return nil
}

func (p *planned) drawing(t *planner.Tree, edge string, depth int) figure.Tree {
	if depth == 0 && len(t.Items) > 1 {
		return figure.Tree{Label: p.size(len(t.Items)), Edge: edge}
	}
	words, branches := p.describe(t)
	drawn := figure.Tree{Label: words, Edge: edge}
	for _, b := range branches {
		drawn.Children = append(drawn.Children, p.drawing(b.tree, b.answer, depth-1))
	}
	return drawn
}
