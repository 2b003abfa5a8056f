// Package web serves an experiment to browsers. It has one embedded page (index.html and static/),
// which plays by posting to /api/ACTION (api.go). Every request is safe to repeat,
// so the page simply sends a request again if it gets no response. The page has no words
// of its own: they come from package words.
//
// An experimenter has a second page (experimenter.html), which posts to /experimenter/ACTION
// with a key of its own (desk.go). Both pages then ask for the state a few times a second.
// shared.html has the parts that they have in common.
//
// The researcher's pages are Markdown (pages.go). They reach the browser as blocks
// and spans of text (markup.go, spans.go), and never as HTML. images.go serves the
// candidates' pictures. guard.go checks the host and origin, and limits request rates.
package web
