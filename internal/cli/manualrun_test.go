package cli

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"twentyq/internal/testkit/llmtest"
	"twentyq/internal/testkit/realdata"
	"twentyq/internal/testkit/sandboxtest"
)

// standIns replace what a test can't have, or can't afford, in the examples.
var standIns = strings.NewReplacer(
	// The test data has only a part of these two sets, which fetch would refuse.
	"twentyq data fetch bertolazzi2023\ntwentyq replicate -o", "twentyq replicate 20q-chatgpt -o",
	"fetch mcrae bertolazzi2023", "fetch mcrae",
	"twentyq data fetch strategyqa\n", "",
	" strategyqa ", " strategyqa.json ",
	"bench mbpp --method", "bench mbpp --limit 1 --method",
	"--greedy-gap --sets 20", "--greedy-gap --sets 2",
	"--label-noise 0.16 ", "--label-noise 0.16 --draws 40 ",
	// Studies are made small, with figures in one format. testdata/script/run.txtar runs the built-in study in full.
	"twentyq run -o out\n", smallStudy+" > given.yaml; twentyq run given.yaml -o out\n",
	"twentyq init study.yaml\n", smallStudy+" > study.yaml\n",
	"twentyq init pilot.yaml\n", smallStudy+" > pilot.yaml\n",
	"echo 'factors: ", "printf '%s\\n' 'games: [{sets-per-pair: 1}]' '"+onlySVG+"' 'factors: ",
	" -o prompting\n", " -o prompting --shard 1/30\n",
	"0.15/0.60 --max-cost 5\n", "0.15/0.60 --max-cost 5 --dry-run\n",
	" -o llama ", " -o llama --dry-run ",
	" -o figures\n", " -o figures --figure-format svg\n",
	" -o figures --x ", " -o figures --figure-format svg --x ",
	"--ask-threshold NUMBER", "--ask-threshold 0.3",
	"replay RUN", "replay stepwise",
	"| less", "| cat",
	// The test fills in a sheet as a coder would, and a bot plays for people who chose from a menu.
	"-o sheet.xlsx\n", "-o sheet.csv\nawk -F, -v OFS=, '"+fillLabels+"' sheet.csv > filled.csv\n",
	"read children sheet.xlsx", "read children filled.csv",
	"fit children --by participant --group age_group", "fit out/runs/random --group target",
	"fit children --by participant", "fit out/runs/random",
)

const (
	smallStudy = `twentyq init - | sed 's/sets-per-pair: 6/sets-per-pair: 1/; s/pdf, svg, png/svg/'`
	onlySVG    = "figures: {format: [svg]}"
	fillLabels = `NR == 1 { for (i = 1; i <= NF; i++) if ($i ~ /^label\r?$/) c = i } NR > 1 { $c = "yes" } 1`
)

// givens make the files that a page assumes the reader has. $DATA is the real data.
var givens = map[string]string{
	"games.json": "twentyq games build --sets-per-pair 3 --categories mammal,bird,fruit -o games.json",
	"study.yaml": "twentyq init study.yaml",
	"out":        "twentyq games build --sets-per-pair 1 -o given.json; twentyq play given.json --questioner random -o out/runs/random",
	"design": `echo '{games: [{sets-per-pair: 1}], figures: {format: [svg]}, factors: {questioner: [random, forgetful], size: [4, 8], answer-noise: [0, 0.1]}}' > given.yaml; ` +
		"twentyq run given.yaml -o design",
	"implicit":      "twentyq games build --sets-per-pair 1 -o given.json; twentyq play given.json --model m -o implicit",
	"stepwise":      "twentyq games build --sets-per-pair 1 -o given.json; twentyq play given.json --model m --questioner stepwise -o stepwise",
	"children.csv":  `echo "$CHILDREN" > children.csv`,
	"children":      `echo "$CHILDREN" > given.csv; twentyq import given.csv -o children`,
	"dropped.csv":   `printf 'participant,reason\np04,fussy\n' > dropped.csv`,
	"priors.csv":    `printf 'item,weight\nfox,4\nelk,1\nowl,2\nrobin,2\nhamster,1\n' > priors.csv`,
	"board.csv":     `printf 'item,flies,pet\ncat,0,1\nowl,1,0\nfox,0,0\nparrot,1,1\n' > board.csv`,
	"my-norms.csv":  `printf 'concept,feature\ncat,purrs\ncat,has fur\nowl,flies\nfox,has fur\n' > my-norms.csv`,
	"examples":      `cp -R "$EXAMPLES" .; for f in examples/designs/*/study.yaml; do echo '` + onlySVG + `' >> $f; done`,
	"median.py":     `printf 'def order(xs):\n    """Put them in order."""\n' > median.py`,
	"answers.jsonl": `grep -o '"_id": *"[^"]*"' "$DATA/qa/hotpotqa.json" | sed 's/"_id"/{"id"/; s/$/,"answer":"yes"}/' > answers.jsonl`,

	"mcrae":           `: $DATA; twentyq data fetch mcrae`,
	"mbpp":            `: $DATA`,
	"published":       `twentyq import "$DATA/20q/generation/8_mcrae" -o published`,
	"generation":      `ln -sfn "$DATA/20q/generation" generation`,
	"20q-chatgpt":     `ln -sfn "$DATA/20q" 20q-chatgpt`,
	"strategyqa.json": `ln -sf "$DATA/qa/strategyqa.json" .`,

	"hotpot_dev_distractor_v1.json": `ln -sf "$DATA/qa/hotpotqa.json" hotpot_dev_distractor_v1.json`,
}

