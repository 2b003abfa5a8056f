package norms

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/store"
)

// ReadWordNet reads the nouns of a WordNet database: the folder that contains
// data.noun and index.noun. The concepts are concrete nouns of one word, of
// which none is a kind of another. Their features are all their hypernyms.
//
// A word's first sense is named by the word, and another sense after its
// hypernym as well: carrot_(root_vegetable). The checksum is data.noun's.
func ReadWordNet(dir string) (*Norms, error) {
	path := filepath.Join(dir, "data.noun")
	content, err := store.ReadBytes(path)
	if err != nil {
		return nil, fault.Input("wordnet:%s: can't read data.noun there; give the folder that contains it, often called dict", dir)
	}
	synsets, err := readSynsets(path)
	if err != nil {
		return nil, err
	}
	if err := markFirstSenses(filepath.Join(dir, "index.noun"), synsets); err != nil {
		return nil, err
	}
	n, err := synsetNorms(synsets)
	if err != nil {
		return nil, fault.Input("%s: %w", path, err)
	}
	n.Source = Source{Name: "wordnet:" + dir, SHA256: store.Checksum(content)}
	return n, nil
}

// A synset is one meaning, with the words that have it.
type synset struct {
	offset   string
	words    []string
	concrete bool
	// first is set if this is the most common sense of words[0].
	first             bool
	parents, children []*synset
	ancestors         []*synset
	descendants       int
}

// concreteFiles are the lexicographer files of lexnames(5WN) for animals,
// artifacts, the body, food, natural objects, plants and substances.
var concreteFiles = []string{"05", "06", "08", "13", "17", "20", "27"}

// eachEntry passes on the fields of a database file's lines, without the gloss.
// The lines of the licence at its top begin with a space.
func eachEntry(path string, use func(fields []string) bool) error {
	content, err := store.Decoder{}.ReadText(path)
	if err != nil {
		return err
	}
	number := 0
	for line := range strings.Lines(content) {
		number++
		entry, _, _ := strings.Cut(line, "|")
		if line[0] != ' ' && line[0] != '\n' && !use(strings.Fields(entry)) {
			return fault.Input("%s:%d: this is not a line of a WordNet database; install WordNet again", path, number)
		}
	}
	return nil
}

// readSynsets reads data.noun, whose lines are, by wndb(5WN):
//
//	offset file n words(hex) {word id} pointers {symbol offset pos source/target} | gloss
func readSynsets(path string) ([]*synset, error) {
	var synsets []*synset
	byOffset := map[string]*synset{}
	hypernyms := map[*synset][]string{}
	err := eachEntry(path, func(f []string) bool {
		if len(f) < 4 {
			return false
		}
		words, err := strconv.ParseUint(f[3], 16, 8)
		pointers := 5 + 2*int(words)
		if err != nil || words == 0 || len(f) < pointers || (len(f)-pointers)%4 != 0 {
			return false
		}
		s := &synset{offset: f[0], concrete: slices.Contains(concreteFiles, f[1])}
		for i := range int(words) {
			s.words = append(s.words, f[4+2*i])
		}
		for pointer := range slices.Chunk(f[pointers:], 4) {
			switch pointer[0] {
			case "@":
				hypernyms[s] = append(hypernyms[s], pointer[1])
			case "@i": // an individual, such as the Nile
				s.concrete = false
			}
		}
		synsets, byOffset[s.offset] = append(synsets, s), s
		return true
	})
	if err != nil {
		return nil, err
	}
	for _, s := range synsets {
		for _, offset := range hypernyms[s] {
			parent, ok := byOffset[offset]
			if !ok {
				return nil, fault.Input("%s: %s has the hypernym %s, which the file lacks; install WordNet again", path, s.words[0], offset)
			}
			s.parents, parent.children = append(s.parents, parent), append(parent.children, s)
		}
	}
	return synsets, nil
}

