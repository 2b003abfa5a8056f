package page

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/testkit/runtest"
	"twentyq/metrics"
	"twentyq/norms"
)

// manyGames plays each of 40 puzzles several times.
func manyGames(repeats int) (records []*games.Record) {
	for puzzle := range 40 {
		for repeat := 1; repeat <= repeats; repeat++ {
			r := played(fmt.Sprint(puzzle), "cat", games.Confirmed, asked("Is it a cat?", "Yes, correct.", "ynnn"))
			r.Candidates[3], r.Repeat = fmt.Sprint("hen", puzzle), repeat
			records = append(records, r)
		}
	}
	return records
}

func TestSampleIsStatedAndSharedByConditions(t *testing.T) {
	page := pageOf(t, metrics.Options{}, capacity{games: 20, bytes: 1 << 20},
		runtest.Write(t, games.Manifest{Name: "once"}, manyGames(1)...), runtest.Write(t, games.Manifest{Name: "thrice"}, manyGames(3)...))
	if !bytes.Contains(page, []byte("This is a sample: 20 of the 160 games.")) {
		t.Error("the sample is not stated")
	}
	var ids [2][]string
	for i, c := range shelfOf(t, page).Conditions {
		for _, g := range c.Games {
			ids[i] = append(ids[i], g.ID)
		}
	}
	if len(ids[0]) != 10 || !slices.Equal(ids[0], ids[1]) {
		t.Errorf("the conditions hold %v and %v, want the same ten games", ids[0], ids[1])
	}
}

func TestSampleIsBoundedBySize(t *testing.T) {
	records := manyGames(1)
	dir := runtest.Write(t, games.Manifest{Name: "long"}, records...)
	for size, want := range map[int]int{1: 1, 5*sizeOf(records[0]) + 1: 5, 1 << 20: 40} {
		page := pageOf(t, metrics.Options{}, capacity{games: 100, bytes: size}, dir)
		got, stated := len(shelfOf(t, page).Conditions[0].Games), bytes.Contains(page, []byte("This is a sample"))
		if got != want || stated != (want < 40) {
			t.Errorf("in %d bytes: %d games, want %d; stated as a sample: %v", size, got, want, stated)
		}
	}
}

func TestPageDoesNotDependOnOrderOrFolder(t *testing.T) {
	records, limit := manyGames(3), capacity{games: 50, bytes: 1 << 20}
	first := pageOf(t, metrics.Options{}, limit, runtest.Write(t, games.Manifest{Name: "run"}, records...))
	slices.Reverse(records)
	if !bytes.Equal(first, pageOf(t, metrics.Options{}, limit, runtest.Write(t, games.Manifest{Name: "run"}, records...))) {
		t.Error("the page changed with the order of the records")
	}
}

// withFigures is the page's text followed by that of its figures.
func withFigures(t *testing.T, page []byte) string {
	t.Helper()
	all := string(page)
	for _, image := range regexp.MustCompile(`base64,([^"]+)`).FindAllStringSubmatch(all, -1) {
		svg, err := base64.StdEncoding.DecodeString(strings.ReplaceAll(image[1], "&#43;", "+"))
		if err != nil {
			t.Fatal(err)
		}
		all += string(svg)
	}
	return all
}

