package people

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// A role is what a column means to the import. Its value is the usual header.
type role string

const (
	participantRole role = "participant"
	gameRole        role = "game"
	candidatesRole  role = "candidates"
	targetRole      role = "target"
	questionRole    role = "question"
	answerRole      role = "answer"
	priorsRole      role = "priors"
	turnRole        role = "turn"
	trialRole       role = "trial"
	yesForRole      role = "yes_for"
	typeRole        role = "type"
	guessRole       role = "guess"
	excludeRole     role = "exclude"
	outcomeRole     role = "outcome"
	gaveUpRole      role = "gave_up"
	featureRole     role = "feature"
	givenRole       role = "given"
	aliasesRole     role = "aliases"
	themeRole       role = "theme"
)

const (
	participantHeaders = "participant participant_id subject subject_id subj subj_id child child_id pid ppt player"
	excludeHeaders     = "exclude excluded exclusion"
)

type roleHeaders struct {
	role     role
	required bool
	headers  string
}

// roles lists the headers of each role, the most likely first. A column goes to
// the first role that finds it, so "trial" is the game unless there is a "game".
var roles = []roleHeaders{
	{participantRole, true, participantHeaders},
	{gameRole, true, "game game_id game_number game_no trial trial_id trial_number round"},
	{candidatesRole, true, "candidates items options objects alternatives hypotheses cards stimuli"},
	{targetRole, true, "target target_item target_object secret solution"},
	{questionRole, true, "question_text question question_asked utterance query"},
	{answerRole, true, "answer reply response answer_given feedback"},
	{priorsRole, false, "priors weights prior weight prior_probabilities probabilities probability probs prob"},
	{turnRole, false, "turn turn_number question_number question_no question_num question_nr question_order q_num q_no step"},
	{trialRole, false, "trial trial_number trial_order game_order"},
	{yesForRole, false, "yes_for true_for applies_to"},
	{typeRole, false, "question_type q_type type"},
	{guessRole, false, "guess guessed pointed_at"},
	{excludeRole, false, excludeHeaders},
	{outcomeRole, false, "outcome ending stop"},
	{gaveUpRole, false, "gave_up given_up quit"},
	{featureRole, false, "feature"},
	{givenRole, false, "given"},
	{aliasesRole, false, "aliases alias synonyms target_aliases"},
	{themeRole, false, "theme"},
}

// Roles returns the names that Options.Columns takes.
func Roles() []string {
	names := make([]string, len(roles))
	for i, r := range roles {
		names[i] = string(r.role)
	}
	return names
}

// A layout says which column has which role.
type layout struct {
	of map[role]int
	// mapping is what the user said of the columns.
	mapping map[role]string
	// own are the lab's other columns, and names has the name under which each is kept.
	own   []int
	names map[int]string
	// fillDown marks the columns that carry over even to a new participant.
	fillDown map[int]bool
	// renamed describes the columns whose header is not the name of their role.
	renamed []string
	// priors are one column of lists, or a column for each candidate.
	priors []int
	// notPriors are named like priors, but contain a single value, such as a condition.
	notPriors []int
	// nested is set for JSON whose records are games, each with a list of turns.
	nested bool
}

func (l *layout) has(r role) bool {
	_, ok := l.of[r]
	return ok
}

func (l *layout) cell(row table.Row, r role) string {
	if col, ok := l.of[r]; ok {
		return row.Cells[col]
	}
	return ""
}

// optional is cell for a column that R may have filled with NA.
func (l *layout) optional(row table.Row, r role) string {
	if cell := l.cell(row, r); !Absent(cell) {
		return cell
	}
	return ""
}

// parseMapping reads ROLE=HEADER pairs. An empty header says that there is no such column.
func parseMapping(pairs []string) (map[role]string, error) {
	mapping := map[role]string{}
	for _, pair := range pairs {
		name, header, ok := strings.Cut(pair, "=")
		r := role(text.ColumnName(name))
		if _, twice := mapping[r]; twice {
			return nil, fault.Input("%s is given twice; keep one", fault.Setting("column "+string(r)))
		}
		if !ok || !slices.Contains(Roles(), string(r)) {
			return nil, fault.Input("%s %q: write ROLE=HEADER, as in participant=Bambino; the roles are %s", fault.Setting("column"), pair, strings.Join(Roles(), ", "))
		}
		mapping[r] = strings.TrimSpace(header)
	}
	return mapping, nil
}

// expectedHeaders may include those of JSON for any file, since they only help to find the header.
func expectedHeaders(mapping map[role]string) []string {
	headers := slices.Collect(maps.Values(mapping))
	for _, r := range roles {
		headers = append(headers, headersOf(r.role, true)...)
	}
	return headers
}

