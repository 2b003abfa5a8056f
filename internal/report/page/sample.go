package page

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// A room is an amount of games, by number and by their rough size in the page.
type room struct{ games, bytes int }

// roomForGames keeps the page quick to open and small enough to send.
var roomForGames = room{games: 4000, bytes: 12 << 20}

// A ticket is what the choice of a sample needs to know of a game.
type ticket struct {
	// puzzle is a hash of the candidates and the target, and play one of the record's key.
	puzzle, play uint64
	repeat       int
	// round counts the earlier plays of the same puzzle in the condition.
	round, bytes int
}

func digest(parts ...string) uint64 {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return binary.BigEndian.Uint64(sum[:])
}

func puzzleOf(r *games.Record) uint64 { return digest(r.Set(), r.Target) }

func playOf(r *games.Record) uint64 { return digest(r.Participant, r.Game, fmt.Sprint(r.Repeat)) }

// eachGame visits the games of the summaries, with the index of each one's summary.
func eachGame(ctx context.Context, summaries []metrics.Summary, visit func(int, *metrics.GameScore)) error {
	for _, run := range runsOf(summaries) {
		var options metrics.Options
		groups := map[string]int{}
		for i := range summaries {
			if s := &summaries[i]; s.Run == run {
				options, groups[s.Group] = s.Options, i
			}
		}
		options.Regret = false // the browser shows none, and it is the slow part of scoring
		for g, err := range metrics.Scores(ctx, run, options) {
			if err != nil {
				return err
			}
			if i, ok := groups[options.GroupOf(g.Record)]; ok {
				visit(i, g)
			}
		}
	}
	return nil
}

// choose returns, for each summary, the plays that the page has room for.
func choose(ctx context.Context, summaries []metrics.Summary, limit room) ([]map[uint64]bool, error) {
	tickets := make([][]ticket, len(summaries))
	var all room
	err := eachGame(ctx, summaries, func(i int, g *metrics.GameScore) {
		t := ticket{puzzle: puzzleOf(g.Record), play: playOf(g.Record), repeat: g.Record.Repeat, bytes: sizeOf(g.Record)}
		tickets[i], all = append(tickets[i], t), room{all.games + 1, all.bytes + t.bytes}
	})
	if err != nil {
		return nil, err
	}
	if all.games > limit.games || all.bytes > limit.bytes {
		limit = room{limit.games / len(summaries), limit.bytes / len(summaries)}
	}
	chosen := make([]map[uint64]bool, len(summaries))
	for i := range tickets {
		chosen[i] = fill(tickets[i], limit)
	}
	return chosen, nil
}

// fill takes one play of each puzzle, in the order of their hashes, then a
// second of each, and so on until the room is full. Every condition thus starts
// with the same puzzles, and the choice doesn't depend on how games went.
func fill(tickets []ticket, left room) map[uint64]bool {
	slices.SortFunc(tickets, func(a, b ticket) int {
		return cmp.Or(cmp.Compare(a.puzzle, b.puzzle), cmp.Compare(a.repeat, b.repeat), cmp.Compare(a.play, b.play))
	})
	for i := 1; i < len(tickets); i++ {
		if tickets[i].puzzle == tickets[i-1].puzzle {
			tickets[i].round = tickets[i-1].round + 1
		}
	}
	slices.SortFunc(tickets, func(a, b ticket) int { return cmp.Or(cmp.Compare(a.round, b.round), cmp.Compare(a.puzzle, b.puzzle)) })
	chosen := map[uint64]bool{}
	for i, t := range tickets {
		if left = (room{left.games - 1, left.bytes - t.bytes}); i > 0 && (left.games < 0 || left.bytes < 0) {
			break
		}
		chosen[t.play] = true
	}
	return chosen
}

// sizeOf estimates how many bytes a game adds to the page.
func sizeOf(r *games.Record) int {
	size := 100 + 16*len(r.Candidates)
	for i := range r.Turns {
		t := &r.Turns[i]
		size += 150 + len(t.Labels) + 4*(len(t.GuesserList)+len(t.Question.Kept))
		for _, message := range []string{t.Question.Text, t.Question.Raw, t.Reply.Text, t.Reply.Raw} {
			size += min(len(message), longestMessage)
		}
	}
	return size
}

// statement says whether the shelf is a sample, and of what.
func (s *shelf) statement() string {
	shown, all := 0, 0
	for _, c := range s.Conditions {
		shown, all = shown+len(c.Games), all+c.Total
	}
	if shown == all {
		return ""
	}
	return fmt.Sprintf("This is a sample: %d of the %s. The tables and figures rest on all of them. "+
		"Games are chosen by a fixed hash of their candidates and target, in the same order in every condition, "+
		"so a rare outcome may be absent here; twentyq replay shows any game.", shown, text.Count(all, "game"))
}
