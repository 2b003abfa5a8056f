package session

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/norms"
)

// This file has what a LabelJob finds out before it asks anything.

// A labelSurvey counts what the user should hear of before a run is labelled.
type labelSurvey struct {
	games, manyAnswers int
	// noList counts the games without a list, and noReference those of them without a reference set.
	noList, noReference int
	// questions need labels, and byNorms of them get some from the norms.
	questions, byNorms int
	// addedTargets are not in the reference set, and otherThemes are not among its themes.
	addedTargets, otherThemes []string
}

// survey refuses a run that can't be labelled in this way, says what will stay without labels, and counts
// the games. A run that needs no reference set gets none. In a study, the messages name the run.
func (l *labelRun) survey(env Env, inStudy bool) error {
	var s labelSurvey
	for r, err := range l.records {
		if err != nil {
			return err
		}
		if len(r.Hypotheses) > 0 && l.models.Has(roles.Guesser) {
			return fault.Input("game %s: its target is a category, and a guesser lists candidates; give %s", r.Key(), fault.Setting("guesser-model none"))
		}
		if l.norms != nil && !r.NoList {
			if err := CheckCandidates([]games.Game{{ID: r.Game, Candidates: r.Candidates}}, l.norms); err != nil {
				return err
			}
		}
		s.add(l, r)
	}
	if s.games > 0 && s.noList == s.games {
		delete(l.models.Models, roles.Guesser) // the set must not name a role that had nothing to do
	}
	if l.planned = s.games; s.noList == 0 {
		l.reference = nil
	}
	switch {
	case !l.models.used() && l.norms == nil:
		return fault.Input("the games of %s have no list for a guesser to choose from; give %s", l.run.Dir, fault.Setting("oracle-model"))
	case l.norms != nil && s.byNorms == 0:
		return fault.Input("no question of %s asks for a feature of %s about items that it has; give the norms whose questions were asked, or label with a model",
			l.run.Dir, l.norms.Source.Name)
	}
	if inStudy {
		named := func(show func(string, ...any)) func(string, ...any) {
			return func(format string, args ...any) { show("%s: %s", l.run.Dir, fmt.Sprintf(format, args...)) }
		}
		env.Notef, env.Warnf = named(env.Notef), named(env.Warnf)
	}
	s.report(l, env)
	return nil
}

func (s *labelSurvey) add(l *labelRun, r *games.Record) {
	s.games++
	for _, t := range r.Turns {
		if hasManyAnswers(t) {
			s.manyAnswers++
		}
	}
	if l.norms != nil {
		questions, labelled := labelByNorms(r, l.norms)
		s.questions, s.byNorms = s.questions+questions, s.byNorms+labelled
	}
	if !r.NoList {
		return
	}
	if s.noList++; len(r.Candidates) == 0 {
		s.noReference++
	}
	if l.reference == nil {
		return
	}
	items, themed := l.reference.itemsFor(r.Theme)
	if !slices.Contains(items, r.Target) {
		s.addedTargets = text.AppendNew(s.addedTargets, r.Target)
	}
	if !themed && r.Theme != "" && (l.reference.norms != nil || len(l.reference.themes) > 0) {
		s.otherThemes = text.AppendNew(s.otherThemes, r.Theme)
	}
}

func (s *labelSurvey) report(l *labelRun, env Env) {
	if s.manyAnswers > 0 && l.models.Has(roles.Oracle) {
		env.Notef("An oracle says only yes or no, so %s with other answers will keep the values from the records, if any.", text.Count(s.manyAnswers, "question"))
	}
	if l.norms != nil {
		env.Notef("The norms label %d of %s, not counting guesses.", s.byNorms, text.Count(s.questions, "question"))
	}
	if s.noReference > 0 && l.labelsAnew() {
		env.Warnf("there is nothing to label in %s without a list or a reference set; add one with %s", text.Count(s.noReference, "game"), fault.Setting("reference"))
	}
	if s.addedTargets != nil {
		env.Warnf("%s lacks %s, so each is added to the reference set of its own games: %s", l.reference.name, text.Count(len(s.addedTargets), "target"), text.QuoteSome(s.addedTargets))
	}
	if s.otherThemes != nil {
		env.Warnf("%s has no theme or category %s, so those games get all its %d items", l.reference.name, text.QuoteSome(s.otherThemes), len(l.reference.all))
	}
}

// Forecast estimates the calls, tokens and cost of labelling all the games.
func (j LabelJob) Forecast(ctx context.Context, env Env) (table.Sheet, error) {
	runs, err := j.prepare(env, func(*modelPlayers) error { return nil })
	if err != nil {
		return table.Sheet{}, err
	}
	var estimates []llm.Estimate
	assumed := false
	for _, l := range runs {
		forecast := l.models.Forecast()
		for r, err := range l.records {
			if err == nil && l.models.Has(roles.Coder) {
				err = forecast.AddCodes(r, l.imported())
			}
			if err == nil {
				counter := &countingLabeller{forecast: forecast, record: r}
				assumed = assumed || r.NoList && len(r.Candidates) > 0 && l.models.Has(roles.Oracle)
				err = l.relabel(ctx, r, games.Players{Oracle: counter, Guesser: counter})
			}
			if err != nil {
				return table.Sheet{}, err
			}
		}
		estimates = llm.AddEstimates(estimates, forecast.Estimates())
	}
	sheet := llm.EstimateSheet(estimates)
	if len(runs) == 1 {
		sheet.Notes = append(sheet.Notes, "For the whole run. Replies that its journal has already will cost nothing.")
	} else {
		sheet.Notes = append(sheet.Notes, "For all "+text.Count(len(runs), "run")+". Replies that their journals have already will cost nothing, and a question that several runs ask of the oracle is paid for once.")
	}
	if assumed {
		sheet.Notes = append(sheet.Notes, "Only the items that are left of a reference set are labelled. Each yes or no is assumed to leave two thirds of them.")
	}
	return sheet, nil
}

// A countingLabeller adds each call about one game to a forecast.
type countingLabeller struct {
	mu       sync.Mutex
	forecast *roles.Forecast
	record   *games.Record
}

// Label makes up labels for a game without a list, so that its answers rule out as many items as are assumed.
func (c *countingLabeller) Label(_ context.Context, candidates []string, q games.Question) (games.Labels, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	labels := []byte(strings.Repeat(string(norms.Unknown), len(candidates)))
	if !c.record.NoList {
		return games.Labels(labels), c.forecast.AddQuestion(candidates, q)
	}
	// Whichever the answer is, it contradicts half of these.
	for i := range min(2*(len(labels)-roles.AssumedLeft(len(labels))), len(labels)) {
		labels[i] = []byte{byte(norms.Yes), byte(norms.No)}[i%2]
	}
	return games.Labels(labels), c.forecast.AddQuestionAbout(candidates, q)
}

func (c *countingLabeller) List(_ context.Context, v games.View) ([]string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if v.NoList {
		return nil, nil
	}
	return nil, c.forecast.AddList(v)
}
