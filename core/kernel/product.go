package kernel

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
	scratch [2][]float64
}

// WeightStride is the distance between the rows of a W or dW with that many columns.
func WeightStride(cols int) int {
	if cols <= Lanes/2 {
		return Lanes / 2
	}
	return Pad(cols)
}

func fewSamples(w *Matrix, m int) bool { return m <= 3 && w.Cols > Lanes }

// blank returns zeros in one of the scratch spaces.
func (p *Multiplier) blank(space, rows, cols int) Matrix {
	n := rows * Pad(cols)
	if len(p.scratch[space]) < n {
		p.scratch[space] = Aligned(n)
	}
	clear(p.scratch[space][:n])
	return Matrix{p.scratch[space], rows, cols, Pad(cols)}
}

// transpose sets dst = srcᵀ, apart from the padding.
func transpose(dst, src *Matrix) {
	for j := range src.Cols {
		row, column := dst.Row(j), src.Data[j:]
		for i := range row {
			row[i] = column[i*src.Stride]
		}
	}
}

// Mul sets dst = W·A. It panics unless dst is (n, m), W is (n, k) and A is (k, m).
func (p *Multiplier) Mul(dst, w, a *Matrix) {
	mustMatch(dst.Rows == w.Rows && w.Cols == a.Rows && dst.Cols == a.Cols)
	m := Pad(a.Cols)
	if !fewSamples(w, a.Cols) {
		p.mul(dst.start(m), w.start(w.Cols), a.start(m),
			dst.strideBytes(), w.strideBytes(), wordBytes, a.strideBytes(), dst.Rows, m, a.Rows)
		return
	}
	aT, dstT := p.blank(0, a.Cols, a.Rows), p.blank(1, a.Cols, dst.Rows)
	transpose(&aT, a)
	p.addDots(&dstT, &aT, w)
	for i := range dst.Rows {
		*(*[Lanes]float64)(dst.PaddedRow(i)) = [Lanes]float64{}
	}
	for j := range dstT.Rows {
		for i, z := range dstT.Row(j) {
			dst.Data[i*dst.Stride+j] = z
		}
	}
}

// TimesTMul sets dst = dst ⊙ (Wᵀ·A). It panics unless dst is (n, m), A is (k, m)
// and W is (k, n or more); further columns of W are ignored. The padding of A must be zero.
func (p *Multiplier) TimesTMul(dst, w, a *Matrix) {
	mustMatch(dst.Rows <= w.Cols && w.Rows == a.Rows && dst.Cols == a.Cols)
	m := Pad(a.Cols)
	if !fewSamples(w, a.Cols) {
		p.timesMul(dst.start(m), w.start(w.Cols), a.start(m),
			dst.strideBytes(), wordBytes, w.strideBytes(), a.strideBytes(), dst.Rows, m, a.Rows)
		return
	}
	productT := p.blank(0, a.Cols, dst.Rows)
	n := productT.Stride
	p.mul(productT.start(n), a.start(m), w.start(n),
		productT.strideBytes(), wordBytes, a.strideBytes(), w.strideBytes(), a.Cols, n, a.Rows)
	for i := range dst.Rows {
		row := (*[Lanes]float64)(dst.PaddedRow(i))
		factors := *row
		*row = [Lanes]float64{}
		for j := range dst.Cols {
			row[j] = factors[j] * productT.Data[j*n+i]
		}
	}
}

// AddMulT sets dst += A·Bᵀ. It panics unless dst is (n, k), A is (n, m) and B is
// (k, m). The padding of A must be zero.
func (p *Multiplier) AddMulT(dst, a, b *Matrix) {
	mustMatch(dst.Rows == a.Rows && dst.Cols == b.Rows && b.Cols == a.Cols)
	// In sixteenths of a cycle: dot products end by summing their lanes, and the other way begins by transposing B.
	n, k, m := dst.Rows, dst.Cols, a.Cols
	if dst.Stride%Lanes != 0 || n*k*(Pad(m)+20) <= n*Pad(k)*(m+2)+20*k*m+500 {
		p.addDots(dst, a, b)
		return
	}
	bT := p.blank(0, m, k)
	transpose(&bT, b)
	p.addMul(dst.start(bT.Stride), a.start(m), bT.start(bT.Stride),
		dst.strideBytes(), a.strideBytes(), wordBytes, bT.strideBytes(), n, bT.Stride, m)
}

// addDots sets dst += A·Bᵀ by dot products of padded rows.
func (k Kernel) addDots(dst, a, b *Matrix) {
	m, width := Pad(a.Cols), (dst.Cols+3)&^3 // the sums are added four at a time
	mustMatch(dst.Stride >= width)
	k.addMulT(dst.start(width), a.start(m), b.start(m),
		dst.strideBytes(), a.strideBytes(), b.strideBytes(), a.Rows, b.Rows, m)
}
