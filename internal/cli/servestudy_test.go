package cli

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"twentyq/games"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/testkit/llmtest"
)

const peoplesStudy = `games: [{size: 8, sets-per-pair: 1}]
defaults: {games-per-participant: 1}
factors:
  cross-out: ["off", optional]
  time: {short: {max-turns: 2}, long: {max-turns: 6}}
participants:
  within: [time]
  questionnaire:
    - {column: age, question: "How old are you?", min: 18, max: 99}
    - {column: hand, question: "Which hand do you write with?", choices: [left, right]}
    - {column: notes, question: "Anything else?", optional: true}
`

func TestServedFactorsReachTheEffects(t *testing.T) {
	l := newSite(t, fakeWorld)
	l.games = "people.yaml"
	l.write(l.games, peoplesStudy)
	l.serve("--practice none")
	// Person i asks 1 question in the short game and 2 + i%3 in the long one, and then guesses right.
	differences := map[string][]float64{}
	for i := range 8 {
		if i == 3 {
			l.kill()
			l.restart()
		}
		m := &crowdMember{link: l.link.String(), key: fmt.Sprintf("%032x", i)}
		post := func(action, body string, args ...any) experiment.View {
			return orPanic(m.post(t.Context(), action, fmt.Sprintf(body, args...)))
		}
		post("consent", `{"id":"w%d"}`, i)
		if v := post("next", `{"round":0}`); v.Stage != experiment.Questionnaire {
			t.Fatalf("the questionnaire was skipped: %+v", v)
		}
		post("describe", `{"columns":{"age":"%d","hand":"left"}}`, 20+i)
		var target struct{ Games []games.Game }
		if err := json.Unmarshal([]byte(l.read("run/spaces.json")), &target); err != nil {
			t.Fatal(err)
		}
		for round := 1; round <= 2; round++ {
			b, asks := post("next", `{"round":%d}`, round-1).Board, 1
			if b.MaxTurns == 6 {
				asks = 2 + i%3
				differences[string(b.CrossOut)] = append(differences[string(b.CrossOut)], float64(asks-1))
			}
			for turn := 1; turn <= asks; turn++ {
				post("ask", `{"round":%d,"turn":%d,"menu":0}`, round, turn)
			}
			log := regexp.MustCompile(`"game":"([^"]*)"`).FindAllStringSubmatch(l.read("run/turns.jsonl"), -1)
			for _, g := range target.Games {
				if g.ID == log[len(log)-1][1] {
					post("ask", `{"round":%d,"turn":%d,"text":%q}`, round, asks+1, "Is it the "+strings.ReplaceAll(g.Target, "_", " ")+"?")
				}
			}
		}
	}
	l.kill()
	var result struct {
		Unit      string
		Effects   []struct{ Term string }
		Contrasts []struct {
			Factor     string
			At         map[string]string
			Difference float64
		}
	}
	if err := json.Unmarshal([]byte(l.ok("effects run --measures questions --format json")), &result); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(result.Unit, "participant") || fmt.Sprint(result.Effects) != "[{cross-out} {time} {cross-out:time}]" || len(differences["off"]) != 4 {
		t.Fatalf("the effects are %+v, and the groups %v", result, differences)
	}
	checked := 0
	for _, c := range result.Contrasts {
		if d := differences[c.At["cross-out"]]; d != nil {
			if checked++; math.Abs(math.Abs(c.Difference)-(d[0]+d[1]+d[2]+d[3])/4) > 1e-9 {
				t.Errorf("%+v, from the differences %v", c, d)
			}
		}
	}
	if checked != 2 {
		t.Errorf("the contrasts are %+v", result.Contrasts)
	}
	l.holds(l.ok("analyze run --by game --format csv"), ",27,", "left")
	l.says(0, "analyze run --group cross-out", "pool the levels of “time”,")
	l.ok("report run -o report.html")
	l.holds(l.read("report.html"), "The levels of “cross-out” varied between", "balanced Latin square", "max-turns 6", "The effect of cross-out on")
	l.ok("report run --group hand -o report.html")
	l.holds(l.read("report.html"), "The effect of cross-out on")
	l.ok("archive run -o run.zip")
	zipped := orPanic(zip.OpenReader(l.path("run.zip")))
	defer zipped.Close()
	l.holds(string(orPanic(fs.ReadFile(zipped, "tables/effects.csv"))), "cross-out:time")
	l.write(l.games, strings.Replace(peoplesStudy, "max-turns: 6", "max-turns: 7", 1))
	l.says(2, "serve people.yaml -o run --listen 127.0.0.1:0 --practice none", "other settings: cells")
}

