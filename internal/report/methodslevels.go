package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/gametext"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// mostNamed is how many conditions or groups a sentence lists.
const mostNamed = 12

// A factor has the levels that some runs have.
type factor struct {
	name   string
	levels []string
}

func factorsOfRuns(runs []*runFacts) []factor {
	var factors []factor
	for _, r := range runs {
		for _, level := range r.Manifest.Levels {
			i := slices.IndexFunc(factors, func(f factor) bool { return f.name == level.Factor })
			if i < 0 {
				i, factors = len(factors), append(factors, factor{name: level.Factor})
			}
			factors[i].levels = text.AppendNew(factors[i].levels, level.Name)
		}
	}
	return factors
}

// having returns the runs that have one of the given levels of each factor.
func having(runs []*runFacts, factors []factor) []*runFacts {
	return slices.DeleteFunc(slices.Clone(runs), func(r *runFacts) bool {
		return slices.ContainsFunc(factors, func(f factor) bool { return !slices.Contains(f.levels, effects.LevelOf(r.Manifest.Levels, f.name)) })
	})
}

// conditions describes the design by its factors, and names the runs that are outside it.
func (p *paragraph) conditions() {
	factors := slices.DeleteFunc(factorsOfRuns(p.runs), func(f factor) bool { return len(f.levels) < 2 })
	if len(factors) == 0 {
		if len(p.runs) > 1 {
			p.say("there were %d conditions: %s", len(p.runs), someNames(p.runs))
		}
		return
	}
	var sizes, described []string
	possible := 1.0
	for _, f := range factors {
		sizes, possible = append(sizes, fmt.Sprint(len(f.levels))), possible*float64(len(f.levels))
		described = append(described, fmt.Sprintf("%s (%s)", f.name, strings.Join(quoted(f.levels), ", ")))
	}
	if len(factors) == 1 {
		p.say("the design had one factor, %s", described[0])
	} else {
		p.say("the design was %s, with the factors %s", strings.Join(sizes, " × "), series(described))
	}
	inside, cells := having(p.runs, factors), map[string]bool{}
	for _, r := range inside {
		cell := ""
		for _, f := range factors {
			cell += effects.LevelOf(r.Manifest.Levels, f.name) + "\x00"
		}
		cells[cell] = true
	}
	switch {
	case float64(len(cells)) < possible:
		p.say("of its %.0f cells, %d %s played, in %s", possible, len(cells), wasOrWere(len(cells)), text.Count(len(inside), "condition"))
	case len(inside) > len(cells):
		p.say("its %d cells were played in %d conditions", len(cells), len(inside))
	case len(factors) > 1:
		p.say("each of its %d cells was one condition", len(cells))
	}
	if outside := slices.DeleteFunc(slices.Clone(p.runs), func(r *runFacts) bool { return slices.Contains(inside, r) }); len(outside) > 0 {
		p.say("outside the design there %s also %s", wasOrWere(len(outside)), someNames(outside))
	}
}

// byLevels says which runs these are, with as few factors as it can: "where prompt was “mine”".
// It returns "" if their levels don't set them apart from the others.
func (p *paragraph) byLevels(runs []*runFacts) string {
	factors := factorsOfRuns(runs)
	factors = slices.DeleteFunc(factors, func(f factor) bool { return len(having(runs, []factor{f})) < len(runs) })
	if len(having(p.runs, factors)) > len(runs) {
		return ""
	}
	for i := len(factors) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(factors), i, i+1); len(having(p.runs, fewer)) == len(runs) {
			factors = fewer
		}
	}
	var phrases []string
	for _, f := range factors {
		phrases = append(phrases, f.name+" was "+strings.Join(quoted(f.levels), " or "))
	}
	return "where " + series(phrases)
}

func someNames(runs []*runFacts) string {
	names := make([]string, len(runs))
	for i, r := range runs {
		names[i] = r.Manifest.Name
	}
	if len(names) > mostNamed {
		return text.Some(quoted(names), 3)
	}
	return series(quoted(names))
}

// together returns the counts of all runs, as if they were one.
func together(runs []*runFacts) *runFacts {
	first := *runs[0].Run
	first.Manifest.Planned = 0
	all := &runFacts{Run: &first, participants: map[string]bool{}, excluded: map[string]int{}, rules: ruleFacts{single: true}}
	all.settings.From = runs[0].settings.From
	for _, r := range runs {
		all.summaries, all.games = append(all.summaries, r.summaries...), all.games+r.games
		if r.settings.From == "" {
			all.settings.From = ""
		}
		all.rules.single = all.rules.single && r.rules.single
		all.Manifest.Planned += max(r.Manifest.Planned, r.games)
		for participant := range r.participants {
			all.participants[participantPrefix(r.Run, true)+participant] = true
		}
		for reason, n := range r.excluded {
			all.excluded[reason] += n
		}
	}
	return all
}

// groups names the groups and their sizes. The summaries are those that were analyzed.
func (p *paragraph) groups(summaries []metrics.Summary) {
	names := strings.Split(summaries[0].Options.Group, ",")
	for i, name := range names {
		names[i] = gametext.Readable(strings.TrimSpace(name))
	}
	by := series(names)
	if by == "" {
		return
	}
	var pooled []*metrics.Summary
	for i := range summaries {
		if summaries[i].Pooled() {
			pooled = append(pooled, &summaries[i])
		}
	}
	if pooled != nil {
		p.say("games were pooled over conditions and grouped by %s%s", by, describeGroups(pooled))
		return
	}
	p.totals(func(r *runFacts) string { return "games were grouped by " + by + describeGroups(r.summaries) })
}

// describeGroups completes "grouped by age". Groups of one name are added up, and then have
// no count of units, because runs may share those.
func describeGroups(summaries []*metrics.Summary) string {
	var names, described []string
	noun := "single question"
	if slices.ContainsFunc(summaries, func(s *metrics.Summary) bool { return !s.Kind.Single }) {
		noun = "game"
	}
	games, units := map[string]int{}, map[string]string{}
	for _, s := range summaries {
		if s.Group == "" {
			continue
		}
		units[s.Group] = when(!slices.Contains(names, s.Group), "%s, ", text.Count(s.Units, s.Unit))
		names, games[s.Group] = text.AppendNew(names, s.Group), games[s.Group]+s.Games
	}
	if len(names) > mostNamed {
		sizes := slices.Collect(maps.Values(games))
		fewest, most := slices.Min(sizes), slices.Max(sizes)
		return fmt.Sprintf(", into %d groups of %s%s", len(names), when(fewest < most, "%d to ", fewest), text.Count(most, noun))
	}
	for _, name := range names {
		described = append(described, fmt.Sprintf("“%s” (%s%s)", name, units[name], text.Count(games[name], noun)))
	}
	return when(names != nil, ": %s", series(described))
}
