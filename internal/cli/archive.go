package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/internal/archive"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/text"
)

type archiveOptions struct {
	analysisFlags
	archive archive.Options
	out     string
}

func newArchiveCommand(a *frame.App) *cobra.Command {
	var o archiveOptions
	cmd := &cobra.Command{
		Use:   "archive DIR -o FILE.zip",
		Short: "Pack a study or a run for OSF or Zenodo, or check such a zip",
		Long: `Write one zip with the records, journals, prompts, study file, results, a
codebook, checksums and a README. DIR is a study's folder, or one run. The
results are computed again from the records that go in.

Recruitment ids, keys and your machine's paths are removed, and other people's
norms go in only by name and checksum. The command lists what it left out.
Typed questions may contain anything, so read them before you publish.

The flags of analyze are for a single run. docs/archive.md has the details.`,
		Example: `  twentyq archive out -o study.zip
  twentyq archive children --group age_group --exclude excluded.csv -o children.zip
  twentyq archive check study.zip`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, a, args[0]) },
	}
	o.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&o.out, "out", "o", "", "the zip `FILE` to write")
	flags.BoolVar(&o.archive.IncludeNorms, "include-norms", false, "add the rows of your own norms, so that others can check regret too")
	flags.StringSliceVar(&o.archive.KeepColumns, "keep-columns", nil, "keep these `COLUMNS` of your table, or participant, although they look personal")
	flags.StringSliceVar(&o.archive.DropColumns, "drop-columns", nil, "leave out these `COLUMNS` of your table")
	frame.Require(cmd, "out")
	cmd.AddCommand(newArchiveCheckCommand(a))
	return cmd
}

func (o *archiveOptions) run(cmd *cobra.Command, a *frame.App, dir string) error {
	// This check also keeps a typing mistake from overwriting a run's own files.
	if info, err := os.Stat(o.out); !strings.EqualFold(filepath.Ext(o.out), ".zip") || err == nil && info.IsDir() {
		return fault.Input("-o %q is not a file that ends in .zip; give a name such as study.zip", o.out)
	}
	if strings.EqualFold(filepath.Ext(dir), ".zip") {
		return fault.Input("%s is a zip; give a folder, or check it with: twentyq archive check %s", dir, text.ShellWord(dir))
	}
	if studydir.IsStudy(dir) {
		for _, flag := range []string{"group", "only", "definitions", "lost-as", "labels", "exclude"} {
			if cmd.Flags().Changed(flag) {
				return fault.Input("--%s is for a single run; a study is analyzed as its study file says", flag)
			}
		}
	} else {
		runs, err := o.open(a, []string{dir})
		if err != nil {
			return err
		}
		if !cmd.Flags().Changed("group") {
			// The results are then those of report, and don't pool the cells of a design.
			o.options.Group = strings.Join(dealtFactors([]string{dir}), ",")
		}
		o.archive.Labels, o.archive.Analysis = o.labels, o.optionsFor(runs[0])
	}
	written, err := archive.Write(cmd.Context(), dir, o.out, o.archive)
	if err != nil {
		return err
	}
	a.WarnEach(written.Warnings)
	leftOut := written.LeftOut
	if len(written.Unknown) > 0 {
		leftOut = append(leftOut, "Other files in the folder: "+text.Some(written.Unknown, 10)+".")
	}
	if len(leftOut) > 0 {
		a.Notef("Left out:\n  %s", strings.Join(leftOut, "\n  "))
	}
	if written.OwnNormsWithheld {
		a.Notef("If the norms are yours to pass on, --include-norms adds their rows.")
	}
	if len(written.Columns) > 0 {
		a.Notef("These columns of yours went in: %s. --drop-columns and --keep-columns change that.", strings.Join(written.Columns, ", "))
	}
	a.Notef("Wrote %s to %s. Check it with: twentyq archive check %s", text.Count(written.Files, "file"), o.out, text.ShellWord(o.out))
	return nil
}

func newArchiveCheckCommand(a *frame.App) *cobra.Command {
	var maxMB int
	cmd := &cobra.Command{
		Use:   "check FILE.zip",
		Short: "Verify an archive's checksums, and compute its tables again",
		Long: `Verify an archive's checksums, compute every table again from its records, and
name each file, row and column that differs. The exit status is then 1.

It works offline, runs nothing from the zip, and leaves no files behind. Columns
that need norms which the archive lacks are skipped and named.`,
		Example: "  twentyq archive check study.zip",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if maxMB < 1 || maxMB > 1<<20 {
				return fault.Input("--max-size %d: give a number of MB from 1 to %d", maxMB, 1<<20)
			}
			checked, err := archive.Check(cmd.Context(), args[0], int64(maxMB)<<20)
			if err != nil {
				return err
			}
			for _, note := range checked.Notes {
				fmt.Fprintln(a.Stdout, text.PrintableLines(note))
			}
			for _, difference := range checked.Differences {
				fmt.Fprintln(a.Stdout, text.Printable(difference.String()))
			}
			if len(checked.Differences) > 0 {
				return errors.New(args[0] + " did not pass the check")
			}
			_, err = fmt.Fprintf(a.Stdout, "Passed: %s match their checksums, and %s follow from the records.\n",
				text.Count(checked.Files, "file"), text.Count(checked.Tables, "table"))
			return err
		},
	}
	cmd.Flags().IntVar(&maxMB, "max-size", archive.DefaultMaxSize>>20, "refuse a zip that unpacks to more than this many `MB`")
	return cmd
}
