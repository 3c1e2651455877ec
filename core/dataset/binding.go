package dataset

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
)

// A binding computes the inputs from rows of cells, in which a gap is NaN.
type binding struct {
	features featureList
	fillers  []float64 // for each column of the rows
	products [][]int   // of features; each feature by itself comes first
	scalings []Scaling // of the products
	codings  []coding  // their inputs follow the products
}

func indicators(codings []coding) (n int) {
	for _, c := range codings {
		n += len(c.names)
	}
	return n
}

// compute returns the inputs of m rows, unscaled, as examples of class 0.
func (b *binding) compute(m int, row func(j int) []float64) Set {
	set := NewSet(len(b.products)+indicators(b.codings), m)
	// Shuffled rows miss the cache. Taken a few hundred at a time, their misses overlap.
	const group = 256
	rows := make([][]float64, 0, min(group, m))
	for first := 0; first < m; first += group {
		rows = rows[:min(group, m-first)]
		for j := range rows {
			rows[j] = row(first + j)
		}
		for i := range b.features {
			b.features[i].fill(set.X.Row(i)[first:], rows, b.fillers)
		}
		input := len(b.products)
		for _, c := range b.codings {
			for j, row := range rows {
				if k := c.code(row[c.column]); k >= 0 {
					set.X.Row(input + k)[first+j] = 1
				}
			}
			input += len(c.names)
		}
	}
	for i := len(b.features); i < len(b.products); i++ {
		product := set.X.Row(i)
		copy(product, set.X.Row(b.products[i][0]))
		for _, factor := range b.products[i][1:] {
			for j, x := range set.X.Row(factor) {
				product[j] *= x
			}
		}
	}
	return set
}

func (b *binding) scale(set *Set) {
	for i, scaling := range b.scalings {
		scaling.apply(set.X.Row(i))
	}
}

func (b *binding) apply(m int, row func(j int) []float64) Set {
	set := b.compute(m, row)
	b.scale(&set)
	return set
}

// firstNotFinite finds an input that is not a finite number, and its example.
func firstNotFinite(set *Set) (input, example int, found bool) {
	for i := range set.X.Rows - 1 {
		if !kernel.Best().AllFinite(set.X.PaddedRow(i)) {
			return i, slices.IndexFunc(set.X.Row(i), func(x float64) bool { return !kernel.Finite(x) }), true
		}
	}
	return 0, 0, false
}

// A Scaling turns x into (x − mean) / scale.
type Scaling struct {
	Mean  float64 `json:"mean"`
	Scale float64 `json:"scale"`
}

var unscaled = Scaling{Scale: 1}

// standardizing finds the scaling that gives some values, which are padded as ones is, a mean of 0 and a deviation of 1.
func standardizing(padded, ones, scratch []float64) Scaling {
	values, m := padded[:len(scratch)], float64(len(scratch))
	if !slices.ContainsFunc(values, func(x float64) bool { return x != values[0] }) {
		return Scaling{values[0], 1} // exactly, so that a constant column becomes zeros
	}
	mean := kernel.Best().Dot(padded, ones) / m
	for j, x := range values {
		scratch[j] = x - mean
	}
	return Scaling{mean, kernel.Norm(scratch) / math.Sqrt(m)}
}

func (s Scaling) apply(values []float64) {
	if s == unscaled {
		return
	}
	for j, x := range values {
		values[j] = (x - s.Mean) / s.Scale
	}
}

// Undo returns a scaled value in its own units.
func (s Scaling) Undo(scaled float64) float64 { return float64(scaled*s.Scale) + s.Mean }
