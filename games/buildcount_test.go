package games

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCountSetsAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 4))
		grid := randomGrid(r, 8+r.IntN(4), 2+r.IntN(12))
		o := BuildOptions{Size: 4}
		if seed%2 == 0 {
			o.Categories = []string{"left", "right"}
		}
		want := grid.countSpaces(o.Size, o.Categories != nil)
		got, err := CountSets(grid.norms(t), o, 5000)
		if err != nil || got.Sets != want || !got.Proved || len(got.Categories) != len(o.Categories) {
			t.Fatalf("seed %d: %+v, %v; brute force finds %d", seed, got, err, want)
		}
		if got, _ := CountSets(grid.norms(t), o, want); want > 0 && (got.Sets != want || got.Proved) {
			t.Fatalf("seed %d: %+v, but %d are enough", seed, got, want)
		}
	}
}

func TestCountFlatSets(t *testing.T) {
	// Of the ten triples, three have both bats.
	n := labelGrid{concepts: strings.Fields("bat_(animal) bat_(club) cat dog elk")}.norms(t)
	for enough, want := range map[int]int{5: 5, 7: 7, 8: 7} {
		got, err := CountSets(n, BuildOptions{Flat: true, Size: 3}, enough)
		if err != nil || got.Sets != want || got.Proved != (want < enough) {
			t.Errorf("counting to %d: %+v, %v", enough, got, err)
		}
	}
}

func TestThemesHaveNoSetsToCount(t *testing.T) {
	_, err := CountSets(labelGrid{concepts: strings.Fields("cat dog elk")}.norms(t), BuildOptions{Themes: true}, 5)
	inputError(t, err, "no sets to count")
}
