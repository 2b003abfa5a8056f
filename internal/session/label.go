package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/pool"
	"twentyq/internal/runfile"
	"twentyq/internal/text"
	"twentyq/norms"
)

// A LabelJob adds a named set to recorded runs: labels from an oracle or from
// norms, a guesser's lists, a coder's codes, or several of these. Client has the models.
type LabelJob struct {
	Asking
	// Dirs has one run, or those of a study, which share the budget.
	Dirs []string
	// Name names the set of labels. The default is made from the model's name.
	Name string
	// Norms, if it names any, label the questions that are features. Its options also apply to a Reference that is norms.
	Norms NormsChoice
	// Reference names a reference set for the games without a list, or is empty.
	Reference string
	Seed      uint64
	Client    llm.Options
}

// A labelRun is the part of a LabelJob for one run, after it has been checked.
type labelRun struct {
	// run has the records' own labels.
	run    *games.Run
	models *modelPlayers
	name   string
	// planned is the number of its games.
	planned int
	// These may be nil. kept has the labels and lists that a set of codes takes over.
	norms     *norms.Norms
	reference *reference
	kept      *games.Run
}

// prepare checks every run before anything is asked or written. check is called once, with the first run's models.
func (j LabelJob) prepare(env Env, check func(*modelPlayers) error) ([]*labelRun, error) {
	runs := make([]*labelRun, len(j.Dirs))
	for i, dir := range j.Dirs {
		l, err := j.prepareRun(env, dir, runs[0])
		if err == nil && i == 0 {
			err = check(l.models)
		}
		if err != nil {
			return nil, err
		}
		runs[i] = l
	}
	for _, l := range runs {
		if err := l.survey(env, len(runs) > 1); err != nil {
			return nil, err
		}
	}
	if j.Reference != "" && !slices.ContainsFunc(runs, func(l *labelRun) bool { return l.reference != nil }) {
		return nil, fault.Input("all games of %s were played with their list, so they need no reference set; leave out %s", text.Some(j.Dirs, 3), fault.Setting("reference"))
	}
	return runs, nil
}

// prepareRun takes the norms and the reference set from the first run, unless that is nil.
func (j LabelJob) prepareRun(env Env, dir string, first *labelRun) (*labelRun, error) {
	opened, err := games.OpenRun(dir)
	if err != nil {
		return nil, err
	}
	l := new(labelRun)
	if l.run, err = opened.WithLabels(games.RecordedLabels); err != nil {
		return nil, err
	}
	if l.models, err = newModelPlayers(j.Asking, j.Client.AsBegunIn(dir), j.Seed); err != nil {
		return nil, err
	}
	if err := j.checkRoles(l.models); err != nil {
		return nil, err
	}
	if first != nil {
		l.norms, l.reference = first.norms, first.reference
	}
	if j.Norms.Norms != "" && l.norms == nil {
		if l.norms, err = env.OpenNorms(j.Norms); err != nil {
			return nil, err
		}
	}
	if j.Reference != "" && l.reference == nil {
		if l.reference, err = env.readReference(j.Reference, j.Norms); err != nil {
			return nil, err
		}
	}
	l.name = cmp.Or(j.Name, l.defaultName())
	if j.begunByFirstRelease(dir, l.name) {
		if err := l.models.askAsFirstRelease(j.Asking); err != nil {
			return nil, err
		}
	}
	if l.models.Has(roles.Coder) && !l.labelsAnew() {
		if l.kept = opened; opened.Labels == l.name {
			l.kept = l.run
		}
	}
	return l, l.models.CheckPrompts(nil)
}

func (j LabelJob) checkRoles(p *modelPlayers) error {
	switch byNorms := j.Norms.Norms != ""; {
	case byNorms && p.Has(roles.Oracle):
		return fault.Input("a set has one oracle, so it can't have both %s and %s; make a set with each, and compare them", fault.Setting("norms"), fault.Setting("oracle-model"))
	case j.Reference != "" && !byNorms && !p.Has(roles.Oracle):
		return fault.Input("a reference set needs labels; give %s or %s", fault.Setting("oracle-model"), fault.Setting("norms"))
	case !byNorms && !p.used():
		return fault.Input("name the model that labels with %s, or with %s and %s; or give %s",
			fault.Setting("model"), fault.Setting("oracle-model"), fault.Setting("guesser-model"), fault.Setting("norms"))
	}
	return nil
}

func (l *labelRun) labelsAnew() bool { return l.norms != nil || l.models.Has(roles.Oracle) }

