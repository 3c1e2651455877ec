package main

// A machine emits code for one instruction set.
type machine interface {
	geometry() geometry

	// argument names an array or a size of the routine; it cannot be changed.
	argument(name string) integer
	// variable starts a pointer or counter at the value of another.
	variable(from integer) integer
	add(x, y integer)
	addConstant(x integer, n int)
	// countDown emits: for ; x >= step; x -= step { body }.
	countDown(x integer, step int, body func())
	// ifAtLeast emits: if x >= n { body }.
	ifAtLeast(x integer, n int, body func())

	load(at address) vector
	broadcast(at address) vector
	store(at address, v vector)
	scalarArgument(name string) vector
	constant(x float64) vector
	// compute applies op. It may overwrite the operands that are marked spent.
	compute(op operation, operands []vector, spent []bool) vector
	shift(v vector, left int) vector

	zero() vector
	// accumulate does sum += a·b with one rounding.
	accumulate(sum, a, b vector)
	// addLaneSums adds to each of up to four adjacent numbers the sum of its
	// lanes, four lanes at a time from the lowest, as (l0+l1) + (l2+l3).
	// It may add zero to the rest of the four.
	addLaneSums(at address, sums [][]vector)
}

// An integer is a pointer or a count and a vector holds float64 lanes, each in
// the form that its machine chooses.
type (
	integer interface{ Asm() string }
	vector  interface{ Asm() string }
)

// An address is base + index·scale + offset, in bytes. The index may be nil.
type address struct {
	base, index   integer
	scale, offset int
}

// geometry says how much work fits a machine's registers. It affects speed alone.
type geometry struct {
	lanes      int
	interleave int   // independent copies of a formula in flight
	staggerIn  int   // registers for the values of staggered copies, or 0 for none of those
	mulRows    []int // tile heights of a product, largest first, down to 1
	mulVectors []int // and widths
	dotRows    []int // the same for a product with a transpose
	dotColumns int   // at most 4
}

const (
	wordBytes = 8
	// sampleLanes is the padding of a row, and the number of partial sums in a
	// dot product. It is the same on every machine, because it decides the bits.
	sampleLanes = 8
)

// A cursor points into several rows of a matrix at once. x86 can scale an index
// by 1 or 2, so one pointer serves three rows.
type cursor struct {
	m        machine
	pointers []integer
	stride   integer
}

func newCursor(m machine, start, stride integer, rows int) cursor {
	c := cursor{m: m, stride: stride, pointers: []integer{m.variable(start)}}
	for row := 3; row < rows; row += 3 {
		next := m.variable(c.pointers[len(c.pointers)-1])
		addTimes(m, next, stride, 3)
		c.pointers = append(c.pointers, next)
	}
	return c
}

func (c cursor) at(row, offset int) address {
	a := address{base: c.pointers[row/3], offset: offset}
	if row%3 > 0 {
		a.index, a.scale = c.stride, row%3
	}
	return a
}

func (c cursor) advance(by integer) {
	for _, p := range c.pointers {
		c.m.add(p, by)
	}
}

func (c cursor) advanceBytes(n int) {
	for _, p := range c.pointers {
		c.m.addConstant(p, n)
	}
}

func addTimes(m machine, x, y integer, times int) {
	for range times {
		m.add(x, y)
	}
}

// local copies an argument into a variable.
func local(m machine, name string) integer { return m.variable(m.argument(name)) }

func locals(m machine, names []string) []integer {
	return makeEach(len(names), func(i int) integer { return local(m, names[i]) })
}

func makeEach[T any](n int, element func(i int) T) []T {
	s := make([]T, n)
	for i := range s {
		s[i] = element(i)
	}
	return s
}
