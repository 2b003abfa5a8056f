package norms

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twentyq/internal/gametext"
	"twentyq/internal/text"
)

// phrase words a feature as a yes-or-no question. Where the name doesn't show
// its grammar ("coastal", "seats_2"), the question quotes it and doesn't guess. If
// such a name ends in a question mark, it is the question.
func phrase(feature string) string {
	name := strings.Join(strings.Fields(gametext.Readable(feature)), " ")
	if name == strings.ToUpper(name) && strings.Contains(name, " ") {
		name = strings.ToLower(name)
	}
	if isQuestion(name) {
		return asQuestion(name)
	}
	behaviour := strings.HasPrefix(feature, "beh_-_") || strings.HasPrefix(feature, "inbeh_-_")
	if q := invert(strings.Fields(strings.TrimRight(name, "?.")), behaviour); q != "" {
		return asQuestion(q)
	}
	if strings.HasSuffix(name, "?") {
		return name
	}
	// Boards spell one value of an attribute as "hair_color black".
	if attribute, value, _ := strings.Cut(feature, " "); strings.Contains(attribute, "_") && value != "" && !strings.ContainsAny(value, " _?") {
		return "Is its " + gametext.Readable(attribute) + ` "` + value + `"?`
	}
	return `Does "` + name + `" apply to it?`
}

var (
	auxiliaries = text.WordSet("is are was were does do did can could would will should must might may has have")
	subjects    = text.WordSet("it its you your they their there he she his her this")
	adverbs     = text.WordSet("also always often usually typically sometimes mostly mainly especially generally commonly only never rarely")
	// complements follow "Is it", as participles in -ed do.
	complements = text.WordSet(`a an made found worn eaten grown seen kept built held sold bought bought/sold thrown driven ridden hung
		part like clothing furniture black white blue brown gray grey orange red yellow green pink purple big small large
		long short round flat hard soft heavy fast slow strong weak furry hairy hairless fluffy smelly smart fierce timid
		active inactive nocturnal solitary domestic wild edible alive dangerous expensive electric cold hot sweet sharp
		fragile graceful intelligent lean bulbous bipedal coastal tropical mountainous difficult easy`)
	// verbs are those whose -s form is seldom a plural noun in norms, or is
	// followed by more words when it is a verb.
	verbs = text.WordSet(`absorb accommodate adore aid allow appear attach attack attract bark become belong bite bleat blend blow boil
		bounce bray break breathe breed bring build burrow bury buzz cackle carry catch cause change charge chase chew chirp
		clean climb cluck collect come communicate connect consist contain cook cover crawl create croak cut damage descend destroy
		dig display dive drink dry eat emit exist explode extract feed feel fire fit float flutter fly follow gallop get give glide
		gnaw go graze groom grow hang hatch hear heat help hibernate hide hiss hold hoot hop hover howl hunt illuminate jump
		jut keep kill lay leave lift like live look magnify make measure melt migrate move navigate need nest occur open
		operate play pop prevent prey produce protect provide pull reach receive reduce reflect regenerate release reproduce require retract
		roar roll rotate run save scratch secrete see separate shed shoot show sing sit sleep slither smell soar sound spin spray
		squirt stand stay sting stop store suck support survive sweep swim swing take taste tow transmit transport travel turn use vary
		walk wear weigh withstand work write adapt balance broadcast coo distort fall filter flush frighten huddle launch neigh
		orbit peck perch pinch quack regrow resemble rust say sew stick stink strangle tell tick toast transform undergo waddle whistle`)
	// nounsAlone are verbs above whose -s form, alone, more likely names a part.
	nounsAlone = text.WordSet("leaves nests covers displays stores sounds uses burrows filters sticks ticks")
)

// isQuestion reports whether a name is already worded as a question.
func isQuestion(name string) bool {
	words := strings.Fields(strings.ToLower(name))
	if len(words) < 2 || !auxiliaries[words[0]] {
		return strings.HasSuffix(name, "?") && len(words) > 2 && invert(words, false) == ""
	}
	if strings.HasSuffix(name, "?") && words[0] != "has" && words[0] != "have" {
		// "is red?" lacks its subject, "Is part of it glass?" doesn't.
		return len(words) > 2 && words[1] != "a" && words[1] != "an" && words[1] != "be" || subjects[strings.TrimSuffix(words[1], "?")]
	}
	return words[1] == "it" || words[1] == "you"
}

