package experiment

import (
	"encoding/json"
	"maps"

	"twentyq/games"
	"twentyq/internal/runfile"
	"twentyq/internal/session"
	"twentyq/internal/store"
)

// settings returns those of one cell, without its model's.
func (d *Design) settings() runfile.Settings {
	s := runfile.Settings{
		Questioner: runfile.ByHuman, Answerer: runfile.ByNorms, Oracle: runfile.ByNorms,
		Interface: d.Interface, QuestionMode: string(d.Mode()), CrossOut: string(d.CrossOut),
		MaxTurns:            store.Some(runfile.TurnLimit(d.MaxTurns)),
		GamesPerParticipant: store.Some(d.GamesEach()), PracticeGames: store.Some(len(d.Practice.Games)),
		SingleQuestions: d.Single, ShowPriors: d.ShowPriors,
	}
	switch {
	case d.Experimenter:
		s.Answerer, s.Oracle, s.Consent = runfile.ByExperimenter, runfile.ByExperimenter, runfile.ConsentElsewhere
	case d.Mode() == Free:
		s.Answerer, s.Oracle = runfile.ByModel, runfile.ByNobody
	}
	if d.Single {
		s.Answerer, s.MaxTurns = runfile.ByNobody, store.Opt[runfile.TurnLimit]{}
	}
	if d.StopKnown {
		s.Stop = runfile.StopKnown
	}
	if d.NoList {
		s.List = runfile.ListHidden
	}
	if code := d.Words.Code(); code != "en" {
		s.Language = code
	}
	return s
}

func (d *Design) manifest() (games.Manifest, error) {
	shared, own := shareSettings(d.AllCells())
	settings := runfile.ReadSettings(shared)
	m := games.Manifest{
		Name: d.Name, Levels: d.Levels, Seed: d.Seed, Limits: map[string]string{},
		Inputs: map[string]string{"games": session.Checksum(d.Scored.Games...)},
	}
	if d.Cells != nil {
		settings.Between, settings.Within, settings.Cells = d.between(), d.Within, own
	}
	m.Settings = settings.Map()
	var practice, cellGames []games.Game
	for _, c := range d.AllCells() {
		practice, cellGames = append(practice, c.Practice.Games...), append(cellGames, c.Scored.Games...)
		if c.Answerer == nil {
			continue
		}
		if err := c.Answerer.PrepareFor(c.rulesOf(c.Scored), c.Scored.Games[0]); err != nil {
			return m, err
		}
	}
	if d.Answerer != nil {
		d.Answerer.Record(&m)
	}
	if len(practice) > 0 {
		m.Inputs[session.PracticeInput] = session.Checksum(practice...)
	}
	if d.Cells != nil {
		m.Inputs["games of the cells"] = session.Checksum(cellGames...)
	}
	if sum := d.Words.Checksum(); sum != "" {
		m.Inputs["words"] = sum
	}
	// An experimenter's columns may change, since the experimenter can fill them in later.
	if len(d.Questionnaire) > 0 && !d.Experimenter {
		items, err := json.Marshal(d.items())
		if err != nil {
			return m, err
		}
		m.Inputs["questionnaire"] = store.Checksum(items)
	}
	if d.Scored.Norms != nil {
		m.Norms = &d.Scored.Norms.Source
	}
	// These are added last, because Record replaces m.Limits.
	limits := d.Limits
	limits.MaxParticipants = d.MaxParticipants
	maps.Copy(m.Limits, limits.Map())
	maps.Copy(m.Inputs, d.Inputs)
	return m, nil
}
