package jsontree

import (
	"slices"
	"strings"
	"testing"

	"twentyq/internal/fault"
)

const typed = `{"zoo": [" owl ", 7],
 "none": null,

 "size": "8"}`

func TestValuesKeepOrderAndLine(t *testing.T) {
	root, err := Parse("f.json", typed)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, member := range root.Members() {
		got = append(got, member.Key+" "+member.Place())
	}
	if want := []string{"zoo f.json:1", "none f.json:2", "size f.json:4"}; !slices.Equal(got, want) {
		t.Errorf("the members are %q", got)
	}
	if zoo, err := root.Get("zoo").Texts(); err != nil || !slices.Equal(zoo, []string{"owl", "7"}) {
		t.Errorf("the list is %q, %v", zoo, err)
	}
	if root.Get("none") != nil || root.Get("absent").Get("deeper") != nil {
		t.Error("null or an absent key has a value")
	}
}

func TestErrorsGiveThePlace(t *testing.T) {
	root, err := Parse("f.json", typed)
	if err != nil {
		t.Fatal(err)
	}
	_, quoted := root.Get("size").Number()
	_, twice := Parse("f.json", "{\"a\": 1,\n\"a\": 2}")
	_, curly := Parse("f.json", "[\n“a”]")
	for want, err := range map[string]error{
		`f.json:4: "size" is text in quotes, but should be a number`: quoted,
		`f.json:2: the key "a" is already on line 1`:                 twice,
		`f.json:2: this is not valid JSON: “ is a word processor's`:  curly,
		`f.json:4: unknown key "size"`:                               root.Only("zoo", "none", "sizes"),
	} {
		if !fault.IsInput(err) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
