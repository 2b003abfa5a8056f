package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twentyq/internal/elicit"
	"twentyq/internal/fault"
)

func TestOnlyItemsEnterAReferenceSet(t *testing.T) {
	const clean = "[cat owl]"
	for content, want := range map[string]string{
		"cat\nowl\n":                                  clean,
		"Animals:\n1. cat\n2. owl\n":                  clean,
		"Our set\n\nItem\ncat\nNA\nowl\n":             clean,
		"Our set\n\nitem;theme\ncat;pet\nowl;bird\n":  clean,
		"item,theme,remarks\ncat,pet,\nowl,bird,ok\n": clean,
		"Concepts\ncat\nowl\n":                        clean,
		"Our set\n\ncat\nowl\n":                       "may be a title",
		"\"x\"\n\"cat\"\n\"owl\"\n":                   "may be a title",
	} {
		for _, name := range []string{"set.csv", "set.txt"} {
			path := filepath.Join(t.TempDir(), name)
			if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
			ref, err := Env{}.readReference(path, NormsChoice{})
			if err == nil && fmt.Sprint(ref.all) != want || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s with %q gave %v, %v", name, content, ref, err)
			}
		}
	}
}

func TestAnItemOfAReferenceSetMayHaveAComma(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"set.txt", "cat\nParis, Texas\nowl\n", "[cat Paris, Texas owl]"},
		{"set.txt", "Paris, Texas\ncat\nowl\n", "[Paris, Texas cat owl]"},
		{"set.txt", "item\ncat\nowl\nParis, Texas\n", "[cat owl Paris, Texas]"},
		{"set.csv", "cat\n\"Paris, Texas\"\nowl\n", "[cat Paris, Texas owl]"},
		{"set.csv", "cat\nParis, Texas\nowl\n", "put quotes around"},
		{"set.csv", "item\ncat\nowl\nParis, Texas\n", "put quotes around"},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if err := os.WriteFile(path, []byte(c.content), 0o644); err != nil {
			t.Fatal(err)
		}
		ref, err := Env{}.readReference(path, NormsChoice{})
		if err == nil && fmt.Sprint(ref.all) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q gave %v, %v", c.name, c.content, ref, err)
		}
	}
}

func TestAReferenceSetWarnsOnceAboutItsEncoding(t *testing.T) {
	for _, content := range []string{"item\ncat\nnand\xfa\n", "cat\nnand\xfa\n", "item,flies\ncat,no\nnand\xfa,yes\n"} {
		path, said := filepath.Join(t.TempDir(), "set.txt"), ""
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		say := func(format string, args ...any) { said += fmt.Sprintf(format, args...) }
		ref, err := Env{Notef: say, Warnf: say}.readReference(path, NormsChoice{})
		if err != nil || fmt.Sprint(ref.all) != "[cat nandú]" || strings.Count(said, "is not UTF-8") != 1 {
			t.Errorf("%q gave %v, %v and the messages %q", content, ref, err, said)
		}
	}
}

// A file gives a reference set of distinct names, or is refused as bad input.
func FuzzReference(f *testing.F) {
	f.Add("Animals:\n1. cat\n2. owl\n", uint8(0))
	f.Add("item;theme\ncat;pets\nowl;A bird\n", uint8(1))
	f.Add("item,flies\ncat,no\nowl,yes\n", uint8(1))
	f.Add(`[{"target": "cat", "theme": "pets"}, {"candidates": ["owl", "hen"]}]`, uint8(2))
	dir, quiet := f.TempDir(), func(string, ...any) {}
	f.Fuzz(func(t *testing.T, content string, name uint8) {
		path := filepath.Join(dir, []string{"set.txt", "set.csv", "set.json"}[name%3])
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		ref, err := Env{Notef: quiet, Warnf: quiet}.readReference(path, NormsChoice{})
		if fault.IsInput(err) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for _, theme := range []string{"", "pet", "birds"} {
			items, _ := ref.itemsFor(theme)
			if sorted := slices.Sorted(slices.Values(items)); len(items) == 0 || sorted[0] == "" || len(slices.Compact(sorted)) < len(items) {
				t.Errorf("the theme %q has the items %q", theme, items)
			}
		}
	})
}

func TestTooManyListsAreRefused(t *testing.T) {
	_, err := ElicitJob{Concepts: make([]elicit.Concept, 2001), Runs: 1000}.Forecast()
	if err == nil || !strings.Contains(err.Error(), "the limit is 2000000") {
		t.Errorf("got %v", err)
	}
}
