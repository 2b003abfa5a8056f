package study

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"twentyq/data"
	"twentyq/games"
	"twentyq/internal/cluster/shard"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/session"
	"twentyq/internal/setting"
	"twentyq/internal/store"
	"twentyq/internal/table"
)

// A Plan is a study whose games are built and whose conditions are checked.
type Plan struct {
	study *Study
	dir   string
	sets  map[string]preparedSet
	// sources are by folder and set of labels.
	sources  map[[2]string]preparedSource
	sessions []*session.Session
	// env sends its messages through messages.
	env      session.Env
	messages *messages
	// missing says, by condition, which games Play left unplayed.
	missing map[string]string
	// Nothing starts when offline, so no permission is needed then.
	offline, allowCommands bool
}

// Options are what the caller decides, and not the study file.
type Options struct {
	// Dir is the folder to write or resume.
	Dir string
	// Shard chooses this process's part of each condition's games.
	Shard shard.Shard
	// Seed, Referee and the settings of Client override the file's, if they are set.
	Seed    *uint64
	Referee string
	Client  llm.Options
	// Shared has settings for every model.
	Shared llm.Model
	// AllowCommands lets Play start the programs that the file names.
	AllowCommands bool
}

// Prepare builds the study's games and checks every condition. It writes nothing, and calls no model.
func (s *Study) Prepare(ctx context.Context, env session.Env, o Options) (*Plan, error) {
	if s.served {
		return nil, fault.Input("%s has participants, so people play it; give it to 'twentyq serve'", s.path)
	}
	messages := newMessages(env, o.Dir, s.Conditions)
	defer messages.flush()
	env = messages.env()
	if warn := o.Client.Warn; warn != nil {
		o.Client.Warn = func(message string) { messages.add(message, true, warn) }
	}
	env.WarnEach(s.warnings)
	if err := (session.Asking{Referee: o.Referee}).Validate(); err != nil {
		return nil, err
	}
	s.warnOfUnusedModels(env)
	p := &Plan{
		study: s, dir: o.Dir, sets: map[string]preparedSet{}, sources: map[[2]string]preparedSource{},
		env: env, messages: messages, missing: map[string]string{}, offline: o.Client.Offline, allowCommands: o.AllowCommands,
	}
	seed := setting.Or(o.Seed, s.Seed)
	for _, g := range s.Games {
		var runs []string
		for _, c := range s.Conditions {
			if c.Games == g.Name {
				runs = append(runs, studydir.RunDir(o.Dir, c.Name))
			}
		}
		set, err := s.prepare(ctx, env.Resuming(runs...), g, seed)
		if err != nil {
			return nil, s.place(err, g.source...)
		}
		p.sets[g.Name] = set
	}
	for i, c := range s.Conditions {
		set := p.sets[c.Games]
		c.Prompts, c.Referee = s.resolve(c.Prompts), cmp.Or(o.Referee, c.Referee)
		c.Choice = cmp.Or(c.Choice, s.Choice)
		c.Levels = append([]games.Level{}, c.Levels...) // nil would keep levels that the file no longer gives
		job := session.Job{
			Condition: c, Dir: studydir.RunDir(o.Dir, c.Name), File: set.file, Norms: set.norms, Built: set.built,
			Seed: seed, Shard: o.Shard, Client: s.fill(o.Client), CommandDir: s.commandDir(),
		}
		if c.From != "" {
			read, err := p.readSource(c)
			if err != nil {
				return nil, s.place(err, s.sources[i]...)
			}
			job.Source, job.Norms = read.source, read.norms
		}
		job.Client.Models = s.modelsOf(c, o.Shared)
		prepared, err := session.Prepare(env, job)
		if err != nil {
			return nil, s.place(err, s.sources[i]...)
		}
		p.sessions = append(p.sessions, prepared)
	}
	p.adoptRenamed()
	return p, nil
}

// Forecast estimates the calls, tokens and cost of what is left to play.
func (p *Plan) Forecast() (table.Sheet, error) { return session.Forecast(p.sessions...) }

// Play plays the games that the study's runs don't have yet. After an error,
// [HasResults] says whether there is something to analyze.
func (p *Plan) Play(ctx context.Context) error {
	if err := p.study.CheckCommands(p.allowCommands || p.offline); err != nil {
		return err
	}
	p.ShowCommands()
	p.messages.start()
	progress, err := session.PlayInTurn(ctx, p.dir, p.sessions, p.saveInputs)
	p.messages.flush()
	if progress == nil {
		return err
	}
	for _, line := range session.Outcome(p.dir, progress) {
		p.messages.out.Notef("%s", line)
	}
	if failure := p.messages.save(); failure != nil {
		return errors.Join(err, failure)
	}
	return p.unfinished(ctx, progress, err)
}

// saveInputs writes a copy of the study file, and the games that were built.
func (p *Plan) saveInputs() error {
	if err := store.WriteFile(filepath.Join(p.dir, studydir.CopyFile), []byte(p.study.text)); err != nil {
		return err
	}
	for _, g := range p.study.Games {
		if g.File != "" {
			continue
		}
		path := filepath.Join(p.dir, studydir.Games, g.Name+".json")
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		file := *p.sets[g.Name].file
		file.Norms = new(data.Relocate(*file.Norms, path))
		if err := file.Write(path); err != nil {
			return err
		}
	}
	return nil
}
