package web

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/store"
	"twentyq/internal/text"
)

// maxImage is the maximum size of a picture, in bytes.
const maxImage = 20 << 20

var imageTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
	".webp": "image/webp", ".avif": "image/avif", ".svg": "image/svg+xml",
}

// Images are the candidates' pictures. A request names one by the hash of its
// content, so no text of a request is ever part of a path. Nil means no pictures.
type Images struct {
	root *os.Root
	// hashes are by candidate, and files by hash.
	hashes, files map[string]string
	// Missing are the candidates without a picture.
	Missing []string
	// Unreadable are the files whose content is no picture that a browser shows, or is cut short.
	Unreadable []string
}

// OpenImages finds in dir the pictures that are named after the games'
// candidates, in any letter case and with spaces for underscores.
func OpenImages(dir string, list []games.Game) (_ *Images, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fault.Input("%s: %w; give a folder of pictures", fault.Setting("images"), err)
	}
	defer func() {
		if err != nil {
			root.Close()
		}
	}()
	entries, err := fs.ReadDir(root.FS(), ".")
	if err != nil {
		return nil, err
	}
	named := map[string][]string{}
	for _, entry := range entries {
		if name, ext := entry.Name(), filepath.Ext(entry.Name()); imageTypes[strings.ToLower(ext)] != "" {
			stem := text.Loose(strings.TrimSuffix(name, ext))
			named[stem] = append(named[stem], name)
		}
	}
	var candidates []string
	for _, g := range list {
		candidates = append(candidates, g.Candidates...)
	}
	slices.Sort(candidates)
	candidates = slices.Compact(candidates)
	if len(candidates) == 0 {
		return nil, fault.Input("no game shows any candidates, so there is nothing to picture; leave out %s", fault.Setting("images"))
	}
	senses := map[string]int{}
	for _, c := range candidates {
		senses[bareWord(c)]++
	}
	images := &Images{root: root, hashes: map[string]string{}, files: map[string]string{}}
	for _, c := range candidates {
		files := named[text.Loose(c)]
		if word := bareWord(c); files == nil && senses[word] == 1 {
			files = named[word]
		}
		switch len(files) {
		case 0:
			images.Missing = append(images.Missing, c)
		case 1:
			if err := images.add(c, files[0]); err != nil {
				return nil, fault.Input("%s: %w; put a picture of at most %d MB there, not a link to one elsewhere", filepath.Join(dir, files[0]), err, maxImage>>20)
			}
		default:
			return nil, fault.Input("%s has several pictures of %q: %s; keep one", dir, c, strings.Join(files, ", "))
		}
	}
	if len(images.files) == 0 {
		return nil, fault.Input("%s has no picture of any candidate; name each after its item, as in %s.png", dir, candidates[0])
	}
	return images, nil
}

// bareWord is a name without its sense: "bat" for bat_(animal) and for bat1.
func bareWord(name string) string {
	return text.Loose(gametext.ReadableNames([]string{gametext.DropSense(name)})[0])
}

func (m *Images) add(candidate, file string) error {
	if info, err := m.root.Stat(file); err != nil {
		return err
	} else if !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > maxImage {
		return errors.New("it is empty, too large, or not a regular file")
	}
	content, err := m.root.ReadFile(file)
	if err != nil {
		return err
	}
	if !isPicture(file, content) {
		m.Unreadable = append(m.Unreadable, file)
	}
	sum := store.Checksum(content)
	m.hashes[candidate], m.files[sum] = sum, file
	return nil
}

// Checksum returns a hash of which candidate has which picture.
func (m *Images) Checksum() string {
	hash := sha256.New()
	for _, c := range slices.Sorted(maps.Keys(m.hashes)) {
		fmt.Fprintf(hash, "%q %s\n", c, m.hashes[c])
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Close releases the folder.
func (m *Images) Close() error { return m.root.Close() }

// address returns where the page finds a candidate's picture, or "".
func (m *Images) address(candidate string) string {
	if m == nil || m.hashes[candidate] == "" {
		return ""
	}
	return "images/" + m.hashes[candidate]
}

func (m *Images) serve(w http.ResponseWriter, r *http.Request) {
	if m == nil || m.files[r.PathValue("hash")] == "" {
		http.NotFound(w, r)
		return
	}
	name := m.files[r.PathValue("hash")]
	f, err := m.root.Open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer f.Close()
	w.Header().Set("Content-Type", imageTypes[strings.ToLower(filepath.Ext(name))])
	w.Header().Set("Cache-Control", "private, max-age=86400")
	// An SVG that is opened by itself is a document, and must run no script.
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
	http.ServeContent(w, r, "", time.Time{}, f)
}
