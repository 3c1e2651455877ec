package main

import "slices"

// lastUses gives, for each step, the last step that needs its result, or 0 if nothing depends on it.
func (f *formula) lastUses() []int {
	last := make([]int, len(f.steps))
	for i, s := range slices.Backward(f.steps) {
		if s.op == opStore || s.op == opYield {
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

// work lists the steps that matter, apart from constants and scalars, which are fetched where they are used.
func (f *formula) work() (steps []int) {
	for i, last := range f.lastUses() {
		if op := f.steps[i].op; last > 0 && op != opConstant && op != opScalar {
			steps = append(steps, i)
		}
	}
	return steps
}

// lag is by how few steps each copy of the formula can follow the one before, with so many registers.
func (f *formula) lag(registers int) int {
	work, lastUse := f.work(), f.lastUses()
	for lag := 1; ; lag++ {
		held := make([]int, lag) // by all copies together, at each step of the repeating pattern
		for at, i := range work {
			for _, earlier := range work[:at+1] {
				if lastUse[earlier] > i {
					held[at%lag]++
				}
			}
		}
		if slices.Max(held) <= registers || lag == len(work) {
			return lag
		}
	}
}

// replay emits copies of the formula, each lag steps behind the one before, so that their latencies overlap.
func (f *formula) replay(m machine, copies, lag int, given vector, locate func(array string, copy int) address) (yielded vector) {
	work, lastUse := f.work(), f.lastUses()
	results := makeEach(copies, func(int) []vector { return make([]vector, len(f.steps)) })
	scalars := map[string]vector{}
	for turn := range len(work) + lag*copies {
		for c, result := range results {
			at := turn - c*lag
			if at < 0 || at >= len(work) {
				continue
			}
			i := work[at]
			s := f.steps[i]
			operands, spent := make([]vector, len(s.operands)), make([]bool, len(s.operands))
			for k, operand := range s.operands {
				switch source := f.steps[operand.index]; source.op {
				case opConstant:
					operands[k] = m.constant(source.number)
				case opScalar:
					if scalars[source.name] == nil || lag > 0 { // staggered copies have no register to spare
						scalars[source.name] = m.scalarArgument(source.name)
					}
					operands[k] = scalars[source.name]
				default:
					operands[k], spent[k] = result[operand.index], lastUse[operand.index] == i
				}
			}
			switch s.op {
			case opGiven:
				result[i] = given
			case opYield:
				yielded = operands[0]
			case opLoad:
				result[i] = m.load(locate(s.name, c))
			case opShift:
				result[i] = m.shift(operands[0], int(s.number))
			case opOfRow:
				result[i] = m.broadcast(locate(s.name, 0))
			case opStore:
				m.store(locate(s.name, c), operands[0])
			default:
				result[i] = m.compute(s.op, operands, spent)
			}
		}
	}
	return yielded
}

// Staggering gains a tenth on formulas of about tanh's length. Longer ones have too few registers for it.
const shortestStaggered, longestStaggered, staggeredCopies = 17, 36, 16

// sweep applies the formula to the next n elements behind each pointer. The last few stay where they are.
func (f *formula) sweep(m machine, arrays []string, pointers []integer, staying int) {
	g := m.geometry()
	left := local(m, "n")
	loop := func(copies, lag int) {
		m.countDown(left, copies*g.lanes, func() {
			f.replay(m, copies, lag, nil, func(array string, copy int) address {
				return address{base: pointers[slices.Index(arrays, array)], offset: copy * g.lanes * wordBytes}
			})
			for _, p := range pointers[:len(pointers)-staying] {
				m.addConstant(p, copies*g.lanes*wordBytes)
			}
		})
	}
	// Copies in step all wait at once, and a long formula then fills the CPU's queue with work that cannot start.
	if steps := len(f.work()); g.staggerIn > 0 && steps >= shortestStaggered && steps <= longestStaggered {
		loop(staggeredCopies, f.lag(g.staggerIn))
	}
	for copies := g.interleave; copies > 0; copies /= 2 {
		loop(copies, 0)
	}
}

// elementwise makes a routine that applies body to n elements of each array.
func elementwise(name string, arrays, scalars []string, body func(f *formula)) routine {
	f := new(formula)
	body(f)
	return routine{name: name, arrays: arrays, sizes: []string{"n"}, scalars: scalars, emit: func(m machine) {
		f.sweep(m, arrays, locals(m, arrays), 0)
	}}
}

// byRows makes a routine that applies body to rows of n elements of some matrices, each with its own stride. A stride
// of zero repeats a row: one that is loaded to broadcast it, one that is stored too to reduce into it. Each of the
// columns has one number for a row.
func byRows(name string, matrices, columns, scalars []string, body func(f *formula)) routine {
	f := new(formula)
	body(f)
	arrays := slices.Concat(matrices, columns)
	strides := makeEach(len(matrices), func(i int) string { return matrices[i] + "Stride" })
	return routine{name: name, arrays: arrays, sizes: append(strides, "rows", "n"), scalars: scalars, emit: func(m machine) {
		rows := locals(m, arrays)
		m.countDown(local(m, "rows"), 1, func() {
			pointers := makeEach(len(matrices), func(i int) integer { return m.variable(rows[i]) })
			f.sweep(m, arrays, append(pointers, rows[len(matrices):]...), len(columns))
			for i, row := range rows {
				if i < len(matrices) {
					m.add(row, m.argument(strides[i]))
				} else {
					m.addConstant(row, wordBytes)
				}
			}
		})
	}}
}

// rowwise makes a routine for dst = combine(dst, src).
func rowwise(name string, combine func(dst, src value) value) routine {
	return byRows(name, []string{"dst", "src"}, nil, nil, func(f *formula) { f.store("dst", combine(f.load("dst"), f.load("src"))) })
}
