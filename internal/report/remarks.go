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

// mostAlike is how many remarks of one kind are shown in full.
const mostAlike = 4

// particulars are the numbers and quotations in which remarks of one kind differ.
var particulars = lazyregexp.New(`(?:"(?:[^"\\]|\\.)*"(?:, )?)+|[\d.]*\d(?: [a-z]+)?`)

// remarksOn returns the remarks on each summary, without duplicates. If many differ only
// in their condition and numbers, the first is kept, and says where else it applies.
// Otherwise a large design would bury its table under them.
func remarksOn(summaries []metrics.Summary, remarks func(*metrics.Summary) []string) []string {
	type remark struct{ text, kind, about string }
	var all []remark
	seen, alike := map[string]bool{}, map[string][]string{}
	for i := range summaries {
		s := &summaries[i]
		names := []string{s.Name}
		for _, part := range s.Parts() {
			names = append(names, part.Name, part.Run.Manifest.Name)
		}
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		for _, sentence := range remarks(s) {
			if seen[sentence] {
				continue
			}
			r := remark{text: sentence, kind: sentence}
			body := strings.TrimPrefix(sentence, warningPrefix)
			if k := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(body, name) }); k >= 0 {
				r.about, r.kind = names[k], body[len(names[k]):]
				for _, part := range s.Parts() {
					r.kind = strings.TrimSuffix(r.kind, part.Run.Dir)
				}
				r.kind = particulars.ReplaceAllString(r.kind, "")
			}
			seen[sentence], all, alike[r.kind] = true, append(all, r), append(alike[r.kind], r.about)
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
