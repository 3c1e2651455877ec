package kernel

// The routines in this file are those of batch norm. They take matrices of one shape, whose
// padded rows are adjacent, and padded vectors with a number for each row.

func (m *Matrix) whole(like *Matrix) *float64 {
	mustMatch(m.Rows == like.Rows && m.Stride == Pad(like.Cols))
	return m.start(m.Stride)
}

func (m *Matrix) perRow(v []float64) *float64 { return first(v, Pad(m.Rows)) }

// Normal is (U − Mean)·Inverse, which is computed wherever it is needed: that is quicker than storing it.
type Normal struct {
	U             Matrix
	Mean, Inverse []float64
}

// RowSums sets dst to the sum of each row of U. Like the next two, it counts a column where ones has a 1.
func (k Kernel) RowSums(dst []float64, u *Matrix, ones []float64) {
	clear(dst)
	k.sumRows(u.perRow(dst), first(ones, u.Stride), u.whole(u), u.strideBytes(), u.Rows, u.Stride)
}

// SumSquares sets dst = Σ (U − Mean)².
func (k Kernel) SumSquares(dst []float64, n *Normal, ones []float64) {
	u := &n.U
	clear(dst)
	k.sumSquares(u.perRow(dst), first(ones, u.Stride), u.whole(u), u.perRow(n.Mean), u.strideBytes(), u.Rows, u.Stride)
}

// SumAlong sets dst = Σ D ⊙ normal.
func (k Kernel) SumAlong(dst []float64, d *Matrix, n *Normal, ones []float64) {
	clear(dst)
	k.sumAlong(d.perRow(dst), first(ones, d.Stride), d.whole(d), n.U.whole(d), d.perRow(n.Mean), d.perRow(n.Inverse), d.strideBytes(), d.Rows, d.Stride)
}

// Rescale sets Z = gamma·normal + beta.
func (k Kernel) Rescale(z *Matrix, n *Normal, gamma, beta []float64) {
	k.rescale(z.whole(z), n.U.whole(z), z.perRow(n.Mean), z.perRow(n.Inverse), z.perRow(gamma), z.perRow(beta),
		z.strideBytes(), z.strideBytes(), z.Rows, z.Stride)
}

// Project sets D = gain·(D − level − along·normal).
func (k Kernel) Project(d *Matrix, n *Normal, gain, level, along []float64) {
	k.project(d.whole(d), n.U.whole(d), d.perRow(n.Mean), d.perRow(n.Inverse), d.perRow(gain), d.perRow(level), d.perRow(along),
		d.strideBytes(), d.strideBytes(), d.Rows, d.Stride)
}
