package coding

import (
	"cmp"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/imports/people"
	"twentyq/internal/store"
	"twentyq/internal/table"
)

// A sheet is what a coder handed back.
type sheet struct {
	*codes
	path string
	// These say which line each code is on.
	labelLines            map[pair]int
	verdictLines          map[reply]int
	typeLines, guessLines map[string]int
	// between names the sets, if this is a sheet of their disagreements.
	between  []string
	warnings table.Problems
}

// A reading says how a sheet's cells are read.
type reading struct {
	words   people.Vocabulary
	decoder store.Decoder
	// many allows answers in words in a run that shows none.
	many bool
}

type sheetLayout struct{ id, question, candidate, label, kind, reply, verdict, guess int }

const idOfAnother = "the id belongs to another question or candidate, as when only some columns are sorted; undo that or, if the text is right, remove the column id"

func cellOf(row table.Row, col int) string {
	if col < 0 {
		return ""
	}
	return row.Cells[col]
}

func (it *Items) readSheet(path string, how reading) (*sheet, error) {
	content, err := store.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	return it.parseSheet(path, content, how)
}

func (it *Items) parseSheet(path string, content []byte, how reading) (*sheet, error) {
	t, err := table.Parse(path, content, table.Options{Expect: slices.Concat(sheetColumns, replyColumns), Decoder: how.decoder})
	if err != nil {
		return nil, err
	}
	s := &sheet{
		codes: newCodes(), path: path, warnings: table.Problems{Path: path},
		labelLines: map[pair]int{}, verdictLines: map[reply]int{}, typeLines: map[string]int{}, guessLines: map[string]int{},
	}
	if col, _ := t.Column(sampleColumn); col >= 0 {
		// A study's sample may have no row of one of its runs.
		if s.sample = unknownSeed; len(t.Rows) > 0 {
			s.sample = cmp.Or(t.Rows[0].Cells[col], unknownSeed)
		}
	}
	problems := &table.Problems{Path: path}
	if columns := it.candidateColumns(t); columns != nil {
		err = it.readWide(s, t, columns, how, problems)
	} else {
		err = it.readLong(s, t, how, problems)
	}
	return s, cmp.Or(err, problems.Err("nothing was read in"))
}

// readLong adds the codes of a sheet whose rows are each about one candidate, or one reply.
func (it *Items) readLong(s *sheet, t *table.Table, how reading, problems *table.Problems) error {
	l, err := it.findColumns(t)
	if err != nil {
		return err
	}
	if s.between, err = it.between(t); err != nil {
		return err
	}
	byID, replies := make(map[string]pair, len(it.pairs)), make(map[string]reply, len(it.replies))
	for _, p := range it.pairs {
		byID[p.id()] = p
	}
	for _, r := range it.replies {
		replies[r.id()] = r
	}
	for _, row := range t.Rows {
		spelled := pair{QuestionKey(cellOf(row, l.question)), people.NameKey(cellOf(row, l.candidate))}
		p, identified := byID[strings.ToLower(cellOf(row, l.id))]
		if !identified && (l.verdict >= 0 || l.guess >= 0 || l.reply >= 0) && people.Absent(cellOf(row, l.candidate)) {
			it.readReplyRow(s, row, l, replies, how, problems)
			continue
		} else if !identified {
			p = spelled
		}
		var label code
		if cell := cellOf(row, l.label); !people.Absent(cell) {
			var problem string
			if label, problem = it.readLabel(cell, p.question, how); problem != "" {
				problems.Addf(row.Line, "%s", problem)
			}
		}
		switch kind := readType(row, l.kind, problems); {
		case label == "" && kind == "":
		case identified && it.contradicts(spelled, p):
			problems.Addf(row.Line, idOfAnother)
		case it.has[p]:
			s.addLabel(p, label, row.Line, problems)
			s.addType(p.question, kind, row.Line, problems)
		case spelled.question == "" || spelled.candidate == "":
			problems.Addf(row.Line, "the row has a code, but neither an id of this %s nor both a question and a candidate; fill them in", it.noun)
		default:
			s.warnings.Addf(row.Line, "the %s doesn't ask this question of this candidate, so the row is left out", it.noun)
		}
	}
	return nil
}

