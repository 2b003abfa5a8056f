package bench

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"twentyq/internal/cluster/shard"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/pool"
	"twentyq/internal/store"
)

// counting returns a run of ten items, each of which fails as fail says.
func counting(dir string, calls *atomic.Int32, fail func(item int) error) Run {
	jobs := func(yield func(Job, error) bool) {
		for i := range 10 {
			key := Key{strconv.Itoa(i), "m", 1}
			do := func(context.Context, *llm.Client) (Record, error) {
				calls.Add(1)
				return key, fail(i)
			}
			if !yield(Job{Key: key, Item: i, Do: do}, nil) {
				return
			}
		}
	}
	return Run{
		Dir: dir, Checksum: "c", Settings: map[string]string{"colour": "red"},
		Client: llm.Options{Offline: true}, Plan: Plan{Methods: []string{"m"}, Jobs: jobs},
	}
}

func never(int) error { return nil }
func quiet() error    { return nil }

func recorded(t *testing.T, dir string) string {
	var ids []string
	for key, err := range Records[Key](dir) {
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, key.ID)
	}
	slices.Sort(ids)
	return strings.Join(ids, "")
}

func TestFailedJobsAreLeftForTheNextRun(t *testing.T) {
	dir, calls, reported := t.TempDir(), new(atomic.Int32), false
	run := counting(dir, calls, func(i int) error { return map[int]error{3: errors.New("down"), 7: errors.New("down")}[i] })
	_, err := run.Do(t.Context(), func() error { reported = true; return nil })
	if err == nil || fault.IsInput(err) || !strings.Contains(err.Error(), "2 of 10") || recorded(t, dir) != "01245689" || !reported {
		t.Fatalf("got %v and %s", err, recorded(t, dir))
	}
	log, _ := os.OpenFile(filepath.Join(dir, RecordsName), os.O_APPEND|os.O_WRONLY, 0)
	_, _ = log.WriteString(`{"id":"3","meth`)
	log.Close()
	run = counting(dir, calls, never)
	run.Client.Concurrency = 3
	if _, jobs, err := run.Estimate(t.Context()); jobs != 2 || err != nil {
		t.Errorf("a dry run sees %d jobs, %v", jobs, err)
	}
	if result, err := run.Do(t.Context(), quiet); err != nil || result.Done != 10 || calls.Load() != 12 || recorded(t, dir) != "0123456789" {
		t.Fatalf("got %+v, %v after %d calls", result, err, calls.Load())
	}
	if m, _ := ReadManifest(dir); !slices.Equal(m.Changes, []store.Change{{Setting: "concurrency", From: "8", To: "3", Records: 8}}) {
		t.Errorf("changes: %v", m.Changes)
	}
	run.Settings["colour"], run.Checksum = "blue", "d"
	if _, err := run.Do(t.Context(), quiet); !fault.IsInput(err) || !strings.Contains(err.Error(), "colour") || !strings.Contains(err.Error(), `"data"`) {
		t.Errorf("other settings give %v", err)
	}
}

func TestHaltAndInterruptEndTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, end := range []func() error{
		func() error { return pool.Halt(errors.New("gone")) },
		func() error { cancel(); return ctx.Err() },
	} {
		dir := t.TempDir()
		run := counting(dir, new(atomic.Int32), func(i int) error {
			if i == 2 {
				return end()
			}
			return nil
		})
		run.Workers = 1
		if _, err := run.Do(ctx, quiet); err == nil || recorded(t, dir) != "01" {
			t.Errorf("got %v and %s", err, recorded(t, dir))
		}
	}
}

func TestShardsDivideTheItems(t *testing.T) {
	var all []byte
	for i := 1; i <= 5; i++ {
		run := counting(t.TempDir(), new(atomic.Int32), never)
		run.Shard = shard.Shard{I: i, N: 5}
		result, err := run.Do(t.Context(), func() error { return errors.New("a shard reported") })
		if err != nil || result.Planned != 2 || result.Done != 2 {
			t.Errorf("got %+v, %v", result, err)
		}
		all = append(all, recorded(t, run.Dir)...)
	}
	if slices.Sort(all); string(all) != "0123456789" {
		t.Errorf("the shards recorded %s", all)
	}
}

func TestOneWriterAndNoOtherFolder(t *testing.T) {
	run := counting(t.TempDir(), new(atomic.Int32), never)
	var second error
	if _, err := run.Do(t.Context(), func() error { _, second = run.Do(t.Context(), quiet); return nil }); err != nil || second == nil {
		t.Errorf("got %v and %v", err, second)
	}
	run.Dir = t.TempDir()
	_ = os.WriteFile(filepath.Join(run.Dir, "thesis.tex"), nil, 0o644)
	_, err := run.Do(t.Context(), quiet)
	if entries, _ := os.ReadDir(run.Dir); !fault.IsInput(err) || len(entries) != 1 {
		t.Errorf("got %v and %v", err, entries)
	}
}

func TestAShardFindsOneOfTheFirstReleaseWhateverItsFolderIsCalled(t *testing.T) {
	parent := filepath.Join(t.TempDir(), "pilot [2]")
	first := filepath.Join(parent, "1")
	if err := store.WriteJSON(filepath.Join(first, ManifestName), Manifest{Format: 1, Family: "f"}); err != nil {
		t.Fatal(err)
	}
	r := Run{Dir: filepath.Join(parent, "2"), Family: "f", Shard: shard.Shard{I: 2, N: 2}}
	if earlier := r.FindEarlier(false); earlier == nil || earlier.Dir != first {
		t.Errorf("found %+v", earlier)
	}
}
