package codebench

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"twentyq/internal/clarify/bench"
	"twentyq/internal/clarify/code"
	"twentyq/internal/fault"
	"twentyq/internal/store"
	"twentyq/internal/table"
)

// SheetName is the file of questions for people, in a run's folder.
const SheetName = "questions.csv"

var sheetColumns = []string{"id", "method", "repeat", "number", "requirement", "tests", "question", "answer", "participant"}

// A SheetState says what happened to the sheet of questions for people.
type SheetState int

// A run has NoSheet if no question is waiting. One that someone has edited is left alone.
const (
	NoSheet SheetState = iota
	SheetWritten
	SheetEdited
)

// writeQuestions writes the sheet, unless someone has begun to fill it in.
func writeQuestions(path string, records []Record) (SheetState, error) {
	sheet := table.Sheet{Columns: sheetColumns}
	for _, r := range records {
		for i := 0; r.Waiting != nil && i < len(r.Questions); i++ {
			sheet.Rows = append(sheet.Rows, []table.Cell{
				table.Text(r.ID), table.Text(r.Method), table.Int(r.Repeat), table.Int(i + 1), table.Text(strings.TrimSpace(r.Waiting.Requirement)),
				table.Text(r.Waiting.Tests), table.Text(r.Questions[i]), table.Missing(), table.Missing(),
			})
		}
	}
	if len(sheet.Rows) == 0 {
		return NoSheet, nil
	}
	if store.Exists(path) {
		if _, err := ReadAnswers([]string{path}, store.Decoder{}); !errors.Is(err, errNoAnswers) {
			return SheetEdited, nil
		}
	}
	return SheetWritten, table.WriteFile(path, sheet)
}

// Answers are people's, by record, participant and the question's number.
type Answers map[bench.Key]map[string]map[int]reply

type reply struct{ question, answer, place string }

var errNoAnswers = errors.New("has no answer")

// ReadAnswers reads filled-in sheets. A row without a participant belongs to the
// one who is named for the same task in that file, or else to the file's path.
func ReadAnswers(paths []string, decoder store.Decoder) (Answers, error) {
	a := Answers{}
	for _, path := range paths {
		t, err := table.Read(path, table.Options{Decoder: decoder, Expect: []string{"id", "question", "answer"}})
		if err == nil {
			err = a.read(t)
		}
		if err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a Answers) read(t *table.Table) (err error) {
	column := map[string]int{}
	for _, name := range []string{"id", "method", "repeat", "number", "question", "answer"} {
		if column[name], err = t.Require(name); err != nil {
			return err
		}
	}
	who, err := t.Column("participant")
	if err != nil {
		return err
	}
	keyOf := func(cells []string) (bench.Key, bool) {
		repeat, ok := wholeNumber(cells[column["repeat"]])
		return bench.Key{ID: taskID(cells[column["id"]]), Method: strings.ToLower(cells[column["method"]]), Repeat: repeat}, ok
	}
	named, answered := map[bench.Key]string{}, false
	// A task's first name applies to the rows above it too, or one person would count as two.
	for _, row := range slices.Backward(t.Rows) {
		if key, _ := keyOf(row.Cells); who >= 0 && !table.Unfilled(row.Cells[who]) {
			named[key] = row.Cells[who]
		}
	}
	for _, row := range t.Rows {
		cell := func(name string) string { return row.Cells[column[name]] }
		key, okRepeat := keyOf(row.Cells)
		number, okNumber := wholeNumber(cell("number"))
		if who >= 0 && !table.Unfilled(row.Cells[who]) {
			named[key] = row.Cells[who]
		}
		if table.Unfilled(cell("answer")) {
			continue
		}
		if !okRepeat || !okNumber || key.ID == "" || key.Method == "" {
			return t.Errorf(row, "an answer needs its id, method, repeat and number; leave those cells as they were written")
		}
		if !code.AsksInWords(key.Method) {
			return t.Errorf(row, "the method %.40q asks people nothing; leave it %s or %s, as it was written", key.Method, code.ClarifyGPT, code.GPTEngineer)
		}
		participant := named[key]
		if participant == "" {
			participant = t.Path
		}
		if a[key] == nil {
			a[key] = map[string]map[int]reply{}
		}
		if a[key][participant] == nil {
			a[key][participant] = map[int]reply{}
		}
		if earlier, twice := a[key][participant][number]; twice {
			return t.Errorf(row, "%.60q has already answered question %d of %s, at %s; name each person in the column participant", participant, number, key, earlier.place)
		}
		a[key][participant][number], answered = reply{cell("question"), cell("answer"), fmt.Sprintf("%s:%d", t.Path, row.Line)}, true
	}
	if !answered {
		return fault.Input("%s %w; fill in its column answer", t.Path, errNoAnswers)
	}
	return nil
}

// wholeNumber reads "2", and also "2.0" and "2,00", as a spreadsheet may save it.
func wholeNumber(cell string) (int, bool) {
	whole, fraction, _ := strings.Cut(strings.ReplaceAll(cell, ",", "."), ".")
	n, err := strconv.Atoi(whole)
	return n, err == nil && n > 0 && len(fraction) < 3 && strings.Trim(fraction, "0") == ""
}

// taskID reads "12.0" as 12, which is how pandas and spreadsheets may save it.
func taskID(cell string) string {
	if n, ok := wholeNumber(cell); ok && strings.ContainsAny(cell, ".,") {
		return strconv.Itoa(n)
	}
	return cell
}

// to returns each participant's answers to a record's questions.
func (a Answers) to(key bench.Key, questions []string) (replies []Solution, err error) {
	if len(a[key]) == 0 {
		return nil, errors.New("nobody has answered its questions")
	}
	for _, participant := range slices.Sorted(maps.Keys(a[key])) {
		s := Solution{Participant: participant, Answers: make([]string, len(questions))}
		for number, r := range a[key][participant] {
			if number > len(questions) || !sameQuestion(r.question, questions[number-1]) {
				return nil, fault.Input("%s: %.80q is not question %d of %s in this run; use the settings of the run that wrote the sheet, and name its folder with %s",
					r.place, r.question, number, key, fault.Setting("reuse"))
			}
			s.Answers[number-1] = r.answer
		}
		replies = append(replies, s)
	}
	return replies, nil
}

// sameQuestion compares two texts by their letters and digits, since a spreadsheet may
// change quotes and accents. Non-Latin letters count too, unless the spreadsheet lost them.
func sameQuestion(saved, asked string) bool {
	savedASCII, savedOther := letters(saved)
	askedASCII, askedOther := letters(asked)
	return savedASCII == askedASCII && (savedOther == askedOther || savedOther == "" || askedOther == "")
}

// letters returns a text's ASCII letters and digits, and its non-Latin letters.
func letters(s string) (ascii, other string) {
	var a, o []rune
	for _, c := range strings.ToLower(table.Clean(s)) {
		switch {
		case c <= unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c)):
			a = append(a, c)
		case unicode.IsLetter(c) && !unicode.In(c, unicode.Latin, unicode.Common):
			o = append(o, c)
		}
	}
	return string(a), string(o)
}

// Check refuses answers to a task that the data doesn't have, which would otherwise be ignored silently.
func (a Answers) Check(tasks []Task) error {
	for key, participants := range a {
		if slices.ContainsFunc(tasks, func(t Task) bool { return t.ID == key.ID }) {
			continue
		}
		for _, replies := range participants {
			for _, r := range replies {
				return fault.Input("%s: the data has no task %.60q; give the data that the sheet was written for", r.place, key.ID)
			}
		}
	}
	return nil
}
