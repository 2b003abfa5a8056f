package norms

import (
	"cmp"
	"slices"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// Headers of a long table, the preferred one first.
var (
	conceptHeaders   = []string{"concept", "cue", "item", "exemplar", "object", "word", "noun", "concepts", "concept_name", "name", "concept_id"}
	featureHeaders   = []string{"decoded_feature", "feature", "features", "feature_name", "property", "attribute", "question"}
	frequencyHeaders = []string{"prod_freq", "pf", "frequency_feature", "production_frequency", "frequency", "freq", "count", "n"}
	judgementHeaders = []string{"value", "answer", "rating", "mean_rating", "judgement", "judgment", "applies", "has_feature", "present", "response", "score", "label"}
)

const layoutLong = "long table"

// A longTable has a row for each pair of a concept and a feature.
type longTable struct {
	*table.Table
	reading Reading
	// Columns, or -1. At most one of frequency and judgement is set.
	concept, feature, frequency, judgement, relation int
}

// A pair gathers the rows of one concept and feature.
type pair struct {
	concept, feature int32
	// sum and numbers are the sum and count of its numbers; yes and no count its words.
	sum              float64
	numbers, yes, no int32
	rows             int32
}

// recognizeLong finds the columns of a long table, if t is one.
func recognizeLong(t *table.Table) (l longTable, ok bool, err error) {
	find := func(names ...string) int {
		col, findErr := t.Column(names...)
		if err == nil {
			err = findErr
		}
		return col
	}
	l = longTable{Table: t, concept: find(conceptHeaders...), feature: find(featureHeaders...), frequency: -1, judgement: -1, relation: -1}
	if err != nil || l.concept < 0 || l.feature < 0 {
		return l, false, err
	}
	// A matrix may have a feature that is called "property".
	if kindOf(t, l.feature).texts == 0 {
		return l, false, nil
	}
	switch {
	case find("decoded_feature") >= 0 && find("concept_id") >= 0:
		l.reading.Layout, l.concept = layoutGPT, find("concept_id")
	case find("wb_label") >= 0 && find("prod_freq") >= 0:
		l.reading.Layout, l.relation, l.frequency = "McRae", find("wb_label"), find("prod_freq")
	case find("feature type") >= 0 && find("pf") >= 0:
		l.reading.Layout, l.frequency = "CSLB", find("pf")
	case find("cue") >= 0 && find("translated") >= 0:
		l.reading.Layout, l.feature, l.frequency = "Buchanan", find("translated"), find("frequency_feature")
		l.reading.notef("features are taken from the column \"translated\", which joins the forms of a word")
	default:
		l.reading.Layout, l.judgement = layoutLong, find(judgementHeaders...)
		if l.judgement >= 0 && kindOf(t, l.judgement).isText() && find("value", "answer", "rating") < 0 {
			l.judgement = -1 // "label" and "response" may contain a feature's type or wording
		}
		if l.judgement < 0 {
			l.frequency = find(frequencyHeaders...)
		}
		if err == nil {
			err = cmp.Or(l.checkOtherColumns(), l.checkOneFeatureARow())
		}
	}
	return l, true, err
}

// A nameList numbers names in the order in which they first come.
type nameList struct {
	names []string
	index map[string]int32
}

func (l *nameList) number(name string) int32 {
	i, ok := l.index[name]
	if !ok {
		if l.index == nil {
			l.index = map[string]int32{}
		}
		// A cell may share its memory with the whole file.
		i, name = int32(len(l.names)), strings.Clone(name)
		l.index[name] = i
		l.names = append(l.names, name)
	}
	return i
}

func (l *longTable) read(o Options) (*Norms, error) {
	var concepts, features nameList
	pairs, values, err := l.gather(&concepts, &features)
	if err != nil {
		return nil, err
	}
	label, err := l.labeller(pairs, values, places{l.Path, concepts.names, features.names}, o)
	if err != nil {
		return nil, err
	}
	columns := make([]Feature, len(features.names))
	for i, name := range features.names {
		columns[i].Name = name
	}
	for _, p := range pairs {
		columns[p.feature].add(concepts.names[p.concept], label(p), o)
	}
	// Sorted, the same rows in another order give the same games for a seed.
	// McRae's text file and workbook differ in just that.
	slices.Sort(concepts.names)
	slices.SortFunc(columns, func(a, b Feature) int { return strings.Compare(a.Name, b.Name) })
	n, err := New(concepts.names, columns)
	if err != nil {
		return nil, err
	}
	unlisted := len(concepts.names)*len(features.names) - len(pairs)
	if l.judgement >= 0 && unlisted > 0 {
		l.reading.notef("the table doesn't list %s of concept and feature; an unlisted pair is no", text.Count(unlisted, "pair"))
	}
	if l.reading.Layout == layoutLong {
		l.reading.noteNearDuplicates("concepts", concepts.names)
		l.reading.noteNearDuplicates("features", features.names)
	}
	n.reading, n.sparse, n.outliers = l.reading, unlisted > 0, values.outliers
	if l.reading.Layout == layoutGPT {
		n.paper = n.mostCommon(paperGPTFeatures)
	} else if l.relation >= 0 {
		n.paper = l.inPaperRelations(n)
	}
	return n, nil
}

// gather joins the rows of each pair, and collects their ratings.
func (l *longTable) gather(concepts, features *nameList) (pairs []pair, values *ratings, err error) {
	index, values := map[[2]int32]int{}, newRatings()
	col := max(l.frequency, l.judgement)
	blank := 0
	for _, row := range l.Rows {
		concept, feature := row.Cells[l.concept], row.Cells[l.feature]
		if table.Unfilled(concept) {
			return nil, values, l.Errorf(row, "the %q cell is empty or NA; name the concept on every row", l.Header[l.concept])
		}
		if table.Unfilled(feature) {
			blank++
			continue
		}
		j := judgement{number: 1}
		if col >= 0 {
			if j, err = readJudgement(l.Table, row, col); err != nil {
				return nil, values, err
			}
		}
		if l.frequency >= 0 && j.number < 0 {
			return nil, values, l.Errorf(row, "the frequency %s is negative; leave the cell empty if it is unknown, or name the column \"value\" if it contains ratings", row.Cells[col])
		}
		key := [2]int32{concepts.number(concept), features.number(feature)}
		i, seen := index[key]
		if !seen {
			i = len(pairs)
			index[key] = i
			pairs = append(pairs, pair{concept: key[0], feature: key[1]})
		}
		pairs[i].add(j)
		if l.judgement >= 0 && j.isNumber() {
			values.add(rating{j.number, row.Line, int(key[0]), int(key[1])})
		}
	}
	if len(pairs) == 0 {
		return nil, values, fault.Input("%s: column %q is empty; name a feature on every row", l.Path, l.Header[l.feature])
	}
	if blank > 0 {
		l.reading.notef("skipped %s without a feature", text.Count(blank, "row"))
	}
	return pairs, values, nil
}

func (p *pair) add(j judgement) {
	p.rows++
	switch {
	case j.isNumber():
		p.sum += j.number
		p.numbers++
	case j.label == Yes:
		p.yes++
	case j.label == No:
		p.no++
	}
}

func (l *longTable) labeller(pairs []pair, values *ratings, file places, o Options) (func(pair) Label, error) {
	if l.judgement >= 0 {
		return l.byJudgement(pairs, values, file, o)
	}
	return l.byFrequency(pairs, o)
}

// byFrequency labels a pair by its total: the sum of its frequencies, or the number
// of its rows if there are none. A total above the threshold (default 0) is yes.
func (l *longTable) byFrequency(pairs []pair, o Options) (func(pair) Label, error) {
	total := func(p pair) float64 { return p.sum + float64(p.yes) }
	totals, empty := span{count: 1}, 0 // from 0, which is what unlisted pairs have
	for _, p := range pairs {
		totals.add(total(p))
		if p.numbers+p.yes+p.no == 0 {
			empty++
		}
	}
	if empty > 0 && !o.UnknownIsNo {
		l.reading.notef("unknown because the frequency is missing: %s", text.Count(empty, "pair"))
	}
	var cut scale
	if o.Threshold != nil {
		var err error
		if cut, err = newScale(l.Path, totals, o, &l.reading); err != nil {
			return nil, err
		}
	}
	return func(p pair) Label {
		label := No
		if total(p) > 0 {
			label = cut.label(total(p))
		}
		// The missing frequency could have carried it over the threshold.
		if label == No && p.numbers+p.yes+p.no < p.rows {
			return Unknown
		}
		return label
	}, nil
}

// byJudgement labels a pair by (sum of ratings + number of yeses) / number of
// judgements. That is the mean of its ratings, or the share of its answers that are yes.
func (l *longTable) byJudgement(pairs []pair, values *ratings, file places, o Options) (func(pair) Label, error) {
	name := l.Header[l.judgement]
	if values.all.graded && slices.ContainsFunc(pairs, func(p pair) bool { return p.yes+p.no > 0 }) {
		return nil, fault.Input("%s: column %q mixes yes and no with numbers up to %s; use one kind throughout", l.Path, name, number(values.all.high))
	}
	l.reading.notef("column %q says whether a concept has a feature", name)
	cut, err := values.scale(file, o, &l.reading)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(pairs, func(p pair) bool { return p.rows > 1 }) {
		l.reading.notef("a pair with several rows gets the mean of its ratings, or the majority of its answers")
	}
	return func(p pair) Label {
		judged := p.numbers + p.yes + p.no
		if judged == 0 {
			return Unknown
		}
		return cut.label((p.sum + float64(p.yes)) / float64(judged))
	}, nil
}

// inPaperRelations applies the paper's filter to McRae's norms.
func (l *longTable) inPaperRelations(n *Norms) []string {
	names := []string{}
	for _, row := range l.Rows {
		i, ok := n.featureIndex[row.Cells[l.feature]]
		if ok && len(n.columns[i].yes) >= paperMcRaeConcepts && slices.Contains(paperRelations, row.Cells[l.relation]) {
			names = append(names, n.features[i])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
