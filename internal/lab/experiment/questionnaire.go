package experiment

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/text"
	"twentyq/internal/words"
)

// An Item is a question about the participant. Its answer fills a column of all their games.
type Item struct {
	Column string `yaml:"column" json:"column"`
	// Question is in the lab's own words.
	Question string `yaml:"question" json:"question"`
	// Type is number, choice or text. The default is choice if there are Choices, number if there is a Min or a Max, and else text.
	Type     string   `yaml:"type" json:"type"`
	Choices  []string `yaml:"choices" json:"choices,omitempty"`
	Min      *float64 `yaml:"min" json:"min,omitempty"`
	Max      *float64 `yaml:"max" json:"max,omitempty"`
	Optional bool     `yaml:"optional" json:"optional,omitempty"`
}

// The types of item.
const (
	numberItem = "number"
	choiceItem = "choice"
	textItem   = "text"
)

// maxItems keeps the answers within one request.
const maxItems = 20

func (it Item) kind() string {
	switch {
	case it.Type != "":
		return it.Type
	case it.Choices != nil:
		return choiceItem
	case it.Min != nil || it.Max != nil:
		return numberItem
	}
	return textItem
}

// items returns the questionnaire with each item's type spelled out.
func (d *Design) items() []Item {
	items := slices.Clone(d.Questionnaire)
	for i := range items {
		items[i].Type = items[i].kind()
	}
	return items
}

func (d *Design) checkQuestionnaire() error {
	if len(d.Questionnaire) > maxItems {
		return fault.Input("there are %d questions about each participant; give at most %d", len(d.Questionnaire), maxItems)
	}
	taken := []string{"participant", "game", "target", "trial"}
	for _, factor := range slices.Concat(d.between(), d.Within) {
		taken = append(taken, text.ColumnName(factor))
	}
	for _, l := range d.Levels {
		taken = append(taken, text.ColumnName(l.Factor))
	}
	for i, it := range d.items() {
		problem := ""
		switch name := text.ColumnName(it.Column); {
		case name == "" || strings.ContainsAny(name, ",:=<"):
			problem = "needs a column, whose name has none of , : = <"
		case slices.Contains(taken, name):
			problem = "has the name of a factor or of another column; rename it"
		case strings.TrimSpace(it.Question) == "":
			problem = "needs a question"
		case !slices.Contains([]string{numberItem, choiceItem, textItem}, it.Type):
			problem = "has the type " + strconv.Quote(it.Type) + "; give number, choice or text"
		case (it.Type == choiceItem) != (len(it.Choices) > 1), slices.Contains(it.Choices, ""):
			problem = "must have two or more choices if its type is choice, and otherwise none"
		case it.Type != numberItem && (it.Min != nil || it.Max != nil):
			problem = "has a min or a max, which are for the type number"
		case it.Min != nil && it.Max != nil && *it.Min > *it.Max:
			problem = "has a min above its max"
		}
		if problem != "" {
			return fault.Input("question %d about the participant (column %q) %s", i+1, it.Column, problem)
		}
		taken = append(taken, text.ColumnName(it.Column))
	}
	return nil
}

// A BadAnswer refuses a questionnaire because of one item.
type BadAnswer struct {
	question, key, limit string
}

// In returns the refusal in a language.
func (b BadAnswer) In(w *words.Words) string {
	return b.question + " " + w.Say("problem."+b.key, "limit", b.limit)
}

func (b BadAnswer) Error() string { return b.In(nil) }

var decimal = lazyregexp.New(`^-?\d{1,15}([.,]\d{1,15})?$`)

// read returns an answer as it is recorded, or "" if an optional one was left out.
func (it Item) read(answer string) (string, error) {
	answer = oneLine(answer)
	refuse := func(key, limit string) (string, error) { return "", BadAnswer{it.Question, key, limit} }
	written := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	switch {
	case answer == "" && it.Optional:
		return "", nil
	case answer == "":
		return refuse("no-entry", "")
	case it.Type == choiceItem:
		if i := slices.IndexFunc(it.Choices, func(c string) bool { return oneLine(c) == answer }); i < 0 {
			return refuse("no-entry", "")
		}
	case utf8.RuneCountInString(answer) > maxQuestion:
		return refuse("long-entry", strconv.Itoa(maxQuestion))
	case it.Type == numberItem:
		switch x, _ := strconv.ParseFloat(strings.Replace(answer, ",", ".", 1), 64); {
		case !decimal.MatchString(answer) || text.MayBeThousands(answer):
			return refuse("not-a-number", "")
		case it.Min != nil && x < *it.Min:
			return refuse("too-low", written(*it.Min))
		case it.Max != nil && x > *it.Max:
			return refuse("too-high", written(*it.Max))
		default:
			return written(x), nil
		}
	}
	return answer, nil
}

// readAnswers checks the answers to the questionnaire, which are by column.
func (d *Design) readAnswers(answers map[string]string) (map[string]string, error) {
	columns := map[string]string{}
	for _, it := range d.items() {
		value, err := it.read(answers[it.Column])
		if err != nil {
			return nil, err
		}
		if d.Experimenter && it.Type == textItem { // such as the age, where 5,5 and 5.5 are one group
			value = text.PlainNumber(value)
		}
		if value != "" {
			columns[it.Column] = value
		}
	}
	return columns, nil
}

// mustDescribe reports whether the participant has yet to answer the questionnaire.
func (p *Participant) mustDescribe() bool {
	return len(p.e.design.Questionnaire) > 0 && !p.described && !p.e.design.Experimenter
}

// Describe records the participant's own answers to the questionnaire, once.
func (p *Participant) Describe(ctx context.Context, answers map[string]string) (View, error) {
	return p.do(ctx, func() error {
		if !p.mustDescribe() {
			return nil
		}
		return p.describe(answers)
	})
}

func (p *Participant) describe(answers map[string]string) error {
	columns, err := p.e.design.readAnswers(answers)
	if err != nil || p.described && maps.Equal(columns, p.columns) {
		return err
	}
	return p.e.store.commit(p.progress, event{Kind: described, Participant: p.name, Columns: columns})
}
