package nn

// Moments is [NormStats].
//
//go:fix inline
type Moments = NormStats

// Balanced is [BalancedClassWeights].
//
//go:fix inline
func Balanced(counts []int) []float64 { return BalancedClassWeights(counts) }

// Bytes is [MemoryBytes].
//
//go:fix inline
func Bytes(a Architecture, batchSize int) int { return MemoryBytes(a, batchSize) }
