package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/imports/coding"
	"twentyq/internal/text"
)

// codingCommands are the subcommands of label that need no model.
func codingCommands(a *frame.App) []*cobra.Command {
	return []*cobra.Command{newLabelSheetCommand(a), newLabelReadCommand(a), newLabelAgreeCommand(a)}
}

// openItems lists what there is to code in a run or a study, and returns the folders of its runs.
func openItems(a *frame.App, dir string) (*coding.Items, []string, error) {
	runs, _, err := runsOf(a, []string{dir})
	if err != nil {
		return nil, nil, err
	}
	items, err := coding.OpenStudy(dir, runs)
	return items, runs, err
}

func newLabelSheetCommand(a *frame.App) *cobra.Command {
	var out string
	var o coding.SheetOptions
	cmd := &cobra.Command{
		Use:   "sheet RUN|STUDY -o FILE",
		Short: "Write a sheet in which people label a run or a study",
		Long: `Write a coding sheet (.xlsx, .csv or .tsv) with each distinct question × candidate
once. It shows no target, reply or participant. Direct guesses need no labels, and
are left out. A study's folder gives one sheet for all its runs, which doesn't show
the conditions.

A coder fills in label (yes, no or ?) and, if wanted, type (CS, PCS or HS) in any
one row of a question. Where a question has many answers, the label is the
candidate's answer. "twentyq label read" then reads the sheet.

With --sample, the rows are drawn at random. Such a sheet is for measuring agreement,
and is never scored. With --wide, a row is a question and a column is a candidate.

With --replies, a row is a question and its reply, and a coder fills in verdict
(yes, no, ? or words). For games without a list it also takes type and guess, and
is the default if the run has no reference set.`,
		Example: `  twentyq label sheet children -o sheet.xlsx
  twentyq label sheet children -o rest.xlsx --labels coder1
  twentyq label sheet children -o grid.xlsx --wide
  twentyq label sheet my-study -o check.xlsx --sample 200`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if given := cmd.Flags().Changed; o.Sample == 0 && (given("sample") || given("seed")) {
				return fault.Input("a sample needs its number of rows, from 1; give it with --sample")
			}
			items, _, err := openItems(a, args[0])
			if err != nil {
				return err
			}
			done, err := items.WriteSheet(out, o)
			if err != nil {
				return err
			}
			a.Notef("Wrote %s for %s to %s.", text.Count(done.Rows, "row"), text.Count(done.Questions, "distinct question"), out)
			if done.Rows < done.Of {
				a.Notef("They are a random sample of %d, with the seed %d.", done.Of-done.Unlabelled, o.Seed)
				if done.Unlabelled > 0 {
					a.Notef("That leaves out %s that the oracle didn't label, since those items of a reference set were already ruled out.", text.Count(done.Unlabelled, "row"))
				}
			} else if o.Sample > 0 {
				a.Notef("There are no more, so this is the whole sheet.")
			}
			fill := "label (yes, no or ?) and, if you code them, type (CS, PCS or HS)"
			switch {
			case done.Guesses:
				fill = "verdict (yes, no, ? or words), type (CS or HS) and, for a guess, what is guessed"
			case done.Replies:
				fill = "verdict (yes, no, ? or words)"
			case o.Wide:
				fill = "each candidate's empty cells (yes, no or ?) and, if you code them, type (CS, PCS or HS)"
			}
			a.Notef("Fill in %s. Then: twentyq label read %s %s --name NAME", fill, text.ShellWord(args[0]), text.ShellWord(out))
			if items.ManyAnswers() && !done.Replies {
				a.Notef("For a question with many answers, the label is the candidate's answer, spelled as in known_answers.")
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `FILE` to write")
	cmd.Flags().StringVar(&o.From, "labels", "", "fill in what the set of labels of this `NAME` has already")
	cmd.Flags().IntVar(&o.Sample, "sample", 0, "draw `N` rows at random")
	cmd.Flags().Uint64Var(&o.Seed, "seed", 1, "the number `N` that fixes the rows of --sample")
	cmd.Flags().BoolVar(&o.Wide, "wide", false, "write a row for each question, and a column for each candidate")
	cmd.Flags().BoolVar(&o.Replies, "replies", false, "write the questions with their replies, for coding verdicts, in place of the labels")
	frame.Require(cmd, "out")
	return cmd
}

func newLabelReadCommand(a *frame.App) *cobra.Command {
	var o coding.ReadOptions
	cmd := &cobra.Command{
		Use:   "read RUN|STUDY SHEET --name NAME",
		Short: "Read a coding sheet in as a set of labels",
		Long: `Read a coding sheet in as a named set of labels. It may be sorted, cut down, saved
in another format or half filled: a blank is unknown, never no. A later sheet under
the same name adds to the set, and changes it only with --replace. With a study's
folder, each of its runs gets the set.

If a language model filled in any of the sheet, say so with --model-labelled. The
set is then never reported as people's work, and nor is a consensus of it.

A sheet from "twentyq label agree -o" gives a consensus set: all that its sets
don't dispute, and the sheet's decisions on the rest.`,
		Example: `  twentyq label read children sheet.xlsx --name coder1
  twentyq analyze children --labels coder1`,
		Args: cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error { return readSheet(a, args[0], args[1], o) },
	}
	cmd.Flags().StringVar(&o.Name, "name", "", "the `NAME` of the set, such as the coder's")
	cmd.Flags().BoolVar(&o.Replace, "replace", false, "let the sheet change codes that the set has already")
	cmd.Flags().BoolVar(&o.ModelLabelled, "model-labelled", false, "record that a language model filled in the sheet; the set stays marked")
	cmd.Flags().Func("answers", "the labels are `yes-no|many`; with many, any word is an answer (default: as in the run)", func(s string) error {
		if s != "yes-no" && s != "many" {
			return errors.New("give yes-no or many")
		}
		o.ManyAnswers = s == "many"
		return nil
	})
	yesNoFlags(cmd, &o.Words.Yes, &o.Words.No)
	unclearFlag(cmd, &o.Words)
	frame.Require(cmd, "name")
	return cmd
}

func readSheet(a *frame.App, dir, path string, o coding.ReadOptions) error {
	o.Decoder = a.Decoder()
	items, runs, err := openItems(a, dir)
	if err != nil {
		return err
	}
	before, err := defaultLabels(runs)
	if err != nil {
		return err
	}
	done, err := items.ReadSheet(path, o)
	if err != nil {
		return err
	}
	a.WarnEach(done.Warnings)
	set := o.Name
	if done.Between != nil {
		set += ", the consensus of " + text.Series(done.Between) + ","
	}
	questions, pairs, replies := items.Count()
	var has []string
	if pairs > 0 {
		has = append(has, fmt.Sprintf("%d of the %d labels", done.Labels, pairs))
	}
	if pairs == 0 || done.Verdicts > 0 {
		has = append(has, fmt.Sprintf("%d of the %d verdicts", done.Verdicts, replies))
	}
	a.Notef("%s has %s.", set, text.Series(append(has, fmt.Sprintf("%d of the %d types", done.Types, questions))))
	switch {
	case done.Same:
		a.Notef("It had them already.")
	case done.Earlier != "" && len(runs) > 1:
		a.Notef("Each run keeps what it had before, as in %s.", done.Earlier)
	case done.Earlier != "":
		a.Notef("What it had before is kept in %s.", done.Earlier)
	}
	if done.ModelLabelled {
		a.Notef("It is marked as model-labelled.")
	}
	if done.Sample {
		a.Notef("It is a random sample, so no game is scored with it. To compare it with the other sets: twentyq label agree %s", text.ShellWord(dir))
		return nil
	}
	return noteDefaultLabels(a, runs, before, o.Name)
}
