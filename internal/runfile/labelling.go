package runfile

import (
	"strings"

	"twentyq/internal/store"
)

// Labelling has the settings that say how labels, lists and codes were made. Each name starts
// with its role, so that a named set of labels replaces the run's own.
type Labelling struct {
	// These say whether the role's model was asked for structured output. The first release set none.
	LabellerStructured store.Opt[bool] `setting:"labeller-structured-output"`
	OracleStructured   store.Opt[bool] `setting:"oracle-structured-output"`
	GuesserStructured  store.Opt[bool] `setting:"guesser-structured-output"`
	CoderStructured    store.Opt[bool] `setting:"coder-structured-output"`

	// Votes is 0 if each question was labelled once. Voters names all of the oracle's models,
	// if there are several. The others' settings are under "oracle-2-" and so on.
	Votes  int      `setting:"oracle-votes"`
	Voters []string `setting:"oracle-voters"`

	// OracleNorms names the norms that labelled a recorded run, and Reference the reference set that was added to it.
	OracleNorms string `setting:"oracle-norms"`
	Reference   string `setting:"oracle-reference"`

	// CodedBy is ByModel if a model coded the verdicts and the types of question.
	CodedBy    string `setting:"coder"`
	CoderModel Model  `setting:"coder-"`
}

// KnowsStructuredOutput reports whether any role has a setting for it.
func (l Labelling) KnowsStructuredOutput() bool {
	return l.LabellerStructured.Set || l.OracleStructured.Set || l.GuesserStructured.Set || l.CoderStructured.Set
}

// PredatesStructuredOutput reports whether a model gave labels or lists, and was asked as the first release did.
func (s Settings) PredatesStructuredOutput() bool {
	return !s.KnowsStructuredOutput() && s.OracleModel.Name+s.GuesserModel.Name+s.Model("labeller").Name != ""
}

// Structured reports whether a role's model was asked for structured output.
func (s Settings) Structured(role string) bool { return s.Map()[role+"-structured-output"] == "true" }

// OfRole returns a role's entries among the settings, limits or prompts of a manifest.
func OfRole(all map[string]string, role string) map[string]string {
	own := map[string]string{}
	for name, value := range all {
		if name == role || strings.HasPrefix(name, role+"-") {
			own[name] = value
		}
	}
	return own
}
