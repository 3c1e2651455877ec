package main

import "slices"

// lastUses gives, for each step, the last step that reads its result.
func (f *formula) lastUses() []int {
	last := make([]int, len(f.steps))
	for i, s := range f.steps {
		for _, operand := range s.operands {
			last[operand.index] = i
		}
	}
	return last
}

// replay emits copies of the formula step by step, so that their latencies overlap.
func (f *formula) replay(m machine, copies int, locate func(array string, copy int) address) {
	lastUse := f.lastUses()
	results := makeEach(copies, func(int) []vector { return make([]vector, len(f.steps)) })
	for i, s := range f.steps {
		spent := makeEach(len(s.operands), func(k int) bool { return lastUse[s.operands[k].index] == i })
		for c, result := range results {
			operands := makeEach(len(s.operands), func(k int) vector { return result[s.operands[k].index] })
			switch s.op {
			case opConstant:
				result[i] = m.constant(s.number)
			case opScalar:
				result[i] = m.scalarArgument(s.name)
			case opLoad:
				result[i] = m.load(locate(s.name, c))
			case opOfRow:
				result[i] = m.broadcast(locate(s.name, 0))
			case opStore:
				m.store(locate(s.name, c), operands[0])
			default:
				result[i] = m.compute(s.op, operands, spent)
			}
		}
	}
}

// sweep applies the formula to the next n elements behind each pointer. The last few stay where they are.
func (f *formula) sweep(m machine, arrays []string, pointers []integer, staying int) {
	g := m.geometry()
	left := local(m, "n")
	for copies := g.interleave; copies > 0; copies /= 2 {
		m.countDown(left, copies*g.lanes, func() {
			f.replay(m, copies, func(array string, copy int) address {
				return address{base: pointers[slices.Index(arrays, array)], offset: copy * g.lanes * wordBytes}
			})
			for _, p := range pointers[:len(pointers)-staying] {
				m.addConstant(p, copies*g.lanes*wordBytes)
			}
		})
	}
}

// elementwise makes a routine that applies body to n elements of each array.
func elementwise(name string, arrays, scalars []string, body func(f *formula)) routine {
	f := new(formula)
	body(f)
	return routine{name: name, arrays: arrays, sizes: []string{"n"}, scalars: scalars, emit: func(m machine) {
		f.sweep(m, arrays, makeEach(len(arrays), func(i int) integer { return local(m, arrays[i]) }), 0)
	}}
}

// rowwise makes a routine for dst = combine(dst, src) on rows of n elements. A
// stride of zero repeats a row: of src to broadcast it, of dst to reduce into it.
func rowwise(name string, combine func(dst, src value) value) routine {
	f := new(formula)
	f.store("dst", combine(f.load("dst"), f.load("src")))
	arrays := []string{"dst", "src"}
	sizes := []string{"dstStride", "srcStride", "rows", "n"}
	return routine{name: name, arrays: arrays, sizes: sizes, emit: func(m machine) {
		dst, src := local(m, "dst"), local(m, "src")
		m.countDown(local(m, "rows"), 1, func() {
			f.sweep(m, arrays, []integer{m.variable(dst), m.variable(src)}, 0)
			m.add(dst, m.argument("dstStride"))
			m.add(src, m.argument("srcStride"))
		})
	}}
}

// byUnit makes a routine that applies body to matrices whose rows of n elements are
// adjacent. Each of the columns has one number for a row.
func byUnit(name string, matrices, columns []string, body func(f *formula)) routine {
	f := new(formula)
	body(f)
	arrays := slices.Concat(matrices, columns)
	return routine{name: name, arrays: arrays, sizes: []string{"rows", "n"}, emit: func(m machine) {
		pointers := makeEach(len(arrays), func(i int) integer { return local(m, arrays[i]) })
		m.countDown(local(m, "rows"), 1, func() {
			f.sweep(m, arrays, pointers, len(columns))
			for _, p := range pointers[len(matrices):] {
				m.addConstant(p, wordBytes)
			}
		})
	}}
}
