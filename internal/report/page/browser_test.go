package page

import (
	"context"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"twentyq/games"
	"twentyq/internal/testkit/browsertest"
	"twentyq/internal/testkit/runtest"
	"twentyq/metrics"
	"twentyq/norms"
)

// Each case has its own browser, so that it inherits neither a page nor a nearly spent time limit.
func TestInChromium(t *testing.T) {
	page := pageOf(t, metrics.Options{}, pageCapacity, smallStudy(t)...)
	for _, test := range []struct {
		name string
		run  func(reader)
	}{
		{"arrow keys", stepThroughAGame}, {"filters", filterAndSearch}, {"side by side", compareAndLink},
		{"search", searchNames}, {"link", copyALink}, {"beside", keepBeside},
		{"missing values", showMissingValues}, {"widths", fitTheScreen},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(open(browsertest.New(t), t, page)) })
	}
	for _, test := range []struct {
		name string
		run  func(context.Context, *testing.T)
	}{
		{"long list", browseALongList}, {"hostile text", keepTextAsText}, {"turn in view", keepTheTurnInView},
		{"factors", readAFactorialStudy}, {"export", saveAndCopy}, {"long names", keepNumbersInView},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(browsertest.New(t), t) })
	}
}

func stepThroughAGame(r reader) {
	r.sees(".cards .in span", "cat | dog | owl | hen")
	r.sees(".gain", "EIG 1.00 | EIG 1.00 | EIG 0.00")
	r.press(kb.ArrowRight)
	r.sees(".cards .leaving span", "cat | dog")
	r.sees(".state", "2 of 4 left. EIG 1.00 bits; best possible 1.00.")
	r.sees(".belief", "Guesser's list has 3 errors. Missing: hen. Extra: cat, “bat” (not a candidate).")
	r.press(kb.ArrowRight)
	r.sees(".cards small", "turn 1 | turn 1 | yes | no")
	r.sees(".cards .in span", "owl")
	r.sees("[aria-current] .question", "Does it hunt?")
	r.press(strings.Repeat(kb.ArrowRight, 3))
	r.sees("#step", "Turn 3 of 3")
	r.press(kb.ArrowLeft + kb.ArrowLeft)
	r.sees(".cards .in span", "owl | hen")

	r.do(chromedp.Focus(chromedp.ID("list")))
	r.press(kb.ArrowDown + kb.ArrowRight)
	r.sees(".pane h3", "careful · game 2")
	r.sees("[aria-current] .fault", "unclear")
	// One yes among four gives H(1/4) bits, and an unclear answer removes nobody.
	r.sees(".state", "4 of 4 left. EIG 0.81 bits; best possible 1.00.")
}

func filterAndSearch(r reader) {
	const rows = "#list li small"
	r.pick("#condition", "hasty")
	r.sees(rows, "solved, 1 turn · hasty | solved, 2 turns · hasty")
	r.search("DOG")
	r.sees("#count", "1 of 5 games")
	r.sees("mark", "dog")
	r.press(kb.ArrowRight) // in the box it moves the cursor
	r.sees("#step", "Turn 1 of 2")

	r.load("#games")
	r.pick("#outcome", "failed")
	r.sees(rows, "failed, 2 turns · careful")
	r.pick("#flag", "conflict")
	r.sees("#step", "Turn 2 of 2")
	r.search("(loud")
	r.sees("mark", "(loud")
	r.search("x")
	r.sees("#count", "0 of 5 games")
	r.sees("#viewer:not([hidden])", "")
}

func compareAndLink(r reader) {
	r.sees("#beside :disabled", "unlabelled (lacks this game)")
	r.pick("#beside", "hasty")
	r.press(kb.ArrowRight)
	r.load(r.value("location.hash"))
	// The games are matched by candidates and target, not by id.
	r.sees(".pane h3", "careful · game 1 | hasty · game 2")
	r.sees(".cards .leaving span", "cat | dog | dog")
	r.press(kb.ArrowRight + kb.ArrowRight)
	r.sees(".pane + .pane .state", "This game is over. 1 of 4 left. EIG 0.92 bits; best possible 0.92.")

	r.load("#condition=careful&game=99")
	r.sees("#notice:not([hidden])", "This report doesn't hold game “99” of “careful”. Choose one from the list.")
	r.sees("#viewer:not([hidden])", "")
}

