package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"twentyq/internal/cli/frame"
	"twentyq/internal/cluster/merge"
	"twentyq/internal/llm"
	"twentyq/internal/testkit/llmtest"
)

// sameFiles requires a's files, but for those under the skipped names, to be in b with the same bytes.
func sameFiles(tb testing.TB, a, b string, skipped ...string) {
	tb.Helper()
	skipped = append(skipped, "messages.txt") // it logs the last command, with its paths
	count := 0
	err := fs.WalkDir(os.DirFS(a), ".", func(name string, entry fs.DirEntry, err error) error {
		for _, skip := range skipped {
			if strings.HasPrefix(name, skip) {
				return nil
			}
		}
		if err != nil || entry.IsDir() {
			return err
		}
		count++
		want, _ := os.ReadFile(filepath.Join(a, name))
		got, err := os.ReadFile(filepath.Join(b, name))
		if string(got) != string(want) {
			tb.Errorf("%s differs between %s and %s", name, a, b)
		}
		return err
	})
	if err != nil || count == 0 {
		tb.Errorf("compared %d files: %v", count, err)
	}
}

// shards runs a command as n shards, into s1, s2, …, and returns those names.
func (l *lab) shards(line string, n int) (dirs string) {
	l.Helper()
	for i := 1; i <= n; i++ {
		l.ok(fmt.Sprintf("%s --shard %d/%d -o s%[2]d", line, i, n))
		dirs = fmt.Sprintf("s%d %s", i, dirs)
	}
	return dirs
}

func (l *lab) sameAnalysis(a, b string) {
	l.Helper()
	for _, flags := range []string{"--format json", "--by question --format csv"} {
		if got, want := l.ok("analyze "+flags+" "+b), l.ok("analyze "+flags+" "+a); got != want {
			l.Errorf("analyze %s gives for %s:\n%s\nand for %s:\n%s", flags, a, want, b, got)
		}
	}
}

func TestMergedBotsAreOneProcess(t *testing.T) {
	l := newLab(t, fakeWorld)
	const play = "play games.json --questioner forgetful --all-targets --repeats 2 --answer-noise 0.1"
	l.ok(play + " -o one/run")
	parts := l.shards(play, 5)
	l.says(0, "merge "+parts+"-o many/run", "192 games from 5 shards, 192 of them new")
	l.sameAnalysis("one/run", "many/run")
	l.says(0, play+" -o many/run", "192 of them earlier")
	sameFiles(t, l.path("one/run"), l.path("many/run"), "games.jsonl")

	stdout, stderr := l.exits(0, "analyze s1")
	l.holds(stdout+stderr, "s1 (shard 1/5)", "of the run's 192 games")
	l.says(2, play+" -o s1", `shard was "1/5"`)
	l.says(2, play+" --shard 2/5 -o s1", `shard was "1/5"`)
	l.holds(l.ok(play+" --shard 1/4 --dry-run -o new"), "48 games to play")

	// Again, and after a crash that tore a line.
	whole := l.read("many/run/games.jsonl")
	l.says(0, "merge "+parts+"-o many/run", " 0 of them new")
	l.write("many/run/games.jsonl", whole[:len(whole)/2])
	l.ok("merge " + parts + "-o many/run")
	if l.read("many/run/games.jsonl") != whole {
		t.Error("a second merge gave other records")
	}
}

