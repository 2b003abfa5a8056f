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
	"twentyq/internal/report"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// A capacity is a number of games and their approximate size in the page.
type capacity struct{ games, bytes int }

// pageCapacity keeps the page quick to open and small enough to send.
var pageCapacity = capacity{games: 4000, bytes: 12 << 20}

// An entry is what sampling needs to know about a game.
type entry struct {
	// puzzle is a hash of the candidates and the target.
	puzzle uint64
	play   play
	repeat int
	// round counts the earlier plays of the same puzzle in the condition.
	round, bytes int
}

func digest(parts ...string) uint64 {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return binary.BigEndian.Uint64(sum[:])
}

// puzzleOf is the same for games that pose the same problem: the target, what is given, and the inherited turns.
func puzzleOf(r *games.Record) uint64 {
	parts := append([]string{r.Set(), r.Target}, slices.Sorted(slices.Values(r.RuledOut))...)
	for _, t := range r.Turns[:min(r.Inherited, len(r.Turns))] {
		parts = append(parts, t.Question.Text, t.Reply.Text)
	}
	return digest(parts...)
}

// A play tells a game from the others of its summary, which may pool several runs.
type play struct {
	key uint64
	run string
}

func playOf(run *games.Run, r *games.Record) play {
	parts := []string{r.Participant, r.Game, fmt.Sprint(r.Repeat)}
	if r.Position > 0 {
		parts = append(parts, fmt.Sprint(r.Position))
	}
	return play{digest(parts...), run.Manifest.Name}
}

// eachGame visits the games of the summaries, with each one's run and the index of its summary.
func eachGame(ctx context.Context, summaries []metrics.Summary, visit func(int, *games.Run, *metrics.GameScore)) error {
	for _, run := range report.RunsOf(summaries) {
		var options metrics.Options
		groups := map[string]int{}
		for i := range summaries {
			for _, part := range summaries[i].Parts() {
				if part.Run == run {
					options, groups[part.Group] = part.Options, i
				}
			}
		}
		options.Regret = false // the browser shows none, and it is the slow part of scoring
		for g, err := range metrics.Scores(ctx, run, options) {
			if err != nil {
				return err
			}
			if i, ok := groups[g.Group]; ok {
				visit(i, run, g)
			}
		}
	}
	return nil
}

// choose returns, for each summary, the plays that the page has room for.
func choose(ctx context.Context, summaries []metrics.Summary, limit capacity) ([]map[play]bool, error) {
	entries := make([][]entry, len(summaries))
	var all capacity
	err := eachGame(ctx, summaries, func(i int, run *games.Run, g *metrics.GameScore) {
		t := entry{puzzle: puzzleOf(g.Record), play: playOf(run, g.Record), repeat: g.Record.Repeat, bytes: sizeOf(g.Record)}
		entries[i], all = append(entries[i], t), capacity{all.games + 1, all.bytes + t.bytes}
	})
	if err != nil {
		return nil, err
	}
	if all.games > limit.games || all.bytes > limit.bytes {
		limit = capacity{limit.games / len(summaries), limit.bytes / len(summaries)}
	}
	chosen := make([]map[play]bool, len(summaries))
	for i := range entries {
		chosen[i] = fill(entries[i], limit)
	}
	return chosen, nil
}

// fill takes one play of each puzzle, in the order of their hashes, then a
// second of each, and so on until the capacity is used up. So every condition starts
// with the same puzzles, and the choice doesn't depend on how games went.
func fill(entries []entry, left capacity) map[play]bool {
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.puzzle, b.puzzle), cmp.Compare(a.repeat, b.repeat), cmp.Compare(a.play.key, b.play.key), cmp.Compare(a.play.run, b.play.run))
	})
	for i := 1; i < len(entries); i++ {
		if entries[i].puzzle == entries[i-1].puzzle {
			entries[i].round = entries[i-1].round + 1
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.round, b.round), cmp.Compare(a.puzzle, b.puzzle)) })
	chosen := map[play]bool{}
	for i, t := range entries {
		if left = (capacity{left.games - 1, left.bytes - t.bytes}); i > 0 && (left.games < 0 || left.bytes < 0) {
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
		labels := len(t.Labels) + 8*(len(t.Values)+len(r.Hypotheses))
		if largeReference(r) {
			labels = 5 * mostLeft
		}
		size += 180 + labels + 4*(len(t.GuesserList)+len(t.Question.Kept))
		for _, message := range []string{t.Question.Text, t.Question.Raw, t.Reply.Text, t.Reply.Raw} {
			size += min(len(message), longestMessage)
		}
	}
	return size
}

// sampleNote says how the games were sampled, or is "" if all are shown.
func (s *browserData) sampleNote() string {
	shown, all := 0, 0
	for _, c := range s.Conditions {
		shown, all = shown+len(c.Games), all+c.Total
	}
	if shown == all {
		return ""
	}
	return fmt.Sprintf("This is a sample: %d of the %s. The tables and figures are based on all of them. "+
		"Games are chosen by a fixed hash of their candidates and target, in the same order in every condition, "+
		"so a rare outcome may be absent here; twentyq replay shows any game.", shown, text.Count(all, "game"))
}
