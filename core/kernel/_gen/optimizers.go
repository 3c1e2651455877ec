package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// An optimizer gives the direction that a step takes against a gradient g. A new entry
// in the table becomes a value of the setting; which of β₁, β₂ and ε it needs is read off its formula.
type optimizer struct {
	name       string  // in a manifest
	identifier string  // in Go
	decay      float64 // the default weight_decay
	direction  func(f *formula, g value) value
}

var optimizers = []optimizer{
	{name: "gd", identifier: "GD", direction: func(f *formula, g value) value {
		return g
	}},
	{name: "momentum", identifier: "Momentum", direction: func(f *formula, g value) value {
		return runningMean(f, "mean", "beta1", g)
	}},
	{name: "nesterov", identifier: "Nesterov", direction: func(f *formula, g value) value {
		return weightedAverage(f.scalar("beta1"), runningMean(f, "mean", "beta1", g), g)
	}},
	{name: "adagrad", identifier: "Adagrad", direction: func(f *formula, g value) value {
		square := flushToZero(addSquare(g, f.load("square")))
		f.store("square", square)
		return divideByRoot(g, square)
	}},
	{name: "rmsprop", identifier: "RMSProp", direction: func(f *formula, g value) value {
		return divideByRoot(g, runningMean(f, "square", "beta2", squared(g)))
	}},
	{name: "adam", identifier: "Adam", direction: adam},
	{name: "adamw", identifier: "AdamW", decay: 0.01, direction: adam},
}

// adam returns Adam's direction: the bias-corrected first moment over the root of the second.
func adam(f *formula, g value) value {
	mean := runningMean(f, "mean", "beta1", g).times(f.scalar("correction1"))
	square := runningMean(f, "square", "beta2", squared(g)).times(f.scalar("correction2"))
	return divideByRoot(mean, square)
}

// runningMean updates and returns array = β·array + (1−β)·x.
func runningMean(f *formula, array, betaName string, x value) value {
	mean := flushToZero(weightedAverage(f.scalar(betaName), f.load(array), x))
	f.store(array, mean)
	return mean
}

// squarable is g, or in float32 zero if a share of g² might be subnormal. Beside ε, the root of such a square is lost in rounding.
func squarable(g value) value {
	if g.f.precision == double {
		return g
	}
	return ifLess(g.abs(), g.f.constant(math.Sqrt(g.f.flushBelow)), g.f.constant(0), g)
}

// squared is g², and addSquare is g² + sum.
func squared(g value) value {
	g = squarable(g)
	return g.times(g)
}

func addSquare(g, sum value) value {
	g = squarable(g)
	return fma(g, g, sum)
}

// weightedAverage is β·old + (1−β)·x.
func weightedAverage(beta, old, x value) value {
	return fma(beta, old, x.f.constant(1).minus(beta).times(x))
}

// divideByRoot is x / (√square + ε).
func divideByRoot(x, square value) value {
	return x.dividedBy(square.sqrt().plus(x.f.scalar("epsilon")))
}

// routine returns the routine for w −= rate·direction. It takes only the arguments that the formula uses.
func (o optimizer) routine() routine {
	body := func(f *formula) {
		direction := o.direction(f, f.load("grad"))
		f.store("w", f.load("w").minus(direction.times(f.scalar("rate"))))
	}
	f := newFormula(double, body)
	arrays := f.usedNames("w", "grad", "mean", "square")
	scalars := f.usedNames("rate", "beta1", "beta2", "epsilon", "correction1", "correction2")
	return elementwiseRoutine("update"+o.identifier, arrays, scalars, body)
}

// optimizerSource returns the Go source of the optimizers' constants, table and dispatch.
func optimizerSource() string {
	var constants, table, cases strings.Builder
	for i, o := range optimizers {
		r := o.routine()
		var arguments []string
		for _, name := range r.arrays {
			if name == "mean" || name == "square" {
				name = "vectorPointer(u." + name + "[from:], n)"
			}
			arguments = append(arguments, name)
		}
		arguments = append(arguments, "n", "rate")
		for _, name := range r.scalars[1:] {
			arguments = append(arguments, "u."+name)
		}
		fmt.Fprintf(&constants, "%s Optimizer = %d\n", o.identifier, i)
		uses := slices.Concat(r.arrays[2:], r.scalars[1:]) // without w, grad and rate
		fmt.Fprintf(&table, "%s: {%q, %v, %#v},\n", o.identifier, o.name, o.decay, uses)
		fmt.Fprintf(&cases, "case %s:\nu.k.%s(%s)\n", o.identifier, r.name, strings.Join(arguments, ", "))
	}
	return fmt.Sprintf(`package kernel

// The optimizers.
const (
%s)

var optimizerTable = [...]optimizerInfo{
%s}

func (u *Updater[T]) update(w, grad *T, from, n int, rate T) {
switch u.optimizer {
%s}
}
`, &constants, &table, &cases)
}
