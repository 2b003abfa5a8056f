package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"twentyq/internal/figure"
	"twentyq/internal/table"
	"twentyq/metrics"
)

// fewGames is the number of games below which a turn's mean is drawn hollow and
// without its band: a t interval of two or three games would fill the panel.
const fewGames = 5

const (
	noLabels   = "no oracle labels in %s; 'twentyq label' adds them"
	bandsAreCI = " Bands are 95% intervals. The numbers under the axis count the games behind a turn."
)

// A turnMeasure is one value of a turn, under its name in the CSV file.
type turnMeasure struct {
	name string
	of   func(metrics.TurnSummary) metrics.Estimate
}

var (
	eig         = turnMeasure{"eig", func(t metrics.TurnSummary) metrics.Estimate { return t.EIG }}
	eigOptimal  = turnMeasure{"eig_optimal", func(t metrics.TurnSummary) metrics.Estimate { return t.EIGOptimal }}
	eigBaseline = turnMeasure{"eig_baseline", func(t metrics.TurnSummary) metrics.Estimate { return t.EIGBaseline }}
	eigDistance = turnMeasure{"eig_distance", func(t metrics.TurnSummary) metrics.Estimate { return t.EIGDistance }}
	hs          = turnMeasure{"hs_pct", func(t metrics.TurnSummary) metrics.Estimate { return t.HS }}
	pcs         = turnMeasure{"pcs_pct", func(t metrics.TurnSummary) metrics.Estimate { return t.PCS }}
	cs          = turnMeasure{"cs_pct", func(t metrics.TurnSummary) metrics.Estimate { return t.CS }}

	guesserDifference = turnMeasure{"guesser_symmetric_difference", func(t metrics.TurnSummary) metrics.Estimate { return t.GuesserDifference }}
)

func listDifference(c Condition) turnMeasure {
	return turnMeasure{c.ListSource + "_symmetric_difference", func(t metrics.TurnSummary) metrics.Estimate { return t.SymmetricDifference }}
}

// present is false for the zero Estimate too, which no game stands behind.
func present(e metrics.Estimate) bool { return !e.Missing() && e.N > 0 }

func (m turnMeasure) in(c Condition) bool {
	return slices.ContainsFunc(c.Turns, func(t metrics.TurnSummary) bool { return present(m.of(t)) })
}

// A turnPanel builds a chart by turn and its table together, so that they agree.
type turnPanel struct {
	chart figure.Chart
	data  table.Sheet
}

func newTurnPanel(y figure.Axis) *turnPanel {
	return &turnPanel{
		chart: figure.Chart{
			X: figure.Axis{Label: "Turn", Min: 1, Max: 1, Whole: true}, Y: y,
			CountLabel: "Games", HollowLabel: fmt.Sprintf("under %d games (no interval drawn)", fewGames),
		},
		data: table.Sheet{Columns: []string{"condition", "measure", "turn", "value", "low", "high", "games"}},
	}
}

// add draws a measure as the given series. One without markers is a line of
// reference, and has no band.
func (p *turnPanel) add(c Condition, m turnMeasure, series figure.Series) {
	if !m.in(c) {
		return
	}
	for _, t := range c.Turns {
		e := m.of(t)
		if !present(e) {
			e = metrics.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
		}
		point := figure.Point{X: figure.Exact(float64(t.Turn)), Y: figure.Exact(e.Value), N: e.N}
		if series.Style.Marker != figure.NoMarker {
			if point.Hollow = e.N < fewGames; !point.Hollow {
				point.Y = value(e)
			}
		}
		series.Points = append(series.Points, point)
		p.data.Rows = append(p.data.Rows, []table.Cell{
			table.Text(c.Name), table.Text(m.name), table.Int(t.Turn), number(e.Value), number(e.Low), number(e.High), table.Int(e.N),
		})
	}
	p.chart.Series = append(p.chart.Series, series)
}

func (p *turnPanel) titled(title string) figure.Panel {
	return figure.Panel{Title: title, Plot: p.chart, Data: p.data}
}

func value(e metrics.Estimate) figure.Value {
	return figure.Value{Mid: e.Value, Low: e.Low, High: e.High}
}

func number(v float64) table.Cell { return table.Float(v, 3) }

// line is the condition's series in a panel that it shares with others.
func (c Condition) line() figure.Series {
	return figure.Series{Label: c.Name, Style: c.style(), Counted: true, Shared: true}
}

// panelEach gives each condition a panel of its own, all on the same turns.
func panelEach(conditions []Condition, y figure.Axis, fill func(*turnPanel, Condition)) []figure.Panel {
	turns := 1
	for _, c := range conditions {
		turns = max(turns, len(c.Turns))
	}
	var panels []figure.Panel
	for _, c := range conditions {
		p := newTurnPanel(y)
		p.chart.X.Max = float64(turns)
		fill(p, c)
		panels = append(panels, p.titled(c.Name))
	}
	return panels
}

// QuestionTypes shows the shares of CS, PCS and HS questions by turn, one panel a condition.
func QuestionTypes(conditions ...Condition) Figure {
	f := Figure{Name: "question-types", Caption: "Constraint-seeking (CS), pseudo-constraint-seeking (PCS) " +
		"and hypothesis-scanning (HS) questions, in percent of a turn's questions." + bandsAreCI}
	conditions = f.admit(conditions, need{hs.in, "no questions in %s"})
	// HS needs no labels, so a condition that lacks them keeps its panel.
	labelled := f.sift(conditions, need{cs.in, noLabels})
	f.sift(labelled, need{typedThroughout, "in %s, CS and PCS rest on the labelled questions and HS on all, so they need not add up to 100%%"})
	f.panels = panelEach(conditions, figure.Axis{Label: "Questions (%)", Max: 100}, func(p *turnPanel, c Condition) {
		p.add(c, cs, figure.Series{Label: "CS", Style: figure.Style{Color: c.style().Color, Marker: figure.Circle}})
		p.add(c, pcs, figure.Series{Label: "PCS", Style: figure.Style{Color: figure.Silver, Marker: figure.Triangle, Dash: figure.Dotted}})
		p.add(c, hs, figure.Series{Label: "HS", Style: figure.Style{Color: figure.Ink, Marker: figure.Square, Dash: figure.Dashed}, Counted: true})
	})
	return f
}

