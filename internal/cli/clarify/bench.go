package clarify

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twentyq/internal/clarify/bench"
	"twentyq/internal/clarify/bench/datafile"
	"twentyq/internal/cli/frame"
	"twentyq/internal/cluster/merge"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/prompts"
	"twentyq/internal/runfile/benchdir"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// maxRepeats stops a typing mistake from planning more jobs than fit in memory.
const maxRepeats = 1000

// benchRoles are the model roles of all families. The assistant is under test.
var benchRoles = []frame.ModelRole{{Name: "assistant"}, {Name: "user"}, {Name: "embedding", Embeds: true}, {Name: "judge"}}

// A benchCall is what "clarify bench" passes to a family.
type benchCall struct {
	// path is the data file.
	path string
	// methods are in lower case, and empty if none was given.
	methods []string
	// limit is 0 for all items.
	limit, repeats int
	seed           uint64
	prompts        *prompts.Set
	models         *frame.ModelFlags
	// own are the family's flags.
	own *pflag.FlagSet
	// earlier is set if the run keeps the rules and prompts of the first release.
	earlier *bench.Earlier
}

// mayChange marks a family's flag as one that a resumed run may change:
// a limit, an address, or a path whose content is among the plan's Inputs. Every
// other flag of the family is recorded as fixed.
func mayChange(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		_ = flags.SetAnnotation(name, "may-change", nil) // it fails only for a missing flag
	}
}

type benchOptions struct {
	benchCall
	dir, promptsDir, reuse string
	format                 *table.Format
	shard                  frame.ShardFlag
	families               familyFlags
}

func newBenchCommand(a *frame.App) *cobra.Command {
	return asBench(a, allFamilies(), benchRoles, &cobra.Command{
		Use:   "bench DATA --method NAME -o DIR",
		Short: "Compare ways of asking on a data set",
		Long: `Run methods on the items of DATA, a file or a fetched name, and write a record of
each item, tables and figures to DIR. The file's content says which data set it
is. The same command on the same DIR resumes where it stopped.`,
		Example: `  twentyq clarify bench strategyqa --method direct,lamsei,oracle --limit 50 \
      --model NAME --embedding-model NAME -o qa`,
	})
}

// asBench makes cmd run the plan of whichever family recognizes its argument.
func asBench(a *frame.App, families []family, roles []frame.ModelRole, cmd *cobra.Command) *cobra.Command {
	o := benchOptions{benchCall: benchCall{models: new(frame.ModelFlags)}}
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return o.run(cmd, a, args[0]) }
	flags := cmd.Flags()
	flags.StringVarP(&o.dir, "out", "o", "", "the `DIR` to write; --dry-run needs none")
	flags.StringSliceVar(&o.methods, "method", nil, "the methods' `NAMES`, separated by commas")
	flags.Var(frame.Positive(&o.limit, strconv.Atoi, "give a whole number from 1, or leave the flag out for all items"),
		"limit", "take only the first `N` items after the demonstrations (default: all)")
	flags.IntVar(&o.repeats, "repeats", 1, "run each method `N` times on each item")
	registerSeedAndPrompts(flags, &o.seed, &o.promptsDir)
	flags.StringVar(&o.reuse, "reuse", "", "start a new folder with the replies that the run in `DIR` has recorded")
	o.shard.Register(cmd)
	o.format = frame.FormatFlag(cmd)
	o.families = registerFamilies(cmd, families, family.benchFlags)
	o.models.Register(cmd, roles...)
	return cmd
}

func (o *benchOptions) run(cmd *cobra.Command, a *frame.App, name string) error {
	ctx := cmd.Context()
	if o.dir == "" && !o.models.DryRun {
		return frame.ErrNoOut
	}
	if o.repeats < 1 || o.repeats > maxRepeats {
		return fault.Input("--repeats is %d; give 1 to %d", o.repeats, maxRepeats)
	}
	for i, method := range o.methods {
		if o.methods[i] = strings.ToLower(strings.TrimSpace(method)); slices.Contains(o.methods[:i], o.methods[i]) {
			return fault.Input("--method has %.40q twice; name each method once", method)
		}
	}
	path, family, own, err := o.families.open(a, name)
	if err != nil {
		return err
	}
	run := bench.Run{Dir: o.dir, Family: family.name(), Data: name, Reuse: o.reuse}
	if run.Shard, run.Dir, err = o.shard.Choose(a, o.dir, merge.Bench); err != nil {
		return err
	}
	o.path, o.own = path, own
	// People's answers belong to the questions of the folder that is reused.
	o.earlier = run.FindEarlier(o.models.Client.Offline || own.Changed("from-sheet"))
	if o.earlier != nil {
		o.prompts, err = prompts.Restore(o.earlier.Prompts, o.promptsDir)
	} else {
		o.prompts, err = prompts.Load(family.defaultPrompts(), o.promptsDir)
	}
	if err != nil {
		return err
	}
	a.WarnEach(o.prompts.Warnings)
	if run.Plan, err = family.plan(a, o.benchCall); err != nil {
		return err
	}
	if err := checkModelFlags(a, cmd, o.models, run.Models); err != nil {
		return err
	}
	if run.Workers == 1 && !run.Shard.Whole() {
		return frame.ErrShardedPerson
	}
	if run.Checksum, err = datafile.Checksum(path); err != nil {
		return err
	}
	run.Settings, run.Limits = o.settings(a, run.Methods)
	run.Client = o.models.Options(a, run.Models)
	run.Client.Seed = o.seed
	if o.models.DryRun {
		return o.estimate(ctx, a, run)
	}
	// With one worker a person may be answering, and a bar would overwrite the questions.
	if a.Terminal && run.Workers != 1 {
		run.Progress = a.Stderr
	}
	result, err := run.Do(ctx, func() error { return family.report(a, o.dir, *o.format) })
	a.NoteUsage(result.Usage)
	if err == nil {
		a.NoteShardDone(run.Shard)
	}
	return err
}

// benchSettings are the fixed settings that the command adds to a manifest.
type benchSettings struct {
	// Settings.Other has the family's own flags.
	benchdir.Settings
	Methods  []string `setting:"method"`
	Repeats  int      `setting:"repeats"`
	Limit    int      `setting:"limit"`
	Encoding string   `setting:"encoding"`
}

// settings returns what a resumed run must keep, and what it may change.
func (o *benchOptions) settings(a *frame.App, methods []string) (fixed, free map[string]string) {
	s := benchSettings{Methods: methods, Repeats: o.repeats, Limit: o.limit, Encoding: a.Encoding}
	if o.earlier == nil {
		s.Rules = bench.PresentRules
	}
	s.Other, free = map[string]string{}, map[string]string{}
	o.own.VisitAll(func(flag *pflag.Flag) {
		into := s.Other
		if _, ok := flag.Annotations["may-change"]; ok {
			into = free
		}
		if value := flag.Value.String(); value != "" && value != "[]" {
			into[cmp.Or(frame.OldName(flag), flag.Name)] = value
		}
	})
	return store.EncodeSettings(s), free
}

func (o *benchOptions) estimate(ctx context.Context, a *frame.App, run bench.Run) error {
	estimates, jobs, err := run.Estimate(ctx)
	if err != nil {
		return err
	}
	sheet := llm.EstimateSheet(estimates)
	sheet.Notes = append(sheet.Notes, strings.TrimSpace("For "+text.Count(jobs, "record")+" still to make. "+run.Assumes))
	return table.Write(a.Stdout, *o.format, sheet)
}
