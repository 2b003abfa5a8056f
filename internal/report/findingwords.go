package report

import (
	"fmt"
	"math"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/stats"
	"twentyq/metrics"
)

// A gap is a contrast as a sentence gives it. Its A is the subject, and is the
// better level, or the higher one if the measure has no better direction.
type gap struct {
	effects.Contrast
	info metrics.MeasureInfo
}

func newGap(c *effects.Contrast) gap {
	g := gap{*c, c.Measure.Info()}
	if v := c.Difference.Value; v > 0 && g.info.Better == "lower" || v < 0 && g.info.Better != "lower" {
		return g.reversed()
	}
	return g
}

func (g gap) reversed() gap {
	d := &g.Difference
	g.A, g.B, g.MeanA, g.MeanB, g.T = g.B, g.A, g.MeanB, g.MeanA, -g.T
	d.Value, d.Low, d.High = -d.Value, -d.High, -d.Low
	return g
}

// amount is the size of the difference, with its interval in the same direction:
// "0.86 fewer questions per game" and "", or "higher relative EIG" and ", by 0.034".
func (g gap) amount() (what, by, interval string) {
	less, more := "lower", "higher"
	if g.info.Countable {
		less, more = "fewer", "more"
	}
	word, d := more, g.Difference
	if d.Value < 0 {
		word, d = less, g.reversed().Difference
	}
	size := fixed(d.Value, g.info.Digits)
	if d.Low < d.High {
		interval = ", 95% CI " + bounds(d, g.info.Digits)
	}
	unit := " " + g.info.Unit
	switch {
	case g.info.Unit == "questions" && g.info.Countable:
		return size + " " + word + " " + g.info.Phrase, "", interval
	case g.info.Unit == "%":
		unit = " percentage points"
	}
	return word + " " + g.info.Phrase, strings.TrimRight(", by "+size+unit, " "), interval
}

// than completes "a had": "0.86 fewer questions per game than b, 95% CI [0.09, 1.62]".
func (g gap) than(b string) string {
	what, by, interval := g.amount()
	if g.Difference.Value == 0 {
		return "the same " + g.info.Phrase + " as " + b + interval
	}
	return what + " than " + b + by + interval
}

// apaDifference reports a contrast in APA style, with holm as its adjusted p, which may be NaN.
func apaDifference(c *effects.Contrast, holm float64) string {
	g := newGap(c)
	if g.Difference.Missing() {
		return fmt.Sprintf("%s and %s can't be compared on %s, because %s.", c.A, c.B, g.info.Phrase, c.Why)
	}
	described := func(level string, mean float64) string {
		return fmt.Sprintf("%s (M = %s)", level, fixed(mean, g.info.Digits))
	}
	s := described(g.A, g.MeanA) + " had " + g.than(described(g.B, g.MeanB)) + atWords(c)
	if math.IsNaN(c.P) {
		return s + "; there is no t test, because " + c.Why + "."
	}
	s = fmt.Sprintf("%s, %s, %s.", s, tStatistic(c.DF, math.Abs(c.T)), bothP(c.P, holm))
	switch {
	case c.P >= alpha:
		return s + " This difference is not significant."
	case holm >= alpha:
		return s + " This difference is not significant after the correction."
	}
	return s
}

func atWords(c *effects.Contrast) string {
	if len(c.At) == 0 {
		return ""
	}
	return ", at " + effects.Describe(c.At)
}

// apaEffect is such as "F(2, 18.2) = 2.13, p = .147, Holm-adjusted p = .295".
func apaEffect(e *effects.Effect) string {
	return fmt.Sprintf("F(%d, %s) = %.2f, %s", e.DF1, degrees(e.DF2), e.F, bothP(e.P, e.PHolm))
}

func bothP(p, holm float64) string {
	if math.IsNaN(holm) {
		return stats.FormatP(p)
	}
	return stats.FormatP(p) + ", Holm-adjusted " + stats.FormatP(holm)
}

// A verdict says whether a result can be relied on.
type verdict struct {
	p, holm     float64
	exploratory bool
}

func (v verdict) tested() bool   { return !math.IsNaN(v.p) }
func (v verdict) reliable() bool { return !v.exploratory && v.holm < alpha }

func (v verdict) String() string {
	switch {
	case v.exploratory && v.p < alpha:
		return "this is exploratory (" + stats.FormatP(v.p) + ", uncorrected)"
	case v.exploratory:
		return "this is exploratory, and not reliable"
	case v.reliable():
		return "this is reliable"
	case v.p < alpha:
		return "this is not reliable after Holm's correction (" + bothP(v.p, v.holm) + ")"
	}
	return "this is not reliable"
}

// aboutFactor starts a headline. The names of conditions need no such start.
func aboutFactor(factor string) string {
	if factor == effects.Condition {
		return ""
	}
	return factor + ": "
}

func termWords(t effects.Term) string { return strings.Join(t, " × ") }
