package web

import (
	"bufio"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	markdownhtml "github.com/yuin/goldmark/renderer/html"

	"twentyq/internal/lazyregexp"
)

// A span is a piece of text in one style. A newline in it breaks the line.
type span struct {
	Text   string `json:"text"`
	Strong bool   `json:"strong,omitempty"`
	Italic bool   `json:"italic,omitempty"`
	Code   bool   `json:"code,omitempty"`
	Link   string `json:"link,omitempty"`
}

// safeLink matches the addresses that become links. Others, such as javascript:, stay text.
var safeLink = lazyregexp.New(`^(?i:https?://|mailto:)`)

// spansIn returns the text of a heading, a paragraph or a cell.
func spansIn(node ast.Node, source []byte) []span {
	r := spanReader{source: source, spans: []span{}}
	r.readChildren(node, span{})
	for i, s := range r.spans {
		if !s.Code {
			r.spans[i].Text = unescape(s.Text)
		}
	}
	return r.spans
}

// unescape resolves backslashes and entities such as &amp;. Goldmark does that
// in one pass only as it writes HTML, whose escapes are then taken off again.
func unescape(markdown string) string {
	var out strings.Builder
	w := bufio.NewWriter(&out)
	markdownhtml.DefaultWriter.Write(w, []byte(markdown))
	_ = w.Flush() // a Builder never fails
	return html.UnescapeString(out.String())
}

// A spanReader collects spans whose text is still as it was typed, with its escapes.
type spanReader struct {
	source []byte
	spans  []span
}

// add joins text to the last span if that has the same style.
func (r *spanReader) add(text string, style span) {
	if n := len(r.spans); n > 0 {
		if style.Text = r.spans[n-1].Text; style == r.spans[n-1] {
			r.spans[n-1].Text += text
			return
		}
	}
	style.Text = text
	r.spans = append(r.spans, style)
}

func (r *spanReader) readChildren(parent ast.Node, style span) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		r.read(node, style)
	}
}

func (r *spanReader) read(node ast.Node, style span) {
	switch node := node.(type) {
	case *ast.Text:
		text := strings.ReplaceAll(string(node.Value(r.source)), "\n", " ")
		if node.HardLineBreak() {
			text += "\n"
		} else if node.SoftLineBreak() {
			text += " "
		}
		r.add(text, style)
	case *ast.Emphasis:
		style.Italic, style.Strong = style.Italic || node.Level == 1, style.Strong || node.Level == 2
		r.readChildren(node, style)
	case *ast.CodeSpan:
		style.Code = true
		r.readChildren(node, style)
	case *ast.Link:
		r.readLink(node, string(node.Destination), style)
	case *ast.Image:
		// A page loads nothing from other sites, so a picture is a link to it.
		r.readLink(node, string(node.Destination), style)
	case *ast.AutoLink:
		address := string(node.URL(r.source))
		if node.AutoLinkType == ast.AutoLinkEmail {
			address = "mailto:" + strings.TrimPrefix(address, "mailto:")
		}
		if style.Link == "" && safeLink.MatchString(address) {
			style.Link = address
		}
		r.add(string(node.Label(r.source)), style)
	}
}

func (r *spanReader) readLink(node ast.Node, destination string, style span) {
	address := unescape(destination)
	if !safeLink.MatchString(address) {
		r.add("[", style)
		r.readChildren(node, style)
		r.add("]("+destination+")", style)
		return
	}
	style.Link = address
	if !node.HasChildren() {
		r.add(destination, style)
	}
	r.readChildren(node, style)
}
