package kernel

import "math"

// Transpose makes each column j of dst a copy of row(j). The padding stays as it is.
func Transpose(dst *Matrix, row func(j int) []float64) {
	j := 0
	for ; j+4 <= dst.Cols; j += 4 {
		transposeFour(dst.Data[j:], dst.Stride, row(j)[:dst.Rows], row(j+1), row(j+2), row(j+3))
	}
	for ; j < dst.Cols; j++ {
		column := dst.Data[j:]
		for i, x := range row(j)[:dst.Rows] {
			column[i*dst.Stride] = x
		}
	}
}

func transposeFour(dst []float64, stride int, a, b, c, d []float64) {
	b, c, d = b[:len(a)], c[:len(a)], d[:len(a)]
	_ = dst[(len(a)-1)*stride+3]
	for i := range a {
		four := at(&dst[0], i*stride*wordBytes)
		*four, *at(four, wordBytes), *at(four, 2*wordBytes), *at(four, 3*wordBytes) = a[i], b[i], c[i], d[i]
	}
}

// isVector reports whether m is one column without lanes of padding, and so is its own transpose.
// It is padded at its end instead: with zeros, unless it is a dZ.
func (m *Matrix) isVector() bool { return m.Stride == 1 }

func (p *Multiplier) room(space, n int) []float64 {
	if len(p.scratch[space]) < n {
		p.scratch[space] = Aligned(n)
	}
	return p.scratch[space][:n]
}

// roomForTranspose points mT at one of the scratch spaces, or at m itself if that is a vector.
func (p *Multiplier) roomForTranspose(mT *Matrix, space int, m *Matrix) {
	stride := Pad(m.Rows)
	if m.isVector() {
		mT.View(m.Data[:stride], 1, m.Rows, stride)
	} else {
		mT.View(p.room(space, m.Cols*stride), m.Cols, m.Rows, stride)
	}
}

// transposed makes mT the transpose of m, padded with zeros.
func (p *Multiplier) transposed(mT *Matrix, space int, m *Matrix) {
	p.roomForTranspose(mT, space, m)
	if m.isVector() {
		return
	}
	for i := range mT.Rows {
		*(*[Lanes]float64)(mT.Data[(i+1)*mT.Stride-Lanes:]) = [Lanes]float64{}
	}
	Transpose(mT, m.Row)
}

// transposeBack fills m, of a few columns, from its [Multiplier.roomForTranspose].
func transposeBack(m, mT *Matrix) {
	if m.isVector() {
		return
	}
	for i := range m.Rows {
		*(*[Lanes]float64)(m.Data[i*m.Stride:]) = [Lanes]float64{}
	}
	Transpose(m, mT.Row)
}

// A vector and a W of a few columns leave nothing to put in the lanes. These do the same sums one by one.

func narrowMul(dst []float64, w, a *Matrix) {
	clear(dst)
	for k := range w.Cols {
		x, column := a.Data[k*a.Stride], w.Data[k:]
		for i := range dst {
			dst[i] = math.FMA(column[i*w.Stride], x, dst[i])
		}
	}
}

func addNarrowMulT(dst *Matrix, a []float64, b *Matrix) {
	for k := range dst.Cols {
		x, column := b.Data[k*b.Stride], dst.Data[k:]
		for i := range a {
			column[i*dst.Stride] += float64(a[i] * x)
		}
	}
}

func narrowDescend(w, d, a *Matrix, rate float64) {
	for k := range w.Cols {
		x, column := a.Data[k*a.Stride], w.Data[k:]
		for i := range w.Rows {
			column[i*w.Stride] -= float64((0 + float64(d.Data[i*d.Stride]*x)) * rate) // as in a sum, −0 becomes 0
		}
	}
}
