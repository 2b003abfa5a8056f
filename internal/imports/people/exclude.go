package people

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// Exclusions are the participants to leave out of an analysis.
type Exclusions struct {
	// Reasons are by participant, as the runs spell them.
	Reasons map[string]string
	// InRun are the reasons by a run's folder and a pseudonym that it gave.
	InRun map[string]map[string]string
	// Warnings list the entries that match no participant.
	Warnings []string
}

// String counts the participants by reason.
func (e Exclusions) String() string {
	counts := map[string]int{}
	for _, reason := range e.Reasons {
		counts[reason]++
	}
	for _, reasons := range e.InRun {
		for _, reason := range reasons {
			counts[reason]++
		}
	}
	total, reasons := tally(counts)
	if total == 0 {
		return "Excluded no participant."
	}
	return fmt.Sprintf("Excluded %s (%s).", text.Count(total, "participant"), reasons)
}

type exclusion struct {
	participant, reason string
	line                int
}

// looseID is the same for ids that differ in case, or in the zeros that a spreadsheet drops.
func looseID(id string) string {
	id = wholeNumber.ReplaceAllString(narrow(id), "$1")
	if strings.Trim(id, "0123456789") == "" {
		return strings.TrimLeft(id, "0")
	}
	return strings.ToLower(id)
}

// ReadExclusions reads a table of participants and reasons, or a plain list, and
// finds those participants in the runs.
func ReadExclusions(path string, runs []*games.Run, decoder store.Decoder) (Exclusions, error) {
	content, err := store.ReadBytes(path)
	if err != nil {
		return Exclusions{}, err
	}
	entries, err := parseExclusions(path, content, decoder)
	if err != nil {
		return Exclusions{}, err
	}
	known, err := readRoster(runs)
	if err != nil {
		return Exclusions{}, err
	}
	reasons := map[person][]string{}
	problems, warnings := table.Problems{Path: path}, table.Problems{Path: path}
	for _, e := range entries {
		found, ambiguous := known.find(e.participant)
		switch {
		case ambiguous != "":
			problems.Addf(e.line, "%s", ambiguous)
		case len(found) == 0:
			warnings.Addf(e.line, "%.60q is not a participant in any of these runs, so that excludes nobody", e.participant)
		}
		for _, p := range found {
			reasons[p] = append(reasons[p], e.reason)
		}
	}
	result := Exclusions{map[string]string{}, map[string]map[string]string{}, warnings.Warnings()}
	for p, list := range reasons {
		slices.Sort(list)
		into := result.Reasons
		if p.run != nil {
			if result.InRun[p.run.Dir] == nil {
				result.InRun[p.run.Dir] = map[string]string{}
			}
			into = result.InRun[p.run.Dir]
		}
		into[p.name] = strings.Join(slices.Compact(list), " and ")
	}
	return result, problems.Err("nothing was analyzed")
}

func parseExclusions(path string, content []byte, decoder store.Decoder) ([]exclusion, error) {
	ids, why, flags := strings.Fields(participantHeaders+" id"), []string{"reason", "exclusion_reason", "why"}, strings.Fields(excludeHeaders)
	t, err := table.Parse(path, content, table.Options{Expect: slices.Concat(ids, why, flags), Decoder: decoder})
	idCol := -1
	if err == nil {
		if idCol, err = t.Column(ids...); err != nil {
			return nil, err
		}
	}
	if idCol < 0 {
		return parseList(path, content, decoder.Encoding, ids, err)
	}
	whyCol, err := t.Column(why...)
	if err != nil {
		return nil, err
	}
	flagCol, err := t.Column(flags...)
	if err != nil {
		return nil, err
	}
	if whyCol < 0 && flagCol < 0 && len(t.Header) > 1 {
		// This may be the list of all participants, with the verdict in a column of another name.
		return nil, t.Errorf(table.Row{Line: t.HeaderLine}, `no column is named "reason" or "exclude"; rename one, or keep only the participants`)
	}
	var entries []exclusion
	spelled := map[string]string{}
	problems := table.Problems{Path: path}
	for _, row := range t.Rows {
		e, marked := exclusion{row.Cells[idCol], noReason, row.Line}, true
		if flagCol >= 0 {
			e.reason, marked = Vocabulary{}.mark(row.Cells[flagCol])
		}
		if whyCol >= 0 && !Absent(row.Cells[whyCol]) {
			e.reason = row.Cells[whyCol]
		}
		if !marked {
			continue
		}
		if flagCol < 0 && saysKeep(e.reason) {
			problems.Addf(row.Line, "%.60q is not a reason to exclude anyone; remove the row, or name the column exclude", e.reason)
		}
		if e.participant == "" {
			problems.Addf(row.Line, "the participant is empty; fill it in")
		}
		key := strings.ToLower(e.reason)
		spelled[key] = cmp.Or(spelled[key], e.reason)
		entries = append(entries, exclusion{e.participant, spelled[key], e.line})
	}
	return entries, problems.Err("nothing was analyzed")
}

// saysKeep reports whether a reason is a word such as no, as in a list of all participants.
func saysKeep(reason string) bool {
	_, marked := Vocabulary{}.mark(reason)
	return !marked && !Absent(reason)
}

// parseList reads one participant per line, perhaps with a reason. tableErr is
// the error from reading the file as a table, or nil.
func parseList(path string, content []byte, encoding string, headers []string, tableErr error) ([]exclusion, error) {
	// Reading it as a table has warned about the encoding already.
	list, err := store.Decoder{Encoding: encoding}.Decode(path, content)
	if err != nil || table.IsWorkbook(content) {
		return nil, cmp.Or(tableErr, fault.Input(`%s: no column is named "participant"; add that header`, path))
	}
	var entries []exclusion
	for i, line := range strings.Split(list, "\n") {
		id, reason := line, ""
		if cut := strings.IndexAny(line, ",;\t"); cut >= 0 {
			id, reason = line[:cut], line[cut+1:]
		}
		id, reason = table.Clean(strings.Trim(id, `" `)), table.Clean(strings.Trim(reason, "\",;\t "))
		switch {
		case tableErr != nil && slices.Contains(headers, text.ColumnName(id)):
			return nil, tableErr
		case id == "" || strings.HasPrefix(id, "#"):
		case saysKeep(reason):
			return nil, fault.Input(`%s:%d: %q is not a reason to exclude %q; give the columns the headers participant and exclude`, path, i+1, reason, id)
		default:
			entries = append(entries, exclusion{id, cmp.Or(reason, noReason), i + 1})
		}
	}
	return entries, nil
}
