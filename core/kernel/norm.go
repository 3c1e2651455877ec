package kernel

// The routines in this file are those of batch norm. They take matrices of one shape, whose
// padded rows are adjacent, and padded vectors with a number for each row.

func (m *Matrix) whole(like *Matrix) *float64 {
	mustMatch(m.Rows == like.Rows && m.Stride == Pad(like.Cols))
	return m.start(m.Stride)
}

func (m *Matrix) perRow(v []float64) *float64 { return first(v, Pad(m.Rows)) }

// RowDots sets dst to the dot product of each row of Z with a padded vector.
func (k Kernel) RowDots(dst []float64, z *Matrix, with []float64) {
	clear(dst)
	k.addMulT(z.perRow(dst), first(with, z.Stride), z.whole(z), 0, 0, z.strideBytes(), 1, z.Rows, z.Stride)
}

// Centre sets centred = Z − mean, and square = centred².
func (k Kernel) Centre(centred, square, z *Matrix, mean []float64) {
	k.centre(centred.whole(z), square.whole(z), z.whole(z), z.perRow(mean), z.Rows, z.Stride)
}

// Rescale sets normal = inverse·normal, and then Z = gamma·normal + beta.
func (k Kernel) Rescale(z, normal *Matrix, inverse, gamma, beta []float64) {
	k.rescale(z.whole(z), normal.whole(z), z.perRow(inverse), z.perRow(gamma), z.perRow(beta), z.Rows, z.Stride)
}

// Project sets D = gain·(D − mean − along·normal).
func (k Kernel) Project(d, normal *Matrix, gain, mean, along []float64) {
	k.project(d.whole(d), normal.whole(d), d.perRow(gain), d.perRow(mean), d.perRow(along), d.Rows, d.Stride)
}
