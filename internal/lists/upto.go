package lists

// UpTo returns 0, 1, …, n − 1.
func UpTo[T ~int | ~int32](n int) []T {
	numbers := make([]T, n)
	for i := range numbers {
		numbers[i] = T(i)
	}
	return numbers
}
