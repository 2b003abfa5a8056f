package coding

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"twentyq/internal/imports/people"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// This file writes and reads a sheet with a row for each question, and a column for each candidate.

// notAsked fills the cell of a candidate that is in no game with the question.
const notAsked = "n/a"

var (
	// longHeaders show that a sheet has a row for each question × candidate.
	longHeaders = []string{"candidate", "item", "label", "labels", "answer"}
	// ownHeaders are never those of a candidate.
	ownHeaders = slices.Concat(longHeaders, []string{"id", "question", "type", "question_type", "reply", "verdict", "guess", sampleColumn})
)

func questionID(question string) string { return "w" + pair{question: question}.id()[1:] }

// lettersOf is the same for a name and for what R makes of it in a header: polar.bear.
func lettersOf(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M) {
			return r
		}
		return -1
	}, people.NameKey(name))
}

func isOwnHeader(header string) bool {
	return strings.HasPrefix(text.ColumnName(header), labelBy) ||
		slices.ContainsFunc(ownHeaders, func(own string) bool { return lettersOf(own) == lettersOf(header) })
}

// header is the name of a candidate's column.
func (it *Items) header(candidate string) string {
	if name := it.candidates[candidate]; !isOwnHeader(name) {
		return name
	}
	return "the " + it.candidates[candidate] + " (candidate)"
}

func (it *Items) wideSheet(questions []string, c *codes) table.Sheet {
	candidates := slices.DeleteFunc(slices.Sorted(maps.Keys(it.candidates)), func(candidate string) bool {
		return !slices.ContainsFunc(questions, func(question string) bool { return it.has[pair{question, candidate}] })
	})
	s := table.Sheet{Columns: []string{"id", "question", "type"}}
	for _, candidate := range candidates {
		s.Columns = append(s.Columns, it.header(candidate))
	}
	if it.many {
		s.Columns = append(s.Columns, knownAnswers)
	}
	for _, question := range questions {
		given := []code{c.codedType(question)}
		for _, candidate := range candidates {
			if p := (pair{question, candidate}); it.has[p] {
				given = append(given, unlessTied(c.labels[p]))
			} else {
				given = append(given, notAsked)
			}
		}
		if it.many {
			given = append(given, code(it.knownAnswers(question)))
		}
		s.Rows = append(s.Rows, append([]table.Cell{table.Text(questionID(question)), table.Text(it.questions[question])}, cells(given...)...))
	}
	return s
}

// candidateColumns returns the candidate of each column, or "". It returns nil unless the sheet is wide.
func (it *Items) candidateColumns(t *table.Table) []string {
	if col, err := t.Column(longHeaders...); col >= 0 || err != nil {
		return nil
	}
	byHeader, byLetters := map[string]string{}, map[string][]string{}
	for candidate := range it.candidates {
		header := it.header(candidate)
		byHeader[people.NameKey(header)], byLetters[lettersOf(header)] = candidate, append(byLetters[lettersOf(header)], candidate)
	}
	find := func(header string) string {
		if candidate, ok := byHeader[people.NameKey(strings.TrimPrefix(header, "'"))]; ok {
			return candidate
		}
		// A spreadsheet drops the zeros of 007, and R puts an X before them.
		if candidate, ok := people.MatchAnswer(header, slices.Collect(maps.Keys(it.candidates))); ok {
			return candidate
		}
		for _, name := range []string{header, strings.TrimPrefix(header, "X")} {
			if found := byLetters[lettersOf(name)]; len(found) == 1 && lettersOf(name) != "" {
				return found[0]
			}
		}
		return ""
	}
	columns := make([]string, len(t.Header))
	for col, header := range t.Header {
		if header != "" && !isOwnHeader(header) {
			columns[col] = find(header)
		}
	}
	if !slices.ContainsFunc(columns, func(candidate string) bool { return candidate != "" }) {
		return nil
	}
	return columns
}

// readWide adds the codes of a wide sheet, whose columns have these candidates.
func (it *Items) readWide(s *sheet, t *table.Table, columns []string, how reading, problems *table.Problems) error {
	find := columnFinder{t: t}
	id, kind := find.optional("id"), find.optional("type", "question_type")
	spelled := find.column(id < 0, "question")
	if find.err != nil {
		return find.err
	}
	for col, header := range t.Header {
		if columns[col] == "" && !isOwnHeader(header) && text.ColumnName(header) != knownAnswers && !t.CountsRows(col) && hasLabels(t, col, how) {
			problems.Addf(t.HeaderLine, "the column %.60q has labels, but is no candidate of this %s; the nearest is %q. Write its name as text, or remove the column",
				header, it.noun, text.Nearest(header, slices.Sorted(maps.Values(it.candidates))))
		}
	}
	byID := map[string]string{}
	for question := range it.questions {
		byID[questionID(question)] = question
	}
	for _, row := range t.Rows {
		words := QuestionKey(cellOf(row, spelled))
		question, identified := byID[strings.ToLower(cellOf(row, id))]
		switch {
		case identified && words != question && it.questions[words] != "":
			problems.Addf(row.Line, idOfAnother)
			continue
		case !identified && it.questions[words] == "":
			s.warnings.Addf(row.Line, "the %s doesn't ask this question, so the row is left out", it.noun)
			continue
		case !identified:
			question = words
		}
		s.addType(question, readType(row, kind, problems), row.Line, problems)
		for col, candidate := range columns {
			switch p, cell := (pair{question, candidate}), row.Cells[col]; {
			case candidate == "" || people.Absent(cell):
			case it.has[p]:
				label, problem := it.readLabel(cell, question, how)
				if problem != "" {
					problems.Addf(row.Line, "%s", "for "+text.Printable(it.candidates[candidate])+", "+problem)
				}
				s.addLabel(p, label, row.Line, problems)
			case !strings.EqualFold(cell, notAsked):
				s.warnings.Addf(row.Line, "the %s doesn't ask this question of %.60q, so that label is left out", it.noun, it.candidates[candidate])
			}
		}
	}
	return nil
}

// hasLabels reports whether a column has labels, and not a coder's notes.
func hasLabels(t *table.Table, col int, how reading) bool {
	filled, labels := 0, 0
	for _, row := range t.Rows {
		if cell := row.Cells[col]; !people.Absent(cell) && cell != notAsked {
			if filled++; how.words.Read(cell) != "" {
				labels++
			}
		}
	}
	return 2*labels > filled
}
