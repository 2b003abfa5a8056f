package qareport

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"twentyq/internal/clarify/bench/tables"
	"twentyq/internal/clarify/qa"
	"twentyq/internal/stats"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// results is the paper's Table 1 for one data set.
func (r *Run) results(format table.Format) table.Sheet {
	l := tables.New(fmt.Sprintf("%s, %s", filepath.Base(r.Data), text.Count(len(r.items), "item")), format)
	measures := append(r.scores(), askRate, questions)
	values := map[string][]sample{}
	for _, m := range measures {
		values[m.name] = r.values(m, r.methods())
	}
	for method, name := range r.Methods {
		l.Row()
		l.Cell("method", "Method", table.Text(name))
		l.Cell("n", "", table.Int(len(r.items)))
		for _, m := range measures {
			switch estimate := m.estimate(values[m.name][method]); {
			case l.People && m.name == askRate.name:
				l.Cell(m.name, "Asked (%)", table.Float(estimate.Value, 1))
			case l.People && m.name == questions.name:
				l.Cell(m.name, m.heading, table.Float(estimate.Value, 2))
			default:
				l.Estimate(m.name, m.heading, estimate, 1)
			}
			if m.name == accuracy.name {
				l.Cell("n_judged", "", table.Int(values[m.name][method].items()))
			}
		}
		l.Cell("units", "", table.Int(len(values[exactMatch.name][method])))
	}
	l.Note("Scores are in percent, with 95%% intervals. Questions are those put to the user, per item.")
	if r.judged(qa.JudgeAccuracy) {
		l.Note("Accuracy is model-judged, by %s.", r.settings.JudgeModel)
	}
	l.Notes = append(l.Notes, r.Warnings()...)
	return l.Sheet
}

// Warnings say what the scores leave out, or what may have biased them.
func (r *Run) Warnings() (warnings []string) {
	if part := r.Common().Shard; !part.Whole() {
		warnings = append(warnings, fmt.Sprintf("This is only shard %s; 'twentyq merge' joins it with the others.", part))
	}
	if left := r.Items - len(r.items); left > 0 {
		warnings = append(warnings, fmt.Sprintf("Left out of every method: %d of %s, unfinished under at least one.", left, text.Count(r.Items, "item")))
	}
	if note := clustering(len(r.items), r.units()); note != "" {
		warnings = append(warnings, note)
	}
	if judged := r.values(accuracy, r.methods())[0].items(); r.judged(qa.JudgeAccuracy) && judged < len(r.items) {
		warnings = append(warnings, fmt.Sprintf("Accuracy is over %d of %s: on the others, the judge gave no usable verdict for at least one method.",
			judged, text.Count(len(r.items), "item")))
	}
	obvious, misjudged := 0, 0
	for method := range r.Methods {
		obvious += r.count(method, func(o outcome) bool { return o.obvious })
		misjudged += r.count(method, func(o outcome) bool { return o.misjudged })
	}
	if misjudged > 0 {
		warnings = append(warnings, fmt.Sprintf("The judge got %d of %s wrong (an exact match, or yes against no); check it before you cite accuracy.",
			misjudged, text.Count(obvious, "obvious case")))
	}
	for _, kind := range []struct {
		what string
		has  func(outcome) bool
	}{
		{"Answers cut off by the token limit, and scored as they are", func(o outcome) bool { return o.truncated }},
		{"Times that the token limit cut off a simulated user's reply, which is used as it is", func(o outcome) bool { return o.userTruncated }},
		{"Replies without an answer, scored as wrong", func(o outcome) bool { return o.empty }},
		{"Reasoning that marked no final answer, so that its end is scored", func(o outcome) bool { return o.unmarked && !o.empty }},
		{"Times that the model should have asked, but wrote no usable question", func(o outcome) bool { return o.noQuestion }},
		{"Times that a sample gave no answer, and so was left out of the spread", func(o outcome) bool { return o.unsampled }},
	} {
		var counts []string
		for method, name := range r.Methods {
			if n := r.count(method, kind.has); n > 0 {
				counts = append(counts, fmt.Sprintf("%s %d", name, n))
			}
		}
		if counts != nil {
			warnings = append(warnings, kind.what+": "+strings.Join(counts, ", ")+".")
		}
	}
	return warnings
}

