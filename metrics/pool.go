package metrics

import (
	"cmp"
	"context"
	"slices"

	"twentyq/games"
	"twentyq/internal/pooling"
)

// SummarizeAll summarizes each run with the options that optionsFor gives it. If Options.Group
// names a factor of the runs, the games of a group are pooled over the runs into one summary,
// which is named after its levels. Games that lack a level are not pooled, and come last.
// Runs whose reference sets differ get a warning.
func SummarizeAll(ctx context.Context, runs []*games.Run, optionsFor func(*games.Run) Options) ([]Summary, error) {
	var factors []games.Level
	for _, run := range runs {
		factors = append(factors, run.Manifest.Levels...)
	}
	isFactor := func(name string) bool { return findLevel(factors, name).Name != "" }
	pools := map[string]*group{}
	var order []*group
	var unpooled []Summary
	for _, run := range runs {
		o := optionsFor(run).withGrouping(run)
		if o.Group == "" || !slices.ContainsFunc(o.grouping.names, isFactor) {
			summaries, err := Summarize(ctx, run, o)
			if err != nil {
				return nil, err
			}
			unpooled = append(unpooled, summaries...)
			continue
		}
		poolOf := func(part *group) *group {
			if pools[part.Group] == nil {
				pools[part.Group] = newPool(part)
			}
			return pools[part.Group]
		}
		groups, columns, err := readGroups(ctx, run, o, func(part *group, g *GameScore) {
			if part.Group != "" {
				poolOf(part).add(g, part.origin)
			}
		})
		// A run may be outside the design, but a column that it lacks is a mistake.
		if err == nil && !slices.ContainsFunc(o.groupColumns(), isFactor) {
			err = checkGrouped(groups, columns)
		}
		if err != nil {
			return nil, err
		}
		for _, part := range groups {
			if part.Group == "" {
				unpooled = append(unpooled, part.finish())
				continue
			}
			pool := poolOf(part)
			if pool.parts == nil {
				order = append(order, pool)
			}
			pool.addPart(part.finish())
		}
	}
	pooled := make([]Summary, len(order))
	for i, pool := range order {
		pooled[i] = pool.finish()
	}
	warnOfUnevenPools(pooled)
	all := slices.Concat(pooled, unpooled)
	warnOfReferenceSets(all)
	return all, nil
}

func newPool(first *group) *group {
	pool := newGroup(first.Run, first.Options, first.levels)
	pool.Name, pool.Levels, pool.Excluded = first.Group, first.levels, map[string]int{}
	return pool
}

func (gr *group) addPart(part Summary) {
	gr.parts = append(gr.parts, part)
	gr.Options.Norms = cmp.Or(gr.Options.Norms, part.Options.Norms)
	for reason, n := range part.Excluded {
		gr.Excluded[reason] += n
	}
}

// warnOfUnevenPools warns if the pools have different levels of the factors that they
// were not grouped by. A difference between them may then come from those factors.
func warnOfUnevenPools(pooled []Summary) {
	pools := make([]pooling.Pool, len(pooled))
	for i := range pooled {
		pools[i] = pooling.Pool{Name: pooled[i].Name, Levels: pooled[i].Levels}
		for _, part := range pooled[i].parts {
			pools[i].Runs = append(pools[i].Runs, part.Levels)
		}
	}
	if i, warning := pooling.Uneven(pools); i >= 0 {
		pooled[i].warn("%s; 'twentyq effects' takes all factors into account", warning)
		pooled[i].undermines()
	}
}
