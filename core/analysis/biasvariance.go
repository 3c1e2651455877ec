package analysis

import (
	"math"

	"github.com/sweep/sweep/core/kernel"
)

// A Decomposition is an expected squared error: Total = BiasSquared + Variance + Noise.
type Decomposition struct {
	Total, BiasSquared, Variance, Noise float64
	Skipped                             int // points where the truth or a prediction has no value
}

// Decompose splits the squared error of models that were trained on several training sets.
// Set s has models[s] of them, and predict returns one's predictions at the points of truth.
// With fewer than two sets every part is NaN.
//
// At each point, the mean of n sets' predictions is itself off by chance. On average that adds s²/n to its squared
// error, where s² is their sample variance. Taking that much from bias² makes it unbiased, and leaves the sum exact.
func Decompose(truth []float64, noise float64, models []int, predict func(set, model int) []float64) Decomposition {
	if len(models) < 2 {
		return Decomposition{Total: math.NaN(), BiasSquared: math.NaN(), Variance: math.NaN(), Noise: math.NaN()}
	}
	n := float64(len(models))
	// With e the error at a point, and ē its mean over the models of one set, these are means over the sets.
	mean := make([]float64, len(truth))          // of ē
	meanSquare := make([]float64, len(truth))    // of e²
	meanSetSquare := make([]float64, len(truth)) // of ē²
	for set, count := range models {
		setMean := make([]float64, len(truth))
		for model := range count {
			for j, y := range predict(set, model) {
				e := y - truth[j]
				setMean[j] += e / float64(count)
				meanSquare[j] += e * e / float64(count) / n
			}
		}
		for j, e := range setMean {
			mean[j] += e / n
			meanSetSquare[j] += e * e / n
		}
	}

	var bias, total float64
	d := Decomposition{Noise: noise * noise}
	for j := range truth {
		if !kernel.Finite(meanSquare[j]) {
			d.Skipped++
			continue
		}
		bias += mean[j]*mean[j] - (meanSetSquare[j]-mean[j]*mean[j])/(n-1)
		total += meanSquare[j]
	}
	points := float64(len(truth) - d.Skipped)
	d.Total = total/points + d.Noise
	d.BiasSquared = bias / points
	d.Variance = (total - bias) / points
	return d
}

// EvenPoints spreads points over a cube, by equal steps in the first column and irrational ones in the others.
func EvenPoints(count, columns int, low, high float64) [][]float64 {
	points := make([][]float64, count)
	for j := range points {
		for k := range columns {
			stride := 1 / float64(count)
			if k > 0 {
				stride = math.Exp2(float64(k) / float64(columns))
			}
			points[j] = append(points[j], low+(high-low)*math.Mod((float64(j)+0.5)*stride, 1))
		}
	}
	return points
}