// markFirstSenses reads index.noun, whose lines begin with a word, "n" and the
// number of senses, and end with the senses' offsets, the most common first.
func markFirstSenses(path string, synsets []*synset) error {
	first := map[string]string{}
	err := eachEntry(path, func(f []string) bool {
		if len(f) < 4 {
			return false
		}
		senses, err := strconv.Atoi(f[2])
		if err != nil || senses < 1 || senses > len(f)-3 {
			return false
		}
		first[f[0]] = f[len(f)-senses]
		return true
	})
	for _, s := range synsets {
		s.first = first[strings.ToLower(s.words[0])] == s.offset
	}
	return err
}

// mostAncestors bounds the work on a damaged file. WordNet 3.0 needs under 40.
const mostAncestors = 500

func (s *synset) findAncestors() bool {
	queue := []*synset{s}
	for i := 0; i < len(queue) && len(queue) <= mostAncestors; i++ {
		for _, parent := range queue[i].parents {
			if !slices.Contains(queue, parent) {
				queue = append(queue, parent)
				parent.descendants++
			}
		}
	}
	s.ancestors = queue[1:]
	return len(queue) <= mostAncestors
}

// isBasic guesses whether people name things at this level. Kinds of a
// basic-level thing tend to be named after it (brown bear, sled dog), while
// kinds of a wider class (rodent, garment) have names of their own.
func (s *synset) isBasic() bool {
	const mostKinds = 200 // "dog" has 189; "bird", which passes the other test, 871
	word := s.words[0]
	if !s.concrete || s.descendants > mostKinds || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) && r != '-' }) {
		return false
	}
	namedAfter := 0
	for _, child := range s.children {
		if slices.ContainsFunc(child.words, func(w string) bool { return strings.HasSuffix(w, word) }) {
			namedAfter++
		}
	}
	return s.descendants <= 3 || 4*namedAfter >= len(s.children)
}

// name gives each synset a name of its own, among those taken so far.
func (s *synset) name(taken map[string]bool) string {
	name := s.words[0]
	if !s.first && len(s.parents) > 0 {
		name = fmt.Sprintf("%s_(%s)", name, s.parents[0].words[0])
	}
	if taken[name] {
		name = fmt.Sprintf("%s_(%s)", s.words[0], s.offset)
	}
	taken[name] = true
	return name
}

func synsetNorms(synsets []*synset) (*Norms, error) {
	for _, s := range synsets {
		if !s.findAncestors() {
			return nil, fmt.Errorf("%s has over %d hypernyms; install WordNet again", s.words[0], mostAncestors)
		}
	}
	basic := map[*synset]bool{}
	for _, s := range synsets {
		basic[s] = s.isBasic()
	}
	var concepts []string
	var features []Feature
	conceptNames, featureNames := map[string]bool{}, map[string]bool{}
	column := map[*synset]int{}
	for _, s := range synsets {
		if !basic[s] || slices.ContainsFunc(s.ancestors, func(a *synset) bool { return basic[a] }) {
			continue
		}
		concept := s.name(conceptNames)
		concepts = append(concepts, concept)
		for _, a := range s.ancestors {
			if _, ok := column[a]; !ok {
				column[a] = len(features)
				name := a.name(featureNames)
				features = append(features, Feature{Name: name, Question: "Is it a kind of " + gametext.Readable(name) + "?"})
			}
			features[column[a]].Yes = append(features[column[a]].Yes, concept)
		}
	}
	if len(features) == 0 {
		return nil, fmt.Errorf("none of its %d nouns is concrete and has a hypernym; install WordNet again", len(synsets))
	}
	n, err := New(concepts, features)
	if err != nil {
		return nil, err
	}
	n.reading.Layout = "WordNet"
	// WordNet's first sense of "fruit" is the botanist's, with acorns and seeds.
	if featureNames["edible_fruit"] {
		n.categories = map[string]string{"fruit": "edible_fruit"}
	}
	return n, nil
}
