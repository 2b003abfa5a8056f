package datafile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"twentyq/internal/fault"
	"twentyq/internal/store"
)

// maxRecord is the most bytes that one record may have.
const maxRecord = 64 << 20

// errNotJSON is in the error for a file that doesn't begin as JSON records do.
var errNotJSON = errors.New("has no JSON records")

var errTooLarge = fmt.Errorf("it has more than %d MB", maxRecord>>20)

// A Record is one JSON object of a file.
type Record struct {
	Path string
	// Number counts the file's records from 1.
	Number int
	JSON   json.RawMessage
}

// Errorf returns an error about bad input in the record.
func (r Record) Errorf(format string, args ...any) error {
	return fault.Input("%s, record %d: %w", r.Path, r.Number, fmt.Errorf(format, args...))
}

// Decode reads a record into a struct, and ignores the keys that it lacks.
func Decode[T any](r Record) (T, error) {
	var value T
	err := json.Unmarshal(r.JSON, &value)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return value, r.Errorf("%q can't be a JSON %s; give it the form that the manual shows", wrong.Field, wrong.Value)
	} else if err != nil {
		return value, r.Errorf("%w", err)
	}
	return value, nil
}

// An ID is written as a string or as a number, which is kept as it is spelled.
type ID string

// UnmarshalJSON leaves the ID empty for null.
func (id *ID) UnmarshalJSON(written []byte) error {
	var s string
	if json.Unmarshal(written, &s) != nil {
		var n json.Number
		if json.Unmarshal(written, &n) != nil {
			return fmt.Errorf("the id %.40s is neither a string nor a number", written)
		}
		s = n.String()
	}
	*id = ID(strings.TrimSpace(s))
	return nil
}

// Records reads a file's records in order, and stops at the first error.
func Records(path string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(Record{}, fault.Input("%w; check the name", err))
			return
		}
		defer file.Close()
		if err := scan(path, file, func(r Record) bool { return yield(r, nil) }); err != nil {
			yield(Record{}, err)
		}
	}
}

// ForEach decodes each record into a T and calls each with it, until the first error.
func ForEach[T any](path string, each func(Record, T) error) error {
	for r, err := range Records(path) {
		var value T
		if err == nil {
			value, err = Decode[T](r)
		}
		if err == nil {
			err = each(r, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func scan(path string, source io.Reader, each func(Record) bool) error {
	content, err := unpack(source)
	if err != nil {
		return fault.Input("can't read %s: %w", path, err)
	}
	limited := &limit{source: content, left: maxRecord}
	decoder := jsontext.NewDecoder(limited, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	first := decoder.PeekKind()
	if first != '{' {
		_, err := decoder.ReadToken()
		switch _, syntax := errors.AsType[*jsontext.SyntacticError](err); {
		case first == '[':
		case err == nil || syntax:
			return fault.Input("%s %w; give one JSON object a line, or an array of them", path, errNotJSON)
		case errors.Is(err, io.EOF):
			return nil
		default:
			return fault.Input("can't read %s: %w", path, err)
		}
	}
	for r := (Record{Path: path, Number: 1}); ; r.Number++ {
		if limited.left = maxRecord; decoder.PeekKind() == ']' {
			// Only the end of the file may follow the array.
			if _, err := decoder.ReadToken(); err == nil {
				if _, err = decoder.ReadToken(); errors.Is(err, io.EOF) {
					return nil
				}
			}
			return fault.Input("%s is damaged after record %d; give one JSON object a line, or one array of them", path, r.Number-1)
		}
		value, err := decoder.ReadValue()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return r.Errorf("%w; the file is damaged or cut short, so fix it or get it again", err)
		case value.Kind() != '{':
			return r.Errorf("%.40s is not a JSON object; give one object for each record", value)
		}
		if r.JSON = bytes.Clone(value); !utf8.Valid(value) {
			decoded, err := store.Decoder{}.Decode(path, r.JSON)
			if err != nil {
				return err
			}
			r.JSON = []byte(decoded)
		}
		if !each(r) {
			return nil
		}
	}
}

// unpack undoes gzip, and then UTF-16 or UTF-8 with a byte-order mark.
func unpack(source io.Reader) (_ io.Reader, err error) {
	raw := bufio.NewReaderSize(source, 1<<16)
	source = raw
	if magic, _ := raw.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		source, err = gzip.NewReader(raw)
	}
	return transform.NewReader(source, unicode.BOMOverride(transform.Nop)), err
}

// A limit is a reader that returns an error at its limit. io.LimitedReader would
// return io.EOF there, as if the file had ended.
type limit struct {
	source io.Reader
	left   int
}

// Read fills p. The decoder copies an unfinished record before each read, and its source gives only 4 kB at a time.
func (l *limit) Read(p []byte) (n int, err error) {
	if l.left <= 0 {
		return 0, errTooLarge
	}
	for p = p[:min(len(p), l.left)]; n < len(p) && err == nil; {
		var more int
		more, err = l.source.Read(p[n:])
		n += more
	}
	l.left -= n
	return n, err
}

// Fields returns the keys of a file's first record, by which its data set is
// known, or nil if it isn't JSON and so may be a table. Data is read more than
// once, so it refuses a pipe.
func Fields(path string) ([]string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fault.Input("%s is a folder or a pipe; give the data set's file", path)
	}
	for r, err := range Records(path) {
		if errors.Is(err, errNotJSON) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		members, err := Decode[map[string]json.RawMessage](r)
		return append([]string{}, slices.Sorted(maps.Keys(members))...), err
	}
	return nil, fault.Input("%s is empty; give a file with at least one item", path)
}

// Checksum returns a file's SHA-256.
func Checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fault.Input("%w; check the name", err)
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "", fault.Input("%w", err)
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}
