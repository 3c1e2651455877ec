package kernel

import "unsafe"

// Lanes is how many numbers the routines take at a time. Rows of samples are
// padded to a multiple of it, and the routines compute on the padding too.
const Lanes = 8

const wordBytes = 8

// Pad rounds n up to a multiple of [Lanes].
func Pad(n int) int { return (n + Lanes - 1) &^ (Lanes - 1) }

// Aligned returns n zeros, padded, that start on a cache line.
func Aligned(n int) []float64 {
	n = Pad(n)
	memory := make([]float64, n+Lanes)
	skip := int(-uintptr(unsafe.Pointer(&memory[0])) / wordBytes % Lanes)
	return memory[skip : skip+n : skip+n]
}

// A Matrix is a view of numbers stored row by row, Stride apart.
type Matrix struct {
	Data               []float64
	Rows, Cols, Stride int
}

// NewMatrix returns zeros. Its rows are an odd number of cache lines apart, so
// that a column does not crowd into a few sets of the cache.
func NewMatrix(rows, cols int) Matrix {
	stride := Pad(cols) | Lanes
	return Matrix{Aligned(rows * stride), rows, cols, stride}
}

// Row returns row i without its padding.
func (m *Matrix) Row(i int) []float64 { return m.Data[i*m.Stride:][:m.Cols] }

// PaddedRow returns row i with its padding.
func (m *Matrix) PaddedRow(i int) []float64 { return m.Data[i*m.Stride:][:Pad(m.Cols)] }

// View points m at other numbers. Assigning a whole Matrix instead goes through a
// temporary, and the stall costs a small network a twentieth of its time.
func (m *Matrix) View(data []float64, rows, cols, stride int) {
	m.Data, m.Rows, m.Cols, m.Stride = data, rows, cols, stride
}

// Between views the rows from one up to another.
func (m Matrix) Between(from, to int) *Matrix {
	return &Matrix{m.Data[from*m.Stride:], to - from, m.Cols, m.Stride}
}

// Repeated views one padded row as every row of a matrix.
func Repeated(row []float64, rows int) Matrix { return Matrix{row, rows, len(row), 0} }

// start returns the first element, having checked that cols columns of every row exist.
func (m *Matrix) start(cols int) *float64 {
	_ = m.Data[(m.Rows-1)*m.Stride+cols-1]
	return &m.Data[0]
}

func (m *Matrix) strideBytes() int { return m.Stride * wordBytes }

func mustMatch(ok bool) {
	if !ok {
		panic("kernel: shapes do not match")
	}
}

// Dot returns Σ a·b over two padded vectors.
func (k Kernel) Dot(a, b []float64) float64 {
	var sum [4]float64
	k.addMulT(&sum[0], first(a, len(a)), first(b, len(a)), 0, 0, 0, 1, 1, len(a))
	return sum[0]
}

// first returns the start of a vector, having checked that it holds n numbers in whole lanes.
func first(v []float64, n int) *float64 {
	mustMatch(len(v) >= n && n%Lanes == 0)
	return &v[0]
}

type rowRoutine func(k Kernel, dst, src *float64, dstStride, srcStride, rows, n int)

func (k Kernel) combine(routine rowRoutine, dst, src *Matrix) {
	m := Pad(dst.Cols)
	mustMatch(dst.Rows == src.Rows && Pad(src.Cols) == m)
	routine(k, dst.start(m), src.start(m), dst.strideBytes(), src.strideBytes(), dst.Rows, m)
}

// Difference sets dst = a − b over padded vectors.
func (k Kernel) Difference(dst, a, b []float64) {
	n := len(dst)
	k.difference(first(dst, n), first(a, n), first(b, n), n)
}

// Product sets dst = a ⊙ b over padded vectors.
func (k Kernel) Product(dst, a, b []float64) {
	n := len(dst)
	k.product(first(dst, n), first(a, n), first(b, n), n)
}

// ColumnDots sets the padded vector dst to Σ A ⊙ B, summed down each column.
func (k Kernel) ColumnDots(dst []float64, a, b *Matrix) {
	clear(dst)
	n := len(dst)
	for i := range a.Rows {
		k.addProduct(first(dst, n), first(a.PaddedRow(i), n), first(b.PaddedRow(i), n), n)
	}
}
