// Package archive packs a study or a run into one zip for a data repository, and checks such a zip.
//
// [Write] first makes a copy of the folder that is fit to publish. It takes only the files that it
// knows (copy.go), and removes keys and local paths (secrets.go, studyfile.go) and people's ids
// (people.go, pseudonyms.go). It then computes all results again from that copy. So the results can't be stale,
// and can't contain anything that was removed from the records.
//
// [Check] does not trust its zip. It checks the names, sizes and checksums, unpacks only
// what the analysis reads (unpack.go), and compares each table with a new one as that is computed
// (compare.go), so no table is ever written to disk. It opens no path and no address that the
// zip's files name.
//
// Both get their tables from package study. docs/archive.md describes the zip and the limits.
package archive