// typedThroughout reports whether CS and PCS rest on the same questions as HS.
func typedThroughout(c Condition) bool {
	return !slices.ContainsFunc(c.Turns, func(t metrics.TurnSummary) bool { return t.CS.N < t.HS.N })
}

var (
	eigAxis = figure.Axis{Label: "EIG (bits)", Max: 1}

	optimalStyle  = figure.Style{Color: figure.Ink, Dash: figure.Dashed}
	baselineStyle = figure.Style{Color: figure.Ink, Dash: figure.Dotted}
)

// EIG shows expected information gain by turn between the optimal agent's and
// the baseline's, one panel a condition.
func EIG(conditions ...Condition) Figure {
	f := Figure{Name: "eig", Caption: "Mean expected information gain (EIG) by turn, with what the optimal agent " +
		"and the baseline would gain on the candidates that the player had left." + bandsAreCI}
	f.panels = panelEach(f.admit(conditions, need{eig.in, noLabels}), eigAxis, func(p *turnPanel, c Condition) {
		solid := c.style()
		solid.Dash = [4]float64{}
		p.add(c, eig, figure.Series{Label: "player", Style: solid, Counted: true})
		p.add(c, eigOptimal, figure.Series{Label: "optimal", Style: optimalStyle})
		p.add(c, eigBaseline, figure.Series{Label: "baseline", Style: baselineStyle})
	})
	return f
}

// eigTogether draws all conditions' EIG in one panel. Each has an optimal line
// of its own, and more than two of those can't be told apart.
func eigTogether(conditions []Condition) Figure {
	f := Figure{Caption: "Mean expected information gain (EIG) by turn." + bandsAreCI}
	if conditions = f.admit(conditions, need{eig.in, noLabels}); len(conditions) == 0 {
		return f
	}
	p := newTurnPanel(eigAxis)
	for _, c := range conditions {
		p.add(c, eig, c.line())
	}
	if len(conditions) <= 2 {
		f.Caption += " Lines without markers are the optimal agent's EIG on the candidates that each player had left."
		// The two often run close together, so colour alone would not part them.
		dashes := [2][4]float64{figure.Dotted, {7, 2}}
		for i, c := range conditions {
			p.add(c, eigOptimal, figure.Series{Label: "optimal for " + c.Name, Style: figure.Style{Color: c.style().Color, Dash: dashes[i]}, Shared: true})
		}
	}
	f.panels = []figure.Panel{p.titled("")}
	return f
}

// EIGDistance shows how far each condition's EIG falls short of the optimal agent's, by turn.
func EIGDistance(conditions ...Condition) Figure {
	f := Figure{Name: "eig-distance", Caption: "The optimal agent's expected information gain (EIG) minus the player's, " +
		"on the candidates that the player had left." + bandsAreCI}
	if conditions = f.admit(conditions, need{eigDistance.in, noLabels}); len(conditions) == 0 {
		return f
	}
	p := newTurnPanel(figure.Axis{Label: "Distance from optimal EIG\u00a0(bits)", Max: 0.1})
	for _, c := range conditions {
		p.add(c, eigDistance, c.line())
	}
	f.panels = []figure.Panel{p.titled("")}
	return f
}

// SymmetricDifference shows by turn how far a list of candidates is from those
// that truly remain, and says whose list it is. A condition with both the
// questioner's lists and a guesser's has two lines.
func SymmetricDifference(conditions ...Condition) Figure {
	f := Figure{Name: "symmetric-difference", Caption: "Mean symmetric difference between the candidates listed after a turn " +
		"and those that truly remain." + bandsAreCI}
	conditions = f.admit(conditions, need{
		func(c Condition) bool { return listDifference(c).in(c) },
		"no lists of remaining candidates to measure in %s; 'twentyq label' adds a guesser's",
	})
	if len(conditions) == 0 {
		return f
	}
	p := newTurnPanel(figure.Axis{Label: "Symmetric difference (items)", Max: 1})
	p.chart.CountLabel = "Games with a list"
	for _, c := range conditions {
		series := c.line()
		p.add(c, listDifference(c), series)
		if c.ListSource != "guesser" {
			series.Label, series.Style.Dash = c.Name+": guesser’s list", figure.Dotted
			series.Style.Marker = figure.Look(c.Look + figure.Colors/2).Marker
			p.add(c, guesserDifference, series)
		}
	}
	f.panels = []figure.Panel{p.titled(whoseLists(conditions))}
	return f
}

// whoseLists names the source of the conditions' lists. Where they differ, it
// spells out the conditions of the rarer source.
func whoseLists(conditions []Condition) string {
	names := map[string][]string{}
	for _, c := range conditions {
		names[c.ListSource] = append(names[c.ListSource], c.Name)
	}
	if len(names) == 1 {
		return "The " + conditions[0].ListSource + "’s list"
	}
	rare, common := "questioner", "guesser"
	if len(names[rare]) > len(names[common]) {
		rare, common = common, rare
	}
	return fmt.Sprintf("The %s’s list for %s, else the %s’s", rare, strings.Join(names[rare], ", "), common)
}