func TestPageHasNoPathOrRecruitmentID(t *testing.T) {
	const prolific, turk = "5f3c2b1a9d8e7f6a5b4c3d2e", "A2XQ9ZK3LM7PWB"
	var dirs []string
	for _, model := range []string{"/srv/secret/a.gguf", `C:\secret\b.gguf`} {
		var records []*games.Record
		for _, participant := range []string{prolific, turk, "p01", "dropped"} {
			r := played("1", "cat", games.GaveUp, asked("Does it purr?", "Yes.", ""))
			r.Participant, r.Columns = participant, map[string]string{"email": "secret@example.org"}
			records = append(records, r)
		}
		// Runs of one name are told apart by their folders, and so are warned of.
		dirs = append(dirs, runtest.Write(t, games.Manifest{
			Name: "same", Norms: &norms.Source{Name: model + ".csv", ModelLabelled: true},
			Settings: map[string]string{"questioner": "human", "answerer-model": model},
		}, records...))
	}
	for _, group := range []string{"", "participant", "email", "email,participant"} {
		all := withFigures(t, pageOf(t, metrics.Options{Group: group, Exclude: map[string]string{"dropped": "too fast"}}, pageCapacity, dirs...))
		for _, private := range []string{prolific, turk, "secret", "dropped", filepath.Base(filepath.Dir(dirs[0]))} {
			if at := strings.Index(all, private); at >= 0 {
				t.Errorf("grouped by %q, the page has %q", group, all[at-60:at+60])
			}
		}
		for _, kept := range []string{`"p01/1"`, "anon-", "a.gguf", "b.gguf", "too fast", "twentyq label RUN"} {
			if !strings.Contains(all, kept) {
				t.Errorf("grouped by %q, the page lacks %q", group, kept)
			}
		}
	}
}

func TestFindingsComeFirstWithTheirCaveats(t *testing.T) {
	var dirs []string
	for extra, name := range []string{"rash", "careful"} {
		records := manyGames(1)
		for i, r := range records {
			if name == "rash" && i < 10 {
				r.Turns = []games.Turn{asked("Does it purr?", "Yes, correct.", "ynnn")} // a false win
			}
			r.Turns = append(slices.Repeat([]games.Turn{asked("Is it alive?", "Yes.", "yyyy")}, extra*(1+i%3)), r.Turns...)
		}
		dirs = append(dirs, runtest.Write(t, games.Manifest{Name: name}, records...))
	}
	page := string(pageOf(t, metrics.Options{}, pageCapacity, dirs...))
	_, first, _ := strings.Cut(page, `<ul class="findings">`)
	first, _, _ = strings.Cut(first, "</li>")
	// The mean of 1 + i%3 over 40 sets is 79/40, which is stored as a little over 1.975.
	for _, want := range []string{`class="reliable"`, "1.98 fewer", `href="#measure-` + string(metrics.MeanQuestions), "false wins are 10 of the 40"} {
		if !strings.Contains(first, want) {
			t.Errorf("the first finding lacks %q: %s", want, first)
		}
	}
	for _, link := range regexp.MustCompile(`href="#([^"]+)"`).FindAllStringSubmatch(page, -1) {
		if !strings.Contains(page, `id="`+link[1]+`"`) {
			t.Errorf("nothing is at #%s", link[1])
		}
	}
}

func TestGamesFollowTheOptions(t *testing.T) {
	page := pageOf(t, metrics.Options{Group: "target", Only: metrics.Confirmed}, pageCapacity, smallStudy(t)[0])
	var got []string
	for _, c := range shelfOf(t, page).Conditions {
		got = append(got, fmt.Sprint(c.Name, " ", len(c.Games)))
	}
	if want := []string{"careful: dog 0", "careful: owl 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongMessagesAreCutBetweenCharacters(t *testing.T) {
	got := message("a" + strings.Repeat("é", longestMessage))
	if !strings.Contains(got, "é… [cut here") || len(got) > longestMessage+100 {
		t.Errorf("got %d bytes, ending in %q", len(got), got[len(got)-80:])
	}
}

func TestSingleQuestionsHaveNoCountOfBadAnswers(t *testing.T) {
	sheet := quality([]metrics.Summary{{Name: "whole", Games: 2, Questions: 4}, {Name: "single", Games: 2, Questions: 2, Kind: metrics.Kind{Single: true}}})
	for _, column := range []string{"False wins", "Unclear answers"} {
		i := slices.Index(sheet.Columns, column)
		if whole, single := sheet.Rows[0][i].String(), sheet.Rows[1][i].String(); !strings.HasPrefix(whole, "0 of ") || strings.Contains(single, "0") {
			t.Errorf("%s: %q and %q", column, whole, single)
		}
	}
}
