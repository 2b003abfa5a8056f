package roles

import (
	"encoding/json"
	"slices"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/llm"
	"twentyq/norms"
)

var (
	rulesOut = lazyregexp.New(`(?i)\b(?:not|no|cannot|false|eliminat\w*|exclud\w*|remov\w*|discard\w*|rule out)\b|n['’]t\b|~~|\[ \]|` + struckOut)
	keeps    = lazyregexp.New(`(?i)\b(?:fits?|match\w*|remain\w*|left|leav\w+|keep|kept|still|possib\w+|consistent|(?:could|must|may|might|can) be|it(?: is|['’]s))\b|[✅✓✔]|\[x\]`)
	misfits  = lazyregexp.New(`(?i)(?:\bnot|n['’]t) (?:fit|match|be)\b|` + struckOut)
	// After these, the names in a sentence may be on either side.
	twoSided = lazyregexp.New(`(?i)\b(?:except|but|apart from|other than|so|leav(?:es|ing)|since|because|while|whereas)\b`)
	// With these, a sentence refers to more candidates than it names.
	others   = lazyregexp.New(`(?i)\b(?:except|other than|apart from|including|others|the rest|every\w*|nothing|none)\b`)
	noneLeft = lazyregexp.New(`(?i)^\W*(?:none|nothing|no (?:item|candidate)s?)\b`)
	// What follows this is the list, whatever was said before.
	conclusion = lazyregexp.New(`(?is)^.*(?:remaining(?: (?:candidates?|items?))?|(?:candidates?|items?) left|that (?:still )?fit|leaves)(?: (?:are|is)\b:?|\**:)`)
	supposes   = lazyregexp.New(`(?i)\b(?:if|otherwise|would)\b`)
	entryEnd   = lazyregexp.New(`(?i)[,;&]|\b(?:and|or)\b`)
)

// readList reads JSON, or else prose. An entry that is a candidate gets the
// norms' spelling, and any other stays as it was written.
func (r nameReader) readList(reply llm.Reply) ([]string, bool) {
	said := unwrap(reply)
	if mayBeReasoning(reply) && !strings.HasPrefix(said, "[") {
		return nil, false
	}
	entries, ok := r.remainingArray(said)
	if !ok {
		// A list that was cut off would pass for a shorter one.
		if reply.Finish == llm.FinishLength {
			return nil, false
		}
		return r.listFromProse(said)
	}
	for i, entry := range entries {
		if index, ok := r.exact(entry); ok {
			entries[i] = r.candidates[index]
		} else if len(entries) == 1 && noneLeft.MatchString(entry) {
			return []string{}, true
		} else if len(entries) == 1 && standsForList.MatchString(entry) {
			return nil, false
		}
	}
	return entries, true
}

// remainingArray returns the last list in JSON, but not one that is introduced
// as those ruled out, nor an afterthought on what might have been.
func (r nameReader) remainingArray(said string) (list []string, found bool) {
	from := 0
	for at, raw := range eachJSON(said) {
		lead := strings.TrimSpace(said[from:at])
		lead = lead[strings.LastIndexAny(strings.TrimRight(lead, "."), ".!?\n")+1:]
		from = at + len(raw)
		entries, ok := listFromJSON(raw)
		if !ok {
			entries, ok = r.listFromLabels(raw)
		}
		ruledOut := strings.HasSuffix(strings.TrimRight(lead, "* "), ":") || strings.HasSuffix(lead, " are")
		ruledOut = ruledOut && misfits.MatchString(lastSentence(lead)) && !keeps.MatchString(misfits.ReplaceAllString(lastSentence(lead), ""))
		if checkbox := string(raw) == "[ ]" && from < len(said); ok && !checkbox && !ruledOut && (!found || !supposes.MatchString(lead)) {
			list, found = entries, true
		}
	}
	return list, found
}

// listFromJSON takes an array of names, either alone or as an object's only list
// of remaining candidates.
func listFromJSON(raw json.RawMessage) ([]string, bool) {
	if entries, ok := asStrings(raw); ok {
		return entries, true
	}
	fields, _ := asObject(raw)
	var lists [][]string
	for _, f := range fields {
		if entries, ok := asStrings(f.value); ok && !rulesOut.MatchString(strings.ReplaceAll(f.key, "_", " ")) {
			lists = append(lists, entries)
		}
	}
	if len(lists) != 1 {
		return nil, false
	}
	return lists[0], true
}

// listFromLabels takes {"cat": false, "owl": true}, if it has every candidate.
func (r nameReader) listFromLabels(raw json.RawMessage) ([]string, bool) {
	l := newLabelling(r)
	l.addJSON(raw, 0)
	list := []string{}
	for i, label := range l.labels {
		if label != norms.No {
			list = append(list, r.candidates[i])
		}
	}
	return list, l.count() == len(r.candidates)
}

// listFromProse takes the candidates that are listed, or said to remain. Where
// that is in doubt, the reply is unusable.
func (r nameReader) listFromProse(said string) ([]string, bool) {
	concluded := false
	if lead := conclusion.FindString(said); lead != "" && !rulesOut.MatchString(lastSentence(lead)) {
		said, concluded = said[len(lead):], true
	}
	if noneLeft.MatchString(said) && len(r.names.InList(said)) == 0 {
		return []string{}, !gone.MatchString(said)
	}
	var kept, out []int
	underRuledOut := false
	for _, s := range wholeSentences(r.rules, said) {
		named, negative := r.names.InList(s.text), rulesOut.MatchString(s.text)
		if strings.HasSuffix(s.text, ":") {
			underRuledOut = negative
		}
		switch {
		case len(named) == 0:
		case s.asks, others.MatchString(s.text):
			return nil, false
		case len(named) > 1 && (twoSided.MatchString(s.text) || negative && strings.ContainsAny(s.text, ";(~{")):
			return nil, false
		case negative && !misfits.MatchString(s.text) && keeps.MatchString(strings.NewReplacer("it is", "", "It is", "").Replace(s.text)):
			return nil, false // "The owl doesn't swim, which fits."
		case negative || underRuledOut:
			out = append(out, named...)
		case concluded && kept == nil, keeps.MatchString(s.text), r.onlyNames(s.text):
			kept = append(kept, named...)
		default:
			return nil, false // "The cat is a mammal."
		}
	}
	var list []string
	for i, candidate := range r.candidates {
		if slices.Contains(kept, i) && slices.Contains(out, i) {
			return nil, false
		} else if slices.Contains(kept, i) {
			list = append(list, candidate)
		}
	}
	return list, list != nil
}

// onlyNames reports whether a sentence is a list, and says nothing of its entries.
func (r nameReader) onlyNames(s string) bool {
	for _, entry := range entryEnd.Split(s, -1) {
		words := 1
		for _, i := range r.names.InList(entry) {
			words += len(strings.Fields(r.readable[i]))
		}
		if len(strings.Fields(entry)) > words {
			return false
		}
	}
	return true
}

func lastSentence(s string) string { return s[strings.LastIndexAny(s, ".!?\n,;")+1:] }
