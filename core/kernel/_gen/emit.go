package main

import (
	"cmp"
	"math"
	"slices"
)

// lastUses gives, for each step, the last step that needs its result, or 0 if nothing depends on it.
func (f *formula) lastUses() []int {
	last := make([]int, len(f.steps))
	for i, s := range slices.Backward(f.steps) {
		if s.op == opStore || s.op == opOutput {
			last[i] = i
		}
		for _, operand := range s.operands {
			if last[i] > 0 {
				last[operand.index] = max(last[operand.index], i)
			}
		}
	}
	return last
}

// liveSteps lists the steps that the result depends on, apart from
// constants and scalars, which are loaded where they are used.
func (f *formula) liveSteps() (steps []int) {
	for i, last := range f.lastUses() {
		if last > 0 && !f.steps[i].isInvariant() {
			steps = append(steps, i)
		}
	}
	return steps
}

// registersNeeded returns the most values that are live at once, if copies of the formula follow each other by lag steps.
func (f *formula) registersNeeded(lag int) int {
	live := f.liveSteps()
	lastUse := f.lastUses()
	held := make([]int, lag) // by all copies together, at each step of the repeating pattern
	for at, i := range live {
		for _, earlier := range live[:at+1] {
			if lastUse[earlier] > i {
				held[at%lag]++
			}
		}
	}
	return slices.Max(held)
}

// minLag returns the fewest steps by which each copy of the formula can follow
// the one before, without needing more than the given number of registers.
func (f *formula) minLag(registers int) int {
	lag := 1
	for lag < len(f.liveSteps()) && f.registersNeeded(lag) > registers {
		lag++
	}
	return lag
}

// An invariant identifies a constant or a scalar.
type invariant struct {
	name string
	bits uint64
}

func (s step) isInvariant() bool { return s.op == opConstant || s.op == opScalar }

func invariantOf(s step) invariant { return invariant{name: s.name, bits: math.Float64bits(s.number)} }

// holdInvariants loads the formula's constants and scalars into registers, if that leaves enough of them for the
// copies in a loop. A core can load only two vectors in a cycle, and a polynomial needs one for every operation.
func (f *formula) holdInvariants(m machine) {
	var sources []step
	for i, last := range f.lastUses() {
		s := f.steps[i]
		isNew := !slices.ContainsFunc(sources, func(other step) bool { return invariantOf(other) == invariantOf(s) })
		if last > 0 && s.isInvariant() && isNew {
			sources = append(sources, s)
		}
	}
	f.held = map[invariant]vector{}
	if len(sources)+m.tiling().unroll*f.registersNeeded(len(f.steps)) > m.tiling().loopRegisters {
		return
	}
	for _, s := range sources {
		if s.op == opConstant {
			f.held[invariantOf(s)] = m.inVector(m.constant(s.number))
		} else {
			f.held[invariantOf(s)] = m.inVector(m.scalarArgument(s.name))
		}
	}
}

// emit emits copies of the formula, each lag steps behind the one before, so that their latencies overlap.
// locate gives the address of a copy's element in an array. input and output are those of [opInput] and [opOutput].
func (f *formula) emit(m machine, copies, lag int, input vector,
	locate func(array string, copy int) address) (output vector) {
	live := f.liveSteps()
	lastUse := f.lastUses()
	results := tabulate(copies, func(int) []vector { return make([]vector, len(f.steps)) })
	scalars := map[string]vector{}
	for tick := range len(live) + lag*copies {
		for c, result := range results {
			at := tick - c*lag
			if at < 0 || at >= len(live) {
				continue
			}
			i := live[at]
			s := f.steps[i]
			operands := make([]vector, len(s.operands))
			dead := make([]bool, len(s.operands))
			for k, operand := range s.operands {
				source := f.steps[operand.index]
				if held := f.held[invariantOf(source)]; held != nil && source.isInvariant() {
					operands[k] = held
					continue
				}
				switch source.op {
				case opConstant:
					operands[k] = m.constant(source.number)
				case opScalar:
					if scalars[source.name] == nil || lag > 0 { // a pipelined loop has no register to spare
						scalars[source.name] = m.scalarArgument(source.name)
					}
					operands[k] = scalars[source.name]
				default:
					operands[k] = result[operand.index]
					dead[k] = lastUse[operand.index] == i
				}
			}
			switch s.op {
			case opInput:
				result[i] = input
			case opOutput:
				output = operands[0]
			case opLoad:
				result[i] = m.load(locate(s.name, c))
			case opShift:
				result[i] = m.shift(operands[0], int(s.number))
			case opLoadPerRow:
				result[i] = m.broadcast(locate(s.name, 0))
			case opStore:
				m.store(locate(s.name, c), operands[0])
			default:
				result[i] = m.compute(s.op, operands, dead)
			}
		}
	}
	return output
}

