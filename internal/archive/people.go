package archive

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"twentyq/games"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/runfile"
	"twentyq/internal/text"
)

var (
	// personal matches an email address, and the ids of Prolific and Mechanical Turk.
	personal = lazyregexp.New(`[\pL\pN._%+-]+@[\pL\pN.-]+\.\pL{2,}|[0-9a-fA-F]{24,}|A[0-9A-Z]{11,20}`)
	// contact matches a whole value that is a link or an IP address.
	contact = lazyregexp.New(`(?i)^(https?://|(\d{1,3}\.){3}\d{1,3}$|([0-9a-f]{0,4}:){4,7}[0-9a-f]{1,4}$)`)
	// quantity matches an age or a score, but no number that is long enough to be an id.
	quantity = lazyregexp.New(`^-?\d{1,3}([.,;]\d+)?$`)
	code     = lazyregexp.New(`(\d\D*){4}`)
	// personalColumn is matched against a column's name in lower case, with _ between its words.
	personalColumn = lazyregexp.New(`prolific|turk|sona(_|id|$)|worker|assignment|e_?mail|phone|birth|surname|latitude|longitude|postcode|` +
		`(^|_)(pid|ip|dob|zip|initials|address|ipaddress|token|key|password)(_|$)|^(id|name|code)$|` +
		`(first|last|full|given|family|user|child|parent|participant|subject)_?name|` +
		`(participant|subject|student|session|response|recruitment|external|user|hit|completion)_?(id|code|url|number)`)
	notInWord = lazyregexp.New(`[^\pL\pN]+`)
	// word matches what may be one id in running text.
	word = lazyregexp.New(`[\pL\pN]+(?:[._@+-][\pL\pN]+)*`)
)

// enoughPeople is how many participants must each have their own value before that makes a column suspect.
const enoughPeople = 5

// people removes from one run what could identify its participants.
type people struct {
	// pseudonyms are those that apply to this run.
	pseudonyms
	// ids are the recruitment ids, browser keys and completion codes that are known, in lower case.
	ids map[string]bool
	// calls has the new name of each game as the journal spells it.
	calls map[string]string
	// dropped has the columns that are left out, and kept the others.
	dropped, kept map[string]bool
	// present has the participants who have a record.
	present map[string]bool
	// wrote is set if the run has participants, whose text may contain anything.
	wrote bool
	// noList is set if it has games without a list, in which a guess can be any text.
	noList bool
	note   func(format string, args ...any)
}

// A columnUse has, for each value of a lab's column, the one participant who has it, or "" if several do.
type columnUse map[string]string

// readPeople reads a run's records, and decides which columns can go in.
func readPeople(run *games.Run, shared pseudonyms, o Options, note func(string, ...any)) (*people, error) {
	p := &people{present: map[string]bool{}, ids: map[string]bool{}, calls: map[string]string{}, dropped: map[string]bool{}, kept: map[string]bool{}, note: note}
	identities, err := runfile.ReadIDs(filepath.Join(run.Dir, runfile.IDs))
	if err != nil {
		return nil, err
	}
	for _, id := range identities {
		p.know(id.ID, id.Key, id.Code)
	}
	settings := runfile.ReadSettings(run.Manifest.Settings)
	if hasLabIDs(settings) {
		p.participants = shared.participants
	}
	if hasLabGames(settings) {
		p.games = shared.games
	}
	columns := map[string]columnUse{}
	use := func(participant string, values map[string]string) {
		for name, value := range values {
			if columns[name] == nil {
				columns[name] = columnUse{}
			}
			if other, seen := columns[name][value]; !seen {
				columns[name][value] = participant
			} else if other != participant {
				columns[name][value] = ""
			}
		}
	}
	for r, err := range run.Records() {
		if err != nil {
			return nil, err
		}
		p.add(r)
		use(r.Participant, r.Columns)
		for _, t := range r.Turns {
			use(r.Participant, t.Columns)
		}
	}
	p.wrote = len(p.present) > 0 || settings.Questioner == runfile.ByHuman
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		p.chooseColumn(name, columns[name], o)
	}
	return p, nil
}

// add notes a record's participant and game, and how the journal names them.
func (p *people) add(r *games.Record) {
	p.noList = p.noList || r.NoList
	if renamed := p.games[r.Game]; renamed != "" {
		p.calls[r.Game] = renamed
		p.note("The ids of games that contain a participant's id. They are numbered from g1 instead.")
	}
	if r.Participant == "" {
		return
	}
	if p.present[r.Participant] = true; p.participants != nil {
		p.know(r.Participant)
		p.note("The participants' own ids. They are numbered instead, in a shuffled order.")
	}
	for _, position := range []int{0, r.Position} {
		old := games.Key{Participant: r.Participant, Game: r.Game, Position: position}
		p.calls[old.String()] = games.Key{Participant: p.participant(r.Participant), Game: p.game(r.Game), Position: position}.String()
	}
}