func TestMistakesInAStudyForPeople(t *testing.T) {
	l := newLab(t, fakeWorld)
	for _, c := range [][3]string{
		{"[time]", "[tme]", `within names "tme"`}, {"max-turns: 2", "repeats: 2", "repeats has no effect when people play"},
		{"participant: 1", "participant: 99", "meet a set twice"}, {"column: age", "column: Time", "has the name of a factor"},
		{"[left, right]", "[left]", "two or more choices"}, {"max-turns: 2", "list: hidden", "give a hidden list away"},
		{"max-turns: 2", "language: it", "top of the file"},
	} {
		l.write("people.yaml", strings.Replace(peoplesStudy, c[0], c[1], 1))
		l.says(2, "serve people.yaml -o run --dry-run", c[2])
	}
	l.write("people.yaml", peoplesStudy)
	l.says(2, "run people.yaml -o out", "twentyq serve")
	l.says(2, "serve people.yaml -o run --dry-run --max-turns 3", "leave out --max-turns")
}

func TestAStudysLanguageReachesNormsModelsAndPeople(t *testing.T) {
	l := newLab(t, llmtest.Always(llmtest.Say("Esatto.")))
	l.write("s/norme.csv", "nome,vola\ngatto,macché\ngufo,sì\n")
	l.write("s/g.json", `{"games": [{"candidates": ["gatto", "gufo"], "target": "gufo"}]}`)
	l.ok("serve --language it --write-language s/parole.yaml")
	const top = "language: parole.yaml\nyes: esatto\nno: macché\nnorms: norme.csv\ngames: [{file: g.json}]\n"
	l.write("s/people.yaml", top)
	l.ok("serve s/people.yaml -o people --dry-run")
	l.write("s/bots.yaml", top+"conditions: [{questioner: greedy, answerer-model: m}]\nfigures: {format: [svg]}\n")
	l.ok("run s/bots.yaml -o out")
	l.holds(l.read("out/runs/greedy/run.json"), `"yes": "esatto,`)
}

func TestAHiddenListNeverReachesThePerson(t *testing.T) {
	v, l := newVisitor(t), newSite(t, llmtest.Always(llmtest.Say("Yes, the fox is a wolf's cousin.")))
	l.games = "people.yaml"
	l.write("games.json", `{"games": [{"candidates": ["fox", "wolf", "otter", "penguin"], "target": "fox", "theme": "animals"}]}`)
	_, questionnaire, _ := strings.Cut(peoplesStudy, "[time]")
	l.write(l.games, "games: [{file: games.json}]\ndefaults: {list: hidden}\nparticipants:"+questionnaire)
	l.write("pictures/fox.svg", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
	l.says(2, "serve people.yaml -o run --model m --images pictures --dry-run", "nothing to picture")
	l.serve("--model m --practice none")
	v.do(chromedp.Navigate(l.link.String() + "?participant=a"))
	// From here on the page keeps all that it is sent.
	v.run("window.seen = []; ((real) => { window.fetch = async (...a) => { const r = await real(...a); seen.push(await r.clone().text()); return r } })(fetch)")
	v.press("#consent")
	v.fill("#items input", "17")
	v.press("#describe")
	v.sees("lowest possible answer is 18")
	v.screens("questionnaire")
	v.fill("#items input", "31")
	v.fill("#items select", "left")
	v.press("#describe")
	v.sees("no list to choose from")
	v.press("#start")
	v.sees("Theme: animals")
	v.write("Does it have fur?")
	v.sees("Question 2 of")
	v.screens("no-list")
	v.fill("#guessed", "vixen")
	v.press("#send-guess")
	v.sees("You found it!")
	v.press("#next")
	v.sees("Thank you")
	all := orPanic(chromedp.Run(v.ctx, chromedp.Evaluate[string](`(async () => {
		const files = performance.getEntriesByType("resource").filter((e) => e.initiatorType !== "fetch").map((e) => e.name);
		await Promise.all([location.href, ...files].map((file) => fetch(file)));
		return [...files, ...seen, JSON.stringify(localStorage)].join(" ");
	})()`, chromedp.EvalAwaitPromise)))
	hidden := regexp.MustCompile(`(?i)\b(fox|wolf|otter|penguin)|images/`)
	if found := hidden.FindString(all); found != "" || !strings.Contains(all, "My guess: vixen") {
		t.Errorf("the browser got %q in %d bytes", found, len(all))
	}
	if r := l.records("run")[0]; !r.NoList || r.DecidedBy != games.ByJudge || len(r.Candidates) != 4 || r.Columns["age"] != "31" {
		t.Errorf("recorded %+v", r)
	}

	terminal := l.command("play games.json --questioner human --list hidden --model m -o typed")
	terminal.Stdin = strings.NewReader("Does it have fur?\n?\nGuess: vixen\n")
	if out, err := terminal.CombinedOutput(); err != nil || hidden.Match(out) || !strings.Contains(string(out), "You found it in 2 questions.") {
		t.Errorf("in the terminal: %v\n%s", err, out)
	}
}
