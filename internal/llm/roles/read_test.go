package roles

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/llm"
	"twentyq/internal/testkit/realdata"
)

var animals = []string{"cat", "polar_bear", "owl", "hen"}

// unusable marks a reply that is asked for again.
const unusable = "UNUSABLE"

// cutOff, at the end of a case, marks a reply that the token limit ended.
const cutOff = "…"

func replyOf(written string) llm.Reply {
	if text, cut := strings.CutSuffix(written, cutOff); cut {
		return llm.Reply{Text: text, Finish: llm.FinishLength}
	}
	return llm.Reply{Text: written, Finish: llm.FinishStop}
}

func checkCases(t *testing.T, cases map[string]string, read func(llm.Reply) (string, bool)) {
	t.Helper()
	for written, want := range cases {
		got, ok := read(replyOf(written))
		if !ok {
			got = unusable
		}
		if got != want {
			t.Errorf("%q:\n got %q\nwant %q", written, got, want)
		}
	}
}

const fly = "Does it fly?"

var questionCases = map[string]string{
	fly: fly,
	"<think>Is it a cat? Hmm.</think>Does it fly?":               fly,
	"Is it a cat? Hmm.</think>\n\nDoes it fly?":                  fly,
	"[THINK]Is it a cat?[/THINK]Does it fly?":                    fly,
	"**Does it fly?**":                                           fly,
	`"Does it fly?"`:                                             fly,
	"“Does it fly?” 🙂":                                           fly,
	"```text\nDoes it fly?\n```":                                 fly,
	`My question: \boxed{\text{Does it fly?}}`:                   fly,
	"Great, so it's not the cat! Does it fly?":                   fly,
	"That leaves owl, hen and polar bear.\n\nDoes it fly?":       fly,
	"**Question 2:** Does it fly? (yes/no)":                      fly,
	"Here is my next question: \"Does it fly?\" Take your time.": fly,
	"I'll ask \"Does it fly?\"":                                  fly,
	"What should I ask? Does it fly? What do you say?":           fly,
	"1. Does it fly?\n2. Does it swim?":                          fly,
	"**Does it fly?** Is that a fair thing to ask?":              fly,
	"Does it fly?\nYou said no to: Is it furry?":                 fly,
	"```json\n{\"question\": \"Does it fly?\"}\n```":             fly,
	"Does it fly? If it does, then the next one wou…":            fly,
	"Is it furry?":                  "Is it furry?",
	"Is it red":                     "Is it red",
	"Vola?":                         "Vola?",
	"Is it one of these: cat, owl?": "Is it one of these: cat, owl?",
	"Is it from the U.S. or near, e.g. Canada?":                          "Is it from the U.S. or near, e.g. Canada?",
	"Is it John F. Kennedy?":                                             "Is it John F. Kennedy?",
	"Not the cat. **Is it J. R. R. Tolkien?**":                           "Is it J. R. R. Tolkien?",
	"Did it star in a film by Warner Bros. Pictures?":                    "Did it star in a film by Warner Bros. Pictures?",
	"Good. Question 2: Was it sold by Acme Mfg. Works or Yahoo! Japan?":  "Was it sold by Acme Mfg. Works or Yahoo! Japan?",
	"1. Is it Symphony No. 5?\n2. Does it fly?":                          "Is it Symphony No. 5?",
	"Is it Martin Luther King Jr., or Dr. No?":                           "Is it Martin Luther King Jr., or Dr. No?",
	"Is it approx. 3 ft. 2 in. Tall?":                                    "Is it approx. 3 ft. 2 in. Tall?",
	"Is it... Alan Turing?":                                              "Is it... Alan Turing?",
	"Was it made by\nWarner Bros. Pictures?":                             "Was it made by Warner Bros. Pictures?",
	"È John F. Kennedy?":                                                 "È John F. Kennedy?",
	"I think it's John F. Kennedy. Am I right?":                          "I think it's John F. Kennedy. Am I right?",
	`Is it in "Who's Next?" by The Who?`:                                 `Is it in "Who's Next?" by The Who?`,
	`In the song "Is This Love", is it a fruit?`:                         `In the song "Is This Love", is it a fruit?`,
	"Compared to a cat: is it big?":                                      "Compared to a cat: is it big?",
	"It has vitamin C. Does it fly?":                                     fly,
	"Have a look. Okay, does it fly?":                                    fly,
	"<|channel>thought\nIs it the hen? Too early.<channel|>Does it fly?": fly,
	"<|channel>thought\n<channel|>Does it fly?":                          fly,
	"thought\nDoes it fly?":                                              fly,
	"thought\nIs it the hen? Too early.Does it fly?":                     unusable,
	"<|channel>thought\nIs it the hen?":                                  unusable,
	"Is it over 2.5 kg?":                                                 "Is it over 2.5 kg?",
	"Is it big? (larger than a dog)":                                     "Is it big? (larger than a dog)",
	`Does its name start with "c"?`:                                      `Does its name start with "c"?`,
	"I think it's the owl. Am I right?":                                  "I think it's the owl. Am I right?",
	"Then it must be the owl.":                                           "Then it must be the owl.",
	"Sure, let's play!":                                                  unusable,
	"The items are cat, owl and hen.":                                    unusable,
	"Okay, let me think. Is it a cat? No, wait…":                         unusable,

	"CANDIDATES: owl, hen\nQUESTION: Does it fly?":                      "CANDIDATES: owl, hen\nQUESTION: " + fly,
	"Okay!\n**CANDIDATES:** owl, hen\n\n**QUESTION:** **Does it fly?**": "CANDIDATES: owl, hen\nQUESTION: " + fly,
	"QUESTION: Does it fly?\nCANDIDATES: owl, hen\n\nThe cat is out.":   "CANDIDATES: owl, hen\nQUESTION: " + fly,
	"Candidates:\n1. owl\n2. hen\nNot the cat.\nDoes it fly?":           "CANDIDATES: owl, hen\nQUESTION: " + fly,
	"CANDIDATES: owl, hen\nDoes it fly?":                                "CANDIDATES: owl, hen\nQUESTION: " + fly,
	"CANDIDATES: owl, hen Does it fly?":                                 "CANDIDATES: owl, hen\nQUESTION: " + fly,
	"CANDIDATES: owl, hen\n\\boxed{Does it fly?}":                       "CANDIDATES: owl, hen\nQUESTION: " + fly,
	`{"candidates": ["owl", "hen"], "question": "Does it fly?"}`:        "CANDIDATES: owl, hen\nQUESTION: " + fly,
	"CANDIDATES: owl\nQUESTION: Is it an owl? I hope th…":               "CANDIDATES: owl\nQUESTION: Is it an owl?",
	"QUESTION: Does it fly?":                                            fly,
	"CANDIDATES: owl":                                                   unusable,
	"CANDIDATES: owl, hen\nQUESTION:":                                   unusable,

	"Does it fly?\n\n(If yes, my next question will be: Is it an owl?)": fly,
	"Does it fly? If so, is it an owl?":                                 fly,
	"Does it fly? Can you answer with yes or no?":                       fly,
	"Does it fly?\nUser: Yes\nAssistant: Is it an owl?":                 fly,
	"Is it furry?\nNo.\nDoes it fly?":                                   fly,
	"Since it's not a cat, does it fly?":                                fly,
	"<answer>Does it fly?</answer>":                                     fly,
	"analysisWe ask. Is it a cat?assistantfinalDoes it fly?":            fly,
	"Is it an owl? Am I right?":                                         "Is it an owl?",
	"Okay, is it an owl? (my guess)":                                    "Is it an owl?",
	"So it is an owl, is that correct?":                                 "So it is an owl, is that correct?",
	"If it is a bird, does it fly?":                                     "If it is a bird, does it fly?",
	"Can you eat it?":                                                   "Can you eat it?",
	"Is it over 5 lbs. in weight?":                                      "Is it over 5 lbs. in weight?",
	"Is it one of these?\n- owl\n- hen":                                 "Is it one of these: owl, hen?",
	"Does it live in water\nor on land?":                                "Does it live in water or on land?",
	"It is not the cat.":                                                unusable,
	"Have a nice day!":                                                  unusable,
	"Would you like to play again?":                                     unusable,
	"Sure! <think>Is it a cat? Hmm":                                     unusable,

	"CANDIDATES: owl, hen (not the cat)\nQUESTION: Does it fly?":                                   "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"CANDIDATES: cat (eliminated), owl, hen\nQUESTION: Does it fly?":                               "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"CANDIDATES: owl, hen\nELIMINATED: cat, polar bear\nQUESTION: Does it fly?":                    "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"CANDIDATES: owl, hen. The cat has no wings.\nQUESTION: Does it fly?":                          "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"CANDIDATES: owl, hen\nA cat has no wings.\nQUESTION: Does it fly?":                            "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"CANDIDATES: ~~cat~~, owl, hen\nQUESTION: Does it fly?":                                        "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"Previous candidates: cat, owl\nCANDIDATES: owl, hen\nQUESTION: Does it fly?":                  "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"CANDIDATES: cat\nQUESTION: Is it a cat?\nWait.\nCANDIDATES: owl, hen\nQUESTION: Does it fly?": "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"CANDIDATES: owl, hen\nQUESTION: Does it fly?\nYes.\nCANDIDATES: owl\nQUESTION: Is it an owl?": "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"CANDIDATES: owl, hen\nQUESTION: Does it fly?\n\nWhy? Is it a hen? is too narrow.":             "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"### Candidates\nowl, hen\n### Question\nDoes it fly?":                                         "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"CANDIDATES: owl, hen\nQuestion 2: Does it fly?":                                               "CANDIDATES: owl, hen\nQUESTION: Does it fly?",
	"CANDIDATES: none\nQUESTION: Does it fly?":                                                     "CANDIDATES: none\nQUESTION: Does it fly?",
	"CANDIDATES: (same as before)\nQUESTION: Does it fly?":                                         fly,
	"CANDIDATES: all except cat\nQUESTION: Does it fly?":                                           fly,
	"CANDIDATES:\nQUESTION: Does it fly?":                                                          fly,
}