func searchNames(r reader) {
	// Only a question of "hasty" asks about the dog, and the game about the dog comes first.
	r.search("dog")
	r.sees("#list li > span", "2 · dog | 2 · owl")
	r.pick("#flag", "conflict")
	r.sees(".pane h3", "careful · game 2")
	r.sees("#step", "Turn 2 of 2")
}

func copyALink(r reader) {
	r.pick("#outcome", "solved")
	r.search("owl")
	r.click("#forward")
	r.click("#link")
	r.await(`document.getElementById("message").textContent !== ""`)
	r.sees("#message", "Link copied.")
	link, ours := strings.CutPrefix(r.paste("text/plain"), r.address)
	if !ours {
		r.Fatalf("the clipboard has %q", link)
	}
	r.load(link)
	r.is(`["outcome", "search"].map(id => document.getElementById(id).value)`, "solved,owl")
	r.sees("#count", "2 of 5 games")
	r.sees("#step", "Turn 1 of 3")

	// Filters that would hide the game, or that this report doesn't have, are dropped.
	r.load("#condition=careful&game=2&outcome=solved&flag=none")
	r.sees("#count", "5 of 5 games")
}

func keepBeside(r reader) {
	r.pick("#beside", "hasty")
	r.do(chromedp.Focus(chromedp.ID("list")))
	r.press(kb.ArrowDown)
	r.sees("#beside :checked", "hasty (lacks this game)")
	r.load(r.value("location.hash"))
	r.do(chromedp.Focus(chromedp.ID("list")))
	r.press(kb.ArrowDown + kb.ArrowDown)
	r.sees(".pane h3", "hasty · game 2 | careful · game 1")
	r.press(kb.Home)
	r.sees(".pane h3", "careful · game 1 | hasty · game 2")
}

func keepTheTurnInView(ctx context.Context, t *testing.T) {
	record := played("1", "cat", games.GaveUp)
	record.Participant = "p07"
	for i := range 36 {
		record.Candidates = append(record.Candidates, "animal "+strconv.Itoa(i))
	}
	for range 20 {
		turn := asked("Would you expect to find it in or near a house?", "Yes.", games.Labels(strings.Repeat("y", 40)))
		turn.GuesserList = []string{"cat"}
		record.Turns = append(record.Turns, turn)
	}
	r := open(ctx, t, pageOf(t, metrics.Options{}, pageCapacity,
		runtest.Write(t, games.Manifest{Name: "a"}, record), runtest.Write(t, games.Manifest{Name: "b"}, record)))
	r.search("P07")
	r.sees("#list mark", "p07 | p07")
	for _, window := range [][2]int64{{1366, 650}, {375, 600}} {
		r.do(chromedp.EmulateViewport(window[0], window[1]))
		for panes, beside := range []string{"", "&beside=b"} {
			r.load("#condition=a&game=p07/1&turn=17" + beside)
			r.inView("[aria-current], #forward", panes+2)
			r.value("scrollBy(0, -300)")
			r.press(strings.Repeat(kb.ArrowLeft, 12))
			r.sees("#step", "Turn 5 of 20")
			r.inView("[aria-current], #forward", panes+2)
		}
	}
}

func readAFactorialStudy(ctx context.Context, t *testing.T) {
	r := open(ctx, t, pageOf(t, metrics.Options{}, pageCapacity, factorialStudy(t)...))
	r.sees(".filters label:not([hidden]) span", "prompt | model | Outcome | Flag | Search")
	r.pick(`[name="level.prompt"]`, "slow")
	r.sees("#count", "24 of 48 games")
	r.pick(`[name="level.model"]`, "8")
	r.load(r.value("location.hash"))
	r.sees("#count", "12 of 48 games")
	r.sees(`#beside [label="Other prompt"] option`, "quick 8")

	r.do(chromedp.EmulateViewport(1366, 650))
	r.load("")
	r.inView("#findings > ul > :first-child.reliable", 1)
	r.click("#findings .term")
	r.is(`document.querySelector("#definition:popover-open").textContent.includes(`+strconv.Quote(metrics.MeanQuestions.Info().Definition)+`)`, "true")
	r.inView("#definition", 1)
	r.sees("#findings li [open]", "")
}

func showMissingValues(r reader) {
	r.load("#condition=unlabelled&game=1&turn=1")
	r.sees(".gain", "EIG – | EIG –")
	r.sees(".cards .unsure span", "cat | dog | owl | hen")
	r.sees("#quality tbody tr:first-child td", "1 of 2 (50.0%) | 0 of 2 (0.0%) | 0 of 2 (0.0%) | 1 of 5 (20.0%) | 1 of 20 (5.0%) | 1 of 5 (20.0%) | 0 of 5 (0.0%)")
	r.sees("#quality tbody tr:last-child td:nth-child(n+6)", "– | – | 2 of 2 (100.0%)")
}

