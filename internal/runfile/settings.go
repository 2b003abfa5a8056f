package runfile

import (
	"maps"
	"strconv"
	"strings"
	"time"

	"twentyq/internal/cluster/shard"
	"twentyq/internal/store"
)

// Values of the settings that say who has a role, who is the referee, where
// imported games came from, and whose prompts were used.
const (
	ByModel  = "model"
	ByNorms  = "norms"
	ByHuman  = "human"
	ByTable  = "table"
	ByNobody = "none"
	// ByExperimenter is a person who runs the session, and ConsentElsewhere says that the program didn't ask for consent.
	ByExperimenter   = "experimenter"
	ConsentElsewhere = "elsewhere"
	// ByCommand is another program, and ByRecord asks the questions of an earlier run again.
	ByCommand = "command"
	ByRecord  = "recorded"

	// StopGuess is the default, and is not recorded.
	StopGuess = "guess"
	StopKnown = "known"

	// ListShown is the default, and is not recorded.
	ListShown  = "shown"
	ListHidden = "hidden"

	ModeMenu = "menu"
	ModeFree = "free"

	ByProgram  = "program"
	ByAnswerer = "answerer"

	FromTable     = "table"
	FromDialogues = "dialogues"

	CustomPrompts = "custom"
)

// Settings are the "settings" of run.json or of a set of labels: what can't change
// when the work is resumed. The names are those of the flags.
type Settings struct {
	// Source is set for imported games.
	Source     string `setting:"source"`
	Questioner string `setting:"questioner"`
	Answerer   string `setting:"answerer"`
	Oracle     string `setting:"oracle"`
	Guesser    string `setting:"guesser"`
	// Referee is what was recorded. Readers want [Settings.RefereeInUse].
	Referee string `setting:"referee"`

	AllTargets  store.Opt[bool]      `setting:"all-targets"`
	Repeats     int                  `setting:"repeats"`
	MaxTurns    store.Opt[TurnLimit] `setting:"max-turns"`
	AnswerNoise float64              `setting:"answer-noise"`
	Shard       shard.Shard          `setting:"shard"`
	Built

	// Stop is StopKnown for games without guesses, and else empty.
	Stop            string `setting:"stop"`
	SingleQuestions bool   `setting:"single-questions"`
	// List is ListHidden for games that are played without their candidates, and else empty.
	List string `setting:"list"`
	// QuestionMode is recorded for people, for programs, and for a model that had a menu.
	QuestionMode string `setting:"question-mode"`
	Origin

	// The programs that played, each with its arguments.
	QuestionerCommand string `setting:"questioner-command"`
	AnswererCommand   string `setting:"answerer-command"`

	QuestionerModel    Model           `setting:"questioner-"`
	AnswererModel      Model           `setting:"answerer-"`
	OracleModel        Model           `setting:"oracle-"`
	GuesserModel       Model           `setting:"guesser-"`
	Attempts           int             `setting:"attempts"`
	OraclePerCandidate store.Opt[bool] `setting:"oracle-per-candidate"`
	Prompts            string          `setting:"prompts"`
	Labelling

	// For labels from a coding sheet. ConsensusOf has names separated by ", ".
	Coder       string `setting:"oracle-coder"`
	ConsensusOf string `setting:"oracle-consensus-of"`
	// ModelLabelled is set if a language model gave some or all of the sheet's codes. If
	// it gave types or verdicts, CodedBy is ByModel too. Readers want [Settings.ModelLabelledSheet].
	ModelLabelled bool `setting:"oracle-model-labelled"`

	// For games that people played in this program.
	Interface           string         `setting:"interface"`
	CrossOut            string         `setting:"cross-out"`
	GamesPerParticipant store.Opt[int] `setting:"games-per-participant"`
	PracticeGames       store.Opt[int] `setting:"practice-games"`
	ShowPriors          bool           `setting:"show-priors"`
	Consent             string         `setting:"consent"`
	// Between and Within are the factors that were dealt to them. Their levels are columns of each game.
	// Cells describes each cell, with the settings that are left out here because they differ.
	Between []string `setting:"between"`
	Within  []string `setting:"within"`
	Cells   string   `setting:"cells"`
	// Language is the code of what they read, or empty for English.
	Language string `setting:"language"`

	// Yes and No are more words that counted as a model's answer, separated by commas.
	Yes string `setting:"yes"`
	No  string `setting:"no"`

	// Other has a questioner's own options, and any setting that
	// this version doesn't know.
	Other map[string]string `setting:"*"`
}

