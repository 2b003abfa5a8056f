// Package report turns summaries, scored games and comparisons into tables,
// JSON, sentences, a methods section and replays, so that every command shows
// them in the same way.
package report