// contradicts reports whether a row's text belongs to another item than its id does.
// Text that matches no item was only changed by a spreadsheet.
func (it *Items) contradicts(spelled, p pair) bool {
	return spelled.question != p.question && it.questions[spelled.question] != "" ||
		spelled.candidate != p.candidate && it.candidates[spelled.candidate] != ""
}

// A columnFinder keeps the first error in finding columns.
type columnFinder struct {
	t   *table.Table
	err error
}

func (f *columnFinder) column(required bool, names ...string) int {
	find := f.t.Column
	if required {
		find = f.t.Require
	}
	col, err := find(names...)
	f.err = cmp.Or(f.err, err)
	return col
}

func (f *columnFinder) optional(names ...string) int { return f.column(false, names...) }

func (it *Items) findColumns(t *table.Table) (sheetLayout, error) {
	find := columnFinder{t: t}
	l := sheetLayout{id: find.optional("id"), kind: find.optional("type", "question_type"), reply: -1, verdict: -1, guess: -1}
	if len(it.replies) > 0 {
		l.reply, l.verdict, l.guess = find.optional("reply"), find.optional("verdict"), find.optional("guess")
	}
	l.question, l.candidate = find.column(l.id < 0, "question"), find.column(l.id < 0 && l.reply < 0, "candidate", "item")
	// A sheet may have only types. But an unknown column may be labels with a changed header.
	others := len(t.Header)
	for _, col := range []int{l.id, l.kind, l.question, l.candidate, l.reply, l.guess, find.optional(sampleColumn)} {
		others -= min(col+1, 1)
	}
	needed := l.kind < 0 && l.guess < 0 || others > 0
	if l.reply >= 0 && l.candidate < 0 {
		l.label, l.verdict = -1, find.column(needed, "verdict")
	} else {
		l.label = find.column(needed, "label", "labels", "answer")
	}
	return l, find.err
}

func (it *Items) between(t *table.Table) ([]string, error) {
	var names []string
	prefix := labelBy
	if len(it.pairs) == 0 {
		prefix = verdictBy
	}
	for _, header := range t.Header {
		if len(header) <= len(prefix) || !strings.EqualFold(header[:len(prefix)], prefix) {
			continue
		}
		sets := it.labelSets()
		i := slices.IndexFunc(sets, func(name string) bool { return strings.EqualFold(name, header[len(prefix):]) })
		if i < 0 {
			return nil, fault.Input("%s: the column %q refers to a set that %s doesn't have; it has: %s", t.Path, header, it.dir, strings.Join(sets, ", "))
		}
		names = append(names, sets[i])
	}
	if len(names) == 1 {
		return nil, fault.Input("%s: a sheet of disagreements needs its two columns %s…, or more, which name the sets; put them back as they were", t.Path, prefix)
	}
	return names, nil
}

func readType(row table.Row, col int, problems *table.Problems) code {
	cell := cellOf(row, col)
	if people.Absent(cell) || cell == "?" {
		return ""
	}
	kind, ok := people.ReadKind(cell)
	if !ok {
		problems.Addf(row.Line, "unknown type %.60q; write CS, PCS or HS, or empty the cell", cell)
	}
	return codeOfKind[kind]
}

func (s *sheet) addLabel(p pair, label code, line int, problems *table.Problems) {
	addCode(s.labels, s.labelLines, p, label, line, problems, "label", "question and candidate")
}

func (s *sheet) addType(question string, kind code, line int, problems *table.Problems) {
	addCode(s.types, s.typeLines, question, kind, line, problems, "type", "question")
}

// addCode refuses a second code for an item. what names the code, and same the item.
func addCode[Item comparable](all map[Item]code, lines map[Item]int, item Item, c code, line int, problems *table.Problems, what, same string) {
	if first := all[item]; c != "" && first == "" {
		all[item], lines[item] = c, line
	} else if c != "" && c != first {
		problems.Addf(line, "the "+what+" is %s, but %s in row %d, which has the same "+same+"; keep one", c, first, lines[item])
	}
}
