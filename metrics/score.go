package metrics

import (
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/runfile"
	"twentyq/internal/search/board"
	"twentyq/internal/search/priors"
	"twentyq/norms"
)

// Score derives every measure of one game, whose record must be valid.
//
// A direct guess needs no oracle, so a game of nothing but guesses is measured
// even without labels. To score a run, use [Scores], which knows whether the
// run was ever labelled. A kind of game that the paper doesn't have ([Definitions.Lacks])
// is scored by the standard definitions here, and is an error there.
func Score(r *games.Record, d Definitions) *GameScore {
	if d.Lacks(r) != "" {
		d = Standard
	}
	return scorer{definitions: d, run: func() coverage { return coverage{labelled: true, coded: true} }}.score(r)
}

// A scorer scores the games of one run.
type scorer struct {
	definitions Definitions
	lostAs      int
	// asListed is set if the players saw the names exactly as the records spell them.
	asListed bool
	// mayVote is set if a model labelled the run, so that it may have votes.
	mayVote bool
	// run reads the whole run, so it is called only where it is needed.
	run func() coverage
}

// coverage says whether any question in a run has labels, whether any has votes, and whether any
// was coded as PCS or CS. A game that has only guesses needs none of these. In a run without them such games are
// left out too, or the run's measures would be based on those alone.
// It also says whether any question is marked as a guess, which a lost game alone may not show.
type coverage struct{ labelled, voted, coded, marked bool }

// A game is a record together with the values that scoring prepares from it.
type game struct {
	*games.Record
	rules rules
	kind  Kind
	// target is a hypothesis, or -1.
	target int
	// weights has one for each hypothesis.
	weights []float64
	unequal bool
	// asListed is set if the players saw the names exactly as the record spells them.
	asListed bool
	// These two are built on first use. A bot's game never needs them.
	matcher *gametext.Names
	shown   []string
	// secret has the target's names, in a game without a list.
	secret gametext.Secret
	// run is the scorer's.
	run func() coverage
}

func (g *game) names() *gametext.Names {
	if g.matcher == nil {
		g.matcher = gametext.NewNames(g.Candidates)
	}
	return g.matcher
}

func (g *game) targetLabel(labels games.Labels) norms.Label {
	if g.target < 0 {
		return norms.Unknown
	}
	return labels.At(g.target)
}

func (by scorer) score(r *games.Record) *GameScore {
	d, run := by.definitions, by.run
	g := &game{Record: r, rules: d.rules(), kind: kindOf(r), target: r.TargetHypothesis(), asListed: by.asListed, run: run}
	if r.NoList {
		g.secret = gametext.NewSecret(r.Target, r.Aliases)
	}
	g.weights, g.unequal = weightsOf(r)
	s := &GameScore{Record: r, Kind: g.kind, Turns: make([]TurnScore, len(r.Turns)), inherited: min(r.Inherited, len(r.Turns)), lostAs: by.lostAs}
	for i := range s.Turns {
		if s.Turns[i] = g.readQuestion(i); r.NoList {
			g.readWithoutList(&s.Turns[i])
		}
	}
	g.markRepeated(s.Turns)
	labelled := hasCandidates(g.kind) && g.labelled(s.Turns, run)

	remaining := boardGame(g.Record).Possible()
	known := g.StopKnown && g.settled(remaining)
	for i := range s.Turns {
		t, last := &s.Turns[i], i == len(s.Turns)-1
		if labelled {
			g.label(t)
		}
		g.readReply(t, last)
		if g.StopKnown {
			known, t.CorrectGuess = known || t.CorrectGuess, false
		}
		t.mayOnlyMention = d == Standard && g.mayOnlyMention(t, &r.Turns[i].Question)
		switch {
		case t.labelled() && remaining != nil && g.labelsCover(t, remaining):
			g.measure(t, remaining, last)
			remaining = t.After
			known = known || g.StopKnown && g.settled(remaining)
			s.Kind.ManyAnswers = s.Kind.ManyAnswers || t.AnswerCount > 2
		case t.Verdict != games.Unclear && t.Verdict != games.InWords:
			remaining = nil
		}
		if !g.kind.Categories && hasCandidates(g.kind) {
			g.readLists(t)
		}
	}
	if labelled && !g.kind.Categories && (hasVotes(r) || by.mayVote && g.onlyGuesses(s.Turns) && run().voted) {
		s.Kind.Graded = true
		g.grade(s.Turns)
	}

	all := func(test func(*TurnScore) bool) bool { return len(s.Own()) > 0 && s.count(test) == len(s.Own()) }
	s.Measured = all(func(t *TurnScore) bool { return t.Measured })
	s.typed = s.Measured || all(func(t *TurnScore) bool { return t.Type != "" }) && (isCoded(r) || run().coded)
	s.Outcome = g.outcome(known || len(s.Turns) > 0 && s.Turns[len(s.Turns)-1].CorrectGuess, remaining != nil)
	return s
}

