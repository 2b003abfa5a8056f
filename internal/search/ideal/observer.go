package ideal

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"twentyq/internal/search/board"
	"twentyq/internal/search/planner"
	"twentyq/norms"
)

// An Observer forgets its spaces once they take about firstBytes. Many runs never return to a
// space, so it takes up to mostBytes only after one that it has forgotten has come back.
const firstBytes, mostBytes = 4 << 20, 128 << 20

// An Observer remembers the spaces that it has seen. It is safe for concurrent use.
type Observer struct {
	finder board.Finder
	index  *board.Index
	bytes  atomic.Int64

	mu sync.Mutex
	// concepts has the concept that the finder found for each candidate.
	concepts map[string]string
	spaces   map[string]*Space
	key      []byte
	// seen has a hash of every game so far, and cameBack is set once one was built twice.
	seen     map[uint64]bool
	cameBack bool
}

var hashSeed = maphash.MakeSeed()

// New returns an observer who knows the norms. They may be nil, since the questions about
// a category need none.
func New(n *norms.Norms) *Observer {
	if n == nil {
		n, _ = norms.New(nil, nil) // empty norms can't be invalid
	}
	return &Observer{
		finder: board.NewFinder(n), index: board.NewIndex(n),
		concepts: map[string]string{}, spaces: map[string]*Space{}, seen: map[uint64]bool{},
	}
}

// concept returns "" for a candidate that the norms lack.
func (o *Observer) concept(candidate string) string {
	concept, ok := o.concepts[candidate]
	if !ok {
		concept, _ = o.finder.Lookup(candidate)
		o.concepts[candidate] = concept
	}
	return concept
}

// Of returns the space of a valid game, which must not be changed afterwards.
func (o *Observer) Of(g board.Game) *Space {
	o.mu.Lock()
	defer o.mu.Unlock()
	if bytes := o.bytes.Load(); bytes > mostBytes || bytes > firstBytes && !o.cameBack {
		o.spaces = map[string]*Space{}
		o.bytes.Store(0)
	}
	// Games that differ only in what is given share everything but their start.
	o.key = appendGame(o.key[:0], g)
	whole := o.spaces[string(o.key)]
	if whole == nil {
		hash := maphash.Bytes(hashSeed, o.key)
		o.cameBack, o.seen[hash] = o.cameBack || o.seen[hash], true
		whole = o.newSpace(g)
		o.spaces[string(o.key)] = whole
		o.bytes.Add(int64(len(o.key) + (len(whole.Features)+20)*(g.Size()+120)))
	}
	if len(g.RuledOut) == 0 {
		return whole
	}
	o.key = appendNames(o.key, g.RuledOut)
	s := o.spaces[string(o.key)]
	if s == nil {
		s = &Space{whole.Given(g.RuledOut), whole.shared}
		o.spaces[string(o.key)] = s
		o.bytes.Add(int64(2*len(o.key) + 8*g.Size()))
	}
	return s
}

func appendNames(key []byte, names []string) []byte {
	key = binary.AppendUvarint(key, uint64(len(names)))
	for _, name := range names {
		key = append(binary.AppendUvarint(key, uint64(len(name))), name...)
	}
	return key
}

// appendGame appends bytes that identify a game, apart from what is given.
func appendGame(key []byte, g board.Game) []byte {
	key = binary.AppendUvarint(appendNames(strconv.AppendBool(key, g.StopKnown), g.Candidates), uint64(len(g.Hypotheses)))
	for _, members := range g.Hypotheses {
		key = appendNames(key, members)
	}
	key = binary.AppendUvarint(key, uint64(len(g.Priors)))
	for _, prior := range g.Priors {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(prior))
	}
	return key
}

func (o *Observer) newSpace(g board.Game) *Space {
	s := &Space{shared: &shared{observer: o, inNorms: slices.Repeat([]bool{true}, g.Size()), sets: map[string]float64{}}}
	s.complete = slices.Clone(s.inNorms)
	candidates := g.Candidates
	if g.RuledOut = nil; len(g.Hypotheses) == 0 {
		g.Candidates = make([]string, len(candidates))
		for i, candidate := range candidates {
			concept := o.concept(candidate)
			g.Candidates[i], s.inNorms[i], s.complete[i] = concept, concept != "", o.index.Complete(concept)
		}
	}
	s.Board = o.index.Board(g)
	s.Candidates = candidates
	seen := map[string]int{}
	for _, f := range s.Features {
		if _, ok := seen[f.Labels]; !ok {
			seen[f.Labels], s.splits = len(s.splits), append(s.splits, f.Labels)
		}
		s.splitOf, s.manyAnswers = append(s.splitOf, seen[f.Labels]), s.manyAnswers || len(f.Answers) > 2
	}
	s.costs = sync.OnceValue(func() *planner.Costs {
		b, err := planner.FromLabels(g.Size(), s.plannable(), s.Weights, planner.StopRule(g.StopKnown))
		if err != nil {
			panic("ideal: the space of an invalid game: " + err.Error())
		}
		return planner.NewCosts(b, planner.Limits{Steps: steps, Memory: searchBytes})
	})
	return s
}

// plannable returns the splits with a known answer in place of each unknown one. No set
// is searched for which that could matter.
func (s *Space) plannable() []string {
	splits := slices.Clone(s.splits)
	for i, labels := range splits {
		splits[i] = strings.ReplaceAll(labels, string(norms.Unknown), string(norms.No))
	}
	return splits
}
