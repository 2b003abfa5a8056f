// Package plots draws the figures of a study from its summaries: single
// panels, and the composed Figures 1 to 4 of Bertolazzi et al. (2023).
//
// [Conditions] gives summaries their colours, [All] draws every figure of them,
// and [Save] writes figures as PDF, SVG and PNG, each with a CSV file of its
// values. The same input gives the same bytes.
package plots
