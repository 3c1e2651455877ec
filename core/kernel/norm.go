package kernel

// The routines in this file are those of batch norm. They take matrices of one shape, whose
// padded rows are contiguous, and padded vectors with a number for each row. The sums run along
// each row, over the columns in which the vector ones has a 1.

// Normalized stands for the matrix Û = (U − Mean)·InvStd. Each routine computes
// Û as it goes, which is faster than storing it.
type Normalized[T Float] struct {
	U            MatrixOf[T]
	Mean, InvStd []T // a number for each row
}

// contiguousPointer is [MatrixOf.pointer] for a matrix that must have the shape of another, and contiguous padded rows.
func (m *MatrixOf[T]) contiguousPointer(like *MatrixOf[T]) *T {
	mustMatch(m.Rows == like.Rows && m.Stride == Pad[T](like.Cols))
	return m.pointer(m.Stride)
}

// perRowPointer is [vectorPointer] for a vector that must have a number for each row of m.
func (m *MatrixOf[T]) perRowPointer(v []T) *T { return vectorPointer(v, Pad[T](m.Rows)) }

// RowSums sets dst = Σ U.
func (k Of[T]) RowSums(dst []T, u *MatrixOf[T], ones []T) {
	clear(dst)
	k.sumRows(u.perRowPointer(dst), vectorPointer(ones, u.Stride), u.contiguousPointer(u),
		u.strideBytes(), u.Rows, u.Stride)
}

// SumSquaredDeviations sets dst = Σ (U − Mean)².
func (k Of[T]) SumSquaredDeviations(dst []T, n *Normalized[T], ones []T) {
	u := &n.U
	clear(dst)
	k.sumSquares(u.perRowPointer(dst), vectorPointer(ones, u.Stride), u.contiguousPointer(u), u.perRowPointer(n.Mean),
		u.strideBytes(), u.Rows, u.Stride)
}

// SumTimesNormalized sets dst = Σ D ⊙ Û.
func (k Of[T]) SumTimesNormalized(dst []T, d *MatrixOf[T], n *Normalized[T], ones []T) {
	clear(dst)
	k.sumTimesNormalized(d.perRowPointer(dst), vectorPointer(ones, d.Stride), d.contiguousPointer(d),
		n.U.contiguousPointer(d), d.perRowPointer(n.Mean), d.perRowPointer(n.InvStd),
		d.strideBytes(), d.Rows, d.Stride)
}

// BatchNormForward sets Z = gamma·Û + beta.
func (k Of[T]) BatchNormForward(z *MatrixOf[T], n *Normalized[T], gamma, beta []T) {
	k.batchNormForward(z.contiguousPointer(z),
		n.U.contiguousPointer(z), z.perRowPointer(n.Mean), z.perRowPointer(n.InvStd),
		z.perRowPointer(gamma), z.perRowPointer(beta),
		z.strideBytes(), z.strideBytes(), z.Rows, z.Stride)
}

// BatchNormBackward turns D = ∂J/∂Z into ∂J/∂U = scale·(D − meanD − meanDU·Û).
// meanD and meanDU are the means of D and of D ⊙ Û along each row.
func (k Of[T]) BatchNormBackward(d *MatrixOf[T], n *Normalized[T], scale, meanD, meanDU []T) {
	k.batchNormBackward(d.contiguousPointer(d),
		n.U.contiguousPointer(d), d.perRowPointer(n.Mean), d.perRowPointer(n.InvStd),
		d.perRowPointer(scale), d.perRowPointer(meanD), d.perRowPointer(meanDU),
		d.strideBytes(), d.strideBytes(), d.Rows, d.Stride)
}
