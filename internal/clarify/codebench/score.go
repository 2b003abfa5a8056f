package codebench

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"twentyq/internal/clarify/datafile"
	"twentyq/internal/clarify/execute"
	"twentyq/internal/clarify/source"
	"twentyq/internal/fault"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// Predictions are completions by task id. Several for one task are samples.
type Predictions map[string][]string

// References returns the tasks' own solutions, where they have any, as predictions.
func References(tasks []Task) Predictions {
	p := Predictions{}
	for _, t := range tasks {
		if t.Reference != "" {
			p[t.ID] = []string{t.Reference}
		}
	}
	return p
}

// ReadPredictions reads lines of task_id and completion, or of id and answer.
func ReadPredictions(path string) (Predictions, error) {
	type line struct {
		TaskID     datafile.ID `json:"task_id"`
		ID         datafile.ID `json:"id"`
		Completion *string     `json:"completion"`
		Answer     *string     `json:"answer"`
	}
	p := Predictions{}
	for record, err := range datafile.Records(path) {
		if err != nil {
			return nil, err
		}
		l, err := datafile.Decode[line](record)
		if err != nil {
			return nil, err
		}
		id, completion := taskID(string(cmp.Or(l.TaskID, l.ID))), cmp.Or(l.Completion, l.Answer)
		if id == "" || completion == nil {
			return nil, record.Errorf(`it needs a "task_id" and a "completion"; leave out a task that has none`)
		}
		p[id] = append(p[id], *completion)
	}
	return p, nil
}

// A Score is that of some predictions. Rates are in percent.
type Score struct {
	// N counts the tasks scored, and Missing those without a prediction. Unknown
	// counts the ids that are no task's. Passed counts predictions.
	N           int `json:"n"`
	Missing     int `json:"missing"`
	Unknown     int `json:"unknown"`
	Predictions int `json:"predictions"`
	Passed      int `json:"passed"`
	// Interval is absent for too few tasks.
	PassAt1  float64   `json:"pass_at_1"`
	Interval []float64 `json:"interval,omitempty"`
	PassAtK  []PassAtK `json:"pass_at_k,omitempty"`
	// Failed lists the tasks for which no prediction passes, and ReferenceFails
	// those whose own solution doesn't.
	Failed         []Failure `json:"failed"`
	ReferenceFails []Failure `json:"reference_fails"`
	// Sound is pass@1 without the latter.
	Sound *float64 `json:"pass_at_1_sound,omitempty"`
	// Lacking counts the predictions that import a module that isn't installed.
	Lacking int `json:"lacking_modules"`
	// Malformed counts the predictions that don't compile.
	Malformed int `json:"-"`
}

// PassAtK is the unbiased estimate for one k.
type PassAtK struct {
	K        int       `json:"k"`
	Value    float64   `json:"value"`
	Interval []float64 `json:"interval,omitempty"`
}

// A Failure is a task, and why its program didn't pass.
type Failure struct {
	ID     string `json:"task_id"`
	Reason string `json:"reason"`
}

// Scoring says how predictions are scored.
type Scoring struct {
	Runner   *execute.Runner
	TestTime time.Duration
	// MissingIsWrong scores a task without a prediction as if it had an empty one.
	MissingIsWrong bool
	// Done, if not nil, is called after each task, concurrently.
	Done func()
}

// Match returns the tasks that have predictions. The rest are missing, not wrong.
func (p Predictions) Match(tasks []Task) ([]Task, error) {
	matched := slices.DeleteFunc(slices.Clone(tasks), func(t Task) bool { return p[t.ID] == nil })
	if len(matched) == 0 {
		return nil, fault.Input("no prediction has the id of a task; those look like %q", tasks[0].ID)
	}
	return matched, nil
}

