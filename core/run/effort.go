package run

import (
	"sweep/core/dataset"
	"sweep/core/nn"
)

// Records is the length of a complete history.
func (s *Settings) Records() int { return 1 + (s.Iterations+s.RecordEvery-1)/s.RecordEvery }

// Batch is the number of examples in a full-sized update.
func (r *Run) Batch() int {
	if r.BatchSize > 0 {
		return min(r.BatchSize, r.Shape.Rows[dataset.Train])
	}
	return r.Shape.Rows[dataset.Train]
}

// Bytes estimates the memory that training takes.
func (r *Run) Bytes() int {
	layout := r.Layout()
	// Besides the network: two moments, the next and initial weights, the result and its encoding.
	bytes := nn.Bytes(layout) + 8*8*layout.Count() + 2*r.Shape.Bytes()
	bytes += 8 * layout.Sizes[layout.Depth()] * r.Shape.AllRows()  // the predictions
	bytes += 3 * 8 * (len(Columns) + layout.Depth()) * r.Records() // the history, encoded and written
	if r.KeepProb < 1 {
		for _, units := range r.Hidden {
			bytes += 8 * units * r.Batch()
		}
	}
	return bytes
}

// Work estimates the time that training takes, in about a hundredth of a
// nanosecond on a fast core. Every machine gets the same figure, as shards need.
func (r *Run) Work() float64 {
	layout := r.Layout()
	parameters := layout.Count()
	perSample := 5 * parameters
	for _, units := range layout.Sizes[1:] {
		perSample += 30 * units
	}
	step := max(r.Batch(), 8)*perSample + 100*parameters + 20_000
	record := (r.Shape.AllRows()) * perSample
	return float64(float64(r.Iterations)*float64(step)) + float64(float64(r.Records())*float64(record)) + 10e6
}
