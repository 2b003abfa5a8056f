// Package modeltext separates a language model's answer from the reasoning
// before it. It needs no client, so that stored replies are read in the same
// way as new ones.
package modeltext

import (
	"strings"

	"twentyq/internal/lazyregexp"
)

const thoughtTag = `(?:\w+:)?(?:think|thinking|thought|reasoning|scratchpad)`

// Beside tags such as <think>, these are the marks of Mistral, Kimi,
// OpenThinker, gpt-oss, Gemma 4, Command and Apriel, in that order.
const (
	reasoningStarts = `<` + thoughtTag + `\s*>|\[think\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis|<\|channel>|<\|start_thinking\|>`
	reasoningEnds   = `</` + thoughtTag + `\s*>|\[/think\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>|<channel\|>|<\|end_thinking\|>|\[begin final response\]`
)

var (
	reasoningEnd = lazyregexp.New(`(?i)` + reasoningEnds)
	// Only at the start: elsewhere it is more likely talk about the tag.
	reasoningStart = lazyregexp.New(`(?i)^\s*(?:` + reasoningStarts + `)`)
	// The same models put these around what follows the reasoning.
	answerMarks = lazyregexp.New(`<turn\|>|<eos>|<\|(?:START|END)_(?:RESPONSE|TEXT)\|>|\[END FINAL RESPONSE\]`)

	latexStyle   = lazyregexp.New(`\\(?:text(?:bf|it|rm|tt|sf|normal)?|math(?:bf|it|rm|tt|sf)|mbox|emph|boxed)\s*\{`)
	latexEscapes = strings.NewReplacer(`\\`, " ", `\ `, " ", `\,`, " ", `\;`, " ", `~`, " ",
		`\_`, "_", `\&`, "&", `\%`, "%", `\#`, "#", `\$`, "$", `\{`, "{", `\}`, "}")
)

// DropReasoning returns what a model says after thinking, trimmed: the text
// after the last </think> or the like or, if that has a \boxed{…}, the content
// of the last one. Reasoning that never ends leaves nothing.
func DropReasoning(message string) string {
	message = AfterThinking(message)
	if content, ok := lastBox(message); ok {
		return content
	}
	return message
}

// AfterThinking is DropReasoning without the rule for boxes.
func AfterThinking(message string) string {
	if strings.ContainsAny(message, "<[") || strings.Contains(message, "◁") {
		if ends := reasoningEnd.FindAllStringIndex(message, -1); ends != nil {
			message = message[ends[len(ends)-1][1]:]
		}
		if reasoningStart.MatchString(message) {
			return ""
		}
		message = answerMarks.ReplaceAllString(message, "")
	}
	return strings.TrimSpace(message)
}

// lastBox finds the last \boxed{…} that is closed and not empty.
func lastBox(message string) (string, bool) {
	if !strings.Contains(message, `\boxed`) {
		return "", false
	}
	var box string
	for _, pair := range bracePairs(message) {
		before, content := message[:pair[0]], message[pair[0]+1:pair[1]]
		if strings.HasSuffix(strings.TrimRight(before, " "), `\boxed`) && strings.TrimSpace(content) != "" {
			box = content
		}
	}
	return plainLaTeX(box), box != ""
}

// bracePairs returns the offsets of matching braces, in the order of closing.
func bracePairs(s string) (pairs [][2]int) {
	var open []int
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] == '{':
			open = append(open, i)
		case s[i] == '}' && len(open) > 0:
			pairs = append(pairs, [2]int{open[len(open)-1], i})
			open = open[:len(open)-1]
		}
	}
	return pairs
}

// plainLaTeX unwraps \text{…} and similar commands. Other braces stay, since a box may
// contain JSON.
func plainLaTeX(s string) string {
	commandAt := map[int]int{}
	for _, m := range latexStyle.FindAllStringIndex(s, -1) {
		commandAt[m[1]-1] = m[0]
	}
	dropped := make([]bool, len(s))
	for _, pair := range bracePairs(s) {
		if start, ok := commandAt[pair[0]]; ok {
			for i := start; i <= pair[0]; i++ {
				dropped[i] = true
			}
			dropped[pair[1]] = true
		}
	}
	var b strings.Builder
	for i := range len(s) {
		if !dropped[i] {
			b.WriteByte(s[i])
		}
	}
	return strings.TrimSpace(latexEscapes.Replace(b.String()))
}
