package page

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"twentyq/games"
	"twentyq/internal/modeltext"
	"twentyq/internal/report"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// browserData is what the game browser shows. A candidate, or a category, is an index into a board.
type browserData struct {
	Boards     [][]string  `json:"boards"`
	Conditions []condition `json:"conditions"`
	// Factors name the conditions' levels. They are empty unless there are several.
	Factors []string `json:"factors"`
}

type condition struct {
	Name   string   `json:"name"`
	Levels []string `json:"levels"`
	// Total counts the games that were analyzed, of which Games may be a sample.
	Total int    `json:"total"`
	Games []game `json:"games"`
}

type game struct {
	ID    string `json:"id"`
	Board int    `json:"board"`
	// Target is -1 if there is none.
	Target int `json:"target"`
	// Puzzle is the same for games with the same candidates, target and start.
	Puzzle  string `json:"puzzle"`
	Repeat  int    `json:"repeat"`
	Outcome string `json:"outcome"`
	Ending  string `json:"ending"`
	Turns   []turn `json:"turns"`
	// Setting says how the game differs from the plain one. Given are the candidates that were out from the start.
	Setting    string `json:"setting,omitempty"`
	Given      []int  `json:"given,omitempty"`
	Categories bool   `json:"categories,omitempty"`
	// HiddenTarget is the target's name in a game without a list. Its board, if any, is a reference set.
	HiddenTarget string `json:"hiddenTarget,omitempty"`
	// Large is set if that set has cards only for some of the items that are left.
	Large bool `json:"large,omitempty"`

	key   games.Key
	names []string
}

type turn struct {
	Question string `json:"q"`
	Reply    string `json:"a"`
	// RawQuestion and RawReply are the whole messages, if those differ from what is shown.
	RawQuestion string `json:"rawQ,omitempty"`
	RawReply    string `json:"rawA,omitempty"`
	// Verdict is the answer as it was scored, or "unclear". It is empty if there was no answer.
	Verdict   string   `json:"verdict"`
	Flags     []string `json:"flags,omitempty"`
	Inherited bool     `json:"inherited,omitempty"`
	// Certain marks the turn that settled the target.
	Certain bool `json:"certain,omitempty"`
	// Split is nil for a turn that is not measured.
	Split *split `json:"split,omitempty"`
	Lists []list `json:"lists,omitempty"`
	// Considers has the hypotheses of a questioner without a list, in words.
	Considers string `json:"considers,omitempty"`
}

type split struct {
	// Answers replace Labels if they are not yes and no.
	Labels  string   `json:"labels"`
	Answers []string `json:"answers,omitempty"`
	// Out are the candidates that the answer removed, and Left counts the rest.
	Out  []int `json:"out,omitempty"`
	Left int   `json:"left"`
	// Some replaces Labels and Out for a large reference set. It has a few of the items that are left.
	Some []int `json:"some,omitempty"`
	// In bits, rounded as people see them. Best is empty for over two answers. Gain has both in words.
	EIG  string `json:"eig"`
	Best string `json:"best"`
	Gain string `json:"gain"`
}

type list struct {
	Whose  string   `json:"whose"`
	Named  []int    `json:"named,omitempty"`
	Strays []string `json:"strays,omitempty"`
	// Difference is nil for a turn that is not measured.
	Difference *float64 `json:"difference,omitempty"`
	// Missing remain but are not named. Extra are named but were ruled out.
	Missing []int `json:"missing,omitempty"`
	Extra   []int `json:"extra,omitempty"`
}

// collect gathers the games that fit within the limit, in natural order.
func collect(ctx context.Context, summaries []metrics.Summary, limit capacity) (*browserData, error) {
	chosen, err := choose(ctx, summaries, limit)
	if err != nil {
		return nil, err
	}
	s := &browserData{Boards: [][]string{}, Conditions: make([]condition, len(summaries)), Factors: []string{}}
	for i, c := range summaries {
		s.Conditions[i] = condition{Name: text.Printable(c.Name), Total: c.Games, Games: []game{}}
	}
	s.addLevels(summaries)
	err = eachGame(ctx, summaries, func(i int, run *games.Run, g *metrics.GameScore) {
		if !chosen[i][playOf(run, g.Record)] {
			return
		}
		shown := newGame(run, g)
		if len(summaries[i].Parts()) > 1 {
			shown.ID += " (" + text.Printable(run.Manifest.Name) + ")" // the runs may have the same ids
		}
		s.Conditions[i].Games = append(s.Conditions[i].Games, shown)
	})
	boards := map[string]int{}
	for _, c := range s.Conditions {
		slices.SortStableFunc(c.Games, func(a, b game) int { return report.CompareKeys(a.key, b.key) })
		for i := range c.Games {
			g := &c.Games[i]
			if g.names == nil {
				g.names = []string{}
			}
			name := strings.Join(g.names, "\n")
			if _, known := boards[name]; !known {
				boards[name], s.Boards = len(s.Boards), append(s.Boards, g.names)
			}
			g.Board = boards[name]
		}
	}
	return s, err
}

