package roles

import (
	"strings"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/llm"
)

// A Forecast adds up the calls and tokens that games are expected to take, from
// the prompts that would really be sent.
type Forecast struct {
	players *Players
	byRole  map[string]*llm.Estimate
	// labelled has the oracle's prompts so far, each of which is sent only once.
	labelled map[string]bool
}

// Forecast returns an empty forecast. It calls no model.
func (c *Players) Forecast() *Forecast {
	f := &Forecast{players: c, byRole: map[string]*llm.Estimate{}, labelled: map[string]bool{}}
	for role, m := range c.Models {
		f.byRole[role] = &llm.Estimate{Role: role, Model: m}
	}
	return f
}

func (f *Forecast) add(k call, reply string, times int) {
	if e, ok := f.byRole[k.key.Role]; ok {
		e.Calls += times
		e.Prompt += times * llm.EstimateMessages(k.messages)
		e.Completion += times * llm.EstimateTokens(reply)
	}
}

// CheckPrompts finds a prompt that can't be filled for a game like r, before any
// request is sent. A nil r stands for any game with a list.
func (c *Players) CheckPrompts(r *games.Record) error {
	like := games.Record{Candidates: []string{"a", "b"}}
	if r != nil {
		like = games.Record{Candidates: r.Candidates, NoList: r.NoList, Theme: r.Theme}
	}
	return c.Forecast().AddRest(&like, 2, 1, 1) // a forecast fills every prompt
}

// AddRest counts the turns that follow those of a record, for a game that will be played
// several times. The last of the turns are direct guesses, as many as guesses says.
func (f *Forecast) AddRest(r *games.Record, turns, guesses, times int) error {
	const typical = "Is the item something that people keep at home?"
	candidates, asked := r.Candidates, games.Question{Text: typical}
	view := games.View{Candidates: candidates, Hypotheses: r.Hypotheses, Given: r.Given, StopKnown: r.StopKnown}
	listed := candidates
	if r.NoList {
		view, listed = games.View{NoList: true, Theme: r.Theme, Given: r.Given}, typicalHypotheses
	}
	own := move{typical, halfList(listed), true}.text(f.players.Style == Stepwise)
	query := games.Query{Target: listed[0], Question: asked, NoList: r.NoList, Theme: r.Theme, Aliases: r.Aliases}
	for _, t := range r.Turns {
		view.Dialogue = append(view.Dialogue, games.Exchange{Question: t.Question, Reply: t.Reply})
		query.Dialogue = append(query.Dialogue, games.Exchange{Question: games.Question{Text: bareQuestion(t.Question)}, Reply: t.Reply})
	}
	for turn := 1; turn <= turns; turn++ {
		if err := f.addAsking(f.players.seat(r), view, own, times); err != nil {
			return err
		}
		if r.Single {
			return f.addTurnLabels(r, len(r.Turns)+turn, asked, times)
		}
		isGuess := turn > turns-guesses
		if err := f.addAnswer(listed, query, isGuess, times); err != nil {
			return err
		}
		reply := games.Reply{Text: "Yes."}
		view.Dialogue = append(view.Dialogue, games.Exchange{Question: games.Question{Text: own}, Reply: reply})
		query.Dialogue = append(query.Dialogue, games.Exchange{Question: asked, Reply: reply})
		if !isGuess {
			if err := f.addTurnLabels(r, len(r.Turns)+turn, asked, times); err != nil {
				return err
			}
		}
		if turn == turns || r.NoList {
			continue
		}
		if err := f.addList(games.View{Candidates: candidates, Given: r.Given, Dialogue: query.Dialogue}, times); err != nil {
			return err
		}
	}
	return nil
}

// addTurnLabels counts the oracle's calls for a turn, which is numbered from 1.
func (f *Forecast) addTurnLabels(r *games.Record, turn int, q games.Question, times int) error {
	if !r.NoList {
		return f.addLabels(r.Candidates, q, times, false)
	}
	if f.players.Style != Implicit && f.players.Has(Questioner) && !r.Single {
		// The oracle checks the questioner's later hypotheses against this answer.
		if err := f.addLabels(typicalHypotheses, q, times, false); err != nil {
			return err
		}
	}
	if len(r.Candidates) == 0 {
		return nil
	}
	return f.addLabelsLeft(r.Candidates, turn, q, times)
}

// addAnswer leaves out the call that asks whether a question was a guess, which is rare.
func (f *Forecast) addAnswer(candidates []string, q games.Query, isGuess bool, times int) error {
	a := answerer{f.players, candidates}
	if q.NoList {
		return f.addJudging(judge{referee{a}}, q, isGuess, times)
	}
	k, err := a.call(q)
	if err == nil && f.players.Refereed && len(q.Dialogue) == 0 {
		_, err = referee{a}.wasGuessCall(q)
	}
	if !isGuess || !f.players.Refereed {
		f.add(k, "Yes.", times)
	}
	return err
}

func (f *Forecast) addAsking(s seat, v games.View, typical string, times int) error {
	if f.players.Style != Guided {
		k, err := questioner{s}.call(v)
		f.add(k, typical, times)
		return err
	}
	// A guided questioner is assumed to rule out a third at each turn, and needs no call for the last three.
	g, left := guided{s}, v.Candidates
	for range v.Dialogue {
		left = left[:len(left)*2/3]
	}
	if v.NoList {
		left = typicalHypotheses[:len(typicalHypotheses)/2]
		if err := f.addSampling(g, v, times); err != nil {
			return err
		}
	}
	if len(left) <= 3 {
		return nil
	}
	k, err := g.call(v, left)
	if err != nil {
		return err
	}
	f.add(k, strings.Repeat(typical, f.players.Proposals), times)
	k, err = g.labelCall(0, left, typical)
	f.add(k, typicalLabels(left), times*f.players.Proposals)
	return err
}

// halfList stands for a typical list of remaining candidates.
func halfList(candidates []string) string {
	return strings.Join(gametext.ReadableNames(candidates[:(len(candidates)+1)/2]), ", ")
}
