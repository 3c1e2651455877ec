package analysis

// Isotonic returns the non-decreasing sequence that is nearest to values in least squares.
// It pools adjacent violators: neighbours that are out of order are replaced by their mean.
func Isotonic(values []float64) []float64 {
	type pool struct {
		sum   float64
		count int
	}
	mean := func(p pool) float64 { return p.sum / float64(p.count) }
	var pools []pool
	for _, x := range values {
		last := pool{sum: x, count: 1}
		for len(pools) > 0 && mean(pools[len(pools)-1]) > mean(last) {
			before := pools[len(pools)-1]
			last = pool{sum: before.sum + last.sum, count: before.count + last.count}
			pools = pools[:len(pools)-1]
		}
		pools = append(pools, last)
	}
	fitted := make([]float64, 0, len(values))
	for _, p := range pools {
		for range p.count {
			fitted = append(fitted, mean(p))
		}
	}
	return fitted
}
