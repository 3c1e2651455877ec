package dataset

import (
	"math"
	"slices"

	"sweep/core/kernel"
)

// An Encoder turns raw rows into a network's inputs. It is fitted on the training
// rows alone, applies to any rows, and survives JSON with every bit.
type Encoder struct {
	Columns []string `json:"columns"` // those that the inputs read
	Inputs  []Input  `json:"inputs"`
}

// An Input is (feature − mean) / spread.
type Input struct {
	Feature string  `json:"feature"` // a column's name, or an expression over columns
	Mean    float64 `json:"mean"`
	Spread  float64 `json:"spread"`
}

// fit takes each input's mean and deviation from the unscaled training set.
func (e *Encoder) fit(train *Set) {
	m := float64(train.Len())
	deviations := make([]float64, train.Len())
	for i := range e.Inputs {
		input, row := &e.Inputs[i], train.X.Row(i)
		if !slices.ContainsFunc(row, func(x float64) bool { return x != row[0] }) {
			input.Mean = row[0] // exactly, so that a constant column becomes zeros
			continue
		}
		input.Mean = kernel.Best().Dot(train.X.PaddedRow(i), train.Ones()) / m
		for j, x := range row {
			deviations[j] = x - input.Mean
		}
		input.Spread = kernel.Norm(deviations) / math.Sqrt(m)
	}
}

func (e *Encoder) scale(set *Set) {
	for i, input := range e.Inputs {
		row := set.X.Row(i)
		for j, x := range row {
			row[j] = (x - input.Mean) / input.Spread
		}
	}
}

// A Binding is an [Encoder] for rows that have certain columns in a certain order.
type Binding struct {
	encoder  *Encoder
	features featureList
}

// Bind matches the encoder's columns, by name, to those of the rows to come.
func (e *Encoder) Bind(columns []string) (*Binding, error) {
	// Expressions are parsed among the encoder's own columns, so that no other name can change their meaning.
	features, err := parseFeatures(e.featureNames(), e.Columns)
	if err != nil {
		return nil, err
	}
	position := make([]int, len(e.Columns))
	for i, name := range e.Columns {
		if position[i] = slices.Index(columns, name); position[i] < 0 {
			return nil, problem("features", noColumn(name, columns))
		}
	}
	for i := range features {
		f := &features[i]
		if f.graph == nil {
			f.column = position[f.column]
		}
		for k, v := range f.variables {
			f.variables[k].column = position[v.column]
		}
	}
	return &Binding{e, features}, nil
}

// Apply encodes rows, as examples of class 0. An input is not finite where its feature is not defined.
func (b *Binding) Apply(rows [][]float64) Set {
	return b.apply(unlabelled(len(rows), func(i int) []float64 { return rows[i] }))
}

func (b *Binding) apply(source examples) Set {
	set := b.features.compute(source)
	b.encoder.scale(&set)
	return set
}

func (e *Encoder) featureNames() (names []string) {
	for _, input := range e.Inputs {
		names = append(names, input.Feature)
	}
	return names
}

// assemble fits an encoder on the training rows and applies it to every set.
func assemble(features featureList, columns []string, standardize bool, sources [Splits]examples) (d *Data, err error) {
	e, used := new(Encoder), features.used()
	for _, column := range used {
		e.Columns = append(e.Columns, columns[column])
	}
	for _, f := range features {
		e.Inputs = append(e.Inputs, Input{Feature: f.name, Spread: 1})
	}
	d = &Data{Encoder: e, Features: e.featureNames()}
	for split := range Splits { // Train is the first
		set := &d.Sets[split]
		*set = features.compute(sources[split])
		if err := features.checkFinite(set, sources[split]); err != nil {
			return nil, err
		}
		if !standardize {
			continue
		}
		if split == Train {
			e.fit(set)
		}
		e.scale(set)
		if err := features.checkFinite(set, sources[split]); err != nil {
			return nil, err
		}
	}
	if len(used) == 2 {
		d.Plane, err = newPlane(e, used, columns, sources)
	}
	return d, err
}

// Unscaled returns feature i of a set in its own units.
func (d *Data) Unscaled(set *Set, i int) []float64 {
	values, input := slices.Clone(set.X.Row(i)), d.Encoder.Inputs[i]
	for j, x := range values {
		values[j] = float64(x*input.Spread) + input.Mean
	}
	return values
}
