package norms

import (
	"slices"

	"twentyq/internal/fault"
)

// A Label says whether a concept has a feature. Unknown is never no.
type Label byte

// The three labels, as they are written in a run.
const (
	Yes     Label = 'y'
	No      Label = 'n'
	Unknown Label = '?'
)

// A Feature is one column of the norms. A concept in neither list is a no.
type Feature struct {
	Name string `json:"feature"`
	// Question asks for the feature in natural words: "Does it have fur?".
	Question string   `json:"question"`
	Yes      []string `json:"yes"`
	Unknown  []string `json:"unknown,omitempty"`
	// Values replace Yes for a feature with many answers: they list the concepts under
	// each answer. A concept under none of them is unknown.
	Values map[string][]string `json:"values,omitempty"`
}

// Options say how to read a file of norms. The zero value suits most files.
type Options struct {
	// Threshold cuts a graded matrix: above it is yes, below it no, on it
	// unknown. Nil means the middle of the matrix's range.
	Threshold *float64 `json:"threshold,omitempty"`
	// UnknownIsNo reads empty, unclear and on-the-threshold cells as no.
	UnknownIsNo bool `json:"unknown_is_no,omitempty"`
	// ItemsInColumns reads a matrix whose rows are the features.
	ItemsInColumns bool `json:"items_in_columns,omitempty"`
	// Encoding is the encoding of a text table, such as "windows-1250". The default
	// is UTF-8, or else Windows-1252 or UTF-16 with a warning.
	Encoding string `json:"encoding,omitempty"`
	// ManyAnswers reads each distinct value of a feature as an answer, compared as text in
	// any letter case. Only an empty cell is unknown. A feature whose cells are all ways
	// to write yes and no stays a yes-or-no feature.
	ManyAnswers bool `json:"many_answers,omitempty"`
	// Yes and No are more words for those answers, such as "sì", in any letter case and
	// separated by commas. A Source keeps only those that its table has.
	Yes string `json:"yes,omitempty"`
	No  string `json:"no,omitempty"`
}

// A Source identifies norms well enough to open the same ones again.
type Source struct {
	// Name is a file, a fetched name, "wordnet:DIR" or "builtin".
	Name   string `json:"source"`
	SHA256 string `json:"sha256,omitempty"`
	// ModelLabelled is set where a language model, not people, judged some or all of the cells.
	ModelLabelled bool `json:"model_labelled,omitempty"`
	Options
}

// Norms are concepts × features. They don't change once made, and are safe
// for concurrent use.
type Norms struct {
	// Source says where the norms came from.
	Source Source

	concepts []string
	features []string
	// columns follow features, and end with any category that joins several.
	columns      []column
	conceptIndex map[string]int32
	featureIndex map[string]int32
	words        *wordIndex

	reading Reading
	sparse  bool
	listed  listing
	// outliers is why ReadFile refuses these norms unless they are opened again, or nil.
	outliers error
	// paper lists the features that pass the paper's filter, if there is one.
	paper []string
	// categories names a category's feature where its spelling would mislead.
	categories map[string]string
}

// A Reading tells how a file was understood, so that the user can check it.
type Reading struct {
	// Layout is, for example, "McRae", "long table" or "matrix".
	Layout string
	// Threshold is where numbers were cut, or nil if none had to be.
	Threshold *float64
	// Notes state each choice that the reader made and that could be wrong.
	Notes []string
	// Warnings name an encoding that had to be assumed, or values that mislead the threshold.
	Warnings []string
}

// Reading tells how the norms' file was understood. It is empty for norms
// that were made with New.
func (n *Norms) Reading() Reading {
	r := n.reading
	r.Notes, r.Warnings = slices.Clone(r.Notes), slices.Clone(r.Warnings)
	return r
}

// Sparse reports whether the norms only list what was said of each concept,
// so that No means "not listed" and the feature may still be true.
func (n *Norms) Sparse() bool { return n.sparse }

// A column has sorted concept indices, since listed norms are very sparse.
type column struct {
	question     string
	yes, unknown []int32
	// values has each concept's answer, and answers the distinct ones. Both are nil for
	// a yes-or-no feature.
	values, answers []string
}

