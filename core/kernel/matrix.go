package kernel

import "unsafe"

// Lanes is how many numbers the routines take at a time. Rows of samples are
// padded to a multiple of it, and the routines compute on the padding too.
const Lanes = 8

// wordBytes is the size of a float64.
const wordBytes = 8

// Pad rounds n up to a multiple of [Lanes].
func Pad(n int) int { return (n + Lanes - 1) &^ (Lanes - 1) }

// Aligned returns a vector of n zeros, padded to a multiple of [Lanes], that starts on a cache line.
func Aligned(n int) []float64 {
	n = Pad(n)
	memory := make([]float64, n+Lanes)
	skip := int(-uintptr(unsafe.Pointer(&memory[0])) / wordBytes % Lanes)
	return memory[skip : skip+n : skip+n]
}

// A Matrix is a view of numbers stored row by row. Row i starts at Data[i*Stride].
type Matrix struct {
	Data               []float64
	Rows, Cols, Stride int
}

// NewMatrix returns a matrix of zeros. Its rows are an odd number of cache lines apart, so
// that a column does not crowd into a few sets of the CPU cache.
func NewMatrix(rows, cols int) Matrix {
	stride := Pad(cols) | Lanes
	return Matrix{Data: Aligned(rows * stride), Rows: rows, Cols: cols, Stride: stride}
}

// Row returns row i without its padding.
func (m *Matrix) Row(i int) []float64 { return m.Data[i*m.Stride:][:m.Cols] }

// PaddedRow returns row i with its padding.
func (m *Matrix) PaddedRow(i int) []float64 { return m.Data[i*m.Stride:][:Pad(m.Cols)] }

// SetView sets all fields of m. Assigning a whole Matrix instead goes through a
// temporary, and the stall costs a small network a twentieth of its time.
func (m *Matrix) SetView(data []float64, rows, cols, stride int) {
	m.Data = data
	m.Rows = rows
	m.Cols = cols
	m.Stride = stride
}

// RowRange returns a view of the rows from one index up to another.
func (m Matrix) RowRange(from, to int) *Matrix {
	return &Matrix{Data: m.Data[from*m.Stride:], Rows: to - from, Cols: m.Cols, Stride: m.Stride}
}

// Broadcast returns a matrix whose rows are all views of the same padded row.
func Broadcast(row []float64, rows int) Matrix {
	return Matrix{Data: row, Rows: rows, Cols: len(row), Stride: 0}
}

// pointer returns the address of the first element, for a generated routine. Those check
// no bounds, so it panics unless every row has that many columns.
func (m *Matrix) pointer(cols int) *float64 {
	_ = m.Data[(m.Rows-1)*m.Stride+cols-1]
	return &m.Data[0]
}

// vectorPointer returns the address of v[0], for a generated routine. It panics unless
// v has n numbers, and n is a multiple of [Lanes].
func vectorPointer(v []float64, n int) *float64 {
	mustMatch(len(v) >= n && n%Lanes == 0)
	return &v[0]
}

func (m *Matrix) strideBytes() int { return m.Stride * wordBytes }

// mustMatch panics unless a condition on shapes holds.
func mustMatch(ok bool) {
	if !ok {
		panic("kernel: shapes do not match")
	}
}

// Dot returns Σ a·b over two padded vectors.
func (k Kernel) Dot(a, b []float64) float64 {
	var sum [4]float64 // the routine writes four numbers at a time
	n := len(a)
	k.addMulT(&sum[0], vectorPointer(a, n), vectorPointer(b, n), 0, 0, 0, 1, 1, n)
	return sum[0]
}

// A rowRoutine is a generated routine that sets dst = dst ∘ src for some elementwise operation ∘.
type rowRoutine func(k Kernel, dst, src *float64, dstStride, srcStride, rows, n int)

// combineRows applies a [rowRoutine] to two matrices of one shape.
func (k Kernel) combineRows(routine rowRoutine, dst, src *Matrix) {
	m := Pad(dst.Cols)
	mustMatch(dst.Rows == src.Rows && Pad(src.Cols) == m)
	routine(k, dst.pointer(m), src.pointer(m), dst.strideBytes(), src.strideBytes(), dst.Rows, m)
}

// Difference sets dst = a − b over padded vectors.
func (k Kernel) Difference(dst, a, b []float64) {
	n := len(dst)
	k.difference(vectorPointer(dst, n), vectorPointer(a, n), vectorPointer(b, n), n)
}

// Product sets dst = a ⊙ b over padded vectors.
func (k Kernel) Product(dst, a, b []float64) {
	n := len(dst)
	k.product(vectorPointer(dst, n), vectorPointer(a, n), vectorPointer(b, n), n)
}

// ColumnDots sets the padded vector dst to Σ A ⊙ B, summed down each column.
func (k Kernel) ColumnDots(dst []float64, a, b *Matrix) {
	clear(dst)
	n := len(dst)
	for i := range a.Rows {
		k.addProduct(vectorPointer(dst, n), vectorPointer(a.PaddedRow(i), n), vectorPointer(b.PaddedRow(i), n), n)
	}
}
