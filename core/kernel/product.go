package kernel

import "github.com/sweep/sweep/core/parallel"

// A Multiplier multiplies a layer's matrices: W or dW, whose rows are [WeightStride]
// apart and padded with zeros, and others that have a column for each sample.
//
// The vector lanes normally hold samples. With very few samples most lanes would
// be idle, so a product is then transposed to put a row of W in them. That changes
// the order of the sums, and so the choice depends on the shapes alone.
//
// A Multiplier is not safe for concurrent use.
type Multiplier struct {
	Kernel
	Team    *parallel.Pool // shares large products
	scratch [2][]float64
	panels  [][]float64 // scratch for each member of the team
}

// WeightStride is the distance between the rows of a W or dW with that many columns.
func WeightStride(cols int) int {
	if cols <= Lanes/2 {
		return Lanes / 2
	}
	return Pad(cols)
}

func fewSamples(w *Matrix, m int) bool { return m <= 3 && w.Cols > Lanes }

// Mul sets dst = W·A. It panics unless dst is (n, m), W is (n, k) and A is (k, m).
func (p *Multiplier) Mul(dst, w, a *Matrix) {
	mustMatch(dst.Rows == w.Rows && w.Cols == a.Rows && dst.Cols == a.Cols)
	switch {
	case fewSamples(w, a.Cols):
		var aT, dstT Matrix
		p.transposed(&aT, 0, a)
		p.roomForTranspose(&dstT, 1, dst)
		clear(dstT.Data)
		p.addDots(&dstT, &aT, w)
		transposeBack(dst, &dstT)
	case dst.isVector():
		narrowMul(dst.Data[:dst.Rows], w, a)
	default:
		p.multiply(Kernel.mul, dst, dst, w, false, a)
	}
}

// TimesTMul sets dst = dst ⊙ (Wᵀ·A). It panics unless dst is (n, m), A is (k, m)
// and W is (k, n or more); further columns of W are ignored. The padding of A must be zero.
func (p *Multiplier) TimesTMul(dst, w, a *Matrix) { p.tMul(Kernel.timesMul, dst, dst, w, a) }

// TMulThrough is like [Multiplier.TimesTMul], but sets dst = g′ ⊙ (Wᵀ·A), where
// g′ follows from what g has put out. It panics unless [Activation.SlopeFollows].
func (p *Multiplier) TMulThrough(g Activation, dst, output, w, a *Matrix) {
	p.tMul(activationTraits[g].mulThrough, dst, output, w, a)
}

func (p *Multiplier) tMul(routine productRoutine, dst, with, w, a *Matrix) {
	mustMatch(dst.Rows <= w.Cols && w.Rows == a.Rows && dst.Cols == a.Cols && with.Stride == dst.Stride)
	if !fewSamples(w, a.Cols) {
		p.multiply(routine, dst, with, w, true, a)
		return
	}
	var withT, dstT Matrix
	p.transposed(&withT, 0, with)
	p.roomForTranspose(&dstT, 1, dst)
	n := dstT.Stride
	routine(p.Kernel, dstT.start(n), withT.start(n), a.start(a.Cols), w.start(n),
		dstT.strideBytes(), wordBytes, a.strideBytes(), w.strideBytes(), a.Cols, n, a.Rows)
	transposeBack(dst, &dstT)
}

// MulT sets dst = A·Bᵀ, or adds that to it. It panics unless dst is (n, k), A is (n, m)
// and B is (k, m). The padding of A must be zero.
func (p *Multiplier) MulT(dst, a, b *Matrix, add bool) {
	mustMatch(dst.Rows == a.Rows && dst.Cols == b.Rows && b.Cols == a.Cols)
	n, k, m := dst.Rows, dst.Cols, a.Cols
	// In sixteenths of a cycle: dot products end by summing their lanes, and the other way begins by transposing B.
	byDots := n*k*(Pad(m)+20) <= n*Pad(k)*(m+2)+20*k*m+500 && !a.isVector() && !b.isVector()
	if dst.Stride%Lanes == 0 && !byDots {
		routine := Kernel.mul
		if add {
			routine = Kernel.addMul
		}
		p.multiplyByTranspose(routine, dst, a, b)
		return
	}
	if !add {
		clear(dst.Data[:n*dst.Stride])
	}
	if a.isVector() {
		addNarrowMulT(dst, a.Data[:n], b)
	} else {
		p.addDotsInPanels(dst, a, b)
	}
}

// Descend sets W −= rate·D·Aᵀ for one sample, with the bits of [Multiplier.MulT] and a step of [GD], in one pass over W.
func (p *Multiplier) Descend(w, d, a *Matrix, rate float64) {
	mustMatch(w.Rows == d.Rows && w.Cols == a.Rows && d.Cols == 1 && a.Cols == 1)
	if w.Cols <= Lanes {
		narrowDescend(w, d, a, rate)
		return
	}
	var dT, aT Matrix
	p.transposed(&dT, 0, d)
	p.transposed(&aT, 1, a)
	p.descend(w.start(w.Stride), aT.start(w.Stride), dT.start(w.Rows), w.strideBytes(), 0, w.Rows, w.Stride, rate)
}

// addDots sets dst += A·Bᵀ by dot products of padded rows.
func (k Kernel) addDots(dst, a, b *Matrix) {
	m, width := Pad(a.Cols), (dst.Cols+3)&^3 // the sums are added four at a time
	mustMatch(dst.Stride >= width)
	k.addMulT(dst.start(width), a.start(m), b.start(m),
		dst.strideBytes(), a.strideBytes(), b.strideBytes(), a.Rows, b.Rows, m)
}