func TestYesOrNoIsNeverAQuestionOfItsOwn(t *testing.T) {
	checkCases(t, map[string]string{
		"Does it fly? Yes or no?":                     fly,
		"The item has wings. Yes or no?":              "The item has wings. Yes or no?",
		"Which of them flies? Answer yes or no?":      "Which of them flies? Answer yes or no?",
		"Do you want me to ask once more? Yes or no?": unusable,
		"Yes/No?": unusable,
	}, readQuestion)
	first := newQuestionReader(gametext.Rules{First: true}, games.View{Candidates: animals})
	if m, _ := first.read(replyOf("The item has wings. Yes or no?")); m.question != "Yes or no?" {
		t.Errorf("a run of the first release would resume with %q", m.question)
	}
}

func readQuestion(r llm.Reply) (string, bool) {
	view := games.View{Candidates: animals, Dialogue: []games.Exchange{{Question: games.Question{Text: "Is it furry?"}}}}
	m, ok := newQuestionReader(gametext.Rules{}, view).read(r)
	return m.text(true), ok
}

func TestReadingQuestions(t *testing.T) { checkCases(t, questionCases, readQuestion) }

var answerCases = map[string]string{
	"Yes.":   "Yes.",
	"**No**": "**No**",
	"<|channel>thought\nIt is the owl, so no fur.<channel|>No.":    "No.",
	"thought\nIt is the owl, so yes.Yes.":                          unusable,
	"Nope!":                                                        "Nope!",
	"<think>The owl flies.</think> Yes.":                           "Yes.",
	"The owl flies.</think>\\boxed{yes}":                           "yes",
	"```json\n{\"answer\": false}\n```":                            "No.",
	`{"answer": "Yes! That's correct."}`:                           "Yes! That's correct.",
	"Sorry, it is not a bird.":                                     "Sorry, it is not a bird.",
	"No, I don't have fur.":                                        "No, I don't have fur.",
	"Yes. The owl is a bird that…":                                 "Yes.",
	"Okay, the item is the owl, so yes. But…":                      unusable,
	`I answer "Yes." or "No.", and at last "Yes! That's correct."`: unusable,
	"It has no wings, but yes, it can glide.":                      "It has no wings, but yes, it can glide.",
	"(no answer)": unusable,
	silence:       unusable,
	`When I name your item, answer "Yes! That's correct."`: unusable,
	"Sometimes.":                               unusable,
	"Yes and no.":                              unusable,
	"I'm sorry, but I can't answer that.":      unusable,
	"Sorry, I don't understand your question.": unusable,

	"No it does not.":                                        "No it does not.",
	"It depends, but generally, no.":                         "It depends, but generally, no.",
	"I'm sorry, but the item I have is not a hen.":           "I'm sorry, but the item I have is not a hen.",
	"Yes! You found the correct item.":                       "Yes! You found the correct item.",
	"<answer>Yes</answer>":                                   "Yes",
	"Yes.<think>The owl flies":                               "Yes.",
	"analysisIt is an owl. No.assistantfinalYes.":            "Yes.",
	"The owl flies.\n**Answer:** Yes":                        "Yes",
	"{\"reasoning\": \"An owl, yes.\", \"verdict\": \"no\"}": "No.",
	"{\"reasoning\": \"An owl, yes.\", \"result\": \"no\"}":  unusable,
	"No one knows.":                                          unusable,
	"Yes/No":                                                 unusable,
	"No. Wait, actually yes.":                                unusable,
	"Yes.\nNo.\nYes! That's correct.":                        unusable,
	"It depends. Some would say yes.":                        unusable,
	"Sorry, could you rephrase that?":                        unusable,
	"I'm sorry, but that is not a yes/no question.":          unusable,
	"I'm sorry, but I must not reveal the item.":             unusable,
	"Yes, you're on the correct track!":                      unusable,
	"Yes.\nIs it an owl?\nYes! That's correct.":              unusable,
}

