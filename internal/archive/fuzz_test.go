package archive

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twentyq/internal/fault"
)

// FuzzCheck scores a whole study each time, so these two try its readers far more often.

// A zip is refused as bad input, or has only names that stay inside its folder.
func FuzzZip(f *testing.F) {
	f.Add(files{contentsFile: `{"format": 1}`, "runs/a/run.json": "{}"}.signed().zipped(f, nil))
	path := filepath.Join(f.TempDir(), "a.zip")
	f.Fuzz(func(t *testing.T, content []byte) {
		must(t, os.WriteFile(path, content, 0o644))
		z, err := openZip(path, 16<<20)
		if fault.IsInput(err) {
			return
		}
		must(t, err)
		defer z.close()
		for name := range z.files {
			if !filepath.IsLocal(name) {
				t.Errorf("the name %q passed", name)
			}
		}
		if z.files[checksumsFile] != nil {
			if _, _, err := z.verify(t.Context()); !fault.IsInput(err) {
				must(t, err)
			}
		}
	})
}

// A stored table equals the computed one only if it has that one's value.
func FuzzStoredTable(f *testing.F) {
	computed := [][2]string{{"tables/a.csv", "run,mean\nzebra,1.5\n"}, {"tables/a.json", `{"runs": [{"run": "zebra", "mean": 1.5}]}`}}
	for i, table := range computed {
		f.Add(uint8(i), table[1])
	}
	f.Fuzz(func(t *testing.T, kind uint8, stored string) {
		table := computed[kind%2]
		c := &comparison{file: table[0]}
		c.compare(strings.NewReader(stored), strings.NewReader(table[1]), int64(len(stored)))
		// JSON may spell the name with escapes.
		if c.count == 0 && !strings.Contains(stored, "zebra") && !strings.Contains(stored, `\u`) {
			t.Error("no difference was found")
		}
	})
}