// Built are the settings from which a study built a run's games.
type Built struct {
	Size        int             `setting:"size"`
	Categories  []string        `setting:"categories"`
	Features    string          `setting:"features"`
	Flat        store.Opt[bool] `setting:"flat"`
	Sets        store.Opt[int]  `setting:"sets"`
	SetsPerPair store.Opt[int]  `setting:"sets-per-pair"`
	GreedyGap   bool            `setting:"greedy-gap"`
	GapSwaps    store.Opt[int]  `setting:"gap-swaps"`
	// Targets is "category", or empty for items.
	Targets string `setting:"targets"`
	Themes  bool   `setting:"themes"`
}

// EachTurn is the value of [Origin.Turn] for one question at every recorded position.
const EachTurn = "each"

// FromInput is the key, among a manifest's inputs, of the checksum of the games that were taken up again.
const FromInput = "from"

// InheritedFailure begins the failure of a game that had failed before it was taken up again.
const InheritedFailure = "inherited: "

// Origin describes the run whose games were taken up again. It is zero if there is none.
type Origin struct {
	// From is that run's name.
	From string `setting:"from"`
	// Turn is the number of turns that were kept, or EachTurn.
	Turn string `setting:"turn"`
	// FromRepeats is that run's highest repeat.
	FromRepeats int `setting:"from-repeats"`
	// FromPseudonyms is set if its participants are numbered from p001. See [Settings.HasPseudonyms].
	FromPseudonyms bool `setting:"from-pseudonyms"`
	// FromOracle names the model that labelled its questions, if one did.
	FromOracle string `setting:"from-oracle"`
}

// SourceRepeat returns the repeat of the recorded game that a game goes on from. The j-th
// play of the recorded repeat r has the repeat (j − 1) × FromRepeats + r.
func (o Origin) SourceRepeat(repeat int) int {
	if o.FromRepeats == 0 {
		return repeat
	}
	return (repeat-1)%o.FromRepeats + 1
}

// Model has the fixed settings of one role's model. Name is empty if the role has none.
type Model struct {
	Name            string             `setting:"model"`
	Temperature     store.Opt[float64] `setting:"temperature,plain"`
	TopP            store.Opt[float64] `setting:"top-p,plain"`
	ReasoningEffort string             `setting:"reasoning-effort"`
	// ExtraBody is a JSON object.
	ExtraBody string `setting:"extra-body"`
}

// A TurnLimit is the most turns that a game may have, or 0 for no limit.
type TurnLimit int

// MarshalText writes no limit as "none".
func (t TurnLimit) MarshalText() ([]byte, error) {
	if t == 0 {
		return []byte("none"), nil
	}
	return []byte(strconv.Itoa(int(t))), nil
}

// UnmarshalText reads what MarshalText writes.
func (t *TurnLimit) UnmarshalText(text []byte) error {
	if *t = 0; string(text) == "none" {
		return nil
	}
	n, err := strconv.Atoi(string(text))
	*t = TurnLimit(n)
	return err
}

// ReadSettings types a manifest's map of settings.
func ReadSettings(settings map[string]string) Settings {
	return store.DecodeSettings[Settings](settings)
}

// Map returns the settings as a manifest stores them.
func (s Settings) Map() map[string]string { return store.EncodeSettings(s) }

// Model returns the settings of a role's model.
func (s Settings) Model(role string) Model { return ofRole[Model](s.Map(), role) }

