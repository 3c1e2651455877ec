package main

import (
	"slices"
)

// An operation is what one step of a formula does.
type operation int

const (
	opAdd operation = iota
	opSub
	opMul
	opDiv
	opSqrt
	opFMA
	opFNMA
	opAtMost
	opAtLeast
	opAnd
	opOr
	opIfLess

	// These take a lane as an unsigned integer. Only x86 has them.
	opAddWords
	opMulHalves // of the low 32 bits of each
	opXor
	opRotateRight

	opInput // a vector that is in a register already
	opConstant
	opScalar
	opLoad
	opLoadPerRow
	opShift
	opStore
	opOutput // leaves a vector in a register for the caller
)

// A formula records arithmetic on one element of each of a routine's arrays, so
// that a machine can emit it for whole vectors, several at a time.
type formula struct {
	*precision
	steps []step
	held  map[invariant]vector // those that [formula.holdInvariants] has put in registers
}

// newFormula returns what body records.
func newFormula(p *precision, body func(f *formula)) *formula {
	f := &formula{precision: p}
	body(f)
	return f
}

// A step is one operation of a formula, on the results of earlier steps.
type step struct {
	op       operation
	operands []value
	name     string  // of the array or scalar
	number   float64 // the constant, or the count of a shift
}

// A value is the result of one step of a formula.
type value struct {
	f     *formula
	index int
}

// record appends a step, and returns its result.
func (f *formula) record(s step) value {
	f.steps = append(f.steps, s)
	return value{f: f, index: len(f.steps) - 1}
}

func (f *formula) constant(x float64) value { return f.record(step{op: opConstant, number: x}) }
func (f *formula) scalar(name string) value { return f.record(step{op: opScalar, name: name}) }
func (f *formula) load(array string) value  { return f.record(step{op: opLoad, name: array}) }

// loadPerRow loads the current row's number from an array that has one for each row.
func (f *formula) loadPerRow(array string) value {
	return f.record(step{op: opLoadPerRow, name: array})
}

func (f *formula) store(array string, v value) {
	f.record(step{op: opStore, name: array, operands: []value{v}})
}

// usedNames returns those of the given arrays or scalars that the formula uses.
func (f *formula) usedNames(names ...string) []string {
	var used []string
	for _, name := range names {
		if slices.ContainsFunc(f.steps, func(s step) bool { return s.name == name }) {
			used = append(used, name)
		}
	}
	return used
}

// apply records an operation in the formula that its operands belong to.
func apply(op operation, operands ...value) value {
	return operands[0].f.record(step{op: op, operands: operands})
}

func (a value) plus(b value) value      { return apply(opAdd, a, b) }
func (a value) minus(b value) value     { return apply(opSub, a, b) }
func (a value) times(b value) value     { return apply(opMul, a, b) }
func (a value) dividedBy(b value) value { return apply(opDiv, a, b) }
func (a value) sqrt() value             { return apply(opSqrt, a) }
func (a value) abs() value              { return a.andBits(1<<(a.f.bits()-1) - 1) }

// atMost and atLeast return a when it is NaN.
func (a value) atMost(limit value) value  { return apply(opAtMost, limit, a) }
func (a value) atLeast(limit value) value { return apply(opAtLeast, limit, a) }
func (a value) clamp(low, high float64) value {
	return a.atLeast(a.f.constant(low)).atMost(a.f.constant(high))
}

// andBits is the bitwise AND with a mask, and orBitsOf the bitwise OR with the bits of x.
func (a value) andBits(mask uint64) value {
	return apply(opAnd, a, a.f.constant(a.f.fromBits(mask)))
}
func (a value) orBitsOf(x float64) value { return apply(opOr, a, a.f.constant(x)) }

// toExponent shifts the lowest bits into the exponent field; fromExponent undoes it.
func (a value) toExponent() value   { return a.shifted(a.f.mantissaBits) }
func (a value) fromExponent() value { return a.shifted(-a.f.mantissaBits) }

// shifted moves the bits to the left, or for a negative count to the right.
func (a value) shifted(count int) value {
	return a.f.record(step{op: opShift, operands: []value{a}, number: float64(count)})
}

// fma is a·b + c and fnma is c − a·b, each rounded once.
func fma(a, b, c value) value  { return apply(opFMA, a, b, c) }
func fnma(a, b, c value) value { return apply(opFNMA, a, b, c) }

// ifLess is then where a < b, and otherwise elsewhere, which includes a NaN.
func ifLess(a, b, then, otherwise value) value { return apply(opIfLess, a, b, then, otherwise) }

// polynomial is c[0] + c[1]·x + …, by Horner's rule.
func polynomial(x value, c ...float64) value {
	last := len(c) - 1
	sum := x.f.constant(c[last])
	for i, coefficient := range slices.Backward(c[:last]) {
		if i == last-1 && c[last] == 1 {
			sum = x.plus(x.f.constant(coefficient))
		} else {
			sum = fma(sum, x, x.f.constant(coefficient))
		}
	}
	return sum
}
