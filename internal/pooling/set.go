package pooling

import (
	"twentyq/games"
	"twentyq/internal/search/board"
)

// SetOf names the unit of a game that has no participant: the candidates that fit what is given.
// So each context on a board is a set of its own.
func SetOf(r *games.Record) string {
	if len(r.RuledOut) == 0 {
		return r.Set()
	}
	left := games.Record{}
	for _, c := range (board.Game{Candidates: r.Candidates, RuledOut: r.RuledOut}).Possible() {
		left.Candidates = append(left.Candidates, r.Candidates[c])
	}
	return left.Set()
}