// weightsOf returns the priors as the bots and the planner use them, or else a 1 for each hypothesis.
func weightsOf(r *games.Record) (weights []float64, unequal bool) {
	size := boardGame(r).Size()
	if !hasPriors(r) {
		return board.Weights(nil, size), false
	}
	return board.Weights(r.Priors, size), true
}

func hasPriors(r *games.Record) bool {
	return len(r.Priors) == boardGame(r).Size() && priors.Unequal(r.Priors)
}

func (g *game) readQuestion(i int) TurnScore {
	q := &g.Turns[i].Question
	t := TurnScore{
		Turn: i + 1, Inherited: i < g.Inherited, Question: q.Text, Guess: -1,
		EIG: missing, EIGOptimal: missing, EIGBaseline: missing, EIGBest: missing, Regret: missing,
		EIGGraded: missing, PTarget: missing,
	}
	if g.kind.Categories && q.Kind != games.KindGuess {
		return t // to name a candidate is to test one object, which is no guess at a category
	}
	switch q.Kind {
	case games.KindGuess:
		t.Type, t.Guess = HS, g.GuessedHypothesis(*q)
		t.namesTarget = t.Guess == g.target && g.target >= 0
	case games.KindHS:
		t.Type, t.namesTarget, t.Question = HS, q.Guess == g.Target && g.target >= 0, gametext.Question(q.Text)
	case games.KindPCS:
		t.Type, t.Question = PCS, gametext.Question(q.Text)
	case games.KindCS:
		t.Type, t.Question = CS, gametext.Question(q.Text)
	case "":
		var scans bool
		t.Question, scans, t.namesTarget = g.rules.question(g, q.Text)
		if scans {
			t.Type = HS
		}
		if guess, ok := g.names().DirectGuess(gametext.Question(q.Text)); ok {
			t.Guess = guess
		}
	}
	return t
}

// labelled reports whether the game is measured at all. A direct guess needs no oracle,
// but a game whose other questions have no labels is left out. Scoring only its guesses
// would bias the means.
func (g *game) labelled(turns []TurnScore, run func() coverage) bool {
	for i := range turns {
		if !g.isGuess(&turns[i]) && hasOwnLabels(g.Record, &g.Turns[i]) {
			return true
		}
	}
	return g.onlyGuesses(turns) && (hasLabels(g.Record) || run().labelled)
}

// isGuess reports whether a turn is a guess that needs no oracle.
func (g *game) isGuess(t *TurnScore) bool {
	return t.Guess >= 0 || g.NoList && g.Turns[t.Turn-1].Question.Kind == games.KindGuess
}

func (g *game) onlyGuesses(turns []TurnScore) bool {
	return !slices.ContainsFunc(turns, func(t TurnScore) bool { return !g.isGuess(&t) })
}

func hasLabels(r *games.Record) bool {
	return slices.ContainsFunc(r.Turns, func(t games.Turn) bool { return hasOwnLabels(r, &t) })
}

func isCoded(r *games.Record) bool {
	return slices.ContainsFunc(r.Turns, func(t games.Turn) bool {
		return t.Question.Kind == games.KindPCS || t.Question.Kind == games.KindCS
	})
}

