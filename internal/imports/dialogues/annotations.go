package dialogues

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/norms"
)

type oracleEntry struct {
	Candidates []string         `json:"candidates"`
	Target     string           `json:"target"`
	ID         int              `json:"dialogue_id"`
	Questions  []oracleQuestion `json:"questions"`
}

type oracleQuestion struct {
	Step     int               `json:"question_step"`
	Question string            `json:"question"`
	Answers  map[string]answer `json:"item_specific_answers"`
}

// An answer is an oracle's label as it was written: a word, a truth value, a number or null.
type answer string

func (a *answer) UnmarshalJSON(value []byte) error {
	*a = answer(strings.Trim(string(value), `"`))
	return nil
}

// label takes a yes or no that stands alone or before punctuation. "No idea" is neither.
func (a answer) label() norms.Label {
	word := string(a)
	if end := strings.IndexAny(word, `.,!;\`); end > 1 {
		word = word[:end]
	}
	switch yes, ok := table.YesNo(word); {
	case !ok:
		return norms.Unknown
	case yes:
		return norms.Yes
	}
	return norms.No
}

type guesserEntry struct {
	ID         int      `json:"dialogue_id"`
	Size       int      `json:"num_candidates"`
	Candidates []string `json:"candidates"`
	Step       int      `json:"question_step"`
	Remaining  []string `json:"reference_set"`
}

// game returns the record that an annotation is about, if their candidates agree.
func (s *source) game(id int, candidates []string) (*games.Record, error) {
	if id < 1 || id > len(s.records) {
		return nil, fmt.Errorf("the ids go from 1 to %d", len(s.records))
	}
	r := s.records[id-1]
	if candidates == nil || slices.Equal(candidates, r.Candidates) {
		return r, nil
	}
	found := map[int]bool{}
	for _, name := range candidates {
		found[indexOf(r.Candidates, name)] = true
	}
	if found[-1] || len(found) != len(r.Candidates) {
		return nil, fmt.Errorf("the candidates are %.200s, not %.200s", strings.Join(r.Candidates, ", "), strings.Join(candidates, ", "))
	}
	return r, nil
}

// disagree reports an annotation that doesn't match the transcript. The problem says what the transcript has.
func (s *source) disagree(file string, line, id int, problem error) error {
	there := transcriptFile
	if id >= 1 && id <= len(s.lines) {
		there += fmt.Sprintf(":%d", s.lines[id-1])
	}
	return fault.Input("%s:%d: dialogue_id %d doesn't fit %s, where %w; fix the file that is wrong, or move the annotations away",
		s.path(file), line, id, there, problem)
}

func (s *source) addLabels(entries []entry[oracleEntry]) error {
	seen := map[int]bool{}
	unknown := map[string]int{}
	for _, e := range entries {
		r, err := s.game(e.value.ID, e.value.Candidates)
		if err == nil {
			err = labelGame(r, e.value, unknown)
		}
		if err != nil {
			return s.disagree(oracleFile, e.line, e.value.ID, err)
		}
		if seen[e.value.ID] {
			return fault.Input("%s:%d: dialogue_id %d is there twice; remove one entry", s.path(oracleFile), e.line, e.value.ID)
		}
		seen[e.value.ID] = true
	}
	for i, line := range s.lines {
		if !seen[i+1] {
			return fault.Input("%s has no dialogue_id %d, the game at %s:%d; add its labels, or move the annotations away",
				s.path(oracleFile), i+1, transcriptFile, line)
		}
	}
	delete(unknown, "unknown")
	var counts []string
	for _, word := range slices.Sorted(maps.Keys(unknown)) {
		counts = append(counts, fmt.Sprintf("%.30q × %d", word, unknown[word]))
	}
	if counts != nil {
		s.warnings = append(s.warnings, fmt.Sprintf("labels that are absent, or neither yes nor no, count as unknown: %.200s", strings.Join(counts, ", ")))
	}
	return nil
}

// labelGame counts in unknown the words that it reads as unknown.
func labelGame(r *games.Record, e oracleEntry, unknown map[string]int) error {
	if i := indexOf(r.Candidates, e.Target); e.Target != "" && (i < 0 || r.Candidates[i] != r.Target) {
		return fmt.Errorf("the target is %q, not %.60q", r.Target, e.Target)
	}
	if len(e.Questions) != len(r.Turns) {
		return fmt.Errorf("the game has %s, not %d", text.Count(len(r.Turns), "turn"), len(e.Questions))
	}
	// Steps that don't count from 1 to the end are a mistake of the script that
	// wrote them. Then the file's order is used, and checked against the questions' text.
	questions := slices.SortedFunc(slices.Values(e.Questions), func(a, b oracleQuestion) int { return cmp.Compare(a.Step, b.Step) })
	for i, q := range questions {
		if q.Step != i+1 {
			questions = e.Questions
			break
		}
	}
	for i, q := range questions {
		turn := &r.Turns[i]
		if q.Question == "" && q.Step != i+1 {
			return fmt.Errorf("turn %d is not question_step %d", i+1, q.Step)
		}
		if !sameQuestion(turn.Question.Text, q.Question) {
			return fmt.Errorf("question %d is %.200q, not %.200q", i+1, turn.Question.Text, q.Question)
		}
		if q.Answers == nil {
			return fmt.Errorf(`question %d needs "item_specific_answers"`, i+1)
		}
		var err error
		if turn.Labels, err = readLabels(r.Candidates, q.Answers, unknown); err != nil {
			return fmt.Errorf("%w, which question %d labels", err, i+1)
		}
	}
	return nil
}

// sameQuestion allows for an oracle that saw only the question of a longer message.
func sameQuestion(message, asked string) bool {
	if asked == message || asked == "" {
		return true
	}
	plain := func(s string) string { return strings.Join(strings.Fields(table.Clean(s)), " ") }
	asked = plain(asked)
	if plain(gametext.Question(message)) == asked || strings.HasSuffix(" "+plain(message), " "+asked) {
		return true
	}
	return slices.ContainsFunc(strings.Split(message, "\n"), func(line string) bool { return plain(line) == asked })
}

func readLabels(candidates []string, answers map[string]answer, unknown map[string]int) (games.Labels, error) {
	if len(answers) == 0 {
		return "", nil
	}
	labels := make([]byte, len(candidates))
	exact := 0
	for _, name := range candidates {
		if _, ok := answers[name]; ok {
			exact++
		}
	}
	if exact < len(answers) {
		respelled := map[string]answer{}
		for _, name := range slices.Sorted(maps.Keys(answers)) {
			i := indexOf(candidates, name)
			if i < 0 || respelled[candidates[i]] != "" {
				return "", fmt.Errorf("no candidate is spelled %.60q", name)
			}
			respelled[candidates[i]] = answers[name]
		}
		answers = respelled
	}
	for i, name := range candidates {
		label := answers[name].label()
		if labels[i] = byte(label); label == norms.Unknown {
			unknown[strings.ToLower(string(answers[name]))]++
		}
	}
	return games.Labels(labels), nil
}

func (s *source) addLists(entries []entry[guesserEntry]) error {
	for _, e := range entries {
		list := e.value
		r, err := s.game(list.ID, list.Candidates)
		if err == nil && (list.Step < 1 || list.Step > len(r.Turns)) {
			err = fmt.Errorf("the game has turns 1 to %d, and no question_step %d", len(r.Turns), list.Step)
		}
		if err != nil {
			return s.disagree(guesserFile, e.line, list.ID, err)
		}
		turn := &r.Turns[list.Step-1]
		if turn.GuesserList != nil {
			return fault.Input("%s:%d: question_step %d of dialogue_id %d is there twice; remove one entry", s.path(guesserFile), e.line, list.Step, list.ID)
		}
		turn.GuesserList = list.Remaining
	}
	var without []string
	for _, r := range s.records {
		// The guesser isn't asked after the last turn.
		if len(r.Turns) > 1 && !slices.ContainsFunc(r.Turns, func(t games.Turn) bool { return t.GuesserList != nil }) {
			without = append(without, r.Game)
		}
	}
	s.warnAbout(without, "no turn has a list in "+guesserFile+"; those lists count as missing")
	return nil
}
