package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/words"
)

// A Generator draws points in the plane, or those of a [Formula]. A new entry in [Generators] is a new
// value of the dataset setting.
type Generator struct {
	Name    string
	Noise   float64 // the default
	Classes int     // the default

	TakesNoise, TakesClasses, TakesFactor bool
	// Regular is set where noise is all that is random about the points.
	Regular bool

	draw func(s Spec, m int, r rng.Stream, isTest bool) []point
}

// Generators lists the generated datasets.
var Generators = []Generator{
	{Name: "flower", Noise: 0.2, Classes: 2, TakesNoise: true, Regular: true, draw: flower},
	{Name: "moons", Noise: 0.2, Classes: 2, TakesNoise: true, Regular: true, draw: moons},
	{Name: "circles", Noise: 0.1, Classes: 2, TakesNoise: true, TakesFactor: true, Regular: true, draw: circles},
	{Name: "blobs", Noise: 1, Classes: 3, TakesNoise: true, TakesClasses: true, draw: blobs},
	{Name: "gaussian_quantiles", Classes: 2, TakesClasses: true, draw: gaussianQuantiles},
	{Name: "spiral", Noise: 0.2, Classes: 3, TakesNoise: true, TakesClasses: true, Regular: true, draw: spiral},
	{Name: "xor", Classes: 2, TakesNoise: true, draw: xor},
	{Name: Formulaic, Noise: 0.1, TakesNoise: true},
}

// GeneratorNamed returns nil if there is no such generator.
func GeneratorNamed(name string) *Generator {
	if i := slices.IndexFunc(Generators, func(g Generator) bool { return g.Name == name }); i >= 0 {
		return &Generators[i]
	}
	return nil
}

// PlaneColumns names the two columns of generated data.
var PlaneColumns = []string{"x1", "x2"}

// In this file float64(a*b) keeps the compiler from fusing a product with a sum,
// which it would do on some CPUs and not on others.

type point struct {
	x     [2]float64
	class int
}

func flower(s Spec, m int, r rng.Stream, _ bool) []point {
	return arms(s, m, r, 3.12, func(angle float64, _, _ int) float64 {
		return float64(4*kernel.Sin(4*angle)) + float64(s.Noise*r.Normal())
	})
}

func spiral(s Spec, m int, r rng.Stream, _ bool) []point {
	return arms(s, m, r, 4, func(_ float64, i, n int) float64 { return linspace(0, 1, i, n) })
}

// arms gives each class a noisy range of angles, span wide.
func arms(s Spec, m int, r rng.Stream, span float64, radius func(angle float64, i, n int) float64) []point {
	points := make([]point, 0, m)
	for class := range s.Classes {
		angles := make([]float64, share(m, s.Classes, class))
		from, to := float64(float64(class)*span), float64(float64(class+1)*span)
		for i := range angles {
			angles[i] = linspace(from, to, i, len(angles)) + float64(s.Noise*r.Normal())
		}
		for i, angle := range angles {
			length := radius(angle, i, len(angles))
			points = append(points, point{[2]float64{length * kernel.Sin(angle), length * kernel.Cos(angle)}, class})
		}
	}
	return points
}

func moons(s Spec, m int, r rng.Stream, _ bool) []point {
	return jitter(shuffled(twoCurves(m, func(class, i, n int) [2]float64 {
		angle := linspace(0, math.Pi, i, n)
		if class == 0 {
			return [2]float64{kernel.Cos(angle), kernel.Sin(angle)}
		}
		return [2]float64{1 - kernel.Cos(angle), 1 - kernel.Sin(angle) - 0.5}
	}), r), s.Noise, r)
}

func circles(s Spec, m int, r rng.Stream, _ bool) []point {
	return jitter(shuffled(twoCurves(m, func(class, i, n int) [2]float64 {
		angle, radius := linspace(0, 2*math.Pi, i, n+1), [2]float64{1, s.Factor}[class]
		return [2]float64{radius * kernel.Cos(angle), radius * kernel.Sin(angle)}
	}), r), s.Noise, r)
}

// twoCurves gives the odd point to the second class, as scikit-learn does.
func twoCurves(m int, place func(class, i, n int) [2]float64) []point {
	points := make([]point, 0, m)
	for class, n := range []int{m / 2, m - m/2} {
		for i := range n {
			points = append(points, point{place(class, i, n), class})
		}
	}
	return points
}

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
		for range share(m, s.Classes, class) {
			points = append(points, point{centre, class})
		}
	}
	return shuffled(jitter(points, s.Noise, r), r)
}