// ModelLabelledSheet reports whether labels or codes came from a sheet that a language model filled in.
// A set without labels keeps the run's settings of the oracle, so it shows only in those of the coder.
func (s Settings) ModelLabelledSheet() bool {
	return s.ModelLabelled || s.CodedBy == ByModel && s.CoderModel.Name == ""
}

// HasPseudonyms reports whether people played the run in this program. Each such run
// numbers its participants from p001, so the same name in another run is another person.
func (s Settings) HasPseudonyms() bool { return s.Interface != "" }

// RefereeInUse returns who decided that a game was won, or "" if no model answered.
// In runs from before the setting existed, it was the answerer.
func (s Settings) RefereeInUse() string {
	if s.Referee == "" && s.Answerer == ByModel {
		return ByAnswerer
	}
	return s.Referee
}

// Compared returns the settings in the form in which two manifests are compared: with
// the seed, and with the referee in use in place of the recorded one.
func (s Settings) Compared(seed uint64) map[string]string {
	s.Referee = s.RefereeInUse()
	compared := map[string]string{"seed": strconv.FormatUint(seed, 10)}
	maps.Copy(compared, s.Map())
	return compared
}

// AmendRoles changes stored so that it has the given settings for the chosen roles, and
// returns what changed. It works on the stored form, because the log names each setting.
func AmendRoles(stored, given map[string]string, chosen map[string]bool) (changes []store.Change) {
	for _, name := range store.Changed(stored, given) {
		if role, _, ok := strings.Cut(name, "-"); ok && chosen[role] {
			changes = append(changes, store.Change{Setting: name, From: stored[name], To: given[name]})
			if stored[name] = given[name]; given[name] == "" {
				delete(stored, name)
			}
		}
	}
	return changes
}

// Limits are the "limits" of a manifest: the settings that may change when the work is resumed.
type Limits struct {
	Concurrency    int           `setting:"concurrency"`
	Timeout        time.Duration `setting:"timeout"`
	ServerTries    int           `setting:"server-tries"`
	MaxCalls       int           `setting:"max-calls"`
	MaxTokensTotal int           `setting:"max-tokens-total"`
	MaxCost        float64       `setting:"max-cost,plain"`
	FinishReasons  []string      `setting:"finish-reasons"`
	Offline        bool          `setting:"offline"`

	MaxParticipants int `setting:"max-participants"`
	// These say only whether the code or address was given, because it is a secret.
	CompletionCode string `setting:"completion-code"`
	CompletionURL  string `setting:"completion-url"`
	// ExcludedRows says which rows of an imported table were left out, and why.
	ExcludedRows string `setting:"excluded-rows"`

	// Other has each role's [ModelLimits], and any limit that this version doesn't know.
	Other map[string]string `setting:"*"`
}

// ModelLimits are the settings of one role's model that may change.
type ModelLimits struct {
	BaseURL   string `setting:"base-url"`
	MaxTokens int    `setting:"max-tokens"`
	Price     string `setting:"price"`
}

// ReadLimits types a manifest's map of limits.
func ReadLimits(limits map[string]string) Limits { return store.DecodeSettings[Limits](limits) }

// Map returns the limits as a manifest stores them.
func (l Limits) Map() map[string]string { return store.EncodeSettings(l) }

// Model returns the limits of a role's model.
func (l Limits) Model(role string) ModelLimits { return ofRole[ModelLimits](l.Other, role) }

// ofRole reads the settings that are named "ROLE-…", for any role.
func ofRole[T Model | ModelLimits](settings map[string]string, role string) T {
	own := map[string]string{}
	for name, value := range settings {
		if name, ok := strings.CutPrefix(name, role+"-"); ok {
			own[name] = value
		}
	}
	return store.DecodeSettings[T](own)
}

// SetRole adds a role's settings to a map, under the names "ROLE-…".
func SetRole[T Model | ModelLimits](settings map[string]string, role string, v T) {
	for name, value := range store.EncodeSettings(v) {
		settings[role+"-"+name] = value
	}
}