func fitTheScreen(r reader) {
	r.load("#condition=careful&game=1&beside=hasty&turn=1")
	for _, width := range []int64{1280, 768, 340} {
		r.do(chromedp.EmulateViewport(width, 800))
		if got := r.value("document.documentElement.scrollWidth"); got != r.value("document.documentElement.clientWidth") {
			r.Errorf("on a screen of %d pixels the page takes %s", width, got)
		}
		browsertest.Screenshot(r.ctx, r, "report-"+strconv.FormatInt(width, 10))
	}
	if r.value(`getComputedStyle(document.querySelector("nav")).position`) != "sticky" {
		r.Error("the policy blocks the page's own style")
	}
}

func keepNumbersInView(ctx context.Context, t *testing.T) {
	var dirs []string
	for _, size := range []string{"small", "large"} {
		levels := []games.Level{{Factor: "model and prompt", Name: "the " + size + " instruction-tuned model, with the revised stepwise prompt and two worked examples"}}
		dirs = append(dirs, runtest.Write(t, games.Manifest{Name: size, Levels: levels}, manyGames(1)...))
	}
	r := open(ctx, t, pageOf(t, metrics.Options{}, pageCapacity, dirs...))
	for _, name := range []string{"means-per-unit", "contrasts"} {
		r.is(`(e => e.scrollWidth - e.clientWidth)(document.querySelector('[data-name="`+name+`"] .scroll'))`, "0")
	}
}

func browseALongList(ctx context.Context, t *testing.T) {
	r := open(ctx, t, pageOf(t, metrics.Options{}, pageCapacity, runtest.Write(t, games.Manifest{Name: "long"}, manyGames(5)...)))
	r.do(chromedp.Focus(chromedp.ID("list")))
	r.press(kb.End)
	r.sees(`#list [aria-selected="true"] span`, "39#5 · cat")
	r.value(`document.getElementById("list").scrollTop /= 2`)
	r.do(chromedp.Click(chromedp.ID("row-100")))
	r.sees(".pane h3", "long · game 20")
	r.sees("#row-0", "")
}

func keepTextAsText(ctx context.Context, t *testing.T) {
	const evil = `</script></title><!--<script>window.hit=1</script><img class="evil" src=x onerror="window.hit=1">&amp;'"`
	turn := asked(evil+"?", evil, "yn")
	turn.Question.Raw, turn.Reply.Raw, turn.GuesserList = "q"+evil, "a"+evil, []string{"<i class=evil>"}
	record := &games.Record{
		Game: evil, Participant: evil, Repeat: 1, Candidates: []string{evil, "__proto__"}, Target: evil, Turns: []games.Turn{turn},
		Stop: games.Failed, Failure: evil, Columns: map[string]string{evil: evil},
	}
	var dirs []string
	for _, name := range []string{evil, evil + "2"} {
		dirs = append(dirs, runtest.Write(t, games.Manifest{
			Name: name, Norms: &norms.Source{Name: name, ModelLabelled: true}, Settings: map[string]string{"questioner": name, "oracle-model": name},
		}, record))
	}
	r := open(ctx, t, pageOf(t, metrics.Options{Group: evil}, pageCapacity, dirs...))
	r.press(kb.ArrowRight)
	r.load(r.value(`document.getElementById("link").hash`))
	r.sees("[aria-current] .question", evil+"?")
	r.sees(".raw", "q"+evil+" | a"+evil)
	r.sees("#quality tbody tr:first-child th", evil+": "+evil)
	for expression, want := range map[string]string{
		"window.hit": "undefined", `document.querySelectorAll(".evil").length`: "0", "document.scripts.length": "2",
		`document.images.length > 0 && [...document.images].every(image => image.naturalWidth > 0)`: "true",
	} {
		if got := r.value(expression); got != want {
			t.Errorf("%s is %s, want %s", expression, got, want)
		}
	}
	// Even a script that got into the page would not run. This adds one, so it comes last.
	if got := r.value(`(document.body.append(Object.assign(document.createElement("script"), {text: "window.late = 1"})), window.late)`); got != "undefined" {
		t.Errorf("an added script ran, and set %s", got)
	}
}
