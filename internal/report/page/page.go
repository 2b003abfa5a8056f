package page

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/report"
	"twentyq/internal/store"
	"twentyq/metrics"
	"twentyq/plots"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed script
	scripts embed.FS
)

// A Report is what the page is made from.
type Report struct {
	// Summaries come from metrics.Summarize with the same options, and have
	// names that are safe to share: see Shareable.
	Summaries []metrics.Summary
	// Effects is nil if nothing was tested, and Untested may then say why.
	Effects  *effects.Result
	Untested string
	// Comparison has a study's comparisons of conditions, and may be nil.
	Comparison *metrics.Comparison
	// View chooses the figures. It must name the same factors and planned comparisons as Effects.
	View plots.View
}

// content is what the template shows.
type content struct {
	Policy string
	Style  template.CSS
	Script template.JS
	Data   template.JS

	Names, Extent, Version string
	findings
	Results         []sheet
	Glossary        glossary
	Figures         []picture
	Undrawn         []string
	Pooled, Quality sheet
	LabelChecks     []sheet
	Methods         []string
	Sample          string
	Filters         filters
}

// Write writes the page. The same records give the same bytes, in whatever
// order they were recorded.
func (r Report) Write(ctx context.Context, w io.Writer) error {
	return r.write(ctx, w, pageCapacity)
}

func (r Report) write(ctx context.Context, w io.Writer, limit capacity) error {
	clean := withoutPaths(r.Summaries)
	c := &content{
		Version: store.Version(), Glossary: newGlossary(measuresOf(r.Summaries)),
		Pooled: r.pooled(clean), Quality: newSheet("Problems by condition", quality(r.Summaries), clean),
	}
	c.Names, c.Extent = r.heading()
	exploratory, err := explore(r.Effects)
	if err != nil {
		return err
	}
	c.findings, c.Results = r.findings(exploratory, clean), r.results(exploratory, clean)
	if c.LabelChecks, err = r.labelChecks(ctx, clean); err != nil {
		return err
	}
	methods, err := report.Methods(withShownGroups(r.Summaries), r.shownComparison(), r.Effects)
	if err != nil {
		return err
	}
	c.Methods = clean.all(methods)
	if c.Figures, c.Undrawn, err = draw(ctx, r.View, r.Summaries, clean); err != nil {
		return err
	}
	browser, err := collect(ctx, r.Summaries, limit)
	if err != nil {
		return err
	}
	// Marshal escapes <, > and &, so no text can close the element that contains the data.
	data, err := json.Marshal(browser)
	if err != nil {
		return err
	}
	c.Data, c.Sample, c.Filters = template.JS(data), browser.sampleNote(), browser.filters()
	script, err := joinScripts()
	if err != nil {
		return err
	}
	// A browser drops carriage returns before it checks a hash.
	css, js := strings.ReplaceAll(style, "\r", ""), strings.ReplaceAll(script, "\r", "")
	c.Style, c.Script = template.CSS(css), template.JS(js)
	c.Policy = fmt.Sprintf("default-src 'none'; img-src data:; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", allow(css), allow(js))
	page, err := template.New("page").Funcs(template.FuncMap{"mentions": c.Glossary.split}).Parse(layout)
	if err != nil {
		return err
	}
	return page.Execute(w, c)
}

// joinScripts puts the script's files in an order in which each needs only those before it to start.
func joinScripts() (string, error) {
	var all []byte
	for _, name := range []string{"dom", "reading", "export", "list", "pane", "viewer"} {
		file, err := scripts.ReadFile("script/" + name + ".js")
		if err != nil {
			return "", err
		}
		all = append(all, file...)
	}
	return string(all), nil
}

// allow names an inline style or script in a content security policy.
func allow(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
