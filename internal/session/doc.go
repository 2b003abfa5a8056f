// Package session plays one condition into one run.
//
// A [Condition] says how games are played, and a [Job] adds the games, the norms,
// the models and the folder. [Prepare] checks a job and returns a [Session], without
// writing anything. [Session.Play] then plays the games that the run doesn't have
// yet, and [PlayInTurn] does so for the conditions of a study, under one budget.
// [Forecast] estimates what that would cost.
//
// The games come from a file, or from a [Source], which is an earlier run. Either way each
// becomes a record as it stands before the first new turn (trials.go), and games.Play goes on from there.
//
// The questioner comes from the package questioner. Each other role is played by a model
// or a program if it has one, and otherwise by the norms or by nobody.
//
// Other tasks set up, call and record models in the same way (modelplayers.go, batch.go), so they are here too:
//
//   - A [LabelJob] labels or codes a recorded run, or those of a study.
//   - An [Audit] checks the trees of a games file.
//   - An [ElicitJob] makes norms, and a [VerifyJob] fills in their open cells.
//   - An [Answerer] answers people's typed questions.
package session
