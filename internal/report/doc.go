// Package report turns the results of metrics, effects, power and fit into tables, JSON,
// sentences, a methods section and replays, so that every command shows them in the same way.
//
// Most results have two forms: a table for people, with notes on what it is based on
// ([Overview], [Turns], [EffectsTable]), and a tidy table for programs ([RunRows], [TurnRows],
// [EffectRows], [WriteGames]). Names, digits and columns come from the descriptors in metrics,
// so this package needs no change for a new measure. A layout (measures.go) says which of
// them a table has, and a record (runrows.go) is one of its rows.
//
// The files are named for what they write:
//
//	summary, turns, remaining, runrows, json   means, as analyze shows them
//	rows, columns, kinds, levels               a row for each game or question
//	comparison*, effects*, labelsets           tests; findings* put effects into sentences
//	methods*                                   the methods section, from the runs' own files
//	replay*                                    one game; page shares replaywords.go
//	notes, basis, modellabelled, warnings      what must go wherever the numbers go
//
// What models were sent, and which ones replied, is read from the journal. This package must
// not import the model client.
package report
