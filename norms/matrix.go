package norms

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// A matrix is a table with names down its first column and along its header.
type matrix struct {
	*table.Table
	reading Reading
	names   int           // the column that names the rows
	marks   int           // the column that says whether a model judged a row, or -1
	columns []int         // the columns that contain judgements
	words   []string      // the columns of text that are left out, though their values repeat as answers do
	cells   [][]judgement // by column, then by row
}

func readMatrix(t *table.Table, o Options) (*Norms, error) {
	m := &matrix{Table: t, reading: Reading{Layout: "matrix"}}
	var err error
	if m.marks, err = t.Column(modelLabelledHeaders...); err != nil {
		return nil, err
	}
	n, err := m.read(o)
	if err != nil || m.marks < 0 {
		return n, err
	}
	for _, row := range t.Rows {
		marked, err := readModelLabelled(t, row, m.marks)
		if err != nil {
			return nil, err
		}
		if marked {
			n.listed.origins = []Origin{{ModelLabelled: true}}
		}
	}
	return n, nil
}

func (m *matrix) read(o Options) (*Norms, error) {
	t := m.Table
	if err := m.chooseColumns(o); err != nil {
		return nil, suggestMany(err, m.words)
	}
	concepts, err := m.rowNames()
	if err != nil {
		return nil, suggestMany(err, m.words)
	}
	var features []string
	for _, col := range m.columns {
		features = append(features, t.Header[col])
	}
	at := func(concept, feature int) judgement { return m.cells[feature][concept] }
	line := func(concept, _ int) int { return t.Rows[concept].Line }
	if o.ItemsInColumns {
		line = func(_, feature int) int { return t.Rows[feature].Line }
		m.reading.Layout = "matrix with items in columns"
		concepts, features = features, concepts
		at = func(concept, feature int) judgement { return m.cells[concept][feature] }
	}
	if err := m.checkOrientation(concepts, o); err != nil {
		return nil, err
	}
	m.reading.noteNearDuplicates("concepts", concepts)
	m.reading.noteNearDuplicates("features", features)
	if o.ManyAnswers {
		return m.readMany(concepts, features, o)
	}
	if err := m.readCells(); err != nil {
		return nil, err
	}
	byFeature := func(feature, concept int) judgement { return at(concept, feature) }
	if err := cmp.Or(m.checkMargin(concepts, len(features), at), m.checkMargin(features, len(concepts), byFeature)); err != nil {
		return nil, err
	}
	values := newRatings()
	for f := range features {
		for c := range concepts {
			if j := at(c, f); j.isNumber() {
				values.add(rating{j.number, line(c, f), c, f})
			}
		}
	}
	cut, err := values.scale(places{t.Path, concepts, features}, o, &m.reading)
	if err != nil {
		return nil, suggestMany(err, m.words)
	}
	columns := make([]Feature, len(features))
	unknown := 0
	for f, name := range features {
		columns[f] = Feature{Name: name, Question: completeQuestion(t.Header[m.names], name)}
		for c, concept := range concepts {
			j := at(c, f)
			if j.isNumber() {
				j.label = cut.label(j.number)
			}
			columns[f].add(concept, j.label, o)
		}
		unknown += len(columns[f].Unknown)
	}
	if unknown > 0 {
		m.reading.notef("unknown: %d of %s; %s reads them as no", unknown, text.Count(len(concepts)*len(features), "cell"), fault.Setting("unknown no"))
	}
	n, err := New(concepts, columns)
	if err != nil {
		return nil, err
	}
	n.reading, n.outliers = m.reading, cmp.Or(m.checkNotWords(), suggestMany(values.outliers, m.words))
	return n, nil
}

// indexHeader matches what pandas, R, readr and people put above row numbers.
var indexHeader = lazyregexp.New(`(?i)^(|x|v1|#|no\.?|nr\.?|row|index|level_0|(\w+[ _.])?(id|number|nr)|unnamed: ?\d+|x?\.+\d+)$`)

// isIndex reports whether a column only numbers the rows.
func isIndex(t *table.Table, col int) bool {
	if !indexHeader.MatchString(t.Header[col]) {
		return false
	}
	seen := make(map[int]bool, len(t.Rows))
	for _, row := range t.Rows {
		i, err := strconv.Atoi(row.Cells[col])
		if err != nil || seen[i] {
			return false
		}
		seen[i] = true
	}
	return true
}

// countsRows reports whether a column runs 0, 1, 2… or 1, 2, 3… for longer
// than a rating scale does.
func countsRows(t *table.Table, col int) bool {
	return len(t.Rows) > longestScale && t.CountsRows(col)
}

