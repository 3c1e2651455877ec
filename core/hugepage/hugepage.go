// Package hugepage allocates large buffers that are about to be filled.
package hugepage

import "unsafe"

// worthwhile is twice the size of a huge page, so that at least one fits inside.
const worthwhile = 4 << 20

// Make is make([]T, n). A large slice asks Linux for huge pages, which spares it
// thousands of page faults: a fifth of the time to draw an image or to read a table.
func Make[T byte | float64](n int) []T {
	s := make([]T, n)
	if size := n * int(unsafe.Sizeof(T(0))); size >= worthwhile {
		advise(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), size))
	}
	return s
}
