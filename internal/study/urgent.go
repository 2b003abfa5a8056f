package study

// urgent returns the warnings that a short list must not lack: gaps in the study, and what
// undermines a comparison. That is a difference besides the questioner, false wins, and a
// caveat about a pair of runs, such as one model under two names or different reference sets.
func (r *Results) urgent() []string {
	all := r.gaps()
	if r.Comparison != nil {
		all = append(all, r.Comparison.Warnings...)
	}
	for _, s := range r.Summaries {
		if warning := s.FalseWinWarning(); warning != "" {
			all = append(all, warning)
		}
		for _, c := range s.Caveats {
			// A caveat for all measures is about the run as a whole, such as two roles with one model.
			if c.Against != "" || len(c.Measures) == 0 {
				all = append(all, c.Text)
			}
		}
	}
	return all
}
