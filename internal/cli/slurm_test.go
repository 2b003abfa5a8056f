package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"twentyq/internal/store"
	"twentyq/internal/testkit/realdata"
)

// fakeSbatch notes its arguments, and runs a copy of the script at once, with
// the variables that sbatch(1) lists. An array's tasks run side by side. $FAIL
// is a task that never starts, after which a dependent job is cancelled.
const fakeSbatch = `#!/bin/bash
printf '<%s>' "$@" >>"$SPOOL/calls"; echo >>"$SPOOL/calls"
while [[ $1 == --* ]]; do
	case $1 in --array=*) array=${1#*=} ;; --dependency=*) after=${1#*=} ;; esac
	shift
done
cp -- "$1" "$SPOOL/script" || exit 1
shift
if [[ $after ]]; then
	[[ $after == afterok:41 ]] || exit 1
	[[ -e $SPOOL/failed ]] || bash "$SPOOL/script" "$@" >"$SPOOL/merged" || exit 1
	echo 42
	exit
fi
rm -f "$SPOOL/failed"
array=${array%\%*} ids=()
for range in ${array//,/ }; do ids+=($(seq "${range%-*}" "${range#*-}")); done
for id in "${ids[@]}"; do
	{ [[ $id != "$FAIL" ]] && SLURM_ARRAY_JOB_ID=41 SLURM_ARRAY_TASK_ID=$id SLURM_ARRAY_TASK_COUNT=${#ids[@]} SLURM_ARRAY_TASK_STEP=1 \
		SLURM_ARRAY_TASK_MIN=${ids[0]} SLURM_ARRAY_TASK_MAX=${ids[${#ids[@]}-1]} bash "$SPOOL/script" "$@" >&2 || touch "$SPOOL/failed"; } &
done
wait
echo '41;cluster'
`

// awkward is a name in which all but the letters mean something to bash or to Slurm.
const awkward = "it's \"$HOME\" `id` 5%a;\n#SBATCH *"

func newCluster(t *testing.T) *lab {
	if runtime.GOOS == "windows" {
		t.Skip("Slurm doesn't run on Windows")
	}
	realdata.Program(t, "bash")
	l := newLab(t, fakeWorld)
	l.write("spool/sbatch", fakeSbatch)
	if err := os.Chmod(l.path("spool/sbatch"), 0o755); err != nil {
		t.Fatal(err)
	}
	return l
}

// writeScript takes words as they are, and only a set-up line tells the jobs of the server.
func (l *lab) writeScript(flags string, more ...string) {
	l.Helper()
	cmd := l.command("slurm -o job.sh --shards 3")
	cmd.Args = append(cmd.Args, "--setup", "export OPENAI_BASE_URL="+l.server.URL, "--setup", "cd /")
	cmd.Args = append(append(cmd.Args, strings.Fields(flags)...), more...)
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(l.read("job.sh"), fakeKey) {
		l.Fatalf("%v: %s", err, out)
	}
}

// submit runs the script from another folder than the one that it was written in.
func (l *lab) submit(fail string, args ...string) {
	l.Helper()
	cmd := exec.Command("bash", append([]string{"../job.sh"}, args...)...)
	cmd.Dir = l.path("spool")
	cmd.Env = []string{
		"PATH=" + l.path("spool") + ":" + os.Getenv("PATH"), "SPOOL=" + l.path("spool"), "FAIL=" + fail,
		"GORACE=atexit_sleep_ms=0", "TWENTYQ_CACHE=" + l.path("cache"),
	}
	if out, err := cmd.CombinedOutput(); err != nil || fail == "" && l.read("spool/merged") == "" {
		l.Fatalf("%v: %s", err, out)
	}
}

