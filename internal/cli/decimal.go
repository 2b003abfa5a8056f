package cli

import (
	"errors"

	"github.com/spf13/pflag"

	"twentyq/internal/lazyregexp"
)

// A decimalFlag is a whole number in base 10. By default, pflag reads 010 as 8.
type decimalFlag struct{ pflag.Value }

var wholeNumber = lazyregexp.New(`^(?:\+|(-))?0*(\d+)$`)

func (f decimalFlag) Set(value string) error {
	if m := wholeNumber.FindStringSubmatch(value); m != nil && f.Value.Set(m[1]+m[2]) == nil {
		return nil
	}
	if f.Type() == "uint64" {
		return errors.New("give a whole number from 0 up")
	}
	return errors.New("give a whole number")
}

func readAsDecimal(flag *pflag.Flag) {
	if kind := flag.Value.Type(); kind == "int" || kind == "uint64" {
		flag.Value = decimalFlag{flag.Value}
	}
}
