package report

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/journal"
	"twentyq/internal/runfile"
	"twentyq/internal/search/priors"
	"twentyq/internal/store"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// runFacts describe a run's design as its files show it, before any exclusion.
type runFacts struct {
	*games.Run
	settings           runfile.Settings
	limits             runfile.Limits
	summaries          []*metrics.Summary
	usage              []journal.RoleUsage
	games, stepwise    int
	sets, participants map[string]bool
	smallest, largest  int
	// excluded counts the participants that the analysis left out, by reason.
	excluded map[string]int
	// trees is set if every game that was dealt has a tree.
	trees, priors, guesserLists, coded bool
	// uneven is set if a tree has a split whose sides differ in size.
	uneven bool
	// setLabels is set if the labels come from a named set. A set that has only question types
	// or a guesser's lists doesn't replace the records' labels.
	setLabels bool
	// customLabelling is set if the labels in use were made with the user's prompts.
	customLabelling bool
	rules           ruleFacts
}

func readFacts(run *games.Run) (*runFacts, error) {
	f := &runFacts{
		Run: run, settings: settingsOf(run), limits: runfile.ReadLimits(run.Manifest.Limits),
		sets: map[string]bool{}, participants: map[string]bool{},
	}
	var previous []string
	for r, err := range run.Records() {
		if err != nil {
			return nil, err
		}
		if n := len(r.Candidates); !slices.Equal(r.Candidates, previous) {
			previous, f.sets[r.Set()] = r.Candidates, true
			f.smallest, f.largest = min(cmp.Or(f.smallest, n), n), max(f.largest, n)
		}
		if len(r.Candidates) == 0 {
			f.sets[r.Set()] = true
		}
		f.add(r)
	}
	dealt, err := run.Games()
	if err != nil {
		return nil, err
	}
	f.trees = len(dealt) > 0 && !slices.ContainsFunc(dealt, func(g games.Game) bool { return len(g.Tree) == 0 })
	for _, g := range dealt {
		f.uneven = f.uneven || slices.ContainsFunc(g.Splits(), func(s games.Split) bool { return len(s.Sides[0].Yes) != len(s.Sides[0].No) })
	}
	if run.Labels != games.RecordedLabels {
		set, err := store.ReadJSON[games.Manifest](runfile.LabelsManifest(run.Dir, run.Labels))
		if err != nil {
			return nil, err
		}
		labelling := runfile.ReadSettings(set.Settings)
		f.customLabelling = labelling.Prompts == runfile.CustomPrompts
		// The run shows the set's oracle (or none) in place of its own only if the set has labels.
		f.setLabels = labelling.Oracle == f.settings.Oracle && (labelling.Oracle != "" || labelling.Guesser == "")
	}
	f.usage, err = journal.ReadUsage(filepath.Join(run.Dir, runfile.Journal))
	return f, err
}

func (f *runFacts) add(r *games.Record) {
	f.games++
	f.rules.add(r)
	if r.Participant != "" {
		f.participants[r.Participant] = true
	}
	if r.Stepwise {
		f.stepwise++
	}
	f.priors = f.priors || priors.Unequal(r.Priors)
	for i := range r.Turns {
		t := &r.Turns[i]
		f.guesserLists = f.guesserLists || t.GuesserList != nil
		f.coded = f.coded || slices.Contains([]games.Kind{games.KindHS, games.KindPCS, games.KindCS}, t.Question.Kind)
	}
}

// imported reports whether the games were played outside this program.
func (f *runFacts) imported() bool {
	return f.settings.Source != "" || f.settings.Questioner == "" || f.settings.Questioner == runfile.ByNobody
}

