package roles

import (
	"testing"

	"twentyq/games"
)

func TestTheCoderIsAskedOnlyAboutWordsThatSomeoneSaid(t *testing.T) {
	for _, c := range []struct {
		verdict        games.Verdict
		said           string
		imported, want bool
	}{
		{games.Unclear, "I don't know.", false, false},
		{games.Unclear, "I don't know.", true, true},
		{games.Unclear, "Macché", false, true},
		{"", "I don't know.", false, true},
		{"", "Yes!", true, false},
		{games.Stated, "red", true, false},
	} {
		if got := needsVerdict(c.verdict, c.said, c.imported); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
