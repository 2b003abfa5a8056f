package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/stats"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// This file has the small parts from which cells and sentences are made.

// estimateCell shows a value with its interval: "7.24 [6.60, 7.89]".
func estimateCell(e metrics.Estimate, digits int) table.Cell {
	return table.Interval(e.Value, e.Low, e.High, digits)
}

func bounds(e metrics.Estimate, digits int) string {
	return fmt.Sprintf("[%s, %s]", fixed(e.Low, digits), fixed(e.High, digits))
}

func fixed(v float64, digits int) string { return table.Float(v, digits).String() }

// known returns c if ok, and a missing cell otherwise.
func known(ok bool, c table.Cell) table.Cell {
	if !ok {
		return table.Missing()
	}
	return c
}

// when returns the formatted clause if ok, and "" otherwise.
func when(ok bool, format string, args ...any) string {
	if !ok {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// series joins the phrases that are not empty: "a", "a and b", "a, b and c".
func series(phrases []string) string {
	return text.Series(slices.DeleteFunc(slices.Clone(phrases), func(s string) bool { return s == "" }))
}

func quoted(names []string) []string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = "“" + name + "”"
	}
	return all
}

func wasOrWere(n int) string {
	if n == 1 {
		return "was"
	}
	return "were"
}

// degrees shows degrees of freedom with one decimal, unless they are whole.
func degrees(df float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(df, 'f', 1, 64), ".0")
}

// tStatistic is such as "t(17) = 2.31".
func tStatistic(df, t float64) string { return fmt.Sprintf("t(%s) = %.2f", degrees(df), t) }

func pCell(p float64) table.Cell {
	return known(!math.IsNaN(p), table.Numeric(stats.BareP(p)))
}
