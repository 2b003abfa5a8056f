package session

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/elicit"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/setting"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// DefaultRuns is how often a concept's features are listed: as often as by McRae's participants.
const DefaultRuns = 30

const (
	// maxRuns is far above any real use, and keeps the runs' seeds distinct.
	maxRuns = 1000
	// maxLists limits concepts × runs, since all lists are kept in memory.
	maxLists = 2_000_000
	// listerTemperature makes the runs differ, as people do.
	listerTemperature = 0.7
)

// An ElicitJob has a model list the features of concepts, and writes them as norms.
type ElicitJob struct {
	Asking
	Concepts []elicit.Concept
	Runs     int
	// Out is a folder, or the name of a table.
	Out    string
	Seed   uint64
	Client llm.Options
}

// prepare also fills the prompts once, so that a bad one is found before anything is written.
func (j ElicitJob) prepare() (*modelPlayers, error) {
	if j.Runs < 1 || j.Runs > maxRuns {
		return nil, setting.Bad("runs", "is %d; give a number from 1 to %d", j.Runs, maxRuns)
	}
	if lists := len(j.Concepts) * j.Runs; lists > maxLists {
		return nil, fault.Input("%d concepts × %d runs are %d lists, and the limit is %d; give fewer concepts, or lower %s", len(j.Concepts), j.Runs, lists, maxLists, fault.Setting("runs"))
	}
	j.Client.Models = map[string]llm.Model{roles.Lister: j.Client.Models[roles.Lister].WithDefaults(new(listerTemperature), nil)}
	p, err := newModelPlayers(j.Asking, j.Client, j.Seed)
	if err != nil {
		return nil, err
	}
	if !p.used() {
		return nil, fault.Input("name the model that lists the features with %s", fault.Setting("model"))
	}
	_, err = p.EstimateListing(j.listing(0, 0), j.Seed)
	return p, err
}

func (j ElicitJob) listing(concept, run int) roles.Listing {
	c := j.Concepts[concept]
	return roles.Listing{Concept: c.Name, Category: strings.Join(c.Categories, ", "), Run: run + 1}
}

// Forecast estimates the calls, tokens and cost of all runs, from each concept's first.
func (j ElicitJob) Forecast() (table.Sheet, error) {
	p, err := j.prepare()
	if err != nil {
		return table.Sheet{}, err
	}
	var sum []llm.Estimate
	for c := range j.Concepts {
		e, err := p.EstimateListing(j.listing(c, 0), j.Seed)
		if err != nil {
			return table.Sheet{}, err
		}
		e.Calls, e.Prompt, e.Completion = j.Runs, j.Runs*e.Prompt, j.Runs*e.Completion
		sum = llm.AddEstimates(sum, []llm.Estimate{e})
	}
	sheet := llm.EstimateSheet(sum)
	sheet.Notes = append(sheet.Notes, fmt.Sprintf("For %s × %s. Replies that the journal has already will cost nothing.", text.Count(len(j.Concepts), "concept"), text.Count(j.Runs, "run")))
	return sheet, nil
}

// Run asks for the lists that the journal doesn't have. It writes the norms only once every request has a reply.
func (j ElicitJob) Run(ctx context.Context, env Env) (err error) {
	p, err := j.prepare()
	if err != nil {
		return err
	}
	p.showWarnings(env)
	if err := p.check(); err != nil {
		return err
	}
	inputs := map[string]string{"concepts": strconv.Itoa(len(j.Concepts)), "runs": strconv.Itoa(j.Runs)}
	folder, err := openNormsFolder(j.Out, p.normsManifest("norms elicit", p.Prompts.Texts(roles.ListerPrompts()...), inputs))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	answers := make([]llm.Answer[[]string], len(j.Concepts)*j.Runs)
	err = p.runEach(ctx, env, folder.dir, "list", len(answers), func(ctx context.Context, i int) (err error) {
		answers[i], err = p.ListFeatures(ctx, j.listing(i/j.Runs, i%j.Runs), j.Seed)
		return err
	})
	if err != nil {
		return err
	}
	warnOfUnusableLists(env, answers)
	lists := make([][]string, len(answers))
	for i, a := range answers {
		lists[i] = a.Value
	}
	return j.write(env, folder, elicit.Tally(j.Concepts, slices.Collect(slices.Chunk(lists, j.Runs)), p.Models[roles.Lister].Name))
}

func warnOfUnusableLists(env Env, answers []llm.Answer[[]string]) {
	unusable := slices.DeleteFunc(slices.Clone(answers), func(a llm.Answer[[]string]) bool { return a.OK })
	if len(unusable) == 0 {
		return
	}
	last, remedy := unusable[0].Reply, ""
	if slices.ContainsFunc(unusable, func(a llm.Answer[[]string]) bool { return a.Reply.Finish == llm.FinishLength }) {
		remedy = "; the token limit cut some off, so consider raising " + fault.Setting("max-tokens")
	}
	env.Warnf("%d of %s gave no JSON list of features, and don't count; one reply began %.80q%s",
		len(unusable), text.Count(len(answers), "run"), last.Text+last.Refusal, remedy)
}

func (j ElicitJob) write(env Env, folder *normsFolder, e elicit.Elicited) error {
	if e.Concepts == 0 {
		return errors.New("the model listed no feature, so no norms were written; try another model or other prompts, in a new folder")
	}
	if e.Missing != nil {
		env.Warnf("left out, since no run listed a feature: %s", text.CountSome(e.Missing, "concept"))
	}
	mentions := filepath.Join(folder.dir, mentionsName)
	if err := table.WriteFile(mentions, e.Mentions); err != nil {
		return err
	}
	if err := folder.write(env, e.Norms); err != nil {
		return err
	}
	env.Notef("Wrote model-labelled norms to %s: %s and %s, of which %d belong to more than one concept. %s shows how each wording was counted.",
		folder.table, text.Count(e.Concepts, "concept"), text.Count(e.Features, "feature"), e.Shared, mentions)
	return nil
}
