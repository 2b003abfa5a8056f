package stats

import (
	"math"
	"testing"
)

// The weeks in remission of the 21 patients on 6-MP in Freireich et al. (1963), and the shares
// left that SurvfuncRight of statsmodels 0.15.0 gives for them. A negative time is censored.
func TestKaplanMeierOnPublishedData(t *testing.T) {
	var units [][]Risk
	for _, weeks := range []int{6, 6, 6, -6, 7, -9, 10, -10, -11, 13, 16, -17, -19, -20, 22, 23, -25, -32, -32, -34, -35} {
		unit := make([]Risk, max(weeks, -weeks)+1)
		for week := range unit {
			unit[week].Open = 1
		}
		if weeks > 0 {
			unit[weeks].Events = 1
		}
		units = append(units, unit)
	}
	curve := KaplanMeier(units)
	for week, left := range map[int]float64{5: 1, 6: 0.857142857, 7: 0.806722689, 10: 0.752941176, 13: 0.690196078, 16: 0.627450980, 22: 0.537815126, 23: 0.448179272, 35: 0.448179272} {
		if got := 1 - curve[week].Value; math.Abs(got-left) > 1e-9 {
			t.Errorf("week %d: %v are left, want %v", week, got, left)
		}
	}
	// Before any censoring, the jackknife's interval is the t interval of 3 events in 21.
	want := Mean(append(make([]float64, 18), 1, 1, 1))
	if math.Abs(curve[6].High-want.High) > 1e-12 {
		t.Errorf("week 6: %+v, want %+v", curve[6], want)
	}
	// binom.test(0, 21) of R gives 0.1610976.
	if got := curve[5]; got.Low != 0 || math.Abs(got.High-0.1610976) > 1e-7 {
		t.Errorf("before the first event: %+v", got)
	}
}
