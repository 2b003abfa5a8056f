package fit

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/meaning"
	"twentyq/internal/runfile"
	"twentyq/internal/search/ideal"
	"twentyq/metrics"
	"twentyq/norms"
)

// Counts say how a player's questions were used. Each question is counted in exactly
// one of Choices, Repeated, Unplanned, Contradicted and Settled. Inherited turns are
// not the player's questions.
type Counts struct {
	Games, Questions int
	// Choices were fitted, the same for every strategy.
	Choices int
	// Repeated are a bot's choices that occurred again with another target.
	Repeated int
	// Unplanned were made where the planner's costs are not exact.
	Unplanned int
	// Contradicted came after replies that no hypothesis fits.
	Contradicted int
	// Settled came in a game without guesses, when no question was useful any more.
	Settled int
}

// A player collects the choices of one run, group or participant.
type player struct {
	Result
	participants map[participant]bool
	// choices has a tally for each strategy.
	choices map[Strategy]tally
}

// A participant has a run if the id is a pseudonym, since each run numbers its own.
type participant struct {
	run *games.Run
	id  string
}

// A reader turns the games of one run into choices.
type reader struct {
	run      *games.Run
	norms    *norms.Norms
	observer *ideal.Observer
	judge    *judge
	// bot is set if the choices depend on the board, the repeat and the dialogue alone.
	// made then has the hashes of each player's dialogues up to each question.
	bot        bool
	made       map[dialogue]bool
	pseudonyms bool
}

type dialogue struct {
	player *player
	hash   [sha256.Size]byte
}

func (d *dialogue) add(more []byte) { d.hash = sha256.Sum256(append(d.hash[:], more...)) }

func newReader(run *games.Run, n *norms.Norms, j *judge) *reader {
	settings := runfile.ReadSettings(run.Manifest.Settings)
	rd := &reader{run: run, norms: n, observer: ideal.New(n), judge: j, made: map[dialogue]bool{}, pseudonyms: settings.HasPseudonyms()}
	switch settings.Questioner {
	case "", runfile.ByHuman, runfile.ByCommand, runfile.ByRecord:
	default:
		rd.bot = settings.QuestionerModel.Name == ""
	}
	return rd
}

func (rd *reader) participant(r *games.Record) participant {
	if rd.pseudonyms {
		return participant{rd.run, r.Participant}
	}
	return participant{id: r.Participant}
}

func (rd *reader) read(ctx context.Context, pl *player, g *metrics.GameScore) error {
	r := g.Record
	p, err := rd.begin(ctx, r)
	if err != nil {
		return err
	}
	if pl.Games++; pl.StopKnown != r.StopKnown {
		return fault.Input("%s: game %s has another stop rule than the games before it, and one strategy can't describe both; fit them apart", rd.run.Dir, r.Key())
	}
	if r.Participant != "" {
		pl.participants[rd.participant(r)] = true
	}
	so, repeats := dialogue{player: pl}, rd.bot && r.Participant == ""
	if repeats {
		so.add(fmt.Appendf(nil, "%v%v%q%q%v%q", r.Set(), p.space.Priors, r.Hypotheses, p.space.RuledOut, r.Repeat, inheritedWords(r)))
	}
	for i := r.Inherited; i < len(r.Turns); i++ {
		question := p.find(rd.norms, r, &g.Turns[i])
		if question < 0 {
			return rd.notOnMenu(r, &g.Turns[i])
		}
		answer := r.Turns[i].Reply.Answer()
		if repeats {
			so.add(binary.AppendUvarint(nil, uint64(question)))
		}
		switch pl.Questions++; {
		case len(p.left) == 0:
			pl.Contradicted++
		case rd.made[so]:
			pl.Repeated++
		case r.StopKnown && p.settled():
			pl.Settled++
		default:
			if err := rd.judge.add(ctx, pl, p, question); err != nil {
				return err
			}
		}
		if repeats {
			rd.made[so] = true
			so.add([]byte(answer))
		}
		p.learn(question, answer)
	}
	return nil
}

// begin returns the position at which the player's own turns start.
func (rd *reader) begin(ctx context.Context, r *games.Record) (*position, error) {
	if rd.norms == nil && len(r.Hypotheses) == 0 {
		return nil, fault.Input("%s: fit needs questions from a known set, and this run has no norms; if every question is a guess or a feature of some norms, give those with %s", rd.run.Dir, fault.Setting("norms"))
	}
	p := start(rd.observer, r)
	if c := p.space.FirstNotInNorms(p.index); c >= 0 {
		return nil, fault.Input("%s: game %s has the candidate %.60q, which the norms %s lack; give the norms that the questions came from with %s",
			rd.run.Dir, r.Key(), p.space.Candidates[c], rd.norms.Source.Name, fault.Setting("norms"))
	}
	if r.Inherited == len(r.Turns) {
		return p, nil
	}
	view := games.View{Candidates: r.Candidates, Hypotheses: r.Hypotheses}
	for _, t := range r.Turns[:r.Inherited] {
		view.Dialogue = append(view.Dialogue, games.Exchange{Question: t.Question, Reply: t.Reply, Labels: t.Labels, Values: t.Values})
	}
	inherited, err := meaning.Understand(ctx, rd.norms, &view)
	if err != nil {
		return nil, fault.Input("%s: game %s: %w", rd.run.Dir, r.Key(), err)
	}
	for i := range inherited {
		p.inherit(rd.norms, r, &inherited[i])
	}
	return p, nil
}

// inheritedWords identifies a game's inherited turns.
func inheritedWords(r *games.Record) (words []string) {
	for _, t := range r.Turns[:r.Inherited] {
		words = append(words, t.Question.Text, t.Reply.Answer())
	}
	return words
}

// notOnMenu refuses a run. Skipping such turns would leave only a free player's guesses,
// and scanning would wrongly fit best.
func (rd *reader) notOnMenu(r *games.Record, t *metrics.TurnScore) error {
	why := "is a guess in a game without guesses"
	switch {
	case t.Guess >= 0:
	case len(r.Hypotheses) > 0:
		why = "is neither a guess nor about one hypothesis or one candidate"
	default:
		why = "is neither a guess nor one feature of " + rd.norms.Source.Name + " that tells its candidates apart"
	}
	return fault.Input("%s: fit needs questions from a known set, but turn %d of game %s, %.80q, %s; fit the games of bots on features or of a menu, and measure free questions with twentyq analyze",
		rd.run.Dir, t.Turn, r.Key(), t.Question, why)
}
