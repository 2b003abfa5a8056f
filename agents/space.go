package agents

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/meaning"
	"twentyq/internal/search/board"
	"twentyq/norms"
)

// A space is what the games on one board have in common.
type space struct {
	*board.Board
	// key is a short id of the space.
	key     uint64
	norms   *norms.Norms
	wording *wording
	// names are those of the hypotheses.
	names []string
	// tables are made on first use, since only some bots need them.
	tables func() *tables
}

type tables struct {
	readable []string
	// hypothesis and feature give an index by a name and by a topic.
	hypothesis, feature map[string]int
}

// spaces finds the space of a view. It is safe for concurrent use.
type spaces struct {
	norms   *norms.Norms
	index   func() *board.Index
	wording wording
	// last saves building the long cache key of a large space at each turn.
	last  atomic.Pointer[space]
	made  atomic.Uint64
	known cache[string, *space]
}

func newSpaces(n *norms.Norms) *spaces {
	return &spaces{norms: n, index: sync.OnceValue(func() *board.Index { return board.NewIndex(n) })}
}

func gameOf(v *games.View) board.Game {
	return board.Game{Candidates: v.Candidates, Hypotheses: v.Hypotheses, Priors: v.Priors, RuledOut: v.RuledOut, StopKnown: v.StopKnown}
}

// withMenu returns the space of a view, for a bot that asks only the board's questions and so needs norms.
func (s *spaces) withMenu(v *games.View, who string) (*space, error) {
	if s.norms == nil && len(v.Hypotheses) == 0 {
		return nil, fault.Input("the %s needs norms", who)
	}
	return s.of(v)
}

func (s *spaces) of(v *games.View) (*space, error) {
	if last := s.last.Load(); last != nil && last.fits(v) {
		return last, nil
	}
	key := strings.Join(v.Candidates, "\x00")
	if v.Priors != nil || v.Hypotheses != nil || v.RuledOut != nil || v.StopKnown {
		key += fmt.Sprintf("\x00%v%q%q%v", v.Priors, v.Hypotheses, v.RuledOut, v.StopKnown)
	}
	found, err := s.known.get(key, func() (*space, int, error) {
		g := gameOf(v)
		if v.Priors != nil && (len(v.Priors) != g.Size() || !(slices.Min(v.Priors) > 0)) {
			return nil, 0, fault.Input("a game needs a prior above 0 for each hypothesis or for none; it has %d and the priors %v", g.Size(), v.Priors)
		}
		g.Candidates, g.Hypotheses, g.Priors, g.RuledOut = slices.Clone(g.Candidates), slices.Clone(g.Hypotheses), slices.Clone(g.Priors), slices.Clone(g.RuledOut)
		made := &space{Board: s.index().Board(g), key: s.made.Add(1), norms: s.norms, wording: &s.wording, names: meaning.Names(g.Candidates, g.Hypotheses)}
		if made.tables = sync.OnceValue(made.newTables); len(made.Start) == 0 {
			return nil, 0, fault.Input("what is given rules out every hypothesis")
		}
		return made, (len(made.Features) + 100) * (g.Size() + 120), nil
	})
	if err == nil {
		s.last.Store(found)
	}
	return found, err
}

func (s *space) fits(v *games.View) bool {
	return slices.Equal(s.Candidates, v.Candidates) && slices.Equal(s.Priors, v.Priors) && slices.Equal(s.RuledOut, v.RuledOut) &&
		s.StopKnown == v.StopKnown && slices.EqualFunc(s.Hypotheses, v.Hypotheses, slices.Equal)
}

func (s *space) newTables() *tables {
	t := &tables{gametext.ReadableNames(s.Candidates), make(map[string]int, len(s.names)), make(map[string]int, len(s.Features))}
	for h, name := range s.names {
		t.hypothesis[name] = h
	}
	for f := range s.Features {
		t.feature[s.topic(f)] = f
	}
	return t
}

func (s *space) topic(feature int) string {
	return meaning.Topic(s.Features[feature].Name, s.Features[feature].Among)
}

// find returns the index of the feature that a question asks for, if the space has it.
func (s *space) find(q *games.Question) (int, bool) {
	f, ok := s.tables().feature[meaning.Topic(q.Feature, q.Among)]
	return f, ok && q.Kind != games.KindGuess
}

// question asks for a feature, in the words of the menu.
func (s *space) question(feature int) games.Question {
	f := &s.Features[feature]
	if f.Among == nil {
		return s.wording.ask(s.norms, f.Name)
	}
	names := make([]string, len(f.Among))
	for i, member := range f.Among {
		names[i] = s.tables().readable[slices.Index(s.Candidates, member)]
	}
	return games.Question{Text: board.AskAbout(names), Kind: games.KindFeature, Among: f.Among}
}

func (s *space) guess(h int) games.Question {
	if len(s.Hypotheses) > 0 {
		return games.View{Candidates: s.Candidates, Hypotheses: s.Hypotheses}.GuessCategory(h)
	}
	return guessByName(s.Candidates[h], s.tables().readable[h])
}
