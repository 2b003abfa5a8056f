package archive

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twentyq/internal/study"
	"twentyq/norms"
)

const released = "../../cmd/twentyq/testdata/format1"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// playStudy runs a study, in whose text NORMS is the absolute path of a small file of norms.
func playStudy(t *testing.T, content string) string {
	t.Helper()
	dir := t.TempDir()
	table, err := filepath.Abs(released + "/norms.csv")
	must(t, err)
	file, out := filepath.Join(dir, "study.yaml"), filepath.Join(dir, "out")
	must(t, os.WriteFile(file, []byte(strings.ReplaceAll(content, "NORMS", table)), 0o644))
	s, err := study.ReadFile(file)
	must(t, err)
	plan, err := s.Prepare(t.Context(), quiet(), study.Options{Dir: out})
	must(t, err)
	must(t, plan.Play(t.Context()))
	return out
}

func saveResults(t *testing.T, dir string) {
	t.Helper()
	results, err := study.AnalyzeFolder(t.Context(), quiet(), dir)
	must(t, err)
	must(t, results.Save(t.Context()))
}

// files is a zip's content, by name.
type files map[string]string

func archiveOf(t *testing.T, dir string, o Options) (files, *Written) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "a.zip")
	written, err := Write(t.Context(), dir, name, o)
	must(t, err)
	return readZip(t, name), written
}

func readZip(t testing.TB, name string) files {
	t.Helper()
	z, err := zip.OpenReader(name)
	must(t, err)
	defer z.Close()
	all := files{}
	for _, f := range z.File {
		r, err := f.Open()
		must(t, err)
		content, err := io.ReadAll(r)
		must(t, err)
		all[f.Name] = string(content)
	}
	return all
}

// with returns the files with one replacement in one of them, and with checksums that hide it.
func (f files) with(t *testing.T, name, from, to string) files {
	t.Helper()
	if !strings.Contains(f[name], from) {
		t.Fatalf("%s lacks %q:\n%.600s", name, from, f[name])
	}
	edited := maps.Clone(f)
	edited[name] = strings.Replace(f[name], from, to, 1)
	return edited.signed()
}

func (f files) signed() files {
	delete(f, checksumsFile)
	sums := ""
	for _, name := range slices.Sorted(maps.Keys(f)) {
		sums += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(f[name])), name)
	}
	f[checksumsFile] = sums
	return f
}

// zipped packs the files, and lets more add others.
func (f files) zipped(t testing.TB, more func(*zip.Writer)) []byte {
	t.Helper()
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		addFile(t, z, &zip.FileHeader{Name: name}, f[name])
	}
	if more != nil {
		more(z)
	}
	must(t, z.Close())
	return b.Bytes()
}

func addFile(t testing.TB, z *zip.Writer, header *zip.FileHeader, content string) {
	t.Helper()
	w, err := z.CreateHeader(header)
	must(t, err)
	_, err = io.WriteString(w, content)
	must(t, err)
}

func checkBytes(t *testing.T, content []byte, maxSize int64) (*Checked, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "a.zip")
	must(t, os.WriteFile(name, content, 0o644))
	return Check(t.Context(), name, maxSize)
}

func (f files) check(t *testing.T) *Checked {
	t.Helper()
	checked, err := checkBytes(t, f.zipped(t, nil), DefaultMaxSize)
	must(t, err)
	return checked
}

func (f files) passes(t *testing.T) *Checked {
	t.Helper()
	checked := f.check(t)
	if len(checked.Differences) > 0 || checked.Tables < 5 {
		t.Errorf("%d tables were compared, and these differ: %v", checked.Tables, checked.Differences)
	}
	return checked
}

func (f files) fails(t *testing.T, want string) {
	t.Helper()
	if got := fmt.Sprint(f.check(t).Differences); !strings.Contains(got, want) {
		t.Errorf("the differences are %s, and lack %q", got, want)
	}
}

func (f files) lacks(t *testing.T, secrets ...string) {
	t.Helper()
	for name, content := range f {
		content = strings.ToLower(name + "\n" + content)
		for _, secret := range secrets {
			if strings.Contains(content, strings.ToLower(secret)) {
				t.Errorf("%s contains %q", name, secret)
			}
		}
	}
}

// cell replaces the value in a row and column of a CSV file that has no quoted commas. The header is row 1.
func (f files) cell(t *testing.T, name string, row int, column, value string) files {
	t.Helper()
	lines := strings.Split(f[name], "\n")
	cells := strings.Split(lines[row-1], ",")
	cells[slices.Index(strings.Split(lines[0], ","), column)] = value
	lines[row-1] = strings.Join(cells, ",")
	return f.with(t, name, f[name], strings.Join(lines, "\n"))
}

