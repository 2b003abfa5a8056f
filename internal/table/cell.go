package table

import (
	"math"
	"strconv"
	"strings"
)

type kind uint8

const (
	missingKind kind = iota
	textKind
	intKind
	floatKind
	boolKind
)

// A Cell is one value to write. The zero Cell is missing.
type Cell struct {
	text   string
	number float64
	whole  int
	kind   kind
	digits int8
	// numeric marks text that states a number, and low and high are the bounds of an Interval.
	numeric, interval bool
	low, high         float64
}

// Text returns a cell that stays text in every format.
func Text(s string) Cell { return Cell{kind: textKind, text: s} }

// Optional is Text, or Missing for the empty string.
func Optional(s string) Cell {
	if s == "" {
		return Missing()
	}
	return Text(s)
}

// Int returns a cell with a whole number.
func Int(n int) Cell { return Cell{kind: intKind, whole: n} }

// Float returns a cell that people see with so many decimals, while CSV and
// JSON keep all of them. Negative digits show all to people too. NaN is missing.
func Float(v float64, digits int) Cell {
	if math.IsNaN(v) {
		return Missing()
	}
	return Cell{kind: floatKind, number: v, digits: int8(max(-1, min(digits, 17)))}
}

// Numeric returns text that states a number, such as "< .001" or "W = 12". It is written
// as Text is, and [Cell.IsNumeric] lets a page align it as a number.
func Numeric(s string) Cell { return Cell{kind: textKind, text: s, numeric: true} }

// Interval returns a value with its bounds, as Numeric text: "7.24 [6.60, 7.89]". Bounds
// that are NaN are left out, and a value that is NaN is missing.
func Interval(value, low, high float64, digits int) Cell {
	v := Float(value, digits)
	if v.kind == missingKind {
		return v
	}
	c := Numeric(v.String())
	c.interval, c.number, c.low, c.high, c.digits = true, value, low, high, v.digits
	if !math.IsNaN(low) {
		c.text += " [" + Float(low, digits).String() + ", " + Float(high, digits).String() + "]"
	}
	return c
}

// Bounds returns the numbers of an Interval. Any other cell is its own value, with missing bounds.
func (c Cell) Bounds() (value, low, high Cell) {
	if !c.interval {
		return c, Missing(), Missing()
	}
	return Float(c.number, int(c.digits)), Float(c.low, int(c.digits)), Float(c.high, int(c.digits))
}

// IsNumeric reports whether the cell came from Int, Float, Numeric or Interval, and has a value.
func (c Cell) IsNumeric() bool { return c.isNumber() || c.numeric }

// LooksLikeFormula reports whether a spreadsheet would run the cell's text, unless an
// apostrophe is put before it.
func (c Cell) LooksLikeFormula() bool { return c.kind == textKind && !c.numeric && needsGuard(c.text) }

// Bool returns a cell that is yes or no for people, and true or false for programs.
func Bool(b bool) Cell {
	c := Cell{kind: boolKind}
	if b {
		c.whole = 1
	}
	return c
}

// Missing returns a cell without a value: null, an empty field, or a dash for people.
func Missing() Cell { return Cell{} }

// isNumber reports whether the cell came from Int or Float and has a value.
func (c Cell) isNumber() bool { return c.kind == intKind || c.kind == floatKind }

// String returns the cell as people read it, with nothing escaped.
func (c Cell) String() string {
	switch c.kind {
	case textKind:
		return c.text
	case intKind:
		return strconv.Itoa(c.whole)
	case floatKind:
		if math.IsInf(c.number, 0) {
			return string(c.appendExact(nil))
		}
		s := strconv.FormatFloat(c.number, 'f', int(c.digits), 64)
		if strings.Trim(s, "-0.") == "" {
			return strings.TrimPrefix(s, "-")
		}
		return s
	case boolKind:
		if c.whole == 1 {
			return "yes"
		}
		return "no"
	}
	return "–"
}

// appendExact appends a number or truth value in a spelling that JSON, R and
// pandas share. Infinity is the exception: JSON has none.
func (c Cell) appendExact(b []byte) []byte {
	switch c.kind {
	case intKind:
		return strconv.AppendInt(b, int64(c.whole), 10)
	case boolKind:
		return strconv.AppendBool(b, c.whole == 1)
	case floatKind:
		switch size := math.Abs(c.number); {
		case size == 0:
			return append(b, '0')
		case math.IsInf(c.number, 1):
			return append(b, "Inf"...)
		case size < 1e-6 || size >= 1e21:
			return strconv.AppendFloat(b, c.number, 'e', -1, 64)
		}
		return strconv.AppendFloat(b, c.number, 'f', -1, 64)
	}
	return b
}