// clustering says what the unit is, unless it is the item.
func clustering(items, units int) string {
	if units == items {
		return ""
	}
	note := fmt.Sprintf("The %d items are about %s (meetings or passages), so intervals and tests take the document as their unit.", items, text.Count(units, "document"))
	if units < fewUnits {
		note += fmt.Sprintf(" With fewer than %d they are rough.", fewUnits)
	}
	return note
}

// tests compares all pairs of methods. People see only those with the first.
func (r *Run) tests(format table.Format) table.Sheet {
	l := tables.New("Paired tests", format)
	for _, m := range r.scores() {
		values := r.values(m, r.methods())
		var pairs []tables.Pair
		for b := range r.Methods {
			for a := b + 1; a < len(r.Methods); a++ {
				test := values[a].against(values[b])
				test.Difference = tables.Percent(test.Difference)
				pairs = append(pairs, tables.Pair{A: r.Methods[a], B: r.Methods[b], N: values[0].items(), Test: test})
			}
		}
		shown := len(pairs)
		if l.People {
			shown = len(r.Methods) - 1
		}
		l.Pairs(m.name, m.heading, pairs, shown)
	}
	l.Note("Wilcoxon's signed-rank test; differences are in points. Holm's adjustment is within a measure, over all pairs of methods, which tests.csv has.")
	return l.Sheet
}

func (r *Run) pairwise(format table.Format) table.Sheet {
	l := tables.New("Judged against the direct answer", format)
	if !r.judged(qa.JudgePairwise) {
		return l.Sheet
	}
	methods := r.methods(qa.Direct)
	var shares [3][]sample
	outcomes := []measure{{name: qa.Win, heading: "Win"}, {name: qa.Tie, heading: "Tie"}, {name: qa.Loss, heading: "Loss"}}
	for i, m := range outcomes {
		m.of = func(o outcome) float64 {
			if o.pairwise == "" {
				return math.NaN()
			}
			return tables.Indicator(o.pairwise == m.name)
		}
		shares[i] = r.values(m, methods)
	}
	for _, method := range methods {
		l.Row()
		l.Cell("method", "Method", table.Text(r.Methods[method]))
		l.Cell("n", "Items", table.Int(shares[0][method].items()))
		for i, m := range outcomes {
			l.Estimate(m.name, m.heading, shares[i][method].percent(), 1)
		}
		l.P("p", "p", shares[0][method].against(shares[2][method]).P)
	}
	l.Note("In percent. Each pair is judged in both orders, and is a tie unless they agree. An item with an unusable verdict is left out of every method. The unadjusted p tests wins against losses.")
	return l.Sheet
}

// gates says how well the first measurement predicts a wrong unaided answer.
// The conditions of a sweep share both, so each method comes once.
func (r *Run) gates(format table.Format) table.Sheet {
	l := tables.New("Does the gate predict a wrong answer?", format)
	wrongBy := []measure{{name: exactMatch.name, of: func(o outcome) float64 { return o.unaidedEM }}}
	if r.judged(qa.JudgeAccuracy) {
		wrongBy = append(wrongBy, measure{name: "judge", of: func(o outcome) float64 { return o.unaidedCorrect }})
	}
	for _, base := range qa.Gated {
		method := slices.IndexFunc(r.Methods, func(name string) bool { return qa.BaseMethod(name) == base })
		if method < 0 {
			continue
		}
		values, unmeasured := r.firstMeasurements(method)
		for _, m := range wrongBy {
			var wrong, right []float64
			for i, item := range r.items {
				switch m.of(item[method][0]) {
				case 0:
					wrong = append(wrong, values[i])
				case 1:
					right = append(right, values[i])
				}
			}
			l.Row()
			l.Cell("method", "Method", table.Text(base))
			l.Cell("gate", "Gate", table.Text(r.settings.Gate))
			l.Cell("wrong_by", "Wrong by", table.Text(m.name))
			l.Cell("wrong", "Wrong", table.Int(len(wrong)))
			l.Cell("right", "Right", table.Int(len(right)))
			l.Cell("unmeasured", "Unmeasured", table.Int(unmeasured))
			l.Estimate("auroc", "AUROC", stats.AUROC(wrong, right), 2)
		}
	}
	l.Note("The answer is the one given before any question, in the first repeat. An item that could not be measured ranks as the most unsure. 0.5 is chance.")
	if r.units() < len(r.items) {
		l.Note("Unlike the others, these intervals treat the items as independent.")
	}
	return l.Sheet
}

