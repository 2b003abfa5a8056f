package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twentyq/data"
	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/runfile/benchdir"
	"twentyq/internal/search/halving"
	"twentyq/internal/store"
	"twentyq/internal/text"
)

type gamesBuildOptions struct {
	norms                     normsFlags
	build                     games.BuildOptions
	features, targets, output string
	ideal                     gamesIdealOptions
}

func newGamesBuildCommand(a *frame.App) *cobra.Command {
	var o gamesBuildOptions
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Build hypothesis spaces and targets from norms",
		Long: `Build different sets of candidates for every pair of categories, and pick a
target in each, half of them from either category. At every split, each half has
a feature that all of its items have and none of the other half's.

The categories default to those of mammal, bird, clothing, weapon, fruit and
vegetable that the norms have. Norms with fewer than two of them are split on
features at every level. Without --norms, the built-in, model-labelled norms are used.

--themes builds games for 'play --list hidden'. Each has a category as its theme,
and all members of that as its reference set.`,
		Example: `  twentyq games build -o games.json
  twentyq games build --norms mcrae --size 16 --features paper -o games.json
  twentyq games build --size 16 --targets category -o games.json
  twentyq games build --themes --categories mammal,fruit --sets 20 -o games.json
  twentyq games build --norms board.csv --flat --size 24 -o games.json
  twentyq games build --norms mcrae --size 16 --greedy-gap --sets 20 -o games.json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fault.Input("%q has no flag before it; give norms with --norms, the file to write with -o, and categories with commas between them", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), a, cmd.Flags().Changed) },
	}
	o.norms.register(cmd)
	o.ideal.register(cmd)
	flags := cmd.Flags()
	flags.IntVar(&o.build.Size, "size", halving.DefaultSize, "the `N` candidates of a game: 4, 8, 16, 32…, or any number with --flat")
	flags.StringSliceVar(&o.build.Categories, "categories", nil, "the categories to pair, as `a,b,...`, or none")
	flags.IntVar(&o.build.SetsPerPair, "sets-per-pair", halving.DefaultSetsPerPair, "build `N` different sets for each pair of categories")
	flags.IntVar(&o.build.Sets, "sets", halving.DefaultSets, "build `N` different sets in all, with --flat or without categories; with --themes, games")
	flags.StringVar(&o.features, "features", "all", "the features to split on: `all|paper`")
	flags.StringVar(&o.targets, "targets", "item", "what is to be found, one candidate or a node of the tree: `item|category`")
	flags.BoolVar(&o.build.Flat, "flat", false, "draw plain random sets, without a tree")
	flags.BoolVar(&o.build.Themes, "themes", false, "draw targets to be played without a list, each with its category as the theme")
	flags.Uint64Var(&o.build.Seed, "seed", 1, "the number `N` that fixes every random choice")
	flags.StringVarP(&o.output, "out", "o", "", "write the games to this `FILE` (default: standard output)")
	return cmd
}

func (o *gamesBuildOptions) run(ctx context.Context, a *frame.App, given func(flag string) bool) error {
	if err := cmp.Or(o.validate(), o.ideal.validate(given)); err != nil {
		return err
	}
	o.build.PaperFeatures, o.build.CategoryTargets = o.features == "paper", o.targets == "category"
	n, err := o.norms.open(a, "builtin")
	if err != nil {
		return err
	}
	if err := o.ideal.prepare(a, n, &o.build); err != nil {
		return err
	}
	categories, err := o.build.CategoriesIn(n)
	if err != nil {
		return err
	}
	paired := len(categories) > 0 && !o.build.Flat && !o.build.Themes
	switch {
	case o.build.Themes && given("size"):
		return fault.Input("with --themes a game has all members of its category; leave out --size")
	case paired && given("sets"):
		return fault.Input("--sets is for --flat or --categories none; these norms have categories, so use --sets-per-pair")
	case !paired && given("sets-per-pair"):
		a.Warnf("--sets-per-pair has no effect without pairs of categories; --sets gives the number of sets")
	}
	switch {
	case o.build.Themes:
		a.Notef("themes: %s; play these games with --list hidden", cmp.Or(strings.Join(categories, ", "), "none, so each game has all concepts as its reference set"))
	case paired:
		a.Notef("categories: %s", strings.Join(categories, ", "))
	case !o.build.Flat && len(o.build.Categories) == 0:
		a.Notef("the norms have fewer than two of the usual categories, so every split is on features; --categories names others")
	}
	file, err := o.ideal.build(ctx, a, n, o.build)
	// A build can't be stopped midway, but after Ctrl-C it must not replace a file.
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if o.output == "" || o.output == "-" {
		return file.Encode(a.Stdout)
	}
	// Relocate follows the folder's links, so the folder must exist first.
	if err := os.MkdirAll(filepath.Dir(o.output), 0o755); err != nil {
		return err
	}
	*file.Norms = data.Relocate(*file.Norms, o.output)
	if err := file.Write(o.output); err != nil {
		return err
	}
	size := fmt.Sprintf(" of %d candidates", o.build.Size)
	if o.build.Themes {
		size = ""
	}
	a.Notef("wrote %s%s to %s", text.Count(len(file.Games), "game"), size, o.output)
	return nil
}

func (o *gamesBuildOptions) validate() error {
	switch {
	case o.features != "all" && o.features != "paper":
		return fault.Input("--features %q is unknown; give all or paper", o.features)
	case o.targets != "item" && o.targets != "category":
		return fault.Input("--targets %q is unknown; give item or category", o.targets)
	// To Build, a zero means the default.
	case o.build.Size == 0, o.build.Sets == 0, o.build.SetsPerPair == 0:
		return fault.Input("--size, --sets and --sets-per-pair can't be 0; give a larger number, or leave the flag out")
	}
	if output, err := os.Stat(o.output); err == nil && output.IsDir() {
		return fault.Input("-o %s is a folder; name a file, such as %s", o.output, filepath.Join(o.output, "games.json"))
	}
	for _, written := range []string{o.output, o.ideal.gapsFile} {
		if dir := filepath.Dir(written); written != "" && store.Exists(written) && (store.Exists(dir, runfile.Manifest) || store.Exists(dir, benchdir.ManifestName)) {
			return fault.Input("writing %s would overwrite a file of the run %s; name another file", written, dir)
		}
	}
	for _, read := range []string{o.norms.name, o.ideal.priors} {
		for _, written := range []string{o.output, o.ideal.gapsFile} {
			if store.SameFile(read, written) {
				return fault.Input("writing %s would overwrite the input %s; name another file", written, read)
			}
		}
	}
	if o.ideal.gapsFile != "" && nameOneFile(o.ideal.gapsFile, o.output) {
		return fault.Input("--gaps and -o both name %s; give each its own file", o.output)
	}
	if ext := filepath.Ext(o.output); slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(ext)) {
		return fault.Input("-o %s names a table, but games are written as JSON; name it %s.json", o.output, strings.TrimSuffix(o.output, ext))
	}
	return nil
}

// nameOneFile reports whether two paths lead to one file, which need not exist yet.
func nameOneFile(a, b string) bool {
	absoluteA, errA := filepath.Abs(a)
	absoluteB, errB := filepath.Abs(b)
	return errA == nil && errB == nil && absoluteA == absoluteB || store.SameFile(a, b)
}
