package session

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"twentyq/games"
	"twentyq/internal/elicit"
	"twentyq/internal/fault"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
	"twentyq/norms"
)

// conceptsPerRequest is about as many candidates as the oracle labels in a large game.
const conceptsPerRequest = 16

// manyQuestions is how many requests a job may take without a warning.
const manyQuestions = 1000

// A VerifyJob fills the cells of norms that nobody has judged: first from people's sheets, then from the oracle.
type VerifyJob struct {
	Asking
	Norms *norms.Norms
	Cells elicit.Choice
	// Sheets are filled sheets. Without a choice of concepts, theirs are taken.
	Sheets []string
	// Out is a folder, or the name of a table.
	Out    string
	Seed   uint64
	Client llm.Options
}

// grid returns the chosen cells, with the sheets' answers in them.
func (j VerifyJob) grid(env Env) (*elicit.Grid, error) {
	answers, err := elicit.ReadAnswers(j.Sheets, j.Norms, j.Choice, store.Decoder{Encoding: env.Encoding, Warnf: env.Warnf})
	if err != nil {
		return nil, err
	}
	if len(j.Cells.Concepts)+len(j.Cells.Games) == 0 {
		j.Cells.Concepts = answers.Concepts
	}
	g, err := elicit.NewGrid(j.Norms, j.Cells)
	if err != nil {
		return nil, err
	}
	if g.Kept == g.Size() {
		return nil, fault.Input("%s judges every cell of these %s, so there is nothing to verify; if its noes only mean \"not listed\", give a long table of its yeses",
			j.Norms.Source.Name, g.Shape())
	}
	env.WarnEach(g.Fill(answers))
	return g, nil
}

// WriteSheet writes the cells that are still open, for people to fill in.
func (j VerifyJob) WriteSheet(env Env, path string) error {
	g, err := j.grid(env)
	if err != nil {
		return err
	}
	sheet := g.Sheet()
	if len(sheet.Rows) == 0 {
		return fault.Input("the sheets answer every open cell, so there is no new sheet to write; give %s in place of %s", fault.Setting("out"), fault.Setting("write-sheet"))
	}
	if err := table.WriteNew(path, sheet); err != nil {
		return err
	}
	env.Notef("Wrote %s to %s, for %s. Fill in answer (yes, no or ?). Then give the same command with %s and %s in place of %s.",
		text.Count(len(sheet.Rows), "row"), path, g.Shape(), fault.Setting("from-sheet"), fault.Setting("out"), fault.Setting("write-sheet"))
	return nil
}

func (j VerifyJob) prepare(env Env) (*modelPlayers, *elicit.Grid, error) {
	p, err := newModelPlayers(j.Asking, j.Client, j.Seed)
	if err != nil {
		return nil, nil, err
	}
	if !p.used() && len(j.Sheets) == 0 {
		return nil, nil, fault.Input("name the model that judges with %s, or write a sheet for people with %s", fault.Setting("model"), fault.Setting("write-sheet"))
	}
	g, err := j.grid(env)
	if err != nil {
		return nil, nil, err
	}
	return p, g, p.CheckPrompts(nil)
}

// Forecast estimates the calls, tokens and cost of judging all open cells.
func (j VerifyJob) Forecast(env Env) (table.Sheet, error) {
	p, g, err := j.prepare(env)
	if err != nil {
		return table.Sheet{}, err
	}
	forecast, cells := p.Forecast(), 0
	for _, r := range g.Open(conceptsPerRequest) {
		if err := forecast.AddQuestion(r.Concepts, games.Question{Text: r.Question}); err != nil {
			return table.Sheet{}, err
		}
		cells += len(r.Concepts)
	}
	sheet := llm.EstimateSheet(forecast.Estimates())
	sheet.Notes = append(sheet.Notes, fmt.Sprintf("For %s of %s. Replies that the journal has already will cost nothing.", text.Count(cells, "open cell"), g.Shape()))
	return sheet, nil
}

// Run asks the oracle, if there is one. It writes the dense norms only once every request has a reply.
func (j VerifyJob) Run(ctx context.Context, env Env) (err error) {
	p, g, err := j.prepare(env)
	if err != nil {
		return err
	}
	p.showWarnings(env)
	if err := p.check(); err != nil {
		return err
	}
	source := j.Norms.Source
	inputs := map[string]string{"norms": source.Name, "norms-sha256": source.SHA256, "cells": g.Shape(), "from-sheet": strings.Join(j.Sheets, ", ")}
	folder, err := openNormsFolder(j.Out, p.normsManifest("norms verify", p.Texts(), inputs))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	if store.SameFile(folder.table, source.Name) {
		return fault.Input("%s is what is being verified, and is never replaced; choose another %s", folder.table, fault.Setting("out"))
	}
	if p.used() {
		requests := g.Open(conceptsPerRequest)
		j.warnOfSize(env, g, len(requests))
		if err := askOracle(ctx, env, p, folder.dir, requests); err != nil {
			return err
		}
	}
	added := g.Added()
	if added[norms.Yes]+added[norms.No] == 0 {
		return errors.New("no cell was judged yes or no, so no norms were written; try another model or other prompts, in a new folder")
	}
	if err := folder.write(env, g.Table()); err != nil {
		return err
	}
	dense, err := norms.ReadFile(folder.table, norms.Options{ManyAnswers: source.ManyAnswers})
	if err != nil {
		return err
	}
	kind := "dense norms"
	if dense.Source.ModelLabelled {
		kind = "dense, model-labelled norms"
	}
	env.Notef("Wrote %s to %s: %s. %s kept as the norms had them; the others are now %d yes, %d no and %d unknown.",
		kind, folder.table, g.Shape(), text.Count(g.Kept, "cell"), added[norms.Yes], added[norms.No], added[norms.Unknown])
	warnOfTrees(env, j.Cells.Games, dense)
	return nil
}

// warnOfSize comes before the first request, since the default is to ask about every feature of the norms.
func (j VerifyJob) warnOfSize(env Env, g *elicit.Grid, questions int) {
	if questions <= manyQuestions {
		return
	}
	fewer := "choose fewer concepts"
	if j.Cells.Features == elicit.AllFeatures {
		fewer += " or give " + fault.Setting("features listed")
	}
	env.Warnf("%s take about %d requests, less those that the journal has. Ctrl-C stops and keeps the replies, and %s estimates the cost; to ask less, %s",
		g.Shape(), questions, fault.Setting("dry-run"), fewer)
}

func askOracle(ctx context.Context, env Env, p *modelPlayers, dir string, requests []elicit.Request) error {
	return p.runEach(ctx, env, dir, "question", len(requests), func(ctx context.Context, i int) error {
		r := requests[i]
		labels, err := p.Oracle().Label(ctx, r.Concepts, games.Question{Text: r.Question})
		if err == nil {
			r.Answer(labels, p.Models[roles.Oracle].Name)
		}
		return err
	})
}

// warnOfTrees says which games' trees are not true of the dense norms.
func warnOfTrees(env Env, list []games.Game, dense *norms.Norms) {
	problems := games.Check(&games.File{Games: list}, dense)
	if len(problems) == 0 {
		return
	}
	var ids []string
	for _, p := range problems {
		ids = text.AppendNew(ids, p.Game)
	}
	env.Warnf("the new norms don't fit %d of %s; for example, in %s. The games can still be played with them: the norms give the answers, "+
		"so those splits no longer halve. 'twentyq games check' lists all, and 'twentyq games build' makes games that fit", len(ids), text.Count(len(list), "game"), problems[0])
}
