package coding

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

var sheetColumns = []string{"id", "question", "candidate", "label", "type"}

const (
	// A sheet of disagreements names its sets in the headers of their columns.
	labelBy   = "label_by_"
	typeBy    = "type_by_"
	verdictBy = "verdict_by_"
	guessBy   = "guess_by_"
	// sampleColumn marks a sheet whose rows were drawn at random.
	sampleColumn = "sampled_with_seed"
	unknownSeed  = "?"
)

// SheetOptions say what a sheet has.
type SheetOptions struct {
	// From names a set whose codes are filled in, or is empty.
	From string
	// Wide gives a row for each question, and a column for each candidate.
	Wide bool
	// Replies gives a row for each question and reply, in place of the labels. It is
	// the only sheet of a run without candidates.
	Replies bool
	// Sample is the number of rows to draw with the Seed, or 0 for all.
	Sample int
	Seed   uint64
}

// Written describes a sheet that was written.
type Written struct {
	// Rows were taken from a total of Of, and have so many distinct Questions.
	Rows, Of, Questions int
	// Unlabelled counts the rows of that total that could not be drawn, since no label could be compared with theirs.
	Unlabelled int
	// Replies is set for a sheet of replies, and Guesses if it also takes types and guesses.
	Replies, Guesses bool
}

// WriteSheet writes a coding sheet to a new file.
func (it *Items) WriteSheet(path string, o SheetOptions) (Written, error) {
	replies := o.Replies || len(it.pairs) == 0 && it.noList && len(it.replies) > 0
	switch {
	case o.Sample < 0:
		return Written{}, fault.Input("%s is negative; give the number of rows", fault.Setting("sample"))
	case replies && len(it.replies) == 0:
		return Written{}, fault.Input("%s has no reply that needs a verdict; leave out %s", it.dir, fault.Setting("replies"))
	case replies && o.Wide:
		return Written{}, fault.Input("a sheet of replies has no candidates to put in columns; leave out %s", fault.Setting("wide"))
	case !replies && len(it.pairs) == 0:
		return Written{}, fault.Input("%s has no question to code: direct guesses need no labels", it.dir)
	}
	c := newCodes()
	if o.From != "" {
		var err error
		if c, err = it.codesOf(o.From); err != nil {
			return Written{}, err
		}
	}
	pairs, err := it.toSample(o)
	if err != nil {
		return Written{}, err
	}
	var s table.Sheet
	var done Written
	switch {
	case replies:
		rows := draw(it.replies, reply.id, o)
		s, done = it.replySheet(rows, c), Written{Of: len(it.replies), Questions: len(questionsOf(rows)), Replies: true, Guesses: it.noList}
	case o.Wide:
		all := questionsOf(it.pairs)
		rows := draw(all, questionID, o)
		s, done = it.wideSheet(rows, c), Written{Of: len(all), Questions: len(rows)}
	default:
		rows := draw(pairs, pair.id, o)
		s, done = it.sheetOf(rows, c), Written{Of: len(it.pairs), Questions: len(questionsOf(rows)), Unlabelled: len(it.pairs) - len(pairs)}
		if it.many {
			it.addKnownAnswers(&s, rows)
		}
	}
	if done.Rows = len(s.Rows); done.Rows < done.Of {
		s = s.With(sampleColumn, table.Text(strconv.FormatUint(o.Seed, 10)))
	}
	return done, table.WriteNew(path, s)
}

// toSample returns the pairs that a sample is drawn from. In a reference set the oracle labels
// only the items that are left, and a sample of the others could be compared with nothing.
func (it *Items) toSample(o SheetOptions) ([]pair, error) {
	if o.Sample == 0 || !it.noList {
		return it.pairs, nil
	}
	wanted := map[pair]bool{}
	for _, own := range it.runs {
		c, err := own.codesOf("")
		if err != nil {
			return nil, err
		}
		for _, p := range own.pairs {
			wanted[p] = wanted[p] || !own.noList || c.sample != "" || c.labels[p] != ""
		}
	}
	if pairs := slices.DeleteFunc(slices.Clone(it.pairs), func(p pair) bool { return !wanted[p] }); len(pairs) >= o.Sample {
		return pairs, nil
	}
	return it.pairs, nil
}

// draw returns a simple random sample, in the order of all. It takes the rows whose ids have the lowest
// hashes with the seed, so a larger sample contains a smaller one, and no release draws another.
func draw[Row any](all []Row, id func(Row) string, o SheetOptions) []Row {
	if o.Sample == 0 || o.Sample >= len(all) {
		return all
	}
	hashes, order := make([][sha256.Size]byte, len(all)), make([]int, len(all))
	for i, row := range all {
		hashes[i], order[i] = sha256.Sum256(fmt.Appendf(nil, "%d %s", o.Seed, id(row))), i
	}
	slices.SortFunc(order, func(a, b int) int { return bytes.Compare(hashes[a][:], hashes[b][:]) })
	var rows []Row
	for _, i := range slices.Sorted(slices.Values(order[:o.Sample])) {
		rows = append(rows, all[i])
	}
	return rows
}

// questionsOf returns the distinct questions of pairs or replies, sorted.
func questionsOf[Row interface{ questionKey() string }](rows []Row) []string {
	questions := map[string]bool{}
	for _, row := range rows {
		questions[row.questionKey()] = true
	}
	return slices.Sorted(maps.Keys(questions))
}

// sheetOf puts a question's type in the first of its rows.
func (it *Items) sheetOf(pairs []pair, c *codes) table.Sheet {
	s := table.Sheet{Columns: sheetColumns}
	for i, p := range pairs {
		var kind code
		if i == 0 || pairs[i-1].question != p.question {
			kind = c.codedType(p.question)
		}
		s.Rows = append(s.Rows, it.row(p, unlessTied(c.labels[p]), kind))
	}
	return s
}

func (c *codes) codedType(question string) code {
	if c.derived {
		return ""
	}
	return unlessTied(c.types[question])
}

func unlessTied(c code) code {
	if c == tied {
		return ""
	}
	return c
}

func (it *Items) row(p pair, given ...code) []table.Cell {
	return append([]table.Cell{table.Text(p.id()), table.Text(it.questions[p.question]), table.Text(it.candidates[p.candidate])}, cells(given...)...)
}

func cells(given ...code) []table.Cell {
	row := make([]table.Cell, len(given))
	for i, c := range given {
		row[i] = table.Optional(strings.TrimSpace(string(c)))
	}
	return row
}

// stack returns the rows of two sheets in one, which has the columns of both.
func stack(first, second table.Sheet) table.Sheet {
	if len(second.Rows) == 0 {
		return first
	}
	s := table.Sheet{Columns: text.AppendNew(slices.Clone(first.Columns), second.Columns...), Rows: first.Rows}
	for _, from := range second.Rows {
		row := make([]table.Cell, len(s.Columns))
		for i, cell := range from {
			row[slices.Index(s.Columns, second.Columns[i])] = cell
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}
