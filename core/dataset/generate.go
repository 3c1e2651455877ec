package dataset

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/rng"
)

// A Generator draws points in the plane, or those of a [Formula]. A new entry in [Generators] is a new
// value of the dataset setting.
type Generator struct {
	Name    string
	Noise   float64 // the default
	Classes int     // the default

	TakesNoise, TakesClasses, TakesFactor bool
	// OnlyNoiseIsRandom is set where noise is all that is random about the points.
	OnlyNoiseIsRandom bool

	draw func(s Spec, m int, r rng.Stream, isTest bool) []point
}

// FormulaGenerator is the name of the generator whose target is a [Formula].
const FormulaGenerator = "formula"

// Generators lists the generated datasets.
var Generators = []Generator{
	{Name: "flower", Noise: 0.2, Classes: 2, TakesNoise: true, OnlyNoiseIsRandom: true, draw: flower},
	{Name: "moons", Noise: 0.2, Classes: 2, TakesNoise: true, OnlyNoiseIsRandom: true, draw: moons},
	{Name: "circles", Noise: 0.1, Classes: 2, TakesNoise: true, TakesFactor: true, OnlyNoiseIsRandom: true, draw: circles},
	{Name: "blobs", Noise: 1, Classes: 3, TakesNoise: true, TakesClasses: true, draw: blobs},
	{Name: "gaussian_quantiles", Classes: 2, TakesClasses: true, draw: gaussianQuantiles},
	{Name: "spiral", Noise: 0.2, Classes: 3, TakesNoise: true, TakesClasses: true, OnlyNoiseIsRandom: true, draw: spiral},
	{Name: "xor", Classes: 2, TakesNoise: true, draw: xor},
	{Name: FormulaGenerator, Noise: 0.1, TakesNoise: true},
}

// GeneratorNamed returns nil if there is no such generator.
func GeneratorNamed(name string) *Generator {
	if i := slices.IndexFunc(Generators, func(g Generator) bool { return g.Name == name }); i >= 0 {
		return &Generators[i]
	}
	return nil
}

// In this file float64(a*b) keeps the compiler from fusing a product with a sum,
// which it would do on some CPUs and not on others.

// A point is one generated example.
type point struct {
	x     [2]float64
	class int
}

// flower is the lecture's dataset: petals of the curve radius = 4 sin(4 angle).
func flower(s Spec, m int, r rng.Stream, _ bool) []point {
	return polarArcs(s, m, r, 3.12, func(angle float64, _, _ int) float64 {
		return float64(4*kernel.Sin(4*angle)) + float64(s.Noise*r.Normal())
	})
}

// spiral gives each class an arm whose radius grows from 0 to 1.
func spiral(s Spec, m int, r rng.Stream, _ bool) []point {
	return polarArcs(s, m, r, 4, func(_ float64, i, n int) float64 { return linspace(0, 1, i, n) })
}

// polarArcs gives each class a noisy range of angles, span wide. Point i of a class's n lies at radius(angle, i, n).
func polarArcs(s Spec, m int, r rng.Stream, span float64, radius func(angle float64, i, n int) float64) []point {
	points := make([]point, 0, m)
	for class := range s.Classes {
		angles := make([]float64, partSize(m, s.Classes, class))
		from, to := float64(float64(class)*span), float64(float64(class+1)*span)
		for i := range angles {
			angles[i] = linspace(from, to, i, len(angles)) + float64(s.Noise*r.Normal())
		}
		for i, angle := range angles {
			length := radius(angle, i, len(angles))
			x := [2]float64{length * kernel.Sin(angle), length * kernel.Cos(angle)}
			points = append(points, point{x: x, class: class})
		}
	}
	return points
}

// moons is scikit-learn's make_moons: two half circles that interlock.
func moons(s Spec, m int, r rng.Stream, _ bool) []point {
	points := twoCurves(m, func(class, i, n int) [2]float64 {
		angle := linspace(0, math.Pi, i, n)
		if class == 0 {
			return [2]float64{kernel.Cos(angle), kernel.Sin(angle)}
		}
		return [2]float64{1 - kernel.Cos(angle), 1 - kernel.Sin(angle) - 0.5}
	})
	return addNoise(shuffled(points, r), s.Noise, r)
}

// circles is scikit-learn's make_circles: one circle inside another.
func circles(s Spec, m int, r rng.Stream, _ bool) []point {
	radii := [2]float64{1, s.Factor}
	points := twoCurves(m, func(class, i, n int) [2]float64 {
		angle := linspace(0, 2*math.Pi, i, n+1)
		return [2]float64{radii[class] * kernel.Cos(angle), radii[class] * kernel.Sin(angle)}
	})
	return addNoise(shuffled(points, r), s.Noise, r)
}

// twoCurves places point i of the n in each of two classes. The second gets the odd point, as in scikit-learn.
func twoCurves(m int, position func(class, i, n int) [2]float64) []point {
	points := make([]point, 0, m)
	for class, n := range []int{m / 2, m - m/2} {
		for i := range n {
			points = append(points, point{x: position(class, i, n), class: class})
		}
	}
	return points
}

// blobs is scikit-learn's make_blobs: a normal cloud around a random centre for each class.
func blobs(s Spec, m int, r rng.Stream, isTest bool) []point {
	centres := make([]float64, 2*s.Classes)
	if isTest {
		rng.MT19937(s.Seed).Uniform(centres) // those of the training set
	} else {
		r.Uniform(centres)
	}
	points := make([]point, 0, m)
	for class := range s.Classes {
		centre := [2]float64{float64(20*centres[2*class]) - 10, float64(20*centres[2*class+1]) - 10}
		for range partSize(m, s.Classes, class) {
			points = append(points, point{x: centre, class: class})
		}
	}
	return shuffled(addNoise(points, s.Noise, r), r)
}

// gaussianQuantiles is scikit-learn's make_gaussian_quantiles: one normal cloud, cut into rings of equal counts.
func gaussianQuantiles(s Spec, m int, r rng.Stream, _ bool) []point {
	points := addNoise(make([]point, m), 1, r)
	squaredNorm := func(p point) float64 { return float64(p.x[0]*p.x[0]) + float64(p.x[1]*p.x[1]) }
	slices.SortFunc(points, func(a, b point) int { return cmp.Compare(squaredNorm(a), squaredNorm(b)) })
	for i := range points {
		points[i].class = min(i/(m/s.Classes), s.Classes-1)
	}
	return shuffled(points, r)
}

// xor fills the square from −1 to 1. Class 1 is where the two coordinates have one sign.
func xor(s Spec, m int, r rng.Stream, _ bool) []point {
	points := make([]point, m)
	for i := range points {
		p := &points[i]
		r.Uniform(p.x[:])
		p.x = [2]float64{math.FMA(2, p.x[0], -1), math.FMA(2, p.x[1], -1)}
		if p.x[0]*p.x[1] > 0 {
			p.class = 1
		}
	}
	return addNoise(points, s.Noise, r)
}

// linspace is np.linspace(from, to, n)[i].
func linspace(from, to float64, i, n int) float64 {
	switch i {
	case 0:
		return from
	case n - 1:
		return to
	}
	return float64(float64(i)*((to-from)/float64(n-1))) + from
}

// addNoise adds normal noise of that standard deviation to each coordinate, in place.
func addNoise(points []point, deviation float64, r rng.Stream) []point {
	for i := range points {
		for axis := range 2 {
			points[i].x[axis] += float64(deviation * r.Normal())
		}
	}
	return points
}
