// Package coding lets people label a run in a spreadsheet. It writes coding
// sheets, reads them back as named sets of labels, measures how far sets
// agree, and resolves their disagreements in a consensus set.
//
// Each distinct question, or distinct question × candidate, counts once, however
// often it occurs in the run. Direct guesses need no labels and are left out.
//
// [Items] lists what there is to code. sheet.go writes it out, read.go reads a
// sheet into codes, and store.go saves them as a set of labels. codes.go converts
// between codes and records, so that agree.go can compare any sets, and consensus.go
// join them. wide.go has the sheet with a column for each candidate, and replies.go
// the verdicts of replies, and the guesses of games without a list.
package coding
