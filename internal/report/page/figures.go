package page

import (
	"context"
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"twentyq/internal/lazyregexp"
	"twentyq/internal/report"
	"twentyq/metrics"
	"twentyq/plots"
)

// A picture is a figure embedded as an image. In an img element an SVG can't run scripts,
// and its styles need no exception in the page's security policy.
type picture struct {
	Name, Title, Caption string
	Notes                []string
	Source               template.URL
	// Width and Height are in points.
	Width, Height int
	Wide          bool
}

var svgSize = lazyregexp.New(`<svg width="(\d+)[\d.]*pt" height="(\d+)`)

// oneColumn is slightly more than the width of one journal column, in points.
const oneColumn = 300

// draw returns the figures that have data, and says why the others are missing.
func draw(ctx context.Context, view plots.View, summaries []metrics.Summary, clean cleaner) (pictures []picture, undrawn []string, err error) {
	space, err := plots.FindSpace("", report.RunsOf(summaries)...)
	if err != nil {
		return nil, nil, err
	}
	figures, err := view.ForReport(space, plots.Conditions(summaries)...)
	if err != nil {
		return nil, nil, err
	}
	var pages []plots.Figure
	for _, f := range figures {
		pages = append(pages, f.Pages(plots.Options{})...)
	}
	for _, f := range pages {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		p := picture{Name: f.Name, Title: f.Title, Caption: clean.one(f.Caption)}
		for _, note := range f.Notes {
			// A reader of the report can't use the command that fixes it.
			note, _, _ = strings.Cut(note, "; 'twentyq ")
			p.Notes = append(p.Notes, clean.one(note))
		}
		if f.Empty() {
			for _, note := range p.Notes {
				undrawn = append(undrawn, fmt.Sprintf("Not drawn: “%s” (%s).", f.Title, note))
			}
			continue
		}
		svg, err := f.Render("svg", plots.Options{})
		if err != nil {
			// A figure may be too tall for a page, for example. The others are still shown.
			undrawn = append(undrawn, fmt.Sprintf("Not drawn: “%s” (%v).", f.Title, err))
			continue
		}
		if size := svgSize.FindStringSubmatch(string(svg)); size != nil {
			p.Width, _ = strconv.Atoi(size[1])
			p.Height, _ = strconv.Atoi(size[2])
		}
		p.Wide, p.Source = p.Width > oneColumn, dataURL("image/svg+xml", svg)
		pictures = append(pictures, p)
	}
	return pictures, undrawn, nil
}