func TestReadingAnswers(t *testing.T) { checkCases(t, answerCases, readAnswer) }

var labelCases = map[string]string{
	`{"cat": "no", "polar bear": "no", "owl": "yes", "hen": "sometimes"}`:                       "nny?",
	"Sure:\n```json\n{\"Cat\": false, \"polar_bear\": 0, \"Owls\": true, \"hen\": null}\n```":   "nny?",
	`{"cat": "yes"}</think>{"answers": {"cat": "No.", "polar bear": "NO", "owl": "Yes, well"}}`: "nny?",
	`{"yes": ["owl"], "no": ["cat", "polar bear"], "unknown": ["hen"]}`:                         "nny?",
	`[{"item": "cat", "answer": "no"}, {"item": "owl", "answer": "yes", "why": "unlike hen"}]`:  "n?y?",
	`{"cat": {"reason": "yes", "answer": "no"}, "owl": {"answer": "yes"}}`:                      "n?y?",
	`{'cat': 'no', 'polar bear': 'no', 'owl': 'yes', 'hen': 'yes and no',}`:                     "nny?",
	"1. **cat**: No\n2. polar bear - no\n3. owl: Yes, it flies\n4. hen: no idea":                "nny?",
	"| item | answer |\n|---|---|\n| cat | no |\n| owl | yes |":                                 "n?y?",
	`{"cat": "no", "cat": "yes", "owl": "yes", "dog": "yes"}`:                                   "??y?",
	`{"cat": "no", "owl": "ye…`:           "n???",
	"Let me see. cat: yes, owl: no, hmm…": "????",
	"Yes":                                 "????",

	"{\"cat\": \"no information\", \"polar bear\": \"no\", \"owl\": \"yes|no|unknown\"}": "?n??",
	"cat: No.\nowl: No teeth, but it flies, so yes":                                      "n???",
	"| item | swims | flies |\n| owl | no | yes |":                                       "????",
}

