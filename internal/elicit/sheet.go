package elicit

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/search/board"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/internal/words"
	"twentyq/norms"
)

var sheetColumns = []string{"concept", "feature", "question", "answer"}

// Sheet returns a row for each cell that nobody has judged, for people to fill in.
func (g *Grid) Sheet() table.Sheet {
	sheet := table.Sheet{Columns: sheetColumns}
	for f, feature := range g.features {
		question := g.norms.Question(feature)
		for c, concept := range g.concepts {
			if !g.cells[f][c].judged {
				sheet.Rows = append(sheet.Rows, []table.Cell{table.Text(concept), table.Text(feature), table.Text(question)})
			}
		}
	}
	return sheet
}

type pair struct{ concept, feature string }

// votes are the answers for one cell, and the sheets that gave them.
type votes struct {
	games.Vote
	sheets []string
}

// label is the majority of yes and no. A tie is unknown.
func (v votes) label() norms.Label { return games.Votes{v.Vote}.Majority().At(0) }

// Answers are what people wrote in sheets.
type Answers struct {
	// Concepts are those that the sheets have a row for, filled in or not.
	Concepts []string
	cells    map[pair]votes
}

// ReadAnswers reads filled sheets, which may have been sorted, cut down or saved in another format.
func ReadAnswers(paths []string, n *norms.Norms, language words.Choice, decoder store.Decoder) (Answers, error) {
	a := Answers{cells: map[pair]votes{}}
	yeses, noes, err := language.YesNo(decoder)
	if err != nil {
		return a, err
	}
	own := map[string]string{}
	for answer, list := range map[string]string{"yes": yeses, "no": noes} {
		for _, word := range words.SplitList(list) {
			own[word] = answer
		}
	}
	if err := checkDistinct(paths); err != nil {
		return a, err
	}
	concepts, named := board.NewFinder(n), map[string]bool{}
	for _, path := range paths {
		t, err := table.Read(path, table.Options{Expect: sheetColumns, Decoder: decoder})
		if err != nil {
			return a, err
		}
		rows, err := t.Select("concept", "feature", "answer")
		if err != nil {
			return a, err
		}
		problems, answered := t.Problems(), false
		for r, row := range rows {
			concept, hasConcept := concepts.Lookup(row[0])
			feature, hasFeature := n.FindFeature(row[1])
			yes, ok := table.YesNo(cmp.Or(own[strings.ToLower(row[2])], row[2]))
			switch line := t.Rows[r].Line; {
			case !hasConcept:
				problems.Addf(line, "%q is not a concept of the norms; spell it as they do", row[0])
			case !hasFeature:
				problems.Addf(line, "%q is not a feature of the norms; spell it as they do", row[1])
			case table.Unfilled(row[2]):
			case !ok && !slices.Contains([]string{"?", "unknown", "unclear"}, strings.ToLower(row[2])):
				problems.Addf(line, "the answer %q is not yes, no or ?; correct it, leave it empty, or give %s", row[2], fault.Setting("language"))
			default:
				a.add(pair{concept, feature}, yes, ok, filepath.Base(path))
				answered = true
			}
			named[concept] = true
		}
		if err := problems.Err("no norms were written"); err != nil {
			return a, err
		}
		if !answered {
			return a, fault.Input(`%s has no answers; fill in the column "answer" with yes, no or ?`, path)
		}
	}
	a.Concepts = slices.Sorted(maps.Keys(named))
	return a, nil
}

// checkDistinct refuses two paths to one file. Reading a missing one reports that.
func checkDistinct(paths []string) error {
	for i, path := range paths {
		if slices.ContainsFunc(paths[:i], func(other string) bool { return store.SameFile(path, other) }) {
			return fault.Input("%s is given twice, so its answers would count twice; give it once", path)
		}
	}
	return nil
}

func (a Answers) add(p pair, yes, known bool, sheet string) {
	v := a.cells[p]
	if known {
		v.Of++
	}
	if known && yes {
		v.Yes++
	}
	v.sheets = text.AppendNew(v.sheets, sheet)
	a.cells[p] = v
}

// Fill puts people's answers in the cells that nobody has judged. It returns warnings about the answers that it can't use.
func (g *Grid) Fill(a Answers) (warnings []string) {
	var contradicting []string
	outside := len(a.cells)
	for f, feature := range g.features {
		for c, concept := range g.concepts {
			v, answered := a.cells[pair{concept, feature}]
			if !answered {
				continue
			}
			outside--
			if at := &g.cells[f][c]; !at.judged {
				*at = cell{v.label(), true, norms.Origin{Name: "people: " + strings.Join(v.sheets, ", ")}}
			} else if v.label() != at.label && v.label() != norms.Unknown {
				contradicting = append(contradicting, concept+" "+feature)
			}
		}
	}
	if contradicting != nil {
		warnings = append(warnings, fmt.Sprintf("the answers for %s differ from what the norms say, which is kept", text.CountSome(contradicting, "cell")))
	}
	if outside > 0 {
		warnings = append(warnings, fmt.Sprintf("the answers for %s are not used, since their concept or feature is not among those chosen", text.Count(outside, "cell")))
	}
	return warnings
}
