package kernel

// The routines in this file are those of batch norm. They take matrices of one shape, whose
// padded rows are contiguous, and padded vectors with a number for each row. The sums run along
// each row, over the columns in which the vector ones has a 1.

// Normalized stands for the matrix Û = (U − Mean)·InvStd. Each routine computes
// Û as it goes, which is faster than storing it.
type Normalized struct {
	U            Matrix
	Mean, InvStd []float64 // a number for each row
}

// contiguousPointer is [Matrix.pointer] for a matrix that must have the shape of another, and contiguous padded rows.
func (m *Matrix) contiguousPointer(like *Matrix) *float64 {
	mustMatch(m.Rows == like.Rows && m.Stride == Pad(like.Cols))
	return m.pointer(m.Stride)
}

// perRowPointer is [vectorPointer] for a vector that must have a number for each row of m.
func (m *Matrix) perRowPointer(v []float64) *float64 { return vectorPointer(v, Pad(m.Rows)) }

// RowSums sets dst = Σ U.
func (k Kernel) RowSums(dst []float64, u *Matrix, ones []float64) {
	clear(dst)
	k.sumRows(u.perRowPointer(dst), vectorPointer(ones, u.Stride), u.contiguousPointer(u),
		u.strideBytes(), u.Rows, u.Stride)
}

// SumSquaredDeviations sets dst = Σ (U − Mean)².
func (k Kernel) SumSquaredDeviations(dst []float64, n *Normalized, ones []float64) {
	u := &n.U
	clear(dst)
	k.sumSquares(u.perRowPointer(dst), vectorPointer(ones, u.Stride), u.contiguousPointer(u), u.perRowPointer(n.Mean),
		u.strideBytes(), u.Rows, u.Stride)
}

// SumTimesNormalized sets dst = Σ D ⊙ Û.
func (k Kernel) SumTimesNormalized(dst []float64, d *Matrix, n *Normalized, ones []float64) {
	clear(dst)
	k.sumTimesNormalized(d.perRowPointer(dst), vectorPointer(ones, d.Stride), d.contiguousPointer(d),
		n.U.contiguousPointer(d), d.perRowPointer(n.Mean), d.perRowPointer(n.InvStd),
		d.strideBytes(), d.Rows, d.Stride)
}

// BatchNormForward sets Z = gamma·Û + beta.
func (k Kernel) BatchNormForward(z *Matrix, n *Normalized, gamma, beta []float64) {
	k.batchNormForward(z.contiguousPointer(z),
		n.U.contiguousPointer(z), z.perRowPointer(n.Mean), z.perRowPointer(n.InvStd),
		z.perRowPointer(gamma), z.perRowPointer(beta),
		z.strideBytes(), z.strideBytes(), z.Rows, z.Stride)
}

// BatchNormBackward turns D = ∂J/∂Z into ∂J/∂U = scale·(D − meanD − meanDU·Û).
// meanD and meanDU are the means of D and of D ⊙ Û along each row.
func (k Kernel) BatchNormBackward(d *Matrix, n *Normalized, scale, meanD, meanDU []float64) {
	k.batchNormBackward(d.contiguousPointer(d),
		n.U.contiguousPointer(d), d.perRowPointer(n.Mean), d.perRowPointer(n.InvStd),
		d.perRowPointer(scale), d.perRowPointer(meanD), d.perRowPointer(meanDU),
		d.strideBytes(), d.strideBytes(), d.Rows, d.Stride)
}
