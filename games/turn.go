package games

import (
	"twentyq/internal/gametext"
	"twentyq/norms"
)

// A Kind says what sort of question was asked. A question with a kind is never
// parsed; one without is free text.
type Kind string

// The kinds of question. A bot or a menu asks the first two. The other three
// come from a person or a model that coded the question, and take priority over the labels.
const (
	// KindGuess is a direct guess at Question.Guess or, where the target is a
	// category, at the hypothesis whose members are Question.Among.
	KindGuess Kind = "guess"
	// KindFeature asks for Question.Feature or Question.Among. It is not
	// hypothesis scanning, and its labels decide between PCS and CS.
	KindFeature Kind = "feature"
	KindHS      Kind = "hs"
	KindPCS     Kind = "pcs"
	KindCS      Kind = "cs"
)

// A Question is the questioner's half of a turn.
type Question struct {
	// Text is the questioner's message. A stepwise one contains its list as well.
	Text string `json:"question"`
	Kind Kind   `json:"kind,omitempty"`
	// Feature is the feature of the norms that is asked for.
	Feature string `json:"feature,omitempty"`
	// Guess is the candidate that is guessed, or that a question coded as HS names.
	// Without a list it is any name, in the questioner's spelling.
	Guess string `json:"guess,omitempty"`
	// Among asks whether the target is one of these candidates, or whether a category includes them.
	Among []string `json:"among,omitempty"`
	// Kept is the questioner's own list of remaining candidates as it asks, so
	// it describes the turn before. Nil means no list, which differs from an empty one.
	// In a game without a list these are its own hypotheses, which may be any names.
	Kept []string `json:"kept,omitzero"`
	// Raw is what a model wrote, reasoning included, where Text is only a part.
	Raw string `json:"raw_question,omitempty"`
	// Seconds is how long a person took to ask, or 0 if that wasn't measured.
	Seconds float64 `json:"seconds,omitempty"`
}

// A Verdict is what a reply means.
type Verdict string

// The verdicts.
const (
	Yes     Verdict = "yes"
	No      Verdict = "no"
	Unclear Verdict = "unclear"
	// Some means that a question is true of a part of what it asks about, where the target is a category.
	Some Verdict = "some"
	// Stated means that the answer is Reply.Value, to a question with many answers.
	Stated Verdict = "stated"
	// InWords is a reply that was not meant as a yes or no, such as "It protects the head."
	// Like an unclear one, it rules nothing out.
	InWords Verdict = "words"
)

// A Reply is the answerer's half of a turn.
type Reply struct {
	Text string `json:"reply"`
	// Verdict is set where it is known without reading Text, which is then
	// never parsed: from the norms, a Referee, or a table with its own word for yes.
	Verdict Verdict `json:"verdict,omitempty"`
	// Value is the answer to a question with many answers, in lower case.
	Value string `json:"value,omitempty"`
	// Raw is what a model wrote, reasoning included, where Text is only a part.
	Raw string `json:"raw_reply,omitempty"`
	// Coded is set if Verdict is a coder's reading of Text. A named set of labels keeps such a verdict.
	Coded bool `json:"-"`
}

// Read returns the reply's verdict: its Verdict if that is set, or else the one that its text gives.
func (r Reply) Read() Verdict {
	if r.Verdict != "" {
		return r.Verdict
	}
	return Verdict(gametext.ReadVerdict(r.Text))
}

// Answer returns what the reply says, as the norms write an answer: "yes", "no", "some" or
// one of many answers. It is "" for a reply that rules nothing out.
func (r Reply) Answer() string {
	switch verdict := r.Read(); verdict {
	case Stated:
		return r.Value
	case Unclear, InWords:
		return ""
	default:
		return string(verdict)
	}
}

// A Turn is a question, its reply, and what was added to score it.
type Turn struct {
	Question Question `json:"q"`
	Reply    Reply    `json:"a"`
	Labels   Labels   `json:"labels,omitempty"`
	// Values replace Labels for a question whose answers are not yes and no. They are
	// the candidates' answers in lower case, in the candidates' order; "" is unknown.
	Values []string `json:"values,omitempty"`
	// Votes are set if Labels are the majority of several.
	Votes Votes `json:"votes,omitempty"`
	// Fits says of each hypothesis in Question.Kept whether it fits all earlier answers (y),
	// contradicts one (n), or the oracle can't tell (?). It is only for a game without a list.
	Fits Labels `json:"fits,omitempty"`
	// GuesserList has the candidates that a guesser thought remained after the reply,
	// in its own spelling. Nil means no list, which differs from an empty one.
	GuesserList []string `json:"guesser,omitzero"`
	// RecordedReply is the reply that the question got in another run, if it was asked again.
	RecordedReply *Reply `json:"recorded_reply,omitempty"`
	// Columns are a lab's own columns that change within a game.
	Columns map[string]string `json:"columns,omitempty"`
}

// Labelled reports whether the turn has Labels or Values.
func (t *Turn) Labelled() bool { return t.Labels != "" || len(t.Values) > 0 }

// answerOf returns the i-th candidate's answer as [Reply.Answer] writes it, or "" if it isn't known.
func (t *Turn) answerOf(i int) string {
	switch {
	case len(t.Values) > 0:
		return t.Values[i]
	case t.Labels.At(i) == norms.Yes:
		return string(Yes)
	case t.Labels.At(i) == norms.No:
		return string(No)
	}
	return ""
}

// contradicts reports whether two answers are known, and differ.
func contradicts(a, b string) bool { return a != "" && b != "" && a != b }
