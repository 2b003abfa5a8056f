package experiment

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"strings"
	"unicode/utf8"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
)

var validID = lazyregexp.New(`^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@+-]*$`)

const maxIDLength = 100

// ValidID reports whether id can be a recruitment id. It refuses a placeholder that
// a platform failed to fill in, since many people would share that.
func ValidID(id string) bool {
	return utf8.RuneCountInString(id) <= maxIDLength && validID.MatchString(id)
}

// foldID makes ids equal if they differ only in letter case.
func foldID(id string) string { return strings.ToLower(id) }

// digest returns a hash of a key, for places where the key must not be stored or compared.
func digest(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:16])
}

// openIDs reads the file of ids. If it creates the file, only the owner can read it.
func openIDs(path string) (*store.Log, []runfile.Identity, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, nil, err
	}
	f.Close()
	ids, err := runfile.ReadIDs(path)
	if err != nil {
		return nil, nil, err
	}
	log, err := store.OpenLog(path)
	return log, ids, err
}