func readAnimalLabels(r llm.Reply) (string, bool) {
	return string(readLabels(newNameReader(gametext.Rules{}, animals), r).result()), true
}

func TestReadingLabels(t *testing.T) { checkCases(t, labelCases, readAnimalLabels) }

var listCases = map[string]string{
	`["Polar bear", "owl", "dragon"]`:                        "polar_bear owl dragon",
	"From [\"cat\", \"owl\"] I keep:\n```json\n[\"owl\"]```": "owl",
	`{"eliminated": ["cat"], "remaining": ["owl", "hen"]}`:   "owl hen",
	"[]":         "",
	"None fit.":  "",
	"[owl, hen]": "owl hen",
	"The remaining candidates are the owl and the hen.":    "owl hen",
	"It could be an owl or a hen. The cat is ruled out.":   "owl hen",
	"A cat has no wings, so that leaves: owl, hen":         "owl hen",
	"Eliminated:\n- cat\n- polar bear\nStill in:\n1. owl":  "owl",
	"Remaining:\n- owl\n- hen\n\nEliminated items:\n- cat": "owl hen",
	"Remaining: owl, hen. Eliminated: cat, polar bear.":    "owl hen",
	"Everything except the cat.":                           unusable,
	"The cat doesn't fly but the owl does.":                unusable,
	"I can't tell.":                                        unusable,
	`["owl", "he…`:                                         unusable,

	"[\"owl\", \"hen\"]\n\nEliminated: [\"cat\"]":                                 "owl hen",
	"[\"owl\", \"hen\"]\nIf hens don't fly, it would be [\"owl\"].":               "owl hen",
	"With the cat ruled out, these remain: [\"owl\", \"hen\"]":                    "owl hen",
	"{\"cat\": false, \"polar bear\": false, \"owl\": true, \"hen\": true}":       "owl hen",
	"- [ ] cat\n- [x] owl\n- [x] hen":                                             "owl hen",
	"cat ❌\nowl ✅\nhen ✅":                                                         "owl hen",
	"[\"None\"]":                                                                  "",
	"[\"all\"]":                                                                   unusable,
	"Ruled out: [\"cat\"]":                                                        unusable,
	"[{\"name\": \"cat\", \"fits\": false}, {\"name\": \"owl\", \"fits\": true}]": unusable,
	"No items can be eliminated.":                                                 unusable,
	"No item other than the owl fits.":                                            unusable,
	"The cat is a mammal. The owl is a bird.":                                     unusable,
	"The owl does not swim, which fits. The hen fits too.":                        unusable,
	"Is it a cat?": unusable,
}

