package coding

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/stats"
	"twentyq/internal/text"
)

// A Comparison has two or more sets of codes of one run or study.
type Comparison struct {
	// Names are those of the sets.
	Names []string
	items *Items
	sets  []*codes
}

// Compare reads sets of labels, made by people or by models. Without names it takes
// all the sets that have labels or came from a sheet.
func (it *Items) Compare(names ...string) (*Comparison, error) {
	c, all := &Comparison{items: it}, len(names) == 0
	if all {
		names = it.labelSets()
	}
	for i, name := range names {
		if name == "" || slices.Contains(names[:i], name) {
			return nil, fault.Input("name different sets of labels, not %s", text.QuoteSome(names))
		}
		set, err := it.codesOf(name)
		if err != nil {
			return nil, err
		}
		if !all || len(set.labels) > 0 || set.fromSheet || set.verdictsCoded || len(it.pairs) == 0 {
			c.Names, c.sets = append(c.Names, name), append(c.sets, set)
		}
	}
	if len(c.sets) < 2 {
		return nil, fault.Input("agreement needs two sets of labels, or more, that have labelled something; %s has: %s", it.dir, strings.Join(it.labelSets(), ", "))
	}
	return c, nil
}

// Pairs returns the comparison of each two of the sets.
func (c *Comparison) Pairs() []*Comparison {
	var pairs []*Comparison
	for i := range c.sets {
		for k := i + 1; k < len(c.sets); k++ {
			pairs = append(pairs, &Comparison{[]string{c.Names[i], c.Names[k]}, c.items, []*codes{c.sets[i], c.sets[k]}})
		}
	}
	return pairs
}

// replies returns those whose verdicts are compared. With a list that needs a set whose
// verdicts were coded, since all others read a reply by the same rules.
func (c *Comparison) replies() []reply {
	if c.items.noList || slices.ContainsFunc(c.sets, func(set *codes) bool { return set.verdictsCoded }) {
		return c.items.replies
	}
	return nil
}

// An Agreement is on the items that at least two sets have coded. Agreed counts those
// on which all of them agree. Kappa is missing for more than two sets.
type Agreement struct {
	stats.Agreement
	// Alpha is Krippendorff's, for nominal codes.
	Alpha float64
	// Codes are those that were used. For two sets, Confusion[i][k] counts the items
	// with Codes[i] in the first and Codes[k] in the second.
	Codes     []string
	Confusion [][]int
}

// Agreements count each item once.
type Agreements struct {
	// Labels is on the labels yes and no. WithUnknown also takes unknown, as a third category.
	Labels, WithUnknown, Types Agreement
	// Values is on the answers to the questions with many answers.
	// Those are in neither Labels nor WithUnknown, whose chance agreement they would lower.
	Values Agreement
	// Verdicts is on the replies.
	Verdicts Agreement
}

// Agree measures how far the sets agree on each kind of code.
func (c *Comparison) Agree() Agreements {
	many := inWords(c.sets...)
	var yesOrNo, valued []pair
	for _, p := range c.items.pairs {
		if many[p.question] {
			valued = append(valued, p)
		} else {
			yesOrNo = append(yesOrNo, p)
		}
	}
	labels := each(c, labelsOf)
	return Agreements{
		Values:      overlap(valued, labels, unknown),
		Labels:      overlap(yesOrNo, labels, unknown),
		WithUnknown: overlap(yesOrNo, labels),
		Types:       overlap(slices.Sorted(maps.Keys(c.items.questions)), each(c, typesOf)),
		Verdicts:    overlap(c.replies(), each(c, verdictsOf)),
	}
}

func labelsOf(c *codes) map[pair]code    { return c.labels }
func typesOf(c *codes) map[string]code   { return c.types }
func verdictsOf(c *codes) map[reply]code { return c.verdicts }
func guessesOf(c *codes) map[string]code { return c.guesses }

// each returns one kind of code of each set.
func each[Item comparable](c *Comparison, kind func(*codes) map[Item]code) []map[Item]code {
	all := make([]map[Item]code, len(c.sets))
	for i, set := range c.sets {
		all[i] = kind(set)
	}
	return all
}

// given returns the codes that the sets give an item, without blanks, ties and those to leave out.
func given[Item comparable](item Item, sets []map[Item]code, without ...code) []code {
	var all []code
	for _, set := range sets {
		if c := set[item]; c != "" && c != tied && !slices.Contains(without, c) {
			all = append(all, c)
		}
	}
	return all
}

func unanimous(all []code) bool { return slices.Min(all) == slices.Max(all) }

