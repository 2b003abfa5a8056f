package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/effects"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/text"
	"twentyq/metrics"
)

// Formula is the lme4 formula of a design, for games.csv as R's read.csv reads it. A
// measure that has no column there is replaced by questions per game.
func Formula(r *effects.Result, m metrics.Measure) string {
	var fixed []string
	for _, f := range slices.Concat(r.Factors, r.AveragedOver) {
		name := rName(factorColumn(r, f.Name))
		// R would fit a slope to numbers.
		if !slices.ContainsFunc(f.Levels, func(level string) bool { _, err := strconv.ParseFloat(level, 64); return err != nil }) {
			name = "factor(" + name + ")"
		}
		fixed = append(fixed, name)
	}
	formula := response(r, m) + " ~ " + strings.Join(fixed, " * ")
	for _, term := range r.Nested {
		group := strings.ReplaceAll(r.Unit, " ", "_")
		for _, factor := range term {
			group += ":" + rName(factorColumn(r, factor))
		}
		formula += " + (1 | " + group + ")"
	}
	return formula
}

// MixedModel is R code that fits Formula to games.csv.
func MixedModel(r *effects.Result, m metrics.Measure) string {
	code := "games <- read.csv(\"games.csv\", na.strings = \"\", encoding = \"UTF-8\")\n"
	leftOut := func(s metrics.Summary) bool {
		return s.Outcomes[metrics.Failed]+s.Outcomes[metrics.GaveUp]+s.AlreadyOver > 0
	}
	if response(r, m) == metrics.MeanQuestions.Info().GameColumn.Name && slices.ContainsFunc(r.Summaries, leftOut) {
		code += "games <- subset(games, as.logical(counts_for_aq))\n"
	}
	fit := "lme4::lmer"
	if len(r.Nested) == 0 {
		fit = "lm" // with one game for each unit, nothing is clustered
	}
	return fmt.Sprintf("%s%s(%s, games)\n", code, fit, Formula(r, m))
}

// response is a game's value of a measure, in the measure's unit.
func response(r *effects.Result, m metrics.Measure) string {
	switch info := m.Info(); {
	case info.GameColumn.Name == "":
		return response(r, metrics.MeanQuestions)
	case m == metrics.MeanQuestions && countsLostAs(r.Summaries):
		return lostAsColumn
	case info.GameColumn.Bool:
		return "I(100 * as.logical(" + info.GameColumn.Name + "))"
	case info.Unit == "%": // the column is a count
		return "I(100 * " + info.GameColumn.Name + " / questions)"
	default:
		return info.GameColumn.Name
	}
}

// factorColumn returns a factor's column in games.csv.
func factorColumn(r *effects.Result, factor string) string {
	for i := range r.Summaries {
		if effects.LevelOf(r.Summaries[i].Run.Manifest.Levels, factor) != "" {
			return levelColumns([]string{factor}, nil)[0]
		}
	}
	// Otherwise it is one of the lab's columns, or one of ours such as condition or target.
	if s := &r.Summaries[0]; s.Level(factor) != "" {
		for record, err := range s.Run.Records() {
			if err != nil {
				break
			}
			for _, key := range []string{factor, text.ColumnName(factor)} {
				if _, has := record.Columns[key]; has {
					return labColumns(map[string]bool{key: true}, slices.Concat(designColumns, layout{withNorms: true}.gameColumns()))[0].name
				}
			}
		}
	}
	return text.ColumnName(factor)
}

var (
	notInRName   = lazyregexp.New(`[^\p{L}\p{Nd}._]`)
	startOfRName = lazyregexp.New(`^(\p{L}|\.($|[^0-9]))`)
	rKeywords    = strings.Fields("if else repeat while function for in next break TRUE FALSE NULL Inf NaN NA")
)

// rName is the name that read.csv gives a column, as R's make.names.
func rName(column string) string {
	if !startOfRName.MatchString(column) {
		column = "X" + column
	}
	if slices.Contains(rKeywords, column) {
		return column + "."
	}
	return notInRName.ReplaceAllString(column, ".")
}
