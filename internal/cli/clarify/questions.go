package clarify

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"twentyq/internal/clarify/bench"
	"twentyq/internal/clarify/qa"
	"twentyq/internal/clarify/qa/qadata"
	"twentyq/internal/clarify/qa/qareport"
	"twentyq/internal/clarify/qa/searx"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

const searchTimeout = time.Minute

// questionsFamily is the data sets of questions and answers.
type questionsFamily struct {
	// engine has the flags' values. They are recorded after the plan has adjusted
	// them, so the manifest says what is really used.
	engine                  qa.Engine
	demosFrom, corpus, user string
	searxng                 addressFlag
	questionScoring
}

// An addressFlag is recorded without any password or token in it.
type addressFlag struct{ client *searx.Client }

func (f *addressFlag) Set(address string) (err error) {
	f.client, err = searx.New(address, searchTimeout)
	return err
}

func (f *addressFlag) String() string {
	if f.client == nil {
		return ""
	}
	return f.client.Address()
}

func (f *addressFlag) reset() { f.client = nil }

func (*addressFlag) Type() string { return "URL" }

func (*questionsFamily) name() string                    { return qa.FamilyQuestions }
func (*questionsFamily) recognizes(fields []string) bool { return qadata.Recognizes(fields) }
func (*questionsFamily) defaultPrompts() fs.FS           { return qa.Prompts() }

// viewFlags are those that decide what the assistant is shown.
func (f *questionsFamily) viewFlags(flags *pflag.FlagSet) {
	s := &f.engine.Settings
	flags.IntVar(&s.Demos, "demos", s.Demos, "show the first `N` items as demonstrations, and never score them")
	flags.StringVar(&f.demosFrom, "demos-from", "", "take the demonstrations from this `FILE`")
	flags.Float64Var(&s.Mask, "mask", s.Mask, "hide this `SHARE` of the facts' words from the assistant")
	mayChange(flags, "demos-from")
}

func (f *questionsFamily) benchFlags(flags *pflag.FlagSet) string {
	s := &f.engine.Settings
	*s = qa.Defaults()
	measureFlags(flags, s)
	askingFlags(flags, s)
	f.viewFlags(flags)
	flags.IntVar(&s.GreedyQuestions, "greedy-questions", s.GreedyQuestions, "greedy-ask asks `N` questions")
	flags.IntVar(&s.Steps, "steps", s.Steps, "self-ask has up to `N` follow-up questions")
	flags.IntVar(&s.Passages, "passages", s.Passages, "rag and self-ask-web show `N` passages or results")
	flags.StringVar(&f.corpus, "corpus", "", "rag searches the .txt and .md files in `DIR`, not the items' passages")
	flags.Var(&f.searxng, "searxng", "the `URL` of the SearXNG server for self-ask-web")
	flags.StringVar(&f.user, "user", "model", "who replies to the questions: `model|human`")
	flags.Var(sweep(&s.Judge, asTyped), "judge", "what a model judges: `accuracy|pairwise|none`, or the first two with a comma")
	mayChange(flags, "corpus", "searxng")
	return `Questions: HotpotQA, StrategyQA, 2WikiMultiHopQA, MuSiQue, IIRC, QMSum and AmbigNQ
as published, or a table with the columns question, answer and context.
  direct, cot          answer at once, without or with chain of thought
  greedy-ask           always ask the user first
  self-ask             answer one's own follow-up questions
  self-ask-web         the same, with a web search for each
  rag                  answer from the passages nearest to the question
  oracle               answer from the supporting facts
  lamsei, lamsei-cot   ask the user only when unsure
The default is direct,lamsei. Several values of --ask-threshold, --questions or
--select make a sweep, which sends each shared request only once. The
embedding model is ` + DefaultEmbedder + ` unless you name another.`
}

// newBench checks the flags, and chooses the models.
func (f *questionsFamily) newBench(a *frame.App, c benchCall, measureOnly bool) (*qa.Bench, error) {
	warnUnusedSettings(a, c.own, f.engine.Settings, c.methods)
	f.engine.Seed, f.engine.Prompts = c.seed, c.prompts
	b := &qa.Bench{
		Reader: qadata.Reader{Decoder: a.Decoder(), ListsAsText: c.earlier != nil},
		Engine: &f.engine, Data: c.path, DemosFrom: f.demosFrom, Corpus: f.corpus, Limit: c.limit, Repeats: c.repeats, MeasureOnly: measureOnly,
		Searx: f.searxng.client, Offline: c.models.Client.Offline, Warn: func(message string) { a.Warnf("%s", message) },
	}
	var err error
	if b.Conditions, err = f.engine.Conditions(c.methods); err != nil {
		return nil, err
	}
	switch {
	case b.Has(qa.SelfAskWeb) && b.Searx == nil && !b.Offline && !c.models.DryRun:
		return nil, fault.Input("self-ask-web needs a search engine; give your SearXNG server's address with --searxng URL")
	case f.user == "human":
		b.Person = humanUser(a)
	case f.user != "model" && !measureOnly:
		return nil, fault.Input("--user is %.40q; give model or human", f.user)
	}
	models, err := questionModels(c.models, b.Roles())
	b.SetModels(models)
	return b, err
}

func (f *questionsFamily) plan(a *frame.App, c benchCall) (bench.Plan, error) {
	if len(c.methods) == 0 {
		c.methods = []string{qa.Direct, qa.LaMSeI}
	}
	b, err := f.newBench(a, c, false)
	if err != nil {
		return bench.Plan{}, err
	}
	if b.Has(qa.Gated...) {
		setDefaultThreshold(a, b.Engine)
	}
	return b.Plan()
}

// humanUser lets a person be the user. They see an item's facts, and never its question.
func humanUser(a *frame.App) func(context.Context, string, []string, string) (string, error) {
	person, shown := NewPerson(a), ""
	return func(ctx context.Context, id string, facts []string, question string) (string, error) {
		if id != shown {
			shown = id
			a.Notef("\nItem %s. Reply from what you know, or skip a question with Enter. You know:\n%s\n",
				text.Printable(id), cmp.Or(strings.Join(facts, "\n"), "(nothing)"))
		}
		reply, err := person.Reply(ctx, question)
		if errors.Is(err, io.EOF) {
			err = errors.New("the input ended; your replies are kept, and the same command continues from there")
		}
		return reply, err
	}
}

func (*questionsFamily) report(a *frame.App, dir string, format table.Format) error {
	run, err := qareport.Read(dir)
	if err != nil {
		return err
	}
	warnings, err := run.Save(dir)
	warnUnlessNoted(a, format, "", run.Warnings())
	a.WarnEach(warnings)
	return errors.Join(err, run.Print(a.Stdout, format))
}
