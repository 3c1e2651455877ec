package kernel

import (
	"unsafe"
)

// Transpose makes each column j of dst a copy of row(j). The padding stays as it is.
func Transpose[T, From Float](dst *MatrixOf[T], row func(j int) []From) {
	j := 0
	for ; j+4 <= dst.Cols; j += 4 {
		transposeFourRows(dst.Data[j:], dst.Stride, row(j)[:dst.Rows], row(j+1), row(j+2), row(j+3))
	}
	for ; j < dst.Cols; j++ {
		column := dst.Data[j:]
		for i, x := range row(j)[:dst.Rows] {
			column[i*dst.Stride] = T(x)
		}
	}
}

// transposeFourRows copies four rows into four adjacent columns of dst.
func transposeFourRows[T, From Float](dst []T, stride int, a, b, c, d []From) {
	b, c, d = b[:len(a)], c[:len(a)], d[:len(a)]
	_ = dst[(len(a)-1)*stride+3] // checks the bounds once, for the whole loop
	for i := range a {
		row := (*[4]T)(unsafe.Pointer(at(&dst[0], i*stride*sizeOf[T]())))
		row[0], row[1], row[2], row[3] = T(a[i]), T(b[i]), T(c[i]), T(d[i])
	}
}

// isVector reports whether m is one column without lanes of padding, and so is its own transpose.
// It is padded at its end instead: with zeros, unless it is a dZ.
func (m *MatrixOf[T]) isVector() bool { return m.Stride == 1 }

// scratchVector returns n numbers of one of the two scratch buffers, which grows as needed.
func (p *Multiplier[T]) scratchVector(slot, n int) []T {
	if len(p.scratch[slot]) < n {
		p.scratch[slot] = Aligned[T](n)
	}
	return p.scratch[slot][:n]
}

// reserveTranspose gives mT the shape of m's transpose, in a scratch buffer. If m is a vector, mT is a view of it.
func (p *Multiplier[T]) reserveTranspose(mT *MatrixOf[T], slot int, m *MatrixOf[T]) {
	stride := Pad[T](m.Rows)
	if m.isVector() {
		mT.SetView(m.Data[:stride], 1, m.Rows, stride)
	} else {
		mT.SetView(p.scratchVector(slot, m.Cols*stride), m.Cols, m.Rows, stride)
	}
}

// transposeToScratch makes mT the transpose of m, padded with zeros, in a scratch buffer.
func (p *Multiplier[T]) transposeToScratch(mT *MatrixOf[T], slot int, m *MatrixOf[T]) {
	p.reserveTranspose(mT, slot, m)
	if m.isVector() {
		return
	}
	for i := range mT.Rows {
		clearLanes(mT.Data[(i+1)*mT.Stride-Lanes[T]():])
	}
	Transpose(mT, m.Row)
}

// transposeBack sets m, which has a few columns, to the transpose of the mT from [Multiplier.reserveTranspose].
func transposeBack[T Float](m, mT *MatrixOf[T]) {
	if m.isVector() {
		return
	}
	for i := range m.Rows {
		clearLanes(m.Data[i*m.Stride:])
	}
	Transpose(m, mT.Row)
}

// clearLanes zeroes the first [Lanes] numbers of a vector. With a constant size, that takes no call.
func clearLanes[T Float](v []T) {
	*(*[lineBytes]byte)(unsafe.Pointer(vectorPointer(v, Lanes[T]()))) = [lineBytes]byte{}
}

// One sample and a W of a few columns cannot fill the vector lanes. The functions below
// do the same sums as the generated routines, with scalar arithmetic.

// addNarrowMulT sets dst += a·bᵀ for single columns a and b.
func addNarrowMulT[T Float](dst *MatrixOf[T], a []T, b *MatrixOf[T]) {
	for k := range dst.Cols {
		x := b.Data[k*b.Stride]
		column := dst.Data[k:]
		for i := range a {
			column[i*dst.Stride] += T(a[i] * x)
		}
	}
}

// narrowRankOneUpdate is [Multiplier.RankOneUpdate] for a W of a few columns. It takes four columns at a time.
func narrowRankOneUpdate[T Float](w, d, a *MatrixOf[T], rate T) {
	for first := 0; first < w.Cols; first += 4 {
		var x [4]T
		for k := range min(4, w.Cols-first) {
			x[k] = a.Data[(first+k)*a.Stride]
		}
		for i := range w.Rows {
			row, factor := (*[4]T)(w.Data[i*w.Stride+first:]), d.Data[i*d.Stride]
			// As in a sum, adding 0 turns −0 into 0.
			row[0] -= T((0 + T(factor*x[0])) * rate)
			row[1] -= T((0 + T(factor*x[1])) * rate)
			row[2] -= T((0 + T(factor*x[2])) * rate)
			row[3] -= T((0 + T(factor*x[3])) * rate)
		}
	}
}
