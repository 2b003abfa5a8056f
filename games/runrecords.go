package games

import (
	"bytes"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	// Twice as fast as encoding/json, and it refuses a repeated key.
	"github.com/go-json-experiment/json"

	"twentyq/internal/fault"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
)

// Records reads the finished games one at a time, in the order of the file.
// Each is valid, and the caller may keep it. An error ends the sequence.
func (r *Run) Records() iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		path := filepath.Join(r.Dir, runfile.Records)
		if _, err := os.Stat(path); err != nil {
			yield(nil, fault.Input("%s has lost its %s; restore it from a copy", r.Dir, runfile.Records))
			return
		}
		seen := keySet{}
		for batch := range lineBatches(path) {
			decodeAll(path, batch)
			for _, d := range batch {
				if d.err == nil && !seen.add(d.record.Key()) {
					d.err = fault.Input("%s:%d: game %s is recorded twice; remove one of its lines", path, d.line.Number, d.record.Key())
				}
				if d.err == nil && r.set != nil {
					d.err = r.set.apply(d.record)
				}
				if d.err != nil {
					yield(nil, d.err)
					return
				}
				if !yield(d.record, nil) {
					return
				}
			}
		}
	}
}

// A decoding is a line of the records, with its record or its error.
type decoding struct {
	line   store.Line
	record *Record
	err    error
}

// lineBatches reads about a megabyte of lines at a time.
func lineBatches(path string) iter.Seq[[]decoding] {
	const batchBytes = 1 << 20
	return func(yield func([]decoding) bool) {
		var batch []decoding
		size := 0
		for line, err := range store.Lines(path) {
			line.Bytes = bytes.Clone(line.Bytes)
			batch = append(batch, decoding{line: line, err: err})
			if size += len(line.Bytes); size >= batchBytes {
				if !yield(batch) {
					return
				}
				batch, size = batch[:0], 0
			}
		}
		yield(batch)
	}
}

// decodeAll uses every core, since decoding is most of an analysis.
func decodeAll(path string, batch []decoding) {
	var group sync.WaitGroup
	workers := min(runtime.GOMAXPROCS(0), len(batch))
	for w := range workers {
		group.Go(func() {
			for i := w * len(batch) / workers; i < (w+1)*len(batch)/workers; i++ {
				if d := &batch[i]; d.err == nil {
					d.record, d.err = decodeRecord(path, d.line)
				}
				if batch[i].err != nil {
					return // no later line is used
				}
			}
		})
	}
	group.Wait()
}

func decodeRecord(path string, line store.Line) (*Record, error) {
	if err := checkSkippedInLine(line.Bytes); err != nil {
		return nil, store.DamagedLine(path, line, err)
	}
	record := new(Record)
	// Growing these lists one by one would take a tenth of an analysis.
	const mostTurns, usualCandidates = 64, 16
	if bytes.Contains(line.Bytes, []byte(`"candidates":["`)) {
		record.Candidates = make([]string, 0, usualCandidates)
	}
	if turns := bytes.Count(line.Bytes, []byte(`{"q":`)); turns > 0 {
		record.Turns = make([]Turn, 0, min(turns, mostTurns))
	}
	err := json.Unmarshal(line.Bytes, record)
	if err == nil {
		err = record.Validate()
	}
	if err != nil {
		return nil, store.DamagedLine(path, line, err)
	}
	return record, nil
}
