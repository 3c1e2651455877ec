package kernel

import "testing"

// BenchmarkActivate reports the time for each 8 numbers, in the first-level cache.
func BenchmarkActivate(b *testing.B) {
	const n = 1600
	z, slope := Aligned[float64](n), Aligned[float64](n)
	for g, name := range ActivationNames() {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				for j := 0; i%32 == 0 && j < n; j++ { // before repeated activation shrinks them to subnormals
					z[j] = float64(j%50)/10 - 2
				}
				Of[float64](Best()).Activate(Activation(g), z, slope)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/(n/8), "ns/vector")
		})
	}
}