func readAnimalList(r llm.Reply) (string, bool) {
	list, ok := newNameReader(gametext.Rules{}, animals).readList(r)
	return strings.Join(list, " "), ok && list != nil
}

func TestReadingLists(t *testing.T) { checkCases(t, listCases, readAnimalList) }

func TestReadingAReasoningModelsGames(t *testing.T) {
	content, err := os.ReadFile(realdata.Path(t, "peers", "r1-games.json"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Results map[string]struct {
			Candidates []string `json:"candidate_entities"`
			Turns      []struct {
				Output   string            `json:"guesser_output"`
				Question string            `json:"question"`
				Judged   map[string]string `json:"judge_response"`
			} `json:"turn_history"`
		}
	}
	if err := json.Unmarshal(content, &file); err != nil {
		t.Fatal(err)
	}
	turns, hedges := 0, 0
	for _, game := range file.Results {
		for _, turn := range game.Turns {
			turns++
			if m, _ := newQuestionReader(gametext.Rules{}, games.View{Candidates: game.Candidates}).read(replyOf(turn.Output)); m.question != turn.Question {
				t.Errorf("read %q, but it asked %q", m.question, turn.Question)
			}
			judged, _ := json.Marshal(turn.Judged)
			labels := readLabels(newNameReader(gametext.Rules{}, game.Candidates), replyOf(string(judged))).result()
			for i, candidate := range game.Candidates {
				want := map[string]byte{"yes": 'y', "no": 'n'}[turn.Judged[candidate]]
				if want == 0 {
					want = '?'
					hedges++
				}
				if labels[i] != want {
					t.Errorf("%s: %q is read as %c", candidate, turn.Judged[candidate], labels[i])
				}
			}
		}
	}
	if turns != 108 || hedges == 0 {
		t.Errorf("read %d turns and %d hedges", turns, hedges)
	}
}

func FuzzReplies(f *testing.F) {
	for _, cases := range []map[string]string{questionCases, answerCases, labelCases, listCases} {
		for _, written := range slices.Sorted(maps.Keys(cases)) {
			f.Add(written)
		}
	}
	f.Fuzz(func(t *testing.T, written string) {
		const secret = "zqxj"
		if strings.Contains(written, secret) {
			t.Skip()
		}
		for _, reply := range []llm.Reply{replyOf(written), replyOf(secret + "? Yes.</think>" + written)} {
			question, asked := readQuestion(reply)
			answer, _ := readAnswer(reply)
			labels, _ := readAnimalLabels(reply)
			readAnimalList(reply)
			readSingleLabel(gametext.Rules{}, reply)
			if strings.Contains(question+answer, secret) || asked && question == "" || len(labels) != len(animals) {
				t.Errorf("question %q, answer %q, labels %q", question, answer, labels)
			}
		}
	})
}
