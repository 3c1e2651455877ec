package dataset

import (
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/infer"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/tabular"
)

// rawData is rows before encoding, generated or read: what they mean, and how they are split.
type rawData struct {
	columns  []string
	features encode.Features
	oneHots  []encode.OneHot
	label    encode.Label
	sets     [Splits][]int32 // the rows of each
	train    []int32         // sets[Train], in whatever order is quickest to read

	notForTesting   []int32            // the rows that every fold is cut from
	splitBy         *infer.SplitColumn // nil unless there is a group or a time
	firstIsPositive bool               // see [Shape]

	row      func(i int32) []float64
	target   func(i int32) float64 // a class, counted from 0, or a quantity
	rowPlace func(i int32) string  // for messages

	columnsWithGaps []int // nil for generated data
}

// encodeSets fits the encoding on the training rows, and applies it to every set.
func (s Spec) encodeSets(raw *rawData) (*Data, error) {
	transform := &encode.Transform{
		Features: raw.features,
		GapFill:  make([]float64, len(raw.columns)),
		Products: encode.Products(len(raw.features), s.Degree),
		OneHots:  raw.oneHots,
	}
	for k, median := range encode.Medians(raw.columnsWithGaps, raw.train, raw.row) {
		transform.GapFill[raw.columnsWithGaps[k]] = median
	}
	d := &Data{
		Features:  transform.InputNames(raw.columns),
		Classes:   raw.label.Classes,
		spec:      s,
		raw:       raw,
		transform: transform,
		label:     raw.label,
	}
	for split := range Splits { // Train is the first
		rows, set := raw.sets[split], &d.Sets[split]
		*set = transform.Unscaled(len(rows), func(j int) []float64 { return raw.row(rows[j]) })
		for j, row := range rows {
			set.Y[j] = raw.target(row)
		}
		if split == Train {
			if err := d.checkFinite(Train); err != nil { // or the mean would hide which row it is
				return nil, err
			}
			d.fitScalings()
		}
		transform.Scale(set)
		if d.Classes == nil {
			d.label.Apply(set.Y[:len(rows)])
		}
		if err := d.checkFinite(split); err != nil {
			return nil, err
		}
	}
	if s.LabelNoise > 0 && d.Classes != nil {
		d.addLabelNoise()
	}
	d.Plane = d.newPlane()
	return d, nil
}

// fitScalings finds the scaling of each numeric input, and of a quantity, from the unscaled training set.
func (d *Data) fitScalings() {
	train := &d.Sets[Train]
	scratch := make([]float64, train.Len())
	fit := func(values []float64) encode.Scaling {
		if !d.spec.Standardize {
			return encode.Identity
		}
		return encode.Standardizing(values, train.Ones(), scratch)
	}
	for i := range d.transform.Products {
		d.transform.Scalings = append(d.transform.Scalings, fit(train.X.PaddedRow(i)))
	}
	if d.Classes == nil {
		d.label.Scaling = new(fit(train.Y))
	}
}

// checkFinite refuses a set that has an input or a target that is not a finite number.
func (d *Data) checkFinite(split Split) error {
	if input, example, found := encode.FirstNotFinite(&d.Sets[split]); found {
		place := d.raw.rowPlace(d.raw.sets[split][example])
		err := diag.Newf("%s: the feature %q is not a finite number", place, d.Features[input])
		if isProduct := input >= len(d.transform.Features); isProduct {
			return tabular.Blame("degree", err.Hint("lower `degree`"))
		}
		return tabular.Blame("features",
			err.Hint("correct the value, or write a feature that is defined there, such as log(abs(x) + 1) for log(x)"))
	}
	if !kernel.AllFinite(d.Sets[split].Y) {
		return tabular.Blame("label", diag.Newf("the values of %q are too large to be scaled", d.label.Name))
	}
	return nil
}

// addLabelNoise draws a share of the training labels again, among all the classes.
func (d *Data) addLabelNoise() {
	train := &d.Sets[Train]
	random := rng.PCG64(uint64(d.spec.Seed))
	var u [2]float64
	for j := range train.Len() {
		random.Uniform(u[:])
		if u[0] < d.spec.LabelNoise {
			train.Y[j] = float64(int(float64(len(d.Classes)) * u[1]))
		}
	}
}
