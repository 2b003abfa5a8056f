package report

import (
	"cmp"
	"slices"
	"strings"

	"twentyq/internal/journal"
	"twentyq/internal/questioner"
	"twentyq/internal/runfile"
	"twentyq/internal/text"
	"twentyq/metrics"
)

func (p *paragraph) players() {
	p.each(describeQuestioner)
	p.each(describeHypotheses)
	p.totals(func(r *runFacts) string {
		who := "the questions were asked by"
		if r.settings.From != "" {
			who = "the earlier games had been played by"
		}
		return when(len(r.participants) > 0, "%s %s", who, text.Count(len(r.participants), "participant"))
	})
	p.each(func(r *runFacts) string {
		return map[string]string{
			"browser":  "participants played in a web browser, with the games and the cards in an order shuffled for each",
			"terminal": "participants played in a terminal, with the games in a fixed order",
		}[r.settings.Interface]
	})
	p.each(describeDealtFactors)
	p.each(describeExperimenter)
	p.each(func(r *runFacts) string {
		return when(r.settings.Answerer == runfile.ByHuman && !r.rules.single, "a person answered")
	})
	p.each(func(r *runFacts) string {
		return when(r.settings.Answerer == runfile.ByCommand, "the answerer was an external program")
	})
	p.each(func(r *runFacts) string { return describeProgram(journal.Questioner, r.settings.QuestionerCommand) })
	p.each(func(r *runFacts) string { return describeProgram(journal.Answerer, r.settings.AnswererCommand) })
	p.each(func(r *runFacts) string {
		return when(AskedAgain(r.Run), "a game whose recorded questions ran out before it was won counts as given up, unless it had failed or run out of turns before")
	})
	p.each(func(r *runFacts) string {
		return map[string]string{
			"menu": "questions were chosen from a menu of features", "free": "questions were " + cmp.Or(when(r.settings.Questioner == runfile.ByCommand, "worded"), "typed") + " freely",
		}[r.settings.QuestionMode]
	})
	p.each(func(r *runFacts) string {
		return map[string]string{
			"off": "candidates could not be crossed out", "optional": "crossing candidates out was optional",
			"required": "crossing candidates out was required",
		}[r.settings.CrossOut]
	})
	p.each(func(r *runFacts) string { return when(r.settings.ShowPriors, "participants were shown the priors") })
	p.each(func(r *runFacts) string {
		return when(r.settings.Language != "", "the language of the study was %q", r.settings.Language)
	})
	p.each(func(r *runFacts) string {
		looked := series([]string{when(r.settings.Answerer == runfile.ByNorms, "the answers"), when(r.settings.Oracle == runfile.ByNorms, "the candidates' labels for each question")})
		source := "were looked up in the norms" + when(r.imported(), ", where it asked for one of their features")
		if r.Manifest.Norms == nil || r.rules.categories {
			source = "followed from the candidates that a question named"
		}
		return when(looked != "", "%s %s", looked, source)
	})
	p.each(func(r *runFacts) string {
		noise := r.settings.AnswerNoise
		return when(noise > 0, "an answer about a feature was %s with probability %v",
			cmp.Or(when(r.rules.categories || r.hasManyAnswers(), "replaced by another at random"), "flipped"), noise)
	})
	p.each(describeLabels)
	p.each(describeVotes)
	p.each(describeCodes)
	p.each(describeKeptLabels)
	p.each(func(r *runFacts) string {
		if r.settings.GuesserModel.Name != "" {
			return "a guesser read the dialogue and listed the candidates that remained"
		}
		return when(r.imported() && r.guesserLists, "a guesser's lists of the remaining candidates came with the games")
	})
	p.each(func(r *runFacts) string {
		return when(r.coded, "question types that had been coded were taken as given")
	})
	p.models()
}

func describeQuestioner(r *runFacts) string {
	name := r.settings.Questioner
	switch clause, known := questioner.Methods(name, r.settings.Other, r.uneven); {
	case r.settings.Prompts == runfile.CustomPrompts && (name == "implicit" || name == "stepwise"):
		// These two are named after twentyq's prompts, and nothing is known of what the user's ask for.
		return "the questioner followed a prompt that is stored with the data" +
			when(name == "stepwise", ", and its messages were read for a list of the remaining candidates")
	case known:
		return clause
	case name == runfile.ByHuman:
		return when(len(r.participants) == 0, "the questioner was a person")
	case r.imported():
		return when(r.stepwise > 0 && r.stepwise == r.games, "the questioner listed the remaining candidates in its messages")
	}
	return "the questioner was “" + name + "”"
}

