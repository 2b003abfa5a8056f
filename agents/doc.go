// Package agents holds the players that need no model: bots that ask, and
// [Lookup], which answers and labels from norms.
//
// A bot keeps no state, and its choices depend on its seed, the set of
// candidates and the repeat, never on the target. So one bot can play any
// number of games at once, and a game can stop and go on at any turn.
package agents
