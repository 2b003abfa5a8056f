package session

import (
	"maps"
	"path/filepath"

	"twentyq/games"
	"twentyq/internal/llm"
	"twentyq/internal/llm/roles"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
)

// This file gives the runs of a study the same labels. An oracle's request names no game or
// run, so its hash is the same wherever the question, candidates, model, prompt and settings are.

// sharing says where a client may take its oracle's replies from.
type sharing struct {
	replies *llm.SharedReplies
	servers llm.Servers
}

// shares is false for work that the first release began, which goes on as it did then.
func (p *modelPlayers) shares() bool { return p.Has(roles.Oracle) && p.structured.Set }

// share adds the session's journal to the shared replies, and lets its oracle use them.
func (s *Session) share(replies *llm.SharedReplies) error {
	p, servers := s.models, llm.Servers{}
	if !p.shares() {
		return nil
	}
	for i := range p.Voters() {
		m := p.Models[roles.VoterRole(i)]
		// Two models of one name are told apart by all their addresses.
		servers[m.Name] += p.options.Address(m) + " "
	}
	p.sharing = &sharing{replies, servers}
	return replies.Add(filepath.Join(s.job.Dir, runfile.Journal), servers)
}

// shareWithStudy lets an oracle that labels the run in dir use the replies that the
// other runs of its study have. The manifest is that of the new set.
func (p *modelPlayers) shareWithStudy(dir string, m games.Manifest) error {
	if !p.shares() {
		return nil
	}
	p.sharing = &sharing{llm.NewSharedReplies(roles.Oracle), oracleServers(m)}
	for _, other := range relatedRuns(dir, true) {
		if !store.Exists(other, runfile.Journal) || store.SameFile(dir, other) {
			continue
		}
		if err := p.sharing.replies.Add(filepath.Join(other, runfile.Journal), recordedServers(other)); err != nil {
			return err
		}
	}
	return nil
}

// oracleServers returns the servers that a manifest records for its oracle.
func oracleServers(m games.Manifest) llm.Servers {
	servers, settings, limits := llm.Servers{}, runfile.ReadSettings(m.Settings), runfile.ReadLimits(m.Limits)
	for i := 0; settings.Model(roles.VoterRole(i)).Name != ""; i++ {
		servers[settings.Model(roles.VoterRole(i)).Name] += limits.Model(roles.VoterRole(i)).BaseURL + " "
	}
	return servers
}

// recordedServers returns the servers of a run's oracles, in its records and its sets of labels. It leaves
// out a model that had several, since the journal doesn't say which of them replied.
func recordedServers(dir string) llm.Servers {
	paths := []string{filepath.Join(dir, runfile.Manifest)}
	for _, name := range (&games.Run{Dir: dir}).LabelSets()[1:] {
		paths = append(paths, runfile.LabelsManifest(dir, name))
	}
	servers, several := llm.Servers{}, map[string]bool{}
	for _, path := range paths {
		m, _ := store.ReadJSON[games.Manifest](path) // one that can't be read names no oracle
		for name, server := range oracleServers(m) {
			several[name] = several[name] || servers[name] != "" && servers[name] != server
			servers[name] = server
		}
	}
	maps.DeleteFunc(servers, func(name, _ string) bool { return several[name] })
	return servers
}