func describeLabels(r *runFacts) string {
	switch {
	case r.settings.OracleModel.Name != "":
		how := "for all candidates in one request"
		switch hidden, apart := r.settings.List == runfile.ListHidden || r.settings.Reference != "", r.settings.OraclePerCandidate.Value; {
		case hidden && apart:
			how = "for the items of the reference set that were still left, each in a request of its own"
		case hidden:
			how = "for the items of the reference set that were still left, in batches"
		case apart:
			how = "for each candidate in a request of its own"
		}
		return "an oracle answered each question " + how + ", so the labels are model-labelled"
	case r.settings.OracleNorms != "":
		return "each question that asked for a feature of the norms “" + r.settings.OracleNorms + "” was labelled from them, and the others had no labels"
	case r.settings.ConsensusOf != "":
		return "the labels were the consensus of the sets " + series(quoted(strings.Split(r.settings.ConsensusOf, ", "))) +
			when(r.settings.ModelLabelled, ", and are model-labelled: a language model gave some or all of them")
	case r.settings.Oracle == "sheet":
		return "the labels came from the coding sheet “" + r.Labels + "”" +
			when(r.settings.ModelLabelled, ", and are model-labelled: a language model filled in some or all of it")
	case r.setLabels:
		return "the labels were those of the set named “" + r.Labels + "”"
	case !slices.ContainsFunc(r.summaries, func(s *metrics.Summary) bool { return s.Labels > 0 }):
		return when(r.total(func(s *metrics.Summary) int { return s.Questions }) > 0,
			"the questions had no labels, so information gain and the other measures that need them are missing")
	}
	if r.settings.Oracle == runfile.ByExperimenter {
		return describeTicks(r)
	}
	if r.imported() && r.settings.Oracle == runfile.ByNorms {
		return "any other labels came with the games"
	}
	return when(r.imported(), "the labels, which say of which candidates a question is true, came with the games")
}

func describeVotes(r *runFacts) string {
	var voters []string
	for _, name := range r.settings.Voters {
		voters = append(voters, ModelName(name))
	}
	return when(r.settings.Votes > 1, "each label was the majority of %d votes%s, where only a yes or a no counted and a tie was unknown",
		r.settings.Votes, when(voters != nil, ", cast in turn by %s", series(voters)))
}

func describeCodes(r *runFacts) string {
	coder := r.describeModel(journal.Coder)
	if coder == "" {
		return when(r.settings.CodedBy == runfile.ByModel, "the verdicts or types of question in the coding sheet “%s” are model-labelled: a language model gave some or all of them", r.Labels)
	}
	return "the verdicts of the replies, the types of the questions and what was guessed are model-labelled: they were coded by the language model " + coder
}

// models names each role's model. Roles that are alike in every run share a sentence.
func (p *paragraph) models() {
	described := map[*runFacts]map[string]string{}
	for _, r := range p.runs {
		described[r] = map[string]string{}
		for _, role := range journal.Roles() {
			described[r][role] = r.describeModel(role)
		}
	}
	done := map[string]bool{}
	for _, role := range journal.Roles() {
		var alike []string
		for _, other := range journal.Roles() {
			if !done[other] && !p.some(func(r *runFacts) bool { return described[r][role] != described[r][other] }) {
				alike, done[other] = append(alike, "the "+other), true
			}
		}
		p.each(func(r *runFacts) string {
			model := described[r][role]
			return when(model != "" && alike != nil, "%s %s the language model %s", series(alike), wasOrWere(len(alike)), model)
		})
	}
	p.each(func(r *runFacts) string {
		attempts := r.settings.Attempts
		return when(attempts > 1 && len(Models(r.Run)) > 0, "a model had up to %d attempts to give a usable reply", attempts)
	})
	p.each(describePrompts)
}

func describePrompts(r *runFacts) string {
	const ours, theirs = "those of twentyq and not the wording of Bertolazzi et al. (2023)", "supplied by the user, in whole or in part"
	played := r.settings.QuestionerModel.Name != "" || r.settings.AnswererModel.Name != ""
	switch {
	case len(r.Manifest.Prompts) == 0:
		return ""
	case r.settings.Prompts == runfile.CustomPrompts || r.customLabelling && !played:
		return "the prompts, which are stored with the data, were " + theirs
	}
	return "the prompts, which are stored with the data, were " + ours + when(r.customLabelling, "; those for labelling were %s", theirs)
}