// know adds ids to look for in text. Short ones and plain words would also match ordinary text.
func (p *people) know(ids ...string) {
	for _, id := range ids {
		if len(id) >= 8 && id == strings.ToUpper(id) || len(id) >= 5 && strings.ContainsFunc(id, func(r rune) bool { return !unicode.IsLetter(r) }) || len(id) >= 20 {
			p.ids[strings.ToLower(id)] = true
		}
	}
}

func (p *people) chooseColumn(name string, use columnUse, o Options) {
	values := slices.Collect(maps.Keys(use))
	named := func(list []string) bool {
		return slices.ContainsFunc(list, func(given string) bool { return text.ColumnName(given) == text.ColumnName(name) })
	}
	isID := func(v string) bool {
		// A name such as AGE18TO25YEARS looks like a worker's id, but it is one of a few groups that people share.
		group := use[v] == "" && len(use) <= enoughPeople && strings.HasPrefix(v, "A") && !strings.Contains(v, "@")
		return isPersonal(v) && !group || contact.MatchString(v)
	}
	why := ""
	switch {
	case named(o.DropColumns):
		why = "by choice"
	case slices.ContainsFunc(values, isID):
		why = "because it has recruitment ids or addresses"
	case named(o.KeepColumns):
	case personalColumn.MatchString(notInWord.ReplaceAllString(strings.ToLower(name), "_")):
		why = "because its name suggests personal data"
	case use.identifies(), p.participants != nil && !slices.ContainsFunc(values, func(v string) bool { return use[v] != v }):
		why = "because its values tell the participants apart"
	}
	if why == "" {
		p.kept[name] = true
		return
	}
	p.dropped[name] = true
	p.note("The column %q, %s.", name, why)
	if !named(o.DropColumns) {
		p.know(slices.DeleteFunc(values, func(v string) bool { return use[v] == "" || quantity.MatchString(v) })...)
	}
}

// identifies reports whether the column looks like an ID: nearly every value belongs to one
// participant, is their only value, and is not a quantity.
func (use columnUse) identifies() bool {
	own, codes, owners := 0, 0, map[string]bool{}
	for value, participant := range use {
		if participant != "" && !quantity.MatchString(value) {
			own, owners[participant] = own+1, true
			if code.MatchString(value) {
				codes++
			}
		}
	}
	return own > 0 && own == len(owners) && 5*own >= 4*len(use) && (own >= enoughPeople || codes == own)
}

// isPersonal reports whether a whole value is an email address or a recruitment id.
func isPersonal(value string) bool { return personal.FindString(value) == value && hasPersonal(value) }

func hasPersonal(value string) bool { return hidePersonal(value) != value }

func hidePersonal(value string) string {
	return personal.ReplaceAllStringFunc(value, func(found string) string {
		// A long word in capitals is not a worker's id.
		if strings.ContainsAny(found, "@0123456789") {
			return hidden
		}
		return found
	})
}

// text hides the ids in what people typed, or what a model repeated of it.
func (p *people) text(value string) string {
	if !p.wrote {
		return value
	}
	clean := word.ReplaceAllStringFunc(hidePersonal(value), func(w string) string {
		if p.ids[strings.ToLower(w)] {
			return hidden
		}
		return w
	})
	if clean != value {
		p.note("Recruitment ids and email addresses in text.")
	}
	return clean
}

func (p *people) participant(id string) string { return cmp.Or(p.participants[id], id) }
func (p *people) game(id string) string        { return cmp.Or(p.games[id], id) }

// editLine is the edit for a line of the records, of a set of labels, or of the log of steps.
func (p *people) editLine(keys []string, value string) (string, bool) {
	switch key := last(keys); {
	case len(keys) > 1 && keys[len(keys)-2] == "columns":
		// chooseColumn has judged the values that look like an id as a whole.
		if !p.kept[key] || isPersonal(value) {
			return value, p.kept[key]
		}
		return p.text(value), true
	case key == "participant":
		return p.participant(value), true
	case key == "game":
		return p.game(value), true
	case key == "browser":
		p.note("The hashes of browsers' keys in %s.", runfile.Turns)
		return "", false
	case freeText[key], p.noList && (key == "guess" || key == "kept"):
		return p.text(value), true
	}
	return value, true
}

var freeText = text.WordSet("question reply raw_question raw_reply failure")
