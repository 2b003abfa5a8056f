package page

import (
	"bytes"
	"context"
	"encoding/base64"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"twentyq/games"
	"twentyq/internal/table"
	"twentyq/internal/testkit/runtest"
	"twentyq/metrics"
)

func TestSheetFollowsTheTypesOfItsCells(t *testing.T) {
	s := newSheet("Means", table.Sheet{
		Columns: []string{"Measure", "Level", "Mean [95% CI]", "p"},
		Rows: [][]table.Cell{
			{table.Text("=1+1"), table.Text("8 [1, 2]"), table.Interval(-0.125, -1.5, 0.75, 1), table.Numeric("< .001")},
			{table.Text("b"), table.Text("16"), table.Interval(2, math.NaN(), math.NaN(), 1)},
		},
	}, withoutPaths(nil))
	for i, want := range []cell{
		{Text: "=1+1", Formula: true}, {Text: "8 [1, 2]"}, {Text: "-0.1", Aside: "[-1.5, 0.8]", Number: true}, {Text: "< .001", Number: true},
	} {
		if s.Rows[0][i] != want {
			t.Errorf("got %+v, want %+v", s.Rows[0][i], want)
		}
	}
	address, err := s.CSV()
	if err != nil {
		t.Fatal(err)
	}
	_, encoded, _ := strings.Cut(string(address), ",")
	const want = "Measure,Level,Mean,Mean: CI low,Mean: CI high,p\n'=1+1,\"8 [1, 2]\",-0.125,-1.5,0.75,< .001\nb,16,2,,,\n"
	if got, _ := base64.StdEncoding.DecodeString(encoded); string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// paste returns what pasting would give, in one media type.
func (r reader) paste(mediaType string) string {
	r.Helper()
	r.value(`window.pasted = null, addEventListener("paste", event => { window.pasted = event.clipboardData.getData(` + strconv.Quote(mediaType) + `) }, {once: true})`)
	r.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Commands: []string{"paste"}})
		return err
	}))
	r.await("window.pasted !== null")
	return r.value("window.pasted")
}

func saveAndCopy(ctx context.Context, t *testing.T) {
	const formula = `=SUM("<b>")`
	r := open(ctx, t, pageOf(t, metrics.Options{}, pageCapacity, runtest.Write(t, games.Manifest{Name: formula}, manyGames(1)...)))
	folder := t.TempDir()
	r.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
		return err
	}))
	// A download gets its name when it is complete.
	saved := func(button, name string) []byte {
		t.Helper()
		r.click(button)
		for {
			if file, _ := os.ReadFile(filepath.Join(folder, name)); len(file) > 0 {
				return file
			}
			r.pause()
		}
	}
	if file := saved("#quality [download]", "problems-by-condition.csv"); !bytes.Contains(file, []byte(`"'=SUM(""<b>"")",`)) {
		t.Errorf("the CSV file is %q", file)
	}
	name := r.value(`document.querySelector("figure").dataset.name`)
	if file := saved(`[data-export="svg"]`, name+".svg"); !bytes.Contains(file, []byte("</svg>")) {
		t.Errorf("the SVG file is %.100q", file)
	}
	picture, err := png.Decode(bytes.NewReader(saved(`[data-export="png"]`, name+".png")))
	if err != nil {
		t.Fatal(err)
	}
	r.is(`Math.floor(document.querySelector("figure img").getAttribute("width") * (600 / 72))`, strconv.Itoa(picture.Bounds().Dx()))
	inked := false
	for x := range picture.Bounds().Dx() {
		red, _, _, _ := picture.At(x, picture.Bounds().Dy()/2).RGBA()
		inked = inked || red < 0x8000
	}
	if !inked {
		t.Error("the PNG file is blank")
	}

	r.click(`[data-export="image"]`)
	r.await(`document.getElementById("message").textContent !== ""`)
	r.sees("#message", "Figure copied.")
	r.click(`#quality [data-export="table"]`)
	r.await(`document.getElementById("message").textContent.startsWith("Table")`)
	for mediaType, want := range map[string]string{"text/plain": "\n" + `"'=SUM(""<b>"")"` + "\t", "text/html": `>'=SUM("&lt;b&gt;")</td>`} {
		if got := r.paste(mediaType); !strings.Contains(got, want) {
			t.Errorf("as %s the clipboard has %q, which lacks %q", mediaType, got, want)
		}
	}
}