// defaultName is that of the oracle or else of another role's model, with what else the set has.
func (l *labelRun) defaultName() string {
	p := l.models
	name := ShortName(cmp.Or(p.Models[roles.Oracle].Name, p.Models[roles.Coder].Name, p.Models[roles.Guesser].Name))
	if l.norms != nil {
		name = "norms"
	}
	suffix := ""
	if p.Has(roles.Oracle) && p.Votes > 1 {
		suffix = fmt.Sprintf("-%dvotes", p.Votes)
	}
	if p.Has(roles.Coder) {
		suffix += "-coded"
	}
	if short := []rune(name); len(short)+len(suffix) > longestName {
		name = string(short[:longestName-len(suffix)])
	}
	return name + suffix
}

// manifest describes the set.
func (l *labelRun) manifest(seed uint64) games.Manifest {
	m := games.Manifest{Seed: seed, Settings: map[string]string{}, Planned: l.planned}
	l.models.record(&m)
	s := runfile.ReadSettings(m.Settings)
	if l.norms != nil {
		s.Oracle, s.OracleNorms, m.Norms = runfile.ByNorms, filepath.Base(l.norms.Source.Name), &l.norms.Source
	}
	if l.reference != nil {
		s.Reference, m.Inputs = filepath.Base(l.reference.name), map[string]string{"reference": l.reference.checksum()}
	}
	m.Settings = s.Map()
	for _, role := range []string{roles.Oracle, roles.Guesser} {
		if l.kept != nil && !l.models.Has(role) {
			maps.Copy(m.Settings, runfile.OfRole(l.kept.Manifest.Settings, role))
			maps.Copy(m.Limits, runfile.OfRole(l.kept.Manifest.Limits, role))
			maps.Copy(m.Prompts, runfile.OfRole(l.kept.Manifest.Prompts, role))
		}
	}
	if l.kept != nil {
		m.Norms = l.kept.LabelNorms
	}
	return m
}

// Run labels the games that the set doesn't have yet, run by run. It returns the set's name, also
// with an error, and how many of the runs it opened the set in.
func (j LabelJob) Run(ctx context.Context, env Env) (set string, opened int, err error) {
	runs, err := j.prepare(env, func(p *modelPlayers) error {
		p.showWarnings(env)
		return p.check()
	})
	if err != nil {
		return "", 0, err
	}
	// What the other runs have spent counts against each run's budget.
	spent := make([]llm.Spending, len(runs))
	for i := 1; i < len(runs); i++ {
		if spent[i], err = runs[i].models.spentIn(j.Dirs[i]); err != nil {
			return "", 0, err
		}
	}
	var failures []error
	for i, l := range runs {
		l.models.options.Earlier = spentByOthers(spent, i)
		if len(runs) > 1 {
			env.place = fmt.Sprintf(" of run %d/%d", i+1, len(runs))
		}
		began, err := l.labelGames(ctx, env, j.Seed)
		if began {
			opened++
		}
		failures = append(failures, err)
		if _, unfinished := errors.AsType[unfinishedError](err); err != nil && !unfinished || i == len(runs)-1 {
			break
		}
		if spent[i], err = l.models.spentIn(j.Dirs[i]); err != nil {
			return l.name, opened, err
		}
	}
	if opened > 0 && runs[0].models.Has(roles.Coder) {
		env.Notef("Its codes are model-labelled: check a sample of them before you report them.")
	}
	return runs[0].name, opened, errors.Join(failures...)
}

// labelGames reports whether it got as far as opening the set.
func (l *labelRun) labelGames(ctx context.Context, env Env, seed uint64) (began bool, err error) {
	p, dir, m := l.models, l.run.Dir, l.manifest(seed)
	if err := p.shareWithStudy(dir, m); err != nil {
		return false, err
	}
	writer, err := l.run.WriteLabels(l.name, m)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, writer.Close()) }()
	tasks := func(yield func(pool.Task, error) bool) {
		for r, err := range l.records {
			if err == nil && writer.Has(r.Key()) {
				continue
			}
			label := func(ctx context.Context) error {
				if err := l.label(ctx, r); err != nil {
					return err
				}
				return pool.Halt(writer.Append(r))
			}
			if !yield(label, err) {
				return
			}
		}
	}
	before := writer.Len()
	err = batch{env, p, dir, "game", l.planned, before, tasks}.run(ctx)
	env.Notef("%s: %s, as the set %q", dir, countDone("game", "labelled", writer.Len(), before, l.planned), l.name)
	return true, err
}

var notInFileName = lazyregexp.New(`[^\p{L}\p{N}._+-]+`)

const longestName = 60

// ShortName turns a model's name into a file name: "meta/llama3:8b" is "llama3-8b".
func ShortName(model string) string {
	name := []rune(notInFileName.ReplaceAllString(model[strings.LastIndexAny(model, `/\`)+1:], "-"))
	return strings.Trim(string(name[:min(len(name), longestName)]), "._+-")
}
