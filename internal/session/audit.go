package session

import (
	"context"
	"errors"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/gametext"
	"twentyq/internal/llm"
	"twentyq/internal/search/board"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/norms"
)

// An Audit asks an oracle whether the splits in the games' trees are true. Norms
// made from people's lists count a feature that nobody listed as false, which is often wrong.
type Audit struct {
	Asking
	File *games.File
	// Norms give the wording of the questions, and may be nil.
	Norms *norms.Norms
	// Dir has the journal, so that no request is sent twice.
	Dir    string
	Seed   uint64
	Client llm.Options
}

// A Finding is what the oracle said of one side of one split.
type Finding struct {
	Game  string
	Split games.Split
	Side  games.Side
	// Denied are the items for which the tree says yes and the oracle no. Affirmed are
	// those for which it is the other way round. Unknown are those that the oracle couldn't judge.
	Denied, Affirmed, Unknown []string

	question games.Question
}

// Contradicts reports whether the oracle disagrees with the split.
func (f Finding) Contradicts() bool { return len(f.Denied)+len(f.Affirmed) > 0 }

// String says where the oracle disagrees with the split.
func (f Finding) String() string {
	var against []string
	if f.Affirmed != nil {
		against = append(against, "yes for "+strings.Join(gametext.ReadableNames(f.Affirmed), ", "))
	}
	if f.Denied != nil {
		against = append(against, "no for "+strings.Join(gametext.ReadableNames(f.Denied), ", "))
	}
	return "game " + f.Game + ": to \"" + f.question.Text + "\" (" + f.Side.Feature + ") the oracle says " + strings.Join(against, ", and ")
}

func (f Finding) items() []string { return slices.Concat(f.Side.Yes, f.Side.No) }

func (a Audit) prepare() (*modelPlayers, []Finding, error) {
	p, err := newModelPlayers(a.Asking, a.Client, a.Seed)
	if err == nil && a.firstReleaseWroteJournal(a.Dir) {
		err = p.askAsFirstRelease(a.Asking)
	}
	if err != nil {
		return nil, nil, err
	}
	var findings []Finding
	for _, g := range a.File.Games {
		for _, split := range g.Splits() {
			for _, side := range split.Sides {
				findings = append(findings, Finding{Game: g.ID, Split: split, Side: side, question: games.Question{Text: board.Question(a.Norms, side.Feature)}})
			}
		}
	}
	return p, findings, nil
}

// Forecast estimates the calls, tokens and cost of a first audit.
func (a Audit) Forecast() (table.Sheet, error) {
	p, findings, err := a.prepare()
	if err != nil {
		return table.Sheet{}, err
	}
	forecast := p.Forecast()
	for _, f := range findings {
		if err := forecast.AddQuestion(f.items(), f.question); err != nil {
			return table.Sheet{}, err
		}
	}
	return llm.EstimateSheet(forecast.Estimates()), nil
}

// Run returns a finding for each side of each split, in the order of the file.
func (a Audit) Run(ctx context.Context, env Env) (findings []Finding, err error) {
	p, findings, err := a.prepare()
	if err != nil {
		return nil, err
	}
	p.showWarnings(env)
	if err := p.check(); err != nil {
		return nil, err
	}
	lock, err := store.Lock(a.Dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	return findings, p.runEach(ctx, env, a.Dir, "feature", len(findings), func(ctx context.Context, i int) error { return findings[i].ask(ctx, p.Oracle()) })
}

func (f *Finding) ask(ctx context.Context, oracle games.Oracle) error {
	labels, err := oracle.Label(ctx, f.items(), f.question)
	if err != nil {
		return err
	}
	for i, item := range f.items() {
		switch label, claimed := labels.At(i), i < len(f.Side.Yes); {
		case label == norms.Unknown:
			f.Unknown = append(f.Unknown, item)
		case claimed && label == norms.No:
			f.Denied = append(f.Denied, item)
		case !claimed && label == norms.Yes:
			f.Affirmed = append(f.Affirmed, item)
		}
	}
	return nil
}
