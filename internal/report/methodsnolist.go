package report

import "twentyq/internal/runfile"

// lists says who saw the candidates, if some questioner didn't.
func (p *paragraph) lists() {
	if !p.some(func(r *runFacts) bool { return r.rules.noList }) {
		return
	}
	p.each(func(r *runFacts) string {
		if r.listWasDealt() {
			return "the list of candidates was shown in some cells, and hidden in others"
		}
		if !r.rules.noList {
			return "the questioner was shown the list of candidates"
		}
		return "the questioner was shown no list of candidates" + when(r.rules.themes, ", and was told a game's theme where it had one")
	})
}

// describeHypotheses says what a questioner without a list used in place of the candidates.
func describeHypotheses(r *runFacts) string {
	switch name := r.settings.Questioner; {
	case !r.rules.noList:
	case name == "stepwise" && r.settings.Prompts != runfile.CustomPrompts:
		return "the questioner's own list had the hypotheses that it was considering"
	case name == "guided":
		return "the candidates were hypotheses that the questioner's model named, less those that the labeller found to contradict an answer; " +
			"more were added when four or fewer were left, and the last turn was always a guess"
	}
	return ""
}

// describeJudge says how a game without a list was won.
func describeJudge(r *runFacts) string {
	byName := when(r.listWasDealt(), "without the list, ") + "a guess won if it had the target's name or one of its aliases"
	switch {
	case r.imported():
		return ""
	case r.settings.Answerer == runfile.ByModel:
		return byName + ", or if the answerer's model judged, in a request of its own, that it named the same thing; " +
			"the questioner heard only yes, no, or that the answerer didn't know"
	case r.settings.Answerer == runfile.ByExperimenter:
		return byName + ", or if the experimenter judged that it named the same thing"
	case r.settings.Answerer == runfile.ByCommand:
		return byName + ", or if the answering program judged that it named the same thing"
	}
	return when(!r.rules.single, "%s", byName)
}
