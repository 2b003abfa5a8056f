package people

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"twentyq/games"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// readGiven adds what the table says was given to what the games file says. A game
// whose cells are all blank was given nothing.
func (r *reader) readGiven(d *draft, listed []games.Fact) []games.Fact {
	col, ok := r.of[givenRole]
	if !ok {
		return listed
	}
	same := func(a, b string) bool {
		first, second := r.parseGiven(placed{a, d.line()}, nil), r.parseGiven(placed{b, d.line()}, nil)
		return len(first) == len(second) && !slices.ContainsFunc(first, func(f games.Fact) bool { return !slices.Contains(second, f) })
	}
	if other, differs := d.takeValue(col, same); differs {
		r.problems.Addf(other.line, "what is given changes within game %s; give what it began with or, if each row is a question in a context of its own, use %s",
			d.key, singleSetting)
	}
	switch cell := d.rows[0].Cells[col]; {
	case d.values[col].value != "" || !ditto(cell):
	case r.fillDown[col] || cell != "" || r.Single && r.has(gameRole) && ditto(r.cell(d.rows[0], gameRole)):
		d.inherit(col, d.above)
	case d.key.Repeat > 1 && d.earlier != nil && d.earlier.values[col].value != "":
		r.warnings.Addf(d.line(), "nothing is given here, unlike in an earlier row of the same game; if the blank means \"as above\", use %s", fillDownSetting("given"))
	}
	return r.parseGiven(d.values[col], listed)
}

// parseGiven adds the facts of a cell to a list, spelled as in the norms.
func (r *reader) parseGiven(cell placed, facts []games.Fact) []games.Fact {
	written := strings.Trim(cell.value, "{}")
	if among(written, "", "-", "[]", "none", "nothing", "n a") {
		return facts
	}
	parsed, err := games.ParseGiven(withEquals(written))
	if err != nil {
		r.problems.Addf(cell.line, "%s", err)
	}
	facts = slices.Clip(facts)
	for _, fact := range parsed {
		name, value := strings.Trim(fact.Feature, `"'`), strings.Trim(fact.Value, `"' =`)
		feature, ok := r.Norms.FindFeature(name)
		if !ok {
			r.problems.Addf(cell.line, "the given feature %.60q is not in the norms; the nearest is %q", name, text.Nearest(name, r.Norms.Features()))
			continue
		}
		answer, ok := r.findAnswer(feature, value)
		if !ok {
			r.problems.Addf(cell.line, "the given feature %.60q has no answer %.60q; it has %s. Separate facts with \";\"", feature, value, text.QuoteSome(r.Norms.Answers(feature)))
		} else if fact = (games.Fact{Feature: feature, Value: answer}); !slices.Contains(facts, fact) {
			facts = append(facts, fact)
		}
	}
	return facts
}

// withEquals turns "shape: square" into "shape=square", and "a=1 & b=2" into a list.
func withEquals(cell string) string {
	if !strings.Contains(cell, "=") {
		return strings.ReplaceAll(cell, ":", "=")
	}
	if parts := strings.Split(cell, "&"); !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(part, "=") }) {
		return strings.Join(parts, ";")
	}
	return cell
}

// findAnswer returns the answer of a feature that a cell stands for.
func (r *reader) findAnswer(feature, cell string) (string, bool) {
	if answer, ok := r.Norms.ParseAnswer(feature, cell); ok {
		return answer, true
	}
	if verdict := r.words.Read(cell); r.Norms.YesOrNo(feature) {
		return string(verdict), verdict == games.Yes || verdict == games.No
	}
	return MatchAnswer(cell, r.Norms.Answers(feature))
}

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten")

// readingsOf returns the numbers that a cell may stand for: none, one, or two for a cell such as 1,000.
func readingsOf(cell string) []float64 {
	if i := slices.Index(numberWords, phrase(cell)); i >= 0 {
		return []float64{float64(i)}
	}
	written := strings.Replace(narrow(cell), ",", ".", 1)
	switch v, err := strconv.ParseFloat(written, 64); {
	case err != nil:
		return nil
	case text.MayBeThousands(written):
		return []float64{v, math.Round(1000 * v)}
	default:
		return []float64{v}
	}
}

// MatchAnswer returns the one answer that is the same as a cell but for spacing and letter
// case, or is the same number: a spreadsheet may write 3 as 3.0 in one file and not in another.
func MatchAnswer(cell string, answers []string) (string, bool) {
	if value := strings.ToLower(cell); slices.Contains(answers, value) {
		return value, true
	}
	typed := readingsOf(cell)
	found := slices.DeleteFunc(slices.Clone(answers), func(answer string) bool {
		if numbers := readingsOf(answer); numbers != nil && typed != nil {
			return !slices.ContainsFunc(numbers, func(v float64) bool { return slices.Contains(typed, v) })
		}
		return text.Loose(answer) != text.Loose(cell) && (!hasLetter(cell) || phrase(answer) != phrase(cell))
	})
	if found = slices.Compact(slices.Sorted(slices.Values(found))); len(found) != 1 {
		return "", false
	}
	return found[0], true
}

// ValueKey returns an answer in words as a record keeps it: in lower case, with single spaces,
// and a whole number without the .0 of a spreadsheet.
func ValueKey(cell string) string {
	return wholeNumber.ReplaceAllString(strings.ToLower(strings.Join(strings.Fields(table.Clean(cell)), " ")), "$1")
}
