package experiment

import (
	"context"
	"fmt"
	"slices"

	"twentyq/agents"
	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/session"
)

// A Kind is what sets the scored games apart from a search for one item by yes and no.
// The instructions and the built-in practice game follow it.
type Kind struct {
	// Categories is set if the targets are categories, and Given if a game has a context.
	Categories, Given bool
	// ManyAnswers is set if a question of the menu can have other answers than yes and no.
	ManyAnswers bool
}

// Kind returns the kind of the scored games.
func (d *Design) Kind() Kind {
	k := Kind{
		Categories: slices.ContainsFunc(d.Scored.Games, hasCategories),
		Given:      slices.ContainsFunc(d.Scored.Games, func(g games.Game) bool { return len(g.Given) > 0 }),
	}
	if n := d.Scored.Norms; n != nil && (d.Mode() == Menu || d.Experimenter) && !k.Categories {
		k.ManyAnswers = slices.ContainsFunc(n.Features(), func(name string) bool { return !n.YesOrNo(name) })
	}
	return k
}

func hasCategories(g games.Game) bool { return len(g.Hypotheses) > 0 }

// CanCrossOut reports whether crossed-out cards mean anything in these games.
func (d *Design) CanCrossOut() bool { return !d.Single && !d.NoList && !d.Kind().Categories }

// usesMenu reports whether anyone picks questions from the norms: the participant, or the experimenter.
func (d *Design) usesMenu() bool { return d.Mode() == Menu || d.Experimenter }

// rulesOf returns the rules by which the games of a set start.
func (d *Design) rulesOf(s Set) *games.Rules {
	return &games.Rules{Norms: s.Norms, StopKnown: d.StopKnown, Single: d.Single, NoList: d.NoList, FreeQuestions: d.Mode() != Menu}
}

// checkKind refuses settings that don't go with the kind of game.
func (d *Design) checkKind() error {
	categories, toMenu := d.Kind().Categories, "leave out the model and "+fault.Setting("question-mode free")+", so that people ask from a menu"
	unlabelled := d.Mode() == Free && !d.Experimenter
	switch {
	case d.NoList && d.Mode() == Menu:
		return fault.Input("a menu would give a hidden list away; give %s or %s to answer free questions", fault.Setting("model"), fault.Setting("answerer experimenter"))
	case d.NoList && d.ShowPriors:
		return fault.Input("priors are shown on cards, and a hidden list has none; leave out %s", fault.Setting("show-priors"))
	case d.Mode() == Spoken && d.CrossOut == Required:
		return fault.Input("with spoken questions the program can't make anyone cross out cards; give %s", fault.Setting("cross-out optional"))
	case unlabelled && categories:
		return fault.Input("the targets are categories, and typed questions about a category can't be scored; %s", toMenu)
	case unlabelled && d.StopKnown:
		return fault.Input("with %s, only the norms can tell when a game is over; %s", fault.Setting("stop known"), toMenu)
	case d.Single && d.Answerer != nil:
		return fault.Input("a single question is not answered; leave out the model, and give %s for typed questions", fault.Setting("question-mode free"))
	case d.CrossOut != Off && !d.CanCrossOut():
		return fault.Input("%s is %q, but cards can't be crossed out with single questions, a hidden list or categories as targets; leave it out", fault.Setting("cross-out"), d.CrossOut)
	case d.ShowPriors && categories && d.StopKnown:
		return fault.Input("a category's prior is shown in the list of guesses, which %s leaves out; leave out %s", fault.Setting("stop known"), fault.Setting("show-priors"))
	case d.Mode() == Menu && d.Scored.Norms == nil && !categories:
		return fault.Input("a menu of questions needs norms, and the games name none; give %s, or %s for typed questions",
			fault.Setting("norms"), fault.Setting("model"))
	}
	if err := d.checkSet(d.Scored); err != nil {
		return err
	}
	if err := d.checkSet(d.Practice); err != nil {
		return fmt.Errorf("practice %w", err)
	}
	return nil
}

// checkSet refuses the first game of a set that people can't play.
func (d *Design) checkSet(s Set) error {
	if len(s.Games) == 0 {
		return nil
	}
	first, rules := d.Scored.Games[0], d.rulesOf(s)
	if i := slices.IndexFunc(s.Games, func(g games.Game) bool { return hasCategories(g) != hasCategories(first) }); i >= 0 {
		return fault.Input("game %s and the scored game %s differ in kind: one has a category as its target, and the other an item. "+
			"People get one set of instructions, so give games of one kind", s.Games[i].ID, first.ID)
	}
	if i := slices.IndexFunc(s.Games, func(g games.Game) bool { return len(g.Candidates) == 0 }); i >= 0 && !d.NoList {
		return fault.Input("game %s has no candidates to show; list them, or give %s", s.Games[i].ID, fault.Setting("list hidden"))
	}
	if d.usesMenu() && s.Norms != nil && !hasCategories(first) {
		if err := session.CheckCandidates(s.Games, s.Norms); err != nil {
			return err
		}
	}
	for _, g := range s.Games {
		r, err := rules.Start(g, 1)
		if err != nil {
			return err
		}
		if !d.StopKnown {
			continue
		}
		if err := games.Step(context.Background(), r, g.Tree, games.Players{Questioner: givesUp{}, Oracle: agents.Lookup{Norms: s.Norms}}); err != nil {
			return err
		}
		if r.Stop == games.Known {
			return fault.Input("game %s is over before its first question, since no question can rule out anything that fits what is given; remove it, or give less", g.ID)
		}
	}
	return nil
}

// givesUp is a questioner that shows whether a game gets as far as its first question.
type givesUp struct{}

func (givesUp) Ask(context.Context, games.View) (games.Question, error) {
	return games.Question{}, games.ErrGaveUp
}