// Software pipelining gains a tenth on formulas of about tanh's length. Longer ones have too few registers for it.
const (
	minPipelinedSteps = 15
	maxPipelinedSteps = 36
	pipelinedCopies   = 16
)

// emitLoop emits a loop that applies the formula to the next n elements at each pointer.
// The last perRowArrays pointers do not advance.
func (f *formula) emitLoop(m machine, arrays []string, pointers []integer, perRowArrays int) {
	g := m.tiling()
	remaining := copyArgument(m, "n")
	f.holdInvariants(m)
	loop := func(copies, lag int) {
		m.countDown(remaining, copies*g.lanes, func() {
			f.emit(m, copies, lag, nil, func(array string, copy int) address {
				return address{base: pointers[slices.Index(arrays, array)], offset: copy * g.lanes * f.bytes}
			})
			for _, p := range pointers[:len(pointers)-perRowArrays] {
				m.addConstant(p, copies*g.lanes*f.bytes)
			}
		})
	}
	// Copies without a lag all stall at once, and a long formula then fills the CPU's
	// queue with work that cannot start.
	steps := len(f.liveSteps())
	if g.pipelineRegisters > 0 && steps >= minPipelinedSteps && steps <= maxPipelinedSteps {
		loop(pipelinedCopies, f.minLag(min(g.pipelineRegisters, cmp.Or(g.loopRegisters, g.pipelineRegisters)-len(f.held))))
	}
	for copies := g.unroll; copies > 0; copies /= 2 {
		loop(copies, 0)
	}
}

// elementwiseRoutine makes a routine that applies body to n elements of each array.
func elementwiseRoutine(name string, arrays, scalars []string, body func(f *formula)) routine {
	return routine{name: name, arrays: arrays, sizes: []string{"n"}, scalars: scalars, emit: func(m machine) {
		newFormula(m.precision(), body).emitLoop(m, arrays, copyArguments(m, arrays), 0)
	}}
}

// matrixRoutine makes a routine that applies body to rows of n elements of some matrices, each with its own
// stride. A stride of zero repeats a row: one that is loaded to broadcast it, one that is stored too to reduce
// into it. Each of the columns is an array with one number for each row.
func matrixRoutine(name string, matrices, columns, scalars []string, body func(f *formula)) routine {
	arrays := slices.Concat(matrices, columns)
	strides := tabulate(len(matrices), func(i int) string { return matrices[i] + "Stride" })
	sizes := append(strides, "rows", "n")
	return routine{name: name, arrays: arrays, sizes: sizes, scalars: scalars, emit: func(m machine) {
		f := newFormula(m.precision(), body)
		rows := copyArguments(m, arrays)
		m.countDown(copyArgument(m, "rows"), 1, func() {
			pointers := tabulate(len(matrices), func(i int) integer { return m.variable(rows[i]) })
			f.emitLoop(m, arrays, append(pointers, rows[len(matrices):]...), len(columns))
			for i, row := range rows {
				if i < len(matrices) {
					m.add(row, m.argument(strides[i]))
				} else {
					m.addConstant(row, f.bytes)
				}
			}
		})
	}}
}

// combineRowsRoutine makes a routine for dst = combine(dst, src).
func combineRowsRoutine(name string, combine func(dst, src value) value) routine {
	return matrixRoutine(name, []string{"dst", "src"}, nil, nil, func(f *formula) {
		f.store("dst", combine(f.load("dst"), f.load("src")))
	}).inFamily("Rows")
}

// roundRoutine makes the routine that sets dst to the n float64s of src, rounded to the precision.
func roundRoutine() routine {
	emit := func(m machine) {
		dst, src := copyArgument(m, "dst"), copyArgument(m, "src")
		lanes := m.tiling().lanes
		m.countDown(copyArgument(m, "n"), lanes, func() {
			m.store(address{base: dst}, m.loadRounded(address{base: src}))
			m.addConstant(dst, lanes*m.precision().bytes)
			m.addConstant(src, lanes*double.bytes)
		})
	}
	return routine{name: "round", arrays: []string{"dst"}, float64Arrays: []string{"src"}, sizes: []string{"n"}, emit: emit}
}
