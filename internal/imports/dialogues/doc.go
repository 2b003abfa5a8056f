// Package dialogues reads and writes games in the layout of Bertolazzi et al.
// (2023): a folder with dialogues.txt and, optionally, the oracle's labels and
// the guesser's lists as JSON. docs/import.md describes the three files.
//
// transcript.go cuts dialogues.txt into games and messages, and candidates.go
// reads the list in each game's first message. entries.go decodes the two JSON files.
// annotations.go adds them, and refuses them if they don't match the transcript.
// write.go does the reverse, and [Losses] says what the layout can't store.
package dialogues
