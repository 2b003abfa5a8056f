package board

import (
	"slices"
	"strings"

	"twentyq/internal/search/info"
	"twentyq/internal/text"
	"twentyq/norms"
)

// A label is one byte for an answer. Yes, no and unknown are written as in the norms.
const (
	yes     = byte(norms.Yes)
	no      = byte(norms.No)
	unknown = byte(norms.Unknown)
	// Some is the label of a category that has a part of what a question asks about.
	Some byte = 's'
)

// namedLabels are the same on every board.
var namedLabels = map[string]byte{"": unknown, "yes": yes, "no": no, "some": Some}

// otherLabels are the labels of all other answers, by their index in Feature.Answers.
var otherLabels = func() (labels []byte) {
	for b := range 256 {
		if label := byte(b); label != yes && label != no && label != unknown && label != Some {
			labels = append(labels, label)
		}
	}
	return labels
}()

// A Feature is one question that can be asked on a board.
type Feature struct {
	// Name is the norms' name. It is empty for a question about a set of candidates.
	Name string
	// Labels has one label for each hypothesis: y, n, ?, [Some], or another byte for
	// one of many answers.
	Labels string
	// Answers are the distinct answers of a feature with many, in natural order. They
	// are nil for any other.
	Answers []string
	// Among is the set of candidates that a question about a category picks out.
	Among []string
}

// FromValues returns the feature that has these answers, one for each hypothesis; "" is
// unknown. With more answers than norms allow, every label is unknown.
func FromValues(values []string) Feature {
	answers := slices.Compact(slices.SortedFunc(slices.Values(values), text.CompareNatural))
	f := Feature{Answers: slices.DeleteFunc(answers, func(answer string) bool { return answer == "" })}
	if len(f.Answers) > len(otherLabels) {
		return Feature{Labels: strings.Repeat(string(norms.Unknown), len(values))}
	}
	labels := make([]byte, len(values))
	for h, value := range values {
		labels[h] = f.Code(value)
	}
	f.Labels = string(labels)
	return f
}

// AboutSet returns the question that picks out a set of candidates. A hypothesis answers
// yes if it contains all of them, no if none, and otherwise some.
func AboutSet(among []string, hypotheses [][]string) Feature {
	asked := make(map[string]bool, len(among))
	for _, candidate := range among {
		asked[candidate] = true
	}
	labels := make([]byte, len(hypotheses))
	for h, members := range hypotheses {
		shared := 0
		for _, member := range members {
			if asked[member] {
				shared++
			}
		}
		labels[h] = labelAbout(shared, len(asked))
	}
	return Feature{Labels: string(labels), Among: among}
}

// labelAbout returns the label of a hypothesis that has this many of the candidates asked about.
func labelAbout(shared, asked int) byte {
	switch shared {
	case 0:
		return no
	case asked:
		return yes
	}
	return Some
}

// AnswerAbout returns one category's answer to that question.
func AnswerAbout(among, category []string) string {
	return AboutSet(among, [][]string{category}).Answer(0)
}

// Code returns the label of an answer. It is the unknown label for an answer that the
// feature can't have.
func (f Feature) Code(answer string) byte {
	if label, ok := namedLabels[answer]; ok {
		return label
	}
	if i := slices.Index(f.Answers, answer); i >= 0 {
		return otherLabels[i]
	}
	return unknown
}

// Answer returns a hypothesis's answer in lower case, or "" if it is unknown.
func (f Feature) Answer(h int) string {
	switch label := f.Labels[h]; label {
	case unknown:
		return ""
	case yes:
		return "yes"
	case no:
		return "no"
	case Some:
		return "some"
	default:
		i, _ := slices.BinarySearch(otherLabels, label)
		return f.Answers[i]
	}
}

// Labels returns the labels of each feature, as the planner takes them.
func Labels(features []Feature) []string {
	labels := make([]string, len(features))
	for i, f := range features {
		labels[i] = f.Labels
	}
	return labels
}

// Splits reports whether every answer would rule out one of these hypotheses.
func (f Feature) Splits(set []int) bool {
	first := unknown
	for _, h := range set {
		switch label := f.Labels[h]; {
		case first == unknown:
			first = label
		case label != first && label != unknown:
			return true
		}
	}
	return false
}

// Keep returns the hypotheses of a set that fit an answer. Those with an unknown label
// fit every answer, and all fit the answer "".
func (f Feature) Keep(set []int, answer string) []int {
	code := f.Code(answer)
	return slices.DeleteFunc(slices.Clone(set), func(h int) bool {
		return answer != "" && f.Labels[h] != unknown && f.Labels[h] != code
	})
}

// CountAnswers returns the number of different answers in a set. Unknown is none.
func CountAnswers(labels string, set []int) int {
	var seen [256]bool
	count := 0
	for _, h := range set {
		if label := labels[h]; label != unknown && !seen[label] {
			seen[label] = true
			count++
		}
	}
	return count
}

// EIG returns the expected information gain, in bits, of a question with these labels on
// a set of hypotheses: see [info.EIGOver]. An unknown label is an even chance over the
// answers that any hypothesis has, in the set or not.
func EIG(labels string, weights []float64, set []int) float64 {
	var yeses, unknowns, total float64
	for _, h := range set {
		total += weights[h]
		switch labels[h] {
		case yes:
			yeses += weights[h]
		case unknown:
			unknowns += weights[h]
		case no:
		default:
			return manyEIG(labels, weights, set)
		}
	}
	if unknowns > 0 && strings.Trim(labels, "yn?") != "" {
		return manyEIG(labels, weights, set)
	}
	return info.EIG(yeses, unknowns, total)
}

func manyEIG(labels string, weights []float64, set []int) float64 {
	// place is an answer's index in masses, plus 1.
	var place [256]uint8
	masses, unknowns := make([]float64, 0, 16), 0.0
	at := func(label byte) *float64 {
		if place[label] == 0 {
			masses = append(masses, 0)
			place[label] = uint8(len(masses))
		}
		return &masses[place[label]-1]
	}
	for _, h := range set {
		if labels[h] == unknown {
			unknowns += weights[h]
		} else {
			*at(labels[h]) += weights[h]
		}
	}
	for h := 0; unknowns > 0 && h < len(labels); h++ {
		if labels[h] != unknown {
			at(labels[h])
		}
	}
	// Sorted, equal splits have exactly equal gains, whatever their answers are called.
	slices.Sort(masses)
	return info.EIGOver(masses, unknowns)
}
