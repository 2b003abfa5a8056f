// Package menu has the moves from which people, models and programs pick when the
// norms answer. All three get their menu here, so they face the very same choices.
package menu

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/search/board"
	"twentyq/norms"
)

// maxKept is how many menus a Source keeps. Games on the same candidates mostly follow each other.
const maxKept = 256

// A Menu is the same all through a game. It must not be changed.
type Menu struct {
	// Questions are in alphabetical order.
	Questions []games.Question
	// Answers has the possible answers of each question, or nil for yes and no.
	Answers [][]string
	// Guesses has a guess at each hypothesis, in their order. A game without guesses has none.
	Guesses []games.Question
}

// A Source makes menus from one set of norms. It is safe for concurrent use.
type Source struct {
	index func() *board.Index

	mu   sync.Mutex
	kept map[string]*Menu
}

// NewSource takes norms that may be nil. Only a category then has questions.
func NewSource(n *norms.Norms) *Source {
	return &Source{kept: map[string]*Menu{}, index: sync.OnceValue(func() *board.Index { return board.NewIndex(n) })}
}

// For returns the menu of a game. It depends on neither the target nor the dialogue.
func (s *Source) For(v games.View) *Menu {
	key := fmt.Sprintf("%q %q %t", v.Candidates, v.Hypotheses, v.StopKnown)
	s.mu.Lock()
	m := s.kept[key]
	s.mu.Unlock()
	if m != nil {
		return m
	}
	m = build(s.index(), v)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.kept) >= maxKept {
		clear(s.kept)
	}
	s.kept[key] = m
	return m
}

func build(index *board.Index, v games.View) *Menu {
	m := &Menu{Guesses: Guesses(v)}
	b := index.Board(board.Game{Candidates: v.Candidates, Hypotheses: v.Hypotheses})
	for _, e := range b.Menu() {
		m.Questions = append(m.Questions, games.Question{Text: e.Question, Kind: games.KindFeature, Feature: e.Feature, Among: e.Among})
		answers := b.Features[e.Index].Answers
		if e.Among != nil {
			answers = CategoryAnswers()
		}
		m.Answers = append(m.Answers, answers)
	}
	return m
}

// CategoryAnswers returns the answers that a question about a category can get.
func CategoryAnswers() []string {
	return []string{string(games.Yes), string(games.No), string(games.Some)}
}

// Guesses returns the guesses of a game's menu.
func Guesses(v games.View) (guesses []games.Question) {
	if v.StopKnown {
		return nil
	}
	for i := range v.Hypotheses {
		guesses = append(guesses, v.GuessCategory(i))
	}
	if guesses != nil {
		return guesses
	}
	for i, name := range gametext.ReadableNames(v.Candidates) {
		guesses = append(guesses, games.Question{Text: gametext.GuessAt(name), Kind: games.KindGuess, Guess: v.Candidates[i]})
	}
	return guesses
}

// Exact returns the move with these very words, in any letter case and with any closing mark.
func (m *Menu) Exact(words string) (games.Question, bool) {
	for _, moves := range [][]games.Question{m.Questions, m.Guesses} {
		if i := slices.IndexFunc(moves, func(q games.Question) bool { return same(q.Text, words) }); i >= 0 {
			return moves[i], true
		}
	}
	return games.Question{}, false
}

func same(a, b string) bool {
	return strings.EqualFold(strings.TrimRight(a, "?!. "), strings.TrimRight(b, "?!. "))
}

// Find is Exact, but also takes a candidate's name, and a guess in other words that
// leaves no doubt. Words that only resemble a question are no move.
func (m *Menu) Find(rules gametext.Rules, words string) (games.Question, bool) {
	if q, ok := m.Exact(words); ok {
		return q, true
	}
	if len(m.Guesses) == 0 || m.Guesses[0].Among != nil {
		return games.Question{}, false
	}
	candidates := make([]string, len(m.Guesses))
	for i, q := range m.Guesses {
		candidates[i] = q.Guess
	}
	guess, isGuess := slices.IndexFunc(gametext.ReadableNames(candidates), func(name string) bool { return same(name, words) }), true
	if guess < 0 {
		guess, isGuess = rules.Names(candidates).CertainGuess(gametext.Question(words))
	}
	if !isGuess {
		return games.Question{}, false
	}
	return m.Guesses[guess], true
}
