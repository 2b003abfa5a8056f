package study

import (
	"io"

	"twentyq/data"
)

// Env is what a study may use of the world around it.
type Env struct {
	Cache data.Cache
	// Notef and Warnf speak to the user, apart from the results.
	Notef, Warnf func(format string, args ...any)
	// Progress is where bars are drawn, or nil.
	Progress io.Writer
}
