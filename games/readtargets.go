package games

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/table"
)

// tableHeader matches a line that names a column of games beside others.
var tableHeader = lazyregexp.New(`(?im)(?:^|,)\W*(?:target|candidates|items)\W*?,|,[ "]*(?:target|candidates|items)[ "]*\r?$`)

// readTargetLines reads a text file with a target in each line. It returns nil for what may be a table.
func readTargetLines(path string, stored []byte, o ReadOptions) ([]draft, error) {
	if slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path))) {
		return nil, nil
	}
	var warnings []func()
	decoder := o.decoder()
	if o.Warnf != nil { // a table would get the same warning again
		decoder.Warnf = func(format string, args ...any) { warnings = append(warnings, func() { o.Warnf(format, args...) }) }
	}
	content, err := decoder.Decode(path, stored)
	if err != nil || tableHeader.MatchString(content) {
		return nil, err
	}
	var lines []table.Row
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content), "\n") {
		if strings.ContainsAny(strings.TrimSpace(line), "\t;|") {
			return nil, nil
		}
		if target := bareTarget(line); target != "" {
			lines = append(lines, table.Row{Line: i + 1, Cells: []string{target}})
		}
	}
	if len(lines) == 0 {
		return nil, nil
	}
	hasNoComma := func(r table.Row) bool { return !strings.Contains(r.Cells[0], ",") }
	if slices.Contains([]string{"candidates", "items"}, strings.ToLower(lines[0].Cells[0])) && !slices.ContainsFunc(lines[1:], hasNoComma) {
		return nil, nil // each line has the candidates of a game
	}
	list := &table.Table{Path: path, Header: lines[0].Cells, HeaderLine: lines[0].Line, Rows: lines[1:]}
	if !slices.ContainsFunc(lines, hasNoComma) {
		return nil, list.Errorf(lines[0], `every line has a comma, so %.60q may be one target or several cells; put one target in each line under the header "target", or name each column, as in "target,theme"`, lines[0].Cells[0])
	}
	if lines, err = list.List("target", "targets", "item", "items", "candidates", "concepts", "names", "words"); err != nil {
		return nil, err
	}
	var drafts []draft
	for _, line := range lines {
		drafts = append(drafts, draft{Game{Target: line.Cells[0]}, path + ":" + strconv.Itoa(line.Line)})
	}
	for _, warn := range warnings {
		warn()
	}
	return drafts, nil
}

// bareTarget removes the quotes and the empty cells that R and spreadsheets write around a line's only value.
func bareTarget(line string) string {
	line = table.Clean(strings.TrimRight(table.Clean(line), ", "))
	if len(line) > 1 && line[0] == '"' && line[len(line)-1] == '"' {
		if inner := line[1 : len(line)-1]; !strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
			return table.Clean(strings.ReplaceAll(inner, `""`, `"`))
		}
	}
	return line
}
