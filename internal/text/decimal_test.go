package text

import "testing"

func TestPlainNumber(t *testing.T) {
	for typed, want := range map[string]string{
		"5,5": "5.5", "5.5": "5.5", "3.0": "3", "-3,00": "-3", "0,125": "0.125",
		"1e+05": "100000", "1,75E+00": "1.75", "5e-01": "0.5", "2e4": "2e4", "1e+999": "1e+999",
		"5.10": "5.10", "5;6": "5;6", "1,000": "1,000", "1.000": "1.000", "007": "007", "1,2,3": "1,2,3", "": "",
	} {
		if got := PlainNumber(typed); got != want {
			t.Errorf("%q gave %q, want %q", typed, got, want)
		}
	}
}