// firstMeasurements returns a value for each item. One that could not be measured
// gets more than any other, since the gate asks about it at every threshold.
func (r *Run) firstMeasurements(method int) (values []float64, unmeasured int) {
	highest := 0.0
	for _, item := range r.items {
		value := math.NaN()
		if u := item[method][0].uncertainty; len(u) > 0 && !math.IsNaN(u[0]) {
			value, highest = u[0], max(highest, u[0])
		}
		values = append(values, value)
	}
	for i, value := range values {
		if math.IsNaN(value) {
			values[i] = 2*highest + 1
			unmeasured++
		}
	}
	return values, unmeasured
}

// rounds says how much each round of questions lowered the uncertainty.
func (r *Run) rounds(format table.Format) table.Sheet {
	l := tables.New("Change in the gate's "+r.settings.Gate+" with each round", format)
	for method, name := range r.Methods {
		for round := 1; r.count(method, func(o outcome) bool { return len(o.uncertainty) > round }) > 0; round++ {
			at := func(index int) sample {
				return r.values(measure{of: func(o outcome) float64 {
					if len(o.uncertainty) <= round || math.IsNaN(o.uncertainty[round-1]+o.uncertainty[round]) {
						return math.NaN()
					}
					return o.uncertainty[index]
				}}, []int{method})[method]
			}
			before, after := at(round-1), at(round)
			test := before.against(after)
			l.Row()
			l.Cell("method", "Method", table.Text(name))
			l.Cell("round", "Round", table.Int(round))
			l.Cell("n", "Items", table.Int(before.items()))
			l.Cell("before", "Before", table.Float(stats.Hall(before).Value, 3))
			l.Cell("after", "After", table.Float(stats.Hall(after).Value, 3))
			l.Estimate("drop", "Drop", test.Difference, 3)
			l.P("p", "p", test.P)
		}
	}
	l.Note("Items were asked about because they measured high, so part of a drop is regression to the mean; a threshold of -1 asks about all.")
	return l.Sheet
}

// Join puts runs side by side, like the data sets in the paper's Table 1. Programs
// get a row for each run and method.
func Join(names []string, runs []*Run, format table.Format) table.Sheet {
	l := tables.New("", format)
	var methods []string
	for _, run := range runs {
		methods = text.AppendNew(methods, run.Methods...)
	}
	nothing := stats.Interval{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
	for _, name := range methods {
		if l.People {
			l.Row()
			l.Cell("method", "Method", table.Text(name))
		}
		for i, run := range runs {
			method := slices.Index(run.Methods, name)
			if !l.People {
				if method < 0 {
					continue
				}
				l.Row()
				l.Cell("run", "", table.Text(names[i]))
				l.Cell("method", "", table.Text(name))
				l.Cell("n", "", table.Int(len(run.items)))
			}
			for _, m := range []measure{exactMatch, wordF1, accuracy} {
				estimate := nothing
				if method >= 0 {
					estimate = m.estimate(run.values(m, run.methods())[method])
				}
				l.Estimate(m.name, names[i]+" "+m.heading, estimate, 1)
			}
			l.Cell("n_judged", "", table.Int(run.values(accuracy, run.methods())[0].items()))
			l.Cell("units", "", table.Int(run.units()))
		}
	}
	l.Note("In percent, with 95%% intervals. Accuracy is model-judged.")
	for i, run := range runs {
		l.Note("%s", strings.Join(append([]string{names[i] + ": " + text.Count(len(run.items), "item") + "."}, run.Warnings()...), " "))
	}
	return l.Sheet
}