// invert turns a statement without a subject into a question about "it". It
// returns "" if it can't. A behaviour is known to be about what the thing does.
func invert(words []string, behaviour bool) string {
	if len(words) > 1 && strings.EqualFold(words[0], "it") {
		words = words[1:]
	}
	it := "it"
	if len(words) > 1 && adverbs[words[0]] {
		it, words = "it "+words[0], words[1:]
	}
	if len(words) == 0 {
		return ""
	}
	first, rest := strings.ToLower(words[0]), strings.Join(words[1:], " ")
	ask := func(auxiliary string, predicate ...string) string {
		return auxiliary + " " + it + " " + strings.Join(predicate, " ")
	}
	verb := baseForm(first)
	switch {
	case rest == "" && (auxiliaries[first] || nounsAlone[first] && !behaviour):
		return ""
	// "Doesn't it fly?" would turn yes and no round.
	case strings.HasSuffix(first, "n't"), first == "cannot", auxiliaries[first] && (words[1] == "not" || words[1] == "no"):
		return "Is it true that " + it + " " + first + " " + rest
	case first == "has" && words[1] == "been":
		return ask("Has", rest)
	case first == "has", first == "have":
		return ask("Does", "have", rest)
	case first == "may", first == "might":
		return ask("Can", rest)
	case first == "are":
		return ask("Is", rest)
	case auxiliaries[first] && first != "do" && first != "were":
		return ask(first, rest)
	case first == "e.g.", first == "eg":
		return `Is "` + rest + `" a kind or an example of it`
	case first == "different" && rest != "":
		return ask("Does", "come in different", rest)
	case first == "symbol":
		return ask("Is", "a symbol", rest)
	case verb != "" && (verbs[verb] || behaviour && !hasOwnSubject(words)):
		return ask("Does", verb, rest)
	case behaviour:
		return ""
	case complements[first] && (rest == "" || first == "a" || first == "an" || first == "like" || isLink(words[1])):
		return ask("Is", first, rest)
	case rest != "" && isLink(words[1]) && len(first) > 3 && strings.HasSuffix(first, "ed") && !strings.HasSuffix(first, "eed"):
		return ask("Is", first, rest)
	}
	return ""
}

var links = text.WordSet(`about above across after against along around as at before below by during for from in inside into near of
	on outside over through to under underneath when while with without long up beside indoors outdoors underground underwater raw`)

func isLink(word string) bool { return links[word] || strings.HasSuffix(word, "ly") }

// hasOwnSubject catches a behaviour of a part, such as "branches droop down".
func hasOwnSubject(words []string) bool {
	return len(words) > 1 && slices.Contains([]string{"droop", "fall", "open", "are"}, words[1])
}

// baseForm turns "lays" into "lay", and returns "" for a word not in that form.
func baseForm(word string) string {
	stem, ok := strings.CutSuffix(word, "s")
	if !ok || len(stem) < 2 || strings.HasSuffix(stem, "s") {
		return ""
	}
	if len(stem) > 3 && strings.HasSuffix(stem, "ie") {
		return stem[:len(stem)-2] + "y"
	}
	for _, ending := range []string{"sse", "she", "che", "xe", "zze", "goe"} {
		if strings.HasSuffix(stem, ending) {
			return stem[:len(stem)-1]
		}
	}
	return stem
}

func asQuestion(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + strings.TrimRight(s[size:], "? ") + "?"
}

// completeQuestion joins a matrix's corner cell, such as "Question: Does the
// person", with a feature that ends it, such as "have blue eyes?". It returns
// "" if they aren't of that kind.
func completeQuestion(corner, feature string) string {
	stem := strings.TrimRight(strings.TrimSpace(corner[strings.LastIndex(corner, ":")+1:]), ".… ")
	words := strings.Fields(strings.ToLower(stem))
	if len(words) < 2 || !auxiliaries[words[0]] || !strings.HasSuffix(feature, "?") || strings.HasSuffix(stem, "?") {
		return ""
	}
	return asQuestion(stem + " " + feature)
}

var questionWords = text.WordSet("what which who whose where when how why")

// phraseMany words a feature as a question with these answers.
func phraseMany(feature string, answers []string) string {
	name := strings.Join(strings.Fields(gametext.Readable(feature)), " ")
	if name == strings.ToUpper(name) && len(name) > 3 {
		name = strings.ToLower(name)
	}
	first, rest, _ := strings.Cut(strings.ToLower(name), " ")
	plural := strings.HasSuffix(name, "s") && !slices.ContainsFunc([]string{"ss", "us", "is"}, func(end string) bool { return strings.HasSuffix(name, end) })
	counts := !slices.ContainsFunc(answers, func(answer string) bool { return strings.Trim(answer, "0123456789") != "" })
	switch {
	case strings.HasSuffix(name, "?") || rest != "" && questionWords[first]:
		return asQuestion(name)
	case rest != "" && (auxiliaries[first] || verbs[baseForm(first)]):
		return phrase(feature)
	case name == "" || strings.ContainsAny(name, "0123456789?"):
		return `What is its value for "` + strings.TrimRight(name, "?") + `"?`
	}
	if _, size := utf8.DecodeRuneInString(name); name[size:] == strings.ToLower(name[size:]) {
		name = strings.ToLower(name) // a header such as "Hair color"
	}
	switch {
	case plural && counts && rest == "":
		return "How many " + name + " does it have?"
	case counts && plural && !strings.HasPrefix(name, "number"):
		return "What is its number of " + name + "?"
	case plural && !strings.Contains(name, " of "):
		return "What are its " + name + "?"
	}
	return "What is its " + name + "?"
}