// Score runs the tests on each prediction, and on its task's reference.
func (s Scoring) Score(ctx context.Context, all []Task, p Predictions) (Score, error) {
	tasks, err := p.Match(all)
	if err != nil {
		return Score{}, err
	}
	score := Score{Missing: len(all) - len(tasks), Unknown: len(p) - len(tasks), Failed: []Failure{}, ReferenceFails: []Failure{}}
	if s.MissingIsWrong {
		tasks = all
	}
	score.N = len(tasks)
	failures, references := make([][]string, len(tasks)), make([]string, len(tasks))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for i, task := range tasks {
		group.Go(func() (err error) {
			if failures[i], references[i], err = s.task(ctx, task, p[task.ID]); err != nil {
				return fmt.Errorf("task %s: %w", task.ID, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Score{}, err
	}
	var tallies, sound []tally
	mostSamples := len(slices.MaxFunc(failures, func(a, b []string) int { return len(a) - len(b) }))
	for i, task := range tasks {
		t := tally{n: len(failures[i])}
		for _, failure := range failures[i] {
			switch {
			case failure == "":
				t.passed++
			case lacksModule(failure):
				score.Lacking++
			case malformed(failure):
				score.Malformed++
			}
		}
		if p[task.ID] == nil {
			t.n = mostSamples // so that it fails at every k, and doesn't lower the highest
		}
		score.Predictions, score.Passed, tallies = score.Predictions+len(p[task.ID]), score.Passed+int(t.passed), append(tallies, t)
		if t.passed == 0 {
			score.Failed = append(score.Failed, Failure{task.ID, failures[i][0]})
		}
		if references[i] != "" {
			score.ReferenceFails = append(score.ReferenceFails, Failure{task.ID, references[i]})
		} else {
			sound = append(sound, t)
		}
	}
	score.addRates(tallies, sound)
	return score, nil
}

func (s Scoring) task(ctx context.Context, task Task, completions []string) (failures []string, reference string, err error) {
	t := &tester{task: task, limit: s.TestTime}
	if len(completions) == 0 {
		completions = []string{""}
	}
	for _, completion := range completions {
		// A chat model's whole reply would otherwise fail as a syntax error.
		if source.Fenced(completion) {
			completion, _ = task.Completion(completion)
		}
		failure, err := t.test(ctx, s.Runner, completion)
		if err != nil {
			return nil, "", err
		}
		failures = append(failures, failure)
	}
	if reference, err = t.testReference(ctx, s.Runner); s.Done != nil {
		s.Done()
	}
	return failures, reference, err
}

func (s *Score) addRates(tallies, sound []tally) {
	for _, k := range usualKs(tallies) {
		rate := passAt(k, tallies)
		var interval []float64
		if !math.IsNaN(rate.Low) {
			interval = []float64{rate.Low, rate.High}
		}
		if k == 1 {
			s.PassAt1, s.Interval = rate.Value, interval
		} else {
			s.PassAtK = append(s.PassAtK, PassAtK{k, rate.Value, interval})
		}
	}
	if len(sound) > 0 {
		s.Sound = new(passAt(1, sound).Value)
	}
}

// Sheet lays out the score as one row.
func (s Score) Sheet() table.Sheet {
	sheet := table.Sheet{Title: "Programs that pass their tests (%)", Columns: []string{"n", "missing", "predictions", "passed"}}
	row := []table.Cell{table.Int(s.N), table.Int(s.Missing), table.Int(s.Predictions), table.Int(s.Passed)}
	for _, p := range append([]PassAtK{{1, s.PassAt1, s.Interval}}, s.PassAtK...) {
		ends := append(slices.Clip(p.Interval), math.NaN(), math.NaN())
		sheet.Columns = append(sheet.Columns, passColumns(p.K)...)
		row = append(row, table.Float(p.Value, 1), table.Float(ends[0], 1), table.Float(ends[1], 1))
	}
	sheet.Columns = append(sheet.Columns, "reference_fails", "pass_at_1_sound")
	sheet.Rows = [][]table.Cell{append(row, table.Int(len(s.ReferenceFails)), table.Float(*cmp.Or(s.Sound, new(math.NaN())), 1))}
	sheet.Notes = append([]string{"Low and high bound a 95% interval over tasks."}, s.Warnings()...)
	return sheet
}

// Warnings tell of the failures that may not be the predictions' fault.
func (s Score) Warnings() []string {
	var ids []string
	for _, f := range s.ReferenceFails {
		ids = append(ids, f.ID)
	}
	return append(referenceNote(ids), moduleNote(s.Lacking)...)
}

// lacksModule tells a failure that may be the machine's and not the program's.
func lacksModule(failure string) bool { return strings.HasSuffix(failure, "ModuleNotFoundError") }

// malformed tells a failure that may lie in how a prediction was cut out of a reply.
func malformed(failure string) bool {
	return slices.Contains([]string{"SyntaxError", "IndentationError", "TabError"}, strings.TrimPrefix(failure, "loading it raises "))
}

func moduleNote(programs int) []string {
	if programs == 0 {
		return nil
	}
	return []string{"Failed for a module that isn't installed: " + text.Count(programs, "program") + ". --interpreter names another Python."}
}

func referenceNote(ids []string) []string {
	if len(ids) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The reference solution itself fails on %s, which only pass_at_1_sound leaves out: %s.",
		text.Count(len(ids), "task"), strings.Join(ids, ", "))}
}
