package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"twentyq/internal/testkit/llmtest"
)

// The fake models know one kind of fact: which letters a name has. Each role has
// a model of its own name, and replies in one of the ways that real ones do.
var (
	letterQuestion = regexp.MustCompile(`Does its name have the letter (\w)\?`)
	guessQuestion  = regexp.MustCompile(`Is it the ([a-z ]+)\?`)
	listInPrompt   = regexp.MustCompile(`(?:list is|items are|secret one|some items): ([^.]+)\.`)
	secretInPrompt = regexp.MustCompile(`(?:secret item is|the item is): ([A-Za-z ]+)`)
	exchanges      = regexp.MustCompile(`(?s)(Does its name have the letter \w\?|Is it the [a-z ]+\?).*?\b(Yes|No)\b`)
)

// privateThought is in every piece of reasoning. No request may contain it.
const privateThought = "PRIVATE"

func holdsOf(question, name string) bool {
	if m := letterQuestion.FindStringSubmatch(question); m != nil {
		return strings.Contains(name, m[1])
	}
	m := guessQuestion.FindStringSubmatch(question)
	return m != nil && m[1] == name
}

func listedIn(prompt string) []string {
	return strings.Split(listInPrompt.FindStringSubmatch(prompt)[1], ", ")
}

func fitting(prompt string) []string {
	left := listedIn(prompt)
	for _, m := range exchanges.FindAllStringSubmatch(prompt, -1) {
		left = slices.DeleteFunc(left, func(name string) bool { return holdsOf(m[1], name) != (m[2] == "Yes") })
	}
	return left
}

func askLetter(random *rand.Rand) string {
	const letters = "aeiorlntsc"
	return fmt.Sprintf("Does its name have the letter %c?", letters[random.IntN(len(letters))])
}

func fakeWorld(r llmtest.Request) llmtest.Response {
	random := rand.New(rand.NewPCG(uint64(r.Seed), 1))
	prompt := r.Text()
	if response, plays := fakeWithoutList(r); plays {
		return response
	}
	switch model := r.Model; {
	case strings.Contains(prompt, "Propose"):
		// Two of its five proposals, the first among them, are useless.
		return llmtest.Say("1. Does its name have the letter 7?\n2. " + askLetter(random) + "\n3. " + askLetter(random) +
			"\n4. Does its name have the letter 8?\n5. " + askLetter(random))
	case strings.Contains(prompt, "Ask your first question"):
		return fakeQuestioner(prompt, random)
	case strings.Contains(prompt, "Your secret item is"):
		secret := secretInPrompt.FindStringSubmatch(prompt)[1]
		reply := map[bool]string{true: "**Yes.**", false: "No."}[holdsOf(r.Last(), secret)]
		if reply != "No." && strings.Contains(prompt, "That's correct") && guessQuestion.MatchString(r.Last()) {
			reply = "Yes! That's correct."
		}
		return llmtest.Response{Text: reply, Reasoning: privateThought + " it is " + secret, ReasoningTokens: 2, CompletionTokens: 5}
	case strings.Contains(prompt, "Is the player guessing"):
		return llmtest.Say("No.")
	case strings.Contains(prompt, "Suppose that the item is"):
		return llmtest.Say(map[bool]string{true: "yes", false: "no"}[holdsOf(prompt, secretInPrompt.FindStringSubmatch(prompt)[1])])
	case strings.HasPrefix(r.Last(), "List the features of: "):
		var features []string
		for _, letter := range strings.TrimPrefix(r.Last(), "List the features of: ") {
			features = append(features, "has the letter "+string(letter))
		}
		list, _ := json.Marshal(features)
		return llmtest.Say(string(list))
	case strings.Contains(prompt, "JSON object"):
		labels := map[string]bool{}
		for _, name := range listedIn(prompt) {
			labels[name] = holdsOf(prompt, name)
		}
		object, _ := json.Marshal(labels)
		return llmtest.Say("```json\n" + string(object) + "\n```")
	case strings.Contains(prompt, "JSON array"):
		return llmtest.Say("The remaining candidates are " + strings.Join(fitting(prompt), " and ") + ".")
	default:
		return llmtest.Error(400, "", "no role of "+model+" has this prompt")
	}
}

