package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// This file joins the notes, warnings and caveats that differ only in their condition and
// numbers. Otherwise they would fill the screen before any result is shown.

// mostAlike is how many notes or warnings of one kind are shown in full.
const mostAlike = 4

var (
	// particulars are the numbers and quotations in which remarks of one kind differ.
	particulars = lazyregexp.New(`(?:"(?:[^"\\]|\\.)*"(?:, )?)+|[\d.]*\d(?: [a-z]+)?`)
	partOfWhole = lazyregexp.New(`\d+ of (?:its |the )?\d+`)
)

// A remark is a sentence that may begin with the name of the condition that it is about.
type remark struct {
	text, about string
	// kind is the same for remarks that differ only in that name and their particulars.
	kind string
}

func newRemark(sentence string, s *metrics.Summary) remark {
	names := []string{s.Name}
	for _, part := range s.Parts() {
		names = append(names, part.Name, part.Run.Manifest.Name)
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	body := strings.TrimPrefix(sentence, warningPrefix)
	k := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(body, name) })
	if k < 0 {
		return remark{text: sentence, kind: sentence}
	}
	kind := body[len(names[k]):]
	for _, part := range s.Parts() {
		kind = strings.TrimSuffix(kind, text.ShellWord(part.Run.Dir))
	}
	return remark{sentence, names[k], particulars.ReplaceAllString(kind, "")}
}

// remarksOn returns the remarks on each summary, without duplicates. Of many of one kind it
// keeps the first, which says where else it applies.
func remarksOn(summaries []metrics.Summary, remarks func(*metrics.Summary) []string) []string {
	var all []remark
	seen, alike := map[string]bool{}, map[string][]string{}
	for i := range summaries {
		for _, sentence := range remarks(&summaries[i]) {
			if r := newRemark(sentence, &summaries[i]); !seen[sentence] {
				seen[sentence], all, alike[r.kind] = true, append(all, r), append(alike[r.kind], r.about)
			}
		}
	}
	var shown []string
	for _, r := range all {
		switch others := alike[r.kind]; {
		case others == nil:
		case len(others) <= mostAlike:
			shown = append(shown, r.text)
		default:
			sentence, stop := strings.CutSuffix(r.text, ".")
			shown = append(shown, fmt.Sprintf("%s (and similarly for %s)", sentence, text.Some(others[1:], 2))+when(stop, "."))
			alike[r.kind] = nil
		}
	}
	return shown
}

// caveatsByKind groups the caveats of a result by kind. Those of a kind are in the order of the summaries.
func caveatsByKind(summaries []metrics.Summary, caveats []string) (kinds [][]remark) {
	var own []remark
	for i := range summaries {
		for _, c := range summaries[i].Caveats {
			if slices.Contains(caveats, c.Text) && !slices.ContainsFunc(own, func(r remark) bool { return r.text == c.Text }) {
				own = append(own, newRemark(c.Text, &summaries[i]))
			}
		}
	}
	done := map[string]bool{}
	for _, caveat := range caveats {
		i := slices.IndexFunc(own, func(r remark) bool { return r.text == caveat })
		if i < 0 {
			kinds = append(kinds, []remark{{text: caveat}})
		} else if kind := own[i].kind; !done[kind] {
			done[kind] = true
			kinds = append(kinds, slices.DeleteFunc(slices.Clone(own), func(r remark) bool { return r.kind != kind }))
		}
	}
	return kinds
}

// joinCaveats gives the first of a kind in full, and the other conditions with their counts.
func joinCaveats(kind []remark) string {
	const mostOthers = 5
	var others []string
	for _, r := range kind[1:] {
		count := partOfWhole.FindString(strings.TrimPrefix(r.text, r.about))
		others = append(others, r.about+when(count != "", " (%s)", count))
	}
	return kind[0].text + when(others != nil, "; similarly for %s", text.Some(others, mostOthers))
}
