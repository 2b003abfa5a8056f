package main

import (
	"iter"
	"slices"

	"github.com/spf13/cobra"
)

// allCommands yields every command below the root.
func allCommands() iter.Seq[*cobra.Command] {
	root, _ := newRootCommand(&app{getenv: func(string) string { return "" }})
	return func(yield func(*cobra.Command) bool) {
		for queue := root.Commands(); len(queue) > 0 && yield(queue[0]); {
			queue = slices.Concat(queue[1:], queue[0].Commands())
		}
	}
}
