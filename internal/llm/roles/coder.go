package roles

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/journal"
	"twentyq/internal/llm"
	"twentyq/internal/modeltext"
)

// Coder is the role of a model that codes recorded questions and replies.
const Coder = journal.Coder

// coderPrompts are those that the coder is sent.
var coderPrompts = []string{"coder-question", "coder-question-reminder", "coder-reply", "coder-reply-reminder"}

// questionFields are all that the prompt about a question can reach. A game has
// Candidates, or else, if it is played without a list, its Target.
type questionFields struct {
	Question   string
	Candidates []string
	Target     string
}

type replyFields struct{ Question, Reply string }

// The types of question that the coder tells apart. The labels then decide whether a property is PCS or CS.
const (
	typeGuess    = "guess"
	typeSeveral  = "several"
	typeProperty = "property"
)

var verdictWords = []string{string(games.Yes), string(games.No), string(games.Unclear), string(games.InWords)}

// A codingTask is a call about one question or one reply. Its calls name no game,
// so the same words get the same code in a whole run.
type codingTask struct {
	call
	schema  llm.Schema
	typical string
	// store puts a reply's code in the turn, and reports whether it had one.
	store func(code map[string]string) bool
}

// Code sets the kind of each question and the verdict of each reply, except where a bot, a menu or
// the norms gave them. Those of an imported game are someone's reading, so they are coded too.
// A turn stays as it was where no reply is usable.
func (c *Players) Code(ctx context.Context, r *games.Record, imported bool) error {
	tasks, err := c.codingTasks(r, imported)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, t := range tasks {
		group.Go(func() error {
			request := c.request(t.call)
			request.Schema = c.schema(t.schema)
			_, err := askFor(ctx, c, request, t.reminder, func(reply llm.Reply) (struct{}, bool) {
				code, ok := lastJSON(unwrap(reply), readCode)
				return struct{}{}, ok && t.store(code)
			})
			return err
		})
	}
	return group.Wait()
}

// readCode returns the scalars of an object, by their keys in lower case.
func readCode(raw json.RawMessage) (map[string]string, bool) {
	fields, ok := asObject(raw)
	code := map[string]string{}
	for _, f := range fields {
		if value, scalar := scalarText(f.value); scalar && string(f.value) != "null" {
			code[strings.ToLower(f.key)] = strings.TrimSpace(value)
		}
	}
	return code, ok
}

func (c *Players) codingTasks(r *games.Record, imported bool) (tasks []codingTask, err error) {
	for i := range r.Turns {
		t := &r.Turns[i]
		question := strings.Join(strings.Fields(gametext.Question(t.Question.Text)), " ")
		if question == "" {
			continue
		}
		recode := imported && t.Question.Feature == "" && t.Question.Among == nil
		if (t.Question.Kind == "" || recode) && len(r.Hypotheses) == 0 {
			task, err := c.questionTask(r, &t.Question, question)
			if err != nil {
				return nil, err
			}
			tasks = append(tasks, task)
		}
		if said := strings.TrimSpace(modeltext.DropReasoning(t.Reply.Text)); needsVerdict(t.Reply.Verdict, said, recode) {
			task, err := c.replyTask(&t.Reply, replyFields{question, said})
			if err != nil {
				return nil, err
			}
			tasks = append(tasks, task)
		}
	}
	return tasks, nil
}

// needsVerdict is false for a bare yes or no, for our own words in place of an
// unclear reply, and for an answer that the coder has no word for.
func needsVerdict(verdict games.Verdict, said string, recode bool) bool {
	open := verdict == "" || verdict == games.Unclear && said != Say(verdict) || recode && slices.Contains(verdictWords, string(verdict))
	bare := strings.ToLower(strings.TrimRight(said, ".! "))
	return open && !slices.Contains([]string{"", "yes", "no"}, bare)
}

func (c *Players) replyTask(reply *games.Reply, fields replyFields) (codingTask, error) {
	k, err := singleCall(c, llm.Key{Role: Coder}, "coder-reply", fields)
	store := func(code map[string]string) bool {
		verdict := strings.ToLower(code["verdict"])
		if !slices.Contains(verdictWords, verdict) {
			return false
		}
		reply.Text, reply.Verdict, reply.Coded = fields.Reply, games.Verdict(verdict), true
		return true
	}
	return codingTask{k, llm.Object(llm.Field{Name: "verdict", Value: llm.Text(verdictWords...)}), `{"verdict": "yes"}`, store}, err
}

func (c *Players) questionTask(r *games.Record, q *games.Question, question string) (codingTask, error) {
	fields, item := questionFields{Question: question, Target: gametext.Readable(r.Target)}, llm.Text()
	if !r.NoList {
		fields.Target, fields.Candidates = "", slices.Sorted(slices.Values(gametext.ReadableNames(r.Candidates)))
		item = oneOf(append([]string{""}, fields.Candidates...))
	}
	k, err := singleCall(c, llm.Key{Role: Coder}, "coder-question", fields)
	schema := llm.Object(llm.Field{Name: "type", Value: llm.Text(typeGuess, typeSeveral, typeProperty)}, llm.Field{Name: "item", Value: item})
	store := func(code map[string]string) bool {
		kind, guess, ok := kindOf(r, strings.ToLower(code["type"]), code["item"])
		if ok {
			// A question with a kind is never parsed, so an oracle needs it without the questioner's list.
			q.Text, q.Kind, q.Guess = question, kind, guess
		}
		return ok
	}
	return codingTask{k, schema, `{"type": "property", "item": ""}`, store}, err
}

// kindOf turns a code into a question's kind and guess. A guess at something that
// is not in the game's list scans a hypothesis, but picks no candidate.
func kindOf(r *games.Record, coded, item string) (kind games.Kind, guess string, ok bool) {
	switch {
	case coded == typeProperty:
		return games.KindFeature, "", true
	case coded != typeGuess:
		return games.KindHS, "", coded == typeSeveral
	case r.NoList && item == gametext.Readable(r.Target):
		return games.KindGuess, r.Target, true
	case r.NoList:
		return games.KindGuess, item, item != ""
	}
	reader := newNameReader(gametext.Rules{}, r.Candidates)
	i, listed := reader.exact(item)
	if !listed {
		i, listed = reader.names.Exactly(item)
	}
	if !listed {
		return games.KindHS, "", true
	}
	if r.StopKnown { // such a game has no guesses
		return games.KindHS, r.Candidates[i], true
	}
	return games.KindGuess, r.Candidates[i], true
}
