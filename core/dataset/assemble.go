package dataset

import (
	"math/rand/v2"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/words"
)

// A source is raw rows, generated or read, and how they are divided.
type source struct {
	columns  []string
	features featureList
	codings  []coding
	label    Label
	sets     [Splits][]int32
	train    []int32 // the training rows, in any order

	row     func(i int32) []float64
	target  func(i int32) float64 // a class's number, or a quantity
	place   func(i int32) string  // for messages
	hasGaps func(column int) bool
}

// classOf is nil for a regression.
func (from *source) classOf() func(int32) int {
	if from.label.Classes == nil {
		return nil
	}
	return func(i int32) int { return int(from.target(i)) }
}

// medians are those of some columns' numbers in the training rows.
func (from *source) medians(columns []int) (medians []float64) {
	values := make([][]float64, min(max(1<<21/(1+len(from.train)), 4), 64)) // each visit to a row misses the cache, so it serves many columns
	for group := range slices.Chunk(columns, len(values)) {
		for k := range group {
			values[k] = slices.Grow(values[k][:0], len(from.train))
		}
		for _, i := range from.train {
			row := from.row(i)
			for k, column := range group {
				if !isWord(row[column]) {
					values[k] = append(values[k], row[column])
				}
			}
		}
		for k := range group {
			medians = append(medians, median(values[k]))
		}
	}
	return medians
}

// median reorders the values. It is 0 if there are none.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	middle := len(values) / 2
	placeRank(values, middle)
	if len(values)%2 == 1 {
		return values[middle] + 0
	}
	return float64(slices.Max(values[:middle])/2) + float64(values[middle]/2) + 0
}

// placeRank puts at k what sorting would, with nothing larger before it. The pivots are drawn by lot, so no order is slow.
func placeRank(values []float64, k int) {
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[low+rand.IntN(high-low+1)], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if k >= i {
			low = i
		} else if k <= j {
			high = j
		} else {
			return
		}
	}
}

// assemble learns the encoding from the training rows, and applies it to every set.
func (s Spec) assemble(from *source) (*Data, error) {
	b := &binding{features: from.features, codings: from.codings, fillers: make([]float64, len(from.columns)), products: products(len(from.features), s.Degree)}
	d := &Data{Classes: from.label.Classes, spec: s, from: from, binding: b}
	gappy := slices.DeleteFunc(b.features.used(), func(column int) bool { return !from.hasGaps(column) })
	for k, median := range from.medians(gappy) {
		b.fillers[gappy[k]] = median
	}
	for _, factors := range b.products {
		d.Features = append(d.Features, b.features.productName(factors))
	}
	for _, c := range b.codings {
		for _, name := range c.names {
			d.Features = append(d.Features, categoryInput(from.columns[c.column], name))
		}
	}
	for split, rows := range from.sets { // Train is the first
		set := &d.Sets[split]
		*set = b.compute(len(rows), func(j int) []float64 { return from.row(rows[j]) })
		for j, row := range rows {
			set.Y[j] = from.target(row)
		}
		if Split(split) == Train {
			if err := d.checkFinite(Train); err != nil { // or the mean would hide which row it is
				return nil, err
			}
			d.fitScalings(s.Standardize)
		}
		b.scale(set)
		if d.Classes == nil {
			from.label.apply(set.Y[:len(rows)])
		}
		if err := d.checkFinite(Split(split)); err != nil {
			return nil, err
		}
	}
	if s.LabelNoise > 0 && d.Classes != nil {
		d.redrawLabels(s.LabelNoise, rng.PCG64(uint64(s.Seed)))
	}
	d.Plane = d.newPlane(s.Table == nil)
	return d, nil
}

func (d *Data) fitScalings(standardize bool) {
	train := &d.Sets[Train]
	scratch := make([]float64, train.Len())
	fit := func(values []float64) Scaling {
		if !standardize {
			return unscaled
		}
		return standardizing(values, train.Ones(), scratch)
	}
	for i := range d.binding.products {
		d.binding.scalings = append(d.binding.scalings, fit(train.X.PaddedRow(i)))
	}
	if d.Classes == nil {
		d.from.label.Scaling = new(fit(train.Y))
	}
}

func (d *Data) checkFinite(split Split) error {
	if i, j, found := firstNotFinite(&d.Sets[split]); found {
		err := diag.Newf("%s: the feature %q is not a finite number", d.from.place(d.from.sets[split][j]), d.Features[i])
		if i >= len(d.binding.features) {
			return problem("degree", err.Hint("lower `degree`"))
		}
		return problem("features", err.Hint("correct the value, or write a feature that is defined there, such as log(abs(x) + 1) for log(x)"))
	}
	if !kernel.Best().AllFinite(d.Sets[split].Y) {
		return problem("label", diag.Newf("the values of %q are too large to be scaled", d.from.label.Name))
	}
	return nil
}

func (d *Data) redrawLabels(share float64, r rng.Stream) {
	var u [2]float64
	for j := range d.Sets[Train].Len() {
		r.Uniform(u[:])
		if u[0] < share {
			d.Sets[Train].Y[j] = float64(int(float64(len(d.Classes)) * u[1]))
		}
	}
}

// Unit is what a difference of 1 in Y stands for.
func (d *Data) Unit() float64 {
	if d.Classes != nil {
		return 1
	}
	return d.from.label.Scale
}

// Quantity turns a regression's output, or a value of Y, into the data's own units.
func (d *Data) Quantity(output float64) float64 { return d.from.label.Undo(output) }

// LabelName names what is predicted. It is y for generated data.
func (d *Data) LabelName() string { return d.from.label.Name }

// ClassName is what people are shown for one of the Classes.
func (d *Data) ClassName(class int) words.Phrase {
	if d.File == nil {
		return NumberedClass(class)
	}
	return words.Name(d.Classes[class])
}

// Targets returns a set's targets in the data's own units; or its classes, before any label noise.
func (d *Data) Targets(s Split) []float64 {
	targets := make([]float64, d.Sets[s].Len())
	for j, row := range d.from.sets[s] {
		targets[j] = d.from.target(row)
	}
	return targets
}

// Points returns a set of generated data as it was drawn, with a number for each column. They are read-only.
func (d *Data) Points(s Split) [][]float64 {
	points := make([][]float64, d.Sets[s].Len())
	for j, row := range d.from.sets[s] {
		points[j] = d.from.row(row)
	}
	return points
}

// Inputs returns the network's inputs at points such as [Data.Points] gives, which may be another draw's.
func (d *Data) Inputs(points [][]float64) Set {
	return d.binding.apply(len(points), func(j int) []float64 { return points[j] })
}

// Unscaled returns feature i of a set in its own units.
func (d *Data) Unscaled(set *Set, i int) []float64 {
	values, scaling := make([]float64, set.Len()), unscaled
	if i < len(d.binding.scalings) {
		scaling = d.binding.scalings[i]
	}
	for j, x := range set.X.Row(i) {
		values[j] = scaling.Undo(x)
	}
	return values
}
