package program

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"
)

// Split divides a command line into words at white space. Single or double quotes keep
// words together. Outside single quotes, a backslash before a quote or an unquoted space
// makes it an ordinary character. Any other backslash stays, as in a Windows path.
// Nothing else is special: there are no variables, wildcards or pipes.
func Split(line string) ([]string, error) {
	var words []string
	var word strings.Builder
	var quote rune
	inWord, chars := false, []rune(line)
	for i := 0; i < len(chars); i++ {
		switch c := chars[i]; {
		case c == '\\' && i+1 < len(chars) && escapes(quote, chars[i+1]):
			i++
			word.WriteRune(chars[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && unicode.IsSpace(c):
			if inWord {
				words = append(words, word.String())
			}
			word.Reset()
			inWord = false
			continue
		default:
			word.WriteRune(c)
		}
		inWord = true
	}
	if inWord {
		words = append(words, word.String())
	}
	switch {
	case quote != 0:
		return nil, fmt.Errorf("its quote %c is never closed; add the other one", quote)
	case len(words) == 0 || words[0] == "":
		return nil, errors.New(`it names no program; give one with its arguments, such as "python3 player.py"`)
	}
	return words, nil
}

func escapes(quote, next rune) bool {
	return quote == '"' && next == '"' || quote == 0 && strings.ContainsRune(`"' `, next)
}

// Find returns the command for a line, which is to run in dir. An empty dir is the current folder.
func Find(line, dir string) (*exec.Cmd, error) {
	words, err := Split(line)
	if err != nil {
		return nil, err
	}
	name := words[0]
	if filepath.Base(name) != name && !filepath.IsAbs(name) {
		if name, err = filepath.Abs(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	if name, err = exec.LookPath(name); err != nil {
		return nil, fmt.Errorf(`%q can't be run (%w); name an installed program first, as in "python3 player.py", or give a path such as ./player`,
			words[0], errors.Unwrap(err))
	}
	cmd := exec.Command(name, words[1:]...)
	cmd.Dir = dir
	return cmd, nil
}

// maxHashed is how many bytes of a file count for its version. An argument may name a model's weights.
const maxHashed = 256 << 20

// Version returns a short checksum of the code that a line runs in dir: the program, if it is
// given by a path, and the first argument that names a file, which is the script. Later files
// don't count, since the program may write to them. It returns "" if there is no such file.
func Version(line, dir string) string {
	words, err := Split(line)
	if err != nil {
		return ""
	}
	sum := sha256.New()
	found := filepath.Base(words[0]) != words[0] && hashFile(sum, dir, words[0])
	for _, word := range words[1:] {
		if hashFile(sum, dir, word) {
			found = true
			break
		}
	}
	if !found {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// hashFile reports whether path names a regular file that could be read.
func hashFile(sum hash.Hash, dir, path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	// Opening a named pipe would block.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	_, err = io.Copy(sum, io.LimitReader(f, maxHashed))
	return err == nil
}
