package text

import (
	"strconv"
	"strings"

	"twentyq/internal/lazyregexp"
)

var (
	withDecimals = lazyregexp.New(`^(-?\d+)[.,](\d+)$`)
	// withExponent needs the sign that R and spreadsheets write, since "2e4" may be a name.
	withExponent = lazyregexp.New(`^-?\d(?:[.,]\d+)?[eE][-+]\d\d?$`)
	// grouped matches 1,000 and 1.000, which are a thousand in some languages and one in others.
	grouped = lazyregexp.New(`^[-+−]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// MayBeThousands reports whether a number's mark may be a decimal mark or group its digits.
func MayBeThousands(number string) bool { return grouped.MatchString(number) }

// PlainNumber gives one spelling to a number that serves as a name: "5,5" is "5.5", "3.0" is
// "3", and "1e+05" is "100000". It changes no other text. "5.10" stays too, since it may be years and months.
func PlainNumber(s string) string {
	if withExponent.MatchString(s) {
		value, _ := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64) // it can't be out of range
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	m := withDecimals.FindStringSubmatch(s)
	switch {
	case m == nil || MayBeThousands(s):
		return s
	case strings.Trim(m[2], "0") == "":
		return m[1]
	}
	return m[1] + "." + m[2]
}
