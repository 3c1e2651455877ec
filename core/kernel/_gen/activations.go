package main

import (
	"fmt"
	"math"
	"strings"
)

// An activation gives a = g(z) and the slope g′(z). A new entry in the table
// becomes a value of the setting, a function of expressions and a curve to plot.
type activation struct {
	name       string  // in a manifest
	identifier string  // in Go
	peakSlope  float64 // of a function that flattens at both ends, else 0
	hasKink    bool    // the slope jumps at z = 0
	formula    func(f *formula, z value) (a, slope value)
	// slopeFromOutput is optional. It computes the slope from a, so that training need not store it.
	slopeFromOutput func(f *formula, a value) value
}

var activations = []activation{
	{
		name: "linear", identifier: "Linear",
		formula: func(f *formula, z value) (a, slope value) {
			return z, f.constant(1)
		},
	},
	{
		name: "sigmoid", identifier: "Sigmoid", peakSlope: 0.25, slopeFromOutput: sigmoidSlope,
		formula: func(f *formula, z value) (a, slope value) {
			a = sigmoid(z)
			return a, sigmoidSlope(f, a)
		},
	},
	{
		name: "tanh", identifier: "Tanh", peakSlope: 1, slopeFromOutput: tanhSlope,
		formula: func(f *formula, z value) (a, slope value) {
			a = tanh(z)
			return a, tanhSlope(f, a)
		},
	},
	{
		name: "relu", identifier: "ReLU", hasKink: true, slopeFromOutput: reluSlope,
		formula: func(f *formula, z value) (a, slope value) {
			return z.atLeast(f.constant(0)), reluSlope(f, z)
		},
	},
	{
		name: "leaky_relu", identifier: "LeakyReLU", hasKink: true,
		formula: func(f *formula, z value) (a, slope value) {
			slope = ifLess(f.constant(0), z, f.constant(1), f.constant(0.01))
			return z.times(slope), slope
		},
	},
	{
		name: "gelu", identifier: "GELU",
		formula: func(f *formula, z value) (a, slope value) {
			cumulative, density := normalDistribution(z)
			return z.times(cumulative), fma(z, density, cumulative)
		},
	},
	{
		name: "gelu_tanh", identifier: "GELUTanh",
		formula: func(f *formula, z value) (a, slope value) {
			const c, cubic = math.Sqrt2 / math.SqrtPi, 0.044715
			t := tanh(polynomial(z.times(z), c, c*cubic).times(z))
			gate := fma(t, f.constant(0.5), f.constant(0.5))
			a = z.times(gate)
			return a, fma(fnma(t, t, f.constant(1)).times(z), polynomial(z.times(z), c/2, 3*c*cubic/2), gate)
		},
	},
	{
		name: "elu", identifier: "ELU",
		formula: func(f *formula, z value) (a, slope value) {
			zero := f.constant(0)
			below := expMinusOne(z.atMost(zero))
			return ifLess(zero, z, z, below), below.plus(f.constant(1))
		},
	},
	{
		name: "softplus", identifier: "Softplus",
		formula: func(f *formula, z value) (a, slope value) {
			zero, one := f.constant(0), f.constant(1)
			// log(1 + eᶻ) = max(z, 0) + log(1 + e^−|z|), which cannot overflow
			e := expOfNegative(zero.minus(z.abs()))
			return z.atLeast(zero).plus(lnOfOnePlus(e)), ifLess(zero, z, one, e).dividedBy(one.plus(e))
		},
	},
	{
		name: "silu", identifier: "SiLU",
		formula: func(f *formula, z value) (a, slope value) {
			gate := sigmoid(z)
			a = z.times(gate)
			return a, fma(gate, f.constant(1).minus(a), a)
		},
	},
}

func sigmoidSlope(f *formula, a value) value { return a.times(f.constant(1).minus(a)) }
func tanhSlope(f *formula, a value) value    { return fnma(a, a, f.constant(1)) }
func reluSlope(f *formula, a value) value {
	return ifLess(f.constant(0), a, f.constant(1), f.constant(0))
}

// routines returns those that compute g, g with g′, and where possible a product times the g′ computed from A.
func (g activation) routines() []routine {
	list := []routine{
		elementwiseRoutine("apply"+g.identifier, []string{"z"}, nil, func(f *formula) {
			a, _ := g.formula(f, f.load("z"))
			f.store("z", a)
		}).inFamily("Apply"),
		elementwiseRoutine("activate"+g.identifier, []string{"z", "slope"}, nil, func(f *formula) {
			a, slope := g.formula(f, f.load("z"))
			f.store("z", a)
			f.store("slope", slope)
		}).inFamily("Activate"),
	}
	if g.slopeFromOutput == nil {
		return list
	}
	return append(list, productRoutine("mulSlope"+g.identifier, func(f *formula, p value) value {
		return p.times(g.slopeFromOutput(f, f.load("aux")))
	}))
}

// activationSource returns the Go source of the activations' constants and table.
func activationSource() string {
	var constants, table strings.Builder
	for i, g := range activations {
		fmt.Fprintf(&constants, "%s Activation = %d\n", g.identifier, i)
		fmt.Fprintf(&table, "%s: {name: %q, peakSlope: %v, hasKink: %v", g.identifier, g.name, g.peakSlope, g.hasKink)
		for _, r := range g.routines() {
			fmt.Fprintf(&table, ", %s: %sRoutine", strings.TrimSuffix(r.name, g.identifier), r.name)
		}
		table.WriteString("},\n")
	}
	return fmt.Sprintf(`package kernel

// The activation functions.
const (
%s)

var activationTable = [...]activationInfo{
%s}
`, &constants, &table)
}
