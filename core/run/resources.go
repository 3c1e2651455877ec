package run

import (
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
)

// CopiesTrainingSet reports whether training keeps a second copy of the training set, stored example by example.
// Mini-batches are gathered faster from such a copy, which pays only for wide and large data.
func (s *Settings) CopiesTrainingSet() bool {
	rows := s.Shape.Rows[dataset.Train]
	hasMiniBatches := s.BatchLen() < rows
	isLarge := s.Shape.Features >= 16 && rows*s.Shape.Features > 1<<16
	return hasMiniBatches && isLarge && s.Iterations >= s.StepsPerEpoch()
}

// MemoryBytes estimates the memory that training takes.
func (r *Run) MemoryBytes() int {
	const floatBytes = 8
	architecture := r.Architecture()
	bytes := nn.MemoryBytes(architecture, r.NumberType(), r.BatchLen()) + 2*r.Shape.Bytes()
	// Copies of the parameters: two moments, the last and initial weights, the result and its encoding.
	bytes += 8 * floatBytes * architecture.Count()
	bytes += floatBytes * (2 + r.Shape.Classes) * r.Shape.AllRows() // the predictions
	bytes += 3 * floatBytes * len(r.Columns()) * r.RecordCount()    // the history, encoded and written
	if r.CopiesTrainingSet() {
		bytes += r.Shape.Bytes()
	}
	if r.KeepProb < 1 {
		for _, units := range r.Hidden {
			bytes += floatBytes * units * r.BatchLen() // the dropout mask
		}
	}
	return bytes
}

// EstimatedWork estimates the time that training takes, in about a hundredth of a
// nanosecond on a fast core. Every machine gets the same figure, as shards need.
func (r *Run) EstimatedWork() float64 {
	architecture := r.Architecture()
	parameters := architecture.Count()
	perSample := 5 * parameters
	for layer := 1; layer <= architecture.Depth(); layer++ {
		perSample += 30 * architecture.Sizes[layer]
	}
	perStep := max(r.BatchLen(), 8)*perSample + 100*parameters + 20_000
	perRecord := r.Shape.AllRows() * perSample
	// The outer conversions forbid fused multiply-adds, which only some machines would use.
	training := float64(float64(r.Iterations) * float64(perStep))
	recording := float64(float64(r.RecordCount()) * float64(perRecord))
	return training + recording + 10e6
}
