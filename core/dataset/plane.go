package dataset

import (
	"slices"

	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/labelled"
)

// A Plane holds the one or two columns that all the features come from, in their
// own units. It is what boundaries and fitted curves are drawn over.
type Plane struct {
	Axes   int // 1 or 2; with 1, the second name and the second list of points are empty
	Names  [2]string
	Points [Splits][2][]float64

	data    *Data
	columns []int // of each axis
}

// PlaneColumns names the two columns of generated data.
var PlaneColumns = []string{"x1", "x2"}

// planeAxes is the number of axes of the plane of some features and categories, or 0 if they have none.
func planeAxes(features encode.Features, categories int) int {
	if axes := len(features.Columns()); axes <= 2 && categories == 0 {
		return axes
	}
	return 0
}

// newPlane returns nil if the data has no plane.
func (d *Data) newPlane() *Plane {
	t := d.transform
	axes := planeAxes(t.Features, encode.CountCategories(t.OneHots))
	if axes == 0 {
		return nil
	}
	p := &Plane{Axes: axes, data: d, columns: t.Features.Columns()}
	if d.spec.Table == nil {
		slices.Sort(p.columns) // generated data looks the same whatever the order of its features
	}
	for axis, column := range p.columns {
		p.Names[axis] = d.raw.columns[column]
		feature := encode.Feature{Column: column}
		for split := range Splits {
			p.Points[split][axis] = make([]float64, d.Sets[split].Len())
			feature.Compute(p.Points[split][axis], d.Points(split), t.GapFill)
		}
	}
	return p
}

// Grid returns the network's inputs at every (x, y), with x changing fastest; with one
// axis, at every x, and ys is not used. A feature may be NaN where it is not defined.
func (p *Plane) Grid(xs, ys []float64) labelled.Set {
	transform := *p.data.transform
	transform.Features = transform.Features.ForColumns(p.columns)
	points := p.gridPoints(xs, ys)
	return transform.Apply(len(points), func(j int) []float64 { return points[j] })
}

// FormulaValues returns the formula's value, without noise and in the data's units, at the points of [Plane.Grid].
// It is nil if there is no formula, or if that has a variable which no feature uses.
func (p *Plane) FormulaValues(xs, ys []float64) []float64 {
	if f := p.data.Formula; f != nil && len(f.Columns) == p.Axes {
		return f.At(p.gridPoints(xs, ys))
	}
	return nil
}

// gridPoints lists every (x, y), with x changing fastest.
func (p *Plane) gridPoints(xs, ys []float64) [][]float64 {
	if p.Axes == 1 {
		ys = []float64{0}
	}
	coordinates := make([]float64, 0, 2*len(xs)*len(ys))
	points := make([][]float64, 0, len(xs)*len(ys))
	for _, y := range ys {
		for _, x := range xs {
			coordinates = append(coordinates, x, y)
			points = append(points, coordinates[len(coordinates)-2:])
		}
	}
	return points
}
