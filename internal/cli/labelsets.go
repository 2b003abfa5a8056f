package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/report"
	"twentyq/internal/table"
)

// severalLabels lets the flag --labels name more than one set.
func (f *analysisFlags) severalLabels() {
	f.cmd.Flags().Lookup("labels").Usage = "score with the set of labels of this `NAME` (default: the run's own); a,b also shows whether each finding holds under each set"
}

// underEachSet calls analyze once for each set that --labels names, with that set in use.
// It returns their names.
func (f *analysisFlags) underEachSet(analyze func(set string) error) ([]string, error) {
	names := strings.Split(f.labels, ",")
	for i := range names {
		if names[i] = strings.TrimSpace(names[i]); len(names) > 1 && (names[i] == "" || slices.Contains(names[:i], names[i])) {
			return nil, fault.Input("--labels %q: name different sets, with commas between", f.labels)
		}
	}
	for i, name := range names {
		if f.labels = name; i > 0 {
			f.printed.laterSet = name
		}
		if err := analyze(name); err != nil && i > 0 {
			return nil, fmt.Errorf("with the labels %s: %w", name, err)
		} else if err != nil {
			return nil, err
		}
	}
	f.printed.laterSet = ""
	return names, nil
}

// printedWarnings keep an analysis under a later set of labels from repeating the warnings of the first.
type printedWarnings struct {
	all []string
	// laterSet names the set in use, unless that is the first.
	laterSet string
}

func (p *printedWarnings) warn(a *frame.App, warnings ...string) {
	for _, warning := range warnings {
		switch {
		case p.laterSet == "":
			a.Warnf("%s", warning)
		case !slices.Contains(p.all, warning):
			a.Warnf("with the labels %s: %s", p.laterSet, warning)
		}
		p.all = append(p.all, warning)
	}
}

// writeByLabels writes the findings under each set. first writes the usual output for the first set,
// which CSV leaves out.
func writeByLabels(a *frame.App, format table.Format, sets []string, by *report.ByLabels, first func(io.Writer) error) error {
	switch {
	case len(sets) == 1:
		return first(a.Stdout)
	case format == table.JSON:
		return by.WriteJSON(a.Stdout, first)
	case !format.ForPeople():
		return table.Write(a.Stdout, format, by.Rows())
	}
	if err := first(a.Stdout); err != nil {
		return err
	}
	s := by.Table()
	s.Notes = append(s.Notes, "The results before this table are those under "+sets[0]+".")
	fmt.Fprintln(a.Stdout)
	return table.Write(a.Stdout, format, s)
}