var (
	baseURLFlag  = regexp.MustCompile(`base-url \S+`)
	childrenRows = regexp.MustCompile(`(?s)cat > children.csv <<'EOF'\n(.*?)\nEOF`)
)

// TestManualExamplesRun runs each page's sh blocks in order, in a folder of the
// page's own, against a fake model server and a local mirror of the data.
func TestManualExamplesRun(t *testing.T) {
	bash := realdata.Program(t, "bash")
	tutorial, err := os.ReadFile(filepath.Join(repository, "docs", "tutorial.md"))
	children := childrenRows.FindSubmatch(tutorial)
	if children == nil {
		t.Fatal("the tutorial has no table of children", err)
	}
	examples, err := filepath.Abs(filepath.Join(repository, "examples"))
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range readManual(t) {
		name := filepath.Base(page.path)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			handler := fakeWorld
			switch name {
			case "clarify.md":
				handler = riddleModels
			case "clarify-code.md":
				sandboxtest.Require(t)
				handler = fakeProgrammer
			}
			dir, server, had := t.TempDir(), llmtest.New(t, handler), map[string]bool{}
			env := []string{
				"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TWENTYQ_CACHE=" + filepath.Join(dir, "cache"),
				"OPENAI_BASE_URL=" + server.URL, "OPENAI_API_KEY=" + fakeKey, "TWENTYQ_DATA_URL=" + dataMirror(t),
				"CHILDREN=" + string(children[1]), "EXAMPLES=" + examples, "GORACE=atexit_sleep_ms=0",
			}
			for _, block := range page.blocks {
				if block.language != "sh" || block.notRun != "" {
					continue
				}
				t.Run(fmt.Sprint("line ", block.line), func(t *testing.T) {
					code := baseURLFlag.ReplaceAllLiteralString(standIns.Replace(block.text), "base-url $OPENAI_BASE_URL")
					if strings.Contains(code, "://") {
						t.Fatal("this example names a server; put <!-- not run: REASON --> above it")
					}
					used := maps.Clone(had)
					if name != "tutorial.md" { // the tutorial must work in an empty folder
						code = setUp(code, used) + code
					}
					cmd := exec.CommandContext(t.Context(), bash, "-euo", "pipefail", "-c", code)
					cmd.Dir, cmd.Env = dir, env
					if strings.Contains(code, "$DATA") {
						data, err := filepath.Abs(realdata.Path(t))
						if err != nil {
							t.Fatal(err)
						}
						cmd.Env = append(slices.Clone(env), "DATA="+data)
					}
					had = used // only now, since a block that is skipped makes no files
					if out, err := cmd.CombinedOutput(); err != nil {
						t.Errorf("%v:\n%s\n%s", err, code, out[max(0, len(out)-800):])
					}
				})
			}
		})
	}
}

// setUp returns the lines that make the givens which code reads before the page
// has written them. had records the names that the page has used so far.
func setUp(code string, had map[string]bool) (lines string) {
	for _, words := range commandsIn(code) {
		for i, word := range words {
			name, _, _ := strings.Cut(word, "/")
			notRead := i > 0 && slices.Contains([]string{"-o", "--questioner"}, words[i-1])
			recipe, given := givens[name]
			// Each example that needs the real data must say so, to be skipped without it.
			if given && !notRead && (!had[name] || strings.Contains(recipe, "$DATA")) {
				lines += recipe + "\n"
			}
			had[name] = had[name] || i == 0 || words[i-1] != "--questioner"
		}
	}
	return lines
}

// dataMirror serves the real files that the examples fetch, and returns its URL.
func dataMirror(t *testing.T) string {
	folders := map[string]string{"CONCS_FEATS_concstats_brm.txt": "norms", "sanitized-mbpp.json": "code"}
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := path.Base(r.URL.Path)
		if folders[name] == "" {
			http.NotFound(w, r)
			return
		}
		http.ServeFile(w, r, filepath.Join(os.Getenv("TWENTYQ_TESTDATA"), folders[name], name))
	}))
	t.Cleanup(mirror.Close)
	return mirror.URL
}