// New makes norms from concepts and their features, which keep their order.
func New(concepts []string, features []Feature) (*Norms, error) {
	n := &Norms{
		concepts:     slices.Clone(concepts),
		words:        new(wordIndex),
		conceptIndex: make(map[string]int32, len(concepts)),
		featureIndex: make(map[string]int32, len(features)),
	}
	for i, concept := range concepts {
		if _, twice := n.conceptIndex[concept]; twice {
			return nil, fault.Input("concept %q is given twice; remove or rename one", concept)
		}
		n.conceptIndex[concept] = int32(i)
	}
	for i, f := range features {
		if _, twice := n.featureIndex[f.Name]; twice {
			return nil, fault.Input("feature %q is given twice; remove or rename one", f.Name)
		}
		c, err := n.newColumn(f)
		if err != nil {
			return nil, err
		}
		n.featureIndex[f.Name] = int32(i)
		n.features = append(n.features, f.Name)
		n.columns = append(n.columns, c)
	}
	n.joinClothing()
	return n, nil
}

func (n *Norms) newColumn(f Feature) (column, error) {
	if len(f.Values) > 0 {
		return n.manyColumn(f)
	}
	yes, err := n.indices(f.Name, f.Yes)
	if err != nil {
		return column{}, err
	}
	unknown, err := n.indices(f.Name, f.Unknown)
	return column{question: f.Question, yes: yes, unknown: unknown}, err
}

func (n *Norms) indices(feature string, concepts []string) ([]int32, error) {
	indices := make([]int32, len(concepts))
	for i, concept := range concepts {
		index, ok := n.conceptIndex[concept]
		if !ok {
			return nil, fault.Input("feature %q lists %q, which is not among the concepts; add it to them", feature, concept)
		}
		indices[i] = index
	}
	slices.Sort(indices)
	return slices.Compact(indices), nil
}

// Concepts returns the names of the concepts.
func (n *Norms) Concepts() []string { return slices.Clone(n.concepts) }

// Features returns the names of the features.
func (n *Norms) Features() []string { return slices.Clone(n.features) }

// HasConcept reports whether the norms know a concept by exactly this name.
func (n *Norms) HasConcept(name string) bool {
	_, ok := n.conceptIndex[name]
	return ok
}

// Feature returns the feature of this name.
func (n *Norms) Feature(name string) (Feature, bool) {
	i, ok := n.featureIndex[name]
	if !ok {
		return Feature{}, false
	}
	c := n.columns[i]
	return Feature{Name: name, Question: n.Question(name), Yes: n.names(c.yes), Unknown: n.names(c.unknown), Values: n.byValue(c)}, true
}

// Question returns the natural question for a feature, or "" if the norms
// don't have the feature.
func (n *Norms) Question(feature string) string {
	i, ok := n.featureIndex[feature]
	if !ok {
		return ""
	}
	switch c := n.columns[i]; {
	case c.question != "":
		return c.question
	case c.values != nil:
		return phraseMany(feature, c.answers)
	}
	return phrase(feature)
}

// WithQuestions returns the norms with other questions for some features, such as better
// wordings or translations. The keys are the features' names; one that the norms lack is ignored.
func (n *Norms) WithQuestions(questions map[string]string) *Norms {
	worded := *n
	worded.columns, worded.words = slices.Clone(n.columns), new(wordIndex)
	for name, question := range questions {
		if i, ok := n.featureIndex[name]; ok {
			worded.columns[i].question = question
		}
	}
	return &worded
}

func (n *Norms) names(indices []int32) []string {
	var names []string
	for _, i := range indices {
		names = append(names, n.concepts[i])
	}
	return names
}

// Label says whether a concept has a feature. It is Unknown if the norms lack
// either of them, or the feature has many answers: see [Norms.Value].
func (n *Norms) Label(concept, feature string) Label {
	c, hasConcept := n.conceptIndex[concept]
	f, hasFeature := n.featureIndex[feature]
	if !hasConcept || !hasFeature || n.columns[f].values != nil {
		return Unknown
	}
	if _, found := slices.BinarySearch(n.columns[f].yes, c); found {
		return Yes
	}
	if _, found := slices.BinarySearch(n.columns[f].unknown, c); found {
		return Unknown
	}
	return No
}
