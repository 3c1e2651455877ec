package experiment

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
)

// number returns the run's value of a metric, or NaN if it has none or the value is a word.
func (x Outcome) number(m *run.Metric) float64 {
	if m.Unit == run.Word {
		return math.NaN()
	}
	return x.Get(m) + 0 // −0 becomes 0
}

// SortedValues returns a metric's values in ascending order, without the runs that lack it.
// A target that was never reached is +Inf.
func (o Outcomes) SortedValues(m *run.Metric) []float64 {
	numbers := make([]float64, 0, len(o))
	for _, x := range o {
		if number := x.number(m); !math.IsNaN(number) {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}

// A MedianRange is the median, least and greatest of some numbers. Of no numbers, all three are NaN.
type MedianRange struct{ Median, Min, Max float64 }

// MedianRangeOf summarises numbers that are in ascending order.
func MedianRangeOf(sorted []float64) MedianRange {
	n := len(sorted)
	if n == 0 {
		return MedianRange{Median: math.NaN(), Min: math.NaN(), Max: math.NaN()}
	}
	// Halving first cannot overflow, and the conversions keep the compiler from fusing the operations.
	median := float64(sorted[(n-1)/2]/2) + float64(sorted[n/2]/2)
	return MedianRange{Median: median, Min: sorted[0], Max: sorted[n-1]}
}

// MedianRange summarises a metric over the runs that have it.
func (o Outcomes) MedianRange(m *run.Metric) MedianRange {
	if len(o) == 1 { // as in most large sweeps, which then allocate nothing
		x := o[0].number(m)
		return MedianRange{Median: x, Min: x, Max: x}
	}
	return MedianRangeOf(o.SortedValues(m))
}

// Mean returns the mean of a metric over the runs, or NaN if any run lacks it.
func (o Outcomes) Mean(m *run.Metric) float64 {
	if len(o) == 1 {
		return o[0].number(m)
	}
	numbers := o.SortedValues(m)
	if len(numbers) < len(o) {
		return math.NaN()
	}
	return mean(numbers)
}

// mean returns the mean of numbers in ascending order. It adds up their distances from the least,
// so that the mean of equal numbers is exactly that number.
func mean(sorted []float64) float64 {
	least, greatest := sorted[0], sorted[len(sorted)-1]
	if math.IsInf(least, 1) { // whose distance from itself is NaN
		return greatest
	}
	excess := 0.0
	for _, x := range sorted {
		excess += (x - least) / float64(len(sorted))
	}
	return least + excess
}

// standardDeviation returns the sample standard deviation of a metric: √(Σ(x − mean)² / (n − 1)).
func (o Outcomes) standardDeviation(m *run.Metric) float64 {
	centre := o.Mean(m)
	deviations := o.SortedValues(m)
	for i := range deviations {
		deviations[i] -= centre
	}
	return kernel.Norm(deviations) / math.Sqrt(float64(len(o)-1))
}
