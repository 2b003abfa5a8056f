// Package plots draws the figures of a study from its summaries: single figures, and
// the composed Figures 1 to 4 of Bertolazzi et al. (2023).
//
// [Conditions] gives the summaries their colours, and [All] draws the figures for them. A
// [View] draws them by the factors of a design, and adds means and contrasts. [Save]
// writes figures as PDF, SVG and PNG, each with a CSV file of its values.
// The same input gives the same bytes.
//
// A figure has the same values as the tables of the twentyq command. It leaves out a
// condition that lacks its data, and says so in its notes.
package plots
