package norms

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// This file reads tables with Options.ManyAnswers, and points to that option where a
// table seems to need it.

// chooseManyColumns finds the names, and takes every other column but row numbers.
func (m *matrix) chooseManyColumns(kinds []columnKind) error {
	// Any column may have words, so only one whose cells all differ can be the names.
	hasNames := func(col int) bool { return kinds[col].isText() && m.distinctRows(col) == len(m.Rows) }
	for m.names < len(kinds)-1 && m.Header[m.names] == "" && kinds[m.names] == (columnKind{}) {
		m.names++
	}
	if col, _ := m.Column(conceptHeaders...); col >= 0 && hasNames(col) {
		m.names = col
	} else if next := m.names + 1; next < len(kinds) && indexHeader.MatchString(m.Header[m.names]) && isIndex(m.Table, m.names) &&
		(m.Header[m.names] == "" || len(m.Rows) > longestScale) && hasNames(next) {
		m.names = next
	}
	var indexes []string
	for col, name := range m.Header {
		switch {
		case col == m.names, col == m.marks, name == "" && kinds[col] == (columnKind{}):
		case isIndex(m.Table, col):
			indexes = append(indexes, name)
		default:
			m.columns = append(m.columns, col)
		}
	}
	if len(m.columns) == 0 {
		return fault.Input("%s:%d: found no features under the header %s; a matrix needs names in its first column and answers in the others",
			m.Path, m.HeaderLine, text.QuoteSome(m.Header))
	}
	if len(indexes) > 0 {
		m.reading.notef("left out, as row numbers: column %s", text.QuoteSome(indexes))
	}
	return nil
}

// readMany makes the norms of a matrix whose names have been checked.
func (m *matrix) readMany(concepts, features []string, o Options) (*Norms, error) {
	for _, col := range m.columns {
		if err := m.CheckFormulas(col); err != nil {
			return nil, err
		}
	}
	columns := make([]Feature, len(features))
	cells := make([]string, len(concepts))
	for f, name := range features {
		for c := range concepts {
			row, col := c, f
			if o.ItemsInColumns {
				row, col = f, c
			}
			cells[c] = asAnswer(m.Rows[row].Cells[m.columns[col]])
		}
		columns[f] = featureOf(name, concepts, cells, o)
		columns[f].Question = completeQuestion(m.Header[m.names], name)
	}
	return m.reading.withAnswers(m.Path, concepts, columns)
}

// featureOf makes a feature from each concept's answer, where "" is unknown. If all
// answers are ways to write yes and no, it is a yes-or-no feature.
func featureOf(name string, concepts, answers []string, o Options) Feature {
	f := Feature{Name: name}
	if slices.ContainsFunc(answers, func(answer string) bool { _, ok := table.YesNo(answer); return !ok && answer != "" }) {
		f.Values = map[string][]string{}
	}
	for i, answer := range answers {
		yes, _ := table.YesNo(answer)
		switch {
		case f.Values != nil && answer != "":
			f.Values[answer] = append(f.Values[answer], concepts[i])
		case f.Values != nil:
			f.Unknown = append(f.Unknown, concepts[i])
		case answer == "":
			f.add(concepts[i], Unknown, o)
		case yes:
			f.add(concepts[i], Yes, o)
		}
	}
	return f
}

// withAnswers makes the norms, and notes the answers that may not be meant as such.
func (r *Reading) withAnswers(path string, concepts []string, features []Feature) (*Norms, error) {
	n, err := New(concepts, features)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	many, unknown := 0, 0
	var missing, naming []string
	for _, f := range features {
		unknown += len(f.Unknown)
		if f.Values == nil {
			continue
		}
		many++
		r.noteTwinAnswers(f)
		for _, answer := range slices.Sorted(maps.Keys(f.Values)) {
			if isMissing(answer) {
				missing = text.AppendNew(missing, answer)
			}
		}
		if len(f.Values) == len(concepts) && len(concepts) > longestScale {
			naming = append(naming, f.Name)
		}
	}
	r.notef("each distinct value is an answer in %d of %s; the others are yes or no", many, text.Count(len(features), "feature"))
	if unknown > 0 {
		r.notef("unknown, because empty: %d of %s", unknown, text.Count(len(concepts)*len(features), "cell"))
	}
	if len(missing) > 0 {
		r.notef("read as an answer like any other: %s; leave a cell empty if it is unknown", text.QuoteSome(missing))
	}
	if len(naming) > 0 {
		r.notef("every item has its own answer in %s, so one question finds the target; remove a column that is a name or a comment", text.QuoteSome(naming))
	}
	n.reading = *r
	return n, nil
}