func TestTheSameFolderGivesTheSameZip(t *testing.T) {
	dir := playStudy(t, "games: [{sets-per-pair: 1, size: 4}]\nconditions: [{questioner: random}, {questioner: optimal}]\nfigures: {format: [svg, pdf]}\n")
	name := filepath.Join(dir, "inside.zip")
	var zips [2]files
	var raw [2][]byte
	for i := range zips {
		written, err := Write(t.Context(), dir, name, Options{})
		must(t, err)
		if len(written.Unknown)+len(written.Warnings)+len(written.LeftOut) > 0 {
			t.Errorf("got %+v", written)
		}
		zips[i] = readZip(t, name)
		raw[i], err = os.ReadFile(name)
		must(t, err)
	}
	for name := range zips[0] {
		if zips[0][name] != zips[1][name] {
			t.Errorf("%s differs", name)
		}
	}
	if !bytes.Equal(raw[0], raw[1]) {
		t.Error("the zips differ")
	}
	for _, name := range []string{"study-as-run.yaml", "runs/random/games.jsonl", "runs/random/run.json", "runs/random/features.json"} {
		if own, _ := os.ReadFile(filepath.Join(dir, name)); len(own) == 0 || string(own) != zips[0][name] {
			t.Errorf("%s is not as in the folder", name)
		}
	}
	if notes := zips[0].passes(t).Notes; notes != nil {
		t.Errorf("notes: %q", notes)
	}
}

func TestRunsWithoutAStudyFileAreArchivedOneAtATime(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "runs"), 0o755))
	if _, err := Write(t.Context(), dir, filepath.Join(dir, "a.zip"), Options{}); err == nil || !strings.Contains(err.Error(), "one run at a time") {
		t.Errorf("got %v", err)
	}
}

func TestCheckNamesWhatDiffers(t *testing.T) {
	f, _ := archiveOf(t, released+"/bots", Options{IncludeNorms: true})
	f.passes(t)
	f.cell(t, "tables/games.csv", 3, "questions", "99").fails(t, `tables/games.csv, row 3, column questions: the table has "99"`)
	f.cell(t, "tables/games.csv", 2, "regret", "7.5").fails(t, "row 2, column regret")
	f.cell(t, "tables/games.csv", 2, "repeat", "01").fails(t, "row 2, column repeat")
	f.cell(t, "tables/games.csv", 1, "hs", "invented").fails(t, "column invented: the records give no such column")
	f.with(t, "tables/summary.json", `"units": `, `"units": 1`).fails(t, "tables/summary.json, at .runs[0].units")
	f.with(t, "tables/summary.md", "Games", "Games 3").fails(t, "tables/summary.md, line ")
	f.with(t, "tables/invented.csv", "", "a\n").fails(t, "tables/invented.csv is not a table")
	records := f["runs/bots/games.jsonl"]
	f.with(t, "runs/bots/games.jsonl", records[:strings.Index(records, "\n")+1], "").fails(t, "tables/summary.csv, row 2, column games")
	rows := strings.SplitAfter(f["tables/games.csv"], "\n")
	f.with(t, "tables/games.csv", rows[len(rows)-2], "").fails(t, "the records give more rows")

	unsigned := maps.Clone(f)
	unsigned["README.md"] += "x"
	unsigned["extra.txt"] = ""
	delete(unsigned, "tables/turns.csv")
	for _, want := range []string{"README.md does not match", "extra.txt has no checksum", "tables/turns.csv has a checksum, but is missing"} {
		unsigned.fails(t, want)
	}
	unsigned.signed().fails(t, "tables/turns.csv is missing")

	older := f.with(t, contentsFile, `"twentyq `, `"twentyq v0`).with(t, "tables/summary.md", "Games", "Plays")
	if notes := fmt.Sprint(older.passes(t).Notes); !strings.Contains(notes, "summary.md") {
		t.Errorf("notes: %s", notes)
	}
	older.cell(t, "tables/games.csv", 3, "questions", "99").fails(t, "row 3, column questions")
}

