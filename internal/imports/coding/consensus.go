package coding

import (
	"maps"
	"slices"

	"twentyq/internal/fault"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// agreedCode returns the code of an item on which all the sets that have one agree, or else reports a dispute.
func agreedCode[Item comparable](item Item, sets []map[Item]code) (agreed code, disputed bool) {
	for _, set := range sets {
		switch c := set[item]; {
		case c == tied || c != "" && agreed != "" && c != agreed:
			return "", true
		case c != "":
			agreed = c
		}
	}
	return agreed, false
}

// codedTypes has each set's types for the questions whose type someone coded. A type that
// only follows from labels must still follow from those of the consensus.
func (c *Comparison) codedTypes() []map[string]code {
	all := each(c, typesOf)
	for i := range all {
		all[i] = maps.Clone(all[i])
		maps.DeleteFunc(all[i], func(question string, _ code) bool {
			return !slices.ContainsFunc(c.sets, func(set *codes) bool { return !set.derived && set.types[question] != "" })
		})
	}
	return all
}

// disputed returns each set's code of an item and counts it if they dispute it, and else returns blanks.
func disputed[Item comparable](item Item, sets []map[Item]code, show bool, count *int) []code {
	all := make([]code, len(sets))
	if _, differ := agreedCode(item, sets); differ && show {
		for i, set := range sets {
			all[i] = set[item]
		}
		*count++
	}
	return all
}

// Disputed counts what a sheet of disagreements has.
type Disputed struct{ Labels, Types, Verdicts, Guesses int }

// WriteDisagreements writes a sheet of what the sets dispute to a new file.
func (c *Comparison) WriteDisagreements(path string) (Disputed, error) {
	headers := func(own []string, prefixes ...string) []string {
		all := slices.Clone(own)
		for _, prefix := range prefixes {
			for _, name := range c.Names {
				all = append(all, prefix+name)
			}
		}
		return all
	}
	var n Disputed
	labels, types, verdicts, guesses := each(c, labelsOf), c.codedTypes(), each(c, verdictsOf), each(c, guessesOf)
	typeShown := map[string]bool{}
	ofPairs := table.Sheet{Columns: headers(sheetColumns, labelBy, typeBy)}
	for _, p := range c.items.pairs {
		before := n
		given := slices.Concat(make([]code, 2), disputed(p, labels, true, &n.Labels), disputed(p.question, types, !typeShown[p.question], &n.Types))
		if typeShown[p.question] = true; n != before {
			ofPairs.Rows = append(ofPairs.Rows, c.items.row(p, given...))
		}
	}
	ofReplies := table.Sheet{Columns: headers(verdictColumns, verdictBy)}
	if c.items.noList {
		ofReplies.Columns = headers(replyColumns, verdictBy, typeBy, guessBy)
	}
	for i, r := range c.replies() {
		before, first := n, i == 0 || c.items.replies[i-1].question != r.question
		given := slices.Concat(make([]code, 1), disputed(r, verdicts, true, &n.Verdicts))
		if c.items.noList {
			given = slices.Concat(make([]code, 2), given, disputed(r.question, types, !typeShown[r.question], &n.Types), disputed(r.question, guesses, first, &n.Guesses))
		}
		if typeShown[r.question] = true; n != before {
			ofReplies.Rows = append(ofReplies.Rows, c.items.replyRow(r, given...))
		}
	}
	if len(c.items.pairs) == 0 {
		return n, table.WriteNew(path, ofReplies)
	}
	return n, table.WriteNew(path, stack(ofPairs, ofReplies))
}

// addAgreed adds the codes that no set disputes, and counts the disputes that are not decided.
func addAgreed[Item comparable](into map[Item]code, items []Item, sets []map[Item]code, decided map[Item]code) (open int) {
	for _, item := range items {
		if agreed, disputed := agreedCode(item, sets); agreed != "" {
			into[item] = agreed
		} else if disputed && decided[item] == "" {
			open++
		}
	}
	return open
}

// consensus also counts the disagreements that the sheet leaves open.
func (it *Items) consensus(s *sheet, name string) (result *codes, open int, err error) {
	if slices.Contains(s.between, name) {
		return nil, 0, fault.Input("%s resolves the disagreements of %s, and those sets must not change; choose a new name, as in %s",
			s.path, text.Series(s.between), fault.Setting("name consensus"))
	}
	c, err := it.Compare(s.between...)
	if err != nil {
		return nil, 0, err
	}
	result = newCodes()
	questions := slices.Collect(maps.Keys(it.questions))
	open = addAgreed(result.labels, it.pairs, each(c, labelsOf), s.labels) + addAgreed(result.types, questions, c.codedTypes(), s.types) +
		addAgreed(result.verdicts, c.replies(), each(c, verdictsOf), s.verdicts) + addAgreed(result.guesses, questions, each(c, guessesOf), s.guesses)
	result.add(s.codes)
	result.markAs(c.sets...) // it has their codes wherever nobody disputed them
	labelled := len(result.labels) > 0
	if !slices.ContainsFunc(c.sets, func(set *codes) bool { return set.sample == "" && (len(set.labels) > 0 || set.fromSheet && !labelled) }) {
		for _, set := range c.sets {
			result.sample = max(result.sample, set.sample)
		}
	}
	return result, open, nil
}
