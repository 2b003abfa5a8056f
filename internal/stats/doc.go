// Package stats computes the estimates, intervals and rank tests behind every reported
// number. Intervals are 95% and tests are two-sided. It works on plain numbers and
// imports nothing else of this module, so each function can be checked directly against
// SciPy or statsmodels.
//
//   - [Hall] gives a mean as an [Interval], and [KornGraubard] and [Wilson] a share.
//     [ClusteredMean] and [Mean] give plain t intervals.
//   - [Wilcoxon], [MannWhitney], [Friedman] and [KruskalWallis] compare samples, and give
//     a [Test]. [RankTest] chooses among them, and [Holm] corrects a family.
//   - [Cells] tests contrasts and terms of a design, with errors clustered by unit.
//   - [KaplanMeier] gives the share of cases that had an event by each step.
//   - [Kappa], [KrippendorffAlpha], [AUROC] and [PassAtK] measure agreement and prediction.
//   - [PowerOfT] gives the power of a t test.
//   - [Sum] adds numbers so that their order doesn't change the result.
//
// A result has the unit of its input unless its function says otherwise. An undefined
// result is NaN, never a substitute such as 0. No function changes its arguments, and
// no result depends on the order of the observations.
package stats