func TestWithheldNorms(t *testing.T) {
	const design = "games: [{name: ours, size: 4, sets-per-pair: 1}, {name: own, norms: 'NORMS', size: 4, flat: true, sets: 3}]\nfigures: {format: [svg]}\n" +
		"factors: {games: [ours, own], questioner: [random, baseline]}\n"
	for name, analysis := range map[string]string{"default": "", "regret is tested": "analysis: {measures: [questions, mean_regret], primary: [questions, mean_regret]}\n"} {
		t.Run(name, func(t *testing.T) {
			dir := playStudy(t, design+analysis)
			saveResults(t, dir)
			f, written := archiveOf(t, dir, Options{})
			if written.Warnings != nil {
				t.Errorf("warnings: %q", written.Warnings)
			}
			features := slices.DeleteFunc(slices.Collect(maps.Keys(f)), func(name string) bool { return !strings.HasSuffix(name, "/features.json") })
			if len(features) != 2 || !strings.Contains(features[0], "ours") || !written.OwnNormsWithheld {
				t.Errorf("the archive has %q", features)
			}
			table, err := os.ReadFile(released + "/norms.csv")
			must(t, err)
			if sum := fmt.Sprintf("%x", sha256.Sum256(table)); !strings.Contains(f[readmeFile], sum) {
				t.Error("the README lacks the norms' checksum")
			}
			f.lacks(t, "testdata", os.TempDir()+"/")
			if notes := fmt.Sprint(f.passes(t).Notes); !strings.Contains(notes, "tables/questions.csv: eig_best, regret, regret_missing") {
				t.Errorf("notes: %s", notes)
			}
			// The first rows are of the built-in norms, so their regret is still checked.
			f.cell(t, "tables/summary.csv", 2, "model", "m").fails(t, "column model")
			f.with(t, "tables/summary.json", `"mean_regret": `, `"mean_regret": 7, "x": `).fails(t, ".runs[0].summary.mean_regret")
		})
	}
}

func TestOthersNormsNeverGoIn(t *testing.T) {
	catalog, err := os.ReadFile("../../data/catalog.tsv")
	must(t, err)
	if !bytes.Contains(catalog, []byte(mcRaeChecksums[0])) {
		t.Error("the catalog has another checksum for the McRae norms")
	}
	if !othersNorms(norms.Source{Name: "mine.xlsx", SHA256: mcRaeChecksums[1]}) || !othersNorms(norms.Source{Name: "CONCS_FEATS_concstats_brm.csv"}) {
		t.Error("a copy of the McRae norms counts as the user's own")
	}
	for _, source := range []string{`"mcrae"`, `"wordnet:/usr/share/wordnet"`, `"answers.csv", "model_labelled": true`} {
		dir := copyOf(t, "bots")
		replaceIn(t, dir+"/run.json", `"norms.csv"`, source)
		f, _ := archiveOf(t, dir, Options{IncludeNorms: true})
		if _, ok := f["runs/bots/features.json"]; ok {
			t.Errorf("the rows of %s went in", source)
		}
		f.lacks(t, "/usr/share")
		f.passes(t)
	}
}

func TestUnfinishedStudyWithStaleTables(t *testing.T) {
	dir := playStudy(t, "games: [{sets-per-pair: 1, size: 4}]\nconditions: [{questioner: random}, {questioner: optimal}]\nfigures: {format: [svg]}\n")
	saveResults(t, dir)
	must(t, os.RemoveAll(dir+"/runs/optimal"))
	records, err := os.ReadFile(dir + "/runs/random/games.jsonl")
	must(t, err)
	must(t, os.WriteFile(dir+"/runs/random/games.jsonl", records[:len(records)-9], 0o644))
	must(t, os.WriteFile(dir+"/tables/private notes.csv", []byte("a\n"), 0o644))

	f, written := archiveOf(t, dir, Options{})
	f.passes(t)
	f.lacks(t, "private notes")
	for _, want := range []string{`no run of "optimal"`, "random is unfinished", "tables/games.csv, row", "private notes.csv"} {
		if got := fmt.Sprint(written.Warnings, written.Unknown); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", got, want)
		}
	}
}

// Never make these zips again: every later version must check them. Their figures
// and reports, which the check doesn't compute, were taken out to keep them small.
func TestStoredArchives(t *testing.T) {
	for _, name := range []string{fixture, "testdata/format1-factorial.zip", "testdata/format1-run.zip"} {
		checked, err := Check(t.Context(), name, DefaultMaxSize)
		if err != nil || len(checked.Differences) > 0 || checked.Tables < 5 {
			t.Errorf("%s: %+v, %v", name, checked, err)
		}
	}
}

const fixture = "testdata/format1-study.zip"
