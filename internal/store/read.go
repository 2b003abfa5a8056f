package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"twentyq/internal/fault"
)

// maxJSON is the largest size, in bytes, of a file for ReadJSON. A run's copy of the games is
// indented, so it may be several times as large as the games file.
const maxJSON = 1 << 30

// ReadFile returns the content of a file or pipe that has at most limit bytes.
// A larger one is bad input, and the remedy ends the message.
func ReadFile(path string, limit int64, remedy string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fault.Input("%s is a folder; name a file", path)
	}
	// A file fits the first block. A pipe takes many, which are joined only if it ends.
	var blocks [][]byte
	for size, next := int64(0), info.Size()+bytes.MinRead; max(size, info.Size()) <= limit; next = 1 << 20 {
		block := make([]byte, next)
		n, err := io.ReadFull(f, block)
		blocks, size = append(blocks, block[:n]), size+int64(n)
		switch {
		case err == nil || size > limit:
		case err != io.EOF && err != io.ErrUnexpectedEOF: //nolint:errorlint // ReadFull doesn't wrap these two
			return nil, err
		case len(blocks) == 1:
			return blocks[0], nil
		default:
			return bytes.Join(blocks, nil), nil
		}
	}
	return nil, fault.Input("%s is larger than the limit of %d MB; %s", path, limit>>20, remedy)
}

// ReadJSON reads a JSON file that the program wrote itself.
func ReadJSON[T any](path string) (T, error) {
	var value T
	content, err := ReadFile(path, maxJSON, "restore it from a copy")
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(content, byteOrderMark), &value); err != nil {
		return value, fault.Input("%s is damaged: %w; restore it from a copy", path, err)
	}
	return value, nil
}

// ReadVersioned is ReadJSON for a file with the key "format", from 1 to newest.
func ReadVersioned[T any](path string, newest int) (value T, err error) {
	// The version comes first, since a later format may not fit T.
	head, err := ReadJSON[struct{ Format int }](path)
	switch {
	case err != nil:
		return value, err
	case head.Format > newest:
		return value, fault.Input("%s has format %d, and this twentyq reads up to %d; install a newer twentyq", path, head.Format, newest)
	case head.Format < 1:
		return value, fault.Input(`%s has no "format", so twentyq didn't write it; give the folder of a run`, path)
	}
	return ReadJSON[T](path)
}

// Exists joins the elements to a path, and reports whether there is a file or folder there.
func Exists(elements ...string) bool {
	_, err := os.Stat(filepath.Join(elements...))
	return err == nil
}

// SameFile reports whether two paths lead to one file or folder that exists.
func SameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Checksum returns the SHA-256 of content in hexadecimal, as manifests record it.
func Checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
