package archive

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"twentyq/games"
	"twentyq/internal/runfile"
	"twentyq/internal/runfile/studydir"
	"twentyq/internal/store"
	"twentyq/internal/table"
	"twentyq/internal/text"
)

// A runCount says how many games a run has, and how many were planned.
type runCount struct {
	folder         string
	levels         []games.Level
	games, planned int
	// modelSheets names its sets of labels from sheets that a language model filled in.
	modelSheets []string
}

func countGames(dir string) (counts []runCount, err error) {
	entries, err := os.ReadDir(filepath.Join(dir, studydir.Runs))
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		run, err := games.OpenRun(studydir.RunDir(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		count := runCount{folder: entry.Name(), levels: run.Manifest.Levels, planned: run.Manifest.Planned}
		for _, err := range store.Lines(filepath.Join(run.Dir, runfile.Records)) {
			if err != nil {
				return nil, err
			}
			count.games++
		}
		for _, name := range run.LabelSets()[1:] {
			m, err := store.ReadJSON[games.Manifest](runfile.LabelsManifest(run.Dir, name))
			if err != nil {
				return nil, err
			}
			if runfile.ReadSettings(m.Settings).ModelLabelledSheet() {
				count.modelSheets = append(count.modelSheets, name)
			}
		}
		counts = append(counts, count)
	}
	return counts, nil
}

// fileNotes describe the files that an archive may have, in the order of the README.
var fileNotes = []struct{ pattern, about string }{
	{studydir.Report, "The findings, the figures and the games, as a page that opens offline"},
	{studydir.Methods, "A description of the methods, made from what the runs recorded"},
	{"tables/*", "The results. games.csv and questions.csv have a row for each game and each question."},
	{"figures/*", "The figures, each with a CSV file of the values that it shows"},
	{codebookFile, "What each column of the tables, and each key of the records, means"},
	{studydir.CopyFile, "The study file: the design and the planned analysis"},
	{"games/*", "The games that the study built"},
	{"prompts/*/*", "Each run's prompts, as templates"},
	{"runs/*/run.json", "How the run was made: its settings, seed, prompts and checksums"},
	{"runs/*/games.jsonl", "The records, one game on each line. Every result is computed from these."},
	{"runs/*/labels/*", "Further sets of labels for the recorded questions. A CSV file has the codes of a set that came from a coding sheet."},
	{"runs/*/calls.jsonl", "The journal of every reply of a model"},
	{"runs/*/spaces.json", "The games that the run was given"},
	{"runs/*/features.json", "The rows of the norms for the run's candidates"},
	{"runs/*/turns.jsonl", "Each step that participants took, with its time"},
	{"runs/*/pages/*", "The pages that participants read"},
}

func (c *copier) readme(runs []runCount, warnings []string) string {
	var b strings.Builder
	list := func(title string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&b, "\n## %s\n\n", title)
		}
		for _, item := range items {
			fmt.Fprintf(&b, "- %s\n", table.MarkdownParagraph(item))
		}
	}
	total := 0
	var runLines, sheetLines []string
	for _, r := range runs {
		total += r.games
		line := r.folder + ": " + text.Count(r.games, "game")
		for _, l := range r.levels {
			line += "; " + l.Factor + " = " + l.Name
		}
		runLines = append(runLines, line)
		for _, name := range r.modelSheets {
			sheetLines = text.AppendNew(sheetLines, "The set “"+name+"” is model-labelled: a language model gave some or all of its codes.")
		}
	}
	fmt.Fprintf(&b, "# Records and results of the 20-Questions game\n\nThis archive has %s in %s. It was made by %s, which computed all results from these records.\n",
		text.Count(total, "game"), text.Count(len(runs), "run"), c.contents.Program)
	fmt.Fprintf(&b, `
## How to check it

    twentyq archive check FILE.zip

This verifies the checksums, computes every table again from the records, and names any value that differs.
It needs no network and no model. Without twentyq, unpack the zip and run `+"`sha256sum -c %s`"+`.
After unpacking, commands such as `+"`twentyq analyze runs/*`"+` work on the runs.

## Files

| File | Contents |
| --- | --- |
`, checksumsFile)
	for _, f := range fileNotes {
		if found, _ := fs.Glob(os.DirFS(c.dir), f.pattern); found != nil {
			fmt.Fprintf(&b, "| `%s` | %s |\n", f.pattern, f.about)
		}
	}
	fmt.Fprintf(&b, "| `%s` | What the check needs to know |\n| `%s` | The SHA-256 checksum of every other file |\n", contentsFile, checksumsFile)
	b.WriteString("\nThe CSV files are UTF-8. An empty field is a missing value, never zero or no. " +
		"Text that a spreadsheet would run as a formula has an apostrophe before it.\n")
	list("Runs", runLines)
	list("Coding sheets", sheetLines)
	list("Warnings", warnings)
	if r := c.contents.Run; r != nil {
		lines := []string{"Labels: " + r.Labels, "Definitions: " + r.Definitions}
		if r.Only != "" {
			lines = append(lines, "Only the "+r.Only+" games")
		}
		if r.LostAs > 0 {
			lines = append(lines, "Each unsolved game counts as "+text.Count(r.LostAs, "question"))
		}
		if r.Group != "" {
			lines = append(lines, "Groups: "+r.Group)
		}
		if len(r.Exclude) > 0 {
			lines = append(lines, fmt.Sprintf("The results leave out %s, whose records are here; %s gives the reasons.", text.Count(len(r.Exclude), "participant"), contentsFile))
		}
		list("Analysis", lines)
	}
	var normsLines []string
	for _, n := range c.contents.Norms {
		line := n.String() + ". "
		if n.modelLabelled {
			line += "It is model-labelled: a language model judged some or all of its features. "
		}
		if n.Included {
			line += "Its rows for the candidates are included."
		} else {
			line += "Its rows are not included, so the check skips regret and the best EIG. " +
				"The games' trees and the records show only the features that divide a set or were asked about."
		}
		normsLines = append(normsLines, line)
	}
	list("Norms", normsLines)
	list("Left out", c.contents.LeftOut)
	return b.String()
}
