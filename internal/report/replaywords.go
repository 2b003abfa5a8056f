package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/search/board"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// This file has the words about one game that the terminal and the game browser share.

// turnFlags lists a turn's type (HS, PCS or CS), if it is known, and then its Flags.
func turnFlags(t *metrics.TurnScore) []string {
	if t.Type == "" {
		return t.Flags()
	}
	return append([]string{string(t.Type)}, t.Flags()...)
}

// ShownFlags is turnFlags, and marks a repeated question in a game without a list.
func ShownFlags(g *metrics.GameScore, t *metrics.TurnScore) []string {
	if g.Kind.NoList && t.Repeated {
		return append(turnFlags(t), "repeated")
	}
	return turnFlags(t)
}

// Hypotheses names what the target may be, by the indices that a game's turns use: the
// candidates, or categories such as "cat + dog". target is -1 if the game has none.
func Hypotheses(r *games.Record) (names []string, target int) {
	candidates := gametext.ReadableNames(r.Candidates)
	if len(r.Hypotheses) == 0 {
		return candidates, r.TargetHypothesis()
	}
	for _, members := range r.Hypotheses {
		var readable []string
		for i, c := range r.Candidates {
			if slices.Contains(members, c) {
				readable = append(readable, candidates[i])
			}
		}
		names = append(names, strings.Join(readable, " + "))
	}
	return names, r.TargetHypothesis()
}

// TargetName names a game's target, or is "" if it has none.
func TargetName(r *games.Record) string {
	if names, target := Hypotheses(r); target >= 0 {
		return names[target]
	}
	return gametext.Readable(r.Target)
}

// OwnHypotheses lists what a questioner without a list was considering, or is "".
func OwnHypotheses(t *metrics.TurnScore) string {
	h := t.Hypotheses
	if h == nil {
		return ""
	}
	return cmp.Or(text.Some(h.Names, mostNames), "none") + when(h.HasTarget, "; the target is among them") +
		when(len(h.Contradicted) > 0, "; against earlier answers: %s", text.Some(h.Contradicted, mostNames))
}

// RuledOut lists the hypotheses that don't fit what was given.
func RuledOut(r *games.Record) (out []int) {
	g := board.Game{Candidates: r.Candidates, Hypotheses: r.Hypotheses}
	for h := range g.Size() {
		if slices.ContainsFunc(g.Members(h), func(c string) bool { return slices.Contains(r.RuledOut, c) }) {
			out = append(out, h)
		}
	}
	return out
}

// Setting says in sentences how a game differs from the plain one.
func Setting(g *metrics.GameScore) (sentences []string) {
	r := g.Record
	say := func(ok bool, format string, args ...any) {
		if ok {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	noun := "candidates"
	if g.Kind.Categories {
		noun = "categories"
	}
	var facts []string
	for _, f := range r.Given {
		facts = append(facts, gametext.Readable(f.Feature)+" = "+f.Value)
	}
	say(g.Kind.Reference, "The questioner saw no list. EIG and who remains are relative to a reference set of %s.", text.Count(len(r.Candidates), "item"))
	say(g.Kind.NoList && !g.Kind.Reference, "The questioner saw no list, and there is no reference set, so EIG is missing.")
	say(r.Theme != "", "Theme: %s.", r.Theme)
	say(len(r.Aliases) > 0, "The target is also called: %s.", text.Some(r.Aliases, mostNames))
	say(facts != nil, "Given: %s.", strings.Join(facts, "; "))
	say(g.Kind.Categories, "The target is one of %d categories.", len(r.Hypotheses))
	say(r.Priors != nil, "The %s have priors, and EIG weighs them by those.", noun)
	say(r.StopKnown && !g.Kind.Single, "There are no guesses: the game is solved once the target is known.")
	say(len(r.Alike) > 0, "No feature tells the target from %s.", text.Some(gametext.ReadableNames(r.Alike), mostNames))
	say(g.Kind.Position, "One new question was asked at turn %d of a recorded game.", r.Position)
	say(r.Inherited > 0, "Inherited turns were played in another run, and are left out of this player's measures.")
	return sentences
}

// MakesCertain reports whether the answer of a turn settled the target, in a game where that matters.
func MakesCertain(g *metrics.GameScore, t *metrics.TurnScore) bool {
	switch {
	case !g.Kind.Categories && !g.Kind.StopKnown || !t.Measured || t.Settled || t.Verdict == "":
		return false
	case t.Turn < len(g.Turns) && g.Turns[t.Turn].Measured:
		return g.Turns[t.Turn].Settled
	}
	return len(t.After) == 1 || g.Kind.StopKnown && t.Turn == len(g.Turns) && g.Outcome == metrics.Solved
}

// Gain gives a measured turn's EIG, and the best that a yes-or-no question could have had. Other
// kinds of game may offer questions with more answers, so there it is not called the best possible.
func Gain(g *metrics.GameScore, t *metrics.TurnScore) string {
	words := fixed(t.EIG, 2) + " bits" + when(g.Kind.Reference, " over the reference set")
	if !math.IsNaN(t.EIGGraded) {
		words += " (graded " + fixed(t.EIGGraded, 2) + when(!math.IsNaN(t.PTarget), "; the target's probability is then %s", fixed(t.PTarget, 2)) + ")"
	}
	switch {
	case math.IsNaN(t.EIGOptimal):
		return fmt.Sprintf("%s, over %d answers", words, t.AnswerCount)
	case !g.Kind.Plain() || t.Answers != nil:
		return words + "; best yes-or-no split " + fixed(t.EIGOptimal, 2)
	}
	return words + "; best possible " + fixed(t.EIGOptimal, 2)
}

// OutcomeWord names a game's outcome, or says why it has none.
func OutcomeWord(g *metrics.GameScore) string {
	switch {
	case g.Outcome != metrics.NoOutcome:
		return gametext.Readable(string(g.Outcome))
	case g.Kind.Single:
		return "one question"
	case g.Kind.Inherited && len(g.Own()) == 0:
		return "already over"
	}
	return "not known"
}

// Ending says how a game ended, and after how many questions.
func Ending(g *metrics.GameScore) string {
	words := OutcomeWord(g) + ", after " + text.Count(len(g.Turns), "question")
	if g.Kind.Inherited {
		words = fmt.Sprintf("%s, after %d inherited and %s", OutcomeWord(g), len(g.Turns)-len(g.Own()), text.Count(len(g.Own()), "new question"))
	}
	for _, by := range deciders {
		words += when(by.Decider == g.Record.DecidedBy, " (%s)", by.words)
	}
	switch {
	case g.Outcome == metrics.FalseWin:
		return words + ": the game ended as won, but not on a yes to a question that names the target"
	case g.Record.Failure != "":
		return words + " (" + g.Record.Failure + ")"
	case g.Outcome == metrics.NoOutcome && g.Kind.Single:
		return "none, since only one question was wanted"
	}
	return words
}
