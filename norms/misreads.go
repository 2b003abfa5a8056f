package norms

import (
	"math"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// This file catches tables that can be read, but not as their authors meant.

// longestScale is the most steps that a rating scale is assumed to have.
const longestScale = 7

// checkOtherColumns refuses to ignore a column that may say which pairs
// are true: every row of a table of judgements would otherwise be read as yes.
func (l *longTable) checkOtherColumns() error {
	var unused []string
	// Beside a mean rating, "n" is the number of raters, not a frequency.
	doubtfulN := l.frequency >= 0 && strings.EqualFold(l.Header[l.frequency], "n")
	hasValues := l.judgement >= 0 || l.frequency >= 0 && !doubtfulN
	participant := slices.IndexFunc(l.Header, participantHeader.MatchString)
	source, modelLabelled, err := l.originColumns()
	if err != nil {
		return err
	}
	sense, err := l.Column(senseColumn)
	if err != nil {
		return err
	}
	for col, name := range l.Header {
		if slices.Contains([]int{l.concept, l.feature, l.frequency, l.judgement, source, modelLabelled, sense}, col) || isIndex(l.Table, col) {
			continue
		}
		k := kindOf(l.Table, col)
		if k == (columnKind{}) {
			continue
		}
		// Such as an age, or a share that was worked out from n.
		derived := participant >= 0 && l.follows(col, participant, 0) ||
			doubtfulN && l.follows(col, l.frequency, 0) && l.distinct(col) > 2
		if !hasValues && !derived && !participantHeader.MatchString(name) && (!k.isText() || l.gradesPairs(col)) {
			counts := name
			if doubtfulN {
				counts = l.Header[l.frequency]
			}
			return fault.Input(`%s:%d: column %q may say whether a concept has a feature; rename it "value" if it contains answers (as yes and no) or ratings (as numbers), rename %q to "frequency" if it counts mentions, or remove %[3]q`,
				l.Path, l.HeaderLine, name, counts)
		}
		unused = append(unused, name)
	}
	if len(unused) > 0 {
		l.reading.notef("columns not used: %s", text.QuoteSome(unused))
	}
	return nil
}

// participantHeader matches a column that says who answered. It doesn't match
// "rater1", which has that rater's answers.
var participantHeader = lazyregexp.New(`(?i)^(participant|subject|rater)s?[ _.-]?((private|public)?[ _.-]?id|no\.?|nr|num|number|code|name)?$`)

// gradesPairs reports whether a column of text reads like a scale in other
// words, such as T and F, or never and always: it has few values, and they
// follow neither from the concept, as a domain does, nor from the feature, as
// its type does.
func (l *longTable) gradesPairs(col int) bool {
	const typos = 0.02 // the share of typos to allow in a column that was typed by hand
	n := l.distinct(col)
	return n > 1 && n <= longestScale && !l.follows(col, l.concept, typos) && !l.follows(col, l.feature, typos)
}

// distinct counts a column's different values.
func (l *longTable) distinct(col int) int {
	values := map[string]bool{}
	for _, row := range l.Rows {
		if cell := row.Cells[col]; !isMissing(cell) {
			values[cell] = true
		}
	}
	return len(values)
}

// follows reports whether rows that agree in the column from agree in col too,
// except for a share of typos.
func (l *longTable) follows(col, from int, typos float64) bool {
	first := map[string]string{}
	repeats, others := 0, 0
	for _, row := range l.Rows {
		key, cell := row.Cells[from], row.Cells[col]
		if earlier, seen := first[key]; !seen {
			first[key] = cell
		} else if repeats++; earlier != cell {
			others++
		}
	}
	return repeats > 0 && float64(others) <= typos*float64(repeats)
}

// checkOneFeatureARow refuses a list of features for each concept, which would
// be read as one feature that no other concept has.
func (l *longTable) checkOneFeatureARow() error {
	seen := map[string]bool{}
	var lists []table.Row
	for _, row := range l.Rows {
		if seen[row.Cells[l.concept]] {
			return nil
		}
		seen[row.Cells[l.concept]] = true
		if len(table.SplitList(row.Cells[l.feature])) > 1 {
			lists = append(lists, row)
		}
	}
	if 2*len(lists) <= len(l.Rows) {
		return nil
	}
	return l.Errorf(lists[0], "%q is a list of features; give each concept and feature a row of its own", lists[0].Cells[l.feature])
}

// checkNotLong refuses a long table whose columns have names that we don't know.
// Its first names repeat, and a second column of text tells their rows apart.
func (m *matrix) checkNotLong(kinds []columnKind) error {
	rows := len(m.Rows)
	// A matrix with a doubled row has many columns of values, and few repeats.
	if names := m.distinctRows(m.names); names == rows || len(m.columns) > 1 && 4*names > 3*rows {
		return nil
	}
	other, most := -1, m.distinctRows(m.names)
	for col, k := range kinds {
		if !k.isText() {
			continue
		}
		if n := m.distinctRows(m.names, col); n > most {
			other, most = col, n
		}
	}
	if other < 0 {
		return nil
	}
	return fault.Input(`%s:%d: this seems to be a long table, with a row for each concept and feature, but its columns %q and %q are not recognized; `+
		`name the column of concepts "concept" and that of features "feature" or, if the file has no header, add one`,
		m.Path, m.HeaderLine, m.Header[m.names], m.Header[other])
}

// distinctRows counts the rows that differ in any of these columns.
func (m *matrix) distinctRows(columns ...int) int {
	seen := map[string]bool{}
	for _, row := range m.Rows {
		var key strings.Builder
		for _, col := range columns {
			key.WriteString(row.Cells[col] + "\x00")
		}
		seen[key.String()] = true
	}
	return len(seen)
}

// noteNearDuplicates points out names that were probably meant to be one.
func (r *Reading) noteNearDuplicates(what string, names []string) {
	first := make(map[string]string, len(names))
	for _, name := range names {
		key := text.Loose(name)
		if twin, ok := first[key]; ok {
			r.notef("%q and %q are read as different %s; if they are the same, give them one spelling", twin, name, what)
			return
		}
		first[key] = name
	}
}

var (
	totalName = lazyregexp.New(`(?i)^((grand )?totals?|sum):?$`)
	meanName  = lazyregexp.New(`(?i)^(m|mean|average|avg):?$`)
)

// checkMargin refuses a last row or column that sums up the others. It would
// be mistaken for an item or a feature, and sums would move the threshold too.
// at(i, j) is the j-th of the cells of names[i].
func (m *matrix) checkMargin(names []string, cells int, at func(i, j int) judgement) error {
	last := len(names) - 1
	// A row of sums may have any name, but a feature can also be called "mean".
	sums, means := last > 1 && cells > 1, meanName.MatchString(names[last])
	var inner, margin span
	for j := 0; j < cells && (sums || means); j++ {
		sum, count := 0.0, 0.0
		for i := range last {
			if cell := at(i, j); cell.isNumber() {
				sum, count = sum+cell.number, count+1
				inner.add(cell.number)
			}
		}
		v := at(last, j).number
		margin.add(v)
		// A mean may be rounded to one decimal.
		sums, means = sums && math.Abs(v-sum) <= 0.005, means && math.Abs(v-sum/count) <= 0.051
	}
	if totalName.MatchString(names[last]) || sums && margin.high > inner.high || means && margin.graded {
		return fault.Input("%s: the matrix ends with %q, whose sums or means would be read as ratings; remove that row or column, or move it up if it contains neither", m.Path, names[last])
	}
	return nil
}
