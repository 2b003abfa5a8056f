package cli

import (
	"os"
	"strings"
	"testing"
)

func TestMergeSaysHowToFinishShardsOfTheFirstRelease(t *testing.T) {
	l := newLab(t, fakeWorld)
	const play = "play games.json --oracle-model o --shard "
	l.ok(play + "1/2 -o part1")
	l.ok(play + "2/2 -o part2")
	// That release's manifests lack the setting.
	l.write("part1/run.json", strings.Replace(l.read("part1/run.json"), `"oracle-structured-output": "true",`, "", 1))
	l.says(2, "merge part1 part2 -o all", "shard 1/2 (part1) was begun by the first release", "shards"+string(os.PathSeparator)+"1-of-2")

	l.write("out/shards/1-of-2/run.json", l.read("part1/run.json"))
	l.ok(play + "2/2 -o out")
	manifest := l.read("out/shards/2-of-2/run.json")
	if l.holds(manifest, "a player asked this about a secret item"); strings.Contains(manifest, "structured-output") {
		t.Errorf("the second shard doesn't follow the first:\n%s", manifest)
	}
}
