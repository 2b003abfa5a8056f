package norms

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/store"
	"twentyq/internal/table"
)

// ReadFile reads norms from a text table or a workbook. It recognizes the
// McRae, GPT, CSLB and Buchanan layouts and any long table of concepts and
// features by their headers, and reads anything else as a matrix. Show the
// notes and warnings of the result's Reading to the user.
func ReadFile(path string, o Options) (*Norms, error) {
	if t := o.Threshold; t != nil && (math.IsNaN(*t) || math.IsInf(*t, 0)) {
		return nil, fault.Input("the threshold %v is not a finite number; give one such as 0.5", *t)
	}
	if o.ManyAnswers && o.Threshold != nil {
		return nil, fault.Input("with %s every number is an answer, so nothing is cut; leave out %s", manyAnswers, fault.Setting("threshold"))
	}
	content, err := store.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	sum := store.Checksum(content)
	// The options are stored and compared, so equal readings must have equal options.
	if table.IsWorkbook(content) {
		o.Encoding = ""
	} else if o.Encoding != "" {
		if o.Encoding, err = store.EncodingName(o.Encoding); err != nil {
			return nil, err
		}
	}
	var warnings []string
	decoder := store.Decoder{Encoding: o.Encoding, Warnf: store.AppendTo(&warnings)}
	// Prod_Freq distinguishes McRae's data from the sheet that explains its columns.
	expect := slices.Concat(conceptHeaders, featureHeaders, []string{"prod_freq", "frequency"})
	t, err := table.Parse(path, content, table.Options{Expect: expect, Decoder: decoder})
	if err != nil {
		return nil, err
	}
	if len(t.Rows) == 0 {
		return nil, fault.Input("%s: there are no rows under the header; norms need a row for each concept, or for each concept and feature", path)
	}
	o = o.translate(t)
	n, err := fromTable(t, o)
	if err != nil {
		return nil, err
	}
	n.reading.Warnings = warnings
	n.Source = Source{Name: path, SHA256: sum, ModelLabelled: n.reading.Layout == layoutGPT || n.listed.modelLabelled(), Options: o}
	if n.outliers != nil {
		n.reading.Warnings = append(n.reading.Warnings, n.outliers.Error())
		return nil, outlierError{n.outliers, n}
	}
	return n, nil
}

func fromTable(t *table.Table, o Options) (*Norms, error) {
	long, ok, err := recognizeLong(t)
	switch {
	case err != nil:
		return nil, err
	case !ok:
		return readMatrix(t, o)
	case o.ItemsInColumns:
		return nil, fault.Input("%s has a row for each concept and feature, so it is not a matrix; leave out %s", t.Path, fault.Setting("items-in-columns"))
	}
	read := long.read
	if o.ManyAnswers {
		read = long.readMany
	}
	n, err := read(o)
	if err != nil {
		return nil, err
	}
	return n, long.readOrigins(n)
}

// A judgement is what a cell says: a number, or else (with NaN) a label.
type judgement struct {
	number float64
	label  Label
}

func (j judgement) isNumber() bool { return !math.IsNaN(j.number) }

var missingWords = []string{"", "?", "-", "–", ".", "na", "n/a", "#n/a", "<na>", "nan", "null", "unclear", "unknown", "maybe"}

func isMissing(cell string) bool {
	return (cell == "" || cell[0] < '0' || cell[0] > '9') && slices.Contains(missingWords, strings.ToLower(cell))
}

var ownWords = "give " + fault.Setting("language") + ", or " + fault.Setting("yes") + " and " + fault.Setting("no")

func readJudgement(t *table.Table, row table.Row, col int) (judgement, error) {
	cell := row.Cells[col]
	switch {
	case len(cell) == 1 && '0' <= cell[0] && cell[0] <= '9':
		return judgement{number: float64(cell[0] - '0')}, nil
	case isMissing(cell):
		return judgement{math.NaN(), Unknown}, nil
	case looksNumeric(cell):
		v, _, err := t.Number(row, col)
		return judgement{number: v}, err
	}
	switch yes, ok := table.YesNo(cell); {
	case !ok:
		return judgement{}, t.Errorf(row, "%q in column %q is not yes, no or a number; correct it, or leave the cell empty if it is unknown; to read each distinct value as an answer, use %s; for another language, %s", cell, t.Header[col], manyAnswers, ownWords)
	case yes:
		return judgement{math.NaN(), Yes}, nil
	}
	return judgement{math.NaN(), No}, nil
}

func looksNumeric(cell string) bool {
	return strings.ContainsAny(cell, "0123456789") && strings.Trim(strings.TrimSuffix(cell, "%"), "0123456789+-−.,eE '’") == ""
}

// A columnKind counts the kinds of cells of a column that aren't missing.
type columnKind struct{ words, numbers, texts int }

func kindOf(t *table.Table, col int) (k columnKind) {
	for _, row := range t.Rows {
		cell := row.Cells[col]
		if looksNumeric(cell) {
			k.numbers++
		} else if _, ok := table.YesNo(cell); ok {
			k.words++
		} else if !isMissing(cell) {
			k.texts++
		}
	}
	return k
}

func (k columnKind) isText() bool { return k.texts > k.words+k.numbers }

func (r *Reading) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// add records one concept's label for the feature.
func (f *Feature) add(concept string, label Label, o Options) {
	switch {
	case label == Yes:
		f.Yes = append(f.Yes, concept)
	case label == Unknown && !o.UnknownIsNo:
		f.Unknown = append(f.Unknown, concept)
	}
}
