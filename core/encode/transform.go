// Package encode turns a row's cells into a network's inputs, and its label into a class or a scaled quantity.
//
// Training and predicting share a [Transform]. An [Encoder] is its saved form, and reads new files.
package encode

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/labelled"
)

// MaxInputs is the most inputs that products and categories may come to.
const MaxInputs = 100_000

// A Transform computes a network's inputs from rows of values, in which a gap is NaN.
// The inputs are the products, and then a 0 or 1 for each category.
type Transform struct {
	Features Features
	GapFill  []float64 // for each column of the rows, what a gap in it counts as
	Products [][]int   // the factors of each, as indexes in Features; each feature by itself comes first
	Scalings []Scaling // of the products
	OneHots  []OneHot
}

// Apply returns the inputs of m rows, as examples of class 0.
func (t *Transform) Apply(m int, row func(j int) []float64) labelled.Set {
	set := t.Unscaled(m, row)
	t.Scale(&set)
	return set
}

// Unscaled is [Transform.Apply] without the scaling, which is fitted on its result.
func (t *Transform) Unscaled(m int, row func(j int) []float64) labelled.Set {
	set := labelled.NewSet(len(t.Products)+CountCategories(t.OneHots), m)
	// Shuffled rows miss the CPU's cache. Taken a few hundred at a time, their misses overlap.
	const group = 256
	rows := make([][]float64, 0, min(group, m))
	for first := 0; first < m; first += group {
		rows = rows[:min(group, m-first)]
		for j := range rows {
			rows[j] = row(first + j)
		}
		for i := range t.Features {
			t.Features[i].Compute(set.X.Row(i)[first:], rows, t.GapFill)
		}
		input := len(t.Products)
		for _, oneHot := range t.OneHots {
			for j, values := range rows {
				if category := oneHot.Index(values[oneHot.Column]); category >= 0 {
					set.X.Row(input + category)[first+j] = 1
				}
			}
			input += len(oneHot.Categories)
		}
	}
	for i := len(t.Features); i < len(t.Products); i++ {
		product, factors := set.X.Row(i), t.Products[i]
		copy(product, set.X.Row(factors[0]))
		for _, factor := range factors[1:] {
			for j, x := range set.X.Row(factor) {
				product[j] *= x
			}
		}
	}
	return set
}

// Scale applies the scalings to what [Transform.Unscaled] returned.
func (t *Transform) Scale(set *labelled.Set) {
	for i, scaling := range t.Scalings {
		scaling.Apply(set.X.Row(i))
	}
}

// InputNames names each input, given the names of the rows' columns.
func (t *Transform) InputNames(columns []string) (names []string) {
	for _, factors := range t.Products {
		names = append(names, t.Features.productName(factors))
	}
	for _, oneHot := range t.OneHots {
		for _, category := range oneHot.Categories {
			names = append(names, columns[oneHot.Column]+" = "+cmp.Or(category, gapName))
		}
	}
	return names
}

// FirstNotFinite finds an input that is not a finite number, and its example.
func FirstNotFinite(set *labelled.Set) (input, example int, found bool) {
	for i := range set.X.Rows - 1 {
		if !kernel.AllFinite(set.X.PaddedRow(i)) {
			return i, slices.IndexFunc(set.X.Row(i), func(x float64) bool { return !kernel.Finite(x) }), true
		}
	}
	return 0, 0, false
}
