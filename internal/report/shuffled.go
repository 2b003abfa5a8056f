package report

import (
	"fmt"
	"math"
	"slices"

	"twentyq/internal/stats"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

const eigDigits = 3

func withShuffled(summaries []metrics.Summary) []metrics.Summary {
	return slices.DeleteFunc(slices.Clone(summaries), func(s metrics.Summary) bool { return s.Shuffled == nil })
}

// Shuffled is the table of the shuffled-context test, for people. It reports whether any summary has one.
func Shuffled(summaries []metrics.Summary) (table.Sheet, bool) {
	sheet := table.Sheet{
		Title: "EIG in the question's own context and in the other contexts", Keys: 1,
		Columns: []string{"Condition", "Units", "Questions", "Own", "Others", "Difference [95% CI]", "Statistic", "p"},
		Notes: []string{
			"Others is the mean EIG of each question in the contexts of all other questions of its row, in bits.",
			"The paired t test is two-sided, on one mean per unit, and its p is not corrected.",
		},
	}
	for _, s := range withShuffled(summaries) {
		c := s.Shuffled
		sheet.Rows = append(sheet.Rows, []table.Cell{
			table.Text(s.Name), table.Int(c.Difference.Units), table.Int(c.Difference.N), table.Float(c.Own, eigDigits), table.Float(c.Shuffled, eigDigits),
			estimateCell(c.Difference, eigDigits), known(!math.IsNaN(c.P), table.Numeric(tStatistic(c.DF, c.T))), pCell(c.P),
		})
		if c.LeftOut > 0 {
			sheet.Notes = append(sheet.Notes, fmt.Sprintf("%s: %s left out, for an unknown label or a board with only one context.", s.Name, text.Count(c.LeftOut, "question")))
		}
	}
	return sheet, len(sheet.Rows) > 0
}

// ShuffledSentences gives each summary's shuffled-context test as a sentence in APA style.
func ShuffledSentences(summaries []metrics.Summary) (sentences []string) {
	for _, s := range withShuffled(summaries) {
		c, finding := s.Shuffled, "did not differ significantly from that"
		switch {
		case math.IsNaN(c.P):
			sentences = append(sentences, fmt.Sprintf("%s: there is no shuffled-context test: %s.", s.Name, c.NoTest))
			continue
		case c.P < stats.Alpha && c.T > 0:
			finding = "was significantly higher than"
		case c.P < stats.Alpha:
			finding = "was significantly lower than"
		}
		sentences = append(sentences, fmt.Sprintf("%s: the questions' EIG in their own contexts (M = %s bits) %s in the other contexts (M = %s), %s, %s.",
			s.Name, fixed(c.Own, eigDigits), finding, fixed(c.Shuffled, eigDigits), tStatistic(c.DF, c.T), stats.FormatP(c.P)))
	}
	return sentences
}

// addShuffled adds the test to a run's tidy row. Its cells are empty if c is nil.
func (r *record) addShuffled(c *metrics.ShuffledContexts) {
	if nan := math.NaN(); c == nil {
		c = &metrics.ShuffledContexts{Own: nan, Shuffled: nan, Difference: metrics.Estimate{Value: nan, Low: nan, High: nan}, T: nan, DF: nan, P: nan}
	}
	r.add("own_context_eig", table.Float(c.Own, eigDigits))
	r.add("shuffled_context_eig", table.Float(c.Shuffled, eigDigits))
	r.addEstimate("context_difference", c.Difference, eigDigits)
	r.add("context_t", table.Float(c.T, 2))
	r.add("context_df", table.Float(c.DF, 0))
	r.add("context_p", table.Float(c.P, 4))
}

type shuffledJSON struct {
	Own        number   `json:"eig"`
	Shuffled   number   `json:"shuffled_eig"`
	Difference number   `json:"difference"`
	Interval   interval `json:"interval"`
	T          number   `json:"t"`
	DF         number   `json:"df"`
	P          number   `json:"p"`
	NoTest     string   `json:"why,omitempty"`
	Units      int      `json:"units"`
	Questions  int      `json:"questions"`
	Contexts   int      `json:"contexts"`
	LeftOut    int      `json:"left_out"`
}

func newShuffledJSON(c *metrics.ShuffledContexts) *shuffledJSON {
	if c == nil {
		return nil
	}
	d := c.Difference
	return &shuffledJSON{
		number(c.Own), number(c.Shuffled), number(d.Value), interval(d), number(c.T), number(c.DF), number(c.P),
		c.NoTest, d.Units, d.N, c.Contexts, c.LeftOut,
	}
}
