package run

import (
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
)

// Records is the length of a complete history.
func (s *Settings) Records() int { return 1 + (s.Iterations+s.RecordEvery-1)/s.RecordEvery }

// BatchLen is the number of examples in a full-sized update.
func (s *Settings) BatchLen() int {
	if s.BatchSize > 0 {
		return min(s.BatchSize, s.Shape.Rows[dataset.Train])
	}
	return s.Shape.Rows[dataset.Train]
}

// StepsPerEpoch is how many updates take every training example once.
func (s *Settings) StepsPerEpoch() int {
	if s.BatchLen() == 0 {
		return 1
	}
	return (s.Shape.Rows[dataset.Train] + s.BatchLen() - 1) / s.BatchLen()
}

// GathersRows reports whether mini-batches are worth a second copy of the training set, laid out for them.
func (s *Settings) GathersRows() bool {
	rows := s.Shape.Rows[dataset.Train]
	return s.BatchLen() < rows && s.Shape.Features >= 16 && rows*s.Shape.Features > 1<<16 && s.Iterations >= s.StepsPerEpoch()
}

// Bytes estimates the memory that training takes.
func (r *Run) Bytes() int {
	layout := r.Architecture()
	// Besides the network: two moments, the last and initial weights, the result and its encoding.
	bytes := nn.Bytes(layout, r.BatchLen()) + 8*8*layout.Count() + 2*r.Shape.Bytes()
	bytes += 8 * (2 + r.Shape.Classes) * r.Shape.AllRows() // the predictions
	bytes += 3 * 8 * len(r.Columns()) * r.Records()        // the history, encoded and written
	if r.GathersRows() {
		bytes += r.Shape.Bytes()
	}
	if r.KeepProb < 1 {
		for _, units := range r.Hidden {
			bytes += 8 * units * r.BatchLen()
		}
	}
	return bytes
}

// Work estimates the time that training takes, in about a hundredth of a
// nanosecond on a fast core. Every machine gets the same figure, as shards need.
func (r *Run) Work() float64 {
	layout := r.Architecture()
	parameters := layout.Count()
	perSample := 5 * parameters
	for _, units := range layout.Sizes[min(1, layout.Depth()):] {
		perSample += 30 * units
	}
	step := max(r.BatchLen(), 8)*perSample + 100*parameters + 20_000
	record := (r.Shape.AllRows()) * perSample
	return float64(float64(r.Iterations)*float64(step)) + float64(float64(r.Records())*float64(record)) + 10e6
}
