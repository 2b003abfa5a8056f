package experiment

import (
	"math"
	"slices"
	"strconv"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/search/board"
)

func (r play) board() *Board {
	d, practice := r.d, r.progress.practice
	b := &Board{
		Practice: r.round.practice, Number: r.index + 1 - practice, Of: len(r.rounds) - practice,
		Mode: d.Mode(), CrossOut: d.CrossOut, MaxTurns: d.MaxTurns, NoGuesses: d.StopKnown, Single: d.Single,
		NoList: d.NoList, Menu: []string{}, Turns: []Exchange{},
	}
	if b.Practice {
		b.Number, b.Of = r.index+1, practice
	}
	if d.NoList {
		b.Theme = gametext.Readable(r.g.Theme)
	}
	for _, fact := range r.opening.Given {
		b.Given = append(b.Given, exchange(r.set.askFor(d.Words, fact.Feature), games.Stated, fact.Value))
	}
	var kept []string
	for _, t := range r.turns {
		verdict := t.Reply.Read()
		if d.Single {
			verdict = ""
		}
		b.Turns, kept = append(b.Turns, exchange(t.Question.Text, verdict, t.Reply.Value)), t.Question.Kept
		b.Guessed = r.guessed(t.Question)
	}
	if r.waiting != nil {
		b.Waiting, kept = r.waiting.Text, r.waiting.Kept
	}
	b.Cards = cardsOf(r.cards, kept)
	r.addMoves(b)
	if d.ShowPriors {
		r.addPriors(b)
	}
	switch {
	case r.stop == "":
	case d.Single || d.NoList || d.Experimenter:
		// A hidden target is on the list of later games, and an experimenter may reopen the game.
		b.End = &End{Stop: r.stop, Target: -1}
	case hasCategories(r.g):
		b.End = &End{r.stop, -1, r.places(r.g.Category)}
	default:
		b.End = &End{r.stop, slices.Index(r.cards, r.g.Target), r.places([]string{r.g.Target})}
	}
	return b
}

func cardsOf(candidates, kept []string) []Card {
	cards := []Card{}
	for i, name := range gametext.ReadableNames(candidates) {
		cards = append(cards, Card{Candidate: candidates[i], Name: name, Crossed: kept != nil && !slices.Contains(kept, candidates[i])})
	}
	return cards
}

// guessed returns the cards that a question guesses, if any.
func (r play) guessed(q games.Question) []int {
	switch {
	case q.Kind != games.KindGuess || r.d.NoList:
		return nil
	case q.Among != nil:
		return r.places(q.Among)
	}
	return r.places([]string{q.Guess})
}

// exchange gives a stated yes or no as that verdict, so that it is shown in the participant's language.
func exchange(question string, verdict games.Verdict, value string) Exchange {
	if stated := games.Verdict(value); stated == games.Yes || stated == games.No {
		return Exchange{Question: question, Verdict: stated}
	}
	return Exchange{Question: question, Verdict: verdict, Value: value}
}

// places returns the indices of the candidates' cards.
func (r *round) places(candidates []string) (places []int) {
	for _, c := range candidates {
		places = append(places, slices.Index(r.cards, c))
	}
	return places
}

func (r play) addMoves(b *Board) {
	m := r.menu()
	b.OfCategory = hasCategories(r.g)
	for _, q := range m.Guesses {
		if q.Among != nil {
			b.Categories = append(b.Categories, Category{Guess: q.Text, Cards: r.places(q.Among)})
		}
	}
	if b.Mode != Menu {
		return
	}
	for _, q := range m.Questions {
		if b.Menu = append(b.Menu, q.Text); q.Among != nil {
			b.About = append(b.About, r.places(q.Among))
		}
	}
	if b.About == nil && slices.ContainsFunc(m.Answers, func(answers []string) bool { return answers != nil }) {
		b.Answers = m.Answers
	}
}

// addPriors gives each hypothesis 100 × its weight / the sum of all weights, whatever is given.
func (r play) addPriors(b *Board) {
	game := board.Game{Candidates: r.g.Candidates, Hypotheses: r.g.Hypotheses}
	weights, sum := board.Weights(r.g.Priors, game.Size()), 0.0
	for _, w := range weights {
		sum += w
	}
	for h := range game.Size() {
		percent := "<1"
		if rounded := math.Round(100 * weights[h] / sum); rounded > 0 {
			percent = strconv.Itoa(int(rounded))
		}
		places := r.places(game.Members(h))
		if !hasCategories(r.g) {
			b.Cards[places[0]].Percent = percent
		} else if i := slices.IndexFunc(b.Categories, func(c Category) bool { return slices.Equal(c.Cards, places) }); i >= 0 {
			b.Categories[i].Percent = percent
		}
	}
}