func TestScriptRunsAStudyAndGoesOn(t *testing.T) {
	l := newCluster(t)
	l.write("study.yaml", shardedStudy)
	want := l.ok("run study.yaml -o one")
	l.writeScript("--at-once 2 --sbatch=--time=10 --array-sbatch=--gres=gpu:1 --merge-sbatch=--mem=1G", "--sbatch=--comment="+awkward, "--", "run", "study.yaml", "-o", awkward)
	l.submit("2")
	l.holds(l.read("spool/calls"), "<--gres=gpu:1><--parsable><--array=1-3%2>", "<--requeue>", "<--comment="+awkward+"><--mem=1G>", "<--dependency=afterok:41>",
		"<--output="+strings.ReplaceAll(awkward, "%", "%%")+"/shards/logs/%A_%a.log>")
	if l.read("spool/merged") != "" {
		t.Error("the shards were merged without the second")
	}
	l.submit("", "2")
	if got := l.read("spool/merged"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	sameFiles(t, l.path("one"), l.path(awkward), "runs", "report.html")
	calls := l.server.Count()
	if l.submit(""); l.server.Count() != calls {
		t.Error("submitting again repeated some requests")
	}
}

func TestScriptPlays(t *testing.T) {
	l := newCluster(t)
	l.ok("play games.json --questioner random -o one/-run")
	l.writeScript("twentyq play --questioner random --out=-run -- games.json")
	l.submit("")
	if got, want := l.read("spool/merged"), l.ok("analyze one/-run"); got != want || l.read("-run/report.html") == "" {
		t.Errorf("got:\n%s\nwant a report, and:\n%s", got, want)
	}
}

func TestScriptRunsABench(t *testing.T) {
	l := newCluster(t)
	l.server = newLab(t, riddleModels).server
	l.write("riddles.csv", riddles)
	l.write("setup.sh", "\ufeffcat >>\"$SPOOL/set-up\" <<EOF\r\n$SLURM_ARRAY_TASK_COUNT\r\nEOF\r\n")
	const bench = "clarify bench riddles.csv --method direct,oracle --model asst -o "
	want := l.ok(bench + "one")
	l.writeScript("--setup-file setup.sh -- " + bench + "many")
	l.submit("")
	if got := l.read("spool/merged"); got != want || l.read("spool/set-up") != "3\n3\n3\n" {
		t.Errorf("after the set-up %q:\n%s\nwant:\n%s", l.read("spool/set-up"), got, want)
	}
}

func TestShellcheckPassesTheScript(t *testing.T) {
	shellcheck, l := realdata.Program(t, "shellcheck"), newCluster(t)
	for _, dir := range []string{"out", awkward, "~/it’s $x\\"} {
		l.writeScript("--at-once 2 play games.json -o", dir)
		if out, err := exec.Command(shellcheck, filepath.Join(l.dir, "job.sh")).CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	}
}

func TestAnArrayFromZeroSharesAFolder(t *testing.T) {
	l := newCluster(t)
	task := func(id, high, count string) (string, error) {
		cmd := l.command("play games.json --shard slurm -o out")
		cmd.Env = append(cmd.Env, "SLURM_ARRAY_TASK_MIN=0", "SLURM_ARRAY_TASK_ID="+id, "SLURM_ARRAY_TASK_MAX="+high, "SLURM_ARRAY_TASK_COUNT="+count)
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	for _, id := range []string{"0", "2"} {
		if out, err := task(id, "2", "3"); err != nil {
			t.Fatal(out)
		}
	}
	if out, err := task("1", "1", "2"); err == nil || !strings.Contains(out, "begun in 3 shards") {
		t.Errorf("a part of the array passed for a smaller one: %s", out)
	}
	l.says(2, "analyze out", "twentyq merge out -o out")
	l.says(2, "play games.json -o out", "twentyq merge out -o out")
	l.says(2, "merge out -o out", "missing: shard 2 of 3")
	l.ok("play games.json --shard 2/3 -o out")
	l.says(0, "merge out -o out", "12 games from 3 shards")
}

func TestSlurmRehearsesAndReplacesOnlyScripts(t *testing.T) {
	d := newDesk(t, nil)
	d.ok("games build -o games.json")
	games := d.read("games.json")
	d.refuses("slurm --shards 2 -o games.json -- play games.json -o out", "is not a script")
	for command, fails := range map[string]bool{
		"play games.json": false, "play games.json --model m": false, "run": false, "run --model m": false,
		"play absent.json": true, "play games.json --questioner nosuch": true, "run absent.yaml": true,
	} {
		status, _, stderr := d.run("slurm --shards 2 -o job.sh -- " + command + " -o out")
		if status != 0 || strings.Contains(stderr, "would fail") != fails {
			t.Errorf("%s: status %d:\n%s", command, status, stderr)
		}
	}
	if d.read("games.json") != games || store.Exists("out") {
		t.Error("slurm wrote more than its script")
	}
	// After a time-out, the script is written again for the same folder.
	d.env["SLURM_ARRAY_TASK_ID"] = "2"
	d.ok("play games.json --shard slurm/2 -o out")
	if _, _, stderr := d.run("slurm --shards 2 -o job.sh -- play games.json -o out"); strings.Contains(stderr, "would fail") {
		t.Error(stderr)
	}
}

func TestSlurmRefuses(t *testing.T) {
	l := newLab(t, fakeWorld)
	for line, want := range map[string]string{
		"analyze run":            "only run, play, clarify bench",
		"twentyq":                "only run, play, clarify bench",
		"run --sed 2 -o out":     "--sed",
		"run":                    "no -o",
		"play -o out":            "1 arg",
		"run --shard 1/2 -o out": "leave --shard out",
		"play games.json --questioner human -o out": "can't be divided",
		"--setup KEY=" + fakeKey + " run -o out":    "would contain a key",
	} {
		l.says(2, "slurm --shards 2 "+line, want)
	}
}
