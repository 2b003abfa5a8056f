package plots_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"twentyq/metrics"
	"twentyq/plots"
)

func ExampleSave() {
	// Summaries come from metrics.Summarize. These hold only how many games took 0, 1, 2… questions.
	conditions := plots.Conditions([]metrics.Summary{
		{Name: "optimal", QuestionCounts: []int{0, 0, 0, 4, 4}},
		{Name: "baseline", QuestionCounts: []int{0, 1, 1, 1, 1, 1, 1, 1, 1}},
	})
	dir, err := os.MkdirTemp("", "figures")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	figures := []plots.Figure{plots.Questions(conditions...), plots.EIG(conditions...)}
	files, warnings, err := plots.Save(dir, figures, plots.Options{Formats: []string{"pdf"}})
	for _, file := range files {
		fmt.Println(filepath.Base(file))
	}
	fmt.Println(warnings, err)
	// Output:
	// questions.pdf
	// questions.csv
	// [eig (skipped): no oracle labels in optimal, baseline; 'twentyq label' adds them] <nil>
}