func overlap[Item comparable](items []Item, sets []map[Item]code, without ...code) Agreement {
	var units [][]code
	var first, second []code
	var a Agreement
	for _, item := range items {
		all := given(item, sets, without...)
		if len(all) < 2 {
			continue
		}
		units, first, second = append(units, all), append(first, all[0]), append(second, all[1])
		if a.N++; unanimous(all) {
			a.Agreed++
		}
		for _, c := range all {
			a.Codes = text.AppendNew(a.Codes, string(c))
		}
	}
	usual := []string{string(yes), string(no), string(unknown), string(inOtherWords)}
	slices.SortFunc(a.Codes, func(x, y string) int {
		return cmp.Or(cmp.Compare(uint(slices.Index(usual, x)), uint(slices.Index(usual, y))), text.CompareNatural(x, y))
	})
	a.Alpha = stats.KrippendorffAlpha(units)
	if len(sets) > 2 {
		a.Share, a.Kappa = stats.Wilson(a.Agreed, a.N), stats.Interval{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
		return a
	}
	a.Agreement = stats.Kappa(first, second)
	for range a.Codes {
		a.Confusion = append(a.Confusion, make([]int, len(a.Codes)))
	}
	for i := range first {
		a.Confusion[slices.Index(a.Codes, string(first[i]))][slices.Index(a.Codes, string(second[i]))]++
	}
	return a
}

// ModelLabelled returns the names of the sets that a language model labelled or coded.
func (c *Comparison) ModelLabelled() (names []string) {
	for i, set := range c.sets {
		if set.byModel {
			names = append(names, c.Names[i])
		}
	}
	return names
}

// ByPeople reports whether any of the sets came from sheets that only people filled in.
func (c *Comparison) ByPeople() bool {
	return slices.ContainsFunc(c.sets, func(set *codes) bool { return set.fromSheet && !set.byModel })
}

// Described returns the sets' names, with who made each where that is known.
func (c *Comparison) Described() []string {
	names := slices.Clone(c.Names)
	for i, set := range c.sets {
		switch {
		case set.byModel && set.sample != "":
			names[i] += " (model-labelled, a sample)"
		case set.byModel:
			names[i] += " (model-labelled)"
		case set.sample != "":
			names[i] += " (people, a sample)"
		case set.fromSheet:
			names[i] += " (people)"
		}
	}
	return names
}

// Notes say what a reader must know about each set.
func (c *Comparison) Notes() []string {
	var notes []string
	for i, set := range c.sets {
		types := "were coded"
		switch {
		case set.modelCoded && !set.fromSheet:
			types = "follow from a model's codes"
		case set.derived && len(c.items.pairs) == 0:
			types = "follow from its questions' words"
		case set.derived:
			types = "follow from its labels"
		}
		note := fmt.Sprintf("%s has %d of the %d labels, and %d of the %d types, which %s.",
			c.Names[i], len(set.labels), len(c.items.pairs), len(set.types), len(c.items.questions), types)
		if set.uneven > 0 {
			note += fmt.Sprintf(" For %s its label varies between turns; the most common one counts, and a tie is left out.", text.Count(set.uneven, "pair"))
		}
		if set.sample != "" {
			note += " It is a random sample."
		}
		if set.byModel {
			note += " It is model-labelled."
		}
		notes = append(notes, note)
	}
	return notes
}

// A Dispute is a question on whose labels or verdicts the sets disagree.
type Dispute struct {
	Question string
	// Compared counts its labels and verdicts that at least two sets have, unknown ones included.
	Compared int
	// About names the candidates, or quotes the replies, on which they differ.
	About []string
}

// Disputes returns those with most disagreements first.
func (c *Comparison) Disputes() []Dispute {
	byQuestion := map[string]Dispute{}
	count := func(question string, all []code, about string) {
		if len(all) < 2 {
			return
		}
		d := byQuestion[question]
		if d.Question, d.Compared = cmp.Or(c.items.questions[question], c.items.replyQuestions[question]), d.Compared+1; !unanimous(all) {
			d.About = append(d.About, about)
		}
		byQuestion[question] = d
	}
	labels, verdicts := each(c, labelsOf), each(c, verdictsOf)
	for _, p := range c.items.pairs {
		count(p.question, given(p, labels), c.items.candidates[p.candidate])
	}
	for _, r := range c.replies() {
		count(r.question, given(r, verdicts), fmt.Sprintf("%.40q", c.items.replyWords[r.words]))
	}
	disputes := slices.DeleteFunc(slices.Collect(maps.Values(byQuestion)), func(d Dispute) bool { return d.About == nil })
	slices.SortFunc(disputes, func(a, b Dispute) int {
		return cmp.Or(len(b.About)-len(a.About), a.Compared-b.Compared, cmp.Compare(a.Question, b.Question))
	})
	return disputes
}
