package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/llm"
	"twentyq/internal/session"
	"twentyq/internal/testkit/llmtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// design has one game, whose target is the blue square.
func design(t *testing.T) experiment.Design {
	return experiment.Design{Dir: t.TempDir(), Scored: must(experiment.Shapes(&experiment.Design{})), CrossOut: experiment.Off, MaxTurns: 3}
}

// sit types lines at a terminal, and then ends the input. It returns all that was shown.
func sit(t *testing.T, d experiment.Design, lines ...string) (string, error) {
	e := must(experiment.Open(d))
	defer e.Close()
	var out strings.Builder
	c := Console{
		Out:   &out,
		Notef: func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) },
		ReadLine: func(context.Context) (line string, err error) {
			if len(lines) == 0 {
				return "", io.EOF
			}
			line, lines = lines[0], lines[1:]
			return line, nil
		},
	}
	err := c.Play(t.Context(), must(e.JoinLocally("me")))
	return out.String(), err
}

// recorded writes "Is it red? no; gave_up" for each game.
func recorded(dir string) (all string) {
	for r, err := range must(games.OpenRun(dir)).Records() {
		for _, turn := range must(r, err).Turns {
			all += fmt.Sprintf("%s %s; ", turn.Question.Text, turn.Reply.Read())
		}
		all += string(r.Stop)
	}
	return all
}

func TestWhatALineDoes(t *testing.T) {
	for _, c := range []struct {
		lines, shown, recorded string
	}{
		{"3|Blue square", "You found it in 2 questions.", "Is it red? no; Blue square yes; guessed"},
		{"1|is it BLUE|4", "You are out of questions. It was the blue square.", "Does it have corners? yes; Is it blue? yes; Is it round? no; max_turns"},
		{"0|6||?|I give up!", "There is no question 6; the menu has 5.", "gave_up"},
		{"r IS|pause", "\"?\".\n    3  Is it red?\n    4  Is it round?\n", ""},
		{"green", `"green" is not a candidate`, ""},
		{"3|pause", "Q1: Is it red?  No.", ""},
		{"3", "You gave up.", "Is it red? no; gave_up"},
	} {
		d := design(t)
		out, err := sit(t, d, strings.Split(c.lines, "|")...)
		var want error
		if c.recorded == "" {
			want = ErrUnfinished
		}
		if got := recorded(d.Dir); !errors.Is(err, want) || got != c.recorded || !strings.Contains(out, c.shown) {
			t.Errorf("%s: %v, and recorded %q, after:\n%s", c.lines, err, got, out)
		}
	}
}

func TestAQuestionThatAlwaysFailsCanBeReplaced(t *testing.T) {
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		if strings.Contains(fmt.Sprintf("%s", r.Body), "Is it odd?") {
			return llmtest.Error(400, "context_length_exceeded", "the prompt exceeds the maximum context length")
		}
		return llmtest.Say("No.")
	})
	d := design(t)
	d.Answerer = must(session.NewAnswerer(session.Asking{}, llm.Options{BaseURL: model.URL, Tries: 1, Models: map[string]llm.Model{"answerer": {Name: "m"}}}, 1))
	if out, err := sit(t, d, "Is it big?", "Is it odd?", "blue square"); !errors.Is(err, experiment.ErrNoAnswer) {
		t.Fatalf("%v, after:\n%s", err, out)
	}
	// The model's failure leaves the game unfinished, so the end of the input doesn't count as giving up.
	if out, err := sit(t, d); !errors.Is(err, ErrUnfinished) || recorded(d.Dir) != "" {
		t.Fatalf("%v, and recorded %q, after:\n%s", err, recorded(d.Dir), out)
	}
	out, err := sit(t, d, "Is it small?", "blue square")
	if got := recorded(d.Dir); err != nil || got != "Is it big? no; Is it small? no; blue square yes; guessed" {
		t.Errorf("%v, and recorded %q, after:\n%s", err, got, out)
	}
}
