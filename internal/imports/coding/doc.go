// Package coding lets people label a run or a study in a spreadsheet. It writes coding
// sheets, reads them back as named sets of labels, measures how far sets
// agree, and resolves their disagreements in a consensus set.
//
// Each distinct question, or distinct question × candidate, counts once, however
// often it occurs in the runs. Direct guesses need no labels and are left out.
// A study has no sets of its own: each of its runs keeps the codes of its own items.
//
// [Items] lists what there is to code. sheet.go writes it out, read.go reads a
// sheet into codes, and store.go saves them as a set of labels. sets.go reads any set as
// codes, so that agree.go can compare sets and consensus.go join them, and codes.go
// gives codes to records.
// wide.go has the sheet with a column for each candidate, and replies.go
// the verdicts of replies, and the guesses of games without a list.
package coding