func TestMergeRefuses(t *testing.T) {
	l := newLab(t, fakeWorld)
	l.shards("play games.json", 3)
	l.ok("play games.json --shard 3/3 --seed 2 -o seeded")
	l.ok("play games.json --shard 3/4 -o fourth")
	l.ok("play games.json --questioner baseline -o whole")
	l.ok("play games.json -o edited")
	l.write("edited/games.jsonl", strings.Replace(l.read("edited/games.jsonl"), "Is it", "Was it", 1))
	l.write("mine/thesis.tex", "")
	for line, want := range map[string]string{
		"s1 -o m":            "missing: shard 2-3 of 3",
		"s1 s2 s3 s2 -o m":   "shard 2/3 is given twice",
		"s1 s2 seeded -o m":  `(seeded) was made with other settings than shard 1/3 (s1): seed was "1"`,
		"s1 s2 fourth -o m":  "(fourth) divide the work differently",
		"s1 s2 whole -o m":   "whole is not a shard",
		"s1 s2 gone -o m":    "no folder gone",
		"s1 s2 mine -o m":    "mine contains no run",
		"s1 s2 s3 -o s1":     "among the shards",
		"s1 s2 s3 -o whole":  `questioner was "baseline"`,
		"s1 s2 s3 -o mine":   "thesis.tex",
		"s1 s2 s3 -o edited": "never replaced",
		"s1 s2 s3":           "-o",
	} {
		l.says(2, "merge "+line, want)
	}
	records := l.read("s2/games.jsonl")
	l.write("s2/games.jsonl", records[:len(records)-20])
	l.says(2, "merge s1 s2 -o m", "still to run: 2-3", "shard 2/3 (s2) is unfinished: it has 3 of its 4")
	l.write("s2/games.jsonl", l.read("s1/games.jsonl"))
	l.says(2, "merge s1 s2 s3 -o m", "recorded twice")
	if _, err := os.Stat(l.path("m")); err == nil {
		t.Error("a refused merge left a folder")
	}
	l.says(2, "play games.json --questioner human --shard 1/2 -o p", "--shard is not for a person")
	l.says(2, "play games.json --shard= -o p", "--shard")
}

func TestMoreShardsThanGames(t *testing.T) {
	l := newLab(t, fakeWorld)
	l.write("two.json", `{"games": [{"candidates": ["a", "b"], "target": "a"}, {"candidates": ["c", "d"], "target": "d"}]}`)
	l.says(0, "merge "+l.shards("play two.json", 4)+"-o m", "2 games from 4 shards")
}

func (l *lab) callsIn(dir string) (calls int) {
	usage, err := llm.ReadUsage(l.path(dir+"/calls.jsonl"), nil)
	if err != nil {
		l.Fatal(err)
	}
	for _, u := range usage {
		calls += u.Calls
	}
	return calls
}

func TestMergedModelsKeepCallsAndLabels(t *testing.T) {
	l := newLab(t, fakeWorld)
	const play, label = "play games.json --questioner stepwise --repeats 2 --name run" + eachRole, " --oracle-model second"
	l.ok(play + "-o one")
	l.ok("label one" + label)
	before := l.server.Count()

	l.says(1, play+"--shard 2/3 --max-calls 30 -o s2", "all shards together", "10 made")
	parts := l.shards(play, 3)
	l.ok("label s1" + label)
	l.says(2, "merge "+parts+"-o many", `(s2) lacks the labels "second"`)
	l.ok("label s2" + label)
	l.ok("label s3" + label)
	if _, stderr := l.exits(0, "merge "+parts+"-o many"); strings.Contains(stderr, "warning") {
		t.Error(stderr)
	}
	l.ok("merge " + parts + "-o many")
	if sent := l.server.Count() - before; l.callsIn("many") != sent {
		t.Errorf("the journal has %d of the %d calls", l.callsIn("many"), sent)
	}
	l.sameAnalysis("one", "many")
	l.sameAnalysis("one --labels second", "many --labels second")

	before = l.server.Count()
	l.says(0, "label many"+label, "24 of them earlier")
	l.write("many/games.jsonl", "")
	l.ok(play + "--offline -o many")
	l.sameAnalysis("one", "many")
	if l.server.Count() != before {
		t.Error("the merged run sent requests again")
	}
}

func TestMergeRefusesLabelsOfALaterFormat(t *testing.T) {
	l := newLab(t, fakeWorld)
	parts := l.shards("play games.json", 2)
	l.ok("label s1 --oracle-model o")
	l.ok("label s2 --oracle-model o")
	l.write("s2/labels/o.json", strings.Replace(l.read("s2/labels/o.json"), `"format": 1`, `"format": 3`, 1))
	l.says(2, "merge "+parts+"-o m", "o.json has format 3")
}

