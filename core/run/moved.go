package run

import "github.com/sweep/sweep/core/dataset"

// IsSet is [Settings.Given] by name.
func (s *Settings) IsSet(name string) bool { return s.Given(Lookup(name)) }

// Column is [History.Of] by name.
func (h *History) Column(name string) []float64 {
	for i, column := range h.columns {
		if column.Name == name {
			return h.values[i]
		}
	}
	return nil
}

// MainScore is the name of [Run.HeadlineScore].
func (r *Run) MainScore() string {
	if score := r.HeadlineScore(); score != nil {
		return score.Name
	}
	return ""
}

// BaselineScore is [Run.Baseline] by name.
func (r *Run) BaselineScore(data *dataset.Data, split dataset.Split, name string) float64 {
	return r.Baseline(data, scoreNamed(name), split)
}

// Values is [Value.Numbers].
//
//go:fix inline
func (v Value) Values() []float64 { return v.Numbers() }