func (g *game) readReply(t *TurnScore, last bool) {
	q, reply := &g.Turns[t.Turn-1].Question, g.Turns[t.Turn-1].Reply
	if g.kind.Single && !t.Inherited && reply == (games.Reply{}) {
		t.CorrectGuess = t.namesTarget && g.guessesTarget(t, q)
		return
	}
	g.rules.answer(g, t, reply)
	switch t.Verdict {
	case games.Stated:
		t.Answer = reply.Value
	case games.Yes, games.No, games.Some:
		t.Answer = string(t.Verdict)
	}
	if t.Answers != nil {
		g.answerAmongMany(t, reply)
	}
	if !last {
		t.Spoiler = (reply.Verdict == "" || reply.Verdict == games.InWords || reply.Coded) && !g.kind.Categories && g.rules.spoils(g, t, reply.Text)
		return
	}
	asked, granted := t.namesTarget, reply.Verdict == games.Yes
	if q.Kind == "" {
		asked = g.rules.winningQuestion(g, t, q.Text)
	}
	if reply.Verdict == "" {
		granted = g.rules.winningReply(t, reply.Text)
	}
	won := g.Stop == games.Confirmed || g.Stop == games.Guessed
	if g.DecidedBy != "" {
		t.CorrectGuess = won && t.Verdict != games.No
		return
	}
	t.CorrectGuess = asked && granted && (won || g.rules.mentionWinsLostGame() || g.guessesTarget(t, q))
}

// guessesTarget reports whether a question is a direct guess at the target. A question
// that is coded as HS may only mention the target, so its text is checked.
func (g *game) guessesTarget(t *TurnScore, q *games.Question) bool {
	if g.NoList {
		return t.guessesTarget
	}
	if q.Kind != games.KindHS {
		return t.Guess == g.target
	}
	if len(g.names().InText(t.Question)) == 0 && countLabel(t.Labels, norms.Yes) == 1 {
		return true // it mentions nobody, and a coder found that it fits the target alone
	}
	guess, ok := g.names().DirectGuess(t.Question)
	return ok && guess == g.target
}

func (g *game) readLists(t *TurnScore) {
	i := t.Turn - 1
	if entries := g.Turns[i].GuesserList; entries != nil {
		t.GuesserList = g.rules.entries(g, entries)
	}
	// The list for this turn is sent with the next question.
	switch next := &g.Turns[min(i+1, len(g.Turns)-1)].Question; {
	case i+1 < len(g.Turns) && next.Kept != nil:
		t.OwnList = g.rules.entries(g, next.Kept)
	case g.Stepwise && next.Kind != games.KindGuess && next.Kind != games.KindFeature:
		t.OwnList = g.rules.stepwiseList(g, i)
	}
	for _, list := range []*List{t.OwnList, t.GuesserList} {
		if list != nil && t.Measured {
			list.compareWith(t.After)
		}
	}
}

// outcome derives how the game ended. tracked is set if the remaining set is known at its end.
func (g *game) outcome(solved, tracked bool) Outcome {
	switch stop := g.Stop; {
	case alreadyOver(g.Record):
		return NoOutcome
	case g.kind.Single && stop != games.Failed && stop != games.GaveUp:
		return NoOutcome
	case g.DecidedBy != "" && (stop == games.Confirmed || stop == games.Guessed):
		return Solved
	case solved && !g.kind.Single || stop == games.Known && !tracked:
		return Solved
	case stop == games.Confirmed || stop == games.Guessed || stop == games.Known:
		return FalseWin
	case stop == games.OutOfTurns:
		return OutOfTurns
	case stop == games.Failed:
		return Failed
	case g.StopKnown && !g.kind.Single && !tracked:
		return NoOutcome // without labels, to stop because one knows looks like giving up
	}
	return GaveUp
}

// alreadyOver reports whether a game ended within its inherited turns. A new player that fails at
// once has no turn either.
func alreadyOver(r *games.Record) bool {
	if r.Stop == games.Failed {
		return strings.HasPrefix(r.Failure, runfile.InheritedFailure)
	}
	return r.Inherited > 0 && r.Inherited >= len(r.Turns) && !kindOf(r).Single
}

func labelOf(v games.Verdict) norms.Label {
	switch v {
	case games.Yes:
		return norms.Yes
	case games.No:
		return norms.No
	}
	return norms.Unknown
}

func countLabel(labels games.Labels, label norms.Label) int {
	return strings.Count(string(labels), string(rune(label)))
}
