package norms

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// maxAnswers limits the answers of one feature, so that a board can store each in a byte.
const maxAnswers = 250

// The answers of a yes-or-no feature.
const (
	answerYes = "yes"
	answerNo  = "no"
)

// asAnswer returns a cell as answers are compared: in lower case, with single spaces,
// and a number in one spelling.
func asAnswer(cell string) string {
	return text.PlainNumber(strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(cell)), " ")))
}

// manyColumn makes the column of a feature that has Values.
func (n *Norms) manyColumn(f Feature) (column, error) {
	if len(f.Yes) > 0 {
		return column{}, fault.Input("feature %q has both values and a list of concepts that have it; keep one of the two", f.Name)
	}
	c := column{question: f.Question, values: make([]string, len(n.concepts))}
	for _, value := range slices.Sorted(maps.Keys(f.Values)) {
		concepts, err := n.indices(f.Name, f.Values[value])
		if err != nil {
			return column{}, err
		}
		answer := asAnswer(value)
		if answer == "" || len(concepts) == 0 {
			continue
		}
		for _, i := range concepts {
			if other := c.values[i]; other != "" && other != answer {
				return column{}, fault.Input("feature %q gives %q both %q and %q; keep one answer", f.Name, n.concepts[i], other, answer)
			}
			c.values[i] = answer
		}
		c.answers = append(c.answers, answer)
	}
	slices.SortFunc(c.answers, text.CompareNatural)
	if c.answers = slices.Compact(c.answers); len(c.answers) > maxAnswers {
		return column{}, fault.Input("feature %q has %d different answers, and at most %d are allowed; group them, or remove the feature", f.Name, len(c.answers), maxAnswers)
	}
	for i, value := range c.values {
		if value == "" {
			c.unknown = append(c.unknown, int32(i))
		}
	}
	return c, nil
}

// byValue returns a column as Feature.Values.
func (n *Norms) byValue(c column) map[string][]string {
	if c.values == nil {
		return nil
	}
	concepts := make(map[string][]string, len(c.answers))
	for i, value := range c.values {
		if value != "" {
			concepts[value] = append(concepts[value], n.concepts[i])
		}
	}
	return concepts
}

// YesOrNo reports whether the norms have a feature, and its answers are yes and no.
func (n *Norms) YesOrNo(feature string) bool {
	i, ok := n.featureIndex[feature]
	return ok && n.columns[i].values == nil
}

// Answers returns the answers that a feature has: yes and no, or else its values in
// natural order. It is nil if the norms lack the feature.
func (n *Norms) Answers(feature string) []string {
	i, ok := n.featureIndex[feature]
	switch {
	case !ok:
		return nil
	case n.columns[i].values == nil:
		return []string{answerYes, answerNo}
	}
	return slices.Clone(n.columns[i].answers)
}

// Value returns a concept's answer for a feature, in lower case: "yes", "no", or one of
// many answers. It is "" if the answer is unknown, or the norms lack either of them.
func (n *Norms) Value(concept, feature string) string {
	c, hasConcept := n.conceptIndex[concept]
	if f, ok := n.featureIndex[feature]; ok && hasConcept && n.columns[f].values != nil {
		return n.columns[f].values[c]
	}
	switch n.Label(concept, feature) {
	case Yes:
		return answerYes
	case No:
		return answerNo
	}
	return ""
}

// ParseAnswer returns the answer of a feature that typed text stands for, as Value gives
// it. For a yes-or-no feature, 1 and true are yes, and 0 and false are no.
func (n *Norms) ParseAnswer(feature, typed string) (answer string, ok bool) {
	typed = cmp.Or(n.Source.ownAnswers()[asAnswer(typed)], typed)
	if !n.YesOrNo(feature) {
		if answer = asAnswer(typed); slices.Contains(n.Answers(feature), answer) {
			return answer, true
		}
		return "", false
	}
	switch yes, ok := table.YesNo(typed); {
	case !ok:
		return "", false
	case yes:
		return answerYes, true
	}
	return answerNo, true
}

// FindFeature returns the feature that has this name or this question. Letter case,
// underscores, final punctuation and the article in "has a hat" don't matter. It reports
// false if no feature fits, or several do.
func (n *Norms) FindFeature(words string) (name string, ok bool) {
	if _, ok := n.featureIndex[words]; ok {
		return words, true
	}
	if n.words == nil {
		return "", false
	}
	if found := n.words.find(n, words); len(found) == 1 {
		return found[0], true
	}
	return "", false
}

// ownedArticle matches an article that changes no meaning. Others do: "Is it an orange?"
var ownedArticle = lazyregexp.New(`\b(have|has|wear|wears|wearing) an? `)

func plainWords(words string) string {
	words = text.Loose(gametext.Readable(strings.TrimRight(strings.TrimSpace(words), "?!. ")))
	return ownedArticle.ReplaceAllString(strings.ReplaceAll(words, "’", "'"), "$1 ")
}

// A wordIndex lists the features under their plain names and questions. It is made on
// first use.
type wordIndex struct {
	once     sync.Once
	features map[string][]string
}

func (x *wordIndex) find(n *Norms, words string) []string {
	x.once.Do(func() {
		x.features = make(map[string][]string, 2*len(n.features))
		for _, name := range n.features {
			for _, key := range []string{plainWords(name), plainWords(n.Question(name))} {
				x.features[key] = text.AppendNew(x.features[key], name)
			}
		}
	})
	return x.features[plainWords(words)]
}
