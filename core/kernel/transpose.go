package kernel

import (
	"math"
	"unsafe"
)

// Transpose makes each column j of dst a copy of row(j). The padding stays as it is.
func Transpose(dst *Matrix, row func(j int) []float64) {
	j := 0
	for ; j+4 <= dst.Cols; j += 4 {
		transposeFourRows(dst.Data[j:], dst.Stride, row(j)[:dst.Rows], row(j+1), row(j+2), row(j+3))
	}
	for ; j < dst.Cols; j++ {
		column := dst.Data[j:]
		for i, x := range row(j)[:dst.Rows] {
			column[i*dst.Stride] = x
		}
	}
}

// transposeFourRows copies four rows into four adjacent columns of dst.
func transposeFourRows(dst []float64, stride int, a, b, c, d []float64) {
	b, c, d = b[:len(a)], c[:len(a)], d[:len(a)]
	_ = dst[(len(a)-1)*stride+3] // checks the bounds once, for the whole loop
	for i := range a {
		row := (*[4]float64)(unsafe.Pointer(at(&dst[0], i*stride*wordBytes)))
		row[0], row[1], row[2], row[3] = a[i], b[i], c[i], d[i]
	}
}

// isVector reports whether m is one column without lanes of padding, and so is its own transpose.
// It is padded at its end instead: with zeros, unless it is a dZ.
func (m *Matrix) isVector() bool { return m.Stride == 1 }

// scratchVector returns n numbers of one of the two scratch buffers, which grows as needed.
func (p *Multiplier) scratchVector(slot, n int) []float64 {
	if len(p.scratch[slot]) < n {
		p.scratch[slot] = Aligned(n)
	}
	return p.scratch[slot][:n]
}

// reserveTranspose gives mT the shape of m's transpose, in a scratch buffer. If m is a vector, mT is a view of it.
func (p *Multiplier) reserveTranspose(mT *Matrix, slot int, m *Matrix) {
	stride := Pad(m.Rows)
	if m.isVector() {
		mT.SetView(m.Data[:stride], 1, m.Rows, stride)
	} else {
		mT.SetView(p.scratchVector(slot, m.Cols*stride), m.Cols, m.Rows, stride)
	}
}

// transposeToScratch makes mT the transpose of m, padded with zeros, in a scratch buffer.
func (p *Multiplier) transposeToScratch(mT *Matrix, slot int, m *Matrix) {
	p.reserveTranspose(mT, slot, m)
	if m.isVector() {
		return
	}
	for i := range mT.Rows {
		*(*[Lanes]float64)(mT.Data[(i+1)*mT.Stride-Lanes:]) = [Lanes]float64{}
	}
	Transpose(mT, m.Row)
}

// transposeBack sets m, which has a few columns, to the transpose of the mT from [Multiplier.reserveTranspose].
func transposeBack(m, mT *Matrix) {
	if m.isVector() {
		return
	}
	for i := range m.Rows {
		*(*[Lanes]float64)(m.Data[i*m.Stride:]) = [Lanes]float64{}
	}
	Transpose(m, mT.Row)
}

// One sample and a W of a few columns cannot fill the vector lanes. The functions below
// do the same sums as the generated routines, with scalar arithmetic.

// narrowMul sets dst = W·a for one column a.
func narrowMul(dst []float64, w, a *Matrix) {
	clear(dst)
	for k := range w.Cols {
		x := a.Data[k*a.Stride]
		column := w.Data[k:]
		for i := range dst {
			dst[i] = math.FMA(column[i*w.Stride], x, dst[i])
		}
	}
}

// addNarrowMulT sets dst += a·bᵀ for single columns a and b.
func addNarrowMulT(dst *Matrix, a []float64, b *Matrix) {
	for k := range dst.Cols {
		x := b.Data[k*b.Stride]
		column := dst.Data[k:]
		for i := range a {
			column[i*dst.Stride] += float64(a[i] * x)
		}
	}
}

// narrowRankOneUpdate is [Multiplier.RankOneUpdate] for a W of a few columns.
func narrowRankOneUpdate(w, d, a *Matrix, rate float64) {
	for k := range w.Cols {
		x := a.Data[k*a.Stride]
		column := w.Data[k:]
		for i := range w.Rows {
			gradient := 0 + float64(d.Data[i*d.Stride]*x) // as in a sum, −0 becomes 0
			column[i*w.Stride] -= float64(gradient * rate)
		}
	}
}
