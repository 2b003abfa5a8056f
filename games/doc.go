// Package games builds, plays and stores games of 20 Questions.
//
// A [Game] is a set of candidates and a target, often with a tree of features
// that halves the candidates. [Build] makes games from norms, [ReadFile] reads
// them from a file, and [Check] compares them with norms.
//
// The target may also be a category, which is one of the game's hypotheses, and some of
// its answers may be given in advance. [Rules] start such games, and those that end
// without a guess or after a single question. They can also hide the candidates, which
// are then only the reference set over which questions are measured.
//
// [Play] plays one game with the [Players] that it is given. The players are
// interfaces, so bots, models and people all use the same loop. The result is a
// [Record], which has the text and the labels but no measures. Measures are
// computed later, so games can be scored again without playing them again.
//
// A [Run] is a folder of records, with a [Manifest] that says how they were made.
// [WriteRun] creates or resumes one, and [OpenRun] reads one. A run may have
// several sets of labels for the same games; [Run.WithLabels] chooses one.
package games
