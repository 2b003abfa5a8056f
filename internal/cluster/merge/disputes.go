package merge

import (
	"fmt"
	"strings"

	"twentyq/games"
	"twentyq/internal/cluster/shard"
	"twentyq/internal/fault"
	"twentyq/internal/gametext"
	"twentyq/internal/journal"
	"twentyq/internal/runfile"
	"twentyq/internal/text"
	"twentyq/norms"
)

// This file finds where shards, which label apart, got different labels from the same oracle.

// A labelledQuestion is one question about one set, for one oracle with its prompts and settings.
type labelledQuestion struct{ oracle, set, text string }

// shardLabels has the first label of each candidate, over all runs of a study.
type shardLabels struct {
	first map[labelledQuestion]map[string]firstLabel
	// repeated has the questions that several shards labelled, and whether they disagree.
	repeated map[labelledQuestion]bool
	// disputes describe the first disagreement about each question.
	disputes []string
}

type firstLabel struct {
	shard shard.Shard
	label string
}

// compareLabels reads every set of labels that a model made in the shards of one run.
func (m *merger) compareLabels(parts []runPart) error {
	for _, p := range parts {
		run, err := games.OpenRun(p.dir)
		if err != nil {
			return err
		}
		for _, name := range run.LabelSets() {
			if run, err = run.WithLabels(name); err != nil {
				return err
			}
			if runfile.ReadSettings(run.Manifest.Settings).OracleModel.Name == "" {
				continue
			}
			oracle := fmt.Sprint(runfile.OfRole(run.Manifest.Settings, journal.Oracle), runfile.OfRole(run.Manifest.Prompts, journal.Oracle))
			for r, err := range run.Records() {
				if err != nil {
					return err
				}
				m.labels.add(oracle, p.shard, r)
			}
		}
	}
	return nil
}

var labelWords = map[norms.Label]string{norms.Yes: "yes", norms.No: "no", norms.Unknown: "unknown"}

func (l *shardLabels) add(oracle string, from shard.Shard, r *games.Record) {
	if l.first == nil {
		l.first, l.repeated = map[labelledQuestion]map[string]firstLabel{}, map[labelledQuestion]bool{}
	}
	set := r.Set()
	for _, t := range r.Turns {
		q := labelledQuestion{oracle, set, strings.Join(strings.Fields(gametext.Question(t.Question.Text)), " ")}
		if l.first[q] == nil {
			l.first[q] = map[string]firstLabel{}
		}
		for i := range len(t.Labels) {
			candidate, label := r.Candidates[i], labelWords[t.Labels.At(i)]
			switch first, seen := l.first[q][candidate]; {
			case label == "": // not labelled
			case !seen:
				l.first[q][candidate] = firstLabel{from, label}
			case first.shard != from && !l.repeated[q]:
				if l.repeated[q] = first.label != label; l.repeated[q] {
					l.disputes = append(l.disputes, fmt.Sprintf("%.80q for %s in game %s (%s in shard %s, %s in shard %s)",
						q.text, candidate, r.Game, first.label, first.shard, label, from))
				}
			}
		}
	}
}

func (m *merger) warnOfDisputes() {
	const shown = 10
	disputes := m.labels.disputes
	if len(disputes) == 0 {
		return
	}
	m.warnf("the shards' labels disagree on %d of %s that several of them labelled: %s; each game keeps its own. For the same labels in all, "+
		"run 'twentyq label' on the merged runs with another %s", len(disputes), text.Count(len(m.labels.repeated), "question"), strings.Join(text.First(disputes, shown), "; "), fault.Setting("seed"))
}
