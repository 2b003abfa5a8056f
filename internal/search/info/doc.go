// Package info computes entropy and expected information gain (EIG), in bits. [EIG]
// scores one yes-or-no question, [EIGOver] one with any answers, and [BestSplit] gives
// the highest score that any yes-or-no question could have. A candidate's weight is its prior,
// and weights need not add up to 1. The mass of a set is the sum of its weights.
package info
