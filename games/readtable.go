package games

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"twentyq/internal/table"
)

// numberedCandidate matches the headers of a table with a column a candidate.
var numberedCandidate = regexp.MustCompile(`(?i)^(candidate|item)[ _.-]?\d+$`)

// readGamesTable reads one game a row. Other columns are people's notes.
func readGamesTable(path string, content []byte, needTargets bool) ([]draft, error) {
	t, err := table.Parse(path, content, table.Options{Expect: []string{"candidates", "items", "target"}})
	if err != nil {
		return nil, err
	}
	var numbered []int
	for i, name := range t.Header {
		if numberedCandidate.MatchString(name) {
			numbered = append(numbered, i)
		}
	}
	column := func(required bool, names ...string) int {
		find := t.Column
		if required {
			find = t.Require
		}
		i, failure := find(names...)
		if err == nil {
			err = failure
		}
		return i
	}
	candidates := column(len(numbered) == 0, "candidates", "items")
	target := column(needTargets, "target")
	id := column(false, "id", "game", "game_id")
	priors := column(false, "priors", "prior")
	if err != nil {
		return nil, err
	}
	drafts := make([]draft, len(t.Rows))
	for i, row := range t.Rows {
		cell := func(column int) string {
			// R writes NA for an empty cell.
			if column < 0 || row.Cells[column] == "NA" {
				return ""
			}
			return row.Cells[column]
		}
		d := draft{Game: Game{ID: cell(id), Target: cell(target)}, place: path + ":" + strconv.Itoa(row.Line)}
		d.Candidates = table.SplitList(cell(candidates))
		if len(d.Candidates) == 1 {
			return nil, t.Errorf(row, "%q is a single candidate; list at least two, and separate them with ; or |", d.Candidates[0])
		}
		if next := candidates + 1; candidates >= 0 && next < len(t.Header) && t.Header[next] == "" && cell(next) != "" {
			return nil, t.Errorf(row, "%q stands beside the candidates in a column without a name; put all candidates in one cell, or name the column", cell(next))
		}
		for _, column := range numbered {
			if candidates < 0 && cell(column) != "" {
				d.Candidates = append(d.Candidates, cell(column))
			}
		}
		if d.Priors, err = parsePriors(cell(priors)); err != nil {
			return nil, t.Errorf(row, "%v", err)
		}
		drafts[i] = d
	}
	return drafts, nil
}

// thousands is a number whose comma need not be a decimal one.
var thousands = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)

func parsePriors(cell string) ([]float64, error) {
	var priors []float64
	for _, field := range table.SplitList(cell) {
		number := field
		if !thousands.MatchString(field) {
			number = strings.Replace(field, ",", ".", 1)
		}
		p, err := strconv.ParseFloat(number, 64)
		if err != nil {
			return nil, fmt.Errorf("the prior %q is not a number; write the priors like 0.5;0.25;0.25", field)
		}
		priors = append(priors, p)
	}
	return priors, nil
}