// chooseColumns finds the names and sets aside row numbers and columns of text.
func (m *matrix) chooseColumns(o Options) error {
	kinds := make([]columnKind, len(m.Header))
	for col := range kinds {
		kinds[col] = kindOf(m.Table, col)
	}
	if o.ManyAnswers {
		if err := m.chooseManyColumns(kinds); err != nil {
			return err
		}
		return cmp.Or(m.checkHasHeader(), m.checkColumnNames())
	}
	// The names are in the first column of text, if only row numbers come before it.
	for col, k := range kinds {
		if k.isText() {
			m.names = col
		}
		if k.isText() || k != (columnKind{}) && !isIndex(m.Table, col) && !countsRows(m.Table, col) {
			break
		}
	}
	// A header such as "item" takes precedence.
	if col, _ := m.Column(conceptHeaders...); col >= 0 && kinds[col].isText() {
		m.names = col
	}
	var indexes, texts []string
	for col, name := range m.Header {
		k := kinds[col]
		switch {
		case col == m.names, col == m.marks, name == "" && k == (columnKind{}):
		case isIndex(m.Table, col), countsRows(m.Table, col):
			indexes = append(indexes, name)
		case k.texts > 0 && k.words+k.numbers == 0:
			texts = append(texts, name)
			if len(m.Rows) <= longestScale || m.distinctRows(col) < len(m.Rows) {
				m.words = append(m.words, name)
			}
		default:
			m.columns = append(m.columns, col)
		}
	}
	if err := cmp.Or(m.checkHasHeader(), m.checkNotLong(kinds), m.checkColumnNames()); err != nil {
		return err
	}
	if len(m.columns) == 0 {
		return fault.Input("%s:%d: found no norms under the header %s; the first row must name the columns: a long table needs the columns \"concept\" and \"feature\", and a matrix needs names in its first column and yes/no or numbers in the others (replace marks such as x, +, T and F)",
			m.Path, m.HeaderLine, text.QuoteSome(m.Header))
	}
	if len(indexes) > 0 {
		m.reading.notef("left out, as row numbers: column %s", text.QuoteSome(indexes))
	}
	if len(texts) > 0 {
		m.reading.notef("left out, as text and not yes/no or numbers: column %s; to use one, give each of its values a yes/no column, or read them as answers with %s", text.QuoteSome(texts), manyAnswers)
	}
	if !kinds[m.names].isText() && len(texts) > 0 {
		return fault.Input("%s:%d: the first column, %q, has no names; move the column of names (%q?) to the front", m.Path, m.HeaderLine, m.Header[0], texts[0])
	}
	if !kinds[m.names].isText() && !isIndex(m.Table, m.names) {
		m.reading.notef("the rows are named by the values in column %q, so that column is not a feature; if they are not names, add a first column of names", m.Header[m.names])
	}
	return nil
}

func (m *matrix) checkColumnNames() error {
	seen := map[string]bool{}
	for _, col := range m.columns {
		name := m.Header[col]
		switch {
		case name == "":
			return fault.Input("%s:%d: column %d has values but no header; name it or remove it", m.Path, m.HeaderLine, col+1)
		case seen[name]:
			return fault.Input("%s:%d: the header %q is there twice; remove or rename one column", m.Path, m.HeaderLine, name)
		}
		seen[name] = true
	}
	return nil
}

// checkHasHeader refuses a first row that has only values and missing cells.
func (m *matrix) checkHasHeader() error {
	values := 0
	for _, col := range m.columns {
		if isValue(m.Header[col]) {
			values++
		} else if !isMissing(m.Header[col]) {
			return nil
		}
	}
	if values == 0 || m.numberedHeader() {
		return nil
	}
	return fault.Input("%s:%d: the file has no header, since its first row contains values; add a header that names the columns", m.Path, m.HeaderLine)
}

func isValue(cell string) bool {
	_, ok := table.YesNo(cell)
	return ok || looksNumeric(cell)
}

// numberedHeader reports whether three or more columns are called 0, 1, 2…
func (m *matrix) numberedHeader() bool {
	first, _ := strconv.Atoi(m.Header[m.columns[0]])
	for i, col := range m.columns {
		if m.Header[col] != strconv.Itoa(first+i) {
			return false
		}
	}
	return len(m.columns) > 2
}

func (m *matrix) rowNames() ([]string, error) {
	names := make([]string, len(m.Rows))
	lines := make(map[string]int, len(m.Rows))
	for i, row := range m.Rows {
		name := strings.Clone(row.Cells[m.names])
		if name == "" {
			return nil, m.Errorf(row, "the row has no name in column %d; name it or remove it", m.names+1)
		}
		if line, twice := lines[name]; twice {
			return nil, m.Errorf(row, "%q is also on line %d; a matrix has one row for each name, and a long table needs the columns \"concept\" and \"feature\"", name, line)
		}
		names[i], lines[name] = name, row.Line
	}
	return names, nil
}

// checkOrientation catches a matrix whose features are about to become items.
func (m *matrix) checkOrientation(concepts []string, o Options) error {
	questions := 0
	for _, name := range concepts {
		if strings.HasSuffix(name, "?") {
			questions++
		}
	}
	corner := m.Header[m.names]
	switch {
	case o.ItemsInColumns && 2*questions > len(concepts):
		return fault.Input("%s:%d: the columns are questions, such as %q; leave out %s", m.Path, m.HeaderLine, concepts[0], fault.Setting("items-in-columns"))
	case !o.ItemsInColumns && (2*questions > len(concepts) || slices.Contains(featureHeaders, strings.ToLower(corner))):
		return fault.Input("%s:%d: the rows under %q seem to be features, such as %q; use %s", m.Path, m.HeaderLine, corner, concepts[0], fault.Setting("items-in-columns"))
	}
	return nil
}

func (m *matrix) readCells() error {
	m.cells = make([][]judgement, len(m.columns))
	for i := range m.cells {
		m.cells[i] = make([]judgement, len(m.Rows))
	}
	var empty []string
	for r, row := range m.Rows {
		if !slices.ContainsFunc(m.columns, func(col int) bool { return row.Cells[col] != "" }) {
			empty = append(empty, row.Cells[m.names])
		}
		for i, col := range m.columns {
			var err error
			if m.cells[i][r], err = readJudgement(m.Table, row, col); err != nil {
				return err
			}
		}
	}
	if len(empty) > 0 {
		m.reading.notef("kept, though without any value: row %s; remove a row that is a footnote or a heading", text.QuoteSome(empty))
	}
	return nil
}
