package web

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"twentyq/internal/lazyregexp"
)

// A block is a part of a page, such as a paragraph or an item of a list. The
// browser gets a page as blocks and never as HTML, so whatever a page contains stays text.
type block struct {
	// Kind is the name of an HTML element: h1, h2, p, pre, hr, blockquote, table,
	// tr, th or td. An item of a list has the kind of its list, ul or ol.
	Kind  string `json:"kind"`
	Spans []span `json:"spans"`
	// Blocks are inside this one, after its spans.
	Blocks []block `json:"blocks,omitempty"`
	// Number is an item's number in a numbered list.
	Number *int `json:"number,omitempty"`
	// Align is left, center or right for a cell whose column says so.
	Align string `json:"align,omitempty"`
}

// markdown has no parser for raw HTML, which therefore stays text. Nor does it
// read link definitions, which would hide a line such as "[Contact]: lab@example.org".
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(looseBold{parser.NewEmphasisParser()}, 500),
		),
	)),
	goldmark.WithExtensions(extension.Table, extension.Linkify),
).Parser()

// looseBold lets any ** begin or end bold text. Markdown's own rule looks at the
// characters beside it, and refuses "**Note: **read this" and much of Japanese.
type looseBold struct{ parser.InlineParser }

func (p looseBold) Parse(parent ast.Node, reader text.Reader, context parser.Context) ast.Node {
	node := p.InlineParser.Parse(parent, reader, context)
	if d, ok := node.(*parser.Delimiter); ok && d.Char == '*' && d.Length == 2 {
		d.CanOpen, d.CanClose = true, true
	}
	return node
}

// parseMarkup reads a page of Markdown with tables.
func parseMarkup(page string) []block {
	source := []byte(unindent(page))
	return blocksIn(markdown.Parse(text.NewReader(source)), source)
}

var listItem = lazyregexp.New(`^(?:[-*+]|\d{1,9}[.)])\s`)

// unindent prepares text that was pasted from a word processor. Its bullets
// become Markdown's, and indentation, which Markdown takes for code, is kept only
// below an item of a list.
func unindent(page string) string {
	var out strings.Builder
	inList, margin := false, 0
	for line := range strings.Lines(page) {
		words := strings.TrimLeft(line, " \t\u00a0\u3000")
		indent := line[:len(line)-len(words)]
		if rest, ok := strings.CutPrefix(words, "•"); ok && listItem.MatchString("-"+rest) {
			words = "-" + rest
		}
		switch {
		case strings.TrimSpace(words) == "":
			words = "\n"
		case inList && len(indent) > margin:
			out.WriteString(indent[margin:])
		default:
			inList, margin = listItem.MatchString(words), len(indent)
		}
		out.WriteString(words)
	}
	return out.String()
}

func blocksIn(parent ast.Node, source []byte) []block {
	var blocks []block
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if list, ok := node.(*ast.List); ok {
			blocks = append(blocks, itemsOf(list, source)...)
		} else {
			blocks = append(blocks, blockOf(node, source))
		}
	}
	return blocks
}

func itemsOf(list *ast.List, source []byte) []block {
	var items []block
	for node := list.FirstChild(); node != nil; node = node.NextSibling() {
		item := block{Kind: "ul", Spans: []span{}, Blocks: blocksIn(node, source)}
		if list.IsOrdered() {
			item.Kind, item.Number = "ol", new(list.Start+len(items))
		}
		if len(item.Blocks) > 0 && item.Blocks[0].Kind == "p" {
			item.Spans, item.Blocks = item.Blocks[0].Spans, item.Blocks[1:]
		}
		items = append(items, item)
	}
	return items
}

func blockOf(node ast.Node, source []byte) block {
	container := func(kind string) block { return block{Kind: kind, Spans: []span{}, Blocks: blocksIn(node, source)} }
	b := block{Kind: "p"}
	switch node := node.(type) {
	case *ast.ThematicBreak:
		return container("hr")
	case *ast.Blockquote:
		return container("blockquote")
	case *tables.Table:
		return container("table")
	case *tables.TableHeader, *tables.TableRow:
		return container("tr")
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return block{Kind: "pre", Spans: []span{{Text: string(node.Lines().Value(source))}}}
	case *ast.Heading:
		b.Kind = "h2"
		if node.Level == 1 {
			b.Kind = "h1"
		}
	case *tables.TableCell:
		b.Kind = "td"
		if node.Parent().Kind() == tables.KindTableHeader {
			b.Kind = "th"
		}
		if node.Alignment != tables.AlignNone {
			b.Align = node.Alignment.String()
		}
	}
	b.Spans = spansIn(node, source)
	return b
}