func TestMergeKeepsTheNewestFormatOfAnyShard(t *testing.T) {
	l := newLab(t, fakeWorld)
	parts := l.shards("play games.json", 2)
	raise := func(path string) { l.write(path, strings.Replace(l.read(path), `"format": 1`, `"format": 2`, 1)) }
	l.ok("label s1 --oracle-model o")
	l.ok("label s2 --oracle-model o")
	raise("s2/labels/o.json") // as a coded verdict does
	l.ok("merge " + parts + "-o set")
	l.holds(l.read("set/run.json"), `"format": 1`)
	l.holds(l.read("set/labels/o.json"), `"format": 2`)
	raise("s2/run.json")
	l.ok("merge " + parts + "-o set")
	l.holds(l.read("set/run.json"), `"format": 2`)
}

func TestMergedCodesStayCodes(t *testing.T) {
	l := newLab(t, fakeWorld)
	const play = "play games.json --all-targets --questioner-model q --answerer-model a"
	l.ok(play + " -o one")
	parts := l.shards(play, 2)
	// The set alone can't tell this "?" from the blanks beside it.
	l.ok("label sheet one -o blank.csv")
	l.write("coded.csv", strings.ReplaceAll(strings.Replace(l.read("blank.csv"), ",,\n", ",?,\n", 40), "e,,\n", "e,yes,\n"))
	for _, dir := range []string{"one", "s1", "s2"} {
		l.ok("label read " + dir + " coded.csv --name ann")
	}
	l.ok("merge " + parts + "-o many")
	l.says(0, "label read many coded.csv --name ann")
	if got, want := l.read("many/labels/ann.csv"), l.read("one/labels/ann.csv"); got != want || l.read("many/labels/earlier/ann-1.csv") != "" {
		t.Errorf("the merged codes were not the coder's:\n%s\nwant:\n%s", got, want)
	}
	l.write("other.csv", strings.ReplaceAll(l.read("coded.csv"), ",yes,", ",no,"))
	l.ok("label read s2 other.csv --name ann --replace")
	l.says(exitBadInput, "merge "+parts+"-o disputed", "ann.csv:", "is coded differently")
}

func TestAMergedSampleStaysASample(t *testing.T) {
	l := newLab(t, fakeWorld)
	const play = "play games.json --all-targets --questioner-model q --answerer-model a --oracle-model o"
	l.ok(play + " -o one")
	parts := l.shards(play, 2)
	l.ok("label sheet one -o drawn.csv --sample 3 --seed 7 --labels recorded")
	for _, dir := range []string{"one", "s1", "s2"} {
		l.ok("label read " + dir + " drawn.csv --name ann")
	}
	l.ok("merge " + parts + "-o many")
	l.says(exitBadInput, "analyze many --labels ann", "random sample")
	if got, want := l.ok("label agree many recorded ann --format csv"), l.ok("label agree one recorded ann --format csv"); got != want {
		t.Errorf("the agreement is\n%s\nwant:\n%s", got, want)
	}
}

func TestMergeWarnsOfAFickleOracle(t *testing.T) {
	var calls atomic.Int32
	l := newLab(t, func(r llmtest.Request) llmtest.Response {
		response := fakeWorld(r)
		response.Text += fmt.Sprint("\n", calls.Add(1))
		return response
	})
	l.says(0, "merge "+l.shards("play games.json --all-targets --oracle-model o", 2)+"-o m", "different replies")
}

const shardedStudy = `
games: [{sets-per-pair: 2, categories: [mammal, bird, fruit]}]
conditions:
  - {questioner: random, repeats: 2}
  - {questioner: stepwise, model: m}
figures: {format: [svg]}
`

