package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/pool"
	"twentyq/internal/runfile"
	"twentyq/norms"
)

// A LabelJob adds a named set to a recorded run: labels from an oracle or from
// norms, a guesser's lists, a coder's codes, or several of these. Client has the models.
type LabelJob struct {
	Asking
	Dir string
	// Name names the set of labels. The default is made from the model's name.
	Name string
	// Norms, if it names any, label the questions that are features. Its options also apply to a Reference that is norms.
	Norms NormsChoice
	// Reference names a reference set for the games without a list, or is empty.
	Reference string
	Seed      uint64
	Client    llm.Options
}

// A labelRun is a LabelJob that has been checked.
type labelRun struct {
	// run has the records' own labels.
	run    *games.Run
	models *modelPlayers
	name   string
	// These may be nil. kept has the labels and lists that a set of codes takes over.
	norms     *norms.Norms
	reference *reference
	kept      *games.Run
}

func (j LabelJob) prepare(env Env) (*labelRun, error) {
	opened, err := games.OpenRun(j.Dir)
	if err != nil {
		return nil, err
	}
	l := new(labelRun)
	if l.run, err = opened.WithLabels(games.RecordedLabels); err != nil {
		return nil, err
	}
	if l.models, err = newModelPlayers(j.Asking, j.Client.AsBegunIn(j.Dir), j.Seed); err != nil {
		return nil, err
	}
	if err := j.checkRoles(l.models); err != nil {
		return nil, err
	}
	if j.Norms.Norms != "" {
		if l.norms, err = env.OpenNorms(j.Norms); err != nil {
			return nil, err
		}
	}
	if j.Reference != "" {
		if l.reference, err = env.readReference(j.Reference, j.Norms); err != nil {
			return nil, err
		}
	}
	l.name = cmp.Or(j.Name, l.defaultName())
	if j.begunByFirstRelease(l.name) {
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
func (l *labelRun) manifest(seed uint64, planned int) games.Manifest {
	m := games.Manifest{Seed: seed, Settings: map[string]string{}, Planned: planned}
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

// Run labels the games that the set doesn't have yet. It returns the set's name, also
// with an error, or "" if it stopped before it opened the set.
func (j LabelJob) Run(ctx context.Context, env Env) (set string, err error) {
	l, err := j.prepare(env)
	if err != nil {
		return "", err
	}
	p := l.models
	p.showWarnings(env)
	if err := p.check(); err != nil {
		return "", err
	}
	planned, err := l.survey(env)
	if err != nil {
		return "", err
	}
	m := l.manifest(j.Seed, planned)
	if err := p.shareWithStudy(j.Dir, m); err != nil {
		return "", err
	}
	writer, err := l.run.WriteLabels(l.name, m)
	if err != nil {
		return "", err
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
	err = batch{env, p, j.Dir, "game", planned, before, tasks}.run(ctx)
	env.Notef("%s: %s, as the set %q", j.Dir, countDone("game", "labelled", writer.Len(), before, planned), l.name)
	if p.Has(roles.Coder) {
		env.Notef("Its codes are model-labelled: check a sample of them before you report them.")
	}
	return l.name, err
}

var notInFileName = lazyregexp.New(`[^\p{L}\p{N}._+-]+`)

const longestName = 60

// ShortName turns a model's name into a file name: "meta/llama3:8b" is "llama3-8b".
func ShortName(model string) string {
	name := []rune(notInFileName.ReplaceAllString(model[strings.LastIndexAny(model, `/\`)+1:], "-"))
	return strings.Trim(string(name[:min(len(name), longestName)]), "._+-")
}