func findLayout(t *table.Table, mapping map[role]string, o Options, problems *table.Problems) (*layout, error) {
	l := &layout{mapping: mapping, of: map[role]int{}, names: map[int]string{}, fillDown: map[int]bool{}, nested: hasGameRecords(t, mapping)}
	taken := map[int]role{}
	for _, r := range slices.Sorted(maps.Keys(mapping)) {
		if mapping[r] == "" {
			continue
		}
		switch col, err := t.Column(mapping[r]); {
		case err != nil:
			return nil, err
		case o.whyUnusable(r) != "":
			return nil, fault.Input("%s: %s", columnSetting(r, mapping[r]), o.whyUnusable(r))
		case col < 0:
			problems.Addf(t.HeaderLine, "%s: there is no such column; the nearest is %q", columnSetting(r, mapping[r]), text.Nearest(mapping[r], t.Header))
		case taken[col] != "":
			problems.Addf(t.HeaderLine, "%s gives %q to both %s and %s; keep one", fault.Setting("column"), mapping[r], taken[col], r)
		default:
			l.of[r], taken[col] = col, r
		}
	}
	for _, r := range roles {
		_, mapped := mapping[r.role]
		for _, name := range headersOf(r.role, t.JSON != nil) {
			if mapped || l.has(r.role) || o.whyUnusable(r.role) != "" || needsNoList(r.role) && !l.withoutList(o) {
				break
			}
			col, err := t.Column(name)
			if err != nil {
				return nil, err
			}
			switch {
			case col < 0:
			case r.role == priorsRole && !hasLists(t, col):
				l.notPriors = append(l.notPriors, col)
			case r.role == candidatesRole && o.Games == nil && !hasValues(t, col):
				taken[col] = candidatesRole
			case taken[col] == "" && l.fits(t, col, r.role):
				l.of[r.role], taken[col] = col, r.role
				if name != string(r.role) {
					l.renamed = append(l.renamed, fmt.Sprintf("%q as %s", t.Header[col], r.role))
				}
			}
		}
	}
	l.takeRecord(t, taken)
	if err := l.settleWithoutList(t, o, taken); err != nil {
		return nil, err
	}
	for _, r := range roles {
		if header, mapped := mapping[r.role]; r.required && !l.has(r.role) && header == "" && !l.mayLack(t, r.role, mapped, o) {
			problems.Addf(t.HeaderLine, "no column is named %q; add one, or say which it is with %s", r.role, columnSetting(r.role, "HEADER"))
		}
	}
	l.findPriors(t, mapping, taken)
	l.keepOthers(t, o.Single, taken, problems)
	l.checkNoCandidates(t, o, problems)
	return l, l.markFillDown(t, o.FillDown, taken, problems)
}

// mayLack reports whether a table may lack a column that is usually required. It is
// mapped if the user said that there is none.
func (l *layout) mayLack(t *table.Table, r role, mapped bool, o Options) bool {
	switch r {
	case participantRole:
		return mapped || t.JSON != nil || o.Single || l.withoutList(o)
	case gameRole:
		if o.Games != nil {
			return len(o.Games.Games) == 1 && (mapped || o.Single)
		}
		return mapped || o.Single
	case candidatesRole:
		return o.Games != nil || o.Norms != nil || l.withoutList(o) && !o.Single
	case targetRole:
		return o.Games != nil || o.Single
	case questionRole:
		return l.has(featureRole)
	}
	return o.Single || t.JSON != nil && l.has(yesForRole)
}

// whyUnusable says why a role can't be used with these options, or returns "".
func (o Options) whyUnusable(r role) string {
	switch {
	case (r == featureRole || r == givenRole) && o.Norms == nil:
		return "that column names features of norms; give them with " + fault.Setting("norms")
	case o.Single && slices.Contains(notInSingles, r):
		return "a single question has no " + string(r) + "; leave that out, or " + singleSetting
	}
	return ""
}

func (l *layout) keepOthers(t *table.Table, single bool, taken map[int]role, problems *table.Problems) {
	used := map[string]bool{}
	for col, header := range t.Header {
		if taken[col] != "" || header == "" && t.CountsRows(col) {
			continue
		}
		name := text.ColumnName(header)
		if name == "" {
			name = fmt.Sprintf("column_%d", col+1)
		}
		if used[name] {
			problems.Addf(t.HeaderLine, "two columns are named %q; rename or remove one", header)
		}
		// Grouping by participant or target must still find the real ones.
		if r := role(name); l.has(r) && r == participantRole || r == targetRole && (l.has(r) || single) {
			name = "lab_" + name
		}
		l.own, l.names[col], used[name] = append(l.own, col), name, true
	}
}

func (l *layout) markFillDown(t *table.Table, headers []string, taken map[int]role, problems *table.Problems) error {
	for _, header := range headers {
		col, err := t.Column(header)
		if err != nil {
			return err
		}
		if byRole, ok := l.of[role(text.ColumnName(header))]; ok && col < 0 {
			col = byRole
		}
		switch {
		case col < 0:
			problems.Addf(t.HeaderLine, "%s: there is no such column; the nearest is %q", fillDownSetting(header), text.Nearest(header, t.Header))
		case !slices.Contains([]role{"", participantRole, gameRole, candidatesRole, targetRole, priorsRole, givenRole}, taken[col]):
			problems.Addf(t.HeaderLine, "%s: an empty %s never means \"as above\"; fill the cells in", fillDownSetting(header), taken[col])
		default:
			l.fillDown[col] = true
		}
	}
	return nil
}

// columnSetting names the setting that gives a role to a column, or to none.
func columnSetting(r role, header string) string {
	return fault.Setting("column " + string(r) + "=" + header)
}

func fillDownSetting(header string) string { return fault.Setting("fill-down " + header) }