func TestMergedStudyIsOneProcess(t *testing.T) {
	l := newLab(t, fakeWorld)
	l.write("study.yaml", shardedStudy)
	want := l.ok("run study.yaml -o one/out")
	parts := l.shards("run study.yaml", 3)
	if l.read("s1/tables/summary.csv")+l.read("s1/report.html") != "" {
		t.Error("a shard wrote final tables")
	}
	l.says(2, "merge s1 s2 s3/runs/random -o m", "s1 is a study")
	l.says(2, "merge s1 s3 -o m", "missing: shard 2 of 3")
	l.write("s1/runs/random/games.jsonl", "")
	l.write("s3/runs/stepwise/games.jsonl", "")
	l.says(2, "merge "+parts+"-o m", "still to run: 1,3")
	l.ok("merge " + l.shards("run study.yaml", 3) + "-o many/out")
	calls := l.server.Count()
	if got := l.ok("run study.yaml -o many/out"); got != want || l.server.Count() != calls {
		t.Errorf("after %d more calls:\n%s\nwant:\n%s", l.server.Count()-calls, got, want)
	}
	sameFiles(t, l.path("one/out"), l.path("many/out"), "runs")

	l.write("study.yaml", strings.Replace(shardedStudy, "conditions:", "conditions:\n  - {questioner: optimal}", 1))
	l.ok("run study.yaml --shard 1/3 -o s1")
	l.says(2, "merge "+parts+"-o many/out", "lacks the condition optimal")
	l.says(0, "merge "+l.shards("run study.yaml", 3)+"-o many/out", " 6 of them new")
}

func TestMergedBenchIsOneProcess(t *testing.T) {
	w := newRiddleWorld(t)
	flags := "--method direct,rag,self-ask-web,lamsei --embedding-model emb --repeats 2 --judge accuracy --format json --searxng " + w.searxng
	join := func(status int, want string, dirs ...string) {
		t.Helper()
		var notes strings.Builder
		a := &frame.App{Stdout: &notes, Stderr: &notes}
		if got := runCommand(t.Context(), a, append([]string{"merge", "-o", w.path("many/out")}, dirs...)); got != status {
			t.Fatalf("exit status %d: %s", got, &notes)
		}
		w.expect(notes.String(), want)
	}
	want, _ := w.bench(0, flags)
	var dirs []string
	for i := 1; i <= 4; i++ { // one has no item
		dirs = append(dirs, w.path(fmt.Sprint("s", i)))
		if stdout, _ := w.bench(0, flags, "--shard", fmt.Sprint(i, "/4"), "-o", dirs[i-1]); stdout != "" {
			t.Errorf("a shard printed results: %s", stdout)
		}
	}
	stdout, _ := w.run(0, "table", dirs[0], "--format", "csv")
	w.expect(stdout, ",direct,1,")
	w.bench(0, flags, "--shard", "1/4", "--threshold", "0.3", "-o", w.path("other"))
	join(2, "threshold was", append([]string{w.path("other")}, dirs[1:]...)...)
	join(2, "missing: shard 4 of 4", dirs[:3]...)
	join(0, "24 of them new", dirs...)
	join(0, " 0 of them new", dirs...)

	calls, searches := w.Count(), w.searches.Load()
	for range 2 { // as merged, and then from the journal and the searches alone
		if got, _ := w.bench(0, flags, "--offline", "-o", w.path("many/out")); got != want || w.Count() != calls || w.searches.Load() != searches {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
		sameFiles(t, w.path("out"), w.path("many/out"), "bench.json", "items.jsonl", "calls.jsonl", "searches.jsonl")
		w.write("many/out/items.jsonl", "")
	}
}

func TestMergedCodeBenchIsOneProcess(t *testing.T) {
	c := newCodeTrial(t)
	const command = "bench @tasks.jsonl --method default,clarifygpt"
	c.run(0, command+" -o @one")
	want := c.stdout
	c.run(0, command+" --shard 1/2 -o @s1")
	c.run(0, command+" --shard 2/2 -o @s2")
	in := func(name string) string { return filepath.Join(c.dir, name) }
	if _, err := merge.Folders(t.Context(), []string{in("s1"), in("s2")}, in("many")); err != nil {
		t.Fatal(err)
	}
	if c.run(0, command+" --offline -o @many"); c.stdout != want {
		t.Errorf("got:\n%s\nwant:\n%s", c.stdout, want)
	}
	sameFiles(t, in("one"), in("many"), "bench.json", "items.jsonl", "calls.jsonl")
}
