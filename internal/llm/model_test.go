package llm

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"twentyq/internal/journal"
)

func TestModelFromAStudyFile(t *testing.T) {
	var m Model
	err := yaml.Unmarshal([]byte(`
model: qwen
base-url: http://Cluster:80/v1
key-variable: LAB_KEY
temperature: 0
top-p: 0.9
max-tokens: 50
reasoning-effort: low
extra-body: {kwargs: {think: false}, seed: null}
price: 0.15/0.6`), &m)
	if err != nil {
		t.Fatal(err)
	}
	fixed, free := Options{Models: map[string]Model{"oracle": m}}.Settings()
	maps.DeleteFunc(free, func(name, _ string) bool { return !strings.HasPrefix(name, "oracle-") })
	if want := map[string]string{
		"oracle-model": "qwen", "oracle-temperature": "0", "oracle-top-p": "0.9", "oracle-reasoning-effort": "low",
		"oracle-extra-body": `{"kwargs":{"think":false},"seed":null}`,
	}; !maps.Equal(fixed, want) {
		t.Errorf("fixed: %v", fixed)
	}
	if want := map[string]string{"oracle-base-url": "http://cluster", "oracle-max-tokens": "50", "oracle-price": "0.15/0.6"}; !maps.Equal(free, want) {
		t.Errorf("free: %v", free)
	}
	if err := yaml.Unmarshal([]byte("price: 2"), &m); err != nil || *m.Price != (Price{Input: 2, Output: 2}) {
		t.Errorf("one number gave %v, %v", m.Price, err)
	}
}

func TestAPriceStaysWithItsModel(t *testing.T) {
	shared := Model{Name: "small", MaxTokens: 9, Price: &Price{Input: 1, Output: 2}}
	if got := (Model{}).Or(shared); !reflect.DeepEqual(got, shared) {
		t.Errorf("got %+v", got)
	}
	if got := (Model{Name: "large"}).Or(shared); !reflect.DeepEqual(got, Model{Name: "large", MaxTokens: 9}) {
		t.Errorf("got %+v", got)
	}
}

func FuzzPrice(f *testing.F) {
	for _, seed := range []string{"0.15/0.60", "2", "0,15", "NaN", "-1/2", "1/inf", "1/2/3", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		var p, again Price
		if p.UnmarshalText([]byte(written)) != nil {
			return
		}
		if err := again.UnmarshalText([]byte(p.String())); err != nil || again != p || p.Cost(journal.Tokens{Prompt: 2, Cached: 1, Completion: 1}) < 0 {
			t.Errorf("%q gave %v, then %v, %v", written, p, again, err)
		}
	})
}

func TestAFurtherVoterIsGivenTheOraclesSetting(t *testing.T) {
	wantText(t, needsPrice("oracle-2").Error(), "give --oracle-price")
}