func (p *paragraph) design() {
	p.task()
	p.conditions()
	p.origin()
	p.each(func(r *runFacts) string { return when(r.imported(), "the games were recorded elsewhere and imported") })
	shared := len(p.runs) > 1 && !p.some(func(r *runFacts) bool { return !maps.Equal(r.sets, p.runs[0].sets) })
	if first := p.runs[0]; shared && first.games > 0 {
		p.say("all conditions used the same %s", first.describeSets())
	} else {
		p.counts(func(r *runFacts) string {
			return when(r.games > 0, "there %s %s", wasOrWere(len(r.sets)), r.describeSets())
		})
	}
	p.each(func(r *runFacts) string {
		return when(r.trees, "each set was hierarchical, with features that divide it level by level")
	})
	p.each(func(r *runFacts) string {
		return when(r.settings.GreedyGap, "the sets came from a search for those on which greedy play is furthest from optimal")
	})
	p.each(describeNorms)
	p.each(func(r *runFacts) string {
		return when(r.priors, "%s had unequal prior probabilities", cmp.Or(when(r.rules.categories, "the categories"), "candidates"))
	})
	p.each(describeDealing)
	p.each(func(r *runFacts) string {
		if r.rules.noList {
			return describeJudge(r)
		}
		if r.settings.Answerer == runfile.ByCommand {
			return "a direct guess was compared with the target, and was not put to the answerer"
		}
		return referees[r.settings.RefereeInUse()]
	})
	p.each(func(r *runFacts) string {
		if limit := int(r.settings.MaxTurns.Value); limit > 0 {
			return "a game was limited to " + text.Count(limit, "question") + when(r.settings.From != "" && r.settings.Turn != "0", ", inherited ones included")
		}
		return when(r.settings.MaxTurns.Set && !r.imported(), "there was no limit on the number of questions")
	})
	p.each(func(r *runFacts) string { return when(!r.imported(), "the random seed was %d", r.Manifest.Seed) })
}

func (f *runFacts) describeSets() string {
	if f.largest == 0 {
		return text.Count(len(f.sets), "target")
	}
	size := text.Count(f.largest, "candidate")
	if f.smallest < f.largest {
		size = fmt.Sprintf("%d to %s", f.smallest, size)
	}
	return text.Count(len(f.sets), "set") + " of " + size
}

var referees = map[string]string{
	runfile.ByProgram: "the program was the referee: it compared direct guesses with the target, and passed on only the answerer's yes or no to other questions; " +
		"if such a question named the target alone and got a yes, the answerer's model was asked whether it had been a guess",
	runfile.ByAnswerer: "the answerer was the referee, as in Bertolazzi et al. (2023): a game ended when it said that the questioner was correct, " +
		"or said yes to a direct guess at the target",
}

func describeDealing(r *runFacts) string {
	repeats, each, practice := r.settings.Repeats, r.settings.GamesPerParticipant.Value, r.settings.PracticeGames.Value
	played := "each game was played"
	if r.settings.Turn == runfile.EachTurn {
		played = "each position was presented"
	}
	return series([]string{
		when(r.settings.AllTargets.Value, "every %s served as the target%s", cmp.Or(when(r.rules.categories, "category"), "candidate"), when(r.rules.given, " where it fitted what was given")),
		when(repeats == 1, "%s once", played),
		when(repeats > 1, "%s %d times", played, repeats),
		when(each > 0, "each participant was dealt %s", text.Count(each, "game")) + when(practice > 0, ", after %s", text.Count(practice, "unscored practice game")),
	})
}

var knownNorms = map[string]string{
	"builtin":   "the built-in norms of twentyq",
	"mcrae":     "the norms of McRae et al. (2005)",
	"gpt":       "the GPT norms of Hansen and Hebart (2022)",
	"gpt-small": "the smaller set of GPT norms of Hansen and Hebart (2022)",
}

func describeNorms(r *runFacts) string {
	source := r.Manifest.Norms
	if source == nil {
		return ""
	}
	name, known := knownNorms[source.Name]
	switch {
	case strings.HasPrefix(source.Name, "wordnet:"):
		name = "WordNet"
	case !known:
		name = "the norms in " + LastOfPath(source.Name) + when(source.SHA256 != "", " (SHA-256 %.12s…)", source.SHA256)
	}
	judged := "them, not people"
	if !known {
		judged = "some or all of them" // a model may have added to people's lists
	}
	clause := "the candidates' features came from " + name +
		when(source.ModelLabelled, ", which are model-labelled: a language model judged %s", judged)
	if source.Threshold != nil {
		clause += fmt.Sprintf("; values above %v counted as yes", *source.Threshold)
	}
	return clause + when(source.UnknownIsNo, "; unknown features counted as no")
}
