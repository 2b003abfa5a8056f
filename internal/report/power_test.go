package report

import "testing"

func TestRoughTime(t *testing.T) {
	for seconds, want := range map[float64]string{1: "1 minute", 61: "2 minutes", 5340: "89 minutes", 5400: "1.5 hours", 36000: "10.0 hours"} {
		if got := roughTime(seconds); got != want {
			t.Errorf("%v seconds are %q, want %q", seconds, got, want)
		}
	}
}
