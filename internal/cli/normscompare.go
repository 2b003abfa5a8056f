package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/elicit"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/norms"
)

type normsCompareOptions struct {
	norms      normsFlags
	thresholds [2]*float64
	format     *table.Format
}

func newNormsCompareCommand(a *frame.App) *cobra.Command {
	var o normsCompareOptions
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Measure how alike two sets of norms are",
		Long: `Count the concepts, features and yeses that two sets of norms share, and correlate
the cosine similarities of all pairs of shared concepts. The correlation doesn't
depend on how the features are worded. Concepts are matched by their exact names.
The flags that say how to read norms apply to both.`,
		Example: `  twentyq norms compare mcrae gpt-small
  twentyq norms compare mcrae listed/norms.csv --threshold-b 3.5 --format json`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), a, args) },
	}
	o.norms.registerOptions(cmd)
	for i, side := range []string{"a", "b"} {
		cmd.Flags().Func("threshold-"+side, "the threshold `NUMBER` for "+strings.ToUpper(side)+" alone", func(s string) error {
			v, err := frame.ParseNumber(s)
			o.thresholds[i] = &v
			return err
		})
	}
	o.format = frame.FormatFlag(cmd)
	return cmd
}

// A normsComparison is the JSON of norms compare.
type normsComparison struct {
	A        norms.Source `json:"a"`
	B        norms.Source `json:"b"`
	Concepts int          `json:"concepts"`
	Pairs    int          `json:"pairs"`
	// R is null if the similarities don't vary.
	R             *float64                  `json:"r"`
	Overlap       map[string]elicit.Overlap `json:"overlap"`
	Featureless   []string                  `json:"concepts_without_features"`
	ModelLabelled bool                      `json:"norms_model_labelled"`
}

var overlapNames = []string{"concepts", "features", "yes_cells"}

func (o *normsCompareOptions) run(ctx context.Context, a *frame.App, names []string) error {
	var sides [2]*norms.Norms
	for i, name := range names {
		choice := o.norms.choice()
		choice.Norms, choice.Threshold = name, cmp.Or(o.thresholds[i], choice.Threshold)
		var err error
		if sides[i], err = a.Env().OpenNorms(choice); err != nil {
			return err
		}
	}
	c, err := elicit.Compare(ctx, sides[0], sides[1])
	if err != nil {
		return err
	}
	r := normsComparison{
		A: sides[0].Source, B: sides[1].Source, Concepts: c.Concepts.Both, Pairs: c.Pairs, Featureless: append([]string{}, c.Featureless...),
		Overlap:       map[string]elicit.Overlap{"concepts": c.Concepts, "features": c.Features, "yes_cells": c.Cells},
		ModelLabelled: sides[0].Source.ModelLabelled || sides[1].Source.ModelLabelled,
	}
	if c.Featureless != nil {
		a.Warnf("left out of r, for having no feature in one of the norms: %s", text.CountSome(c.Featureless, "concept"))
	}
	for i, unknown := range c.Unknown {
		if unknown > 0 {
			a.Warnf("%s has %s for the shared concepts; r and the overlap count only yeses, so an unknown cell counts like a no", sides[i].Source.Name, text.Count(unknown, "unknown cell"))
		}
	}
	noteNearMatches(a, sides[0], sides[1])
	if math.IsNaN(c.R) {
		a.Warnf("there is no correlation: it needs three or more shared concepts whose similarities vary, and these norms share %d", r.Concepts)
	} else {
		r.R = &c.R
	}
	switch *o.format {
	case table.JSON:
		return store.EncodeJSON(a.Stdout, r)
	case table.CSV:
		return table.Write(a.Stdout, table.CSV, r.row(c.R))
	}
	return table.WriteAll(a.Stdout, *o.format, r.sheets(c.R))
}

// noteNearMatches points out concepts that are not matched only because of their spelling.
func noteNearMatches(app *frame.App, a, b *norms.Norms) {
	onlyB := map[string]string{}
	for _, concept := range b.Concepts() {
		if !a.HasConcept(concept) {
			onlyB[text.Loose(concept)] = concept
		}
	}
	var near []string
	for _, concept := range a.Concepts() {
		if other, ok := onlyB[text.Loose(concept)]; ok && !b.HasConcept(concept) {
			near = append(near, fmt.Sprintf("%q/%q", concept, other))
		}
	}
	if near != nil {
		app.Warnf("not matched, since their letter case or spacing differs: %s; to compare them, give them one spelling", text.CountSome(near, "concept"))
	}
}

func (c normsComparison) row(r float64) table.Sheet {
	columns := []string{"a", "b", "concepts", "pairs", "r"}
	row := []table.Cell{table.Text(c.A.Name), table.Text(c.B.Name), table.Int(c.Concepts), table.Int(c.Pairs), table.Float(r, -1)}
	for _, name := range overlapNames {
		o := c.Overlap[name]
		columns, row = append(columns, name+"_a", name+"_b", name+"_both"), append(row, table.Int(o.A), table.Int(o.B), table.Int(o.Both))
	}
	return table.Sheet{Columns: append(columns, "norms_model_labelled"), Rows: [][]table.Cell{append(row, table.Bool(c.ModelLabelled))}}
}

func (c normsComparison) sheets(r float64) []table.Sheet {
	var sources []string
	for i, s := range []norms.Source{c.A, c.B} {
		note := fmt.Sprintf("%c is %s", "AB"[i], s.Name)
		if s.ModelLabelled {
			note += ", which is model-labelled"
		}
		sources = append(sources, note+".")
	}
	overlap := table.Sheet{
		Title: "Overlap", Columns: []string{"of", "A", "B", "both", "Jaccard"},
		Notes: append([]string{"Features and yes cells are those of the shared concepts, and match only where they are worded alike."}, sources...),
	}
	for _, name := range overlapNames {
		o := c.Overlap[name]
		overlap.Rows = append(overlap.Rows, []table.Cell{table.Text(strings.ReplaceAll(name, "_", " ")), table.Int(o.A), table.Int(o.B), table.Int(o.Both), table.Float(o.Jaccard(), 3)})
	}
	return []table.Sheet{overlap, {
		Title: "Similarity of concepts", Columns: []string{"concepts", "pairs", "r"},
		Rows:  [][]table.Cell{{table.Int(c.Concepts - len(c.Featureless)), table.Int(c.Pairs), table.Float(r, 3)}},
		Notes: append([]string{"Pearson's r between the pairs' cosine similarities in A and in B, with yes as 1 and all else as 0."}, sources...),
	}}
}
