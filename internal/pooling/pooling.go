// Package pooling says which games count as one unit ([SetOf]), and checks that runs which are
// pooled by their levels can be compared ([Uneven]).
package pooling

import (
	"fmt"
	"slices"
	"strings"

	"twentyq/games"
)

// A Pool is the games of several runs that have some levels in common.
type Pool struct {
	Name string
	// Levels are those that it was grouped by, and Runs has all levels of each run.
	Levels []games.Level
	Runs   [][]games.Level
}

// otherLevels describes each run by the factors that the pool was not grouped by.
func (p Pool) otherLevels() (cells []string) {
	for _, run := range p.Runs {
		var cell []string
		for _, level := range run {
			if !slices.ContainsFunc(p.Levels, func(l games.Level) bool { return l.Factor == level.Factor }) {
				cell = append(cell, fmt.Sprintf("%q=%q", level.Factor, level.Name))
			}
		}
		slices.Sort(cell)
		cells = append(cells, strings.Join(cell, " "))
	}
	slices.Sort(cells)
	return cells
}

// Uneven finds a pool that differs from the first in the levels of the factors that they were
// not grouped by. It returns its index and a warning, or -1.
func Uneven(pools []Pool) (index int, warning string) {
	for i, p := range pools {
		if a, b := pools[0].otherLevels(), p.otherLevels(); !slices.Equal(a, b) && strings.Join(slices.Concat(a, b), "") != "" {
			return i, fmt.Sprintf("%s and %s pool runs with different levels of the other factors, so a difference between them may come from those", pools[0].Name, p.Name)
		}
	}
	return -1, ""
}
