package norms

import (
	"maps"
	"slices"
	"strings"

	"twentyq/internal/table"
)

// ownAnswers returns the answer for which each of the options' words stands.
func (o Options) ownAnswers() map[string]string {
	own := map[string]string{}
	for answer, list := range map[string]string{answerYes: o.Yes, answerNo: o.No} {
		for word := range strings.SplitSeq(list, ",") {
			if word = asAnswer(word); word != "" {
				own[word] = answer
			}
		}
	}
	return own
}

// translate replaces the options' words in a table by yes and no, except in columns of names,
// where "Si" may be an item. It returns the options with only the words that it replaced,
// since equal readings must have equal options.
func (o Options) translate(t *table.Table) Options {
	own, used := o.ownAnswers(), map[string]bool{}
	for col := 0; col < len(t.Header) && len(own) > 0; col++ {
		var rows []int
		distinct := map[string]bool{}
		for i, row := range t.Rows {
			word := asAnswer(row.Cells[col])
			if distinct[word] = true; own[word] != "" {
				rows = append(rows, i)
			}
		}
		kind := kindOf(t, col)
		kind.texts, kind.words = kind.texts-len(rows), kind.words+len(rows)
		// With many answers, any column may be mostly text.
		if kind.isText() && (!o.ManyAnswers || len(distinct) == len(t.Rows)) {
			continue
		}
		for _, i := range rows {
			word := asAnswer(t.Rows[i].Cells[col])
			t.Rows[i].Cells[col], used[word] = own[word], true
		}
	}
	list := func(answer string) string {
		return strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(used)), func(word string) bool { return own[word] != answer }), ",")
	}
	o.Yes, o.No = list(answerYes), list(answerNo)
	return o
}
