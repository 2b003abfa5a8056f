package table

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"twentyq/internal/disk"
	"twentyq/internal/fault"
)

// Limits on what is read, in bytes but for maxCells.
const (
	MaxFileSize     = 256 << 20
	maxUnpackedSize = 512 << 20 // of a workbook
	maxLineLength   = 16 << 20  // of a table's row
	maxCells        = 20_000_000
)

const saveAsUTF8 = `save it as UTF-8 ("CSV UTF-8" in Excel)`

// ReadBytes returns the content of a user's file or pipe, up to MaxFileSize.
func ReadBytes(path string) ([]byte, error) {
	content, err := disk.ReadFile(path, MaxFileSize, "split it, or leave out what isn't needed")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Input("%s: no such file (%w)", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, fault.Input("%w", err)
	}
	return content, nil
}

// ReadText reads a text file in UTF-8, UTF-16 or Windows-1252. It drops a
// byte-order mark, turns every line end into "\n", and changes nothing else.
func ReadText(path string) (string, error) {
	content, err := ReadBytes(path)
	if err != nil {
		return "", err
	}
	return DecodeText(path, content)
}

// DecodeText is ReadText for content that is in memory. The path is for errors.
func DecodeText(path string, content []byte) (string, error) {
	if what := binaryKind(content); what != "" {
		return "", fault.Input("%s is %s, not plain text; %s", path, what, saveAsUTF8)
	}
	if order, ok := utf16Order(content); ok {
		if len(content)%2 == 1 {
			return "", fault.Input("%s: this UTF-16 text is cut short or damaged; %s", path, saveAsUTF8)
		}
		var err error
		if content, err = utf.UTF16(order, utf.UseBOM).NewDecoder().Bytes(content); err != nil {
			return "", fault.Input("%s: %w; %s", path, err, saveAsUTF8)
		}
	}
	if bytes.IndexByte(content, 0) >= 0 {
		return "", fault.Input("%s is a binary file, not text; %s", path, saveAsUTF8)
	}
	s := strings.TrimSuffix(string(content), "\x1a") // DOS ends a file with Ctrl-Z
	if strings.Contains(s, "\r") {
		s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	}
	if utf8.ValidString(s) {
		return strings.TrimLeft(s, "\ufeff"), nil
	}
	if at := notWindows1252(s); at >= 0 {
		return "", fault.Input("%s:%d: the byte 0x%02X fits neither UTF-8 nor Windows-1252, so the file has another encoding or mixes two; %s",
			path, 1+strings.Count(s[:at], "\n"), s[at], saveAsUTF8)
	}
	return charmap.Windows1252.NewDecoder().String(s)
}

const (
	zipMagic = "PK\x03\x04"
	oleMagic = "\xd0\xcf\x11\xe0"
)

func hasMagic(content []byte, magic string) bool { return bytes.HasPrefix(content, []byte(magic)) }

func binaryKind(content []byte) string {
	for _, kind := range [...]struct{ magic, name string }{
		{zipMagic, "a zip archive or an office document"},
		{oleMagic, "an old or password-protected office document"},
		{"\x1f\x8b", "compressed with gzip"},
		{"%PDF-", "a PDF"},
		{`{\rtf`, "rich text (RTF)"},
		{"$FL2", "an SPSS file"},
		{"\xff\xfe\x00\x00", "UTF-32"},
		{"\x00\x00\xfe\xff", "UTF-32"},
	} {
		if hasMagic(content, kind.magic) {
			return kind.name
		}
	}
	return ""
}

// utf16Order knows UTF-16 by its mark, or by the zero byte beside each ASCII character.
func utf16Order(content []byte) (utf.Endianness, bool) {
	var zeros [2]int
	sample := content[:min(len(content), 4096)]
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case hasMagic(content, "\xfe\xff"):
		return utf.BigEndian, true
	case hasMagic(content, "\xff\xfe"), zeros[1] > len(sample)/8 && zeros[1] > 10*zeros[0]:
		return utf.LittleEndian, true
	}
	return utf.BigEndian, zeros[0] > len(sample)/8 && zeros[0] > 10*zeros[1]
}

// notWindows1252 returns the offset of a byte that speaks against reading
// invalid UTF-8 as Windows-1252, or -1. Nearly any bytes would decode, but to
// the wrong letters.
func notWindows1252(s string) int {
	const (
		undefined = "\x81\x8d\x8f\x90\x9d"
		// The é of Mac Roman is Ž here, and that of DOS is ‚. Neither follows a small letter.
		misread     = "\x82\x83\x84\x87\x88\x89\x8a\x8c\x8e\x98\x9f"
		otherScript = 4 // non-ASCII bytes in a row
	)
	first, valid, invalid, run := -1, 0, 0, 0
	for i, r := range s {
		if r < utf8.RuneSelf {
			run = 0
			continue
		}
		if _, size := utf8.DecodeRuneInString(s[i:]); size > 1 {
			valid++
			continue
		}
		if invalid++; first < 0 {
			first = i
		}
		if run++; run >= otherScript && s[i] != s[i-1] || strings.IndexByte(undefined, s[i]) >= 0 ||
			i > 0 && 'a' <= s[i-1] && s[i-1] <= 'z' && strings.IndexByte(misread, s[i]) >= 0 {
			return i
		}
	}
	if 10*valid >= invalid {
		return first
	}
	return -1
}

// Clean gives the one spelling of text that looks the same: it is trimmed and
// in NFC, with plain spaces for the non-breaking ones and none of zero width.
// Every cell that Read returns is clean.
func Clean(s string) string {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			s = norm.NFC.String(strings.Map(visible, s))
			break
		}
	}
	return strings.TrimSpace(s)
}

func visible(r rune) rune {
	switch {
	case r == '\u200b' || r == '\u200e' || r == '\u200f' || r == '\u2060' || r == '\ufeff' || r == '\u00ad':
		return -1
	case unicode.Is(unicode.Zs, r):
		return ' '
	}
	return r
}
