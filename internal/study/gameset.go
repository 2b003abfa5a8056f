package study

import (
	"cmp"
	"context"
	"os"
	"strings"

	"twentyq/data"
	"twentyq/games"
	"twentyq/internal/runfile"
	"twentyq/internal/search/halving"
	"twentyq/internal/search/priors"
	"twentyq/internal/session"
	"twentyq/internal/setting"
	"twentyq/internal/store"
	"twentyq/norms"
)

// A GameSet describes games that a study reads from a file, or else builds. Its keys
// are the flags of games build.
type GameSet struct {
	Name string `yaml:"name"`
	File string `yaml:"file"`
	// Encoding is used to read the tables that this set names.
	Encoding            string `yaml:"encoding"`
	session.NormsChoice `yaml:",inline"`
	Size                *int     `yaml:"size"`
	Categories          []string `yaml:"categories"`
	SetsPerPair         *int     `yaml:"sets-per-pair"`
	Sets                *int     `yaml:"sets"`
	Features            string   `yaml:"features"`
	Flat                bool     `yaml:"flat"`
	Priors              string   `yaml:"priors"`
	GreedyGap           bool     `yaml:"greedy-gap"`
	GapSwaps            *int     `yaml:"gap-swaps"`
	Targets             string   `yaml:"targets"`
	Themes              bool     `yaml:"themes"`

	source source
	// base names the set that a factor varied to make this one, if any.
	base string
}

func (g GameSet) validate() error {
	builds := g.Size != nil || g.Categories != nil || g.SetsPerPair != nil || g.Sets != nil || g.Features != "" || g.Flat || g.Priors != "" || g.GreedyGap || g.Targets != "" || g.Themes
	switch {
	case g.File != "" && builds:
		return setting.Bad("file", "gives games that are built already; remove it, or the keys that say how to build them")
	case g.Themes && g.Size != nil:
		return setting.Bad("size", "doesn't go with themes, where a game has all members of its category; leave it out")
	case g.GapSwaps != nil && !g.GreedyGap:
		return setting.Bad("gap-swaps", "is for greedy-gap; set that to true, or leave this out")
	}
	return cmp.Or(
		setting.CheckChoice("targets", g.Targets, "item", "category"), setting.CheckChoice("features", g.Features, "all", "paper"),
		atLeastOne("size", g.Size), atLeastOne("sets-per-pair", g.SetsPerPair), atLeastOne("sets", g.Sets), atLeastOne("gap-swaps", g.GapSwaps),
		g.Validate(), checkEncoding(g.Encoding),
	)
}

func checkEncoding(name string) error {
	if _, err := store.EncodingName(name); name != "" && err != nil {
		return setting.Bad("encoding", "has an %v", err)
	}
	return nil
}

func atLeastOne(key string, n *int) error {
	if n != nil && *n < 1 {
		return setting.Bad(key, "is %d; give a number from 1 up", *n)
	}
	return nil
}

// A preparedSet is a GameSet that has been read or built.
type preparedSet struct {
	file  *games.File
	norms *norms.Norms
	// built is zero for games from a file.
	built runfile.Built
}

func (s *Study) prepare(ctx context.Context, env session.Env, g GameSet, seed uint64) (preparedSet, error) {
	choice := cmp.Or(g.NormsChoice, s.NormsChoice)
	choice.Norms = s.resolveNorms(choice.Norms)
	// The set's encoding is for the tables that it names, and the study's for all others.
	env.Encoding = cmp.Or(s.Encoding, env.Encoding)
	own := env
	own.Encoding = cmp.Or(g.Encoding, env.Encoding)
	if g.Norms != "" {
		env = own
	}
	if g.File == "" {
		choice.Norms = cmp.Or(choice.Norms, "builtin")
		n, err := env.OpenNorms(choice)
		if err != nil {
			return preparedSet{}, err
		}
		var weights map[string]float64
		if g.Priors != "" {
			if weights, err = priors.Read(s.resolve(g.Priors), n, store.Decoder{Encoding: own.Encoding, Warnf: own.Warnf}); err != nil {
				return preparedSet{}, err
			}
		}
		return g.build(ctx, env, n, weights, seed)
	}
	path := s.resolve(g.File)
	file, err := own.ReadGames(path, true)
	if err != nil {
		return preparedSet{}, err
	}
	if g.Norms == "" && file.Norms != nil && file.Norms.Name != "" {
		choice, env.Encoding = session.NormsChoice{}, g.Encoding // the file's own norms override the study's
	}
	n, err := env.NormsOfGames(file, path, choice)
	return preparedSet{file: file, norms: n}, err
}

// resolveNorms is resolve for a name of norms, which need not be a path.
func (s *Study) resolveNorms(name string) string {
	if dir, ok := strings.CutPrefix(name, "wordnet:"); ok {
		return "wordnet:" + s.resolve(dir)
	}
	if _, err := data.Find(name); err == nil || name == "builtin" {
		return name
	}
	// A single word that is not a file is left as it is, so that the error can suggest the nearest name.
	if _, err := os.Stat(s.resolve(name)); err == nil || strings.ContainsAny(name, `./\`) {
		return s.resolve(name)
	}
	return name
}

func (g GameSet) build(ctx context.Context, env session.Env, n *norms.Norms, weights map[string]float64, seed uint64) (preparedSet, error) {
	o := games.BuildOptions{
		Size: setting.Or(g.Size, halving.DefaultSize), Categories: g.Categories,
		SetsPerPair: setting.Or(g.SetsPerPair, halving.DefaultSetsPerPair), Sets: setting.Or(g.Sets, halving.DefaultSets),
		PaperFeatures: g.Features == "paper", Flat: g.Flat || g.GreedyGap, Priors: weights, Seed: seed, CategoryTargets: g.Targets == "category",
		Themes: g.Themes,
	}
	categories, err := o.CategoriesIn(n)
	if err != nil {
		return preparedSet{}, err
	}
	built := runfile.Built{Size: o.Size, Categories: categories, Features: cmp.Or(g.Features, "all"), Flat: store.Some(o.Flat)}
	if o.CategoryTargets {
		built.Targets = g.Targets
	}
	if o.Themes {
		built = runfile.Built{Categories: categories, Themes: true}
	}
	switch paired := len(categories) > 0 && !o.Flat && !o.Themes; {
	case paired && g.Sets != nil:
		return preparedSet{}, setting.Bad("sets", "is for flat sets, or norms without categories; use sets-per-pair")
	case !paired && g.SetsPerPair != nil:
		return preparedSet{}, setting.Bad("sets-per-pair", "needs pairs of categories, which these sets don't have; use sets")
	case paired:
		built.SetsPerPair = store.Some(o.SetsPerPair)
	default:
		built.Sets = store.Some(o.Sets)
	}
	if g.GreedyGap {
		swaps := setting.Or(g.GapSwaps, DefaultGapSwaps)
		built.GreedyGap, built.GapSwaps = true, store.Some(swaps)
		file, gaps, err := games.BuildGreedyGap(ctx, n, o, swaps)
		env.WarnNoGap(gaps)
		return preparedSet{file, n, built}, err
	}
	file, err := games.Build(n, o)
	return preparedSet{file, n, built}, err
}

// DefaultGapSwaps is how many swaps the search for a greedy gap tries for each set.
const DefaultGapSwaps = 1000
