package web

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"twentyq/internal/fault"
	"twentyq/internal/runfile"
)

// Any file can be judged, and only an SVG is judged by its name.
func FuzzPicture(f *testing.F) {
	var files [3]bytes.Buffer
	dot := image.NewGray(image.Rect(0, 0, 2, 2))
	must(0, errors.Join(png.Encode(&files[0], dot), jpeg.Encode(&files[1], dot, nil), gif.Encode(&files[2], dot, &gif.Options{NumColors: 2})))
	for i := range files {
		f.Add(files[i].Bytes())
	}
	f.Add([]byte("\x00\x00\x00\x0cftypavif\x00\x00\x00\x01mdat\x00\x00\x00\x00\x00\x00\x00\x11."))
	f.Add([]byte("RIFF\x08\x00\x00\x00WEBPVP8 "))
	f.Add([]byte(`<?xml version="1.0" encoding="iso-8859-1"?><svg xmlns="http://www.w3.org/2000/svg"><g/></svg>`))
	f.Fuzz(func(t *testing.T, content []byte) {
		if isPicture("a.svg", content) && !bytes.Contains(content, []byte("svg")) {
			t.Error("it counts as an SVG, and has no such element")
		}
		if isPicture("a.png", content) != isPicture("a.avif", content) {
			t.Error("the file's name decides")
		}
	})
}

// storedKeys is a keys.json as runs have it. Their links must work in every later version.
const storedKeys = `{"experimenter": "0123456789abcdef0123456789abcdef", "screen": "fedcba9876543210fedcba9876543210"}`

func TestStoredKeysAreKept(t *testing.T) {
	want := Keys{"0123456789abcdef0123456789abcdef", "fedcba9876543210fedcba9876543210"}
	if got := must(OpenKeys(folder(t, runfile.Keys, storedKeys))); got != want {
		t.Errorf("got %v", got)
	}
}

// A file gives two different keys that are hard to guess, or is refused as bad input.
func FuzzKeys(f *testing.F) {
	f.Add(storedKeys)
	f.Add(`{"experimenter": "", "screen": null}`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		must(0, os.WriteFile(filepath.Join(dir, runfile.Keys), []byte(content), 0o600))
		keys, err := OpenKeys(dir)
		if !fault.IsInput(err) && (err != nil || keys.Experimenter == keys.Screen || min(len(keys.Experimenter), len(keys.Screen)) < 32) {
			t.Errorf("got %q, %v", keys, err)
		}
	})
}