func fakeQuestioner(prompt string, random *rand.Rand) llmtest.Response {
	left := fitting(prompt)
	question := askLetter(random)
	if len(left) <= 2 || random.IntN(4) == 0 {
		question = "Is it the " + left[random.IntN(len(left))] + "?"
	}
	if strings.Contains(prompt, "CANDIDATES:") {
		return llmtest.Say("**CANDIDATES:** " + strings.Join(left, ", ") + "\n**QUESTION:** " + question)
	}
	return llmtest.Say(privateThought + " thoughts</think>\nGood, let me try this.\n\n**" + question + "**")
}

// fakeKey must reach the server and nothing else.
const fakeKey = "sk-fake-0123456789abcdefghij"

// A lab is a folder in which commands run against a fake server. They run in the test's own
// process, and change its working folder, so the test can't be parallel.
type lab struct {
	testing.TB
	dir    string
	server *llmtest.Server
}

func newLab(tb testing.TB, handler llmtest.Handler) *lab {
	tb.Chdir(".") // fails in a parallel test
	l := &lab{tb, tb.TempDir(), llmtest.New(tb, handler)}
	l.ok("games build --sets-per-pair 4 --categories mammal,bird,fruit -o games.json")
	return l
}

func (l *lab) environment() map[string]string {
	return map[string]string{"OPENAI_BASE_URL": l.server.URL, "OPENAI_API_KEY": fakeKey, "TWENTYQ_CACHE": l.path("cache")}
}

// command is for a test that needs a process, such as to send it a signal.
func (l *lab) command(line string) *exec.Cmd {
	cmd := exec.Command("twentyq", strings.Fields(line)...)
	cmd.Dir, cmd.Env = l.dir, []string{"GORACE=atexit_sleep_ms=0", "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}
	for name, value := range l.environment() {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

// exits runs a command, and returns what it wrote.
func (l *lab) exits(status int, line string) (stdout, stderr string) {
	l.Helper()
	var got int
	inFolder(l.dir, func() { got, stdout, stderr = runHere(l.Context(), strings.Fields(line), "", lookIn(l.environment())) })
	if got != status || strings.Contains(stdout+stderr, fakeKey) {
		l.Fatalf("twentyq %s: status %d, want %d and no key:\n%s%s", line, got, status, stdout, stderr)
	}
	return stdout, stderr
}

func (l *lab) ok(line string) string {
	l.Helper()
	stdout, _ := l.exits(0, line)
	return stdout
}

// says runs a command whose stderr must contain each of the phrases.
func (l *lab) says(status int, line string, phrases ...string) {
	l.Helper()
	_, stderr := l.exits(status, line)
	l.holds(stderr, phrases...)
}

func (l *lab) holds(text string, phrases ...string) {
	l.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			l.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func (l *lab) read(name string) string {
	l.Helper()
	content, err := os.ReadFile(l.path(name))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		l.Fatal(err)
	}
	return string(content)
}

func (l *lab) write(name, content string) {
	l.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(l.path(name)), 0o755), os.WriteFile(l.path(name), []byte(content), 0o644)); err != nil {
		l.Fatal(err)
	}
}

// analysis has what the tests read of a run's JSON. A missing value is nil.
type analysis struct {
	Outcomes map[string]int
	Summary  map[string]*float64
	Turns    []struct {
		Difference *float64 `json:"symmetric_difference"`
	}
}

func (l *lab) analyze(args string) analysis {
	l.Helper()
	var all struct{ Runs []analysis }
	if err := json.Unmarshal([]byte(l.ok("analyze --format json "+args)), &all); err != nil {
		l.Fatal(err)
	}
	return all.Runs[0]
}

// requestsTo returns the requests for one model.
func (l *lab) requestsTo(model string) []llmtest.Request {
	return slices.DeleteFunc(l.server.Requests(), func(r llmtest.Request) bool { return r.Model != model })
}

const eachRole = " --questioner-model q --answerer-model a --oracle-model o --guesser-model g "
