package report

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"twentyq/games"
	"twentyq/metrics"
)

func TestWrapFitsTheScreenAndLosesNothing(t *testing.T) {
	pieces := []string{" ", " ", "\n", "a", "word", "é", "猫", "👩‍🔬", strings.Repeat("x", 90)}
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var content string
		for range random.IntN(120) {
			content += pieces[random.IntN(len(pieces))]
		}
		got := Wrap("  Q: ", content)
		if squeeze(got) != "Q:"+squeeze(content) {
			t.Fatalf("%q became %q", content, got)
		}
		for i, line := range strings.Split(got, "\n") {
			if uniseg.StringWidth(line) > 80 || i > 0 && !strings.HasPrefix(line, "     ") {
				t.Fatalf("line %d of %q is %q", i, content, line)
			}
		}
	}
}

func TestWhereKnowsEveryFlag(t *testing.T) {
	turn := metrics.TurnScore{
		Type: metrics.CS, Verdict: games.Unclear, Measured: true,
		Unnecessary: true, Trivial: true, Contradictory: true, Spoiler: true, Conflict: true,
	}
	if got := turnFlags(&turn); !slices.Equal(got, flagNames[2:]) {
		t.Errorf("a turn has the flags %v, and --where knows %v", got, flagNames)
	}
}