func newGame(run *games.Run, score *metrics.GameScore) game {
	r := score.Record
	key := r.Key()
	key.Participant = participantName(run, key.Participant)
	g := game{
		ID: text.Printable(key.String()), key: key,
		Puzzle: strconv.FormatUint(puzzleOf(r), 36), Repeat: r.Repeat,
		Setting: text.Printable(strings.Join(report.Setting(score), " ")), Given: report.RuledOut(r), Categories: score.Kind.Categories,
		Outcome: report.OutcomeWord(score), Ending: message(report.Ending(score)), Turns: make([]turn, len(r.Turns)),
	}
	g.names, g.Target = report.Hypotheses(r)
	for i, name := range g.names {
		g.names[i] = text.Printable(name)
	}
	for i := range r.Turns {
		g.Turns[i] = newTurn(score, &r.Turns[i], &score.Turns[i])
	}
	if r.NoList {
		g.HiddenTarget, g.Large = text.Printable(report.TargetName(r)), largeReference(r)
	}
	return g
}

const (
	// mostCards is the largest reference set that has a card for each item.
	mostCards = 64
	// mostLeft is how many of the remaining items of a larger one are shown.
	mostLeft = 24
)

func largeReference(r *games.Record) bool { return r.NoList && len(r.Candidates) > mostCards }

// shorten keeps the page small where a reference set is large. The target is always shown.
func (t *turn) shorten(score *metrics.TurnScore, target int) {
	t.Lists = nil
	if t.Split == nil {
		return
	}
	t.Split.Labels, t.Split.Answers, t.Split.Out = "", nil, nil
	t.Split.Some = slices.Clone(score.After[:min(len(score.After), mostLeft)])
	if slices.Contains(score.After[len(t.Split.Some):], target) {
		t.Split.Some[mostLeft-1] = target
	}
}

func newTurn(g *metrics.GameScore, played *games.Turn, score *metrics.TurnScore) turn {
	reply := modeltext.DropReasoning(played.Reply.Text)
	t := turn{
		Question: message(score.Question), RawQuestion: ifDifferent(cmp.Or(played.Question.Raw, played.Question.Text), score.Question),
		Reply: message(reply), RawReply: ifDifferent(cmp.Or(played.Reply.Raw, played.Reply.Text), reply),
		Verdict: text.Printable(cmp.Or(score.Answer, string(score.Verdict))), Flags: report.ShownFlags(g, score), Considers: message(report.OwnHypotheses(score)),
		Inherited: score.Inherited, Certain: report.MakesCertain(g, score),
	}
	if score.Measured {
		t.Split = &split{
			Labels: string(score.Labels), Left: len(score.After),
			EIG: table.Float(score.EIG, 2).String(), Gain: report.Gain(g, score),
			Out: report.Without(score.Before, score.After),
		}
		if !math.IsNaN(score.EIGOptimal) {
			t.Split.Best = table.Float(score.EIGOptimal, 2).String()
		}
		for _, answer := range score.Answers {
			t.Split.Answers = append(t.Split.Answers, text.Printable(answer))
		}
	}
	if !g.Kind.NoList {
		t.addList("Questioner's list", score.OwnList, score.After)
	}
	t.addList("Guesser's list", score.GuesserList, score.After)
	if largeReference(g.Record) {
		t.shorten(score, g.Record.TargetHypothesis())
	}
	return t
}

func (t *turn) addList(whose string, from *metrics.List, remaining []int) {
	if from == nil {
		return
	}
	l := list{Whose: whose, Named: from.Candidates}
	for _, stray := range from.Strays {
		l.Strays = append(l.Strays, message(stray))
	}
	if !math.IsNaN(from.Difference) {
		l.Difference, l.Missing, l.Extra = &from.Difference, report.Without(remaining, from.Candidates), report.Without(from.Candidates, remaining)
	}
	t.Lists = append(t.Lists, l)
}

// longestMessage is in bytes. A model that reasons can write a hundred times as much.
const longestMessage = 3000

// message is someone's text as the page shows it.
func message(s string) string {
	s = strings.TrimSpace(s)
	if len(s) > longestMessage {
		s = fmt.Sprintf("%s… [cut here; the run's games.jsonl has all %d bytes]", strings.ToValidUTF8(s[:longestMessage], ""), len(s))
	}
	return text.PrintableLines(s)
}

// ifDifferent returns the whole message, or "" if it is the same as the part that is
// shown.
func ifDifferent(whole, shown string) string {
	if strings.TrimSpace(whole) == strings.TrimSpace(shown) {
		return ""
	}
	return message(whole)
}
