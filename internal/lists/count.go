package lists

// Count returns the number of items for which test is true.
func Count[T any](items []T, test func(T) bool) int {
	n := 0
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// Indexes maps each item to its index, or to its last if it is repeated.
func Indexes[T comparable](items []T) map[T]int {
	indexes := make(map[T]int, len(items))
	for i, item := range items {
		indexes[item] = i
	}
	return indexes
}