// noteTwinAnswers points out two answers that were probably meant to be one, such as
// "black" and "black.", or 2.5 and 2.50.
func (r *Reading) noteTwinAnswers(f Feature) {
	first := map[string]string{}
	for _, answer := range slices.Sorted(maps.Keys(f.Values)) {
		key := strings.Join(strings.FieldsFunc(answer, func(r rune) bool { return strings.ContainsRune(" _-.,;!'\"", r) }), "")
		if v, err := strconv.ParseFloat(answer, 64); err == nil {
			key = number(v)
		} else if strings.ContainsAny(answer, "0123456789") {
			continue // its signs and separators matter
		}
		if twin, ok := first[key]; ok {
			r.notef("%q and %q are read as different answers to %q; if they are the same, give them one spelling", twin, answer, f.Name)
			return
		}
		first[key] = answer
	}
}

// readMany makes the norms of a long table whose column of values has the answers. An
// unlisted pair is no for a yes-or-no feature, and unknown for any other.
func (l *longTable) readMany(o Options) (*Norms, error) {
	if l.judgement < 0 {
		return nil, fault.Input("%s only lists which concepts have which features; name its column of answers \"value\", or leave out %s", l.Path, manyAnswers)
	}
	rows, named := map[string]map[string]table.Row{}, map[string]bool{}
	for _, row := range l.Rows {
		concept, feature := row.Cells[l.concept], row.Cells[l.feature]
		if table.Unfilled(concept) || table.Unfilled(feature) {
			return nil, l.Errorf(row, "the %q or %q cell is empty or NA; name both on every row", l.Header[l.concept], l.Header[l.feature])
		}
		if rows[feature] == nil {
			rows[feature] = map[string]table.Row{}
		}
		if earlier, ok := rows[feature][concept]; ok && asAnswer(earlier.Cells[l.judgement]) != asAnswer(row.Cells[l.judgement]) {
			return nil, l.Errorf(row, "%q of %q has another answer on line %d; keep one of the two", feature, concept, earlier.Line)
		}
		rows[feature][concept], named[concept] = row, true
	}
	var features []Feature
	unlisted := 0
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		listed := slices.Sorted(maps.Keys(rows[name]))
		answers := make([]string, len(listed))
		for i, concept := range listed {
			answers[i] = asAnswer(rows[name][concept].Cells[l.judgement])
		}
		features, unlisted = append(features, featureOf(name, listed, answers, o)), unlisted+len(named)-len(listed)
	}
	if unlisted > 0 {
		l.reading.notef("the table doesn't list %s of concept and feature; an unlisted pair is no for a yes-or-no feature, and else unknown", text.Count(unlisted, "pair"))
	}
	concepts := slices.Sorted(maps.Keys(named))
	l.reading.noteNearDuplicates("concepts", concepts)
	l.reading.noteNearDuplicates("features", slices.Sorted(maps.Keys(rows)))
	return l.reading.withAnswers(l.Path, concepts, features)
}

var manyAnswers = fault.Setting("answers many")

// suggestMany adds the option to an error about a table that has columns of words.
func suggestMany(err error, words []string) error {
	if err == nil || len(words) == 0 {
		return err
	}
	return fault.Input("%w; if the words in column %s are answers, use %s", err, text.QuoteSome(words), manyAnswers)
}

// checkNotWords refuses a matrix of words, which would lose most of its questions as columns of text.
func (m *matrix) checkNotWords() error {
	if len(m.words) <= len(m.columns) {
		return nil
	}
	return fault.Input("%s:%d: column %s has words that are not yes or no; use %s to read each distinct value as an answer, or remove such columns",
		m.Path, m.HeaderLine, text.QuoteSome(m.words), manyAnswers)
}
