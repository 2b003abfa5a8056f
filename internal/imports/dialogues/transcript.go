package dialogues

import (
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
)

// A lineKind is the role of a line in the transcript.
type lineKind int

const (
	plainLine lineKind = iota
	ruleLine
	targetLine
	questionerLine
	answererLine
)

var (
	// A marker is what starts a line of the layout. No message's line may look like one.
	marker = lazyregexp.New(`^(?i)[\s\x{a0}\x{feff}]*(?:(questioner|answerer)[\s\x{a0}]*:|(target)[\s\x{a0}]*[=:]|(?:\*{3,}|={3,}|-{3,})\s*$)[ \t\x{a0}]?`)
	// stepwiseMark leaves out an implicit questioner's "these candidates: …".
	stepwiseMark = lazyregexp.New(`(?im)^\W*candidates\W{0,3}:|(?-i:CANDIDATES|QUESTION)\W{0,3}:`)
)

// classify returns a line's kind, and what follows its marker.
func classify(line string) (lineKind, string) {
	if rest, ok := strings.CutPrefix(line, "questioner: "); ok {
		return questionerLine, rest
	}
	if rest, ok := strings.CutPrefix(line, "answerer: "); ok {
		return answererLine, rest
	}
	m := marker.FindStringSubmatch(line)
	if m == nil {
		return plainLine, line
	}
	rest := line[len(m[0]):]
	switch {
	case m[2] != "":
		return targetLine, rest
	case m[1] == "":
		return ruleLine, rest
	case strings.EqualFold(m[1], "questioner"):
		return questionerLine, rest
	}
	return answererLine, rest
}

// needsEscape reports whether a later line of a message is written with a
// backslash before it. A line that only looks escaped gets one too, so that
// reading undoes the escape exactly.
func needsEscape(line string) bool {
	kind, _ := classify(strings.TrimLeft(line, `\`))
	return kind != plainLine
}

// A dialogue is one game of the transcript.
type dialogue struct {
	line   int
	target string
	offer
	turns []games.Turn
}

// A block is a line with a marker, and the plain lines under it.
type block struct {
	kind  lineKind
	line  int
	lines []string
}

// text is the block as given, without the empty lines at its end.
func (b block) text() string {
	lines := b.lines
	for len(lines) > 1 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	return strings.Join(lines, "\n")
}

func parseTranscript(path, content string) ([]dialogue, error) {
	blocks := splitBlocks(content)
	var played []dialogue
	for len(blocks) > 0 {
		n := 1
		for n < len(blocks) && blocks[n].kind != targetLine && blocks[n].kind != ruleLine {
			n++
		}
		game := blocks[:n]
		blocks = blocks[n:]
		if game[0].kind == ruleLine || game[0].kind == plainLine { // the latter is a title
			if game = game[1:]; len(game) == 0 {
				continue
			}
		}
		d, err := parseGame(path, len(played)+1, game)
		if err != nil {
			return nil, err
		}
		played = append(played, d)
	}
	if played == nil {
		return nil, fault.Input(`%s has no games; each starts with a line such as "target = owl"`, path)
	}
	return played, nil
}

// splitBlocks treats a rule, or a line such as "Target: owl", as part of a
// message unless a game starts there.
func splitBlocks(content string) []block {
	var blocks []block
	number := 0
	for rest, more := content, true; more; {
		var line string
		line, rest, more = strings.Cut(rest, "\n")
		number++
		kind, after := classify(line)
		last := len(blocks) - 1
		inMessage := last >= 0 && blocks[last].kind >= questionerLine
		if inMessage && (kind == ruleLine || kind == targetLine) && !startsGame(kind, blocks[last].kind, line, rest) {
			kind, after = plainLine, line
		}
		switch {
		case kind != plainLine || last < 0:
			blocks = append(blocks, block{kind, number, []string{after}})
		case strings.HasPrefix(line, `\`) && needsEscape(line):
			blocks[last].lines = append(blocks[last].lines, line[1:])
		default:
			blocks[last].lines = append(blocks[last].lines, line)
		}
	}
	return blocks
}

// startsGame looks at a rule or a target line that follows a message. A game
// ends with a reply, and the next has its target and then the answerer's opening.
func startsGame(kind, speaker lineKind, line, rest string) bool {
	rest = strings.TrimSpace(rest)
	following, _, _ := strings.Cut(rest, "\n")
	next, _ := classify(following)
	if kind == targetLine {
		return speaker == answererLine && (next == answererLine || next == questionerLine && strings.HasPrefix(line, "target = "))
	}
	return rest == "" || next == targetLine && speaker == answererLine || strings.HasPrefix(line, rule)
}

func parseGame(path string, number int, blocks []block) (dialogue, error) {
	fail := func(b block, problem string) error {
		return fault.Input("%s:%d: game %d %s", path, b.line, number, problem)
	}
	const orEscape = `add the missing message or, if this line is part of the one above, put \ before it`
	switch {
	case blocks[0].kind != targetLine:
		return dialogue{}, fail(blocks[0], `has no target; add a line such as "target = owl" above this one`)
	case len(blocks) < 2 || blocks[1].kind != answererLine:
		return dialogue{}, fail(blocks[0], `has no candidates; add a line such as "answerer: This is the list of candidates: cat, owl." under the target`)
	case len(blocks) == 2:
		return dialogue{}, fail(blocks[0], `has no questions; remove it, or add lines that start with "questioner:" and "answerer:"`)
	}
	d := dialogue{line: blocks[0].line, target: blocks[0].text(), offer: readOffer(blocks[1].text())}
	d.turns = make([]games.Turn, 0, len(blocks)/2-1)
	for messages := range slices.Chunk(blocks[2:], 2) {
		switch {
		case messages[0].kind != questionerLine:
			return dialogue{}, fail(messages[0], "has two replies in a row; "+orEscape)
		case len(messages) == 1:
			return dialogue{}, fail(messages[0], "ends with a question that has no reply; add the reply, or remove the question")
		case messages[1].kind != answererLine:
			return dialogue{}, fail(messages[1], "has two questions in a row; "+orEscape)
		}
		d.turns = append(d.turns, games.Turn{
			Question: games.Question{Text: messages[0].text()}, Reply: games.Reply{Text: messages[1].text()},
		})
	}
	return d, nil
}

func listsCandidates(r *games.Record) bool {
	return slices.ContainsFunc(r.Turns, func(t games.Turn) bool {
		return strings.Contains(strings.ToLower(t.Question.Text), "candidates") && stepwiseMark.MatchString(t.Question.Text)
	})
}
