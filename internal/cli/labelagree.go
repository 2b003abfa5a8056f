package cli

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/imports/coding"
	"twentyq/internal/report"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

type agreeOptions struct {
	out, show string
	format    *table.Format
}

var agreeParts = []string{"agreement", "confusion", "questions"}

// The default output has at most so many disputed questions, names in each, and sets with confusion tables.
const (
	shownDisputes = 10
	shownNames    = 4
	shownSets     = 3
)

func newLabelAgreeCommand(a *frame.App) *cobra.Command {
	var o agreeOptions
	cmd := &cobra.Command{
		Use:   "agree RUN|STUDY [NAME NAME...]",
		Short: "Measure how far sets of labels agree",
		Long: `Report how far sets of labels agree, whether people or models made them: the share,
Cohen's kappa, Krippendorff's alpha, the confusion table, and the questions with most
disagreement. Each distinct question × candidate counts once for the labels, and each
distinct question once for the types. "recorded" names the labels that came with the
games. Without names, all of the run's sets are compared. With a study's folder, each
item counts once over all its runs, and the default is the sets that they all have.

With -o, the disagreements go to a sheet. Resolve them in its columns label and
type, and "twentyq label read" makes a consensus set of it.`,
		Example: `  twentyq label agree children coder1 coder2 -o disputed.xlsx
  twentyq label read children disputed.xlsx --name consensus
  twentyq label agree children recorded coder1 coder2 --show questions --format csv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return o.run(a, args[0], args[1:]) },
	}
	cmd.Flags().StringVarP(&o.out, "out", "o", "", "write the disagreements to this `FILE` (.xlsx, .csv or .tsv)")
	cmd.Flags().StringVar(&o.show, "show", "", "print only the `agreement|confusion|questions`, in full; CSV and JSON have the agreement by default")
	frame.CompleteWith(cmd, "show", agreeParts...)
	o.format = frame.FormatFlag(cmd)
	return cmd
}

func (o *agreeOptions) run(a *frame.App, dir string, names []string) error {
	if o.show != "" && !slices.Contains(agreeParts, o.show) {
		return fault.Input("--show %q: choose agreement, confusion or questions", o.show)
	}
	items, _, err := openItems(a, dir)
	if err != nil {
		return err
	}
	c, err := items.Compare(names...)
	if err != nil {
		return err
	}
	if o.out != "" {
		n, err := c.WriteDisagreements(o.out)
		if err != nil {
			return err
		}
		counts := []string{text.Count(n.Labels, "disputed label"), text.Count(n.Types, "disputed type")}
		if n.Verdicts+n.Guesses > 0 {
			counts = append(counts, text.Count(n.Verdicts, "disputed verdict"), text.Count(n.Guesses, "disputed name"))
		}
		a.Notef("Wrote %s to %s. Resolve them, then: twentyq label read %s %s --name consensus", text.Series(counts), o.out, text.ShellWord(dir), text.ShellWord(o.out))
	}
	if !slices.ContainsFunc(report.Agreements(c), func(g report.NamedAgreement) bool { return g.N > 0 }) {
		a.Warnf("%s have coded nothing in common", text.Series(c.Names))
	}
	if o.format.ForPeople() {
		return table.WriteAll(a.Stdout, *o.format, o.forPeople(c))
	}
	for _, note := range c.Notes() {
		a.Notef("%s", note)
	}
	sheet := report.AgreementTable(c)
	switch o.show {
	case "confusion":
		sheet = report.ConfusionRows(c)
	case "questions":
		sheet = report.DisputeTable(c.Disputes(), math.MaxInt32)
	}
	if names := c.ModelLabelled(); names != nil {
		sheet = sheet.With("model_labelled_sets", table.Text(strings.Join(names, ", ")))
	}
	return table.Write(a.Stdout, *o.format, sheet)
}

// markSets adds a note to the last of the tables, if a set is model-labelled.
func markSets(c *coding.Comparison, sheets ...table.Sheet) []table.Sheet {
	if names := c.ModelLabelled(); names != nil && len(sheets) > 0 {
		last := &sheets[len(sheets)-1]
		last.Notes = append(last.Notes, "These sets are model-labelled: "+text.Series(names)+".")
	}
	return sheets
}

func (o *agreeOptions) forPeople(c *coding.Comparison) []table.Sheet {
	switch o.show {
	case "agreement":
		return []table.Sheet{report.AgreementTable(c)}
	case "confusion":
		return markSets(c, report.ConfusionTables(c)...)
	case "questions":
		return markSets(c, report.DisputeTable(c.Disputes(), shownNames))
	}
	sheets := []table.Sheet{report.AgreementTable(c)}
	if len(c.Names) <= shownSets {
		sheets = append(sheets, report.ConfusionTables(c)...)
	} else {
		sheets[0].Notes = append(sheets[0].Notes, "--show confusion has each pair's confusion tables.")
	}
	if disputes := c.Disputes(); len(disputes) > 0 {
		s := report.DisputeTable(disputes[:min(len(disputes), shownDisputes)], shownNames)
		if more := len(disputes) - shownDisputes; more > 0 {
			s.Notes = []string{fmt.Sprintf("--show questions has %d more.", more)}
		}
		sheets = append(sheets, s)
	}
	return sheets
}