func gaussianQuantiles(s Spec, m int, r rng.Stream, _ bool) []point {
	points := jitter(make([]point, m), 1, r)
	distance := func(p point) float64 { return float64(p.x[0]*p.x[0]) + float64(p.x[1]*p.x[1]) }
	slices.SortFunc(points, func(a, b point) int { return cmp.Compare(distance(a), distance(b)) })
	for i := range points {
		points[i].class = min(i/(m/s.Classes), s.Classes-1)
	}
	return shuffled(points, r)
}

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
	return jitter(points, s.Noise, r)
}

// share is how many of m points a class gets; the first classes take the remainder.
func share(m, classes, class int) int { return (m + classes - 1 - class) / classes }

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

func jitter(points []point, noise float64, r rng.Stream) []point {
	for i := range points {
		for axis := range 2 {
			points[i].x[axis] += float64(noise * r.Normal())
		}
	}
	return points
}

// Formulaic is the name of the generator whose target is a [Formula].
const Formulaic = "formula"

// generatedFeatures returns the columns of generated data, its formula if any, and its features.
func (s Spec) generatedFeatures() (columns []string, formula *Formula, features featureList, err error) {
	columns, names := PlaneColumns, s.Features.List()
	if s.Generator == Formulaic {
		if formula, err = parseFormula(s.Formula); err != nil {
			return nil, nil, nil, err
		}
		if s.Task == Classify {
			return nil, nil, nil, problem("task", diag.Newf("a formula gives a quantity, and not classes").Hint("leave task out"))
		}
		columns = formula.Columns
		for i, name := range names {
			names[i] = firstVariable.ReplaceAllString(name, columns[0])
		}
	}
	if names == nil {
		names = columns
	}
	features, err = parseFeatures(names, columns)
	return columns, formula, features, err
}

// generatedClasses is 0 for a regression.
func (s Spec) generatedClasses() int {
	if s.Generator == Formulaic || s.Task == Regress {
		return 0
	}
	return s.Classes
}

func (s Spec) generate() (*Data, error) {
	columns, formula, features, err := s.generatedFeatures()
	if err != nil {
		return nil, err
	}
	width := len(columns) + 1 // the target comes last
	cells := make([]float64, 0, width*(s.Samples+s.TestSamples))
	for i, m := range []int{s.Samples, s.TestSamples} {
		r := rng.MT19937(s.Seed + uint32(i))
		if formula != nil {
			cells = formula.draw(cells, s, m, r)
			continue
		}
		for _, p := range GeneratorNamed(s.Generator).draw(s, m, r, i > 0) {
			cells = append(cells, p.x[0], p.x[1], float64(p.class))
		}
	}
	from := &source{columns: columns, features: features}
	from.row = func(i int32) []float64 { return cells[int(i)*width:][:width-1] }
	from.target = func(i int32) float64 { return cells[int(i)*width+width-1] }
	from.place = func(i int32) string {
		var values []string
		for k, x := range from.row(i) {
			values = append(values, fmt.Sprintf("%s = %.4g", columns[k], x))
		}
		return fmt.Sprintf("data_seed %d draws %s", s.Seed, diag.Several(values, 5))
	}
	from.label.Name, from.label.Position = "y", width
	from.hasGaps = func(int) bool { return false }
	for class := range s.generatedClasses() {
		from.label.Classes = append(from.label.Classes, NumberedClass(class).String())
	}
	all := upTo(s.Samples + s.TestSamples)
	if i := slices.IndexFunc(all, func(i int32) bool { return !kernel.Finite(from.target(i)) }); i >= 0 {
		return nil, problem("formula", diag.Newf("%s, where the formula is not a finite number", from.place(int32(i))).
			Hint("choose a `domain` on which it is defined"))
	}
	if from.sets, err = s.split(all[:s.Samples], all[s.Samples:], from.classOf()); err != nil {
		return nil, err
	}
	from.train = from.sets[Train]
	d, err := s.assemble(from)
	if err == nil {
		d.Formula = formula
	}
	return d, err
}

// MayBeUndefined reports whether some draws of generated data may have a point at which a feature or the formula is not defined.
func (s Spec) MayBeUndefined() bool {
	if s.Table != nil {
		return false // every seed uses the same rows
	}
	_, formula, features, err := s.generatedFeatures()
	return err != nil || slices.ContainsFunc(features, feature.mayBeUndefined) || formula != nil && formula.mayBeUndefined()
}

func (s Spec) generatedShape() (Shape, error) {
	_, _, features, err := s.generatedFeatures()
	if err != nil {
		return Shape{}, err
	}
	sizes, err := s.splitSizes(s.Samples, s.TestSamples)
	if err != nil {
		return Shape{}, err
	}
	return s.shapeOf(features, 0, s.generatedClasses(), sizes)
}

// NumberedClass names a class of generated data.
func NumberedClass(class int) words.Phrase {
	name := words.Say("class %s", diag.Grouped(class))
	return func(locale words.Locale) string { return locale.DisplayNameOr(name.String(), name.In(locale)) }
}
