package words

import (
	"strings"
	"testing"

	"twentyq/internal/fault"
)

func TestAHugeLanguageFileIsRefused(t *testing.T) {
	if _, err := read("mine.yaml", english().source+strings.Repeat("\n", maxFile)); !fault.IsInput(err) || !strings.Contains(err.Error(), "over 1 MB") {
		t.Errorf("got %v", err)
	}
}

func TestNoBreakSpacesAreKeptOnlyInTexts(t *testing.T) {
	w, err := parse("fr.yaml", "language:\n\u00a0\u00a0code:\u00a0fr\n  ask: Question\u00a0?\n")
	if err != nil || w.Code() != "fr" || w.Say("language.ask") != "Question\u00a0?" {
		t.Errorf("got %v, %v", w, err)
	}
}

// FuzzLanguageFile puts text in place of some bytes of the English file.
func FuzzLanguageFile(f *testing.F) {
	f.Add(uint16(900), uint8(3), "{count}: [a]\n")
	f.Fuzz(func(t *testing.T, at uint16, length uint8, text string) {
		source := english().source
		start := int(at) % len(source)
		if _, err := read("mine.yaml", source[:start]+text+source[min(start+int(length), len(source)):]); err != nil && !fault.IsInput(err) {
			t.Errorf("not an input error: %v", err)
		}
	})
}
