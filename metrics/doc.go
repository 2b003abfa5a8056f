// Package metrics scores the record of a game, and summarizes and compares runs.
//
// There are three steps:
//
//   - [Score] derives the facts of one game, turn by turn, under the [Standard] or
//     the [Paper] definitions. Records store only text and labels, so a run can be
//     scored again under other definitions without asking a model.
//   - [Summarize] reads a run one game at a time, and adds each [Measure] to the
//     game's unit: its participant or its candidate set. Games of one unit are not
//     independent, so intervals are clustered by unit. [SummarizeAll] also pools runs
//     by the levels of their factors.
//   - [Compare] tests summaries against each other, on one mean per unit.
//     [UnitMeans] returns those means for a test of your own, and [Confounds] says what
//     else differs between the runs.
//
// One loop scores every [Kind] of game, over its hypotheses and their answers. A measure that
// a kind doesn't have is missing, and turns that were inherited from another run are left out.
//
// Each measure is described once, and [Measure.Info] returns that description.
// No result depends on the order of the records. An unknown number is NaN, never 0.
package metrics
